/* Finds which lines of the file are a line drawing, and copies its characters as symbols that
 * know their strokes. */
#include "base/kernels/kernels.h"
#include "read/cells/symbols.h"
#include "read/lines/lines.h"
#include "read/text/text.h"

/* The strokes of a character, as the bits that maze/sheet.h defines. */
static unsigned strokes_of(uint32_t code) {
    /* The arms of each character in Unicode's Box Drawing block, as a hex digit: N=1, E=2, S=4, W=8. */
    enum { FIRST_BOX = 0x2500 };
    static const char box[] = "aa55aa55aa556666cccc3333999977777777ddddddddeeeeeeeebbbbbbbbffff"
                              "ffffffffffffaa55a5666ccc333999777dddeeebbbfff6c9300081248124a5a5";
    if (code >= FIRST_BOX && code - FIRST_BOX < strlen(box)) {
        const char digit = box[code - FIRST_BOX];
        const unsigned arms = (unsigned)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
        return arms == 0 ? INSCRIBED : arms == ACROSS || arms == DOWN ? arms : arms | POST;
    }
    switch (code) {
    case ' ':
        return 0;
    case '-':
    case '=':
        return ACROSS;
    case '|':
        return DOWN;
    case '+':
        return POST;
    case '_':
        return UNDERLINE;
    default:
        return INSCRIBED;
    }
}

way_id arrow_way(const char *text) {
    static const char *const arrows[] = {[NORTH] = " ^ ↑ ⇧ ⇑ ▲ ⬆ ",
                                         [EAST] = " > → ⇨ ⇒ ▶ ► ➡ ",
                                         [SOUTH] = " v V ↓ ⇩ ⇓ ▼ ⬇ ",
                                         [WEST] = " < ← ⇦ ⇐ ◀ ◄ ⬅ "};
    for (way_id way = NORTH; way <= WEST; way++)
        if (symbol_is_among(arrows[way], text))
            return way;
    return MOVE_COUNT;
}

/* Finding the drawing */

/* How many characters of each kind a line has. */
struct stroke_counts {
    size_t horizontal, vertical, posts, letters, others;
};

/* A packed row has at most four different bytes, which may show at once that it has no strokes. */
static bool may_have_strokes(struct packed_row row) {
    bool may = row.band->planes == 0;
    for (const uint8_t *code = row.band->codes; code < row.band->codes + sizeof row.band->codes; code++)
        may |= *code >= 0x80 || strokes_of(*code) & ~(unsigned)INSCRIBED;
    return may;
}

/* All the counts are 0 for a line that is past the end of the file, or that plainly has no strokes. */
static struct stroke_counts count_strokes(const struct reading *reading, size_t index) {
    enum { MOST_EXAMINED = 4096 };
    struct stroke_counts counts = {0};
    if (index >= line_count(reading) || !may_have_strokes(packed_line(reading, index)))
        return counts;
    struct slice line = text_line(reading, index);
    uint32_t before = 0;
    for (size_t i = 0; line.size && i < MOST_EXAMINED; i++) {
        const uint32_t code = take_character(&line);
        const unsigned strokes = strokes_of(code);
        /* In a micromouse maze, a post is an o beside a dash. */
        if (strokes & POST || (code == 'o' && (before == '-' || (line.size && line.text[0] == '-'))))
            counts.posts++;
        else if (strokes == INSCRIBED && is_letter(code) && code != 'o')
            counts.letters++;
        else if (strokes == INSCRIBED)
            counts.others += !is_blank(code);
        else if (strokes == DOWN)
            counts.vertical++;
        else if (strokes)
            counts.horizontal++;
        before = code;
    }
    return counts;
}

/* A line of a drawing has a vertical wall or a post, and is not mostly letters. */
static bool is_part_of_drawing(struct stroke_counts counts) {
    return counts.vertical + counts.posts &&
           counts.letters <= counts.horizontal + counts.vertical + counts.posts + 2;
}

/* A horizontal wall has a stroke across, at least two strokes or posts, and little else. */
static bool is_horizontal_wall(struct stroke_counts counts) {
    return counts.horizontal && counts.horizontal + counts.posts + 1 >= counts.letters + counts.others &&
           counts.horizontal + counts.posts >= 2;
}

/* The drawing runs from the first line with a vertical wall or a post to the last. If it has no posts, its
 * top and bottom walls have neither, so they are added afterwards. The bottom of a drawing in underscores
 * is already in its last row. */
static struct frame locate_drawing(const struct reading *reading) {
    enum { MOST_LINES_AROUND = 32 };
    size_t first = 0;
    size_t end = line_count(reading);
    while (first < end && !is_part_of_drawing(count_strokes(reading, first)))
        first = first == MOST_LINES_AROUND ? end : first + 1;
    while (first < end && !is_part_of_drawing(count_strokes(reading, end - 1)))
        end--;
    if (first < end && first && !count_strokes(reading, first).posts &&
        is_horizontal_wall(count_strokes(reading, first - 1)))
        first--;
    const bool is_underscored =
        first < end && memchr(text_line(reading, first).text, '_', text_line(reading, first).size);
    if (first < end && !is_underscored && !count_strokes(reading, end - 1).posts &&
        is_horizontal_wall(count_strokes(reading, end)))
        end++;
    return (struct frame){.first = first, .count = end - first};
}

bool has_line_drawing(const struct reading *reading) {
    const struct frame frame = locate_drawing(reading);
    const char *walls = reading->options->walls;
    /* If the user names a stroke as a wall symbol, each character is a cell. */
    if (frame.count < 2 || (walls && (strpbrk(walls, "+-|_") || strstr(walls, "─") || strstr(walls, "│"))))
        return false;
    const struct stroke_counts top = count_strokes(reading, frame.first);
    return is_horizontal_wall(top) || (top.posts >= 2 && top.posts > top.letters + top.others);
}

static bool is_lone_mark(const struct reading *reading, size_t index) {
    if (index >= line_count(reading))
        return false;
    const struct slice line = without_indent(text_line(reading, index));
    const struct symbol_text mark = symbol_text_of(line);
    return count_characters(line) == 1 &&
           (arrow_way(mark.text) != MOVE_COUNT || symbol_usual_role(mark.text) >= ROLE_START ||
            symbol_is_given_end(reading->options, mark.text));
}

bool frame_line_drawing(struct reading *reading) {
    const struct frame frame = locate_drawing(reading);
    if (frame.count < 2)
        return FAIL_AT(reading->error, NOWHERE, "no walls are drawn with lines in this file");
    const size_t end = frame.first + frame.count;
    return frame_set(reading, frame.first - (frame.first && is_lone_mark(reading, frame.first - 1)),
                     end + is_lone_mark(reading, end));
}

/* Copying its characters */

/* A micromouse maze has the letter o for its posts. Even one cell has four posts, so if the letter occurs
 * fewer times than that, it is not a post. */
enum { LEAST_POSTS = 4 };

struct drawing_copier {
    struct reading *reading;
    uint8_t ordinary[256]; /* one more than the symbol of each code that can be translated in bulk, or 0 */
    size_t round_posts;    /* how many times the letter o has been met */
    bool has_arrows;       /* the current row has a < or a > */
};

/* Returns the symbol of a character, or -1. An underlined character is a symbol of its own. */
static int intern_character(struct drawing_copier *copier, uint8_t code, bool is_underlined,
                            struct place place) {
    struct reading *reading = copier->reading;
    struct slice character = slice_of(reading->characters.charset->characters[code]);
    char text[CHARACTER_BYTES + sizeof LOW_LINE] = "";
    memcpy(text, character.text, character.size);
    memcpy(text + character.size, LOW_LINE, is_underlined ? sizeof LOW_LINE : 0);
    const int index = symbol_intern(reading, text, strlen(text), place);
    if (index < 0)
        return -1;
    struct symbol *symbol = &reading->maze->sheet.symbols.items[index];
    const bool is_round = strcmp(text, "o") == 0;
    const bool is_arrow = text[0] == '<' || text[0] == '>';
    copier->round_posts += is_round;
    copier->has_arrows |= is_arrow;
    symbol->strokes = (uint8_t)(strokes_of(take_character(&character)) | (is_underlined ? UNDERLINE : 0));
    if (is_round && copier->round_posts >= LEAST_POSTS)
        symbol->strokes = POST;
    if (!is_underlined && !is_arrow && (!is_round || symbol->strokes == POST))
        copier->ordinary[code] = (uint8_t)(index + 1);
    return index;
}

static unsigned strokes_in_row(const struct sheet *sheet, const uint8_t *row, int64_t size, int64_t x) {
    return x >= 0 && x < size ? sheet->symbols.items[row[x]].strokes : 0;
}

/* The dashes of -> and <- are not a wall, so they are erased, unless they run up to a post. */
static void erase_arrow_shafts(const struct sheet *sheet, uint8_t *row, int64_t size) {
    for (int64_t x = 0; x < size; x++) {
        const char head = sheet->symbols.items[row[x]].text[0];
        const int64_t back = (head == '<') - (head == '>');
        int64_t end = x + back;
        while (back && strokes_in_row(sheet, row, size, end) == ACROSS)
            end += back;
        const bool is_at_round_post =
            end >= 0 && end < size && strcmp(sheet->symbols.items[row[end]].text, "o") == 0;
        if (back && !(strokes_in_row(sheet, row, size, end) & POST) && !is_at_round_post)
            for (int64_t shaft = x + back; shaft != end; shaft += back)
                row[shaft] = SPACE_SYMBOL;
    }
}

/* Translates a row's codes to symbols. `underline` is the code of LOW_LINE, or -1. A row with underlines
 * is taken a character at a time, since each underline merges with the character before it. */
static bool copy_row(struct drawing_copier *copier, struct packed_row packed, int underline, uint8_t *row) {
    struct sheet *sheet = &copier->reading->maze->sheet;
    struct packed_rows *store = &sheet->ruling.characters;
    row_unpack(packed, row);
    const bool has_underlines = underline >= 0 && memchr(row, underline, packed.size);
    size_t count = 0;
    copier->has_arrows = false;
    for (size_t x = 0; x < packed.size; x++, count++) {
        const size_t known = has_underlines ? 0
                                            : machine_kernels()->translate(row + x, packed.size - x,
                                                                           copier->ordinary, row + x);
        x += known;
        count += known;
        if (x == packed.size)
            break;
        const bool is_underlined = x + 1 < packed.size && row[x + 1] == underline;
        const int symbol = copier->ordinary[row[x]] && !is_underlined
                               ? copier->ordinary[row[x]] - 1
                               : intern_character(copier, row[x], is_underlined,
                                                  ruling_place(sheet, (int32_t)count, (int32_t)store->rows));
        if (symbol < 0)
            return false;
        row[count] = (uint8_t)symbol;
        x += is_underlined;
    }
    if (copier->has_arrows)
        erase_arrow_shafts(sheet, row, (int64_t)count);
    return packed_rows_add(store, row, count);
}

bool drawing_copy(struct reading *reading) {
    /* The limit on cells is checked exactly once the pitch is known. Until then, a cell is assumed to be
     * at most this many characters a side. */
    enum { LARGEST_CELL = 8 };
    const struct coded_rows rows = reading->characters;
    struct ruling *ruling = &reading->maze->sheet.ruling;
    struct drawing_copier copier = {reading, .ordinary[' '] = 1 + SPACE_SYMBOL};
    struct row_cursor cursor = {rows.store, 0};
    uint8_t *row = pool_alloc(&reading->scratch, rows.width + ROW_SLACK, 1);
    if (!row || !characters_begin_sheet(reading) ||
        !check_cell_count(reading, rows.width / LARGEST_CELL, rows.count / LARGEST_CELL) ||
        symbol_intern(reading, " ", 1, NOWHERE) != SPACE_SYMBOL)
        return false;
    int underline = 255;
    while (underline >= 0 && strcmp(rows.charset->characters[underline], LOW_LINE) != 0)
        underline--;
    ruling->characters.pool = &reading->maze->pool;
    for (size_t y = 0; y < rows.count; y++)
        if (!copy_row(&copier, row_cursor_read(&cursor, rows.first + y), underline, row))
            return false;
    ruling->width = (int32_t)ruling->characters.longest;
    ruling->height = (int32_t)rows.count;
    return true;
}

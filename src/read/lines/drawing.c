#include "read/lines/drawing.h"

#include "base/kernels/kernels.h"
#include "read/characters.h"
#include "read/lines/strokes.h"
#include "read/reading.h"

enum { LEAST_POSTS = 4 };

struct copying {
    struct reading *reading;
    uint8_t ordinary[256]; /* one more than the symbol of each code that needs no more thought, or 0 */
    size_t round_posts;    /* micromouse posts are the letter o, if there are enough */
    bool has_arrows;       /* in the row in hand */
};

/* Interns a character, which an underline makes another. Returns its symbol, or -1. */
static int take_character_at(struct copying *copying, uint8_t code, bool is_underlined, struct place place) {
    struct reading *reading = copying->reading;
    struct slice character = character_of(reading->characters.alphabet, code);
    char text[CHARACTER_BYTES + sizeof LOW_LINE] = "";
    memcpy(text, character.text, character.size);
    memcpy(text + character.size, LOW_LINE, is_underlined ? sizeof LOW_LINE : 0);
    const int index = symbol_intern(reading, text, strlen(text), place);
    if (index < 0)
        return -1;
    struct symbol *symbol = &reading->maze->sheet.symbols.items[index];
    const bool is_round = strcmp(text, "o") == 0;
    const bool is_arrow = text[0] == '<' || text[0] == '>';
    copying->round_posts += is_round;
    copying->has_arrows |= is_arrow;
    symbol->strokes = (uint8_t)(strokes_of(take_character(&character)) | (is_underlined ? UNDERLINE : 0));
    if (is_round && copying->round_posts >= LEAST_POSTS)
        symbol->strokes = POST;
    if (!is_underlined && !is_arrow && (!is_round || symbol->strokes == POST))
        copying->ordinary[code] = (uint8_t)(index + 1);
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

/* `underline` is the code of LOW_LINE, or -1. Where there are any, each character must be looked at. */
static bool copy_row(struct copying *copying, struct packed_row packed, int underline, uint8_t *row) {
    struct sheet *sheet = &copying->reading->maze->sheet;
    struct packed_rows *store = &sheet->ruling.characters;
    row_unpack(packed, row);
    const bool has_underlines = underline >= 0 && memchr(row, underline, packed.size);
    size_t count = 0;
    copying->has_arrows = false;
    for (size_t x = 0; x < packed.size; x++, count++) {
        const size_t known = has_underlines ? 0
                                            : machine_kernels()->translate(row + x, packed.size - x,
                                                                           copying->ordinary, row + x);
        x += known;
        count += known;
        if (x == packed.size)
            break;
        const bool is_underlined = x + 1 < packed.size && row[x + 1] == underline;
        const int symbol = copying->ordinary[row[x]] && !is_underlined
                               ? copying->ordinary[row[x]] - 1
                               : take_character_at(copying, row[x], is_underlined,
                                                   ruling_place(sheet, (int32_t)count, (int32_t)store->rows));
        if (symbol < 0)
            return false;
        row[count] = (uint8_t)symbol;
        x += is_underlined;
    }
    if (copying->has_arrows)
        erase_arrow_shafts(sheet, row, (int64_t)count);
    return packed_rows_add(store, row, count);
}

bool drawing_copy(struct reading *reading) {
    enum {
        LARGEST_CELL = 8
    }; /* characters a side; the limit on cells is applied exactly once they are known */
    const struct coded_rows rows = reading->characters;
    struct ruling *ruling = &reading->maze->sheet.ruling;
    struct copying copying = {reading, .ordinary[' '] = 1 + SPACE_SYMBOL};
    struct row_cursor head = {rows.store, 0};
    uint8_t *row = pool_alloc(&reading->scratch, rows.width + ROW_SLACK, 1);
    if (!row || !characters_begin_sheet(reading) ||
        !check_cell_count(reading, rows.width / LARGEST_CELL, rows.count / LARGEST_CELL) ||
        symbol_intern(reading, " ", 1, NOWHERE) != SPACE_SYMBOL)
        return false;
    int underline = 255;
    while (underline >= 0 && strcmp(rows.alphabet->characters[underline], LOW_LINE) != 0)
        underline--;
    ruling->characters.pool = &reading->maze->pool;
    for (size_t y = 0; y < rows.count; y++)
        if (!copy_row(&copying, row_cursor_read(&head, rows.first + y), underline, row))
            return false;
    ruling->width = (int32_t)ruling->characters.longest;
    ruling->height = (int32_t)rows.count;
    return true;
}

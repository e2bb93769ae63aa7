#include "read/lines/strokes.h"

#include "read/cells/symbols.h"
#include "read/frame.h"
#include "read/text/text.h"

unsigned strokes_of(uint32_t code) {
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

/* How many characters of each kind a line has. */
struct census {
    size_t horizontal, vertical, posts, letters, others;
};

static bool may_have_strokes(struct packed_row row) {
    bool may = row.band->planes == 0;
    for (const uint8_t *code = row.band->codes; code < row.band->codes + sizeof row.band->codes; code++)
        may |= *code >= 0x80 || strokes_of(*code) & ~(unsigned)INSCRIBED;
    return may;
}

/* A line counts as empty if it is past the end of the file, or can be seen at once to have no strokes. */
static struct census census_of(const struct reading *reading, size_t index) {
    enum { MOST_EXAMINED = 4096 };
    struct census census = {0};
    if (index >= line_count(reading) || !may_have_strokes(packed_line(reading, index)))
        return census;
    struct slice line = text_line(reading, index);
    uint32_t before = 0;
    for (size_t i = 0; line.size && i < MOST_EXAMINED; i++) {
        const uint32_t code = take_character(&line);
        const unsigned strokes = strokes_of(code);
        /* In a micromouse maze, a post is an o beside a dash. */
        if (strokes & POST || (code == 'o' && (before == '-' || (line.size && line.text[0] == '-'))))
            census.posts++;
        else if (strokes == INSCRIBED && is_letter(code) && code != 'o')
            census.letters++;
        else if (strokes == INSCRIBED)
            census.others += !is_blank(code);
        else if (strokes == DOWN)
            census.vertical++;
        else if (strokes)
            census.horizontal++;
        before = code;
    }
    return census;
}

/* A line of a drawing has a vertical wall or a post, and is not mostly letters. */
static bool is_part_of_drawing(struct census census) {
    return census.vertical + census.posts &&
           census.letters <= census.horizontal + census.vertical + census.posts + 2;
}

static bool is_horizontal_wall(struct census census) {
    return census.horizontal && census.horizontal + census.posts + 1 >= census.letters + census.others &&
           census.horizontal + census.posts >= 2;
}

/* The drawing runs from the first line with a vertical wall or a post to the last. If it has no posts, its
 * top and bottom walls have neither, so they are added afterwards. The bottom of a drawing in underscores
 * is already in its last row. */
static struct frame locate_drawing(const struct reading *reading) {
    enum { MOST_LINES_AROUND = 32 };
    size_t first = 0;
    size_t end = line_count(reading);
    while (first < end && !is_part_of_drawing(census_of(reading, first)))
        first = first == MOST_LINES_AROUND ? end : first + 1;
    while (first < end && !is_part_of_drawing(census_of(reading, end - 1)))
        end--;
    if (first < end && first && !census_of(reading, first).posts &&
        is_horizontal_wall(census_of(reading, first - 1)))
        first--;
    const bool is_underscored =
        first < end && memchr(text_line(reading, first).text, '_', text_line(reading, first).size);
    if (first < end && !is_underscored && !census_of(reading, end - 1).posts &&
        is_horizontal_wall(census_of(reading, end)))
        end++;
    return (struct frame){.first = first, .count = end - first};
}

bool has_line_drawing(const struct reading *reading) {
    const struct frame frame = locate_drawing(reading);
    const char *walls = reading->options->walls;
    /* If the user names a stroke as a wall symbol, each character is a cell. */
    if (frame.count < 2 || (walls && (strpbrk(walls, "+-|_") || strstr(walls, "─") || strstr(walls, "│"))))
        return false;
    const struct census top = census_of(reading, frame.first);
    return is_horizontal_wall(top) || (top.posts >= 2 && top.posts > top.letters + top.others);
}

static bool is_lone_mark(const struct reading *reading, size_t index) {
    char text[CHARACTER_BYTES] = "";
    const struct slice line =
        index < line_count(reading) ? without_indent(text_line(reading, index)) : (struct slice){"", 0};
    if (count_characters(line) != 1)
        return false;
    memcpy(text, line.text, line.size);
    return arrow_way(text) != MOVE_COUNT || symbol_usual_role(text) >= ROLE_START ||
           symbol_is_given_end(reading->options, text);
}

bool frame_line_drawing(struct reading *reading) {
    const struct frame frame = locate_drawing(reading);
    if (frame.count < 2)
        return FAIL_AT(reading->error, NOWHERE, "no walls are drawn with lines in this file");
    const size_t end = frame.first + frame.count;
    return frame_set(reading, frame.first - (frame.first && is_lone_mark(reading, frame.first - 1)),
                     end + is_lone_mark(reading, end));
}

#include "read/dialect/lines.h"

unsigned strokes_of(uint32_t code) {
    /* The arms of each character in Unicode's Box Drawing block, as a hex digit. */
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

struct census {
    size_t level, upright, posts, letters, others;
};

static struct census census_of(const struct reading *reading, size_t index) {
    enum { ENOUGH = 4096 };
    struct census census = {0};
    struct line line = index < reading->lines.count ? reading->lines.items[index] : (struct line){"", 0};
    for (uint32_t i = 0, before = 0, code = 0; line.size && i < ENOUGH; i++, before = code) {
        code = take_character(&line);
        const unsigned strokes = strokes_of(code);
        if (strokes & POST || (code == 'o' && (before == '-' || (line.size && line.text[0] == '-'))))
            census.posts++;
        else if (strokes == INSCRIBED && !is_blank(code))
            ++*(is_letter(code) && code != 'o' ? &census.letters : &census.others);
        else if (strokes != INSCRIBED && strokes)
            ++*(strokes == DOWN ? &census.upright : &census.level);
    }
    return census;
}

static bool is_drawn(struct census census) {
    return census.upright + census.posts &&
           census.letters <= census.level + census.upright + census.posts + 2;
}

static bool is_edge(struct census census) {
    return census.level && census.level + census.posts + 1 >= census.letters + census.others &&
           census.level + census.posts >= 2;
}

/* A line has an upright or a post, but for the top and bottom of a drawing without posts. */
static struct frame locate_drawing(const struct reading *reading) {
    enum { MOST_LINES_AROUND = 32 };
    size_t first = 0;
    size_t end = reading->lines.count;
    while (first < end && !is_drawn(census_of(reading, first)))
        first = first == MOST_LINES_AROUND ? end : first + 1;
    while (first < end && !is_drawn(census_of(reading, end - 1)))
        end--;
    if (first < end && first && !census_of(reading, first).posts && is_edge(census_of(reading, first - 1)))
        first--;
    const bool is_underscored =
        first < end && memchr(reading->lines.items[first].text, '_', reading->lines.items[first].size);
    if (first < end && !is_underscored && !census_of(reading, end - 1).posts &&
        is_edge(census_of(reading, end)))
        end++;
    return (struct frame){.first = first, .count = end - first};
}

bool is_lines(const struct reading *reading) {
    const struct frame frame = locate_drawing(reading);
    const char *walls = reading->options->walls;
    if (frame.count < 2 || (walls && (strpbrk(walls, "+-|_") || strstr(walls, "─") || strstr(walls, "│"))))
        return false;
    const struct census top = census_of(reading, frame.first);
    return is_edge(top) || (top.posts >= 2 && top.posts > top.letters + top.others);
}

static bool is_lone_mark(const struct reading *reading, size_t index) {
    char text[5] = "";
    const struct line line =
        index < reading->lines.count ? without_indent(reading->lines.items[index]) : (struct line){"", 0};
    if (count_characters(line) != 1)
        return false;
    memcpy(text, line.text, line.size);
    return arrow_way(text) != MOVE_COUNT || symbol_usual_role(text) >= ROLE_START ||
           symbol_is_given_end(reading->options, text);
}

bool find_drawing(struct reading *reading) {
    const struct frame frame = locate_drawing(reading);
    if (frame.count < 2)
        return FAIL_AT(reading->error, NOWHERE, "no walls are drawn with lines in this file");
    const size_t end = frame.first + frame.count;
    return frame_set(reading, frame.first - (frame.first && is_lone_mark(reading, frame.first - 1)),
                     end + is_lone_mark(reading, end));
}

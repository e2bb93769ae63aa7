/* Tables as programs write them: [[0,1],[1,0]], {{0,1},{1,0}}, ["S#", ".E"], or a [0, 1] on each line. */
#include "read/dialect/table.h"

enum { END = 0, MOST_DEPTH = 2 };

struct cursor {
    const struct reading *reading;
    struct line rest;
    struct place place;
};

static bool is_among(char c, const char *set) {
    return c != END && strchr(set, c);
}

static struct cursor cursor_at(const struct reading *reading, size_t line) {
    return (struct cursor){reading, reading->lines.items[line], {line + 1, 1}};
}

static char peek(const struct cursor *at) {
    if (at->rest.size)
        return at->rest.text[0];
    return at->place.line < at->reading->lines.count ? '\n' : END;
}

static void advance(struct cursor *at) {
    if (at->rest.size) {
        take_character(&at->rest);
        at->place.column++;
    } else if (peek(at) != END) {
        *at = cursor_at(at->reading, at->place.line);
    }
}

static char skip_over(struct cursor *at, const char *set) {
    while (is_among(peek(at), set))
        advance(at);
    return peek(at);
}

static bool opens_rows(struct cursor at, bool in_object) {
    const char bracket = peek(&at);
    if (!is_among(bracket, "[{"))
        return false;
    advance(&at);
    const char next = skip_over(&at, " \t\n");
    return next == bracket || (bracket == '[' && !in_object && is_among(next, "\"'"));
}

/* Moves to the first bracket that holds rows, and counts such brackets. */
static size_t find_lists(struct cursor *first, bool in_object) {
    enum { MOST_LINES_BEFORE = 16 };
    size_t count = 0;
    size_t depth = 0;
    for (struct cursor at = *first;
         peek(&at) != END && (in_object || (!count && at.place.line <= MOST_LINES_BEFORE)); advance(&at)) {
        const bool opens = depth == 0 && opens_rows(at, in_object);
        if (opens && count++ == 0)
            *first = at;
        if (opens || depth)
            depth = depth + is_among(peek(&at), "[{") - is_among(peek(&at), "]}");
    }
    return count;
}

static bool is_object(const struct reading *reading) {
    struct cursor at = cursor_at(reading, 0);
    if (skip_over(&at, " \t\n") != '{')
        return false;
    advance(&at);
    if (skip_over(&at, " \t\n") != '"')
        return false;
    return memchr(at.rest.text, ':', at.rest.size) != NULL;
}

/* The first of the bracketed lines that end the file, if there are several; otherwise the number of lines. */
static size_t find_bare_rows(const struct reading *reading) {
    size_t first = reading->lines.count;
    for (; first; first--) {
        const struct line line = without_indent(reading->lines.items[first - 1]);
        if (line.size < 3 || !is_among(line.text[0], "[{") || is_among(line.text[1], "[]{}") ||
            !is_among(line.text[line.size - 1], "]},"))
            break;
    }
    return first + 2 <= reading->lines.count ? first : reading->lines.count;
}

bool is_list(const struct reading *reading) {
    struct cursor at = cursor_at(reading, 0);
    return is_object(reading) || find_bare_rows(reading) < reading->lines.count || find_lists(&at, false);
}

/* A quoted string without its quotes, or a bare word. */
static bool take_item(struct cursor *at, struct line *item) {
    const char quote = (char)(is_among(peek(at), "\"'") ? peek(at) : END);
    const struct place place = at->place;
    if (quote)
        advance(at);
    item->text = at->rest.text;
    while (at->rest.size && (quote ? peek(at) != quote : !is_among(peek(at), " \t,[]{}")))
        advance(at);
    item->size = (size_t)(at->rest.text - item->text);
    if (quote && !at->rest.size)
        return FAIL_AT(at->reading->error, place, "this quote is never closed");
    if (quote)
        advance(at);
    return true;
}

static bool add_characters(struct fields *fields, struct line text, struct place place) {
    bool added = fields_begin_row(fields, place.line);
    while (added && text.size) {
        const char *first = text.text;
        take_character(&text);
        place.column++;
        added = fields_add(fields, (struct line){first, (size_t)(text.text - first)}, place);
    }
    return added;
}

/* With no outer bracket, `depth` starts at 1 and the list ends with the file. */
static bool take_rows(struct fields *fields, struct cursor *at, size_t depth) {
    const size_t outermost = depth;
    maze_message *error = at->reading->error;
    do {
        const char c = skip_over(at, " \t\n,");
        const struct place place = at->place;
        struct line item;
        if (c == END)
            return depth == outermost || FAIL_AT(error, place, "the list is never closed");
        if (is_among(c, "[{") && depth == MOST_DEPTH)
            return FAIL_AT(error, place, "lists may nest only %d deep: rows, and their cells", MOST_DEPTH);
        if (is_among(c, "[{]}")) {
            depth = is_among(c, "[{") ? depth + 1 : depth - 1;
            advance(at);
            if (depth == MOST_DEPTH && !fields_begin_row(fields, place.line))
                return false;
        } else if (depth < MOST_DEPTH && is_among(c, "/#")) {
            at->rest.size = 0; /* a comment between rows */
        } else if (depth < MOST_DEPTH && !is_among(c, "\"'")) {
            return FAIL_AT(error, place, "a row is expected here, in brackets or quotes");
        } else if (!take_item(at, &item) || !(depth == MOST_DEPTH ? fields_add(fields, item, place)
                                                                  : add_characters(fields, item, place))) {
            return false;
        }
    } while (depth);
    return true;
}

/* The first line outside the list that may hold the ends, or 0. */
static size_t line_of_coordinates(const struct reading *reading, struct place list, struct cursor after) {
    for (struct cursor at = cursor_at(reading, 0);
         is_object(reading) && (at.place.line < list.line || at.place.column < list.column); advance(&at))
        if (peek(&at) == '[' || peek(&at) == '}')
            return at.place.line;
    for (; peek(&after) != END; advance(&after))
        if (is_among(peek(&after), "[({") || (!is_object(reading) && is_digit((uint8_t)peek(&after))))
            return after.place.line;
    return 0;
}

bool read_list(struct reading *reading) {
    const bool in_object = is_object(reading);
    struct cursor at = cursor_at(reading, 0);
    const size_t bare_rows = find_bare_rows(reading);
    size_t lists = find_lists(&at, in_object);
    if (!in_object && at.place.line > bare_rows)
        lists = 0;
    if (in_object && lists != 1)
        return FAIL_AT(reading->error, NOWHERE,
                       "this JSON object holds %zu nested lists; give the grid alone, as [[...], ...]",
                       lists);
    if (lists == 0 && bare_rows == reading->lines.count)
        return FAIL_AT(reading->error, NOWHERE, "this file holds no rows in brackets");
    if (lists == 0)
        at = cursor_at(reading, bare_rows);
    const struct place list = at.place;
    struct fields fields;
    if (!fields_begin(&fields, reading) || !take_rows(&fields, &at, lists == 0))
        return false;
    reading->frame = (struct frame){.coordinates_line = line_of_coordinates(reading, list, at)};
    return fields_finish(&fields, ",");
}

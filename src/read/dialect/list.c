/* The list dialect is a table as programs write it: [[0,1],[1,0]], {{0,1},{1,0}}, ["S#", ".E"], or a [0,
 * 1] on each line. */
#include "read/cells.h"
#include "read/dialect.h"
#include "read/ends.h"
#include "read/fields.h"
#include "read/text.h"

enum { END = 0, MOST_DEPTH = 2 };

/* A position in the text, which runs on from one line to the next. */
struct cursor {
    const struct reading *reading;
    struct line rest;
    struct place place;
};

static bool is_among(char c, const char *set) {
    return c != END && strchr(set, c);
}

static struct cursor cursor_at(const struct reading *reading, size_t line) {
    return (struct cursor){reading, text_line(reading, line), {line + 1, 1}};
}

/* The byte at the cursor: a newline at the end of a line, and END at the end of the text. */
static char peek(const struct cursor *at) {
    if (at->rest.size)
        return at->rest.text[0];
    return at->place.line < line_count(at->reading) ? '\n' : END;
}

static void advance(struct cursor *at) {
    if (at->rest.size) {
        take_character(&at->rest);
        at->place.column++;
    } else if (peek(at) != END) {
        *at = cursor_at(at->reading, at->place.line);
    }
}

static void skip_over(struct cursor *at, const char *set) {
    while (is_among(peek(at), set))
        advance(at);
}

static struct cursor past_white_space(struct cursor at) {
    skip_over(&at, " \t\n");
    return at;
}

/* Whether the cursor is at a bracket that holds rows: more brackets, or strings. In a JSON object, a list
 * of strings is too likely to be something else. */
static bool opens_rows(struct cursor at, bool in_object) {
    const char bracket = peek(&at);
    if (!is_among(bracket, "[{"))
        return false;
    advance(&at);
    at = past_white_space(at);
    const char next = peek(&at);
    return next == bracket || (bracket == '[' && !in_object && is_among(next, "\"'"));
}

/* The outermost brackets that hold rows. */
struct lists {
    size_t count;
    struct cursor first; /* the start of the text, if there are none */
};

/* Searches all of a JSON object. In other text it looks only near the top, and stops at the first list. */
static struct lists find_lists(const struct reading *reading, bool in_object) {
    enum { MOST_LINES_BEFORE = 16 };
    struct lists lists = {0, cursor_at(reading, 0)};
    size_t depth = 0;
    for (struct cursor at = lists.first; peek(&at) != END; advance(&at)) {
        if (!in_object && (lists.count || at.place.line > MOST_LINES_BEFORE))
            break;
        const bool opens = depth == 0 && opens_rows(at, in_object);
        if (opens && lists.count == 0)
            lists.first = at;
        lists.count += opens;
        if (opens || depth)
            depth = depth + is_among(peek(&at), "[{") - is_among(peek(&at), "]}");
    }
    return lists;
}

/* Whether the text begins as a JSON object does, with a brace and a quoted key. */
static bool is_object(const struct reading *reading) {
    struct cursor at = past_white_space(cursor_at(reading, 0));
    if (peek(&at) != '{')
        return false;
    advance(&at);
    at = past_white_space(at);
    return peek(&at) == '"' && memchr(at.rest.text, ':', at.rest.size) != NULL;
}

/* Bare rows are two or more lines that end the file, each in its own brackets with none around them all.
 * Returns the index of the first, or the number of lines if there are none. */
static size_t find_bare_rows(const struct reading *reading) {
    size_t first = line_count(reading);
    for (; first; first--) {
        const struct line line = without_indent(text_line(reading, first - 1));
        if (line.size < 3 || !is_among(line.text[0], "[{") || is_among(line.text[1], "[]{}") ||
            !is_among(line.text[line.size - 1], "]},"))
            break;
    }
    return first + 2 <= line_count(reading) ? first : line_count(reading);
}

static bool is_list(const struct reading *reading) {
    return is_object(reading) || find_bare_rows(reading) < line_count(reading) ||
           find_lists(reading, false).count > 0;
}

/* Takes a bare word, or a quoted string, which is stored without its quotes. */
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

/* Adds a row that is written as a string, with a cell for each character. */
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

/* Takes a list up to its closing bracket. Bare rows have no outer bracket, so for them `depth` starts at 1
 * and the list ends with the file. */
static bool take_rows(struct fields *fields, struct cursor *at, size_t depth) {
    const size_t outermost = depth;
    maze_message *error = at->reading->error;
    do {
        skip_over(at, " \t\n,");
        const char c = peek(at);
        const struct place place = at->place;
        struct line item;
        if (c == END)
            return depth == outermost || FAIL_AT(error, place, "the list is never closed");
        if (is_among(c, "[{") && depth == MOST_DEPTH)
            return FAIL_AT(error, place, "lists may nest only %d deep: rows, and their cells", MOST_DEPTH);
        if (is_among(c, "[{]}")) {
            assert(depth > 0 || is_among(c, "[{"));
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

/* The first line that has, outside the list, something that may be the coordinates of an end; or 0. */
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

static bool read_list(struct reading *reading) {
    const bool in_object = is_object(reading);
    const size_t bare_rows = find_bare_rows(reading);
    const struct lists found = find_lists(reading, in_object);
    struct cursor at = found.first;
    /* A bare row such as ["#", "."] looks like a whole list of strings, but is not one. */
    const size_t lists = !in_object && at.place.line > bare_rows ? 0 : found.count;
    if (in_object && lists != 1)
        return FAIL_AT(reading->error, NOWHERE,
                       "this JSON object holds %zu nested lists; give the grid alone, as [[...], ...]",
                       lists);
    if (lists == 0 && bare_rows == line_count(reading))
        return FAIL_AT(reading->error, NOWHERE, "this file holds no rows in brackets");
    if (lists == 0)
        at = cursor_at(reading, bare_rows);
    const struct place list = at.place;
    struct fields fields;
    if (!fields_begin(&fields, reading) || !take_rows(&fields, &at, lists == 0))
        return false;
    reading->frame = (struct frame){.coordinates_line = line_of_coordinates(reading, list, at)};
    return fields_to_sheet(&fields, ",") && cells_make_grid(reading) && ends_find(reading);
}

const struct dialect list_dialect = {
    .choice = {"list", .summary = "rows in brackets, as programs write them"},
    .stage = STAGE_LINES,
    .family = FAMILY_OF_FIELDS,
    .options = SYMBOL_OPTIONS,
    .recognise = is_list,
    .evidence = "by its brackets",
    .read = read_list,
};

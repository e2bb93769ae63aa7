#include "read/brackets.h"

#include "read/text/text.h"

/* Whether the text begins as a JSON object does, with a brace and a quoted key. */
static bool is_object(const struct reading *reading) {
    struct tokens at = tokens_of_list(reading, 0);
    if (tokens_skip(&at, " \t") != '{')
        return false;
    tokens_advance(&at, 1);
    return tokens_skip(&at, " \t") == '"' && memchr(at.rest.text, ':', at.rest.size) != NULL;
}

/* Bare rows are two or more lines that end the file, each in its own brackets with none around them all.
 * Returns the index of the first, or the number of lines if there are none. */
static size_t find_bare_rows(const struct reading *reading) {
    size_t first = line_count(reading);
    for (; first; first--) {
        const struct slice line = without_indent(text_line(reading, first - 1));
        if (line.size < 3 || !is_among(line.text[0], "[{") || is_among(line.text[1], "[]{}") ||
            !is_among(line.text[line.size - 1], "]},"))
            break;
    }
    return first + 2 <= line_count(reading) ? first : line_count(reading);
}

/* The index of the first line near the top that has an opening bracket, or the number of lines. */
static size_t find_bracket(const struct reading *reading, size_t most_lines) {
    for (size_t i = 0; i < MIN(line_count(reading), most_lines); i++) {
        const struct slice line = text_line(reading, i);
        if (memchr(line.text, '[', line.size) || memchr(line.text, '{', line.size))
            return i;
    }
    return line_count(reading);
}

/* Finds a matrix as MATLAB and Julia write it. Its bracket begins a line or follows an equals sign, and it
 * has two rows or more. */
static bool find_matlab_rows(const struct reading *reading, size_t line, struct tokens *rows) {
    if (line == line_count(reading))
        return false;
    const struct slice text = text_line(reading, line);
    const char *open = memchr(text.text, '[', text.size);
    const struct slice before = trimmed((struct slice){text.text, open ? (size_t)(open - text.text) : 0});
    if (!open || (before.size && before.text[before.size - 1] != '='))
        return false;
    *rows = tokens_of_list(reading, line);
    rows->is_matlab = true;
    tokens_advance(rows, (size_t)(open - text.text) + 1);
    struct tokens ahead = *rows;
    struct field field;
    double number = 0;
    bool has_rows = true;
    for (int row = 0; row < 2 && has_rows; row++)
        has_rows = tokens_next_record(&ahead) && tokens_next_field(&ahead, &field) &&
                   (tokens_number(&ahead, field, &number) || is_truth(field.text) || is_missing(field.text));
    tokens_resume(rows);
    return has_rows;
}

/* Searches all of a JSON object. In other text it looks only near the top, and stops at the first list. */
struct brackets brackets_find(const struct reading *reading) {
    enum { MOST_LINES_BEFORE = 16 };
    struct brackets found = {.in_object = is_object(reading)};
    const size_t most_lines = found.in_object ? SIZE_MAX : MOST_LINES_BEFORE;
    /* A bare row such as ["#", "."] looks like a whole list of strings, but is not one. */
    const size_t bare_rows = found.in_object ? line_count(reading) : find_bare_rows(reading);
    struct tokens at = tokens_of_list(reading, find_bracket(reading, most_lines));
    for (size_t depth = 0; found.in_object || !found.lists;) {
        at.end = MIN(bare_rows, most_lines);
        const char bracket = tokens_seek(&at, "[{]}");
        at.end = line_count(reading);
        if (!bracket || at.place.line > MIN(bare_rows, most_lines))
            break;
        tokens_advance(&at, 1);
        const char next = tokens_skip(&at, " \t");
        /* In a JSON object, a list of strings is too likely to be something else. */
        const bool opens = !depth && is_among(bracket, "[{") &&
                           (next == bracket || (bracket == '[' && !found.in_object && is_among(next, "\"'")));
        if (opens && !found.lists)
            found.rows = at;
        found.lists += opens;
        if (opens || depth)
            depth = is_among(bracket, "[{") ? depth + 1 : depth - 1;
    }
    if (found.lists) {
        tokens_resume(&found.rows);
    } else if (bare_rows < line_count(reading)) {
        found = (struct brackets){.lists = 1, .rows = tokens_of_list(reading, bare_rows)};
        found.rows.is_bare = true;
    } else if (!found.in_object) {
        found.lists = find_matlab_rows(reading, find_bracket(reading, most_lines), &found.rows);
    }
    return found;
}

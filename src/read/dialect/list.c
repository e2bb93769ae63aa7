/* The list dialect is a table as programs write it, in brackets. */
#include "read/brackets.h"
#include "read/cells/cells.h"
#include "read/dialect.h"
#include "read/ends.h"
#include "read/fields.h"

static bool is_list(const struct reading *reading) {
    const struct brackets found = brackets_find(reading);
    return found.in_object || found.lists > 0;
}

/* The first line that has, outside the list, something that may be the coordinates of an end; or 0. */
static size_t line_of_coordinates(const struct brackets *found, struct tokens after) {
    if (found->in_object) {
        struct tokens before = tokens_of_list(after.reading, 0);
        /* The first bracket is the list's own if nothing but the first row follows it. */
        if (tokens_seek(&before, "[}")) {
            const size_t line = before.place.line;
            tokens_advance(&before, 1);
            tokens_skip(&before, " \t");
            if (before.place.line < found->rows.place.line || before.place.column < found->rows.place.column)
                return line;
        }
        tokens_resume(&after);
    }
    /* A digit in a word, as in NumPy's dtype=uint8, is no coordinate. */
    bool in_word = false;
    for (char c = tokens_skip(&after, ""); c; c = tokens_skip(&after, "")) {
        if (is_among(c, "[({") || (!found->in_object && !in_word && is_digit((uint8_t)c)))
            return after.place.line;
        in_word = after.rest.size > 1 && (is_letter((uint8_t)c) || (in_word && is_digit((uint8_t)c)));
        tokens_advance(&after, 1);
    }
    return 0;
}

static bool read_list(struct reading *reading) {
    const struct brackets found = brackets_find(reading);
    struct table table;
    if (found.in_object && found.lists != 1)
        return FAIL_AT(reading->error, NOWHERE,
                       "this JSON object holds %zu nested lists; give the grid alone, as [[...], ...]",
                       found.lists);
    if (found.lists == 0)
        return FAIL_AT(reading->error, NOWHERE, "this file holds no rows in brackets");
    reading->frame = (struct frame){0};
    if (!table_find_labels(reading, found.rows, GRID_TABLE, &table) ||
        !fields_to_sheet(reading, &table, (struct table_style){.drawn_separator = ","}))
        return false;
    reading->frame.coordinates_line = line_of_coordinates(&found, table.rows);
    return cells_make_grid(reading) && ends_find(reading);
}

const struct dialect list_dialect = {
    .choice = {"list", .summary = "rows in brackets, as programs write them"},
    .stage = STAGE_LINES,
    .family = FAMILY_OF_FIELDS,
    .options = SYMBOL_OPTIONS | OPTION_LABELS,
    .recognise = is_list,
    .evidence = "by its brackets",
    .read = read_list,
};

#include "read/numbering.h"

#include "read/notes.h"
#include "read/symbols.h"

/* Numbers that go up by one. */
struct run {
    double first;
    size_t count;
};

static bool extend(struct run *run, struct line text) {
    double number = 0;
    if (!parse_finite(text, &number) || (run->count && number != run->first + (double)run->count))
        return false;
    run->first = run->count ? run->first : number;
    run->count++;
    return true;
}

/* Takes the rest of a record, and returns whether all of it was empty. */
static bool rest_is_empty(struct tokens *tokens) {
    for (struct field field; tokens_next_field(tokens, &field);)
        if (field.text.size)
            return false;
    return true;
}

/* Whether the records that are not empty all begin with their numbers. Unless `width` is 0, the first must
 * have that many fields besides. */
static bool rows_are_numbered(struct tokens tokens, size_t width) {
    struct run rows = {0};
    while (tokens_next_record(&tokens)) {
        struct field field;
        if (!tokens_next_field(&tokens, &field) || (!field.text.size && rest_is_empty(&tokens)))
            continue;
        if (!extend(&rows, field.text))
            return false;
        size_t count = 0;
        while (width && rows.count == 1 && tokens_next_field(&tokens, &field))
            count++;
        if (rows.count == 1 && count != width)
            return false;
    }
    return rows.count > (rows.first != 0);
}

/* A frame's index has an empty heading, or none at all where blanks separate the fields. */
bool numbering_find_above(struct reading *reading, struct tokens tokens, bool *has_index) {
    enum { FEWEST_NAMES = 2, FEWEST_ROWS = 3 };
    struct run columns = {0};
    struct field field;
    size_t names = 0;
    size_t numbers = 0;
    bool has_empty_corner = false;
    tokens_next_record(&tokens);
    while (tokens_next_field(&tokens, &field)) {
        has_empty_corner |= tokens.taken == 1 && !field.text.size;
        names += field.text.size > 0;
        numbers += extend(&columns, field.text);
    }
    struct tokens below = tokens;
    struct field cells[1] = {0};
    tokens_next_record(&below);
    size_t width = tokens_take_fields(&below, cells, 1);
    while (tokens_next_field(&below, &field))
        width = field.text.size ? below.taken : width;
    const bool counts_from_zero = line_is(cells[0].text, "0");
    /* Numbers that do not count from 0 are more likely a size. */
    const bool is_telling =
        numbers ? numbers == names && columns.first == 0 : tokens.end - tokens.place.line >= FEWEST_ROWS;
    const bool is_numbered = names >= FEWEST_NAMES && is_telling && (width == names || width == names + 1) &&
                             rows_are_numbered(tokens, 0);
    *has_index = names >= FEWEST_NAMES && width == names + 1 &&
                 (has_empty_corner || (is_numbered && counts_from_zero));
    if (*has_index)
        return explain(reading, "heading: line %zu names the columns", tokens.place.line);
    return !is_numbered || numbers ||
           warn(reading, cells[0].place, "taking this column for cells; if it numbers the rows, remove it");
}

/* Above the row numbers is a corner, which is empty, is a word, or is left out. Without row numbers the first
 * record could be cells, so it must count from 0, and no option may give 2 a meaning. */
bool numbering_skip(struct reading *reading, struct tokens *tokens, bool *has_index) {
    enum { FEWEST_WITH_INDEX = 2, FEWEST_ALONE = 4 };
    struct tokens ahead = *tokens;
    struct run columns = {0};
    struct field field = {{"", 0}, NOWHERE};
    bool counts = tokens_next_record(&ahead) && tokens_next_field(&ahead, &field);
    const size_t line = field.place.line;
    const bool has_corner = counts && !extend(&columns, field.text);
    counts &= !has_corner || (count_characters(field.text) != 1 && !is_infinity(field.text));
    while (counts && tokens_next_field(&ahead, &field))
        counts = field.text.size ? extend(&columns, field.text) : rest_is_empty(&ahead);
    const size_t width = has_corner ? 0 : ahead.taken;
    *has_index = counts && columns.count >= FEWEST_WITH_INDEX && rows_are_numbered(ahead, width);
    const bool stands_alone = counts && !has_corner && !*has_index &&
                              !symbol_is_given(reading->options, "2") && tokens_next_record(&ahead);
    const bool is_heading =
        *has_index || (stands_alone && columns.first == 0 && columns.count >= FEWEST_ALONE);
    const double last = columns.first + (double)columns.count - 1;
    tokens_resume(tokens);
    if (stands_alone && !is_heading && tokens->separator != BRACKETS &&
        (columns.first == 0 ? last == 2 : columns.first == 1 && last >= FEWEST_ALONE))
        return warn(reading, (struct place){line, 1},
                    "taking this line for cells; if it numbers the columns, remove it");
    return !is_heading ||
           (tokens_next_record(tokens) && explain(reading, "heading: line %zu numbers the columns", line));
}

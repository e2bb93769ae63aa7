#include "read/graph/columns.h"

#include "read/reading.h"

#include <math.h>
#include <stdio.h>

/* Dictionaries */

/* The size of the Python literal at the start of the text, which ends at a comma, a colon or a closing brace
 * that is in no quotes or brackets. */
static size_t size_of_literal(struct slice text) {
    size_t depth = 0;
    char quote = '\0';
    for (size_t i = 0; i < text.size; i++) {
        const char c = text.text[i];
        if (quote) {
            i += c == '\\';
            quote = (char)(c == quote ? '\0' : quote);
        } else if (depth == 0 && is_among(c, ",:}")) {
            return i;
        } else {
            quote = (char)(is_among(c, "'\"") ? c : '\0');
            depth = depth + is_among(c, "([{") - (depth && is_among(c, ")]}"));
        }
    }
    return text.size;
}

/* Takes the punctuation before a literal, and then the literal, which is returned without its quotes. */
static struct slice take_literal(struct slice *text) {
    take_character(text);
    const size_t size = size_of_literal(*text);
    const struct slice literal = trimmed((struct slice){text->text, size});
    *text = (struct slice){text->text + size, text->size - size};
    const bool is_quoted = literal.size >= 2 && is_among(literal.text[0], "'\"");
    return is_quoted ? (struct slice){literal.text + 1, literal.size - 2} : literal;
}

bool take_attribute(struct slice *dictionary, struct slice *key, struct slice *value) {
    if (!dictionary->size || !is_among(dictionary->text[0], "{,"))
        return false;
    *key = take_literal(dictionary);
    if (!starts_with_word(*dictionary, ":"))
        return false;
    *value = take_literal(dictionary);
    return true;
}

static bool is_same_text(struct slice a, struct slice b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.text, b.text, a.size) == 0);
}

/* Listing the columns */

static bool add_column(const struct reading *reading, struct columns *columns, struct slice name) {
    if (columns->count == MOST_COLUMNS)
        return FAIL(reading->error, MAZE_OVER_LIMIT, "a list of edges may have at most %d columns",
                    MOST_COLUMNS);
    const struct column_meaning unnamed = {NUMBERED_COLUMN, PART_OF_NAME};
    columns->items[columns->count++] =
        (struct column){name, .meaning = name.size ? column_meaning(name) : unnamed};
    return true;
}

bool column_of_key(const struct reading *reading, struct columns *columns, struct slice key, size_t *column) {
    for (*column = columns->fields; *column < columns->count; ++*column)
        if (is_same_text(columns->items[*column].name, key))
            return true;
    return add_column(reading, columns, key);
}

/* The weight is chosen among the keys of the first rows. columns_check_unused notices one that comes later.
 */
static bool list_keys(const struct reading *reading, struct tokens rows, struct columns *columns) {
    enum { FIRST_ROWS = 256 };
    for (size_t row = 0; (row < FIRST_ROWS || reading->options->weight) && tokens_next_record(&rows); row++) {
        for (struct field field; tokens_next_field(&rows, &field);) {
            const bool has_keys = is_dictionary(field.text);
            size_t column = 0;
            for (struct slice key, value; has_keys && take_attribute(&field.text, &key, &value);)
                if (!column_of_key(reading, columns, key, &column))
                    return false;
        }
    }
    return !rows.failed;
}

static bool list_columns(const struct reading *reading, const struct table *table, struct columns *columns) {
    struct tokens header = table->header;
    for (struct field field; table->has_header && tokens_next_field(&header, &field);)
        if (!add_column(reading, columns, field.text))
            return false;
    if (header.failed)
        return false;
    /* A row may add a weight that the header, or the first few rows, do not have. */
    while (columns->count < MAX(table->width, 3))
        if (!add_column(reading, columns, (struct slice){"", 0}))
            return false;
    columns->fields = columns->count;
    return !table->has_attributes || list_keys(reading, table->rows, columns);
}

/* Choosing */

/* Finds a column by its name, or else by its number from 1. */
static bool find_given(const struct reading *reading, const struct columns *columns, const char *option,
                       const char *given, size_t *found) {
    const struct slice name = {given, strlen(given)};
    double number = 0;
    for (*found = 0; *found < columns->count; ++*found)
        if (is_same_text(columns->items[*found].name, name))
            return true;
    if (!parse_finite(name, &number) || number < 1 || number > (double)columns->fields ||
        number != floor(number))
        return FAIL(reading->error, MAZE_BAD_OPTION, "--%s names '%.60s', which is no column of this list",
                    option, given);
    *found = (size_t)number - 1;
    return true;
}

/* The column whose name most surely has that role, or NO_COLUMN if there is none or two are as sure. */
static size_t find_end(const struct columns *columns, enum column_role role) {
    size_t best = NO_COLUMN;
    int best_certainty = -1;
    for (size_t i = 0; i < columns->fields; i++) {
        const struct column_meaning meaning = columns->items[i].meaning;
        if (meaning.role == role && (int)meaning.certainty >= best_certainty) {
            best = (int)meaning.certainty > best_certainty ? i : NO_COLUMN;
            best_certainty = (int)meaning.certainty;
        }
    }
    return best;
}

/* Where the names do not say, the ends are the only two columns that could hold nodes, in their order.
 * Columns that have only numbers for names are A, B and a weight. */
static bool find_ends_by_position(struct columns *columns) {
    size_t ids = 0;
    size_t named = 0;
    for (size_t i = 0; i < columns->fields; i++) {
        ids += columns->items[i].meaning.role == ID_COLUMN;
        named += columns->items[i].meaning.role != NUMBERED_COLUMN;
    }
    for (int may_be_id = 1; may_be_id >= 0; may_be_id--) {
        size_t found[3];
        size_t count = 0;
        for (size_t i = 0; i < columns->fields && count < COUNT_OF(found); i++) {
            const enum column_role role = columns->items[i].meaning.role;
            const bool is_id = role == INDEX_COLUMN || (role == ID_COLUMN && ids == 1);
            const bool is_other =
                i == columns->weight || (role >= WEIGHT_COLUMN && role != COORDINATE_COLUMN) ||
                (role == NUMBERED_COLUMN && count == 2 && (!named || !columns->items[i].name.size));
            if (!is_other && (may_be_id || !is_id))
                found[count++] = i;
        }
        if (count == 2) {
            const bool is_reversed = columns->items[found[0]].meaning.role == TARGET_COLUMN ||
                                     columns->items[found[1]].meaning.role == SOURCE_COLUMN;
            columns->source = found[is_reversed];
            columns->target = found[!is_reversed];
            /* With one end named, the column that was left out as an id may be the other. */
            return may_be_id || (find_end(columns, SOURCE_COLUMN) == NO_COLUMN &&
                                 find_end(columns, TARGET_COLUMN) == NO_COLUMN);
        }
    }
    return false;
}

static bool choose_ends(const struct reading *reading, struct columns *columns) {
    const maze_reader *options = reading->options;
    if (options->source_column)
        return find_given(reading, columns, "columns", options->source_column, &columns->source) &&
               find_given(reading, columns, "columns", options->target_column, &columns->target) &&
               ((MAX(columns->source, columns->target) < columns->fields &&
                 columns->source != columns->target) ||
                FAIL(reading->error, MAZE_BAD_OPTION, "--columns needs two different columns"));
    columns->source = find_end(columns, SOURCE_COLUMN);
    columns->target = find_end(columns, TARGET_COLUMN);
    return (columns->source != NO_COLUMN && columns->target != NO_COLUMN) || find_ends_by_position(columns) ||
           FAIL_AT(reading->error, NOWHERE,
                   "the header does not say which two columns hold the nodes; name them with "
                   "--columns=FROM,TO, and "
                   "any weights with --weight=NAME");
}

static bool is_end(const struct columns *columns, size_t i) {
    return i == columns->source || i == columns->target;
}

/* Stores up to two columns whose roles are in that range, and returns how many. */
static size_t find_roles(const struct columns *columns, enum column_role first, enum column_role last,
                         size_t found[2]) {
    size_t count = 0;
    for (size_t i = 0; i < columns->count && count < 2; i++)
        if (!is_end(columns, i) && columns->items[i].meaning.role >= first &&
            columns->items[i].meaning.role <= last)
            found[count++] = i;
    return count;
}

struct weight_option {
    char text[80];
};

/* The option that makes a column the weight, ready to be pasted into a shell. */
static struct weight_option option_for(const struct columns *columns, size_t i) {
    const struct slice name = columns->items[i].name;
    struct weight_option option;
    if (name.size == 0 || (i < columns->fields && (name.size > 60 || memchr(name.text, '\'', name.size))))
        snprintf(option.text, sizeof option.text, "--weight=%zu", i + 1);
    else
        snprintf(option.text, sizeof option.text, "--weight='%.*s'", (int)MIN(name.size, 60), name.text);
    return option;
}

static bool choose_weight(const struct reading *reading, const struct table *table, struct columns *columns) {
    size_t found[2];
    size_t count = find_roles(columns, WEIGHT_COLUMN, WEIGHT_COLUMN, found);
    if (count == 0 && find_roles(columns, LENGTH_COLUMN, LENGTH_COLUMN, found))
        count = find_roles(columns, LENGTH_COLUMN, MEASURE_COLUMN, found);
    if (count == 2)
        return FAIL_AT(reading->error, NOWHERE, "two columns could hold the weights; choose with %s or %s",
                       option_for(columns, found[0]).text, option_for(columns, found[1]).text);
    size_t reverse[2];
    if (count == 1 && find_roles(columns, REVERSE_COLUMN, REVERSE_COLUMN, reverse))
        return FAIL_AT(reading->error, NOWHERE,
                       "each edge has another weight for the way back; give each way a row of its own, with "
                       "--directed, or use one weight for both ways with %s",
                       option_for(columns, found[0]).text);
    /* A lone column with no name of its own is the weight, as in A B COST. */
    if (count == 0 && !table->has_attributes && columns->fields == 3)
        count = find_roles(columns, NUMBERED_COLUMN, NUMBERED_COLUMN, found);
    columns->weight = count ? found[0] : NO_COLUMN;
    return true;
}

bool columns_choose(struct reading *reading, const struct table *table, struct columns *columns) {
    const char *given = reading->options->weight;
    columns->count = 0;
    columns->weight = NO_COLUMN;
    if (!list_columns(reading, table, columns) ||
        (given && strcmp(given, NO_WEIGHT) != 0 &&
         !find_given(reading, columns, "weight", given, &columns->weight)) ||
        !choose_ends(reading, columns) || (!given && !choose_weight(reading, table, columns)))
        return false;
    if (is_end(columns, columns->weight))
        return FAIL(reading->error, MAZE_BAD_OPTION, "--weight=%.60s names a column of nodes", given);
    const struct slice none = {"", 0};
    const struct slice weight = columns->weight == NO_COLUMN ? none : columns->items[columns->weight].name;
    return !table->has_header ||
           explain(reading, "columns: from %zu to %zu%s%.*s", table->index_columns + columns->source + 1,
                   table->index_columns + columns->target + 1, weight.size ? ", weighted by " : "",
                   (int)MIN(weight.size, 60), weight.text);
}

bool columns_check_unused(const struct reading *reading, const struct columns *columns) {
    for (size_t i = 0; i < columns->count && !reading->options->weight; i++) {
        const struct column *column = &columns->items[i];
        const enum column_role role = column->meaning.role;
        const bool is_rival = columns->weight == NO_COLUMN || !column->name.size || role == WEIGHT_COLUMN;
        if (is_rival && column->varies && column->numbers > column->words && role != INDEX_COLUMN &&
            role != ID_COLUMN)
            return FAIL_AT(
                reading->error, NOWHERE,
                "this list has numbers that may or may not be its weights; say %s or --weight=none",
                option_for(columns, i).text);
    }
    return true;
}

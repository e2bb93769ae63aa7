/* Decides which column of a list of edges holds what. The options decide first, then the names in the header,
 * and last the order of the columns. A choice that is left in doubt is refused. */
#include "read/graph/graph.h"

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
    *text = slice_after(*text, size);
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

/* Listing the columns */

static bool add_column(const struct reading *reading, struct edge_columns *columns, struct slice name) {
    if (columns->count == MOST_COLUMNS)
        return FAIL(reading->error, MAZE_OVER_LIMIT, "a list of edges may have at most %d columns",
                    MOST_COLUMNS);
    const struct column_meaning unnamed = {NUMBERED_COLUMN, PART_OF_NAME};
    columns->items[columns->count++] =
        (struct edge_column){name, .meaning = name.size ? column_meaning(name) : unnamed};
    return true;
}

bool column_of_key(const struct reading *reading, struct edge_columns *columns, struct slice key,
                   size_t *column) {
    for (*column = columns->fields; *column < columns->count; ++*column)
        if (slices_equal(columns->items[*column].name, key))
            return true;
    return add_column(reading, columns, key);
}

/* Adds a column for each key in the first rows, among which the weight is then chosen. If a key that could
 * be the weight comes later, columns_check_unused notices it. All the rows are searched for a key that
 * --weight names. */
static bool list_keys(const struct reading *reading, struct tokens rows, struct edge_columns *columns) {
    enum { FIRST_ROWS = 256 };
    for (size_t row = 0; (row < FIRST_ROWS || reading->options->weight) && tokens_next_record(&rows); row++) {
        for (struct table_field field; tokens_next_field(&rows, &field);) {
            const bool has_keys = is_dictionary(field.text);
            size_t column = 0;
            for (struct slice key, value; has_keys && take_attribute(&field.text, &key, &value);)
                if (!column_of_key(reading, columns, key, &column))
                    return false;
        }
    }
    return !rows.failed;
}

static bool list_columns(const struct reading *reading, const struct labelled_table *table,
                         struct edge_columns *columns) {
    struct tokens header = table->header;
    for (struct table_field field; table->has_header && tokens_next_field(&header, &field);)
        if (!add_column(reading, columns, field.text))
            return false;
    if (header.failed)
        return false;
    /* There are always three columns, since a later row may add a weight that the first few do not have. */
    while (columns->count < MAX(table->width, 3))
        if (!add_column(reading, columns, (struct slice){"", 0}))
            return false;
    columns->fields = columns->count;
    return !table->has_attributes || list_keys(reading, table->rows, columns);
}

/* Choosing */

/* Finds the column that an option gives, by its name or else by its number from 1. */
static bool find_given(const struct reading *reading, const struct edge_columns *columns, const char *option,
                       const char *given, size_t *found) {
    const struct slice name = {given, strlen(given)};
    double number = 0;
    for (*found = 0; *found < columns->count; ++*found)
        if (slices_equal(columns->items[*found].name, name))
            return true;
    if (!parse_finite(name, &number) || number < 1 || number > (double)columns->fields ||
        number != floor(number))
        return FAIL(reading->error, MAZE_BAD_OPTION, "--%s names '%.60s', which is no column of this list",
                    option, given);
    *found = (size_t)number - 1;
    return true;
}

/* The column whose name most surely has that role, or NO_COLUMN if there is none or two are as sure. */
static size_t find_end(const struct edge_columns *columns, enum column_role role) {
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

/* Stores the columns that could hold nodes, up to three, and returns how many it stored. With `skips_ids`,
 * a column that seems to identify the edge itself is left out. */
static size_t find_node_columns(const struct edge_columns *columns, bool skips_ids, size_t found[3]) {
    size_t ids = 0;
    size_t named = 0;
    for (size_t i = 0; i < columns->fields; i++) {
        ids += columns->items[i].meaning.role == ID_COLUMN;
        named += columns->items[i].meaning.role != NUMBERED_COLUMN;
    }
    size_t count = 0;
    for (size_t i = 0; i < columns->fields && count < 3; i++) {
        const struct edge_column *column = &columns->items[i];
        const enum column_role role = column->meaning.role;
        const bool is_id = role == INDEX_COLUMN || (role == ID_COLUMN && ids == 1);
        const bool is_attribute =
            i == columns->weight || (role >= WEIGHT_COLUMN && role != COORDINATE_COLUMN);
        /* Columns without real names are A, B and a weight, so the first two are the nodes. */
        const bool follows_nodes = role == NUMBERED_COLUMN && count == 2 && (!named || !column->name.size);
        if (!is_attribute && !follows_nodes && !(skips_ids && is_id))
            found[count++] = i;
    }
    return count;
}

/* Where the names do not give both ends, they are the only two columns that could hold nodes. */
static bool find_ends_by_position(struct edge_columns *columns) {
    size_t found[3];
    if (find_node_columns(columns, false, found) != 2) {
        /* If one end is named, a column that would be left out as an id may well be the other. */
        const bool names_an_end = columns->source != NO_COLUMN || columns->target != NO_COLUMN;
        if (names_an_end || find_node_columns(columns, true, found) != 2)
            return false;
    }
    const bool is_reversed = columns->items[found[0]].meaning.role == TARGET_COLUMN ||
                             columns->items[found[1]].meaning.role == SOURCE_COLUMN;
    columns->source = found[is_reversed];
    columns->target = found[!is_reversed];
    return true;
}

static bool choose_ends(const struct reading *reading, struct edge_columns *columns) {
    const maze_reader *options = reading->options;
    if (options->source_column) {
        if (!find_given(reading, columns, "columns", options->source_column, &columns->source) ||
            !find_given(reading, columns, "columns", options->target_column, &columns->target))
            return false;
        const bool are_fields = MAX(columns->source, columns->target) < columns->fields;
        return (are_fields && columns->source != columns->target) ||
               FAIL(reading->error, MAZE_BAD_OPTION, "--columns needs two different columns");
    }
    columns->source = find_end(columns, SOURCE_COLUMN);
    columns->target = find_end(columns, TARGET_COLUMN);
    return (columns->source != NO_COLUMN && columns->target != NO_COLUMN) || find_ends_by_position(columns) ||
           FAIL_AT(reading->error, NOWHERE,
                   "the header does not say which two columns hold the nodes; "
                   "name them with --columns=FROM,TO, and any weights with --weight=NAME");
}

static bool is_end(const struct edge_columns *columns, size_t i) {
    return i == columns->source || i == columns->target;
}

/* Stores up to two columns, other than the ends, whose roles are from `first` to `last`. Returns how many. */
static size_t find_roles(const struct edge_columns *columns, enum column_role first, enum column_role last,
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
static struct weight_option option_for(const struct edge_columns *columns, size_t i) {
    const struct slice name = columns->items[i].name;
    struct weight_option option;
    const bool is_hard_to_quote = name.size > LONGEST_QUOTATION || memchr(name.text, '\'', name.size);
    if (name.size == 0 || (i < columns->fields && is_hard_to_quote))
        snprintf(option.text, sizeof option.text, "--weight=%zu", i + 1);
    else
        snprintf(option.text, sizeof option.text, "--weight='%.*s'", quoted_size(name), name.text);
    return option;
}

/* A column named weight or cost comes first. Failing that, a length is the weight, unless another length
 * or a measure such as time could be. */
static bool choose_weight(const struct reading *reading, const struct labelled_table *table,
                          struct edge_columns *columns) {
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
                       "each edge has another weight for the way back; "
                       "give each way a row of its own, with --directed, "
                       "or use one weight for both ways with %s",
                       option_for(columns, found[0]).text);
    /* A lone column with no name of its own is the weight, as in A B COST. */
    if (count == 0 && !table->has_attributes && columns->fields == 3)
        count = find_roles(columns, NUMBERED_COLUMN, NUMBERED_COLUMN, found);
    columns->weight = count ? found[0] : NO_COLUMN;
    return true;
}

bool columns_choose(struct reading *reading, const struct labelled_table *table,
                    struct edge_columns *columns) {
    const char *given = reading->options->weight;
    columns->count = 0;
    columns->weight = NO_COLUMN;
    const bool names_weight = given && strcmp(given, NO_WEIGHT) != 0;
    if (!list_columns(reading, table, columns) ||
        (names_weight && !find_given(reading, columns, "weight", given, &columns->weight)) ||
        !choose_ends(reading, columns) || (!given && !choose_weight(reading, table, columns)))
        return false;
    if (is_end(columns, columns->weight))
        return FAIL(reading->error, MAZE_BAD_OPTION, "--weight=%.60s names a column of nodes", given);
    const struct slice none = {"", 0};
    const struct slice weight = columns->weight == NO_COLUMN ? none : columns->items[columns->weight].name;
    return !table->has_header ||
           explain(reading, "columns: from %zu to %zu%s%.*s", table->index_columns + columns->source + 1,
                   table->index_columns + columns->target + 1, weight.size ? ", weighted by " : "",
                   quoted_size(weight), weight.text);
}

bool columns_check_unused(const struct reading *reading, const struct edge_columns *columns) {
    for (size_t i = 0; i < columns->count && !reading->options->weight; i++) {
        const struct edge_column *column = &columns->items[i];
        const enum column_role role = column->meaning.role;
        const bool is_rival = columns->weight == NO_COLUMN || !column->name.size || role == WEIGHT_COLUMN;
        const bool holds_amounts =
            column->varies && column->numbers > column->words && role != INDEX_COLUMN && role != ID_COLUMN;
        if (is_rival && holds_amounts)
            return FAIL_AT(reading->error, NOWHERE,
                           "this list has numbers that may or may not be its weights; "
                           "say %s or --weight=none",
                           option_for(columns, i).text);
    }
    return true;
}

/* The first row and the first column of a table are each compared with the rest. Labels are names among
 * numbers, or they count up, or they are quoted or spelled unlike the data. */
#include "read/labels.h"

#include "read/cells/symbols.h"
#include "read/column_names.h"
#include "read/reading.h"
#include "read/table_sample.h"

enum verdict { IS_DATA, IS_IN_DOUBT, IS_LABELS };

struct verdicts {
    enum verdict header, index;
};

struct evidence {
    const maze_reader *options;
    enum table_kind kind;
    struct sample sample;
    /* How many fields at the start of the first row look like the heading of an index: empty, or a name such
     * as id. A data frame that was saved, loaded and saved again has two. */
    size_t corners;
    bool top_is_names;
    struct traits body;
};

/* Numbers that count up say little until there are this many of them. */
enum { FEWEST_TO_COUNT = 3 };

/* Evidence that any table may give */

static bool is_numbering(struct traits line) {
    return line.counts_up && (line.first == 0 || line.first == 1);
}

static bool counts_from_zero(struct traits line) {
    return line.counts_up && line.first == 0 && !line.decimals;
}

/* Whether a line is written unlike the data: R quotes only labels, and pandas gives only data a decimal
 * point. */
static bool stands_apart(struct traits line, struct traits body) {
    const bool is_quoted_apart = line.quoted == line.count && body.quoted == 0 && body.numbers > 0;
    const bool is_whole_apart = line.numbers == line.count && line.decimals == 0 &&
                                body.decimals == body.numbers && body.count > body.missing;
    return line.count > 0 && line.is_distinct && (is_quoted_apart || is_whole_apart);
}

static enum column_role role_of(const struct entry *name) {
    return name->kind == TEXT_ENTRY ? column_meaning(entry_text(name)).role : UNKNOWN_COLUMN;
}

static size_t count_corners(const struct sample *sample) {
    const struct entry *top = sample->entries[0];
    size_t corners = top[0].kind == EMPTY_ENTRY || role_of(top) == INDEX_COLUMN;
    /* R loads a column that has no name as X. */
    while (corners && corners < SAMPLE_SIDE &&
           (role_of(top + corners) == INDEX_COLUMN || slice_is(entry_text(top + corners), "x"))) {
        const struct traits below = column_traits(sample, corners, 1);
        if (!is_numbering(below) && below.texts < below.count)
            break;
        corners++;
    }
    return corners;
}

static bool occurs_below(const struct sample *sample, const struct entry *name, size_t left) {
    for (size_t y = 1; y < sample->rows; y++)
        for (size_t x = left; x < SAMPLE_SIDE; x++)
            if (strcmp(sample->entries[y][x].text, name->text) == 0)
                return true;
    return false;
}

/* Whether the first row is all words that could be names: none is repeated, occurs in the data, or is given a
 * meaning by an option. In a grid a single character is usually a cell, unless it is a letter in a series, a
 * coordinate, or a letter among words.
 */
static bool is_row_of_names(const struct evidence *evidence) {
    const struct sample *sample = &evidence->sample;
    const struct traits top = row_traits(sample, 0, evidence->corners);
    const bool is_edges = evidence->kind == EDGE_TABLE;
    for (size_t x = evidence->corners; x < evidence->corners + top.count; x++) {
        const struct entry *name = &sample->entries[0][x];
        const bool looks_like_cell =
            evidence->kind == GRID_TABLE && count_characters(entry_text(name)) == 1 && !top.is_series &&
            role_of(name) != COORDINATE_COLUMN && !(top.words && is_letter((uint8_t)name->text[0]));
        const size_t index_columns = is_edges ? 0 : evidence->corners + lacks_corner(sample);
        if (name->kind == EMPTY_ENTRY && is_edges)
            continue;
        if (looks_like_cell || occurs_below(sample, name, index_columns) ||
            (is_edges ? symbol_is_given_end(evidence->options, name->text)
                      : symbol_is_given(evidence->options, name->text)))
            return false;
    }
    if (is_edges) /* a column may be left without a name */
        return top.texts > 1 && top.texts + top.missing == top.count;
    /* Above cells that are words, more words are names only if they form a series or head an index. */
    const bool could_be_cells = evidence->body.words > 0 && !top.is_series && !evidence->corners;
    return top.texts > 0 && top.texts == top.count && top.is_distinct && !could_be_cells;
}

/* If the first record begins with two whole numbers, and one is the number of records after it, this returns
 * the other. Otherwise it returns 0. */
static double size_beside_count(const struct sample *sample) {
    const struct traits top = row_traits(sample, 0, 0);
    const double lines = (double)(sample->tokens.end - sample->top.line);
    if (top.numbers < 2 || top.numbers + top.missing < top.count || top.decimals || sample->rows < 2)
        return 0;
    for (size_t x = 2; x-- > 0;) {
        const double stated = sample->entries[0][x].number;
        const bool is_near = stated <= lines && 2 * stated + SAMPLE_SIDE >= lines; /* counting is slow */
        if (is_near && stated == (double)count_records(sample).records)
            return sample->entries[0][1 - x].number;
    }
    return 0;
}

/* Grids */

/* Judges a first row or a first column of numbers, beside the one that comes next. */
static enum verdict judge_numbering(const struct evidence *evidence, struct traits line, struct traits next) {
    if (line.is_monotonic && line.quoted == line.count && evidence->body.quoted == 0)
        return IS_LABELS;
    /* Costs often begin 1, 2, 3, but 0 is no cost. A list in brackets seldom has labels. */
    if (!is_numbering(line) || line.count + (line.first == 0) <= FEWEST_TO_COUNT ||
        evidence->sample.separator == BRACKETS)
        return IS_DATA;
    if (stands_apart(line, evidence->body))
        return IS_LABELS;
    if (next.counts_up) /* the data may be a slope */
        return line.first == 0 ? IS_IN_DOUBT : IS_DATA;
    /* In a grid of bits, 2 and 3 may be the ends. */
    const size_t by_chance = FEWEST_TO_COUNT + symbol_is_given(evidence->options, "2");
    return line.first == 0 && line.count > by_chance ? IS_LABELS : IS_IN_DOUBT;
}

/* Whether the first row and the first column are both labels. They then meet at a corner that is no data: it
 * is left out, empty or a word. */
static bool has_both_labels(const struct evidence *evidence) {
    enum { MOST_MONOTONIC_BY_CHANCE = 6 };
    const struct sample *sample = &evidence->sample;
    const struct entry *corner = &sample->entries[0][0];
    const bool is_left_out = lacks_corner(sample);
    const bool is_word = corner->kind == TEXT_ENTRY &&
                         (corner->text[1] || role_of(corner) == COORDINATE_COLUMN) &&
                         !first_beyond_ascii(entry_text(corner));
    const struct traits top = row_traits(sample, 0, is_left_out ? 0 : MAX(evidence->corners, 1));
    const struct traits left = column_traits(sample, 0, 1);
    const struct traits body = evidence->body;
    const bool left_is_names =
        left.texts == left.count && left.is_distinct && (left.is_series || !body.texts);
    const bool left_is_labels = left.is_monotonic || left_is_names || stands_apart(left, body);
    if (!is_left_out && !evidence->corners && !is_word)
        return false;
    /* Without a corner, the words may be a title that happens to be one short. */
    if (evidence->top_is_names && is_left_out)
        return top.is_series || (top.quoted && left.quoted) || (left_is_labels && sample->is_top_indented) ||
               counts_from_zero(left) || left_is_names;
    if (evidence->top_is_names)
        return evidence->corners || left_is_names;
    if (top.count == 0 || top.numbers < top.count || !top.is_distinct || left.missing)
        return false;
    if (counts_from_zero(top) && top.count >= FEWEST_TO_COUNT)
        return true;
    if (is_left_out && !counts_from_zero(top) && top.count < FEWEST_TO_COUNT) /* it is more likely a size */
        return false;
    const bool both_count = top.counts_up && left.counts_up && !top.decimals && !left.decimals &&
                            (top.count > 1 || top.first == 0) && (left.count > 1 || left.first == 0);
    return both_count || (left_is_labels && body.numbers && stands_apart(top, body)) ||
           (left_is_labels && top.is_monotonic && top.count + left.count > MOST_MONOTONIC_BY_CHANCE);
}

static enum verdict judge_grid_header(const struct evidence *evidence) {
    const struct sample *sample = &evidence->sample;
    if (evidence->top_is_names) /* A and B alone may be the marks of the ends */
        return sample->top_width == 2 && strcmp(sample->entries[0][0].text, "A") == 0 ? IS_IN_DOUBT
                                                                                      : IS_LABELS;
    if (sample->width == 2 && size_beside_count(sample) == 2)
        return IS_IN_DOUBT;
    return judge_numbering(evidence, row_traits(sample, 0, 0), row_traits(sample, 1, 0));
}

static enum verdict judge_grid_index(const struct evidence *evidence, bool has_header) {
    const struct sample *sample = &evidence->sample;
    const struct traits top = row_traits(sample, 0, 0);
    const struct traits left = column_traits(sample, 0, has_header);
    if (left.texts == left.count && left.is_distinct && !evidence->body.texts) {
        const char *first = sample->entries[has_header][0].text;
        const bool is_telling = left.is_series && (first[1] || left.count >= FEWEST_TO_COUNT);
        return (is_telling || evidence->kind != GRID_TABLE) && !symbol_is_given(evidence->options, first)
                   ? IS_LABELS
                   : IS_DATA;
    }
    if (has_header && top.is_series && !lacks_corner(sample))
        return IS_DATA; /* the first column is named like the others */
    const enum verdict verdict = judge_numbering(evidence, left, column_traits(sample, 1, has_header));
    /* Below a header of names, even a short count may well be an index, and so may what is left of one when
     * rows have been filtered out. */
    const bool is_suspect = is_numbering(left) || (left.is_monotonic && stands_apart(left, evidence->body));
    return verdict == IS_DATA && has_header && top.texts && is_suspect && left.count > 1 ? IS_IN_DOUBT
                                                                                         : verdict;
}

static struct verdicts judge_grid(const struct evidence *evidence, enum answer header) {
    const bool has_corner = evidence->corners || lacks_corner(&evidence->sample);
    if (header != SAID_NO && (has_both_labels(evidence) || (header == SAID_YES && has_corner)))
        return (struct verdicts){IS_LABELS, IS_LABELS};
    const enum verdict verdict = header == UNSAID     ? judge_grid_header(evidence)
                                 : header == SAID_YES ? IS_LABELS
                                                      : IS_DATA;
    return (struct verdicts){verdict, judge_grid_index(evidence, verdict == IS_LABELS)};
}

/* Adjacency matrices, which are square, so that their shape shows their labels */

/* A line that the matrix has no room for must be labels, if it can be. */
static enum verdict judge_extra_line(struct traits line, struct traits body) {
    if (!line.is_distinct || line.missing)
        return IS_DATA;
    if (line.texts || stands_apart(line, body) || (is_numbering(line) && line.count >= FEWEST_TO_COUNT))
        return IS_LABELS;
    return line.count >= FEWEST_TO_COUNT ? IS_IN_DOUBT : IS_DATA;
}

static struct verdicts judge_adjacency(const struct evidence *evidence, size_t rows, enum answer header) {
    const struct sample *sample = &evidence->sample;
    const struct entry *corner = &sample->entries[0][0];
    const struct traits top = row_traits(sample, 0, !lacks_corner(sample));
    const struct traits left = column_traits(sample, 0, 1);
    const bool is_short_header =
        lacks_corner(sample) && !top.missing && top.is_distinct && rows == sample->width;
    if (header == SAID_YES || (header == UNSAID && (top.texts || is_short_header))) {
        const bool has_room =
            rows <= sample->top_width || (lacks_corner(sample) && left.is_distinct && !left.missing);
        return (struct verdicts){IS_LABELS, left.texts || has_room ? IS_LABELS : IS_DATA};
    }
    if (header == UNSAID && rows == sample->top_width + 1 && sample->top_width >= sample->width)
        return (struct verdicts){judge_extra_line(row_traits(sample, 0, 0), evidence->body), IS_DATA};
    const size_t filled = MAX(sample->width, row_traits(sample, 0, 0).count);
    if (rows < MAX(filled, sample->top_width)) {
        /* If the extra column is empty, it may be only a separator at the end of each row. */
        const enum verdict index = judge_extra_line(column_traits(sample, 0, 0), evidence->body);
        return (struct verdicts){IS_DATA, rows < filled || index == IS_LABELS ? index : IS_DATA};
    }
    if (header == SAID_NO || (corner->kind != EMPTY_ENTRY && corner->kind != TEXT_ENTRY) || top.missing ||
        left.missing || !top.is_distinct || (top.decimals && !top.quoted))
        return (struct verdicts){IS_DATA, IS_DATA};
    /* An empty corner may be the first entry of a diagonal that is all missing. */
    const bool is_sure = corner->kind == TEXT_ENTRY || sample->entries[1][1].kind > MISSING_ENTRY ||
                         stands_apart(top, evidence->body) || is_numbering(top);
    return is_sure ? (struct verdicts){IS_LABELS, IS_LABELS} : (struct verdicts){IS_IN_DOUBT, IS_DATA};
}

/* Lists of edges */

bool names_both_ends(struct tokens tokens) {
    bool has_source = false;
    bool has_target = false;
    for (struct field field; tokens_next_field(&tokens, &field);) {
        const struct column_meaning meaning = column_meaning(field.text);
        double number = 0;
        if (parse_finite(field.text, &number))
            return false;
        has_source |= meaning.role == SOURCE_COLUMN;
        has_target |= meaning.role == TARGET_COLUMN;
    }
    return has_source && has_target;
}

static bool option_names_column(const struct evidence *evidence) {
    const maze_reader *options = evidence->options;
    const char *const names[] = {options->weight, options->source_column, options->target_column};
    const struct entry *top = evidence->sample.entries[0];
    for (size_t x = 0; x < SAMPLE_SIDE; x++)
        for (size_t i = 0; i < COUNT_OF(names); i++)
            if (names[i] && top[x].kind == TEXT_ENTRY && strcmp(names[i], top[x].text) == 0)
                return true;
    return false;
}

/* Whether the first row is the 0,1 or 0,1,2 that a data frame writes over columns with no names, and shows
 * that it is no edge. */
static bool numbers_edge_columns(const struct evidence *evidence) {
    const struct sample *sample = &evidence->sample;
    const struct traits top = row_traits(sample, 0, evidence->corners);
    const struct traits first = column_traits(sample, 0, 1);
    const struct traits third = column_traits(sample, 2, 1);
    if (!counts_from_zero(top) || top.count < 2 || sample->rows < 2)
        return false;
    if (lacks_corner(sample))
        return is_numbering(first) && (sample->is_top_indented || top.count > 2);
    return evidence->corners || top.count > 3 || first.texts + first.decimals == first.count ||
           (sample->separator != BLANKS && third.numbers && third.decimals == third.numbers);
}

/* A list often begins with the count of its nodes or of its edges, or with both and perhaps the ends. No
 * node's number is then above the count of the nodes. */
static enum verdict judge_counts(const struct sample *sample) {
    const struct traits top = row_traits(sample, 0, 0);
    const size_t filled = top.count - top.missing;
    if (top.numbers != filled || top.decimals || sample->rows < 2 || filled > 4)
        return IS_DATA;
    if (filled == 1)
        return sample->width > 1 ? IS_LABELS : IS_DATA;
    const double nodes = size_beside_count(sample);
    double most = filled > 2 ? sample->entries[0][2].number : 0;
    for (size_t y = 1; y < sample->rows; y++)
        most = MAX(most, MAX(sample->entries[y][0].number, sample->entries[y][1].number));
    if (nodes < MAX(most, 2) || (filled > 2 && nodes != top.first))
        return IS_DATA;
    return filled == sample->width ? IS_IN_DOUBT : IS_LABELS;
}

/* A first line that names no node of the graph can be taken for an edge and do no harm, so only the headers
 * that say something need be found. */
static enum verdict judge_edge_header(const struct evidence *evidence) {
    const struct sample *sample = &evidence->sample;
    struct tokens top = sample->tokens;
    tokens_next_record(&top);
    const bool has_third_name = sample->entries[0][2].kind == TEXT_ENTRY;
    if (option_names_column(evidence) ||
        (names_both_ends(top) && (evidence->top_is_names || has_third_name)) ||
        (sample->entries[0][0].kind == EMPTY_ENTRY && sample->top_width > 2) ||
        numbers_edge_columns(evidence))
        return IS_LABELS;
    if (evidence->top_is_names)
        return column_traits(sample, 0, 1).numbers || evidence->body.numbers ? IS_LABELS : IS_DATA;
    return judge_counts(sample);
}

/* Judges a first column that may hold each of the numbers from 0 or 1 just once. The sources of a chain do
 * too, and so may those that the edges format writes, but then each edge leads on to a later node. */
static enum verdict judge_numbered_edges(const struct sample *sample, bool has_header) {
    const struct traits left = column_traits(sample, 0, has_header);
    /* A shuffled index is not looked for between blanks, where a tree's list of parents is as likely. */
    if (left.numbers < left.count || !left.is_distinct ||
        (!is_numbering(left) && sample->separator == BLANKS))
        return IS_DATA;
    const struct record_count rest = count_records(sample);
    const double count = (double)(rest.records + !has_header);
    const double least = MIN(rest.least, left.first);
    const double most = MAX(rest.most, left.first);
    const double sum = rest.sum + (has_header ? 0 : left.first);
    if ((least != 0 && least != 1) || most - least + 1 != count || sum != count * (least + most) / 2)
        /* Rows may have been filtered out of an index. Sources seldom rise with every row. */
        return left.is_monotonic && left.count > FEWEST_TO_COUNT && rest.backward &&
                       sample->separator != BLANKS
                   ? IS_IN_DOUBT
                   : IS_DATA;
    const bool leads_on = rest.backward == 0 && column_traits(sample, 1, has_header).first > left.first;
    if (!leads_on && (has_header || sample->width > 3))
        return IS_LABELS;
    const bool is_chain = leads_on && sample->width == 3 &&
                          (sample->separator == BLANKS || !column_traits(sample, 2, has_header).counts_up);
    return is_chain || count < FEWEST_TO_COUNT ? IS_DATA : IS_IN_DOUBT;
}

/* Three columns may be an index and two nodes, or two nodes and a weight. */
static enum verdict judge_edge_index(const struct evidence *evidence, bool has_header) {
    const struct sample *sample = &evidence->sample;
    const struct traits left = column_traits(sample, 0, has_header);
    const struct traits second = column_traits(sample, 1, has_header);
    const struct traits third = column_traits(sample, 2, has_header);
    const bool has_unnamed_column = has_header && evidence->top_is_names && lacks_corner(sample);
    /* pandas writes a stacked matrix with the two nodes as its index. */
    if (has_header && sample->entries[0][0].kind == EMPTY_ENTRY && sample->entries[0][1].kind == EMPTY_ENTRY)
        return IS_DATA;
    if (has_header && (sample->entries[0][0].kind == EMPTY_ENTRY || numbers_edge_columns(evidence)))
        return evidence->corners || lacks_corner(sample) ? IS_LABELS : IS_DATA;
    if (has_unnamed_column && (sample->top_width > 2 || sample->is_top_indented))
        return IS_LABELS;
    const bool could_be_nodes = !third.dictionaries && !third.missing && !third.texts == !second.texts &&
                                (!third.decimals || second.decimals);
    if (sample->width < 3 || !could_be_nodes || (has_header && !has_unnamed_column))
        return IS_DATA;
    if (left.numbers == left.count && left.is_distinct && (second.texts || (left.quoted && !second.quoted)))
        return IS_LABELS;
    const enum verdict verdict = judge_numbered_edges(sample, has_header);
    return has_unnamed_column ? MAX(verdict, IS_IN_DOUBT) : verdict;
}

/* NumPy and SNAP put the header in a comment, just above the data. Between blanks a comment is more often
 * prose, such as "u to v", so it must begin with the two ends and have no single letter after them but w. */
static bool find_header_in_comment(const struct reading *reading, const struct sample *sample,
                                   struct tokens *header) {
    if (sample->top.line < 2 || sample->separator == BRACKETS)
        return false;
    *header = tokens_of_comment(reading, sample->top.line - 2);
    struct tokens names = *header;
    bool is_prose = false;
    for (struct field field; tokens_next_field(&names, &field);) {
        const enum column_role role = column_meaning(field.text).role;
        const bool is_end = role == SOURCE_COLUMN || role == TARGET_COLUMN;
        is_prose |= is_end != (names.taken <= 2) || (role == UNKNOWN_COLUMN && field.text.size == 1);
    }
    return names.taken == sample->top_width && names_both_ends(*header) &&
           !(is_prose && names.separator == BLANKS);
}

/* The verdict */

static void gather(const struct reading *reading, struct tokens tokens, enum table_kind kind,
                   struct evidence *evidence) {
    evidence->options = reading->options;
    evidence->kind = kind;
    sample_take(tokens, &evidence->sample);
    evidence->corners = count_corners(&evidence->sample);
    evidence->body = body_traits(&evidence->sample);
    evidence->top_is_names = is_row_of_names(evidence);
}

static struct verdicts judge(struct evidence *evidence, struct table *table) {
    const enum answer header = evidence->options->has_header;
    struct verdicts verdicts = {header == SAID_YES ? IS_LABELS : IS_DATA, IS_DATA};
    if (evidence->kind == EDGE_TABLE) {
        verdicts.header = header == UNSAID ? judge_edge_header(evidence) : verdicts.header;
        verdicts.index = judge_edge_index(evidence, verdicts.header == IS_LABELS);
    } else if (evidence->kind == ADJACENCY_TABLE && evidence->sample.rows > 1) {
        const size_t rows = count_records(&evidence->sample).records + 1;
        verdicts = judge_adjacency(evidence, rows, header);
        table->height = rows - (verdicts.header == IS_LABELS);
        if (evidence->corners + table->height > evidence->sample.top_width) /* a node may be named X */
            evidence->corners = MIN(evidence->corners, 1);
    } else if (evidence->sample.rows > 1) {
        verdicts = judge_grid(evidence, header);
    }
    return verdicts;
}

static void report_doubts(struct reading *reading, const struct sample *sample, struct verdicts verdicts) {
    if (verdicts.header == IS_IN_DOUBT)
        doubt(
            reading, sample->top,
            "this line could be data, or a header that gives the size or numbers the columns; say which with "
            "--header=no or --header=yes");
    if (verdicts.index == IS_IN_DOUBT && reading->options->has_index == UNSAID)
        doubt(
            reading, verdicts.header == IS_LABELS ? sample->left : sample->top,
            "the first column could be data, or an index that numbers the rows; say which with --index=no or "
            "--index=yes");
}

/* Moves the rows past the header, and the header past its corners. */
static void take_header(const struct sample *sample, struct table *table) {
    struct field field;
    size_t coordinates = 0;
    tokens_next_record(&table->rows);
    table->header = table->rows;
    for (size_t x = lacks_corner(sample); x < table->index_columns; x++)
        tokens_next_field(&table->header, &field);
    struct tokens names = table->header;
    for (names.pool = NULL; tokens_next_field(&names, &field);)
        table->named_columns += field.text.size > 0;
    for (size_t x = 0; x < SAMPLE_SIDE; x++)
        coordinates += role_of(&sample->entries[0][x]) == COORDINATE_COLUMN;
    table->names_points = coordinates >= 2;
}

bool table_has_header(const struct reading *reading, struct tokens tokens) {
    struct evidence evidence;
    gather(reading, tokens, GRID_TABLE, &evidence);
    const struct verdicts verdicts = judge_grid(&evidence, UNSAID);
    return verdicts.header == IS_LABELS && (!lacks_corner(&evidence.sample) || verdicts.index != IS_DATA);
}

bool table_find_labels(struct reading *reading, struct tokens tokens, enum table_kind kind,
                       struct table *table) {
    const maze_reader *options = reading->options;
    struct evidence evidence;
    const struct sample *sample = &evidence.sample;
    gather(reading, tokens, kind, &evidence);
    const struct traits top = row_traits(sample, 0, 0);
    *table = (struct table){.rows = tokens,
                            .width = MAX(sample->width, top.count),
                            .has_attributes = top.dictionaries || evidence.body.dictionaries};
    table->has_header = kind == EDGE_TABLE && options->has_header == UNSAID &&
                        find_header_in_comment(reading, sample, &table->header);
    if (table->has_header)
        return explain(reading, "header: the comment on line %zu", table->header.place.line);
    const struct verdicts verdicts = judge(&evidence, table);
    report_doubts(reading, sample, verdicts);
    table->has_header = verdicts.header == IS_LABELS;
    if (options->has_index == UNSAID ? verdicts.index == IS_LABELS : options->has_index == SAID_YES)
        table->index_columns = table->has_header && !lacks_corner(sample) ? MAX(evidence.corners, 1) : 1;
    table->width -= MIN(table->width, table->index_columns);
    tokens_resume(&table->rows);
    if (table->has_header)
        take_header(sample, table);
    return (!table->has_header || explain(reading, "header: line %zu", sample->top.line)) &&
           (!table->index_columns || explain(reading, "index: the first column labels the rows"));
}

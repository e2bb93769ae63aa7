/* Tells the labels of a table from its data.
 *
 * The top left corner of the table is sampled, and its first row and first column are each compared with
 * the rest. Labels are names among numbers, or they count up, or they are quoted or spelled unlike the
 * data. Each kind of table weighs that evidence in its own way, and gives a verdict on the header and on
 * the index. */
#include "read/cells/symbols.h"
#include "read/table/table.h"

#include <math.h>

/* The sample */

enum { SAMPLE_SIDE = 12 };

enum field_kind {
    EMPTY_FIELD,
    MISSING_FIELD,  /* nan, NA and the like */
    NUMBER_FIELD,   /* a finite one */
    CONSTANT_FIELD, /* an infinity, true or false */
    DICTIONARY_FIELD,
    TEXT_FIELD
};

struct sampled_field {
    char text[32]; /* cut short if need be */
    enum field_kind kind;
    double number; /* 0 for any other kind */
    bool is_quoted;
    bool is_decimal; /* it is a number with a point or an exponent, such as 1.0 */
};

struct table_sample {
    struct tokens tokens; /* just before the first record */
    struct sampled_field fields[SAMPLE_SIDE][SAMPLE_SIDE];
    size_t rows;
    size_t top_width; /* how many fields the first record has */
    size_t width;     /* the most that a later record has, without empty ones at its end */
    char separator;   /* of the first record */
    bool is_top_indented;
    bool has_index_name;      /* on a line of its own below the header, which is left out of the sample */
    struct place top, second; /* of the first two records */
};

static struct sampled_field classify_field(struct tokens *tokens, struct table_field field) {
    field.text = trimmed(field.text);
    struct sampled_field sampled = {.kind = TEXT_FIELD, .is_quoted = tokens->was_quoted};
    double number = 0;
    memcpy(sampled.text, field.text.text, MIN(field.text.size, sizeof sampled.text - 1));
    if (field.text.size == 0) {
        sampled.kind = EMPTY_FIELD;
    } else if (is_value_word(field.text)) {
        sampled.kind = is_missing(field.text) ? MISSING_FIELD : CONSTANT_FIELD;
    } else if (tokens_number(tokens, without_path_star(field), &number)) {
        sampled.kind = NUMBER_FIELD;
        sampled.number = number;
        sampled.is_decimal = strpbrk(sampled.text, ".,eE") != NULL;
    } else if (is_dictionary(field.text)) {
        sampled.kind = DICTIONARY_FIELD;
    }
    return sampled;
}

/* Samples the current record, and returns how many fields it has without empty ones at its end. The first
 * two records show the table's width, so later ones are not read to the end, unless they may have lost
 * their last tabs. */
static size_t sample_record(struct tokens *tokens, struct table_sample *sample) {
    const size_t most = sample->rows < 2 || tokens->separator == '\t' ? SIZE_MAX : SAMPLE_SIDE;
    size_t filled = 0;
    for (struct table_field field; tokens->taken < most && tokens_next_field(tokens, &field);) {
        filled = field.text.size ? tokens->taken : filled;
        if (tokens->taken <= SAMPLE_SIDE)
            sample->fields[sample->rows][tokens->taken - 1] = classify_field(tokens, field);
    }
    return filled;
}

/* A data frame that is printed has the name of its index alone on the line below its header. This returns
 * whether the second record, which has just been sampled, is such a line. */
static bool is_index_name(const struct table_sample *sample, size_t filled) {
    return sample->rows == 1 && filled == 1 && !sample->has_index_name && sample->separator == BLANKS &&
           sample->is_top_indented && sample->top_width > 1 &&
           is_letter((uint8_t)sample->fields[1][0].text[0]);
}

static void take_sample(struct tokens tokens, struct table_sample *sample) {
    tokens.pool = NULL; /* so that nothing here can run out of memory */
    *sample = (struct table_sample){.tokens = tokens};
    while (sample->rows < SAMPLE_SIDE && tokens_next_record(&tokens)) {
        const struct place place = line_start(tokens.place.line);
        const bool is_indented = span_of(tokens.rest, " \t") > 0;
        const size_t filled = sample_record(&tokens, sample);
        if (is_index_name(sample, filled)) {
            sample->has_index_name = true;
            continue;
        }
        if (sample->rows == 0) {
            sample->top = place;
            sample->separator = tokens.separator;
            sample->top_width = tokens.taken;
            sample->is_top_indented = is_indented;
        } else if (sample->rows == 1 && filled) {
            sample->second = place;
        }
        if (sample->rows > 0)
            sample->width = MAX(sample->width, filled);
        sample->rows += sample->rows == 0 || filled; /* a later record that is all empty is passed over */
    }
}

/* Whether the first record is one field short. A header is, when R writes it or a data frame is printed,
 * because it has nothing above the index. */
static bool lacks_corner(const struct table_sample *sample) {
    return sample->width == sample->top_width + 1;
}

/* What the sampled fields of a row, a column or a block have in common. */
struct field_traits {
    size_t count, numbers, texts, quoted, decimals, dictionaries;
    size_t missing; /* empty fields count too */
    size_t large;   /* numbers of 10 or more */
    size_t words;   /* texts of several characters that begin with a letter */
    double first;
    bool counts_up;    /* they are numbers, each one more than the last */
    bool is_monotonic; /* they are numbers that only rise, or only fall */
    bool is_series;    /* they are names such as V1, V2, or letters in order */
    bool is_distinct;
};

/* Whether a name follows another as V2 does V1, or b does a. */
static bool is_next_name(const char *last, const char *name) {
    const size_t stem = strcspn(last, "0123456789");
    if (!last[stem])
        return is_letter((uint8_t)*last) && !last[1] && name[0] == last[0] + 1 && !name[1];
    return stem > 0 && strncmp(last, name, stem) == 0 && is_digit((uint8_t)name[stem]);
}

/* The traits of the fields from column `left` and row `top` up to, but not including,
 * `right` and `bottom`. */
static struct field_traits block_traits(const struct table_sample *sample, size_t left, size_t top,
                                        size_t right, size_t bottom) {
    const struct sampled_field *seen[SAMPLE_SIDE * SAMPLE_SIDE];
    struct field_traits traits = {.counts_up = true, .is_series = true, .is_distinct = true};
    size_t rises = 0;
    size_t falls = 0;
    for (size_t y = top; y < MIN(bottom, sample->rows); y++)
        for (size_t x = left; x < MIN(right, SAMPLE_SIDE); x++)
            seen[traits.count++] = &sample->fields[y][x];
    for (size_t i = 0; i < traits.count; i++) {
        const struct sampled_field *field = seen[i];
        traits.numbers += field->kind == NUMBER_FIELD;
        traits.texts += field->kind == TEXT_FIELD;
        traits.words += field->kind == TEXT_FIELD && is_letter((uint8_t)field->text[0]) && field->text[1];
        traits.missing += field->kind <= MISSING_FIELD;
        traits.dictionaries += field->kind == DICTIONARY_FIELD;
        traits.quoted += field->is_quoted;
        traits.decimals += field->is_decimal;
        traits.large += field->number >= 10;
    }
    for (size_t i = 1; i < traits.count; i++) {
        traits.counts_up &= seen[i]->number == seen[i - 1]->number + 1;
        traits.is_series &= is_next_name(seen[i - 1]->text, seen[i]->text);
        rises += seen[i]->number > seen[i - 1]->number;
        falls += seen[i]->number < seen[i - 1]->number;
        for (size_t j = 0; j < i && traits.is_distinct; j++)
            traits.is_distinct = strcmp(seen[j]->text, seen[i]->text) != 0;
    }
    const bool are_numbers = traits.count > 0 && traits.numbers == traits.count;
    traits.first = traits.count ? seen[0]->number : 0;
    traits.counts_up &= are_numbers;
    traits.is_monotonic = are_numbers && MAX(rises, falls) + 1 == traits.count;
    traits.is_series &= traits.count > 1 && traits.texts == traits.count && traits.is_distinct;
    return traits;
}

/* The traits of row `y`, from column `left` on. */
static struct field_traits row_traits(const struct table_sample *sample, size_t y, size_t left) {
    size_t right = MIN(y ? sample->width : sample->top_width, SAMPLE_SIDE);
    while (right > MAX(sample->width, left) && sample->fields[y][right - 1].kind == EMPTY_FIELD)
        right--; /* a separator may end every row */
    return block_traits(sample, left, y, right, y + 1);
}

/* The traits of column `x`, from row `top` down. */
static struct field_traits column_traits(const struct table_sample *sample, size_t x, size_t top) {
    return block_traits(sample, x, top, x + 1, SAMPLE_SIDE);
}

/* What only a pass over the whole table shows about the records after the first. */
struct record_count {
    size_t records;
    double least, most, sum; /* of their first fields; the sum is NAN if one of those is no number */
    double most_second;      /* the greatest of their second fields */
    size_t backward;         /* how many, but for the last, have a second field no greater than their first */
};

static struct record_count count_records(const struct table_sample *sample) {
    struct tokens tokens = sample->tokens;
    struct record_count count = {.least = (double)INFINITY};
    bool is_backward = false;
    tokens_next_record(&tokens);
    if (sample->has_index_name)
        tokens_next_record(&tokens);
    while (tokens_next_record(&tokens)) {
        struct table_field fields[2];
        double numbers[2] = {0, 0};
        const size_t filled = tokens_take_fields(&tokens, fields, 2);
        if (tokens.taken == 0)
            continue;
        count.sum += filled && parse_finite(fields[0].text, &numbers[0]) ? numbers[0] : (double)NAN;
        count.least = MIN(count.least, numbers[0]);
        count.most = MAX(count.most, numbers[0]);
        count.backward += is_backward;
        is_backward = filled == 2 && parse_finite(fields[1].text, &numbers[1]) && numbers[1] <= numbers[0];
        count.most_second = MAX(count.most_second, numbers[1]);
        count.records++;
    }
    return count;
}

/* Evidence that any kind of table may give */

/* These are in order of certainty. */
enum label_verdict { IS_DATA, IS_IN_DOUBT, IS_LABELS };

struct label_verdicts {
    enum label_verdict header, index;
};

struct label_evidence {
    const maze_reader *options;
    enum table_kind kind;
    struct table_sample sample;
    /* How many fields at the start of the first row look like the heading of an index, by being empty or a
     * name such as id. A data frame that was saved, loaded and saved again has two. */
    size_t corners;
    bool top_is_names;        /* the rest of the first row could be the names of columns */
    struct field_traits body; /* of all that is in neither the first row nor the first column */
};

/* Numbers that count up say little until there are this many of them. */
enum { FEWEST_TO_COUNT = 3 };

/* Here and below, a line is a row or a column. It is a numbering if it counts up from 0 or from 1. */
static bool is_numbering(struct field_traits line) {
    return line.counts_up && (line.first == 0 || line.first == 1);
}

/* Whether a line is 0, 1, 2 and so on, as pandas labels rows and columns that have no names. */
static bool counts_from_zero(struct field_traits line) {
    return line.counts_up && line.first == 0 && !line.decimals;
}

static bool are_distinct_texts(struct field_traits line) {
    return line.texts == line.count && line.is_distinct;
}

/* Whether a line is written unlike the data. R quotes only labels, and pandas gives only data
 * a decimal point. */
static bool stands_apart(struct field_traits line, struct field_traits body) {
    const bool is_quoted_apart = line.quoted == line.count && body.quoted == 0 && body.numbers > 0;
    const bool is_whole_apart = line.numbers == line.count && line.decimals == 0 &&
                                body.decimals == body.numbers && body.count > body.missing;
    return line.count > 0 && line.is_distinct && (is_quoted_apart || is_whole_apart);
}

static enum column_role role_of(const struct sampled_field *name) {
    return name->kind == TEXT_FIELD ? column_meaning(slice_of(name->text)).role : UNKNOWN_COLUMN;
}

static size_t count_corners(const struct table_sample *sample) {
    const struct sampled_field *top = sample->fields[0];
    if (top[0].kind != EMPTY_FIELD && role_of(&top[0]) != INDEX_COLUMN)
        return 0;
    size_t corners = 1;
    for (; corners < SAMPLE_SIDE; corners++) {
        /* R gives the name X to a column that it loaded without one. */
        const bool has_index_name =
            role_of(&top[corners]) == INDEX_COLUMN || slice_is(slice_of(top[corners].text), "x");
        if (!has_index_name)
            break;
        const struct field_traits below = column_traits(sample, corners, 1);
        if (!is_numbering(below) && below.texts < below.count)
            break;
    }
    return corners;
}

/* Whether a field of the first row occurs again in a later row, from column `left` on. */
static bool occurs_below(const struct table_sample *sample, const struct sampled_field *name, size_t left) {
    for (size_t y = 1; y < sample->rows; y++)
        for (size_t x = left; x < SAMPLE_SIDE; x++)
            if (strcmp(sample->fields[y][x].text, name->text) == 0)
                return true;
    return false;
}

/* In a grid a single character is usually a cell. It may be a name if it is in a series of letters, or is a
 * coordinate. A letter among words may be one too, unless it usually marks an end, as S and E do. */
static bool looks_like_cell(const struct table_sample *sample, const struct sampled_field *name,
                            struct field_traits top) {
    if (count_characters(slice_of(name->text)) != 1 || top.is_series || role_of(name) == COORDINATE_COLUMN)
        return false;
    if (!top.words || !is_letter((uint8_t)name->text[0]))
        return true;
    /* A series may begin after the name of the index, as in "name,A,B,C". */
    return symbol_usual_role(name->text) != ROLE_UNKNOWN && !row_traits(sample, 0, 1).is_series;
}

/* Whether a field of the first row could be the name of a column. A name does not occur in the data, and
 * no option gives it a meaning. */
static bool could_be_name(const struct label_evidence *evidence, const struct sampled_field *name,
                          struct field_traits top) {
    const struct table_sample *sample = &evidence->sample;
    if (evidence->kind == EDGE_TABLE)
        return name->kind == EMPTY_FIELD ||
               (!occurs_below(sample, name, 0) && !symbol_is_given_end(evidence->options, name->text));
    if (evidence->kind == GRID_TABLE && looks_like_cell(sample, name, top))
        return false;
    return !occurs_below(sample, name, evidence->corners + lacks_corner(sample)) &&
           !symbol_is_given(evidence->options, name->text);
}

static bool is_row_of_names(const struct label_evidence *evidence) {
    const struct field_traits top = row_traits(&evidence->sample, 0, evidence->corners);
    for (size_t i = 0; i < top.count; i++)
        if (!could_be_name(evidence, &evidence->sample.fields[0][evidence->corners + i], top))
            return false;
    if (evidence->kind == EDGE_TABLE) /* a column may be left without a name */
        return top.texts > 1 && top.texts + top.missing == top.count;
    /* Above cells that are words, more words are names only if they form a series or head an index. */
    const bool could_be_cells = evidence->body.words > 0 && !top.is_series && !evidence->corners;
    return top.count > 0 && are_distinct_texts(top) && !could_be_cells;
}

static void gather_evidence(const struct reading *reading, struct tokens tokens, enum table_kind kind,
                            struct label_evidence *evidence) {
    struct table_sample *sample = &evidence->sample;
    take_sample(tokens, sample);
    evidence->options = reading->options;
    evidence->kind = kind;
    evidence->corners = count_corners(sample);
    evidence->body = block_traits(sample, 1, 1, sample->width, SAMPLE_SIDE);
    evidence->top_is_names = is_row_of_names(evidence);
}

/* A first record may state the size of what follows. If it begins with two whole numbers, and one of them
 * is the number of records after it, this returns the other. Otherwise it returns 0. */
static double size_beside_count(const struct table_sample *sample) {
    const struct field_traits top = row_traits(sample, 0, 0);
    const double lines = (double)(sample->tokens.end - sample->top.line);
    if (top.numbers < 2 || top.numbers + top.missing < top.count || top.decimals || sample->rows < 2)
        return 0;
    for (size_t x = 2; x-- > 0;) {
        const double stated = sample->fields[0][x].number;
        /* Counting the records is slow, so it is done only for a number near that of the lines. */
        const bool is_near = stated <= lines && 2 * stated + (double)SAMPLE_SIDE >= lines;
        if (is_near && stated == (double)count_records(sample).records)
            return sample->fields[0][1 - x].number;
    }
    return 0;
}

/* Grids, and incidence matrices */

/* Whether a numbering that is too short to count by itself is unlike the data, which has decimals or large
 * numbers. R writes 5.0 as 5, so not all of the data need have a point. A handful of large numbers shows
 * nothing, since people type such tables as examples. */
static bool is_unlike_data(struct field_traits line, struct field_traits body) {
    enum { FEWEST_LARGE = 8 };
    const bool has_decimals = 4 * body.decimals > body.numbers &&
                              (line.count >= FEWEST_TO_COUNT || body.decimals >= FEWEST_TO_COUNT);
    const bool has_large = 2 * body.large > body.numbers && body.large >= FEWEST_LARGE;
    return line.count > 1 && !line.decimals && (has_decimals || has_large);
}

/* Judges a first row or a first column that may be numbers. `next` is the second row or column. */
static enum label_verdict judge_numbering(const struct label_evidence *evidence, struct field_traits line,
                                          struct field_traits next) {
    if (line.is_monotonic && line.quoted == line.count && evidence->body.quoted == 0)
        return IS_LABELS;
    /* Costs often begin 1, 2, 3, but 0 is no cost, so a count from 1 must be longer to mean anything. A
     * list in brackets seldom has labels. */
    const size_t fewest = line.first == 0 ? FEWEST_TO_COUNT : FEWEST_TO_COUNT + 1;
    if (!is_numbering(line) || evidence->sample.separator == BRACKETS)
        return IS_DATA;
    if (line.count < fewest)
        return is_unlike_data(line, evidence->body) ? IS_IN_DOUBT : IS_DATA;
    if (stands_apart(line, evidence->body))
        return IS_LABELS;
    if (next.counts_up) /* the data may be a slope */
        return line.first == 0 ? IS_IN_DOUBT : IS_DATA;
    /* In a grid of bits whose ends are 2 and 3, the first cells may be 0, 1, 2, 3 by chance. */
    const size_t by_chance = FEWEST_TO_COUNT + symbol_is_given(evidence->options, "2");
    return line.first == 0 && line.count > by_chance ? IS_LABELS : IS_IN_DOUBT;
}

/* Whether a first row of numbers is a header, given a corner that is no data. `left` is the first column,
 * and `left_is_labels` says whether that column could be an index. */
static bool are_column_numbers(const struct label_evidence *evidence, struct field_traits top,
                               struct field_traits left, bool left_is_labels) {
    enum { MOST_MONOTONIC_BY_CHANCE = 6 };
    if (top.count == 0 || top.numbers < top.count || !top.is_distinct || left.missing)
        return false;
    if (counts_from_zero(top) && top.count >= FEWEST_TO_COUNT)
        return true;
    /* One or two numbers on a short first line are more likely a size. */
    if (lacks_corner(&evidence->sample) && !counts_from_zero(top) && top.count < FEWEST_TO_COUNT)
        return false;
    const bool top_counts = top.counts_up && !top.decimals && (top.count > 1 || top.first == 0);
    const bool left_counts = left.counts_up && !left.decimals && (left.count > 1 || left.first == 0);
    const bool is_written_apart = evidence->body.numbers && stands_apart(top, evidence->body);
    const bool is_axis = top.is_monotonic && top.count + left.count > MOST_MONOTONIC_BY_CHANCE;
    return (top_counts && left_counts) || (left_is_labels && (is_written_apart || is_axis));
}

/* Whether the first row and the first column are both labels. The field where they meet, called the corner,
 * is then not data: it is left out, empty or a word. */
static bool has_both_labels(const struct label_evidence *evidence) {
    const struct table_sample *sample = &evidence->sample;
    const struct sampled_field *corner = &sample->fields[0][0];
    const bool is_left_out = lacks_corner(sample);
    const bool is_word = corner->kind == TEXT_FIELD &&
                         (corner->text[1] || role_of(corner) == COORDINATE_COLUMN) &&
                         !first_beyond_ascii(slice_of(corner->text));
    if (!is_left_out && !evidence->corners && !is_word)
        return false;
    if (!is_left_out && column_traits(sample, 0, 0).is_series)
        return false; /* the corner labels a row, as r0 does above r1 */
    const struct field_traits top = row_traits(sample, 0, is_left_out ? 0 : MAX(evidence->corners, 1));
    const struct field_traits left = column_traits(sample, 0, 1);
    const bool left_is_names = are_distinct_texts(left) && (left.is_series || !evidence->body.texts);
    const bool left_is_labels = left.is_monotonic || left_is_names || stands_apart(left, evidence->body);
    if (!evidence->top_is_names)
        return are_column_numbers(evidence, top, left, left_is_labels);
    if (!is_left_out)
        return evidence->corners || left_is_names;
    /* Without a corner, the first row may be a title that happens to be one field short, so more
     * evidence is needed. */
    const bool is_from_r = top.quoted && left.quoted;
    const bool is_printed = left_is_labels && sample->is_top_indented;
    return top.is_series || is_from_r || is_printed || counts_from_zero(left) || left_is_names;
}

/* Whether the first row could be a name and its data, as the other rows are. Its numbers may rise by
 * chance, but are unlikely to count up. */
static bool could_be_named_row(const struct label_evidence *evidence) {
    const struct field_traits top = row_traits(&evidence->sample, 0, 1);
    const struct field_traits left = column_traits(&evidence->sample, 0, 0);
    return !evidence->corners && !lacks_corner(&evidence->sample) && left.words == left.count &&
           !column_traits(&evidence->sample, 0, 1).is_series && top.numbers == top.count &&
           !(top.counts_up && top.count >= FEWEST_TO_COUNT);
}

static enum label_verdict judge_grid_header(const struct label_evidence *evidence) {
    const struct table_sample *sample = &evidence->sample;
    if (evidence->top_is_names) {
        const bool could_be_marks = sample->top_width == 2 && strcmp(sample->fields[0][0].text, "A") == 0;
        return could_be_marks ? IS_IN_DOUBT : IS_LABELS; /* A and B may be the ends */
    }
    if (sample->width == 2 && size_beside_count(sample) == 2) /* the row may be the grid's size */
        return IS_IN_DOUBT;
    return judge_numbering(evidence, row_traits(sample, 0, 0), row_traits(sample, 1, 0));
}

static enum label_verdict judge_grid_index(const struct label_evidence *evidence, bool has_header) {
    const struct table_sample *sample = &evidence->sample;
    const size_t first_row = has_header;
    const struct field_traits top = row_traits(sample, 0, 0);
    const struct field_traits left = column_traits(sample, 0, first_row);
    if (are_distinct_texts(left) && !evidence->body.texts) {
        /* A matrix has only numbers, but a grid may have marks in its first column. */
        const char *first = sample->fields[first_row][0].text;
        const bool is_clear_series = left.is_series && (first[1] || left.count >= FEWEST_TO_COUNT);
        /* Different words are names too, unless the first of them may be the corner of a header. */
        const bool may_be_corner =
            !has_header && evidence->options->has_header == UNSAID && row_traits(sample, 0, 1).is_monotonic;
        const bool are_words = left.words == left.count && left.count >= FEWEST_TO_COUNT &&
                               evidence->body.numbers && !may_be_corner;
        const bool are_names = is_clear_series || are_words || evidence->kind != GRID_TABLE;
        return are_names && !symbol_is_given(evidence->options, first) ? IS_LABELS : IS_DATA;
    }
    if (has_header && top.is_series && !lacks_corner(sample))
        return IS_DATA; /* the first column is named like the others */
    const enum label_verdict verdict = judge_numbering(evidence, left, column_traits(sample, 1, first_row));
    /* Below a header of names, even a short count may well be an index. So may rising numbers, which are
     * what is left of an index when rows have been filtered out. */
    const bool is_like_index =
        is_numbering(left) || (left.is_monotonic && stands_apart(left, evidence->body));
    const bool is_suspect = has_header && top.texts && is_like_index && left.count > 1;
    return verdict == IS_DATA && is_suspect ? IS_IN_DOUBT : verdict;
}

static enum label_verdict verdict_of(bool is_labels) {
    return is_labels ? IS_LABELS : IS_DATA;
}

static struct label_verdicts judge_grid(const struct label_evidence *evidence, enum given_answer given) {
    const bool has_corner = evidence->corners || lacks_corner(&evidence->sample);
    if (given != SAID_NO && (has_both_labels(evidence) || (given == SAID_YES && has_corner)))
        return (struct label_verdicts){
            given == UNSAID && could_be_named_row(evidence) ? IS_IN_DOUBT : IS_LABELS, IS_LABELS};
    const enum label_verdict header =
        given == UNSAID ? judge_grid_header(evidence) : verdict_of(given == SAID_YES);
    return (struct label_verdicts){header, judge_grid_index(evidence, header == IS_LABELS)};
}

/* Adjacency matrices, which are square, so that their shape shows their labels */

/* Judges a first row or column without which the matrix would be square. */
static enum label_verdict judge_extra_line(struct field_traits line, struct field_traits body) {
    if (!line.is_distinct || line.missing)
        return IS_DATA;
    if (line.texts || stands_apart(line, body) || (is_numbering(line) && line.count >= FEWEST_TO_COUNT))
        return IS_LABELS;
    return line.count >= FEWEST_TO_COUNT ? IS_IN_DOUBT : IS_DATA;
}

/* Judges a table that is square as it stands, and so has both kinds of labels or neither. */
static struct label_verdicts judge_square(const struct label_evidence *evidence, struct field_traits top,
                                          struct field_traits left) {
    const struct table_sample *sample = &evidence->sample;
    const enum field_kind corner = sample->fields[0][0].kind;
    const bool could_be_labels =
        !top.missing && !left.missing && top.is_distinct && (!top.decimals || top.quoted);
    if ((corner != EMPTY_FIELD && corner != TEXT_FIELD) || !could_be_labels)
        return (struct label_verdicts){IS_DATA, IS_DATA};
    /* An empty corner may be the first entry of a diagonal that is all missing. */
    const bool has_diagonal = sample->fields[1][1].kind > MISSING_FIELD;
    if (corner == TEXT_FIELD || has_diagonal || stands_apart(top, evidence->body) || is_numbering(top))
        return (struct label_verdicts){IS_LABELS, IS_LABELS};
    return (struct label_verdicts){IS_IN_DOUBT, IS_DATA};
}

/* `rows` counts all the records, with any header. */
static struct label_verdicts judge_adjacency(const struct label_evidence *evidence, size_t rows,
                                             enum given_answer given) {
    const struct table_sample *sample = &evidence->sample;
    const struct field_traits whole_top = row_traits(sample, 0, 0);
    const struct field_traits top = row_traits(sample, 0, !lacks_corner(sample));
    const struct field_traits left = column_traits(sample, 0, 1);
    const bool is_short_header =
        lacks_corner(sample) && !top.missing && top.is_distinct && rows == sample->width;
    if (given == SAID_YES || (given == UNSAID && (top.texts || is_short_header))) {
        const bool has_room_for_index =
            rows <= sample->top_width || (lacks_corner(sample) && left.is_distinct && !left.missing);
        return (struct label_verdicts){IS_LABELS, verdict_of(left.texts || has_room_for_index)};
    }
    const bool has_extra_row = rows == sample->top_width + 1 && sample->top_width >= sample->width;
    if (given == UNSAID && has_extra_row)
        return (struct label_verdicts){judge_extra_line(whole_top, evidence->body), IS_DATA};
    const size_t filled_columns = MAX(sample->width, whole_top.count);
    if (rows < MAX(filled_columns, sample->top_width)) {
        /* There is an extra column. If it is empty, it may be only a separator at the end of each row. */
        const enum label_verdict index = judge_extra_line(column_traits(sample, 0, 0), evidence->body);
        return (struct label_verdicts){IS_DATA,
                                       rows < filled_columns || index == IS_LABELS ? index : IS_DATA};
    }
    /* Tabs at the end of a line are lost, so a last column that is all missing may hide the extra one. */
    const struct field_traits first = column_traits(sample, 0, 0);
    if (sample->separator == '\t' && evidence->body.missing && is_numbering(first) &&
        first.count >= FEWEST_TO_COUNT)
        return (struct label_verdicts){IS_DATA,
                                       stands_apart(first, evidence->body) ? IS_LABELS : IS_IN_DOUBT};
    return given == SAID_NO ? (struct label_verdicts){IS_DATA, IS_DATA} : judge_square(evidence, top, left);
}

/* Lists of edges */

static bool option_names_column(const struct label_evidence *evidence) {
    const maze_reader *options = evidence->options;
    const char *const names[] = {options->weight, options->source_column, options->target_column};
    const struct sampled_field *top = evidence->sample.fields[0];
    for (size_t x = 0; x < SAMPLE_SIDE; x++)
        for (size_t i = 0; i < COUNT_OF(names); i++)
            if (names[i] && top[x].kind == TEXT_FIELD && strcmp(names[i], top[x].text) == 0)
                return true;
    return false;
}

/* Whether the first row is the 0,1 or 0,1,2 that a data frame writes over columns with no names. That row
 * could also be an edge, so something else must show that it is not. */
static bool top_numbers_the_columns(const struct label_evidence *evidence) {
    const struct table_sample *sample = &evidence->sample;
    const struct field_traits top = row_traits(sample, 0, evidence->corners);
    const struct field_traits first = column_traits(sample, 0, 1);
    const struct field_traits third = column_traits(sample, 2, 1);
    if (!counts_from_zero(top) || top.count < 2 || sample->rows < 2)
        return false;
    if (lacks_corner(sample))
        return is_numbering(first) && (sample->is_top_indented || top.count > 2);
    const bool sources_differ = first.texts + first.decimals == first.count;
    const bool weights_differ =
        sample->separator != BLANKS && third.numbers && third.decimals == third.numbers;
    return evidence->corners || top.count > 3 || sources_differ || weights_differ;
}

/* Judges a first row of whole numbers. A list often begins with the count of its nodes or of its edges, or
 * with both counts and perhaps a start and a goal. No node's number is then above the count of the nodes. */
static enum label_verdict judge_counts(const struct table_sample *sample) {
    enum { MOST_COUNTS_AND_ENDS = 4 };
    const struct field_traits top = row_traits(sample, 0, 0);
    const size_t filled = top.count - top.missing;
    if (top.numbers != filled || top.decimals || sample->rows < 2 || filled > MOST_COUNTS_AND_ENDS)
        return IS_DATA;
    if (filled == 1)
        return verdict_of(sample->width > 1);
    const double nodes = size_beside_count(sample);
    double highest_node = filled > 2 ? sample->fields[0][2].number : 0;
    for (size_t y = 1; y < sample->rows; y++)
        highest_node = MAX(highest_node, MAX(sample->fields[y][0].number, sample->fields[y][1].number));
    if (nodes < MAX(highest_node, 2) || (filled > 2 && nodes != top.first))
        return IS_DATA;
    return filled == sample->width ? IS_IN_DOUBT : IS_LABELS;
}

/* A header that is taken for an edge joins two nodes that nothing else touches, which does no harm. So
 * only a header that says something about its columns has to be found. */
static enum label_verdict judge_edge_header(const struct label_evidence *evidence) {
    const struct table_sample *sample = &evidence->sample;
    struct tokens top = sample->tokens;
    tokens_next_record(&top);
    const bool has_third_name = sample->fields[0][2].kind == TEXT_FIELD;
    const bool names_ends = names_both_ends(top) && (evidence->top_is_names || has_third_name);
    const bool has_empty_corner = sample->fields[0][0].kind == EMPTY_FIELD && sample->top_width > 2;
    if (option_names_column(evidence) || names_ends || has_empty_corner || top_numbers_the_columns(evidence))
        return IS_LABELS;
    if (evidence->top_is_names)
        return verdict_of(column_traits(sample, 0, 1).numbers || evidence->body.numbers);
    return judge_counts(sample);
}

/* Whether the whole first column seems to hold each number from 0 or 1 on just once, in any order. Its
 * range and its sum show that well enough. `left` is the sample of it. */
static bool is_permutation(struct field_traits left, struct record_count rest, bool has_header) {
    const double count = (double)(rest.records + !has_header);
    const double least = MIN(rest.least, left.first);
    const double most = MAX(rest.most, left.first);
    const double sum = rest.sum + (has_header ? 0 : left.first);
    return (least == 0 || least == 1) && most - least + 1 == count && sum == count * (least + most) / 2;
}

/* Judges a first column of distinct numbers, which could be an index or the sources. The sources of a
 * chain look like an index, and so may those that the edges format writes, but then each edge leads on to
 * a later node. */
static enum label_verdict judge_numbered_edges(const struct table_sample *sample, bool has_header) {
    const struct field_traits left = column_traits(sample, 0, has_header);
    const bool is_spaced = sample->separator == BLANKS;
    /* A shuffled index is not looked for between blanks, where a tree's list of parents is as likely. */
    if (left.numbers < left.count || !left.is_distinct || (is_spaced && !is_numbering(left)))
        return IS_DATA;
    const struct record_count rest = count_records(sample);
    if (!is_permutation(left, rest, has_header)) {
        /* Rows may have been filtered out of an index, whereas sources seldom rise with every row. */
        const bool could_be_filtered = left.is_monotonic && left.count > FEWEST_TO_COUNT && rest.backward;
        return could_be_filtered && !is_spaced ? IS_IN_DOUBT : IS_DATA;
    }
    const bool leads_on = rest.backward == 0 && column_traits(sample, 1, has_header).first > left.first;
    if (!leads_on && (has_header || sample->width > 3))
        return IS_LABELS;
    /* Every target in a chain is a source too, but for the last. */
    const bool are_linked =
        rest.most_second <= rest.most + 1 && !column_traits(sample, 2, has_header).counts_up;
    const bool is_chain = leads_on && sample->width == 3 && (is_spaced || are_linked);
    return is_chain || rest.records + !has_header < FEWEST_TO_COUNT ? IS_DATA : IS_IN_DOUBT;
}

/* Three columns may be an index and two nodes, or two nodes and a weight. */
static enum label_verdict judge_edge_index(const struct label_evidence *evidence, bool has_header) {
    const struct table_sample *sample = &evidence->sample;
    const bool has_empty_corner = has_header && sample->fields[0][0].kind == EMPTY_FIELD;
    /* pandas writes a stacked matrix with the two nodes as its index, and names neither. */
    if (has_empty_corner && sample->fields[0][1].kind == EMPTY_FIELD)
        return IS_DATA;
    if (has_empty_corner || (has_header && top_numbers_the_columns(evidence)))
        return verdict_of(evidence->corners || lacks_corner(sample));
    const bool has_unnamed_column = has_header && evidence->top_is_names && lacks_corner(sample);
    if (has_unnamed_column && (sample->top_width > 2 || sample->is_top_indented))
        return IS_LABELS;
    /* The first column can be an index only if the next two could be the nodes. */
    const struct field_traits left = column_traits(sample, 0, has_header);
    const struct field_traits second = column_traits(sample, 1, has_header);
    const struct field_traits third = column_traits(sample, 2, has_header);
    const bool could_be_nodes = !third.dictionaries && !third.missing && !third.texts == !second.texts &&
                                (!third.decimals || second.decimals);
    if (sample->width < 3 || !could_be_nodes || (has_header && !has_unnamed_column))
        return IS_DATA;
    const bool is_unlike_nodes = second.texts || (left.quoted && !second.quoted);
    if (left.numbers == left.count && left.is_distinct && is_unlike_nodes)
        return IS_LABELS;
    const enum label_verdict verdict = judge_numbered_edges(sample, has_header);
    return has_unnamed_column ? MAX(verdict, IS_IN_DOUBT) : verdict;
}

/* NumPy and SNAP put the header in a comment just above the data. A comment with blanks between its words
 * is more often prose, such as "u to v". So such a header must begin with the two ends, and have no single
 * letter of unknown meaning. */
static bool find_header_in_comment(const struct reading *reading, const struct table_sample *sample,
                                   struct tokens *header) {
    if (sample->top.line < 2 || sample->separator == BRACKETS)
        return false;
    *header = tokens_of_comment(reading, sample->top.line - 2);
    struct tokens names = *header;
    bool is_prose = false;
    for (struct table_field field; tokens_next_field(&names, &field);) {
        const enum column_role role = column_meaning(field.text).role;
        const bool is_end = role == SOURCE_COLUMN || role == TARGET_COLUMN;
        is_prose |= is_end != (names.taken <= 2) || (role == UNKNOWN_COLUMN && field.text.size == 1);
    }
    return names.taken == sample->top_width && names_both_ends(*header) &&
           !(is_prose && names.separator == BLANKS);
}

/* The verdict */

static struct label_verdicts judge(struct label_evidence *evidence, struct labelled_table *table) {
    const enum given_answer given = evidence->options->has_header;
    struct label_verdicts verdicts = {verdict_of(given == SAID_YES), IS_DATA};
    if (evidence->kind == EDGE_TABLE) {
        verdicts.header = given == UNSAID ? judge_edge_header(evidence) : verdicts.header;
        verdicts.index = judge_edge_index(evidence, verdicts.header == IS_LABELS);
    } else if (evidence->kind == ADJACENCY_TABLE && evidence->sample.rows > 1) {
        const size_t rows = count_records(&evidence->sample).records + 1;
        verdicts = judge_adjacency(evidence, rows, given);
        table->height = rows - (verdicts.header == IS_LABELS);
        /* If the matrix has no room for a second corner, that field is a node with a name such as X. */
        if (evidence->corners + table->height > evidence->sample.top_width)
            evidence->corners = MIN(evidence->corners, 1);
    } else if (evidence->sample.rows > 1) {
        verdicts = judge_grid(evidence, given);
    }
    return verdicts;
}

static void report_doubts(struct reading *reading, const struct table_sample *sample,
                          struct label_verdicts verdicts) {
    if (verdicts.header == IS_IN_DOUBT)
        doubt(reading, sample->top,
              "this line could be data, or a header that gives the size or numbers the columns; "
              "say which with --header=no or --header=yes");
    if (verdicts.index == IS_IN_DOUBT && reading->options->has_index == UNSAID)
        doubt(reading, verdicts.header == IS_LABELS ? sample->second : sample->top,
              "the first column could be data, or an index that numbers the rows; "
              "say which with --index=no or --index=yes");
}

/* Moves the table's rows past the header, and its header past the corners. */
static void take_header(const struct table_sample *sample, struct labelled_table *table) {
    tokens_next_record(&table->rows);
    table->header = table->rows;
    if (!lacks_corner(sample))
        tokens_skip_fields(&table->header, table->index_columns);
    struct tokens names = table->header;
    names.pool = NULL;
    for (struct table_field field; tokens_next_field(&names, &field);)
        if (field.text.size)
            label_series_add(&table->names, names.reading->options, field);
    size_t coordinates = 0;
    for (size_t x = 0; x < SAMPLE_SIDE; x++)
        coordinates += role_of(&sample->fields[0][x]) == COORDINATE_COLUMN;
    table->names_points = coordinates >= 2;
    if (sample->has_index_name && lacks_corner(sample))
        tokens_next_record(&table->rows);
}

bool table_has_header(const struct reading *reading, struct tokens tokens) {
    struct label_evidence evidence;
    gather_evidence(reading, tokens, GRID_TABLE, &evidence);
    const struct label_verdicts verdicts = judge_grid(&evidence, UNSAID);
    return verdicts.header == IS_LABELS && (!lacks_corner(&evidence.sample) || verdicts.index != IS_DATA);
}

bool table_find_labels(struct reading *reading, struct tokens tokens, enum table_kind kind,
                       struct labelled_table *table) {
    const maze_reader *options = reading->options;
    struct label_evidence evidence;
    const struct table_sample *sample = &evidence.sample;
    gather_evidence(reading, tokens, kind, &evidence);
    const struct field_traits top = row_traits(sample, 0, 0);
    *table = (struct labelled_table){.rows = tokens,
                                     .width = MAX(sample->width, top.count),
                                     .has_attributes = top.dictionaries || evidence.body.dictionaries};
    table->has_header = kind == EDGE_TABLE && options->has_header == UNSAID &&
                        find_header_in_comment(reading, sample, &table->header);
    if (table->has_header)
        return explain(reading, "header: the comment on line %zu", table->header.place.line);
    const struct label_verdicts verdicts = judge(&evidence, table);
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

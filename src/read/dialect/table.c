/* The table dialect has a row a line: CSV as spreadsheets save it, and cells with spaces between. */
#include "read/annotations.h"
#include "read/cells/cells.h"
#include "read/cells/symbols.h"
#include "read/characters.h"
#include "read/dialect.h"
#include "read/ends.h"
#include "read/fields.h"
#include "read/frame.h"

enum { SAMPLE_ROWS = 64, SAMPLE_FIELDS = 256 };

/* A cell is one character, a number or a word. A row of tiles that happens to hold the separator splits
 * into other things, such as ### or 0110, and that is how it is told from a table. */
static bool could_be_a_cell(struct slice field) {
    enum { LONGEST = 64 };
    if (field.size > LONGEST)
        return false;
    if (is_missing(field) || is_infinity(field))
        return true;
    size_t letters = 0;
    size_t repeats = 0;
    size_t numeric = 0;
    size_t bits = 0;
    for (size_t i = 0; i < field.size; i++) {
        letters += is_letter((uint8_t)field.text[i]);
        bits += field.text[i] == '0' || field.text[i] == '1';
        repeats += field.text[i] == field.text[0];
        numeric += is_digit((uint8_t)field.text[i]) || strchr("+-.,eE*", field.text[i]);
    }
    const bool has_digit =
        field.size > 1 && (is_digit((uint8_t)field.text[0]) || is_digit((uint8_t)field.text[1]));
    const bool is_bits = field.size > 3 && bits == field.size;
    return count_characters(field) <= 1 ||
           (numeric == field.size && has_digit && !is_bits &&
            (field.text[0] != '0' || !is_digit((uint8_t)field.text[1]))) ||
           (letters == field.size && 2 * repeats <= field.size);
}

/* Whether a field is a label such as r1, row_1, or R's [1,] and [,1]. */
static bool could_be_a_label(struct slice field) {
    if (field.size > 3 && field.text[0] == '[' && field.text[field.size - 1] == ']')
        return field.text[1] == ',' || field.text[field.size - 2] == ',';
    size_t stem = 0;
    while (stem < field.size && (is_letter((uint8_t)field.text[stem]) || is_among(field.text[stem], "_ ")))
        stem++;
    size_t end = stem;
    while (end < field.size && is_digit((uint8_t)field.text[end]))
        end++;
    const bool is_mark = stem == 1 && symbol_usual_role((const char[]){field.text[0], '\0'}) != ROLE_UNKNOWN;
    return stem > 0 && end > stem && end == field.size && !is_mark;
}

/* Whether a line is a comment above or below a table, as NumPy writes its header and footer. A row may begin
 * with a wall and a space too, so the rest must hold a word, or else only letters that are no cells. */
static bool is_comment(const struct reading *reading, size_t line) {
    struct tokens tokens = tokens_of_comment(reading, line);
    bool has_word = false;
    bool has_cell = false;
    if (!starts_with_word(text_line(reading, line), "# "))
        return false;
    for (struct field field; tokens_next_field(&tokens, &field);) {
        char text[SYMBOL_BYTES] = "";
        memcpy(text, field.text.text, MIN(field.text.size, sizeof text - 1));
        const bool is_cell = !is_letter((uint8_t)text[0]) || is_missing(field.text) ||
                             is_infinity(field.text) || is_truth(field.text) ||
                             symbol_usual_role(text) != ROLE_UNKNOWN || symbol_wall_rank(text) != UNRANKED ||
                             symbol_is_given(reading->options, text);
        has_cell |= is_cell;
        has_word |= !is_cell && text[1];
    }
    return has_word || (!has_cell && tokens.taken > 1);
}

/* How a sample of the rows splits at one separator. */
struct survey {
    size_t rows;       /* that are not blank */
    size_t split_rows; /* that have more than one field */
    size_t alike_rows; /* the most that split into the same number of fields */
    size_t fields;     /* that are not empty */
    size_t odd_fields; /* that could not be cells */
    bool has_floor;    /* some field could be floor; if none can, the blanks are the floor, not separators */
};

static struct survey survey(const struct reading *reading, char separator) {
    struct survey survey = {0};
    const size_t samples = MIN(reading->frame.count, SAMPLE_ROWS);
    size_t counts[SAMPLE_ROWS] = {0};
    char last_symbol[SYMBOL_BYTES] = "";
    for (size_t i = 0; i < samples; i++) {
        const size_t line = reading->frame.first + sample_index(i, samples, reading->frame.count);
        struct tokens tokens = tokens_of_lines(reading, line, line + 1, separator);
        size_t filled = 0;
        if (is_comment(reading, line))
            continue;
        tokens_next_record(&tokens);
        for (struct field taken; counts[i] < SAMPLE_FIELDS && tokens_next_field(&tokens, &taken);
             counts[i]++) {
            const struct slice field = taken.text;
            char text[SYMBOL_BYTES] = "";
            memcpy(text, field.text, MIN(field.size, sizeof text - 1));
            filled += field.size > 0;
            const bool is_odd =
                !could_be_a_cell(field) &&
                !((counts[i] == 0 || line == reading->frame.first) && could_be_a_label(field));
            survey.odd_fields += is_odd;
            if (is_odd || survey.has_floor || !field.size || symbol_usual_role(text) >= ROLE_START ||
                symbol_is_given_end(reading->options, text))
                continue;
            survey.has_floor |= (*last_symbol && strcmp(last_symbol, text) != 0) ||
                                symbol_wall_rank(text) < UNRANKED || is_digit((uint8_t)text[0]);
            memcpy(last_symbol, text, sizeof last_symbol);
        }
        survey.rows += counts[i] > 0;
        survey.split_rows += counts[i] > 1;
        survey.fields += filled;
    }
    for (size_t i = 0; i < samples; i++) {
        size_t alike = 0;
        for (size_t j = 0; j < samples && counts[i] > 1; j++)
            alike += counts[j] == counts[i];
        survey.alike_rows = MAX(survey.alike_rows, alike);
    }
    return survey;
}

/* Whether every second character is a space, as in "# # # #" over "#   S #". Read as tiles, such a maze
 * would have walls full of holes. With `needs_blank_cell`, some cell must also be a space. */
static bool is_spaced_out(const struct reading *reading, bool needs_blank_cell) {
    enum { FEWEST = 3 };
    const struct coded_rows rows = reading->characters;
    struct row_cursor head = {rows.store, 0};
    if (rows.alphabet->overflow.line)
        return false;
    for (size_t y = 0; y < rows.count; y++) {
        const struct packed_row row = row_cursor_read(&head, rows.first + y);
        size_t filled = 0;
        for (size_t x = 0; x < row.size; x += 64) {
            const uint64_t blanks = row_matches(row, x, ' ');
            const uint64_t others = ~blanks & low_bits(row.size - x);
            if (others & ~EVEN_BITS)
                return false;
            filled += y == 0 || y == rows.count - 1 ? count_bits(others) : 0;
            needs_blank_cell &= !(blanks & EVEN_BITS);
        }
        if ((y == 0 || y == rows.count - 1) && (filled < FEWEST - 1 || 4 * filled <= row.size + 1))
            return false;
    }
    return rows.count >= FEWEST && !needs_blank_cell;
}

/* Surveys are slow on long rows, and find nothing unless one of the rows that they sample can split. */
static void list_sampled_bytes(const struct reading *reading, bool may_occur[256]) {
    const size_t samples = MIN(reading->frame.count, SAMPLE_ROWS);
    for (size_t i = 0; i < samples; i++) {
        const struct packed_row row =
            packed_line(reading, reading->frame.first + sample_index(i, samples, reading->frame.count));
        const uint8_t *bytes = row.band->planes ? row.band->codes : row.at;
        for (size_t x = 0; x < (row.band->planes ? sizeof row.band->codes : row.size); x++)
            may_occur[bytes[x]] = true;
    }
}

/* The first separator that splits most rows into plausible cells, or NO_SEPARATOR. A character that an
 * option names as a symbol is not a separator. */
static char find_separator(const struct reading *reading) {
    bool may_occur[256] = {false};
    list_sampled_bytes(reading, may_occur);
    for (const char *separator = "\t;,"; *separator; separator++) {
        const struct survey found =
            may_occur[(uint8_t)*separator] ? survey(reading, *separator) : (struct survey){0};
        if (2 * found.split_rows > found.rows && 4 * found.odd_fields < found.fields &&
            !symbol_is_given(reading->options, (const char[]){*separator, '\0'}))
            return *separator;
    }
    if (!may_occur[' '] && !may_occur['\t'])
        return NO_SEPARATOR;
    const struct survey found = survey(reading, BLANKS);
    const bool lines_up =
        found.has_floor && 10 * found.odd_fields < found.fields && 2 * found.alike_rows > found.rows;
    if (found.odd_fields == 0 && is_spaced_out(reading, lines_up))
        return EVERY_SECOND;
    return lines_up ? BLANKS : NO_SEPARATOR;
}

static bool is_table(const struct reading *reading) {
    return find_separator(reading) != NO_SEPARATOR;
}

/* What to write between the cells when the maze is drawn, in the style of the first row. */
static const char *drawn_separator(const struct reading *reading, char separator) {
    const struct slice top = frame_row(reading, 0);
    const char *first = memchr(top.text, separator, top.size);
    const bool spaced = first && first + 1 < top.text + top.size && first[1] == ' ';
    return separator == ','    ? (spaced ? ", " : ",")
           : separator == ';'  ? (spaced ? "; " : ";")
           : separator == '\t' ? "\t"
                               : " ";
}

/* For a file that does not look like a table, though the user says that it is one. */
static char any_separator(const struct reading *reading) {
    if (survey(reading, ',').split_rows)
        return ',';
    return survey(reading, ';').split_rows ? ';' : BLANKS;
}

/* How the fields of one line compare with cells. */
struct line_fields {
    size_t count, filled;
    size_t values; /* numbers, missing values, single characters and symbols that an option names */
    size_t words;  /* other than the first field, which may be a label */
};

static struct line_fields fields_of_line(const struct reading *reading, size_t line, char separator) {
    struct tokens tokens = tokens_of_lines(reading, line, line + 1, separator);
    struct line_fields fields = {0};
    tokens_next_record(&tokens);
    for (struct field field; tokens_next_field(&tokens, &field); fields.count++) {
        char text[SYMBOL_BYTES] = "";
        double number = 0;
        memcpy(text, field.text.text, MIN(field.text.size, sizeof text - 1));
        fields.filled += field.text.size > 0;
        fields.words += fields.count && is_letter((uint8_t)text[0]) && is_letter((uint8_t)text[1]) &&
                        !is_missing(field.text) && !is_infinity(field.text) && !is_truth(field.text);
        fields.values +=
            field.text.size &&
            (count_characters(field.text) == 1 || is_missing(field.text) || is_truth(field.text) ||
             symbol_is_given(reading->options, text) ||
             tokens_number(&tokens, (struct field){without_path_star(field.text), field.place}, &number));
    }
    return fields;
}

/* Whether a line beside the rows could be one too: it has as many fields, and they hold values. */
static bool could_be_data(const struct reading *reading, size_t line, char separator,
                          struct line_fields usual) {
    const size_t width = usual.count;
    const bool has_words = usual.words > 0;
    const struct slice text = text_line(reading, line);
    uint64_t numbers[MOST_NUMBERS] = {0};
    const struct line_fields fields = fields_of_line(reading, line, separator);
    const bool is_size =
        parse_numbers(text, numbers) && (fields.filled < width || memchr(text.text, 'x', text.size));
    if (states_an_end(text) || is_size || starts_with_word(text, "sep="))
        return false;
    if (fields.filled == 0)
        return fields.count == width && given_missing_value(reading->options).size > 0;
    if (fields.filled < width) /* a row may have lost its last tabs */
        return fields.values == fields.filled && (fields.count == width || separator == '\t');
    /* Where the cells are words, any words may be cells. Between blanks, a title may hold a number. */
    return fields.count == width &&
           (has_words || (separator == BLANKS ? 2 * fields.values > width : fields.values > 0));
}

static bool is_empty_row(struct slice line, char separator) {
    for (size_t i = 0; i < line.size; i++)
        if (line.text[i] != separator && line.text[i] != ' ')
            return false;
    return line.size > 0;
}

/* The line above the rows cannot be data, so it is either their header or no part of the table. */
static bool find_labels(struct reading *reading, size_t first, size_t end, char separator,
                        struct table *table) {
    const size_t width = fields_of_line(reading, first, separator).count;
    const struct line_fields above =
        first ? fields_of_line(reading, first - 1, separator) : (struct line_fields){0};
    const bool fits =
        above.filled && above.filled + 1 >= above.count && separator != EVERY_SECOND &&
        !is_comment(reading, first - 1) &&
        (separator == '\t' ? above.filled > 1 : above.count == width || above.count + 1 == width);
    if (fits && table_has_header(reading, tokens_of_lines(reading, first - 1, end, separator)))
        first--;
    return table_find_labels(reading, tokens_of_lines(reading, first, end, separator), GRID_TABLE, table);
}

static bool read_table(struct reading *reading) {
    char separator = find_separator(reading);
    if (separator == NO_SEPARATOR)
        separator = any_separator(reading);
    struct table_style style = {drawn_separator(reading, separator),
                                .indent =
                                    separator == EVERY_SECOND ? reading->characters.alphabet->indent : 0};
    /* The frame was found without knowing the separator, so it may be wrong by some lines at either end. */
    size_t first = reading->frame.first;
    size_t end = first + reading->frame.count;
    while (first + 1 < end && is_comment(reading, first))
        first++;
    while (first + 1 < end && is_comment(reading, end - 1))
        end--;
    struct line_fields usual = fields_of_line(reading, end - 1, separator);
    usual.count = MAX(usual.count, fields_of_line(reading, (first + end) / 2, separator).count);
    while (first && !is_comment(reading, first - 1) && could_be_data(reading, first - 1, separator, usual))
        first--;
    while (end < line_count(reading) && !is_comment(reading, end) &&
           could_be_data(reading, end, separator, usual))
        end++;
    size_t last = end;
    while (last < line_count(reading) && is_empty_row(text_line(reading, last), separator))
        last++;
    struct table table;
    if (!find_labels(reading, first, last, separator, &table))
        return false;
    /* A header joins the frame, so that its numbers are not taken for a size or for coordinates. */
    const size_t top = table.has_header ? table.header.place.line - 1 : first;
    if ((top != reading->frame.first || end - top != reading->frame.count) && !frame_set(reading, top, end))
        return false;
    if (first && !table.has_header && is_empty_row(text_line(reading, first - 1), separator))
        style.empty_line_above = first;
    return fields_to_sheet(reading, &table, style) && cells_make_grid(reading) && ends_find(reading);
}

const struct dialect table_dialect = {
    .choice = {"table", .summary = "cells with spaces, tabs, commas or semicolons"},
    .stage = STAGE_ROWS,
    .family = FAMILY_OF_FIELDS,
    .options = SYMBOL_OPTIONS | OPTION_LABELS,
    .recognise = is_table,
    .evidence = "the rows split into cells",
    .read = read_table,
};

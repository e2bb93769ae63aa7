/* The two dialects whose cells are fields. A table has a row on each line: CSV as spreadsheets save it, or
 * cells with blanks between. A list is a table as programs write it, in brackets. Each finds its records
 * here, and table/ does the rest. */
#include "read/table/table.h"
#include "read/cells/cells.h"
#include "read/cells/symbols.h"
#include "read/dialect.h"
#include "read/ends.h"
#include "read/walls/walls.h"

enum { SAMPLE_ROWS = 64, SAMPLE_FIELDS = 256 };
/* Rows are no table with blanks between if one field in this many could not be a cell. */
enum { ODD_AMONG_BLANKS = 10 };

/* Finding a table's separator */

/* Whether a field of two bytes or more is written like a number, and not like a row of digits. */
static bool looks_like_number(struct slice field) {
    enum { MOST_BITS_IN_A_NUMBER = 3 };
    const bool second_is_digit = is_digit((uint8_t)field.text[1]);
    if (!starts_with_digit(field) && !second_is_digit)
        return false;
    for (size_t i = 0; i < field.size; i++)
        if (!is_digit((uint8_t)field.text[i]) && !is_among(field.text[i], ".,eE+-*"))
            return false;
    const bool is_row_of_bits = field.size > MOST_BITS_IN_A_NUMBER && span_of(field, "01") == field.size;
    /* A number may begin with a spare 0 only if it is a decimal such as 007.25. */
    const struct slice fraction = slice_after(field, MIN(span_until(field, ".") + 1, field.size));
    const bool is_decimal = starts_with_digit(fraction) && span_until(fraction, ".") == fraction.size &&
                            span_of(field, "01.*") < field.size;
    return !is_row_of_bits && (is_decimal || field.text[0] != '0' || !second_is_digit);
}

/* Whether a field could be a cell, which is one character, a number or a word. A row of tiles that happens
 * to hold the separator splits into other things, such as ### or 0110, and that is how it is told
 * from a table. */
static bool could_be_a_cell(struct slice field) {
    enum { LONGEST = 64 };
    if (field.size > LONGEST)
        return false;
    if (field.size <= 1 || looks_like_number(field) || count_characters(field) <= 1 || is_missing(field) ||
        is_infinity(field))
        return true;
    size_t letters = 0;
    size_t repeats = 0; /* of the first character, as in a wall of XXXX */
    for (size_t i = 0; i < field.size; i++) {
        letters += is_letter((uint8_t)field.text[i]);
        repeats += field.text[i] == field.text[0];
    }
    return letters == field.size && 2 * repeats <= field.size;
}

/* Whether a field is a label such as r1, row_1, or R's [1,] and [,1]. */
static bool could_be_a_label(struct slice field) {
    if (field.size > 3 && field.text[0] == '[' && field.text[field.size - 1] == ']')
        return field.text[1] == ',' || field.text[field.size - 2] == ',';
    size_t stem = 0;
    while (stem < field.size && (is_letter((uint8_t)field.text[stem]) || is_among(field.text[stem], "_ ")))
        stem++;
    const size_t end = stem + span_of(slice_after(field, stem), "0123456789");
    const bool is_mark = stem == 1 && symbol_usual_role((const char[]){field.text[0], '\0'}) != ROLE_UNKNOWN;
    return stem > 0 && end > stem && end == field.size && !is_mark;
}

/* Whether a line is a comment above or below a table, as NumPy writes its header and footer. A row may
 * begin with a wall and a space too, so the rest of the line must hold a word, or else only letters that
 * are no cells. */
static bool is_comment(const struct reading *reading, size_t line) {
    if (!starts_with_word(text_line(reading, line), "# "))
        return false;
    struct tokens tokens = tokens_of_comment(reading, line);
    bool has_word = false;
    bool has_cell = false;
    for (struct table_field field; tokens_next_field(&tokens, &field);) {
        const struct symbol_text symbol = symbol_text_of(field.text);
        const bool is_cell = !starts_with_letter(field.text) || is_value_word(field.text) ||
                             symbol_usual_role(symbol.text) != ROLE_UNKNOWN ||
                             symbol_wall_rank(symbol.text) != UNRANKED ||
                             symbol_is_given(reading->options, symbol.text);
        has_cell |= is_cell;
        has_word |= !is_cell && field.text.size > 1;
    }
    return has_word || (!has_cell && tokens.taken > 1);
}

/* How a sample of the rows splits at one separator. */
struct split_survey {
    size_t rows;       /* that are not blank */
    size_t split_rows; /* that have more than one field */
    size_t alike_rows; /* the most that split into the same number of fields */
    size_t fields;     /* that are not empty */
    size_t odd_fields; /* that could not be cells */
    bool has_floor;    /* some field could be floor; if none can, the blanks are the floor, not separators */
    struct symbol_text last_symbol; /* the latest that is no mark, until floor has been found */
};

/* Notes a cell that could be floor: one that usually is, a number, or a second symbol that is no mark. */
static void look_for_floor(const struct reading *reading, struct split_survey *survey, struct slice cell) {
    const struct symbol_text symbol = symbol_text_of(cell);
    if (symbol_usual_role(symbol.text) >= ROLE_START || symbol_is_given_end(reading->options, symbol.text))
        return;
    const bool is_second = *survey->last_symbol.text && strcmp(survey->last_symbol.text, symbol.text) != 0;
    survey->has_floor = is_second || symbol_wall_rank(symbol.text) < UNRANKED || starts_with_digit(cell);
    survey->last_symbol = symbol;
}

/* Adds one line to the survey, and returns how many fields it has, up to SAMPLE_FIELDS. */
static size_t survey_line(const struct reading *reading, struct split_survey *survey, size_t line,
                          char separator) {
    struct tokens tokens = tokens_of_line(reading, line, separator);
    for (struct table_field field; tokens.taken < SAMPLE_FIELDS && tokens_next_field(&tokens, &field);) {
        const bool may_be_label = tokens.taken == 1 || line == reading->frame.first;
        const bool is_odd = !could_be_a_cell(field.text) && !(may_be_label && could_be_a_label(field.text));
        survey->fields += field.text.size > 0;
        survey->odd_fields += is_odd;
        if (!survey->has_floor && !is_odd && field.text.size)
            look_for_floor(reading, survey, field.text);
    }
    survey->rows += tokens.taken > 0;
    survey->split_rows += tokens.taken > 1;
    return tokens.taken;
}

static struct split_survey survey_rows(const struct reading *reading, char separator) {
    struct split_survey survey = {0};
    const size_t samples = MIN(reading->frame.count, SAMPLE_ROWS);
    size_t counts[SAMPLE_ROWS] = {0};
    for (size_t i = 0; i < samples; i++) {
        const size_t line = reading->frame.first + sample_index(i, samples, reading->frame.count);
        if (!is_comment(reading, line))
            counts[i] = survey_line(reading, &survey, line, separator);
    }
    for (size_t i = 0; i < samples; i++) {
        size_t alike = 0;
        for (size_t j = 0; j < samples && counts[i] > 1; j++)
            alike += counts[j] == counts[i];
        survey.alike_rows = MAX(survey.alike_rows, alike);
    }
    return survey;
}

/* Whether every second character is a space, as in "# # # #" over "# S #". Read as tiles, such a maze would
 * have walls full of holes. If the rows also split well at blanks (`lines_up`), some cell must be a space.
 * But the rows do not count if every second cell is a space, since digits that are padded to four columns
 * look like that. */
static bool is_spaced_out(const struct reading *reading, bool lines_up) {
    enum { FEWEST = 3 };
    const uint64_t odd_cells = 0x4444444444444444U;
    bool has_blank_cell = false;
    bool has_odd_cell = false;
    const struct coded_rows rows = reading->characters;
    struct row_cursor cursor = {rows.store, 0};
    if (rows.count < FEWEST || rows.charset->overflow.line)
        return false;
    for (size_t y = 0; y < rows.count; y++) {
        const struct packed_row row = row_cursor_read(&cursor, rows.first + y);
        const bool is_outer = y == 0 || y == rows.count - 1;
        size_t filled = 0;
        for (size_t x = 0; x < row.size; x += 64) {
            const uint64_t blanks = row_matches(row, x, ' ');
            const uint64_t others = ~blanks & low_bits(row.size - x);
            if (others & ~EVEN_BITS)
                return false;
            filled += is_outer ? count_bits(others) : 0;
            has_blank_cell |= (blanks & EVEN_BITS) != 0;
            has_odd_cell |= (others & odd_cells) != 0;
        }
        /* The top and bottom rows must be mostly wall. A row has (size + 1) / 2 cells. */
        if (is_outer && (filled < FEWEST - 1 || 4 * filled <= row.size + 1))
            return false;
    }
    return !lines_up || (has_blank_cell && has_odd_cell);
}

/* Notes which bytes may occur in the rows that a survey samples. A survey is slow on long rows, and is
 * pointless for a separator that they do not have. */
static void list_sampled_bytes(const struct reading *reading, bool may_occur[256]) {
    const size_t samples = MIN(reading->frame.count, SAMPLE_ROWS);
    for (size_t i = 0; i < samples; i++) {
        const struct slice bytes =
            line_alphabet(reading, reading->frame.first + sample_index(i, samples, reading->frame.count));
        for (size_t x = 0; x < bytes.size; x++)
            may_occur[(uint8_t)bytes.text[x]] = true;
    }
}

/* Whether a survey at blanks is sure to find a tenth of the fields odd, because they begin with two walls.
 * That is so of most mazes whose floor is spaces, and is far quicker to count. */
static bool has_runs_of_wall(const struct reading *reading) {
    const struct coded_rows rows = reading->characters;
    if (rows.count < reading->frame.count || rows.charset->overflow.line)
        return false;
    struct row_cursor cursor = {rows.store, 0};
    const struct packed_row top = row_cursor_read(&cursor, rows.first);
    const uint8_t wall = top.size ? row_byte(top, 0) : ' ';
    if (symbol_wall_rank(rows.charset->characters[wall]) < RANK_SIGN)
        return false;
    const size_t samples = MIN(rows.count, SAMPLE_ROWS);
    size_t most_fields = 0;
    size_t fewest_odd = 0;
    for (size_t i = 0; i < samples; i++) {
        const size_t y = sample_index(i, samples, rows.count);
        const struct packed_row row = row_cursor_read(&cursor, rows.first + y);
        size_t fields = 0;
        size_t odd = 0;
        bool is_bare = true; /* the row is only walls and blanks, and so is no comment */
        for (size_t x = 0; x < row.size; x += 64) {
            const uint64_t blanks = row_matches(row, x, ' ');
            const uint64_t walls = row_matches(row, x, wall);
            const uint64_t filled = ~blanks & low_bits(row.size - x);
            is_bare &= filled == walls;
            fields += count_bits(filled & (blanks << 1 | 1));
            odd += fields <= SAMPLE_FIELDS ? count_bits(walls & walls >> 1 & (blanks << 1 | (x == 0))) : 0;
        }
        most_fields += MIN(fields, SAMPLE_FIELDS);
        fewest_odd += is_bare ? odd : 0;
    }
    return fewest_odd && ODD_AMONG_BLANKS * fewest_odd >= most_fields;
}

/* The first separator that splits most rows into plausible cells, or NO_SEPARATOR. A quarter of the fields
 * may be odd, or a tenth between blanks, which are common in other dialects too. A character that an
 * option names as a symbol is not a separator. */
static char find_separator(const struct reading *reading) {
    bool may_occur[256] = {false};
    list_sampled_bytes(reading, may_occur);
    for (const char *separator = "\t;,"; *separator; separator++) {
        const struct split_survey found =
            may_occur[(uint8_t)*separator] ? survey_rows(reading, *separator) : (struct split_survey){0};
        if (2 * found.split_rows > found.rows && 4 * found.odd_fields < found.fields &&
            !symbol_is_given(reading->options, (const char[]){*separator, '\0'}))
            return *separator;
    }
    if (!may_occur['\t'] && (!may_occur[' '] || (!may_occur['"'] && has_runs_of_wall(reading))))
        return NO_SEPARATOR;
    const struct split_survey found = survey_rows(reading, BLANKS);
    const bool lines_up = found.has_floor && ODD_AMONG_BLANKS * found.odd_fields < found.fields &&
                          2 * found.alike_rows > found.rows;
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
    if (separator == ',')
        return spaced ? ", " : ",";
    if (separator == ';')
        return spaced ? "; " : ";";
    return separator == '\t' ? "\t" : " ";
}

/* The separator of a file that does not look like a table, though the user says that it is one. */
static char any_separator(const struct reading *reading) {
    if (survey_rows(reading, ',').split_rows)
        return ',';
    return survey_rows(reading, ';').split_rows ? ';' : BLANKS;
}

/* Finding a table's rows */

/* How the fields of one line compare with cells. */
struct line_fields {
    size_t count, filled;
    size_t values;  /* numbers, missing values, single characters and symbols that an option names */
    size_t words;   /* of several letters, after the first field, which may be a label */
    bool has_costs; /* some field after the first is a number other than 0 and 1 */
    struct symbol_text label; /* the first field, if that is no value; or else empty */
};

static struct line_fields fields_of_line(const struct reading *reading, size_t line, char separator) {
    struct tokens tokens = tokens_of_line(reading, line, separator);
    struct line_fields fields = {0};
    for (struct table_field field; tokens_next_field(&tokens, &field); fields.count++) {
        if (!field.text.size)
            continue;
        const struct symbol_text symbol = symbol_text_of(field.text);
        const bool is_word = is_letter((uint8_t)symbol.text[0]) && is_letter((uint8_t)symbol.text[1]);
        double number = 0;
        fields.filled++;
        fields.words += fields.count && is_word && !is_value_word(field.text);
        const bool is_number = tokens_number(&tokens, without_path_star(field), &number);
        const bool is_value = is_number || count_characters(field.text) == 1 || is_value_word(field.text) ||
                              symbol_is_given(reading->options, symbol.text);
        fields.values += is_value;
        fields.has_costs |= fields.count && is_number && number != 0 && number != 1;
        if (fields.count == 0 && !is_value)
            fields.label = symbol;
    }
    return fields;
}

/* Whether the first field of a line that is not full labels a row. It can only if the `usual` row has a
 * label too. A label with nothing after it may be a title, so it must be one such as r1, or else come after
 * other lines in a table that is said to have missing values. */
static bool has_row_label(const struct reading *reading, size_t line, struct line_fields fields,
                          struct line_fields usual) {
    if (!*fields.label.text || !*usual.label.text)
        return false;
    return fields.filled > 1 || could_be_a_label(slice_of(fields.label.text)) ||
           (given_missing_value(reading->options).size && line > first_filled_line(reading));
}

/* Whether a line of a few numbers states a size or a point. A spreadsheet pads such a line with empty
 * fields, and it then looks like a row whose last values are missing. So among costs, or where values are
 * said to be missing, it is a row unless it gives the true size of the `height` rows below it. */
static bool is_size_or_point(const struct reading *reading, struct slice text, struct line_fields fields,
                             struct line_fields usual, size_t height) {
    uint64_t numbers[MOST_NUMBERS] = {0};
    const size_t count = parse_numbers(text, numbers);
    const size_t width = usual.count;
    if (count == 0 || memchr(text.text, 'x', text.size))
        return count > 0;
    const bool is_true_size = count == 1 ? numbers[0] == height
                                         : count == 2 && MIN(numbers[0], numbers[1]) == MIN(width, height) &&
                                               MAX(numbers[0], numbers[1]) == MAX(width, height);
    const bool is_padded = fields.count == width || memchr(text.text, '\t', text.size);
    const bool may_lack_values = given_missing_value(reading->options).size || (usual.has_costs && is_padded);
    return fields.filled < width && (!may_lack_values || (height && is_true_size));
}

/* Whether a line beside the rows could be a row too, because it has as many fields as the `usual` row and
 * they hold values. `end` is the index just past the rows. */
static bool could_be_data(const struct reading *reading, size_t line, size_t end, char separator,
                          struct line_fields usual) {
    const size_t width = usual.count;
    const bool has_words = usual.words > 0;
    const struct slice text = text_line(reading, line);
    const struct line_fields fields = fields_of_line(reading, line, separator);
    if (states_an_end(text) || starts_with_word(text, "sep=") ||
        is_size_or_point(reading, text, fields, usual, line < end ? end - line - 1 : 0))
        return false;
    if (fields.filled == 0)
        return fields.count == width && given_missing_value(reading->options).size > 0;
    if (fields.filled < width) /* a row may have lost its last tabs */
        return fields.values + has_row_label(reading, line, fields, usual) == fields.filled &&
               (fields.count == width || separator == '\t');
    /* Where the cells are words, any words may be cells. Between blanks, a title may hold a number. */
    return fields.count == width &&
           (has_words || (separator == BLANKS ? 2 * fields.values > width : fields.values > 0));
}

static bool is_empty_row(struct slice line, char separator) {
    return line.size > 0 && span_of(line, (const char[]){' ', separator, '\0'}) == line.size;
}

/* Whether the line at `index` is the header of rows with `width` fields, which run up to the line `end`. */
static bool is_header(const struct reading *reading, size_t index, size_t end, char separator, size_t width) {
    const struct line_fields line = fields_of_line(reading, index, separator);
    const bool is_filled = line.filled && line.filled + 1 >= line.count; /* but for a corner */
    const bool is_as_wide =
        separator == '\t' ? line.filled > 1 : line.count == width || line.count + 1 == width;
    return is_filled && is_as_wide && separator != EVERY_SECOND && !is_comment(reading, index) &&
           table_has_header(reading, tokens_of_lines(reading, index, end, separator));
}

/* Finds the labels of the lines from `first` up to `end`. The line above those cannot be data, so it is
 * their header, or the name of the index below a printed header, or no part of the table. */
static bool find_labels(struct reading *reading, size_t first, size_t end, char separator,
                        struct labelled_table *table) {
    const size_t width = fields_of_line(reading, first, separator).count;
    const bool may_name_index = separator == BLANKS && first > 1 &&
                                fields_of_line(reading, first - 1, separator).count == 1 &&
                                starts_with_letter(text_line(reading, first - 1)) &&
                                starts_with_word(text_line(reading, first - 2), " ") &&
                                fields_of_line(reading, first - 2, separator).count + 1 == width;
    if (may_name_index && is_header(reading, first - 2, end, separator, width))
        first -= 2;
    else if (first && is_header(reading, first - 1, end, separator, width))
        first--;
    return table_find_labels(reading, tokens_of_lines(reading, first, end, separator), GRID_TABLE, table);
}

/* The frame was found without knowing the separator, so it may be wrong by some lines at either end. This
 * returns it without comments, and with any neighbouring lines that could be data. */
static struct frame correct_frame(const struct reading *reading, char separator) {
    size_t first = reading->frame.first;
    size_t end = first + reading->frame.count;
    while (first + 1 < end && is_comment(reading, first))
        first++;
    while (first + 1 < end && is_comment(reading, end - 1))
        end--;
    struct line_fields usual = fields_of_line(reading, end - 1, separator);
    usual.count = MAX(usual.count, fields_of_line(reading, (first + end) / 2, separator).count);
    while (end < line_count(reading) && !is_comment(reading, end) &&
           could_be_data(reading, end, end, separator, usual))
        end++;
    while (first && !is_comment(reading, first - 1) &&
           could_be_data(reading, first - 1, end, separator, usual))
        first--;
    return (struct frame){.first = first, .count = end - first};
}

static bool read_table(struct reading *reading) {
    char separator = find_separator(reading);
    if (separator == NO_SEPARATOR)
        separator = any_separator(reading);
    struct table_style style = {.drawn_separator = drawn_separator(reading, separator)};
    if (separator == EVERY_SECOND)
        style.indent = reading->characters.charset->indent;
    const struct frame rows = correct_frame(reading, separator);
    const size_t first = rows.first;
    const size_t end = first + rows.count;
    size_t last = end; /* rows of empty fields below the maze may be floor */
    while (last < line_count(reading) && is_empty_row(text_line(reading, last), separator))
        last++;
    struct labelled_table table;
    if (!find_labels(reading, first, last, separator, &table))
        return false;
    /* A header joins the frame, so that its numbers are not taken for a size or for coordinates. */
    const size_t top = table.has_header ? table.header.place.line - 1 : first;
    if ((top != reading->frame.first || end - top != reading->frame.count) && !frame_set(reading, top, end))
        return false;
    if (first && !table.has_header && is_empty_row(text_line(reading, first - 1), separator))
        style.empty_line_above = first;
    if (!fields_to_sheet(reading, &table, style) || !masks_find(reading))
        return false;
    if (reading->walls)
        return walls_make_maze(reading);
    if (!cells_make_grid(reading))
        return false;
    doubt_summary_figures(reading, &table);
    return ends_find(reading);
}

const struct dialect table_dialect = {
    .choice = {"table", .summary = "cells with spaces, tabs, commas or semicolons"},
    .stage = STAGE_ROWS,
    .families = FAMILY_OF_FIELDS,
    .options = SYMBOL_OPTIONS | OPTION_LABELS,
    .recognise = is_table,
    .telltale_bytes = " \t,;",
    .evidence = "the rows split into cells",
    .read = read_table,
};

/* Lists */

static bool is_list(const struct reading *reading) {
    const struct brackets found = brackets_find(reading);
    return found.in_object || found.lists > 0;
}

/* The number of the first line that has, outside the list, something that may be the coordinates of an
 * end; or 0. `after` is just past the list. */
static size_t line_of_coordinates(const struct brackets *found, struct tokens after) {
    if (found->in_object) {
        struct tokens before = tokens_of_list(after.reading, 0);
        /* If the list's first row does not directly follow the object's first bracket, that bracket opens
         * some other array, which may be a point. */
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
    struct labelled_table table;
    if (found.in_object && found.lists != 1 && !objects_find(reading))
        return false;
    if (reading->walls)
        return walls_make_maze(reading);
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
    /* An object is parsed for its ends only once its list has proved to be masks, as that is slow. */
    if (!masks_find(reading) || (reading->walls && found.in_object && !objects_find(reading)))
        return false;
    return reading->walls ? walls_make_maze(reading) : cells_make_grid(reading) && ends_find(reading);
}

bool read_list_or_table(struct reading *reading) {
    return is_list(reading)
               ? read_list(reading)
               : frame_find(reading) && characters_load_unless_numbers(reading) && read_table(reading);
}

const struct dialect list_dialect = {
    .choice = {"list", .summary = "rows in brackets, as programs write them"},
    .stage = STAGE_LINES,
    .families = FAMILY_OF_FIELDS,
    .options = SYMBOL_OPTIONS | OPTION_LABELS,
    .recognise = is_list,
    .telltale_bytes = "[{",
    .evidence = "by its brackets",
    .read = read_list,
};

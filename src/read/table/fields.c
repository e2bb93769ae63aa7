/* Makes a sheet of the fields of a table or a list. A field may be a number or a word, so a symbol may be
 * longer than a character. Each field becomes the index of its symbol, the empty fields round the maze are
 * trimmed off, and what is left becomes the reading's cells. */
#include "base/kernels/kernels.h"
#include "read/cells/cells.h"
#include "read/cells/symbols.h"
#include "read/table/table.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* Runs of like fields */

/* Most fields of a large table differ only in their first byte, as 0 and 1 do, or 0.0 and 1.0, and have
 * the same separator after them. A run of such fields is taken in bulk. In "0.0, 1.0, " the pitch is 5,
 * the gap is ".0, ", and the tail is ".0". */
enum { LONGEST_GAP = 32 };

/* All zeros is a run that knows of no field yet. */
struct field_run {
    size_t pitch;             /* the bytes from one field to the next; 0 until two have been seen together */
    uint8_t gap[LONGEST_GAP]; /* all of those bytes but the first */
    size_t tail;              /* how many of the gap's bytes belong to the field */
    uint8_t symbols[256];     /* one more than the symbol of the field that each byte begins, or 0 */
    struct slice last;        /* the latest field */
};

static bool has_tail(struct slice text, const void *tail, size_t size) {
    return text.size == 1 + size && (size == 0 || memcmp(text.text + 1, tail, size) == 0);
}

/* Notes the symbol of a field that fits the run. Punctuation is left out, because it is a field only in
 * quotes, and elsewhere could end the field or the record. */
static void field_run_learn(struct field_run *run, struct slice text, uint8_t symbol) {
    if (has_tail(text, run->gap, run->tail) && !run->symbols[(uint8_t)text.text[0]] &&
        !is_among(text.text[0], ",;\"'[]{}"))
        run->symbols[(uint8_t)text.text[0]] = (uint8_t)(symbol + 1);
}

/* Lets two neighbouring fields with the same tail set the run's pitch and gap. `step` is the columns between
 * them, and must equal the bytes between them. The two differ if only one field is in quotes, if the fields
 * are not ASCII, or if a field was copied to undo a doubled quote. */
static void follow_pattern(struct field_run *run, struct slice text, size_t step) {
    const struct slice last = run->last;
    run->last = text;
    if (!last.size || step < last.size || step > 1 + LONGEST_GAP || last.text + step != text.text ||
        !has_tail(text, last.text + 1, last.size - 1))
        return;
    if (!has_tail(text, run->gap, run->tail))
        memset(run->symbols, 0, sizeof run->symbols);
    run->pitch = step;
    run->tail = text.size - 1;
    memcpy(run->gap, last.text + 1, step - 1);
}

/* Copies the first byte of each of `count` fields, and returns whether each has the gap after it. */
SPECIALISED bool gather_at_pitch(const uint8_t *restrict text, size_t count, size_t pitch,
                                 const uint8_t *restrict gap, uint8_t *restrict bytes) {
    uint8_t difference = 0;
    for (size_t i = 0; i < count; i++) {
        bytes[i] = text[i * pitch];
        for (size_t j = 1; j < pitch; j++)
            difference |= text[i * pitch + j] ^ gap[j - 1];
    }
    return !difference;
}

/* The same for the run's own pitch. Pitches of 2 and 4 are made constants, so that the compiler can vectorise
 * them. Any other gap is compared a word at a time. */
static bool gather_block(const struct field_run *run, const uint8_t *text, size_t count, uint8_t *bytes) {
    switch (run->pitch) {
    case 2:
        return gather_at_pitch(text, count, 2, run->gap, bytes);
    case 4:
        return gather_at_pitch(text, count, 4, run->gap, bytes);
    default:
        break;
    }
    uint64_t difference = 0;
    for (size_t j = 1; j < run->pitch; j += 8)
        for (size_t i = 0; i < count; i++)
            difference |= (load_word(text + i * run->pitch + j) ^ load_word(run->gap + j - 1)) &
                          low_bits(8 * (run->pitch - j));
    for (size_t i = 0; i < count; i++)
        bytes[i] = text[i * run->pitch];
    return !difference;
}

/* Stores the symbols of up to `most` fields that follow the one at `first`, for as long as they fit the
 * run. Returns how many there are. */
static size_t take_like_fields(const struct field_run *run, const uint8_t *first, size_t most,
                               uint8_t *symbols) {
    enum { FEWEST_BEFORE_BLOCK = 8, BLOCK_FIELDS = 512, SHRINKAGE = 8 };
    size_t count = 0;
    uint8_t byte = 0;
    if (!gather_at_pitch(first, 1, run->pitch, run->gap, &byte))
        return 0;
    /* A whole block is tried only once a few fields have fitted. A block that does not fit holds the end
     * of the run, so smaller ones are tried, and the last few fields are taken one by one. */
    for (size_t block = BLOCK_FIELDS; count < most;) {
        const uint8_t *text = first + (count + 1) * run->pitch;
        if (block >= FEWEST_BEFORE_BLOCK && count >= FEWEST_BEFORE_BLOCK) {
            const size_t size = MIN(most - count, block);
            const size_t known =
                gather_block(run, text, size, symbols + count)
                    ? machine_kernels()->translate(symbols + count, size, run->symbols, symbols + count)
                    : 0;
            block = known == size ? block : known ? 0 : size / SHRINKAGE;
            count += known;
        } else if (gather_at_pitch(text, 1, run->pitch, run->gap, &byte) && run->symbols[byte]) {
            symbols[count++] = (uint8_t)(run->symbols[byte] - 1);
        } else {
            break;
        }
    }
    return count;
}

/* Must be given each field that the tokenizer takes, with the columns from the field before it in its
 * line, or 0. It takes the run that follows the field, stores its symbols and returns how many there are. */
static size_t field_run_take(struct field_run *run, struct tokens *tokens, struct table_field field,
                             size_t step, uint8_t *symbols) {
    const uint8_t *first = (const uint8_t *)field.text.text;
    follow_pattern(run, field.text, step);
    if (!run->pitch || !has_tail(field.text, run->gap, run->tail) || !run->symbols[first[0]] ||
        !tokens->in_record)
        return 0;
    /* With no gap at all, the fields must be the characters of a string. */
    if ((run->pitch == 1) != (tokens->quote != '\0'))
        return 0;
    const size_t size = (size_t)(tokens->rest.text + tokens->rest.size - field.text.text);
    const size_t count =
        size < 2 * run->pitch ? 0 : take_like_fields(run, first, size / run->pitch - 1, symbols);
    tokens->rest = slice_after(tokens->rest, count * run->pitch);
    tokens->place.column += count * run->pitch;
    tokens->taken += count;
    run->last.text += count * run->pitch;
    return count;
}

/* From fields to symbols */

struct field_row {
    struct table_line line;
    uint32_t stored_at; /* its row in the reader's store */
    size_t first;       /* how many fields the rows before it have */
    size_t count;       /* how many fields it has */
    size_t filled;      /* how many of those are not empty */
    size_t left, right; /* the first field that is not empty, and just past the last */
};

/* The symbol of a field that has been seen before. */
struct known_field {
    char text[30];
    uint8_t size, symbol;
    bool is_plain; /* it needs no quotes in any kind of table */
};

struct field_reader {
    struct reading *reading;
    struct labelled_table *table;
    struct tokens *tokens; /* the table's rows */
    struct slice missing;  /* the word that an option gives for missing values; empty if there is none */

    LIST(struct field_row) rows;
    struct packed_rows *store; /* the symbols of those rows */
    size_t total;              /* how many fields they have */
    /* For each field of the current row: its symbol, and the columns from the field before it. */
    LIST(uint8_t) symbols, steps;

    /* Once the symbols run short, all further costs share `number_symbol`, which is 0 until then.
     * The numbers have a place for every field, but are set only for those that hold that symbol. They take
     * the place of a table's text, and end up as the grid's prices. A list's text is still needed after its
     * rows, so its numbers are kept apart. */
    LIST(double) row_numbers;
    LIST(double) list_numbers;
    int number_symbol;
    struct number_filter named_numbers; /* those that may be more than costs */

    struct known_field known[512]; /* a cache, by a hash of the text */
    struct field_run run;
    size_t short_runs;       /* how many fields in succession had no long run after them */
    bool has_written_blanks; /* a field such as " " was seen, so blank fields are cells even at the edge */
    bool blanks_are_floor;   /* empty fields are floor, so a row may stop short */
};

/* Makes room for the numbers of the next `count` fields. */
static bool reserve_numbers(struct field_reader *reader, size_t count) {
    return LIST_RESERVE(&reader->reading->scratch, &reader->row_numbers, reader->symbols.count + count);
}

/* Stores the cost of the field that is being added, and returns the symbol that such costs share, or -1. */
static int store_number(struct field_reader *reader, double number, struct place place) {
    struct reading *reading = reader->reading;
    if (!reserve_numbers(reader, 1))
        return -1;
    reader->row_numbers.items[reader->symbols.count] = number;
    if (!reader->number_symbol) {
        /* No field can have this text. The symbol gets its name once they have all been read. */
        const int symbol = symbol_intern(reading, "\n", 1, place);
        if (symbol < 0)
            return -1;
        add_given_numbers(reading->options, &reader->named_numbers);
        number_filter_add(&reader->named_numbers, 1); /* it may be a wall */
        reader->number_symbol = symbol;
    }
    return reader->number_symbol;
}

/* Interns a field that is no finite number. If an option names one spelling of a missing value, every
 * other spelling becomes that one, unless an option names it too. */
static int intern_word(struct field_reader *reader, struct table_field field) {
    const bool is_respelled = reader->missing.size && is_missing(without_path_star(field).text) &&
                              !symbol_is_given(reader->reading->options, symbol_text_of(field.text).text);
    const struct slice word = is_respelled ? reader->missing : field.text;
    return symbol_intern(reader->reading, word.text, word.size, field.place);
}

/* Interns a field that is not empty, and returns its symbol or -1. The spellings 1, 1.0 and 1e0
 * are one symbol. */
static int intern_field(struct field_reader *reader, struct table_field field) {
    assert(field.text.size > 0);
    struct reading *reading = reader->reading;
    const struct table_field bare = without_path_star(field);
    char digits[LONGEST_NUMBER] = "";
    double number = 0;
    if (field.text.size >= sizeof digits || !tokens_number(reader->tokens, bare, &number) || isinf(number))
        return intern_word(reader, field);
    reading->is_our_output |= bare.text.size < field.text.size;
    for (size_t i = 0; i < bare.text.size; i++)
        digits[i] = (char)(bare.text.text[i] == ',' ? '.' : bare.text.text[i]);
    if (starts_with_letter(bare.text)) /* the number is wrapped, as in np.float64(2.5) */
        snprintf(digits, sizeof digits, "%.17g", number);
    if (number == floor(number) && !symbol_is_given(reading->options, digits))
        spell_whole_number(number, digits, sizeof digits);
    const bool has_no_room =
        strlen(digits) >= SYMBOL_BYTES || reading->maze->sheet.symbols.count >= MOST_SYMBOLS_FOR_NUMBERS;
    if (has_no_room && is_cost(number) && !symbol_is_given(reading->options, digits))
        return store_number(reader, number, field.place);
    return symbol_intern(reading, digits, strlen(digits), field.place);
}

static inline size_t add_to_hash(size_t hash, char byte) {
    return hash * 31 + (uint8_t)byte;
}

static bool is_plain_field(struct slice text) {
    for (size_t i = 0; i < text.size; i++)
        if (!is_digit((uint8_t)text.text[i]) && !is_letter((uint8_t)text.text[i]) &&
            !is_among(text.text[i], ".+-#"))
            return false;
    return !starts_with_word(text, "...");
}

/* Returns the symbol of any field, from the cache if it is there; or -1 on failure. */
static int find_symbol_of(struct field_reader *reader, struct table_field field) {
    const struct slice text = field.text.size ? trimmed(field.text) : reader->missing;
    reader->has_written_blanks |= field.text.size && !text.size;
    size_t hash = 0;
    for (size_t i = 0; i < text.size; i++)
        hash = add_to_hash(hash, text.text[i]);
    struct known_field *known = &reader->known[hash % COUNT_OF(reader->known)];
    if (!text.size)
        return SPACE_SYMBOL;
    if (known->size != text.size || memcmp(known->text, text.text, text.size) != 0) {
        const int symbol = intern_field(reader, (struct table_field){text, field.place});
        if (symbol <= 0 || symbol == reader->number_symbol || text.size > sizeof known->text)
            return symbol;
        *known = (struct known_field){
            .size = (uint8_t)text.size, .symbol = (uint8_t)symbol, .is_plain = is_plain_field(text)};
        memcpy(known->text, text.text, text.size);
    }
    field_run_learn(&reader->run, text, known->symbol);
    return known->symbol;
}

static inline uint8_t stored_step(size_t columns) {
    return (uint8_t)(columns <= UINT8_MAX ? columns : 0);
}

/* Plain fields in bulk */

/* Fields that differ in more than their first byte make no runs, but most of them still need none of the
 * rules above. They are in the cache, or they are costs that can have no symbol. The two functions that match
 * them return the size of the field at the start of the text, or 0 unless it is of their kind and has the
 * separator after it. */

static inline size_t match_known_field(const struct field_reader *reader, struct slice text, char separator,
                                       uint8_t *symbol) {
    const size_t most = MIN(text.size, sizeof reader->known->text + 1);
    size_t hash = 0;
    size_t size = 0;
    for (; size < most && text.text[size] != separator; size++)
        hash = add_to_hash(hash, text.text[size]);
    const struct known_field *known = &reader->known[hash % COUNT_OF(reader->known)];
    if (size == most || known->size != size || !known->is_plain)
        return 0;
    *symbol = known->symbol;
    /* A line has slack after it, so a short field can be compared as one word. */
    const uint64_t difference =
        load_word((const uint8_t *)known->text) ^ load_word((const uint8_t *)text.text);
    return (size <= 8 ? !(difference & low_bits(8 * size)) : memcmp(known->text, text.text, size) == 0) ? size
                                                                                                        : 0;
}

/* This must match only fields that intern_field would give to store_number. */
static inline size_t match_other_number(const struct field_reader *reader, struct slice text, char separator,
                                        double *number) {
    const char point = reader->tokens->has_decimal_comma && separator != ',' ? ',' : '.';
    const size_t size = scan_number(text, point, number);
    if (size == 0 || size >= MIN(text.size, LONGEST_NUMBER) || text.text[size] != separator ||
        !is_cost(*number) || number_filter_has(&reader->named_numbers, *number))
        return 0;
    const bool has_no_room = reader->reading->maze->sheet.symbols.count >= MOST_SYMBOLS_FOR_NUMBERS ||
                             (size >= SYMBOL_BYTES && *number != floor(*number));
    return has_no_room ? size : 0;
}

/* Adds the fields that follow the one at `last` in its line, for as long as they match, and moves `last` on.
 * It stops now and then, so that runs are tried again. The row's lists must have room for the whole line. */
static bool add_plain_fields(struct field_reader *reader, struct place *last) {
    enum { MOST_FIELDS = 512 };
    struct tokens *tokens = reader->tokens;
    const bool is_list = tokens->separator == BRACKETS;
    const char separator = (char)(is_list ? ',' : tokens->separator);
    if (!tokens->in_record || tokens->quote || tokens->is_matlab || separator == EVERY_SECOND)
        return true;
    if (reader->number_symbol && !reserve_numbers(reader, MOST_FIELDS))
        return false;
    uint8_t *symbols = reader->symbols.items + reader->symbols.count;
    uint8_t *steps = reader->steps.items + reader->symbols.count;
    double *numbers = reader->number_symbol ? reader->row_numbers.items + reader->symbols.count : NULL;
    const struct slice rest = tokens->rest;
    const struct place origin = tokens->place;
    size_t column = last->column;
    size_t taken = 0; /* bytes, which are all ASCII and so are columns too */
    size_t count = 0;
    for (; count < MOST_FIELDS; count++) {
        size_t at = taken;
        while (at < rest.size && (rest.text[at] == ' ' || (is_list && rest.text[at] == ',')))
            at++;
        const struct slice text = slice_after(rest, at);
        const struct place place = {origin.line, origin.column + at};
        size_t size = numbers ? match_other_number(reader, text, separator, &numbers[count]) : 0;
        if (size) {
            symbols[count] = (uint8_t)reader->number_symbol;
            tokens_note_point(tokens, (struct table_field){{text.text, size}, place}, numbers[count]);
        } else {
            size = match_known_field(reader, text, separator, &symbols[count]);
        }
        if (!size)
            break;
        steps[count] = stored_step(place.column - column);
        column = place.column;
        taken = at + size + 1;
    }
    tokens->rest = slice_after(rest, taken);
    tokens->place.column += taken;
    tokens->taken += count;
    last->column = column;
    reader->symbols.count += count;
    if (count == MOST_FIELDS)
        reader->short_runs = 0;
    return true;
}

/* Rows */

/* Adds a field to the current row, and then any that can be taken in bulk after it. `last` is the place of
 * the field before, and is moved on. */
static bool add_fields(struct field_reader *reader, struct table_field field, struct place *last) {
    enum { LONG_RUN = 8, MOST_SHORT_RUNS = 3 };
    struct pool *scratch = &reader->reading->scratch;
    const size_t x = reader->symbols.count;
    const size_t room = x + 1 + reader->tokens->rest.size + ROW_SLACK;
    const int symbol = find_symbol_of(reader, field);
    if (symbol < 0 || !LIST_RESERVE(scratch, &reader->symbols, room) ||
        !LIST_RESERVE(scratch, &reader->steps, room))
        return false;
    const size_t step = field.place.line == last->line ? field.place.column - last->column : 0;
    const size_t more =
        field_run_take(&reader->run, reader->tokens, field, step, reader->symbols.items + x + 1);
    reader->symbols.items[x] = (uint8_t)symbol;
    reader->steps.items[x] = stored_step(step);
    if (more)
        memset(reader->steps.items + x + 1, (int)reader->run.pitch, more);
    reader->symbols.count += 1 + more;
    *last = (struct place){field.place.line, field.place.column + more * reader->run.pitch};
    reader->short_runs = more < LONG_RUN ? reader->short_runs + 1 : 0;
    return reader->short_runs <= MOST_SHORT_RUNS || add_plain_fields(reader, last);
}

/* Adds the current row's numbers to those of the rows before it. */
static bool keep_numbers(struct field_reader *reader) {
    const size_t count = reader->symbols.count;
    if (!reserve_numbers(reader, 0))
        return false;
    if (reader->tokens->separator != BRACKETS)
        return text_overwrite(reader->reading, reader->tokens->place.line - 1, reader->total,
                              reader->row_numbers.items, count);
    if (!LIST_RESERVE(&reader->reading->maze->pool, &reader->list_numbers, reader->total + count))
        return false;
    memcpy(reader->list_numbers.items + reader->total, reader->row_numbers.items, count * sizeof(double));
    return true;
}

static bool finish_row(struct field_reader *reader, struct place first) {
    const uint8_t *symbols = reader->symbols.items;
    const uint8_t *steps = reader->steps.items;
    struct packed_rows *all_steps = &reader->reading->maze->sheet.steps;
    const size_t count = reader->symbols.count;
    /* Messages must find a cell's column. If the row's fields are evenly spaced, only their pitch is stored.
     * Otherwise every step from one field to the next is. */
    const bool is_even = count < 2 || (steps[1] && memcmp(steps + 1, steps + 2, count - 2) == 0);
    const uint32_t pitch = count < 2 ? 1 : is_even ? steps[1] : 0;
    struct field_row row = {
        .line = {(uint32_t)first.line, (uint32_t)first.column, pitch, (uint32_t)all_steps->rows},
        .stored_at = (uint32_t)reader->store->rows,
        .first = reader->total,
        .count = count,
        .filled = count,
        .right = count};
    if (memchr(symbols, SPACE_SYMBOL, count))
        for (size_t x = 0; x < count; x++)
            row.filled -= symbols[x] == SPACE_SYMBOL;
    while (row.right && symbols[row.right - 1] == SPACE_SYMBOL)
        row.right--;
    while (row.left < row.right && symbols[row.left] == SPACE_SYMBOL)
        row.left++;
    reader->total += count;
    reader->symbols.count = 0;
    return LIST_PUSH(&reader->reading->scratch, &reader->rows, row) &&
           packed_rows_add(reader->store, symbols, count) &&
           (is_even || packed_rows_add(all_steps, steps, count));
}

/* A row of empty fields has no label to note. Nor has a list, which no spreadsheet writes. */
static void note_first_field(struct field_reader *reader) {
    struct tokens ahead = *reader->tokens;
    struct table_field first;
    ahead.pool = NULL;
    if (ahead.separator != BRACKETS && span_of(ahead.rest, " \t,;\"") < ahead.rest.size &&
        tokens_next_field(&ahead, &first))
        label_series_add(&reader->table->first_fields, reader->reading->options, first);
}

static bool take_records(struct field_reader *reader, size_t indent) {
    struct tokens *tokens = reader->tokens;
    if (!LIST_RESERVE(&reader->reading->scratch, &reader->symbols, ROW_SLACK))
        return false;
    while (tokens_next_record(tokens)) {
        struct place first = {tokens->place.line, 0};
        struct place last = NOWHERE;
        tokens_advance(tokens, MIN(indent, tokens->rest.size));
        note_first_field(reader);
        tokens_skip_fields(tokens, reader->table->index_columns);
        for (struct table_field field; tokens_next_field(tokens, &field);) {
            first = reader->symbols.count ? first : field.place;
            if (!add_fields(reader, field, &last))
                return false;
        }
        if ((reader->number_symbol && !keep_numbers(reader)) || !finish_row(reader, first))
            return false;
    }
    doubt_summary_labels(reader->reading, &reader->table->first_fields, "row",
                         reader->table->index_columns > 0);
    doubt_summary_labels(reader->reading, &reader->table->names, "column", true);
    return tokens_finish(tokens);
}

/* Empty fields, which may be floor or only a margin */

/* The columns and rows that hold every field that is not empty. */
struct table_extent {
    size_t left, right, top, bottom; /* `right` and `bottom` are just outside */
    size_t longest;                  /* the most fields in a row */
};

/* `x` counts from the first column that has not been dropped. */
static int symbol_at(const struct field_reader *reader, size_t x, size_t y) {
    const struct field_row row = reader->rows.items[y];
    const struct packed_row symbols = row_cursor_read(&(struct row_cursor){reader->store, 0}, row.stored_at);
    return x < row.count ? row_byte(symbols, reader->reading->maze->sheet.left_fields + x) : SPACE_SYMBOL;
}

static struct table_extent extent_of(const struct field_reader *reader) {
    struct table_extent extent = {.left = SIZE_MAX, .top = SIZE_MAX};
    for (size_t y = 0; y < reader->rows.count; y++) {
        const struct field_row row = reader->rows.items[y];
        const size_t left = reader->has_written_blanks ? 0 : row.left;
        const size_t right = reader->has_written_blanks ? row.count : row.right;
        extent.longest = MAX(extent.longest, row.count);
        if (right)
            extent = (struct table_extent){MIN(extent.left, left), MAX(extent.right, right),
                                           MIN(extent.top, y), y + 1, extent.longest};
    }
    return extent;
}

static void drop_columns(struct field_reader *reader, size_t count) {
    reader->reading->maze->sheet.left_fields = count;
    for (struct field_row *row = reader->rows.items; row != LIST_END(&reader->rows); row++)
        row->count -= MIN(count, row->count);
}

/* Whether some row mixes empty fields with full ones, which shows that an empty field is a cell. */
static bool mixes_blanks(const struct field_reader *reader, size_t width) {
    for (const struct field_row *row = reader->rows.items; row != LIST_END(&reader->rows); row++)
        if (row->filled && row->filled < MIN(row->count, width))
            return true;
    return false;
}

/* Whether some symbol besides the empty field could be floor. */
static bool has_other_floor(const struct sheet *sheet) {
    for (size_t i = SPACE_SYMBOL + 1; i < sheet->symbols.count; i++)
        if (symbol_wall_rank(sheet->symbols.items[i].text) < RANK_CROSS &&
            symbol_usual_role(sheet->symbols.items[i].text) < ROLE_START)
            return true;
    return false;
}

/* Whether empty fields beside the maze could be walked on. They must be floor, or the only thing that
 * could be floor, and the corners must show no outer wall. The columns on the left have
 * been dropped already. */
static bool is_open_ground(const struct field_reader *reader, struct table_extent extent) {
    const struct sheet *sheet = &reader->reading->maze->sheet;
    const size_t last = extent.right - extent.left - 1;
    const int corner = symbol_at(reader, 0, extent.top);
    const int alike = (symbol_at(reader, last, extent.top) == corner) +
                      (symbol_at(reader, 0, extent.bottom - 1) == corner) +
                      (symbol_at(reader, last, extent.bottom - 1) == corner);
    return (reader->blanks_are_floor || !has_other_floor(sheet)) && (corner == SPACE_SYMBOL || alike < 3);
}

/* In CSV a blank line is not a row. A row of empty fields is a row only if such fields are floor, or if
 * the index labels it. */
static void drop_empty_rows(struct field_reader *reader, size_t top, bool is_labelled) {
    struct field_row *rows = reader->rows.items;
    const bool are_floor = reader->blanks_are_floor || !has_other_floor(&reader->reading->maze->sheet);
    size_t kept = 0;
    for (size_t y = 0; y < reader->rows.count; y++) {
        if (rows[y].filled || (rows[y].count && (are_floor || is_labelled)))
            rows[kept++] = rows[y];
        else if (rows[y].count && y > top)
            doubt(reader->reading, line_start(rows[y].line.line),
                  "this row of empty fields could be floor, wall or no row at all; "
                  "say --open=nan or --walls=nan, or remove it");
    }
    reader->rows.count = kept;
}

/* A header and an index show where the table's edges are, so nothing within them is a margin. */
static bool has_both_labels(const struct labelled_table *table) {
    return table->has_header && table->index_columns;
}

/* Decides which empty fields below and to the right of a CSV table are cells. A spreadsheet writes empty
 * fields above and to the left of wherever the maze was put, but stops at the last cell in use. So on open
 * ground those below and to the right were meant, and are kept. */
static void trim_csv_margins(struct field_reader *reader, struct table_extent extent, size_t empty_line_above,
                             size_t *width) {
    struct reading *reading = reader->reading;
    const bool is_labelled = has_both_labels(reader->table);
    const bool is_open = !is_labelled && !reading->frame.size_count && is_open_ground(reader, extent);
    const size_t top_line = reader->rows.items[extent.top].line.line;
    const bool keeps_rows = is_open && extent.bottom < reader->rows.count;
    /* Some programs end every row with a separator, so one empty column alone may be no more than that. */
    const bool keeps_columns = is_open && extent.longest > extent.right + 1;
    const bool drops_column = is_open && extent.longest == extent.right + 1;
    reader->blanks_are_floor |= keeps_rows || keeps_columns;
    if (!keeps_rows)
        reader->rows.count = extent.bottom;
    if (keeps_columns)
        *width = extent.longest - extent.left;
    drop_empty_rows(reader, extent.top, is_labelled);
    if (is_open && (extent.left || empty_line_above || drops_column))
        doubt(reading, line_start(empty_line_above ? empty_line_above : top_line),
              "the empty fields %s the maze could be floor or no part of it; "
              "say --open=nan if they are floor, or remove them",
              empty_line_above ? "above" : "beside");
}

/* Drops the empty fields round the maze, and stores its width. */
static bool trim_margins(struct field_reader *reader, size_t empty_line_above, size_t *width) {
    struct table_extent extent = extent_of(reader);
    if (!extent.right)
        return FAIL_AT(reader->reading->error, NOWHERE, "the table has no cells");
    if (has_both_labels(reader->table))
        extent = (struct table_extent){.right = MAX(extent.right, reader->table->names.count),
                                       .bottom = reader->rows.count};
    drop_columns(reader, extent.left);
    *width = extent.right - extent.left;
    reader->blanks_are_floor |= reader->has_written_blanks || mixes_blanks(reader, *width);
    if (is_among(reader->tokens->separator, ",;"))
        trim_csv_margins(reader, extent, empty_line_above, width);
    return true;
}

/* The cells */

/* Fails if the rows differ in length. A difference is allowed where an empty field is a cell, since the
 * separators at the end of a row may have been stripped. */
static bool check_lengths(const struct field_reader *reader, size_t width) {
    const struct field_row *rows = reader->rows.items;
    size_t usual = 0;
    size_t lead = 0;
    /* Boyer and Moore's majority vote finds the usual length, so that the odd row is the one that
     * is blamed. */
    for (size_t y = 0; y < reader->rows.count; y++) {
        const size_t count = MIN(rows[y].count, width);
        usual = lead ? usual : count;
        lead = count == usual ? lead + 1 : lead - 1;
    }
    const bool may_be_short =
        reader->blanks_are_floor || (reader->missing.size && reader->tokens->separator == '\t');
    for (size_t y = 0; y < reader->rows.count && !may_be_short; y++)
        if (MIN(rows[y].count, width) != usual)
            return FAIL_AT(reader->reading->error, line_start(rows[y].line.line),
                           "this row has %zu cells, but others have %zu", MIN(rows[y].count, width), usual);
    return true;
}

/* Copies the fields that are cells to the reading's store of cells, with short rows filled out. */
static bool copy_cells(struct field_reader *reader, size_t width) {
    struct reading *reading = reader->reading;
    struct sheet *sheet = &reading->maze->sheet;
    struct packed_rows *cells = &reading->cell_store;
    struct row_cursor cursor = {reader->store, 0};
    const size_t height = reader->rows.count;
    uint64_t written = 0;
    for (size_t y = 0; y < height; y++)
        written += reader->rows.items[y].count;
    if (!check_cell_count(reading, width, height) || !check_padding(reading, width, height, written))
        return false;
    uint8_t *symbols =
        pool_alloc(&reading->scratch, sheet->left_fields + MAX(reader->store->longest, width) + ROW_SLACK, 1);
    sheet->table_lines = pool_alloc(&reading->maze->pool, height, sizeof *sheet->table_lines);
    const int padding = reader->missing.size
                            ? symbol_intern(reading, reader->missing.text, reader->missing.size, NOWHERE)
                            : SPACE_SYMBOL;
    if (!symbols || !sheet->table_lines || padding < 0)
        return false;
    for (size_t y = 0; y < height; y++) {
        const struct field_row row = reader->rows.items[y];
        uint8_t *kept = symbols + sheet->left_fields;
        sheet->table_lines[y] = row.line;
        row_unpack(row_cursor_read(&cursor, row.stored_at), symbols);
        memset(kept + MIN(row.count, width), padding, width - MIN(row.count, width));
        if (!packed_rows_add(cells, kept, width))
            return false;
    }
    packed_rows_release(reader->store);
    reading->has_empty_fields = !reader->has_written_blanks && reader->tokens->separator != EVERY_SECOND;
    return histogram_take(reading, (struct coded_rows){cells, 0, height, width, NULL}, false);
}

/* Moves the numbers of row `y` to its nodes, if they lie in the given direction. */
static void move_numbers(const struct field_reader *reader, double *numbers, size_t y, bool is_forward) {
    const maze *m = reader->reading->maze;
    const struct field_row row = reader->rows.items[y];
    const size_t from = row.first + m->sheet.left_fields;
    const size_t to = grid_node_xy(&m->grid, 0, (int32_t)y);
    const size_t count = MIN(row.count, (size_t)m->grid.width);
    if (count && (to > from) == is_forward)
        memmove(numbers + to, numbers + from, count * sizeof *numbers);
}

/* Makes the numbers the grid's prices, in place. The rows keep their order, so none overwrites another if
 * those that move back go first to last, and those that move forward go last to first. */
static bool hand_over_numbers(struct field_reader *reader) {
    static const char name[] = OTHER_NUMBERS;
    maze *m = reader->reading->maze;
    struct symbol *symbol = &m->sheet.symbols.items[reader->number_symbol];
    memcpy(symbol->text, name, sizeof name);
    symbol->role = ROLE_FLOOR;
    symbol->is_any_number = m->sheet.has_numbers = true;
    void *memory = reader->list_numbers.items;
    struct packed_rows *text = &reader->reading->lines->store;
    if (!memory && !(memory = packed_rows_take_memory(text, reader->total * sizeof(double))))
        return false;
    double *numbers = pool_resize(&m->pool, memory, MAX(reader->total, m->grid.nodes), sizeof *numbers);
    if (!numbers)
        return false;
    for (size_t y = 0; y < reader->rows.count; y++)
        move_numbers(reader, numbers, y, false);
    for (size_t y = reader->rows.count; y-- > 0;)
        move_numbers(reader, numbers, y, true);
    m->grid.prices = pool_resize(&m->pool, numbers, m->grid.nodes, sizeof *numbers);
    return m->grid.prices != NULL;
}

/* Raises a doubt about a narrow table of numbers. Two columns are usually points, and three are points or
 * edges, unless the table has marks or the start is given as a point. */
void doubt_if_points(struct reading *reading, bool names_points, const char *remedy) {
    const struct sheet *sheet = &reading->maze->sheet;
    const maze_reader *options = reading->options;
    bool has_more_than_bits = sheet->has_numbers;
    if (options->dialect != AUTO_DIALECT || options->has_header || options->has_index)
        return;
    EACH_SYMBOL (symbol, sheet) {
        double number = 0;
        const bool is_number = parse_finite(slice_of(symbol->text), &number);
        if (symbol->count && !is_number && symbol->role == ROLE_UNKNOWN)
            return;
        has_more_than_bits |= symbol->count && is_number && number != 0 && number != 1 &&
                              !symbol_is_given(options, symbol->text);
    }
    const bool is_narrow = sheet->width > 1 && sheet->width <= 3 && sheet->height >= sheet->width + 2;
    if (names_points || (is_narrow && has_more_than_bits && !options->start.dimensions))
        doubt(reading, NOWHERE,
              "these %" PRId32 " columns of numbers look like a list of points or of edges, not a grid; "
              "if they are a grid, say %s",
              sheet->width, remedy);
}

bool fields_to_sheet(struct reading *reading, struct labelled_table *table, struct table_style style) {
    struct tokens *tokens = &table->rows;
    struct field_reader reader = {.reading = reading,
                                  .table = table,
                                  .tokens = tokens,
                                  .missing = given_missing_value(reading->options),
                                  .store = &reading->character_store,
                                  .blanks_are_floor = tokens->separator == EVERY_SECOND};
    struct sheet *sheet = &reading->maze->sheet;
    size_t width = 0;
    packed_rows_release(reader.store); /* a table has no use for the characters, so their store is reused */
    tokens->pool = &reading->scratch;
    sheet->layout = TABULAR;
    sheet->separator = style.drawn_separator;
    sheet->steps.pool = &reading->maze->pool;
    reader.run.symbols[' '] = tokens->separator == EVERY_SECOND ? 1 + SPACE_SYMBOL : 0;
    if (symbol_intern(reading, " ", 1, NOWHERE) != SPACE_SYMBOL || !take_records(&reader, style.indent) ||
        !trim_margins(&reader, style.empty_line_above, &width) || !check_lengths(&reader, width) ||
        !copy_cells(&reader, width) || (reader.number_symbol && !hand_over_numbers(&reader)))
        return false;
    doubt_if_points(reading, table->names_points, "--input=table, and if they are edges, --input=edges");
    return true;
}

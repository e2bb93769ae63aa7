#include "read/fields.h"

#include "read/cells/symbols.h"
#include "read/census.h"
#include "read/field_run.h"
#include "read/reading.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

struct table_row {
    struct table_line line;
    uint32_t number;    /* on the tape of symbols */
    size_t first;       /* how many fields the rows before it have */
    size_t count;       /* of its own */
    size_t left, right; /* the first that is not empty, and just past the last */
    size_t filled;      /* how many are not */
};

/* The symbol of a field that has been seen before. */
struct known_field {
    char text[30];
    uint8_t size, symbol;
};

struct fields {
    struct reading *reading;
    struct table *table;
    struct tokens *tokens; /* the table's rows */
    struct slice missing;  /* the word that an option gives for missing values, or no text */
    LIST(struct table_row) rows;
    struct packed_rows *store;
    size_t total;
    LIST(uint8_t) symbols, steps; /* of the row in hand */
    /* Once the symbols run short, all further costs share `number_symbol`, which is 0 until then. Only the
     * fields that hold that symbol have an entry in `numbers`. */
    LIST(double) numbers;
    int number_symbol;
    struct known_field known[512]; /* by a hash of the text */
    struct field_run run;
    bool has_written_blanks; /* a field such as " " was seen, so blank fields are cells even at the edge */
    bool blanks_are_floor;   /* so rows may be short */
};

/* Stores the cost of the field that is being added, and returns the symbol that such costs share, or -1. */
static int store_number(struct fields *fields, double number, struct place place) {
    static const char name[] = "other numbers";
    struct reading *reading = fields->reading;
    if (!LIST_RESERVE(&reading->scratch, &fields->numbers, fields->total + fields->symbols.count + 1))
        return -1;
    fields->numbers.items[fields->total + fields->symbols.count] = number;
    if (!fields->number_symbol) {
        const int symbol = symbol_intern(reading, name, strlen(name), place);
        if (symbol < 0)
            return -1;
        reading->maze->sheet.symbols.items[symbol].role = ROLE_FLOOR;
        fields->number_symbol = symbol;
    }
    return fields->number_symbol;
}

static bool is_given(const struct reading *reading, struct slice text) {
    char symbol[SYMBOL_BYTES] = "";
    memcpy(symbol, text.text, MIN(text.size, sizeof symbol - 1));
    return symbol_is_given(reading->options, symbol);
}

/* Interns a field that is not empty, and returns its symbol or -1. The spellings 1, 1.0 and 1e0 are one
 * symbol. */
static int symbol_of_field(struct fields *fields, struct slice text, struct place place) {
    /* Numbers must leave some symbols for the walls and marks that come later in the file. */
    enum { MOST_NUMBER_SYMBOLS = MOST_SYMBOLS - 56, LONGEST_NUMBER = 64 };
    assert(text.size > 0);
    struct reading *reading = fields->reading;
    char digits[LONGEST_NUMBER] = "";
    const struct slice bare = without_path_star(text);
    double number = 0;
    if (text.size >= sizeof digits || !tokens_number(fields->tokens, (struct field){bare, place}, &number) ||
        isinf(number)) {
        const struct slice word =
            fields->missing.size && is_missing(bare) && !is_given(reading, text) ? fields->missing : text;
        return symbol_intern(reading, word.text, word.size, place);
    }
    reading->is_our_output |= bare.size < text.size;
    for (size_t i = 0; i < bare.size; i++)
        digits[i] = (char)(text.text[i] == ',' ? '.' : text.text[i]);
    if (is_letter((uint8_t)digits[0])) /* it is wrapped, as in np.float64(2.5) */
        snprintf(digits, sizeof digits, "%.17g", number);
    if (number == floor(number) && fabs(number) < 1e15 && !symbol_is_given(reading->options, digits))
        snprintf(digits, sizeof digits, "%.0f", number + 0.0); /* adding 0 turns -0 into 0 */
    if (is_cost(number) &&
        (strlen(digits) >= SYMBOL_BYTES || reading->maze->sheet.symbols.count >= MOST_NUMBER_SYMBOLS) &&
        !symbol_is_given(reading->options, digits))
        return store_number(fields, number, place);
    return symbol_intern(reading, digits, strlen(digits), place);
}

/* Returns -1 on failure. */
static int find_symbol_of(struct fields *fields, struct field field) {
    const struct slice text = field.text.size ? trimmed(field.text) : fields->missing;
    fields->has_written_blanks |= field.text.size && !text.size;
    size_t hash = 0;
    for (size_t i = 0; i < text.size; i++)
        hash = hash * 31 + (uint8_t)text.text[i];
    struct known_field *known = &fields->known[hash % COUNT_OF(fields->known)];
    if (!text.size)
        return SPACE_SYMBOL;
    if (known->size != text.size || memcmp(known->text, text.text, text.size) != 0) {
        const int symbol = symbol_of_field(fields, text, field.place);
        if (symbol <= 0 || symbol == fields->number_symbol || text.size > sizeof known->text)
            return symbol;
        *known = (struct known_field){.size = (uint8_t)text.size, .symbol = (uint8_t)symbol};
        memcpy(known->text, text.text, text.size);
    }
    field_run_learn(&fields->run, text, known->symbol);
    return known->symbol;
}

/* Adds a field to the row in hand, and then any run of like ones. `last` is the place of the one before. */
static bool add_fields(struct fields *fields, struct field field, struct place *last) {
    struct pool *scratch = &fields->reading->scratch;
    const size_t x = fields->symbols.count;
    const size_t room = x + 1 + fields->tokens->rest.size + ROW_SLACK;
    const int symbol = find_symbol_of(fields, field);
    if (symbol < 0 || !LIST_RESERVE(scratch, &fields->symbols, room) ||
        !LIST_RESERVE(scratch, &fields->steps, room))
        return false;
    const size_t step = field.place.line == last->line ? field.place.column - last->column : 0;
    const size_t more =
        field_run_take(&fields->run, fields->tokens, field, step, fields->symbols.items + x + 1);
    fields->symbols.items[x] = (uint8_t)symbol;
    fields->steps.items[x] = (uint8_t)(step <= UINT8_MAX ? step : 0);
    if (more)
        memset(fields->steps.items + x + 1, (int)fields->run.pitch, more);
    fields->symbols.count += 1 + more;
    *last = (struct place){field.place.line, field.place.column + more * fields->run.pitch};
    return true;
}

static bool finish_row(struct fields *fields, struct place first) {
    const uint8_t *symbols = fields->symbols.items;
    const uint8_t *steps = fields->steps.items;
    struct packed_rows *all_steps = &fields->reading->maze->sheet.steps;
    const size_t count = fields->symbols.count;
    const bool is_even = count < 2 || (steps[1] && memcmp(steps + 1, steps + 2, count - 2) == 0);
    struct table_row row = {{(uint32_t)first.line, (uint32_t)first.column,
                             !is_even    ? 0
                             : count < 2 ? 1
                                         : steps[1],
                             (uint32_t)all_steps->rows},
                            (uint32_t)fields->store->rows,
                            fields->total,
                            count,
                            0,
                            count,
                            count};
    if (memchr(symbols, SPACE_SYMBOL, count))
        for (size_t x = 0; x < count; x++)
            row.filled -= symbols[x] == SPACE_SYMBOL;
    while (row.right && symbols[row.right - 1] == SPACE_SYMBOL)
        row.right--;
    while (row.left < row.right && symbols[row.left] == SPACE_SYMBOL)
        row.left++;
    fields->total += count;
    fields->symbols.count = 0;
    return LIST_PUSH(&fields->reading->scratch, &fields->rows, row) &&
           packed_rows_add(fields->store, symbols, count) &&
           (is_even || packed_rows_add(all_steps, steps, count));
}

static bool take_records(struct fields *fields, size_t indent) {
    struct tokens *tokens = fields->tokens;
    if (!LIST_RESERVE(&fields->reading->scratch, &fields->symbols, ROW_SLACK))
        return false;
    while (tokens_next_record(tokens)) {
        struct place first = {tokens->place.line, 0};
        struct place last = NOWHERE;
        struct field field;
        tokens_advance(tokens, MIN(indent, tokens->rest.size));
        for (size_t i = 0; i < fields->table->index_columns; i++)
            tokens_next_field(tokens, &field);
        while (tokens_next_field(tokens, &field)) {
            first = fields->symbols.count ? first : field.place;
            if (!add_fields(fields, field, &last))
                return false;
        }
        if (!finish_row(fields, first))
            return false;
    }
    return tokens_finish(tokens);
}

/* The columns and rows that hold every field that is not empty. */
struct extent {
    size_t left, right, top, bottom; /* `right` and `bottom` are just outside */
    size_t longest;                  /* the most fields in a row */
};

/* `x` counts from the first column that has not been dropped. */
static int symbol_at(const struct fields *fields, size_t x, size_t y) {
    const struct table_row row = fields->rows.items[y];
    const struct packed_row symbols = row_cursor_read(&(struct row_cursor){fields->store, 0}, row.number);
    return x < row.count ? row_byte(symbols, fields->reading->maze->sheet.left_fields + x) : SPACE_SYMBOL;
}

static struct extent extent_of(const struct fields *fields) {
    struct extent extent = {.left = SIZE_MAX, .top = SIZE_MAX};
    for (size_t y = 0; y < fields->rows.count; y++) {
        const struct table_row row = fields->rows.items[y];
        const size_t left = fields->has_written_blanks ? 0 : row.left;
        const size_t right = fields->has_written_blanks ? row.count : row.right;
        extent.longest = MAX(extent.longest, row.count);
        if (right)
            extent = (struct extent){MIN(extent.left, left), MAX(extent.right, right), MIN(extent.top, y),
                                     y + 1, extent.longest};
    }
    return extent;
}

static void drop_columns(struct fields *fields, size_t count) {
    fields->reading->maze->sheet.left_fields = count;
    for (struct table_row *row = fields->rows.items; row != LIST_END(&fields->rows); row++)
        row->count -= MIN(count, row->count);
}

/* An empty field is a cell if some row mixes empty fields with full ones. */
static bool mixes_blanks(const struct fields *fields, size_t width) {
    for (const struct table_row *row = fields->rows.items; row != LIST_END(&fields->rows); row++)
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

/* Whether empty fields beside the maze could be walked on: they are floor, or nothing else could be, and no
 * outer wall shows in the corners. The columns on the left have been dropped. */
static bool is_open_ground(const struct fields *fields, struct extent extent) {
    const struct sheet *sheet = &fields->reading->maze->sheet;
    const size_t last = extent.right - extent.left - 1;
    const int corner = symbol_at(fields, 0, extent.top);
    const int alike = (symbol_at(fields, last, extent.top) == corner) +
                      (symbol_at(fields, 0, extent.bottom - 1) == corner) +
                      (symbol_at(fields, last, extent.bottom - 1) == corner);
    return (fields->blanks_are_floor || !has_other_floor(sheet)) && (corner == SPACE_SYMBOL || alike < 3);
}

/* In CSV a blank line is not a row. A row of empty fields is one if they are floor, or the index labels it.
 */
static void drop_empty_rows(struct fields *fields, size_t top, bool keeps_edges) {
    struct table_row *rows = fields->rows.items;
    const bool are_floor = fields->blanks_are_floor || !has_other_floor(&fields->reading->maze->sheet);
    size_t kept = 0;
    for (size_t y = 0; y < fields->rows.count; y++) {
        if (rows[y].filled || (rows[y].count && (are_floor || keeps_edges)))
            rows[kept++] = rows[y];
        else if (rows[y].count && y > top)
            doubt(fields->reading, (struct place){rows[y].line.line, 1},
                  "this row of empty fields could be floor, wall or no row at all; say --open=nan or "
                  "--walls=nan, "
                  "or remove it");
    }
    fields->rows.count = kept;
}

/* Drops the empty fields round the maze, and finds its width. A spreadsheet writes those above and to the
 * left of wherever the maze was put, but stops at its last cell. So on open ground the others are kept. */
static bool trim(struct fields *fields, size_t empty_line_above, size_t *width) {
    struct reading *reading = fields->reading;
    const char separator = fields->tokens->separator;
    struct extent extent = extent_of(fields);
    if (!extent.right)
        return FAIL_AT(reading->error, NOWHERE, "the table has no cells");
    /* Labels show where the table's edges are, so nothing within them is a margin. */
    const bool is_labelled = fields->table->has_header && fields->table->index_columns;
    if (is_labelled)
        extent =
            (struct extent){0, MAX(extent.right, fields->table->named_columns), 0, fields->rows.count, 0};
    drop_columns(fields, extent.left);
    *width = extent.right - extent.left;
    fields->blanks_are_floor |= fields->has_written_blanks || mixes_blanks(fields, *width);
    if (separator != ',' && separator != ';')
        return true;
    const bool is_open = !is_labelled && !reading->frame.size_count && is_open_ground(fields, extent);
    const bool keeps_rows = is_open && extent.bottom < fields->rows.count;
    const struct place corner = {fields->rows.items[extent.top].line.line, 1};
    /* Some programs end every row with a separator, so one empty column alone may be no more than that. */
    const bool keeps_columns = is_open && extent.longest > extent.right + 1;
    const bool drops_column = is_open && extent.longest == extent.right + 1;
    fields->blanks_are_floor |= keeps_rows || keeps_columns;
    fields->rows.count = keeps_rows ? fields->rows.count : extent.bottom;
    *width = keeps_columns ? extent.longest - extent.left : *width;
    drop_empty_rows(fields, extent.top, is_labelled);
    if (is_open && (extent.left || empty_line_above || drops_column))
        doubt(reading, empty_line_above ? (struct place){empty_line_above, 1} : corner,
              "the empty fields %s the maze could be floor or no part of it; say --open=nan if they are "
              "floor, or "
              "remove them",
              empty_line_above ? "above" : "beside");
    return true;
}

/* Rows may be short only where an empty field is a cell, since its separators may have been stripped. */
static bool check_lengths(const struct fields *fields, size_t width) {
    const struct table_row *rows = fields->rows.items;
    size_t usual = 0;
    size_t lead = 0;
    /* Boyer and Moore's majority vote finds the usual length, so that the odd row is the one that
     * is blamed. */
    for (size_t y = 0; y < fields->rows.count; y++) {
        const size_t count = MIN(rows[y].count, width);
        usual = lead ? usual : count;
        lead = count == usual ? lead + 1 : lead - 1;
    }
    const bool may_be_short =
        fields->blanks_are_floor || (fields->missing.size && fields->tokens->separator == '\t');
    for (size_t y = 0; y < fields->rows.count && !may_be_short; y++)
        if (MIN(rows[y].count, width) != usual)
            return FAIL_AT(fields->reading->error, ((struct place){rows[y].line.line, 1}),
                           "this row has %zu cells, but others have %zu", MIN(rows[y].count, width), usual);
    return true;
}

/* Copies the fields that are cells to a tape of their own. */
static bool take_cells(struct fields *fields, size_t width) {
    struct reading *reading = fields->reading;
    struct sheet *sheet = &reading->maze->sheet;
    struct packed_rows *cells = &reading->stores[1];
    struct row_cursor head = {fields->store, 0};
    const size_t height = fields->rows.count;
    if (!check_cell_count(reading, width, height))
        return false;
    uint8_t *symbols =
        pool_alloc(&reading->scratch, sheet->left_fields + MAX(fields->store->longest, width) + ROW_SLACK, 1);
    sheet->table_lines = pool_alloc(&reading->maze->pool, height, sizeof *sheet->table_lines);
    if (fields->number_symbol)
        sheet->numbers = pool_zeroed(&reading->maze->pool, width * height, sizeof *sheet->numbers);
    const int padding = fields->missing.size
                            ? symbol_intern(reading, fields->missing.text, fields->missing.size, NOWHERE)
                            : SPACE_SYMBOL;
    if (!symbols || !sheet->table_lines || (fields->number_symbol && !sheet->numbers) || padding < 0)
        return false;
    for (size_t y = 0; y < height; y++) {
        const struct table_row row = fields->rows.items[y];
        uint8_t *kept = symbols + sheet->left_fields;
        sheet->table_lines[y] = row.line;
        row_unpack(row_cursor_read(&head, row.number), symbols);
        memset(kept + MIN(row.count, width), padding, width - MIN(row.count, width));
        for (size_t x = 0; fields->number_symbol && x < width; x++)
            if (kept[x] == fields->number_symbol)
                sheet->numbers[y * width + x] = fields->numbers.items[row.first + sheet->left_fields + x];
        if (!packed_rows_add(cells, kept, width))
            return false;
    }
    packed_rows_release(fields->store);
    reading->has_empty_fields = !fields->has_written_blanks && fields->tokens->separator != EVERY_SECOND;
    return census_take(reading, (struct coded_rows){cells, 0, height, width, NULL}, false);
}

/* Two columns of numbers are usually points, and three are points or edges. Ends on the grid show that they
 * are not. */
static void doubt_if_points(struct reading *reading, const struct table *table) {
    const struct sheet *sheet = &reading->maze->sheet;
    const maze_reader *options = reading->options;
    bool has_more_than_bits = sheet->numbers != NULL;
    if (options->dialect != AUTO_DIALECT || options->has_header || options->has_index)
        return;
    EACH_SYMBOL (symbol, sheet) {
        double number = 0;
        const bool is_number = parse_finite((struct slice){symbol->text, strlen(symbol->text)}, &number);
        if (symbol->count && !is_number && symbol->role == ROLE_UNKNOWN)
            return;
        has_more_than_bits |= symbol->count && is_number && number != 0 && number != 1 &&
                              !symbol_is_given(options, symbol->text);
    }
    const bool is_narrow = sheet->width > 1 && sheet->width <= 3 && sheet->height >= sheet->width + 2;
    if (table->names_points || (is_narrow && has_more_than_bits && !options->start.dimensions))
        doubt(reading, NOWHERE,
              "these %" PRId32
              " columns of numbers look like a list of points or of edges, not a grid; if they are "
              "a grid, say --input=table, and if they are edges, --input=edges",
              sheet->width);
}

bool fields_to_sheet(struct reading *reading, struct table *table, struct table_style style) {
    struct tokens *tokens = &table->rows;
    struct fields fields = {reading,
                            table,
                            tokens,
                            given_missing_value(reading->options),
                            .store = &reading->stores[0],
                            .blanks_are_floor = tokens->separator == EVERY_SECOND};
    struct sheet *sheet = &reading->maze->sheet;
    size_t width = 0;
    packed_rows_release(fields.store); /* a table needs no characters */
    tokens->pool = &reading->scratch;
    sheet->layout = TABULAR;
    sheet->separator = style.drawn_separator;
    sheet->steps.pool = &reading->maze->pool;
    fields.run.symbols[' '] = tokens->separator == EVERY_SECOND ? 1 + SPACE_SYMBOL : 0;
    if (symbol_intern(reading, " ", 1, NOWHERE) != SPACE_SYMBOL || !take_records(&fields, style.indent) ||
        !trim(&fields, style.empty_line_above, &width) || !check_lengths(&fields, width) ||
        !take_cells(&fields, width))
        return false;
    doubt_if_points(reading, table);
    return true;
}

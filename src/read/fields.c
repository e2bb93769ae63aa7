#include "read/fields.h"

#include "read/cells.h"
#include "read/notes.h"
#include "read/numbering.h"
#include "read/symbols.h"

#include <math.h>
#include <stdio.h>

struct table_row {
    size_t line;
    size_t first, count; /* its fields, in the lists below */
};

struct fields {
    struct reading *reading;
    struct tokens *tokens;
    LIST(struct table_row) rows;
    LIST(uint8_t) symbols;  /* of each field */
    LIST(uint32_t) columns; /* of each field in its line, for messages */
    /* Once the symbols run short, all further costs share `number_symbol`, which is 0 until then. Only the
     * fields that hold that symbol have an entry in `numbers`. */
    LIST(double) numbers;
    int number_symbol;
    uint8_t cache[512];      /* the symbol that was last seen with each hash */
    bool has_written_blanks; /* a field such as " " was seen, so blank fields are cells even at the edge */
    bool blanks_are_floor;   /* so rows may be short */
};

/* Stores the cost of the field that is being added, and returns the symbol that such costs share, or -1. */
static int store_number(struct fields *fields, double number, struct place place) {
    static const char name[] = "other numbers";
    struct reading *reading = fields->reading;
    if (!LIST_RESERVE(&reading->scratch, &fields->numbers, fields->symbols.count + 1))
        return -1;
    fields->numbers.items[fields->symbols.count] = number;
    if (!fields->number_symbol) {
        const int symbol = symbol_intern(reading, name, strlen(name), place);
        if (symbol < 0)
            return -1;
        reading->maze->sheet.symbols.items[symbol].role = ROLE_FLOOR;
        fields->number_symbol = symbol;
    }
    return fields->number_symbol;
}

/* Interns a field that is not empty, and returns its symbol or -1. The spellings 1, 1.0 and 1e0 are one
 * symbol. A star after a number is a path that was drawn over it, and is dropped. */
static int symbol_of_field(struct fields *fields, struct line text, struct place place) {
    /* Numbers must leave some symbols for the walls and marks that come later in the file. */
    enum { MOST_NUMBER_SYMBOLS = MOST_SYMBOLS - 56, LONGEST_NUMBER = 64 };
    assert(text.size > 0);
    struct reading *reading = fields->reading;
    char digits[LONGEST_NUMBER] = "";
    const struct line bare = {text.text, text.size - (text.text[text.size - 1] == '*')};
    double number = 0;
    if (text.size >= sizeof digits || !tokens_number(fields->tokens, (struct field){bare, place}, &number) ||
        isinf(number))
        return symbol_intern(reading, text.text, text.size, place);
    for (size_t i = 0; i < bare.size; i++)
        digits[i] = (char)(text.text[i] == ',' ? '.' : text.text[i]);
    if (number == floor(number) && fabs(number) < 1e15 && !symbol_is_given(reading->options, digits))
        snprintf(digits, sizeof digits, "%.0f", number + 0.0); /* adding 0 turns -0 into 0 */
    if (is_cost(number) &&
        (strlen(digits) >= SYMBOL_BYTES || reading->maze->sheet.symbols.count >= MOST_NUMBER_SYMBOLS) &&
        !symbol_is_given(reading->options, digits))
        return store_number(fields, number, place);
    return symbol_intern(reading, digits, strlen(digits), place);
}

static bool add_field(struct fields *fields, struct line text, struct place place) {
    struct reading *reading = fields->reading;
    assert(fields->rows.count > 0);
    int symbol = SPACE_SYMBOL;
    fields->has_written_blanks |= text.size && !trimmed(text).size;
    text = trimmed(text);
    if (text.size) {
        size_t hash = 0;
        for (size_t i = 0; i < text.size; i++)
            hash = hash * 31 + (uint8_t)text.text[i];
        uint8_t *cached = &fields->cache[hash % sizeof fields->cache];
        const char *known = reading->maze->sheet.symbols.items[*cached].text;
        const bool is_known = *cached != fields->number_symbol && strlen(known) == text.size &&
                              memcmp(known, text.text, text.size) == 0;
        symbol = is_known ? *cached : symbol_of_field(fields, text, place);
        if (symbol < 0)
            return false;
        *cached = (uint8_t)symbol;
    }
    fields->rows.items[fields->rows.count - 1].count++;
    return LIST_PUSH(&reading->scratch, &fields->symbols, (uint8_t)symbol) &&
           LIST_PUSH(&reading->scratch, &fields->columns, (uint32_t)place.column);
}

static bool take_records(struct fields *fields, size_t indent, bool has_index) {
    struct tokens *tokens = fields->tokens;
    while (tokens_next_record(tokens)) {
        const struct table_row row = {tokens->place.line, fields->symbols.count, 0};
        struct field field;
        if (!LIST_PUSH(&fields->reading->scratch, &fields->rows, row))
            return false;
        tokens_advance(tokens, MIN(indent, tokens->rest.size));
        if (has_index)
            tokens_next_field(tokens, &field);
        while (tokens_next_field(tokens, &field))
            if (!add_field(fields, field.text, field.place))
                return false;
    }
    return tokens_finish(tokens);
}

/* The columns and rows that hold every field that is not empty. */
struct extent {
    size_t left, right, top, bottom; /* `right` and `bottom` are just outside */
    size_t longest;                  /* the most fields in a row */
};

static int symbol_at(const struct fields *fields, size_t x, size_t y) {
    const struct table_row row = fields->rows.items[y];
    return x < row.count ? fields->symbols.items[row.first + x] : SPACE_SYMBOL;
}

static struct extent extent_of(const struct fields *fields) {
    struct extent extent = {.left = SIZE_MAX, .top = SIZE_MAX};
    for (size_t y = 0; y < fields->rows.count; y++) {
        size_t left = 0;
        size_t right = fields->rows.items[y].count;
        extent.longest = MAX(extent.longest, right);
        while (!fields->has_written_blanks && right && symbol_at(fields, right - 1, y) == SPACE_SYMBOL)
            right--;
        while (!fields->has_written_blanks && left < right && symbol_at(fields, left, y) == SPACE_SYMBOL)
            left++;
        if (right)
            extent = (struct extent){MIN(extent.left, left), MAX(extent.right, right), MIN(extent.top, y),
                                     y + 1, extent.longest};
    }
    return extent;
}

static void drop_columns(struct fields *fields, size_t count) {
    for (struct table_row *row = fields->rows.items; row < fields->rows.items + fields->rows.count; row++) {
        row->first += MIN(count, row->count);
        row->count -= MIN(count, row->count);
    }
}

static size_t count_blanks(const struct fields *fields, struct table_row row, size_t width) {
    size_t blanks = 0;
    for (size_t x = 0; x < MIN(row.count, width); x++)
        blanks += fields->symbols.items[row.first + x] == SPACE_SYMBOL;
    return blanks;
}

/* An empty field is a cell if some row mixes empty fields with full ones. */
static bool mixes_blanks(const struct fields *fields, size_t width) {
    for (size_t y = 0; y < fields->rows.count; y++) {
        const size_t blanks = count_blanks(fields, fields->rows.items[y], width);
        if (blanks && blanks < MIN(fields->rows.items[y].count, width))
            return true;
    }
    return false;
}

/* Whether empty fields beside the maze could be walked on: they are floor, or nothing else could be, and no
 * outer wall shows in the corners. The columns on the left have been dropped. */
static bool is_open_ground(const struct fields *fields, struct extent extent) {
    const struct sheet *sheet = &fields->reading->maze->sheet;
    const size_t last = extent.right - extent.left - 1;
    const int corner = symbol_at(fields, 0, extent.top);
    bool has_other_floor = false;
    for (size_t i = SPACE_SYMBOL + 1; i < sheet->symbols.count; i++)
        has_other_floor |= symbol_wall_rank(sheet->symbols.items[i].text) < RANK_CROSS &&
                           symbol_usual_role(sheet->symbols.items[i].text) < ROLE_START;
    const int alike = (symbol_at(fields, last, extent.top) == corner) +
                      (symbol_at(fields, 0, extent.bottom - 1) == corner) +
                      (symbol_at(fields, last, extent.bottom - 1) == corner);
    return (fields->blanks_are_floor || !has_other_floor) && (corner == SPACE_SYMBOL || alike < 3);
}

/* In CSV a blank line is not a row. Nor is a row of empty fields, unless those are floor. */
static void drop_empty_rows(struct fields *fields, size_t width) {
    struct table_row *rows = fields->rows.items;
    size_t kept = 0;
    for (size_t y = 0; y < fields->rows.count; y++)
        if (count_blanks(fields, rows[y], width) < MIN(rows[y].count, width) ||
            (rows[y].count && fields->blanks_are_floor))
            rows[kept++] = rows[y];
    fields->rows.count = kept;
}

/* Drops the empty fields round the maze, and finds its width. A spreadsheet writes those above and to the
 * left of wherever the maze was put, but stops at its last cell. So on open ground the others are kept. */
static bool trim(struct fields *fields, size_t empty_line_above, size_t *width) {
    struct reading *reading = fields->reading;
    const char separator = fields->tokens->separator;
    const struct extent extent = extent_of(fields);
    if (!extent.right)
        return FAIL_AT(reading->error, NOWHERE, "the table has no cells");
    drop_columns(fields, extent.left);
    *width = extent.right - extent.left;
    fields->blanks_are_floor |= fields->has_written_blanks || mixes_blanks(fields, *width);
    if (separator != ',' && separator != ';')
        return true;
    const bool is_open = !reading->frame.size_count && is_open_ground(fields, extent);
    const bool keeps_rows = is_open && extent.bottom < fields->rows.count;
    const struct place corner = {fields->rows.items[extent.top].line, 1};
    /* Some programs end every row with a separator, so one empty column alone may be no more than that. */
    const bool keeps_columns = is_open && extent.longest > extent.right + 1;
    const bool drops_column = is_open && extent.longest == extent.right + 1;
    fields->blanks_are_floor |= keeps_rows || keeps_columns;
    fields->rows.count = keeps_rows ? fields->rows.count : extent.bottom;
    *width = keeps_columns ? extent.longest - extent.left : *width;
    drop_empty_rows(fields, *width);
    return !is_open || !(extent.left || empty_line_above || drops_column) ||
           warn(reading, empty_line_above ? (struct place){empty_line_above, 1} : corner,
                "leaving out the empty fields %s the maze; if they are floor, write \" \" in them",
                empty_line_above ? "above" : "beside");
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
    for (size_t y = 0; y < fields->rows.count && !fields->blanks_are_floor; y++)
        if (MIN(rows[y].count, width) != usual)
            return FAIL_AT(fields->reading->error, ((struct place){rows[y].line, 1}),
                           "this row has %zu cells, but others have %zu", MIN(rows[y].count, width), usual);
    return true;
}

static bool fill_sheet(const struct fields *fields, size_t width) {
    maze *m = fields->reading->maze;
    struct sheet *sheet = &m->sheet;
    const size_t height = fields->rows.count;
    sheet->lines = pool_alloc(&m->pool, height, sizeof *sheet->lines);
    sheet->columns = pool_zeroed(&m->pool, width * height, sizeof *sheet->columns);
    if (fields->number_symbol)
        sheet->numbers = pool_zeroed(&m->pool, width * height, sizeof *sheet->numbers);
    if (!sheet->lines || !sheet->columns || (fields->number_symbol && !sheet->numbers))
        return false;
    for (size_t y = 0; y < height; y++) {
        const struct table_row row = fields->rows.items[y];
        uint8_t *symbols = sheet_row(sheet, (int32_t)y);
        sheet->lines[y] = (uint32_t)row.line;
        for (size_t x = 0, cell = y * width; x < width; x++, cell++) {
            if (x < row.count) {
                symbols[x] = fields->symbols.items[row.first + x];
                sheet->columns[cell] = fields->columns.items[row.first + x];
            }
            if (fields->number_symbol && symbols[x] == fields->number_symbol)
                sheet->numbers[cell] = fields->numbers.items[row.first + x];
            symbol_count_use(&sheet->symbols.items[symbols[x]],
                             (struct place){row.line, sheet->columns[cell]});
        }
    }
    return true;
}

bool fields_to_sheet(struct reading *reading, struct tokens *tokens, struct table_style style) {
    struct fields fields = {reading, tokens, .blanks_are_floor = tokens->separator == EVERY_SECOND};
    bool has_index = false;
    size_t width = 0;
    tokens->pool = &reading->scratch;
    reading->maze->sheet.layout = TABULAR;
    reading->maze->sheet.separator = style.drawn_separator;
    return symbol_intern(reading, " ", 1, NOWHERE) == SPACE_SYMBOL &&
           numbering_skip(reading, tokens, &has_index) && take_records(&fields, style.indent, has_index) &&
           trim(&fields, style.empty_line_above, &width) && check_lengths(&fields, width) &&
           cells_begin(reading, width, fields.rows.count) && fill_sheet(&fields, width);
}

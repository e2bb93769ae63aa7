#include "read/fields.h"

#include "read/cells.h"
#include "read/notes.h"
#include "read/symbols.h"

#include <math.h>
#include <stdio.h>

bool fields_begin(struct fields *fields, struct reading *reading) {
    *fields = (struct fields){.reading = reading};
    return symbol_intern(reading, " ", 1, NOWHERE) == SPACE_SYMBOL;
}

bool fields_begin_row(struct fields *fields, size_t line) {
    return LIST_PUSH(&fields->reading->scratch, &fields->rows,
                     ((struct table_row){line, fields->symbols.count, 0}));
}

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
    const size_t size = MIN(text.size - (text.text[text.size - 1] == '*'), sizeof digits - 1);
    for (size_t i = 0; i < size; i++)
        digits[i] = (char)(text.text[i] == ',' && fields->decimal_commas ? '.' : text.text[i]);
    double number = 0;
    if (text.size >= sizeof digits || !parse_finite((struct line){digits, size}, &number))
        return symbol_intern(reading, text.text, text.size, place);
    if (number == floor(number) && fabs(number) < 1e15 && !symbol_is_given(reading->options, digits))
        snprintf(digits, sizeof digits, "%.0f", number + 0.0); /* adding 0 turns -0 into 0 */
    if (is_cost(number) &&
        (strlen(digits) >= SYMBOL_BYTES || reading->maze->sheet.symbols.count >= MOST_NUMBER_SYMBOLS) &&
        !symbol_is_given(reading->options, digits))
        return store_number(fields, number, place);
    return symbol_intern(reading, digits, strlen(digits), place);
}

bool fields_add(struct fields *fields, struct line text, struct place place) {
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

/* The number that a field holds, or -1 if it holds something else. */
static double number_in(const struct fields *fields, size_t field) {
    const int symbol = fields->symbols.items[field];
    const char *text = fields->reading->maze->sheet.symbols.items[symbol].text;
    double number = 0;
    if (symbol && symbol == fields->number_symbol)
        return fields->numbers.items[field];
    return parse_finite((struct line){text, strlen(text)}, &number) ? number : -1;
}

static void drop_columns(struct fields *fields, size_t count) {
    for (struct table_row *row = fields->rows.items; row < fields->rows.items + fields->rows.count; row++) {
        row->first += MIN(count, row->count);
        row->count -= MIN(count, row->count);
    }
}

/* A data frame is saved with a first row that numbers its columns from 0. If the corner is empty, its
 * first column numbers the rows too. Neither is part of the maze, unless an option gives 2 a meaning as a
 * cell. */
static bool drop_numbering(struct fields *fields) {
    enum { FEWEST = 4 };
    const struct table_row *top = fields->rows.items;
    const size_t corner = top->count && fields->symbols.items[top->first] == SPACE_SYMBOL;
    bool numbered = fields->rows.count > 1 && top->count + corner >= FEWEST &&
                    !symbol_is_given(fields->reading->options, "2");
    for (size_t x = corner; x < top->count && numbered; x++)
        numbered = number_in(fields, top->first + x) == (double)(x - corner);
    for (size_t y = 1; corner && y < fields->rows.count && numbered; y++)
        numbered = top[y].count && number_in(fields, top[y].first) == (double)(y - 1);
    if (!numbered)
        return true;
    fields->rows.items++;
    fields->rows.count--;
    drop_columns(fields, corner);
    return explain(fields->reading, "heading: line %zu numbers the columns", top->line);
}

/* Drops the empty columns on the left, and returns the width without those on the right. */
static size_t trim_columns(struct fields *fields) {
    size_t left = SIZE_MAX;
    size_t right = 0;
    for (const struct table_row *row = fields->rows.items; row < fields->rows.items + fields->rows.count;
         row++) {
        for (size_t x = 0; x < row->count; x++) {
            if (fields->symbols.items[row->first + x] != SPACE_SYMBOL || fields->has_written_blanks) {
                left = MIN(left, x);
                right = MAX(right, x + 1);
            }
        }
    }
    drop_columns(fields, left);
    return right ? right - left : 0;
}

static size_t count_blanks(const struct fields *fields, struct table_row row, size_t width) {
    size_t blanks = 0;
    for (size_t x = 0; x < MIN(row.count, width); x++)
        blanks += fields->symbols.items[row.first + x] == SPACE_SYMBOL;
    return blanks;
}

/* In CSV a blank line is not a row. Nor is a row of empty fields, unless other rows mix empty fields with
 * full ones, which shows that an empty field is a cell. */
static void drop_empty_rows(struct fields *fields, size_t width) {
    struct table_row *rows = fields->rows.items;
    for (size_t y = 0; y < fields->rows.count; y++) {
        const size_t blanks = count_blanks(fields, rows[y], width);
        fields->blanks_are_floor |= blanks && blanks < MIN(rows[y].count, width);
    }
    size_t kept = 0;
    for (size_t y = 0; y < fields->rows.count; y++)
        if (!fields->is_csv || count_blanks(fields, rows[y], width) < MIN(rows[y].count, width) ||
            (rows[y].count && fields->blanks_are_floor))
            rows[kept++] = rows[y];
    fields->rows.count = kept;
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

bool fields_to_sheet(struct fields *fields, const char *separator) {
    struct reading *reading = fields->reading;
    if (fields->rows.count && !drop_numbering(fields))
        return false;
    const size_t width = trim_columns(fields);
    if (width == 0)
        return FAIL_AT(reading->error, NOWHERE, "the table has no cells");
    fields->blanks_are_floor |= fields->has_written_blanks;
    drop_empty_rows(fields, width);
    reading->maze->sheet.layout = TABULAR;
    reading->maze->sheet.separator = separator;
    return check_lengths(fields, width) && cells_begin(reading, width, fields->rows.count) &&
           fill_sheet(fields, width);
}

#include "read/dialect/table.h"

#include <math.h>
#include <stdio.h>

bool fields_begin(struct fields *fields, struct reading *reading) {
    *fields = (struct fields){.reading = reading};
    return symbol_index(reading, " ", 1, NOWHERE) == SPACE_SYMBOL;
}

bool fields_begin_row(struct fields *fields, size_t line) {
    return LIST_PUSH(&fields->reading->scratch, &fields->rows,
                     ((struct table_row){line, fields->symbols.count, 0}));
}

static int number_symbol(struct fields *fields, double number, struct place place) {
    struct reading *reading = fields->reading;
    if (!LIST_RESERVE(&reading->scratch, &fields->numbers, fields->symbols.count + 1))
        return -1;
    fields->numbers.items[fields->symbols.count] = number;
    if (!fields->number_symbol &&
        (fields->number_symbol = symbol_index(reading, "other numbers", strlen("other numbers"), place)) > 0)
        reading->maze->sheet.symbols.items[fields->number_symbol].role = ROLE_FLOOR;
    return fields->number_symbol;
}

/* 1, 1.0 and 1e0 are one symbol. A star after a number is a path that was drawn over it. */
static int symbol_of_field(struct fields *fields, struct line text, struct place place) {
    enum { MOST_NUMBER_SYMBOLS = MOST_SYMBOLS - 56, LONGEST_NUMBER = 64 };
    struct reading *reading = fields->reading;
    char digits[LONGEST_NUMBER] = "";
    const size_t size = MIN(text.size - (text.text[text.size - 1] == '*'), sizeof digits - 1);
    for (size_t i = 0; i < size; i++)
        digits[i] = (char)(text.text[i] == ',' && fields->decimal_commas ? '.' : text.text[i]);
    double number = 0;
    if (text.size >= sizeof digits || !is_number((struct line){digits, size}, &number))
        return symbol_index(reading, text.text, text.size, place);
    if (number == floor(number) && fabs(number) < 1e15 && !symbol_is_given(reading->options, digits))
        snprintf(digits, sizeof digits, "%.0f", number + 0.0);
    if (is_cost(number) &&
        (strlen(digits) >= SYMBOL_BYTES || reading->maze->sheet.symbols.count >= MOST_NUMBER_SYMBOLS) &&
        !symbol_is_given(reading->options, digits))
        return number_symbol(fields, number, place);
    return symbol_index(reading, digits, strlen(digits), place);
}

bool fields_add(struct fields *fields, struct line text, struct place place) {
    struct reading *reading = fields->reading;
    int symbol = SPACE_SYMBOL;
    fields->has_written_blanks |= text.size && !trimmed(text).size;
    text = trimmed(text);
    if (text.size) {
        size_t hash = 0;
        for (size_t i = 0; i < text.size; i++)
            hash = hash * 31 + (uint8_t)text.text[i];
        uint8_t *recent = &fields->recent[hash % sizeof fields->recent];
        const char *known = reading->maze->sheet.symbols.items[*recent].text;
        const bool is_known = *recent != fields->number_symbol && strlen(known) == text.size &&
                              memcmp(known, text.text, text.size) == 0;
        if ((symbol = is_known ? *recent : symbol_of_field(fields, text, place)) < 0)
            return false;
        *recent = (uint8_t)symbol;
    }
    fields->rows.items[fields->rows.count - 1].count++;
    return LIST_PUSH(&reading->scratch, &fields->symbols, (uint8_t)symbol) &&
           LIST_PUSH(&reading->scratch, &fields->columns, (uint32_t)place.column);
}

static double number_in(const struct fields *fields, size_t field) {
    const int symbol = fields->symbols.items[field];
    const char *text = fields->reading->maze->sheet.symbols.items[symbol].text;
    double number = 0;
    if (symbol && symbol == fields->number_symbol)
        return fields->numbers.items[field];
    return is_number((struct line){text, strlen(text)}, &number) ? number : -1;
}

static void drop_columns(struct fields *fields, size_t count) {
    for (struct table_row *row = fields->rows.items; row < fields->rows.items + fields->rows.count; row++) {
        row->first += MIN(count, row->count);
        row->count -= MIN(count, row->count);
    }
}

/* A data frame is saved with its columns numbered from 0, and with its rows too if the corner is empty. */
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

/* Empty columns on either side are no part of the maze. Returns its width. */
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

/* In CSV a blank line is no row, and nor is a row of empty fields, unless such fields are cells elsewhere. */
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
    if (!(sheet->lines = pool_alloc(&m->pool, height, sizeof *sheet->lines)) ||
        !(sheet->columns = pool_zeroed(&m->pool, width * height, sizeof *sheet->columns)) ||
        (fields->number_symbol &&
         !(sheet->numbers = pool_zeroed(&m->pool, width * height, sizeof *sheet->numbers))))
        return false;
    for (size_t y = 0; y < height; y++) {
        const struct table_row row = fields->rows.items[y];
        sheet->lines[y] = (uint32_t)row.line;
        for (size_t x = 0, cell = y * width; x < width; x++, cell++) {
            if (x < row.count) {
                sheet->cells[cell] = fields->symbols.items[row.first + x];
                sheet->columns[cell] = fields->columns.items[row.first + x];
            }
            if (fields->number_symbol && sheet->cells[cell] == fields->number_symbol)
                sheet->numbers[cell] = fields->numbers.items[row.first + x];
            symbol_note(&sheet->symbols.items[sheet->cells[cell]],
                        (struct place){row.line, sheet->columns[cell]});
        }
    }
    return true;
}

bool fields_finish(struct fields *fields, const char *separator) {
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
           fill_sheet(fields, width) && cells_finish(reading);
}

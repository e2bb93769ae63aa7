/* Counts the cells that hold each symbol. The first RARE_CELLS cells of a symbol are counted one by one,
 * and their places are kept. After that the symbol is common, and kernels count it in bulk. */
#include "base/kernels/kernels.h"
#include "read/cells/cells.h"
#include "read/cells/symbols.h"
#include "read/text/text.h"

struct histogram {
    struct reading *reading;
    uint8_t common[256];   /* one more than the symbol of each common code, and 0 for the other codes */
    bool is_interned[256]; /* the code's symbol is in the sheet */
    size_t by_code[256], by_symbol[256]; /* the cells that were counted in bulk */
    uint8_t *row;
};

static inline bool count_and_list(struct reading *reading, struct outlier cell) {
    return ++reading->maze->sheet.symbols.items[cell.symbol].count > RARE_CELLS ||
           LIST_PUSH(&reading->scratch, &reading->first_cells, cell);
}

bool histogram_add(struct reading *reading, struct outlier cell, struct place place) {
    struct symbol *symbol = &reading->maze->sheet.symbols.items[cell.symbol];
    if (symbol->count < COUNT_OF(symbol->places))
        symbol->places[symbol->count] = place;
    return count_and_list(reading, cell);
}

/* Counts a cell whose code is new, or whose place its symbol keeps. */
static bool count_early_cell(struct histogram *histogram, uint8_t code, int32_t x, int32_t y) {
    struct reading *reading = histogram->reading;
    const struct place place = sheet_place(&reading->maze->sheet, x, y);
    if (!histogram->is_interned[code] && reading->cells.charset) {
        const struct slice text = slice_of(reading->cells.charset->characters[code]);
        const int symbol = symbol_intern(reading, text.text, text.size, place);
        if (symbol < 0)
            return false;
        reading->symbols[code] = (uint8_t)symbol;
    }
    histogram->is_interned[code] = true;
    return histogram_add(reading, (struct outlier){x, y, reading->symbols[code]}, place);
}

SPECIALISED bool count_cell(struct histogram *histogram, uint8_t code, int32_t x, int32_t y) {
    struct reading *reading = histogram->reading;
    const uint8_t index = reading->symbols[code];
    const struct symbol *symbol = &reading->maze->sheet.symbols.items[index];
    if (RARELY(!histogram->is_interned[code] || symbol->count < COUNT_OF(symbol->places)))
        return count_early_cell(histogram, code, x, y);
    /* For symbol 255 this wraps round to 0, so that symbol is always counted one cell at a time. */
    histogram->common[code] = symbol->count >= RARE_CELLS ? (uint8_t)(index + 1) : 0;
    return count_and_list(reading, (struct outlier){x, y, index});
}

static bool count_row(struct histogram *histogram, struct packed_row packed, int32_t y, bool has_padding) {
    const struct kernels *kernels = machine_kernels();
    uint8_t *row = histogram->row;
    size_t x = 0;
    row_unpack(packed, row);
    while (has_padding && x < packed.size && row[x] == ' ')
        x++;
    histogram->reading->padding += x;
    while (x < packed.size) {
        const size_t count = kernels->translate(row + x, packed.size - x, histogram->common, row + x);
        kernels->tally(row + x, count, histogram->reading->maze->sheet.symbols.count, histogram->by_symbol);
        for (x += count; x < packed.size && !histogram->common[row[x]]; x++)
            if (!count_cell(histogram, row[x], (int32_t)x, y))
                return false;
    }
    return true;
}

/* Counts a row without unpacking it. */
static bool count_packed_row(struct histogram *histogram, struct packed_row row, int32_t y) {
    const uint8_t *codes = row.band->codes;
    const uint8_t *common = histogram->common;
    if (common[codes[0]] && common[codes[1]] && common[codes[2]] && common[codes[3]]) {
        row_count(row, histogram->by_code);
        return true;
    }
    for (size_t x = 0; x < row.size; x += 64) {
        uint64_t places[4];
        uint64_t rare = 0;
        row_split_word(row, x, places);
        for (size_t i = 0; i < COUNT_OF(places); i++)
            if (!common[codes[i]])
                rare |= places[i];
            else
                histogram->by_code[codes[i]] += count_bits(places[i]);
        for (; rare; rare &= rare - 1) {
            const size_t column = x + lowest_bit(rare);
            if (!count_cell(histogram, row_byte(row, column), (int32_t)column, y))
                return false;
        }
    }
    return true;
}

bool histogram_begin(struct reading *reading, struct coded_rows cells) {
    maze *m = reading->maze;
    reading->cells = cells;
    for (size_t code = 0; code < COUNT_OF(reading->symbols); code++)
        reading->symbols[code] = cells.charset ? SPACE_SYMBOL : (uint8_t)code;
    if (!check_cell_count(reading, cells.width, cells.count) ||
        !grid_lay_out(&m->grid, cells.width, cells.count, reading->error))
        return false;
    m->sheet.width = m->grid.width;
    m->sheet.height = m->grid.height;
    return symbol_intern(reading, " ", 1, NOWHERE) == SPACE_SYMBOL;
}

bool histogram_take(struct reading *reading, struct coded_rows cells, bool has_padding) {
    if (!histogram_begin(reading, cells))
        return false;
    struct histogram histogram = {reading, .row = pool_alloc(&reading->scratch, cells.width + ROW_SLACK, 1)};
    struct row_cursor cursor = {cells.store, 0};
    if (!histogram.row)
        return false;
    for (size_t y = 0; y < cells.count; y++) {
        const struct packed_row row = row_cursor_read(&cursor, cells.first + y);
        reading->padding += cells.width - row.size;
        const bool stays_packed = row.band->planes && !(has_padding && row_byte(row, 0) == ' ');
        if (stays_packed ? !count_packed_row(&histogram, row, (int32_t)y)
                         : !count_row(&histogram, row, (int32_t)y, has_padding))
            return false;
    }
    struct sheet *sheet = &reading->maze->sheet;
    for (size_t code = 0; code < COUNT_OF(histogram.by_code); code++)
        if (histogram.by_code[code])
            histogram.by_symbol[reading->symbols[code]] += histogram.by_code[code];
    for (size_t i = 0; i < sheet->symbols.count; i++)
        sheet->symbols.items[i].count += histogram.by_symbol[i];
    return true;
}

void histogram_count_border(struct reading *reading) {
    const struct coded_rows *cells = &reading->cells;
    struct symbol *symbols = reading->maze->sheet.symbols.items;
    struct row_cursor cursor = {cells->store, 0};
    const size_t last = cells->width - 1;
    const uint8_t space = space_code(cells);
    for (size_t y = 0; y < cells->count; y++) {
        const struct packed_row row = row_cursor_read(&cursor, cells->first + y);
        const size_t step = y == 0 || y == cells->count - 1 ? 1 : MAX(last, 1);
        for (size_t x = 0; x <= last; x += step)
            symbols[reading->symbols[x < row.size ? row_byte(row, x) : space]].on_border++;
    }
}

void cells_unpack_row(const struct reading *reading, struct row_cursor *cursor, size_t y, uint8_t *symbols) {
    const struct packed_row row = row_cursor_read(cursor, reading->cells.first + y);
    /* A packed row has at most four codes, so it is enough to translate those before unpacking it. */
    struct band band = *row.band;
    for (size_t i = 0; i < COUNT_OF(band.codes); i++)
        band.codes[i] = reading->symbols[band.codes[i]];
    row_unpack((struct packed_row){&band, row.at, row.size}, symbols);
    if (band.planes == 0 && reading->cells.charset) {
        uint8_t table[256];
        for (size_t code = 0; code < sizeof table; code++)
            table[code] = (uint8_t)(reading->symbols[code] + (reading->symbols[code] || code == ' '));
        /* The table's entry for symbol 255 wraps round to 0 and stops the kernel, so such a cell is
         * translated here. */
        for (size_t x = 0;
             (x += machine_kernels()->translate(symbols + x, row.size - x, table, symbols + x)) < row.size;
             x++)
            symbols[x] = reading->symbols[symbols[x]];
    }
    memset(symbols + row.size, SPACE_SYMBOL, reading->cells.width - row.size);
}

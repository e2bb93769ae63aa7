#include "read/census.h"

#include "base/kernels/kernels.h"
#include "read/characters.h"
#include "read/reading.h"

/* Once a symbol is known to be common, its cells are counted in bulk. */
struct census {
    struct reading *reading;
    uint8_t common[256]; /* one more than the symbol of each such code, and otherwise 0 */
    bool is_named[256];  /* the code's symbol has been interned */
    size_t by_code[256], by_symbol[256];
    uint8_t *row;
};

bool census_count(struct reading *reading, struct outlier cell, struct place place) {
    struct symbol *symbol = &reading->maze->sheet.symbols.items[cell.symbol];
    if (symbol->count < COUNT_OF(symbol->places))
        symbol->places[symbol->count] = place;
    return ++symbol->count > RARE_CELLS || LIST_PUSH(&reading->scratch, &reading->first_cells, cell);
}

static bool count_cell(struct census *census, int32_t x, int32_t y) {
    struct reading *reading = census->reading;
    const struct sheet *sheet = &reading->maze->sheet;
    const uint8_t code = census->row[x];
    const bool is_new = !census->is_named[code];
    const bool needs_place = is_new || sheet->symbols.items[reading->symbols[code]].count < 2;
    const struct place place = needs_place ? sheet_place(sheet, x, y) : NOWHERE;
    if (is_new && reading->cells.alphabet) {
        const struct slice text = character_of(reading->cells.alphabet, code);
        const int symbol = symbol_intern(reading, text.text, text.size, place);
        if (symbol < 0)
            return false;
        reading->symbols[code] = (uint8_t)symbol;
    }
    const uint8_t symbol = reading->symbols[code];
    census->is_named[code] = true;
    /* For the last symbol that there can be, this wraps round to 0, and it is just counted the slow way. */
    census->common[code] = sheet->symbols.items[symbol].count >= RARE_CELLS ? (uint8_t)(symbol + 1) : 0;
    return census_count(reading, (struct outlier){x, y, symbol}, place);
}

static bool count_row(struct census *census, struct packed_row packed, int32_t y, bool has_padding) {
    const struct kernels *kernels = machine_kernels();
    uint8_t *row = census->row;
    size_t x = 0;
    row_unpack(packed, row);
    while (has_padding && x < packed.size && row[x] == ' ')
        x++;
    census->reading->padding += x;
    while (x < packed.size) {
        const size_t count = kernels->translate(row + x, packed.size - x, census->common, row + x);
        kernels->tally(row + x, count, census->reading->maze->sheet.symbols.count, census->by_symbol);
        for (x += count; x < packed.size && !census->common[row[x]]; x++)
            if (!count_cell(census, (int32_t)x, y))
                return false;
    }
    return true;
}

static bool has_only_common_codes(const struct census *census, const struct band *band) {
    const uint8_t *codes = band->codes;
    return band->planes && census->common[codes[0]] && census->common[codes[1]] && census->common[codes[2]] &&
           census->common[codes[3]];
}

bool census_begin(struct reading *reading, struct coded_rows cells) {
    maze *m = reading->maze;
    reading->cells = cells;
    for (size_t code = 0; code < COUNT_OF(reading->symbols); code++)
        reading->symbols[code] = cells.alphabet ? SPACE_SYMBOL : (uint8_t)code;
    if (!check_cell_count(reading, cells.width, cells.count) ||
        !grid_lay_out(&m->grid, cells.width, cells.count, reading->error))
        return false;
    m->sheet.width = m->grid.width;
    m->sheet.height = m->grid.height;
    return symbol_intern(reading, " ", 1, NOWHERE) == SPACE_SYMBOL;
}

bool census_take(struct reading *reading, struct coded_rows cells, bool has_padding) {
    if (!census_begin(reading, cells))
        return false;
    struct census census = {reading, .row = pool_alloc(&reading->scratch, cells.width + ROW_SLACK, 1)};
    struct row_cursor head = {cells.store, 0};
    if (!census.row)
        return false;
    for (size_t y = 0; y < cells.count; y++) {
        const struct packed_row row = row_cursor_read(&head, cells.first + y);
        reading->padding += cells.width - row.size;
        if (has_only_common_codes(&census, row.band) && !(has_padding && row_byte(row, 0) == ' '))
            row_count(row, census.by_code);
        else if (!count_row(&census, row, (int32_t)y, has_padding))
            return false;
    }
    struct sheet *sheet = &reading->maze->sheet;
    for (size_t code = 0; code < COUNT_OF(census.by_code); code++)
        census.by_symbol[reading->symbols[code]] += census.by_code[code];
    for (size_t i = 0; i < sheet->symbols.count; i++)
        sheet->symbols.items[i].count += census.by_symbol[i];
    return true;
}

void census_count_border(struct reading *reading) {
    const struct coded_rows *cells = &reading->cells;
    struct symbol *symbols = reading->maze->sheet.symbols.items;
    struct row_cursor head = {cells->store, 0};
    const size_t last = cells->width - 1;
    const uint8_t space = space_code(cells);
    size_t by_code[256] = {0};
    for (size_t y = 0; y < cells->count; y++) {
        const struct packed_row row = row_cursor_read(&head, cells->first + y);
        by_code[row.size ? row_byte(row, 0) : space]++;
        by_code[last < row.size ? row_byte(row, last) : space] += last > 0;
        for (size_t x = 1; (y == 0 || y == cells->count - 1) && x < last; x++)
            by_code[x < row.size ? row_byte(row, x) : space]++;
    }
    for (size_t code = 0; code < COUNT_OF(by_code); code++)
        if (by_code[code])
            symbols[reading->symbols[code]].on_border += by_code[code];
}

void census_row(const struct reading *reading, struct row_cursor *head, size_t y, uint8_t *symbols) {
    const struct packed_row row = row_cursor_read(head, reading->cells.first + y);
    struct band band = *row.band;
    for (size_t i = 0; i < COUNT_OF(band.codes); i++)
        band.codes[i] = reading->symbols[band.codes[i]];
    row_unpack((struct packed_row){&band, row.at, row.size}, symbols);
    if (band.planes == 0 && reading->cells.alphabet) {
        uint8_t table[256];
        for (size_t code = 0; code < sizeof table; code++)
            table[code] = (uint8_t)(reading->symbols[code] + (reading->symbols[code] || code == ' '));
        /* The last symbol that there can be has no entry, and stops the kernel. */
        for (size_t x = 0;
             (x += machine_kernels()->translate(symbols + x, row.size - x, table, symbols + x)) < row.size;
             x++)
            symbols[x] = reading->symbols[symbols[x]];
    }
    memset(symbols + row.size, SPACE_SYMBOL, reading->cells.width - row.size);
}

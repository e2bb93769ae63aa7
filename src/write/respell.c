#include "write/respell.h"

#include <math.h>

struct speller {
    const maze *maze;
    struct sheet *sheet;
    bool has_unspelt_cost;
};

/* Returns -1 if there is no room, or the text has another meaning. */
static int add_symbol(struct sheet *sheet, char text, enum role role, double cost) {
    if (sheet->symbols.count == MOST_SYMBOLS || sheet_find(sheet, (const char[]){text, '\0'}) >= 0)
        return -1;
    sheet->symbols.items[sheet->symbols.count] =
        (struct symbol){{text}, .count = 1, .role = role, .cost = cost};
    return (int)sheet->symbols.count++;
}

static int symbol_for_floor(struct sheet *sheet, double price) {
    if (price == 1 && sheet->floor >= 0)
        return sheet->floor;
    for (size_t i = 0; i < sheet->symbols.count; i++) {
        const struct symbol *symbol = &sheet->symbols.items[i];
        if (symbol->count && symbol->role == ROLE_FLOOR && symbol->cost == price && !symbol_is_kept(symbol))
            return (int)i;
    }
    /* Beside a 0 that is floor, digits would not be read as costs. */
    const int zero = sheet_find(sheet, "0");
    const bool is_digit =
        price <= 9 && price == floor(price) && (zero < 0 || sheet->symbols.items[zero].role == ROLE_WALL);
    return is_digit && !sheet->numbers ? add_symbol(sheet, (char)('0' + (int)price), ROLE_FLOOR, price) : -1;
}

static uint8_t spell_cell(struct speller *speller, node_id cell) {
    const maze *m = speller->maze;
    struct sheet *sheet = speller->sheet;
    const uint8_t own = symbol_of_node(m, cell);
    const struct symbol *symbol = &sheet->symbols.items[own];
    if (!is_drawn_open(m, cell))
        return symbol->role == ROLE_WALL ? own : (uint8_t)sheet->wall;
    const double price = grid_price(&m->drawn, cell);
    if (symbol->role >= ROLE_FLOOR && (symbol->cost == price || symbol_is_kept(symbol)))
        return own;
    const int other = symbol_for_floor(sheet, price);
    speller->has_unspelt_cost |= other < 0;
    return (uint8_t)(other >= 0 ? other : MAX(sheet->floor, SPACE_SYMBOL));
}

/* Every cell that is plain floor becomes its number, and every wall a #, as does any margin. */
static bool make_table(const maze *m, struct sheet *sheet, struct pool *pool) {
    if (m->grid.layer)
        return FAIL(pool->error, MAZE_BAD_OPTION,
                    "floors cannot be drawn in text with costs that are no digits; use a picture");
    sheet->numbers = pool_zeroed(pool, (size_t)sheet->width * (size_t)sheet->height, sizeof *sheet->numbers);
    if (!sheet->numbers)
        return false;
    sheet->separator = sheet->layout == TABULAR ? sheet->separator : ",";
    sheet->layout = TABULAR;
    for (struct symbol *symbol = sheet->symbols.items; symbol != LIST_END(&sheet->symbols); symbol++) {
        if (symbol->role == ROLE_WALL)
            memcpy(symbol->text, "#", sizeof "#");
        else if (symbol->role < ROLE_START)
            symbol->role = ROLE_FLOOR;
    }
    for (int32_t y = 0; y < sheet->height; y++) {
        for (int32_t x = 0; x < sheet->width; x++) {
            const node_id cell = grid_row(&m->drawn, y) + (node_id)x;
            const bool is_open = grid_is_open(&m->drawn, cell);
            sheet->numbers[(size_t)y * (size_t)sheet->width + (size_t)x] =
                is_open ? grid_price(&m->drawn, cell) : 0;
            sheet_row(sheet, y)[x] = is_open ? sheet_row(sheet, y)[x] : (uint8_t)sheet->wall;
        }
    }
    return true;
}

const struct sheet *respell(const maze *m, struct pool *pool) {
    assert(!m->grid.east);
    struct sheet *sheet = pool_alloc(pool, 1, sizeof *sheet);
    struct symbol *symbols = pool_alloc(pool, MOST_SYMBOLS, sizeof *symbols);
    const size_t stride = (size_t)m->sheet.width + sizeof(uint64_t); /* a drawing reads that far past a row */
    uint8_t *cells = pool_zeroed(pool, stride, (size_t)m->sheet.height);
    if (!sheet || !symbols || !cells)
        return NULL;
    *sheet = m->sheet;
    sheet->symbols.items = memcpy(symbols, m->sheet.symbols.items, m->sheet.symbols.count * sizeof *symbols);
    sheet->cells = cells;
    sheet->stride = stride;
    if (sheet->wall < 0)
        sheet->wall = add_symbol(sheet, '#', ROLE_WALL, 1);
    if (sheet->wall < 0) {
        message_set(pool->error, MAZE_BAD_OPTION, NOWHERE,
                    "this maze has no symbol to draw a wall with; use --format=tiles");
        return NULL;
    }
    struct speller speller = {m, sheet, false};
    for (int32_t y = 0; y < sheet->height; y++)
        for (int32_t x = 0; x < sheet->width; x++)
            sheet_row(sheet, y)[x] = spell_cell(&speller, grid_row(&m->drawn, y) + (node_id)x);
    return (!speller.has_unspelt_cost && !sheet->numbers) || make_table(m, sheet, pool) ? sheet : NULL;
}

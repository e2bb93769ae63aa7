/* Builds the grid and the sheet from the reading's cells. Most mazes have one wall symbol, one floor
 * symbol and a few marks. Their sheet is plain: the grid's bitmap and a list of outliers say everything.
 * Any other maze keeps a byte for each cell, which also serves as the grid's terrain. */
#include "read/cells/cells.h"
#include "base/kernels/kernels.h"
#include "read/cells/symbols.h"
#include "read/ends.h"
#include "read/puzzle.h"
#include "read/text/text.h"

static bool lay_out_grid(struct reading *reading, uint64_t width, uint64_t height) {
    struct grid *grid = &reading->maze->grid;
    return grid_lay_out(grid, width, height / MAX(reading->floors, 1), reading->error) &&
           (!reading->floors || grid_stack(grid, reading->floors, reading->error));
}

/* Dialects that know their walls */

bool cells_begin_plain(struct reading *reading, uint64_t width, uint64_t height, const char *wall,
                       const char *floor) {
    maze *m = reading->maze;
    struct sheet *sheet = &m->sheet;
    if (!check_cell_count(reading, width, height) || !lay_out_grid(reading, width, height) ||
        symbol_intern(reading, " ", 1, NOWHERE) != SPACE_SYMBOL)
        return false;
    m->grid.bits = grid_new_bitmap(&m->grid, &m->pool);
    sheet->wall = m->grid.bits ? symbol_intern(reading, wall, 1, NOWHERE) : -1;
    if (sheet->wall < 0)
        return false;
    sheet->floor = symbol_intern(reading, floor, 1, NOWHERE);
    if (sheet->floor < 0)
        return false;
    reading->takes_no_marks = true;
    sheet->width = m->grid.width;
    sheet->height = (int32_t)height;
    sheet->symbols.items[sheet->wall].role = ROLE_WALL;
    sheet->symbols.items[sheet->floor].role = ROLE_FLOOR;
    return true;
}

void cells_count_plain(maze *m) {
    struct sheet *sheet = &m->sheet;
    const size_t open = (size_t)machine_kernels()->count(m->grid.bits, m->grid.nodes / 64 + 1);
    sheet->symbols.items[sheet->floor].count = open;
    sheet->symbols.items[sheet->wall].count = (size_t)sheet->width * (size_t)sheet->height - open;
    sheet->star_is_free = true;
}

/* Padding */

/* The part of a row from its first cell that is not a space to its last. */
struct row_extent {
    size_t first, size;
};

static struct row_extent extent_of(const struct reading *reading, struct row_cursor *cursor, size_t y) {
    const struct packed_row row = row_cursor_read(cursor, reading->cells.first + y);
    size_t first = 0;
    size_t end = row.size;
    while (end && reading->symbols[row_byte(row, end - 1)] == SPACE_SYMBOL)
        end--;
    while (first < end && reading->symbols[row_byte(row, first)] == SPACE_SYMBOL)
        first++;
    return (struct row_extent){first, end - first};
}

/* The size that a majority of the rows have, by Boyer and Moore's vote; or, with no majority, that of some
 * row. Blank rows do not vote. */
static size_t usual_size(const struct reading *reading, struct row_cursor *cursor) {
    size_t usual = 0;
    int32_t lead = 0;
    for (size_t y = 0; y < reading->cells.count; y++) {
        const size_t size = extent_of(reading, cursor, y).size;
        if (size && lead == 0)
            usual = size;
        lead += size == usual ? 1 : size ? -1 : 0;
    }
    return usual;
}

/* Where space is not floor, the spaces around a row mean nothing. This copies the rows to `trimmed` without
 * them, and fails unless they are then of one length. */
static bool remove_padding(struct reading *reading, struct packed_rows *trimmed, uint8_t *codes) {
    struct sheet *sheet = &reading->maze->sheet;
    struct coded_rows *cells = &reading->cells;
    struct row_cursor cursor = {cells->store, 0};
    const size_t width = usual_size(reading, &cursor);
    for (size_t y = 0, listed = 0; y < cells->count; y++) {
        const struct row_extent extent = extent_of(reading, &cursor, y);
        if (extent.size == 0)
            return FAIL_AT(reading->error, sheet_place(sheet, 0, (int32_t)y),
                           "there is a blank line inside the maze");
        if (extent.size != width)
            return FAIL_AT(reading->error,
                           sheet_place(sheet, (int32_t)(extent.first + MIN(extent.size, width)), (int32_t)y),
                           "this row has %zu cells, but others have %zu", extent.size, width);
        row_unpack(row_cursor_read(&cursor, cells->first + y), codes);
        if (!packed_rows_add(trimmed, codes + extent.first, width))
            return false;
        for (; listed < reading->first_cells.count && reading->first_cells.items[listed].y == (int32_t)y;
             listed++)
            reading->first_cells.items[listed].x -= (int32_t)extent.first;
    }
    *cells = (struct coded_rows){trimmed, 0, cells->count, width, cells->charset};
    sheet->width = (int32_t)width;
    return true;
}

/* Prices */

/* Gives each cell a price of its own, for a table with more different costs than there can be symbols. The
 * numbers that have no symbol are in the grid's prices already, and the rest of that memory is unset. */
static void price_each_cell(maze *m) {
    struct grid *grid = &m->grid;
    const size_t width = (size_t)grid->width;
    /* Symbols may come in any order, so a price is chosen by masks and not by a branch. */
    uint64_t kept[MOST_SYMBOLS] = {0};
    uint64_t given[MOST_SYMBOLS] = {0};
    for (size_t i = 0; i < m->sheet.symbols.count; i++) {
        const struct symbol *symbol = &m->sheet.symbols.items[i];
        kept[i] = symbol->is_any_number ? UINT64_MAX : 0;
        given[i] = bits_of_double(symbol->cost) & ~kept[i];
    }
    uint64_t cheapest = bits_of_double(MOST_COST);
    uint64_t dearest = 0;
    double *unset = grid->prices;
    for (int32_t y = 0; y < m->sheet.height; y++) {
        const uint8_t *cells = sheet_row(&m->sheet, y);
        double *prices = grid->prices + grid_row(grid, y);
        memset(unset, 0, (size_t)(prices - unset) * sizeof *unset);
        unset = prices + width;
        for (size_t x = 0; x < width; x++) {
            uint64_t price = 0;
            memcpy(&price, &prices[x], sizeof price);
            price = (price & kept[cells[x]]) | given[cells[x]];
            prices[x] = double_of_bits(price);
            cheapest = MIN(cheapest, price);
            dearest = MAX(dearest, price);
        }
    }
    memset(unset, 0, (size_t)(grid->prices + grid->nodes - unset) * sizeof *unset);
    grid->cheapest = double_of_bits(cheapest);
    grid->dearest = double_of_bits(dearest);
}

/* Returns the symbol of each node. The sheet's own cells serve if they are laid out as the
 * grid's nodes are. */
static uint8_t *terrain_from_sheet(maze *m) {
    const struct grid *grid = &m->grid;
    const struct sheet *sheet = &m->sheet;
    if (sheet->stride == grid->stride && !grid->layer)
        return sheet->cells - grid->origin;
    uint8_t *terrain = pool_zeroed(&m->pool, grid->nodes, 1);
    for (int32_t y = 0; terrain && y < sheet->height; y++)
        memcpy(terrain + grid_row(grid, y), sheet_row(sheet, y), (size_t)sheet->width);
    return terrain;
}

/* A grid whose cells all cost 1 gets no prices. Otherwise each cell keeps its symbol as its terrain, and
 * each symbol has a price. */
static bool set_prices(maze *m) {
    struct grid *grid = &m->grid;
    const struct sheet *sheet = &m->sheet;
    if (sheet->has_numbers) {
        price_each_cell(m);
        return true;
    }
    grid->cheapest = MOST_COST;
    grid->dearest = 0;
    for (size_t i = 0; i < sheet->symbols.count; i++) {
        const struct symbol *symbol = &sheet->symbols.items[i];
        if (symbol->role >= ROLE_FLOOR) {
            grid->cheapest = MIN(grid->cheapest, symbol->cost);
            grid->dearest = MAX(grid->dearest, symbol->cost);
        }
    }
    if (grid->dearest == 0) /* the maze is all wall */
        grid->cheapest = grid->dearest = 1;
    if (grid->cheapest == 1 && grid->dearest == 1)
        return true;
    grid->terrain = terrain_from_sheet(m);
    grid->prices = pool_alloc(&m->pool, sheet->symbols.count, sizeof *grid->prices);
    grid->price_count = sheet->symbols.count;
    if (!grid->terrain || !grid->prices)
        return false;
    for (size_t i = 0; i < sheet->symbols.count; i++)
        grid->prices[i] = sheet->symbols.items[i].cost;
    return true;
}

/* Marks and the parts of a puzzle */

static bool is_special(const struct symbol *symbol) {
    return symbol->role >= ROLE_START || symbol_is_kept(symbol);
}

static bool take_special_cell(struct reading *reading, struct outlier cell) {
    maze *m = reading->maze;
    const struct symbol *symbol = &m->sheet.symbols.items[cell.symbol];
    const node_id node = grid_row(&m->grid, cell.y) + (node_id)cell.x;
    return ends_add_mark(reading, symbol->role, node) && puzzle_take_cell(reading, symbol, node) &&
           (!(symbol->uses & IS_HOME) || ends_add_mark(reading, ROLE_GOAL, node)) &&
           (!(symbol->uses & IS_REQUIRED) || LIST_PUSH(&m->pool, &m->required, node));
}

/* `bits` is room for one row. */
static bool search_for_special_cells(struct reading *reading, uint8_t *bits) {
    const struct sheet *sheet = &reading->maze->sheet;
    const size_t width = (size_t)sheet->width;
    const struct band unpacked = {0};
    uint8_t filter[256] = {0};
    for (size_t i = 0; i < sheet->symbols.count; i++)
        filter[i] = is_special(&sheet->symbols.items[i]) ? WANTED : UNWANTED;
    for (int32_t y = 0; y < sheet->height; y++) {
        const uint8_t *row = sheet_row(sheet, y);
        row_select((struct packed_row){&unpacked, row, width}, filter, SPACE_SYMBOL, width, bits);
        for (size_t first = 0; first < width; first += 64) {
            for (uint64_t cells = load_word(bits + first / 8); cells; cells &= cells - 1) {
                const size_t x = first + lowest_bit(cells);
                if (!take_special_cell(reading, (struct outlier){(int32_t)x, y, row[x]}))
                    return false;
            }
        }
    }
    return true;
}

/* Lists the marks, and the cells that options give a meaning. The whole sheet is searched only if some
 * such symbol is too common for the histogram to have kept all its cells. */
static bool take_special_cells(struct reading *reading, uint8_t *bits) {
    const struct sheet *sheet = &reading->maze->sheet;
    const struct symbol *symbols = sheet->symbols.items;
    bool are_rare = !is_special(&symbols[SPACE_SYMBOL]); /* spaces that pad a row are not listed */
    for (size_t i = 0; i < sheet->symbols.count; i++)
        are_rare &= symbols[i].count <= RARE_CELLS || !is_special(&symbols[i]);
    for (size_t i = 0; are_rare && i < reading->first_cells.count; i++)
        if (is_special(&symbols[reading->first_cells.items[i].symbol]) &&
            !take_special_cell(reading, reading->first_cells.items[i]))
            return false;
    return are_rare || search_for_special_cells(reading, bits);
}

/* The bitmap and the sheet */

/* Whether the grid's bitmap and a few outliers say all that there is to say about the sheet. */
static bool can_be_plain(const struct reading *reading) {
    const struct sheet *sheet = &reading->maze->sheet;
    const struct symbol *space = &sheet->symbols.items[SPACE_SYMBOL];
    /* Spaces that pad a row are not among the first cells, so they must be wall or floor, or
     * have been removed. */
    const bool is_padding_known = !reading->padding || space->role == ROLE_UNKNOWN ||
                                  sheet->floor == SPACE_SYMBOL || sheet->wall == SPACE_SYMBOL;
    if (sheet->floor < 0 || sheet->has_numbers || reading->floors || !is_padding_known || is_special(space))
        return false;
    for (int i = 0; i < (int)sheet->symbols.count; i++) {
        const struct symbol *symbol = &sheet->symbols.items[i];
        const bool is_main = i == sheet->wall || i == sheet->floor;
        if (symbol->cost != 1 || (!is_main && symbol->count > RARE_CELLS))
            return false;
    }
    return true;
}

static bool list_outliers(struct reading *reading) {
    struct sheet *sheet = &reading->maze->sheet;
    for (size_t i = 0; i < reading->first_cells.count; i++) {
        const struct outlier cell = reading->first_cells.items[i];
        if (cell.symbol != sheet->wall && cell.symbol != sheet->floor &&
            !LIST_PUSH(&reading->maze->pool, &sheet->outliers, cell))
            return false;
    }
    return true;
}

/* Where rows lie in `size` bytes of memory: `stride` bytes apart from `origin` on, with zeros around them. */
struct row_spacing {
    size_t origin, stride, size;
};

static uint8_t *clear_surroundings(uint8_t *memory, struct row_spacing spacing, size_t rows) {
    if (memory) {
        memset(memory, 0, spacing.origin);
        memset(memory + spacing.origin + rows * spacing.stride, 0,
               spacing.size - spacing.origin - rows * spacing.stride);
    }
    return memory;
}

/* Sets a bit for each cell that is not a wall. If `is_in_place`, the bitmap overwrites the packed cells
 * and takes over their memory. `bits` is room for one row. */
static bool fill_grid(struct reading *reading, uint8_t *bits, bool is_in_place) {
    struct grid *grid = &reading->maze->grid;
    const struct sheet *sheet = &reading->maze->sheet;
    const struct coded_rows cells = reading->cells;
    const struct row_spacing spacing = {GRID_SLACK + grid->origin / 8, grid->stride / 8,
                                        grid->nodes / 8 + 2 * GRID_SLACK};
    uint8_t filter[256] = {0};
    for (size_t code = 0; code < sizeof filter; code++)
        if (cells.charset ? reading->symbols[code] || code == ' ' : code < sheet->symbols.count)
            filter[code] = sheet->symbols.items[reading->symbols[code]].role == ROLE_WALL ? UNWANTED : WANTED;
    if (is_in_place ? !packed_rows_prepare_overwrite(cells.store, cells.first, cells.count, spacing.origin,
                                                     spacing.stride, spacing.size)
                    : !(grid->bits = grid_new_bitmap(grid, &reading->maze->pool)))
        return false;
    uint8_t *const to = is_in_place ? cells.store->bytes.items + GRID_SLACK : grid->bits;
    struct row_cursor cursor = {cells.store, 0};
    for (size_t y = 0; y < cells.count; y++) {
        row_select(row_cursor_read(&cursor, cells.first + y), filter, space_code(&cells), cells.width, bits);
        memcpy(to + (grid->layer ? grid_row(grid, (int32_t)y) : grid_node_xy(grid, 0, (int32_t)y)) / 8, bits,
               spacing.stride);
    }
    if (!is_in_place)
        return true;
    uint8_t *memory =
        clear_surroundings(packed_rows_take_memory(cells.store, spacing.size), spacing, cells.count);
    grid->bits = memory ? memory + GRID_SLACK : NULL;
    return memory != NULL;
}

/* Unpacks the cells into the sheet, which takes over their memory. `symbols` is room for one row. */
static bool fill_sheet(struct reading *reading, uint8_t *symbols) {
    struct sheet *sheet = &reading->maze->sheet;
    const struct coded_rows cells = reading->cells;
    struct grid flat;
    if (!grid_lay_out(&flat, cells.width, cells.count, reading->error) ||
        !packed_rows_prepare_overwrite(cells.store, cells.first, cells.count, flat.origin, flat.stride,
                                       flat.nodes))
        return false;
    struct row_cursor cursor = {cells.store, 0};
    for (size_t y = 0; y < cells.count; y++) {
        cells_unpack_row(reading, &cursor, y, symbols);
        memset(symbols + cells.width, SPACE_SYMBOL, flat.stride - cells.width);
        memcpy(cells.store->bytes.items + grid_node_xy(&flat, 0, (int32_t)y), symbols, flat.stride);
    }
    uint8_t *nodes =
        clear_surroundings(packed_rows_take_memory(cells.store, flat.nodes),
                           (struct row_spacing){flat.origin, flat.stride, flat.nodes}, cells.count);
    sheet->cells = nodes ? nodes + flat.origin : NULL;
    sheet->stride = flat.stride;
    return nodes != NULL;
}

static bool has_walls_at_corners(const struct grid *grid) {
    for (int32_t i = 0; i < 4; i++)
        if (grid_is_open(grid, grid_node_xy(grid, i % 2 * (grid->width - 1), i / 2 * (grid->height - 1))))
            return false;
    return true;
}

static bool make_grid(struct reading *reading, struct packed_rows *spare) {
    maze *m = reading->maze;
    struct sheet *sheet = &m->sheet;
    uint8_t *row = pool_alloc(&reading->scratch, reading->cells.width + ROW_SLACK, 1);
    histogram_count_border(reading);
    if (!row || !legend_infer(reading))
        return false;
    const enum role space = sheet->symbols.items[SPACE_SYMBOL].role;
    if (reading->padding && space == ROLE_UNKNOWN && !remove_padding(reading, spare, row))
        return false;
    const bool is_plain = can_be_plain(reading);
    if (!frame_check_size(reading, sheet->width, sheet->height) ||
        !lay_out_grid(reading, (uint64_t)sheet->width, (uint64_t)sheet->height) ||
        !fill_grid(reading, row, is_plain))
        return false;
    /* Spaces around a line drawing are not cells, and walls that reach every corner leave no room for any. */
    reading->has_margin = space == ROLE_FLOOR && sheet->layout != RULED && !has_walls_at_corners(&m->grid);
    return (is_plain ? list_outliers(reading) : fill_sheet(reading, row) && set_prices(m)) &&
           take_special_cells(reading, row);
}

bool cells_make_grid(struct reading *reading) {
    struct packed_rows spare = {.pool = &reading->maze->pool};
    const bool is_made = make_grid(reading, &spare);
    packed_rows_release(&spare);
    reading->cells.store = NULL;
    return is_made;
}

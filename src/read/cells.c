#include "read/cells.h"

#include "read/ends.h"
#include "read/frame.h"
#include "read/legend.h"
#include "read/notes.h"
#include "read/symbols.h"

#include <inttypes.h>

bool cells_lay_out(struct reading *reading, size_t width, size_t height) {
    maze *m = reading->maze;
    /* A line drawing first puts its characters on the sheet. One of its cells may be 8x8 characters, so the
     * limit on cells is applied leniently then, and exactly when it begins the sheet again for its cells. */
    const size_t side = m->sheet.layout == RULED && !m->sheet.ruling.characters ? 8 : 1;
    if (!check_cell_count(reading, width / side, height / side) ||
        !grid_lay_out(&m->grid, width, height, reading->error) ||
        symbol_intern(reading, " ", 1, NOWHERE) != SPACE_SYMBOL)
        return false;
    m->sheet.width = (int32_t)width;
    m->sheet.height = (int32_t)height;
    m->sheet.stride = m->sheet.layout == RULED ? width : m->grid.stride;
    return true;
}

bool cells_begin(struct reading *reading, size_t width, size_t height) {
    maze *m = reading->maze;
    if (!cells_lay_out(reading, width, height))
        return false;
    if (m->sheet.layout == RULED) {
        m->sheet.cells = pool_zeroed(&m->pool, width, height);
        return m->sheet.cells != NULL;
    }
    uint8_t *nodes = pool_zeroed(&m->pool, m->grid.nodes, 1);
    m->sheet.cells = nodes ? nodes + m->grid.origin : NULL;
    return nodes != NULL;
}

static bool create_grid(struct reading *reading, uint64_t width, uint64_t height) {
    maze *m = reading->maze;
    if (!grid_lay_out(&m->grid, width, height / MAX(reading->floors, 1), reading->error))
        return false;
    if (reading->floors && !grid_stack(&m->grid, reading->floors, reading->error))
        return false;
    m->grid.bits = grid_new_bitmap(&m->grid, &m->pool);
    return m->grid.bits != NULL;
}

bool cells_begin_plain(struct reading *reading, uint64_t width, uint64_t height, const char *wall,
                       const char *floor) {
    maze *m = reading->maze;
    struct sheet *sheet = &m->sheet;
    if (!check_cell_count(reading, width, height) || !create_grid(reading, width, height) ||
        symbol_intern(reading, " ", 1, NOWHERE) != SPACE_SYMBOL)
        return false;
    sheet->wall = symbol_intern(reading, wall, 1, NOWHERE);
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

bool cells_put(struct reading *reading, int32_t x, int32_t y, struct line symbol) {
    struct sheet *sheet = &reading->maze->sheet;
    assert(x >= 0 && x < sheet->width && y >= 0 && y < sheet->height);
    const int index = symbol_intern(reading, symbol.text, symbol.size, sheet_place(sheet, x, y));
    if (index < 0)
        return false;
    sheet_row(sheet, y)[x] = (uint8_t)index;
    symbol_count_use(&sheet->symbols.items[index], sheet_place(sheet, x, y));
    return true;
}

static void count_border(struct sheet *sheet) {
    for (int32_t y = 0; y < sheet->height; y++) {
        const int32_t step = y == 0 || y == sheet->height - 1 ? 1 : MAX(sheet->width - 1, 1);
        for (int32_t x = 0; x < sheet->width; x += step)
            sheet->symbols.items[sheet_row(sheet, y)[x]].on_border++;
    }
}

/* The part of a row from its first cell that is not a space to its last. */
struct extent {
    int32_t first, size;
};

static struct extent extent_of(const struct sheet *sheet, int32_t y) {
    const uint8_t *row = sheet_row(sheet, y);
    int32_t first = 0;
    int32_t end = sheet->width;
    while (end && row[end - 1] == SPACE_SYMBOL)
        end--;
    while (first < end && row[first] == SPACE_SYMBOL)
        first++;
    return (struct extent){first, end - first};
}

/* The size that a majority of the rows have, by Boyer and Moore's vote; or, with no majority, that of some
 * row. Blank rows do not vote. */
static int32_t usual_size(const struct sheet *sheet) {
    int32_t usual = 0;
    int32_t lead = 0;
    for (int32_t y = 0; y < sheet->height; y++) {
        const int32_t size = extent_of(sheet, y).size;
        if (size && lead == 0)
            usual = size;
        lead += size == usual ? 1 : size ? -1 : 0;
    }
    return usual;
}

/* Where space is not floor, the spaces around a row mean nothing. This removes them, and fails unless the
 * rows are then of one length. */
static bool remove_padding(struct reading *reading) {
    struct sheet *sheet = &reading->maze->sheet;
    const int32_t width = usual_size(sheet);
    for (int32_t y = 0; y < sheet->height; y++) {
        const struct extent extent = extent_of(sheet, y);
        if (extent.size == 0)
            return FAIL_AT(reading->error, sheet_place(sheet, 0, y), "there is a blank line inside the maze");
        if (extent.size != width)
            return FAIL_AT(reading->error, sheet_place(sheet, extent.first + MIN(extent.size, width), y),
                           "this row has %" PRId32 " cells, but others have %" PRId32, extent.size, width);
        memmove(sheet_row(sheet, y), sheet_row(sheet, y) + extent.first, (size_t)width);
    }
    sheet->width = width;
    return true;
}

/* For a table with more different costs than there can be symbols. */
static bool price_each_cell(maze *m) {
    struct grid *grid = &m->grid;
    const struct sheet *sheet = &m->sheet;
    grid->prices = pool_zeroed(&m->pool, grid->nodes, sizeof *grid->prices);
    if (!grid->prices)
        return false;
    for (int32_t y = 0; y < sheet->height; y++) {
        for (int32_t x = 0; x < sheet->width; x++) {
            const double number = sheet->numbers[(size_t)y * (size_t)sheet->width + (size_t)x];
            const double price = number > 0 ? number : sheet->symbols.items[sheet_row(sheet, y)[x]].cost;
            grid->prices[grid_node_xy(grid, x, y)] = price;
            grid->cheapest = MIN(grid->cheapest, price);
            grid->dearest = MAX(grid->dearest, price);
        }
    }
    return true;
}

/* The symbol of each node. These are the sheet's own cells, unless the grid has come to differ in layout. */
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
    grid->cheapest = MOST_COST;
    grid->dearest = 0;
    if (sheet->numbers)
        return price_each_cell(m);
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

/* What a cell is to the grid. */
enum kind { CLOSED, OPEN, MARKED };

/* Adds the marks among the kinds of a row to the reading, and leaves them OPEN. */
static bool take_marks(struct reading *reading, int32_t y, uint8_t *kinds) {
    const maze *m = reading->maze;
    const uint8_t *row = sheet_row(&m->sheet, y);
    const node_id first = grid_row(&m->grid, y);
    const size_t width = (size_t)m->sheet.width;
    for (uint8_t *mark = memchr(kinds, MARKED, width); mark;
         mark = memchr(mark, MARKED, width - (size_t)(mark - kinds))) {
        const node_id x = (node_id)(mark - kinds);
        *mark = OPEN;
        if (!ends_add_mark(reading, m->sheet.symbols.items[row[x]].role, first + x))
            return false;
    }
    return true;
}

static bool build_grid(struct reading *reading) {
    maze *m = reading->maze;
    const struct sheet *sheet = &m->sheet;
    const struct kernels *kernels = machine_kernels();
    /* The last block of a row runs on into CLOSED cells. The bits that it clears are wall, or are set later.
     */
    const size_t blocks = ((size_t)sheet->width + 63) / 64;
    uint8_t *kinds = pool_zeroed(&reading->scratch, blocks, 64);
    if (!kinds || !create_grid(reading, (uint64_t)sheet->width, (uint64_t)sheet->height))
        return false;
    uint8_t table[MOST_SYMBOLS] = {0};
    for (size_t i = 0; i < sheet->symbols.count; i++) {
        const enum role role = sheet->symbols.items[i].role;
        table[i] = 1 + (role == ROLE_WALL ? CLOSED : role < ROLE_START ? OPEN : MARKED);
    }
    for (int32_t y = 0; y < sheet->height; y++) {
        kernels->translate(sheet_row(sheet, y), (size_t)sheet->width, table, kinds);
        if (!take_marks(reading, y, kinds))
            return false;
        kernels->classify(kinds, blocks, CLOSED, OPEN, m->grid.bits + grid_row(&m->grid, y) / 8);
    }
    return set_prices(m);
}

static bool list_required(maze *m) {
    const struct sheet *sheet = &m->sheet;
    for (int32_t y = 0; y < sheet->height; y++)
        for (int32_t x = 0; x < sheet->width; x++)
            if (sheet->symbols.items[sheet_row(sheet, y)[x]].is_required &&
                !LIST_PUSH(&m->pool, &m->required, grid_row(&m->grid, y) + (node_id)x))
                return false;
    return true;
}

bool cells_make_grid(struct reading *reading) {
    struct sheet *sheet = &reading->maze->sheet;
    count_border(sheet);
    if (!legend_infer(reading))
        return false;
    const enum role space = sheet->symbols.items[SPACE_SYMBOL].role;
    if (reading->padding && space == ROLE_UNKNOWN && !remove_padding(reading))
        return false;
    /* Spaces around a line drawing are not cells, so it has no margin. */
    reading->has_margin = space == ROLE_FLOOR && sheet->layout != RULED;
    return frame_check_size(reading, sheet->width, sheet->height) && build_grid(reading) &&
           (!reading->options->required || list_required(reading->maze));
}

/* Reads a maze from a program's own array of bytes or of doubles. Each value is the cost of its cell, and
 * 0 is a wall, as is an infinity. */
#include "base/kernels/kernels.h"
#include "read/cells/cells.h"
#include "read/ends.h"

#include <inttypes.h>
#include <math.h>

static const uint8_t *row_of(const struct array *array, int32_t row) {
    return array->first + row * array->stride;
}

/* The least and the greatest cost of an open cell. */
struct cost_range {
    double least, most;
};

/* Bytes */

/* Sets a bit for each byte that is not 0. */
static void pack_row(const uint8_t *restrict cells, size_t width, uint8_t *restrict bits) {
    const uint64_t low = 0x7f * EACH_BYTE;
    size_t x = 0;
    for (; x + 8 <= width; x += 8) {
        const uint64_t word = load_word(cells + x);
        bits[x / 8] = gather_flags((((word & low) + low) | word) >> 7 & EACH_BYTE);
    }
    for (; x < width; x++)
        bits[x / 8] |= (uint8_t)((cells[x] != 0) << x % 8);
}

/* Packs a row, and returns whether it has only walls and cells of this cost. Most rows do, and a kernel
 * can both pack and check those in one pass. */
static bool pack_if_plain(const uint8_t *cells, size_t width, uint8_t cost, uint8_t *bits) {
    const size_t whole = width / 64 * 64;
    if (machine_kernels()->pack(cells, whole, (const uint8_t[4]){0, cost}, bits, NULL) < whole)
        return false;
    pack_row(cells + whole, width - whole, bits + whole / 8);
    bool is_plain = true;
    for (size_t x = whole; x < width; x++)
        is_plain &= cells[x] == 0 || cells[x] == cost;
    return is_plain;
}

static struct cost_range pack_bytes(const struct grid *grid, const struct array *array) {
    const size_t width = (size_t)grid->width;
    uint8_t below_least = UINT8_MAX; /* one less than the least cost; a wall's 0 wraps round to 255 */
    uint8_t most = 0;
    for (int32_t row = 0; row < grid->height * grid->depth; row++) {
        const uint8_t *cells = row_of(array, row);
        uint8_t *bits = grid->bits + grid_row(grid, row) / 8;
        if (most == below_least + 1 && pack_if_plain(cells, width, most, bits))
            continue;
        pack_row(cells, width, bits);
        for (size_t x = 0; x < width; x++) {
            const uint8_t below = (uint8_t)(cells[x] - 1);
            below_least = MIN(below_least, below);
            most = MAX(most, cells[x]);
        }
    }
    return (struct cost_range){below_least + 1, most};
}

/* Copies the bytes to serve as the grid's terrain, in which each byte is its own price. */
static bool copy_bytes(maze *m, const struct array *array) {
    struct grid *grid = &m->grid;
    grid->price_count = (size_t)grid->dearest + 1;
    grid->terrain = pool_zeroed(&m->pool, grid->nodes, 1);
    grid->prices = pool_alloc(&m->pool, grid->price_count, sizeof *grid->prices);
    if (!grid->terrain || !grid->prices)
        return false;
    for (size_t i = 0; i < grid->price_count; i++)
        grid->prices[i] = fmax((double)i, grid->cheapest);
    for (int32_t row = 0; row < grid->height * grid->depth; row++)
        memcpy(grid->terrain + grid_row(grid, row), row_of(array, row), (size_t)grid->width);
    return true;
}

/* Doubles */

/* The range of the costs, as bit patterns. The least is kept less one, so that a wall's 0 wraps round to
 * the greatest value and does not count. */
struct bit_range {
    uint64_t below_least, most;
};

/* Copies up to eight costs, and returns a bit for each that is not a wall. */
static inline uint8_t take_costs(const uint8_t *from, size_t count, double *prices, struct bit_range *range) {
    unsigned is_open = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t cost = 0;
        memcpy(&cost, from + i * sizeof cost, sizeof cost);
        const bool is_wall = (cost << 1 == 0) | (cost == bits_of_double((double)INFINITY));
        cost &= (uint64_t)is_wall - 1;
        is_open |= (unsigned)!is_wall << i;
        *range = (struct bit_range){MIN(range->below_least, cost - 1), MAX(range->most, cost)};
        prices[i] = double_of_bits(cost);
    }
    return (uint8_t)is_open;
}

static bool refuse_first_fault(const struct reading *reading) {
    const maze *m = reading->maze;
    node_id cell = 0;
    while (!grid_is_open(&m->grid, cell) || is_cost(m->grid.prices[cell]))
        cell++;
    return FAIL_AT(reading->error, NOWHERE,
                   "the cost at %s is %g, but must be from %g to %g, or 0 or infinity for a wall",
                   cell_text(m, point_of_node(m, cell)).text, m->grid.prices[cell], 1 / MOST_COST, MOST_COST);
}

static bool pack_doubles(const struct reading *reading, const struct array *array, struct cost_range *range) {
    struct grid *grid = &reading->maze->grid;
    const size_t width = (size_t)grid->width;
    struct bit_range seen = {UINT64_MAX, 0};
    grid->prices = pool_zeroed(&reading->maze->pool, grid->nodes, sizeof *grid->prices);
    if (!grid->prices)
        return false;
    for (int32_t row = 0; row < grid->height * grid->depth; row++) {
        const uint8_t *costs = row_of(array, row);
        double *prices = grid->prices + grid_row(grid, row);
        uint8_t *bits = grid->bits + grid_row(grid, row) / 8;
        size_t x = 0;
        for (; x + 8 <= width; x += 8)
            bits[x / 8] = take_costs(costs + x * sizeof(double), 8, prices + x, &seen);
        bits[x / 8] = take_costs(costs + x * sizeof(double), width - x, prices + x, &seen);
    }
    *range = (struct cost_range){double_of_bits(seen.below_least + 1), double_of_bits(seen.most)};
    return seen.most == 0 || (is_cost(range->least) && is_cost(range->most)) || refuse_first_fault(reading);
}

/* The whole array */

static bool fill_grid(const struct reading *reading, const struct array *array) {
    maze *m = reading->maze;
    struct cost_range range = array->has_doubles ? (struct cost_range){0, 0} : pack_bytes(&m->grid, array);
    if (array->has_doubles && !pack_doubles(reading, array, &range))
        return false;
    if (range.most == 0 || (range.least == 1 && range.most == 1)) {
        pool_release(&m->pool, m->grid.prices);
        m->grid.prices = NULL;
        return true;
    }
    m->grid.cheapest = range.least;
    m->grid.dearest = range.most;
    m->differs_from_sheet = true;
    return array->has_doubles || copy_bytes(m, array);
}

static bool check_array(const struct reading *reading, const struct array *array) {
    const maze_point size = array->size;
    const char *stray = first_option_outside(reading->options, 0);
    if (stray)
        return FAIL(reading->error, MAZE_BAD_OPTION, "--%s makes no sense for an array", stray);
    if (size.x < 1 || size.y < 1 || size.z < 0)
        return FAIL(reading->error, MAZE_BAD_OPTION,
                    "an array has at least 1 column and 1 row, and 0 or more floors, not %" PRId32
                    ", %" PRId32 " and %" PRId32,
                    size.x, size.y, size.z);
    const int64_t row_bytes = size.x * (int64_t)(array->has_doubles ? sizeof(double) : 1);
    return (array->stride >= row_bytes || array->stride <= -row_bytes) ||
           FAIL(reading->error, MAZE_BAD_OPTION, "the stride is less than the %" PRId64 " bytes of a row",
                row_bytes);
}

bool read_array(struct reading *reading, const struct array *array) {
    const maze_point size = array->size;
    if (!check_array(reading, array))
        return false;
    /* A size whose z was left at 0 has one floor. */
    reading->floors = size.z > 1 ? (size_t)size.z : 0;
    if (!cells_begin_plain(reading, (uint64_t)size.x, (uint64_t)size.y * MAX(reading->floors, 1), "#", ".") ||
        !fill_grid(reading, array))
        return false;
    cells_count_plain(reading->maze);
    return explain(reading, "dialect: none, as it is an array") && ends_take_given(reading);
}

#include "model/bitmap.h"

#include "base/kernels/kernels.h"

/* Masks. */

/* A loop that takes this many bytes a word at a time may overrun into the bitmap's slack, which is clear. */
static size_t byte_count(struct mask mask) {
    return mask.grid->nodes / 8;
}

struct mask mask_new(struct pool *pool, const struct grid *grid) {
    return (struct mask){grid, grid_new_bitmap(grid, pool)};
}

struct mask mask_copy(struct pool *pool, struct mask mask) {
    const struct mask copy = mask_new(pool, mask.grid);
    if (copy.bits)
        memcpy(copy.bits, mask.bits, byte_count(mask));
    return copy;
}

struct mask mask_complement(struct pool *pool, struct mask mask) {
    const struct mask complement = mask_copy(pool, mask);
    if (complement.bits)
        mask_invert(complement);
    return complement;
}

void mask_release(struct pool *pool, struct mask mask) {
    grid_release_bitmap(pool, mask.bits);
}

static uint8_t *row_of(struct mask mask, int32_t y) {
    assert(y >= 0 && y < mask.grid->height);
    return mask.bits + grid_node_xy(mask.grid, 0, y) / 8;
}

void mask_invert(struct mask mask) {
    const size_t width = (size_t)mask.grid->width;
    for (int32_t y = 0; y < mask.grid->height; y++) {
        uint8_t *row = row_of(mask, y);
        for (size_t i = 0; i < width / 8; i++)
            row[i] = (uint8_t)~row[i];
        row[width / 8] ^= (uint8_t)low_bits(width % 8);
    }
}

void mask_add(struct mask mask, struct mask more) {
    for (size_t i = 0, count = byte_count(mask); i < count; i++)
        mask.bits[i] |= more.bits[i];
}

void mask_remove(struct mask mask, struct mask less) {
    for (size_t i = 0, count = byte_count(mask); i < count; i++)
        mask.bits[i] &= (uint8_t)~less.bits[i];
}

void mask_keep(struct mask mask, struct mask only) {
    for (size_t i = 0, count = byte_count(mask); i < count; i++)
        mask.bits[i] &= only.bits[i];
}

void mask_add_run(struct mask mask, int32_t y, int32_t first, int32_t end) {
    assert(first >= 0 && end <= mask.grid->width);
    uint8_t *row = row_of(mask, y);
    for (int32_t x = first; x < end; x += 64 - x % 8)
        store_word(row + x / 8, load_word(row + x / 8) | low_bits((size_t)(end - x)) << x % 8);
}

void mask_set_row(struct mask mask, int32_t y, const uint8_t *flags) {
    uint8_t *row = row_of(mask, y);
    for (size_t x = 0, width = (size_t)mask.grid->width; x < width; x += 8)
        row[x / 8] = gather_flags(load_word(flags + x));
}

uint64_t mask_count(struct mask mask) {
    return machine_kernels()->count(mask.bits, byte_count(mask) / 8 + 1);
}

uint64_t mask_count_runs(struct mask mask) {
    uint64_t runs = 0;
    for (size_t i = 0, count = byte_count(mask); i < count; i += 8)
        runs += count_bits(load_word(mask.bits + i) & ~word_from_west(mask.bits + i));
    return runs;
}

bool nearest_in_mask(struct mask mask, maze_point at, int32_t reach, maze_point *nearest) {
    const int64_t too_far = (int64_t)reach * reach + 1;
    int64_t least = too_far;
    for (int32_t y = MAX(at.y - reach, 0); y <= MIN(at.y + reach, mask.grid->height - 1); y++) {
        for (int32_t x = MAX(at.x - reach, 0); x <= MIN(at.x + reach, mask.grid->width - 1); x++) {
            const maze_point pixel = {x, y, 0};
            if (square_distance(at, pixel) < least && mask_has(mask, pixel)) {
                least = square_distance(at, pixel);
                *nearest = pixel;
            }
        }
    }
    return least < too_far;
}

/* Flood fill. */

bool mask_flood_seed(struct mask_flood *flood, node_id cell) {
    clear_bit(flood->unvisited.bits, cell);
    return LIST_PUSH(flood->pool, &flood->wave, cell);
}

/* Lists the next wave, and returns its size. Each neighbour is stored whether or not it is new, and is kept
 * only if it is, because a branch on that would often be mispredicted. */
SPECIALISED size_t list_next_wave(const struct mask_flood *flood, size_t neighbours, uint8_t *labels,
                                  node_id *next) {
    uint8_t *const unvisited = flood->unvisited.bits;
    const node_id down = flood->unvisited.grid->stride;
    const node_id offsets[] = {0 - down, 0 - 1U, 1, down, 0 - down - 1, 1 - down, down - 1, down + 1};
    const node_list wave = flood->wave;
    size_t count = 0;
    for (size_t i = 0; i < wave.count; i++) {
        const node_id from = wave.items[i];
        for (size_t side = 0; side < neighbours; side++) {
            const node_id to = from + offsets[side];
            const bool is_new = bit_at(unvisited, to);
            if (labels && is_new)
                labels[to] = labels[from];
            clear_bit(unvisited, to);
            next[count] = to;
            count += is_new;
        }
    }
    return count;
}

bool mask_flood_step(struct mask_flood *flood) {
    const size_t neighbours = flood->diagonals ? 8 : 4;
    if (!LIST_RESERVE(flood->pool, &flood->spare, neighbours * flood->wave.count))
        return false;
    node_list next = flood->spare;
    next.count = flood->diagonals || flood->labels
                     ? list_next_wave(flood, neighbours, flood->labels, next.items)
                     : list_next_wave(flood, 4, NULL, next.items);
    flood->spare = flood->wave;
    flood->wave = next;
    return true;
}

void mask_flood_release(struct mask_flood *flood) {
    mask_release(flood->pool, flood->unvisited);
    pool_release(flood->pool, flood->wave.items);
    pool_release(flood->pool, flood->spare.items);
}

/* The distance transform, by Meijster's method. Along a row, the squared distance to the nearest wall of any
 * one column is a parabola. The answer for the row is the lower envelope of those parabolas. */

/* Rows so far off the grid that the gap to them exceeds any real gap, and yet does not overflow. */
#define NONE_ABOVE (-((int64_t)1 << 40))
#define NONE_BELOW ((int64_t)1 << 40)

/* The rows of the nearest walls in a column: above the present row, and at or below it. */
struct column_walls {
    int64_t above, below;
};

/* A part of the lower envelope: this parabola is the lowest from column `first` until the
 * next part begins. */
struct parabola {
    int32_t vertex, first; /* the vertex is in the measure's units */
    int64_t at_zero;       /* its height at column 0 */
};

/* For the chosen columns among the 64 from `x` on, finds the first wall from row `y` down. */
static void look_down(const struct grid *grid, const uint8_t *open, int32_t x, int32_t y, uint64_t chosen,
                      struct column_walls *columns) {
    for (; chosen && y < grid->height; y++) {
        uint64_t walls = chosen & ~load_word(open + grid_node_xy(grid, x, y) / 8);
        for (chosen ^= walls; walls; walls &= walls - 1)
            columns[x + (int32_t)lowest_bit(walls)].below = y;
    }
    for (; chosen; chosen &= chosen - 1)
        columns[x + (int32_t)lowest_bit(chosen)].below = NONE_BELOW;
}

/* Updates the columns for row `y`. After the first row, only the columns that had a wall in the
 * row above change. */
static void advance_columns(const struct grid *grid, const uint8_t *open, int32_t y,
                            struct column_walls *columns) {
    for (int32_t x = 0; x < grid->width; x += 64) {
        const uint64_t on_grid = low_bits((size_t)(grid->width - x));
        const uint64_t passed = y ? on_grid & ~load_word(open + grid_node_xy(grid, x, y - 1) / 8) : on_grid;
        for (uint64_t rest = passed; rest; rest &= rest - 1)
            columns[x + (int32_t)lowest_bit(rest)].above = y ? y - 1 : NONE_ABOVE;
        look_down(grid, open, x, y, passed, columns);
    }
}

/* What distances are measured to. The value is the number of units in a cell. */
enum measure { TO_CENTRES = 1, TO_EDGES = 2 };

/* The height of a parabola at column `x`, less the square of that column's position. All the parabolas share
 * that term, so comparisons do not need it. */
SPECIALISED int64_t height_at(enum measure measure, struct parabola parabola, int32_t x) {
    return parabola.at_zero - 2 * (int64_t)measure * parabola.vertex * x;
}

/* The first column at which `right` is lower than `left`. The caller ensures that this is after column 0. */
SPECIALISED int64_t overtakes_at(enum measure measure, struct parabola left, struct parabola right) {
    const int64_t lead = right.at_zero - left.at_zero;
    const int64_t units = measure;
    const int64_t apart = right.vertex - left.vertex;
    assert(lead >= 0 && apart > 0);
    /* Most pairs are in neighbouring columns, and dividing by a constant is much quicker. */
    return 1 + (apart > units ? lead / (2 * units * apart) : lead / (2 * units * units));
}

/* The distance from row `y` to the nearest wall in the column, or more than INT32_MAX if the column
 * has no wall. */
SPECIALISED int64_t gap_in(enum measure measure, struct column_walls column, int32_t y) {
    const int64_t rows = MIN(y - column.above, column.below - y);
    return measure == TO_EDGES ? MAX(2 * rows - 1, 0) : rows;
}

/* Finds the squared distances of one row. When measuring to edges, the nearest point of a wall in another
 * column lies on that column's side. So each parabola then has its vertex on the line between two columns,
 * and the walls in a cell's own column are tried separately at the end. */
SPECIALISED void measure_row(enum measure measure, const struct column_walls *columns, int32_t width,
                             int32_t y, struct parabola *envelope, int64_t *squares) {
    const int32_t to_edges = measure == TO_EDGES;
    size_t count = 0;
    for (int32_t x = 0; x + to_edges < width; x++) {
        const int64_t gap = MIN(gap_in(measure, columns[x], y), gap_in(measure, columns[x + to_edges], y));
        if (gap > INT32_MAX)
            continue;
        const int32_t vertex = (int32_t)measure * x + to_edges;
        const struct parabola own = {vertex, 0, (int64_t)vertex * vertex + gap * gap};
        while (count && height_at(measure, own, envelope[count - 1].first) <
                            height_at(measure, envelope[count - 1], envelope[count - 1].first))
            count--;
        const int64_t first = count ? overtakes_at(measure, envelope[count - 1], own) : 0;
        if (first < width)
            envelope[count++] = (struct parabola){vertex, (int32_t)first, own.at_zero};
    }
    for (int32_t x = 0; x < width && !count; x++)
        squares[x] = NO_WALL;
    for (int32_t x = width; count--;) {
        const struct parabola lowest = envelope[count];
        while (x > lowest.first) {
            x--;
            squares[x] = height_at(measure, lowest, x) + (int64_t)measure * x * measure * x;
        }
    }
    for (int32_t x = 0; x < width && to_edges; x++) {
        const int64_t gap = gap_in(measure, columns[x], y);
        squares[x] = gap > INT32_MAX ? squares[x] : MIN(squares[x], gap * gap);
    }
}

SPECIALISED bool measure_rows(enum measure measure, const struct grid *grid, const uint8_t *open,
                              struct pool *scratch, distance_sink *sink, void *context) {
    const size_t width = (size_t)grid->width;
    struct column_walls *columns = pool_zeroed(scratch, width, sizeof *columns);
    struct parabola *envelope = pool_alloc(scratch, width, sizeof *envelope);
    int64_t *squares = pool_alloc(scratch, width, sizeof *squares);
    if (!columns || !envelope || !squares)
        return false;
    for (int32_t y = 0; y < grid->height; y++) {
        advance_columns(grid, open, y, columns);
        measure_row(measure, columns, grid->width, y, envelope, squares);
        if (!sink(context, y, squares))
            return false;
    }
    return true;
}

bool distance_transform(const struct grid *grid, const uint8_t *open, struct pool *scratch,
                        distance_sink *sink, void *context) {
    return measure_rows(TO_CENTRES, grid, open, scratch, sink, context);
}

bool distance_transform_to_edges(const struct grid *grid, const uint8_t *open, struct pool *scratch,
                                 distance_sink *sink, void *context) {
    return measure_rows(TO_EDGES, grid, open, scratch, sink, context);
}

/* Transposing, for scans along columns. */

enum { SQUARE = 64 };

/* Transposes 64x64 bits, by swapping the off-diagonal quarters of the whole square, then of each quarter, and
 * so on down to single bits. */
static void transpose_square(uint64_t rows[SQUARE]) {
    uint64_t low_halves = UINT32_MAX;
    for (unsigned half = SQUARE / 2; half; half /= 2, low_halves ^= low_halves << half) {
        for (unsigned first = 0; first < SQUARE; first += 2 * half) {
            for (unsigned y = first; y < first + half; y++) {
                const uint64_t differing = (rows[y] >> half ^ rows[y + half]) & low_halves;
                rows[y] ^= differing << half;
                rows[y + half] ^= differing;
            }
        }
    }
}

bool scan_map_transpose(struct scan_map *map, struct pool *pool) {
    const struct grid rows = map->rows;
    if (!grid_create(&map->columns, pool, (uint64_t)rows.height, (uint64_t)rows.width))
        return false;
    const struct grid columns = map->columns;
    for (int32_t x = 0; x < rows.width; x += SQUARE) {
        for (int32_t y = 0; y < rows.height; y += SQUARE) {
            uint64_t square[SQUARE] = {0};
            for (int32_t i = 0; i < MIN(SQUARE, rows.height - y); i++)
                square[i] = load_word(rows.bits + grid_node_xy(&rows, x, y + i) / 8);
            transpose_square(square);
            /* The word may overlap the next row, so its bits are ORed in. */
            for (int32_t i = 0; i < MIN(SQUARE, rows.width - x); i++) {
                uint8_t *word = columns.bits + grid_node_xy(&columns, y, x + i) / 8;
                store_word(word, load_word(word) | square[i]);
            }
        }
    }
    return true;
}

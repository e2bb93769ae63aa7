/* Meijster's method. The distance to a wall in each column makes, along a row, a parabola of squared
 * distance; the answer is the lowest of those. */
#include "model/distance.h"

/* A row so far off the grid that the gap to it is more than any real one, and yet does not overflow. */
#define NONE_ABOVE (-((int64_t)1 << 40))
#define NONE_BELOW ((int64_t)1 << 40)

/* The rows of the nearest walls in a column: above the present row, and at or below it. */
struct column {
    int64_t above, below;
};

/* A piece of the lower envelope: this column's parabola is the lowest from `first` to the next piece. */
struct parabola {
    int32_t column, first;
    int64_t at_zero; /* its height at column 0 */
};

/* For the chosen columns among the 64 from `x` on, finds the first wall from row `y` down. */
static void look_down(const struct grid *grid, const uint8_t *open, int32_t x, int32_t y, uint64_t chosen,
                      struct column *columns) {
    for (; chosen && y < grid->height; y++) {
        uint64_t walls = chosen & ~load_word(open + grid_node_xy(grid, x, y) / 8);
        for (chosen ^= walls; walls; walls &= walls - 1)
            columns[x + (int32_t)lowest_bit(walls)].below = y;
    }
    for (; chosen; chosen &= chosen - 1)
        columns[x + (int32_t)lowest_bit(chosen)].below = NONE_BELOW;
}

/* Brings the columns down to row `y`. After the first row, only those that have just passed a wall change. */
static void advance_columns(const struct grid *grid, const uint8_t *open, int32_t y, struct column *columns) {
    for (int32_t x = 0; x < grid->width; x += 64) {
        const uint64_t on_grid = low_bits((size_t)(grid->width - x));
        const uint64_t passed = y ? on_grid & ~load_word(open + grid_node_xy(grid, x, y - 1) / 8) : on_grid;
        for (uint64_t rest = passed; rest; rest &= rest - 1)
            columns[x + (int32_t)lowest_bit(rest)].above = y ? y - 1 : NONE_ABOVE;
        look_down(grid, open, x, y, passed, columns);
    }
}

/* This leaves out x squared, which all the parabolas share. */
static int64_t height_at(struct parabola parabola, int32_t x) {
    return parabola.at_zero - 2 * (int64_t)parabola.column * x;
}

/* The first column where a parabola is lower than one to its left, which must not be column 0 or before. */
static int64_t overtakes_at(struct parabola left, struct parabola right) {
    const int64_t lead = right.at_zero - left.at_zero;
    const int64_t apart = right.column - left.column;
    assert(lead >= 0 && apart > 0);
    /* Most are neighbours, which saves a division. */
    return 1 + (apart > 1 ? lead / (2 * apart) : lead >> 1);
}

static void measure_row(const struct column *columns, int32_t width, int32_t y, struct parabola *envelope,
                        int64_t *squares) {
    size_t count = 0;
    for (int32_t x = 0; x < width; x++) {
        const int64_t gap = MIN(y - columns[x].above, columns[x].below - y);
        if (gap > INT32_MAX)
            continue;
        const struct parabola own = {x, 0, (int64_t)x * x + gap * gap};
        while (count && height_at(own, envelope[count - 1].first) <
                            height_at(envelope[count - 1], envelope[count - 1].first))
            count--;
        const int64_t first = count ? overtakes_at(envelope[count - 1], own) : 0;
        if (first < width)
            envelope[count++] = (struct parabola){x, (int32_t)first, own.at_zero};
    }
    for (int32_t x = 0; x < width && !count; x++)
        squares[x] = NO_WALL;
    for (int32_t x = width; count--;) {
        const struct parabola piece = envelope[count];
        while (x > piece.first) {
            x--;
            squares[x] = height_at(piece, x) + (int64_t)x * x;
        }
    }
}

bool measure_distances(const struct grid *grid, const uint8_t *open, struct pool *scratch,
                       distance_sink *sink, void *context) {
    const size_t width = (size_t)grid->width;
    struct column *columns = pool_zeroed(scratch, width, sizeof *columns);
    struct parabola *envelope = pool_alloc(scratch, width, sizeof *envelope);
    int64_t *squares = pool_alloc(scratch, width, sizeof *squares);
    if (!columns || !envelope || !squares)
        return false;
    for (int32_t y = 0; y < grid->height; y++) {
        advance_columns(grid, open, y, columns);
        measure_row(columns, grid->width, y, envelope, squares);
        if (!sink(context, y, squares))
            return false;
    }
    return true;
}

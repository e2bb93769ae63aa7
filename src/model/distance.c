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

/* A piece of the lower envelope: this parabola is the lowest from column `first` to the next piece. */
struct parabola {
    int32_t vertex, first; /* the vertex is in the measure's units */
    int64_t at_zero;       /* its height at column 0 */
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

/* The value of each is the number of its units in a cell. */
enum measure { TO_CENTRES = 1, TO_EDGES = 2 };

/* This leaves out the square of the column's own position, which all the parabolas share. */
SPECIALISED int64_t height_at(enum measure measure, struct parabola parabola, int32_t x) {
    return parabola.at_zero - 2 * (int64_t)measure * parabola.vertex * x;
}

/* The first column where a parabola is lower than one to its left, which must not be column 0 or before. */
SPECIALISED int64_t overtakes_at(enum measure measure, struct parabola left, struct parabola right) {
    const int64_t lead = right.at_zero - left.at_zero;
    const int64_t units = measure;
    const int64_t apart = right.vertex - left.vertex;
    assert(lead >= 0 && apart > 0);
    /* Most are neighbours, which saves a division. */
    return 1 + (apart > units ? lead / (2 * units * apart) : lead / (2 * units * units));
}

/* How far it is from row `y` to the nearest wall in the column. It is over INT32_MAX if there is none. */
SPECIALISED int64_t gap_in(enum measure measure, struct column column, int32_t y) {
    const int64_t rows = MIN(y - column.above, column.below - y);
    return measure == TO_EDGES ? MAX(2 * rows - 1, 0) : rows;
}

/* The nearest point of a wall in another column is on that column's side. So, in measuring to edges, each
 * parabola stands on the line between two columns, and a cell's own column is tried apart from them. */
SPECIALISED void measure_row(enum measure measure, const struct column *columns, int32_t width, int32_t y,
                             struct parabola *envelope, int64_t *squares) {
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
        const struct parabola piece = envelope[count];
        while (x > piece.first) {
            x--;
            squares[x] = height_at(measure, piece, x) + (int64_t)measure * x * measure * x;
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
    struct column *columns = pool_zeroed(scratch, width, sizeof *columns);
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

bool measure_distances(const struct grid *grid, const uint8_t *open, struct pool *scratch,
                       distance_sink *sink, void *context) {
    return measure_rows(TO_CENTRES, grid, open, scratch, sink, context);
}

bool measure_room(const struct grid *grid, const uint8_t *open, struct pool *scratch, distance_sink *sink,
                  void *context) {
    return measure_rows(TO_EDGES, grid, open, scratch, sink, context);
}

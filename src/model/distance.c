/* Meijster's method. The distance to a wall in each column makes, along a row, a parabola of squared
 * distance; the answer is the lowest of those. */
#include "model/distance.h"

enum { FAR = INT32_MAX };

/* A piece of the lower envelope: this column's parabola is the lowest from `first` to the next piece. */
struct parabola {
    int32_t column, first;
};

static void measure_columns(const struct grid *grid, const uint8_t *open, int32_t *gaps) {
    const size_t width = (size_t)grid->width;
    for (int32_t y = 0; y < grid->height; y++) {
        int32_t *row = gaps + (size_t)y * width;
        for (int32_t x = 0; x < grid->width; x++) {
            const int32_t above = y ? (row - width)[x] : FAR;
            row[x] = bit_at(open, grid_node_xy(grid, x, y)) ? above + (above < FAR) : 0;
        }
    }
    for (size_t i = width * (size_t)(grid->height - 1); i--;)
        gaps[i] = gaps[i + width] < gaps[i] ? gaps[i + width] + 1 : gaps[i];
}

static int64_t square_via(const int32_t *gaps, int32_t column, int32_t x) {
    return (int64_t)(x - column) * (x - column) + (int64_t)gaps[column] * gaps[column];
}

static void measure_row(const int32_t *gaps, int32_t width, struct parabola *envelope, int64_t *squares) {
    size_t count = 0;
    for (int32_t column = 0; column < width; column++) {
        if (gaps[column] == FAR)
            continue;
        while (count && square_via(gaps, column, envelope[count - 1].first) <
                            square_via(gaps, envelope[count - 1].column, envelope[count - 1].first))
            count--;
        const int32_t last = count ? envelope[count - 1].column : 0;
        const int64_t first = count ? 1 + (square_via(gaps, column, 0) - square_via(gaps, last, 0)) /
                                              (2 * (int64_t)(column - last))
                                    : 0;
        if (first < width)
            envelope[count++] = (struct parabola){column, (int32_t)first};
    }
    for (int32_t x = width; x--;) {
        squares[x] = count ? square_via(gaps, envelope[count - 1].column, x) : NO_WALL;
        if (count && envelope[count - 1].first == x)
            count--;
    }
}

bool measure_distances(const struct grid *grid, const uint8_t *open, struct pool *scratch,
                       distance_sink *sink, void *context) {
    const size_t width = (size_t)grid->width;
    int32_t *gaps = pool_zeroed(scratch, width * (size_t)grid->height, sizeof *gaps);
    struct parabola *envelope = pool_alloc(scratch, width, sizeof *envelope);
    int64_t *squares = pool_alloc(scratch, width, sizeof *squares);
    if (!gaps || !envelope || !squares)
        return false;
    measure_columns(grid, open, gaps);
    for (int32_t y = 0; y < grid->height; y++) {
        measure_row(gaps + (size_t)y * width, grid->width, envelope, squares);
        sink(context, y, squares);
    }
    return true;
}

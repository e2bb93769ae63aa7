#include "solvers/ping/words/beam.h"

enum { BEAM_WIDTH = BITS_PER_LOAD, MOST_COLUMNS_A_ROW = BEAM_WIDTH / 2 };

/* The beam runs from the western end, because that is the way a carry goes. */
struct beam {
    maze_point west, east;
    int32_t rows, dy;
    uint64_t slope; /* columns a row, with 32 bits of fraction */
};

static int32_t left_edge(const struct beam *beam, int32_t row) {
    const int32_t middle = beam->west.x + (int32_t)((2 * (uint64_t)row + 1) * beam->slope >> 33);
    return MAX(middle - BEAM_WIDTH / 2, beam->west.x);
}

/* Fills in the cells reached in each row, and returns whether they include the eastern end. */
static bool shine(const struct grid *grid, const struct beam *beam, uint64_t *reached, uint64_t *expanded) {
    uint64_t cells = 1;
    int32_t left = beam->west.x;
    for (int32_t row = 0; row < beam->rows && cells; row++) {
        const int32_t shift = left_edge(beam, row) - left;
        left += shift;
        const node_id first = grid_node_xy(grid, left, beam->west.y + row * beam->dy);
        const uint64_t open =
            bits_from(grid->bits, first) & low_bits((size_t)MIN(beam->east.x - left + 1, BEAM_WIDTH));
        cells = cells >> shift & open;
        cells |= ((open + cells) ^ open) & open;
        reached[row] = cells;
        *expanded += count_bits(cells);
    }
    return cells && cells >> (beam->east.x - left) & 1;
}

enum verdict beam_try(beam_rows *reached, const struct grid *grid, maze_point from, maze_point to,
                      struct result *result) {
    struct path *path = &result->path;
    const bool eastward = from.x <= to.x;
    struct beam beam = {.west = eastward ? from : to, .east = eastward ? to : from};
    beam.dy = beam.east.y >= beam.west.y ? 1 : -1;
    beam.rows = beam.dy * (beam.east.y - beam.west.y) + 1;
    beam.slope = ((uint64_t)(beam.east.x - beam.west.x) << 32) / (uint64_t)beam.rows;
    if (beam.slope >> 32 >= MOST_COLUMNS_A_ROW)
        return MISSED;
    if (!LIST_RESERVE(path->pool, reached, (size_t)beam.rows))
        return OUT_OF_MEMORY;
    if (!shine(grid, &beam, reached->items, &result->expanded))
        return MISSED;

    const size_t first = path_steps(path);
    const way_id vertical = to.y > from.y ? SOUTH : NORTH;
    for (int32_t x = beam.east.x, row = beam.rows - 1; x > beam.west.x || row;) {
        const int32_t bit = x - left_edge(&beam, row);
        assert(row >= 0 && reached->items[row] >> bit & 1);
        const bool along_row = bit && reached->items[row] >> (bit - 1) & 1;
        if (!path_push(path, !along_row ? vertical : eastward ? EAST : WEST))
            return OUT_OF_MEMORY;
        x -= along_row;
        row -= !along_row;
    }
    if (eastward)
        path_reverse_from(path, first);
    return JOINED;
}

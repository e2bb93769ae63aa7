/* Short cut: a first ping confined to a beam, one word wide, along the straight line between the ends. On
 * open ground that finds a path with no backward step, which nothing can beat, for one addition a row. */
#include "solvers/ping/ping.h"

enum { BEAM_WIDTH = 56, MOST_COLUMNS_A_ROW = BEAM_WIDTH / 2 };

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
static bool shine(struct ping *ping, const struct beam *beam, uint64_t *reached) {
    uint64_t cells = 1;
    int32_t left = beam->west.x;
    for (int32_t row = 0; row < beam->rows && cells; row++) {
        const int32_t shift = left_edge(beam, row) - left;
        left += shift;
        const node_id first = grid_node_xy(&ping->grid, left, beam->west.y + row * beam->dy);
        const uint64_t open =
            bits_from(ping->grid.bits, first) & low_bits((size_t)MIN(beam->east.x - left + 1, BEAM_WIDTH));
        cells = cells >> shift & open;
        reached[row] = cells |= ((open + cells) ^ open) & open;
        ping->search->expanded += count_bits(cells);
    }
    return cells && cells >> (beam->east.x - left) & 1;
}

bool beam_try(struct ping *ping, maze_point from, maze_point to, bool *found) {
    const bool eastward = from.x <= to.x;
    struct beam beam = {.west = eastward ? from : to, .east = eastward ? to : from};
    beam.dy = beam.east.y >= beam.west.y ? 1 : -1;
    beam.rows = beam.dy * (beam.east.y - beam.west.y) + 1;
    beam.slope = ((uint64_t)(beam.east.x - beam.west.x) << 32) / (uint64_t)beam.rows;
    if (beam.slope >> 32 >= MOST_COLUMNS_A_ROW)
        return true;
    if (!LIST_RESERVE(ping->pool, &ping->beam, (size_t)beam.rows))
        return false;
    *found = shine(ping, &beam, ping->beam.items);
    if (!*found)
        return true;

    struct path *path = &ping->search->path;
    const size_t first = path_steps(path);
    const way_id vertical = to.y > from.y ? SOUTH : NORTH;
    for (int32_t x = beam.east.x, row = beam.rows - 1; x > beam.west.x || row;) {
        const int32_t bit = x - left_edge(&beam, row);
        const bool along_row = bit && ping->beam.items[row] >> (bit - 1) & 1;
        if (!path_push(path, !along_row ? vertical : eastward ? EAST : WEST))
            return false;
        x -= along_row;
        row -= !along_row;
    }
    if (eastward)
        path_reverse_from(path, first);
    return true;
}

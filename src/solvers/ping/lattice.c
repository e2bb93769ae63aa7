#include "solvers/ping/lattice.h"

static bool has_posts(const struct grid *grid, maze_point first_room) {
    for (int32_t y = 1 - first_room.y; y < grid->height; y += 2) {
        const uint8_t *row = grid->bits + grid_node_xy(grid, 0, y) / 8;
        uint8_t open = 0;
        for (size_t i = 0; i < grid->stride / 8; i++)
            open |= row[i];
        if (open & EVEN_BITS << (1 - first_room.x))
            return false;
    }
    return true;
}

bool find_lattice(const struct grid *grid, maze_point *first_room) {
    for (int32_t phase = 0; phase < 4; phase++) {
        const maze_point first = {phase % 2, phase / 2, 0};
        if (first.x < grid->width && first.y < grid->height && has_posts(grid, first)) {
            *first_room = first;
            return true;
        }
    }
    return false;
}

#include "solvers/ping/lattice.h"

bool has_posts(const struct grid *grid, maze_point first_room) {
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

bool is_lattice(const struct grid *grid) {
    for (int32_t phase = 0; phase < LATTICE_PHASES; phase++)
        if (has_posts(grid, first_room_of(phase)))
            return true;
    return false;
}

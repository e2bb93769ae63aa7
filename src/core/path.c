#include "core/path.h"

#include <math.h>

void path_reverse_from(struct path *path, size_t first) {
    uint8_t *ways = path->ways.items;
    for (size_t end = path->ways.count; first + 1 < end; first++, end--) {
        const uint8_t way = ways[first];
        ways[first] = ways[end - 1];
        ways[end - 1] = way;
    }
}

double path_cost(const struct path *path, const struct space *space) {
    if (space_is_uniform(space))
        return (double)path_steps(path) * space->cheapest;
    /* Summing the two lengths apart keeps a million diagonals as exact as one. */
    double straight = 0;
    double diagonal = 0;
    node_id node = path->start;
    for (size_t step = 0; step < path_steps(path); step++) {
        const way_id way = path_way(path, step);
        node += space->offsets[way];
        const double price = grid_price(&space->grid, node);
        straight += way < NORTH_EAST ? price : 0;
        diagonal += way < NORTH_EAST ? 0 : price;
    }
    return straight + diagonal * sqrt(2);
}

void path_mark(const struct path *path, const struct space *space, uint8_t *restrict bits) {
    node_id node = path->start;
    set_bit(bits, node);
    for (size_t step = 0; step < path_steps(path); step++) {
        node += space->offsets[path_way(path, step)];
        set_bit(bits, node);
    }
}

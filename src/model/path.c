#include "model/path.h"

#include <math.h>

void path_reverse_from(struct path *path, size_t first) {
    uint8_t *ways = path->ways.items;
    for (size_t i = first, end = path->ways.count; path->is_wide && i + 1 < end; i++, end--) {
        const way_id way = path->wide_ways.items[i];
        path->wide_ways.items[i] = path->wide_ways.items[end - 1];
        path->wide_ways.items[end - 1] = way;
    }
    for (size_t end = path->ways.count; first + 1 < end; first++, end--) {
        const uint8_t way = ways[first];
        ways[first] = ways[end - 1];
        ways[end - 1] = way;
    }
}

bool path_push_bend(struct path *path, int32_t dx, int32_t dy, bool diagonals) {
    const size_t across = (size_t)MAX(dx, -dx);
    const size_t down = (size_t)MAX(dy, -dy);
    if (!LIST_RESERVE(path->pool, &path->ways, path->ways.count + across + down + 1))
        return false;
    const uint8_t level = dx > 0 ? EAST : WEST;
    const uint8_t upright = dy > 0 ? SOUTH : NORTH;
    const uint8_t slant = (uint8_t)slant_toward(dx, dy);
    uint8_t *way = path->ways.items + path->ways.count;
    for (size_t i = 0; i < MIN(across, down); i++) {
        *way++ = diagonals ? slant : level;
        if (!diagonals)
            *way++ = upright;
    }
    for (size_t i = MIN(across, down); i < MAX(across, down); i++)
        *way++ = across > down ? level : upright;
    path->ways.count = (size_t)(way - path->ways.items);
    return true;
}

double path_cost(const struct path *path, const struct space *space) {
    if (space_is_uniform(space))
        return (double)path_steps(path) * space->cheapest;
    if (space_is_planar(space) && !space->grid.prices) {
        size_t diagonals = 0;
        for (size_t step = 0; step < path_steps(path); step++)
            diagonals += path->ways.items[step] >= NORTH_EAST;
        return (double)(path_steps(path) - diagonals) + (double)diagonals * sqrt(2);
    }
    /* Summing each length apart keeps a million diagonals as exact as one. */
    double by_axes[4] = {0};
    node_id node = path->start;
    for (size_t step = 0; step < path_steps(path); step++) {
        const way_id way = path_way(path, step);
        node = space_step(space, node, way);
        if (space->graph)
            by_axes[1] += space->graph->arcs[way].cost;
        else
            by_axes[axes_of(way)] += grid_price(&space->grid, node);
    }
    return by_axes[1] + by_axes[2] * sqrt(2) + by_axes[3] * sqrt(3);
}

void path_mark(const struct path *path, const struct space *space, uint8_t *restrict bits) {
    node_id node = path->start;
    set_bit(bits, node);
    for (size_t step = 0; step < path_steps(path); step++) {
        node += space->offsets[path->ways.items[step]];
        set_bit(bits, node);
    }
}

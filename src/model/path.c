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

bool path_append(struct path *path, const struct path *other) {
    for (size_t step = 0; step < path_steps(other); step++)
        if (!path_push(path, path_way(other, step)))
            return false;
    return true;
}

bool path_append_backward(struct path *path, const struct path *other) {
    assert(!path->is_wide && !other->is_wide);
    const size_t count = path_steps(other);
    if (!LIST_RESERVE(path->pool, &path->ways, path->ways.count + count + 1))
        return false;
    uint8_t *restrict const ways = path->ways.items + path->ways.count;
    const uint8_t *restrict const back = other->ways.items;
    size_t i = 0;
    for (; i + 8 <= count; i += 8)
        store_word(ways + i, reverse_bytes(load_word(back + count - 8 - i)) ^ opposite(0) * EACH_BYTE);
    for (; i < count; i++)
        ways[i] = (uint8_t)opposite(back[count - 1 - i]);
    path->ways.count += count;
    return true;
}

enum { REPEAT_BYTES = 32 };

/* Fills at least `size` bytes, and up to REPEAT_BYTES more. Most runs of a path then take just one round of
 * the loop. */
static void repeat_word(uint8_t *bytes, uint64_t word, size_t size) {
    for (size_t done = 0; done <= size; done += REPEAT_BYTES)
        for (size_t i = 0; i < REPEAT_BYTES; i += sizeof word)
            store_word(bytes + done + i, word);
}

bool path_push_bend(struct path *path, int32_t dx, int32_t dy, bool diagonals) {
    const size_t across = (size_t)MAX(dx, -dx);
    const size_t down = (size_t)MAX(dy, -dy);
    if (!LIST_RESERVE(path->pool, &path->ways, path->ways.count + across + down + REPEAT_BYTES))
        return false;
    const uint8_t horizontal = dx > 0 ? EAST : WEST;
    const uint8_t vertical = dy > 0 ? SOUTH : NORTH;
    const uint64_t stairs = (horizontal | (uint64_t)vertical << 8) * (UINT64_MAX / UINT16_MAX);
    const size_t slanting = MIN(across, down) * (diagonals ? 1 : 2);
    const size_t straight = MAX(across, down) - MIN(across, down);
    uint8_t *const ways = path->ways.items + path->ways.count;
    repeat_word(ways, diagonals ? diagonal_toward(dx, dy) * EACH_BYTE : stairs, slanting);
    repeat_word(ways + slanting, (across > down ? horizontal : vertical) * EACH_BYTE, straight);
    path->ways.count += slanting + straight;
    return true;
}

void path_take_cheapest_arcs(struct path *path, const struct space *space) {
    if (!path->is_wide)
        return; /* only a graph has parallel arcs */
    node_id node = path->start;
    for (size_t step = 0; step < path_steps(path); step++) {
        const struct arc taken = space->topology->arc(space, node, path_way(path, step), FORWARD);
        const struct arc cheapest = space_arc_between(space, node, taken.to);
        if (cheapest.cost < taken.cost)
            path->wide_ways.items[step] = cheapest.way;
        node = taken.to;
    }
}

static double cost_by_arcs(const struct path *path, const struct space *space) {
    double cost = 0;
    node_id node = path->start;
    for (size_t step = 0; step < path_steps(path); step++) {
        const struct arc arc = space->topology->arc(space, node, path_way(path, step), FORWARD);
        cost += arc.cost;
        node = arc.to;
    }
    return cost;
}

/* Prices are summed separately for each length of move, and multiplied by that length once, so that rounding
 * errors do not pile up. */
static double cost_by_cells(const struct path *path, const struct space *space) {
    double by_axes[4] = {0};
    size_t portals = 0;
    node_id node = path->start;
    for (size_t step = 0; step < path_steps(path); step++) {
        const way_id way = path->ways.items[step];
        node = space_step(space, node, way);
        by_axes[axes_of(way)] += grid_price(&space->grid, node);
        portals += way == PORTAL_WAY;
    }
    return (double)portals * PORTAL_COST + by_axes[1] + by_axes[2] * sqrt(2) + by_axes[3] * sqrt(3);
}

static double length_in_plane(const struct path *path) {
    /* On one floor, only the diagonal ways have the bit of value 4 set. The loop moves that bit to the bottom
     * of each byte, and multiplying by EACH_BYTE then sums the eight bytes in the top one. */
    _Static_assert(NORTH_EAST == 4 && FIRST_CLIMB == 8, "the diagonals are the ways from 4 to 7");
    size_t diagonals = 0;
    size_t step = 0;
    for (; step + 8 <= path_steps(path); step += 8)
        diagonals +=
            (size_t)((load_word(path->ways.items + step) / NORTH_EAST & EACH_BYTE) * EACH_BYTE >> 56);
    for (; step < path_steps(path); step++)
        diagonals += path->ways.items[step] >= NORTH_EAST;
    return (double)(path_steps(path) - diagonals) + (double)diagonals * sqrt(2);
}

double path_cost(const struct path *path, const struct space *space) {
    if (space_promises(space, IS_UNIFORM))
        return (double)path_steps(path) * space->cheapest;
    if (space_promises(space, IS_PLANAR | HAS_ONE_PRICE))
        return length_in_plane(path) * space->cheapest;
    return space->graph || space->inner ? cost_by_arcs(path, space) : cost_by_cells(path, space);
}

void path_mark(const struct path *path, const struct space *space, uint8_t *restrict bits) {
    assert(!space->graph && !space->inner);
    if (!space_promises(space, IS_GRID)) {
        for (struct path_walk walk = walk_of(path, space); walk_next(&walk);)
            set_bit(bits, walk.node);
        return;
    }
    node_id node = path->start;
    set_bit(bits, node);
    for (size_t step = 0; step < path_steps(path); step++) {
        node += space->offsets[path->ways.items[step]];
        set_bit(bits, node);
    }
}

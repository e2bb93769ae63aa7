#include "write/overlay/walls.h"

enum { NO_COLUMN = -1 };

/* A bit for each wall in a row, from column `first` to `last` but for at most BITS_PER_LOAD. */
static inline uint64_t wall_bits(const maze *m, int32_t y, int32_t first, int32_t last) {
    const node_id node = grid_node_xy(&m->drawn, first, y);
    const uint64_t open = bits_from(m->drawn.bits, node) | (m->margin ? bits_from(m->margin, node) : 0);
    return ~open & (((uint64_t)2 << MIN(last - first, BITS_PER_LOAD - 1)) - 1);
}

static inline int32_t first_wall(const maze *m, int32_t y, int32_t first, int32_t last) {
    for (; first <= last; first += BITS_PER_LOAD) {
        const uint64_t walls = wall_bits(m, y, first, last);
        if (walls)
            return first + (int32_t)lowest_bit(walls);
    }
    return NO_COLUMN;
}

static inline int32_t last_wall(const maze *m, int32_t y, int32_t first, int32_t last) {
    for (; first <= last; last -= BITS_PER_LOAD) {
        const int32_t from = MAX(first, last - (BITS_PER_LOAD - 1));
        const uint64_t walls = wall_bits(m, y, from, last);
        if (walls)
            return from + 63 - (int32_t)leading_zeros(walls);
    }
    return NO_COLUMN;
}

/* How far a coordinate lies beyond a row or a column of pixels; negative if it is before it. */
static inline double beyond(double coordinate, int32_t pixel) {
    return coordinate - MIN(MAX(coordinate, pixel), pixel + 1);
}

struct nearest_wall nearest_wall(const maze *m, struct spot at, double reach) {
    const int32_t x = (int32_t)at.x;
    assert(grid_contains(&m->drawn, (maze_point){x, (int32_t)at.y, 0}));
    const int32_t first = (int32_t)MAX(at.x - reach, 0);
    const int32_t last = (int32_t)MIN(at.x + reach, m->drawn.width - 1);
    struct spot best = {0, 0};
    double least = reach * reach;
    /* It looks up and then down, until a whole row is farther away than the best wall so far. */
    for (int32_t step = -1; step <= 1; step += 2) {
        for (int32_t y = (int32_t)at.y + (step > 0); y >= 0 && y < m->drawn.height; y += step) {
            const double dy = beyond(at.y, y);
            if (dy * dy >= least)
                break;
            const int32_t columns[] = {last_wall(m, y, first, x), first_wall(m, y, x + 1, last)};
            for (size_t i = 0; i < COUNT_OF(columns); i++) {
                const struct spot way = {beyond(at.x, columns[i]), dy};
                if (columns[i] != NO_COLUMN && spot_dot(way, way) < least) {
                    least = spot_dot(way, way);
                    best = way;
                }
            }
        }
    }
    const double distance = sqrt(least);
    return (struct nearest_wall){distance, spot_times(best, distance > 0 ? 1 / distance : 0)};
}

struct span {
    double left, right;
};

/* Widens a span to hold the part of an edge that lies between two heights. */
static inline void add_edge(struct span *span, struct spot a, struct spot b, double top, double bottom) {
    if (MAX(a.y, b.y) < top || MIN(a.y, b.y) > bottom)
        return;
    const double slope = a.y == b.y ? 0 : (b.x - a.x) / (b.y - a.y);
    const double from = a.x + slope * (MIN(MAX(a.y, top), bottom) - a.y);
    const double to = b.x + slope * (MIN(MAX(b.y, top), bottom) - b.y);
    span->left = MIN(span->left, MIN(from, to));
    span->right = MAX(span->right, MAX(from, to));
}

bool is_clear_of_walls(const maze *m, struct spot a, struct spot b, struct spot c) {
    /* The rows are made this much thinner, so that what only touches the corner of a wall misses it. */
    static const double HAIR = 1e-6;
    const int32_t last_row = (int32_t)MAX(MAX(a.y, b.y), c.y);
    for (int32_t y = (int32_t)MIN(MIN(a.y, b.y), c.y); y <= last_row; y++) {
        struct span span = {m->drawn.width, -1};
        add_edge(&span, a, b, y + HAIR, y + 1 - HAIR);
        add_edge(&span, b, c, y + HAIR, y + 1 - HAIR);
        add_edge(&span, c, a, y + HAIR, y + 1 - HAIR);
        if (first_wall(m, y, (int32_t)span.left, (int32_t)span.right) != NO_COLUMN)
            return false;
    }
    return true;
}

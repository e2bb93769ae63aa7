/* Short cut: while an end has only one way to go, every path goes that way, so the end can simply be moved.
 * With the dead ends filled, that is the whole path through a maze that has no loops. */
#include "solvers/ping/ping.h"

struct walker {
    node_id at;
    unsigned onward; /* every way but the one back */
    uint8_t *ways;
};

static inline bool step_if_forced(const struct space *space, const uint8_t *bits, struct walker *walker) {
    const unsigned ways = space->legal[bits_around(bits, space->grid.stride, walker->at)] & walker->onward;
    if (ways == 0 || ways & (ways - 1))
        return false;
    const way_id way = lowest_bit(ways);
    walker->at += space->offsets[way];
    walker->onward = ~(1U << opposite(way));
    *walker->ways++ = (uint8_t)way;
    return true;
}

bool corridors_follow(struct ping *ping, node_id *start, node_id *goal) {
    enum { STRETCH = 1024 };
    const struct space *space = &ping->search->space;
    const uint8_t *bits = ping->grid.bits;
    struct path *path = &ping->search->path;
    struct walker head = {*start, ~0U, NULL};
    struct walker tail = {*goal, ~0U, NULL};
    ping->last_ways.count = 0;
    for (bool moving = ping->short_cuts & CUT_CORRIDORS; moving;) {
        if (!LIST_RESERVE(ping->pool, &path->ways, path->ways.count + STRETCH) ||
            !LIST_RESERVE(ping->pool, &ping->last_ways, ping->last_ways.count + STRETCH))
            return false;
        head.ways = path->ways.items + path->ways.count;
        tail.ways = ping->last_ways.items + ping->last_ways.count;
        /* Each step waits on the last, so two walks side by side take no longer than one. */
        for (size_t i = 0; i < STRETCH && moving; i++) {
            moving = head.at != tail.at && step_if_forced(space, bits, &head);
            moving |= head.at != tail.at && step_if_forced(space, bits, &tail);
        }
        path->ways.count = (size_t)(head.ways - path->ways.items);
        ping->last_ways.count = (size_t)(tail.ways - ping->last_ways.items);
    }
    *start = head.at;
    *goal = tail.at;
    ping->search->expanded += path->ways.count + ping->last_ways.count;
    return true;
}

bool corridors_finish(struct ping *ping) {
    struct path *path = &ping->search->path;
    const size_t count = ping->last_ways.count;
    if (count == 0)
        return true;
    if (!LIST_RESERVE(ping->pool, &path->ways, path->ways.count + count))
        return false;
    uint8_t *restrict const ways = path->ways.items + path->ways.count;
    const uint8_t *restrict const back = ping->last_ways.items;
    for (size_t i = 0; i < count; i++)
        ways[i] = (uint8_t)opposite(back[count - 1 - i]);
    path->ways.count += count;
    return true;
}

/* Short cut: while an end has only one way to go, every path goes that way, so the end can simply be moved.
 * With the dead ends shut, that is the whole path through a maze that has no loops. */
#include "solvers/ping/ping.h"

static inline bool record_step(struct walker *walker, const struct doors *doors, uint8_t **ways) {
    const unsigned way_bit = walker_step(walker, doors);
    if (way_bit)
        *(*ways)++ = (uint8_t)lowest_bit(way_bit);
    return way_bit;
}

bool corridors_follow(struct ping *ping) {
    enum { STRETCH = 1024 };
    const struct doors doors = ping->doors;
    struct path *path = &ping->search->path;
    struct walker head = {doors.ends[START_SIDE], ANY_WAY};
    struct walker tail = {doors.ends[GOAL_SIDE], ANY_WAY};
    ping->last_ways.count = 0;
    for (bool moving = ping->short_cuts & CUT_CORRIDORS; moving;) {
        if (!LIST_RESERVE(ping->pool, &path->ways, path->ways.count + STRETCH) ||
            !LIST_RESERVE(ping->pool, &ping->last_ways, ping->last_ways.count + STRETCH))
            return false;
        uint8_t *forth = path->ways.items + path->ways.count;
        uint8_t *back = ping->last_ways.items + ping->last_ways.count;
        /* Each step waits on the last, so two walks side by side take no longer than one. */
        for (size_t i = 0; i < STRETCH && moving; i++) {
            moving = head.at != tail.at && record_step(&head, &doors, &forth);
            moving |= head.at != tail.at && record_step(&tail, &doors, &back);
        }
        path->ways.count = (size_t)(forth - path->ways.items);
        ping->last_ways.count = (size_t)(back - ping->last_ways.items);
    }
    ping->doors.ends[START_SIDE] = head.at;
    ping->doors.ends[GOAL_SIDE] = tail.at;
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

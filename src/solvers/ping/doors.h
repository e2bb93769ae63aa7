/* A narrow maze, seen as rooms with doors between them.
 *
 * Most drawn mazes are a lattice: every second cell of every second row is a wall post, so the cells between
 * posts lead only from one room to the next. Then a room stands for 2x2 cells, there is a quarter of the
 * ground to cover, and each step goes two cells. In any other maze, every cell is a room. */
#ifndef PING_DOORS_H
#define PING_DOORS_H

#include "model/space.h"

enum { ANY_WAY = 15 };

struct doors {
    struct grid rooms;          /* only its geometry */
    uint8_t *east, *south;      /* for each room, whether it has that door */
    int32_t pitch;              /* cells from a room to the next */
    maze_point first;           /* the cell that is room 0,0 */
    node_id ends[2];            /* the start's room and the goal's */
    node_id steps[ANY_WAY + 1]; /* for a set of ways: the offset to the next room if it has just one, or 0 */
};

/* A bit for each way out of a room. */
static inline unsigned doors_of(const struct doors *doors, node_id room) {
    const size_t byte = (room - 1) / 8;
    const unsigned shift = (room - 1) % 8;
    const unsigned west_east = load_word(doors->east + byte) >> shift & 3;
    const unsigned south = load_word(doors->south + byte) >> shift & 2;
    const unsigned north = load_word(doors->south + byte - doors->rooms.stride / 8) >> shift & 2;
    return north >> 1 | south << 1 | (west_east * 9 & (1U << EAST | 1U << WEST));
}

struct walker {
    node_id at;
    unsigned onward; /* every way but the one back */
};

/* Steps on if there is just one way to go, and returns that way's bit. Otherwise returns 0. */
static inline unsigned walker_step(struct walker *walker, const struct doors *doors) {
    const unsigned ways = doors_of(doors, walker->at) & walker->onward;
    if (!doors->steps[ways])
        return 0;
    walker->at += doors->steps[ways];
    walker->onward = ~(ways << 2 | ways >> 2) & ANY_WAY;
    return ways;
}

#endif

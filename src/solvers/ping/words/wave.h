/* A pair of waves in a window. A wave's round floods forward, as far as the walls allow, from its seeds: the
 * open cells that are one step backward from what it holds.
 *
 * A round takes the tiles that are due in reading order. What it spills forward comes later in that order,
 * and so in the same round, and what it spills backward waits for the next. No tile is visited twice in a
 * round. */
#ifndef WORDS_WAVE_H
#define WORDS_WAVE_H

#include "solvers/ping/steps.h"
#include "solvers/ping/words/window.h"

struct wave {
    enum side side;
    maze_point origin;
    int dx, dy;         /* its two forward directions, as 1 or -1 */
    uint32_t rounds;    /* it holds every cell that fewer backward steps than this can reach */
    size_t front;       /* the tiles that its last round visited */
    LIST(uint64_t) due; /* a bit for each slot whose tile may have seeds */
    size_t first, end;  /* the slots between which those lie */
};

struct waves {
    struct window window;
    struct wave sides[2];
    uint64_t visits;                 /* to tiles */
    const struct observer *observer; /* NULL unless the cells that are reached are to be reported */
};

/* The length of the way from a wave's origin to a cell that it reached in `round`. */
static inline uint32_t wave_distance(const struct wave *wave, maze_point at, uint32_t round) {
    return (uint32_t)(wave->dx * (at.x - wave->origin.x) + wave->dy * (at.y - wave->origin.y)) + 2 * round;
}

/* Whether no thin wall parts two cells that are side by side. */
static inline bool are_joined(const struct grid *grid, maze_point at, maze_point neighbour) {
    const node_id first = MIN(grid_node(grid, at), grid_node(grid, neighbour));
    return !grid->east || bit_at(at.y == neighbour.y ? grid->east : grid->south, first);
}

/* Whether a wave reached a cell in a round that was odd, or even. */
static inline bool wave_holds(const struct waves *waves, enum side side, maze_point at, bool is_odd) {
    const struct spot spot = window_spot(&waves->window, side, at);
    const struct tile *tile = window_tile(&waves->window, side, spot.slot);
    return plane_has(&tile->reached, spot) && plane_has(&tile->odd_or_open, spot) == is_odd;
}

/* Makes the first round, from the origin. The other wave must not hold that. */
bool wave_begin(struct waves *waves, enum side side, maze_point origin);
/* Makes the next round. If it finds a seed that the other wave holds, it gives that up and returns false. */
bool wave_advance(struct waves *waves, struct wave *wave, maze_point *touching);

#endif

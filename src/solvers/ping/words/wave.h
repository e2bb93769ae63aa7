/* A pair of waves in a window. A wave's round floods forward from its seeds as far as the walls allow, and
 * notes every open cell one step backward from the flood as a seed for the next round. */
#ifndef WORDS_WAVE_H
#define WORDS_WAVE_H

#include "solvers/ping/steps.h"
#include "solvers/ping/words/window.h"
#include "solvers/solver.h"

struct wave {
    enum side side;
    maze_point origin;
    int dx, dy;       /* its two forward directions, as 1 or -1 */
    uint32_t rounds;  /* it holds every cell that fewer backward steps than this can reach */
    patch_list seeds; /* the cells one backward step beyond its last round */
};

struct waves {
    struct window window;
    struct wave sides[2];
    patch_list work[2];
    uint64_t visits;                 /* to tiles */
    const struct observer *observer; /* NULL unless the cells that are reached are to be reported */
    bool is_striped;
    LIST(uint64_t) stripes; /* if so: for each tile, the cells reached in odd rounds */
};

/* The backward step that joins the waves, with the round in which each reached its end of it. */
struct meeting {
    maze_point at[2];
    uint32_t round[2];
};

/* The length of the way from a wave's origin to a cell that it reached in `round`. */
static inline uint32_t wave_distance(const struct wave *wave, maze_point at, uint32_t round) {
    return (uint32_t)(wave->dx * (at.x - wave->origin.x) + wave->dy * (at.y - wave->origin.y)) + 2 * round;
}

/* Whether no thin wall parts two cells that are side by side. */
static inline bool are_joined(const struct grid *grid, maze_point at, maze_point neighbour) {
    return !grid->east || open_sides(grid, grid_node(grid, at)) >> way_to_neighbour(at, neighbour) & 1;
}

/* Whether a wave holds `neighbour`, and can step between that and `at`. */
static inline bool wave_adjoins(const struct waves *waves, enum side side, maze_point at,
                                maze_point neighbour) {
    const struct patch cell = window_patch(&waves->window, neighbour);
    return tile_reached(&waves->window.tiles.items[cell.tile], side) & cell.cells &&
           are_joined(waves->window.grid, at, neighbour);
}

bool wave_begin(struct waves *waves, struct wave *wave, maze_point origin);
/* Drops the seeds that the wave has reached since. Returns a seed that the other wave holds, if any. */
struct patch wave_sift(const struct waves *waves, struct wave *wave);
/* One round: pings from the seeds, and gathers the next. */
bool wave_advance(struct waves *waves, struct wave *wave);

#endif

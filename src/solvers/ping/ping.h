/* Ping with 4 moves and one cost, on whole words. docs/ping.md has the idea and the proof.
 *
 * ping.c, wave.c and trace.c are the algorithm. Every other file here is a short cut, which changes no cost,
 * or general.c, the form for any other space. */
#ifndef PING_PING_H
#define PING_PING_H

#include "model/search.h"
#include "solvers/ping/window.h"

#define UNKNOWN_LENGTH UINT32_MAX

/* A stretch of the path that has yet to be found. */
struct piece {
    maze_point from, to;
    uint32_t length, depth;
};

/* The seeds of every `spacing`th round, in order. */
struct relay_log {
    patch_list seeds;
    LIST(size_t) ends; /* where each logged round's seeds end */
    uint32_t spacing;
};

struct wave {
    enum side side;
    maze_point origin;
    int dx, dy;       /* its two forward directions, as 1 or -1 */
    uint32_t rounds;  /* it holds every cell that fewer backward steps than this can reach */
    patch_list seeds; /* the cells one backward step beyond its last round */
    struct relay_log relays;
};

/* The backward step that joins the waves, with the round in which each reached its end of it. */
struct meeting {
    maze_point at[2];
    uint32_t round[2];
};

struct ping {
    maze_search *search;
    struct pool *pool;
    unsigned short_cuts;
    node_id ends[2];
    struct grid grid; /* what the waves cross: the maze's, a pruned copy, or the rooms of a lattice */
    LIST(struct piece) pieces; /* a stack, with the next piece of the path on top */

    struct window window;
    struct wave waves[2];
    patch_list work[2];
    uint64_t visits;   /* to tiles, since the solve began */
    uint64_t patience; /* the visits after which to ask whether doors would pay */
    bool reporting, was_tangled;

    bool striped;
    LIST(uint64_t) stripes; /* for each tile, the cells reached in odd rounds */
    LIST(uint64_t) beam;
    struct doors doors;
    struct doors drawn_doors; /* the maze's own, if its walls run between cells */
    uint8_t *pruned;
    node_list tips;
    LIST(uint8_t) last_ways; /* the corridor that ends at the goal, from the goal back */
};

static inline uint32_t steps_apart(maze_point a, maze_point b) {
    return (uint32_t)(MAX(a.x - b.x, b.x - a.x) + MAX(a.y - b.y, b.y - a.y));
}

static inline way_id way_to_neighbour(maze_point from, maze_point to) {
    if (from.x != to.x)
        return to.x > from.x ? EAST : WEST;
    return to.y > from.y ? SOUTH : NORTH;
}

/* wave.c */

/* The length of the way from a wave's origin to a cell that it reached in `round`. */
static inline uint32_t wave_distance(const struct wave *wave, maze_point at, uint32_t round) {
    return (uint32_t)(wave->dx * (at.x - wave->origin.x) + wave->dy * (at.y - wave->origin.y)) + 2 * round;
}

static inline bool wave_holds(const struct ping *ping, enum side side, maze_point at) {
    const struct patch cell = window_patch(&ping->window, at);
    return tile_reached(&ping->window.tiles.items[cell.tile], side) & cell.cells;
}

static inline bool are_joined(const struct ping *ping, maze_point at, maze_point neighbour) {
    const struct doors *doors = ping->window.doors;
    return !doors || doors_of(doors, grid_node(&doors->rooms, at)) >> way_to_neighbour(at, neighbour) & 1;
}

static inline bool wave_adjoins(const struct ping *ping, enum side side, maze_point at,
                                maze_point neighbour) {
    return wave_holds(ping, side, neighbour) && are_joined(ping, at, neighbour);
}

bool wave_begin(struct ping *ping, struct wave *wave, maze_point origin);
/* Drops the seeds that the wave has reached since. Returns a seed that the other wave holds, if any. */
struct patch wave_sift(const struct ping *ping, struct wave *wave);
/* One round: pings from the seeds, and gathers the next. */
bool wave_advance(struct ping *ping, struct wave *wave);

/* trace.c */

/* Appends the path between a wave's origin and a cell that it holds. Without stripes, that must be a cell of
 * its first round. */
bool trace_wave(struct ping *ping, const struct wave *wave, maze_point at);

/* The short cuts. */

bool pocket_parts(const struct grid *grid, maze_point a, maze_point b);
/* Appends a path with no backward step, if one runs near the straight line. */
bool beam_try(struct ping *ping, maze_point from, maze_point to, bool *found);
/* Decides whether the window is small enough to stripe, and clears the stripes if so. */
bool stripes_begin(struct ping *ping);
void relays_begin(const struct ping *ping, struct wave *wave);
bool relays_record(struct ping *ping, struct wave *wave);
/* Leaves each wave free to move only where the other has been. */
void relays_turn_round(struct ping *ping);
/* Pushes the pieces between a wave's origin and its end of the meeting. */
bool relays_push_pieces(struct ping *ping, enum side side, const struct meeting *meeting, uint32_t depth);
/* If so, it has chosen the rooms. */
bool doors_would_pay(struct ping *ping);
bool doors_build(struct ping *ping);
/* False if an end is in a door, and there is no telling by which of its two rooms the path goes. */
bool doors_settle_ends(const struct ping *ping);
/* Gives the waves a grid of just the cells that still have doors. */
bool doors_to_cells(struct ping *ping);
/* Turns a path between the rooms of a lattice into one between the ends. */
bool doors_stretch_path(struct ping *ping);
bool dead_ends_shut(struct ping *ping);
/* Moves both ends along for as long as they have no choice. The start's steps go on the path. */
bool corridors_follow(struct ping *ping);
bool corridors_finish(struct ping *ping);

/* general.c */

bool solve_by_general_ping(maze_search *search);

#endif

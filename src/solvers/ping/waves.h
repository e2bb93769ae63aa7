/* A pair of waves on a bitmap, for the tile form of ping.
 *
 * A wave has two forward directions, which lead toward the other end, and grows in rounds. A round floods
 * forward from its seeds as far as the walls allow. The seeds are the open cells one step backward from
 * those that the wave holds.
 *
 * The waves stay inside a window: a rectangle of the grid, cut into tiles. Each wave has its own view of
 * the window, mirrored so that forward is always right and down. The goal's view is thus the start's
 * turned upside down. A tile is copied from the grid only when a wave comes next to it, so opening a
 * window costs nothing, and a search pays only for the ground that it covers. */
#ifndef SOLVERS_PING_WAVES_H
#define SOLVERS_PING_WAVES_H

#include "base/kernels/tile.h"
#include "solvers/ping/ping.h"

/* ---- The window ---- */

/* The window as one wave sees it. A slot is a place for a tile. Slots are numbered in reading order, and
 * include a border of wall all round the window. */
struct wave_view {
    int dx, dy;        /* the directions in the grid that are right and down in this view, as 1 or -1 */
    maze_point corner; /* the cell at its top left, which may lie beyond the grid */
    /* For each slot, the offset of its tile in the store, in STORE_UNITs, plus IS_ENTERED. A slot that is
     * not loaded holds 0, the offset of a tile of solid wall. */
    LIST(uint32_t) slots;
    LIST(uint32_t) loaded; /* the slots that are not 0 */
    bool is_clipped;       /* the wave has come to an edge of the window, beyond which the grid goes on */
};

enum {
    IS_ENTERED = 1, /* the wave may flood the tile, because the tiles around it are loaded too */
    STORE_UNIT = 16 /* in bytes; a tile is an even number of these, which leaves the low bit free */
};

struct window {
    struct pool *pool;
    const struct tile_kernels *kernels;
    const struct grid *grid;
    int32_t left, top;
    size_t columns, rows; /* in tiles */
    size_t pitch;         /* slots from one row to the next */
    struct wave_view views[2];
    LIST(uint8_t) memory;
    uint8_t *store; /* the tiles of both views, in the order of loading, aligned within `memory` */
    size_t stored;  /* bytes */
};

/* A cell of a view: the slot of its tile, and its place in that tile. */
struct view_cell {
    size_t slot;
    unsigned x, y;
};

/* Opens an empty window that holds both cells, and at least `margin` more cells on every side as far as
 * the grid allows. */
bool window_open(struct window *window, const struct solver_run *run, const struct grid *grid,
                 maze_point from, maze_point to, uint64_t margin);
bool window_is_whole_grid(const struct window *window);
/* How many cells the two waves hold. */
uint64_t window_count_reached(const struct window *window);

static inline struct tile *window_tile(const struct window *window, enum side side, size_t slot) {
    const size_t units = window->views[side].slots.items[slot] & ~(uint32_t)IS_ENTERED;
    return (void *)(window->store + units * STORE_UNIT);
}

/* Finds a cell of the grid in a view. The cell may lie in the border. */
static inline struct view_cell window_cell(const struct window *window, enum side side, maze_point at) {
    const struct wave_view *view = &window->views[side];
    const uint32_t x = (uint32_t)(view->dx * (at.x - view->corner.x) + TILE_SIDE);
    const uint32_t y = (uint32_t)(view->dy * (at.y - view->corner.y) + TILE_SIDE);
    return (struct view_cell){y / TILE_SIDE * window->pitch + x / TILE_SIDE, x % TILE_SIDE, y % TILE_SIDE};
}

static inline bool plane_has(const struct plane *plane, struct view_cell cell) {
    return plane->rows[place_of_row(cell.y)] >> cell.x & 1;
}

/* ---- The waves ---- */

struct wave {
    enum side side;
    maze_point origin;
    int dx, dy;         /* its two forward directions, as 1 or -1 */
    uint32_t rounds;    /* so far; the wave holds every cell that is reached with fewer backward steps */
    size_t front;       /* how many tiles its last round visited */
    LIST(uint64_t) due; /* a bit for each slot whose tile may have seeds */
    size_t first, end;  /* every slot that is due lies from `first` to before `end` */
};

struct waves {
    struct window window;
    struct wave sides[2];
    uint64_t visits;                 /* to tiles */
    unsigned depth;                  /* of the segment that the waves are solving */
    const struct observer *observer; /* NULL unless the cells that are reached are to be reported */
};

/* The length of the path from a wave's origin to a cell that the wave reached in `round`. */
static inline uint32_t wave_distance(const struct wave *wave, maze_point at, uint32_t round) {
    return (uint32_t)(wave->dx * (at.x - wave->origin.x) + wave->dy * (at.y - wave->origin.y)) + 2 * round;
}

/* Whether no thin wall parts two cells that are side by side. */
static inline bool are_joined(const struct grid *grid, maze_point at, maze_point neighbour) {
    const node_id first = MIN(grid_node(grid, at), grid_node(grid, neighbour));
    return !grid->east || bit_at(at.y == neighbour.y ? grid->east : grid->south, first);
}

/* Whether a wave holds a cell, and reached it in a round of the given parity. */
static inline bool wave_holds(const struct waves *waves, enum side side, maze_point at, bool is_odd) {
    const struct view_cell cell = window_cell(&waves->window, side, at);
    const struct tile *tile = window_tile(&waves->window, side, cell.slot);
    return plane_has(&tile->reached, cell) && plane_has(&tile->odd_or_open, cell) == is_odd;
}

/* Runs a wave's first round, from its origin. The other wave must not hold the origin. */
bool wave_begin(struct waves *waves, enum side side, maze_point origin);
/* Runs a wave's next round. If the round finds a seed that the other wave holds, it stops there, sets
 * *touching to that seed and returns false. */
bool wave_advance(struct waves *waves, struct wave *wave, maze_point *touching);

/* Appends the path between a wave's origin and a cell that the wave reached in `round`. */
bool trace_wave(const struct waves *waves, enum side side, maze_point at, uint32_t round, struct path *path);

static inline way_id way_to_neighbour(maze_point from, maze_point to) {
    if (from.x != to.x)
        return to.x > from.x ? EAST : WEST;
    return to.y > from.y ? SOUTH : NORTH;
}

#endif

/* The part of the grid that a pair of waves may use, cut into tiles.
 *
 * Each wave has a view of its own, mirrored so that it always floods to the right and down. The goal's view
 * is thus the start's upside down. A tile is copied from the grid only when a wave comes next to it, so
 * opening a window costs nothing, and a search pays for the ground that it covers. */
#ifndef WORDS_WINDOW_H
#define WORDS_WINDOW_H

#include "base/kernels/tile.h"
#include "solvers/solver.h"

/* A slot is a place for a tile. They are numbered in reading order, with a border all round. */
struct view {
    int dx, dy;        /* the directions in the grid that are right and down here, as 1 or -1 */
    maze_point corner; /* the cell at its top left, which may lie beyond the grid */
    /* For each slot: where its tile is in the store, plus IS_ENTERED. 0 is a tile of wall. */
    LIST(uint32_t) slots;
    LIST(uint32_t) loaded; /* the slots that are not 0 */
    bool is_clipped;       /* the wave has come to an edge that is not the grid's own */
};

enum {
    IS_ENTERED = 1, /* the wave may work in the tile: its neighbours are loaded too */
    STORE_UNIT = 16 /* the bytes by which a slot counts */
};

struct window {
    struct pool *pool;
    const struct tile_kernels *kernels;
    const struct grid *grid;
    int32_t left, top;
    size_t columns, rows; /* in tiles */
    size_t pitch;         /* slots from one row to the next */
    struct view views[2];
    LIST(uint8_t) memory;
    uint8_t *store; /* the tiles of both views, in the order of loading, aligned within that memory */
    size_t stored;  /* bytes */
};

/* A cell of a view. */
struct spot {
    size_t slot;
    unsigned x, y;
};

/* The rectangle that holds both cells, and at least `margin` cells more on every side. */
bool window_open(struct window *window, const struct solver_run *run, const struct grid *grid,
                 maze_point from, maze_point to, uint64_t margin);
/* Loads a tile and the four around it. */
void window_enter(struct window *window, enum side side, size_t slot);
bool window_is_whole_grid(const struct window *window);
/* How many cells the two waves hold. */
uint64_t window_count_reached(const struct window *window);

static inline size_t window_slots(const struct window *window) {
    return (window->rows + 2) * window->pitch + 1;
}

/* The slot of the other view that covers the same cells. */
static inline size_t window_facing_slot(const struct window *window, size_t slot) {
    return window_slots(window) - 1 - slot;
}

static inline struct tile *window_tile(const struct window *window, enum side side, size_t slot) {
    const size_t units = window->views[side].slots.items[slot] & ~(uint32_t)IS_ENTERED;
    return (void *)(window->store + units * STORE_UNIT);
}

/* The cell may be in the border. */
static inline struct spot window_spot(const struct window *window, enum side side, maze_point at) {
    const struct view *view = &window->views[side];
    const uint32_t x = (uint32_t)(view->dx * (at.x - view->corner.x) + TILE_SIDE);
    const uint32_t y = (uint32_t)(view->dy * (at.y - view->corner.y) + TILE_SIDE);
    return (struct spot){y / TILE_SIDE * window->pitch + x / TILE_SIDE, x % TILE_SIDE, y % TILE_SIDE};
}

static inline maze_point window_point(const struct window *window, enum side side, struct spot spot) {
    const struct view *view = &window->views[side];
    const uint32_t x = ((uint32_t)spot.slot % (uint32_t)window->pitch - 1) * TILE_SIDE + spot.x;
    const uint32_t y = ((uint32_t)spot.slot / (uint32_t)window->pitch - 1) * TILE_SIDE + spot.y;
    return (maze_point){view->corner.x + view->dx * (int32_t)x, view->corner.y + view->dy * (int32_t)y, 0};
}

static inline bool plane_has(const struct plane *plane, struct spot spot) {
    return plane->rows[place_of_row(spot.y)] >> spot.x & 1;
}

#endif

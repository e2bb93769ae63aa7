/* The part of the grid that a pair of waves may use, cut into tiles of 8x8 cells, a word each. Bit 8y + x of
 * a word is the cell x across and y down.
 *
 * Tiles are copied from the grid only when a wave comes near, a strip of eight at a time. So opening a window
 * costs nothing, and a search pays for the ground that it covers. */
#ifndef WORDS_WINDOW_H
#define WORDS_WINDOW_H

#include "model/problem.h"

struct tile {
    uint64_t unreached[2]; /* the open cells that each wave has yet to reach */
};

/* With thin walls: the cells of a tile that have a passage to the east, and to the south. */
struct tile_passages {
    uint64_t east, south;
};

/* Some cells of one tile. */
struct patch {
    uint64_t cells;
    size_t tile;
};

typedef LIST(struct patch) patch_list;

enum { STRIP_TILES = 8 };

struct window {
    struct pool *pool;
    const struct kernels *kernels;
    const struct grid *grid;
    int32_t left, top;
    size_t columns, rows; /* in tiles, within a border of wall */
    size_t pitch;         /* tiles from one row to the next */
    LIST(struct tile) tiles;
    LIST(struct tile_passages) tile_passages;
    LIST(uint8_t) strips; /* flags: 1 << side once that wave may work in the strip, and STRIP_LOADED */
    LIST(uint32_t) loaded;
    bool clipped[2]; /* whether each wave has come to an edge that is not the grid's own */
};

/* The rectangle that holds both cells, and `margin` cells more on every side. */
bool window_open(struct window *window, const struct grid *grid, maze_point a, maze_point b, uint64_t margin);
/* Loads a strip and the four around it. */
void window_prepare(struct window *window, size_t strip, enum side side);
bool window_is_whole_grid(const struct window *window);
/* How many cells the two waves hold. */
uint64_t window_count_reached(const struct window *window);

/* A wave calls this before it looks at a tile or its neighbours. */
static inline void window_enter(struct window *window, size_t tile, enum side side) {
    if (RARELY(!(window->strips.items[tile / STRIP_TILES] >> side & 1)))
        window_prepare(window, tile / STRIP_TILES, side);
}

/* The patch of one cell, which may be in the border. */
static inline struct patch window_patch(const struct window *window, maze_point at) {
    const size_t x = (size_t)(at.x + 8 - window->left);
    const size_t y = (size_t)(at.y + 8 - window->top);
    return (struct patch){(uint64_t)1 << (y % 8 * 8 + x % 8), y / 8 * window->pitch + x / 8 - 1};
}

/* The first cell of a patch. */
static inline maze_point window_point(const struct window *window, struct patch patch) {
    const size_t bit = lowest_bit(patch.cells);
    return (maze_point){window->left + (int32_t)(patch.tile % window->pitch * 8 + bit % 8),
                        window->top + (int32_t)((patch.tile / window->pitch - 1) * 8 + bit / 8), 0};
}

/* The two waves never overlap, so what only one has yet to reach, the other holds. */
static inline uint64_t tile_reached(const struct tile *tile, enum side side) {
    return tile->unreached[other_side(side)] & ~tile->unreached[side];
}

#endif

/* Kernels that flood a tile of 32x32 cells, stored as a bit each, for ping's waves; see "Why it is fast" in
 * docs/ping.md. A wave is a search from one end of the path, and it mirrors the maze so that forward, toward
 * the other end, is always right and down. A round floods forward from its seeds, which are the cells one
 * step backward from those already reached. */
#ifndef BASE_KERNELS_TILE_H
#define BASE_KERNELS_TILE_H

#include "base/kernels/kernels.h"

enum { TILE_SIDE = 32 };

/* A bit for each cell. Bit x of a row is the cell x across, and row y is at place_of_row(y). */
struct plane {
    uint32_t rows[TILE_SIDE];
};

/* Rows are stored interleaved: one vector holds rows 0, 4, 8 and so on, and the next holds rows 1, 5, 9. So a
 * step down from eight rows at once is a step to the next vector. */
static inline unsigned place_of_row(unsigned y) {
    return y % 4 * 8 + y / 4;
}

/* In `doors` and `arrivals` each cell of an edge is a bit: bit x at the top and bottom, and bit
 * place_of_row(y) at the sides. */
struct tile {
    uint32_t doors[EDGE_COUNT];    /* the cells by which the wave may yet come in or go out */
    uint32_t arrivals[EDGE_COUNT]; /* the cells that the wave has entered from a neighbouring tile */
    struct plane reached;
    /* This plane has two meanings, to save memory. For a reached cell, it tells whether the round that
     * reached the cell was odd. For any other cell, it tells whether the cell is open. */
    struct plane odd_or_open;
    /* Only with thin walls: the cells that have a passage to the right, and then those with one down. */
    struct plane passages[];
};

/* The size of a tile in bytes, which is a whole number of vectors. */
static inline size_t tile_size(bool has_thin_walls) {
    return sizeof(struct tile) + (has_thin_walls ? 2 * sizeof(struct plane) : 0);
}

enum tile_state {
    TILE_AT_REST,
    TILE_HAS_SEEDS, /* a backward step from the reached cells leads to more of this tile */
    TILE_TOUCHES    /* the other wave holds a seed, and nothing was changed */
};

struct tile_kernels {
    /* Runs one round of a wave: floods forward from the tile's seeds, and stores the reached cells of each
     * edge. `facing` is NULL, or the cells that the other wave has reached here. That wave mirrors the maze
     * the opposite way, so its plane is rotated by half a turn. */
    enum tile_state (*ping)(struct tile *tile, const struct plane *facing, bool is_odd,
                            uint32_t edges[EDGE_COUNT]);
    void (*find_edges)(const struct plane *plane, uint32_t edges[EDGE_COUNT]);
    /* Swaps left and right. */
    void (*mirror)(struct plane *plane);
};

/* The fastest kernels that this processor can run, up to the level `widest`. */
const struct tile_kernels *tile_kernels(enum machine_level widest, bool has_thin_walls);

/* The separate steps of the `ping` kernel, in plain C. */

/* The seeds are the open cells, not yet reached, that are arrivals or one step back from a reached cell. */
void tile_find_seeds(const struct tile *tile, bool has_thin_walls, struct plane *seeds);
/* Keeps only the cells that the other wave's plane, `facing`, has too. Returns whether any are left. */
bool plane_keep_shared(struct plane *plane, const struct plane *facing);
enum tile_state tile_flood(struct tile *tile, bool has_thin_walls, const struct plane *seeds, bool is_odd,
                           uint32_t edges[EDGE_COUNT]);

/* The first is for grids without thin walls, and the second for grids with them. */
extern const struct tile_kernels portable_tile_kernels[2];

#endif

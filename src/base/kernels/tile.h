/* A tile of 32x32 cells, a bit each, as one wave of ping sees it: forward is to the right and down. */
#ifndef BASE_KERNELS_TILE_H
#define BASE_KERNELS_TILE_H

#include "base/kernels/kernels.h"

enum { TILE_SIDE = 32 };

/* A bit for each cell. Bit x of a row is the cell x across, and row y is at place_of_row(y). */
struct plane {
    uint32_t rows[TILE_SIDE];
};

/* Every fourth row lies side by side, so a step down from eight rows at once is a step to the next vector. */
static inline unsigned place_of_row(unsigned y) {
    return y % 4 * 8 + y / 4;
}

/* The cells along an edge are a bit each: bit x at the top and bottom, and bit place_of_row(y) at the sides.
 */
struct tile {
    uint32_t doors[EDGE_COUNT];    /* the cells by which the wave may yet come in or go out */
    uint32_t arrivals[EDGE_COUNT]; /* the cells to which it has stepped from the next tile */
    struct plane reached;
    /* Of the cells that are reached, those of an odd round. Of the others, those that are open. */
    struct plane odd_or_open;
    /* Only with thin walls: the cells that have a passage to the right, and then those with one down. */
    struct plane passages[];
};

/* The bytes of a tile, which are a whole number of vectors. */
static inline size_t tile_size(bool has_thin_walls) {
    return sizeof(struct tile) + (has_thin_walls ? 2 * sizeof(struct plane) : 0);
}

enum tile_state {
    TILE_AT_REST,
    TILE_HAS_SEEDS, /* a step back from what is now reached finds more of this tile */
    TILE_TOUCHES    /* the other wave holds a seed, and nothing was changed */
};

struct tile_kernels {
    /* One round of a wave: floods forward from the tile's seeds, and gives the reached cells of each edge.
     * `facing` is what the other wave holds here, as it sees it, which is upside down; or NULL. */
    enum tile_state (*ping)(struct tile *tile, const struct plane *facing, bool is_odd,
                            uint32_t edges[EDGE_COUNT]);
    void (*find_edges)(const struct plane *plane, uint32_t edges[EDGE_COUNT]);
    /* Swaps left and right. */
    void (*mirror)(struct plane *plane);
};

/* The fastest that this processor has, up to that level. */
const struct tile_kernels *tile_kernels(enum machine_level widest, bool has_thin_walls);

/* The parts of a ping, in plain C. */

/* The seeds are the open cells, not yet reached, that are arrivals or one step back from a reached cell. */
void tile_find_seeds(const struct tile *tile, bool has_thin_walls, struct plane *seeds);
/* Keeps the cells that `facing` has too. Returns whether there are any. */
bool plane_keep_shared(struct plane *plane, const struct plane *facing);
enum tile_state tile_flood(struct tile *tile, bool has_thin_walls, const struct plane *seeds, bool is_odd,
                           uint32_t edges[EDGE_COUNT]);

/* Without thin walls, and with them. */
extern const struct tile_kernels portable_tile_kernels[2];

#endif

/* Kernels that move walkers along the corridors of a grid with thin walls, whose cells are called rooms here.
 * A walker is a position that advances for as long as there is only one way on. Each step of a walker must
 * wait for the memory loads of the step before, so it pays to move many walkers at once. */
#ifndef BASE_KERNELS_WALKERS_H
#define BASE_KERNELS_WALKERS_H

#include "base/kernels/kernels.h"

/* A set of a room's exits has a bit for each, in the order in which they are cheapest to read. */
enum { WEST_EXIT = 1, EAST_EXIT = 2, SOUTH_EXIT = 4, NORTH_EXIT = 8, ALL_EXITS = 15 };

/* The step that a walker takes when it has a given set of exits. It is all zeros unless the set has exactly
 * one exit. */
struct corridor_step {
    uint32_t offset; /* to the next room */
    uint8_t onward;  /* a mask of every exit except the one that leads back */
    uint8_t way;     /* the direction of the step, numbered as in MOVES */
};

struct passages {
    const uint8_t *east, *south; /* a bit for each room: whether it has a passage to that side */
    size_t row_bytes;
    struct corridor_step steps[ALL_EXITS + 1];
};

static inline struct passages passages_make(const uint8_t *east, const uint8_t *south, uint32_t row_bits) {
    return (struct passages){east,
                             south,
                             row_bits / 8,
                             {[NORTH_EXIT] = {0 - row_bits, ALL_EXITS ^ SOUTH_EXIT, 0},
                              [EAST_EXIT] = {1, ALL_EXITS ^ WEST_EXIT, 1},
                              [SOUTH_EXIT] = {row_bits, ALL_EXITS ^ NORTH_EXIT, 2},
                              [WEST_EXIT] = {UINT32_MAX, ALL_EXITS ^ EAST_EXIT, 3}}};
}

static inline unsigned exits_of(const struct passages *passages, uint32_t room) {
    const size_t byte = room / 8;
    const unsigned shift = room % 8;
    const unsigned west_east = (unsigned)load_word(passages->east - 1 + byte) >> (shift + 7) & 3;
    const unsigned south = (unsigned)load_word(passages->south + byte) >> shift & 1;
    const unsigned north = (unsigned)load_word(passages->south - passages->row_bytes + byte) >> shift & 1;
    return west_east + SOUTH_EXIT * south + NORTH_EXIT * north;
}

struct corridor_walker {
    uint32_t at;
    uint32_t onward; /* a mask of every exit except the one that the walker came in by */
};

/* Takes a step and returns it, if there is just one way to go. Otherwise returns NULL. */
static inline const struct corridor_step *walker_step(struct corridor_walker *walker,
                                                      const struct passages *passages) {
    const struct corridor_step *step = &passages->steps[exits_of(passages, walker->at) & walker->onward];
    if (!step->offset)
        return NULL;
    *walker = (struct corridor_walker){walker->at + step->offset, step->onward};
    return step;
}

/* Prefetches the rows two above and two below. When there are only a few walkers, the processor would
 * otherwise sit idle while each new row comes from memory. */
static inline void walker_look_ahead(struct corridor_walker walker, const struct passages *passages) {
    const size_t above = walker.at / 8 - 2 * passages->row_bytes;
    const size_t below = walker.at / 8 + 2 * passages->row_bytes;
    PREFETCH(passages->east + above);
    PREFETCH(passages->south + above);
    PREFETCH(passages->east + below);
    PREFETCH(passages->south + below);
}

enum { FEW_WALKERS = 3, MOST_WALKERS = 32 };

/* The entries past `count` must still be valid rooms, because a vector reads them. */
struct walker_batch {
    uint32_t at[MOST_WALKERS], onward[MOST_WALKERS];
    unsigned count;
};

/* A bitmap of the rooms at which a walker must stop. A room's bit is at its number AND `mask`, so the bitmap
 * may be smaller than the grid, at the price of some needless stops. */
struct halts {
    const uint8_t *bits;
    uint32_t mask;
};

/* Moves the walkers until at least one reaches a halt, a junction or a dead end. Returns a bit for each
 * walker that has. */
typedef uint32_t walk_kernel(struct walker_batch *batch, const struct passages *passages, struct halts halts);

/* The fastest kernel that this processor can run, up to the level `widest`. */
walk_kernel *walk_kernel_for(enum machine_level widest);

#endif

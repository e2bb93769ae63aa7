/* Walkers in corridors between thin walls. Each step waits on the one before, so many walk side by side. */
#ifndef BASE_KERNELS_WALKERS_H
#define BASE_KERNELS_WALKERS_H

#include "base/kernels/kernels.h"

/* A set of a room's exits has a bit for each, in the order in which they are cheapest to read. */
enum { WEST_EXIT = 1, EAST_EXIT = 2, SOUTH_EXIT = 4, NORTH_EXIT = 8, ALL_EXITS = 15 };

/* What comes of a set of exits. It is all zeros unless the set has just one. */
struct corridor_step {
    uint32_t offset; /* to the next room */
    uint8_t onward;  /* the exits of that room, but for the one back */
    uint8_t way;     /* in the order of the compass */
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
    uint32_t onward; /* every exit but the one back */
};

/* Steps on if there is just one way to go. Otherwise returns NULL. */
static inline const struct corridor_step *walker_step(struct corridor_walker *walker,
                                                      const struct passages *passages) {
    const struct corridor_step *step = &passages->steps[exits_of(passages, walker->at) & walker->onward];
    if (!step->offset)
        return NULL;
    *walker = (struct corridor_walker){walker->at + step->offset, step->onward};
    return step;
}

/* One of a few walkers has time to spare, and would otherwise wait for each new row to come from memory. */
static inline void walker_look_ahead(struct corridor_walker walker, const struct passages *passages) {
    const size_t above = walker.at / 8 - 2 * passages->row_bytes;
    const size_t below = walker.at / 8 + 2 * passages->row_bytes;
    PREFETCH(passages->east + above);
    PREFETCH(passages->south + above);
    PREFETCH(passages->east + below);
    PREFETCH(passages->south + below);
}

enum { FEW_WALKERS = 3, MOST_WALKERS = 32 };

/* The places past `count` must still be rooms, since a vector reads them. */
struct walker_batch {
    uint32_t at[MOST_WALKERS], onward[MOST_WALKERS];
    unsigned count;
};

/* A bitmap of the rooms at which to halt. It may be small and repeat: a room's bit is its number AND `mask`.
 */
struct halts {
    const uint8_t *bits;
    uint32_t mask;
};

/* Walks on until some have come to a halt, or have a choice, or nowhere to go. Returns a bit for each of
 * those. */
typedef uint32_t walk_kernel(struct walker_batch *batch, const struct passages *passages, struct halts halts);

walk_kernel walk_portably;
/* The fastest that this processor has, up to that level. */
walk_kernel *walk_kernel_for(enum machine_level widest);

#endif

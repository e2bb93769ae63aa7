/* Numbers the set bits of a bitmap in order, at half a bit for each bit. */
#ifndef MODEL_RANKS_H
#define MODEL_RANKS_H

#include "model/grid.h"

struct ranks {
    uint64_t *words;
    uint32_t *before; /* for each word, how many bits are set in those before it */
    size_t word_count;
    uint32_t count;
};

/* The caller then fills in the words and calls ranks_count. */
static inline bool ranks_create(struct ranks *ranks, struct pool *pool, node_id nodes) {
    ranks->word_count = nodes / 64 + 1;
    ranks->words = pool_zeroed(pool, ranks->word_count, sizeof *ranks->words);
    ranks->before = pool_alloc(pool, ranks->word_count, sizeof *ranks->before);
    return ranks->words && ranks->before;
}

static inline void ranks_count(struct ranks *ranks) {
    ranks->count = 0;
    for (size_t i = 0; i < ranks->word_count; i++) {
        ranks->before[i] = ranks->count;
        ranks->count += count_bits(ranks->words[i]);
    }
}

static inline bool ranks_hold(const struct ranks *ranks, node_id node) {
    return ranks->words[node / 64] >> node % 64 & 1;
}

/* The number, from 0, of the last set bit at or before this one. */
static inline uint32_t rank_of(const struct ranks *ranks, node_id node) {
    return ranks->before[node / 64] + count_bits(ranks->words[node / 64] << (63 - node % 64)) - 1;
}

#endif

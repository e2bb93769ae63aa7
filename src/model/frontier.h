/* The priority queue of the best-first searches.
 *
 * Their keys rise steadily, and by little at a time. So keys a little ahead wait unsorted in a ring of
 * buckets, and only the bucket whose turn has come goes through a heap. Keys equal to the last one taken skip
 * even that: they come back newest first, which carries A* straight across a plateau. Any other key goes to
 * the heap, so the order is exact whatever the keys are. */
#ifndef MODEL_FRONTIER_H
#define MODEL_FRONTIER_H

#include "model/space.h"

struct entry {
    double key;
    node_id node;
    way_id way;
};

typedef LIST(struct entry) entry_list;

enum { BUCKETS = 256 };

struct frontier {
    struct pool *pool;
    double level; /* the key of everything in `ties` */
    entry_list ties, heap;
    double base, buckets_per_cost;
    uint64_t current; /* the bucket that was opened last, counted from `base` without wrapping */
    uint64_t occupied[BUCKETS / 64];
    entry_list ring[BUCKETS];
    /* An empty bucket gives up its memory, or in time every one would be as large as the largest. */
    entry_list spares[BUCKETS];
    size_t spare_count;
};

/* Empties the frontier, keeping its memory. It is quickest when keys start at `base`, and none is more than
 * `reach` above the last one taken. A reach of 0 makes it a plain heap. */
void frontier_reset(struct frontier *frontier, struct pool *pool, double base, double reach);
bool frontier_push_to_heap(struct frontier *frontier, struct entry entry);

enum pop { POP_FAILED, POP_EMPTY, POP_DONE };
enum pop frontier_pop_slowly(struct frontier *frontier, struct entry *entry);

static inline bool frontier_push(struct frontier *frontier, struct entry entry) {
    if (entry.key == frontier->level)
        return LIST_PUSH(frontier->pool, &frontier->ties, entry);
    const double ahead =
        (entry.key - frontier->base) * frontier->buckets_per_cost - (double)(int64_t)frontier->current;
    if (entry.key < frontier->level || !(ahead >= 1 && ahead < BUCKETS))
        return frontier_push_to_heap(frontier, entry);
    const size_t bucket = (size_t)((frontier->current + (uint32_t)ahead) % BUCKETS);
    if (!frontier->ring[bucket].items && frontier->spare_count)
        frontier->ring[bucket] = frontier->spares[--frontier->spare_count];
    frontier->occupied[bucket / 64] |= (uint64_t)1 << bucket % 64;
    return LIST_PUSH(frontier->pool, &frontier->ring[bucket], entry);
}

static inline enum pop frontier_pop(struct frontier *frontier, struct entry *entry) {
    if (!frontier->ties.count || (frontier->heap.count && frontier->heap.items[0].key < frontier->level))
        return frontier_pop_slowly(frontier, entry);
    *entry = frontier->ties.items[--frontier->ties.count];
    return POP_DONE;
}

#endif

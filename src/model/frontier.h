/* The priority queue of the best-first searches.
 *
 * Their keys rise steadily, and by little at a time. So keys a little ahead wait unsorted in a ring of
 * buckets, and a bucket is sorted only when its turn comes, by counting, onto a stack. A key no greater than
 * the top of the stack goes straight onto it: equal keys come back newest first, which carries A* across a
 * plateau. Any other key goes to a heap, so the order is exact whatever the keys are. */
#ifndef MODEL_FRONTIER_H
#define MODEL_FRONTIER_H

#include "model/space.h"

struct entry {
    double key;
    node_id node;
    way_id way;
};

typedef LIST(struct entry) entry_list;

/* A bucket is a chain of chunks. The first slot of each is not an entry: its `node` is the tail that the
 * bucket had before that chunk or, in a free chunk, the next free one. */
enum { BUCKETS = 2048, CHUNK_SLOTS = 32 };

/* In a corridor only a few entries wait, and while the ring is empty they are simply kept sorted. */
enum { FEW_ENTRIES = 12 };

struct frontier {
    struct pool *pool;
    const uint8_t *closed; /* if not NULL, a bitmap of nodes whose entries may be dropped */
    entry_list stack;      /* sorted, with the least on top; all of it comes before the ring */
    entry_list heap;

    double base, buckets_per_cost;
    int64_t current;             /* the bucket that was opened last, counted from `base` without wrapping */
    double ring_begin, ring_end; /* the places that the ring holds, from the next bucket on */
    uint64_t occupied[BUCKETS / 64];
    uint32_t occupied_words;
    uint32_t tails[BUCKETS]; /* the slot after each bucket's last entry, or 0 */
    entry_list slots;
    uint32_t free_chunk;

    entry_list spare; /* with `bins`, for sorting */
    LIST(uint32_t) bins;
};

/* How keys rise: it is usual for a new key to be from `least` to `most` above the last one taken. */
struct key_steps {
    double least, most;
};

/* An estimate may take away all of an arc's cost, or add as much again. */
static inline struct key_steps key_steps_in(const struct space *space, bool has_estimate) {
    return (struct key_steps){space->cheapest, has_estimate ? 2 * space->dearest : space->dearest};
}

/* Empties the frontier, keeping its memory. It is quickest when keys start at `base` and rise by those steps.
 * With steps of 0 it is a plain heap. */
void frontier_reset(struct frontier *frontier, struct pool *pool, double base, struct key_steps steps);
/* Moves every entry to the stack, in no order. The frontier must be reset before any other use. */
bool frontier_drain(struct frontier *frontier);

/* The slow halves of the functions below. */
enum pop { POP_FAILED, POP_EMPTY, POP_DONE };
bool frontier_push_outside_ring(struct frontier *frontier, struct entry entry);
bool frontier_push_past_few(struct frontier *frontier, struct entry entry);
bool frontier_add_chunk(struct frontier *frontier, size_t bucket);
enum pop frontier_pop_slowly(struct frontier *frontier, struct entry *entry);

/* An entry is often read back at once, and a load of the whole would have to wait for the stores of its
 * parts. */
static inline void copy_entry(struct entry *to, const struct entry *from) {
    to->key = from->key;
    to->node = from->node;
    to->way = from->way;
}

static inline bool frontier_is_small(const struct frontier *frontier) {
    return !frontier->occupied_words;
}

/* About how many entries it has needed room for since it was reset. */
static inline size_t frontier_size(const struct frontier *frontier) {
    return frontier->slots.count + frontier->stack.count + frontier->heap.count;
}

/* This never falls as the key rises, however it rounds, so it may stand for the key in comparisons. */
static inline double frontier_place_of(const struct frontier *frontier, double key) {
    return (key - frontier->base) * frontier->buckets_per_cost;
}

static inline bool frontier_push_to_ring(struct frontier *frontier, struct entry entry) {
    const double place = frontier_place_of(frontier, entry.key);
    if (!(place >= frontier->ring_begin && place < frontier->ring_end))
        return frontier_push_outside_ring(frontier, entry);
    const size_t bucket = (size_t)((uint64_t)(int64_t)place % BUCKETS);
    if (RARELY(frontier->tails[bucket] % CHUNK_SLOTS == 0) && !frontier_add_chunk(frontier, bucket))
        return false;
    copy_entry(&frontier->slots.items[frontier->tails[bucket]++], &entry);
    return true;
}

/* The stack has room. */
static inline void frontier_insert(entry_list *stack, struct entry entry) {
    struct entry *hole = stack->items + stack->count;
    for (; hole > stack->items && hole[-1].key < entry.key; hole--)
        copy_entry(hole, hole - 1);
    copy_entry(hole, &entry);
    stack->count++;
}

static inline bool frontier_push(struct frontier *frontier, struct entry entry) {
    if (frontier_is_small(frontier)) {
        if (frontier->stack.count >= MIN(frontier->stack.capacity, FEW_ENTRIES))
            return frontier_push_past_few(frontier, entry);
        frontier_insert(&frontier->stack, entry);
        return true;
    }
    return frontier_push_to_ring(frontier, entry);
}

/* The node that may be taken that many pops from now, or `otherwise`. It is for fetching memory early. */
static inline node_id frontier_peek(const struct frontier *frontier, size_t ahead, node_id otherwise) {
    const entry_list *stack = &frontier->stack;
    return stack->count > ahead ? stack->items[stack->count - 1 - ahead].node : otherwise;
}

static inline enum pop frontier_pop(struct frontier *frontier, struct entry *entry) {
    entry_list *stack = &frontier->stack;
    if (!stack->count ||
        (frontier->heap.count && frontier->heap.items[0].key < stack->items[stack->count - 1].key))
        return frontier_pop_slowly(frontier, entry);
    stack->count--;
    copy_entry(entry, &stack->items[stack->count]);
    return POP_DONE;
}

#endif

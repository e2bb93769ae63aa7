/* The frontier is the priority queue of the best-first searches. It is a bucket queue, backed by a heap.
 *
 * The keys of a search rise steadily, and by little at a time. So entries whose keys are a little ahead wait
 * unsorted in a ring of buckets. When a bucket's turn comes, it is sorted onto a stack, from which entries
 * are popped. A new entry whose key is no greater than the top of the stack goes straight onto the stack, so
 * equal keys come back newest first, which carries A* across a plateau. Any other entry goes to the heap, so
 * the order is exact whatever the keys are. */
#ifndef MODEL_FRONTIER_H
#define MODEL_FRONTIER_H

#include "model/space.h"

struct entry {
    double key;
    node_id node;
    way_id way;
};

typedef LIST(struct entry) entry_list;

/* A bucket is a linked list of chunks of slots. The first slot of a chunk holds the link, in its `node`: the
 * tail that the bucket had before this chunk was added or, in a free chunk, the next free chunk. */
enum { BUCKETS = 2048, CHUNK_SLOTS = 32 };

/* In a corridor only a few entries wait. While the ring is empty, up to this many are simply kept sorted on
 * the stack. */
enum { FEW_ENTRIES = 12 };

struct frontier {
    struct pool *pool;
    const uint8_t *closed; /* if not NULL, a bitmap of nodes whose entries may be dropped */
    entry_list stack;      /* sorted, with the least on top; its keys all come before the ring's */
    entry_list heap;

    double base, buckets_per_cost;
    int64_t current;             /* the bucket that was opened last, counted from `base` without wrapping */
    double ring_begin, ring_end; /* the range of frontier_place_of that the ring accepts */
    /* A bit for each bucket that has entries, and a bit for each word of those that is not zero. */
    uint64_t occupied[BUCKETS / 64];
    uint32_t occupied_words;
    uint32_t tails[BUCKETS]; /* the slot after each bucket's last entry, or 0 */
    entry_list slots;
    uint32_t free_chunk;

    entry_list spare; /* scratch for the counting sort, as is `bins` */
    LIST(uint32_t) bins;
};

/* How keys usually rise: a new key is from `least` to `most` above the last one that was popped. */
struct key_steps {
    double least, most;
};

/* Along an arc, an estimate can fall or rise by the arc's cost, so a key can rise by up to
 * twice that cost. */
static inline struct key_steps key_steps_in(const struct space *space, bool has_estimate) {
    return (struct key_steps){space->cheapest, has_estimate ? 2 * space->dearest : space->dearest};
}

/* Empties the frontier, keeping its memory. It is quickest when keys start at `base` and rise by those steps.
 * With steps of 0 it is a plain heap. */
void frontier_reset(struct frontier *frontier, struct pool *pool, double base, struct key_steps steps);
/* Moves every entry to the stack, in no order. The frontier must be reset before any other use. */
bool frontier_drain(struct frontier *frontier);

/* The rare cases of the inline functions below, which are not for other callers. */
enum pop { POP_FAILED, POP_EMPTY, POP_DONE };
bool frontier_push_outside_ring(struct frontier *frontier, struct entry entry);
bool frontier_push_past_few(struct frontier *frontier, struct entry entry);
bool frontier_add_chunk(struct frontier *frontier, size_t bucket);
enum pop frontier_pop_slowly(struct frontier *frontier, struct entry *entry);

/* Copies member by member. An entry is often read just after its members were stored, and one wide load would
 * stall until those stores had finished. */
static inline void copy_entry(struct entry *to, const struct entry *from) {
    to->key = from->key;
    to->node = from->node;
    to->way = from->way;
}

/* Whether the ring is empty. */
static inline bool frontier_is_small(const struct frontier *frontier) {
    return !frontier->occupied_words;
}

/* Roughly the most entries that the frontier has held since it was reset. */
static inline size_t frontier_size(const struct frontier *frontier) {
    return frontier->slots.count + frontier->stack.count + frontier->heap.count;
}

/* A key's bucket number, with a fraction and without wrapping. Even with rounding, a greater key never gets a
 * lesser place, so places can be compared instead of keys. */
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

/* Inserts an entry in order. The stack must have room. */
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

/* The node that is likely to be popped after `ahead` others, or `otherwise` if that is unknown. It
 * is for prefetching. */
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

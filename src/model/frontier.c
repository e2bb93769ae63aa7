#include "model/frontier.h"

#include <math.h>

/* How many buckets the greatest step of a key usually spans. With this many a bucket holds few different
 * keys, and yet the tails of all the buckets in use stay in the cache. */
enum { USUAL_BUCKETS = 256 };

static void turn_ring_to(struct frontier *frontier, int64_t bucket) {
    frontier->current = bucket;
    frontier->ring_begin = (double)(bucket + 1);
    frontier->ring_end = (double)(bucket + BUCKETS - 1);
}

/* The ring must be empty. */
static void restart_ring_at(struct frontier *frontier, double key) {
    assert(frontier_is_small(frontier));
    frontier->base = key;
    turn_ring_to(frontier, 0);
}

void frontier_reset(struct frontier *frontier, struct pool *pool, double base, struct key_steps steps) {
    for (; frontier->occupied_words; frontier->occupied_words &= frontier->occupied_words - 1) {
        const size_t word = lowest_bit(frontier->occupied_words);
        for (uint64_t *left = &frontier->occupied[word]; *left; *left &= *left - 1)
            frontier->tails[64 * word + lowest_bit(*left)] = 0;
    }
    frontier->pool = pool;
    frontier->closed = NULL;
    frontier->stack.count = frontier->heap.count = 0;
    frontier->slots.count = CHUNK_SLOTS; /* the first chunk is never used, so that 0 can mean none */
    frontier->free_chunk = 0;
    restart_ring_at(frontier, base);
    /* Size the buckets so that the least step leaves the current bucket, unless the greatest step would then
     * leave the ring. The margin of 4 buckets covers the current one, the unused last one and rounding. */
    const double buckets = MAX((double)USUAL_BUCKETS, steps.least > 0 ? steps.most / steps.least : 0);
    frontier->buckets_per_cost = steps.most > 0 ? MIN(buckets, BUCKETS - 4) / steps.most : 0;
}

bool frontier_add_chunk(struct frontier *frontier, size_t bucket) {
    uint32_t chunk = frontier->free_chunk;
    if (chunk) {
        frontier->free_chunk = frontier->slots.items[chunk].node;
    } else {
        if (frontier->slots.count > UINT32_MAX - 2 * CHUNK_SLOTS)
            return FAIL(frontier->pool->error, MAZE_NO_MEMORY, "out of memory");
        if (!LIST_RESERVE(frontier->pool, &frontier->slots, frontier->slots.count + CHUNK_SLOTS))
            return false;
        chunk = (uint32_t)frontier->slots.count;
        frontier->slots.count += CHUNK_SLOTS;
    }
    frontier->slots.items[chunk].node = frontier->tails[bucket];
    frontier->tails[bucket] = chunk + 1;
    frontier->occupied[bucket / 64] |= (uint64_t)1 << bucket % 64;
    frontier->occupied_words |= (uint32_t)1 << bucket / 64;
    return true;
}

static bool push_to_heap(struct frontier *frontier, struct entry entry) {
    entry_list *heap = &frontier->heap;
    if (!LIST_RESERVE(frontier->pool, heap, heap->count + 1))
        return false;
    size_t hole = heap->count++;
    for (; hole && entry.key < heap->items[(hole - 1) / 2].key; hole = (hole - 1) / 2)
        heap->items[hole] = heap->items[(hole - 1) / 2];
    heap->items[hole] = entry;
    return true;
}

static struct entry pop_from_heap(entry_list *heap) {
    assert(heap->count > 0);
    heap->count--;
    const struct entry least = heap->items[0];
    const struct entry last = heap->items[heap->count];
    size_t hole = 0;
    for (size_t child = 1; child < heap->count; child = 2 * hole + 1) {
        child += heap->items[child + 1].key < heap->items[child].key;
        if (last.key <= heap->items[child].key)
            break;
        heap->items[hole] = heap->items[child];
        hole = child;
    }
    heap->items[hole] = last;
    return least;
}

bool frontier_push_outside_ring(struct frontier *frontier, struct entry entry) {
    entry_list *stack = &frontier->stack;
    const bool is_next = stack->count ? entry.key <= stack->items[stack->count - 1].key
                                      : frontier_place_of(frontier, entry.key) < frontier->ring_begin;
    return is_next ? LIST_PUSH(frontier->pool, stack, entry) : push_to_heap(frontier, entry);
}

/* Pushes when the ring is empty and the stack is full. A stack that already has FEW_ENTRIES stops growing,
 * and the ring starts from the greatest key on it. */
bool frontier_push_past_few(struct frontier *frontier, struct entry entry) {
    entry_list *stack = &frontier->stack;
    if (stack->count < FEW_ENTRIES) {
        if (!LIST_RESERVE(frontier->pool, stack, FEW_ENTRIES))
            return false;
        frontier_insert(stack, entry);
        return true;
    }
    if (frontier_place_of(frontier, stack->items[0].key) >= frontier->ring_begin)
        restart_ring_at(frontier, stack->items[0].key);
    return frontier_push_to_ring(frontier, entry);
}

/* How many buckets ahead the next occupied one is, or 0 if the ring is empty. */
static inline size_t next_occupied(const struct frontier *frontier) {
    if (!frontier->occupied_words)
        return 0;
    const size_t first = (size_t)((uint64_t)(frontier->current + 1) % BUCKETS);
    const uint64_t rest = frontier->occupied[first / 64] >> first % 64;
    if (rest)
        return 1 + lowest_bit(rest);
    const uint64_t twice_round = frontier->occupied_words | (uint64_t)frontier->occupied_words
                                                                << BUCKETS / 64;
    const size_t word = first / 64 + 1 + lowest_bit(twice_round >> (first / 64 + 1));
    return 1 + 64 * word + lowest_bit(frontier->occupied[word % (BUCKETS / 64)]) - first;
}

/* Moves a bucket's entries to the end of a list, dropping those of closed nodes. */
static inline bool empty_bucket(struct frontier *frontier, size_t bucket, entry_list *list) {
    struct entry *const slots = frontier->slots.items;
    const uint8_t *const closed = frontier->closed;
    for (uint32_t tail = frontier->tails[bucket]; tail;) {
        if (!LIST_RESERVE(frontier->pool, list, list->count + CHUNK_SLOTS))
            return false;
        const uint32_t chunk = (tail - 1) / CHUNK_SLOTS * CHUNK_SLOTS;
        struct entry *end = list->items + list->count;
        if (!closed) {
            memcpy(end, slots + chunk + 1, (tail - chunk - 1) * sizeof *end);
            end += tail - chunk - 1;
        }
        for (const struct entry *slot = slots + chunk + 1; closed && slot < slots + tail; slot++) {
            *end = *slot;
            end += !bit_at(closed, slot->node);
        }
        list->count = (size_t)(end - list->items);
        tail = slots[chunk].node;
        slots[chunk].node = frontier->free_chunk;
        frontier->free_chunk = chunk;
    }
    frontier->tails[bucket] = 0;
    frontier->occupied[bucket / 64] &= ~((uint64_t)1 << bucket % 64);
    frontier->occupied_words &= ~((uint32_t)!frontier->occupied[bucket / 64] << bucket / 64);
    return true;
}

/* Puts the stack nearly in order, by a counting sort into as many bins as there are entries. The keys must
 * not all be equal. */
static bool counting_sort(struct frontier *frontier) {
    const size_t count = frontier->stack.count;
    if (!LIST_RESERVE(frontier->pool, &frontier->bins, 2 * count + 1) ||
        !LIST_RESERVE(frontier->pool, &frontier->spare, count))
        return false;
    const entry_list dealt = frontier->stack;
    frontier->stack = frontier->spare;
    frontier->stack.count = count;
    frontier->spare = dealt;

    uint32_t *const firsts = memset(frontier->bins.items, 0, (count + 1) * sizeof *firsts);
    uint32_t *const bin_of = firsts + count + 1;
    const double end = frontier->ring_begin;
    for (size_t i = 0; i < count; i++) {
        bin_of[i] = (uint32_t)((end - frontier_place_of(frontier, dealt.items[i].key)) * (double)(count - 1));
        assert(bin_of[i] < count);
        firsts[bin_of[i] + 1]++;
    }
    for (size_t i = 1; i < count; i++)
        firsts[i] += firsts[i - 1];
    struct entry *const sorted = frontier->stack.items;
    for (size_t i = 0; i < count; i++)
        sorted[firsts[bin_of[i]]++] = dealt.items[i];
    return true;
}

/* An insertion sort. If the entries prove to be far from sorted, it returns false and leaves them
 * in some order. */
static inline bool try_to_sort(entry_list *stack) {
    enum { MOST_MOVES_AN_ENTRY = 16 }; /* beyond this average, the heap is cheaper */
    struct entry *const entries = stack->items;
    size_t moves = 0;
    for (size_t i = 1; i < stack->count; i++) {
        if (entries[i].key <= entries[i - 1].key)
            continue;
        const struct entry entry = entries[i];
        size_t hole = i;
        for (; hole && entry.key > entries[hole - 1].key; hole--)
            entries[hole] = entries[hole - 1];
        entries[hole] = entry;
        moves += i - hole;
        if (moves > MOST_MOVES_AN_ENTRY * stack->count)
            return false;
    }
    return true;
}

/* Sorts the current bucket onto the stack, which must be empty. If sorting is too slow, the entries go to the
 * heap instead. */
static inline bool open_bucket(struct frontier *frontier) {
    enum { FEW = 6 }; /* so few that an insertion sort alone is quicker */
    entry_list *const stack = &frontier->stack;
    if (!empty_bucket(frontier, (size_t)((uint64_t)frontier->current % BUCKETS), stack))
        return false;
    size_t ties = 1;
    while (ties < stack->count && stack->items[ties].key == stack->items[0].key)
        ties++;
    if (ties >= stack->count)
        return true;
    if (stack->count > FEW && !counting_sort(frontier))
        return false;
    const bool is_sorted = try_to_sort(stack);
    for (; !is_sorted && stack->count; stack->count--)
        if (!push_to_heap(frontier, stack->items[stack->count - 1]))
            return false;
    return true;
}

enum pop frontier_pop_slowly(struct frontier *frontier, struct entry *entry) {
    entry_list *const stack = &frontier->stack;
    entry_list *const heap = &frontier->heap;
    while (!stack->count) {
        const size_t ahead = next_occupied(frontier);
        if (!ahead && !heap->count)
            return POP_EMPTY;
        if (!ahead)
            restart_ring_at(frontier, heap->items[0].key);
        const int64_t next = frontier->current + (int64_t)ahead;
        const bool heap_is_next =
            !ahead || (heap->count && frontier_place_of(frontier, heap->items[0].key) < (double)next);
        if (heap_is_next)
            break;
        turn_ring_to(frontier, next);
        if (!open_bucket(frontier))
            return POP_FAILED;
    }
    if (heap->count && (!stack->count || heap->items[0].key < stack->items[stack->count - 1].key)) {
        *entry = pop_from_heap(heap);
    } else {
        stack->count--;
        *entry = stack->items[stack->count];
    }
    return POP_DONE;
}

bool frontier_drain(struct frontier *frontier) {
    for (size_t ahead = next_occupied(frontier); ahead; ahead = next_occupied(frontier))
        if (!empty_bucket(frontier, (size_t)(((uint64_t)frontier->current + ahead) % BUCKETS),
                          &frontier->stack))
            return false;
    for (size_t i = 0; i < frontier->heap.count; i++)
        if (!LIST_PUSH(frontier->pool, &frontier->stack, frontier->heap.items[i]))
            return false;
    return true;
}

#include "model/frontier.h"

static void retire(struct frontier *frontier, entry_list *list) {
    list->count = 0;
    if (list->items && frontier->spare_count < COUNT_OF(frontier->spares))
        frontier->spares[frontier->spare_count++] = *list;
    else
        pool_release(frontier->pool, list->items);
    *list = (entry_list){0};
}

void frontier_reset(struct frontier *frontier, struct pool *pool, double base, double reach) {
    for (size_t word = 0; word < COUNT_OF(frontier->occupied); word++)
        for (uint64_t *left = &frontier->occupied[word]; *left; *left &= *left - 1)
            retire(frontier, &frontier->ring[64 * word + lowest_bit(*left)]);
    frontier->pool = pool;
    frontier->ties.count = frontier->heap.count = 0;
    frontier->level = frontier->base = base;
    frontier->buckets_per_cost = reach > 0 ? (BUCKETS - 2) / reach : 0;
    frontier->current = 0;
}

bool frontier_push_to_heap(struct frontier *frontier, struct entry entry) {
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
    const struct entry least = heap->items[0];
    const struct entry last = heap->items[--heap->count];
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

/* How many buckets on the next occupied one is, or 0 if the ring is empty. */
static size_t next_occupied(const struct frontier *frontier) {
    for (size_t ahead = 1; ahead < BUCKETS;) {
        const size_t bucket = (size_t)((frontier->current + ahead) % BUCKETS);
        const uint64_t rest = frontier->occupied[bucket / 64] >> bucket % 64;
        if (rest)
            return ahead + lowest_bit(rest);
        ahead += 64 - bucket % 64;
    }
    return 0;
}

/* Moves the current bucket's least keys to the ties, which are empty, and the rest to the heap. */
static bool open_bucket(struct frontier *frontier) {
    const size_t index = (size_t)(frontier->current % BUCKETS);
    entry_list bucket = frontier->ring[index];
    frontier->ring[index] = (entry_list){0};
    retire(frontier, &frontier->ties);
    frontier->occupied[index / 64] &= ~((uint64_t)1 << index % 64);
    frontier->ties = bucket;
    frontier->ties.count = 0;

    double least = bucket.items[0].key;
    for (size_t i = 1; i < bucket.count; i++)
        least = MIN(least, bucket.items[i].key);
    frontier->level = least;
    for (size_t i = 0; i < bucket.count; i++) {
        if (bucket.items[i].key == least)
            bucket.items[frontier->ties.count++] = bucket.items[i];
        else if (!frontier_push_to_heap(frontier, bucket.items[i]))
            return false;
    }
    return true;
}

/* Whether the heap's least key comes before everything in the bucket that many ahead. */
static bool heap_comes_first(const struct frontier *frontier, size_t ahead) {
    return frontier->heap.count &&
           (frontier->heap.items[0].key - frontier->base) * frontier->buckets_per_cost <
               (double)(int64_t)(frontier->current + ahead);
}

enum pop frontier_pop_slowly(struct frontier *frontier, struct entry *entry) {
    if (!frontier->ties.count && !heap_comes_first(frontier, 1)) {
        const size_t ahead = next_occupied(frontier);
        if (ahead && !heap_comes_first(frontier, ahead)) {
            frontier->current += ahead;
            if (!open_bucket(frontier))
                return POP_FAILED;
        }
    }
    if (frontier->ties.count && !(frontier->heap.count && frontier->heap.items[0].key < frontier->level)) {
        *entry = frontier->ties.items[--frontier->ties.count];
        return POP_DONE;
    }
    if (!frontier->heap.count)
        return POP_EMPTY;
    *entry = pop_from_heap(&frontier->heap);
    if (!frontier->ties.count)
        frontier->level = entry->key;
    return POP_DONE;
}

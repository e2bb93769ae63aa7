#include "base/pool.h"

#include <stdlib.h>

/* The header of each allocation, which links it into its pool's list. The caller's memory follows it. */
union allocation {
    struct {
        /* The pointer that points to this block, so that it can be unlinked at once. */
        union allocation *next;
        union allocation **link;
        size_t bytes;
    };
    max_align_t alignment;
};

static bool fits(size_t count, size_t size) {
    return size == 0 || count <= (PTRDIFF_MAX - sizeof(union allocation)) / size;
}

/* Links a block into the pool, and returns the memory after its header. A NULL block is reported
 * as a failure. */
static void *adopt(struct pool *pool, union allocation *block, size_t bytes) {
    if (!block) {
        message_set(pool->error, MAZE_NO_MEMORY, NOWHERE, "out of memory");
        return NULL;
    }
    block->next = pool->blocks;
    block->link = &pool->blocks;
    block->bytes = bytes;
    if (block->next)
        block->next->link = &block->next;
    pool->blocks = block;
    pool->bytes += bytes;
    pool->peak = MAX(pool->peak, pool->bytes);
    return block + 1;
}

/* Unlinks the block that holds `memory`, and returns it. */
static union allocation *disown(struct pool *pool, void *memory) {
    if (!memory)
        return NULL;
    union allocation *block = (union allocation *)memory - 1;
    assert(*block->link == block && block->bytes <= pool->bytes);
    *block->link = block->next;
    if (block->next)
        block->next->link = block->link;
    pool->bytes -= block->bytes;
    return block;
}

void *pool_alloc(struct pool *pool, size_t count, size_t size) {
    return pool_resize(pool, NULL, count, size);
}

void *pool_zeroed(struct pool *pool, size_t count, size_t size) {
    return adopt(pool, fits(count, size) ? calloc(1, sizeof(union allocation) + count * size) : NULL,
                 count * size);
}

void *pool_resize(struct pool *pool, void *memory, size_t count, size_t size) {
    /* The block is unlinked first because realloc may move it. If realloc fails, it is linked in again. */
    union allocation *old = disown(pool, memory);
    union allocation *block = fits(count, size) ? realloc(old, sizeof *old + count * size) : NULL;
    if (!block && old)
        adopt(pool, old, old->bytes);
    return adopt(pool, block, count * size);
}

char *pool_copy_text(struct pool *pool, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = pool_alloc(pool, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void pool_release(struct pool *pool, void *memory) {
    free(disown(pool, memory));
}

void pool_release_all(struct pool *pool) {
    while (pool->blocks) {
        union allocation *block = pool->blocks;
        pool->blocks = block->next;
        free(block);
    }
    pool->bytes = 0;
}

bool list_grow(struct pool *pool, void *items_pointer, size_t *capacity, size_t total, size_t size) {
    /* The pointer is copied as bytes because its type differs from list to list. */
    void *items = NULL;
    memcpy(&items, items_pointer, sizeof items);
    /* Growing by half keeps the cost of a push constant on average, and adding 16 saves a new list from
     * growing in several tiny steps. */
    total = MAX(total, *capacity + *capacity / 2 + 16);
    items = pool_resize(pool, items, total, size);
    if (!items)
        return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = total;
    return true;
}

bool list_renew(struct pool *pool, void *items_pointer, size_t *capacity, size_t total, size_t size) {
    void *items = NULL;
    memcpy(&items, items_pointer, sizeof items);
    pool_release(pool, items);
    items = pool_zeroed(pool, total, size);
    memcpy(items_pointer, &items, sizeof items);
    *capacity = items ? total : 0;
    return items != NULL;
}

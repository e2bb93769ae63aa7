/* A pool owns allocations, so that one call frees them all and no error path can leak. */
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include "base/message.h"

struct pool {
    union block *blocks;
    size_t bytes, peak;
    maze_message *error; /* where running out of memory is reported */
};

/* These return NULL when memory runs out or count * size overflows. A failed resize keeps the old memory. */
void *pool_alloc(struct pool *pool, size_t count, size_t size);
void *pool_zeroed(struct pool *pool, size_t count, size_t size);
void *pool_resize(struct pool *pool, void *memory, size_t count, size_t size);
char *pool_copy_text(struct pool *pool, const char *text);

void pool_release(struct pool *pool, void *memory);
void pool_release_all(struct pool *pool);

/* A growing array in a pool. All zeros is an empty list. */
#define LIST(type)                                                                                           \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

/* Makes room for `total` items; false when memory runs out. */
#define LIST_RESERVE(pool, list, total)                                                                      \
    ((total) <= (list)->capacity ||                                                                          \
     list_grow(pool, &(list)->items, &(list)->capacity, total, sizeof *(list)->items))

#define LIST_PUSH(pool, list, item)                                                                          \
    (LIST_RESERVE(pool, list, (list)->count + 1) && ((list)->items[(list)->count++] = (item), true))

/* The same for a list that is kept all zeros between uses. New memory costs nothing until it is touched. */
#define LIST_RESERVE_ZEROED(pool, list, total)                                                               \
    ((total) <= (list)->capacity ||                                                                          \
     list_renew(pool, &(list)->items, &(list)->capacity, total, sizeof *(list)->items))

bool list_renew(struct pool *pool, void *items_pointer, size_t *capacity, size_t total, size_t size);
bool list_grow(struct pool *pool, void *items_pointer, size_t *capacity, size_t total, size_t size);

#endif

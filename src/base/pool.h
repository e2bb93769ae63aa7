/* A pool owns allocations, so that one call frees them all and no error path can leak. */
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include "base/message.h"

/* To make a pool, set `error` and leave the rest zero. Allocations point back to their pool, so a pool must
 * not be moved or copied while it has any. */
struct pool {
    union allocation *blocks;
    size_t bytes, peak;  /* held now, and the most ever held */
    maze_message *error; /* where running out of memory is reported */
};

/* These return NULL when memory runs out or count * size overflows. A failed resize keeps the old memory. */
void *pool_alloc(struct pool *pool, size_t count, size_t size);
void *pool_zeroed(struct pool *pool, size_t count, size_t size);
void *pool_resize(struct pool *pool, void *memory, size_t count, size_t size);
char *pool_copy_text(struct pool *pool, const char *text);

/* The memory must be this pool's, or NULL. */
void pool_release(struct pool *pool, void *memory);
void pool_release_all(struct pool *pool);

/* A growing array in a pool. All zeros is an empty list. */
#define LIST(type)                                                                                           \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

/* Just past the last item. An empty list may have no memory, and C allows no arithmetic on NULL. */
#define LIST_END(list) ((list)->count ? (list)->items + (list)->count : (list)->items)

/* These macros are false when memory runs out, and may evaluate `list` and `total` more than once. */

/* Makes room for `total` items. The existing items may move, so earlier pointers to them go stale. */
#define LIST_RESERVE(pool, list, total)                                                                      \
    ((total) <= (list)->capacity ||                                                                          \
     list_grow(pool, &(list)->items, &(list)->capacity, total, sizeof *(list)->items))

#define LIST_PUSH(pool, list, item)                                                                          \
    (LIST_RESERVE(pool, list, (list)->count + 1) && ((list)->items[(list)->count++] = (item), true))

/* Makes room in a list that is kept all zeros between uses. The old items are dropped and not copied, because
 * fresh zeroed memory costs nothing until it is touched. */
#define LIST_RESERVE_ZEROED(pool, list, total)                                                               \
    ((total) <= (list)->capacity ||                                                                          \
     list_renew(pool, &(list)->items, &(list)->capacity, total, sizeof *(list)->items))

/* For the macros above. */
bool list_renew(struct pool *pool, void *items_pointer, size_t *capacity, size_t total, size_t size);
bool list_grow(struct pool *pool, void *items_pointer, size_t *capacity, size_t total, size_t size);

#endif

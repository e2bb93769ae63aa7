/* A hash table of records that are looked up by node, with open addressing. A record is any struct whose
 * first member is its node_id, and a slot whose node is NO_NODE is empty. Each function is told the record's
 * size, which is a constant once the function is inlined. The caller decides when the table is too full. */
#ifndef MODEL_NODE_TABLE_H
#define MODEL_NODE_TABLE_H

#include "model/grid.h"

/* All zeros is a table with no slots, which must be reset before anything is looked up. */
struct node_table {
    void *slots;
    size_t slot_count; /* 2^bits */
    unsigned bits;
    size_t capacity; /* how many slots there is memory for */
};

/* Empties the table and gives it 2^bits slots, reusing its memory if that is large enough. */
static inline bool node_table_reset(struct node_table *table, struct pool *pool, size_t size, unsigned bits) {
    assert(bits > 0 && bits < 32);
    const size_t count = (size_t)1 << bits;
    if (count > table->capacity && !list_grow(pool, &table->slots, &table->capacity, count, size))
        return false;
    memset(table->slots, 0, count * size);
    table->slot_count = count;
    table->bits = bits;
    return true;
}

/* The node's record, or else the empty slot where that belongs. The table must have an empty slot. */
static inline void *node_table_slot(const struct node_table *table, size_t size, node_id node) {
    /* Fibonacci hashing: the multiplier is 2^32 over the golden ratio, which scatters consecutive nodes. */
    for (size_t i = node * 0x9e3779b1U >> (32 - table->bits);; i = (i + 1) & (table->slot_count - 1)) {
        node_id *slot = (void *)((char *)table->slots + i * size);
        if (*slot == node || *slot == NO_NODE)
            return slot;
    }
}

/* Moves the records into 2^bits slots. The table takes over the memory of `spare`, and leaves its old memory
 * there, for the caller to keep for next time or to release. */
static inline bool node_table_grow(struct node_table *table, struct node_table *spare, struct pool *pool,
                                   size_t size, unsigned bits) {
    if (!node_table_reset(spare, pool, size, bits))
        return false;
    const struct node_table old = *table;
    *table = *spare;
    *spare = old;
    for (size_t i = 0; i < old.slot_count; i++) {
        const node_id *record = (const void *)((const char *)old.slots + i * size);
        if (*record != NO_NODE)
            memcpy(node_table_slot(table, size, *record), record, size);
    }
    return true;
}

#endif

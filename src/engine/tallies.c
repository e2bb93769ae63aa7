#include "engine/tallies.h"

enum { FIRST_BITS = 10, SLOTS_A_TALLY = 8 };

static size_t slot_count(const struct tally_table *table) {
    return table->slots ? (size_t)1 << table->bits : 0;
}

/* The node's slot, or else the empty one where it belongs. There always is an empty one. */
static inline struct tally *slot_for(const struct tally_table *table, node_id node) {
    size_t index = (size_t)(node * UINT64_C(0x9e3779b97f4a7c15) >> (64 - table->bits));
    while (table->slots[index].node != node && table->slots[index].node != NO_NODE)
        index = (index + 1) & (slot_count(table) - 1);
    return &table->slots[index];
}

static bool grow(struct tally_table *table, struct pool *pool) {
    const struct tally_table old = *table;
    table->bits = MAX(old.bits + 1, FIRST_BITS);
    table->slots = pool_zeroed(pool, (size_t)1 << table->bits, sizeof *table->slots);
    for (size_t i = 0; table->slots && i < slot_count(&old); i++)
        if (old.slots[i].node != NO_NODE)
            *slot_for(table, old.slots[i].node) = old.slots[i];
    pool_release(pool, old.slots);
    return table->slots != NULL;
}

static void drop_older(struct tallies *tallies, double cost) {
    const struct tally_table emptied = {tallies->older.slots, tallies->older.bits, 0, cost};
    if (emptied.slots)
        memset(emptied.slots, 0, slot_count(&emptied) * sizeof *emptied.slots);
    tallies->older = tallies->newer;
    tallies->newer = emptied;
}

static bool is_full(const struct tally_table *table) {
    return SLOTS_A_TALLY * table->count >= slot_count(table);
}

bool tallies_add(struct tallies *tallies, struct tally tally) {
    struct tally_table *newer = &tallies->newer;
    if (is_full(newer) && tally.cost.rounded - newer->least > tallies->span)
        drop_older(tallies, tally.cost.rounded);
    if (is_full(newer) && !grow(newer, tallies->pool))
        return false;
    *slot_for(newer, tally.node) = tally;
    newer->count++;
    return true;
}

struct tally tallies_find(const struct tallies *tallies, node_id node) {
    const struct tally none = {NO_NODE, NO_SUM, 0};
    const struct tally newer = tallies->newer.slots ? *slot_for(&tallies->newer, node) : none;
    return newer.node == node || !tallies->older.slots ? newer : *slot_for(&tallies->older, node);
}

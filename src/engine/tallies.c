#include "engine/tallies.h"

enum { FIRST_BITS = 10, SLOTS_A_TALLY = 8 };

static inline struct tally *slot_for(const struct tally_table *table, node_id node) {
    return node_table_slot(&table->by_node, sizeof(struct tally), node);
}

static bool grow(struct tally_table *table, struct pool *pool) {
    struct node_table spare = {0};
    const bool has_grown = node_table_grow(&table->by_node, &spare, pool, sizeof(struct tally),
                                           MAX(table->by_node.bits + 1, FIRST_BITS));
    pool_release(pool, spare.slots);
    return has_grown;
}

static void drop_older(struct tallies *tallies, double cost) {
    const struct tally_table emptied = {tallies->older.by_node, 0, cost};
    if (emptied.by_node.slots)
        memset(emptied.by_node.slots, 0, emptied.by_node.slot_count * sizeof(struct tally));
    tallies->older = tallies->newer;
    tallies->newer = emptied;
}

static bool is_full(const struct tally_table *table) {
    return SLOTS_A_TALLY * table->count >= table->by_node.slot_count;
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
    const struct tally newer = tallies->newer.by_node.slots ? *slot_for(&tallies->newer, node) : none;
    return newer.node == node || !tallies->older.by_node.slots ? newer : *slot_for(&tallies->older, node);
}

/* The cost and the number of cheapest paths, for just the nodes that a search has explored lately.
 *
 * A cheapest path reaches a node from one that is at most the dearest arc cheaper. So tallies are kept in two
 * hash tables, and the older is dropped once the newer spans that much cost. */
#ifndef ENGINE_TALLIES_H
#define ENGINE_TALLIES_H

#include "engine/sum.h"
#include "model/node_table.h"

struct tally {
    node_id node;
    struct sum cost;
    uint64_t paths; /* UINT64_MAX means at least that many */
};

struct tally_table {
    struct node_table by_node;
    size_t count;
    double least; /* of its costs */
};

/* Set the first two, and leave the rest zero. */
struct tallies {
    struct pool *pool;
    double span; /* how much cost to keep, at least */
    struct tally_table newer, older;
};

static inline uint64_t saturating_sum(uint64_t a, uint64_t b) {
    return b > UINT64_MAX - a ? UINT64_MAX : a + b;
}

/* They must be added in order of cost. A node's later tally replaces its earlier one. */
bool tallies_add(struct tallies *tallies, struct tally tally);
/* It has no paths if the node was never added, or has been dropped. */
struct tally tallies_find(const struct tallies *tallies, node_id node);

#endif

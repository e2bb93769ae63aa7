/* The distance field: the cost from a set of starts to the nodes of a space, found in order of cost.
 * The engine explores a maze without a solver through this interface, unless quick_field.h will serve. The
 * work done and the memory touched depend on how far the field spreads, and not on the size of the space.
 *
 * A client that only wants the costs sweeps the field, a batch of nodes at a time. The field then chooses the
 * quickest method: breadth-first layers on a grid whose moves all cost the same, and
 * otherwise Dijkstra's algorithm.
 *
 *     while (field_next_batch(field))
 *         use(field->batch);
 *     return !field->has_failed;
 *
 * A client that forbids some moves, or shows the search as it happens, steers the field a node at a time.
 * Sweeping and steering cannot be mixed.
 *
 *     for (struct entry entry; field_next(field, &entry);)
 *         field_spread(field, entry);      (or field_offer, for just the moves that are allowed)
 *     return !field->has_failed;
 */
#ifndef ENGINE_MEASURE_FIELD_H
#define ENGINE_MEASURE_FIELD_H

#include "engine/rules.h"
#include "model/frontier.h"
#include "model/headings.h"
#include "solvers/trail.h"

struct field_options {
    double limit;     /* nodes that cost more than this are not reached */
    bool keeps_costs; /* field_cost will be called; this takes 8 bytes a node, and needs a steered field */
    bool lists_ties;  /* `ties` is wanted; this needs a sweep of a space that has layers */
    /* On a flat grid with diagonals, this uses one more bit for each node in order to queue each cell less
     * often. It changes the order in which cells of equal cost are reached. */
    bool prunes_offers;
};

/* A field starts as all zeros. It may be begun again and again with the same pool, and reuses its memory. */
struct field {
    struct field_options options;
    bool has_failed;  /* memory ran out, so the field ended early */
    uint64_t reached; /* how many nodes it has given to the client since it began */

    /* The nodes of the latest batch, cheapest first, each with its cost as its key. */
    entry_list batch;
    /* Where the space has layers, a batch is all the nodes that are `steps` moves from the nearest start. An
     * entry's `way` is then the index of its predecessor in the batch before. If a node has further
     * predecessors there, `ties` has one more entry for each. */
    uint32_t steps;
    entry_list ties;

    /* The rest is private. */
    struct pool *pool;
    const struct space *space;
    struct frontier frontier;
    entry_list spare_batch;
    /* A node is closed once its cost is final. If every arc into a node costs the same, its first offer is
     * the cheapest, so it closes on being queued. Otherwise it closes on leaving the queue. */
    bool closes_when_queued;
    LIST(uint8_t) is_closed;
    /* With `lists_ties` or `prunes_offers`, the nodes that further moves should ignore: those of past layers,
     * or those whose best offer has been made. */
    LIST(uint8_t) is_ignored;
    LIST(double) costs;
    node_id lowest, highest; /* the range of the bitmaps that must be cleared before reuse */
};

static inline bool space_has_layers(const struct space *space) {
    return space_promises(space, IS_GRID | IS_UNIFORM);
}

/* The space must last as long as the field is in use. Returns false when memory runs out. */
bool field_begin(struct field *field, struct pool *pool, const struct space *space, struct node_set starts,
                 struct field_options options);

/* Begins at the starts of a problem, and obeys the rules' limit on cost. With headings a cell is reached once
 * for each, and the first time is the cheapest. */
static inline bool field_begin_with_rules(struct field *field, struct pool *pool,
                                          const struct problem *problem, const struct rules *rules) {
    return field_begin(field, pool, problem->space, problem->starts,
                       (struct field_options){cost_limit(rules), .prunes_offers = true});
}

/* Sweeping. Replaces `batch`, and returns false when no node is left or memory has run out. */
bool field_next_batch(struct field *field);

/* Takes back the last node of the batch, so that field_has is false for it. */
static inline void field_drop_last(struct field *field) {
    clear_bit(field->is_closed.items, field->batch.items[--field->batch.count].node);
}

/* Steering. Takes the cheapest queued node, with its cost as its key. Returns false if there is none. */
bool field_next(struct field *field, struct entry *entry);
/* Spreads the field until it comes to a node whose cell has its bit set in `is_marked`, and takes that node
 * as field_next would. This is quicker for a client that steers at only a few cells. */
bool field_next_marked(struct field *field, const uint8_t *is_marked, struct entry *entry);
/* Offers every arc out of the node that field_next has just given. */
void field_spread(struct field *field, struct entry entry);

/* Whether a node has been reached or, if the field was left unfinished, already has its final cost. */
static inline bool field_has(const struct field *field, node_id node) {
    return bit_at(field->is_closed.items, node);
}

/* A bitmap of the nodes for which field_has is true. It lasts until the field begins again. */
static inline uint8_t *field_bitmap(const struct field *field) {
    return field->is_closed.items;
}

static inline double field_cost(const struct field *field, node_id node) {
    assert(field->options.keeps_costs && field_has(field, node));
    return field->costs.items[node];
}

/* The same answer as ways_to_set_bits, from three wide loads. It is the quicker of the two with diagonals, or
 * where the bitmap has not just been written to. */
static inline uint32_t ways_to_bits_around(const struct space *space, const uint8_t *bits, node_id node) {
    return space->neighbours[bits_around(bits, space->grid.stride, node)];
}

/* The arcs out of a node. With SHAPE_FLAT it leaves out those into cells that need no further offer, which
 * include all the closed ones. */
SPECIALISED struct arcs field_arcs_onward(const struct field *field, enum shape shape, node_id node) {
    const struct space *space = field->space;
    struct arcs arcs = arcs_of(space, shape, node, FORWARD);
    if (shape == SHAPE_FLAT)
        arcs.ways.mask &=
            ~(field->options.prunes_offers ? ways_to_bits_around(space, field->is_ignored.items, node)
                                           : ways_to_set_bits(space, field->is_closed.items, node));
    return arcs;
}

/* The next three are private, and are here only so that field_offer can be inlined. */

static inline void field_touch(struct field *field, node_id lowest, node_id highest) {
    field->lowest = MIN(field->lowest, lowest);
    field->highest = MAX(field->highest, highest);
}

static inline void field_close(struct field *field, node_id node, double cost) {
    set_bit(field->is_closed.items, node);
    field_touch(field, node, node);
    if (field->options.keeps_costs)
        field->costs.items[node] = cost;
}

static inline void field_queue(struct field *field, node_id node, double cost) {
    if (cost > field->options.limit)
        return;
    if (field->closes_when_queued)
        field_close(field, node, cost);
    if (!frontier_push(&field->frontier, (struct entry){cost, node, 0}))
        field->has_failed = true;
}

/* Queues a node at a cost, unless the node is closed or the cost is over the limit. */
static inline void field_offer(struct field *field, node_id node, double cost) {
    if (!field_has(field, node))
        field_queue(field, node, cost);
}

#endif

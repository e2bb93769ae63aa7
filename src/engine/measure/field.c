/* The distance field. Both of its methods share one bitmap of closed nodes: Dijkstra's algorithm, which works
 * in any space, and breadth-first layers, which need no priority queue and are several times as quick.
 * field_next_batch is the one place that chooses between them. */
#include "engine/measure/field.h"

/* Clears the part of a bitmap that the last use of the field can have touched. */
static void clear_touched(const struct field *field, uint8_t *bits) {
    if (field->highest != NO_NODE)
        memset(bits + field->lowest / 8, 0, field->highest / 8 - field->lowest / 8 + 1);
}

static bool ignores_nodes(const struct field *field) {
    return field->options.lists_ties || field->options.prunes_offers;
}

static bool reserve_memory(struct field *field) {
    const node_id nodes = field->space->nodes;
    const size_t bytes = nodes / 8 + sizeof(uint64_t);
    return LIST_RESERVE_ZEROED(field->pool, &field->is_closed, bytes) &&
           (!ignores_nodes(field) || LIST_RESERVE_ZEROED(field->pool, &field->is_ignored, bytes)) &&
           (!field->options.keeps_costs || LIST_RESERVE_ZEROED(field->pool, &field->costs, nodes));
}

bool field_begin(struct field *field, struct pool *pool, const struct space *space, struct node_set starts,
                 struct field_options options) {
    assert(!options.lists_ties || space_has_layers(space));
    clear_touched(field, field->is_closed.items);
    if (ignores_nodes(field))
        clear_touched(field, field->is_ignored.items);
    field->pool = pool;
    field->space = space;
    field->options = options;
    field->options.prunes_offers &= space_promises(space, IS_FLAT) && space->diagonals;
    field->reached = field->steps = 0;
    field->batch.count = field->ties.count = 0;
    field->lowest = UINT32_MAX;
    field->highest = NO_NODE;
    field->has_failed = !reserve_memory(field);

    /* A move on a grid pays for the cell that it enters, so without diagonals all moves into a cell tie. */
    field->closes_when_queued =
        space_promises(space, IS_UNIFORM) || (space_promises(space, IS_GRID) && !space->diagonals);
    frontier_reset(&field->frontier, pool, 0, key_steps_in(space, false));
    field->frontier.closed = field->closes_when_queued ? NULL : field->is_closed.items;
    for (size_t i = 0; i < starts.count && !field->has_failed; i++)
        field_offer(field, starts.items[i], 0);
    return !field->has_failed;
}

/* Dijkstra's algorithm. */

SPECIALISED bool take_cheapest(struct field *field, struct entry *entry) {
    enum pop pop = POP_FAILED;
    while (!field->has_failed && (pop = frontier_pop(&field->frontier, entry)) == POP_DONE) {
        if (field->closes_when_queued)
            return true;
        /* A node may be queued several times, and only its cheapest entry counts. */
        if (!field_has(field, entry->node)) {
            field_close(field, entry->node, entry->key);
            return true;
        }
    }
    field->has_failed = pop == POP_FAILED;
    return false;
}

/* A straight move is the cheapest move into a cell, and later offers come from cells that cost no less. So a
 * cell that has had a straight offer can ignore all later ones. */
SPECIALISED void spread_pruning(struct field *field, struct entry entry) {
    const uint32_t stride = field->space->grid.stride;
    uint8_t *const is_ignored = field->is_ignored.items;
    struct arcs arcs = field_arcs_onward(field, SHAPE_FLAT, entry.node);
    set_bit(is_ignored, entry.node);
    field_touch(field, entry.node - stride, entry.node + stride);
    for (struct arc arc; arcs_next(&arcs, &arc);) {
        if (arc.way <= WEST)
            set_bit(is_ignored, arc.to);
        const struct entry offer = {entry.key + arc.cost, arc.to, 0};
        if (offer.key <= field->options.limit && !frontier_push(&field->frontier, offer))
            field->has_failed = true;
    }
}

SPECIALISED void spread(struct field *field, enum shape shape, struct entry entry) {
    if (shape == SHAPE_FLAT && field->options.prunes_offers) {
        spread_pruning(field, entry);
        return;
    }
    struct arcs arcs = field_arcs_onward(field, shape, entry.node);
    for (struct arc arc; arcs_next(&arcs, &arc);)
        if (shape == SHAPE_FLAT || !field_has(field, arc.to))
            field_queue(field, arc.to, entry.key + arc.cost);
}

bool field_next(struct field *field, struct entry *entry) {
    const bool is_taken = take_cheapest(field, entry);
    field->reached += is_taken;
    return is_taken;
}

void field_spread(struct field *field, struct entry entry) {
    if (shape_of(field->space) == SHAPE_FLAT)
        spread(field, SHAPE_FLAT, entry);
    else
        spread(field, SHAPE_ANY, entry);
}

SPECIALISED bool spread_to_marked(struct field *field, enum shape shape, const uint8_t *is_marked,
                                  struct entry *marked) {
    const unsigned state_bits = shape == SHAPE_FLAT ? 0 : field->space->state_bits;
    for (struct entry entry; take_cheapest(field, &entry);) {
        field->reached++;
        if (RARELY(bit_at(is_marked, entry.node >> state_bits))) {
            *marked = entry;
            return true;
        }
        spread(field, shape, entry);
    }
    return false;
}

bool field_next_marked(struct field *field, const uint8_t *is_marked, struct entry *entry) {
    return shape_of(field->space) == SHAPE_FLAT ? spread_to_marked(field, SHAPE_FLAT, is_marked, entry)
                                                : spread_to_marked(field, SHAPE_ANY, is_marked, entry);
}

SPECIALISED bool fill_batch(struct field *field, enum shape shape) {
    /* This many nodes repay the cost of a call, and waste little when the client stops early. */
    enum { BATCH_NODES = 64 };
    if (!LIST_RESERVE(field->pool, &field->batch, BATCH_NODES))
        return false;
    size_t count = 0;
    for (struct entry entry; count < BATCH_NODES && take_cheapest(field, &entry);) {
        copy_entry(&field->batch.items[count++], &entry);
        spread(field, shape, entry);
    }
    field->batch.count = count;
    return !field->has_failed;
}

/* Breadth-first layers. */

/* The first layer is the starts, which field_begin has queued. */
static bool take_first_layer(struct field *field) {
    for (struct entry entry; take_cheapest(field, &entry);)
        if (!LIST_PUSH(field->pool, &field->batch, entry))
            return false;
    return !field->has_failed;
}

/* The loop works on local copies, since the compiler must assume that a store to a bitmap changes `field`. */
SPECIALISED bool expand_layer(struct field *field, enum shape shape, bool lists_ties, double cost) {
    const struct space *space = field->space;
    const entry_list layer = field->batch;
    uint8_t *const is_closed = field->is_closed.items;
    /* Moves into these nodes are of no interest. A move into any other closed node is a tie. */
    uint8_t *const is_ignored = lists_ties ? field->is_ignored.items : is_closed;
    node_id lowest = field->lowest;
    node_id highest = field->highest;
    entry_list next = field->spare_batch;
    next.count = 0;
    for (size_t i = 0; lists_ties && i < layer.count; i++)
        set_bit(is_ignored, layer.items[i].node);

    bool has_memory = true;
    for (size_t i = 0; i < layer.count && has_memory; i++) {
        const node_id from = layer.items[i].node;
        if (!LIST_RESERVE(field->pool, &next, next.count + MOVE_COUNT)) {
            has_memory = false;
            break;
        }
        uint32_t ways = arcs_of(space, shape, from, FORWARD).ways.mask;
        if (shape == SHAPE_FLAT)
            ways &= ~(lists_ties ? ways_to_bits_around(space, is_ignored, from)
                                 : ways_to_set_bits(space, is_ignored, from));
        for (; ways; ways &= ways - 1) {
            const struct entry entry = {cost, from + space->offsets[lowest_bit(ways)], (way_id)i};
            if (shape != SHAPE_FLAT && bit_at(is_ignored, entry.node))
                continue;
            if (lists_ties && bit_at(is_closed, entry.node)) {
                has_memory &= LIST_PUSH(field->pool, &field->ties, entry);
                continue;
            }
            set_bit(is_closed, entry.node);
            lowest = MIN(lowest, entry.node);
            highest = MAX(highest, entry.node);
            next.items[next.count++] = entry;
        }
    }
    field->lowest = lowest;
    field->highest = highest;
    field->spare_batch = layer;
    field->batch = next;
    return has_memory;
}

SPECIALISED bool next_layer(struct field *field, enum shape shape) {
    if (field->reached == 0)
        return take_first_layer(field);
    field->steps++;
    field->ties.count = 0;
    const double cost = field->steps * field->space->cheapest;
    if (cost > field->options.limit) {
        field->batch.count = 0;
        return true;
    }
    return field->options.lists_ties ? expand_layer(field, shape, true, cost)
                                     : expand_layer(field, shape, false, cost);
}

bool field_next_batch(struct field *field) {
    assert(!field->options.keeps_costs && !field->has_failed);
    const bool is_flat = shape_of(field->space) == SHAPE_FLAT;
    if (space_has_layers(field->space))
        field->has_failed = !(is_flat ? next_layer(field, SHAPE_FLAT) : next_layer(field, SHAPE_ANY));
    else
        field->has_failed = !(is_flat ? fill_batch(field, SHAPE_FLAT) : fill_batch(field, SHAPE_ANY));
    field->reached += field->batch.count;
    return field->batch.count > 0 && !field->has_failed;
}

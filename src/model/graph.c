#include "model/graph.h"

static uint32_t hash_of(struct slice name) {
    uint64_t hash = 0;
    for (size_t i = 0; i < name.size; i++)
        hash = (hash ^ hash >> 32 ^ (uint8_t)name.text[i]) * HASH_MULTIPLIER;
    return (uint32_t)(hash >> 32);
}

static bool holds_name(const struct graph *graph, const struct name_slot *slot, struct slice name,
                       uint32_t hash) {
    const char *own = graph->text.items + slot->name;
    return slot->hash == hash && strncmp(own, name.text, name.size) == 0 && !own[name.size];
}

static size_t slot_for(const struct graph *graph, struct slice name, uint32_t hash) {
    assert(graph->count < graph->slots.count); /* so an empty slot ends the probe */
    size_t slot = hash & (graph->slots.count - 1);
    while (graph->slots.items[slot].node && !holds_name(graph, &graph->slots.items[slot], name, hash))
        slot = (slot + 1) & (graph->slots.count - 1);
    return slot;
}

node_id graph_find(const struct graph *graph, struct slice name) {
    return graph->count ? graph->slots.items[slot_for(graph, name, hash_of(name))].node : NO_NODE;
}

static bool grow_slots(struct graph *graph, struct pool *pool) {
    const struct graph old = *graph;
    graph->slots.count = MAX(4 * old.slots.count, 4 * NAME_BATCH);
    graph->slots.items = pool_zeroed(pool, graph->slots.count, sizeof *graph->slots.items);
    if (!graph->slots.items)
        return false;
    for (size_t i = 0; i < old.slots.count; i++) {
        if (old.slots.items[i].node == NO_NODE)
            continue;
        size_t slot = old.slots.items[i].hash & (graph->slots.count - 1);
        while (graph->slots.items[slot].node)
            slot = (slot + 1) & (graph->slots.count - 1);
        graph->slots.items[slot] = old.slots.items[i];
    }
    pool_release(pool, old.slots.items);
    return true;
}

static bool add_node(struct graph *graph, struct pool *pool, struct name_slot *slot, struct slice name,
                     uint32_t hash) {
    if (!LIST_PUSH(pool, &graph->names, graph->text.count) ||
        !LIST_RESERVE(pool, &graph->text, graph->text.count + name.size + 1))
        return false;
    graph->count++;
    *slot = (struct name_slot){hash, graph->count, graph->text.count};
    memcpy(graph->text.items + graph->text.count, name.text, name.size);
    graph->text.count += name.size;
    graph->text.items[graph->text.count++] = '\0';
    return true;
}

bool graph_add(struct graph *graph, struct pool *pool, const struct slice *names, size_t count,
               node_id *nodes) {
    const bool is_two_thirds_full = 3 * ((size_t)graph->count + count) >= 2 * graph->slots.count;
    if (is_two_thirds_full && !grow_slots(graph, pool))
        return false;
    uint32_t hashes[NAME_BATCH];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_of(names[i]);
        PREFETCH(&graph->slots.items[hashes[i] & (graph->slots.count - 1)]);
    }
    for (size_t i = 0; i < count && graph->count; i++)
        PREFETCH(graph->text.items + graph->slots.items[hashes[i] & (graph->slots.count - 1)].name);
    for (size_t i = 0; i < count; i++) {
        struct name_slot *slot = &graph->slots.items[slot_for(graph, names[i], hashes[i])];
        if (!slot->node && !add_node(graph, pool, slot, names[i], hashes[i]))
            return false;
        nodes[i] = slot->node;
    }
    return true;
}

/* Turns the number of arcs of each node into the offsets of the rows. A node's count is kept at node + 2, so
 * the running sum leaves the start of its row at node + 1. Filling the row advances that entry to the row's
 * end, which is the start of the next node's row, as `first` requires. */
static void sum_counts(uint32_t *first, node_id nodes) {
    for (size_t i = 1; i < (size_t)nodes + 3; i++)
        first[i] += first[i - 1];
}

bool graph_connect(struct graph *graph, struct pool *pool, const edge_list *edges) {
    const size_t arc_count = edges->count * (graph->is_directed ? 1 : 2);
    uint32_t *out = pool_zeroed(pool, (size_t)graph->count + 3, sizeof *out);
    uint32_t *in = pool_zeroed(pool, (size_t)graph->count + 3, sizeof *in);
    graph->arcs = pool_alloc(pool, arc_count, sizeof *graph->arcs);
    graph->arriving = pool_alloc(pool, arc_count, sizeof *graph->arriving);
    if (!out || !in || !graph->arcs || !graph->arriving)
        return false;
    graph->first[0] = out;
    graph->first[1] = in;
    graph->edge_count = edges->count;
    graph->cheapest = graph->dearest = edges->count ? edges->items[0].cost : 1;
    for (size_t i = 0; i < edges->count; i++) {
        const struct edge edge = edges->items[i];
        const bool returns = !graph->is_directed && edge.from != edge.to;
        out[edge.from + 2]++;
        in[edge.to + 2]++;
        out[edge.to + 2] += returns;
        in[edge.from + 2] += returns;
        graph->cheapest = MIN(graph->cheapest, edge.cost);
        graph->dearest = MAX(graph->dearest, edge.cost);
    }
    sum_counts(out, graph->count);
    sum_counts(in, graph->count);
    for (size_t i = 0; i < edges->count; i++) {
        const struct edge edge = edges->items[i];
        graph->arriving[in[edge.to + 1]++] = out[edge.from + 1];
        graph->arcs[out[edge.from + 1]++] = edge;
        if (!graph->is_directed && edge.from != edge.to) {
            graph->arriving[in[edge.from + 1]++] = out[edge.to + 1];
            graph->arcs[out[edge.to + 1]++] = (struct edge){edge.to, edge.from, edge.cost};
        }
    }
    return true;
}

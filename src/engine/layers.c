#include "engine/layers.h"

bool layers_begin(struct layers *layers, struct pool *pool, const struct problem *problem,
                  bool counts_paths) {
    const struct space *space = problem->space;
    assert(space_has_layers(space));
    *layers = (struct layers){.space = space,
                              .is_done = grid_new_bitmap(&space->grid, pool),
                              .is_queued = grid_new_bitmap(&space->grid, pool),
                              .has_more_paths = grid_new_bitmap(&space->grid, pool),
                              .more_paths = {.pool = pool}};
    if (!layers->is_done || !layers->is_queued || !layers->has_more_paths)
        return false;
    for (size_t i = 0; i < problem->starts.count; i++) {
        const struct arrival start = {problem->starts.items[i], counts_paths};
        set_bit(layers->is_done, start.node);
        if (!LIST_PUSH(pool, &layers->cells, start))
            return false;
    }
    return true;
}

static bool add_more_paths(struct layers *layers, node_id node, uint64_t paths) {
    if (bit_at(layers->has_more_paths, node))
        paths = saturating_sum(paths, tallies_find(&layers->more_paths, node).paths);
    set_bit(layers->has_more_paths, node);
    return tallies_add(&layers->more_paths, (struct tally){node, sum_of(layers->steps), paths});
}

SPECIALISED bool queue_next_layer(struct layers *layers, enum shape shape) {
    const struct space *space = layers->space;
    const arrival_list cells = layers->cells;
    const uint8_t *const is_done = layers->is_done;
    uint8_t *const is_queued = layers->is_queued;
    arrival_list next = layers->next;
    next.count = 0;
    for (size_t i = 0; i < cells.count; i++) {
        const struct arrival from = cells.items[i];
        if (!LIST_RESERVE(layers->more_paths.pool, &next, next.count + MOVE_COUNT))
            return false;
        uint32_t ways = arcs_of(space, shape, from.node, FORWARD).ways.mask;
        if (shape == SHAPE_FLAT)
            ways &= ~(uint32_t)space->neighbours[bits_around(is_done, space->grid.stride, from.node)];
        for (; ways; ways &= ways - 1) {
            const node_id to = from.node + space->offsets[lowest_bit(ways)];
            if (shape != SHAPE_FLAT && bit_at(is_done, to))
                continue;
            if (!bit_at(is_queued, to))
                next.items[next.count++] = (struct arrival){to, from.paths};
            else if (from.paths && !add_more_paths(layers, to, from.paths))
                return false;
            set_bit(is_queued, to);
        }
    }
    layers->next = cells;
    layers->cells = next;
    return true;
}

bool layers_advance(struct layers *layers) {
    layers->steps++;
    if (!(shape_of(layers->space) == SHAPE_FLAT ? queue_next_layer(layers, SHAPE_FLAT)
                                                : queue_next_layer(layers, SHAPE_ANY)))
        return false;
    for (size_t i = 0; i < layers->cells.count; i++) {
        struct arrival *cell = &layers->cells.items[i];
        set_bit(layers->is_done, cell->node);
        if (bit_at(layers->has_more_paths, cell->node))
            cell->paths = saturating_sum(cell->paths, tallies_find(&layers->more_paths, cell->node).paths);
    }
    return true;
}

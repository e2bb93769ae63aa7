/* Closes the margin, which is the floor outside the outline, so that no route goes round the maze.
 *
 * An end that lies in the margin keeps a straight lane to the opening that it faces. In a picture an end is
 * seldom lined up so exactly. There, an end that faces no opening keeps the whole "catchment" of its nearest
 * opening, which is the part of the margin that is a shorter walk from that opening than from any other. */
#include "read/ends/pipeline.h"

/* The margin, shared out among the openings: each pixel belongs to the one that is the shortest walk away. */
struct catchments {
    const struct outline *outline;
    struct mask margin;
    uint8_t *owners; /* for each node, one more than the index of its opening, or NO_OPENING */
};

enum { NO_OPENING = 0 };

/* Where discs traced the outline, the margin takes in the bays and pockets that open onto the outside but
 * were too narrow for the disc. The mask is in the maze's pool. */
static struct mask find_margin(struct reading *reading, const struct outline *outline) {
    maze *m = reading->maze;
    if (!outline->is_by_discs)
        return mask_copy(&m->pool, outline->outside);
    const struct mask rest = mask_copy(&reading->scratch, (struct mask){&m->grid, m->grid.bits});
    struct mask_components components;
    if (!rest.bits)
        return rest;
    mask_remove(rest, outline->floor);
    if (!components_find(&components, &reading->scratch, rest, BY_SIDES))
        return (struct mask){0};
    choose_touching(&components, outline->outside);
    const struct mask margin = chosen_pixels(&m->pool, &components);
    components_release(&components, &reading->scratch);
    return margin;
}

/* Floods the margin from all the openings at once. */
static bool find_catchments(struct catchments *catchments, struct pool *pool) {
    const struct outline *outline = catchments->outline;
    const struct grid *grid = catchments->margin.grid;
    uint8_t *owners = catchments->owners = pool_zeroed(pool, grid->nodes, 1);
    struct mask_flood flood = {pool, mask_copy(pool, catchments->margin), .labels = owners};
    if (!owners || !flood.unvisited.bits)
        return false;
    for (node_id node = 0; node < grid->nodes; node++) {
        if (!bit_at(outline->opening_pixels.bits, node))
            continue;
        owners[node] = (uint8_t)(1 + nearest_opening(outline, grid_point(grid, node)));
        if (!mask_flood_seed(&flood, node))
            return false;
    }
    while (flood.wave.count)
        if (!mask_flood_step(&flood))
            return false;
    mask_flood_release(&flood);
    return true;
}

/* Each end in the margin needs an opening to go in by, and the start must have its opening to itself. */
static bool has_opening_for_each(const struct catchments *catchments, const node_list *ends,
                                 const node_id *start) {
    const uint8_t *margin = catchments->margin.bits;
    const uint8_t start_opening = start && bit_at(margin, *start) ? catchments->owners[*start] : NO_OPENING;
    for (const node_id *end = ends->items; end != LIST_END(ends); end++) {
        const uint8_t opening = catchments->owners[*end];
        if (bit_at(margin, *end) && (opening == NO_OPENING || (end != start && opening == start_opening)))
            return false;
    }
    return true;
}

/* Takes out of the margin a straight lane from the end to one of `targets`, if the end faces any. */
static bool clear_straight_lane(struct mask margin, const uint8_t *targets, node_id end) {
    const node_id steps[] = {1, margin.grid->stride, 0 - (node_id)1, 0 - margin.grid->stride};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        node_id node = end;
        while (bit_at(margin.bits, node)) /* no bit is set off the grid, so the scan stops */
            node += steps[i];
        if (!bit_at(targets, node))
            continue;
        for (; end != node; end += steps[i])
            clear_bit(margin.bits, end);
        return true;
    }
    return false;
}

/* Takes a catchment out of the margin, but for a strip where it borders on another, so that no route can
 * pass from one to the other. */
static void clear_catchment(const struct catchments *catchments, uint8_t owner) {
    const struct grid *grid = catchments->margin.grid;
    for (node_id node = 0; node < grid->nodes; node++) {
        if (catchments->owners[node] != owner)
            continue;
        const node_id later[] = {node + 1, node + grid->stride - 1, node + grid->stride,
                                 node + grid->stride + 1};
        bool is_at_border = false;
        for (size_t i = 0; i < COUNT_OF(later); i++)
            is_at_border |=
                catchments->owners[later[i]] != owner && catchments->owners[later[i]] != NO_OPENING;
        if (!is_at_border)
            clear_bit(catchments->margin.bits, node);
    }
}

/* Returns false if some end can have no lane. */
static bool clear_lanes(const struct catchments *catchments, const node_list *ends, const node_id *start) {
    const struct outline *outline = catchments->outline;
    const struct mask margin = catchments->margin;
    const uint8_t *targets = outline->is_by_discs ? outline->opening_pixels.bits : margin.grid->bits;
    if (catchments->owners && !has_opening_for_each(catchments, ends, start))
        return false;
    for (const node_id *end = ends->items; end != LIST_END(ends); end++) {
        if (!bit_at(margin.bits, *end) || clear_straight_lane(margin, targets, *end))
            continue;
        if (!catchments->owners)
            return false;
        clear_catchment(catchments, catchments->owners[*end]);
        clear_bit(margin.bits, *end);
    }
    return true;
}

bool margin_close(struct margin *margin, struct reading *reading, const struct outline *outline,
                  const node_list *ends, const node_id *start) {
    maze *m = reading->maze;
    *margin = (struct margin){0};
    if (!outline->is_walled)
        return true;
    const struct mask cells = find_margin(reading, outline);
    if (!cells.bits)
        return false;
    for (size_t i = 0; i < ends->count; i++)
        margin->holds_end |= bit_at(cells.bits, ends->items[i]);
    struct catchments catchments = {outline, cells, NULL};
    if (margin->holds_end && outline->is_by_discs && !find_catchments(&catchments, &reading->scratch))
        return false;
    margin->is_closed = clear_lanes(&catchments, ends, start);
    pool_release(&reading->scratch, catchments.owners);
    if (!margin->is_closed) {
        mask_release(&m->pool, cells);
        return true;
    }
    const struct mask floor = {&m->grid, m->grid.bits};
    mask_keep(cells, floor);
    mask_remove(floor, cells);
    m->margin = cells.bits;
    return true;
}

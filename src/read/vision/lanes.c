#include "read/vision/lanes.h"

bool forecourts_find(struct forecourts *forecourts, struct pool *pool) {
    const struct outline *outline = forecourts->outline;
    const struct grid *grid = forecourts->margin.grid;
    uint8_t *owners = forecourts->owners = pool_zeroed(pool, grid->nodes, 1);
    struct mask_flood flood = {pool, mask_copy(pool, forecourts->margin), .labels = owners};
    if (!owners || !flood.unvisited.bits)
        return false;
    for (node_id node = 0; node < grid->nodes; node++) {
        if (!bit_at(outline->mouths.bits, node))
            continue;
        owners[node] = (uint8_t)(1 + nearest_gap(outline, grid_point(grid, node)));
        if (!mask_flood_seed(&flood, node))
            return false;
    }
    while (flood.wave.count)
        if (!mask_flood_step(&flood))
            return false;
    mask_flood_release(&flood);
    return true;
}

/* Returns false if the end faces no gap. */
static bool clear_straight_lane(const struct outline *outline, struct mask margin, node_id end) {
    const node_id steps[] = {1, margin.grid->stride, 0 - (node_id)1, 0 - margin.grid->stride};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        node_id node = end;
        while (bit_at(margin.bits, node)) /* no bit is set off the grid, so this ends */
            node += steps[i];
        if (!bit_at(outline->mouths.bits, node))
            continue;
        for (; end != node; end += steps[i])
            clear_bit(margin.bits, end);
        return true;
    }
    return false;
}

/* A strip is left where it borders on another, so that two never meet. */
static void clear_forecourt(const struct forecourts *forecourts, uint8_t owner) {
    const struct grid *grid = forecourts->margin.grid;
    for (node_id node = 0; node < grid->nodes; node++) {
        if (forecourts->owners[node] != owner)
            continue;
        const node_id later[] = {node + 1, node + grid->stride - 1, node + grid->stride,
                                 node + grid->stride + 1};
        bool is_at_border = false;
        for (size_t i = 0; i < COUNT_OF(later); i++)
            is_at_border |= forecourts->owners[later[i]] != owner && forecourts->owners[later[i]] != NO_GAP;
        if (!is_at_border)
            clear_bit(forecourts->margin.bits, node);
    }
}

void lane_clear(const struct forecourts *forecourts, node_id end) {
    if (!bit_at(forecourts->margin.bits, end) ||
        clear_straight_lane(forecourts->outline, forecourts->margin, end))
        return;
    assert(forecourts->owners[end] != NO_GAP);
    clear_forecourt(forecourts, forecourts->owners[end]);
    clear_bit(forecourts->margin.bits, end);
}

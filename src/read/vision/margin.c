#include "read/vision/margin.h"

#include "read/vision/lanes.h"

/* The floor outside the outline, and the bays and pockets that open onto it. */
static struct mask find_margin(const struct sight *sight, struct mask floor) {
    struct pool *pool = sight->subject.pool;
    const struct outline *outline = &sight->view.outline;
    const struct mask rest = mask_copy(pool, floor);
    struct pieces pieces;
    if (!rest.bits)
        return rest;
    mask_remove(rest, outline->floor);
    if (!pieces_find(&pieces, pool, rest, BY_SIDES))
        return (struct mask){0};
    choose_touching(&pieces, outline->outside);
    const struct mask margin = chosen_pixels(&sight->reading->maze->pool, &pieces);
    pieces_release(&pieces, pool);
    return margin;
}

/* An end in the margin needs a gap of its own to go in by. Without one, the margin is meant to be walked on.
 */
static bool can_close(const struct sight *sight, const struct forecourts *forecourts) {
    const struct mask margin = forecourts->margin;
    assert(forecourts->owners);
    const struct aim *start = aim_for(sight, ROLE_START);
    const uint8_t start_gap =
        start && mask_has(margin, start->at) ? forecourts->owners[grid_node(margin.grid, start->at)] : NO_GAP;
    for (const struct aim *aim = sight->aims.items; aim != LIST_END(&sight->aims); aim++) {
        if (!mask_has(margin, aim->at))
            continue;
        const uint8_t gap = forecourts->owners[grid_node(margin.grid, aim->at)];
        if (gap == NO_GAP || (aim != start && gap == start_gap))
            return false;
    }
    return true;
}

bool margin_close(struct sight *sight, struct mask floor) {
    const struct outline *outline = &sight->view.outline;
    maze *m = sight->reading->maze;
    /* A crisp outer wall with no gap needs no help. */
    if (!outline->is_walled || (outline->gap_count == 0 && sight->subject.marks.is_crisp))
        return true;
    const struct mask margin = find_margin(sight, floor);
    if (!margin.bits)
        return false;
    for (size_t i = 0; i < sight->aims.count; i++)
        sight->has_end_outside |= mask_has(margin, sight->aims.items[i].at);
    struct forecourts forecourts = {outline, margin, NULL};
    if (sight->has_end_outside && !forecourts_find(&forecourts, sight->subject.pool))
        return false;
    sight->is_sealed = !sight->has_end_outside || can_close(sight, &forecourts);
    if (!sight->is_sealed) {
        mask_release(&m->pool, margin);
        return true;
    }
    for (size_t i = 0; i < sight->aims.count; i++)
        lane_clear(&forecourts, grid_node(&m->grid, sight->aims.items[i].at));
    pool_release(sight->subject.pool, forecourts.owners);
    mask_remove(floor, margin);
    m->margin = margin.bits;
    return true;
}

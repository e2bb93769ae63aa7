/* A simple subgoal graph, after Uras, Koenig and Hernandez. A shortest path needs to bend only at the outer
 * corners of walls, so the cells there are the nodes. Two are linked if every shortest way between them that
 * open ground would allow is really open, and meets no other.
 *
 * That holds for any cost of a diagonal up to 2, so with 4 moves the graph is the same. */
#include "engine/guide/hierarchy/subgoals.h"

/* A look around from one cell. */
struct lookout {
    const struct hierarchy *hierarchy;
    struct pool *pool;
    link_list *near;
    bool failed;
};

static inline void note_subgoal(struct lookout *lookout, node_id node, uint32_t diagonals,
                                uint32_t straight) {
    const struct hierarchy *hierarchy = lookout->hierarchy;
    const struct link link = {
        rank_of(&hierarchy->ranks, node), 0,
        bend_length((int32_t)(diagonals + straight), (int32_t)diagonals, hierarchy->space->diagonals)};
    if (!LIST_PUSH(lookout->pool, lookout->near, link))
        lookout->failed = true;
}

/* Looks straight on for at most `limit` cells, and returns how many are passable. */
SPECIALISED uint32_t look_along(struct lookout *lookout, struct scan_node from, way_id way,
                                uint32_t diagonals, uint32_t limit, bool notes) {
    const struct hierarchy *hierarchy = lookout->hierarchy;
    const bool is_horizontal = way == EAST || way == WEST;
    const uint32_t distance = distance_to_clear(
        is_horizontal ? hierarchy->passable.rows.bits : hierarchy->passable.columns.bits,
        is_horizontal ? from.in_rows : from.in_columns, way == EAST || way == SOUTH ? 1 : -1, limit);
    if (distance > limit)
        return limit;
    const node_id stop = from.in_rows + distance * hierarchy->space->offsets[way];
    if (notes && ranks_hold(&hierarchy->ranks, stop))
        note_subgoal(lookout, stop, diagonals, distance);
    return distance - 1;
}

/* Each look from the diagonal may go no farther than the one before, so the ground between is clear. */
SPECIALISED void look_diagonally(struct lookout *lookout, struct scan_node at, int dx, int dy,
                                 const uint32_t limits[4]) {
    const struct hierarchy *hierarchy = lookout->hierarchy;
    const way_id horizontal = dx > 0 ? EAST : WEST;
    const way_id vertical = dy > 0 ? SOUTH : NORTH;
    uint32_t across = limits[horizontal];
    uint32_t down = limits[vertical];
    for (uint32_t steps = 1; scan_step_diagonally(&hierarchy->passable, &hierarchy->space->grid, &at, dx, dy);
         steps++) {
        if (ranks_hold(&hierarchy->ranks, at.in_rows)) {
            note_subgoal(lookout, at.in_rows, steps, 0);
            return;
        }
        across = look_along(lookout, at, horizontal, steps, across, true);
        down = look_along(lookout, at, vertical, steps, down, true);
    }
}

/* Being linked is mutual, so to link every subgoal it is enough that each looks ahead, in reading order. */
SPECIALISED bool look_around(const struct hierarchy *hierarchy, node_id node, bool only_ahead,
                             struct pool *pool, link_list *near) {
    struct lookout lookout = {hierarchy, pool, near, false};
    const struct scan_node at = scan_node_at(&hierarchy->passable, grid_point(&hierarchy->space->grid, node));
    uint32_t limits[4] = {0};
    limits[EAST] = look_along(&lookout, at, EAST, 0, INT32_MAX, true);
    limits[SOUTH] = look_along(&lookout, at, SOUTH, 0, INT32_MAX, true);
    limits[WEST] = look_along(&lookout, at, WEST, 0, INT32_MAX, !only_ahead);
    look_diagonally(&lookout, at, 1, 1, limits);
    look_diagonally(&lookout, at, -1, 1, limits);
    if (!only_ahead) {
        limits[NORTH] = look_along(&lookout, at, NORTH, 0, INT32_MAX, true);
        look_diagonally(&lookout, at, 1, -1, limits);
        look_diagonally(&lookout, at, -1, -1, limits);
    }
    return !lookout.failed;
}

bool subgoals_near(const struct hierarchy *hierarchy, node_id node, struct pool *pool, link_list *near) {
    near->count = 0;
    if (ranks_hold(&hierarchy->ranks, node))
        return LIST_PUSH(pool, near, ((struct link){rank_of(&hierarchy->ranks, node), 0, 0}));
    return look_around(hierarchy, node, false, pool, near);
}

static bool list_ahead(struct hierarchy *hierarchy, node_id node, link_list *ahead) {
    if (!hierarchy->every_cell)
        return look_around(hierarchy, node, true, hierarchy->pool, ahead);
    struct arcs arcs = arcs_of(hierarchy->space, SHAPE_ANY, node, FORWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);)
        if (arc.to > node && !LIST_PUSH(hierarchy->pool, ahead,
                                        ((struct link){rank_of(&hierarchy->ranks, arc.to), 0,
                                                       hierarchy->space->lengths[arc.way]})))
            return false;
    return true;
}

static bool reserve_links(struct hierarchy *hierarchy, size_t total) {
    return total <= UINT32_MAX
               ? LIST_RESERVE(hierarchy->pool, &hierarchy->links, total)
               : FAIL(hierarchy->pool->error, MAZE_OVER_LIMIT, "the maze is too large to prepare");
}

bool subgoal_add_link(struct hierarchy *hierarchy, subgoal_id from, struct link link) {
    struct subgoal *subgoal = &hierarchy->subgoals[from];
    if (RARELY(subgoal->count == subgoal->room)) {
        const uint32_t room = 2 * subgoal->count + 2;
        if (!reserve_links(hierarchy, hierarchy->links.count + room))
            return false;
        memcpy(hierarchy->links.items + hierarchy->links.count, links_of(hierarchy, from),
               subgoal->count * sizeof link);
        subgoal->first = (uint32_t)hierarchy->links.count;
        subgoal->room = room;
        hierarchy->links.count += room;
    }
    hierarchy->links.items[subgoal->first + subgoal->count++] = link;
    return true;
}

static bool make_scan_maps(struct hierarchy *hierarchy) {
    struct grid *rows = &hierarchy->passable.rows;
    *rows = hierarchy->space->grid;
    hierarchy->map.rows = *rows;
    rows->bits = grid_new_bitmap(rows, hierarchy->pool);
    if (!rows->bits || !scan_map_transpose(&hierarchy->map, hierarchy->pool))
        return false;
    for (size_t i = 0; i < hierarchy->ranks.word_count; i++)
        store_word(rows->bits + 8 * i,
                   load_word(hierarchy->space->grid.bits + 8 * i) & ~hierarchy->ranks.words[i]);
    return scan_map_transpose(&hierarchy->passable, hierarchy->pool);
}

bool subgoals_find(struct hierarchy *hierarchy) {
    const struct space *space = hierarchy->space;
    hierarchy->every_cell =
        !space_promises(space, IS_FLAT) || (space->diagonals && space->movement.corners != MAZE_CUT_NEVER);
    return corners_find(&hierarchy->ranks, hierarchy->pool, &space->grid, hierarchy->every_cell);
}

bool subgoals_sample(struct hierarchy *hierarchy, double *links) {
    enum { SAMPLES = 128 };
    const struct ranks *ranks = &hierarchy->ranks;
    link_list ahead = {0};
    size_t samples = 0;
    if (!hierarchy->every_cell && !make_scan_maps(hierarchy))
        return false;
    for (size_t i = 0; i < ranks->word_count; i++) {
        if (!ranks->words[i] || (uint64_t)ranks->before[i] * SAMPLES < (uint64_t)samples * ranks->count)
            continue;
        samples++;
        if (!list_ahead(hierarchy, (node_id)(64 * i + lowest_bit(ranks->words[i])), &ahead))
            return false;
    }
    *links = MAX(2 * (double)ahead.count / (double)MAX(samples, 1), 1);
    pool_release(hierarchy->pool, ahead.items);
    return true;
}

/* Gives each subgoal room for its links, and stores those that were found, at both their ends. */
static bool store_links(struct hierarchy *hierarchy, const link_list *ahead, const size_t *ends) {
    if (!reserve_links(hierarchy, 2 * ahead->count + 1))
        return false;
    for (size_t i = 0; i < ahead->count; i++)
        hierarchy->subgoals[ahead->items[i].to].room++;
    for (subgoal_id id = 0; id < hierarchy->ranks.count; id++) {
        hierarchy->subgoals[id].first = (uint32_t)hierarchy->links.count;
        hierarchy->links.count += hierarchy->subgoals[id].room;
    }
    size_t i = 0;
    for (subgoal_id id = 0; id < hierarchy->ranks.count; id++) {
        for (; i < MIN(ends[id], ahead->count); i++) {
            const struct link link = ahead->items[i];
            links_of(hierarchy, id)[hierarchy->subgoals[id].count++] = link;
            links_of(hierarchy, link.to)[hierarchy->subgoals[link.to].count++] =
                (struct link){id, 0, link.length};
        }
    }
    return true;
}

bool subgoals_link(struct hierarchy *hierarchy) {
    const struct ranks *ranks = &hierarchy->ranks;
    link_list ahead = {0};
    size_t *ends = pool_zeroed(hierarchy->pool, ranks->count, sizeof *ends);
    hierarchy->subgoals = pool_zeroed(hierarchy->pool, ranks->count, sizeof *hierarchy->subgoals);
    if (!ends || !hierarchy->subgoals)
        return false;
    subgoal_id id = 0;
    for (size_t i = 0; i < ranks->word_count; i++) {
        for (uint64_t word = ranks->words[i]; word; word &= word - 1, id++) {
            const node_id node = (node_id)(64 * i + lowest_bit(word));
            const maze_point at = grid_point(&hierarchy->space->grid, node);
            const size_t before = ahead.count;
            if (!list_ahead(hierarchy, node, &ahead))
                return false;
            ends[id] = ahead.count;
            hierarchy->subgoals[id] =
                (struct subgoal){.x = at.x, .y = at.y, .room = (uint32_t)(ahead.count - before)};
        }
    }
    const bool stored = store_links(hierarchy, &ahead, ends);
    pool_release(hierarchy->pool, ahead.items);
    pool_release(hierarchy->pool, ends);
    return stored;
}

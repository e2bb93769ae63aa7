/* A simple subgoal graph, after Uras, Koenig and Hernandez. A shortest path needs to bend only at the outer
 * corners of walls, so the cells there are the nodes. Two are linked if every shortest way between them that
 * open ground would allow is really open, and meets no other.
 *
 * That holds for any cost of a diagonal up to 2, so with 4 moves the graph is the same. */
#include "solvers/guide/guide.h"

static uint64_t corners_toward(const uint8_t *at, const uint8_t *beside) {
    return load_word(beside) &
           ((word_from_west(at) & ~word_from_west(beside)) | (word_from_east(at) & ~word_from_east(beside)));
}

bool subgoals_find(maze_guide *guide) {
    const struct space *space = &guide->space;
    const size_t row_bytes = space->grid.stride / 8;
    guide->every_cell = !space_is_flat(space) || (space->diagonals && space->rules.corners != MAZE_CUT_NEVER);
    if (!ranks_create(&guide->ranks, &guide->pool, space->nodes))
        return false;
    for (size_t i = space->grid.origin / 64; i <= (space->nodes - space->grid.origin) / 64; i++) {
        const uint8_t *at = space->grid.bits + 8 * i;
        guide->ranks.words[i] = load_word(at) & (guide->every_cell ? UINT64_MAX
                                                                   : corners_toward(at, at - row_bytes) |
                                                                         corners_toward(at, at + row_bytes));
    }
    ranks_count(&guide->ranks);
    return true;
}

/* A look around from one cell. */
struct lookout {
    const maze_guide *guide;
    struct pool *pool;
    link_list *near;
    bool failed;
};

static inline bool note_if_subgoal(struct lookout *lookout, node_id node, uint32_t diagonals,
                                   uint32_t straight) {
    const maze_guide *guide = lookout->guide;
    if (!ranks_hold(&guide->ranks, node))
        return false;
    const struct link link = {rank_of(&guide->ranks, node), 0,
                              bend_length(guide, (int32_t)(diagonals + straight), (int32_t)diagonals)};
    lookout->failed |= !LIST_PUSH(lookout->pool, lookout->near, link);
    return true;
}

/* Looks straight on for at most `limit` cells, and returns how many are passable. */
SPECIALISED uint32_t look_along(struct lookout *lookout, struct crossed_node from, way_id way,
                                uint32_t diagonals, uint32_t limit, bool notes) {
    const maze_guide *guide = lookout->guide;
    const bool is_level = way == EAST || way == WEST;
    const uint32_t distance = distance_to_clear(
        is_level ? guide->passable.rows.bits : guide->passable.columns.bits,
        is_level ? from.in_rows : from.in_columns, way == EAST || way == SOUTH ? 1 : -1, limit);
    if (distance > limit)
        return limit;
    if (notes)
        note_if_subgoal(lookout, from.in_rows + distance * guide->space.offsets[way], diagonals, distance);
    return distance - 1;
}

/* Each look from the diagonal may go no farther than the one before, so the ground between is clear. */
SPECIALISED void look_aslant(struct lookout *lookout, struct crossed_node at, int dx, int dy,
                             const uint32_t limits[4]) {
    const maze_guide *guide = lookout->guide;
    const way_id level = dx > 0 ? EAST : WEST;
    const way_id upright = dy > 0 ? SOUTH : NORTH;
    uint32_t across = limits[level];
    uint32_t down = limits[upright];
    for (uint32_t steps = 1; crossed_slant(&guide->passable, &guide->space.grid, &at, dx, dy) &&
                             !note_if_subgoal(lookout, at.in_rows, steps, 0);
         steps++) {
        across = look_along(lookout, at, level, steps, across, true);
        down = look_along(lookout, at, upright, steps, down, true);
    }
}

/* Being linked is mutual, so to link every subgoal it is enough that each looks ahead, in reading order. */
SPECIALISED bool look_around(const maze_guide *guide, node_id node, bool only_ahead, struct pool *pool,
                             link_list *near) {
    struct lookout lookout = {guide, pool, near, false};
    const struct crossed_node at = crossed_node_at(&guide->passable, grid_point(&guide->space.grid, node));
    uint32_t limits[4] = {0};
    limits[EAST] = look_along(&lookout, at, EAST, 0, INT32_MAX, true);
    limits[SOUTH] = look_along(&lookout, at, SOUTH, 0, INT32_MAX, true);
    limits[WEST] = look_along(&lookout, at, WEST, 0, INT32_MAX, !only_ahead);
    look_aslant(&lookout, at, 1, 1, limits);
    look_aslant(&lookout, at, -1, 1, limits);
    if (!only_ahead) {
        limits[NORTH] = look_along(&lookout, at, NORTH, 0, INT32_MAX, true);
        look_aslant(&lookout, at, 1, -1, limits);
        look_aslant(&lookout, at, -1, -1, limits);
    }
    return !lookout.failed;
}

bool subgoals_near(const maze_guide *guide, node_id node, struct pool *pool, link_list *near) {
    near->count = 0;
    if (ranks_hold(&guide->ranks, node))
        return LIST_PUSH(pool, near, ((struct link){rank_of(&guide->ranks, node), 0, 0}));
    return look_around(guide, node, false, pool, near);
}

static bool list_ahead(maze_guide *guide, node_id node, link_list *ahead) {
    if (!guide->every_cell)
        return look_around(guide, node, true, &guide->pool, ahead);
    struct arcs arcs = arcs_of(&guide->space, SHAPE_ANY, node, FORWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);)
        if (arc.to > node &&
            !LIST_PUSH(&guide->pool, ahead,
                       ((struct link){rank_of(&guide->ranks, arc.to), 0, guide->space.lengths[arc.way]})))
            return false;
    return true;
}

static bool reserve_links(maze_guide *guide, size_t total) {
    return total <= UINT32_MAX ? LIST_RESERVE(&guide->pool, &guide->links, total)
                               : FAIL(&guide->error, MAZE_OVER_LIMIT, "the maze is too large to prepare");
}

bool subgoal_add_link(maze_guide *guide, subgoal_id from, struct link link) {
    struct subgoal *subgoal = &guide->subgoals[from];
    if (RARELY(subgoal->count == subgoal->room)) {
        const uint32_t room = 2 * subgoal->count + 2;
        if (!reserve_links(guide, guide->links.count + room))
            return false;
        memcpy(guide->links.items + guide->links.count, links_of(guide, from), subgoal->count * sizeof link);
        subgoal->first = (uint32_t)guide->links.count;
        subgoal->room = room;
        guide->links.count += room;
    }
    guide->links.items[subgoal->first + subgoal->count++] = link;
    return true;
}

static bool map_passable(maze_guide *guide) {
    struct grid *rows = &guide->passable.rows;
    *rows = guide->space.grid;
    if (!(rows->bits = grid_new_bitmap(rows, &guide->pool)))
        return false;
    for (size_t i = 0; i < guide->ranks.word_count; i++)
        store_word(rows->bits + 8 * i, load_word(guide->space.grid.bits + 8 * i) & ~guide->ranks.words[i]);
    return crossed_complete(&guide->passable, &guide->pool);
}

bool subgoals_sample(maze_guide *guide) {
    enum { SAMPLES = 128 };
    const struct ranks *ranks = &guide->ranks;
    link_list ahead = {0};
    size_t samples = 0;
    if (!guide->every_cell && !map_passable(guide))
        return false;
    for (size_t i = 0; i < ranks->word_count; i++) {
        if (!ranks->words[i] || (uint64_t)ranks->before[i] * SAMPLES < (uint64_t)samples * ranks->count)
            continue;
        samples++;
        if (!list_ahead(guide, (node_id)(64 * i + lowest_bit(ranks->words[i])), &ahead))
            return false;
    }
    guide->degree = MAX(2 * (double)ahead.count / (double)MAX(samples, 1), 1);
    pool_release(&guide->pool, ahead.items);
    return true;
}

/* Gives each subgoal room for its links, and stores those that were found, at both their ends. */
static bool store_links(maze_guide *guide, const link_list *ahead, const size_t *ends) {
    if (!reserve_links(guide, 2 * ahead->count + 1))
        return false;
    for (size_t i = 0; i < ahead->count; i++)
        guide->subgoals[ahead->items[i].to].room++;
    for (subgoal_id id = 0; id < guide->ranks.count; id++) {
        guide->subgoals[id].first = (uint32_t)guide->links.count;
        guide->links.count += guide->subgoals[id].room;
    }
    size_t i = 0;
    for (subgoal_id id = 0; id < guide->ranks.count; id++) {
        for (; i < MIN(ends[id], ahead->count); i++) {
            const struct link link = ahead->items[i];
            links_of(guide, id)[guide->subgoals[id].count++] = link;
            links_of(guide, link.to)[guide->subgoals[link.to].count++] = (struct link){id, 0, link.length};
        }
    }
    return true;
}

bool subgoals_link(maze_guide *guide) {
    const struct ranks *ranks = &guide->ranks;
    link_list ahead = {0};
    size_t *ends = pool_zeroed(&guide->pool, ranks->count, sizeof *ends);
    if (!ends || !(guide->subgoals = pool_zeroed(&guide->pool, ranks->count, sizeof *guide->subgoals)))
        return false;
    subgoal_id id = 0;
    for (size_t i = 0; i < ranks->word_count; i++) {
        for (uint64_t word = ranks->words[i]; word; word &= word - 1, id++) {
            const node_id node = (node_id)(64 * i + lowest_bit(word));
            const maze_point at = grid_point(&guide->space.grid, node);
            const size_t before = ahead.count;
            if (!list_ahead(guide, node, &ahead))
                return false;
            ends[id] = ahead.count;
            guide->subgoals[id] =
                (struct subgoal){.x = at.x, .y = at.y, .room = (uint32_t)(ahead.count - before)};
        }
    }
    const bool stored = store_links(guide, &ahead, ends);
    pool_release(&guide->pool, ahead.items);
    pool_release(&guide->pool, ends);
    return stored;
}

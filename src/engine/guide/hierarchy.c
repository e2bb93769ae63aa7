/* Builds the hierarchy in three steps: it links the subgoals, contracts most of them, and places landmarks
 * among the rest. */
#include "engine/guide/hierarchy.h"

#include <math.h>

/* A simple subgoal graph, after Uras, Koenig and Hernandez
 *
 * Two subgoals are linked if they are directly reachable: every path between them that would be shortest on
 * an empty grid is free of walls and of other subgoals. The same links serve for any cost of a diagonal up to
 * 2. Two straight steps cost just that, so the graph also serves for 4 moves. */

/* A search for the subgoals that one cell is linked to. */
struct sweep {
    const struct hierarchy *hierarchy;
    struct pool *pool;
    link_list *near;
    uint64_t work;
    bool failed;
};

static inline void note_subgoal(struct sweep *sweep, node_id node, uint32_t diagonals, uint32_t straight) {
    const struct hierarchy *hierarchy = sweep->hierarchy;
    const struct link link = {
        rank_of(hierarchy->ranks, node), 0,
        bend_length((int32_t)(diagonals + straight), (int32_t)diagonals, hierarchy->space->diagonals)};
    if (!LIST_PUSH(sweep->pool, sweep->near, link))
        sweep->failed = true;
}

/* Looks straight on for at most `limit` cells, and returns how many are passable. */
SPECIALISED uint32_t sweep_straight(struct sweep *sweep, struct scan_node from, way_id way,
                                    uint32_t diagonals, uint32_t limit, bool notes) {
    const struct hierarchy *hierarchy = sweep->hierarchy;
    const bool is_horizontal = way == EAST || way == WEST;
    const uint32_t distance = distance_to_clear(
        is_horizontal ? hierarchy->passable.rows.bits : hierarchy->passable.columns.bits,
        is_horizontal ? from.in_rows : from.in_columns, way == EAST || way == SOUTH ? 1 : -1, limit);
    if (distance > limit)
        return limit;
    const node_id stop = from.in_rows + distance * hierarchy->space->offsets[way];
    if (notes && ranks_hold(hierarchy->ranks, stop))
        note_subgoal(sweep, stop, diagonals, distance);
    return distance - 1;
}

/* Walks a diagonal, and sweeps straight on from each of its cells. No sweep goes farther than the one before,
 * which ensures that all the ground between the origin and a subgoal that is found is clear. */
SPECIALISED void sweep_diagonally(struct sweep *sweep, struct scan_node at, int dx, int dy,
                                  const uint32_t limits[4]) {
    const struct hierarchy *hierarchy = sweep->hierarchy;
    const way_id horizontal = dx > 0 ? EAST : WEST;
    const way_id vertical = dy > 0 ? SOUTH : NORTH;
    uint32_t across = limits[horizontal];
    uint32_t down = limits[vertical];
    for (uint32_t steps = 1; scan_step_diagonally(&hierarchy->passable, &hierarchy->space->grid, &at, dx, dy);
         steps++) {
        if (ranks_hold(hierarchy->ranks, at.in_rows)) {
            note_subgoal(sweep, at.in_rows, steps, 0);
            return;
        }
        sweep->work += WORK_PER_SUBGOAL_STEP;
        across = sweep_straight(sweep, at, horizontal, steps, across, true);
        down = sweep_straight(sweep, at, vertical, steps, down, true);
    }
}

/* Finds the subgoals that a cell is linked to. Links are symmetric, so the build passes `only_ahead`, which
 * finds just the subgoals that come later in reading order. */
SPECIALISED bool sweep_around(const struct hierarchy *hierarchy, node_id node, bool only_ahead,
                              struct pool *pool, link_list *near, uint64_t *work) {
    struct sweep sweep = {hierarchy, pool, near, 0, false};
    const struct scan_node at = scan_node_at(&hierarchy->passable, grid_point(&hierarchy->space->grid, node));
    uint32_t limits[4] = {0};
    limits[EAST] = sweep_straight(&sweep, at, EAST, 0, INT32_MAX, true);
    limits[SOUTH] = sweep_straight(&sweep, at, SOUTH, 0, INT32_MAX, true);
    limits[WEST] = sweep_straight(&sweep, at, WEST, 0, INT32_MAX, !only_ahead);
    sweep_diagonally(&sweep, at, 1, 1, limits);
    sweep_diagonally(&sweep, at, -1, 1, limits);
    if (!only_ahead) {
        limits[NORTH] = sweep_straight(&sweep, at, NORTH, 0, INT32_MAX, true);
        sweep_diagonally(&sweep, at, 1, -1, limits);
        sweep_diagonally(&sweep, at, -1, -1, limits);
    }
    *work += sweep.work;
    return !sweep.failed;
}

bool subgoals_near(const struct hierarchy *hierarchy, node_id node, struct pool *pool, link_list *near,
                   uint64_t *work) {
    near->count = 0;
    if (ranks_hold(hierarchy->ranks, node))
        return LIST_PUSH(pool, near, ((struct link){rank_of(hierarchy->ranks, node), 0, 0}));
    return sweep_around(hierarchy, node, false, pool, near, work);
}

static bool list_ahead(struct hierarchy *hierarchy, node_id node, link_list *ahead, uint64_t *work) {
    if (!hierarchy->every_cell)
        return sweep_around(hierarchy, node, true, hierarchy->pool, ahead, work);
    struct arcs arcs = arcs_of(hierarchy->space, SHAPE_ANY, node, FORWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);)
        if (arc.to > node && !LIST_PUSH(hierarchy->pool, ahead,
                                        ((struct link){rank_of(hierarchy->ranks, arc.to), 0,
                                                       hierarchy->space->lengths[arc.way]})))
            return false;
    return true;
}

static bool reserve_links(struct hierarchy *hierarchy, size_t total) {
    return total <= UINT32_MAX
               ? LIST_RESERVE(hierarchy->pool, &hierarchy->links, total)
               : FAIL(hierarchy->pool->error, MAZE_OVER_LIMIT, "the maze is too large to prepare");
}

/* Adds a link in one direction. The list of all links may be reallocated, which invalidates pointers into
 * it. */
static bool add_link(struct hierarchy *hierarchy, subgoal_id from, struct link link) {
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
    for (size_t i = 0; i < hierarchy->ranks->word_count; i++)
        store_word(rows->bits + 8 * i,
                   load_word(hierarchy->space->grid.bits + 8 * i) & ~hierarchy->ranks->words[i]);
    return scan_map_transpose(&hierarchy->passable, hierarchy->pool);
}

/* Gives each subgoal room for its links, and stores those that were found, at both their ends. */
static bool store_links(struct hierarchy *hierarchy, const link_list *ahead, const size_t *ends) {
    if (!reserve_links(hierarchy, 2 * ahead->count + 1))
        return false;
    for (size_t i = 0; i < ahead->count; i++)
        hierarchy->subgoals[ahead->items[i].to].room++;
    for (subgoal_id id = 0; id < hierarchy->ranks->count; id++) {
        hierarchy->subgoals[id].first = (uint32_t)hierarchy->links.count;
        hierarchy->links.count += hierarchy->subgoals[id].room;
    }
    size_t i = 0;
    for (subgoal_id id = 0; id < hierarchy->ranks->count; id++) {
        for (; i < MIN(ends[id], ahead->count); i++) {
            const struct link link = ahead->items[i];
            links_of(hierarchy, id)[hierarchy->subgoals[id].count++] = link;
            links_of(hierarchy, link.to)[hierarchy->subgoals[link.to].count++] =
                (struct link){id, 0, link.length};
        }
    }
    return true;
}

/* The price of building the hierarchy for this many subgoals and links, given the work of their sweeps.
 * Contraction and the landmarks take time in proportion to the links. Each link is stored three times: in the
 * list of those found, and at both its ends. */
static struct price price_of(uint64_t sweep_work, size_t subgoals, size_t links_found) {
    return (struct price){(double)sweep_work + (double)WORK_PER_SUBGOAL * (double)subgoals +
                              (double)WORK_PER_SUBGOAL_LINK * (double)links_found,
                          3.0 * sizeof(struct link) * (double)links_found};
}

static bool link_subgoals(struct hierarchy *hierarchy, struct price limit, bool *is_linked) {
    const struct ranks *ranks = hierarchy->ranks;
    link_list ahead = {0};
    uint64_t work = 0;
    size_t *ends = pool_zeroed(hierarchy->pool, ranks->count, sizeof *ends);
    hierarchy->subgoals = pool_zeroed(hierarchy->pool, ranks->count, sizeof *hierarchy->subgoals);
    if (!ends || !hierarchy->subgoals)
        return false;
    for (struct corner_cursor at = {ranks, .stride = 1}; next_corner(&at);) {
        const maze_point point = grid_point(&hierarchy->space->grid, at.node);
        const size_t before = ahead.count;
        if (!list_ahead(hierarchy, at.node, &ahead, &work))
            return false;
        ends[at.id] = ahead.count;
        hierarchy->subgoals[at.id] =
            (struct subgoal){.x = point.x, .y = point.y, .room = (uint32_t)(ahead.count - before)};
        const struct price price = price_of(work, at.id, ahead.count);
        if (price.work > limit.work || price.bytes > limit.bytes)
            return true;
    }
    *is_linked = store_links(hierarchy, &ahead, ends);
    pool_release(hierarchy->pool, ahead.items);
    pool_release(hierarchy->pool, ends);
    return *is_linked;
}

/* Contraction, after Geisberger and others
 *
 * A subgoal is taken out of the graph, and its neighbours are linked wherever the shortest way between them
 * might have gone through it. A query then climbs from each end, along links to subgoals that lasted longer.
 * Contraction stops when taking out more would add too many links, and what is left is the core. */

enum {
    MOST_LINKS = 10, /* a subgoal with more is never taken out */
    SPARE_LINKS = 1  /* how many more links it may add than it removes */
};

struct contraction {
    struct hierarchy *hierarchy;
    uint8_t *places; /* for each neighbour of the subgoal in question, its index among them plus 1; else 0 */
    uint16_t *disturbed; /* the last pass in which a neighbour was taken out */
    struct link around[MOST_LINKS];
    uint32_t count;
    /* The length of the link between each two neighbours, indexed by `places`. Links to any other subgoal are
     * written to column 0 and ignored, which saves a branch. */
    double apart[MOST_LINKS + 1][MOST_LINKS + 1];
};

static void measure_neighbours(struct contraction *contraction, subgoal_id id) {
    const struct hierarchy *hierarchy = contraction->hierarchy;
    contraction->count = hierarchy->subgoals[id].count;
    memcpy(contraction->around, links_of(hierarchy, id), contraction->count * sizeof *contraction->around);
    for (uint32_t i = 0; i < contraction->count; i++)
        contraction->places[contraction->around[i].to] = (uint8_t)(i + 1);
    for (uint32_t i = 0; i < contraction->count; i++) {
        double *row = contraction->apart[i + 1];
        for (uint32_t j = 1; j <= contraction->count; j++)
            row[j] = (double)INFINITY;
        const struct link *links = links_of(hierarchy, contraction->around[i].to);
        for (uint32_t j = 0, count = hierarchy->subgoals[contraction->around[i].to].count; j < count; j++)
            row[contraction->places[links[j].to]] = links[j].length;
    }
    for (uint32_t i = 0; i < contraction->count; i++)
        contraction->places[contraction->around[i].to] = 0;
}

/* A small witness search. Two neighbours need a bypass unless a direct link, or two links by way of another
 * neighbour, is as short. */
static bool needs_bypass(const struct contraction *contraction, uint32_t i, uint32_t j) {
    const double through = contraction->around[i].length + contraction->around[j].length;
    const double *from = contraction->apart[i + 1];
    const double *to = contraction->apart[j + 1];
    if (from[j + 1] <= through)
        return false;
    for (uint32_t k = 1; k <= contraction->count; k++)
        if (from[k] + to[k] <= through)
            return false;
    return true;
}

static struct link *find_link(const struct hierarchy *hierarchy, subgoal_id from, subgoal_id to) {
    struct link *link = links_of(hierarchy, from);
    while (link->to != to) {
        link++;
        assert(link < links_of(hierarchy, from) + hierarchy->subgoals[from].count); /* links run both ways */
    }
    return link;
}

static bool add_bypass(struct contraction *contraction, subgoal_id id, uint32_t i, uint32_t j) {
    struct hierarchy *hierarchy = contraction->hierarchy;
    const struct link halves[] = {contraction->around[i], contraction->around[j]};
    for (size_t side = 0; side < 2; side++) {
        const struct link link = {halves[1 - side].to, (uint32_t)hierarchy->bypasses.count,
                                  halves[0].length + halves[1].length};
        if (isfinite(contraction->apart[i + 1][j + 1]))
            *find_link(hierarchy, halves[side].to, link.to) = link;
        else if (!add_link(hierarchy, halves[side].to, link))
            return false;
    }
    return LIST_PUSH(hierarchy->pool, &hierarchy->bypasses,
                     ((struct bypass){halves[0].to, id, {halves[0].bypass, halves[1].bypass}}));
}

/* The subgoal stays if its bypasses would add too many links. This returns false only when memory
 * runs out. */
static bool try_to_take_out(struct contraction *contraction, subgoal_id id, uint16_t pass) {
    struct hierarchy *hierarchy = contraction->hierarchy;
    measure_neighbours(contraction, id);
    uint32_t pairs[MOST_LINKS * MOST_LINKS / 2][2];
    size_t count = 0;
    size_t added = 0;
    for (uint32_t i = 1; i < contraction->count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            if (!needs_bypass(contraction, i, j))
                continue;
            added += isinf(contraction->apart[i + 1][j + 1]) != 0;
            if (added > contraction->count + SPARE_LINKS)
                return true;
            pairs[count][0] = i;
            pairs[count++][1] = j;
        }
    }
    hierarchy->subgoals[id].core_index = NOT_IN_CORE;
    for (uint32_t i = 0; i < contraction->count; i++) {
        const subgoal_id neighbour = contraction->around[i].to;
        struct link *back = find_link(hierarchy, neighbour, id);
        hierarchy->subgoals[neighbour].count--;
        *back = links_of(hierarchy, neighbour)[hierarchy->subgoals[neighbour].count];
        contraction->disturbed[neighbour] = pass;
    }
    for (size_t i = 0; i < count; i++)
        if (!add_bypass(contraction, id, pairs[i][0], pairs[i][1]))
            return false;
    return true;
}

/* One pass contracts an independent set of subgoals, which keeps the hierarchy shallow and so the queries
 * short. A subgoal that could not be contracted is tried again only after one of its neighbours has been. */
static bool run_pass(struct contraction *contraction, uint16_t pass, uint32_t most_links) {
    enum { REFUSED = UINT16_MAX };
    struct hierarchy *hierarchy = contraction->hierarchy;
    size_t kept = 0;
    for (size_t i = 0; i < hierarchy->core.count; i++) {
        const subgoal_id id = hierarchy->core.items[i];
        if (hierarchy->subgoals[id].count <= most_links && contraction->disturbed[id] < pass) {
            if (!try_to_take_out(contraction, id, pass))
                return false;
            contraction->disturbed[id] = REFUSED;
        }
        if (hierarchy->subgoals[id].core_index != NOT_IN_CORE)
            hierarchy->core.items[kept++] = id;
    }
    hierarchy->core.count = kept;
    return true;
}

static bool contract_subgoals(struct hierarchy *hierarchy) {
    /* Subgoals with few links are contracted first. The limit on links is raised whenever a pass removes at
     * most 1 in WORTHWHILE_SHARE of the subgoals. Once the limit is MOST_LINKS, contraction ends when a pass
     * removes at most 1 in LAST_SHARE. */
    enum { FIRST_MOST_LINKS = 2, WORTHWHILE_SHARE = 16, LAST_SHARE = 50 };
    const uint32_t count = hierarchy->ranks->count;
    struct contraction contraction = {
        .hierarchy = hierarchy,
        .places = pool_zeroed(hierarchy->pool, count, sizeof *contraction.places),
        .disturbed = pool_zeroed(hierarchy->pool, count, sizeof *contraction.disturbed)};
    if (!contraction.places || !contraction.disturbed ||
        !LIST_RESERVE(hierarchy->pool, &hierarchy->core, count) ||
        !LIST_PUSH(hierarchy->pool, &hierarchy->bypasses, (struct bypass){0}))
        return false;
    for (subgoal_id id = 0; id < count; id++)
        hierarchy->core.items[hierarchy->core.count++] = id;
    uint32_t most_links = FIRST_MOST_LINKS;
    for (uint16_t pass = 1; hierarchy->core.count; pass++) {
        const size_t before = hierarchy->core.count;
        if (!run_pass(&contraction, pass, most_links))
            return false;
        const size_t gone = before - hierarchy->core.count;
        if (most_links == MOST_LINKS && gone <= before / LAST_SHARE)
            break;
        if (gone <= before / WORTHWHILE_SHARE)
            most_links = MIN(most_links + (most_links + 1) / 2, MOST_LINKS);
    }
    for (size_t i = 0; i < hierarchy->core.count; i++)
        hierarchy->subgoals[hierarchy->core.items[i]].core_index = (int32_t)i;
    pool_release(hierarchy->pool, contraction.places);
    pool_release(hierarchy->pool, contraction.disturbed);
    return true;
}

/* Landmarks in the core */

struct core_graph {
    struct hierarchy *hierarchy;
    struct corner_graph graph; /* its vertices are the indexes of the core */
};

static bool measure_landmark(void *context, uint32_t vertex, size_t landmark, double *distances) {
    struct core_graph *core = context;
    distances[vertex] = 0;
    return measure_corner_graph(&core->graph, landmark, distances, &core->hierarchy->landmarks);
}

static node_id node_in_core(const void *context, uint32_t vertex) {
    const struct hierarchy *hierarchy = ((const struct core_graph *)context)->hierarchy;
    const struct subgoal *subgoal = &hierarchy->subgoals[hierarchy->core.items[vertex]];
    return grid_node_xy(&hierarchy->space->grid, subgoal->x, subgoal->y);
}

static bool place_landmarks_in_core(struct hierarchy *hierarchy, const struct regions *regions) {
    struct pool *pool = hierarchy->pool;
    const uint32_t count = (uint32_t)hierarchy->core.count;
    uint32_t *firsts = pool_zeroed(pool, (size_t)count + 1, sizeof *firsts);
    for (uint32_t i = 0; firsts && i < count; i++)
        firsts[i + 1] = firsts[i] + hierarchy->subgoals[hierarchy->core.items[i]].count;
    struct corner_arc *arcs = firsts ? pool_alloc(pool, firsts[count], sizeof *arcs) : NULL;
    hierarchy->landmarks.of_vertices = pool_alloc(pool, count, sizeof(struct landmark_distances));
    if (!arcs || !hierarchy->landmarks.of_vertices)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const struct link *link = links_of(hierarchy, hierarchy->core.items[i]);
        for (uint32_t arc = firsts[i]; arc < firsts[i + 1]; arc++, link++)
            arcs[arc] = (struct corner_arc){(uint32_t)hierarchy->subgoals[link->to].core_index,
                                            units_of(link->length)};
    }
    struct core_graph core = {hierarchy, {count, firsts, arcs, .pool = pool}};
    const struct landmark_site site = {count, &core, node_in_core, measure_landmark};
    const bool is_placed = place_landmarks(&site, find_main_vertex(&site, regions), pool->error);
    pool_release(pool, firsts);
    pool_release(pool, arcs);
    pool_release(pool, core.graph.queue.entries.items);
    return is_placed;
}

/* The steps of the index */

double hierarchy_least_work(const struct survey *survey) {
    return (double)WORK_PER_SURVEYED_WORD * (survey->space.nodes / 64.0) +
           price_of(0, survey->corners.count, survey->corners.count).work;
}

bool hierarchy_quote(struct index *index, struct price *price) {
    const struct survey *survey = index->survey;
    struct hierarchy *hierarchy = index->data = pool_zeroed(&index->pool, 1, sizeof *hierarchy);
    if (!hierarchy)
        return false;
    *hierarchy = (struct hierarchy){&index->pool, &survey->space, &survey->corners,
                                    .every_cell = !turns_only_at_corners(&survey->space)};
    if (!hierarchy->every_cell && !make_scan_maps(hierarchy))
        return false;
    const uint32_t stride = sample_stride(&survey->corners);
    link_list ahead = {0};
    uint64_t work = 0;
    for (struct corner_cursor at = {&survey->corners, .stride = stride}; next_corner(&at);)
        if (!list_ahead(hierarchy, at.node, &ahead, &work))
            return false;
    *price = price_of(work * stride, survey->corners.count, ahead.count * stride);
    pool_release(&index->pool, ahead.items);
    return true;
}

bool hierarchy_build(struct index *index, struct price limit, bool *is_built) {
    struct hierarchy *hierarchy = index->data;
    return link_subgoals(hierarchy, limit, is_built) &&
           (!*is_built ||
            (contract_subgoals(hierarchy) && place_landmarks_in_core(hierarchy, &index->survey->regions)));
}

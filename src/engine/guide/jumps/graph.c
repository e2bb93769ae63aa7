#include "engine/guide/jumps/graph.h"

/* Jumps straight on, unless the map knows that there is nothing to find. The list has room for one more. */
SPECIALISED void jump_straight(const struct jump_graph *graph, struct scan_node from, way_id way,
                               jump_list *found) {
    if (!bit_at(graph->map->leads[way], from.in_rows))
        return;
    const bool is_horizontal = way == EAST || way == WEST;
    const struct scan_map *map = &graph->map->scan;
    bool is_jump_point = false;
    const uint32_t length = jump_length(is_horizontal ? &map->rows : &map->columns,
                                        is_horizontal ? from.in_rows : from.in_columns,
                                        way == EAST || way == SOUTH ? 1 : -1, &is_jump_point);
    const node_id node = from.in_rows + length * graph->space->offsets[way];
    assert(is_jump_point && ranks_hold(graph->ranks, node));
    found->items[found->count++] = ARRIVALS * rank_of(graph->ranks, node) + way;
}

SPECIALISED void jump_diagonally(const struct jump_graph *graph, struct scan_node at, int dx, int dy,
                                 jump_list *found) {
    const struct scan_map map = graph->map->scan;
    while (scan_step_diagonally(&map, &map.rows, &at, dx, dy)) {
        jump_straight(graph, at, dx > 0 ? EAST : WEST, found);
        jump_straight(graph, at, dy > 0 ? SOUTH : NORTH, found);
    }
}

bool jumps_from(const struct jump_graph *graph, maze_point at, uint32_t ways, struct pool *pool,
                jump_list *found) {
    const struct grid *grid = &graph->space->grid;
    const struct scan_node from = scan_node_at(&graph->map->scan, at);
    /* Each of the four diagonals has at most two jumps from each of its cells. */
    if (!LIST_RESERVE(pool, found, found->count + 8 * (size_t)MIN(grid->width, grid->height)))
        return false;
    for (; ways; ways &= ways - 1) {
        const way_id way = lowest_bit(ways);
        if (way < NORTH_EAST)
            jump_straight(graph, from, way, found);
        else if (way == NORTH_EAST)
            jump_diagonally(graph, from, 1, -1, found);
        else if (way == SOUTH_EAST)
            jump_diagonally(graph, from, 1, 1, found);
        else if (way == SOUTH_WEST)
            jump_diagonally(graph, from, -1, 1, found);
        else
            jump_diagonally(graph, from, -1, -1, found);
    }
    return true;
}

struct builder {
    struct jump_graph *graph;
    struct pool *pool;
    struct pool scratch;
    bool has_landmarks;
    /* What each corner finds. For landmarks it looks every way, as a start would. */
    jump_list found;
    uint32_t *found_ends;
    /* The same turned round: the corners that find each corner. */
    uint32_t *finders, *finder_firsts;
};

/* The ways in which a path that arrives so may go on; none if nothing makes it stop here. */
static uint32_t ways_onward(const struct space *space, node_id node, way_id arrival) {
    const uint32_t ways = flat_ways_after(space, node, arrival).mask;
    return grid_is_open(&space->grid, node - space->offsets[arrival]) && ways & ~(1U << arrival) ? ways : 0;
}

static bool add_corner(struct builder *builder, uint32_t id, node_id node) {
    struct jump_graph *graph = builder->graph;
    jump_list *found = &builder->found;
    const maze_point at = grid_point(&graph->space->grid, node);
    graph->corners[id] = (struct corner){at.x, at.y};
    uint32_t onward[ARRIVALS];
    uint32_t wanted = builder->has_landmarks ? flat_ways(graph->space, node).mask : 0;
    for (way_id arrival = NORTH; arrival < ARRIVALS; arrival++) {
        onward[arrival] = ways_onward(graph->space, node, arrival);
        wanted |= onward[arrival];
    }
    size_t firsts[FIRST_CLIMB + 1] = {found->count};
    for (way_id way = NORTH; way < FIRST_CLIMB; way++) {
        if (wanted >> way & 1 && !jumps_from(graph, at, 1U << way, &builder->scratch, found))
            return false;
        firsts[way + 1] = found->count;
    }
    const size_t most = graph->jumps.count + ARRIVALS * (found->count - firsts[0]);
    if (MAX(most, found->count) > UINT32_MAX)
        return FAIL(builder->pool->error, MAZE_OVER_LIMIT, "the maze is too large to prepare");
    if (!LIST_RESERVE(builder->pool, &graph->jumps, most + 1))
        return false;
    for (way_id arrival = NORTH; arrival < ARRIVALS; arrival++) {
        for (uint32_t ways = onward[arrival]; ways; ways &= ways - 1)
            for (size_t i = firsts[lowest_bit(ways)]; i < firsts[lowest_bit(ways) + 1]; i++)
                graph->jumps.items[graph->jumps.count++] = found->items[i];
        graph->firsts[ARRIVALS * id + arrival + 1] = (uint32_t)graph->jumps.count;
    }
    if (!builder->has_landmarks)
        found->count = 0;
    builder->found_ends[id] = (uint32_t)found->count;
    return true;
}

static bool add_corners(struct builder *builder) {
    struct jump_graph *graph = builder->graph;
    const struct ranks *ranks = graph->ranks;
    graph->corners = pool_alloc(builder->pool, ranks->count, sizeof *graph->corners);
    graph->firsts = pool_zeroed(builder->pool, ARRIVALS * (size_t)ranks->count + 1, sizeof *graph->firsts);
    builder->found_ends = pool_alloc(&builder->scratch, ranks->count, sizeof *builder->found_ends);
    if (!graph->corners || !graph->firsts || !builder->found_ends)
        return false;
    uint32_t id = 0;
    for (size_t i = 0; i < ranks->word_count; i++)
        for (uint64_t word = ranks->words[i]; word; word &= word - 1)
            if (!add_corner(builder, id++, (node_id)(64 * i + lowest_bit(word))))
                return false;
    return true;
}

/* A counting sort by the corner that is found. */
static bool list_finders(struct builder *builder) {
    const uint32_t count = builder->graph->ranks->count;
    const jump_list *found = &builder->found;
    uint32_t *firsts = pool_zeroed(&builder->scratch, (size_t)count + 2, sizeof *firsts);
    builder->finder_firsts = firsts;
    builder->finders = pool_alloc(&builder->scratch, found->count, sizeof *builder->finders);
    if (!firsts || !builder->finders)
        return false;
    for (size_t i = 0; i < found->count; i++)
        firsts[found->items[i] / ARRIVALS + 2]++;
    for (uint32_t id = 0; id < count; id++)
        firsts[id + 2] += firsts[id + 1];
    for (uint32_t id = 0, i = 0; id < count; id++)
        for (; i < builder->found_ends[id]; i++)
            builder->finders[firsts[found->items[i] / ARRIVALS + 1]++] = id;
    return true;
}

/* Some shortest path from a corner to the landmark is a series of jumps and then a bend, so this goes
 * backward from all that have such a bend. */
static bool measure_to(void *context, uint32_t origin, size_t landmark, struct frontier *frontier,
                       double *distances) {
    enum { USUAL_LENGTH = 64 };
    const struct builder *builder = context;
    struct jump_graph *graph = builder->graph;
    const struct corner *corners = graph->corners;
    frontier_reset(frontier, frontier->pool, 0, (struct key_steps){0, USUAL_LENGTH});
    for (uint32_t id = 0; id < graph->ranks->count; id++) {
        if (!is_bend_open(&graph->map->scan, point_of_corner(corners[id]), point_of_corner(corners[origin])))
            continue;
        distances[id] = length_between(corners[id], corners[origin]);
        if (!frontier_push(frontier, (struct entry){distances[id], id, 0}))
            return false;
    }
    struct entry entry;
    enum pop pop = POP_DONE;
    while ((pop = frontier_pop(frontier, &entry)) == POP_DONE) {
        const uint32_t end = entry.key == distances[entry.node] ? builder->finder_firsts[entry.node + 1] : 0;
        for (uint32_t i = builder->finder_firsts[entry.node]; i < end; i++) {
            const uint32_t finder = builder->finders[i];
            const double distance = entry.key + length_between(corners[finder], corners[entry.node]);
            if (distance >= distances[finder])
                continue;
            distances[finder] = distance;
            if (!frontier_push(frontier, (struct entry){distance, finder, 0}))
                return false;
        }
    }
    if (landmark != SCOUTING)
        graph->landmarks[landmark] = corners[origin];
    keep_distances(graph->distances, landmark, distances, graph->ranks->count);
    return pop == POP_EMPTY;
}

static node_id node_at(const void *context, uint32_t id) {
    const struct jump_graph *graph = ((const struct builder *)context)->graph;
    return grid_node_xy(&graph->space->grid, graph->corners[id].x, graph->corners[id].y);
}

static bool add_landmarks(struct builder *builder, const struct regions *regions) {
    struct jump_graph *graph = builder->graph;
    const struct landmark_site site = {graph->ranks->count, builder, node_at, measure_to};
    graph->distances = pool_alloc(builder->pool, site.count, sizeof *graph->distances);
    graph->regions = regions;
    return graph->distances && list_finders(builder) && place_landmarks(&site, regions, builder->pool->error);
}

bool jump_graph_build(struct jump_graph *graph, struct pool *pool, const struct regions *regions) {
    assert(graph->ranks->count <= MOST_CORNERS);
    struct builder builder = {
        graph, pool, {.error = pool->error}, .has_landmarks = regions && graph->ranks->count};
    const bool is_built =
        add_corners(&builder) && (!builder.has_landmarks || add_landmarks(&builder, regions));
    pool_release_all(&builder.scratch);
    return is_built;
}

void jump_graph_release(struct jump_graph *graph, struct pool *pool) {
    pool_release(pool, graph->corners);
    pool_release(pool, graph->firsts);
    pool_release(pool, graph->jumps.items);
    pool_release(pool, graph->distances);
}

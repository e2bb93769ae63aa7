/* A* over the jump graph. No jump leads to the goal: the search ends at the first corner that has an open
 * bend to it. */
#include "engine/guide/jumps/query.h"

#include "engine/guide/jumps/graph.h"

#define NO_CORNER UINT32_MAX

/* A label is kept for each corner, and is infinite between queries. */
struct label {
    double length, estimate;
};

struct query {
    struct pool *pool;
    const struct jump_graph *graph;
    struct frontier frontier;
    LIST(struct label) labels;
    LIST(uint32_t) parents;
    LIST(uint32_t) labelled; /* the corners; for the path, those along it */
    jump_list found;
    struct corner goal;
    int32_t clearances[4]; /* the open cells that lie each way from the goal */
    bool has_landmarks;
    struct landmark_distances goal_distances;
};

static bool list_first_jumps(struct query *query, maze_point at) {
    const struct space *space = query->graph->space;
    query->found.count = 0;
    return jumps_from(query->graph, at, flat_ways(space, grid_node(&space->grid, at)).mask, query->pool,
                      &query->found);
}

static bool measure_goal_from_landmarks(struct query *query) {
    const struct jump_graph *graph = query->graph;
    const maze_point goal = point_of_corner(query->goal);
    double *least = query->goal_distances.from;
    if (!list_first_jumps(query, goal))
        return false;
    for (size_t i = 0; i < LANDMARKS; i++)
        least[i] = is_bend_open(&graph->map->scan, goal, point_of_corner(graph->landmarks[i]))
                       ? length_between(query->goal, graph->landmarks[i])
                       : (double)INFINITY;
    for (size_t j = 0; j < query->found.count; j++) {
        const uint32_t id = query->found.items[j] / ARRIVALS;
        const double length = length_between(query->goal, graph->corners[id]);
        for (size_t i = 0; i < LANDMARKS; i++)
            least[i] = MIN(least[i], length + graph->distances[id].from[i]);
    }
    return true;
}

static bool set_goal(struct query *query, node_id node) {
    const struct jump_graph *graph = query->graph;
    const struct scan_map *map = &graph->map->scan;
    const maze_point goal = grid_point(&map->rows, node);
    const struct scan_node at = scan_node_at(map, goal);
    query->goal = (struct corner){goal.x, goal.y};
    query->clearances[NORTH] =
        (int32_t)distance_to_clear(map->columns.bits, at.in_columns, -1, INT32_MAX) - 1;
    query->clearances[EAST] = (int32_t)distance_to_clear(map->rows.bits, at.in_rows, 1, INT32_MAX) - 1;
    query->clearances[SOUTH] = (int32_t)distance_to_clear(map->columns.bits, at.in_columns, 1, INT32_MAX) - 1;
    query->clearances[WEST] = (int32_t)distance_to_clear(map->rows.bits, at.in_rows, -1, INT32_MAX) - 1;
    query->has_landmarks =
        graph->distances &&
        region_of(graph->regions, node) ==
            region_of(graph->regions, grid_node(&map->rows, point_of_corner(graph->landmarks[0])));
    return !query->has_landmarks || measure_goal_from_landmarks(query);
}

static inline bool sees_goal(const struct query *query, struct corner from) {
    const int32_t dx = from.x - query->goal.x;
    const int32_t dy = from.y - query->goal.y;
    const int32_t lean = MAX(dx, -dx) - MAX(dy, -dy);
    const int32_t across = query->clearances[dx > 0 ? EAST : WEST];
    const int32_t down = query->clearances[dy > 0 ? SOUTH : NORTH];
    return MAX(lean - across, -lean - down) <= 0 &&
           is_bend_open(&query->graph->map->scan, point_of_corner(from), point_of_corner(query->goal));
}

static inline double estimate_to_goal(const struct query *query, uint32_t id) {
    const double bend = length_between(query->graph->corners[id], query->goal);
    const double bound =
        query->has_landmarks ? landmark_bound(&query->graph->distances[id], &query->goal_distances) : 0;
    return MAX(bend, bound);
}

/* Offers the jump points that a place finds, which is `length` from the start. */
static inline bool offer(struct query *query, uint32_t parent, struct corner from, double length,
                         const jump_point *points, size_t count) {
    const struct corner *const corners = query->graph->corners;
    const uint32_t *const firsts = query->graph->firsts;
    struct label *const labels = query->labels.items;
    for (size_t i = 0; i < count; i++) {
        const uint32_t id = points[i] / ARRIVALS;
        const double offered = length + length_between(from, corners[id]);
        struct label *label = &labels[id];
        if (offered >= label->length)
            continue;
        /* Many jumps end in a nook that leads nowhere. */
        if (firsts[points[i]] == firsts[points[i] + 1] && !sees_goal(query, corners[id]))
            continue;
        if (isinf(label->length)) {
            label->estimate = estimate_to_goal(query, id);
            query->labelled.items[query->labelled.count++] = id;
        }
        label->length = offered;
        query->parents.items[id] = parent;
        if (!frontier_push(&query->frontier,
                           (struct entry){offered + label->estimate, id, points[i] % ARRIVALS}))
            return false;
    }
    return true;
}

static bool clear_labels(struct query *query) {
    const uint32_t count = query->graph->ranks->count;
    for (size_t i = 0; i < query->labelled.count; i++)
        query->labels.items[query->labelled.items[i]].length = (double)INFINITY;
    query->labelled.count = 0;
    if (!LIST_RESERVE(query->pool, &query->labels, count) ||
        !LIST_RESERVE(query->pool, &query->parents, count) ||
        !LIST_RESERVE(query->pool, &query->labelled, count))
        return false;
    for (; query->labels.count < count; query->labels.count++)
        query->labels.items[query->labels.count].length = (double)INFINITY;
    return true;
}

static bool write_path(struct query *query, struct corner at, uint32_t last, struct path *path) {
    jump_list *chain = &query->found;
    chain->count = 0;
    for (uint32_t id = last; id != NO_CORNER; id = query->parents.items[id])
        if (!LIST_PUSH(query->pool, chain, id))
            return false;
    for (size_t left = chain->count + 1; left > 0; left--) {
        const struct corner next = left > 1 ? query->graph->corners[chain->items[left - 2]] : query->goal;
        if (!path_push_bend(path, next.x - at.x, next.y - at.y, true))
            return false;
        at = next;
    }
    return true;
}

static bool solve(const struct problem *problem, const struct solver_run *run, struct result *result) {
    enum { USUAL_DETOUR = 64 };
    assert(problem->starts.count == 1 && problem->goals.count == 1);
    struct query *query = run->scratch;
    const struct jump_graph *graph = run->prepared;
    const maze_point start = grid_point(&graph->space->grid, problem->starts.items[0]);
    const maze_point goal = grid_point(&graph->space->grid, problem->goals.items[0]);
    const struct corner from = {start.x, start.y};
    query->graph = graph;
    query->pool = run->pool;
    result->outcome = MAZE_SOLVED;
    if (is_bend_open(&graph->map->scan, start, goal))
        return path_push_bend(&result->path, goal.x - start.x, goal.y - start.y, true);
    if (!clear_labels(query) || !set_goal(query, problem->goals.items[0]) || !list_first_jumps(query, start))
        return false;
    frontier_reset(&query->frontier, run->pool, length_between(from, query->goal),
                   (struct key_steps){0, USUAL_DETOUR});
    if (!offer(query, NO_CORNER, from, 0, query->found.items, query->found.count))
        return false;
    for (;;) {
        struct entry entry;
        const enum pop pop = frontier_pop(&query->frontier, &entry);
        assert(pop != POP_EMPTY);
        if (pop != POP_DONE)
            return false;
        const struct label label = query->labels.items[entry.node];
        if (entry.key > label.length + label.estimate)
            continue; /* it has been reached more cheaply since */
        result->expanded++;
        if (sees_goal(query, graph->corners[entry.node]))
            return write_path(query, from, entry.node, &result->path);
        const uint32_t *first = &graph->firsts[ARRIVALS * entry.node + entry.way];
        if (!offer(query, entry.node, graph->corners[entry.node], label.length, graph->jumps.items + first[0],
                   first[1] - first[0]))
            return false;
    }
}

const struct solver jump_graph_solver = {
    .choice = {.name = "auto"},
    .exactness = ALWAYS_EXACT,
    .scratch_size = sizeof(struct query),
    .solve = solve,
    .work_per_expansion = 50,
};

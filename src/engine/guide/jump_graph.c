/* Two indexes for a grid of one price with 8 moves that cut no corner.
 *
 * The first is the jump point graph of Harabor, Uras, Stuckey and Koenig: every jump that jump point search
 * could make from a corner, whatever its goal. On open ground it has far fewer arcs than a subgoal graph. The
 * second adds landmarks to it. Both are searched by A*. No jump leads to the goal, so the search ends at the
 * first corner that has an open bend to it. */
#include "engine/guide/index.h"

#include <math.h>

/* A jump point is the number of a corner, times ARRIVALS, plus the straight way by which it is reached. */
typedef uint32_t jump_point;
typedef LIST(jump_point) jump_list;

enum { ARRIVALS = 4, DIAGONALS = 4, MOST_CORNERS = 1 << 26 };

struct corner {
    int32_t x, y;
    /* The steps that it can take each diagonal way; 0 if no jump goes that way. */
    uint16_t clearances[DIAGONALS];
};

/* A cell that paths end at, and how far the ground is open each straight way from it. */
struct target {
    struct corner cell;
    int32_t clearances[ARRIVALS];
};

/* Where a jump point's jumps are in the graph's list. They end where those of the next jump point begin. */
struct jump_range {
    uint32_t first;
    /* How many come before those that reach dead ends, which are jump points with no jumps of their own. */
    uint32_t live;
};

struct jump_graph {
    const struct survey *survey;
    const struct scan_map *map;
    uint8_t *open_squares; /* a bit for the top left of each 2x2 open cells, which a diagonal step crosses */
    /* A straight jump needs no scan. Corners are numbered along the rows by the survey, and along the columns
     * here, so counting bits gives the next corner in line. `stops` then gives the first jump point at or
     * after that corner. */
    struct ranks corners_by_column;
    jump_point *stops[ARRIVALS];

    struct corner *corners;
    struct jump_range *ranges;
    jump_list jumps;
    double work; /* that building it took */

    struct landmarks landmarks; /* it has no vertices in the first index */
    struct target landmark_targets[LANDMARKS];
    uint32_t landmark_region;
};

static inline maze_point point_of_corner(const struct corner *corner) {
    return (maze_point){corner->x, corner->y, 0};
}

/* Jumping */

/* The jump point that a straight jump reaches. It must reach one, and not end at a wall. A quote only counts
 * the jumps, and is made before there are any stops. */
SPECIALISED jump_point stop_of(const struct jump_graph *graph, node_id in_line, way_id way) {
    if (RARELY(!graph->corners))
        return 0;
    const struct ranks *ranks =
        way == EAST || way == WEST ? &graph->survey->corners : &graph->corners_by_column;
    return graph
        ->stops[way][way == EAST || way == SOUTH ? rank_of(ranks, in_line) + 1 : rank_of(ranks, in_line - 1)];
}

SPECIALISED void jump_straight(const struct jump_graph *graph, struct scan_node from, way_id way,
                               jump_list *found) {
    if (bit_at(graph->survey->jump_map->leads[way], from.in_rows))
        found->items[found->count++] =
            stop_of(graph, way == EAST || way == WEST ? from.in_rows : from.in_columns, way);
}

static size_t longest_diagonal(const struct jump_graph *graph) {
    return (size_t)MIN(graph->map->rows.width, graph->map->rows.height);
}

/* Jumps straight from each cell of a diagonal, and returns the diagonal's length. Whether a cell leads
 * anywhere is hard to predict, so the cells that do are first listed without a branch. */
SPECIALISED uint32_t jump_diagonally(const struct jump_graph *graph, struct scan_node from, int dx, int dy,
                                     jump_list *found) {
    const way_id horizontal = dx > 0 ? EAST : WEST;
    const way_id vertical = dy > 0 ? SOUTH : NORTH;
    const uint8_t *const leads_across = graph->survey->jump_map->leads[horizontal];
    const uint8_t *const leads_down = graph->survey->jump_map->leads[vertical];
    const uint8_t *const squares = graph->open_squares;
    const node_id stride = graph->map->rows.stride;
    const node_id to_square = (dx < 0 ? (node_id)-1 : 0) - (dy < 0 ? stride : 0);
    const node_id step_in_columns = (node_id)dx * graph->map->columns.stride + (node_id)dy;
    node_id *const across = found->items + found->count;
    uint32_t *const down = across + longest_diagonal(graph); /* by their steps along the diagonal */
    size_t across_count = 0;
    size_t down_count = 0;
    uint32_t steps = 0;
    for (node_id node = from.in_rows; bit_at(squares, node + to_square);) {
        node += (node_id)dy * stride + (node_id)dx;
        across[across_count] = node;
        across_count += bit_at(leads_across, node);
        down[down_count] = ++steps;
        down_count += bit_at(leads_down, node);
    }
    for (size_t i = 0; i < across_count; i++)
        across[i] = stop_of(graph, across[i], horizontal);
    for (size_t i = 0; i < down_count; i++)
        across[across_count + i] = stop_of(graph, from.in_columns + down[i] * step_in_columns, vertical);
    found->count += across_count + down_count;
    return steps;
}

/* Appends the jump points that are found by leaving a cell in a set of ways, notes how far each of those
 * diagonals goes, and adds to the work. */
static bool jump_from(const struct jump_graph *graph, struct corner *cell, uint32_t ways, struct pool *pool,
                      jump_list *found, uint64_t *work) {
    const struct scan_node from = scan_node_at(graph->map, point_of_corner(cell));
    const size_t before = found->count;
    if (!LIST_RESERVE(pool, found, found->count + 2 * DIAGONALS * longest_diagonal(graph) + ARRIVALS))
        return false;
    if (ways >> NORTH & 1)
        jump_straight(graph, from, NORTH, found);
    if (ways >> EAST & 1)
        jump_straight(graph, from, EAST, found);
    if (ways >> SOUTH & 1)
        jump_straight(graph, from, SOUTH, found);
    if (ways >> WEST & 1)
        jump_straight(graph, from, WEST, found);
    for (ways &= ~(uint32_t)low_bits(NORTH_EAST); ways; ways &= ways - 1) {
        const way_id way = lowest_bit(ways);
        const uint32_t steps = way == NORTH_EAST   ? jump_diagonally(graph, from, 1, -1, found)
                               : way == SOUTH_EAST ? jump_diagonally(graph, from, 1, 1, found)
                               : way == SOUTH_WEST ? jump_diagonally(graph, from, -1, 1, found)
                                                   : jump_diagonally(graph, from, -1, -1, found);
        assert(steps <= UINT16_MAX); /* the shorter side of any grid is no longer */
        cell->clearances[way - NORTH_EAST] = (uint16_t)steps;
        *work += WORK_PER_INDEXED_DIAGONAL + (uint64_t)WORK_PER_INDEXED_STEP * steps;
    }
    *work += WORK_PER_INDEXED_JUMP * (found->count - before);
    return true;
}

/* Building the graph */

/* The ways in which a path may go on after it arrives by that way; none if it has no reason to stop here. */
static uint32_t ways_onward(const struct space *space, node_id node, way_id arrival) {
    const uint32_t ways = flat_ways_after(space, node, arrival).mask;
    return grid_is_open(&space->grid, node - space->offsets[arrival]) && ways & ~(1U << arrival) ? ways : 0;
}

static bool find_open_squares(struct jump_graph *graph, struct pool *pool) {
    const struct grid *grid = &graph->map->rows;
    graph->open_squares = grid_new_bitmap(grid, pool);
    for (size_t i = grid->origin / 64; graph->open_squares && i <= (grid->nodes - grid->origin) / 64; i++) {
        const uint8_t *upper = grid->bits + 8 * i;
        const uint8_t *lower = upper + grid->stride / 8;
        store_word(graph->open_squares + 8 * i,
                   load_word(upper) & word_from_east(upper) & load_word(lower) & word_from_east(lower));
    }
    return graph->open_squares != NULL;
}

/* Lists the corners, and the jump point at which a jump stops once it has come to each. */
static bool find_stops(struct jump_graph *graph, struct pool *pool) {
    const jump_point passes_through = UINT32_MAX;
    const struct survey *survey = graph->survey;
    const uint32_t count = survey->corners.count;
    jump_point *const all = pool_alloc(pool, count, ARRIVALS * sizeof *all);
    graph->corners = pool_alloc(pool, count, sizeof *graph->corners);
    if (!all || !graph->corners ||
        !find_corners(&graph->corners_by_column, pool, &graph->map->columns, false))
        return false;
    for (way_id way = NORTH; way < ARRIVALS; way++)
        graph->stops[way] = all + (size_t)way * count;
    for (struct corner_cursor at = {&survey->corners, .stride = 1}; next_corner(&at);) {
        const maze_point point = grid_point(&survey->space.grid, at.node);
        const uint32_t in_column =
            rank_of(&graph->corners_by_column, scan_node_at(graph->map, point).in_columns);
        graph->corners[at.id] = (struct corner){point.x, point.y, {0}};
        for (way_id way = NORTH; way < ARRIVALS; way++)
            graph->stops[way][way == EAST || way == WEST ? at.id : in_column] =
                ways_onward(&survey->space, at.node, way) ? ARRIVALS * at.id + way : passes_through;
    }
    for (way_id way = NORTH; way < ARRIVALS; way++) {
        jump_point next = passes_through;
        for (uint32_t i = 0; i < count; i++) {
            jump_point *stop = &graph->stops[way][way == EAST || way == SOUTH ? count - 1 - i : i];
            next = *stop = *stop == passes_through ? next : *stop;
        }
    }
    return true;
}

/* Appends the jumps of a corner's jump points. Unless this is for a quote, `ranges` is where it stores the
 * index at which each begins. */
static bool add_jumps(struct jump_graph *graph, struct pool *pool, struct corner_cursor at,
                      struct jump_range *ranges, uint64_t *work) {
    const maze_point point = grid_point(&graph->map->rows, at.node);
    struct corner *corner = ranges ? &graph->corners[at.id] : &(struct corner){point.x, point.y, {0}};
    *work += WORK_PER_INDEXED_CORNER;
    for (way_id arrival = NORTH; arrival < ARRIVALS; arrival++) {
        const uint32_t ways = ways_onward(&graph->survey->space, at.node, arrival);
        if (ranges)
            ranges[ARRIVALS * at.id + arrival].first = (uint32_t)graph->jumps.count;
        if (ways && !jump_from(graph, corner, ways, pool, &graph->jumps, work))
            return false;
    }
    return true;
}

/* Many jumps end in a nook of a wall. They matter only if the goal is in sight from there, so they are put
 * last, where a search can pass over them quickly. This returns how many others there are. */
static size_t put_dead_ends_last(const struct jump_graph *graph, jump_point *jumps, size_t count) {
    size_t live = 0;
    for (size_t i = 0; i < count; i++) {
        const jump_point to = jumps[i];
        jumps[i] = jumps[live];
        jumps[live] = to;
        live += graph->ranges[to].first != graph->ranges[to + 1].first;
    }
    return live;
}

static bool suits(const struct survey *survey) {
    return survey->jump_map && survey->corners.count <= MOST_CORNERS;
}

static double least_work_of_graph(const struct survey *survey) {
    return (double)WORK_PER_SURVEYED_WORD * (survey->space.nodes / 64.0) / 2 +
           (double)WORK_PER_INDEXED_CORNER * survey->corners.count;
}

static bool quote_graph(struct index *index, struct price *price) {
    const struct survey *survey = index->survey;
    struct jump_graph *graph = index->data = pool_zeroed(&index->pool, 1, sizeof *graph);
    if (!graph)
        return false;
    graph->survey = survey;
    graph->map = &survey->jump_map->scan;
    if (!find_open_squares(graph, &index->pool))
        return false;
    const uint32_t stride = sample_stride(&survey->corners);
    uint64_t work = 0;
    for (struct corner_cursor at = {&survey->corners, .stride = stride}; next_corner(&at);)
        if (!add_jumps(graph, &index->pool, at, NULL, &work))
            return false;
    *price = (struct price){(double)work * stride, (double)graph->jumps.count * stride * sizeof(jump_point)};
    graph->jumps.count = 0;
    return true;
}

static bool build_graph(struct index *index, struct price limit, bool *is_built) {
    struct jump_graph *graph = index->data;
    const struct ranks *corners = &graph->survey->corners;
    const double most_jumps = MIN(limit.bytes / sizeof(jump_point), (double)INT32_MAX);
    uint64_t work = 0;
    graph->ranges = pool_alloc(&index->pool, ARRIVALS * (size_t)corners->count + 1, sizeof *graph->ranges);
    if (!graph->ranges || !find_stops(graph, &index->pool))
        return false;
    for (struct corner_cursor at = {corners, .stride = 1}; next_corner(&at);) {
        if (!add_jumps(graph, &index->pool, at, graph->ranges, &work))
            return false;
        if ((double)work > limit.work || (double)graph->jumps.count > most_jumps)
            return true;
    }
    graph->ranges[ARRIVALS * (size_t)corners->count].first = (uint32_t)graph->jumps.count;
    graph->work = (double)work;
    for (struct jump_range *range = graph->ranges; range < graph->ranges + ARRIVALS * (size_t)corners->count;
         range++)
        range->live = range[1].first == range->first
                          ? 0
                          : (uint32_t)put_dead_ends_last(graph, graph->jumps.items + range->first,
                                                         range[1].first - range->first);
    *is_built = true;
    return true;
}

/* Adding landmarks
 *
 * Some shortest path from a corner to a landmark is a series of jumps and then a bend, so the distances are
 * found by a search backward from the corners that have such a bend. The graph has only the jumps of paths
 * that pass through a corner. A path that starts there may leave in any way, so those other jumps are added.
 */

/* The length of a bend in whole units, rounded down so that a bound is never too high. Distances in the graph
 * are still the shortest in these units, because jumps keep a shortest path for any diagonal from 1 to 2. */
static inline uint32_t units_between(const struct corner *a, const struct corner *b) {
    enum { MORE_FOR_A_DIAGONAL = UNITS_PER_CELL * 414 / 1000 + 1 };
    _Static_assert((UNITS_PER_CELL + MORE_FOR_A_DIAGONAL) * (UNITS_PER_CELL + MORE_FOR_A_DIAGONAL) <=
                       2 * UNITS_PER_CELL * UNITS_PER_CELL,
                   "a diagonal must not be too long");
    const uint64_t across = (uint64_t)MAX(a->x - b->x, b->x - a->x);
    const uint64_t down = (uint64_t)MAX(a->y - b->y, b->y - a->y);
    return (uint32_t)MIN(UNITS_PER_CELL * MAX(across, down) + MORE_FOR_A_DIAGONAL * MIN(across, down),
                         MOST_UNITS);
}

static struct target target_at(const struct scan_map *map, maze_point point) {
    const struct scan_node at = scan_node_at(map, point);
    struct target target = {.cell = {point.x, point.y, {0}}};
    target.clearances[NORTH] =
        (int32_t)distance_to_clear(map->columns.bits, at.in_columns, -1, INT32_MAX) - 1;
    target.clearances[EAST] = (int32_t)distance_to_clear(map->rows.bits, at.in_rows, 1, INT32_MAX) - 1;
    target.clearances[SOUTH] = (int32_t)distance_to_clear(map->columns.bits, at.in_columns, 1, INT32_MAX) - 1;
    target.clearances[WEST] = (int32_t)distance_to_clear(map->rows.bits, at.in_rows, -1, INT32_MAX) - 1;
    return target;
}

/* Whether the bend from a corner to the target is open: the corner's clearance covers the diagonal part, and
 * the target's the straight part. */
static inline bool has_bend_to(const struct corner *from, const struct target *target) {
    const int32_t dx = target->cell.x - from->x;
    const int32_t dy = target->cell.y - from->y;
    const int32_t across = MAX(dx, -dx);
    const int32_t down = MAX(dy, -dy);
    /* The outcome is hard to predict, so both tests are made without a branch. */
    static const uint8_t diagonals[2][2] = {{NORTH_WEST, NORTH_EAST}, {SOUTH_WEST, SOUTH_EAST}};
    static const uint8_t ways_back[2][2][2] = {{{SOUTH, SOUTH}, {NORTH, NORTH}},
                                               {{EAST, WEST}, {EAST, WEST}}};
    const int32_t diagonal = MIN(across, down);
    const int32_t room = from->clearances[diagonals[dy > 0][dx > 0] - NORTH_EAST] - diagonal;
    const int32_t straight_room =
        target->clearances[ways_back[across > down][dy > 0][dx > 0]] - (MAX(across, down) - diagonal);
    return MIN(room, straight_room) >= 0;
}

/* The same for a cell whose clearances are not known. */
static bool can_bend_to(const struct jump_graph *graph, struct corner from, const struct target *target) {
    memset(from.clearances, UINT8_MAX, sizeof from.clearances);
    if (!has_bend_to(&from, target))
        return false;
    const int32_t dx = target->cell.x - from.x;
    const int32_t dy = target->cell.y - from.y;
    const struct grid *grid = &graph->map->rows;
    const node_id step = (dy < 0 ? 0 - grid->stride : grid->stride) + (dx < 0 ? (node_id)-1 : 1);
    node_id square = grid_node_xy(grid, from.x - (dx < 0), from.y) - (dy < 0 ? grid->stride : 0);
    int32_t left = MIN(MAX(dx, -dx), MAX(dy, -dy));
    for (; left > 0 && bit_at(graph->open_squares, square); left--)
        square += step;
    return left == 0;
}

struct landmark_builder {
    struct jump_graph *graph;
    struct pool scratch;
    jump_list other_jumps; /* those that only a path which starts at a corner makes */
    uint32_t *other_ends;  /* for each corner, the index after its last jump in that list */
    struct corner_graph reversed;
};

static bool find_other_jumps(struct landmark_builder *builder) {
    struct jump_graph *graph = builder->graph;
    const struct survey *survey = graph->survey;
    uint64_t work = 0;
    builder->other_ends = pool_alloc(&builder->scratch, survey->corners.count, sizeof *builder->other_ends);
    for (struct corner_cursor at = {&survey->corners, .stride = 1};
         builder->other_ends && next_corner(&at);) {
        uint32_t ways = flat_ways(&survey->space, at.node).mask;
        for (way_id arrival = NORTH; arrival < ARRIVALS; arrival++)
            ways &= ~ways_onward(&survey->space, at.node, arrival);
        if (!jump_from(graph, &graph->corners[at.id], ways, &builder->scratch, &builder->other_jumps, &work))
            return false;
        if (builder->other_jumps.count > INT32_MAX)
            return FAIL(builder->scratch.error, MAZE_OVER_LIMIT, "the maze is too large to prepare");
        builder->other_ends[at.id] = (uint32_t)builder->other_jumps.count;
    }
    return builder->other_ends != NULL;
}

/* Turns every jump round, by a counting sort on the corner that it reaches. */
static bool reverse_jumps(struct landmark_builder *builder) {
    const struct jump_graph *graph = builder->graph;
    const uint32_t count = graph->survey->corners.count;
    const jump_list lists[] = {graph->jumps, builder->other_jumps};
    uint32_t *const firsts = pool_zeroed(&builder->scratch, (size_t)count + 2, sizeof *firsts);
    struct corner_arc *const arcs =
        pool_alloc(&builder->scratch, lists[0].count + lists[1].count, sizeof *arcs);
    builder->reversed = (struct corner_graph){count, firsts, arcs, .pool = &builder->scratch};
    if (!firsts || !arcs)
        return false;
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        for (size_t i = 0; i < lists[list].count; i++)
            firsts[lists[list].items[i] / ARRIVALS + 2]++;
    for (uint32_t id = 0; id < count; id++)
        firsts[id + 2] += firsts[id + 1];
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (uint32_t from = 0, i = 0; from < count; from++) {
            const uint32_t end =
                list ? builder->other_ends[from] : graph->ranges[ARRIVALS * (from + 1)].first;
            for (; i < end; i++) {
                const uint32_t to = lists[list].items[i] / ARRIVALS;
                arcs[firsts[to + 1]++] =
                    (struct corner_arc){from, units_between(&graph->corners[from], &graph->corners[to])};
            }
        }
    }
    return true;
}

static bool measure_landmark(void *context, uint32_t id, size_t landmark, double *distances) {
    struct landmark_builder *builder = context;
    struct jump_graph *graph = builder->graph;
    const struct target target = graph->landmark_targets[landmark] =
        target_at(graph->map, point_of_corner(&graph->corners[id]));
    for (uint32_t from = 0; from < builder->reversed.count; from++)
        if (has_bend_to(&graph->corners[from], &target))
            distances[from] = units_between(&graph->corners[from], &target.cell);
    return measure_corner_graph(&builder->reversed, landmark, distances, &graph->landmarks);
}

static node_id node_of_corner(const void *context, uint32_t id) {
    const struct jump_graph *graph = ((const struct landmark_builder *)context)->graph;
    return grid_node(&graph->map->rows, point_of_corner(&graph->corners[id]));
}

static bool suits_landmarks(const struct survey *survey) {
    return suits(survey) && survey->corners.count > 0;
}

static double least_work_of_landmarks(const struct survey *survey) {
    return (double)LANDMARKS * (double)WORK_PER_LANDMARK_VERTEX * survey->corners.count;
}

/* With the other jumps added, there are about 1.5 arcs for each jump of the graph. */
static bool quote_landmarks(struct index *index, struct price *price) {
    const struct jump_graph *graph = index->base->data;
    const double arcs = 1.5 * (double)graph->jumps.count;
    *price = (struct price){graph->work / 2 + least_work_of_landmarks(index->survey) +
                                (LANDMARKS + 2) * WORK_PER_LANDMARK_ARC * arcs,
                            arcs * sizeof(struct corner_arc)};
    return true;
}

/* The index is a copy of the graph's own struct, which shares the graph's arrays. */
static bool build_landmarks(struct index *index, struct price limit, bool *is_built) {
    (void)limit; /* the quote comes from the whole graph, and not from a sample */
    const struct survey *survey = index->survey;
    struct jump_graph *graph = index->data = pool_alloc(&index->pool, 1, sizeof *graph);
    if (!graph)
        return false;
    *graph = *(const struct jump_graph *)index->base->data;
    graph->landmarks.of_vertices =
        pool_alloc(&index->pool, survey->corners.count, sizeof(struct landmark_distances));
    struct landmark_builder builder = {graph, .scratch = {.error = index->pool.error}};
    const struct landmark_site site = {survey->corners.count, &builder, node_of_corner, measure_landmark};
    const uint32_t first = find_main_vertex(&site, &survey->regions);
    graph->landmark_region = region_of(&survey->regions, node_of_corner(&builder, first));
    *is_built = graph->landmarks.of_vertices && find_other_jumps(&builder) && reverse_jumps(&builder) &&
                place_landmarks(&site, first, index->pool.error);
    pool_release_all(&builder.scratch);
    return *is_built;
}

/* Answering */

#define NO_CORNER UINT32_MAX

struct corner_label {
    double length; /* from the start; infinite between queries */
    uint32_t parent;
    ticket latest; /* of its entries in the queue; the others are stale */
};

struct jump_query {
    struct pool *pool;
    const struct jump_graph *graph;
    struct rough_queue queue; /* of jump points */
    LIST(struct corner_label) labels;
    jump_list found; /* the jump points that an end reaches; write_path borrows it for the path's corners */
    struct target goal;
    bool has_landmarks;
    struct landmark_distances goal_distances;
    uint64_t work;
};

static inline double length_between(const struct corner *a, const struct corner *b) {
    return bend_length(a->x - b->x, a->y - b->y, true);
}

static bool jump_from_end(struct jump_query *query, struct corner *end) {
    const struct space *space = &query->graph->survey->space;
    query->found.count = 0;
    return jump_from(query->graph, end, flat_ways(space, grid_node_xy(&space->grid, end->x, end->y)).mask,
                     query->pool, &query->found, &query->work);
}

static bool measure_goal_from_landmarks(struct jump_query *query) {
    const struct jump_graph *graph = query->graph;
    struct corner *goal = &query->goal.cell;
    struct landmark_distances least = beyond_landmarks();
    if (!jump_from_end(query, goal))
        return false;
    for (size_t i = 0; i < LANDMARKS; i++)
        if (has_bend_to(goal, &graph->landmark_targets[i]))
            least.from[i] =
                ticks_in(&graph->landmarks, units_between(goal, &graph->landmark_targets[i].cell));
    for (size_t i = 0; i < query->found.count; i++) {
        const uint32_t id = query->found.items[i] / ARRIVALS;
        landmarks_approach(&graph->landmarks, &least, id, units_between(goal, &graph->corners[id]));
    }
    query->goal_distances = least;
    query->work += WORK_PER_INDEXED_JUMP * query->found.count;
    return true;
}

static inline double estimate_to_goal(const struct jump_query *query, uint32_t id) {
    const double bend = length_between(&query->graph->corners[id], &query->goal.cell);
    const double bound =
        query->has_landmarks ? landmark_bound(&query->graph->landmarks, id, &query->goal_distances) : 0;
    return MAX(bend, bound);
}

/* Queues those of the jump points that are nearer by way of this cell than they were known to be. */
static bool follow_jumps(struct jump_query *query, struct corner from, uint32_t parent, double length,
                         const jump_point *jumps, size_t live, size_t count) {
    const struct corner *const corners = query->graph->corners;
    struct corner_label *const labels = query->labels.items;
    if (!rough_reserve(&query->queue, query->pool, count + 1))
        return false;
    /* Whether a jump helps is hard to predict, so those that do are first listed without a branch, in the
     * room that their entries will take. */
    struct rough_entry *const nearer = query->queue.entries.items + query->queue.entries.count;
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        const struct corner *to = &corners[jumps[i] / ARRIVALS];
        if (i >= live && !has_bend_to(to, &query->goal))
            continue;
        nearer[found].vertex = jumps[i];
        nearer[found].key = length + length_between(&from, to);
        found += nearer[found].key < labels[jumps[i] / ARRIVALS].length;
    }
    for (size_t i = 0; i < found; i++) {
        const jump_point point = nearer[i].vertex;
        const double way_there = nearer[i].key;
        const ticket number =
            rough_push(&query->queue, way_there + estimate_to_goal(query, point / ARRIVALS), point);
        labels[point / ARRIVALS] = (struct corner_label){way_there, parent, number};
    }
    query->work += WORK_PER_EXPANDED_CORNER + WORK_PER_FOLLOWED_ARC * count + WORK_PER_QUEUED_CORNER * found;
    return true;
}

static bool expand_start(struct jump_query *query, struct corner *start) {
    const struct jump_graph *graph = query->graph;
    if (!jump_from_end(query, start))
        return false;
    const size_t live = put_dead_ends_last(graph, query->found.items, query->found.count);
    rough_reset(&query->queue, length_between(start, &query->goal.cell));
    return follow_jumps(query, *start, NO_CORNER, 0, query->found.items, live, query->found.count);
}

static bool clear_labels(struct jump_query *query) {
    const uint32_t count = query->graph->survey->corners.count;
    for (size_t i = 1; i < query->queue.entries.count; i++)
        query->labels.items[query->queue.entries.items[i].vertex / ARRIVALS].length = (double)INFINITY;
    query->queue.entries.count = 0;
    if (!LIST_RESERVE(query->pool, &query->labels, count))
        return false;
    while (query->labels.count < count)
        query->labels.items[query->labels.count++].length = (double)INFINITY;
    return true;
}

static bool write_path(struct jump_query *query, const struct corner *at, uint32_t last, struct path *path) {
    jump_list *chain = &query->found;
    chain->count = 0;
    for (uint32_t id = last; id != NO_CORNER; id = query->labels.items[id].parent)
        if (!LIST_PUSH(query->pool, chain, id))
            return false;
    query->work += WORK_PER_UNPACKED_BEND * chain->count;
    for (size_t left = chain->count + 1; left > 0; left--) {
        const struct corner *next =
            left > 1 ? &query->graph->corners[chain->items[left - 2]] : &query->goal.cell;
        if (!path_push_bend(path, next->x - at->x, next->y - at->y, true))
            return false;
        at = next;
    }
    return true;
}

/* Runs A*, and stores the last corner of a shortest path. */
static bool search(struct jump_query *query, struct result *result, uint32_t *last) {
    const struct jump_graph *graph = query->graph;
    double best = (double)INFINITY;
    for (ticket number = 0; (number = rough_pop(&query->queue, best));) {
        const struct rough_entry entry = query->queue.entries.items[number];
        const uint32_t id = entry.vertex / ARRIVALS;
        const struct corner_label label = query->labels.items[id];
        if (label.latest != number || entry.key >= best)
            continue;
        result->expanded++;
        if (has_bend_to(&graph->corners[id], &query->goal)) {
            best = entry.key; /* its estimate is exact */
            *last = id;
            continue;
        }
        const struct jump_range *range = &graph->ranges[entry.vertex];
        if (!follow_jumps(query, graph->corners[id], id, label.length, graph->jumps.items + range->first,
                          range->live, range[1].first - range->first))
            return false;
    }
    assert(isfinite(best)); /* the ends are in one region */
    return true;
}

static bool solve(const struct problem *problem, const struct solver_run *run, struct result *result) {
    assert(problem->starts.count == 1 && problem->goals.count == 1);
    struct jump_query *query = run->scratch;
    const struct jump_graph *graph = run->prepared;
    const maze_point start = grid_point(&graph->map->rows, problem->starts.items[0]);
    const maze_point goal = grid_point(&graph->map->rows, problem->goals.items[0]);
    result->outcome = MAZE_SOLVED;
    struct corner from = {start.x, start.y, {0}};
    query->goal = target_at(graph->map, goal);
    if (can_bend_to(graph, from, &query->goal))
        return path_push_bend(&result->path, goal.x - start.x, goal.y - start.y, true);
    query->graph = graph;
    query->pool = run->pool;
    query->work = 0;
    query->has_landmarks =
        graph->landmarks.of_vertices &&
        region_of(&graph->survey->regions, problem->goals.items[0]) == graph->landmark_region;
    uint32_t last = NO_CORNER;
    const bool is_solved = clear_labels(query) &&
                           (!query->has_landmarks || measure_goal_from_landmarks(query)) &&
                           expand_start(query, &from) && search(query, result, &last) &&
                           write_path(query, &from, last, &result->path);
    result->work += (uint64_t)((double)query->work * slowdown_of(&graph->survey->corners));
    return is_solved;
}

#define JUMP_SOLVER                                                                                          \
    {                                                                                                        \
        .choice = {.name = "auto"}, .exactness = ALWAYS_EXACT, .scratch_size = sizeof(struct jump_query),    \
        .solve = solve                                                                                       \
    }

const struct index_type jump_graph_index = {
    .solver = JUMP_SOLVER,
    .suits = suits,
    .least_work = least_work_of_graph,
    .quote = quote_graph,
    .build = build_graph,
};

const struct index_type jump_landmarks_index = {
    .solver = JUMP_SOLVER,
    .base = &jump_graph_index,
    .suits = suits_landmarks,
    .least_work = least_work_of_landmarks,
    .quote = quote_landmarks,
    .build = build_landmarks,
};

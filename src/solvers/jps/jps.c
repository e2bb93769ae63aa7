/* Jump point search, by Harabor and Grastien, for 8 moves that cut no corner and all cost the same.
 *
 * Of the many equally short paths, it considers only those that go diagonally first and turn only where a
 * wall has just ended: at a jump point. A cell where a diagonal gives way to a straight run is never
 * queued; the jump point at the end of that run is queued instead. */
#include "model/frontier.h"
#include "model/node_table.h"
#include "solvers/jps/jump_map.h"
#include "solvers/table.h"

/* ---- Cropping ----
 *
 * The search transposes its grid and scans it from wall to wall, which a short query on a large grid
 * should not pay for. The crop short cut searches a copy of just the part that is near the starts. */

struct crop {
    struct bounds box; /* of the whole grid */
    struct space space;
    node_list ends[2];
    struct problem problem; /* with only the goals that lie inside */
};

/* A box that holds every path of up to `radius` in length from a start. */
static struct bounds crop_box(const struct problem *problem, double radius) {
    const struct grid *grid = &problem->space->grid;
    const struct bounds starts = bounds_of_nodes(problem->space, problem->starts);
    /* The box starts on a byte of the bitmap, so that its rows can be copied without shifting. */
    return (struct bounds){
        {(int32_t)fmax(starts.low.x - radius, 0) / 8 * 8, (int32_t)fmax(starts.low.y - radius, 0), 0},
        {(int32_t)fmin(starts.high.x + radius + 1, grid->width - 1),
         (int32_t)fmin(starts.high.y + radius + 1, grid->height - 1), 0}};
}

static bool copy_cells(struct crop *crop, const struct space *space, struct pool *pool) {
    const struct bounds box = crop->box;
    struct grid grid;
    grid_release_bitmap(pool, crop->space.grid.bits);
    crop->space.grid.bits = NULL;
    if (!grid_create(&grid, pool, (uint32_t)(box.high.x - box.low.x) + 1U,
                     (uint32_t)(box.high.y - box.low.y) + 1U))
        return false;
    for (int32_t y = 0; y < grid.height; y++) {
        uint8_t *row = grid.bits + grid_node_xy(&grid, 0, y) / 8;
        memcpy(row, space->grid.bits + grid_node_xy(&space->grid, box.low.x, box.low.y + y) / 8,
               grid.stride / 8);
        row[grid.stride / 8 - 1] &= (uint8_t)low_bits((size_t)grid.width % 8);
    }
    return grid_space_set_up(&crop->space, &grid, space->movement, pool->error);
}

/* Copies a box of the problem into `crop`, which is all zeros or holds an earlier crop. Every cell of a
 * crop costs 1. */
static bool crop_make(struct crop *crop, const struct problem *problem, struct bounds box,
                      struct pool *pool) {
    crop->box = box;
    if (!copy_cells(crop, problem->space, pool))
        return false;
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++) {
        const struct node_set ends = problem_ends(problem, side);
        crop->ends[side].count = 0;
        for (size_t i = 0; i < ends.count; i++) {
            const maze_point whole = grid_point(&problem->space->grid, ends.items[i]);
            const maze_point at = {whole.x - box.low.x, whole.y - box.low.y, 0};
            if (grid_contains(&crop->space.grid, at) &&
                !LIST_PUSH(pool, &crop->ends[side], grid_node(&crop->space.grid, at)))
                return false;
        }
    }
    crop->problem = (struct problem){&crop->space, node_set_make(&crop->ends[START_SIDE]),
                                     node_set_make(&crop->ends[GOAL_SIDE])};
    return true;
}

/* The node of the whole grid that a node of the crop stands for. */
static node_id crop_to_grid(const struct crop *crop, const struct grid *grid, node_id node) {
    const maze_point at = grid_point(&crop->space.grid, node);
    return grid_node_xy(grid, at.x + crop->box.low.x, at.y + crop->box.low.y);
}

/* ---- Jumping ---- */

/* A start was not reached by any move, so it has this value as its way of arrival. */
enum { NO_ARRIVAL = MOVE_COUNT };

enum { CUT_CROP = 1 };

struct jump_point {
    node_id node, parent;
    double cost;
};

struct jps {
    const struct solver_run *run;
    const struct space *space;
    struct result *result;
    struct frontier frontier;
    node_list chain; /* the jump points of the path, from the goal back */
    struct scan_map map;
    struct scan_map own_map; /* for a run with nothing prepared */
    struct crop crop;
    struct estimate estimate;
    /* The goals, as nodes of the map's rows and of its columns. */
    struct node_set goals_in_rows, goals_in_columns;
    node_list transposed_goals;     /* the memory of the second set */
    struct node_table table, spare; /* of jump points */
    size_t used;                    /* slots of the table */
    uint64_t work;                  /* of this run */
    uint64_t scanned;               /* the cells that straight jumps have crossed in this expansion */
    uint64_t covered;               /* roughly how many cells the jumps of this run have ruled out */
    const uint8_t *leads[4];        /* the jump map's, if there is one and a single goal; otherwise NULL */
    node_id from;                   /* the jump point being expanded */
    maze_point at;
    bool failed; /* memory ran out during a jump */
};

static inline struct jump_point *slot_for(const struct node_table *table, node_id node) {
    return node_table_slot(table, sizeof(struct jump_point), node);
}

static bool grow_table(struct jps *jps) {
    return node_table_grow(&jps->table, &jps->spare, jps->run->pool, sizeof(struct jump_point),
                           MIN(jps->table.bits + 2, 31));
}

/* Records and queues a jump point, unless it has been reached as cheaply before. The table is kept at most
 * half full. */
static void reach(struct jps *jps, node_id node, way_id way, double cost) {
    struct jump_point *point = slot_for(&jps->table, node);
    if ((point->node != NO_NODE && point->cost <= cost) || jps->failed)
        return;
    jps->work += WORK_PER_QUEUED_JUMP_POINT;
    jps->used += point->node == NO_NODE;
    *point = (struct jump_point){node, jps->from, cost};
    const double key = cost + estimate_from(&jps->estimate, jps->space, SHAPE_FLAT, node);
    if (!frontier_push(&jps->frontier, (struct entry){key, node, way}))
        jps->failed = true;
    else if (RARELY(2 * jps->used > jps->table.slot_count))
        jps->failed = !grow_table(jps);
    report_event(jps->run, jps->space, SHAPE_FLAT, MAZE_EVENT_FRONTIER, node, 0);
}

/* The distance from a node to the next goal in one direction of the numbering, which may lie in another row.
 * If there is none, the difference wraps round to more than the length of any jump. */
SPECIALISED uint32_t distance_to_goal(struct node_set goals, node_id from, int direction) {
    const node_id *goal = goals.items;
    for (size_t count = goals.count; RARELY(count > 1); count -= count / 2) {
        const bool is_later = direction > 0 ? goal[count / 2 - 1] < from : goal[count / 2] <= from;
        goal += is_later ? count / 2 : 0;
    }
    return (node_id)direction * (*goal - from);
}

/* Goes straight until a wall, a goal, or an opening beside a wall that has just ended. */
SPECIALISED void jump_straight(struct jps *jps, struct scan_node from, way_id way, double cost) {
    const bool is_horizontal = way == EAST || way == WEST;
    const int direction = way == EAST || way == SOUTH ? 1 : -1;
    const struct grid *grid = is_horizontal ? &jps->map.rows : &jps->map.columns;
    const node_id first = is_horizontal ? from.in_rows : from.in_columns;
    bool found = false;
    uint32_t distance = jump_length(grid, first, direction, &found);
    jps->scanned += distance;
    const struct node_set goals = is_horizontal ? jps->goals_in_rows : jps->goals_in_columns;
    const uint32_t to_goal = goals.count ? distance_to_goal(goals, first, direction) : UINT32_MAX;
    if (RARELY(to_goal < distance)) {
        distance = to_goal;
        found = true;
    }
    if (found)
        reach(jps, from.in_rows + distance * jps->space->offsets[way], way, cost + distance);
}

/* Goes along a diagonal, and jumps straight from each of its cells. The bitmaps in `leads` (see jump_map.h)
 * say which jumps can be skipped, but know nothing of the goal, so a jump along the goal's row or column is
 * always made. Such a jump also finds a goal on the diagonal itself, at a distance of 0. */
SPECIALISED void jump_diagonally(struct jps *jps, struct scan_node at, int dx, int dy, double cost) {
    const way_id horizontal = dx > 0 ? EAST : WEST;
    const way_id vertical = dy > 0 ? SOUTH : NORTH;
    const struct scan_map map = jps->map;
    const uint8_t *const leads[] = {jps->leads[horizontal], jps->leads[vertical]};
    const uint32_t goal_row = (uint32_t)(dy * (jps->estimate.boxes[0].low.y - jps->at.y));
    const uint32_t goal_column = (uint32_t)(dx * (jps->estimate.boxes[0].low.x - jps->at.x));
    uint32_t steps = 0;
    while (scan_step_diagonally(&map, &map.rows, &at, dx, dy)) {
        steps++;
        if (!leads[0] || bit_at(leads[0], at.in_rows) || steps == goal_row)
            jump_straight(jps, at, horizontal, cost + steps * SEARCH_ROOT_2);
        if (!leads[1] || bit_at(leads[1], at.in_rows) || steps == goal_column)
            jump_straight(jps, at, vertical, cost + steps * SEARCH_ROOT_2);
    }
    jps->work += (uint64_t)(leads[0] ? WORK_PER_DIAGONAL_STEP : WORK_PER_UNLED_STEP) * steps;
    /* The straight jumps that were skipped would have covered about a square with this diagonal. */
    jps->covered += leads[0] ? (uint64_t)steps * steps : 0;
}

static void expand(struct jps *jps, node_id node, way_id arrival, double cost) {
    const struct space *space = jps->space;
    jps->at = grid_point(&space->grid, node);
    const struct scan_node at = scan_node_at(&jps->map, jps->at);
    const uint32_t ways =
        (arrival == NO_ARRIVAL ? flat_ways(space, node) : flat_ways_after(space, node, arrival)).mask;
    jps->from = node;
    jps->scanned = 0;
    if (ways >> NORTH & 1)
        jump_straight(jps, at, NORTH, cost);
    if (ways >> EAST & 1)
        jump_straight(jps, at, EAST, cost);
    if (ways >> SOUTH & 1)
        jump_straight(jps, at, SOUTH, cost);
    if (ways >> WEST & 1)
        jump_straight(jps, at, WEST, cost);
    if (ways >> NORTH_EAST & 1)
        jump_diagonally(jps, at, 1, -1, cost);
    if (ways >> SOUTH_EAST & 1)
        jump_diagonally(jps, at, 1, 1, cost);
    if (ways >> SOUTH_WEST & 1)
        jump_diagonally(jps, at, -1, 1, cost);
    if (ways >> NORTH_WEST & 1)
        jump_diagonally(jps, at, -1, -1, cost);
    jps->work += WORK_PER_JUMP_POINT + WORK_PER_SCANNED_WORD * jps->scanned / BITS_PER_LOAD;
    jps->covered += jps->scanned;
}

/* ---- The search ---- */

/* Marks the result as solved, and builds its path by joining each jump point to the next with a diagonal run
 * and then a straight one. */
static bool finish(struct jps *jps, node_id goal) {
    struct result *result = jps->result;
    node_list *chain = &jps->chain;
    chain->count = 0;
    for (node_id node = goal; node != NO_NODE; node = slot_for(&jps->table, node)->parent)
        if (!LIST_PUSH(jps->run->pool, chain, node))
            return false;
    result->path.start = chain->items[chain->count - 1];
    for (size_t i = chain->count - 1; i > 0; i--) {
        const maze_point from = grid_point(&jps->space->grid, chain->items[i]);
        const maze_point to = grid_point(&jps->space->grid, chain->items[i - 1]);
        if (!path_push_bend(&result->path, to.x - from.x, to.y - from.y, true))
            return false;
    }
    result->outcome = MAZE_SOLVED;
    return true;
}

/* Uses the prepared jump map or, if there is none, transposes the grid now. */
static bool take_map(struct jps *jps, size_t goal_count) {
    const struct jump_map *prepared = jps->run->prepared;
    for (way_id way = NORTH; way <= WEST; way++)
        jps->leads[way] = prepared && goal_count == 1 ? prepared->leads[way] : NULL;
    if (prepared) {
        jps->map = prepared->scan;
        return true;
    }
    grid_release_bitmap(jps->run->pool, jps->own_map.columns.bits);
    jps->own_map = (struct scan_map){.rows = jps->space->grid};
    if (!scan_map_transpose(&jps->own_map, jps->run->pool))
        return false;
    jps->map = jps->own_map;
    return true;
}

static bool begin(struct jps *jps, const struct problem *problem) {
    /* The table starts with 2^FIRST_BITS slots. A jump seldom raises the key by more than USUAL_DETOUR. */
    enum { FIRST_BITS = 9, USUAL_DETOUR = 64 };
    struct pool *pool = jps->run->pool;
    if (!take_map(jps, problem->goals.count) ||
        !node_table_reset(&jps->table, pool, sizeof(struct jump_point), FIRST_BITS))
        return false;
    jps->transposed_goals.count = 0;
    for (size_t i = 0; i < problem->goals.count; i++) {
        const maze_point goal = grid_point(&jps->map.rows, problem->goals.items[i]);
        if (!LIST_PUSH(pool, &jps->transposed_goals, scan_node_at(&jps->map, goal).in_columns))
            return false;
    }
    jps->goals_in_rows = problem->goals;
    jps->goals_in_columns = node_set_make(&jps->transposed_goals);
    estimate_set_up(&jps->estimate, jps->space, HEURISTIC_OCTILE, problem->goals);
    jps->estimate.scale = 1; /* the search counts length, whatever the one price is */
    jps->used = 0;
    jps->from = NO_NODE;
    jps->failed = false;
    frontier_reset(&jps->frontier, pool,
                   estimate_from(&jps->estimate, jps->space, SHAPE_FLAT, problem->starts.items[0]),
                   (struct key_steps){0, USUAL_DETOUR});
    for (size_t i = 0; i < problem->starts.count; i++)
        reach(jps, problem->starts.items[i], NO_ARRIVAL, 0);
    return true;
}

/* The budget grows with the cells that the jumps have covered. A little work is allowed in any case, since
 * the first few jumps say little about the rest. */
static bool is_over_budget(const struct jps *jps) {
    const struct budget *budget = &jps->run->budget;
    return exceeds(jps->work, budget->work) ||
           (budget->work_per_cell && jps->work > WORK_OF_A_TRIAL + budget->work_per_cell * jps->covered);
}

/* Runs A* over the jump points, looking only for paths of up to `most_length`. */
static bool search(struct jps *jps, const struct problem *problem, double most_length) {
    const struct space *space = problem->space;
    const struct solver_run *run = jps->run;
    struct result *result = jps->result;
    jps->space = space;
    if (!begin(jps, problem))
        return false;
    while (!jps->failed) {
        struct entry entry;
        const enum pop pop = frontier_pop(&jps->frontier, &entry);
        if (pop != POP_DONE || entry.key > most_length)
            return pop != POP_FAILED;
        const double cost = slot_for(&jps->table, entry.node)->cost;
        if (entry.key > cost + estimate_from(&jps->estimate, space, SHAPE_FLAT, entry.node))
            continue; /* the entry is stale: the node has been reached more cheaply since */
        if (is_over_budget(jps)) {
            result->outcome = MAZE_UNSOLVED;
            return true;
        }
        result->expanded++;
        report_event(run, space, SHAPE_FLAT, MAZE_EVENT_EXPLORED, entry.node, cost * space->cheapest);
        if (node_set_has(problem->goals, entry.node))
            return finish(jps, entry.node);
        expand(jps, entry.node, entry.way, cost);
    }
    return false;
}

/* Searches ever larger crops, for as long as they are a small part of the grid. A path no longer than the
 * radius cannot leave the crop, so a path found there is a cheapest one. */
static bool search_crops(struct jps *jps, const struct problem *problem) {
    enum { LEAST_RADIUS = 32 };
    const double growth = 4;
    const struct grid *grid = &problem->space->grid;
    struct result *result = jps->result;
    struct estimate to_goals;
    estimate_set_up(&to_goals, problem->space, HEURISTIC_OCTILE, problem->goals);
    to_goals.scale = 1;
    double radius = 2 * estimate_from(&to_goals, problem->space, SHAPE_FLAT, problem->starts.items[0]) +
                    (jps->run->tuning.is_eager ? 1 : LEAST_RADIUS);
    while (result->outcome == MAZE_NO_PATH) {
        const struct bounds box = crop_box(problem, radius);
        const double cells = (box.high.x - box.low.x + 1.0) * (box.high.y - box.low.y + 1.0);
        if (cells * growth > (double)grid->width * grid->height)
            break;
        if (!crop_make(&jps->crop, problem, box, jps->run->pool) ||
            (jps->crop.problem.goals.count && !search(jps, &jps->crop.problem, radius)))
            return false;
        radius *= growth;
    }
    if (result->outcome == MAZE_SOLVED) {
        result->path.start = crop_to_grid(&jps->crop, grid, result->path.start);
        result->short_cuts |= CUT_CROP;
    }
    return true;
}

static bool solve(const struct problem *problem, const struct solver_run *run, struct result *result) {
    struct jps *jps = run->scratch;
    jps->run = run;
    jps->result = result;
    jps->work = jps->covered = 0;
    const bool succeeded = (run->prepared || !may_take(run, CUT_CROP) || search_crops(jps, problem)) &&
                           (result->outcome != MAZE_NO_PATH || search(jps, problem, (double)INFINITY));
    result->work += jps->work;
    return succeeded;
}

static const char *objection(const struct space *space) {
    if (space_has_canonical_paths(space))
        return NULL;
    if (space->inner)
        return "cannot count --turn-cost";
    if (space->puzzle)
        return "cannot follow --one-way, --portals or --wrap";
    if (!space_promises(space, IS_FLAT))
        return "needs a flat grid whose walls are cells";
    if (!space->diagonals)
        return "needs --moves=8";
    return space->movement.corners != MAZE_CUT_NEVER ? "needs --cut-corners=never"
                                                     : "needs every cell to cost the same";
}

const struct solver jps_solver = {
    .choice = {"jps", .summary = "jump point search: A* that skips open ground"},
    .exactness = ALWAYS_EXACT,
    .scratch_size = sizeof(struct jps),
    .solve = solve,
    .objection = objection,
    .short_cut_names = (const char *const[]){"crop"},
};

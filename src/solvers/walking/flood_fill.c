/* The micromouse's method: take every wall that has not been seen to be absent, head for the goal by the
 * fewest steps, and plan again when a wall is in the way.
 *
 * A mouse floods its whole map with distances for each plan. Adaptive A* finds a plan as short, and takes far
 * less time in a large maze: new walls only lengthen distances, so what one search learns of them bounds the
 * next. */
#include "model/frontier.h"
#include "solvers/table.h"
#include "solvers/trail.h"
#include "solvers/walking/walker.h"

#include <stdlib.h>

/* The part of a row or a column in which walls have been seen. It is empty if `low` is the greater. */
struct span {
    int32_t low, high;
};

struct mouse {
    struct walker walker;
    LIST(uint8_t) walls;     /* for each cell, a bit for each side where one has been seen */
    LIST(uint32_t) learned;  /* and the least that its distance to a goal can be */
    struct estimate to_goal; /* in steps */
    LIST(struct span) spans; /* of each row, and then of each column */
    struct frontier frontier;
    struct trail trail;
    entry_list explored; /* by the last search, with their distances from the mouse */
    struct path plan;
};

static const struct space *space_of(const struct mouse *mouse) {
    return mouse->walker.problem->space;
}

/* It knows how large the maze is. */
static bool clear_map(struct mouse *mouse) {
    const struct space *space = space_of(mouse);
    const struct grid *grid = &space->grid;
    struct pool *pool = mouse->walker.run->pool;
    if (!LIST_RESERVE(pool, &mouse->walls, space->nodes) ||
        !LIST_RESERVE(pool, &mouse->learned, space->nodes))
        return false;
    const size_t lines = (size_t)grid->height + (size_t)grid->width;
    if (!LIST_RESERVE(pool, &mouse->spans, lines))
        return false;
    for (size_t i = 0; i < lines; i++)
        mouse->spans.items[i] = (struct span){INT32_MAX, -1};
    uint8_t *walls = memset(mouse->walls.items, 0, space->nodes);
    memset(mouse->learned.items, 0, space->nodes * sizeof *mouse->learned.items);
    for (int32_t x = 0; x < grid->width; x++) {
        walls[grid_node_xy(grid, x, 0)] |= 1U << NORTH;
        walls[grid_node_xy(grid, x, grid->height - 1)] |= 1U << SOUTH;
    }
    for (int32_t y = 0; y < grid->height; y++) {
        walls[grid_node_xy(grid, 0, y)] |= 1U << WEST;
        walls[grid_node_xy(grid, grid->width - 1, y)] |= 1U << EAST;
    }
    estimate_set_up(&mouse->to_goal, space, HEURISTIC_MANHATTAN, mouse->walker.problem->goals);
    mouse->to_goal.scale = 1;
    mouse->plan.pool = pool;
    return true;
}

static void widen_spans(struct mouse *mouse, node_id cell) {
    const struct grid *grid = &space_of(mouse)->grid;
    const maze_point at = grid_point(grid, cell);
    struct span *row = &mouse->spans.items[at.y];
    struct span *column = &mouse->spans.items[grid->height + at.x];
    *row = (struct span){MIN(row->low, at.x), MAX(row->high, at.x)};
    *column = (struct span){MIN(column->low, at.y), MAX(column->high, at.y)};
}

/* A wall that fills a cell is a wall to all four of its neighbours. */
static void look_around(struct mouse *mouse) {
    const struct space *space = space_of(mouse);
    const node_id at = mouse->walker.at;
    uint8_t *walls = mouse->walls.items;
    widen_spans(mouse, at);
    for (uint32_t unknown = ~walker_look(&mouse->walker) & ~(uint32_t)walls[at] & 15; unknown;
         unknown &= unknown - 1) {
        const way_id way = lowest_bit(unknown);
        const node_id beyond = at + space->offsets[way];
        walls[at] |= (uint8_t)(1U << way);
        walls[beyond] |= (uint8_t)(1U << opposite(way));
        if (space->grid.east)
            continue;
        widen_spans(mouse, beyond);
        for (way_id side = NORTH; side <= WEST; side++)
            walls[beyond + space->offsets[side]] |= (uint8_t)(1U << opposite(side));
    }
}

static double steps_from(const struct mouse *mouse, node_id cell) {
    const uint32_t learned = mouse->learned.items[cell];
    return learned ? learned
                   : estimate_by(&mouse->to_goal, HEURISTIC_MANHATTAN, SHAPE_FLAT,
                                 grid_point(&space_of(mouse)->grid, cell));
}

static bool is_clear(struct span span, int32_t from, int32_t to) {
    return MAX(from, to) < span.low || MIN(from, to) > span.high;
}

/* Whether the rest of a plan needs no search: the cell is a goal, or one is as near as was hoped, by two
 * straight lines over ground that has not been seen. */
static bool is_as_good_as_there(const struct mouse *mouse, node_id cell) {
    const struct node_set goals = mouse->walker.problem->goals;
    const struct grid *grid = &space_of(mouse)->grid;
    const struct span *rows = mouse->spans.items;
    const struct span *columns = rows + grid->height;
    const maze_point at = grid_point(grid, cell);
    for (size_t i = 0; i < MIN(goals.count, MOST_BOXES); i++) {
        const maze_point to = grid_point(grid, goals.items[i]);
        if (((is_clear(rows[at.y], at.x, to.x) && is_clear(columns[to.x], at.y, to.y)) ||
             (is_clear(columns[at.x], at.y, to.y) && is_clear(rows[to.y], at.x, to.x))) &&
            abs(to.x - at.x) + abs(to.y - at.y) == steps_from(mouse, cell))
            return true;
    }
    return node_set_has(goals, cell);
}

static bool offer_neighbours(struct mouse *mouse, node_id cell, double steps) {
    for (uint32_t open = ~(uint32_t)mouse->walls.items[cell] & 15; open; open &= open - 1) {
        const way_id way = lowest_bit(open);
        const node_id next = cell + space_of(mouse)->offsets[way];
        if (!trail_has(&mouse->trail, next) &&
            !frontier_push(&mouse->frontier,
                           (struct entry){steps + 1 + steps_from(mouse, next), next, FIRST_WAY_MARK + way}))
            return false;
    }
    return true;
}

/* The plan may stop short of the goal. Leaves it empty if the walls that it has seen shut it off from every
 * goal. */
static bool make_plan(struct mouse *mouse) {
    struct pool *pool = mouse->walker.run->pool;
    struct entry entry = {steps_from(mouse, mouse->walker.at), mouse->walker.at, START_MARK};
    path_begin(&mouse->plan, space_of(mouse), entry.node);
    frontier_reset(&mouse->frontier, pool, entry.key, (struct key_steps){1, 2});
    mouse->explored.count = 0;
    if (!trail_reset(&mouse->trail, pool, space_of(mouse)))
        return false;
    enum pop pop = POP_DONE;
    for (; pop == POP_DONE; pop = frontier_pop(&mouse->frontier, &entry)) {
        if (trail_has(&mouse->trail, entry.node))
            continue;
        trail_set(&mouse->trail, SHAPE_FLAT, entry.node, entry.way);
        if (is_as_good_as_there(mouse, entry.node))
            break;
        const double steps = entry.key - steps_from(mouse, entry.node);
        if (!LIST_PUSH(pool, &mouse->explored, ((struct entry){steps, entry.node, 0})) ||
            !offer_neighbours(mouse, entry.node, steps))
            return false;
    }
    if (pop != POP_DONE)
        return pop == POP_EMPTY;
    for (const struct entry *cell = mouse->explored.items; cell != LIST_END(&mouse->explored); cell++)
        mouse->learned.items[cell->node] = (uint32_t)(entry.key - cell->key);
    return trail_append(&mouse->trail, entry.node, FORWARD, &mouse->plan);
}

static bool walk(struct walker *walker) {
    struct mouse *mouse = walker->run->scratch;
    if (!clear_map(mouse))
        return false;
    look_around(mouse);
    while (!walker_has_arrived(walker)) {
        if (!make_plan(mouse))
            return false;
        if (path_steps(&mouse->plan) == 0)
            return true;
        for (size_t step = 0;
             step < path_steps(&mouse->plan) && walker_look(walker) >> path_way(&mouse->plan, step) & 1;
             step++) {
            if (!walker_step(walker, path_way(&mouse->plan, step)))
                return false;
            look_around(mouse);
        }
    }
    return true;
}

static bool solve(const struct problem *problem, const struct solver_run *run, struct result *result) {
    return walker_solve(problem, run, result, walk, MAZE_NO_PATH);
}

const struct solver flood_fill_solver = {
    .choice = {"flood-fill", .summary = "walks and plans again, as a micromouse does", .alias = "micromouse",
               .traits = TRAIT(TEACHING)},
    .exactness = NEVER_EXACT,
    .scratch_size = sizeof(struct mouse),
    .solve = solve,
    .work_per_expansion = WORK_PER_FLOOD_FILL_STEP,
    .objection = walker_objection,
};

/* The solvers that walk, as a person or a robot inside the maze would. A walker stands in one cell, sees
 * only which of its four sides are open, and moves a step at a time. Its path is the walk so far with
 * every loop erased. */
#include "base/limits.h"
#include "model/frontier.h"
#include "solvers/table.h"
#include "solvers/trail.h"
#include <stdlib.h>

/* ---- The walker ---- */

/* A set of the sides of a cell has a bit for each straight way. */
enum { ALL_SIDES = 15 };

/* The scratch of each solver in this file begins with a walker. */
struct walker {
    const struct problem *problem;
    const struct solver_run *run;
    struct result *result;
    node_id at;
    uint64_t steps;
    bool shows_erasure;       /* the cells of each erased loop are reported as abandoned */
    LIST(uint8_t) is_on_path; /* a bit for each cell */
    /* A byte for each cell, in which each method notes where it has been. The marks last from one start to
     * the next, so that no walk repeats one that has failed. A lone walk may do without them. */
    LIST(uint8_t) marks;
};

/* Walks until the walker arrives or has nothing more to try. Returns false only when memory runs out. */
typedef bool walking_method(struct walker *walker);

/* A bit for each open side of the walker's cell. */
static inline uint32_t walker_look(const struct walker *walker) {
    const struct space *space = walker->problem->space;
    return shape_of(space) == SHAPE_FLAT ? flat_ways(space, walker->at).mask
                                         : open_sides(&space->grid, walker->at);
}

static inline bool walker_has_arrived(const struct walker *walker) {
    return node_set_has(walker->problem->goals, walker->at);
}

static const char *walker_objection(const struct space *space) {
    if (space->puzzle)
        return "cannot follow --one-way, --portals or --wrap";
    if (!space_promises(space, IS_PLANAR))
        return "walks only in a flat grid";
    return space->diagonals ? "walks only with --moves=4" : NULL;
}

static void walker_report(const struct walker *walker, maze_event event, node_id cell) {
    report_event(walker->run, walker->problem->space, SHAPE_ANY, event, cell, (double)walker->steps);
}

/* Steps through an open side. A step onto a cell of the path erases the loop that it closes. */
static bool walker_step(struct walker *walker, way_id way) {
    const node_id *offsets = walker->problem->space->offsets;
    struct path *path = &walker->result->path;
    assert(walker_look(walker) >> way & 1);
    const node_id to = walker->at + offsets[way];
    if (!bit_at(walker->is_on_path.items, to)) {
        if (!path_push(path, way))
            return false;
        set_bit(walker->is_on_path.items, to);
        walker->at = to;
    }
    for (; walker->at != to; walker->at -= offsets[path->ways.items[--path->ways.count]]) {
        clear_bit(walker->is_on_path.items, walker->at);
        if (walker->shows_erasure)
            walker_report(walker, MAZE_EVENT_ABANDONED, walker->at);
    }
    walker->steps++;
    walker_report(walker, MAZE_EVENT_WALKED, to);
    return true;
}

static bool walker_clear_marks(struct walker *walker) {
    const node_id nodes = walker->problem->space->nodes;
    if (!LIST_RESERVE(walker->run->pool, &walker->marks, nodes))
        return false;
    memset(walker->marks.items, 0, nodes);
    walker->marks.count = nodes;
    return true;
}

/* Takes the walker's path out of `is_on_path`. */
static void walker_forget_path(struct walker *walker) {
    for (struct path_walk walk = walk_of(&walker->result->path, walker->problem->space); walk_next(&walk);)
        clear_bit(walker->is_on_path.items, walk.node);
}

/* Walks from each start in turn. If no walk arrives, the outcome is `failure`. */
static bool walker_solve(const struct problem *problem, const struct solver_run *run, struct result *result,
                         walking_method *method, maze_outcome failure) {
    struct walker *walker = run->scratch;
    const size_t bytes = problem->space->nodes / 8 + 1;
    *walker = (struct walker){problem, run, result, NO_NODE, 0, true, walker->is_on_path, walker->marks};
    walker->marks.count = 0;
    if (!LIST_RESERVE(run->pool, &walker->is_on_path, bytes) ||
        (problem->starts.count > 1 && !walker_clear_marks(walker)))
        return false;
    memset(walker->is_on_path.items, 0, bytes);
    result->outcome = failure;
    for (size_t i = 0; i < problem->starts.count && result->outcome != MAZE_SOLVED; i++) {
        walker->at = problem->starts.items[i];
        walker->steps = 0;
        set_bit(walker->is_on_path.items, walker->at);
        path_begin(&result->path, problem->space, walker->at);
        walker_report(walker, MAZE_EVENT_WALKED, walker->at);
        if (!method(walker))
            return false;
        result->expanded += walker->steps;
        if (walker_has_arrived(walker))
            result->outcome = MAZE_SOLVED;
        else
            walker_forget_path(walker);
    }
    return true;
}

/* ---- The wall follower ----
 *
 * Keep one hand on the wall. This finds any goal that touches the same wall as the hand does. */

/* The value of a hand is its number of quarter turns clockwise from straight ahead. */
enum hand { RIGHT = 1, LEFT = 3 };

/* Turns toward the hand if that side is open, and otherwise as little away from the hand as possible. */
static way_id next_way(uint32_t sides, way_id heading, enum hand hand) {
    way_id way = (heading + hand) % 4;
    while (!(sides >> way & 1))
        way = (way + 4 - hand) % 4;
    return way;
}

static bool follow_wall(struct walker *walker, enum hand hand) {
    /* With no wall beside it the walker would only go in a circle, so it first walks north to a wall. */
    while (walker_look(walker) == ALL_SIDES && !walker_has_arrived(walker))
        if (!walker_step(walker, NORTH))
            return false;
    if (!walker_look(walker) || walker_has_arrived(walker))
        return true;
    const node_id first_cell = walker->at;
    const way_id wall = lowest_bit(~walker_look(walker));
    const way_id first_way = next_way(walker_look(walker), (wall + 4 - hand) % 4, hand);
    /* Each step can follow only one other step, so a walk that never arrives must come back to
     * its first step. For the same reason, a step that an earlier walk has marked leads round that walk. */
    uint8_t *marks = walker->marks.count ? walker->marks.items : NULL;
    if (marks && marks[first_cell] >> first_way & 1)
        return true;
    way_id way = first_way;
    do {
        if (marks)
            marks[walker->at] |= (uint8_t)(1U << way);
        if (!walker_step(walker, way))
            return false;
        way = next_way(walker_look(walker), way, hand);
    } while (!walker_has_arrived(walker) && (walker->at != first_cell || way != first_way));
    return true;
}

static bool follow_left_wall(struct walker *walker) {
    return follow_wall(walker, LEFT);
}

static bool follow_right_wall(struct walker *walker) {
    return follow_wall(walker, RIGHT);
}

static bool solve_by_left(const struct problem *problem, const struct solver_run *run,
                          struct result *result) {
    return walker_solve(problem, run, result, follow_left_wall, MAZE_GAVE_UP);
}

static bool solve_by_right(const struct problem *problem, const struct solver_run *run,
                           struct result *result) {
    return walker_solve(problem, run, result, follow_right_wall, MAZE_GAVE_UP);
}

const struct solver left_hand_solver = {
    .choice = {"left-hand", .summary = "walks with its left hand on the wall", .alias = "wall-follower",
               .traits = TRAIT(TEACHING)},
    .exactness = NEVER_EXACT,
    .scratch_size = sizeof(struct walker),
    .solve = solve_by_left,
    .work_per_expansion = WORK_PER_WALL_FOLLOWER_STEP,
    .objection = walker_objection,
    .may_give_up = true,
};

const struct solver right_hand_solver = {
    .choice = {"right-hand", .summary = "walks with its right hand on the wall", .traits = TRAIT(TEACHING)},
    .exactness = NEVER_EXACT,
    .scratch_size = sizeof(struct walker),
    .solve = solve_by_right,
    .work_per_expansion = WORK_PER_WALL_FOLLOWER_STEP,
    .objection = walker_objection,
    .may_give_up = true,
};

/* ---- Trémaux's method ----
 *
 * Mark each passage as you walk it. If a new passage leads to a place that has marks, turn back. Otherwise
 * take a passage with no mark, or else the passage with one mark. No passage is taken a third time. */

/* Each cell has a byte of marks. The low four bits say which of its passages have at least one mark, and
 * the high four say which have two. A walk that fails leaves two on every passage that it can reach, so a
 * later walk among them ends at once. */
enum { SECOND_MARKS = 4 };

static void add_mark(uint8_t *marks, way_id side) {
    assert(!(*marks >> SECOND_MARKS >> side & 1));
    *marks |= (uint8_t)(1U << (*marks >> side & 1 ? SECOND_MARKS + side : side));
}

static bool take_passage(struct walker *walker, uint8_t *marks, way_id way) {
    add_mark(&marks[walker->at], way);
    add_mark(&marks[walker->at + walker->problem->space->offsets[way]], opposite(way));
    return walker_step(walker, way);
}

static bool walk_by_tremaux(struct walker *walker) {
    const struct space *space = walker->problem->space;
    if (!walker->marks.count && !walker_clear_marks(walker))
        return false;
    uint8_t *marks = walker->marks.items;
    walker->shows_erasure = false; /* the second marks show what has been abandoned instead */
    while (!walker_has_arrived(walker)) {
        const uint32_t unmarked = walker_look(walker) & ~(uint32_t)marks[walker->at];
        const uint32_t marked_once = walker_look(walker) & ~((uint32_t)marks[walker->at] >> SECOND_MARKS);
        if (!marked_once)
            return true;
        if (!unmarked)
            walker_report(walker, MAZE_EVENT_ABANDONED, walker->at);
        const way_id way = lowest_bit(unmarked ? unmarked : marked_once);
        const bool must_turn_back = unmarked && marks[walker->at + space->offsets[way]];
        if (!take_passage(walker, marks, way) ||
            (must_turn_back && !take_passage(walker, marks, opposite(way))))
            return false;
    }
    return true;
}

static bool solve_by_tremaux(const struct problem *problem, const struct solver_run *run,
                             struct result *result) {
    return walker_solve(problem, run, result, walk_by_tremaux, MAZE_NO_PATH);
}

const struct solver tremaux_solver = {
    .choice = {"tremaux", .summary = "walks, and marks each passage that it takes", .alias = "trémaux",
               .traits = TRAIT(TEACHING)},
    .exactness = NEVER_EXACT,
    .scratch_size = sizeof(struct walker),
    .solve = solve_by_tremaux,
    .work_per_expansion = WORK_PER_TREMAUX_STEP,
    .objection = walker_objection,
};

/* ---- Flood fill ----
 *
 * This is the micromouse's method: assume that every wall not yet seen is absent, head for the goal by the
 * fewest steps, and plan again when a wall is in the way.
 *
 * A real mouse floods its whole map with distances for each plan. Adaptive A* finds a plan as short in far
 * less time. New walls only lengthen distances, so the distances that one search learns are estimates for
 * the next. */

/* The part of a row or a column in which walls have been seen. It is empty if `low` is the greater. */
struct seen_span {
    int32_t low, high;
};

struct mouse {
    struct walker walker;
    LIST(uint8_t) walls;          /* for each cell, a bit for each side where one has been seen */
    LIST(uint32_t) learned;       /* for each cell, a lower bound on its distance to a goal, or 0 */
    struct estimate to_goal;      /* in steps */
    LIST(struct seen_span) spans; /* of each row, and then of each column */
    struct frontier frontier;
    struct trail trail;
    entry_list explored; /* by the last search, with their distances from the mouse */
    struct path plan;
    uint64_t searched; /* how many cells all the searches of this solve have explored */
};

static const struct space *space_of(const struct mouse *mouse) {
    return mouse->walker.problem->space;
}

/* Forgets every wall but the outer ones, since the mouse knows how large the maze is. */
static bool clear_map(struct mouse *mouse, const struct problem *problem, struct pool *pool) {
    const struct space *space = problem->space;
    const struct grid *grid = &space->grid;
    if (!LIST_RESERVE(pool, &mouse->walls, space->nodes) ||
        !LIST_RESERVE(pool, &mouse->learned, space->nodes))
        return false;
    const size_t lines = (size_t)grid->height + (size_t)grid->width;
    if (!LIST_RESERVE(pool, &mouse->spans, lines))
        return false;
    for (size_t i = 0; i < lines; i++)
        mouse->spans.items[i] = (struct seen_span){INT32_MAX, -1};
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
    estimate_set_up(&mouse->to_goal, space, HEURISTIC_MANHATTAN, problem->goals);
    mouse->to_goal.scale = 1;
    mouse->plan.pool = pool;
    return true;
}

static void widen_spans(struct mouse *mouse, node_id cell) {
    const struct grid *grid = &space_of(mouse)->grid;
    const maze_point at = grid_point(grid, cell);
    struct seen_span *row = &mouse->spans.items[at.y];
    struct seen_span *column = &mouse->spans.items[grid->height + at.x];
    *row = (struct seen_span){MIN(row->low, at.x), MAX(row->high, at.x)};
    *column = (struct seen_span){MIN(column->low, at.y), MAX(column->high, at.y)};
}

/* Records the walls around the mouse. A wall that fills a cell is a wall to all four of
 * that cell's neighbours. */
static void look_around(struct mouse *mouse) {
    const struct space *space = space_of(mouse);
    const node_id at = mouse->walker.at;
    uint8_t *walls = mouse->walls.items;
    widen_spans(mouse, at);
    for (uint32_t unknown = ~walker_look(&mouse->walker) & ~(uint32_t)walls[at] & ALL_SIDES; unknown;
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

/* Estimates the steps from a cell to the nearest goal. */
static double steps_from(const struct mouse *mouse, node_id cell) {
    const uint32_t learned = mouse->learned.items[cell];
    return learned ? learned
                   : estimate_by(&mouse->to_goal, HEURISTIC_MANHATTAN, SHAPE_FLAT,
                                 grid_point(&space_of(mouse)->grid, cell));
}

static bool is_clear(struct seen_span span, int32_t from, int32_t to) {
    return MAX(from, to) < span.low || MIN(from, to) > span.high;
}

/* Whether the search can stop at this cell: either the cell is a goal, or two straight lines over unseen
 * ground lead to a goal in exactly the estimated number of steps. */
static bool needs_no_more_search(const struct mouse *mouse, node_id cell) {
    const struct node_set goals = mouse->walker.problem->goals;
    const struct grid *grid = &space_of(mouse)->grid;
    const struct seen_span *rows = mouse->spans.items;
    const struct seen_span *columns = rows + grid->height;
    const maze_point at = grid_point(grid, cell);
    for (size_t i = 0; i < MIN(goals.count, MOST_BOXES); i++) {
        const maze_point to = grid_point(grid, goals.items[i]);
        const bool is_clear_across_first =
            is_clear(rows[at.y], at.x, to.x) && is_clear(columns[to.x], at.y, to.y);
        const bool is_clear_down_first =
            is_clear(columns[at.x], at.y, to.y) && is_clear(rows[to.y], at.x, to.x);
        if ((is_clear_across_first || is_clear_down_first) &&
            abs(to.x - at.x) + abs(to.y - at.y) == steps_from(mouse, cell))
            return true;
    }
    return node_set_has(goals, cell);
}

static bool offer_neighbours(struct mouse *mouse, node_id cell, double steps) {
    for (uint32_t open = ~(uint32_t)mouse->walls.items[cell] & ALL_SIDES; open; open &= open - 1) {
        const way_id way = lowest_bit(open);
        const node_id next = cell + space_of(mouse)->offsets[way];
        if (!trail_has(&mouse->trail, next) &&
            !frontier_push(&mouse->frontier,
                           (struct entry){steps + 1 + steps_from(mouse, next), next, FIRST_WAY_MARK + way}))
            return false;
    }
    return true;
}

/* Plans a walk toward the nearest goal, which may stop short where the rest needs no search. The plan is
 * empty if the walls seen so far shut the mouse off from every goal. */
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
        if (needs_no_more_search(mouse, entry.node))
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

/* Counts the last search, and fails if the searches have passed their limit. */
static bool count_search(struct mouse *mouse) {
    const struct grid *grid = &space_of(mouse)->grid;
    const uint64_t cells = (uint64_t)grid->width * (uint64_t)grid->height;
    mouse->searched += mouse->explored.count;
    return cells <= SMALL_MOUSE_MAZE_CELLS || mouse->searched <= cells + MOST_REPLANNED_CELLS ||
           FAIL(mouse->walker.run->pool->error, MAZE_OVER_LIMIT,
                "flood-fill's plans are over the limit for a maze of more than %d cells; --algo=tremaux "
                "walks a maze of any size",
                SMALL_MOUSE_MAZE_CELLS);
}

/* The search for a plan that failed has explored only cells that are shut off from every goal. */
static void mark_shut_off(struct mouse *mouse) {
    for (size_t i = 0; mouse->walker.marks.count && i < mouse->explored.count; i++)
        mouse->walker.marks.items[mouse->explored.items[i].node] = true;
}

static bool walk_by_flood_fill(struct walker *walker) {
    struct mouse *mouse = walker->run->scratch;
    if (walker->marks.count && walker->marks.items[walker->at])
        return true;
    look_around(mouse);
    while (!walker_has_arrived(walker)) {
        if (!make_plan(mouse) || !count_search(mouse))
            return false;
        if (path_steps(&mouse->plan) == 0) {
            mark_shut_off(mouse);
            return true;
        }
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

static bool solve_by_flood_fill(const struct problem *problem, const struct solver_run *run,
                                struct result *result) {
    struct mouse *mouse = run->scratch;
    mouse->searched = 0;
    /* What the mouse has seen stays true, so it keeps its map from one start to the next. */
    return clear_map(mouse, problem, run->pool) &&
           walker_solve(problem, run, result, walk_by_flood_fill, MAZE_NO_PATH);
}

const struct solver flood_fill_solver = {
    .choice = {"flood-fill", .summary = "walks and plans again, as a micromouse does", .alias = "micromouse",
               .traits = TRAIT(TEACHING)},
    .exactness = NEVER_EXACT,
    .scratch_size = sizeof(struct mouse),
    .solve = solve_by_flood_fill,
    .work_per_expansion = WORK_PER_FLOOD_FILL_STEP,
    .objection = walker_objection,
};

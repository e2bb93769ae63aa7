/* Breadth-first search, a layer at a time, so that its queue is never longer than two layers. */
#include "solvers/family_tree.h"
#include "solvers/table.h"
#include "solvers/trail.h"

enum { CUT_FAMILY_TREE = 1 };

/* A search remembers its way back by a trail or, on a flat grid, by a family tree of 4 or 8 moves. */
enum { BY_TRAIL = 0 };

struct bfs {
    node_list layers[2];
    struct trail trail;
    struct family_tree tree;
};

static bool visit(const struct solver_run *run, node_list *layer, node_id node, uint32_t mark) {
    struct trail *trail = &((struct bfs *)run->scratch)->trail;
    report_event(run, trail->space, SHAPE_ANY, MAZE_EVENT_FRONTIER, node, 0);
    trail_set(trail, SHAPE_ANY, node, mark);
    return LIST_PUSH(run->pool, layer, node);
}

static bool expand_by_trail(const struct solver_run *run, const node_id *nodes, size_t count, node_list *next,
                            size_t depth) {
    const struct trail *trail = &((struct bfs *)run->scratch)->trail;
    for (size_t i = 0; i < count; i++) {
        report_event(run, trail->space, SHAPE_ANY, MAZE_EVENT_EXPLORED, nodes[i], (double)depth);
        struct arcs arcs = trail_onward(trail, SHAPE_ANY, nodes[i], FORWARD);
        for (struct arc arc; trail_next(trail, &arcs, &arc);)
            if (!visit(run, next, arc.to, FIRST_WAY_MARK + arc.way))
                return false;
    }
    return true;
}

/* Most nodes lie outside the range of the goals, and need no look-up. */
static inline size_t count_before_goal(struct node_set goals, const node_list *layer) {
    if (goals.count == 0)
        return layer->count;
    const node_id lowest = goals.items[0];
    const node_id spread = goals.items[goals.count - 1] - lowest;
    size_t count = 0;
    while (count < layer->count &&
           (layer->items[count] - lowest > spread || !node_set_has(goals, layer->items[count])))
        count++;
    return count;
}

static bool make_first_layer(const struct problem *problem, const struct solver_run *run, bool by_trail) {
    struct bfs *bfs = run->scratch;
    node_list *layer = &bfs->layers[0];
    layer->count = 0;
    bool made = by_trail ? trail_reset(&bfs->trail, run->pool, problem->space)
                         : family_tree_begin(&bfs->tree, run->pool, problem);
    for (size_t i = 0; i < problem->starts.count && made; i++)
        made = by_trail ? visit(run, layer, problem->starts.items[i], START_MARK)
                        : LIST_PUSH(run->pool, layer, problem->starts.items[i]);
    return made;
}

SPECIALISED bool breadth_first(const struct problem *problem, const struct solver_run *run, unsigned moves,
                               struct result *result) {
    struct bfs *bfs = run->scratch;
    node_list *layer = &bfs->layers[0];
    node_list *next = &bfs->layers[1];
    if (!make_first_layer(problem, run, moves == BY_TRAIL))
        return false;

    for (size_t depth = 0; layer->count; depth++) {
        const size_t count = count_before_goal(problem->goals, layer);
        next->count = 0;
        if (!(moves == BY_TRAIL ? expand_by_trail(run, layer->items, count, next, depth)
                                : family_tree_expand(&bfs->tree, moves, layer->items, count, next)))
            return false;
        result->expanded += count;
        if (count < layer->count) {
            const node_id goal = layer->items[count];
            result->expanded++;
            report_event(run, problem->space, SHAPE_ANY, MAZE_EVENT_EXPLORED, goal, (double)depth);
            return moves == BY_TRAIL ? trail_finish(&bfs->trail, goal, result)
                                     : family_tree_finish(&bfs->tree, moves, result);
        }
        node_list *const done = layer;
        layer = next;
        next = done;
    }
    return true;
}

static bool solve(const struct problem *problem, const struct solver_run *run, struct result *result) {
    if (!space_promises(problem->space, IS_FLAT) || !may_take(run, CUT_FAMILY_TREE))
        return breadth_first(problem, run, BY_TRAIL, result);
    result->short_cuts |= CUT_FAMILY_TREE;
    return problem->space->diagonals ? breadth_first(problem, run, 8, result)
                                     : breadth_first(problem, run, 4, result);
}

const struct solver bfs_solver = {
    .choice = {"bfs", .summary = "breadth first: the fewest steps"},
    .exactness = EXACT_IF_UNIFORM,
    .scratch_size = sizeof(struct bfs),
    .solve = solve,
    .work_per_expansion = WORK_PER_BFS_NODE,
    .short_cut_names = (const char *const[]){"family_tree"},
};

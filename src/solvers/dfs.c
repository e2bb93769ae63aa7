/* Depth-first search. It needs no stack: the trail says how to back up, and which way to try next. */
#include "solvers/table.h"
#include "solvers/trail.h"

/* Searches all that can be reached from one start. The outer loop visits a node, and the inner loop backs
 * up until some node has an arc left to try. */
SPECIALISED bool descend(const struct problem *problem, const struct solver_run *run, enum shape shape,
                         node_id node, struct result *result) {
    struct trail *trail = run->scratch;
    uint32_t mark = START_MARK;
    for (size_t depth = 0;; depth++) {
        trail_set(trail, shape, node, mark);
        result->expanded++;
        report_event(run, problem->space, shape, MAZE_EVENT_EXPLORED, node, (double)depth);
        if (node_set_has(problem->goals, node))
            return trail_finish(trail, node, result);

        struct arcs arcs = trail_onward(trail, shape, node, FORWARD);
        struct arc arc;
        for (; !trail_next(trail, &arcs, &arc); depth--) {
            if (mark == START_MARK)
                return true;
            const way_id tried = mark - FIRST_WAY_MARK;
            node = space_retrace(problem->space, shape, node, tried);
            mark = trail_mark(trail, shape, node);
            arcs = trail_onward(trail, shape, node, FORWARD);
            arcs_skip_through(&arcs, tried);
        }
        node = arc.to;
        mark = FIRST_WAY_MARK + arc.way;
    }
}

static bool solve(const struct problem *problem, const struct solver_run *run, struct result *result) {
    const enum shape shape = shape_of(problem->space);
    bool succeeded = trail_reset(run->scratch, run->pool, problem->space);
    for (size_t i = 0; i < problem->starts.count && succeeded && result->outcome != MAZE_SOLVED; i++) {
        const node_id start = problem->starts.items[i];
        if (trail_has(run->scratch, start))
            continue;
        succeeded = shape == SHAPE_FLAT ? descend(problem, run, SHAPE_FLAT, start, result)
                                        : descend(problem, run, SHAPE_ANY, start, result);
    }
    return succeeded;
}

const struct solver dfs_solver = {
    .choice = {"dfs", .summary = "depth first: some path"},
    .exactness = NEVER_EXACT,
    .scratch_size = sizeof(struct trail),
    .solve = solve,
    .work_per_expansion = WORK_PER_DFS_NODE,
};

#include "solvers/walking/walker.h"

const char *walker_objection(const struct space *space) {
    if (space->puzzle)
        return "cannot follow --one-way, --portals or --wrap";
    if (!space_promises(space, IS_PLANAR))
        return "walks only in a flat grid";
    return space->diagonals ? "walks only with --moves=4" : NULL;
}

void walker_report(const struct walker *walker, maze_event event, node_id cell) {
    report_event(walker->run, walker->problem->space, SHAPE_ANY, event, cell, (double)walker->steps);
}

bool walker_step(struct walker *walker, way_id way) {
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

bool walker_solve(const struct problem *problem, const struct solver_run *run, struct result *result,
                  walking_method *method, maze_outcome failure) {
    struct walker *walker = run->scratch;
    const size_t bytes = problem->space->nodes / 8 + 1;
    if (!LIST_RESERVE(run->pool, &walker->is_on_path, bytes))
        return false;
    result->outcome = failure;
    for (size_t i = 0; i < problem->starts.count && result->outcome != MAZE_SOLVED; i++) {
        *walker =
            (struct walker){problem, run, result, problem->starts.items[i], 0, true, walker->is_on_path};
        memset(walker->is_on_path.items, 0, bytes);
        set_bit(walker->is_on_path.items, walker->at);
        path_begin(&result->path, problem->space, walker->at);
        walker_report(walker, MAZE_EVENT_WALKED, walker->at);
        if (!method(walker))
            return false;
        result->expanded += walker->steps;
        if (walker_has_arrived(walker))
            result->outcome = MAZE_SOLVED;
    }
    return true;
}

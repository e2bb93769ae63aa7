#include "engine/inspect.h"

#include "engine/search.h"

const maze *search_maze(const maze_search *search, const maze *m) {
    return m->twin && search_result(search, m->twin) ? m->twin : m;
}

const struct result *search_result(const maze_search *search, const maze *m) {
    const bool is_of_maze = search && search->maze == m && search->edits == m->edits;
    return is_of_maze && search->result.outcome != MAZE_UNSOLVED ? &search->result : NULL;
}

/* A caller may free a maze and read another, which then has the same address, and pass the search for its
 * rules alone. So the result must also fit this maze. */
bool search_has_own_ends(const maze_search *search, const maze *m) {
    if (!search_result(search, m) || !search->had_own_ends)
        return false;
    const struct space *space = &search->space;
    if (m->graph || space->graph)
        return space->graph == m->graph && space->nodes == m->graph->count + 1;
    return space->grid.bits == m->grid.bits && space->grid.width == m->grid.width &&
           space->grid.height == m->grid.height && space->grid.depth == m->grid.depth &&
           grid_is_open(&m->grid, search->result.path.start);
}

bool search_problem(const maze_search *search, const maze *m, struct pool *pool, struct problem *problem) {
    struct space *space = pool_zeroed(pool, 1, sizeof *space);
    if (!space || !space_set_up(space, m, search ? &search->options.rules : &(struct rules){0}, pool->error))
        return false;
    if (search_has_own_ends(search, m)) {
        *problem = (struct problem){space, search->result.problem.starts, search->result.problem.goals};
        return true;
    }
    node_list starts = {0};
    node_list goals = {0};
    if (!list_starts(m, pool, &starts) || !list_goals(m, pool, &goals))
        return false;
    *problem = (struct problem){space, node_set_make(&starts), node_set_make(&goals)};
    return true;
}

/* The public calls that measure a maze by a search's rules, and solve nothing. */
#include "engine/measure/measure.h"
#include "engine/inspect.h"
#include "engine/search.h"
#include "model/headings.h"

static bool locate_starts(const maze *m, const maze_point *points, size_t count, struct pool *pool,
                          node_list *starts) {
    if (count == 0 && !list_starts(m, pool, starts))
        return false;
    if (count == 0 && starts->count == 0)
        explain_lack_of_start(m, pool->error);
    for (size_t i = 0; i < count; i++) {
        node_id start = NO_NODE;
        if (!locate_end(m, "start", points[i], &start, pool->error) || !LIST_PUSH(pool, starts, start))
            return false;
    }
    return starts->count > 0;
}

/* With turn costs a cell is reached once for each heading, and the first is the cheapest. */
static bool flood_into(struct flood *flood, const struct heading_space *headings, const struct rules *rules,
                       const maze *m, double *distances) {
    const maze_point size = maze_size(m);
    for (size_t i = 0, count = (size_t)size.x * (size_t)size.y * (size_t)size.z; i < count; i++)
        distances[i] = (double)INFINITY;
    for (struct entry entry; flood_next(flood, &entry);) {
        if (is_over_limit(rules, entry.key, flood->reached))
            continue;
        const maze_point at = point_of_node(m, heading_space_cell(headings, entry.node));
        double *distance =
            &distances[((size_t)at.z * (size_t)size.y + (size_t)at.y) * (size_t)size.x + (size_t)at.x];
        *distance = MIN(*distance, entry.key);
        flood_spread(flood, entry);
    }
    return !flood->has_failed;
}

static bool measure_from(maze_search *search, const maze *m, struct node_set starts, struct pool *scratch,
                         double *distances) {
    const struct rules rules = rules_for_exploring(search->options.rules);
    struct heading_space headings;
    node_list list = {0};
    struct node_set nodes;
    if (!search->measured_space)
        search->measured_space = pool_zeroed(&search->pool, 1, sizeof *search->measured_space);
    return search->measured_space &&
           refuse_rules(m, NULL, OBJECTIVE_RULES, "a map of distances", &search->error) &&
           space_set_up(search->measured_space, m, &rules, &search->error) &&
           heading_space_set_up(&headings, search->measured_space, starts, rules.turn_cost, &search->error) &&
           heading_space_nodes(&headings, starts, rules.facing, scratch, &list, &nodes) &&
           flood_begin(&search->flood, &search->pool, headings.space, nodes, cost_limit(&rules)) &&
           flood_into(&search->flood, &headings, &rules, m, distances);
}

maze_status maze_distances(maze_search *search, const maze *m, const maze_point *starts, size_t start_count,
                           double *distances) {
    struct pool scratch = {.error = &search->error};
    node_list cells = {0};
    m = start_count ? maze_around(m, starts[0]) : m;
    const bool succeeded = locate_starts(m, starts, start_count, &scratch, &cells) &&
                           measure_from(search, m, node_set_make(&cells), &scratch, distances);
    pool_release_all(&scratch);
    return status_of(succeeded, &search->error);
}

maze_status maze_analyze(maze_search *search, const maze *m, const maze_analysis **result) {
    *result = NULL;
    if (m->graph)
        return REFUSE(&search->error, "--analyze needs a grid");
    struct pool scratch = {.error = &search->error};
    const bool succeeded = analyse(&search->analysis, &scratch, search, search_maze(search, m));
    pool_release_all(&scratch);
    *result = succeeded ? &search->analysis : NULL;
    return status_of(succeeded, &search->error);
}

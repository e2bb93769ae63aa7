/* The public face of a guide. */
#include "solvers/guide/guide.h"

#include <stdlib.h>

maze_guide *maze_guide_new(const maze *m) {
    maze_guide *guide = calloc(1, sizeof *guide);
    if (guide) {
        guide->pool.error = &guide->error;
        guide->maze = m;
    }
    return guide;
}

void maze_guide_free(maze_guide *guide) {
    if (guide)
        pool_release_all(&guide->pool);
    free(guide);
}

void maze_search_set_guide(maze_search *search, const maze_guide *guide) {
    search->guide = guide;
    search->effort = search->solves = 0;
}

static void forget(maze_guide *guide) {
    const maze *m = guide->maze;
    pool_release_all(&guide->pool);
    *guide = (maze_guide){.pool.error = &guide->error, .maze = m};
}

static bool has_rules(const maze_guide *guide, struct rules rules) {
    return guide->stage != UNPREPARED && same_rules(guide->space.rules, rules);
}

static bool can_route(const maze_guide *guide) {
    return space_is_planar(&guide->space) && guide->space.grid.cheapest == guide->space.grid.dearest;
}

/* The part that costs about as much as reading the maze. */
static bool survey(maze_guide *guide, struct rules rules) {
    forget(guide);
    if (!space_set_up(&guide->space, guide->maze, rules, &guide->error))
        return false;
    guide->map.rows = guide->space.grid;
    guide->stage = SURVEYED;
    return (guide->space.graph || regions_find(&guide->regions, &guide->pool, &guide->space)) &&
           (!space_is_flat(&guide->space) || crossed_complete(&guide->map, &guide->pool)) &&
           (!space_has_canonical_paths(&guide->space) || find_leads(guide));
}

/* Both preparing and answering take longer the more links a subgoal has. */
static bool routing_pays(const maze_guide *guide, const maze_search *search, uint64_t solves) {
    enum { EFFORT_TO_PREPARE_A_LINK = 300, EFFORT_TO_ROUTE_A_LINK = 2000 };
    if (search->guide != guide || search->solves == 0)
        return true;
    const double degree = MAX(guide->degree, 1);
    const double saving = (double)search->effort / (double)search->solves - EFFORT_TO_ROUTE_A_LINK * degree;
    return saving * (double)solves >
           EFFORT_TO_PREPARE_A_LINK * degree * guide->ranks.count + guide->space.nodes;
}

static bool route_if_it_pays(maze_guide *guide, const maze_search *search, uint64_t solves) {
    if (guide->degree == 0 && routing_pays(guide, search, solves) &&
        !(subgoals_find(guide) && subgoals_sample(guide)))
        return false;
    if (!routing_pays(guide, search, solves))
        return true;
    guide->stage = ROUTED;
    return subgoals_link(guide) && contract_subgoals(guide) && place_landmarks(guide);
}

maze_status maze_guide_prepare(maze_guide *guide, maze_search *search, uint64_t solves) {
    bool prepared = has_rules(guide, search->rules) || survey(guide, search->rules);
    if (prepared && solves && guide->stage == SURVEYED && can_route(guide) &&
        search->solver_index == AUTO_SOLVER && search->heuristic == HEURISTIC_AUTO &&
        search->rules.turn_cost == 0)
        prepared = route_if_it_pays(guide, search, solves);
    if (prepared)
        return MAZE_OK;
    search->error = guide->error;
    forget(guide);
    return search->error.status;
}

maze_status maze_guide_prepare_for(maze_guide *guide, maze_search *search, size_t count, maze_query *solve,
                                   void *context) {
    enum { MOST_TRIALS = 12, QUERIES_A_TRIAL = 50 };
    maze_search_set_guide(search, guide);
    const maze_status surveyed = maze_guide_prepare(guide, search, 0);
    if (surveyed != MAZE_OK)
        return surveyed;
    const size_t trials = count ? MIN(count / QUERIES_A_TRIAL + 1, MOST_TRIALS) : 0;
    for (size_t i = 0; i < trials; i++)
        if (solve(context, search, (size_t)((2 * i + 1) * (uint64_t)count / (2 * trials))) == MAZE_BAD_OPTION)
            return MAZE_BAD_OPTION;
    return maze_guide_prepare(guide, search, search->solves ? count : 0);
}

maze_status maze_guide_prepare_as_needed(maze_guide *guide, maze_search *search) {
    return maze_guide_prepare(guide, search, search->guide == guide ? search->solves : 0);
}

const maze_guide *guide_in_use(const maze_search *search) {
    const maze_guide *guide = search->guide;
    return guide && guide->maze == search->maze && has_rules(guide, search->rules) ? guide : NULL;
}

bool guide_parts_ends(const maze_search *search) {
    const maze_guide *guide = guide_in_use(search);
    if (!guide || !guide->regions.labels || search->observer)
        return false;
    for (size_t i = 0; i < search->goals.count; i++)
        if (region_of(&guide->regions, search->goals.items[i]) ==
            region_of(&guide->regions, search->starts.items[0]))
            return false;
    return true;
}

bool guide_has_route(const maze_search *search) {
    const maze_guide *guide = guide_in_use(search);
    return guide && guide->stage == ROUTED && search->goals.count == 1 && !search->observer;
}

#include "engine/guide/guide.h"

#include "engine/choose.h"
#include "engine/guide/contraction.h"
#include "engine/guide/landmarks.h"
#include "engine/guide/query.h"
#include "engine/guide/subgoals.h"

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

static bool is_surveyed_for(const maze_guide *guide, struct movement movement) {
    return guide->stage != UNPREPARED && is_same_movement(guide->space.movement, movement);
}

static bool let_solver_prepare(maze_guide *guide, const struct solver *solver) {
    if (!solver->prepare || (solver->objection && solver->objection(&guide->space)))
        return true;
    const struct preparation preparation = {solver, solver->prepare(&guide->space, &guide->pool)};
    return preparation.data && LIST_PUSH(&guide->pool, &guide->preparations, preparation);
}

/* The part that costs about as much as reading the maze. */
static bool survey(maze_guide *guide, const struct rules *rules) {
    forget(guide);
    if (!space_set_up(&guide->space, guide->maze, rules, &guide->error) ||
        !regions_find(&guide->regions, &guide->pool, &guide->space))
        return false;
    for (size_t i = 1; solver_at(i); i++)
        if (!let_solver_prepare(guide, solver_at(i)))
            return false;
    guide->hierarchy =
        (struct hierarchy){.pool = &guide->pool, .space = &guide->space, .regions = &guide->regions};
    guide->stage = SURVEYED;
    return true;
}

static bool would_use_hierarchy(const maze_guide *guide, const struct options *options) {
    return space_promises(&guide->space, IS_PLANAR | HAS_ONE_PRICE) && !options->solver &&
           options->heuristic == HEURISTIC_AUTO && options->rules.turn_cost == 0 &&
           options->tuning.short_cuts;
}

/* Both building and searching take longer the more links a subgoal has. Until the subgoals have been found,
 * this is the most hopeful guess. */
static bool hierarchy_pays(const maze_guide *guide, const maze_search *search, uint64_t solves) {
    enum { EFFORT_TO_BUILD_A_LINK = 300, EFFORT_TO_SEARCH_A_LINK = 2000 };
    if (search->guide != guide || search->solves == 0)
        return true;
    const double degree = MAX(guide->hierarchy.degree, 1);
    const double saving = (double)search->effort / (double)search->solves - EFFORT_TO_SEARCH_A_LINK * degree;
    return saving * (double)solves >
           EFFORT_TO_BUILD_A_LINK * degree * guide->hierarchy.ranks.count + guide->space.nodes;
}

static bool contract_if_it_pays(maze_guide *guide, const maze_search *search, uint64_t solves) {
    struct hierarchy *hierarchy = &guide->hierarchy;
    if (hierarchy->degree == 0 && hierarchy_pays(guide, search, solves) && !subgoals_find(hierarchy))
        return false;
    if (!hierarchy_pays(guide, search, solves))
        return true;
    const struct preparation preparation = {&hierarchy_solver, hierarchy};
    guide->stage = CONTRACTED;
    return subgoals_link(hierarchy) && contract_subgoals(hierarchy) && place_landmarks(hierarchy) &&
           LIST_PUSH(&guide->pool, &guide->preparations, preparation);
}

maze_status maze_guide_prepare(maze_guide *guide, maze_search *search, uint64_t solves) {
    const struct options *options = &search->options;
    bool succeeded = true;
    if (!is_surveyed_for(guide, options->rules.movement))
        succeeded = survey(guide, &options->rules);
    if (succeeded && solves && guide->stage == SURVEYED && would_use_hierarchy(guide, options))
        succeeded = contract_if_it_pays(guide, search, solves);
    if (succeeded)
        return MAZE_OK;
    search->error = guide->error;
    forget(guide);
    return search->error.status;
}

/* The trials are spread evenly, since scenarios are often sorted by length. */
maze_status maze_guide_prepare_for(maze_guide *guide, maze_search *search, size_t count, maze_query *solve,
                                   void *context) {
    enum { MOST_TRIALS = 12, QUERIES_A_TRIAL = 50 };
    maze_search_set_guide(search, guide);
    const maze_status surveyed = maze_guide_prepare(guide, search, 0);
    if (surveyed != MAZE_OK)
        return surveyed;
    const size_t trials = count ? MIN(count / QUERIES_A_TRIAL + 1, MOST_TRIALS) : 0;
    for (size_t i = 0; i < trials; i++) {
        const size_t index = (size_t)((2 * i + 1) * (uint64_t)count / (2 * trials));
        if (solve(context, search, index) == MAZE_BAD_OPTION)
            return MAZE_BAD_OPTION;
    }
    return maze_guide_prepare(guide, search, search->solves ? count : 0);
}

maze_status maze_guide_prepare_as_needed(maze_guide *guide, maze_search *search) {
    return maze_guide_prepare(guide, search, search->guide == guide ? search->solves : 0);
}

const maze_guide *guide_in_use(const maze_search *search) {
    const maze_guide *guide = search->guide;
    return guide && guide->maze == search->maze && is_surveyed_for(guide, search->space.movement) ? guide
                                                                                                  : NULL;
}

bool guide_can_answer(const maze_guide *guide, const struct problem *problem) {
    return guide->stage == CONTRACTED && problem->starts.count == 1 && problem->goals.count == 1;
}

const void *guide_prepared_for(const maze_guide *guide, const struct solver *solver) {
    for (size_t i = 0; i < guide->preparations.count; i++)
        if (guide->preparations.items[i].solver == solver)
            return guide->preparations.items[i].data;
    return NULL;
}

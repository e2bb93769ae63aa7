#include "engine/guide/guide.h"

#include "engine/choose.h"
#include "engine/guide/hierarchy/contraction.h"
#include "engine/guide/hierarchy/core.h"
#include "engine/guide/hierarchy/query.h"
#include "engine/guide/hierarchy/subgoals.h"
#include "engine/guide/jumps/query.h"
#include "engine/guide/potentials/query.h"
#include "solvers/table.h"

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
    return guide->is_surveyed && guide->edits == guide->maze->edits &&
           is_same_movement(guide->space.movement, movement);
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
    guide->forecast = forecast_for(&guide->space);
    guide->edits = guide->maze->edits;
    guide->is_surveyed = true;
    return true;
}

static bool adopt(maze_guide *guide, const struct solver *solver, const void *data) {
    guide->solver = solver;
    return LIST_PUSH(&guide->pool, &guide->preparations, ((struct preparation){solver, data}));
}

static bool find_corners(maze_guide *guide) {
    if (!guide->hierarchy.ranks.words && !subgoals_find(&guide->hierarchy))
        return false;
    guide->forecast.corners = guide->hierarchy.ranks.count;
    return true;
}

static bool sample_links(maze_guide *guide) {
    return guide->forecast.links > 0 || subgoals_sample(&guide->hierarchy, &guide->forecast.links);
}

static bool build_hierarchy(maze_guide *guide) {
    struct hierarchy *hierarchy = &guide->hierarchy;
    return subgoals_link(hierarchy) && contract_subgoals(hierarchy) && measure_core(hierarchy) &&
           adopt(guide, &hierarchy_solver, hierarchy);
}

static bool build_jumps(maze_guide *guide, bool has_landmarks) {
    jump_graph_release(&guide->jumps, &guide->pool);
    guide->jumps = (struct jump_graph){&guide->space, guide_prepared_for(guide, &jps_solver),
                                       .ranks = &guide->hierarchy.ranks};
    return jump_graph_build(&guide->jumps, &guide->pool, has_landmarks ? &guide->regions : NULL) &&
           adopt(guide, &jump_graph_solver, &guide->jumps);
}

static bool build_potentials(maze_guide *guide) {
    guide->potentials.space = &guide->space;
    return potentials_measure(&guide->potentials, &guide->pool, &guide->regions) &&
           adopt(guide, &potential_solver, &guide->potentials);
}

bool guide_build(maze_guide *guide, enum aid aid) {
    assert(guide->is_surveyed && aid != NO_AID && aid_suits(aid, &guide->space));
    guide->aid = aid;
    if (aid == POTENTIAL_AID)
        return build_potentials(guide);
    if (!find_corners(guide))
        return false;
    return aid == HIERARCHY_AID ? sample_links(guide) && build_hierarchy(guide)
                                : build_jumps(guide, aid == LANDMARKED_JUMP_AID);
}

/* How many solves show what the next will take: those with this guide, since the maze was last edited. */
static uint64_t trials_of(const maze_search *search, const maze_guide *guide) {
    return search->guide == guide && search->edits == guide->maze->edits ? search->solves : 0;
}

/* A maze that has been edited may soon be again, so even a survey must be worth its work. */
static bool survey_pays(const maze_guide *guide, const maze_search *search, uint64_t solves) {
    enum { LEAST_EFFORT = 20000 };
    const maze *m = guide->maze;
    const uint64_t trials = trials_of(search, guide);
    if (m->edits == 0 || (trials == 0 && solves > 0))
        return true;
    const double survey =
        LEAST_EFFORT + m->grid.nodes * (m->grid.layer || puzzle_changes_moves(&m->puzzle) ? 20.0 : 1);
    return trials > 0 && (double)search->effort / (double)trials * (double)solves > survey;
}

/* Each thing is looked into only if the hopeful guess at it leaves something worth building. */
static bool build_what_pays(maze_guide *guide, const maze_search *search, uint64_t solves) {
    struct forecast *forecast = &guide->forecast;
    const bool has_trials = trials_of(search, guide) > 0;
    if (guide->aid == NO_AID)
        forecast->unaided = has_trials ? (double)search->effort / (double)search->solves
                                       : EFFORT_OF_A_FLOODED_NODE * forecast->nodes;
    const double queries = has_trials ? (double)solves : COUNTLESS_QUERIES;
    enum aid aid = best_aid(forecast, guide->aid, queries);
    if (aid != guide->aid && aid != POTENTIAL_AID) {
        if (!find_corners(guide) ||
            (best_aid(forecast, guide->aid, queries) == HIERARCHY_AID && !sample_links(guide)))
            return false;
        aid = best_aid(forecast, guide->aid, queries);
    }
    return aid == guide->aid || guide_build(guide, aid);
}

maze_status maze_guide_prepare(maze_guide *guide, maze_search *search, uint64_t solves) {
    const struct options *options = &search->options;
    bool succeeded = true;
    if (!is_surveyed_for(guide, options->rules.movement) && !survey_pays(guide, search, solves))
        return MAZE_OK;
    if (!is_surveyed_for(guide, options->rules.movement))
        succeeded = survey(guide, &options->rules);
    const bool is_free = !options->solver && options->heuristic == HEURISTIC_AUTO &&
                         options->rules.turn_cost == 0 && options->tuning.short_cuts;
    if (succeeded && solves && is_free)
        succeeded = build_what_pays(guide, search, solves);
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
    return maze_guide_prepare(guide, search, trials_of(search, guide) ? count : 0);
}

maze_status maze_guide_prepare_as_needed(maze_guide *guide, maze_search *search) {
    return maze_guide_prepare(guide, search, trials_of(search, guide));
}

const maze_guide *guide_in_use(const maze_search *search) {
    const maze_guide *guide = search->guide;
    return guide && guide->maze == search->maze && is_surveyed_for(guide, search->space.movement) ? guide
                                                                                                  : NULL;
}

const struct solver *guide_solver_for(const maze_guide *guide, const struct problem *problem) {
    return problem->starts.count == 1 && problem->goals.count == 1 ? guide->solver : NULL;
}

const void *guide_prepared_for(const maze_guide *guide, const struct solver *solver) {
    for (size_t i = 0; i < guide->preparations.count; i++)
        if (guide->preparations.items[i].solver == solver)
            return guide->preparations.items[i].data;
    return NULL;
}

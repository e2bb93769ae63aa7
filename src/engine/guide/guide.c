/* A guide chooses how to answer by trying, and counts work and not time, so the same input always leads to
 * the same choice.
 *
 * The search keeps a history: the work of its queries so far, and the last few of them as trials. That shows
 * how much work the queries to come would take. The guide then takes the cheapest step that so much work
 * would repay: it surveys the maze, builds an index, or tries another solver. Each newcomer races the
 * champion on the trials, and is dropped as soon as it falls behind. This goes on until no step would pay. A
 * step that turns out to be useless has therefore cost only a share of the work that was to be done anyway.
 */
#include "engine/guide/guide.h"

#include "solvers/table.h"

#include <math.h>
#include <stdlib.h>

const struct index_type *const index_types[INDEX_TYPES] = {&jump_graph_index, &jump_landmarks_index,
                                                           &hierarchy_index, &potentials_index};

/* The likeliest to win come first. */
static const struct solver *const challengers[CHALLENGERS] = {&ping_solver, &jps_solver, &astar_solver,
                                                              &bfs_solver};

/* How many times its price the work to come must be, before a step is taken. An index or a survey is expected
 * to save at least half of that work. Another solver seldom saves as much, and each challenger needs twice
 * the payback of the one before. */
enum { INDEX_PAYBACK = 2, CHALLENGER_PAYBACK = 16 };

/* The handle */

maze_guide *maze_guide_new(const maze *m) {
    maze_guide *guide = calloc(1, sizeof *guide);
    if (guide) {
        guide->pool.error = &guide->error;
        guide->maze = m;
    }
    return guide;
}

static void forget(maze_guide *guide) {
    const maze *m = guide->maze;
    pool_release_all(&guide->pool);
    for (size_t i = 0; i < INDEX_TYPES; i++)
        pool_release_all(&guide->offers[i].index.pool);
    *guide = (maze_guide){.pool.error = &guide->error, .maze = m};
}

void maze_guide_free(maze_guide *guide) {
    if (guide)
        forget(guide);
    free(guide);
}

void maze_search_set_guide(maze_search *search, const maze_guide *guide) {
    search->guide = guide;
    search->history = (struct history){0};
}

static bool is_surveyed_for(const maze_guide *guide, struct movement movement) {
    return guide->is_surveyed && guide->edits == guide->maze->edits &&
           is_same_movement(guide->survey.space.movement, movement);
}

const maze_guide *guide_in_use(const maze_search *search) {
    const maze_guide *guide = search->guide;
    return guide && guide->maze == search->maze && is_surveyed_for(guide, search->space.movement) ? guide
                                                                                                  : NULL;
}

static bool is_one_pair(const struct problem *problem) {
    return problem->starts.count == 1 && problem->goals.count == 1;
}

const struct plan *guide_plan_for(const maze_guide *guide, const struct problem *problem) {
    return guide->champion.attempts[0].solver && is_one_pair(problem) ? &guide->champion : NULL;
}

void guide_equip(const maze_guide *guide, struct plan *plan) {
    for (struct attempt *attempt = plan->attempts; attempt->solver; attempt++)
        if (attempt->solver == &jps_solver)
            attempt->prepared = guide->survey.jump_map;
}

/* The history */

void history_add(struct history *history, const struct problem *problem, uint64_t work, uint64_t expanded) {
    if (!is_one_pair(problem)) {
        history->other_work += (double)work;
        return;
    }
    history->work += (double)work;
    history->expanded += (double)expanded;
    if (work > 0) /* a query that took none cannot tell two solvers apart */
        history->trials[history->trial_count++ % TRIALS] =
            (struct past_query){problem->starts.items[0], problem->goals.items[0], work};
}

static bool has_history(const maze_search *search, const maze_guide *guide) {
    return search->guide == guide && search->history.solves > 0 &&
           search->history.edits == guide->maze->edits;
}

/* The survey */

static double work_of_survey(const maze *m) {
    if (m->graph || m->grid.layer || puzzle_changes_moves(&m->puzzle))
        return WORK_OF_A_TRIAL +
               (double)WORK_PER_BFS_NODE * (m->graph ? (double)m->graph->edge_count : m->grid.nodes);
    return WORK_OF_A_TRIAL + WORK_PER_SURVEYED_WORD * (m->grid.nodes / 64.0);
}

static bool survey_maze(maze_guide *guide, const struct rules *rules) {
    forget(guide);
    struct survey *survey = &guide->survey;
    const struct space *space = &survey->space;
    if (!space_set_up(&survey->space, guide->maze, rules, &guide->error) ||
        !regions_find(&survey->regions, &guide->pool, space))
        return false;
    survey->open_nodes =
        space->graph ? space->nodes : machine_kernels()->count(space->grid.bits, space->nodes / 64);
    if (!jps_solver.objection(space) && !(survey->jump_map = jump_map_new(&space->grid, &guide->pool)))
        return false;
    for (size_t i = 0; i < INDEX_TYPES; i++) {
        struct offer *offer = &guide->offers[i];
        offer->index = (struct index){{.error = &guide->error}, survey, NULL, NULL};
        for (size_t base = 0; base < i; base++)
            if (index_types[base] == index_types[i]->base)
                offer->index.base = &guide->offers[base].index;
    }
    guide->edits = guide->maze->edits;
    guide->is_surveyed = true;
    return true;
}

/* Only indexes need the corners, so they are not found until one might be bought. */
static bool survey_corners(maze_guide *guide) {
    struct survey *survey = &guide->survey;
    return survey->corners.words || !hierarchy_index.suits(survey) ||
           find_corners(&survey->corners, &guide->pool, &survey->space.grid,
                        !turns_only_at_corners(&survey->space));
}

/* Races */

struct contest {
    maze_guide *guide;
    maze_search *search; /* it lends its scratch memory, and keeps its last result */
    struct history *history;
    double solves_to_come;
    struct result result; /* of a trial */
};

/* Queries differ widely in their work, so the mean of only a few is discounted. */
static double work_to_come(const struct contest *contest) {
    enum { SOLVES_OF_DOUBT = 2 };
    return contest->history->work / (double)(contest->history->solves + SOLVES_OF_DOUBT) *
           contest->solves_to_come;
}

/* Runs a trial, and leaves its counts in the contest's result. An empty plan stands for auto's first choice.
 */
static bool run_trial(struct contest *contest, struct plan plan, const struct past_query *trial) {
    const struct survey *survey = &contest->guide->survey;
    const struct problem problem = {&survey->space, {&trial->start, 1}, {&trial->goal, 1}};
    const struct solver_run run = {.pool = &contest->search->pool, .tuning = contest->search->options.tuning};
    contest->result.work = contest->result.expanded = 0;
    contest->result.outcome = MAZE_NO_PATH;
    if (ends_are_disconnected(&survey->regions, problem.starts, problem.goals))
        return true;
    if (!plan.attempts[0].solver)
        plan = plan_for(&problem, &run);
    guide_equip(contest->guide, &plan);
    const bool has_run = run_plan(contest->search, &plan, &problem, run, &contest->result);
    if (!has_run)
        contest->guide->error = contest->search->error;
    return has_run;
}

/* Races a plan against the champion, whose work on each trial is in the history. The plan is dropped once it
 * has taken half as much again on the trials so far. If it wins, it becomes the champion. */
static bool race(struct contest *contest, struct plan plan, bool *has_won) {
    const double most_behind = 1.5;
    struct history *history = contest->history;
    const size_t count = (size_t)MIN(history->trial_count, TRIALS);
    uint64_t works[TRIALS];
    double theirs = 0;
    double ours = 0;
    *has_won = false;
    for (size_t i = 0; i < count; i++) {
        theirs += (double)history->trials[i].work;
        struct plan limited = {{plan.attempts[0]}};
        limited.attempts[0].budget.work = (uint64_t)(most_behind * theirs - ours) + WORK_OF_A_QUERY;
        if (!run_trial(contest, limited, &history->trials[i]))
            return false;
        works[i] = contest->result.work;
        ours += (double)works[i];
        if (contest->result.outcome == MAZE_UNSOLVED || ours > most_behind * theirs + WORK_OF_A_QUERY)
            return true;
    }
    *has_won = ours < theirs;
    if (*has_won) {
        contest->guide->champion = plan;
        history->work *= ours / theirs;
        for (size_t i = 0; i < count; i++)
            history->trials[i].work = works[i];
    }
    return true;
}

/* Buying indexes */

static struct plan plan_of_index(const maze_guide *guide, size_t type) {
    return (struct plan){{{&index_types[type]->solver, .prepared = guide->offers[type].index.data}}};
}

static void reject(struct offer *offer) {
    pool_release_all(&offer->index.pool);
    offer->state = REJECTED;
}

/* Throws away every index that the champion does not answer from. */
static void reject_losers(maze_guide *guide) {
    const struct index *kept = guide->champion_index ? &guide->champion_index->index : NULL;
    for (struct offer *offer = guide->offers; offer < guide->offers + INDEX_TYPES; offer++)
        if (offer->state == BUILT && !(kept && (kept == &offer->index || kept->base == &offer->index)))
            reject(offer);
}

static bool is_on_offer(const maze_guide *guide, size_t type) {
    const struct offer *offer = &guide->offers[type];
    const bool has_base =
        !offer->index.base || (guide->champion_index && &guide->champion_index->index == offer->index.base);
    return offer->state <= QUOTED && has_base && index_types[type]->suits(&guide->survey);
}

/* However many queries there are, an index may take no more memory than this. */
static double most_bytes(const struct survey *survey) {
    enum { LEAST_BYTES = 1 << 22, BYTES_PER_NODE = 64, BYTES_PER_OPEN_NODE = 128 };
    const double for_walls = hierarchy_index.suits(survey) ? 1 : BYTES_PER_NODE;
    return LEAST_BYTES + for_walls * survey->space.nodes + BYTES_PER_OPEN_NODE * (double)survey->open_nodes;
}

/* The most that an index could be worth. Landmarks for every node only make A* expand fewer nodes, so they
 * cannot help where the champion takes little work for each, as ping does on open hills. */
static double most_to_pay(const struct contest *contest, size_t type) {
    enum { MOST_FEWER_NODES = 12 };
    const struct history *history = contest->history;
    const double least_left = work_per_expansion(&index_types[type]->solver, &contest->guide->survey.space) *
                              history->expanded / MOST_FEWER_NODES;
    return work_to_come(contest) * (1 - least_left / history->work) / INDEX_PAYBACK;
}

/* Finds the cheapest index that would pay, or INDEX_TYPES if there is none. An index is quoted only if even
 * its least work would make it the cheapest. */
static bool find_cheapest_index(struct contest *contest, size_t *cheapest) {
    maze_guide *guide = contest->guide;
    for (;;) {
        double least = (double)INFINITY;
        *cheapest = INDEX_TYPES;
        for (size_t type = 0; type < INDEX_TYPES; type++) {
            const struct offer *offer = &guide->offers[type];
            if (!is_on_offer(guide, type))
                continue;
            const double work =
                offer->state == QUOTED ? offer->price.work : index_types[type]->least_work(&guide->survey);
            if (work < least && work <= most_to_pay(contest, type)) {
                least = work;
                *cheapest = type;
            }
        }
        if (*cheapest == INDEX_TYPES || guide->offers[*cheapest].state == QUOTED)
            return true;
        struct offer *offer = &guide->offers[*cheapest];
        if (!index_types[*cheapest]->quote(&offer->index, &offer->price))
            return false;
        offer->state = QUOTED;
        if (offer->price.bytes > most_bytes(&guide->survey))
            reject(offer);
    }
}

static bool buy_index(struct contest *contest, size_t type) {
    maze_guide *guide = contest->guide;
    struct offer *offer = &guide->offers[type];
    const struct price limit = {work_to_come(contest), most_bytes(&guide->survey)};
    bool is_built = false;
    bool has_won = false;
    offer->state = BUILT;
    if (!index_types[type]->build(&offer->index, limit, &is_built) ||
        (is_built && !race(contest, plan_of_index(guide, type), &has_won)))
        return false;
    guide->champion_index = has_won ? offer : guide->champion_index;
    reject_losers(guide);
    return true;
}

bool guide_force_index(maze_guide *guide, size_t type) {
    assert(guide->is_surveyed);
    if (!survey_corners(guide))
        return false;
    for (size_t i = 0; i <= type && index_types[type]->suits(&guide->survey); i++) {
        struct offer *offer = &guide->offers[i];
        bool is_built = false;
        if (i != type && index_types[i] != index_types[type]->base)
            continue;
        if (!index_types[i]->quote(&offer->index, &offer->price) ||
            !index_types[i]->build(&offer->index, (struct price){(double)INFINITY, (double)INFINITY},
                                   &is_built))
            return false;
        offer->state = BUILT;
        guide->champion = plan_of_index(guide, i);
        guide->champion_index = offer;
    }
    return true;
}

/* Trying other solvers */

/* Whether racing that solver would tell nothing, because it is what the champion runs or cannot run at all.
 */
static bool is_no_challenge(const struct contest *contest, const struct solver *solver) {
    const maze_guide *guide = contest->guide;
    const struct past_query *trial = &contest->history->trials[0];
    const struct problem problem = {&guide->survey.space, {&trial->start, 1}, {&trial->goal, 1}};
    const struct solver_run run = {.tuning = contest->search->options.tuning};
    const struct attempt first = guide->champion.attempts[0].solver ? guide->champion.attempts[0]
                                                                    : plan_for(&problem, &run).attempts[0];
    return (first.solver == solver && !first.budget.work) ||
           (solver->objection && solver->objection(problem.space));
}

static bool try_challengers(struct contest *contest) {
    maze_guide *guide = contest->guide;
    const struct space *space = &guide->survey.space;
    const struct history *history = contest->history;
    double payback = CHALLENGER_PAYBACK;
    for (size_t i = 0; i < CHALLENGERS; i++, payback *= 2) {
        const struct solver *solver = challengers[i];
        if (solver == &bfs_solver && !space_promises(space, IS_UNIFORM))
            solver = &dijkstra_solver;
        double price = WORK_OF_A_TRIAL;
        for (size_t trial = 0; trial < MIN(history->trial_count, TRIALS); trial++)
            price += (double)history->trials[trial].work;
        if (guide->has_raced[i] || payback * price > work_to_come(contest) ||
            is_no_challenge(contest, solver))
            continue;
        bool has_won = false;
        guide->has_raced[i] = true;
        if (!race(contest, plan_within_memory(solver, space), &has_won))
            return false;
        if (has_won) {
            guide_equip(guide, &guide->champion);
            guide->champion_index = NULL;
            reject_losers(guide);
        }
    }
    return true;
}

/* Preparing */

static bool add_trial(struct contest *contest, struct past_query trial) {
    const struct problem problem = {&contest->guide->survey.space, {&trial.start, 1}, {&trial.goal, 1}};
    if (!run_trial(contest, contest->guide->champion, &trial))
        return false;
    contest->history->solves++;
    history_add(contest->history, &problem, contest->result.work, contest->result.expanded);
    return true;
}

/* Runs the last few queries again, to learn what they take now that the maze has been surveyed. */
static bool repeat_history(struct contest *contest, const struct history *unsurveyed) {
    for (size_t i = 0; i < MIN(unsurveyed->trial_count, TRIALS); i++)
        if (!add_trial(contest, unsurveyed->trials[i]))
            return false;
    return true;
}

/* With no real queries to go by, pairs of nodes from all over the maze stand in for them. Steps of the golden
 * ratio do not fall in with any pattern of walls. */
static bool invent_history(struct contest *contest) {
    enum { MOST_DRAWS = 4096 };
    const struct space *space = &contest->guide->survey.space;
    node_id last = NO_NODE;
    for (uint32_t draw = 1; draw <= MOST_DRAWS && contest->history->trial_count < TRIALS; draw++) {
        const node_id node = (node_id)((uint64_t)(uint32_t)(draw * 0x9e3779b9U) * space->nodes >> 32);
        if (!space_has_node(space, node))
            continue;
        if (last != NO_NODE && !add_trial(contest, (struct past_query){last, node, 0}))
            return false;
        last = node;
    }
    return true;
}

static bool take_steps_that_pay(struct contest *contest) {
    if (!contest->history->trial_count || work_to_come(contest) < work_of_survey(contest->guide->maze))
        return true;
    if (!survey_corners(contest->guide))
        return false;
    for (size_t type = 0; find_cheapest_index(contest, &type);) {
        if (type == INDEX_TYPES)
            return try_challengers(contest);
        if (!buy_index(contest, type))
            break;
    }
    return false;
}

/* `unsurveyed` is the history from before a survey that has just been made, or NULL. */
static bool hold_contest(maze_guide *guide, maze_search *search, const struct history *unsurveyed,
                         double solves_to_come) {
    const bool has_own_history = unsurveyed || has_history(search, guide);
    struct contest contest = {guide, search, has_own_history ? &search->history : &(struct history){0},
                              solves_to_come, .result.path.pool = &search->pool};
    const bool is_held =
        (unsurveyed ? repeat_history(&contest, unsurveyed) : has_own_history || invent_history(&contest)) &&
        take_steps_that_pay(&contest);
    pool_release(&search->pool, contest.result.path.ways.items);
    pool_release(&search->pool, contest.result.path.wide_ways.items);
    return is_held;
}

static bool auto_is_free(const struct options *options) {
    return !options->solver && options->heuristic == HEURISTIC_AUTO && options->rules.turn_cost == 0 &&
           options->tuning.short_cuts;
}

/* With no history, a query is taken to need only the least work that any does. */
static bool survey_pays(const maze_guide *guide, const maze_search *search, uint64_t solves) {
    const struct history *history = &search->history;
    const double work =
        has_history(search, guide) ? (history->work + history->other_work) / (double)history->solves : 0;
    return (work / INDEX_PAYBACK + WORK_OF_A_QUERY) * (double)solves >= work_of_survey(guide->maze);
}

/* A survey changes what a query takes, so the history begins again. */
static bool survey_afresh(maze_guide *guide, maze_search *search) {
    struct history *history = &search->history;
    if (has_history(search, guide))
        *history = (struct history){.edits = history->edits,
                                    .earlier_solves = history->earlier_solves + history->solves};
    return survey_maze(guide, &search->options.rules);
}

static bool prepare(maze_guide *guide, maze_search *search, uint64_t solves) {
    enum { COUNTLESS_SOLVES = 1000000 };
    const bool knows_queries = has_history(search, guide);
    if (!is_surveyed_for(guide, search->options.rules.movement)) {
        const bool is_asked_for = !knows_queries && (solves > 0 || guide->maze->edits == 0);
        if (!is_asked_for && !survey_pays(guide, search, solves))
            return true;
        const struct history before = search->history;
        if (!survey_afresh(guide, search))
            return false;
        if (knows_queries && solves > 0 && auto_is_free(&search->options))
            return hold_contest(guide, search, &before, (double)solves);
    }
    return solves == 0 || !auto_is_free(&search->options) ||
           hold_contest(guide, search, NULL, knows_queries ? (double)solves : COUNTLESS_SOLVES);
}

static maze_status status_of_preparing(maze_guide *guide, maze_search *search, bool succeeded) {
    if (succeeded)
        return MAZE_OK;
    search->error = guide->error;
    forget(guide);
    return search->error.status;
}

maze_status maze_guide_prepare(maze_guide *guide, maze_search *search, uint64_t solves) {
    return status_of_preparing(guide, search, prepare(guide, search, solves));
}

/* Solves some of the queries, spread evenly, since scenarios are often sorted by length. It returns false if
 * the options do not suit. */
static bool solve_some(maze_search *search, size_t count, size_t wanted, maze_query *solve, void *context) {
    for (size_t i = 0; i < wanted; i++)
        if (solve(context, search, (size_t)((2 * i + 1) * (uint64_t)count / (2 * wanted))) == MAZE_BAD_OPTION)
            return false;
    return true;
}

/* The trials are solved again later, so they are kept to a small share of the queries. A few come first.
 * Where an index clearly pays, it is then bought at once, and the other trials take less work for it. */
maze_status maze_guide_prepare_for(maze_guide *guide, maze_search *search, size_t count, maze_query *solve,
                                   void *context) {
    enum { FEWEST_FOR_A_TRIAL = 12, QUERIES_PER_TRIAL = 30, FIRST_TRIALS = 3 };
    maze_search_set_guide(search, guide);
    const bool is_surveyed = is_surveyed_for(guide, search->options.rules.movement);
    if (!is_surveyed && survey_pays(guide, search, count) && !survey_afresh(guide, search))
        return status_of_preparing(guide, search, false);
    const size_t trials = auto_is_free(&search->options) ? MIN(1 + count / QUERIES_PER_TRIAL, TRIALS) : 1;
    const size_t rounds[] = {MIN(MIN(trials, FIRST_TRIALS), count), trials - MIN(trials, FIRST_TRIALS)};
    maze_status status = MAZE_OK;
    for (size_t round = 0; round < COUNT_OF(rounds) && rounds[round] && status == MAZE_OK; round++) {
        search->only_checks_options = count < FEWEST_FOR_A_TRIAL;
        const bool options_suit = solve_some(search, count, rounds[round], solve, context);
        search->only_checks_options = false;
        if (!options_suit)
            return MAZE_BAD_OPTION;
        status = has_history(search, guide) ? maze_guide_prepare(guide, search, count) : MAZE_OK;
    }
    return status;
}

/* The history is reviewed only each time that it has grown by a quarter. */
maze_status maze_guide_prepare_as_needed(maze_guide *guide, maze_search *search) {
    struct history *history = &search->history;
    if (!has_history(search, guide) || history->solves < history->next_review)
        return MAZE_OK;
    history->next_review = history->solves + history->solves / 4 + 1;
    return maze_guide_prepare(guide, search, history->earlier_solves + history->solves);
}

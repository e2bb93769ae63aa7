/* A guide chooses how to answer by trying, and counts work and not time, so the same input always leads to
 * the same choice.
 *
 * The search keeps a history: the work of its queries so far, and a sample of them as trials. That shows how
 * much work the queries to come would take. The guide then makes the cheapest purchase that so much work
 * would repay: it surveys the maze, builds an index, or tries another solver. Each newcomer races the
 * champion on the trials. This goes on until no purchase would pay. One that turns out to be useless has
 * therefore cost only a share of the work that was to be done anyway. */
#include "engine/guide/guide.h"

#include "solvers/table.h"

#include <math.h>
#include <stdlib.h>

const struct index_type *const index_types[INDEX_TYPES] = {&jump_graph_index, &jump_landmarks_index,
                                                           &hierarchy_index, &potentials_index};

/* The likeliest to win come first. */
static const struct solver *const challengers[CHALLENGERS] = {&ping_solver, &jps_solver, &astar_solver,
                                                              &bfs_solver};

/* A step is taken only if the expected work of the remaining queries is this many times the step's own work.
 * An index or a survey is expected to halve the work of the queries. A change of solver seldom saves as much,
 * so it needs a larger factor, which doubles for each further challenger. */
static const double INDEX_PAYBACK = 2;
static const double CHALLENGER_PAYBACK = 16;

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
    search->fitting.living = NULL;
    search->history = (struct history){0};
}

static bool is_surveyed_for(const maze_guide *guide, const struct rules *rules) {
    return guide->is_surveyed && guide->edits == guide->maze->edits &&
           is_same_movement(guide->survey.space.movement, rules->movement) &&
           is_same_footprint(guide->footprint, rules->footprint);
}

const maze_guide *guide_in_use(const maze_search *search) {
    const maze_guide *guide = search->guide;
    return guide && guide->maze == search->maze && is_surveyed_for(guide, &search->options.rules) ? guide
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
    if (!problem || !is_one_pair(problem)) {
        history->other_work += (double)work;
        return;
    }
    history->work += (double)work;
    history->expanded += (double)expanded;
    /* A query is sampled in proportion to its work, so that a few long ones among many short ones are not
     * missed. */
    history->work_since_trial += (double)work;
    if (work > 0 &&
        (history->trial_count < TRIALS || history->work_since_trial * (2 * TRIALS) >= history->work)) {
        history->trials[history->trial_count++ % TRIALS] =
            (struct past_query){problem->starts.items[0], problem->goals.items[0], work};
        history->work_since_trial = 0;
    }
}

static size_t trials_in(const struct history *history) {
    return (size_t)MIN(history->trial_count, TRIALS);
}

static double work_of_trials(const struct history *history) {
    double work = 0;
    for (size_t i = 0; i < trials_in(history); i++)
        work += (double)history->trials[i].work;
    return work;
}

/* Records the new work of each trial, and scales the work of all past queries by the same ratio. */
static void history_revise(struct history *history, const uint64_t works[TRIALS]) {
    const double before = work_of_trials(history);
    for (size_t i = 0; i < trials_in(history); i++)
        history->trials[i].work = works[i];
    const double ratio = before > 0 ? work_of_trials(history) / before : 1;
    history->work *= ratio;
    history->work_since_trial *= ratio;
}

static bool has_history(const maze_search *search, const maze_guide *guide) {
    return search->guide == guide && search->history.solves > 0 &&
           search->history.edits == guide->maze->edits;
}

/* The survey */

static double work_of_survey(const maze *m) {
    if (m->graph || m->grid.layer || puzzle_changes_moves(&m->puzzle))
        return (double)WORK_OF_A_TRIAL +
               (double)WORK_PER_BFS_NODE * (m->graph ? (double)m->graph->edge_count : m->grid.nodes);
    return (double)WORK_OF_A_TRIAL + (double)WORK_PER_SURVEYED_WORD * (m->grid.nodes / 64.0);
}

static bool survey_maze(maze_guide *guide, const struct rules *rules) {
    forget(guide);
    struct survey *survey = &guide->survey;
    const struct space *space = &survey->space;
    if (!space_set_up(&survey->space, &guide->fitting, &guide->pool, guide->maze, rules) ||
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
    guide->footprint = rules->footprint;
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

/* The expected work of the remaining queries. Queries differ widely in their work, so the mean of a few is
 * unreliable. It is lowered by counting some extra queries that took no work. */
static double work_to_come(const struct contest *contest) {
    enum { SOLVES_OF_DOUBT = 2 };
    return contest->history->work / (double)(contest->history->solves + SOLVES_OF_DOUBT) *
           contest->solves_to_come;
}

/* What auto does with a trial when the guide has no champion. */
static struct plan first_choice(const struct contest *contest, const struct past_query *trial) {
    const struct problem problem = {&contest->guide->survey.space, {&trial->start, 1}, {&trial->goal, 1}};
    return plan_for(&problem, &(struct solver_run){.tuning = contest->search->options.tuning});
}

/* Runs a trial, and leaves its counts in the contest's result. An empty plan stands for auto's
 * first choice. */
static bool run_trial(struct contest *contest, struct plan plan, const struct past_query *trial) {
    const struct survey *survey = &contest->guide->survey;
    const struct problem problem = {&survey->space, {&trial->start, 1}, {&trial->goal, 1}};
    const struct solver_run run = {.pool = &contest->search->pool, .tuning = contest->search->options.tuning};
    contest->result.work = contest->result.expanded = 0;
    contest->result.outcome = MAZE_NO_PATH;
    if (ends_are_disconnected(&survey->regions, problem.starts, problem.goals))
        return true;
    if (!plan.attempts[0].solver)
        plan = first_choice(contest, trial);
    guide_equip(contest->guide, &plan);
    const bool has_run = run_plan(contest->search, &plan, &problem, run, &contest->result);
    if (!has_run)
        contest->guide->error = contest->search->error;
    return has_run;
}

/* Races a solver against the champion, whose work on each trial is in the history. The solver is stopped once
 * it has taken 1.5 times the champion's work on the trials so far. It wins only if its total is less than
 * `share` of the champion's. A win rewrites the history, so the caller must then make the solver the
 * champion. */
static bool race(struct contest *contest, struct attempt attempt, double share, bool *has_won) {
    const double most_share = 1.5;
    struct history *history = contest->history;
    uint64_t works[TRIALS] = {0};
    double theirs = 0;
    double ours = 0;
    *has_won = false;
    for (size_t i = 0; i < trials_in(history); i++) {
        theirs += (double)history->trials[i].work;
        attempt.budget.work = (uint64_t)MAX(most_share * theirs - ours, 0) + WORK_OF_A_QUERY;
        if (!run_trial(contest, (struct plan){{attempt}}, &history->trials[i]))
            return false;
        works[i] = contest->result.work;
        ours += (double)works[i];
        if (contest->result.outcome == MAZE_UNSOLVED || ours > most_share * theirs + (double)WORK_OF_A_QUERY)
            return true;
    }
    *has_won = ours < share * theirs;
    if (*has_won)
        history_revise(history, works);
    return true;
}

/* Buying indexes */

static struct plan plan_of_index(const maze_guide *guide, size_t type) {
    return (struct plan){{{&index_types[type]->solver, .prepared = guide->offers[type].index.data}}};
}

static void reject(struct offer *offer, double retry_work) {
    offer->retry_work = retry_work;
    pool_release_all(&offer->index.pool);
    offer->state = REJECTED;
}

/* Throws away every index that the champion does not answer from. Each may be tried again if the queries get
 * much longer. */
static void reject_losers(const struct contest *contest) {
    static const double RETRY_RATIO = 4;
    maze_guide *guide = contest->guide;
    const struct index *kept = guide->champion_index ? &guide->champion_index->index : NULL;
    for (struct offer *offer = guide->offers; offer < guide->offers + INDEX_TYPES; offer++)
        if (offer->state == BUILT && !(kept && (kept == &offer->index || kept->base == &offer->index)))
            reject(offer, RETRY_RATIO * work_of_trials(contest->history));
}

static bool is_on_offer(const maze_guide *guide, size_t type) {
    const struct offer *offer = &guide->offers[type];
    const bool has_base =
        !offer->index.base || (guide->champion_index && &guide->champion_index->index == offer->index.base);
    return offer->state <= QUOTED && has_base && index_types[type]->suits(&guide->survey);
}

/* However many queries there are, an index may take no more memory than this. */
static double most_bytes(const struct survey *survey) {
    static const double LEAST_BYTES = 1 << 22;
    static const double BYTES_PER_NODE = 64;
    static const double BYTES_PER_OPEN_NODE = 128;
    const double for_walls = hierarchy_index.suits(survey) ? 1 : BYTES_PER_NODE;
    return LEAST_BYTES + for_walls * survey->space.nodes + BYTES_PER_OPEN_NODE * (double)survey->open_nodes;
}

/* The most work that is worth spending to build an index. An index that still expands nodes of the maze, as
 * potentials do, can at best make A* expand MOST_FEWER_NODES times fewer. So it cannot help where the
 * champion already takes little work for each node, as ping does on open terrain. The other indexes have a
 * work_per_expansion of 0, and so may save all the work. */
static double most_to_pay(const struct contest *contest, size_t type) {
    static const double MOST_FEWER_NODES = 12;
    const struct history *history = contest->history;
    const double least_left = work_per_expansion(&index_types[type]->solver, &contest->guide->survey.space) *
                              history->expanded / MOST_FEWER_NODES;
    return work_to_come(contest) * (1 - least_left / history->work) / INDEX_PAYBACK;
}

/* Finds the cheapest index that would pay, or INDEX_TYPES if there is none. A quote takes work itself, so an
 * index is quoted only when its lower bound, least_work, makes it the cheapest. */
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
        offer->price.work *= slowdown_of(&guide->survey.corners);
        if (offer->price.bytes > most_bytes(&guide->survey))
            reject(offer, (double)INFINITY);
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
        (is_built && !race(contest, plan_of_index(guide, type).attempts[0], 1, &has_won)))
        return false;
    if (has_won) {
        guide->champion = plan_of_index(guide, type);
        guide->champion_index = offer;
    }
    reject_losers(contest);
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

/* Whether racing a solver would tell nothing, because the champion already runs it or it cannot run on this
 * maze. A solver that auto runs only for its quick probes is still worth racing in full. */
static bool is_no_challenge(const struct contest *contest, const struct solver *solver) {
    const maze_guide *guide = contest->guide;
    const struct attempt first = guide->champion.attempts[0].solver
                                     ? guide->champion.attempts[0]
                                     : first_choice(contest, &contest->history->trials[0]).attempts[0];
    const bool is_only_probing = first.budget.work && !guide->champion.attempts[0].solver;
    return (first.solver == solver && !is_only_probing) ||
           (solver->objection && solver->objection(&guide->survey.space));
}

/* A solver that wins on short queries may be far slower on long ones. So it answers only those that take
 * little more work than its trials did, and hands the rest over to auto's first choice. */
static void crown_challenger(struct contest *contest, struct attempt attempt) {
    enum { MOST_TIMES_A_TRIAL = 4 };
    maze_guide *guide = contest->guide;
    const struct history *history = contest->history;
    const struct plan rest = first_choice(contest, &history->trials[0]);
    for (size_t i = 0; i < trials_in(history); i++)
        attempt.budget.work =
            MAX(attempt.budget.work, MOST_TIMES_A_TRIAL * history->trials[i].work + WORK_OF_A_QUERY);
    guide->champion = (struct plan){{attempt}};
    for (size_t i = 0; rest.attempts[i].solver; i++) {
        assert(i + 2 < COUNT_OF(rest.attempts));
        guide->champion.attempts[i + 1] = rest.attempts[i];
    }
    guide_equip(guide, &guide->champion);
    guide->champion_index = NULL;
    reject_losers(contest);
}

static bool try_challengers(struct contest *contest) {
    maze_guide *guide = contest->guide;
    const struct space *space = &guide->survey.space;
    const double winning_share = 0.8; /* a smaller gain may be only an error in counting work */
    for (size_t i = 0; i < CHALLENGERS; i++) {
        const double payback = CHALLENGER_PAYBACK * (1U << i);
        const struct solver *solver = challengers[i];
        if (solver == &bfs_solver && !space_promises(space, IS_UNIFORM))
            solver = &dijkstra_solver;
        const double price = (double)WORK_OF_A_TRIAL + work_of_trials(contest->history);
        if (guide->has_raced[i] || payback * price > work_to_come(contest) ||
            is_no_challenge(contest, solver))
            continue;
        bool has_won = false;
        guide->has_raced[i] = true;
        const struct attempt attempt = plan_within_memory(solver, space).attempts[0];
        if (!race(contest, attempt, winning_share, &has_won))
            return false;
        if (has_won)
            crown_challenger(contest, attempt);
    }
    return true;
}

/* Preparing */

/* The nth number below `count` of a low-discrepancy sequence, which steps by the golden ratio. However few
 * are drawn, they are spread evenly, and do not alias with any pattern in the maze or the queries. */
static uint64_t golden_draw(uint64_t n, uint64_t count) {
    const double golden_fraction = 0.6180339887498949;
    const double turns = 0.5 + (double)n * golden_fraction;
    return MIN((uint64_t)((turns - floor(turns)) * (double)count), count - 1);
}

/* Runs the trials again, to learn what they take now that the maze has been surveyed. */
static bool repeat_trials(struct contest *contest) {
    uint64_t works[TRIALS] = {0};
    for (size_t i = 0; i < trials_in(contest->history); i++) {
        if (!run_trial(contest, contest->guide->champion, &contest->history->trials[i]))
            return false;
        works[i] = contest->result.work;
    }
    history_revise(contest->history, works);
    return true;
}

/* With no real queries to go by, pairs of nodes from all over the maze stand in for them. */
static bool invent_history(struct contest *contest) {
    enum { MOST_DRAWS = 4096 };
    const struct space *space = &contest->guide->survey.space;
    struct past_query trial = {0};
    for (uint32_t draw = 0; draw < MOST_DRAWS && contest->history->trial_count < TRIALS; draw++) {
        const node_id node = (node_id)golden_draw(draw, space->nodes);
        if (!space_has_node(space, node))
            continue;
        trial = (struct past_query){trial.goal, node, 0};
        if (trial.start == NO_NODE)
            continue;
        if (!run_trial(contest, contest->guide->champion, &trial))
            return false;
        contest->history->solves++;
        history_add(contest->history, &(struct problem){space, {&trial.start, 1}, {&trial.goal, 1}},
                    contest->result.work, contest->result.expanded);
    }
    return true;
}

static bool buy_what_pays(struct contest *contest) {
    if (!contest->history->trial_count || work_to_come(contest) < work_of_survey(contest->guide->maze))
        return true;
    if (!survey_corners(contest->guide))
        return false;
    for (struct offer *offer = contest->guide->offers; offer < contest->guide->offers + INDEX_TYPES; offer++)
        if (offer->state == REJECTED && work_of_trials(contest->history) > offer->retry_work)
            offer->state = UNQUOTED;
    for (size_t type = 0; find_cheapest_index(contest, &type);) {
        if (type == INDEX_TYPES)
            return try_challengers(contest);
        if (!buy_index(contest, type))
            break;
    }
    return false;
}

/* `is_newly_surveyed` says that the search's history is from before the survey. */
static bool hold_contest(maze_guide *guide, maze_search *search, bool is_newly_surveyed, uint64_t solves) {
    enum { COUNTLESS_SOLVES = 1000000 };
    struct history invented = {0};
    struct contest contest = {guide, search, &search->history, (double)solves,
                              .result.path.pool = &search->pool};
    bool is_held = true;
    if (!has_history(search, guide)) {
        contest.history = &invented;
        contest.solves_to_come = COUNTLESS_SOLVES;
        is_held = invent_history(&contest);
    } else if (is_newly_surveyed) {
        is_held = repeat_trials(&contest);
    }
    is_held = is_held && buy_what_pays(&contest);
    pool_release(&search->pool, contest.result.path.ways.items);
    pool_release(&search->pool, contest.result.path.wide_ways.items);
    return is_held;
}

/* Whether the options leave auto free to choose the method, so that an index or another solver may answer. */
static bool auto_is_free(const struct options *options) {
    return !options->solver && options->heuristic == HEURISTIC_AUTO && options->rules.turn_cost == 0 &&
           options->tuning.short_cuts;
}

/* Whether the survey would save more work than it takes. With no history, each query is assumed to take only
 * the fixed work of any solve. */
static bool survey_pays(const maze_guide *guide, const maze_search *search, uint64_t solves) {
    const struct history *history = &search->history;
    const double work =
        has_history(search, guide) ? (history->work + history->other_work) / (double)history->solves : 0;
    return (work / INDEX_PAYBACK + (double)WORK_OF_A_QUERY) * (double)solves >= work_of_survey(guide->maze);
}

static bool prepare(maze_guide *guide, maze_search *search, uint64_t solves) {
    const bool needs_survey = !is_surveyed_for(guide, &search->options.rules);
    /* A caller who prepares before solving anything is trusted that queries will follow, so the maze is
     * surveyed whatever that costs. The exception is a caller who passes 0 solves for an edited maze, since
     * another edit may soon make the survey useless. */
    const bool is_asked_for = !has_history(search, guide) && (solves > 0 || guide->maze->edits == 0);
    if (needs_survey && !is_asked_for && !survey_pays(guide, search, solves))
        return true;
    if (needs_survey && !survey_maze(guide, &search->options.rules))
        return false;
    return solves == 0 || !auto_is_free(&search->options) ||
           hold_contest(guide, search, needs_survey, solves);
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

/* How many of `count` queries to solve as trials. They are solved again later, so they are kept to a small
 * share. */
static size_t trials_for(const maze_search *search, size_t count) {
    enum { QUERIES_PER_FIRST_TRIAL = 30, QUERIES_PER_LATER_TRIAL = 100 };
    if (!auto_is_free(&search->options))
        return MIN(count, 1);
    return MIN(count, MAX(MIN(1 + count / QUERIES_PER_FIRST_TRIAL, TRIALS), count / QUERIES_PER_LATER_TRIAL));
}

/* The guide is prepared after 3 trials, after 9, and so on. Where an index clearly pays, it is then bought
 * early, and the other trials take less work for it. */
maze_status maze_guide_prepare_for(maze_guide *guide, maze_search *search, size_t count, maze_query *solve,
                                   void *context) {
    enum { GROWTH = 3 };
    maze_search_set_guide(search, guide);
    const bool is_surveyed = is_surveyed_for(guide, &search->options.rules);
    if (!is_surveyed && survey_pays(guide, search, count) && !survey_maze(guide, &search->options.rules))
        return status_of_preparing(guide, search, false);
    const size_t trials = trials_for(search, count);
    maze_status status = MAZE_OK;
    for (size_t done = 0, round_end = GROWTH; done < trials && status == MAZE_OK; round_end *= GROWTH) {
        for (; done < MIN(round_end, trials); done++)
            if (solve(context, search, (size_t)golden_draw(done, count)) == MAZE_BAD_OPTION)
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
    return maze_guide_prepare(guide, search, history->solves);
}

#include "engine/record.h"

#include "engine/choose.h"
#include "engine/replay.h"
#include "solvers/table.h"

struct recorder {
    struct record *record;
    struct pool *pool;
    const struct bins *bins;
    double dearest;
    bool failed; /* an observer cannot stop a search, so running out of memory is noticed afterwards */
};

static void note_exploring(const struct recorder *recorder, struct visit *visit, enum side side,
                           double value) {
    struct record *record = recorder->record;
    /* Only the proportions of costs matter, and a double's range would not fit. */
    const float cost = (float)MIN(value / recorder->dearest, 1e30);
    record->time += record->time < UINT32_MAX;
    record->farthest[side] = MAX(record->farthest[side], cost);
    if (!visit->explored)
        *visit = (struct visit){visit->queued, record->time, side == START_SIDE ? cost : -cost};
}

static void observe(void *context, maze_event event, maze_point at, double value) {
    struct recorder *recorder = context;
    struct record *record = recorder->record;
    if (event == MAZE_EVENT_MIDPOINT) {
        const struct midpoint midpoint = {at, (uint32_t)value, (uint32_t)record->midpoints.count};
        if (!LIST_PUSH(recorder->pool, &record->midpoints, midpoint))
            recorder->failed = true;
        return;
    }
    if (!recorder->bins)
        return;
    struct visit *visit = &record->visits[recorder->bins->index_of(recorder->bins->context, at)];
    if (event != MAZE_EVENT_FRONTIER)
        note_exploring(recorder, visit, event == MAZE_EVENT_EXPLORED ? START_SIDE : GOAL_SIDE, value);
    else if (!visit->queued)
        visit->queued = MAX(record->time, 1);
}

static bool begin(struct recorder *recorder, struct record *record, struct pool *pool, const maze *m,
                  const struct bins *bins) {
    *recorder = (struct recorder){record, pool, bins, m->grid.dearest, false};
    *record = (struct record){.visits = bins ? pool_zeroed(pool, bins->count, sizeof *record->visits) : NULL};
    return !bins || record->visits;
}

/* With no short cuts, auto may choose another solver than it did. This is the one that it did choose, or NULL
 * if the search's own options will serve. */
static const struct solver *chosen_by_auto(const maze_search *search) {
    size_t index = 0;
    if (search->solved_with.solver || search->solved_with.heuristic != HEURISTIC_AUTO)
        return NULL;
    return choice_look_up(solver_choice, search->result.solver_name, &index) ? solver_at(index) : NULL;
}

bool record_search(struct record *record, struct pool *pool, const maze_search *search,
                   const struct bins *bins) {
    /* Each level of midpoints takes another search of the whole maze. */
    enum { COARSE_LEVELS = 4 };
    struct recorder recorder;
    const bool is_coarse = bins && bins->are_coarse;
    const struct observer observer = {bins ? observe : NULL, &recorder, .skips_frontier = is_coarse,
                                      .most_depth = is_coarse ? COARSE_LEVELS : 0};
    const struct solver *solver = bins ? NULL : chosen_by_auto(search);
    return begin(&recorder, record, pool, search->maze, bins) &&
           replay(search, solver, observer, pool, &record->result) && !recorder.failed;
}

bool record_midpoints(struct record *record, struct pool *pool, const maze_search *search) {
    struct recorder recorder;
    return begin(&recorder, record, pool, search->maze, NULL) &&
           replay(search, &ping_solver, (struct observer){.function = observe, .context = &recorder}, pool,
                  &record->result) &&
           !recorder.failed;
}

bool record_flood(struct record *record, struct pool *pool, const maze_search *search, const maze *m,
                  const struct bins *bins) {
    struct recorder recorder;
    struct problem problem;
    return begin(&recorder, record, pool, m, bins) && flood_problem(search, m, pool, &problem) &&
           explore(search, m, &problem,
                   (struct observer){observe, &recorder, .skips_frontier = bins && bins->are_coarse}, pool,
                   &record->result);
}

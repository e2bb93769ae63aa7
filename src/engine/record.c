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

/* A dead end takes time to fill, but a walker takes none to give up a cell. */
static bool note_abandoning(const struct recorder *recorder, size_t bin) {
    struct record *record = recorder->record;
    if (!record->abandoned)
        record->abandoned = pool_zeroed(recorder->pool, recorder->bins->count, sizeof *record->abandoned);
    if (!record->abandoned)
        return false;
    record->time += !record->walk.count && record->time < UINT32_MAX;
    record->abandoned[bin] = record->time;
    return true;
}

static bool note_visit(const struct recorder *recorder, maze_event event, size_t bin, double value) {
    struct record *record = recorder->record;
    struct visit *visit = &record->visits[bin];
    if (event == MAZE_EVENT_ABANDONED)
        return note_abandoning(recorder, bin);
    if (event == MAZE_EVENT_FRONTIER) {
        visit->queued = visit->queued ? visit->queued : MAX(record->time, 1);
        return true;
    }
    note_exploring(recorder, visit, event == MAZE_EVENT_EXPLORED_FROM_GOAL ? GOAL_SIDE : START_SIDE, value);
    if (RARELY(record->abandoned))
        record->abandoned[bin] = 0;
    return event != MAZE_EVENT_WALKED || LIST_PUSH(recorder->pool, &record->walk, (uint32_t)bin);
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
    const struct bins *bins = recorder->bins;
    if (bins && !recorder->failed && !note_visit(recorder, event, bins->index_of(bins->context, at), value))
        recorder->failed = true;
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

/* Two waves meet; the path is split there; and each half is solved in the same way. */
#include "solvers/ping/words/words.h"

#include "solvers/ping/lattice.h"
#include "solvers/ping/words/trace.h"

/* How a pair of waves ends. */
enum contact {
    FAILED,
    NEVER,
    DIRECT, /* the start's first ping holds the goal */
    MET,
    CLIPPED, /* a shorter path might leave the window */
    GAVE_UP
};

/* The backward step that joins the waves. Each reached its end of it in its last round. */
struct meeting {
    maze_point at[2];
};

/* Either wave may advance. Taking turns halves the backward steps at each split, which bounds the depth. With
 * stripes nothing is split, and the smaller front is the cheaper choice. */
static enum side side_to_advance(const struct words *words) {
    const struct wave *start = &words->waves.sides[START_SIDE];
    const struct wave *goal = &words->waves.sides[GOAL_SIDE];
    if (may_take(words->run, CUT_STRIPES) && start->front != goal->front)
        return start->front < goal->front ? START_SIDE : GOAL_SIDE;
    return start->rounds <= goal->rounds ? START_SIDE : GOAL_SIDE;
}

/* `seed` is one backward step from `wave`, and in the other wave. */
static struct meeting meeting_at(const struct waves *waves, const struct wave *wave, maze_point seed) {
    const bool is_odd = (wave->rounds - 1) % 2;
    struct meeting meeting = {{seed, seed}};
    maze_point *own = &meeting.at[wave->side];
    *own = (maze_point){seed.x + wave->dx, seed.y, 0};
    if (!wave_holds(waves, wave->side, *own, is_odd) || !are_joined(waves->window.grid, seed, *own))
        *own = (maze_point){seed.x, seed.y + wave->dy, 0};
    assert(wave_holds(waves, wave->side, *own, is_odd) && are_joined(waves->window.grid, seed, *own));
    return meeting;
}

static bool is_in_corridor(const struct waves *waves) {
    enum { FEW_VISITS_A_ROUND = 3 };
    return waves->visits <
           FEW_VISITS_A_ROUND * ((uint64_t)waves->sides[START_SIDE].rounds + waves->sides[GOAL_SIDE].rounds);
}

/* Waves that come back to the same tiles again and again are in narrow ground. Where that is a lone corridor,
 * or can be turned into fewer rooms, or has thin walls already, that is reason enough; elsewhere each visit
 * must also gain little. */
static bool is_too_narrow(const struct words *words) {
    enum { VISITS_PER_TILE = 6, NARROW_CELLS_PER_VISIT = 8 };
    const struct waves *waves = &words->waves;
    const struct view *views = waves->window.views;
    if (words->run->tuning.is_eager)
        return true;
    if (waves->visits <
        VISITS_PER_TILE * ((uint64_t)views[START_SIDE].loaded.count + views[GOAL_SIDE].loaded.count))
        return false;
    return is_in_corridor(waves) || words->grid->east ||
           (may_take(words->run, CUT_LATTICE) && find_lattice(words->grid, &(maze_point){0})) ||
           words->result->expanded + window_count_reached(&waves->window) <
               NARROW_CELLS_PER_VISIT * waves->visits;
}

/* A path that leaves the window has more backward steps than the margin is wide. */
static bool may_miss_shorter_path(const struct waves *waves, uint64_t margin) {
    const uint64_t rounds = (uint64_t)waves->sides[START_SIDE].rounds + waves->sides[GOAL_SIDE].rounds;
    const struct view *views = waves->window.views;
    return rounds > margin + 1 && (views[START_SIDE].is_clipped || views[GOAL_SIDE].is_clipped);
}

static enum contact advance_until_met(struct words *words, const struct piece *piece, uint64_t margin,
                                      struct meeting *meeting) {
    struct waves *waves = &words->waves;
    const bool is_whole_path = piece->length == UNKNOWN_LENGTH;
    if (!wave_begin(waves, START_SIDE, piece->from))
        return FAILED;
    if (wave_holds(waves, START_SIDE, piece->to, false))
        return DIRECT;
    if (!wave_begin(waves, GOAL_SIDE, piece->to))
        return FAILED;
    for (;;) {
        if (is_whole_path && may_miss_shorter_path(waves, margin))
            return CLIPPED;
        if (is_whole_path && waves->visits >= words->patience) {
            if (is_too_narrow(words))
                return GAVE_UP;
            words->patience = 2 * waves->visits;
        }
        struct wave *wave = &waves->sides[side_to_advance(words)];
        maze_point touching;
        if (!wave_advance(waves, wave, &touching)) {
            *meeting = meeting_at(waves, wave, touching);
            return MET;
        }
        if (wave->front == 0)
            return waves->window.views[wave->side].is_clipped ? CLIPPED : NEVER;
    }
}

/* A path of known length can stray only so far. For the whole path, a narrow window is a guess. */
static uint64_t first_margin(const struct words *words, const struct piece *piece) {
    enum { LEAST_MARGIN = 96, DISTANCE_PER_MARGIN = 8 };
    const uint32_t distance = steps_apart(piece->from, piece->to);
    if (piece->length != UNKNOWN_LENGTH)
        return (piece->length - distance) / 2;
    if (!may_take(words->run, CUT_WINDOW) || words->persistence == TO_THE_END)
        return INT32_MAX;
    return words->run->tuning.is_eager ? 1 : LEAST_MARGIN + distance / DISTANCE_PER_MARGIN;
}

static enum contact meet(struct words *words, const struct piece *piece, struct meeting *meeting) {
    enum { WIDENING = 8 };
    enum contact contact = CLIPPED;
    for (uint64_t margin = first_margin(words, piece); contact == CLIPPED; margin *= WIDENING) {
        if (!window_open(&words->waves.window, words->run, words->grid, piece->from, piece->to, margin))
            return FAILED;
        contact = advance_until_met(words, piece, margin, meeting);
        words->result->expanded += window_count_reached(&words->waves.window);
        assert(piece->length == UNKNOWN_LENGTH || (contact != CLIPPED && contact != NEVER));
    }
    if (piece->length == UNKNOWN_LENGTH && contact != GAVE_UP && !window_is_whole_grid(&words->waves.window))
        words->result->short_cuts |= CUT_WINDOW;
    words->waves.observer = NULL; /* the later waves cover the same ground again */
    return contact;
}

static bool trace_through(struct words *words, const struct meeting *meeting) {
    const struct waves *waves = &words->waves;
    struct path *path = &words->result->path;
    return trace_wave(waves, START_SIDE, meeting->at[START_SIDE], waves->sides[START_SIDE].rounds - 1,
                      path) &&
           path_push(path, way_to_neighbour(meeting->at[START_SIDE], meeting->at[GOAL_SIDE])) &&
           trace_wave(waves, GOAL_SIDE, meeting->at[GOAL_SIDE], waves->sides[GOAL_SIDE].rounds - 1, path);
}

static bool split(struct words *words, const struct piece *piece, const struct meeting *meeting) {
    const struct wave *start = &words->waves.sides[START_SIDE];
    const struct wave *goal = &words->waves.sides[GOAL_SIDE];
    const struct observer *observer = &words->run->observer;
    const maze_point from = meeting->at[START_SIDE];
    const maze_point to = meeting->at[GOAL_SIDE];
    if (observer->function)
        observer->function(observer->context, MAZE_EVENT_MIDPOINT, steps_apart(from, piece->from) ? from : to,
                           piece->depth);
    words->result->splits++;
    const struct piece parts[] = {
        {to, piece->to, wave_distance(goal, to, goal->rounds - 1), piece->depth + 1},
        {from, to, 1, piece->depth + 1},
        {piece->from, from, wave_distance(start, from, start->rounds - 1), piece->depth + 1}};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (!LIST_PUSH(words->run->pool, &words->pieces, parts[i]))
            return false;
    return true;
}

/* Appends the piece to the path, or pushes the smaller pieces that make it up. */
static enum verdict solve_piece(struct words *words, const struct piece *piece) {
    struct waves *waves = &words->waves;
    struct result *result = words->result;
    const uint32_t distance = steps_apart(piece->from, piece->to);
    if (distance == 0)
        return JOINED;
    if (distance == 1 && are_joined(words->grid, piece->from, piece->to))
        return joined_if(path_push(&result->path, way_to_neighbour(piece->from, piece->to)));

    const bool may_be_direct = piece->length == UNKNOWN_LENGTH || piece->length == distance;
    if (may_be_direct && may_take(words->run, CUT_BEAM) && !words->grid->east) {
        const enum verdict verdict = beam_try(&words->beam, words->grid, piece->from, piece->to, result);
        if (verdict != MISSED) {
            result->short_cuts |= CUT_BEAM;
            return verdict;
        }
    }

    struct meeting meeting;
    switch (meet(words, piece, &meeting)) {
    case DIRECT:
        return joined_if(trace_wave(waves, START_SIDE, piece->to, 0, &result->path));
    case MET:
        result->short_cuts |= words->run->tuning.short_cuts & CUT_STRIPES;
        return joined_if(may_take(words->run, CUT_STRIPES) || !wants_midpoint(words->run, piece->depth)
                             ? trace_through(words, &meeting)
                             : split(words, piece, &meeting));
    case NEVER:
        return APART;
    case GAVE_UP:
        return is_in_corridor(waves) ? IN_CORRIDOR : TOO_NARROW;
    default:
        return OUT_OF_MEMORY;
    }
}

/* The form for narrow ground reads the whole grid, so the waves first do a fair part of that much work. */
static uint64_t first_patience(const struct words *words) {
    enum { LEAST_VISITS = 128, NODES_PER_VISIT = 4096 };
    if (words->persistence == TO_THE_END || !may_take(words->run, NARROW_CUTS))
        return UINT64_MAX;
    return words->run->tuning.is_eager ? 0 : LEAST_VISITS + words->grid->nodes / NODES_PER_VISIT;
}

enum verdict words_solve(struct words *words, const struct solver_run *run, const struct grid *grid,
                         const node_id ends[2], enum persistence persistence, struct result *result) {
    words->run = run;
    words->grid = grid;
    words->result = result;
    words->persistence = persistence;
    words->patience = first_patience(words);
    words->pieces.count = 0;
    words->waves.visits = 0;
    words->waves.observer = run->observer.function ? &run->observer : NULL;

    struct piece piece = {grid_point(grid, ends[START_SIDE]), grid_point(grid, ends[GOAL_SIDE]),
                          UNKNOWN_LENGTH, 0};
    enum verdict verdict = solve_piece(words, &piece);
    while (words->pieces.count && verdict == JOINED) {
        words->pieces.count--;
        piece = words->pieces.items[words->pieces.count];
        verdict = solve_piece(words, &piece);
    }
    return verdict;
}

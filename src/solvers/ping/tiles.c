/* The tile form of ping, for 4 moves at one price. Two waves (waves.h) meet at a backward step of a
 * shortest path. The path is split there, and each half is solved in the same way. With the stripes short
 * cut, the path is instead traced straight back through the first pair of waves. */
#include "solvers/ping/rooms.h"
#include "solvers/ping/waves.h"

#define UNKNOWN_LENGTH UINT32_MAX

/* A stretch of the path that has yet to be found. Only the whole path has an UNKNOWN_LENGTH. The depth
 * counts the splits that led to the segment. */
struct segment {
    maze_point from, to;
    uint32_t length, depth;
};

struct tile_search {
    const struct solver_run *run;
    const struct grid *grid;
    struct result *result;
    enum persistence persistence;
    uint64_t next_check; /* after this many visits to tiles, ask again whether the maze is too narrow */

    LIST(struct segment) segments; /* a stack, with the next along the path on top */
    struct waves waves;
    beam_rows beam;
};

/* How the search by a pair of waves ends. */
enum wave_outcome {
    FAILED,
    EXHAUSTED, /* a wave has stopped growing, so there is no path */
    DIRECT,    /* the start's first round reaches the goal */
    MET,
    CLIPPED, /* a shorter path might leave the window */
    GAVE_UP  /* the maze is too narrow */
};

/* The backward step that joins the waves. Each wave reached its own end of the step in its last round. */
struct wave_meeting {
    maze_point at[2];
};

/* Either wave may advance. Taking turns halves the backward steps at each split, which bounds the depth of
 * the recursion. With stripes nothing is split, so the wave with the smaller front is the cheaper choice. */
static enum side side_to_advance(const struct tile_search *search) {
    const struct wave *start = &search->waves.sides[START_SIDE];
    const struct wave *goal = &search->waves.sides[GOAL_SIDE];
    if (may_take(search->run, CUT_STRIPES) && start->front != goal->front)
        return start->front < goal->front ? START_SIDE : GOAL_SIDE;
    return start->rounds <= goal->rounds ? START_SIDE : GOAL_SIDE;
}

/* Completes a meeting from a seed of `wave` that the other wave holds, by finding the cell that the seed
 * is one backward step from. */
static struct wave_meeting meeting_at(const struct waves *waves, const struct wave *wave, maze_point seed) {
    const bool is_odd = (wave->rounds - 1) % 2;
    struct wave_meeting meeting = {{seed, seed}};
    maze_point *own = &meeting.at[wave->side];
    *own = (maze_point){seed.x + wave->dx, seed.y, 0};
    if (!wave_holds(waves, wave->side, *own, is_odd) || !are_joined(waves->window.grid, seed, *own))
        *own = (maze_point){seed.x, seed.y + wave->dy, 0};
    assert(wave_holds(waves, wave->side, *own, is_odd) && are_joined(waves->window.grid, seed, *own));
    return meeting;
}

/* In a single corridor, each round has only a tile or two to visit. */
static bool is_in_corridor(const struct waves *waves) {
    enum { FEW_VISITS_A_ROUND = 3 };
    return waves->visits <
           FEW_VISITS_A_ROUND * ((uint64_t)waves->sides[START_SIDE].rounds + waves->sides[GOAL_SIDE].rounds);
}

/* Waves that come back to the same tiles again and again are in a narrow maze. That is reason enough to
 * give up where the narrow form is at its best: in a single corridor, between thin walls, or in a lattice.
 * Elsewhere each visit must also gain few cells. */
static bool is_too_narrow(const struct tile_search *search) {
    enum { VISITS_PER_TILE = 6, NARROW_CELLS_PER_VISIT = 8 };
    const struct waves *waves = &search->waves;
    const struct wave_view *views = waves->window.views;
    if (search->run->tuning.is_eager)
        return true;
    if (waves->visits <
        VISITS_PER_TILE * ((uint64_t)views[START_SIDE].loaded.count + views[GOAL_SIDE].loaded.count))
        return false;
    return is_in_corridor(waves) || search->grid->east ||
           (may_take(search->run, CUT_LATTICE) && find_lattice(search->grid, &(maze_point){0})) ||
           search->result->expanded + window_count_reached(&waves->window) <
               NARROW_CELLS_PER_VISIT * waves->visits;
}

/* A path that leaves the window has more backward steps than the margin is wide, and each round allows one
 * more backward step. So such a path can be the shortest only if the waves have run more rounds than the
 * margin is wide. */
static bool may_miss_shorter_path(const struct waves *waves, uint64_t margin) {
    const uint64_t rounds = (uint64_t)waves->sides[START_SIDE].rounds + waves->sides[GOAL_SIDE].rounds;
    const struct wave_view *views = waves->window.views;
    return rounds > margin + 1 && (views[START_SIDE].is_clipped || views[GOAL_SIDE].is_clipped);
}

static enum wave_outcome advance_until_met(struct tile_search *search, const struct segment *segment,
                                           uint64_t margin, struct wave_meeting *meeting) {
    struct waves *waves = &search->waves;
    const bool is_whole_path = segment->length == UNKNOWN_LENGTH;
    if (!wave_begin(waves, START_SIDE, segment->from))
        return FAILED;
    if (wave_holds(waves, START_SIDE, segment->to, false))
        return DIRECT;
    if (!wave_begin(waves, GOAL_SIDE, segment->to))
        return FAILED;
    for (;;) {
        if (is_whole_path && may_miss_shorter_path(waves, margin))
            return CLIPPED;
        if (is_whole_path && waves->visits >= search->next_check) {
            if (is_too_narrow(search))
                return GAVE_UP;
            search->next_check = 2 * waves->visits;
        }
        struct wave *wave = &waves->sides[side_to_advance(search)];
        maze_point touching;
        if (!wave_advance(waves, wave, &touching)) {
            *meeting = meeting_at(waves, wave, touching);
            return MET;
        }
        if (wave->front == 0)
            return waves->window.views[wave->side].is_clipped ? CLIPPED : EXHAUSTED;
    }
}

/* The margin of the first window. A path of known length can stray only so far. For the whole path, the
 * window short cut guesses a margin, and widens it if the guess proves too small. */
static uint64_t first_margin(const struct tile_search *search, const struct segment *segment) {
    enum { LEAST_MARGIN = 96, DISTANCE_PER_MARGIN = 8 };
    const uint32_t distance = steps_apart(segment->from, segment->to);
    if (segment->length != UNKNOWN_LENGTH)
        return (segment->length - distance) / 2;
    if (!may_take(search->run, CUT_WINDOW) || search->persistence == TO_THE_END)
        return INT32_MAX;
    return search->run->tuning.is_eager ? 1 : LEAST_MARGIN + distance / DISTANCE_PER_MARGIN;
}

/* Runs the waves for a segment, in ever wider windows until one is wide enough. */
static enum wave_outcome meet(struct tile_search *search, const struct segment *segment,
                              struct wave_meeting *meeting) {
    enum { WIDENING = 8 };
    search->waves.depth = segment->depth;
    search->waves.observer = wants_waves(search->run, segment->depth) ? &search->run->observer : NULL;
    enum wave_outcome outcome = CLIPPED;
    for (uint64_t margin = first_margin(search, segment); outcome == CLIPPED; margin *= WIDENING) {
        if (!window_open(&search->waves.window, search->run, search->grid, segment->from, segment->to,
                         margin))
            return FAILED;
        outcome = advance_until_met(search, segment, margin, meeting);
        const struct wave_view *views = search->waves.window.views;
        search->result->expanded += window_count_reached(&search->waves.window);
        search->result->work +=
            WORK_PER_LOADED_TILE * (views[START_SIDE].loaded.count + views[GOAL_SIDE].loaded.count);
        assert(segment->length == UNKNOWN_LENGTH || (outcome != CLIPPED && outcome != EXHAUSTED));
    }
    if (segment->length == UNKNOWN_LENGTH && outcome != GAVE_UP &&
        !window_is_whole_grid(&search->waves.window))
        search->result->short_cuts |= CUT_WINDOW;
    return outcome;
}

/* Appends the whole segment, by tracing each wave back from the meeting. */
static bool trace_through(struct tile_search *search, const struct wave_meeting *meeting) {
    const struct waves *waves = &search->waves;
    struct path *path = &search->result->path;
    return trace_wave(waves, START_SIDE, meeting->at[START_SIDE], waves->sides[START_SIDE].rounds - 1,
                      path) &&
           path_push(path, way_to_neighbour(meeting->at[START_SIDE], meeting->at[GOAL_SIDE])) &&
           trace_wave(waves, GOAL_SIDE, meeting->at[GOAL_SIDE], waves->sides[GOAL_SIDE].rounds - 1, path);
}

/* Replaces a segment by three: up to the meeting, its backward step, and the rest. They are
 * pushed last first. */
static bool split(struct tile_search *search, const struct segment *segment,
                  const struct wave_meeting *meeting) {
    const struct wave *start = &search->waves.sides[START_SIDE];
    const struct wave *goal = &search->waves.sides[GOAL_SIDE];
    const struct observer *observer = &search->run->observer;
    const maze_point from = meeting->at[START_SIDE];
    const maze_point to = meeting->at[GOAL_SIDE];
    if (observer->function)
        observer->function(observer->context, MAZE_EVENT_MIDPOINT,
                           steps_apart(from, segment->from) ? from : to, segment->depth);
    search->result->splits++;
    const struct segment parts[] = {
        {to, segment->to, wave_distance(goal, to, goal->rounds - 1), segment->depth + 1},
        {from, to, 1, segment->depth + 1},
        {segment->from, from, wave_distance(start, from, start->rounds - 1), segment->depth + 1}};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (!LIST_PUSH(search->run->pool, &search->segments, parts[i]))
            return false;
    return true;
}

/* Appends the segment to the path, or pushes the smaller segments that make it up. */
static enum ping_verdict solve_segment(struct tile_search *search, const struct segment *segment) {
    struct waves *waves = &search->waves;
    struct result *result = search->result;
    const uint32_t distance = steps_apart(segment->from, segment->to);
    if (distance == 0)
        return JOINED;
    if (distance == 1 && are_joined(search->grid, segment->from, segment->to))
        return joined_if(path_push(&result->path, way_to_neighbour(segment->from, segment->to)));

    const bool may_be_direct = segment->length == UNKNOWN_LENGTH || segment->length == distance;
    if (may_be_direct && may_take(search->run, CUT_BEAM) && !search->grid->east) {
        const enum ping_verdict verdict =
            beam_try(&search->beam, search->grid, segment->from, segment->to, result);
        if (verdict != MISSED) {
            result->short_cuts |= CUT_BEAM;
            return verdict;
        }
    }

    struct wave_meeting meeting;
    switch (meet(search, segment, &meeting)) {
    case DIRECT:
        return joined_if(trace_wave(waves, START_SIDE, segment->to, 0, &result->path));
    case MET:
        result->short_cuts |= search->run->tuning.short_cuts & CUT_STRIPES;
        return joined_if(may_take(search->run, CUT_STRIPES) || !wants_midpoint(search->run, segment->depth)
                             ? trace_through(search, &meeting)
                             : split(search, segment, &meeting));
    case EXHAUSTED:
        return APART;
    case GAVE_UP:
        return is_in_corridor(waves) ? IN_CORRIDOR : TOO_NARROW;
    default:
        return OUT_OF_MEMORY;
    }
}

/* The narrow form reads the whole grid, so the waves consider giving up only once their own work is
 * comparable to that. */
static uint64_t first_check(const struct tile_search *search) {
    enum { LEAST_VISITS = 128, NODES_PER_VISIT = 4096 };
    if (search->persistence == TO_THE_END || !may_take(search->run, NARROW_CUTS))
        return UINT64_MAX;
    return search->run->tuning.is_eager ? 0 : LEAST_VISITS + search->grid->nodes / NODES_PER_VISIT;
}

enum ping_verdict tiles_solve(const struct solver_run *run, const struct grid *grid, const node_id ends[2],
                              enum persistence persistence, struct result *result) {
    struct ping *ping = run->scratch;
    if (!ping->tiles)
        ping->tiles = pool_zeroed(run->pool, 1, sizeof *ping->tiles);
    struct tile_search *search = ping->tiles;
    if (!search)
        return OUT_OF_MEMORY;
    search->run = run;
    search->grid = grid;
    search->result = result;
    search->persistence = persistence;
    search->next_check = first_check(search);
    search->segments.count = 0;
    search->waves.visits = 0;

    struct segment segment = {grid_point(grid, ends[START_SIDE]), grid_point(grid, ends[GOAL_SIDE]),
                              UNKNOWN_LENGTH, 0};
    enum ping_verdict verdict = solve_segment(search, &segment);
    while (search->segments.count && verdict == JOINED) {
        search->segments.count--;
        segment = search->segments.items[search->segments.count];
        verdict = solve_segment(search, &segment);
    }
    result->work += WORK_PER_TILE_VISIT * search->waves.visits;
    return verdict;
}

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

static bool open_waves(struct words *words, const struct piece *piece, uint64_t margin) {
    struct waves *waves = &words->waves;
    if (!window_open(&waves->window, words->grid, piece->from, piece->to, margin) ||
        !stripes_begin(waves, words->run))
        return false;
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++) {
        struct wave *wave = &waves->sides[side];
        const int mirror = side == START_SIDE ? 1 : -1;
        wave->side = side;
        wave->dx = piece->to.x >= piece->from.x ? mirror : -mirror;
        wave->dy = piece->to.y >= piece->from.y ? mirror : -mirror;
        relays_begin(&words->logs[side], waves, words->run);
        if (!wave_begin(waves, wave, side == START_SIDE ? piece->from : piece->to))
            return false;
    }
    return true;
}

/* Either wave may advance. Taking turns halves the backward steps at each split, which bounds the depth;
 * when relays see to that, the smaller front is the cheaper choice. */
static enum side side_to_advance(const struct words *words) {
    const struct wave *start = &words->waves.sides[START_SIDE];
    const struct wave *goal = &words->waves.sides[GOAL_SIDE];
    if (goal->rounds && may_take(words->run, CUT_RELAYS))
        return start->seeds.count <= goal->seeds.count ? START_SIDE : GOAL_SIDE;
    return start->rounds <= goal->rounds ? START_SIDE : GOAL_SIDE;
}

/* `seed` is one backward step from `wave`, and in the other wave. */
static struct meeting meeting_at(const struct waves *waves, const struct wave *wave, maze_point seed) {
    const maze_point across = {seed.x + wave->dx, seed.y, 0};
    const maze_point down = {seed.x, seed.y + wave->dy, 0};
    struct meeting meeting = {{seed, seed},
                              {waves->sides[START_SIDE].rounds - 1, waves->sides[GOAL_SIDE].rounds - 1}};
    meeting.at[wave->side] = wave_adjoins(waves, wave->side, seed, across) ? across : down;
    assert(wave_adjoins(waves, wave->side, seed, meeting.at[wave->side]));
    return meeting;
}

static bool is_in_corridor(const struct waves *waves) {
    enum { FEW_VISITS_A_ROUND = 4 };
    return waves->visits <
           FEW_VISITS_A_ROUND * ((uint64_t)waves->sides[START_SIDE].rounds + waves->sides[GOAL_SIDE].rounds);
}

/* Waves that come back to the same tiles again and again are in narrow ground. Where that is a lone corridor,
 * or can be turned into fewer rooms, or has thin walls already, that is reason enough; elsewhere each visit
 * must also gain little. */
static bool is_too_narrow(const struct words *words) {
    enum { VISITS_PER_STRIP = 12, NARROW_CELLS_PER_VISIT = 3 };
    const struct waves *waves = &words->waves;
    if (words->run->tuning.is_eager)
        return true;
    if (waves->visits < VISITS_PER_STRIP * (uint64_t)waves->window.loaded.count)
        return false;
    return is_in_corridor(waves) || words->grid->east ||
           (may_take(words->run, CUT_LATTICE) && find_lattice(words->grid, &(maze_point){0})) ||
           words->result->expanded + window_count_reached(&waves->window) <
               NARROW_CELLS_PER_VISIT * waves->visits;
}

/* A path that leaves the window has more backward steps than the margin is wide. */
static bool may_miss_shorter_path(const struct waves *waves, uint64_t margin) {
    const uint64_t rounds = (uint64_t)waves->sides[START_SIDE].rounds + waves->sides[GOAL_SIDE].rounds;
    return rounds > margin + 1 && (waves->window.clipped[START_SIDE] || waves->window.clipped[GOAL_SIDE]);
}

static enum contact advance_until_met(struct words *words, const struct piece *piece, uint64_t margin,
                                      struct meeting *meeting) {
    struct waves *waves = &words->waves;
    const bool is_whole_path = piece->length == UNKNOWN_LENGTH;
    for (;;) {
        if (is_whole_path && may_miss_shorter_path(waves, margin))
            return CLIPPED;
        if (is_whole_path && waves->visits >= words->patience) {
            if (is_too_narrow(words))
                return GAVE_UP;
            words->patience = 2 * waves->visits;
        }
        struct wave *wave = &waves->sides[side_to_advance(words)];
        const struct patch touching = wave_sift(waves, wave);
        if (touching.cells && wave->rounds == 0)
            return DIRECT;
        if (touching.cells) {
            window_enter(&waves->window, touching.tile, wave->side);
            *meeting = meeting_at(waves, wave, window_point(&waves->window, touching));
            return MET;
        }
        if (wave->seeds.count == 0)
            return waves->window.clipped[wave->side] ? CLIPPED : NEVER;
        if (!relays_record(&words->logs[wave->side], &waves->window, wave) || !wave_advance(waves, wave))
            return FAILED;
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
        if (!open_waves(words, piece, margin))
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
    words->result->short_cuts |= CUT_STRIPES;
    return trace_wave(waves, &waves->sides[START_SIDE], meeting->at[START_SIDE], path) &&
           path_push(path, way_to_neighbour(meeting->at[START_SIDE], meeting->at[GOAL_SIDE])) &&
           trace_wave(waves, &waves->sides[GOAL_SIDE], meeting->at[GOAL_SIDE], path);
}

static bool split(struct words *words, const struct piece *piece, const struct meeting *meeting) {
    struct waves *waves = &words->waves;
    const struct observer *observer = &words->run->observer;
    const struct piece step = {meeting->at[START_SIDE], meeting->at[GOAL_SIDE], 1, piece->depth + 1};
    if (observer->function)
        observer->function(observer->context, MAZE_EVENT_MIDPOINT,
                           steps_apart(step.from, piece->from) ? step.from : step.to, piece->depth);
    words->result->splits++;
    if (words->logs[START_SIDE].ends.count || words->logs[GOAL_SIDE].ends.count) {
        words->result->short_cuts |= CUT_RELAYS;
        relays_turn_round(&waves->window);
    }
    return relays_push_pieces(&words->logs[GOAL_SIDE], waves, GOAL_SIDE, meeting, step.depth,
                              &words->pieces) &&
           LIST_PUSH(words->run->pool, &words->pieces, step) &&
           relays_push_pieces(&words->logs[START_SIDE], waves, START_SIDE, meeting, step.depth,
                              &words->pieces);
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
        return joined_if(trace_wave(waves, &waves->sides[START_SIDE], piece->to, &result->path));
    case MET:
        return joined_if(waves->is_striped ? trace_through(words, &meeting) : split(words, piece, &meeting));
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
    enum { LEAST_VISITS = 256, NODES_PER_VISIT = 1024 };
    if (words->persistence == TO_THE_END || !may_take(words->run, NARROW_CUTS))
        return UINT64_MAX;
    return words->run->tuning.is_eager ? 0 : LEAST_VISITS + words->grid->nodes / NODES_PER_VISIT;
}

enum verdict words_solve(struct words *words, const struct run *run, const struct grid *grid,
                         const node_id ends[2], enum persistence persistence, struct result *result) {
    words->run = run;
    words->grid = grid;
    words->result = result;
    words->persistence = persistence;
    words->patience = first_patience(words);
    words->pieces.count = 0;
    words->waves.window.pool = run->pool;
    words->waves.window.kernels = machine_kernels();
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

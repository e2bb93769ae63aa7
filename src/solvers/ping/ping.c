/* Two waves meet; the path is split there; and each half is solved in the same way. */
#include "solvers/ping/ping.h"
#include "solvers/solver.h"

enum verdict {
    OUT_OF_MEMORY,
    APART,  /* there is no path */
    DIRECT, /* the start's first ping holds the goal */
    MET,
    TOO_NARROW, /* a shorter path might leave the window */
    TANGLED     /* turning the maze into doors would be quicker than going on */
};

static bool open_waves(struct ping *ping, const struct piece *piece, uint64_t margin) {
    if (!window_open(&ping->window, &ping->grid, piece->from, piece->to, margin) || !stripes_begin(ping))
        return false;
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++) {
        struct wave *wave = &ping->waves[side];
        const int mirror = side == START_SIDE ? 1 : -1;
        wave->side = side;
        wave->dx = piece->to.x >= piece->from.x ? mirror : -mirror;
        wave->dy = piece->to.y >= piece->from.y ? mirror : -mirror;
        relays_begin(ping, wave);
        if (!wave_begin(ping, wave, side == START_SIDE ? piece->from : piece->to))
            return false;
    }
    return true;
}

/* Either wave may advance. Taking turns halves the backward steps at each split, which bounds the depth;
 * when relays see to that, the smaller front is the cheaper choice. */
static struct wave *next_to_advance(struct ping *ping) {
    struct wave *start = &ping->waves[START_SIDE];
    struct wave *goal = &ping->waves[GOAL_SIDE];
    if (goal->rounds && ping->short_cuts & CUT_RELAYS)
        return start->seeds.count <= goal->seeds.count ? start : goal;
    return start->rounds <= goal->rounds ? start : goal;
}

/* `seed` is one backward step from `wave`, and in the other wave. */
static struct meeting meeting_at(const struct ping *ping, const struct wave *wave, maze_point seed) {
    const maze_point ahead = {seed.x + wave->dx, seed.y, 0};
    struct meeting meeting = {{seed, seed},
                              {ping->waves[START_SIDE].rounds - 1, ping->waves[GOAL_SIDE].rounds - 1}};
    meeting.at[wave->side] =
        wave_adjoins(ping, wave->side, seed, ahead) ? ahead : (maze_point){seed.x, seed.y + wave->dy, 0};
    return meeting;
}

static enum verdict advance_until_met(struct ping *ping, const struct piece *piece, uint64_t margin,
                                      struct meeting *meeting) {
    const bool *clipped = ping->window.clipped;
    for (;;) {
        if (piece->length == UNKNOWN_LENGTH) {
            /* A path that leaves the window has more backward steps than the margin is wide. */
            const uint64_t rounds = (uint64_t)ping->waves[START_SIDE].rounds + ping->waves[GOAL_SIDE].rounds;
            if (rounds > margin + 1 && (clipped[START_SIDE] || clipped[GOAL_SIDE]))
                return TOO_NARROW;
            if (doors_would_pay(ping))
                return TANGLED;
        }
        struct wave *wave = next_to_advance(ping);
        const struct patch touching = wave_sift(ping, wave);
        if (touching.cells && wave->rounds == 0)
            return DIRECT;
        if (touching.cells) {
            window_enter(&ping->window, touching.tile, wave->side);
            *meeting = meeting_at(ping, wave, window_point(&ping->window, touching));
            return MET;
        }
        if (wave->seeds.count == 0)
            return clipped[wave->side] ? TOO_NARROW : APART;
        if (!relays_record(ping, wave) || !wave_advance(ping, wave))
            return OUT_OF_MEMORY;
    }
}

static uint64_t first_margin(const struct ping *ping, const struct piece *piece) {
    enum { LEAST_MARGIN = 96, DISTANCE_PER_MARGIN = 8 };
    const uint32_t distance = steps_apart(piece->from, piece->to);
    if (piece->length != UNKNOWN_LENGTH)
        return (piece->length - distance) / 2;
    if (ping->reporting || ping->was_tangled)
        return INT32_MAX;
    return ping->short_cuts & CUT_EAGERLY ? 1 : LEAST_MARGIN + distance / DISTANCE_PER_MARGIN;
}

static enum verdict meet(struct ping *ping, const struct piece *piece, struct meeting *meeting) {
    enum { WIDENING = 8 };
    enum verdict verdict = TOO_NARROW;
    for (uint64_t margin = first_margin(ping, piece); verdict == TOO_NARROW; margin *= WIDENING) {
        if (!open_waves(ping, piece, margin))
            return OUT_OF_MEMORY;
        verdict = advance_until_met(ping, piece, margin, meeting);
        ping->search->expanded += window_count_reached(&ping->window);
    }
    return verdict;
}

static bool split(struct ping *ping, const struct piece *piece, const struct meeting *meeting) {
    const maze_point before = meeting->at[START_SIDE];
    const maze_point after = meeting->at[GOAL_SIDE];
    const maze_point midpoint = steps_apart(before, piece->from) ? before : after;
    search_report(ping->search, SHAPE_ANY, MAZE_EVENT_MIDPOINT, grid_node(&ping->grid, midpoint),
                  piece->depth);
    if (ping->striped)
        return trace_wave(ping, &ping->waves[START_SIDE], before) &&
               path_push(&ping->search->path, way_to_neighbour(before, after)) &&
               trace_wave(ping, &ping->waves[GOAL_SIDE], after);

    const struct piece step = {before, after, 1, piece->depth + 1};
    relays_turn_round(ping);
    return relays_push_pieces(ping, GOAL_SIDE, meeting, step.depth) &&
           LIST_PUSH(ping->pool, &ping->pieces, step) &&
           relays_push_pieces(ping, START_SIDE, meeting, step.depth);
}

/* Appends the piece to the path, or pushes the smaller pieces that make it up. */
static enum verdict solve_piece(struct ping *ping, const struct piece *piece) {
    const uint32_t distance = steps_apart(piece->from, piece->to);
    if (distance == 0)
        return DIRECT;
    if (distance == 1 && are_joined(ping, piece->from, piece->to))
        return path_push(&ping->search->path, way_to_neighbour(piece->from, piece->to)) ? DIRECT
                                                                                        : OUT_OF_MEMORY;

    bool found = false;
    if (ping->short_cuts & CUT_BEAM && !ping->window.doors &&
        (piece->length == UNKNOWN_LENGTH || piece->length == distance) &&
        !beam_try(ping, piece->from, piece->to, &found))
        return OUT_OF_MEMORY;
    if (found)
        return DIRECT;

    struct meeting meeting;
    const enum verdict verdict = meet(ping, piece, &meeting);
    ping->reporting = false;
    if ((verdict == DIRECT && !trace_wave(ping, &ping->waves[START_SIDE], piece->to)) ||
        (verdict == MET && !split(ping, piece, &meeting)))
        return OUT_OF_MEMORY;
    return verdict;
}

static enum verdict solve_whole(struct ping *ping, const node_id ends[2]) {
    ping->pieces.count = 0;
    struct piece piece = {grid_point(&ping->grid, ends[START_SIDE]), grid_point(&ping->grid, ends[GOAL_SIDE]),
                          UNKNOWN_LENGTH, 0};
    enum verdict verdict = solve_piece(ping, &piece);
    while (ping->pieces.count && verdict != OUT_OF_MEMORY) {
        piece = ping->pieces.items[--ping->pieces.count];
        verdict = solve_piece(ping, &piece);
    }
    return verdict;
}

static enum verdict solve_tangle(struct ping *ping) {
    const struct doors *doors = &ping->doors;
    ping->was_tangled = true;
    if (!doors_build(ping) || !dead_ends_shut(ping))
        return OUT_OF_MEMORY;
    const bool is_lattice = doors->pitch == 2;
    if (is_lattice && !doors_settle_ends(ping))
        return doors_to_cells(ping) ? solve_whole(ping, ping->ends) : OUT_OF_MEMORY;

    const bool keeps_doors = is_lattice || ping->grid.east;
    if (!corridors_follow(ping) || (!keeps_doors && !doors_to_cells(ping)))
        return OUT_OF_MEMORY;
    if (keeps_doors) {
        ping->grid = doors->rooms;
        ping->window.doors = doors;
    }
    const enum verdict verdict = solve_whole(ping, doors->ends);
    if (verdict != DIRECT && verdict != MET)
        return verdict;
    return corridors_finish(ping) && (!is_lattice || doors_stretch_path(ping)) ? verdict : OUT_OF_MEMORY;
}

static uint64_t first_patience(const struct ping *ping) {
    enum { LEAST_VISITS = 256, NODES_PER_VISIT = 1024 };
    if (!(ping->short_cuts & (CUT_LATTICE | CUT_DEAD_ENDS | CUT_CORRIDORS)))
        return UINT64_MAX;
    return ping->short_cuts & CUT_EAGERLY ? 0 : LEAST_VISITS + ping->grid.nodes / NODES_PER_VISIT;
}

bool ping_floods_words(const maze_search *search) {
    return space_is_planar(&search->space) && space_is_uniform(&search->space) && search->goals.count == 1;
}

bool solve_by_ping(maze_search *search) {
    if (!ping_floods_words(search))
        return solve_by_general_ping(search);
    if (!search->ping)
        search->ping = pool_zeroed(&search->pool, 1, sizeof *search->ping);
    struct ping *ping = search->ping;
    if (!ping)
        return false;
    ping->search = search;
    ping->pool = ping->window.pool = &search->pool;
    ping->window.kernels = machine_kernels();
    ping->grid = search->space.grid;
    ping->reporting = search->observer != NULL;
    ping->short_cuts = search->observer ? 0 : search->short_cuts;
    ping->drawn_doors =
        (struct doors){.rooms = ping->grid, .east = ping->grid.east, .south = ping->grid.south};
    ping->window.doors = ping->grid.east ? &ping->drawn_doors : NULL;
    ping->was_tangled = false;
    ping->visits = 0;
    ping->patience = first_patience(ping);

    const node_id start = ping->ends[START_SIDE] = search->starts.items[0];
    const node_id goal = ping->ends[GOAL_SIDE] = search->goals.items[0];
    if (ping->short_cuts & CUT_POCKET &&
        pocket_parts(&ping->grid, grid_point(&ping->grid, start), grid_point(&ping->grid, goal)))
        return true;
    enum verdict verdict = solve_whole(ping, ping->ends);
    if (verdict == TANGLED)
        verdict = solve_tangle(ping);
    if (verdict == DIRECT || verdict == MET)
        search->outcome = MAZE_SOLVED;
    return verdict != OUT_OF_MEMORY;
}

#include "solvers/ping/words/relays.h"

#include "solvers/ping/short_cuts.h"

enum { FIRST_SPACING = 8, TILES_PER_SEED = 8 };

void relays_begin(struct relay_log *log, const struct waves *waves, const struct run *run) {
    log->seeds.count = log->ends.count = 0;
    log->spacing = run->tuning.is_eager ? 1 : FIRST_SPACING;
    if (!may_take(run, CUT_RELAYS) || waves->is_striped)
        log->spacing = UINT32_MAX;
}

static size_t first_seed(const struct relay_log *log, size_t front) {
    return front ? log->ends.items[front - 1] : 0;
}

/* Keeps every second front. */
static void thin(struct relay_log *log) {
    size_t kept = 0;
    for (size_t front = 1; front < log->ends.count; front += 2) {
        const size_t first = first_seed(log, front);
        const size_t count = log->ends.items[front] - first;
        memmove(log->seeds.items + kept, log->seeds.items + first, count * sizeof *log->seeds.items);
        kept += count;
        log->ends.items[front / 2] = kept;
    }
    log->seeds.count = kept;
    log->ends.count /= 2;
    log->spacing *= 2;
}

bool relays_record(struct relay_log *log, const struct window *window, const struct wave *wave) {
    if (wave->rounds != (uint64_t)(log->ends.count + 1) * log->spacing)
        return true;
    if (log->seeds.count + wave->seeds.count > window->tiles.count / TILES_PER_SEED) {
        thin(log);
        if (wave->rounds % log->spacing)
            return true;
    }
    if (!LIST_RESERVE(window->pool, &log->seeds, log->seeds.count + wave->seeds.count))
        return false;
    memcpy(log->seeds.items + log->seeds.count, wave->seeds.items,
           wave->seeds.count * sizeof *log->seeds.items);
    log->seeds.count += wave->seeds.count;
    return LIST_PUSH(window->pool, &log->ends, log->seeds.count);
}

void relays_turn_round(struct window *window) {
    for (size_t i = 0; i < window->loaded.count; i++) {
        struct tile *tiles = window->tiles.items + (size_t)window->loaded.items[i] * STRIP_TILES;
        for (size_t j = 0; j < STRIP_TILES; j++)
            tiles[j] =
                (struct tile){{tile_reached(&tiles[j], GOAL_SIDE), tile_reached(&tiles[j], START_SIDE)}};
    }
}

/* Moves *at back to where a shortest path crosses a logged front, `rounds` backward steps earlier. Cells that
 * earlier calls used up stay so: they are too near the meeting to be on the path any further back. */
static bool find_crossing(const struct relay_log *log, struct waves *waves, const struct wave *wave,
                          size_t front, uint32_t rounds, maze_point *at) {
    struct wave back = waves->sides[other_side(wave->side)];
    struct tile *tiles = waves->window.tiles.items;
    const struct patch cell = window_patch(&waves->window, *at);
    tiles[cell.tile].unreached[back.side] |= cell.cells;
    bool advanced = wave_begin(waves, &back, *at);
    while (advanced && back.rounds <= rounds)
        advanced = wave_advance(waves, &back);
    waves->sides[back.side].seeds = back.seeds;
    if (!advanced)
        return false;

    struct patch crossing = {0, 0};
    for (const struct patch *seed = log->seeds.items + first_seed(log, front); !crossing.cells; seed++) {
        assert(seed < log->seeds.items + log->ends.items[front]);
        crossing = (struct patch){seed->cells & ~tiles[seed->tile].unreached[back.side], seed->tile};
    }
    *at = window_point(&waves->window, crossing);
    return true;
}

bool relays_push_pieces(const struct relay_log *log, struct waves *waves, enum side side,
                        const struct meeting *meeting, uint32_t depth, piece_stack *pieces) {
    const struct wave *wave = &waves->sides[side];
    const size_t first = pieces->count;
    maze_point far = meeting->at[side];
    uint32_t far_round = meeting->round[side];
    for (size_t fronts = log->ends.count + 1; fronts--;) {
        maze_point near = fronts ? far : wave->origin;
        const uint32_t near_round = (uint32_t)fronts * log->spacing;
        if (fronts && !find_crossing(log, waves, wave, fronts - 1, far_round - near_round, &near))
            return false;
        const uint32_t length = wave_distance(wave, far, far_round) - wave_distance(wave, near, near_round);
        const struct piece piece = {side == START_SIDE ? near : far, side == START_SIDE ? far : near, length,
                                    depth};
        if (!LIST_PUSH(waves->window.pool, pieces, piece))
            return false;
        far = near;
        far_round = near_round;
    }
    /* The goal's pieces were found in the order of the path, and the stack wants the reverse. */
    for (size_t i = first, end = pieces->count; side == GOAL_SIDE && i + 1 < end; i++, end--) {
        const struct piece piece = pieces->items[i];
        pieces->items[i] = pieces->items[end - 1];
        pieces->items[end - 1] = piece;
    }
    return true;
}

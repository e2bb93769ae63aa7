/* Short cut: relay points.
 *
 * Splitting only at the meeting makes each level of the recursion cover much of the ground again. So a wave
 * keeps the seeds of every few rounds, in a log of bounded size. A shortest path crosses each of those
 * fronts. After the meeting, a wave sent back from it finds the crossing of the latest front in exactly the
 * rounds that lie between them, then the next from there, and so on. The half is split at all of these at
 * once, and the pieces are short. */
#include "solvers/ping/ping.h"

enum { FIRST_SPACING = 8, TILES_PER_SEED = 8 };

void relays_begin(const struct ping *ping, struct wave *wave) {
    struct relay_log *log = &wave->relays;
    log->seeds.count = log->ends.count = 0;
    log->spacing = ping->short_cuts & CUT_EAGERLY ? 1 : FIRST_SPACING;
    if (!(ping->short_cuts & CUT_RELAYS) || ping->striped)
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

bool relays_record(struct ping *ping, struct wave *wave) {
    struct relay_log *log = &wave->relays;
    if (wave->rounds != (uint64_t)(log->ends.count + 1) * log->spacing)
        return true;
    if (log->seeds.count + wave->seeds.count > ping->window.tiles.count / TILES_PER_SEED) {
        thin(log);
        if (wave->rounds % log->spacing)
            return true;
    }
    if (!LIST_RESERVE(ping->pool, &log->seeds, log->seeds.count + wave->seeds.count))
        return false;
    memcpy(log->seeds.items + log->seeds.count, wave->seeds.items,
           wave->seeds.count * sizeof *log->seeds.items);
    log->seeds.count += wave->seeds.count;
    return LIST_PUSH(ping->pool, &log->ends, log->seeds.count);
}

void relays_turn_round(struct ping *ping) {
    if (!ping->waves[START_SIDE].relays.ends.count && !ping->waves[GOAL_SIDE].relays.ends.count)
        return;
    struct window *window = &ping->window;
    for (size_t i = 0; i < window->loaded.count; i++) {
        struct tile *tiles = window->tiles.items + (size_t)window->loaded.items[i] * STRIP_TILES;
        for (size_t j = 0; j < STRIP_TILES; j++)
            tiles[j] =
                (struct tile){{tile_reached(&tiles[j], GOAL_SIDE), tile_reached(&tiles[j], START_SIDE)}};
    }
}

/* Moves *at back to where a shortest path crosses a logged front, `rounds` backward steps earlier. Cells that
 * earlier calls used up stay so: they are too near the meeting to be on the path any further back. */
static bool find_crossing(struct ping *ping, const struct wave *wave, size_t front, uint32_t rounds,
                          maze_point *at) {
    struct wave back = ping->waves[other_side(wave->side)];
    struct tile *tiles = ping->window.tiles.items;
    const struct patch cell = window_patch(&ping->window, *at);
    tiles[cell.tile].unreached[back.side] |= cell.cells;
    bool advanced = wave_begin(ping, &back, *at);
    while (advanced && back.rounds <= rounds)
        advanced = wave_advance(ping, &back);
    ping->waves[back.side].seeds = back.seeds;
    if (!advanced)
        return false;

    struct patch crossing = {0, 0};
    for (const struct patch *seed = wave->relays.seeds.items + first_seed(&wave->relays, front);
         !crossing.cells; seed++)
        crossing = (struct patch){seed->cells & ~tiles[seed->tile].unreached[back.side], seed->tile};
    *at = window_point(&ping->window, crossing);
    return true;
}

bool relays_push_pieces(struct ping *ping, enum side side, const struct meeting *meeting, uint32_t depth) {
    const struct wave *wave = &ping->waves[side];
    const size_t first = ping->pieces.count;
    maze_point far = meeting->at[side];
    uint32_t far_round = meeting->round[side];
    for (size_t fronts = wave->relays.ends.count + 1; fronts--;) {
        maze_point near = fronts ? far : wave->origin;
        const uint32_t near_round = (uint32_t)fronts * wave->relays.spacing;
        if (fronts && !find_crossing(ping, wave, fronts - 1, far_round - near_round, &near))
            return false;
        const uint32_t length = wave_distance(wave, far, far_round) - wave_distance(wave, near, near_round);
        const struct piece piece = {side == START_SIDE ? near : far, side == START_SIDE ? far : near, length,
                                    depth};
        if (!LIST_PUSH(ping->pool, &ping->pieces, piece))
            return false;
        far = near;
        far_round = near_round;
    }
    /* The goal's pieces were found in the order of the path, and the stack wants the reverse. */
    struct piece *pieces = ping->pieces.items;
    for (size_t i = first, end = ping->pieces.count; side == GOAL_SIDE && i + 1 < end; i++, end--) {
        const struct piece piece = pieces[i];
        pieces[i] = pieces[end - 1];
        pieces[end - 1] = piece;
    }
    return true;
}

#include "solvers/ping/words/wave.h"

static void report(const struct waves *waves, const struct wave *wave, size_t slot, const struct plane *cells,
                   maze_event event) {
    const maze_point corner = window_point(&waves->window, wave->side, (struct spot){slot, 0, 0});
    uint32_t rows = 0; /* that hold any, which in a corridor are few */
    UNROLLED
    for (unsigned y = 0; y < TILE_SIDE; y++)
        rows |= (uint32_t)(cells->rows[place_of_row(y)] != 0) << y;
    for (; rows; rows &= rows - 1) {
        const unsigned y = lowest_bit(rows);
        for (uint32_t row = cells->rows[place_of_row(y)]; row; row &= row - 1) {
            const maze_point at = {corner.x + wave->dx * (int32_t)lowest_bit(row),
                                   corner.y + wave->dy * (int32_t)y, 0};
            waves->observer->function(waves->observer->context, event, at,
                                      wave_distance(wave, at, wave->rounds) * waves->window.grid->cheapest);
        }
    }
}

static void report_gain(const struct waves *waves, const struct wave *wave, size_t slot,
                        struct plane before) {
    const struct tile *tile = window_tile(&waves->window, wave->side, slot);
    for (size_t place = 0; place < TILE_SIDE; place++)
        before.rows[place] ^= tile->reached.rows[place];
    report(waves, wave, slot, &before,
           wave->side == START_SIDE ? MAZE_EVENT_EXPLORED : MAZE_EVENT_EXPLORED_FROM_GOAL);
}

/* The first slot that is due from `slot` on, or else one at or past `end`. */
static inline size_t next_due(const uint64_t *due, size_t slot, size_t end) {
    size_t word = slot / 64;
    uint64_t bits = due[word] & UINT64_MAX << slot % 64;
    while (!bits && 64 * ++word < end)
        bits = due[word];
    return bits ? 64 * word + lowest_bit(bits) : end;
}

static void report_seeds(const struct waves *waves, const struct wave *wave) {
    for (size_t slot = next_due(wave->due.items, wave->first, wave->end); slot < wave->end;
         slot = next_due(wave->due.items, slot + 1, wave->end)) {
        struct plane seeds;
        tile_find_seeds(window_tile(&waves->window, wave->side, slot), waves->window.grid->east, &seeds);
        report(waves, wave, slot, &seeds, MAZE_EVENT_FRONTIER);
    }
}

/* Steps out of a flooded tile by every door that it has not yet used. Nothing here branches on the cells,
 * since that could not be predicted. */
static inline void spill(const struct window *window, const struct wave *wave, size_t slot,
                         enum tile_state state, const uint32_t edges[EDGE_COUNT]) {
    const size_t beyond[EDGE_COUNT] = {slot - window->pitch, slot + 1, slot + window->pitch, slot - 1};
    uint64_t *restrict const due = wave->due.items;
    struct tile *tiles[EDGE_COUNT];
    struct tile *own = window_tile(window, wave->side, slot);
    UNROLLED
    for (enum square_edge edge = TOP_EDGE; edge < EDGE_COUNT; edge++)
        tiles[edge] = window_tile(window, wave->side, beyond[edge]);
    due[slot / 64] ^= (uint64_t)(state == TILE_AT_REST) << slot % 64;
    UNROLLED
    for (enum square_edge edge = TOP_EDGE; edge < EDGE_COUNT; edge++) {
        const uint32_t leaving = edges[edge] & own->doors[edge];
        const uint32_t arriving = leaving & tiles[edge]->doors[opposite_edge(edge)];
        own->doors[edge] ^= leaving;
        tiles[edge]->arrivals[opposite_edge(edge)] |= arriving;
        due[beyond[edge] / 64] |= (uint64_t)(arriving != 0) << beyond[edge] % 64;
    }
}

/* What the other wave holds of the same cells, if it has been there. */
static inline const struct plane *facing_plane(const struct window *window, enum side side, size_t slot) {
    const size_t facing = window_facing_slot(window, slot);
    return window->views[other_side(side)].slots.items[facing] & IS_ENTERED
               ? &window_tile(window, other_side(side), facing)->reached
               : NULL;
}

static maze_point find_touching(const struct window *window, enum side side, size_t slot) {
    struct plane seeds;
    tile_find_seeds(window_tile(window, side, slot), window->grid->east, &seeds);
    plane_keep_shared(&seeds, facing_plane(window, side, slot));
    unsigned y = 0;
    while (!seeds.rows[place_of_row(y)]) {
        y++;
        assert(y < TILE_SIDE);
    }
    return window_point(window, side, (struct spot){slot, lowest_bit(seeds.rows[place_of_row(y)]), y});
}

/* False if the tile has a seed that the other wave holds. */
static inline bool visit(struct waves *waves, const struct wave *wave, size_t slot) {
    struct window *window = &waves->window;
    if (RARELY(!(window->views[wave->side].slots.items[slot] & IS_ENTERED)))
        window_enter(window, wave->side, slot);
    struct tile *tile = window_tile(window, wave->side, slot);
    struct plane before;
    if (RARELY(waves->observer))
        before = tile->reached;
    uint32_t edges[EDGE_COUNT];
    const enum tile_state state =
        window->kernels->ping(tile, facing_plane(window, wave->side, slot), wave->rounds % 2, edges);
    if (RARELY(state == TILE_TOUCHES))
        return false;
    spill(window, wave, slot, state, edges);
    if (RARELY(waves->observer))
        report_gain(waves, wave, slot, before);
    return true;
}

/* Visits the rest of a round, whose first visit was to `slot`. Returns where it touched the other wave, or 0.
 */
static size_t finish_round(struct waves *waves, struct wave *wave, size_t slot) {
    const size_t pitch = waves->window.pitch;
    const size_t end = wave->end;
    wave->first = slot - pitch;
    for (wave->front = 1;; wave->front++) {
        const size_t reach = MAX(end, slot + pitch + 1);
        const size_t next = next_due(wave->due.items, slot + 1, reach);
        if (next >= reach)
            break;
        slot = next;
        if (!visit(waves, wave, slot))
            return slot;
    }
    wave->end = slot + 1;
    wave->rounds++;
    waves->visits += wave->front;
    if (waves->observer && !waves->observer->skips_frontier)
        report_seeds(waves, wave);
    return 0;
}

bool wave_begin(struct waves *waves, enum side side, maze_point origin) {
    struct window *window = &waves->window;
    struct wave *wave = &waves->sides[side];
    const size_t words = window_slots(window) / 64 + 1;
    if (!LIST_RESERVE(window->pool, &wave->due, words))
        return false;
    memset(wave->due.items, 0, words * sizeof *wave->due.items);
    *wave = (struct wave){side, origin, window->views[side].dx, window->views[side].dy, .due = wave->due};

    const struct spot spot = window_spot(window, side, origin);
    struct plane seed = {{0}};
    uint32_t edges[EDGE_COUNT];
    seed.rows[place_of_row(spot.y)] = 1U << spot.x;
    wave->due.items[spot.slot / 64] = (uint64_t)1 << spot.slot % 64;
    window_enter(window, side, spot.slot);
    spill(window, wave, spot.slot,
          tile_flood(window_tile(window, side, spot.slot), window->grid->east, &seed, false, edges), edges);
    if (waves->observer)
        report_gain(waves, wave, spot.slot, (struct plane){{0}});
    /* Had a ping come to a cell of the other wave, that wave would have come to its origin. */
    const size_t touched = finish_round(waves, wave, spot.slot);
    assert(!touched);
    (void)touched;
    return true;
}

bool wave_advance(struct waves *waves, struct wave *wave, maze_point *touching) {
    const size_t first = next_due(wave->due.items, wave->first, wave->end);
    if (first >= wave->end) {
        wave->front = 0;
        return true;
    }
    const size_t touched = visit(waves, wave, first) ? finish_round(waves, wave, first) : first;
    if (touched)
        *touching = find_touching(&waves->window, wave->side, touched);
    return !touched;
}

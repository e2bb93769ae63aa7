#include "solvers/ping/words/wave.h"

static const uint64_t EAST_EDGE = 0x8080808080808080U;

/* A step moves cells within their tile; a spill is what the same step carries into the next tile. A passage
 * belongs to the cell west or north of it. Without thin walls, their masks are all ones and compile away. */

SPECIALISED uint64_t step_x(uint64_t cells, uint64_t passages, int dx) {
    return dx > 0 ? (cells & passages & ~EAST_EDGE) << 1 : cells >> 1 & passages & ~EAST_EDGE;
}

SPECIALISED uint64_t spill_x(uint64_t cells, uint64_t passages, uint64_t next_passages, int dx) {
    return dx > 0 ? (cells & passages & EAST_EDGE) >> 7 : cells << 7 & next_passages & EAST_EDGE;
}

SPECIALISED uint64_t shift_y(uint64_t cells, int dy, unsigned rows) {
    return dy > 0 ? cells << 8 * rows : cells >> 8 * rows;
}

SPECIALISED uint64_t step_y(uint64_t cells, uint64_t passages, int dy) {
    return dy > 0 ? (cells & passages) << 8 : cells >> 8 & passages;
}

SPECIALISED uint64_t spill_y(uint64_t cells, uint64_t passages, uint64_t next_passages, int dy) {
    return dy > 0 ? (cells & passages) >> 56 : cells << 56 & next_passages;
}

SPECIALISED uint64_t flood_x(uint64_t cells, uint64_t open, uint64_t passages, int dx) {
    const uint64_t passable = open & passages & ~EAST_EDGE;
    /* Adding the seeds to the open cells sends a carry east along each corridor. */
    if (dx > 0)
        return cells | (((passable + (cells & passable)) ^ passable) & open);
    /* No carry runs west, so the flood goes 1, 2 and then 4 cells. */
    const uint64_t twos = passable & passable >> 1;
    cells |= cells >> 1 & passable;
    cells |= cells >> 2 & twos;
    return cells | (cells >> 4 & twos & twos >> 2);
}

SPECIALISED uint64_t flood_y(uint64_t cells, uint64_t open, uint64_t passages, int dy) {
    const uint64_t ones = open & step_y(UINT64_MAX, passages, dy);
    const uint64_t twos = ones & shift_y(ones, dy, 1);
    cells |= shift_y(cells, dy, 1) & ones;
    cells |= shift_y(cells, dy, 2) & twos;
    return cells | (shift_y(cells, dy, 4) & twos & shift_y(twos, dy, 2));
}

SPECIALISED uint64_t flood(uint64_t cells, uint64_t open, struct tile_passages passages, int dx, int dy) {
    do
        cells = flood_y(flood_x(cells, open, passages.east, dx), open, passages.south, dy);
    while (step_x(cells, passages.east, dx) & open & ~cells);
    return cells;
}

SPECIALISED struct tile_passages passages_at(const struct tile_passages *passages, size_t tile,
                                             bool has_thin_walls) {
    return has_thin_walls ? passages[tile] : (struct tile_passages){UINT64_MAX, UINT64_MAX};
}

/* Always writes, and keeps the patch only if it has cells: a branch here could not be predicted. */
static inline struct patch *put(struct patch *end, size_t tile, uint64_t cells) {
    *end = (struct patch){cells, tile};
    return end + (cells != 0);
}

/* Puts those of the cells that the wave has yet to reach. */
static inline struct patch *offer(struct patch *end, const struct tile *tiles, enum side side, size_t tile,
                                  uint64_t cells) {
    return put(end, tile, cells & tiles[tile].unreached[side]);
}

static void report(const struct waves *waves, const struct wave *wave, struct patch patch, maze_event event) {
    for (; patch.cells; patch.cells &= patch.cells - 1) {
        const maze_point at = window_point(&waves->window, patch);
        waves->observer->function(waves->observer->context, event, at,
                                  wave_distance(wave, at, wave->rounds) * waves->window.grid->cheapest);
    }
}

/* Floods each patch of `work` within its tile. What spills forward goes in `spills`, to be flooded in turn.
 */
SPECIALISED void flood_patches(struct waves *waves, struct wave *wave, const patch_list *work,
                               patch_list *spills, int dx, int dy, bool has_thin_walls) {
    const enum side side = wave->side;
    struct tile *const tiles = waves->window.tiles.items;
    const struct tile_passages *const passages = waves->window.tile_passages.items;
    const size_t ahead_x = (size_t)dx;
    const size_t pitch = waves->window.pitch;
    const size_t ahead_y = (size_t)dy * pitch;
    uint64_t *const stripes = waves->is_striped && wave->rounds % 2 ? waves->stripes.items : NULL;
    const bool recording = stripes || waves->observer;
    struct patch *spill = spills->items;
    struct patch *seed = wave->seeds.items + wave->seeds.count;

    const struct patch *const end = work->items + work->count;
    for (const struct patch *patch = work->items; patch < end; patch++) {
        const size_t at = patch->tile;
        window_enter(&waves->window, at, side);
        const uint64_t open = tiles[at].unreached[side];
        const struct tile_passages own = passages_at(passages, at, has_thin_walls);
        const uint64_t west = passages_at(passages, at - 1, has_thin_walls).east;
        const uint64_t north = passages_at(passages, at - pitch, has_thin_walls).south;
        const uint64_t gained = flood(patch->cells & open, open, own, dx, dy);
        const uint64_t rest = open ^ gained;
        tiles[at].unreached[side] = rest;

        spill = offer(spill, tiles, side, at + ahead_x, spill_x(gained, own.east, west, dx));
        spill = offer(spill, tiles, side, at + ahead_y, spill_y(gained, own.south, north, dy));
        seed = put(seed, at, (step_x(gained, own.east, -dx) | step_y(gained, own.south, -dy)) & rest);
        seed = offer(seed, tiles, side, at - ahead_x, spill_x(gained, own.east, west, -dx));
        seed = offer(seed, tiles, side, at - ahead_y, spill_y(gained, own.south, north, -dy));

        if (RARELY(recording)) {
            if (stripes)
                stripes[at] |= gained;
            if (waves->observer)
                report(waves, wave, (struct patch){gained, at},
                       side == START_SIDE ? MAZE_EVENT_EXPLORED : MAZE_EVENT_EXPLORED_FROM_GOAL);
        }
    }
    spills->count = (size_t)(spill - spills->items);
    wave->seeds.count = (size_t)(seed - wave->seeds.items);
}

SPECIALISED void flood_aimed(struct waves *waves, struct wave *wave, const patch_list *work,
                             patch_list *spills, bool has_thin_walls) {
    if (wave->dx > 0 && wave->dy > 0)
        flood_patches(waves, wave, work, spills, 1, 1, has_thin_walls);
    else if (wave->dx > 0)
        flood_patches(waves, wave, work, spills, 1, -1, has_thin_walls);
    else if (wave->dy > 0)
        flood_patches(waves, wave, work, spills, -1, 1, has_thin_walls);
    else
        flood_patches(waves, wave, work, spills, -1, -1, has_thin_walls);
}

bool wave_begin(struct waves *waves, struct wave *wave, maze_point origin) {
    const struct patch seed = window_patch(&waves->window, origin);
    window_enter(&waves->window, seed.tile, wave->side);
    wave->origin = origin;
    wave->rounds = 0;
    wave->seeds.count = 0;
    return LIST_PUSH(waves->window.pool, &wave->seeds, seed);
}

/* Drops, from `first` on, the seeds that the wave has reached. Returns whether the other holds any of the
 * rest.
 */
static bool drop_reached(const struct tile *tiles, struct wave *wave, size_t first) {
    const enum side side = wave->side;
    uint64_t touching = 0;
    struct patch *kept = wave->seeds.items + first;
    const struct patch *const end = wave->seeds.items + wave->seeds.count;
    for (const struct patch *seed = kept; seed < end; seed++) {
        const uint64_t cells = seed->cells & tiles[seed->tile].unreached[side];
        touching |= cells & ~tiles[seed->tile].unreached[other_side(side)];
        kept = put(kept, seed->tile, cells);
    }
    wave->seeds.count = (size_t)(kept - wave->seeds.items);
    return touching != 0;
}

struct patch wave_sift(const struct waves *waves, struct wave *wave) {
    const struct tile *tiles = waves->window.tiles.items;
    struct patch touching = {0, 0};
    const bool touches = drop_reached(tiles, wave, 0);
    if (touches) {
        for (const struct patch *seed = wave->seeds.items; !touching.cells; seed++) {
            assert(seed < wave->seeds.items + wave->seeds.count);
            touching = (struct patch){seed->cells & tile_reached(&tiles[seed->tile], other_side(wave->side)),
                                      seed->tile};
        }
    }
    return touching;
}

static void swap_lists(patch_list *a, patch_list *b) {
    const patch_list first = *a;
    *a = *b;
    *b = first;
}

bool wave_advance(struct waves *waves, struct wave *wave) {
    /* On open ground the flood overtakes most seeds soon after they are noted. */
    enum { SIFT_EVERY = 8192 };
    patch_list *work = &waves->work[0];
    patch_list *spills = &waves->work[1];
    swap_lists(work, &wave->seeds);
    wave->seeds.count = 0;
    for (size_t sifted = 0; work->count; swap_lists(work, spills)) {
        if (!LIST_RESERVE(waves->window.pool, spills, 2 * work->count) ||
            !LIST_RESERVE(waves->window.pool, &wave->seeds, wave->seeds.count + 3 * work->count))
            return false;
        waves->visits += work->count;
        if (waves->window.grid->east)
            flood_aimed(waves, wave, work, spills, true);
        else
            flood_aimed(waves, wave, work, spills, false);
        if (wave->seeds.count > sifted + SIFT_EVERY) {
            drop_reached(waves->window.tiles.items, wave, sifted);
            sifted = wave->seeds.count;
        }
    }
    wave->rounds++;
    if (waves->observer) {
        drop_reached(waves->window.tiles.items, wave, 0);
        for (size_t i = 0; i < wave->seeds.count; i++)
            report(waves, wave, wave->seeds.items[i], MAZE_EVENT_FRONTIER);
    }
    return true;
}

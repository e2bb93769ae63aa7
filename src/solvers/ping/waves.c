/* Runs the waves that waves.h describes: it loads the tiles of their window, floods them round by round,
 * and reads a path back out of a wave. */
#include "solvers/ping/waves.h"

/* ---- The window ---- */

static inline size_t window_slots(const struct window *window) {
    return (window->rows + 2) * window->pitch + 1;
}

/* The slot of the other view that covers the same cells. */
static inline size_t window_facing_slot(const struct window *window, size_t slot) {
    return window_slots(window) - 1 - slot;
}

/* The cell of the grid that a cell of a view stands for. */
static inline maze_point window_point(const struct window *window, enum side side, struct view_cell cell) {
    const struct wave_view *view = &window->views[side];
    const uint32_t x = ((uint32_t)cell.slot % (uint32_t)window->pitch - 1) * TILE_SIDE + cell.x;
    const uint32_t y = ((uint32_t)cell.slot / (uint32_t)window->pitch - 1) * TILE_SIDE + cell.y;
    return (maze_point){view->corner.x + view->dx * (int32_t)x, view->corner.y + view->dy * (int32_t)y, 0};
}

/* The store is aligned for the widest loads of the tile kernels. */
enum { VECTOR_BYTES = 32 };

static int32_t clamp(int64_t value, int32_t limit) {
    return (int32_t)MAX(0, MIN(value, limit));
}

static size_t tiles_across(int32_t cells) {
    return ((size_t)cells + TILE_SIDE - 1) / TILE_SIDE;
}

/* Empties a view, at a cost that depends only on how many tiles it had loaded. */
static bool open_view(const struct window *window, struct wave_view *view, int dx, int dy) {
    for (size_t i = 0; i < view->loaded.count; i++)
        view->slots.items[view->loaded.items[i]] = 0;
    view->loaded.count = 0;
    view->is_clipped = false;
    view->dx = dx;
    view->dy = dy;
    view->corner.x = window->left + (dx > 0 ? 0 : (int32_t)window->columns * TILE_SIDE - 1);
    view->corner.y = window->top + (dy > 0 ? 0 : (int32_t)window->rows * TILE_SIDE - 1);
    return LIST_RESERVE_ZEROED(window->pool, &view->slots, window_slots(window)) &&
           LIST_RESERVE(window->pool, &view->loaded, window->rows * window->columns);
}

/* Reserves room for every tile of both views, after the tile of wall. Memory that is never
 * touched costs nothing. */
static bool open_store(struct window *window) {
    const size_t size = tile_size(window->grid->east);
    const uint64_t bytes = (2 * (uint64_t)window->rows * window->columns + 1) * size + VECTOR_BYTES;
    if (!LIST_RESERVE(window->pool, &window->memory, (size_t)MIN(bytes, SIZE_MAX)))
        return false;
    window->store = window->memory.items + (VECTOR_BYTES - (uintptr_t)window->memory.items % VECTOR_BYTES);
    memset(window->store, 0, size);
    window->stored = size;
    return true;
}

bool window_open(struct window *window, const struct solver_run *run, const struct grid *grid,
                 maze_point from, maze_point to, uint64_t margin) {
    const int64_t extra = (int64_t)MIN(margin, INT32_MAX);
    window->pool = run->pool;
    window->kernels = tile_kernels(run->tuning.widest_level, grid->east);
    window->grid = grid;
    window->left = clamp(MIN(from.x, to.x) - extra, grid->width);
    window->top = clamp(MIN(from.y, to.y) - extra, grid->height);
    window->columns = tiles_across(clamp(MAX(from.x, to.x) + extra + 1, grid->width) - window->left);
    window->rows = tiles_across(clamp(MAX(from.y, to.y) + extra + 1, grid->height) - window->top);
    window->pitch = window->columns + 1;
    const int dx = to.x >= from.x ? 1 : -1;
    const int dy = to.y >= from.y ? 1 : -1;
    return open_view(window, &window->views[START_SIDE], dx, dy) &&
           open_view(window, &window->views[GOAL_SIDE], -dx, -dy) && open_store(window);
}

/* Copies the square of a bitmap whose first cell, as the view sees it, is at x,y. The bitmap is taken to be
 * clear below and to the right of the grid. The square may begin one cell above it, or to its left. */
static void copy_plane(const struct window *window, const struct wave_view *view, const uint8_t *bits,
                       int32_t x, int32_t y, struct plane *restrict plane) {
    const struct grid *grid = window->grid;
    const int32_t left = view->dx > 0 ? x : x - (TILE_SIDE - 1);
    const int32_t top = view->dy > 0 ? y : y - (TILE_SIDE - 1);
    const node_id first = grid_node_xy(grid, left, top);
    const uint8_t *row = bits + first / 8;
    const size_t row_bytes = grid->stride / 8;
    const uint32_t inside = (uint32_t)low_bits((size_t)(grid->width - left));
    const unsigned flip = view->dy > 0 ? 0 : TILE_SIDE - 1;
    const unsigned height = (unsigned)MIN(grid->height - top, TILE_SIDE);
    if (height == TILE_SIDE) {
        /* This does the same as the other branch, but the compiler knows each row's place. */
        const ptrdiff_t down = view->dy * (ptrdiff_t)row_bytes;
        row += flip * row_bytes;
        UNROLLED
        for (unsigned i = 0; i < TILE_SIDE; i++)
            plane->rows[place_of_row(i)] =
                (uint32_t)(load_word(row + (ptrdiff_t)i * down) >> first % 8) & inside;
    } else {
        memset(plane, 0, sizeof *plane);
        for (unsigned i = 0; i < height; i++)
            plane->rows[place_of_row(i) ^ flip] =
                (uint32_t)(load_word(row + i * row_bytes) >> first % 8) & inside;
    }
    if (view->dx < 0)
        window->kernels->mirror(plane);
}

/* Loads a tile of a grid with thin walls. The grid stores a passage at the cell west or north of it, so a
 * mirrored view reads its passages one cell further on. A step between two tiles needs a door in both, so
 * the top and left doors can all be open, and the neighbour's doors decide. */
static void copy_thin_walls(const struct window *window, const struct wave_view *view, maze_point at,
                            struct tile *tile) {
    uint32_t edges[EDGE_COUNT];
    memset(&tile->odd_or_open, 0xff, sizeof tile->odd_or_open);
    copy_plane(window, view, window->grid->east, at.x - (view->dx < 0), at.y, &tile->passages[0]);
    copy_plane(window, view, window->grid->south, at.x, at.y - (view->dy < 0), &tile->passages[1]);
    window->kernels->find_edges(&tile->passages[0], edges);
    tile->doors[TOP_EDGE] = tile->doors[LEFT_EDGE] = UINT32_MAX;
    tile->doors[RIGHT_EDGE] = edges[RIGHT_EDGE];
    tile->doors[BOTTOM_EDGE] = tile->passages[1].rows[TILE_SIDE - 1];
}

static void load_tile(struct window *window, enum side side, size_t slot) {
    struct wave_view *view = &window->views[side];
    if (view->slots.items[slot])
        return;
    view->slots.items[slot] = (uint32_t)(window->stored / STORE_UNIT);
    view->loaded.items[view->loaded.count++] = (uint32_t)slot;
    window->stored += tile_size(window->grid->east);

    struct tile *tile = window_tile(window, side, slot);
    const maze_point at = window_point(window, side, (struct view_cell){slot, 0, 0});
    memset(tile->arrivals, 0, sizeof tile->arrivals);
    tile->reached = (struct plane){{0}};
    if (window->grid->east) {
        copy_thin_walls(window, view, at, tile);
    } else {
        copy_plane(window, view, window->grid->bits, at.x, at.y, &tile->odd_or_open);
        window->kernels->find_edges(&tile->odd_or_open, tile->doors);
    }
}

/* Whether the grid goes on beyond the window's edge in that direction. */
static bool stops_short(const struct window *window, int dx, int dy) {
    if (dx)
        return dx < 0 ? window->left > 0
                      : window->columns * TILE_SIDE < (size_t)(window->grid->width - window->left);
    return dy < 0 ? window->top > 0 : window->rows * TILE_SIDE < (size_t)(window->grid->height - window->top);
}

/* Loads a tile and the four around it, so that the wave can flood the tile and spill out of it. */
static void window_enter(struct window *window, enum side side, size_t slot) {
    struct wave_view *view = &window->views[side];
    const size_t row = (uint32_t)slot / (uint32_t)window->pitch;
    const size_t column = (uint32_t)slot % (uint32_t)window->pitch;
    assert(row >= 1 && row <= window->rows && column >= 1);
    const struct {
        bool is_inside;
        size_t slot;
        int dx, dy;
    } neighbours[] = {{row > 1, slot - window->pitch, 0, -view->dy},
                      {column > 1, slot - 1, -view->dx, 0},
                      {column < window->columns, slot + 1, view->dx, 0},
                      {row < window->rows, slot + window->pitch, 0, view->dy}};
    load_tile(window, side, slot);
    for (size_t i = 0; i < COUNT_OF(neighbours); i++) {
        if (neighbours[i].is_inside)
            load_tile(window, side, neighbours[i].slot);
        else
            view->is_clipped |= stops_short(window, neighbours[i].dx, neighbours[i].dy);
    }
    view->slots.items[slot] |= IS_ENTERED;
}

bool window_is_whole_grid(const struct window *window) {
    return !stops_short(window, -1, 0) && !stops_short(window, 1, 0) && !stops_short(window, 0, -1) &&
           !stops_short(window, 0, 1);
}

uint64_t window_count_reached(const struct window *window) {
    const struct kernels *kernels = machine_kernels();
    const size_t size = tile_size(window->grid->east);
    uint64_t total = 0;
    for (size_t at = size; at < window->stored; at += size)
        total +=
            kernels->count(window->store + at + offsetof(struct tile, reached), sizeof(struct plane) / 8);
    return total;
}

/* ---- Rounds ----
 *
 * A round takes the tiles that are due in reading order. What a tile spills forward lands later in that
 * order, and so in the same round. What it spills backward waits for the next round. No tile is visited
 * twice in a round. */

static void report_cells(const struct waves *waves, const struct wave *wave, size_t slot,
                         const struct plane *cells, maze_event event) {
    const maze_point corner = window_point(&waves->window, wave->side, (struct view_cell){slot, 0, 0});
    uint32_t rows = 0; /* those that hold any of the cells, which in a corridor are few */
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

/* Tells the observer of the cells that a tile has gained since `before`. */
static void report_gain(const struct waves *waves, const struct wave *wave, size_t slot,
                        struct plane before) {
    const struct tile *tile = window_tile(&waves->window, wave->side, slot);
    for (size_t place = 0; place < TILE_SIDE; place++)
        before.rows[place] ^= tile->reached.rows[place];
    report_cells(waves, wave, slot, &before, wave_event(wave->side, waves->depth));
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
        report_cells(waves, wave, slot, &seeds, MAZE_EVENT_FRONTIER);
    }
}

/* Steps out of a flooded tile by every door that the wave has not yet used, and marks the tiles that it
 * steps into as due. Nothing here branches on the cells, because such a branch could not be predicted. */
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

/* The cells that the other wave holds in the same tile, or NULL if it has not entered that tile. */
static inline const struct plane *facing_plane(const struct window *window, enum side side, size_t slot) {
    const size_t facing = window_facing_slot(window, slot);
    return window->views[other_side(side)].slots.items[facing] & IS_ENTERED
               ? &window_tile(window, other_side(side), facing)->reached
               : NULL;
}

/* Finds a seed in this tile that the other wave holds. There must be one. */
static maze_point find_touching(const struct window *window, enum side side, size_t slot) {
    struct plane seeds;
    tile_find_seeds(window_tile(window, side, slot), window->grid->east, &seeds);
    plane_keep_shared(&seeds, facing_plane(window, side, slot));
    unsigned y = 0;
    while (!seeds.rows[place_of_row(y)]) {
        y++;
        assert(y < TILE_SIDE);
    }
    return window_point(window, side, (struct view_cell){slot, lowest_bit(seeds.rows[place_of_row(y)]), y});
}

/* Floods a tile from its seeds. Returns false, with nothing changed, if the other wave holds one
 * of the seeds. */
static inline bool visit_tile(struct waves *waves, const struct wave *wave, size_t slot) {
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

/* Visits the rest of a round whose first visit was to `slot`. Returns the slot in which the round touched
 * the other wave, or 0 if it did not. */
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
        if (!visit_tile(waves, wave, slot))
            return slot;
    }
    wave->end = slot + 1;
    wave->rounds++;
    waves->visits += wave->front;
    if (waves->observer && !waves->observer->skips_frontier && waves->depth == 0)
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

    const struct view_cell cell = window_cell(window, side, origin);
    struct plane seed = {{0}};
    uint32_t edges[EDGE_COUNT];
    seed.rows[place_of_row(cell.y)] = 1U << cell.x;
    wave->due.items[cell.slot / 64] = (uint64_t)1 << cell.slot % 64;
    window_enter(window, side, cell.slot);
    spill(window, wave, cell.slot,
          tile_flood(window_tile(window, side, cell.slot), window->grid->east, &seed, false, edges), edges);
    if (waves->observer)
        report_gain(waves, wave, cell.slot, (struct plane){{0}});
    /* A first round cannot touch the other wave, or the other wave would already hold this one's origin. */
    const size_t touched = finish_round(waves, wave, cell.slot);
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
    const size_t touched = visit_tile(waves, wave, first) ? finish_round(waves, wave, first) : first;
    if (touched)
        *touching = find_touching(&waves->window, wave->side, touched);
    return !touched;
}

/* ---- Tracing a path ----
 *
 * Every cell of the first round but the origin has a neighbour behind it in that round, so stepping to any
 * such neighbour leads to the origin.
 *
 * The stripes short cut extends this to later rounds with one bit per cell, which says whether the cell's
 * round was odd. A neighbour behind a cell was reached in the same round or the next, and a neighbour
 * ahead of it in the same round or the one before. So the bit is enough to tell which neighbour the wave
 * came from. */

/* Whether the wave can have stepped from `next` to `at`, having reached `next` in that round. */
static inline bool leads_back(const struct waves *waves, enum side side, maze_point at, maze_point next,
                              uint32_t round) {
    return wave_holds(waves, side, next, round % 2) && are_joined(waves->window.grid, at, next);
}

bool trace_wave(const struct waves *waves, enum side side, maze_point at, uint32_t round, struct path *path) {
    const struct wave *wave = &waves->sides[side];
    const size_t steps = wave_distance(wave, at, round);
    if (!LIST_RESERVE(path->pool, &path->ways, path_steps(path) + steps + 1))
        return false;
    uint8_t *restrict const ways = path->ways.items + path_steps(path);
    for (size_t step = 0; step < steps; step++) {
        maze_point next = {at.x - wave->dx, at.y, 0};
        if (!leads_back(waves, side, at, next, round))
            next = (maze_point){at.x, at.y - wave->dy, 0};
        if (!leads_back(waves, side, at, next, round)) {
            round--;
            next = (maze_point){at.x + wave->dx, at.y, 0};
            if (!leads_back(waves, side, at, next, round))
                next = (maze_point){at.x, at.y + wave->dy, 0};
        }
        assert(leads_back(waves, side, at, next, round));
        if (side == START_SIDE)
            ways[steps - 1 - step] = (uint8_t)way_to_neighbour(next, at);
        else
            ways[step] = (uint8_t)way_to_neighbour(at, next);
        at = next;
    }
    assert(round == 0 && steps_apart(at, wave->origin) == 0);
    path->ways.count += steps;
    return true;
}

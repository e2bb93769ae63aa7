#include "solvers/ping/words/window.h"

enum { VECTOR_BYTES = 32 };

static int32_t clamp(int64_t value, int32_t limit) {
    return (int32_t)MAX(0, MIN(value, limit));
}

static size_t tiles_across(int32_t cells) {
    return ((size_t)cells + TILE_SIDE - 1) / TILE_SIDE;
}

static bool open_view(const struct window *window, struct view *view, int dx, int dy) {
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

/* There is room for every tile of both views. Memory that is never touched costs nothing. */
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
static void copy_plane(const struct window *window, const struct view *view, const uint8_t *bits, int32_t x,
                       int32_t y, struct plane *restrict plane) {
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
        /* The same as below, but each row's place is a constant. */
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

/* A passage belongs to the cell west or north of it, which in a mirrored view is the one beyond it. It is a
 * door of that tile alone, since a step between two tiles needs a door of each. */
static void copy_thin_walls(const struct window *window, const struct view *view, maze_point at,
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
    struct view *view = &window->views[side];
    if (view->slots.items[slot])
        return;
    view->slots.items[slot] = (uint32_t)(window->stored / STORE_UNIT);
    view->loaded.items[view->loaded.count++] = (uint32_t)slot;
    window->stored += tile_size(window->grid->east);

    struct tile *tile = window_tile(window, side, slot);
    const maze_point at = window_point(window, side, (struct spot){slot, 0, 0});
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

void window_enter(struct window *window, enum side side, size_t slot) {
    struct view *view = &window->views[side];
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

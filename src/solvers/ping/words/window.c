#include "solvers/ping/words/window.h"

enum { STRIP_LOADED = 4 };

static int32_t clamp(int64_t value, int32_t limit) {
    return (int32_t)MAX(0, MIN(value, limit));
}

bool window_open(struct window *window, const struct grid *grid, maze_point a, maze_point b,
                 uint64_t margin) {
    for (size_t i = 0; i < window->loaded.count; i++)
        window->strips.items[window->loaded.items[i]] = 0;
    window->loaded.count = 0;
    window->clipped[START_SIDE] = window->clipped[GOAL_SIDE] = false;

    const int64_t extra = (int64_t)MIN(margin, INT32_MAX);
    window->grid = grid;
    window->left = clamp(MIN(a.x, b.x) - extra, grid->width) / 8 * 8;
    window->top = clamp(MIN(a.y, b.y) - extra, grid->height);
    window->columns = (size_t)(clamp(MAX(a.x, b.x) + extra + 1, grid->width) - window->left + 7) / 8;
    window->rows = (size_t)(clamp(MAX(a.y, b.y) + extra + 1, grid->height) - window->top + 7) / 8;
    window->pitch = (window->columns / STRIP_TILES + 1) * STRIP_TILES;

    const size_t tiles = window->pitch * (window->rows + 2);
    const size_t strips = tiles / STRIP_TILES;
    window->tiles.count = tiles;
    return LIST_RESERVE_ZEROED(window->pool, &window->strips, strips) &&
           LIST_RESERVE(window->pool, &window->tiles, tiles) &&
           LIST_RESERVE(window->pool, &window->loaded, strips) &&
           (!grid->east || LIST_RESERVE(window->pool, &window->tile_passages, tiles));
}

/* Fills a strip of pairs of words from two bitmaps. `row` counts from the top border. */
static void copy_squares(const struct window *window, const uint8_t *const bitmaps[2], size_t row,
                         size_t column, void *pairs) {
    const struct grid *grid = window->grid;
    const int32_t y = window->top + 8 * (int32_t)(row - 1);
    const size_t first = grid_node_xy(grid, window->left, y) / 8 + column;
    const size_t row_bytes = grid->stride / 8;
    if (grid->height - y >= 8) {
        window->kernels->square(bitmaps[0] + first, bitmaps[1] + first, row_bytes, pairs);
        return;
    }
    uint8_t last_rows[2][8 * STRIP_TILES] = {{0}};
    for (size_t i = 0; i < 2 * (size_t)(grid->height - y); i++)
        memcpy(last_rows[i % 2] + i / 2 * STRIP_TILES, bitmaps[i % 2] + first + i / 2 * row_bytes,
               STRIP_TILES);
    window->kernels->square(last_rows[0], last_rows[1], STRIP_TILES, pairs);
}

static void copy_strip(const struct window *window, uint32_t first) {
    const size_t row = first / (uint32_t)window->pitch;
    const size_t column = first % (uint32_t)window->pitch;
    const size_t inside = row >= 1 && row <= window->rows ? MIN(window->columns - column, STRIP_TILES) : 0;
    const struct grid *grid = window->grid;
    struct tile *tiles = window->tiles.items + first;
    if (grid->east) {
        memset(tiles, 0xff, STRIP_TILES * sizeof *tiles);
        memset(window->tile_passages.items + first, 0, STRIP_TILES * sizeof *window->tile_passages.items);
    }
    if (inside && grid->east)
        copy_squares(window, (const uint8_t *[]){grid->east, grid->south}, row, column,
                     window->tile_passages.items + first);
    else if (inside)
        copy_squares(window, (const uint8_t *[]){grid->bits, grid->bits}, row, column, tiles);
    for (size_t i = inside; i < STRIP_TILES; i++)
        tiles[i] = (struct tile){{0, 0}};
}

static void load_strip(struct window *window, size_t strip) {
    if (window->strips.items[strip])
        return;
    window->strips.items[strip] = STRIP_LOADED;
    window->loaded.items[window->loaded.count++] = (uint32_t)strip;
    copy_strip(window, (uint32_t)(strip * STRIP_TILES));
}

/* Whether a strip lies along an edge of the window that is not an edge of the grid. */
static bool is_at_false_edge(const struct window *window, uint32_t tile) {
    const size_t row = tile / (uint32_t)window->pitch;
    const size_t column = tile % (uint32_t)window->pitch;
    return (row == 1 && window->top > 0) || (column == 0 && window->left > 0) ||
           (row == window->rows && window->top + 8 * (int32_t)window->rows < window->grid->height) ||
           (column + STRIP_TILES >= window->columns &&
            window->left + 8 * (int32_t)window->columns < window->grid->width);
}

void window_prepare(struct window *window, size_t strip, enum side side) {
    const size_t row = window->pitch / STRIP_TILES;
    load_strip(window, strip - row);
    load_strip(window, strip - 1);
    load_strip(window, strip);
    load_strip(window, strip + 1);
    load_strip(window, strip + row);
    window->strips.items[strip] |= (uint8_t)(1U << side);
    window->clipped[side] |= is_at_false_edge(window, (uint32_t)(strip * STRIP_TILES));
}

bool window_is_whole_grid(const struct window *window) {
    return window->left == 0 && window->top == 0 && 8 * window->columns >= (size_t)window->grid->width &&
           8 * window->rows >= (size_t)window->grid->height;
}

uint64_t window_count_reached(const struct window *window) {
    uint64_t total = 0;
    for (size_t i = 0; i < window->loaded.count; i++) {
        const struct tile *tiles = window->tiles.items + (size_t)window->loaded.items[i] * STRIP_TILES;
        uint64_t reached[STRIP_TILES];
        for (size_t j = 0; j < STRIP_TILES; j++)
            reached[j] = tiles[j].unreached[START_SIDE] ^ tiles[j].unreached[GOAL_SIDE];
        total += window->kernels->count((const uint8_t *)reached, STRIP_TILES);
    }
    return total;
}

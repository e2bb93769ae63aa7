#include "solvers/ping/window.h"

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
    if (strips > window->strips.capacity) {
        pool_release(window->pool, window->strips.items);
        window->strips.items = pool_zeroed(window->pool, strips, 1);
        window->strips.capacity = window->strips.items ? strips : 0;
    }
    window->tiles.count = tiles;
    return window->strips.items && LIST_RESERVE(window->pool, &window->tiles, tiles) &&
           LIST_RESERVE(window->pool, &window->loaded, strips);
}

/* `row` counts from the top border, and `column` is that of the strip's first tile. */
static void copy_strip(const struct window *window, struct tile *tiles, size_t row, size_t column) {
    const struct grid *grid = window->grid;
    const size_t inside = row >= 1 && row <= window->rows ? MIN(window->columns - column, STRIP_TILES) : 0;
    if (inside) {
        const int32_t y = window->top + 8 * (int32_t)(row - 1);
        const uint8_t *bits = grid->bits + grid_node_xy(grid, window->left, y) / 8 + column;
        size_t row_bytes = grid->stride / 8;
        uint8_t last_rows[8][8];
        if (grid->height - y < 8) {
            memset(last_rows, 0, sizeof last_rows);
            for (size_t i = 0; i < (size_t)(grid->height - y); i++)
                memcpy(last_rows[i], bits + i * row_bytes, sizeof last_rows[i]);
            bits = (const uint8_t *)last_rows;
            row_bytes = sizeof last_rows[0];
        }
        window->kernels->square(bits, row_bytes, (uint64_t *)tiles);
    }
    for (size_t i = inside; i < STRIP_TILES; i++)
        tiles[i] = (struct tile){{0, 0}};
}

static void load_strip(struct window *window, size_t strip) {
    if (window->strips.items[strip])
        return;
    window->strips.items[strip] = STRIP_LOADED;
    window->loaded.items[window->loaded.count++] = (uint32_t)strip;
    const uint32_t tile = (uint32_t)(strip * STRIP_TILES);
    const uint32_t pitch = (uint32_t)window->pitch;
    copy_strip(window, window->tiles.items + tile, tile / pitch, tile % pitch);
}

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

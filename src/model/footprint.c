#include "model/footprint.h"

/* Keeps each bit of `bits` only if the bit of `other` that is `offset` nodes further on is set. The two may
 * be the same bitmap. */
static void keep_if_ahead(const struct grid *grid, uint8_t *bits, const uint8_t *other, uint64_t offset) {
    const size_t size = grid->nodes / 8;
    const size_t skipped = (size_t)MIN(offset / 8, size);
    const unsigned shift = offset % 8;
    size_t i = 0;
    for (; i < size - skipped; i += 8) {
        const uint8_t *ahead = other + i + skipped;
        const uint64_t word = load_word(ahead) >> shift | load_word(ahead + 8) << 1 << (63 - shift);
        store_word(bits + i, load_word(bits + i) & word);
    }
    if (i < size)
        memset(bits + i, 0, size - i);
}

/* Keeps each bit only if all the bits of the rectangle that begins there are set. Each pass doubles the
 * length that is known to be set. The wall round the grid stops a rectangle that would pass its edge. */
static void erode(const struct grid *grid, uint8_t *bits, int32_t width, int32_t height) {
    for (int32_t done = 1; done < width; done += MIN(done, width - done))
        keep_if_ahead(grid, bits, bits, (uint64_t)MIN(done, width - done));
    for (int32_t done = 1; done < height; done += MIN(done, height - done))
        keep_if_ahead(grid, bits, bits, (uint64_t)MIN(done, height - done) * grid->stride);
}

/* Between thin walls, the footprint fits only if no wall is inside it, and moves only if no wall is in front
 * of any of its cells. */
static void fit_between_walls(const struct grid *grid, const struct grid *original, struct footprint size) {
    const size_t bytes = grid->nodes / 8;
    erode(grid, grid->east, size.width - 1, size.height);
    erode(grid, grid->south, size.width, size.height - 1);
    if (size.width > 1)
        keep_if_ahead(grid, grid->bits, grid->east, 0);
    if (size.height > 1)
        keep_if_ahead(grid, grid->bits, grid->south, 0);
    erode(grid, memcpy(grid->east, original->east, bytes), size.width, size.height);
    erode(grid, memcpy(grid->south, original->south, bytes), size.width, size.height);
    keep_if_ahead(grid, grid->east, grid->bits, 0);
    keep_if_ahead(grid, grid->east, grid->bits, 1);
    keep_if_ahead(grid, grid->south, grid->bits, 0);
    keep_if_ahead(grid, grid->south, grid->bits, grid->stride);
}

static bool has_same_shape(const struct grid *a, const struct grid *b) {
    return a->bits && a->width == b->width && a->height == b->height && a->nodes == b->nodes &&
           a->layer == b->layer && !a->east == !b->east;
}

static bool has_same_cells(const struct grid *a, const struct grid *b) {
    const size_t size = a->nodes / 8;
    return memcmp(a->bits, b->bits, size) == 0 &&
           (!a->east || (memcmp(a->east, b->east, size) == 0 && memcmp(a->south, b->south, size) == 0));
}

/* Makes `copy` the same as the grid but for its bitmaps, whose memory it keeps. */
static void share_all_but_bitmaps(struct grid *copy, const struct grid *grid) {
    const struct grid own = *copy;
    *copy = *grid;
    copy->bits = own.bits;
    copy->east = own.east;
    copy->south = own.south;
}

/* Copies the grid with its bitmaps. On failure `copy` has none, but may be copied to again. */
static bool copy_grid(struct grid *copy, struct pool *pool, const struct grid *grid) {
    if (!has_same_shape(copy, grid)) {
        grid_release_bitmap(pool, copy->bits);
        grid_release_bitmap(pool, copy->east);
        grid_release_bitmap(pool, copy->south);
        copy->bits = copy->east = copy->south = NULL;
        share_all_but_bitmaps(copy, grid);
        if ((grid->east && !grid_add_thin_walls(copy, pool)) || !(copy->bits = grid_new_bitmap(grid, pool)))
            return false;
    }
    memcpy(copy->bits, grid->bits, grid->nodes / 8);
    if (grid->east) {
        memcpy(copy->east, grid->east, grid->nodes / 8);
        memcpy(copy->south, grid->south, grid->nodes / 8);
    }
    return true;
}

bool grid_fit(struct fitted_grid *fitted, struct pool *pool, const struct grid *grid,
              struct footprint footprint, bool is_unchanged) {
    assert(footprint.width >= 1 && footprint.height >= 1);
    if (!is_same_footprint(fitted->footprint, footprint) || !has_same_shape(&fitted->original, grid) ||
        !(is_unchanged || has_same_cells(&fitted->original, grid))) {
        fitted->footprint = (struct footprint){0};
        if (!copy_grid(&fitted->original, pool, grid) || !copy_grid(&fitted->grid, pool, grid))
            return false;
        erode(grid, fitted->grid.bits, footprint.width, footprint.height);
        if (grid->east)
            fit_between_walls(&fitted->grid, grid, footprint);
        fitted->footprint = footprint;
    }
    share_all_but_bitmaps(&fitted->grid, grid); /* an edit may have moved the prices */
    return true;
}

#include "read/vision/morphology.h"

#include "read/vision/pieces.h"

/* A copy of a mask with a blank rim, which is so wide that nothing sweeps from one row into the picture's
 * next.
 */
struct table {
    struct pool *pool;
    struct grid grid;
    struct mask mask, spare;
    int32_t rim;
};

static uint8_t *row_on_table(const struct table *table, int32_t y) {
    return table->mask.bits + grid_node_xy(&table->grid, table->rim, table->rim + y) / 8;
}

static bool lay_on_table(struct table *table, struct pool *pool, struct mask mask, int32_t radius) {
    const struct grid *grid = mask.grid;
    *table = (struct table){.pool = pool, .rim = radius / 8 * 8 + 8};
    const uint64_t rims = 2 * (uint64_t)table->rim;
    if (!grid_lay_out(&table->grid, (uint64_t)grid->width + rims, (uint64_t)grid->height + rims, pool->error))
        return false;
    table->mask = mask_new(pool, &table->grid);
    table->spare = mask_new(pool, &table->grid);
    if (!table->mask.bits || !table->spare.bits)
        return false;
    for (int32_t y = 0; y < grid->height; y++)
        memcpy(row_on_table(table, y), mask.bits + grid_node_xy(grid, 0, y) / 8, grid->stride / 8);
    return true;
}

static struct mask lift_from_table(struct table *table, const struct grid *grid) {
    const struct mask mask = mask_new(table->pool, grid);
    for (int32_t y = 0; mask.bits && y < grid->height; y++) {
        uint8_t *row =
            memcpy(mask.bits + grid_node_xy(grid, 0, y) / 8, row_on_table(table, y), grid->stride / 8);
        row[grid->width / 8] &= (uint8_t)low_bits((size_t)grid->width % 8);
    }
    mask_release(table->pool, table->mask);
    mask_release(table->pool, table->spare);
    return mask;
}

/* Adds the bits that are `offset` before a set one, and those that are as far after. */
static void spread(struct table *table, size_t offset) {
    const size_t size = table->grid.nodes / 8;
    const size_t bytes = offset / 8;
    const unsigned shift = offset % 8;
    const uint8_t *restrict from = table->mask.bits;
    uint8_t *restrict to = table->spare.bits;
    memcpy(to, from, size);
    for (size_t i = 0; i + bytes + 8 <= size; i += 8)
        store_word(to + i, load_word(to + i) | load_word(from + i + bytes) >> shift |
                               load_word(from + i + bytes + 1) << (8 - shift));
    for (size_t i = 0; i + bytes + 8 <= size; i += 8)
        store_word(to + i + bytes, load_word(to + i + bytes) | load_word(from + i) << shift |
                                       load_word(from + i - 1) >> (8 - shift));
    const struct mask spread_mask = table->spare;
    table->spare = table->mask;
    table->mask = spread_mask;
}

/* Each pass can treble the length of the line. */
static void sweep_line(struct table *table, size_t step, int32_t reach) {
    for (int32_t done = 0; done < reach;) {
        const int32_t more = MIN(2 * done + 1, reach - done);
        spread(table, step * (size_t)more);
        done += more;
    }
}

static void sweep_disc(struct table *table, int32_t radius) {
    const size_t stride = table->grid.stride;
    const int32_t slant = radius * 29 / 100; /* 1 - 1/sqrt(2) makes the octagon regular */
    sweep_line(table, 1, radius - 2 * slant);
    sweep_line(table, stride, radius - 2 * slant);
    sweep_line(table, stride + 1, slant);
    sweep_line(table, stride - 1, slant);
}

struct mask mask_grown(struct pool *pool, struct mask mask, int32_t radius) {
    struct table table;
    if (!lay_on_table(&table, pool, mask, radius))
        return (struct mask){0};
    sweep_disc(&table, radius);
    return lift_from_table(&table, mask.grid);
}

/* The rim's outermost pixels are clear of every wall, so the first piece is the one that surrounds the rest.
 */
static bool keep_outer_piece(struct table *table) {
    struct pieces places;
    if (!pieces_find(&places, table->pool, table->mask, BY_SIDES))
        return false;
    for (size_t i = 1; i < places.count; i++)
        places.items[i].is_chosen = false;
    mask_release(table->pool, table->mask);
    table->mask = chosen_pixels(table->pool, &places);
    pieces_release(&places, table->pool);
    return table->mask.bits != NULL;
}

static struct mask cover(struct pool *pool, struct mask walls, int32_t radius, bool is_from_beyond) {
    struct table table;
    if (!lay_on_table(&table, pool, walls, radius))
        return (struct mask){0};
    sweep_disc(&table, radius);
    mask_invert(table.mask); /* which leaves the places for the disc's centre */
    if (is_from_beyond && !keep_outer_piece(&table))
        return (struct mask){0};
    sweep_disc(&table, radius);
    return lift_from_table(&table, walls.grid);
}

struct mask room_for_disc(struct pool *pool, struct mask walls, int32_t radius) {
    return cover(pool, walls, radius, false);
}

struct mask reach_of_disc(struct pool *pool, struct mask walls, int32_t radius) {
    return cover(pool, walls, radius, true);
}

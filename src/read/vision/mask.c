#include "read/vision/mask.h"

/* The last word may reach into the bitmap's slack. */
static size_t byte_count(struct mask mask) {
    return mask.grid->nodes / 8;
}

struct mask mask_new(struct pool *pool, const struct grid *grid) {
    return (struct mask){grid, grid_new_bitmap(grid, pool)};
}

struct mask mask_copy(struct pool *pool, struct mask mask) {
    const struct mask copy = mask_new(pool, mask.grid);
    if (copy.bits)
        memcpy(copy.bits, mask.bits, byte_count(mask));
    return copy;
}

struct mask mask_complement(struct pool *pool, struct mask mask) {
    const struct mask complement = mask_copy(pool, mask);
    if (complement.bits)
        mask_invert(complement);
    return complement;
}

void mask_release(struct pool *pool, struct mask mask) {
    grid_release_bitmap(pool, mask.bits);
}

static uint8_t *row_of(struct mask mask, int32_t y) {
    assert(y >= 0 && y < mask.grid->height);
    return mask.bits + grid_node_xy(mask.grid, 0, y) / 8;
}

void mask_invert(struct mask mask) {
    const size_t width = (size_t)mask.grid->width;
    for (int32_t y = 0; y < mask.grid->height; y++) {
        uint8_t *row = row_of(mask, y);
        for (size_t i = 0; i < width / 8; i++)
            row[i] = (uint8_t)~row[i];
        row[width / 8] ^= (uint8_t)low_bits(width % 8);
    }
}

void mask_add(struct mask mask, struct mask more) {
    for (size_t i = 0, count = byte_count(mask); i < count; i++)
        mask.bits[i] |= more.bits[i];
}

void mask_remove(struct mask mask, struct mask less) {
    for (size_t i = 0, count = byte_count(mask); i < count; i++)
        mask.bits[i] &= (uint8_t)~less.bits[i];
}

void mask_keep(struct mask mask, struct mask only) {
    for (size_t i = 0, count = byte_count(mask); i < count; i++)
        mask.bits[i] &= only.bits[i];
}

void mask_add_run(struct mask mask, int32_t y, int32_t first, int32_t end) {
    assert(first >= 0 && end <= mask.grid->width);
    uint8_t *row = row_of(mask, y);
    for (int32_t x = first; x < end; x += 64 - x % 8)
        store_word(row + x / 8, load_word(row + x / 8) | low_bits((size_t)(end - x)) << x % 8);
}

void mask_set_row(struct mask mask, int32_t y, const uint8_t *flags) {
    uint8_t *row = row_of(mask, y);
    for (size_t x = 0, width = (size_t)mask.grid->width; x < width; x += 8)
        row[x / 8] = gather_flags(load_word(flags + x));
}

uint64_t mask_count(struct mask mask) {
    return machine_kernels()->count(mask.bits, byte_count(mask) / 8 + 1);
}

uint64_t mask_count_runs(struct mask mask) {
    uint64_t runs = 0;
    for (size_t i = 0, count = byte_count(mask); i < count; i += 8)
        runs += count_bits(load_word(mask.bits + i) & ~word_from_west(mask.bits + i));
    return runs;
}

bool nearest_in_mask(struct mask mask, maze_point at, int32_t reach, maze_point *nearest) {
    const int64_t too_far = (int64_t)reach * reach + 1;
    int64_t least = too_far;
    for (int32_t y = MAX(at.y - reach, 0); y <= MIN(at.y + reach, mask.grid->height - 1); y++) {
        for (int32_t x = MAX(at.x - reach, 0); x <= MIN(at.x + reach, mask.grid->width - 1); x++) {
            const maze_point pixel = {x, y, 0};
            if (square_distance(at, pixel) < least && mask_has(mask, pixel)) {
                least = square_distance(at, pixel);
                *nearest = pixel;
            }
        }
    }
    return least < too_far;
}

#include "read/picture/unknown.h"

#include "read/cells.h"

static inline bool is_level(struct pixel pixel, uint8_t level) {
    return (pixel.red == level) & (pixel.green == level) & (pixel.blue == level) & (pixel.alpha == 255);
}

void unknown_note_run(struct unknown_space *space, struct reading *reading, const struct pixel_run *run) {
    enum { LEAST_LIGHT = 128 };
    const struct grid *grid = &reading->maze->grid;
    uint32_t unknown = 0;
    uint32_t free_pixels = 0;
    uint32_t light = 0;
    for (size_t i = 0, count = run->count; i < count; i++) {
        const struct pixel pixel = run->pixels[i];
        unknown += is_level(pixel, UNKNOWN_GREY);
        free_pixels += is_level(pixel, FREE_GREY);
        light += (pixel.green >= LEAST_LIGHT) & (pixel.alpha == 255) & !is_level(pixel, 255);
    }
    space->unknown += unknown;
    space->free += free_pixels;
    space->others += light - unknown - free_pixels;
    if (!unknown || space->has_failed)
        return;
    if (!space->bits)
        space->bits = grid_new_bitmap(grid, &reading->scratch);
    space->has_failed = !space->bits;
    const node_id first = grid_node_xy(grid, (int32_t)run->x, (int32_t)run->y);
    for (uint32_t i = 0; space->bits && i < run->count; i++)
        if (is_level(run->pixels[i], UNKNOWN_GREY))
            set_bit(space->bits, first + i * run->step);
}

void unknown_settle(const struct unknown_space *space, struct reading *reading) {
    const bool is_open = reading->options->unknown_is_open;
    uint8_t *bits = reading->maze->grid.bits;
    assert(space->bits);
    for (size_t i = 0, size = reading->maze->grid.nodes / 8; i < size; i++)
        bits[i] = (uint8_t)(is_open ? bits[i] | space->bits[i] : bits[i] & ~space->bits[i]);
    cells_count_plain(reading->maze);
}

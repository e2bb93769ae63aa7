#include "read/picture.h"

#include "read/cells/cells.h"

/* Whole pixels are compared as words, which vectorises. */
static inline uint32_t word_of(const struct pixel *pixel) {
    uint32_t word = 0;
    memcpy(&word, pixel, sizeof word);
    return word;
}

static inline bool is_level(uint32_t word, uint8_t level) {
    return word == word_of(&(struct pixel){level, level, level, 255});
}

void unknown_note_run(struct unknown_space *space, struct reading *reading, const struct pixel_run *run) {
    const uint32_t light_bits = word_of(&(struct pixel){.green = 128, .alpha = 255});
    const struct grid *grid = &reading->maze->grid;
    uint32_t unknown = 0;
    uint32_t free_pixels = 0;
    uint32_t light = 0;
    for (size_t i = 0, count = run->count; i < count; i++) {
        const uint32_t pixel = word_of(&run->pixels[i]);
        unknown += is_level(pixel, UNKNOWN_GREY);
        free_pixels += is_level(pixel, FREE_GREY);
        light += ((pixel & light_bits) == light_bits) & !is_level(pixel, 255);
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
        if (is_level(word_of(&run->pixels[i]), UNKNOWN_GREY))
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

#include "read/vision/box_maze.h"

static struct box box_round_ink(struct mask floor) {
    const struct grid *grid = floor.grid;
    struct box box = {grid->width, grid->height, 0, 0};
    for (int32_t y = 0; y < grid->height; y++) {
        const uint8_t *row = floor.bits + grid_node_xy(grid, 0, y) / 8;
        for (int32_t x = 0; x < grid->width; x += 64) {
            const uint64_t ink = ~load_word(row + x / 8) & low_bits((size_t)(grid->width - x));
            if (ink)
                box = box_union(box, (struct box){x + (int32_t)lowest_bit(ink), y,
                                                  x + 64 - (int32_t)leading_zeros(ink), y + 1});
        }
    }
    return box;
}

size_t count_openings_in_box(struct mask floor, struct box *box) {
    enum { PIXELS_PER_OPEN_PIXEL = 5 };
    *box = box_round_ink(floor);
    const int32_t across = box->right - box->left - 1;
    const int32_t down = box->bottom - box->top - 1;
    if (across < 1 || down < 1)
        return 0;
    const node_id steps[] = {1, floor.grid->stride, 0 - (node_id)1, 0 - floor.grid->stride};
    node_id node = grid_node_xy(floor.grid, box->left, box->top);
    size_t openings = 0;
    size_t open_pixels = 0;
    size_t narrowest = SIZE_MAX;
    size_t widest = 0;
    for (size_t side = 0, width = 0; side < COUNT_OF(steps); side++) {
        if (bit_at(floor.bits, node))
            return 0; /* an opening at a corner, or some other shape */
        for (int32_t i = 0; i < (side % 2 ? down : across); i++, node += steps[side]) {
            width = bit_at(floor.bits, node) ? width + 1 : 0;
            if (width == 0 || bit_at(floor.bits, node + steps[side]))
                continue;
            openings++;
            open_pixels += width;
            narrowest = MIN(narrowest, width);
            widest = MAX(widest, width);
        }
    }
    const bool has_bay = widest / 3 > narrowest;
    return !has_bay && open_pixels * PIXELS_PER_OPEN_PIXEL <= 2 * ((size_t)across + (size_t)down) ? openings
                                                                                                  : 0;
}

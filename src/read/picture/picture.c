#include "read/picture/picture.h"

#include "read/cells.h"

static bool begin(void *context, uint32_t width, uint32_t height) {
    const struct picture *picture = context;
    struct reading *reading = picture->reading;
    if (width == 0 || height == 0)
        return FAIL_AT(reading->error, NOWHERE, "the picture has no pixels");
    if (MAX(width, height) > MOST_PICTURE_SIDE)
        return FAIL(reading->error, MAZE_OVER_LIMIT, "a side of the picture is over the limit of %d pixels",
                    MOST_PICTURE_SIDE);
    reading->maze->is_picture = true;
    return cells_begin_plain(reading, width, height, "#", ".");
}

void store_run(const struct grid *grid, uint8_t *bits, const struct pixel_run *run, const bool *open) {
    uint8_t *row = bits + grid_node_xy(grid, 0, (int32_t)run->y) / 8;
    uint32_t i = 0;
    /* One multiplication gathers the low bits of eight bytes. */
    for (; run->step == 1 && i + 8 <= run->count; i += 8)
        row[(run->x + i) / 8] = (uint8_t)(load_word((const uint8_t *)open + i) * 0x0102040810204080U >> 56);
    for (; i < run->count; i++)
        if (open[i])
            set_bit(row, run->x + i * run->step);
}

static void put(void *context, const struct pixel_run *run) {
    const struct picture *picture = context;
    const struct grid *grid = &picture->reading->maze->grid;
    assert(run->count > 0 && run->count <= RUN_PIXELS && (run->step > 1 || run->x % 8 == 0));
    assert(run->y < (uint32_t)grid->height && run->x + (run->count - 1) * run->step < (uint32_t)grid->width);
    bool open[RUN_PIXELS];
    picture->classify(picture, run, open);
    store_run(grid, grid->bits, run, open);
}

struct raster picture_raster(struct picture *picture) {
    return (struct raster){.pool = &picture->reading->scratch,
                           .begin = begin,
                           .put = put,
                           .context = picture,
                           .has_alpha = &picture->has_alpha};
}

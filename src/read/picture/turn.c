#include "read/picture.h"

/* The pixel that is shown at x,y is stored at first + x * across + y * down. */
struct walk {
    int64_t first, across, down;
};

static struct walk walk_of(const struct grid *stored, struct orientation orientation, int64_t stride) {
    const int64_t along_x = orientation.reverses_x ? -1 : 1;
    const int64_t along_y = orientation.reverses_y ? -stride : stride;
    return (struct walk){(orientation.reverses_x ? stored->width - 1 : 0) +
                             (orientation.reverses_y ? (stored->height - 1) * stride : 0),
                         orientation.is_sideways ? along_y : along_x,
                         orientation.is_sideways ? along_x : along_y};
}

/* Going down a strip at a time keeps few enough rows of a sideways picture in the cache. */
enum { STRIP = 64 };

static void turn_bits(const struct grid *shown, const struct grid *stored, struct walk walk) {
    for (int32_t left = 0; left < shown->width; left += STRIP) {
        for (int32_t y = 0; y < shown->height; y++) {
            int64_t from = stored->origin + walk.first + left * walk.across + y * walk.down;
            uint64_t word = 0;
            for (int32_t i = 0; i < MIN(STRIP, shown->width - left); i++, from += walk.across)
                word |= (uint64_t)bit_at(stored->bits, (node_id)from) << i;
            uint8_t *to = shown->bits + grid_node_xy(shown, left, y) / 8;
            store_word(to, load_word(to) | word);
        }
    }
}

static void turn_plane(const struct grid *shown, uint8_t *to, const uint8_t *from, struct walk walk) {
    const int64_t width = shown->width;
    const int64_t height = shown->height;
    for (int64_t left = 0; left < width; left += STRIP)
        for (int64_t y = 0; y < height; y++)
            for (int64_t x = left; x < MIN(left + STRIP, width); x++)
                to[y * width + x] = from[walk.first + x * walk.across + y * walk.down];
}

bool picture_turn(struct reading *reading, struct orientation orientation) {
    maze *m = reading->maze;
    struct grid *grid = &m->grid;
    const struct grid stored = *grid;
    assert(!m->image.is_white);
    if (!orientation.is_sideways && !orientation.reverses_x && !orientation.reverses_y)
        return true;
    if (orientation.is_sideways &&
        !grid_lay_out(grid, (uint64_t)stored.height, (uint64_t)stored.width, reading->error))
        return false;
    m->sheet.width = grid->width;
    m->sheet.height = grid->height;
    grid->bits = grid_new_bitmap(grid, &m->pool);
    if (!grid->bits)
        return false;
    turn_bits(grid, &stored, walk_of(&stored, orientation, stored.stride));
    grid_release_bitmap(&m->pool, stored.bits);

    uint8_t **planes = m->image.planes;
    const size_t count = !has_image(&m->image) ? 0 : is_grey(&m->image) ? 1 : CHANNELS;
    for (size_t channel = 0; channel < count; channel++) {
        uint8_t *plane = pool_alloc(&m->pool, (size_t)grid->width, (size_t)grid->height);
        if (!plane)
            return false;
        turn_plane(grid, plane, planes[channel], walk_of(&stored, orientation, stored.width));
        pool_release(&m->pool, planes[channel]);
        planes[channel] = plane;
    }
    if (count == 1)
        planes[GREEN] = planes[BLUE] = planes[RED];
    return true;
}

#include "solvers/ping/narrow/corners.h"

/* Spreads the rooms along each run of `passable` ones, to the east or to the west. */
SPECIALISED uint64_t spread(uint64_t rooms, uint64_t passable, int dx) {
    if (dx > 0)
        return (((passable + rooms) ^ passable) | rooms) & passable;
    UNROLLED
    for (unsigned shift = 1; shift < 64; shift *= 2) {
        rooms |= rooms >> shift & passable;
        passable &= passable >> shift;
    }
    return rooms;
}

SPECIALISED void shut_passages(uint8_t *at, uint64_t passages) {
    store_word(at, load_word(at) & ~passages);
}

/* Of 64 rooms, shuts those that have no passage behind them, and ahead have only one or a square. Returns
 * whether any was a corner. It does just what a sweep of one room at a time would. */
SPECIALISED bool shut_word(const struct passages *passages, uint8_t *east, uint8_t *south, uint64_t spared,
                           int dx, int dy) {
    const ptrdiff_t row = (ptrdiff_t)passages->row_bytes;
    uint8_t *const onward = dy > 0 ? south : south - row;
    const uint8_t *const next_east = east + dy * row;
    const uint64_t ahead = dx > 0 ? load_word(east) : word_from_west(east);
    const uint64_t behind = dx > 0 ? word_from_west(east) : load_word(east);
    const uint64_t forked = ahead & load_word(onward);
    const uint64_t squared = dx > 0 ? word_from_east(onward) & load_word(next_east)
                                    : word_from_west(onward) & word_from_west(next_east);
    const uint64_t loose = ~load_word(dy > 0 ? south - row : south) & ~spared & (squared | ~forked);
    const uint64_t shut = spread(loose & ~behind & (ahead | load_word(onward)), loose, dx);
    if (!shut)
        return false;
    shut_passages(onward, shut);
    shut_passages(east, dx > 0 ? shut : shut >> 1);
    if (dx < 0)
        east[-1] &= (uint8_t) ~(shut << 7);
    return shut & forked;
}

/* A word that runs on into the next row would have a room's two passages in the wrong order, so the rooms
 * past the end of a row count as spared. */
SPECIALISED bool sweep(const struct rooms *rooms, const uint8_t *is_spared, int dx, int dy) {
    const struct grid grid = rooms->grid;
    const struct passages passages = rooms->passages;
    const size_t words = ((size_t)grid.width + 63) / 64;
    bool has_shut_corner = false;
    for (int32_t i = 0; i < grid.height; i++) {
        const size_t first = grid_node_xy(&grid, 0, dy > 0 ? i : grid.height - 1 - i) / 8;
        for (size_t j = 0; j < words; j++) {
            const size_t word = dx > 0 ? j : words - 1 - j;
            const size_t byte = first + 8 * word;
            const uint64_t spared = load_word(is_spared + byte) | ~low_bits((size_t)grid.width - 64 * word);
            has_shut_corner |= shut_word(&passages, grid.east + byte, grid.south + byte, spared, dx, dy);
        }
    }
    return has_shut_corner;
}

static bool sweep_from(const struct rooms *rooms, const uint8_t *is_spared, unsigned corner) {
    switch (corner % 4) {
    case 0:
        return sweep(rooms, is_spared, 1, 1);
    case 1:
        return sweep(rooms, is_spared, 1, -1);
    case 2:
        return sweep(rooms, is_spared, -1, -1);
    default:
        return sweep(rooms, is_spared, -1, 1);
    }
}

bool corners_shut(const struct rooms *rooms, struct node_set spared, struct pool *pool) {
    enum { MOST_SWEEPS = 8 };
    uint8_t *is_spared = grid_new_bitmap(&rooms->grid, pool);
    if (!is_spared)
        return false;
    for (size_t i = 0; i < spared.count; i++)
        set_bit(is_spared, spared.items[i]);
    for (unsigned count = 0, idle = 0; count < MOST_SWEEPS && idle < 4 && has_open_square(rooms); count++)
        idle = sweep_from(rooms, is_spared, count) ? 0 : idle + 1;
    grid_release_bitmap(pool, is_spared);
    return true;
}

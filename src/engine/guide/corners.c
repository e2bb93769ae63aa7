#include "engine/guide/corners.h"

/* The cells of a word that have a wall diagonally in the row `beside`, and open cells on both sides of that.
 */
static uint64_t corners_toward(const uint8_t *at, const uint8_t *beside) {
    return load_word(beside) &
           ((word_from_west(at) & ~word_from_west(beside)) | (word_from_east(at) & ~word_from_east(beside)));
}

bool corners_find(struct ranks *corners, struct pool *pool, const struct grid *grid, bool takes_every_cell) {
    const size_t row_bytes = grid->stride / 8;
    if (!ranks_create(corners, pool, grid->nodes))
        return false;
    for (size_t i = grid->origin / 64; i <= (grid->nodes - grid->origin) / 64; i++) {
        const uint8_t *at = grid->bits + 8 * i;
        corners->words[i] = load_word(at) & (takes_every_cell ? UINT64_MAX
                                                              : corners_toward(at, at - row_bytes) |
                                                                    corners_toward(at, at + row_bytes));
    }
    ranks_count(corners);
    return true;
}

/* The straight part comes first, because it takes a word at a time. */
bool is_bend_open(const struct scan_map *map, maze_point from, maze_point to) {
    const int dx = to.x > from.x ? 1 : -1;
    const int dy = to.y > from.y ? 1 : -1;
    const uint32_t across = (uint32_t)(dx * (to.x - from.x));
    const uint32_t down = (uint32_t)(dy * (to.y - from.y));
    const uint32_t straight = MAX(across, down) - MIN(across, down);
    const struct scan_node end = scan_node_at(map, to);
    if ((across > down ? distance_to_clear(map->rows.bits, end.in_rows, -dx, straight)
                       : distance_to_clear(map->columns.bits, end.in_columns, -dy, straight)) <= straight)
        return false;
    struct scan_node at = scan_node_at(map, from);
    for (uint32_t steps = MIN(across, down); steps > 0; steps--)
        if (!scan_step_diagonally(map, &map->rows, &at, dx, dy))
            return false;
    return true;
}

/* Builds a jump map, working on 64 cells at a time. */
#include "solvers/jps/jump_map.h"

/* The cells that have an opening on one side, where the cell before them has a wall. */
static uint64_t openings(uint64_t left, uint64_t left_before, uint64_t right, uint64_t right_before) {
    return (left & ~left_before) | (right & ~right_before);
}

/* Finds the leads for north or south, a row at a time against the direction of the jump. A jump leads to a
 * jump point if the next cell is open, and either is a jump point or leads to one. */
static void find_vertical(const struct grid *grid, uint8_t *leads, int dy) {
    const ptrdiff_t ahead = dy * (ptrdiff_t)(grid->stride / 8);
    for (int32_t y = dy > 0 ? grid->height - 1 : 0; y >= 0 && y < grid->height; y -= dy) {
        const size_t end = grid_node_xy(grid, 0, y + 1) / 8;
        for (size_t byte = grid_node_xy(grid, 0, y) / 8; byte < end; byte += 8) {
            const uint8_t *at = grid->bits + byte;
            const uint64_t stops = openings(word_from_west(at + ahead), word_from_west(at),
                                            word_from_east(at + ahead), word_from_east(at));
            const uint64_t word = load_word(at + ahead) & (stops | load_word(leads + byte + ahead));
            store_word(leads + byte, load_word(leads + byte) | (word & low_bits(8 * (end - byte))));
        }
    }
}

/* Shifts the bits against the direction of the jump. */
static uint64_t spread(uint64_t word, unsigned cells, int dx) {
    return dx > 0 ? word >> cells : word << cells;
}

/* Finds the leads for east or west. Each jump point is spread back along its run of open cells, by
 * doubling within a word and by `carry` from one word to the next. */
static void find_horizontal(const struct grid *grid, uint8_t *leads, int dx) {
    const size_t row_bytes = grid->stride / 8;
    const size_t first = grid->origin / 64;
    const size_t last = (grid->nodes - grid->origin) / 64;
    uint64_t carry = 0;
    for (size_t i = 0; i <= last - first; i++) {
        const size_t byte = 8 * (dx > 0 ? last - i : first + i);
        const uint8_t *above = grid->bits + byte - row_bytes;
        const uint8_t *below = grid->bits + byte + row_bytes;
        uint64_t open = load_word(grid->bits + byte);
        uint64_t word =
            open &
            (carry | openings(load_word(above), dx > 0 ? word_from_west(above) : word_from_east(above),
                              load_word(below), dx > 0 ? word_from_west(below) : word_from_east(below)));
        for (unsigned cells = 1; cells < 64; cells *= 2) {
            word |= open & spread(word, cells, dx);
            open &= spread(open, cells, dx);
        }
        store_word(leads + byte, spread(word, 1, dx) | carry);
        carry = spread(word, 63, -dx);
    }
}

const struct jump_map *jump_map_new(const struct grid *grid, struct pool *pool) {
    struct jump_map *map = pool_zeroed(pool, 1, sizeof *map);
    if (!map)
        return NULL;
    map->scan.rows = *grid;
    if (!scan_map_transpose(&map->scan, pool))
        return NULL;
    for (way_id way = NORTH; way <= WEST; way++) {
        map->leads[way] = grid_new_bitmap(grid, pool);
        if (!map->leads[way])
            return NULL;
        if (MOVES[way].dx)
            find_horizontal(grid, map->leads[way], MOVES[way].dx);
        else
            find_vertical(grid, map->leads[way], MOVES[way].dy);
    }
    return map;
}

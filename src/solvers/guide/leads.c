/* Which straight jumps lead to a jump point. On open ground few do, so jump point search need not try the
 * rest. */
#include "solvers/guide/guide.h"

/* The cells that have an opening on one side, where the cell before them has a wall. */
static uint64_t openings(uint64_t left, uint64_t left_before, uint64_t right, uint64_t right_before) {
    return (left & ~left_before) | (right & ~right_before);
}

/* A jump leads somewhere if the next cell is open, and is a jump point or leads somewhere itself. */
static void find_upright(const struct grid *grid, uint8_t *leads, int dy) {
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

static uint64_t spread(uint64_t word, unsigned cells, int dx) {
    return dx > 0 ? word >> cells : word << cells;
}

static void find_level(const struct grid *grid, uint8_t *leads, int dx) {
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

bool find_leads(maze_guide *guide) {
    const struct grid *grid = &guide->space.grid;
    for (way_id way = NORTH; way <= WEST; way++) {
        if (!(guide->leads[way] = grid_new_bitmap(grid, &guide->pool)))
            return false;
        if (MOVES[way].dx)
            find_level(grid, guide->leads[way], MOVES[way].dx);
        else
            find_upright(grid, guide->leads[way], MOVES[way].dy);
    }
    return true;
}

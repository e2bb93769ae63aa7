/* Short cut: filling dead ends. A cell with one open neighbour is on no shortest path unless it is an end, so
 * it can be walled up, and then perhaps its neighbour too. In a maze of narrow corridors, where a wave gains
 * a cell or two a word, this removes most of the maze far faster than the waves could search it.
 *
 * The many short dead ends go in passes over whole words. The few long ones are then followed cell by cell.
 */
#include "solvers/ping/ping.h"

enum { PASSES = 16, BAND_BYTES = 16384, TIPS_ABREAST = 16 };

bool dead_ends_would_pay(const struct ping *ping) {
    /* It reads the whole grid, so wait until the waves have done a fair part of that work, and have shown by
     * coming back to the same tiles again and again that the ground is narrow. */
    enum { NODES_PER_VISIT = 512, VISITS_PER_STRIP = 16, LEAST_VISITS = 256 };
    if (!(ping->short_cuts & CUT_DEAD_ENDS))
        return false;
    return ping->short_cuts & CUT_EAGERLY ||
           (ping->visits > LEAST_VISITS + ping->grid.nodes / NODES_PER_VISIT &&
            ping->visits > VISITS_PER_STRIP * (uint64_t)ping->window.loaded.count);
}

struct filling {
    struct ping *ping;
    uint8_t *bits;
    size_t row_bytes;
    node_id ends[2]; /* in order */
};

/* One pass over some blocks, leaving out any that holds an end. */
static void peel(const struct filling *filling, size_t first, size_t end) {
    const struct kernels *kernels = filling->ping->window.kernels;
    for (size_t i = 0; i < COUNT_OF(filling->ends); i++) {
        const size_t spared = filling->ends[i] / 8 / PEEL_BLOCK;
        if (spared >= first && spared < end) {
            kernels->peel(filling->bits + first * PEEL_BLOCK, spared - first, filling->row_bytes);
            first = spared + 1;
        }
    }
    kernels->peel(filling->bits + first * PEEL_BLOCK, end - first, filling->row_bytes);
}

/* Walls up one cell of each tip, and moves the tip on or drops it, until no more than `few` are left. Working
 * on several in turn, with no branch, lets the processor overlap their steps. */
static void follow_tips(const struct filling *filling, node_list *tips, size_t few) {
    const struct space *space = &filling->ping->search->space;
    uint8_t *const bits = filling->bits;
    const uint32_t stride = space->grid.stride;
    const node_id start = filling->ends[0];
    const node_id goal = filling->ends[1];
    node_id *const items = tips->items;
    size_t count = tips->count;
    while (count > few) {
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            const node_id tip = items[i];
            const unsigned ways = space->legal[bits_around(bits, stride, tip)];
            const unsigned dead = ((ways & (ways - 1)) == 0) & (tip != start) & (tip != goal);
            bits[tip / 8] &= (uint8_t) ~(dead << tip % 8);
            items[kept] = tip + space->offsets[lowest_bit(ways | 1U << WEST)];
            kept += dead & (ways != 0);
        }
        count = kept;
    }
    tips->count = count;
}

static bool gather_tips(const struct filling *filling, size_t first, size_t end) {
    struct ping *ping = filling->ping;
    for (size_t byte = first * PEEL_BLOCK; byte < end * PEEL_BLOCK; byte += 8) {
        const uint8_t *at = filling->bits + byte;
        if (!LIST_RESERVE(ping->pool, &ping->tips, ping->tips.count + 64))
            return false;
        for (uint64_t tips = load_word(at) & ~two_neighbours(at, filling->row_bytes); tips; tips &= tips - 1)
            ping->tips.items[ping->tips.count++] = (node_id)(8 * byte + lowest_bit(tips));
    }
    return true;
}

bool dead_ends_fill(struct ping *ping, node_id start, node_id goal) {
    const struct grid *grid = &ping->search->space.grid;
    const size_t size = grid->nodes / 8 + 2 * GRID_SLACK;
    if (!LIST_RESERVE(ping->pool, &ping->filled, size))
        return false;
    memcpy(ping->filled.items, grid->bits - GRID_SLACK, size);
    ping->grid.bits = ping->filled.items + GRID_SLACK;
    ping->short_cuts &= ~(unsigned)CUT_DEAD_ENDS;
    ping->tips.count = 0;

    /* The top two rows are wall, so starting one row in keeps the look at the row above within the bitmap. */
    const struct filling filling = {
        ping, ping->grid.bits, grid->stride / 8, {MIN(start, goal), MAX(start, goal)}};
    const size_t first = filling.row_bytes / PEEL_BLOCK;
    const size_t end = (grid->nodes / 8 - filling.row_bytes) / PEEL_BLOCK + 1;
    const size_t band = MAX(BAND_BYTES, 16 * filling.row_bytes) / PEEL_BLOCK;
    const int passes = ping->short_cuts & CUT_EAGERLY ? 1 : PASSES;
    for (size_t block = first; block < end; block += band) {
        const size_t band_end = MIN(block + band, end);
        for (int pass = 0; pass < passes; pass++)
            peel(&filling, block, band_end);
        if (!gather_tips(&filling, block, band_end))
            return false;
        follow_tips(&filling, &ping->tips, TIPS_ABREAST);
    }
    follow_tips(&filling, &ping->tips, 0);
    return true;
}

/* The many short dead ends are peeled away by passes over whole words. The few long ones are then walked. */
#include "solvers/ping/narrow/dead_ends.h"

enum { PASSES = 16, BAND_BYTES = 8192 };

/* `first` and `end` count blocks of PEEL_BLOCK bytes. */
static void peel(const struct kernels *kernels, const struct grid *grid, size_t first, size_t end) {
    if (first < end)
        kernels->peel(grid->east + first * PEEL_BLOCK, grid->south + first * PEEL_BLOCK, end - first,
                      grid->stride / 8);
}

/* The last block that holds a passage of this room; the first is that of the room to its north. */
static size_t block_of(node_id room) {
    return room / 8 / PEEL_BLOCK;
}

/* One pass over some blocks, leaving out those that hold the passages of a spared room. */
static void peel_around(const struct grid *grid, struct node_set spared, size_t first, size_t end) {
    const struct kernels *kernels = machine_kernels();
    for (size_t i = 0; i < spared.count && first < end; i++) {
        peel(kernels, grid, first, MIN(block_of(spared.items[i] - grid->stride), end));
        first = MAX(first, block_of(spared.items[i]) + 1);
    }
    peel(kernels, grid, first, end);
}

/* A tip is a room with one passage: an odd number, and no two that are opposite. */
static bool gather_tips(const struct grid *grid, struct pool *pool, node_list *tips) {
    tips->count = 0;
    for (size_t byte = grid->origin / 8; byte < grid->nodes / 8; byte += 8) {
        if (!LIST_RESERVE(pool, tips, tips->count + 64))
            return false;
        const uint64_t east = load_word(grid->east + byte);
        const uint64_t west = word_from_west(grid->east + byte);
        const uint64_t south = load_word(grid->south + byte);
        const uint64_t north = load_word(grid->south + byte - grid->stride / 8);
        for (uint64_t found = (east ^ west ^ south ^ north) & ~(east & west) & ~(south & north); found;
             found &= found - 1)
            tips->items[tips->count++] = (node_id)(8 * byte + lowest_bit(found));
    }
    return true;
}

static void shut_room_behind(const struct rooms *rooms, struct corridor_walker walker) {
    if (walker.onward == ALL_EXITS)
        return; /* it has not moved */
    const node_id room = walker.at + rooms->passages.steps[walker.onward ^ ALL_EXITS].offset;
    clear_bit(rooms->grid.east, room - 1);
    clear_bit(rooms->grid.east, room);
    clear_bit(rooms->grid.south, room - rooms->grid.stride);
    clear_bit(rooms->grid.south, room);
}

/* The bitmap is large enough that few other rooms share a bit with one that is spared. */
static uint8_t *make_halts(const struct grid *grid, struct node_set spared, struct pool *pool,
                           uint32_t *mask) {
    enum { BITS_PER_ROOM = 4096 };
    *mask = BITS_PER_ROOM - 1;
    while (*mask < grid->nodes && *mask / BITS_PER_ROOM + 1 < spared.count)
        *mask = 2 * *mask + 1;
    uint8_t *bits = pool_zeroed(pool, *mask / 8 + sizeof(uint64_t), 1);
    for (size_t i = 0; bits && i < spared.count; i++)
        set_bit(bits, spared.items[i] & *mask);
    return bits;
}

/* Walks from each tip to the next choice or end, and shuts the last room before it. The last to come to a
 * junction finds no choice, and goes on. */
static void follow_tips(const struct rooms *rooms, struct node_set spared, struct halts halts,
                        node_list *tips, walk_kernel *walk) {
    struct walker_batch batch = {.count = (unsigned)MIN(tips->count, MOST_WALKERS)};
    for (size_t i = 0; i < MOST_WALKERS; i++) {
        batch.at[i] = i < batch.count ? tips->items[--tips->count] : rooms->grid.origin;
        batch.onward[i] = ALL_EXITS;
    }
    while (batch.count) {
        /* The highest goes first, so the one that takes its place has been seen to. */
        for (uint64_t stopped = walk(&batch, &rooms->passages, halts); stopped;) {
            const unsigned i = 63 - leading_zeros(stopped);
            stopped ^= (uint64_t)1 << i;
            struct corridor_walker walker = {batch.at[i], batch.onward[i]};
            if ((bit_at(halts.bits, walker.at & halts.mask) && node_set_has(spared, walker.at)) ||
                !walker_step(&walker, &rooms->passages)) {
                shut_room_behind(rooms, walker);
                batch.count -= !tips->count;
                walker = tips->count
                             ? (struct corridor_walker){tips->items[--tips->count], ALL_EXITS}
                             : (struct corridor_walker){batch.at[batch.count], batch.onward[batch.count]};
            }
            batch.at[i] = walker.at;
            batch.onward[i] = walker.onward;
        }
    }
}

/* All the passes over one band are made while it is in the cache. Each stops a row short of the pass before,
 * and so finds the rows below it as they would be had that pass covered the whole grid. */
static void peel_in_bands(const struct grid *grid, struct node_set spared, size_t passes) {
    /* Two rows of wall lie above and below, so the looks at other rows stay within the bitmaps. */
    const size_t row_bytes = grid->stride / 8;
    const size_t first = row_bytes / PEEL_BLOCK;
    const size_t end = (grid->nodes / 8 - row_bytes) / PEEL_BLOCK + 1;
    const size_t lag = row_bytes / PEEL_BLOCK + 1;
    const size_t band = MAX(BAND_BYTES / PEEL_BLOCK, 4 * lag);
    for (size_t top = first; top < end + passes * lag; top += band) {
        while (spared.count && block_of(spared.items[0]) + passes * lag < top)
            spared = (struct node_set){spared.items + 1, spared.count - 1};
        for (size_t back = 0; back < passes * lag && first + back < top + band; back += lag)
            peel_around(grid, spared, MAX(top, first + back) - back, MIN(top + band - back, end));
    }
}

bool dead_ends_shut(const struct rooms *rooms, struct node_set spared, node_list *tips,
                    const struct solver_run *run) {
    peel_in_bands(&rooms->grid, spared, run->tuning.is_eager ? 1 : PASSES);
    uint32_t mask = 0;
    uint8_t *halts = make_halts(&rooms->grid, spared, run->pool, &mask);
    const bool succeeded = halts && gather_tips(&rooms->grid, run->pool, tips);
    if (succeeded)
        follow_tips(rooms, spared, (struct halts){halts, mask}, tips,
                    walk_kernel_for(run->tuning.widest_level));
    pool_release(run->pool, halts);
    return succeeded;
}

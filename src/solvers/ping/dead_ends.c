/* The dead_ends short cut, which shuts the rooms that a shortest path does not need. In a maze of narrow
 * corridors a wave gains only a room or two per word, and this removes most of the maze far faster than
 * the waves could search it. The rooms of the seeds are spared. */
#include "solvers/ping/rooms.h"

/* ---- Corners ----
 *
 * With straight moves at one price, a path through one corner of four rooms that are joined in a square
 * could as well go by the opposite corner. So a corner with no other passage can be shut, which makes the
 * next room a corner. A wide corridor thus wears away until it is one room wide, and gets no longer. */

/* Spreads the set bits of `rooms` along each run of `passable` bits, to the east or to the west. */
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

/* Sweeps 64 rooms in the direction dx,dy, with the same effect as sweeping them one at a time. It shuts
 * each room that has no passage behind it, and ahead has either one passage or two that are sides of a
 * square. Returns whether any room that it shut was the corner of a square. */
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

/* Sweeps the whole grid, and returns whether it shut any corner. A word that ran on into the next row
 * would meet the rooms there in the wrong order, so the rooms past the end of a row count as spared. */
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

/* Calls the version of the sweep that is compiled for one corner of the grid. */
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
    /* Two sweeps from each corner of the grid do nearly all that more would. */
    enum { GRID_CORNERS = 4, MOST_SWEEPS = 2 * GRID_CORNERS };
    uint8_t *is_spared = grid_new_bitmap(&rooms->grid, pool);
    if (!is_spared)
        return false;
    for (size_t i = 0; i < spared.count; i++)
        set_bit(is_spared, spared.items[i]);
    for (unsigned count = 0, idle = 0; count < MOST_SWEEPS && idle < GRID_CORNERS && has_open_square(rooms);
         count++)
        idle = sweep_from(rooms, is_spared, count) ? 0 : idle + 1;
    grid_release_bitmap(pool, is_spared);
    return true;
}

/* ---- Dead ends ----
 *
 * A room with one passage is on no shortest path unless it is an end, so that passage can be shut, and
 * then perhaps the next. The many short dead ends are peeled away by passes over whole words. The few long
 * ones are then walked. */

/* Each pass peels at least one room off every dead end. A band is small enough to stay in the cache. */
enum { PASSES = 16, BAND_BYTES = 8192 };

/* Makes one pass, which shuts the rooms that have one passage. `first` and `end` count blocks of
 * PEEL_BLOCK bytes. */
static void peel(const struct kernels *kernels, const struct grid *grid, size_t first, size_t end) {
    if (first < end)
        kernels->peel(grid->east + first * PEEL_BLOCK, grid->south + first * PEEL_BLOCK, end - first,
                      grid->stride / 8);
}

/* The last block that holds a passage of this room. The first such block is that of the room to its north. */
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

/* Lists the tips, which are the rooms with one passage. A room has one passage if it has an odd number of
 * them and no two are opposite. */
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

/* Makes the bitmap of the rooms at which walkers halt, which are the spared rooms. Rooms share bits, by
 * `mask`, but the bitmap is large enough that walkers seldom halt by mistake. */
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

/* Walks from each tip to the next junction or spared room, and shuts the room just before it. The last
 * walker to come to a junction finds only one way on, and so continues. */
static void follow_tips(const struct rooms *rooms, struct node_set spared, struct halts halts,
                        node_list *tips, walk_kernel *walk) {
    struct walker_batch batch = {.count = (unsigned)MIN(tips->count, MOST_WALKERS)};
    for (size_t i = 0; i < MOST_WALKERS; i++) {
        batch.at[i] = i < batch.count ? tips->items[--tips->count] : rooms->grid.origin;
        batch.onward[i] = ALL_EXITS;
    }
    while (batch.count) {
        /* The highest walker is handled first, so any walker that is moved into its place has
         * been handled already. */
        for (uint64_t stopped = walk(&batch, &rooms->passages, halts); stopped;) {
            const unsigned i = 63 - leading_zeros(stopped);
            stopped ^= (uint64_t)1 << i;
            struct corridor_walker walker = {batch.at[i], batch.onward[i]};
            const bool is_spared =
                bit_at(halts.bits, walker.at & halts.mask) && node_set_has(spared, walker.at);
            if (is_spared || !walker_step(&walker, &rooms->passages)) {
                shut_room_behind(rooms, walker);
                /* A new tip takes the place of this walker or, when none is left, the last walker does. */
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

/* Makes all the passes over one band of rows while the band is in the cache. Each pass stops a row short
 * of the pass before, and so sees the rows below it as if that pass had covered the whole grid. */
static void peel_in_bands(const struct grid *grid, struct node_set spared, size_t passes) {
    /* Two rows of wall lie above and below the grid, so reading a neighbouring row stays
     * within the bitmaps. */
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

/* The many short dead ends are peeled away by passes over whole words. The few long ones are then walked. */
#include "solvers/ping/narrow/dead_ends.h"

enum { PASSES = 12, BAND_BYTES = 8192, WALKERS = 8 };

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

static void shut_room_behind(const struct rooms *rooms, struct walker walker) {
    if (walker.onward == ANY_WAY)
        return; /* it has not moved */
    const node_id room = walker.at + rooms->steps[walker.onward ^ ANY_WAY];
    clear_bit(rooms->grid.east, room - 1);
    clear_bit(rooms->grid.east, room);
    clear_bit(rooms->grid.south, room - rooms->grid.stride);
    clear_bit(rooms->grid.south, room);
}

/* Walks from each tip to the next choice or end, and shuts the last room before it. The last to come to a
 * junction finds no choice, and goes on. Each step waits on the one before, so several walk side by side. */
static void follow_tips(const struct rooms *rooms, const uint8_t *is_spared, const node_list *tips) {
    const struct rooms own =
        *rooms; /* a copy, which the compiler knows that no store to a bitmap can change */
    struct walker walkers[WALKERS];
    size_t walking = 0;
    size_t next = 0;
    while (walking < WALKERS && next < tips->count)
        walkers[walking++] = (struct walker){tips->items[next++], ANY_WAY};
    while (walking) {
        for (struct walker *walker = walkers; walker < walkers + walking; walker++) {
            const bool is_at_end = bit_at(is_spared, walker->at);
            const unsigned step = is_at_end ? 0 : walker_step(walker, &own);
            if (step)
                continue;
            shut_room_behind(&own, *walker);
            if (next < tips->count)
                *walker = (struct walker){tips->items[next++], ANY_WAY};
            else
                *walker = walkers[--walking];
        }
    }
}

bool dead_ends_shut(const struct rooms *rooms, struct node_set spared, node_list *tips,
                    const struct run *run) {
    const struct grid *grid = &rooms->grid;
    /* Two rows of wall lie above and below, so the looks at other rows stay within the bitmaps. All the
     * passes over one band are made while it is in the cache. */
    const size_t row_bytes = grid->stride / 8;
    const size_t end = (grid->nodes / 8 - row_bytes) / PEEL_BLOCK + 1;
    const size_t band = MAX(BAND_BYTES, 32 * row_bytes) / PEEL_BLOCK;
    struct node_set ahead = spared;
    for (size_t first = row_bytes / PEEL_BLOCK; first < end; first += band) {
        while (ahead.count && block_of(ahead.items[0]) < first)
            ahead = (struct node_set){ahead.items + 1, ahead.count - 1};
        for (int pass = 0; pass < (run->tuning.is_eager ? 1 : PASSES); pass++)
            peel_around(grid, ahead, first, MIN(first + band, end));
    }
    uint8_t *is_spared = grid_new_bitmap(grid, run->pool);
    const bool succeeded = is_spared && gather_tips(grid, run->pool, tips);
    if (succeeded) {
        for (size_t i = 0; i < spared.count; i++)
            set_bit(is_spared, spared.items[i]);
        follow_tips(rooms, is_spared, tips);
    }
    grid_release_bitmap(run->pool, is_spared);
    return succeeded;
}

#include "model/regions.h"

static uint32_t root_of(uint32_t *labels, uint32_t run) {
    while (labels[run] != run)
        run = labels[run] = labels[labels[run]];
    return run;
}

static void join(struct regions *regions, node_id first, uint64_t cells, node_id offset) {
    for (; cells; cells &= cells - 1) {
        const node_id node = first + lowest_bit(cells);
        const uint32_t a = root_of(regions->labels, rank_of(&regions->runs, node));
        const uint32_t b = root_of(regions->labels, rank_of(&regions->runs, node + offset));
        regions->labels[MAX(a, b)] = MIN(a, b);
    }
}

/* Joins open cells that are `offset` apart. Of several side by side, the first is enough. */
static void join_all(struct regions *regions, const struct grid *grid, node_id offset) {
    enum { STEP = 56 };
    for (uint64_t first = grid->origin; first + offset < grid->nodes; first += STEP) {
        const uint64_t both = bits_from(grid->bits, (size_t)first) &
                              bits_from(grid->bits, (size_t)(first + offset)) & low_bits(STEP);
        join(regions, (node_id)first, both & ~(both << 1), offset);
    }
}

bool regions_find(struct regions *regions, struct pool *pool, const struct space *space) {
    const struct grid *grid = &space->grid;
    struct ranks *runs = &regions->runs;
    if (!ranks_create(runs, pool, grid->nodes))
        return false;
    for (size_t i = 0; i < runs->word_count; i++)
        runs->words[i] =
            load_word(grid->bits + 8 * i) & ~word_from_west((grid->east ? grid->east : grid->bits) + 8 * i);
    ranks_count(runs);
    if (!(regions->labels = pool_alloc(pool, runs->count, sizeof *regions->labels)))
        return false;
    for (uint32_t run = 0; run < runs->count; run++)
        regions->labels[run] = run;

    for (size_t i = 0; grid->east && i < runs->word_count; i++)
        join(regions, (node_id)(64 * i), load_word(grid->south + 8 * i), grid->stride);
    if (!grid->east)
        join_all(regions, grid, grid->stride);
    if (grid->layer)
        join_all(regions, grid, grid->layer);
    /* Any other diagonal could be made as two straight moves. */
    if (!grid->east && space->diagonals && space->rules.corners == MAZE_CUT_BOTH) {
        join_all(regions, grid, grid->stride - 1);
        join_all(regions, grid, grid->stride + 1);
    }
    regions->count = 0;
    for (uint32_t run = 0; run < runs->count; run++) {
        regions->count += regions->labels[run] == run;
        regions->labels[run] = regions->labels[regions->labels[run]];
    }
    return true;
}

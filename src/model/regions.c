/* Finds regions by union-find over runs of nodes, with `labels` as the array of parents. */
#include "model/regions.h"

#include "base/algorithms.h"

static void join(struct regions *regions, node_id one, node_id other) {
    unite_sets(regions->labels, rank_of(&regions->runs, one), rank_of(&regions->runs, other));
}

/* Bit i of `cells` stands for node first + i. Joins each such node to the one `offset` after it. */
static void join_cells(struct regions *regions, node_id first, uint64_t cells, node_id offset) {
    for (; cells; cells &= cells - 1)
        join(regions, first + lowest_bit(cells), first + lowest_bit(cells) + offset);
}

/* Joins open cells that are `offset` apart. Where two runs lie alongside, every pair of their cells would
 * join the same two runs, so only the first pair is used. */
static void join_open_cells(struct regions *regions, const struct grid *grid, node_id offset) {
    for (uint64_t first = grid->origin; first + offset < grid->nodes; first += BITS_PER_LOAD) {
        const uint64_t both = bits_from(grid->bits, (size_t)first) &
                              bits_from(grid->bits, (size_t)(first + offset)) & low_bits(BITS_PER_LOAD);
        join_cells(regions, (node_id)first, both & ~(both << 1), offset);
    }
}

/* Once the start of each run has been marked, makes each run a region of its own. */
static bool label_runs(struct regions *regions, struct pool *pool) {
    ranks_count(&regions->runs);
    regions->labels = pool_alloc(pool, regions->runs.count, sizeof *regions->labels);
    if (!regions->labels)
        return false;
    for (uint32_t run = 0; run < regions->runs.count; run++)
        regions->labels[run] = run;
    return true;
}

/* Marks and labels the horizontal runs of a grid. `leads_east` has a bit for each cell that is connected to
 * its east neighbour whenever that neighbour is open. */
static bool label_runs_of_cells(struct regions *regions, struct pool *pool, const struct grid *grid,
                                const uint8_t *leads_east) {
    struct ranks *runs = &regions->runs;
    if (!ranks_create(runs, pool, grid->nodes))
        return false;
    for (size_t i = 0; i < runs->word_count; i++)
        runs->words[i] = load_word(grid->bits + 8 * i) & ~word_from_west(leads_east + 8 * i);
    return label_runs(regions, pool);
}

/* Points every label at its root, and counts the regions. A parent always comes earlier, and so already
 * points at the root. */
static void settle_labels(struct regions *regions) {
    regions->count = 0;
    for (uint32_t run = 0; run < regions->runs.count; run++) {
        regions->count += regions->labels[run] == run;
        regions->labels[run] = regions->labels[regions->labels[run]];
    }
}

bool regions_of_open_cells(struct regions *regions, struct pool *pool, const struct space *space) {
    const struct grid *grid = &space->grid;
    if (!label_runs_of_cells(regions, pool, grid, grid->bits))
        return false;
    join_open_cells(regions, grid, grid->stride);
    if (grid->layer)
        join_open_cells(regions, grid, grid->layer);
    /* Only a diagonal that squeezes between two walls connects cells that straight moves do not. */
    if (space->diagonals && space->movement.corners == MAZE_CUT_BOTH) {
        join_open_cells(regions, grid, grid->stride - 1);
        join_open_cells(regions, grid, grid->stride + 1);
    }
    settle_labels(regions);
    return true;
}

bool regions_between_walls(struct regions *regions, struct pool *pool, const struct space *space) {
    const struct grid *grid = &space->grid;
    if (!label_runs_of_cells(regions, pool, grid, grid->east))
        return false;
    for (size_t i = 0; i < regions->runs.word_count; i++)
        join_cells(regions, (node_id)(64 * i), load_word(grid->south + 8 * i), grid->stride);
    settle_labels(regions);
    return true;
}

bool regions_by_arcs(struct regions *regions, struct pool *pool, const struct space *space) {
    if (!ranks_create(&regions->runs, pool, space->nodes))
        return false;
    for (node_id node = 0; node < space->nodes; node++)
        regions->runs.words[node / 64] |= (uint64_t)space_has_node(space, node) << node % 64;
    if (!label_runs(regions, pool))
        return false;
    for (node_id node = 0; node < space->nodes; node++) {
        if (!ranks_hold(&regions->runs, node))
            continue;
        struct arcs arcs = arcs_of(space, SHAPE_ANY, node, FORWARD);
        for (struct arc arc; arcs_next(&arcs, &arc);)
            join(regions, node, arc.to);
    }
    settle_labels(regions);
    return true;
}

bool ends_are_disconnected(const struct regions *regions, struct node_set starts, struct node_set goals) {
    for (size_t i = 0; i < starts.count; i++) {
        const uint32_t region = region_of(regions, starts.items[i]);
        for (size_t j = 0; j < goals.count; j++)
            if (region_of(regions, goals.items[j]) == region)
                return false;
    }
    return true;
}

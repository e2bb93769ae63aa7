#include "engine/distances.h"

#include "engine/replay.h"

/* With turn costs a cell is explored once for each heading, and the first is the cheapest. */
static void note_cost(void *context, maze_event event, maze_point at, double value) {
    const struct distances *distances = context;
    const node_id node = grid_node(distances->grid, at);
    if (event != MAZE_EVENT_EXPLORED || bit_at(distances->is_reached, node))
        return;
    set_bit(distances->is_reached, node);
    distances->costs[node] = value;
}

bool distances_measure(struct distances *distances, struct pool *pool, const maze_search *search,
                       const maze *m) {
    *distances = (struct distances){&m->grid, pool_alloc(pool, m->grid.nodes, sizeof *distances->costs),
                                    grid_new_bitmap(&m->grid, pool)};
    struct result result;
    return distances->costs && distances->is_reached &&
           flood(search, m, (struct observer){note_cost, distances, .skips_frontier = true}, pool, &result);
}

#include "engine/distances.h"

#include "engine/replay.h"

struct measuring {
    const struct grid *grid;
    double *negated;
};

/* With turn costs a cell is explored once for each heading, and the first is the cheapest. */
static void note_cost(void *context, maze_event event, maze_point at, double value) {
    const struct measuring *measuring = context;
    double *negated = &measuring->negated[grid_node(measuring->grid, at)];
    if (event == MAZE_EVENT_EXPLORED && !signbit(*negated))
        *negated = -value;
}

bool distances_measure(struct distances *distances, struct pool *pool, const maze_search *search,
                       const maze *m) {
    distances->negated = pool_zeroed(pool, m->grid.nodes, sizeof *distances->negated);
    struct measuring measuring = {&m->grid, distances->negated};
    struct result result;
    return distances->negated && flood(search, m, (struct observer){note_cost, &measuring}, pool, &result);
}

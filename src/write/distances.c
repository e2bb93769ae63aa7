/* The distances format: the cost from the start to each cell, as CSV. A cell out of reach is empty. */
#include "write/writer.h"

struct distances {
    const struct grid *grid;
    double *costs; /* negated, so that even 0 differs from a cell not reached */
};

/* With turn costs a cell is explored once for each heading, and the first is the cheapest. */
static void note_cost(void *context, maze_event event, maze_point at, double value) {
    const struct distances *distances = context;
    double *cost = &distances->costs[grid_node(distances->grid, at)];
    if (event == MAZE_EVENT_EXPLORED && !signbit(*cost))
        *cost = -value;
}

bool write_distances(maze_writer *writer, const maze *m, const maze_search *search) {
    struct out *out = &writer->out;
    struct distances distances = {&m->grid, pool_zeroed(&writer->scratch, m->grid.nodes, sizeof(double))};
    if (!distances.costs || !flood(writer, m, search, note_cost, &distances))
        return false;
    write_heading(writer);
    for (int32_t y = 0; y < m->sheet.height && !out->failed; y++) {
        part_floors(writer, m, y);
        const double *costs = distances.costs + grid_row(&m->grid, y);
        for (int32_t x = 0; x < m->grid.width; x++) {
            if (signbit(costs[x]))
                out_number(out, -costs[x]);
            out_char(out, ",\n"[x == m->grid.width - 1]);
        }
    }
    return true;
}

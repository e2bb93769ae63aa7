/* The distances format: the cost from the start to each cell, as CSV. A cell out of reach is empty. */
#include "engine/measure/measure.h"
#include "write/phrases.h"

static bool write_distances(maze_writer *writer, const struct report *report) {
    const maze *m = report->maze;
    struct out *out = &writer->out;
    struct distances distances;
    if (!distances_measure(&distances, &writer->scratch, report->searches[0], m))
        return false;
    write_heading(writer);
    for (int32_t y = 0; y < m->sheet.height && !out->failed; y++) {
        separate_floors(writer, m, y);
        const node_id first = grid_row(&m->grid, y);
        for (int32_t x = 0; x < m->grid.width; x++) {
            const double cost = distance_to(&distances, first + (node_id)x);
            if (isfinite(cost))
                out_number(out, cost);
            out_char(out, x == m->grid.width - 1 ? '\n' : ',');
        }
    }
    return true;
}

const struct format distances_format = {
    .choice = {"distances", .summary = "the cost from the start to each cell, as CSV",
               .traits = TRAIT(TURN_COSTS) | TRAIT(CELL_COSTS), .extensions = {".csv"}},
    .write = write_distances,
    .needs_grid = true,
};

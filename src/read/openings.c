#include "read/openings.h"

#include "base/algorithms.h"

#include <math.h>

/* The index of a node in a sorted list, or the list's size if it is not there. */
static size_t index_in(const node_list *nodes, node_id node) {
    const size_t low = lower_bound(nodes->items, nodes->count, sizeof node, 0, node);
    return low < nodes->count && nodes->items[low] == node ? low : nodes->count;
}

/* Lists in `run` the unseen open cells of the border that are joined to `node`, which need not be one
 * itself, and marks them as seen. In a picture a gap may slant, so corners join too. This is a breadth-first
 * search with `run` as its queue. */
static bool gather_run(struct reading *reading, const node_list *open_cells, bool *seen, node_id node,
                       node_list *run) {
    const uint32_t stride = reading->maze->grid.stride;
    run->count = 0;
    for (size_t next = 0;; next++) {
        const node_id around[] = {node,
                                  node - stride,
                                  node - 1,
                                  node + 1,
                                  node + stride,
                                  node - stride - 1,
                                  node - stride + 1,
                                  node + stride - 1,
                                  node + stride + 1};
        for (size_t i = 0; i < (reading->maze->is_picture ? COUNT_OF(around) : 5); i++) {
            const size_t index = index_in(open_cells, around[i]);
            if (index == open_cells->count || seen[index])
                continue;
            seen[index] = true;
            if (!LIST_PUSH(&reading->scratch, run, around[i]))
                return false;
        }
        if (next == run->count)
            return true;
        node = run->items[next];
    }
}

/* The cell of a run that is nearest to its centre of mass. A run that takes in the top left or the bottom
 * right corner means that corner, as those are the usual ends. */
static node_id middle_of(const struct grid *grid, const node_list *run) {
    assert(run->count > 0);
    double x = 0;
    double y = 0;
    for (size_t i = 0; i < run->count; i++) {
        if (run->items[i] == grid->origin ||
            run->items[i] == grid_node_xy(grid, grid->width - 1, grid->height - 1))
            return run->items[i];
        x += grid_point(grid, run->items[i]).x;
        y += grid_point(grid, run->items[i]).y;
    }
    node_id middle = NO_NODE;
    double least = (double)INFINITY;
    for (size_t i = 0; i < run->count; i++) {
        const maze_point at = grid_point(grid, run->items[i]);
        const double distance = fabs(at.x * (double)run->count - x) + fabs(at.y * (double)run->count - y);
        if (distance < least || (distance == least && run->items[i] < middle)) {
            least = distance;
            middle = run->items[i];
        }
    }
    return middle;
}

static bool holds_any(const struct opening *opening, const node_list *nodes) {
    for (size_t i = 0; i < nodes->count; i++) {
        /* For a node before the opening, this wraps round to an offset that is far past it. */
        const node_id offset = nodes->items[i] - opening->first;
        if (offset % opening->step == 0 && offset / opening->step < opening->count)
            return true;
    }
    return false;
}

/* In a line drawing the outer wall is not made of cells, so the dialect has listed its openings. */
static bool list_drawn_openings(struct reading *reading, const node_list *ends, node_list *middles) {
    for (size_t i = 0; i < reading->drawn_openings.count; i++) {
        const struct opening *opening = &reading->drawn_openings.items[i];
        const node_id middle = opening->first + (opening->count - 1) / 2 * opening->step;
        if (!grid_is_open(&reading->maze->grid, middle) || holds_any(opening, ends))
            continue;
        if (!LIST_PUSH(&reading->scratch, middles, middle))
            return false;
    }
    if (middles->count == 2 && middles->items[0] > middles->items[1]) {
        const node_id later = middles->items[0];
        middles->items[0] = middles->items[1];
        middles->items[1] = later;
    }
    return true;
}

bool openings_find(struct reading *reading, const struct border *border, const node_list *ends,
                   node_list *middles) {
    const node_list *open_cells = &border->open_cells;
    if (reading->maze->grid.east)
        return list_drawn_openings(reading, ends, middles);
    if (2 * open_cells->count >= border->cells)
        return true;
    bool *seen = pool_zeroed(&reading->scratch, open_cells->count, sizeof *seen);
    node_list run = {0};
    if (!seen)
        return false;
    /* The openings that hold an end, or lie beside one, are marked as seen first so that they are skipped. */
    for (size_t i = 0; i < ends->count; i++)
        if (!gather_run(reading, open_cells, seen, ends->items[i], &run))
            return false;
    for (size_t i = 0; i < open_cells->count; i++) {
        if (seen[i])
            continue;
        if (!gather_run(reading, open_cells, seen, open_cells->items[i], &run) ||
            !LIST_PUSH(&reading->scratch, middles, middle_of(&reading->maze->grid, &run)))
            return false;
    }
    return true;
}

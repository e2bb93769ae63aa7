/* The openings in a maze's outer wall, which may be its ends. */
#include "read/reading.h"

#include <math.h>

/* The index of a node in a sorted list, or the list's size. */
static size_t index_in(const node_list *nodes, node_id node) {
    size_t low = 0;
    for (size_t high = nodes->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (nodes->items[middle] < node)
            low = middle + 1;
        else
            high = middle;
    }
    return low < nodes->count && nodes->items[low] == node ? low : nodes->count;
}

/* Lists in `run` the openings joined to `node`, side by side, and marks them as seen. */
static bool gather_run(struct reading *reading, const node_list *openings, bool *seen, node_id node,
                       node_list *run) {
    const uint32_t stride = reading->maze->grid.stride;
    run->count = 0;
    for (size_t next = 0;; node = run->items[next++]) {
        const node_id around[] = {node, node - stride, node - 1, node + 1, node + stride};
        for (size_t i = 0; i < COUNT_OF(around); i++) {
            const size_t index = index_in(openings, around[i]);
            if (index == openings->count || seen[index])
                continue;
            seen[index] = true;
            if (!LIST_PUSH(&reading->scratch, run, around[i]))
                return false;
        }
        if (next == run->count)
            return true;
    }
}

/* An opening at the top left or the bottom right means that corner. */
static node_id middle_of(const struct grid *grid, const node_list *run) {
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

static bool list_gaps(struct reading *reading, const node_list *ends, node_list *doors) {
    for (const struct gap *gap = reading->gaps.items; gap && gap < reading->gaps.items + reading->gaps.count;
         gap++) {
        const node_id middle = gap->first + (gap->count - 1) / 2 * gap->step;
        bool is_free = grid_is_open(&reading->maze->grid, middle);
        for (size_t i = 0; i < ends->count && is_free; i++)
            is_free = (ends->items[i] - gap->first) % gap->step ||
                      (ends->items[i] - gap->first) / gap->step >= gap->count;
        if (is_free && !LIST_PUSH(&reading->scratch, doors, middle))
            return false;
    }
    if (doors->count == 2 && doors->items[0] > doors->items[1]) {
        const node_id later = doors->items[0];
        doors->items[0] = doors->items[1];
        doors->items[1] = later;
    }
    return true;
}

bool border_doors(struct reading *reading, const struct border *border, const node_list *ends,
                  node_list *doors) {
    const node_list *openings = &border->openings;
    if (reading->maze->grid.east)
        return list_gaps(reading, ends, doors);
    if (2 * openings->count >= border->cells)
        return true;
    bool *seen = pool_zeroed(&reading->scratch, openings->count, sizeof *seen);
    node_list run = {0};
    if (!seen)
        return false;
    for (size_t i = 0; i < ends->count; i++)
        if (!gather_run(reading, openings, seen, ends->items[i], &run))
            return false;
    for (size_t i = 0; i < openings->count; i++)
        if (!seen[i] && !(gather_run(reading, openings, seen, openings->items[i], &run) &&
                          LIST_PUSH(&reading->scratch, doors, middle_of(&reading->maze->grid, &run))))
            return false;
    return true;
}

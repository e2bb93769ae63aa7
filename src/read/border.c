/* The maze's outer wall: the margin outside it, and the doors through it. */
#include "read/reading.h"

#include <math.h>

/* The first and last wall of a row or column; first > last if it has none. */
struct span {
    int32_t first, last;
};

struct hull {
    const struct grid *grid;
    struct span *rows, *columns;
    uint8_t *outside;
    size_t outside_count;
};

static struct span walls_along(const struct grid *grid, node_id node, uint32_t step, int32_t count) {
    struct span span = {0, count - 1};
    while (span.first < count && grid_is_open(grid, node + (uint32_t)span.first * step))
        span.first++;
    while (span.last > span.first && grid_is_open(grid, node + (uint32_t)span.last * step))
        span.last--;
    return span;
}

static bool is_within(struct span span, int32_t at) {
    return at >= span.first && at <= span.last;
}

/* Marks cells as outside, going in from the edge, until one lies between walls of its row or its column. */
static void sweep_in(struct hull *hull, int32_t x, int32_t y, int32_t dx, int32_t dy) {
    for (; grid_contains(hull->grid, (maze_point){x, y, 0}) && !is_within(hull->rows[y], x) &&
           !is_within(hull->columns[x], y);
         x += dx, y += dy) {
        const node_id node = grid_node_xy(hull->grid, x, y);
        hull->outside_count += !bit_at(hull->outside, node);
        set_bit(hull->outside, node);
    }
}

static bool find_outside(struct pool *pool, struct hull *hull) {
    const struct grid *grid = hull->grid;
    hull->rows = pool_alloc(pool, (size_t)grid->height, sizeof *hull->rows);
    hull->columns = pool_alloc(pool, (size_t)grid->width, sizeof *hull->columns);
    hull->outside = grid_new_bitmap(grid, pool);
    if (!hull->rows || !hull->columns || !hull->outside)
        return false;
    for (int32_t y = 0; y < grid->height; y++)
        hull->rows[y] = walls_along(grid, grid_node_xy(grid, 0, y), 1, grid->width);
    for (int32_t x = 0; x < grid->width; x++)
        hull->columns[x] = walls_along(grid, grid_node_xy(grid, x, 0), grid->stride, grid->height);
    for (int32_t y = 0; y < grid->height; y++) {
        sweep_in(hull, 0, y, 1, 0);
        sweep_in(hull, grid->width - 1, y, -1, 0);
    }
    for (int32_t x = 0; x < grid->width; x++) {
        sweep_in(hull, x, 0, 0, 1);
        sweep_in(hull, x, grid->height - 1, 0, -1);
    }
    return true;
}

/* The border is every cell that is not outside, but is beside the outside or at the edge of the grid. */
static bool survey(struct reading *reading, const uint8_t *outside, struct border *border) {
    enum { STEP = 48 };
    const struct grid *grid = &reading->maze->grid;
    border->cells = border->openings.count = 0;
    for (int32_t y = 0; y < grid->height; y++) {
        const bool is_edge = y == 0 || y == grid->height - 1;
        for (int32_t x = 0; x < grid->width; x += STEP) {
            if (x && !outside && !is_edge)
                x = MAX(x, grid->width - STEP);
            const node_id node = grid_node_xy(grid, x, y);
            const uint64_t in_grid = low_bits((size_t)MIN(grid->width - x, STEP));
            uint64_t rim =
                is_edge ? in_grid : (x == 0) | (grid->width - x <= STEP ? in_grid ^ in_grid >> 1 : 0);
            if (outside)
                rim = (rim | bits_from(outside, node - 1) | bits_from(outside, node + 1) |
                       bits_from(outside, node - grid->stride) | bits_from(outside, node + grid->stride)) &
                      ~bits_from(outside, node) & in_grid;
            border->cells += count_bits(rim);
            for (rim &= bits_from(grid->bits, node); rim; rim &= rim - 1)
                if (!LIST_PUSH(&reading->scratch, &border->openings, node + lowest_bit(rim)))
                    return false;
        }
    }
    return true;
}

/* Takes out of the margin a straight lane from an end to an opening. False if it faces none. */
static bool clear_lane(const struct hull *hull, node_id end) {
    const struct grid *grid = hull->grid;
    const node_id steps[] = {1, grid->stride, 0 - (node_id)1, 0 - grid->stride};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        node_id node = end;
        while (bit_at(hull->outside, node))
            node += steps[i];
        if (!grid_is_open(grid, node))
            continue;
        for (; end != node; end += steps[i])
            clear_bit(hull->outside, end);
        return true;
    }
    return false;
}

static bool seal_margin(struct reading *reading, const node_list *ends, struct border *border, bool *sealed) {
    /* Fewer cells are a door at a corner. A maze is walled if at most one border cell in so many is open. */
    enum { LEAST_MARGIN = 4, CELLS_PER_OPENING = 5 };
    struct grid *grid = &reading->maze->grid;
    struct hull hull = {.grid = grid};
    if (!find_outside(&reading->scratch, &hull))
        return false;
    if (hull.outside_count < LEAST_MARGIN)
        return true;
    if (!survey(reading, hull.outside, border))
        return false;
    if (border->openings.count == 0 && ends->count == 0)
        return true; /* an island in open ground */
    if (border->openings.count * CELLS_PER_OPENING > border->cells)
        return true;
    for (size_t i = 0; i < ends->count; i++)
        if (!clear_lane(&hull, ends->items[i]))
            return true;
    for (size_t i = 0; i < grid->nodes / 8; i++)
        grid->bits[i] &= (uint8_t)~hull.outside[i];
    *sealed = true;
    return explain(reading, "margin: the space outside the walls cannot be entered");
}

bool border_find(struct reading *reading, const node_list *ends, struct border *border) {
    bool sealed = false;
    if (reading->has_margin && !seal_margin(reading, ends, border, &sealed))
        return false;
    return sealed || survey(reading, NULL, border);
}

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

static node_id middle_of(const struct grid *grid, const node_list *run) {
    double x = 0;
    double y = 0;
    for (size_t i = 0; i < run->count; i++) {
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

bool border_doors(struct reading *reading, const struct border *border, const node_list *ends,
                  node_list *doors) {
    const node_list *openings = &border->openings;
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

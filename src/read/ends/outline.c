/* Produces the outline of a grid from its own cells. The hull of the walls is the outline if its border is
 * nearly all wall; otherwise the edge of the grid is. Each connected stretch of open cells in the border is
 * an opening. A line drawing has no cells for its outer wall, so its dialect lists the openings. */
#include "base/algorithms.h"
#include "read/ends/pipeline.h"

#include <math.h>

size_t nearest_opening(const struct outline *outline, maze_point at) {
    assert(outline->opening_count > 0 && outline->opening_count <= OUTLINE_OPENINGS);
    size_t nearest = 0;
    for (size_t i = 1; i < outline->opening_count; i++)
        if (square_distance(at, outline->openings[i].middle) <
            square_distance(at, outline->openings[nearest].middle))
            nearest = i;
    return nearest;
}

/* The border. */

/* Lists the border: each cell that is not outside, but is beside the outside or at the edge of the grid.
 * `outside` is NULL if there is no margin. */
static bool list_border(struct reading *reading, const uint8_t *outside, struct border *border) {
    enum { STEP = 48 }; /* cells at a time, which is fewer than bits_from gives */
    const struct grid *grid = &reading->maze->grid;
    border->cells = 0;
    border->open_cells.count = 0;
    for (int32_t y = 0; y < grid->height; y++) {
        const bool is_edge = y == 0 || y == grid->height - 1;
        for (int32_t x = 0; x < grid->width; x += STEP) {
            /* With no margin, only the two ends of an inner row are border, so its middle is skipped. */
            if (x && !outside && !is_edge)
                x = MAX(x, grid->width - STEP);
            const node_id node = grid_node_xy(grid, x, y);
            const uint64_t in_grid = low_bits((size_t)MIN(grid->width - x, STEP));
            const uint64_t first_column = x == 0;
            const uint64_t last_column = grid->width - x <= STEP ? in_grid ^ in_grid >> 1 : 0;
            uint64_t rim = is_edge ? in_grid : first_column | last_column;
            if (outside)
                rim = (rim | bits_from(outside, node - 1) | bits_from(outside, node + 1) |
                       bits_from(outside, node - grid->stride) | bits_from(outside, node + grid->stride)) &
                      ~bits_from(outside, node) & in_grid;
            border->cells += count_bits(rim);
            for (rim &= bits_from(grid->bits, node); rim; rim &= rim - 1)
                if (!LIST_PUSH(&reading->scratch, &border->open_cells, node + lowest_bit(rim)))
                    return false;
        }
    }
    return true;
}

/* A picture of open ground with obstacles has a hull too. A maze differs in having room inside its hull, and
 * most of the picture's ink. */
static bool looks_like_a_maze(const struct hull *hull) {
    enum {
        MOST_INK_PER_ROOM = 2, /* with more ink for each open pixel, the hull is a solid obstacle */
        /* With less ink inside the hull for each pixel of ink outside, the hull is one obstacle of
         * several. */
        LEAST_INK_PER_STRAY_INK = 3
    };
    const struct grid *grid = hull->grid;
    uint64_t room = 0;
    uint64_t stray_ink = 0;
    for (size_t i = 0; i < grid->nodes / 8; i += 8) {
        room += count_bits(load_word(grid->bits + i) & ~load_word(hull->outside + i));
        stray_ink += count_bits(~load_word(grid->bits + i) & load_word(hull->outside + i));
    }
    const uint64_t ink = (uint64_t)grid->width * (uint64_t)grid->height - hull->outside_count - room;
    return MOST_INK_PER_ROOM * room > ink && LEAST_INK_PER_STRAY_INK * stray_ink < ink;
}

bool outline_trace_hull(struct outline *outline, struct reading *reading, bool has_ends) {
    enum {
        LEAST_MARGIN = 4,       /* fewer cells outside the walls are just an opening at a corner */
        CELLS_PER_OPEN_CELL = 5 /* a maze is walled if at most one in so many border cells is open */
    };
    const maze *m = reading->maze;
    struct hull hull;
    if (!hull_find(&hull, &reading->scratch, &m->grid, m->is_picture))
        return false;
    *outline = (struct outline){.outside = {&m->grid, hull.outside}};
    if (hull.outside_count < LEAST_MARGIN)
        return true;
    if (!list_border(reading, hull.outside, &outline->border))
        return false;
    const size_t open_cells = outline->border.open_cells.count;
    /* Walls with no way in and no end to start from are an obstacle in open ground. */
    outline->is_walled = (open_cells || has_ends) &&
                         open_cells * CELLS_PER_OPEN_CELL <= outline->border.cells &&
                         (!m->is_picture || looks_like_a_maze(&hull));
    return true;
}

/* The openings. */

static void add_opening(struct outline *outline, const maze *m, node_id middle) {
    if (outline->opening_count < OUTLINE_OPENINGS)
        outline->openings[outline->opening_count].middle = point_of_node(m, middle);
    outline->opening_count++;
}

/* The index of a node in a sorted list, or the list's size if it is not there. */
static size_t index_in(const node_list *nodes, node_id node) {
    const size_t low = lower_bound(nodes->items, nodes->count, sizeof node, 0, node);
    return low < nodes->count && nodes->items[low] == node ? low : nodes->count;
}

/* Lists in `cells` the unseen open cells of the border that are connected to `node`, which need not be one
 * itself, and marks them as seen. This is a breadth-first search with `cells` as its queue. It searches the
 * list of open cells, since flooding a mask would cost a bitmap of the whole grid for a handful of cells. */
static bool gather_opening(struct reading *reading, const node_list *open_cells, bool *seen, node_id node,
                           node_list *cells) {
    /* In a picture an opening may slant, so cells that share only a corner are connected too. */
    enum { CELL_AND_SIDES = 5 };
    const uint32_t stride = reading->maze->grid.stride;
    cells->count = 0;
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
        for (size_t i = 0; i < (reading->maze->is_picture ? COUNT_OF(around) : CELL_AND_SIDES); i++) {
            const size_t index = index_in(open_cells, around[i]);
            if (index == open_cells->count || seen[index])
                continue;
            seen[index] = true;
            if (!LIST_PUSH(&reading->scratch, cells, around[i]))
                return false;
        }
        if (next == cells->count)
            return true;
        node = cells->items[next];
    }
}

/* The cell of an opening that is nearest to its centre of mass. An opening that takes in the top left or the
 * bottom right corner means that corner, as those are the usual ends. */
static node_id middle_of(const struct grid *grid, const node_list *cells) {
    assert(cells->count > 0);
    double x = 0;
    double y = 0;
    for (size_t i = 0; i < cells->count; i++) {
        if (cells->items[i] == grid->origin ||
            cells->items[i] == grid_node_xy(grid, grid->width - 1, grid->height - 1))
            return cells->items[i];
        x += grid_point(grid, cells->items[i]).x;
        y += grid_point(grid, cells->items[i]).y;
    }
    node_id middle = NO_NODE;
    double least = (double)INFINITY;
    for (size_t i = 0; i < cells->count; i++) {
        const maze_point at = grid_point(grid, cells->items[i]);
        const double distance = fabs(at.x * (double)cells->count - x) + fabs(at.y * (double)cells->count - y);
        if (distance < least || (distance == least && cells->items[i] < middle)) {
            least = distance;
            middle = cells->items[i];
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

static void list_drawn_openings(struct outline *outline, const struct reading *reading,
                                const node_list *ends) {
    const maze *m = reading->maze;
    for (size_t i = 0; i < reading->drawn_openings.count; i++) {
        const struct opening *opening = &reading->drawn_openings.items[i];
        const node_id middle = opening->first + (opening->count - 1) / 2 * opening->step;
        if (grid_is_open(&m->grid, middle) && !holds_any(opening, ends))
            add_opening(outline, m, middle);
    }
    /* The dialect lists one side of the maze at a time, but the start is the first in reading order. */
    struct outline_opening *pair = outline->openings;
    if (outline->opening_count == 2 &&
        grid_node(&m->grid, pair[0].middle) > grid_node(&m->grid, pair[1].middle)) {
        const struct outline_opening later = pair[0];
        pair[0] = pair[1];
        pair[1] = later;
    }
}

bool outline_list_openings(struct outline *outline, struct reading *reading, const node_list *ends) {
    const maze *m = reading->maze;
    outline->opening_count = 0;
    if (m->grid.east) {
        list_drawn_openings(outline, reading, ends);
        return true;
    }
    if (reading->floors)
        return true;
    if (!outline->is_walled && !list_border(reading, NULL, &outline->border))
        return false;
    const node_list *open_cells = &outline->border.open_cells;
    if (2 * open_cells->count >= outline->border.cells) /* a border that is half open is no wall */
        return true;
    bool *seen = pool_zeroed(&reading->scratch, open_cells->count, sizeof *seen);
    node_list cells = {0};
    if (!seen)
        return false;
    /* The openings that hold an end, or lie beside one, are marked as seen first so that they are skipped. */
    for (size_t i = 0; i < ends->count; i++)
        if (!gather_opening(reading, open_cells, seen, ends->items[i], &cells))
            return false;
    for (size_t i = 0; i < open_cells->count; i++) {
        if (seen[i])
            continue;
        if (!gather_opening(reading, open_cells, seen, open_cells->items[i], &cells))
            return false;
        add_opening(outline, m, middle_of(&m->grid, &cells));
    }
    return true;
}

#include "read/border.h"

#include "read/hull.h"
#include "read/reading.h"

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

/* Takes out of the margin a straight lane from an end to an opening. Returns false if the end faces none. */
static bool clear_lane(const struct hull *hull, node_id end) {
    const struct grid *grid = hull->grid;
    const node_id steps[] = {1, grid->stride, 0 - (node_id)1, 0 - grid->stride};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        node_id node = end;
        while (bit_at(hull->outside, node)) {
            node += steps[i];
            assert(node < grid->nodes); /* the wall round the grid is never outside, so it stops the scan */
        }
        if (!grid_is_open(grid, node))
            continue;
        for (; end != node; end += steps[i])
            clear_bit(hull->outside, end);
        return true;
    }
    return false;
}

/* A picture of open ground with obstacles has an outline too. A maze differs in having room inside its
 * outline, and most of the picture's ink. */
static bool looks_like_a_maze(const struct hull *hull) {
    const struct grid *grid = hull->grid;
    uint64_t room = 0;
    uint64_t stray_ink = 0;
    for (size_t i = 0; i < grid->nodes / 8; i += 8) {
        room += count_bits(load_word(grid->bits + i) & ~load_word(hull->outside + i));
        stray_ink += count_bits(~load_word(grid->bits + i) & load_word(hull->outside + i));
    }
    const uint64_t ink = (uint64_t)grid->width * (uint64_t)grid->height - hull->outside_count - room;
    return 2 * room > ink && 3 * stray_ink < ink;
}

/* Turns the margin to wall and sets *sealed, if the maze is walled well enough for that to be right. */
static bool seal_margin(struct reading *reading, const node_list *ends, struct border *border, bool *sealed) {
    enum {
        LEAST_MARGIN = 4,       /* fewer cells outside the walls are just an opening at a corner */
        CELLS_PER_OPEN_CELL = 5 /* a maze is walled if at most one in so many border cells is open */
    };
    maze *m = reading->maze;
    struct grid *grid = &m->grid;
    struct hull hull;
    if (!hull_find(&hull, &reading->scratch, grid, m->is_picture))
        return false;
    if (hull.outside_count < LEAST_MARGIN)
        return true;
    if (!list_border(reading, hull.outside, border))
        return false;
    /* Walls with no way in and no end to start from are an obstacle in open ground. */
    if (border->open_cells.count == 0 && ends->count == 0)
        return true;
    if (border->open_cells.count * CELLS_PER_OPEN_CELL > border->cells ||
        (m->is_picture && !looks_like_a_maze(&hull)))
        return true;
    /* An end out in the margin that faces no opening shows that the margin is meant to be walked on. */
    for (size_t i = 0; i < ends->count; i++)
        if (!clear_lane(&hull, ends->items[i]))
            return true;
    uint8_t *margin = grid_new_bitmap(grid, &m->pool);
    if (!margin)
        return false;
    for (size_t i = 0; i < grid->nodes / 8; i++) {
        margin[i] = grid->bits[i] & hull.outside[i];
        grid->bits[i] ^= margin[i];
    }
    m->margin = margin;
    *sealed = true;
    return explain(reading, "margin: the space outside the walls cannot be entered");
}

bool border_find(struct reading *reading, const node_list *ends, struct border *border) {
    assert(!reading->floors);
    bool sealed = false;
    /* Open cells at a joined edge are a way through to the other side. */
    const bool wraps = reading->options->wraps_x || reading->options->wraps_y;
    if (reading->has_margin && !wraps && !seal_margin(reading, ends, border, &sealed))
        return false;
    return sealed || list_border(reading, NULL, border);
}

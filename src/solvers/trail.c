#include "solvers/trail.h"

/* A page of flat marks holds two cells in each byte. */
enum { BITMAP_BYTES_A_PAGE = 2 * PAGE_NODES / 8 };

bool trail_reset(struct trail *trail, struct pool *pool, const struct space *space, enum shape shape) {
    struct node_map *marks = &trail->marks;
    const bool was_flat = marks->value_size == 1;
    for (size_t i = 0; was_flat && i < marks->pages.count; i++)
        memset(trail->visited.items + (size_t)marks->pages.items[i] * BITMAP_BYTES_A_PAGE, 0,
               BITMAP_BYTES_A_PAGE);
    trail->space = space;
    if (shape != SHAPE_FLAT)
        return node_map_reset(marks, pool, space->nodes, sizeof(uint32_t));
    return node_map_reset(marks, pool, space->nodes / 2, 1) &&
           LIST_RESERVE_ZEROED(pool, &trail->visited, space->nodes / 8 + GRID_SLACK);
}

bool trail_finish(const struct trail *trail, enum shape shape, node_id node, struct result *result) {
    for (uint32_t mark = trail_mark(trail, shape, node); mark != START_MARK;
         mark = trail_mark(trail, shape, node)) {
        assert(mark != UNVISITED);
        if (!path_push(&result->path, mark - FIRST_WAY_MARK))
            return false;
        node = space_retrace(trail->space, shape, node, mark - FIRST_WAY_MARK);
    }
    path_reverse_from(&result->path, 0);
    result->path.start = node;
    result->outcome = MAZE_SOLVED;
    return true;
}

#include "solvers/trail.h"

enum { BITMAP_BYTES_A_PAGE = 2 * PAGE_NODES / 8 };

bool trail_reset(maze_search *search, enum shape shape) {
    struct node_map *trail = &search->trail;
    for (size_t i = 0; trail->value_size == 1 && i < trail->pages.count; i++)
        memset(search->visited.items + (size_t)trail->pages.items[i] * BITMAP_BYTES_A_PAGE, 0,
               BITMAP_BYTES_A_PAGE);
    if (shape != SHAPE_FLAT)
        return node_map_reset(trail, &search->pool, search->space.nodes, sizeof(uint32_t));
    return node_map_reset(trail, &search->pool, search->space.nodes / 2, 1) &&
           LIST_RESERVE_ZEROED(&search->pool, &search->visited, search->space.nodes / 8 + GRID_SLACK);
}

bool trail_finish(maze_search *search, enum shape shape, node_id node) {
    for (uint32_t mark = 0; (mark = trail_mark(search, shape, node)) != START_MARK;) {
        if (!path_push(&search->path, mark - FIRST_WAY_MARK))
            return false;
        node = space_retrace(&search->space, shape, node, mark - FIRST_WAY_MARK);
    }
    path_reverse_from(&search->path, 0);
    search->path.start = node;
    search->outcome = MAZE_SOLVED;
    return true;
}

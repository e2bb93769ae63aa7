/* Prim's algorithm grows a tree from one vertex, by joining to it a random vertex of its frontier
 * each time. */
#include "generate/algorithm.h"

static bool carve_prim(struct canvas *canvas) {
    enum { IN_FRONTIER = '?' };
    LIST(maze_point) frontier = {0};
    for (maze_point at = random_vertex(canvas);;) {
        const way_id to_tree = choose_way(canvas, at, ANY_CELL, FLOOR);
        if (to_tree != MOVE_COUNT) /* the first vertex has no tree to join */
            open_passage(canvas, at, to_tree);
        *cell_of(canvas, at) = FLOOR;
        for (way_id way = NORTH; way <= WEST; way++) {
            const maze_point next = step_from(at, way, 2);
            if (!is_inside(canvas, next.x, next.y) || *cell_of(canvas, next) != WALL)
                continue;
            *cell_of(canvas, next) = IN_FRONTIER;
            if (!LIST_PUSH(&canvas->pool, &frontier, next))
                return false;
        }
        if (frontier.count == 0)
            return true;
        const uint32_t chosen = random_below(canvas, (uint32_t)frontier.count);
        at = frontier.items[chosen];
        frontier.count--;
        frontier.items[chosen] = frontier.items[frontier.count];
    }
}

const struct algorithm prim_algorithm = {
    .choice = {"prim", .summary = "passages that spread from one point"},
    .carve = carve_prim,
};

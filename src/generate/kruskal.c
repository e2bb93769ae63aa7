/* Kruskal's algorithm visits the walls in random order, and opens each whose two vertices are not
 * yet joined. */
#include "base/algorithms.h"
#include "generate/algorithm.h"

static bool carve_kruskal(struct canvas *canvas) {
    const uint32_t columns = (uint32_t)canvas->columns;
    const uint32_t vertices = columns * (uint32_t)canvas->rows;
    uint32_t *parents = pool_alloc(&canvas->pool, vertices, sizeof *parents);
    /* Wall 2v is to the east of vertex v, and wall 2v + 1 is to its south. */
    uint32_t *walls = pool_alloc(&canvas->pool, vertices, 2 * sizeof *walls);
    if (!parents || !walls)
        return false;
    for (uint32_t wall = 0; wall < 2 * vertices; wall++) {
        parents[wall / 2] = wall / 2;
        walls[wall] = wall;
    }
    for (uint32_t left = 2 * vertices; left; left--) {
        const uint32_t chosen = random_below(canvas, left);
        const uint32_t vertex = walls[chosen] / 2;
        const way_id way = walls[chosen] % 2 ? SOUTH : EAST;
        walls[chosen] = walls[left - 1];
        const maze_point at = {(int32_t)(vertex % columns * 2 + 1), (int32_t)(vertex / columns * 2 + 1), 0};
        const maze_point next = step_from(at, way, 2);
        *cell_of(canvas, at) = FLOOR;
        if (!is_inside(canvas, next.x, next.y))
            continue;
        const bool were_apart = unite_sets(parents, vertex, vertex + (way == EAST ? 1 : columns));
        if (were_apart)
            open_passage(canvas, at, way);
    }
    return true;
}

const struct algorithm kruskal_algorithm = {
    .choice = {"kruskal", .summary = "many short dead ends"},
    .carve = carve_kruskal,
};

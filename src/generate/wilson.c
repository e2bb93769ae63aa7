/* Wilson's algorithm takes a random walk from each vertex until it meets the tree, and adds the walk without
 * its loops. Each vertex keeps only the last way that the walk left it, and that is what erases the loops. */
#include "generate/algorithm.h"

static bool carve_wilson(struct canvas *canvas) {
    const maze_point root = random_vertex(canvas);
    *cell_of(canvas, root) = FLOOR;
    for (int32_t y = 1; y < canvas->height - 1; y += 2) {
        for (int32_t x = 1; x < canvas->width - 1; x += 2) {
            for (maze_point at = {x, y, 0}; *cell_of(canvas, at) != FLOOR;) {
                const way_id way = choose_way(canvas, at, ANY_CELL, ANY_CELL);
                assert(way != MOVE_COUNT); /* even the smallest maze has two vertices */
                set_pointer(canvas, at, way);
                at = step_from(at, way, 2);
            }
            for (maze_point at = {x, y, 0}; *cell_of(canvas, at) != FLOOR;)
                at = follow_pointer(canvas, at);
        }
    }
    return true;
}

const struct algorithm wilson_algorithm = {
    .choice = {"wilson", .summary = "any perfect maze, each as likely as another"},
    .carve = carve_wilson,
};

/* The recursive backtracker is a depth-first search in random order. Each vertex on the way points back to
 * the one before, and is opened when the search retreats from it. */
#include "generate/algorithm.h"

static bool carve_backtracker(struct canvas *canvas) {
    maze_point at = random_vertex(canvas);
    *cell_of(canvas, at) = FLOOR;
    for (;;) {
        const way_id way = choose_way(canvas, at, ANY_CELL, WALL);
        if (way != MOVE_COUNT) {
            at = step_from(at, way, 2);
            set_pointer(canvas, at, opposite(way));
        } else if (*cell_of(canvas, at) != FLOOR) {
            at = follow_pointer(canvas, at);
        } else {
            return true; /* back at the first vertex, with nowhere left to go */
        }
    }
}

const struct algorithm backtracker_algorithm = {
    .choice = {"backtracker", .summary = "long, winding corridors (the default)"},
    .carve = carve_backtracker,
};

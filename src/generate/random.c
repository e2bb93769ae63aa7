/* Walls that are scattered at random. Nothing ensures that the ends are joined. */
#include "generate/algorithm.h"

static bool carve_random(struct canvas *canvas) {
    /* Each end gets a clearing, since in a corner a few walls would often shut it in. */
    enum { CLEARING = 3 };
    scatter_walls(canvas, canvas->density);
    for (int32_t y = 0; y < MIN(CLEARING, canvas->goal.y); y++) {
        for (int32_t x = 0; x < MIN(CLEARING, canvas->goal.x); x++) {
            *cell_at(canvas, 1 + x, 1 + y) = FLOOR;
            *cell_at(canvas, canvas->goal.x - x, canvas->goal.y - y) = FLOOR;
        }
    }
    return true;
}

const struct algorithm random_algorithm = {
    .choice = {"random", .summary = "scattered walls; there may be no path"},
    .carve = carve_random,
};

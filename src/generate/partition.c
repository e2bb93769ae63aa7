#include "generate/partition.h"

/* A rectangle of vertices. Axis 0 is across, and axis 1 is down. */
struct chamber {
    uint32_t first[2], size[2];
};

/* The cell whose coordinate is `at` on the axis, and `along` on the other. */
static char *cell_along(const struct canvas *canvas, int axis, uint32_t at, uint32_t along) {
    return axis == 0 ? cell_at(canvas, (int32_t)at, (int32_t)along)
                     : cell_at(canvas, (int32_t)along, (int32_t)at);
}

bool partition_hall(struct canvas *canvas, uint32_t narrowest, int passages) {
    for (int32_t y = 1; y < 2 * canvas->rows; y++)
        memset(cell_at(canvas, 1, y), FLOOR, 2 * (size_t)canvas->columns - 1);
    LIST(struct chamber) waiting = {0};
    for (struct chamber chamber = {{0, 0}, {(uint32_t)canvas->columns, (uint32_t)canvas->rows}};;) {
        /* The longer side is the one to cut. */
        const int axis = chamber.size[0] == chamber.size[1] ? (int)random_below(canvas, 2)
                                                            : chamber.size[1] > chamber.size[0];
        if (chamber.size[axis] < 2 * narrowest) {
            if (waiting.count == 0)
                return true;
            waiting.count--;
            chamber = waiting.items[waiting.count];
            continue;
        }
        const uint32_t cut = narrowest + random_below(canvas, chamber.size[axis] - 2 * narrowest + 1);
        const uint32_t wall = 2 * (chamber.first[axis] + cut);
        const uint32_t first = 2 * chamber.first[1 - axis] + 1;
        for (uint32_t i = 0; i < 2 * chamber.size[1 - axis] - 1; i++)
            *cell_along(canvas, axis, wall, first + i) = WALL;
        for (int i = 0; i < passages; i++) {
            const uint32_t vertex = random_below(canvas, chamber.size[1 - axis]);
            *cell_along(canvas, axis, wall, first + 2 * vertex) = FLOOR;
        }

        struct chamber rest = chamber;
        rest.first[axis] += cut;
        rest.size[axis] -= cut;
        chamber.size[axis] = cut;
        if (!LIST_PUSH(&canvas->pool, &waiting, rest))
            return false;
    }
}

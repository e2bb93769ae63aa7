/* Mazes made by dividing a hall again and again with a wall that has a door in it. */
#include "generate/canvas.h"

/* In rooms: [0] is across and [1] is down. */
struct chamber {
    uint32_t first[2], size[2];
};

static char *cell_along(const struct canvas *canvas, int axis, uint32_t at, uint32_t along) {
    return axis == 0 ? cell_at(canvas, (int32_t)at, (int32_t)along)
                     : cell_at(canvas, (int32_t)along, (int32_t)at);
}

static bool divide(struct canvas *canvas, uint32_t narrowest, int doors) {
    for (int32_t y = 1; y < 2 * canvas->rows; y++)
        memset(cell_at(canvas, 1, y), FLOOR, 2 * (size_t)canvas->columns - 1);
    LIST(struct chamber) waiting = {0};
    for (struct chamber chamber = {{0, 0}, {(uint32_t)canvas->columns, (uint32_t)canvas->rows}};;) {
        const int axis = chamber.size[0] == chamber.size[1] ? (int)random_below(canvas, 2)
                                                            : chamber.size[1] > chamber.size[0];
        if (chamber.size[axis] < 2 * narrowest) {
            if (waiting.count == 0)
                return true;
            chamber = waiting.items[--waiting.count];
            continue;
        }
        const uint32_t cut = narrowest + random_below(canvas, chamber.size[axis] - 2 * narrowest + 1);
        const uint32_t wall = 2 * (chamber.first[axis] + cut);
        const uint32_t first = 2 * chamber.first[1 - axis] + 1;
        for (uint32_t i = 0; i < 2 * chamber.size[1 - axis] - 1; i++)
            *cell_along(canvas, axis, wall, first + i) = WALL;
        for (int i = 0; i < doors; i++)
            *cell_along(canvas, axis, wall, first + 2 * random_below(canvas, chamber.size[1 - axis])) = FLOOR;

        struct chamber rest = chamber;
        rest.first[axis] += cut;
        rest.size[axis] -= cut;
        chamber.size[axis] = cut;
        if (!LIST_PUSH(&canvas->pool, &waiting, rest))
            return false;
    }
}

bool carve_division(struct canvas *canvas) {
    return divide(canvas, 1, 1);
}

bool carve_rooms(struct canvas *canvas) {
    return divide(canvas, 4, 3);
}

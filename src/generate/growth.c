/* Perfect mazes that grow from one room: the backtracker, Prim's and Wilson's. While they work, a room may
 * hold a way, as a digit, in place of a stack. */
#include "generate/canvas.h"

static maze_point open_toward(struct canvas *canvas, maze_point at, way_id way) {
    *cell_of(canvas, step_from(at, way, 1)) = FLOOR;
    return step_from(at, way, 2);
}

/* Opens a room, and the door that it points to. */
static maze_point follow_pointer(struct canvas *canvas, maze_point at) {
    const way_id way = (way_id)(*cell_of(canvas, at) - '0');
    *cell_of(canvas, at) = FLOOR;
    return open_toward(canvas, at, way);
}

static maze_point random_room(struct canvas *canvas) {
    const uint32_t x = random_below(canvas, (uint32_t)canvas->columns);
    const uint32_t y = random_below(canvas, (uint32_t)canvas->rows);
    return (maze_point){2 * (int32_t)x + 1, 2 * (int32_t)y + 1, 0};
}

bool carve_backtracker(struct canvas *canvas) {
    maze_point at = random_room(canvas);
    *cell_of(canvas, at) = FLOOR;
    for (;;) {
        way_id way = NORTH;
        if (choose_way(canvas, at, 0, WALL, &way)) {
            at = step_from(at, way, 2);
            *cell_of(canvas, at) = (char)('0' + opposite(way));
        } else if (*cell_of(canvas, at) != FLOOR) {
            at = follow_pointer(canvas, at);
        } else {
            return true;
        }
    }
}

bool carve_prim(struct canvas *canvas) {
    enum { WAITING = '?' };
    LIST(maze_point) frontier = {0};
    for (maze_point at = random_room(canvas);;) {
        way_id way = NORTH;
        if (choose_way(canvas, at, 0, FLOOR, &way))
            open_toward(canvas, at, way);
        *cell_of(canvas, at) = FLOOR;
        for (way = NORTH; way <= WEST; way++) {
            const maze_point next = step_from(at, way, 2);
            if (!is_inside(canvas, next.x, next.y) || *cell_of(canvas, next) != WALL)
                continue;
            *cell_of(canvas, next) = WAITING;
            if (!LIST_PUSH(&canvas->pool, &frontier, next))
                return false;
        }
        if (frontier.count == 0)
            return true;
        const uint32_t chosen = random_below(canvas, (uint32_t)frontier.count);
        at = frontier.items[chosen];
        frontier.items[chosen] = frontier.items[--frontier.count];
    }
}

/* A random walk from each room to the maze so far. Only the last way out of a room is kept, which erases
 * loops. */
bool carve_wilson(struct canvas *canvas) {
    *cell_of(canvas, random_room(canvas)) = FLOOR;
    for (int32_t y = 1; y < canvas->height - 1; y += 2) {
        for (int32_t x = 1; x < canvas->width - 1; x += 2) {
            way_id way = NORTH;
            for (maze_point at = {x, y, 0}; *cell_of(canvas, at) != FLOOR; at = step_from(at, way, 2)) {
                choose_way(canvas, at, 0, 0, &way);
                *cell_of(canvas, at) = (char)('0' + way);
            }
            for (maze_point at = {x, y, 0}; *cell_of(canvas, at) != FLOOR;)
                at = follow_pointer(canvas, at);
        }
    }
    return true;
}

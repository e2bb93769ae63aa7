/* Caves are random walls that a cellular automaton has smoothed. Both ends go in the largest cave, so that
 * they are joined. */
#include "generate/algorithm.h"

/* Each cell becomes what most of the nine around it were. `old` has room for three rows, and keeps them as
 * they were before this pass. */
static void smooth(struct canvas *canvas, char *old) {
    const size_t line = (size_t)canvas->width + 1;
    memcpy(old + line, cell_at(canvas, 0, 0), 2 * line);
    for (int32_t y = 1; y < canvas->height - 1; y++) {
        memmove(old, old + line, 2 * line);
        memcpy(old + 2 * line, cell_at(canvas, 0, y + 1), line);
        for (int32_t x = 1; x < canvas->width - 1; x++) {
            int walls = 0;
            for (size_t i = 0; i < 9; i++)
                walls += old[i / 3 * line + (size_t)x + i % 3 - 1] == WALL;
            *cell_at(canvas, x, y) = walls > 4 ? WALL : FLOOR;
        }
    }
}

struct cave {
    size_t size;
    maze_point first, last; /* the nearest to the top left, and to the bottom right */
};

/* Measures the cave that holds a cell, by a flood fill that leaves its cells neither FLOOR nor WALL. */
static bool explore(struct canvas *canvas, maze_point at, struct cave *cave) {
    enum { SEEN = '?' };
    LIST(maze_point) stack = {0};
    *cave = (struct cave){0, at, at};
    *cell_of(canvas, at) = SEEN;
    for (;;) {
        cave->size++;
        if (at.x + at.y < cave->first.x + cave->first.y)
            cave->first = at;
        if (at.x + at.y > cave->last.x + cave->last.y)
            cave->last = at;
        for (way_id way = NORTH; way <= WEST; way++) {
            char *next = cell_of(canvas, step_from(at, way, 1));
            if (*next != FLOOR)
                continue;
            *next = SEEN;
            if (!LIST_PUSH(&canvas->pool, &stack, step_from(at, way, 1)))
                return false;
        }
        if (stack.count == 0)
            break;
        stack.count--;
        at = stack.items[stack.count];
    }
    pool_release(&canvas->pool, stack.items);
    return true;
}

static bool carve_caves(struct canvas *canvas) {
    enum { WALL_PERCENT = 44, SMOOTHINGS = 4 };
    char *old = pool_alloc(&canvas->pool, (size_t)canvas->width + 1, 3);
    if (!old)
        return false;
    scatter_walls(canvas, WALL_PERCENT);
    for (int i = 0; i < SMOOTHINGS; i++)
        smooth(canvas, old);
    /* A tiny maze may have filled up, so two cells are opened to make room for the ends. */
    *cell_at(canvas, 1, 1) = FLOOR;
    open_passage(canvas, (maze_point){1, 1, 0}, canvas->columns > 1 ? EAST : SOUTH);

    struct cave largest = {0};
    for (maze_point at = {0, 1, 0}; at.y < canvas->height - 1; at.y++) {
        for (at.x = 1; at.x < canvas->width - 1; at.x++) {
            struct cave cave = {0};
            char *cell = cell_of(canvas, at);
            if (*cell == FLOOR && !explore(canvas, at, &cave))
                return false;
            largest = cave.size > largest.size ? cave : largest;
        }
    }
    for (char *cell = canvas->text; cell < cell_at(canvas, 0, canvas->height - 1); cell++)
        *cell = *cell == WALL ? WALL : FLOOR;
    assert(largest.size >= 2);
    canvas->start = largest.first;
    canvas->goal = largest.last;
    return true;
}

const struct algorithm caves_algorithm = {
    .choice = {"caves", .summary = "round caverns"},
    .carve = carve_caves,
};

/* Mazes made from noise: as it falls, or smoothed into caves. */
#include "generate/canvas.h"

static void scatter(struct canvas *canvas, uint32_t wall_percent) {
    for (int32_t y = 1; y < canvas->height - 1; y++)
        for (int32_t x = 1; x < canvas->width - 1; x++)
            *cell_at(canvas, x, y) = random_below(canvas, 100) < wall_percent ? WALL : FLOOR;
}

bool carve_random(struct canvas *canvas) {
    /* A clearing at each end, or the corners would often shut them in. */
    enum { CLEARING = 3 };
    scatter(canvas, canvas->density);
    for (int32_t y = 0; y < MIN(CLEARING, canvas->goal.y); y++)
        for (int32_t x = 0; x < MIN(CLEARING, canvas->goal.x); x++)
            *cell_at(canvas, 1 + x, 1 + y) = *cell_at(canvas, canvas->goal.x - x, canvas->goal.y - y) = FLOOR;
    return true;
}

/* Each cell becomes what most of the nine around it are. `old` has room for three rows. */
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

static bool explore(struct canvas *canvas, maze_point at, struct cave *cave) {
    enum { SEEN = '?' };
    LIST(maze_point) stack = {0};
    *cave = (struct cave){1, at, at};
    for (*cell_of(canvas, at) = SEEN;; at = stack.items[--stack.count], cave->size++) {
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
    }
    pool_release(&canvas->pool, stack.items);
    return true;
}

bool carve_caves(struct canvas *canvas) {
    enum { WALL_PERCENT = 44, SMOOTHINGS = 4 };
    char *old = pool_alloc(&canvas->pool, (size_t)canvas->width + 1, 3);
    if (!old)
        return false;
    scatter(canvas, WALL_PERCENT);
    for (int i = 0; i < SMOOTHINGS; i++)
        smooth(canvas, old);
    /* A tiny maze may have filled up. */
    *cell_at(canvas, 1, 1) = *cell_at(canvas, canvas->columns > 1 ? 2 : 1, canvas->columns > 1 ? 1 : 2) =
        FLOOR;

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
    canvas->start = largest.first;
    canvas->goal = largest.last;
    return true;
}

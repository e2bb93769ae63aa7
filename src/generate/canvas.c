#include "generate/canvas.h"

#include <errno.h>

maze_point random_vertex(struct canvas *canvas) {
    const uint32_t x = random_below(canvas, (uint32_t)canvas->columns);
    const uint32_t y = random_below(canvas, (uint32_t)canvas->rows);
    return (maze_point){2 * (int32_t)x + 1, 2 * (int32_t)y + 1, 0};
}

way_id choose_way(struct canvas *canvas, maze_point at, char near, char far) {
    way_id ways[4];
    uint32_t count = 0;
    for (way_id way = NORTH; way <= WEST; way++) {
        const maze_point beyond = step_from(at, way, 2);
        if (is_inside(canvas, beyond.x, beyond.y) && (far == ANY_CELL || *cell_of(canvas, beyond) == far) &&
            (near == ANY_CELL || *cell_of(canvas, step_from(at, way, 1)) == near))
            ways[count++] = way;
    }
    if (count == 0)
        return MOVE_COUNT;
    return ways[random_below(canvas, count)];
}

void scatter_walls(struct canvas *canvas, uint32_t percent) {
    for (int32_t y = 1; y < canvas->height - 1; y++)
        for (int32_t x = 1; x < canvas->width - 1; x++)
            *cell_at(canvas, x, y) = random_below(canvas, 100) < percent ? WALL : FLOOR;
}

static bool is_dead_end(const struct canvas *canvas, maze_point at) {
    int walls = 0;
    for (way_id way = NORTH; way <= WEST; way++)
        walls += *cell_of(canvas, step_from(at, way, 1)) == WALL;
    return *cell_of(canvas, at) == FLOOR && walls == 3;
}

/* Braiding knocks a share of the dead ends through to the floor beyond, which makes loops. */
static void braid_row(struct canvas *canvas, int32_t y) {
    for (maze_point at = {1, y, 0}; is_inside(canvas, at.x, y); at.x++) {
        if (!is_dead_end(canvas, at))
            continue;
        const uint32_t roll = random_below(canvas, 100);
        if (roll >= canvas->braid)
            continue;
        const way_id way = choose_way(canvas, at, WALL, FLOOR);
        if (way != MOVE_COUNT)
            open_passage(canvas, at, way);
    }
}

bool canvas_flush(struct canvas *canvas, int32_t end) {
    /* Braiding a row looks two rows up and two down. So until the maze is complete, braiding stays two rows
     * behind the drawing, and writing two rows behind that. */
    assert(end <= canvas->height);
    const int32_t lag = end == canvas->height ? 0 : 2;
    for (; canvas->braided < end - lag; canvas->braided++)
        if (canvas->braid)
            braid_row(canvas, canvas->braided);
    for (; canvas->written < end - 2 * lag; canvas->written++) {
        char *row = cell_at(canvas, 0, canvas->written);
        if (canvas->written == canvas->start.y)
            row[canvas->start.x] = 'S';
        if (canvas->written == canvas->goal.y)
            row[canvas->goal.x] = 'E';
        row[canvas->width] = '\n';
        errno = 0;
        if (!canvas->sink(canvas->context, row, (size_t)canvas->width + 1))
            return FAIL(canvas->pool.error, MAZE_IO_FAILED, "cannot write: %s",
                        strerror(errno ? errno : EIO));
        memset(row, WALL, (size_t)canvas->width); /* in a ring, the row will be drawn on again */
    }
    return true;
}

#include "generate/canvas.h"

#include <errno.h>

bool choose_way(struct canvas *canvas, maze_point at, char near, char far, way_id *way) {
    way_id ways[4];
    uint32_t count = 0;
    for (way_id each = NORTH; each <= WEST; each++) {
        const maze_point beyond = step_from(at, each, 2);
        if (is_inside(canvas, beyond.x, beyond.y) && (!far || *cell_of(canvas, beyond) == far) &&
            (!near || *cell_of(canvas, step_from(at, each, 1)) == near))
            ways[count++] = each;
    }
    if (count)
        *way = ways[random_below(canvas, count)];
    return count;
}

/* Knocks a share of the dead ends through to the passage beyond. */
static void braid_row(struct canvas *canvas, int32_t y) {
    for (maze_point at = {1, y, 0}; is_inside(canvas, at.x, y); at.x++) {
        int walls = 0;
        for (way_id way = NORTH; way <= WEST; way++)
            walls += *cell_of(canvas, step_from(at, way, 1)) == WALL;
        way_id way = NORTH;
        if (*cell_of(canvas, at) == FLOOR && walls == 3 && random_below(canvas, 100) < canvas->braid &&
            choose_way(canvas, at, WALL, FLOOR, &way))
            *cell_of(canvas, step_from(at, way, 1)) = FLOOR;
    }
}

bool canvas_flush(struct canvas *canvas, int32_t end) {
    /* Braiding a row looks two rows up and two down. */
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
        memset(row, WALL, (size_t)canvas->width);
    }
    return true;
}

#include "model/body.h"

#include <math.h>

struct body body_make(double radius, const uint8_t *floor) {
    struct body body = {radius, floor, (int32_t)fmin(radius / sqrt(2), INT32_MAX / 4.0)};
    if (body.flank > 0 && body_fits(&body, 2.0 * body.flank * body.flank))
        body.flank--;
    return body;
}

static bool is_wall(const struct grid *grid, int32_t x, int32_t y) {
    return grid_contains(grid, (maze_point){x, y, 0}) && !bit_at(grid->body.floor, grid_node_xy(grid, x, y));
}

/* A wall is nearer to the middle of a diagonal than to its ends only if its corner lies square to the move.
 * Of those corners, just the furthest within the radius, on each side, could have missed both ends. */
bool body_clears_diagonal(const struct grid *grid, node_id from, way_id way) {
    const maze_point at = grid_point(grid, from);
    const struct move move = MOVES[way];
    const int32_t flank = grid->body.flank;
    return !is_wall(grid, at.x + (flank + 1) * move.dx, at.y - flank * move.dy) &&
           !is_wall(grid, at.x - flank * move.dx, at.y + (flank + 1) * move.dy);
}

/* Between its ends, a line is nearest to a wall at one of the wall's corners. */
static bool clears_corners(const struct body *body, maze_point from, maze_point to, maze_point wall) {
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    for (int corner = 0; corner < 4; corner++) {
        const double x = wall.x - from.x + (corner & 1 ? 0.5 : -0.5);
        const double y = wall.y - from.y + (corner & 2 ? 0.5 : -0.5);
        const double along = x * dx + y * dy;
        const double across = x * dy - y * dx;
        const double length_squared = dx * dx + dy * dy;
        if (along > 0 && along < length_squared && !body_fits(body, across * across / length_squared))
            return false;
    }
    return true;
}

/* In each row, only the walls near where the line passes are tried. */
bool body_clears_line(const struct grid *grid, maze_point from, maze_point to) {
    const double reach = grid->body.radius + 0.5; /* of a wall's centre, along either axis */
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    const int32_t last_row = (int32_t)fmin(MAX(from.y, to.y) + reach, grid->height - 1);
    for (int32_t y = (int32_t)fmax(MIN(from.y, to.y) - reach, 0); y <= last_row; y++) {
        const double a = from.x + dx * (dy == 0 ? 0 : fmin(fmax((y - reach - from.y) / dy, 0), 1));
        const double b = from.x + dx * (dy == 0 ? 1 : fmin(fmax((y + reach - from.y) / dy, 0), 1));
        const int32_t last = (int32_t)fmin(fmax(a, b) + reach, grid->width - 1);
        for (int32_t x = (int32_t)fmax(fmin(a, b) - reach, 0); x <= last; x++)
            if (!bit_at(grid->body.floor, grid_node_xy(grid, x, y)) &&
                !clears_corners(&grid->body, from, to, (maze_point){x, y, 0}))
                return false;
    }
    return true;
}

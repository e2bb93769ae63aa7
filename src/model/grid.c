#include "model/grid.h"

#include <inttypes.h>
#include <math.h>

const struct move MOVES[MOVE_COUNT] = {
    {0, -1, 0, "N"},   {1, 0, 0, "E"},    {0, 1, 0, "S"},      {-1, 0, 0, "W"},    {1, -1, 0, "NE"},
    {1, 1, 0, "SE"},   {-1, 1, 0, "SW"},  {-1, -1, 0, "NW"},   {0, 0, 1, "U"},     {0, -1, 1, "NU"},
    {0, 0, -1, "D"},   {0, 1, -1, "SD"},  {1, 0, 1, "EU"},     {0, 1, 1, "SU"},    {-1, 0, -1, "WD"},
    {0, -1, -1, "ND"}, {-1, 0, 1, "WU"},  {1, -1, 1, "NEU"},   {1, 0, -1, "ED"},   {-1, 1, -1, "SWD"},
    {1, 1, 1, "SEU"},  {-1, 1, 1, "SWU"}, {-1, -1, -1, "NWD"}, {1, -1, -1, "NED"}, {-1, -1, 1, "NWU"},
    {0, 0, 0, "P"},    {1, 1, -1, "SED"},
};

bool grid_lay_out(struct grid *grid, uint64_t width, uint64_t height, maze_message *error) {
    /* Rounding up leaves at least one column of wall, which lies to the right of one row and to the left of
     * the next. */
    const uint64_t stride = width / 8 * 8 + 8;
    const uint64_t rows = height + 2 * (uint64_t)WALL_ROWS;
    if (width > INT32_MAX / 2 || height > INT32_MAX / 2 || stride * rows > UINT32_MAX)
        return FAIL(error, MAZE_OVER_LIMIT, "a grid of %" PRIu64 "x%" PRIu64 " is too large to address",
                    width, height);
    grid->width = (int32_t)width;
    grid->height = (int32_t)height;
    grid->depth = 1;
    grid->layer = 0;
    grid->stride = (uint32_t)stride;
    grid->per_stride = 1 / (double)stride;
    grid->origin = (node_id)(WALL_ROWS * stride);
    grid->nodes = (node_id)(stride * rows);
    grid->cheapest = grid->dearest = 1;
    return true;
}

bool grid_stack(struct grid *grid, uint64_t depth, maze_message *error) {
    const uint64_t layer = ((uint64_t)grid->height + 1) * grid->stride;
    if (depth > INT32_MAX / ((uint64_t)grid->height + 1) || grid->nodes + (depth + 1) * layer > UINT32_MAX)
        return FAIL(error, MAZE_OVER_LIMIT, "%" PRIu64 " floors of that size are too many to address", depth);
    grid->depth = (int32_t)depth;
    grid->layer = (uint32_t)layer;
    grid->origin += grid->layer;
    grid->nodes += (node_id)((depth + 1) * layer);
    return true;
}

bool grid_create(struct grid *grid, struct pool *pool, uint64_t width, uint64_t height) {
    *grid = (struct grid){0};
    if (!grid_lay_out(grid, width, height, pool->error))
        return false;
    grid->bits = grid_new_bitmap(grid, pool);
    return grid->bits != NULL;
}

bool grid_add_thin_walls(struct grid *grid, struct pool *pool) {
    grid->east = grid_new_bitmap(grid, pool);
    grid->south = grid_new_bitmap(grid, pool);
    return grid->east && grid->south;
}

bool grid_price_each_node(struct grid *grid, struct pool *pool) {
    double *prices = pool_zeroed(pool, grid->nodes, sizeof *prices);
    if (!prices)
        return false;
    for (node_id node = 0; node < grid->nodes; node++)
        if (grid_is_open(grid, node))
            prices[node] = grid_price(grid, node);
    grid->terrain = NULL;
    grid->price_count = 0;
    grid->prices = prices;
    return true;
}

bool grid_copy_bitmap(const struct grid *grid, struct pool *pool, uint8_t **bits) {
    uint8_t *copy = *bits ? grid_new_bitmap(grid, pool) : NULL;
    if (copy)
        *bits = memcpy(copy, *bits, grid->nodes / 8);
    return copy || !*bits;
}

static void put_bit(uint8_t *bits, node_id node, bool is_set) {
    if (is_set)
        set_bit(bits, node);
    else
        clear_bit(bits, node);
}

void grid_set_open(const struct grid *grid, const struct grid *drawn, node_id cell, bool is_open) {
    put_bit(grid->bits, cell, is_open);
    if (!grid->east)
        return;
    const node_id left = cell - 1;
    const node_id above = cell - grid->stride;
    put_bit(grid->east, cell, is_open && bit_at(drawn->east, cell) && grid_is_open(grid, cell + 1));
    put_bit(grid->east, left, is_open && bit_at(drawn->east, left) && grid_is_open(grid, left));
    put_bit(grid->south, cell,
            is_open && bit_at(drawn->south, cell) && grid_is_open(grid, cell + grid->stride));
    put_bit(grid->south, above, is_open && bit_at(drawn->south, above) && grid_is_open(grid, above));
}

uint8_t *grid_new_bitmap(const struct grid *grid, struct pool *pool) {
    uint8_t *memory = pool_zeroed(pool, grid->nodes / 8 + 2 * GRID_SLACK, 1);
    return memory ? memory + GRID_SLACK : NULL;
}

void grid_release_bitmap(struct pool *pool, uint8_t *bits) {
    if (bits)
        pool_release(pool, bits - GRID_SLACK);
}

/* The body of an agent that has a radius. */

struct body body_make(double radius, const uint8_t *floor) {
    struct body body = {radius, floor, (int32_t)fmin(radius / sqrt(2), INT32_MAX / 4.0)};
    if (body.flank > 0 && body_fits(&body, 2.0 * body.flank * body.flank))
        body.flank--;
    return body;
}

static bool is_wall(const struct grid *grid, int32_t x, int32_t y) {
    return grid_contains(grid, (maze_point){x, y, 0}) && !bit_at(grid->body.floor, grid_node_xy(grid, x, y));
}

/* A wall is nearer to the middle of a diagonal than to its ends only if a corner of the wall lies on the line
 * through that middle at right angles to the move. On each side, only the furthest such corner within the
 * radius can be clear of the disc at both ends, so only two walls are tested. */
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

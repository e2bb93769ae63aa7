#include "write/picture/background.h"

#include <math.h>

static enum color price_color(const struct grid *grid, double price) {
    if (price <= grid->cheapest)
        return FLOOR_COLOR;
    return FIRST_PRICE +
           (unsigned)fmin((SHADES - 1) * (price - grid->cheapest) / (grid->dearest - grid->cheapest),
                          SHADES - 1);
}

/* The node at a place among the floors, which lie side by side; NO_NODE in the gaps between them. */
static node_id node_shown_at(const struct scene *scene, int32_t x, int32_t y) {
    const struct grid *grid = &scene->maze->grid;
    if (!grid->layer)
        return grid_node_xy(grid, x, y);
    const int32_t across = grid->width + scene->floor_gap;
    const int32_t down = grid->height + scene->floor_gap;
    const maze_point at = {x % across, y % down, y / down * scene->floors_across + x / across};
    return grid_contains(grid, at) ? grid_node(grid, at) : NO_NODE;
}

/* How much of a cell is wall, from 0 to 1. A thin wall on one of its sides counts as a quarter. */
static double wall_share(const maze *m, node_id node) {
    if (!is_drawn_open(m, node))
        return 1;
    return m->drawn.east ? 1 - count_bits(open_sides(&m->drawn, node)) / 4.0 : 0;
}

/* The colour of the bin whose top left cell is `first`. The more wall it holds, the darker a grey it is. With
 * no wall, it shows the mean price of its cells. */
static enum color average_color(const struct scene *scene, maze_point first) {
    const struct grid *grid = &scene->maze->drawn;
    double cells = 0;
    double walls = 0;
    double prices = 0;
    for (int32_t y = first.y; y < MIN(first.y + scene->bin_side, scene->size.y); y++) {
        for (int32_t x = first.x; x < MIN(first.x + scene->bin_side, scene->size.x); x++) {
            const node_id node = node_shown_at(scene, x, y);
            if (node == NO_NODE)
                continue;
            cells++;
            walls += wall_share(scene->maze, node);
            prices += grid_price(grid, node);
        }
    }
    if (cells == 0)
        return PALE_GREY;
    if (walls == 0)
        return price_color(grid, prices / cells);
    if (walls == cells && !grid->east)
        return WALL_COLOR;
    return FIRST_GREY + (unsigned)((SHADES - 1) * walls / cells);
}

static void fill_row_of_averages(const struct scene *scene, int32_t y, uint8_t *row) {
    for (int32_t x = 0; x < scene->columns; x++)
        row[x] = (uint8_t)average_color(scene, (maze_point){x * scene->bin_side, y * scene->bin_side, 0});
}

/* The quick way, for a flat maze with a bin for each cell. Most mazes need only the first pass. */
static void fill_row_of_cells(const struct scene *scene, int32_t y, uint8_t *row) {
    const maze *m = scene->maze;
    const struct grid *drawn = &m->drawn;
    const node_id first = grid_node_xy(drawn, 0, y);
    const uint32_t columns = (uint32_t)scene->columns;
    for (uint32_t x = 0; x < columns; x++)
        row[x] = is_drawn_open(m, first + x) ? FLOOR_COLOR : WALL_COLOR;
    if (drawn->prices)
        for (uint32_t x = 0; x < columns; x++)
            if (grid_is_open(drawn, first + x))
                row[x] = (uint8_t)price_color(drawn, grid_price(drawn, first + x));
    if (m->radius > 0)
        for (uint32_t x = 0; x < columns; x++)
            if (grid_is_open(drawn, first + x) && !grid_is_open(&m->grid, first + x))
                row[x] = PALE_GREY;
}

bool scene_fill_background(struct scene *scene) {
    const struct grid *grid = &scene->maze->drawn;
    scene->background = pool_alloc(&scene->writer->scratch, (size_t)scene->columns, (size_t)scene->rows);
    if (!scene->background)
        return false;
    const bool walls_are_too_thin_to_draw = grid->east && scene->wall_width == 0;
    const bool needs_averages = scene->bin_side > 1 || walls_are_too_thin_to_draw || grid->layer;
    for (int32_t y = 0; y < scene->rows; y++) {
        uint8_t *row = scene->background + bin_index(scene, (maze_point){0, y, 0});
        if (needs_averages)
            fill_row_of_averages(scene, y, row);
        else
            fill_row_of_cells(scene, y, row);
    }
    return true;
}

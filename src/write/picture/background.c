#include "write/picture/background.h"

#include "model/bitmap.h"

#include <math.h>

static enum palette_color price_color(const struct grid *grid, double price) {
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

/* What a bin holds. Prices matter only if it has no wall. */
struct contents {
    double cells, walls, prices;
};

static struct contents sum_cells(const struct scene *scene, maze_point first, maze_point end) {
    struct contents sum = {0, 0, 0};
    for (int32_t y = first.y; y < end.y; y++) {
        for (int32_t x = first.x; x < end.x; x++) {
            const node_id node = node_shown_at(scene, x, y);
            if (node == NO_NODE)
                continue;
            sum.cells++;
            sum.walls += wall_share(scene->maze, node);
            sum.prices += grid_price(&scene->maze->drawn, node);
        }
    }
    return sum;
}

/* The same for a flat maze with no thin walls, whose walls can be counted by words. */
static struct contents sum_rows(const struct scene *scene, maze_point first, maze_point end) {
    const maze *m = scene->maze;
    const uint32_t cells = (uint32_t)(end.x - first.x) * (uint32_t)(end.y - first.y);
    uint32_t open = 0;
    for (int32_t y = first.y; y < end.y; y++) {
        for (int32_t x = first.x; x < end.x; x += BITS_PER_LOAD) {
            const node_id node = grid_node_xy(&m->drawn, x, y);
            const uint64_t word =
                bits_from(m->drawn.bits, node) | (m->margin ? bits_from(m->margin, node) : 0);
            open += count_bits(word & low_bits((size_t)MIN(end.x - x, BITS_PER_LOAD)));
        }
    }
    return open == cells && m->drawn.prices ? sum_cells(scene, first, end)
                                            : (struct contents){cells, cells - open, cells};
}

/* The colour of the bin whose top left cell is `first`. The more wall it holds, the darker a grey it is. With
 * no wall, it shows the mean price of its cells. */
static enum palette_color average_color(const struct scene *scene, maze_point first) {
    const struct grid *grid = &scene->maze->drawn;
    const maze_point end = {MIN(first.x + scene->bin_side, scene->size.x),
                            MIN(first.y + scene->bin_side, scene->size.y), 0};
    const struct contents sum =
        grid->layer || grid->east ? sum_cells(scene, first, end) : sum_rows(scene, first, end);
    if (sum.cells == 0)
        return PALE_GREY;
    if (sum.walls == 0)
        return price_color(grid, sum.prices / sum.cells);
    if (sum.walls == sum.cells && !grid->east)
        return WALL_COLOR;
    return FIRST_GREY + (unsigned)((SHADES - 1) * sum.walls / sum.cells);
}

static void fill_row_of_averages(const struct scene *scene, int32_t y, uint8_t *row) {
    for (int32_t x = 0; x < scene->columns; x++)
        row[x] = (uint8_t)average_color(scene, (maze_point){x * scene->bin_side, y * scene->bin_side, 0});
}

/* The quick way, for a flat maze with a bin for each cell. Most mazes need only the first pass, which writes
 * whole words. */
static void fill_row_of_cells(const struct scene *scene, int32_t y, const uint8_t terrain_colors[256],
                              uint8_t *row) {
    const maze *m = scene->maze;
    const struct grid *drawn = &m->drawn;
    const node_id first = grid_node_xy(drawn, 0, y);
    const uint32_t columns = (uint32_t)scene->columns;
    _Static_assert(FLOOR_COLOR == 0 && WALL_COLOR == 1, "a flag for a wall is its colour");
    for (uint32_t x = 0; x < columns; x += 8) {
        const size_t byte = (first + x) / 8;
        store_word(row + x, spread_flags((uint8_t) ~(drawn->bits[byte] | (m->margin ? m->margin[byte] : 0))));
    }
    if (drawn->prices)
        for (uint32_t x = 0; x < columns; x++)
            if (grid_is_open(drawn, first + x))
                row[x] = drawn->terrain ? terrain_colors[drawn->terrain[first + x]]
                                        : (uint8_t)price_color(drawn, grid_price(drawn, first + x));
    if (m->radius > 0)
        for (uint32_t x = 0; x < columns; x++)
            if (grid_is_open(drawn, first + x) && !grid_is_open(&m->grid, first + x))
                row[x] = PALE_GREY;
}

bool scene_fill_background(struct scene *scene) {
    const struct grid *grid = &scene->maze->drawn;
    scene->background = pool_alloc(&scene->writer->scratch, bin_count(scene) + sizeof(uint64_t), 1);
    if (!scene->background)
        return false;
    uint8_t terrain_colors[256] = {0};
    for (size_t i = 0; grid->terrain && i < grid->price_count; i++)
        terrain_colors[i] = (uint8_t)price_color(grid, grid->prices[i]);
    const bool walls_are_too_thin_to_draw = grid->east && scene->wall_width == 0;
    const bool needs_averages = scene->bin_side > 1 || walls_are_too_thin_to_draw || grid->layer;
    for (int32_t y = 0; y < scene->rows; y++) {
        uint8_t *row = scene->background + bin_index(scene, (maze_point){0, y, 0});
        if (needs_averages)
            fill_row_of_averages(scene, y, row);
        else
            fill_row_of_cells(scene, y, terrain_colors, row);
    }
    return true;
}

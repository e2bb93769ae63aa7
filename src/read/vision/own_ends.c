/* Finds the ends in a picture that mazesolve drew of a grid. The goal is green, and the start has the blue of
 * the path. In a copy of the user's own picture, the start is green and the goal red.
 *
 * Each end fills its cell. Where cells are small, it is a dot that spreads over many, and a pin shows its
 * own. A picture in which the ends are not certain gives none. */
#include "read/vision/analysis.h"

/* Colours. */

/* The pixels of the colours that ends may have. */
struct own_colors {
    struct mask blue, green, red, start_pins, goal_pins;
    bool shows_search; /* and so red is where its waves met */
    bool is_elaborate; /* it shows a puzzle, floors, panels, or a maze that is scaled down */
};

static bool find_colors(struct own_colors *colors, struct pool *pool, const maze *m) {
    const struct grid *grid = &m->grid;
    struct mask *const masks[COLOR_COUNT] = {[PATH_COLOR] = &colors->blue,
                                             [GOAL_COLOR] = &colors->green,
                                             [MIDPOINT_COLOR] = &colors->red,
                                             [START_PIN_COLOR] = &colors->start_pins,
                                             [GOAL_PIN_COLOR] = &colors->goal_pins};
    struct rgb palette[COLOR_COUNT];
    for (unsigned color = 0; color < COLOR_COUNT; color++) {
        palette[color] = rgb_of(color);
        if (masks[color] && !(*masks[color] = mask_new(pool, grid)).bits)
            return false;
    }
    uint8_t *const *planes = m->image.planes;
    size_t i = 0;
    for (int32_t y = 0; y < grid->height; y++) {
        for (int32_t x = 0; x < grid->width; x++, i++) {
            unsigned color = 0;
            while (palette[color].red != planes[RED][i] || palette[color].green != planes[GREEN][i] ||
                   palette[color].blue != planes[BLUE][i]) {
                color++;
                assert(color < COLOR_COUNT);
            }
            if (masks[color])
                set_bit(masks[color]->bits, grid_node_xy(grid, x, y));
            colors->shows_search |= color >= FIRST_FORWARD && color < FIRST_BADGE;
            colors->is_elaborate |= (color >= PAPER_COLOR && color < FIRST_PRICE) ||
                                    (color >= FIRST_BADGE && color <= ARROW_COLOR);
        }
    }
    return true;
}

/* Cells. One that is not found is NO_BOX. */

static bool is_found(struct box cell) {
    return cell.left < cell.right;
}

/* Finds the square that has a colour to itself. */
static bool find_lone_cell(struct box *cell, struct pool *pool, struct mask color) {
    struct mask_components pieces;
    if (!components_find(&pieces, pool, color, BY_SIDES))
        return false;
    const struct mask_component *piece = pieces.items;
    if (pieces.count == 1 &&
        piece->area == (uint64_t)box_extent(piece->box) * (uint64_t)box_extent(piece->box))
        *cell = piece->box;
    components_release(&pieces, pool);
    return true;
}

/* Looks for squares of the colour whose top left corners are in a box, and stops at the second. */
static size_t count_squares(struct mask color, struct box corners, int32_t side, struct box *square) {
    const struct grid *grid = color.grid;
    size_t count = 0;
    for (int32_t y = MAX(corners.top, 0); y < MIN(corners.bottom, grid->height - side + 1) && count < 2;
         y++) {
        for (int32_t x = MAX(corners.left, 0); x < MIN(corners.right, grid->width - side + 1); x++) {
            const struct box box = {x, y, x + side, y + side};
            if (mask_has(color, (maze_point){x, y, 0}) &&
                mask_has(color, (maze_point){box.right - 1, box.bottom - 1, 0}) &&
                mask_count_in_box(color, box) == (uint64_t)side * (uint64_t)side) {
                *square = box;
                count++;
            }
        }
    }
    return count;
}

/* Follows the path from the goal, and sets *end to its last pixel, unless some of it is not reached. */
static bool follow_path(node_id *end, struct pool *pool, const struct own_colors *colors, maze_point goal,
                        bool diagonals) {
    struct mask_flood flood = {pool, mask_copy(pool, colors->blue), .diagonals = diagonals};
    if (!flood.unvisited.bits)
        return false;
    mask_add(flood.unvisited, colors->green);
    mask_add(flood.unvisited, colors->red);
    if (!mask_flood_seed(&flood, grid_node(colors->blue.grid, goal)))
        return false;
    while (flood.wave.count) {
        *end = flood.wave.items[0];
        if (!mask_flood_step(&flood))
            return false;
    }
    *end = mask_count(flood.unvisited) ? NO_NODE : *end;
    mask_flood_release(&flood);
    return true;
}

/* The start is the only cell that is all blue. But the path fills small cells too, and the start is then at
 * its far end. */
static bool find_start_cell(struct box *start, struct pool *pool, const struct own_colors *colors,
                            struct box goal) {
    const struct grid *grid = colors->blue.grid;
    const int32_t side = box_extent(goal);
    struct box cell = NO_BOX;
    size_t count = count_squares(colors->blue, (struct box){0, 0, grid->width, grid->height}, side, &cell);
    node_id end = NO_NODE;
    /* A path of straight steps may touch itself at a corner, so diagonal steps are tried only after those. */
    for (int diagonals = 0; diagonals <= 1 && count > 1 && end == NO_NODE; diagonals++)
        if (!follow_path(&end, pool, colors, box_middle(goal), diagonals))
            return false;
    if (end != NO_NODE) {
        const maze_point at = grid_point(grid, end);
        const struct box corners = {at.x - side + 1, at.y - side + 1, at.x + 1, at.y + 1};
        count = MIN(count_squares(colors->blue, corners, side, &cell), 1);
    }
    *start = count == 1 ? cell : NO_BOX;
    return true;
}

/* The two ends. */

static bool find_ends(struct box *start, struct box *goal, struct pool *pool,
                      const struct own_colors *colors) {
    if (mask_count(colors->start_pins) || mask_count(colors->goal_pins))
        return find_lone_cell(start, pool, colors->start_pins) &&
               find_lone_cell(goal, pool, colors->goal_pins);
    if (!colors->shows_search && mask_count(colors->red))
        return find_lone_cell(start, pool, colors->green) && find_lone_cell(goal, pool, colors->red);
    return find_lone_cell(goal, pool, colors->green) &&
           (!is_found(*goal) || find_start_cell(start, pool, colors, *goal));
}

bool own_ends_mark(struct reading *reading) {
    const maze_reader *options = reading->options;
    const maze *m = reading->maze;
    if ((options->start.text && options->goals.count) || !has_image(&m->image) ||
        !is_own_drawing(&m->image, &m->grid))
        return true;
    struct own_colors colors = {0};
    struct box start_cell = NO_BOX;
    struct box goal_cell = NO_BOX;
    if (!find_colors(&colors, &reading->scratch, m) ||
        (!colors.is_elaborate && !find_ends(&start_cell, &goal_cell, &reading->scratch, &colors)))
        return false;
    if (!is_found(start_cell) || !is_found(goal_cell))
        return true;
    const node_id start = grid_node(&m->grid, box_middle(start_cell));
    const node_id goal = grid_node(&m->grid, box_middle(goal_cell));
    /* --threshold or --invert may have made them walls. */
    if (!grid_is_open(&m->grid, start) || !grid_is_open(&m->grid, goal))
        return true;
    return (options->start.text || ends_add_mark(reading, ROLE_START, start)) &&
           (options->goals.count || ends_add_mark(reading, ROLE_GOAL, goal));
}

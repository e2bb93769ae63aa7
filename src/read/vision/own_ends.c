/* Finds the ends and the margin in a picture that mazesolve drew of a grid. The start is green and the goal
 * red. In the pictures that release 1 stored, the goal is green, and the start has the blue of the path.
 *
 * Each end fills its cell. Where cells are small, it is a dot that spreads over many, and a pin shows its
 * own. A picture in which the ends are not certain gives none. */
#include "read/vision/analysis.h"

/* Colours. */

/* The pixels of the colours that ends may have. */
struct own_colors {
    struct mask starts, goals, start_pins, goal_pins;
    struct mask blue, green, red; /* as release 1 drew the path, the goal, and where ping's waves met */
    bool is_elaborate;            /* it shows a puzzle, floors, panels, or a maze that is scaled down */
};

static bool find_colors(struct own_colors *colors, struct pool *pool, const maze *m) {
    const struct grid *grid = &m->grid;
    struct mask *const masks[COLOR_COUNT] = {
        [PATH_COLOR] = &colors->blue,           [START_COLOR] = &colors->starts,
        [GOAL_COLOR] = &colors->goals,          [STORED_GOAL_COLOR] = &colors->green,
        [STORED_MIDPOINT_COLOR] = &colors->red, [START_PIN_COLOR] = &colors->start_pins,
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
    if (!mask_count(colors->green))
        return find_lone_cell(start, pool, colors->starts) && find_lone_cell(goal, pool, colors->goals);
    return find_lone_cell(goal, pool, colors->green) &&
           (!is_found(*goal) || find_start_cell(start, pool, colors, *goal));
}

/* The margin. */

static bool has_color(const maze *m, int32_t x, int32_t y, enum palette_color color) {
    const size_t i = (size_t)y * (size_t)m->grid.width + (size_t)x;
    const struct rgb rgb = rgb_of(color);
    return m->image.planes[RED][i] == rgb.red && m->image.planes[GREEN][i] == rgb.green &&
           m->image.planes[BLUE][i] == rgb.blue;
}

/* A worksheet's margin is equally wide all round. It is measured inward from every corner, since an arrow may
 * be in the way at one. */
static int32_t margin_width(const maze *m) {
    const struct grid *grid = &m->grid;
    int32_t widest = 0;
    for (unsigned corner = 0; corner < 4; corner++) {
        for (int32_t i = 0; 2 * i < MIN(grid->width, grid->height); i++) {
            const int32_t x = corner % 2 ? grid->width - 1 - i : i;
            const int32_t y = corner / 2 ? grid->height - 1 - i : i;
            if (!has_color(m, x, y, MARGIN_COLOR) && !has_color(m, x, y, EDGE_COLOR))
                break;
            widest = MAX(widest, i + 1);
        }
    }
    return widest;
}

/* The margin is closed whatever the walls are like, since it is no part of the maze that was drawn. */
static bool close_margin(struct reading *reading) {
    maze *m = reading->maze;
    const struct grid *grid = &m->grid;
    const int32_t width = margin_width(m);
    if (width == 0)
        return true;
    const struct mask floor = {grid, grid->bits};
    const struct mask margin = mask_copy(&m->pool, floor);
    if (!margin.bits)
        return false;
    for (int32_t y = width; y < grid->height - width; y++)
        for (int32_t x = width; x < grid->width - width; x++)
            clear_bit(margin.bits, grid_node_xy(grid, x, y));
    mask_remove(floor, margin);
    m->margin = margin.bits;
    reading->has_margin = false; /* so that no other is looked for */
    return explain_closed_margin(reading);
}

bool own_ends_mark(struct reading *reading) {
    const maze_reader *options = reading->options;
    const maze *m = reading->maze;
    if (!has_image(&m->image) || !is_own_drawing(&m->image, &m->grid))
        return true;
    if (!close_margin(reading))
        return false;
    if (options->start.text && options->goals.count)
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

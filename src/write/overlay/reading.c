/* The reading format: a PNG of what was taken for wall, floor, margin and ends, over the faded picture. */
#include "write/overlay/film.h"
#include "write/picture/layout.h"
#include "write/picture/png_file.h"

static const struct rgb WALL_TINT = {30, 30, 50};
static const struct rgb FLOOR_TINT = {255, 255, 255};
static const struct rgb MARGIN_TINT = {255, 235, 150};
static const struct rgb TOO_NARROW_TINT = {190, 190, 190};

enum { GAP_INK, MARK_INK, START_INK, GOAL_INK };

struct layers {
    struct scene layout;
    struct film film;
};

static struct rgb tint_of_cell(const maze *m, node_id node) {
    if (grid_is_open(&m->grid, node))
        return FLOOR_TINT;
    if (grid_is_open(&m->drawn, node))
        return TOO_NARROW_TINT;
    return is_drawn_open(m, node) ? MARGIN_TINT : WALL_TINT;
}

/* Thin walls take the first pixels of each cell, and the posts where they meet are always drawn. */
static struct rgb tint_of_pixel(const struct scene *layout, int32_t x, int32_t y) {
    const int32_t column = x / layout->scale;
    const int32_t row = y / layout->scale;
    if (layout->wall_width) {
        const bool is_west = x % layout->scale < layout->wall_width;
        const bool is_north = y % layout->scale < layout->wall_width;
        if ((is_west && is_north) || (is_west && has_thin_wall(layout, column, row, WEST)) ||
            (is_north && has_thin_wall(layout, column, row, NORTH)))
            return WALL_TINT;
        /* A gap in the east or south edge lies beyond the last cell. */
        if (column == layout->columns || row == layout->rows)
            return FLOOR_TINT;
    }
    const maze *m = layout->maze;
    return tint_of_cell(m, grid_node_xy(&m->grid, column * layout->bin_side, row * layout->bin_side));
}

static uint8_t faded(uint8_t level, uint8_t tint) {
    return (uint8_t)((level + 3 * tint) / 4);
}

static void paint_row(const void *context, int32_t y, uint8_t *rgb) {
    const struct layers *layers = context;
    const maze *m = layers->layout.maze;
    const bool has_picture = has_image(&m->image);
    if (has_picture)
        image_row_enlarged(&m->image, &m->grid, layers->layout.scale, y, rgb);
    for (int32_t x = 0; x < layers->film.width; x++) {
        const struct rgb tint = tint_of_pixel(&layers->layout, x, y);
        uint8_t *pixel = rgb + CHANNELS * (size_t)x;
        pixel[RED] = has_picture ? faded(pixel[RED], tint.red) : tint.red;
        pixel[GREEN] = has_picture ? faded(pixel[GREEN], tint.green) : tint.green;
        pixel[BLUE] = has_picture ? faded(pixel[BLUE], tint.blue) : tint.blue;
    }
    film_lay_over(&layers->film, y, rgb);
}

/* The dots of each ink are smaller than those of the one before, so that an end shows what it was taken from.
 */
static void ink_dots(const struct layers *layers, const node_id *nodes, size_t count, unsigned ink) {
    enum { SIDE_PER_DOT = 60 };
    static const double sizes[] = {[GAP_INK] = 2, [MARK_INK] = 1.5, [START_INK] = 1, [GOAL_INK] = 1};
    const struct scene *layout = &layers->layout;
    const double usual = MAX(0.7 * layout->scale, (double)MAX(layout->width, layout->height) / SIDE_PER_DOT);
    const double shift = layout->wall_width / 2.0;
    for (size_t i = 0; i < count; i++) {
        const maze_point bin = bin_of_node(layout, nodes[i]);
        const struct spot at = {(bin.x + 0.5) * layout->scale + shift, (bin.y + 0.5) * layout->scale + shift};
        film_stroke(&layers->film, at, at, MAX(sizes[ink] * usual, 1), ink);
    }
}

static void ink_ends(const struct layers *layers, const struct report *report) {
    const maze *m = report->maze;
    const struct result *result = report->result;
    ink_dots(layers, m->openings.items, m->openings.count, GAP_INK);
    ink_dots(layers, m->marks.items, m->marks.count, MARK_INK);
    if (result) {
        ink_dots(layers, &result->path.start, 1, START_INK);
        ink_dots(layers, result->problem.goals.items, result->problem.goals.count, GOAL_INK);
        return;
    }
    ink_dots(layers, &m->start, m->start != NO_NODE, START_INK);
    ink_dots(layers, m->goals.items, m->goals.count, GOAL_INK);
    ink_dots(layers, m->blocked_goals.items, m->blocked_goals.count, GOAL_INK);
}

static bool write_reading(maze_writer *writer, const struct report *report) {
    if (report->maze->grid.layer)
        return FAIL(&writer->error, MAZE_BAD_OPTION, "--format=reading needs a maze of one floor; use tiles");
    if (writer->shows_heat)
        return FAIL(&writer->error, MAZE_BAD_OPTION,
                    "--heatmap does not go with the reading format; use png");
    struct layers layers;
    if (!scene_measure(&layers.layout, writer, report->maze))
        return false;
    const struct png_file file = {&writer->scratch, &writer->out, layers.layout.width, layers.layout.height};
    layers.film = (struct film){file.width, file.height,
                                .inks = {[GAP_INK] = {255, 130, 0},
                                         [MARK_INK] = {230, 40, 230},
                                         [START_INK] = rgb_of(PATH_COLOR),
                                         [GOAL_INK] = rgb_of(GOAL_COLOR)},
                                .pixels = pool_zeroed(file.pool, (size_t)file.width, (size_t)file.height)};
    if (!layers.film.pixels)
        return false;
    ink_ends(&layers, report);
    return png_write_painted(&file, paint_row, &layers);
}

const struct format reading_format = {
    .choice = {"reading", .summary = "a PNG of what was taken for walls, margin and ends",
               .traits = TRAIT(PICTURE) | TRAIT(BINARY), .extensions = {".png"}},
    .write = write_reading,
    .needs_grid = true,
    .shows_faults = true,
};

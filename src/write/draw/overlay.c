/* Draws on the picture that a maze was read from: the overlay of overlay.h, and the reading format.
 *
 * Both list their shapes and choose a few colours for them. For a PNG the shapes are drawn on an alpha layer,
 * which is blended into the picture a row at a time. An SVG embeds the picture as a PNG, with the
 * shapes over it. */
#include "write/draw/overlay.h"
#include "write/draw/labels.h"
#include "write/draw/midline.h"

#include <inttypes.h>
#include <stdlib.h>

/* The places of the colours in a palette. The reading format has no line, but shows the openings and marks
 * that were seen. */
enum { START_INK, GOAL_INK, LINE_INK, HALO_INK, OPENING_INK = LINE_INK, MARK_INK, LABEL_PAPER, LABEL_INK };

/* ---- Colours that stand out on the picture ---- */

enum { LATTICE_SIDE = 48, PATH_SAMPLES = 256, LINE_CHOICES = 4 };

/* The colours of some pixels along the path, followed by those of a lattice over the whole picture. */
struct color_samples {
    struct rgb colors[PATH_SAMPLES + LATTICE_SIDE * LATTICE_SIDE];
    size_t on_path, count;
};

static struct rgb color_at(const maze *m, maze_point at) {
    if (m->image.is_white)
        return rgb_of(bit_at(m->image.is_white, grid_node(&m->grid, at)) ? FLOOR_COLOR : WALL_COLOR);
    const size_t index = (size_t)at.y * (size_t)m->grid.width + (size_t)at.x;
    uint8_t *const *planes = m->image.planes;
    return (struct rgb){planes[RED][index], planes[GREEN][index], planes[BLUE][index]};
}

static void take_samples(struct color_samples *samples, const maze *m, const struct result *result) {
    samples->count = 0;
    for (struct path_walk walk = walk_of(&result->path, result->problem.space); walk_next(&walk);)
        if ((walk.visited - 1) % (walk.count / PATH_SAMPLES + 1) == 0)
            samples->colors[samples->count++] = color_at(m, point_of_node(m, walk.node));
    samples->on_path = samples->count;
    /* The lattice is skewed, so that it does not fall in step with the walls. */
    const int64_t points = LATTICE_SIDE * LATTICE_SIDE;
    for (int64_t i = 0; i < points; i++) {
        const int64_t across = i % LATTICE_SIDE * LATTICE_SIDE + i / LATTICE_SIDE;
        const maze_point at = {(int32_t)(across * m->grid.width / points),
                               (int32_t)(i * m->grid.height / points), 0};
        samples->colors[samples->count++] = color_at(m, at);
    }
}

/* Whether most of the path is darker than mid-grey. The weights are the usual ones for
 * luma, in thousandths. */
static bool has_dark_floor(const struct color_samples *samples) {
    size_t dark = 0;
    for (const struct rgb *color = samples->colors; color < samples->colors + samples->on_path; color++)
        dark += 299 * color->red + 587 * color->green + 114 * color->blue < 1000 * 255 / 2;
    return 2 * dark > samples->on_path;
}

/* The dot product of two colours' tints. A tint is what is left of a colour when its grey is taken away. */
static int64_t tint_product(struct rgb a, struct rgb b) {
    return (a.red - a.green) * (b.red - b.green) + (a.green - a.blue) * (b.green - b.blue) +
           (a.blue - a.red) * (b.blue - b.red);
}

static bool is_tinted(struct rgb color) {
    enum { LEAST_CHROMA = 48 };
    return tint_product(color, color) >= 2 * LEAST_CHROMA * LEAST_CHROMA;
}

/* Whether a pixel's hue is within 45 degrees of an ink's, which is when the squared cosine is over a half. */
static bool clashes(struct rgb ink, struct rgb pixel) {
    const int64_t product = tint_product(ink, pixel);
    return is_tinted(pixel) && product > 0 &&
           2 * product * product > tint_product(ink, ink) * tint_product(pixel, pixel);
}

/* How much of the picture clashes with an ink. The share is rounded down to whole fiftieths, so that a logo
 * or a small mark does not count. */
static size_t clashing_share(const struct color_samples *samples, struct rgb ink) {
    size_t count = 0;
    for (size_t i = 0; i < samples->count; i++)
        count += clashes(ink, samples->colors[i]);
    enum { PARTS = 50 };
    return PARTS * count / COUNT_OF(samples->colors);
}

static bool is_alike(struct rgb a, struct rgb b) {
    enum { MOST_DIFFERENCE = 64 };
    return MAX(abs(a.red - b.red), MAX(abs(a.green - b.green), abs(a.blue - b.blue))) <= MOST_DIFFERENCE;
}

/* Whether the picture marks an end in a colour. One that a quarter of the path shares is the floor's own. */
static bool is_mark(const struct color_samples *samples, struct rgb at_end) {
    size_t alike = 0;
    for (size_t i = 0; i < samples->on_path; i++)
        alike += is_alike(at_end, samples->colors[i]);
    return is_tinted(at_end) && 4 * alike < samples->on_path;
}

/* The colours for a light or a dark floor. The dots and the first line are on the same side of mid-grey as
 * the floor, so that the picture reads back with the same walls. */
struct color_scheme {
    struct rgb lines[LINE_CHOICES];
    struct rgb ends[2]; /* green for the start and red for a goal */
    struct rgb blue, floor;
};

/* An end keeps the colour in which the picture marks it. Otherwise it has its usual one, unless much of the
 * picture or the other end's mark has that. It then has the line's, or blue if the line's would say that it
 * is the other end. */
static struct rgb dot_color(const struct color_samples *samples, const struct color_scheme *scheme,
                            const struct rgb at_ends[2], size_t end, struct rgb line) {
    const struct rgb usual = scheme->ends[end];
    const struct rgb at_other = at_ends[1 - end];
    if (is_mark(samples, at_ends[end]))
        return at_ends[end];
    if (clashing_share(samples, usual) == 0 && !(is_mark(samples, at_other) && clashes(usual, at_other)))
        return usual;
    return clashes(scheme->ends[1 - end], line) ? scheme->blue : line;
}

static struct rgb halfway(struct rgb a, struct rgb b) {
    return (struct rgb){(uint8_t)((a.red + b.red) / 2), (uint8_t)((a.green + b.green) / 2),
                        (uint8_t)((a.blue + b.blue) / 2)};
}

static void choose_colors(struct rgb *palette, const maze *m, const struct result *result) {
    const struct color_scheme on_light = {
        {rgb_of(PATH_COLOR), rgb_of(GOAL_COLOR), {255, 60, 230}, rgb_of(START_COLOR)},
        {rgb_of(START_COLOR), rgb_of(GOAL_COLOR)},
        rgb_of(PATH_COLOR),
        {255, 255, 255}};
    static const struct color_scheme on_dark = {{{255, 60, 50}, {0, 160, 255}, {255, 230, 0}, {255, 30, 255}},
                                                {{0, 200, 50}, {255, 60, 50}},
                                                {0, 160, 255},
                                                {0, 0, 0}};
    struct color_samples samples;
    take_samples(&samples, m, result);
    const struct color_scheme *scheme = has_dark_floor(&samples) ? &on_dark : &on_light;
    struct rgb line = scheme->lines[0];
    for (size_t i = 1; i < LINE_CHOICES; i++)
        if (clashing_share(&samples, scheme->lines[i]) < clashing_share(&samples, line))
            line = scheme->lines[i];
    const struct rgb at_ends[] = {[START_INK] = color_at(m, point_of_node(m, result->path.start)),
                                  [GOAL_INK] = color_at(m, point_of_node(m, result_goal(result)))};
    palette[LINE_INK] = line;
    palette[HALO_INK] = halfway(line, scheme->floor);
    palette[START_INK] = dot_color(&samples, scheme, at_ends, START_INK, line);
    palette[GOAL_INK] = dot_color(&samples, scheme, at_ends, GOAL_INK, line);
}

/* ---- The shapes of an overlay ---- */

/* Adds a dot on each of some cells. */
static void add_dots(struct overlay *overlay, const node_id *cells, size_t count, double diameter,
                     uint8_t color) {
    for (size_t i = 0; i < count; i++)
        add_dot(&overlay->display, bin_centre(&overlay->layout, bin_of_node(&overlay->layout, cells[i])),
                diameter, color);
}

static bool follow_cells(vector_list *line, struct pool *pool, const maze *m, const struct result *result) {
    if (!result_has_path(result))
        return true;
    for (struct path_walk walk = walk_of(&result->path, result->problem.space); walk_next(&walk);)
        if (!LIST_PUSH(pool, line, centre_of_cell(&m->grid, walk.node)))
            return false;
    return true;
}

/* At so small a scale, an exact line fills the path's cells and has no smoothed edges. */
static bool fills_whole_cells(const struct overlay *overlay) {
    return overlay->is_exact && overlay->layout.scale <= 2;
}

/* The width of the line in cells. It takes a third of the passage, or up to two thirds if it would otherwise
 * be hard to see. `side` is the longer side of the picture. */
static double line_width_for(const struct overlay *overlay, double side, double room) {
    static const double SIDE_PER_THINNEST_LINE = 250;
    static const double SIDE_PER_THICKEST_LINE = 50;
    static const double THINNEST_LINE = 2;
    if (overlay->is_exact)
        return fills_whole_cells(overlay) ? 1 : 0.5;
    const double third = 2 * room / 3;
    const double visible = MAX(side / SIDE_PER_THINNEST_LINE, THINNEST_LINE);
    return MIN(MAX(MIN(third, side / SIDE_PER_THICKEST_LINE), visible), 2 * third);
}

/* A halo is too wide to show small turns, so it is drawn through far fewer vertices than the line. */
static bool add_halo(struct overlay *overlay, const vector_list *line, double width) {
    static const double STEPS_ACROSS_HALO = 4;
    vector_list halo = {0};
    for (size_t i = 0; i < line->count; i++)
        if ((i == 0 || i + 1 == line->count ||
             STEPS_ACROSS_HALO * vector_distance(line->items[i], halo.items[halo.count - 1]) >= width) &&
            !LIST_PUSH(overlay->display.pool, &halo, line->items[i]))
            return false;
    add_polyline(&overlay->display, &halo, width, HALO_INK);
    return true;
}

/* The line of a dense maze would be lost, so it gets a halo that spreads over the passages beside it. */
static bool list_route(struct overlay *overlay, const struct result *result, double room) {
    static const double SIDE_PER_SMALLEST_DOT = 100;
    static const double PASSAGES_THAT_HIDE_A_LINE = 150; /* if so many would fit across the picture */
    static const double DOT_PER_LINE = 2.2; /* a dot must be plainly wider than the line that it ends */
    const maze *m = overlay->layout.maze;
    struct pool *pool = overlay->display.pool;
    const double scale = overlay->layout.scale;
    const double side = MAX(m->grid.width, m->grid.height);
    const double width = line_width_for(overlay, side, room);
    const bool is_lost = 2 * room * PASSAGES_THAT_HIDE_A_LINE < side;
    const double path_cells = (double)walk_of(&result->path, result->problem.space).count;
    const double halo = is_lost ? halo_width_on_picture(&m->grid, path_cells) : 0;
    const double widest = MAX(halo, overlay->is_exact ? 0 : width);
    const double diameter = MAX(MAX(DOT_PER_LINE * widest, 1), side / SIDE_PER_SMALLEST_DOT) * scale;

    vector_list line = {0};
    if (!(overlay->is_exact ? follow_cells(&line, pool, m, result)
                            : midline_trace(&line, pool, m, result, room)))
        return false;
    for (size_t i = 0; i < line.count; i++)
        line.items[i] = vector_times(line.items[i], scale);
    if (line.count > 1 && halo > width && !add_halo(overlay, &line, halo * scale))
        return false;
    if (line.count > 1)
        add_polyline(&overlay->display, &line, width * scale, LINE_INK);

    /* An alpha layer joins two shapes smoothly only if they use the same place in the palette. */
    const struct rgb *palette = overlay->palette;
    const bool start_is_like_line = memcmp(&palette[START_INK], &palette[LINE_INK], sizeof *palette) == 0;
    const bool goal_is_like_line = memcmp(&palette[GOAL_INK], &palette[LINE_INK], sizeof *palette) == 0;
    const struct problem *problem = &result->problem;
    add_dots(overlay, problem->starts.items, problem->starts.count, diameter,
             start_is_like_line ? LINE_INK : START_INK);
    add_dots(overlay, m->puzzle.vias.items, m->puzzle.vias.count, diameter, LINE_INK);
    add_dots(overlay, problem->goals.items, problem->goals.count, diameter,
             goal_is_like_line ? LINE_INK : GOAL_INK);
    return !overlay->display.failed;
}

/* Whether the report is just a route, on a maze whose picture was kept and still shows it truly. */
static bool shows_own_picture(const maze_writer *writer, const struct report *report) {
    const maze *m = report->maze;
    const bool picture_shows_maze = has_image(&m->image) && !m->edits && !is_robot_map(m);
    return picture_shows_maze && !writer->is_unsolved && !writer->shows_explored && !writer->shows_heat &&
           !report->is_comparison && !report->result->has_all_paths && !report->result->problem.space->puzzle;
}

bool overlay_plan(struct overlay *overlay, maze_writer *writer, const struct report *report) {
    /* In passages of one or two pixels, midline_room is less than this, even where two passages cross. */
    static const double LEAST_ROOM = 1.45;
    const maze *m = report->maze;
    const struct result *result = report->result;
    *overlay = (struct overlay){.display.pool = &writer->scratch};
    if (!shows_own_picture(writer, report))
        return true;
    const double room = midline_room(m, result);
    overlay->is_exact = room < LEAST_ROOM;
    /* With white floor and black walls, a scene looks the same as the picture, and is quicker to draw. */
    overlay->is_left_to_scene =
        overlay->is_exact && m->image.is_white && bit_at(m->image.is_white, result->path.start);
    if (overlay->is_left_to_scene)
        return true;
    overlay->is_wanted = true;
    choose_colors(overlay->palette, m, result);
    return scene_measure(&overlay->layout, writer, m) && list_route(overlay, result, room);
}

/* ---- An overlay as a PNG ---- */

/* An overlay whose shapes have been drawn on an alpha layer. */
struct drawn_overlay {
    const struct overlay *overlay;
    struct surface layer;
};

static bool draw_layer(struct drawn_overlay *drawn, const struct overlay *overlay) {
    const struct scene *layout = &overlay->layout;
    uint8_t *pixels = pool_zeroed(overlay->display.pool, (size_t)layout->width, (size_t)layout->height);
    if (!pixels)
        return false;
    const enum surface_kind kind = fills_whole_cells(overlay) ? HARD_ALPHA_SURFACE : ALPHA_SURFACE;
    *drawn = (struct drawn_overlay){overlay, {kind, pixels, layout->width, layout->width, layout->height}};
    raster_draw(&drawn->layer, &overlay->display);
    return true;
}

/* Clears the layer wherever the picture has a wall, so that the result reads back with the same walls. */
static void clear_over_walls(const struct surface *layer, const maze *m, int32_t scale) {
    for (int32_t y = 0; y < layer->height; y++) {
        uint8_t *row = surface_pixel(layer, 0, y);
        const node_id first = grid_node_xy(&m->grid, 0, y / scale);
        for (int32_t x = alpha_skip_clear(layer, row, 0); x < layer->width;
             x = alpha_skip_clear(layer, row, x + 1))
            if (!is_drawn_open(m, first + (node_id)(x / scale)))
                row[x] = 0;
    }
}

static void paint_overlay_row(const void *context, int32_t y, uint8_t *rgb) {
    const struct drawn_overlay *drawn = context;
    const struct scene *layout = &drawn->overlay->layout;
    image_row_enlarged(&layout->maze->image, &layout->maze->grid, layout->scale, y, rgb);
    alpha_blend_row(&drawn->layer, drawn->overlay->palette, y, rgb);
}

bool overlay_write_png(const struct overlay *overlay) {
    struct drawn_overlay drawn;
    if (!draw_layer(&drawn, overlay))
        return false;
    clear_over_walls(&drawn.layer, overlay->layout.maze, overlay->layout.scale);
    struct image_file file = image_file_of(&overlay->layout);
    return png_write_painted(&file, paint_overlay_row, &drawn);
}

/* ---- An overlay as an SVG ---- */

/* The state of a sink that writes its bytes in base64. */
struct base64 {
    struct out *out;
    uint32_t group; /* up to three bytes, of which the first is the highest */
    unsigned count; /* how many bytes the group holds */
};

static void put_group(struct base64 *base64) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    enum { PADDING = 64 };
    for (unsigned i = 0; i < 4; i++)
        out_char(base64->out, digits[i <= base64->count ? base64->group >> (18 - 6 * i) & 63 : PADDING]);
    base64->group = base64->count = 0;
}

static bool put_in_base64(void *context, const void *bytes, size_t size) {
    struct base64 *base64 = context;
    for (size_t i = 0; i < size; i++) {
        base64->group |= (uint32_t)((const uint8_t *)bytes)[i] << (16 - 8 * base64->count);
        if (++base64->count == 3)
            put_group(base64);
    }
    return !base64->out->failed;
}

static void paint_picture_row(const void *context, int32_t y, uint8_t *rgb) {
    const maze *m = context;
    image_row(&m->image, &m->grid, y, rgb);
}

bool overlay_write_svg(const struct overlay *overlay) {
    const struct scene *layout = &overlay->layout;
    const struct grid *grid = &layout->maze->grid;
    struct out *out = &layout->writer->out;
    svg_begin(layout->writer, layout->width, layout->height);
    out_format(out,
               "<image width=\"%" PRId32 "\" height=\"%" PRId32 "\"%s "
               "xmlns:xlink=\"http://www.w3.org/1999/xlink\" xlink:href=\"data:image/png;base64,",
               layout->width, layout->height,
               overlay->is_exact ? " image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\""
                                 : "");
    struct base64 base64 = {out, 0, 0};
    struct image_file file = {overlay->display.pool, put_in_base64, &base64,
                              grid->width,           grid->height,  false};
    if (!png_write_painted(&file, paint_picture_row, layout->maze))
        return false;
    if (base64.count)
        put_group(&base64);
    out_text(out, "\"/>\n");
    svg_draw(out, &overlay->display, overlay->palette);
    out_text(out, "</svg>\n");
    return true;
}

/* ---- The reading format ----
 *
 * This PNG shows what was taken for wall, floor, margin and ends, over a faded copy of the picture if there
 * is one. */

static const struct rgb WALL_TINT = {30, 30, 50};
static const struct rgb FLOOR_TINT = {255, 255, 255};
static const struct rgb MARGIN_TINT = {255, 235, 150};
static const struct rgb TOO_NARROW_TINT = {190, 190, 190};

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

/* Mixes one part of the picture with three parts of a tint. */
static uint8_t faded(uint8_t level, uint8_t tint) {
    return (uint8_t)((level + 3 * tint) / 4);
}

static void paint_reading_row(const void *context, int32_t y, uint8_t *rgb) {
    const struct drawn_overlay *drawn = context;
    const struct scene *layout = &drawn->overlay->layout;
    const maze *m = layout->maze;
    const bool has_picture = has_image(&m->image);
    if (has_picture)
        image_row_enlarged(&m->image, &m->grid, layout->scale, y, rgb);
    for (int32_t x = 0; x < layout->width; x++) {
        const struct rgb tint = tint_of_pixel(layout, x, y);
        uint8_t *pixel = rgb + CHANNELS * (size_t)x;
        pixel[RED] = has_picture ? faded(pixel[RED], tint.red) : tint.red;
        pixel[GREEN] = has_picture ? faded(pixel[GREEN], tint.green) : tint.green;
        pixel[BLUE] = has_picture ? faded(pixel[BLUE], tint.blue) : tint.blue;
    }
    alpha_blend_row(&drawn->layer, drawn->overlay->palette, y, rgb);
}

/* Labels the openings and marks that were seen in a picture, and its start and its first goal. */
static bool list_labels(struct overlay *overlay, double dot_diameter) {
    const maze *m = overlay->layout.maze;
    struct pool *pool = overlay->display.pool;
    node_list cells = {0};
    if (!node_list_append(pool, &cells, m->openings.items, m->openings.count) ||
        !node_list_append(pool, &cells, m->marks.items, m->marks.count) ||
        !node_list_append(pool, &cells, &m->start, m->start != NO_NODE) ||
        !node_list_append(pool, &cells, m->goals.items, MIN(m->goals.count, 1)))
        return false;
    labels_add(&overlay->display, &overlay->layout, &cells,
               (struct label_style){dot_diameter, LABEL_PAPER, LABEL_INK});
    return true;
}

/* Unless --scale says otherwise, a small picture is enlarged, so that its labels fit and leave it in view. */
static void make_room_for_labels(struct scene *layout) {
    enum { LEAST_SIDE = 300 }; /* which is about six times the width of a label */
    if (!layout->maze->is_picture || layout->writer->scale)
        return;
    assert(layout->scale == 1 && layout->wall_width == 0);
    const int32_t side = MAX(layout->width, layout->height);
    layout->scale = (LEAST_SIDE + side - 1) / side;
    layout->width *= layout->scale;
    layout->height *= layout->scale;
}

/* Openings have the largest dots, marks smaller ones and ends the smallest. So an end that lies on an opening
 * or a mark leaves that dot showing around it. */
static bool list_ends(struct overlay *overlay, const struct report *report) {
    static const double SIDE_PER_DOT = 60;
    static const double LEAST_SHARE_OF_CELL = 0.7;
    const maze *m = report->maze;
    const struct scene *layout = &overlay->layout;
    const double usual =
        MAX(LEAST_SHARE_OF_CELL * layout->scale, MAX(layout->width, layout->height) / SIDE_PER_DOT);
    const double diameter = MAX(usual, 1);
    add_dots(overlay, m->openings.items, m->openings.count, MAX(2 * usual, 1), OPENING_INK);
    add_dots(overlay, m->marks.items, m->marks.count, MAX(1.5 * usual, 1), MARK_INK);
    if (report->result) {
        const struct node_set goals = report->result->problem.goals;
        add_dots(overlay, &report->result->path.start, 1, diameter, START_INK);
        add_dots(overlay, goals.items, goals.count, diameter, GOAL_INK);
    } else {
        add_dots(overlay, &m->start, m->start != NO_NODE, diameter, START_INK);
        add_dots(overlay, m->goals.items, m->goals.count, diameter, GOAL_INK);
        add_dots(overlay, m->blocked_goals.items, m->blocked_goals.count, diameter, GOAL_INK);
    }
    return (!m->is_picture || list_labels(overlay, 2 * usual)) && !overlay->display.failed;
}

static bool write_reading(maze_writer *writer, const struct report *report) {
    if (report->maze->grid.layer)
        return FAIL(&writer->error, MAZE_BAD_OPTION, "--format=reading needs a maze of one floor; use tiles");
    if (writer->shows_heat)
        return FAIL(&writer->error, MAZE_BAD_OPTION,
                    "--heatmap does not go with the reading format; use png");
    struct overlay overlay = {.palette = {[START_INK] = rgb_of(START_COLOR),
                                          [GOAL_INK] = rgb_of(GOAL_COLOR),
                                          [OPENING_INK] = rgb_of(PATH_COLOR),
                                          [MARK_INK] = {150, 30, 200},
                                          [LABEL_PAPER] = {0, 60, 170},
                                          [LABEL_INK] = {255, 255, 255}},
                              .display.pool = &writer->scratch};
    struct drawn_overlay drawn;
    if (!scene_measure(&overlay.layout, writer, report->maze))
        return false;
    make_room_for_labels(&overlay.layout);
    if (!list_ends(&overlay, report) || !draw_layer(&drawn, &overlay))
        return false;
    struct image_file file = image_file_of(&overlay.layout);
    return png_write_painted(&file, paint_reading_row, &drawn);
}

const struct format reading_format = {
    .choice = {"reading", .summary = "a PNG of what was taken for walls, margin and ends",
               .traits = TRAIT(PICTURE) | TRAIT(BINARY), .extensions = {".png"}},
    .write = write_reading,
    .needs_grid = true,
    .shows_faults = true,
};

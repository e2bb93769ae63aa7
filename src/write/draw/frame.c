/* Draws one frame of a scene, in pixels or as an SVG. Each panel is its grid of bins with a display list over
 * it. The list is the same for both back ends. The grid may have a hundred million bins, so it is not made of
 * shapes, and each back end has its own quick way to draw it. */
#include "write/draw/scene.h"

#include <inttypes.h>

/* ---- The colours of the bins ---- */

/* Recolours the bins that the search has queued, explored or abandoned by this frame. */
static void show_search(const struct scene *scene, const struct panel *panel, size_t first, size_t count,
                        unsigned frame, uint8_t *restrict colors) {
    const uint8_t *const queued = panel->queued_frames + first;
    const uint8_t *const explored = panel->explored_frames + first;
    const uint8_t *const explored_colors = panel->explored_colors + first;
    const uint8_t now = (uint8_t)MIN(frame, panel->search_end_frame);
    /* A bin of many cells is explored almost as soon as it is queued, so no frontier would be seen. While the
     * search lasts, the bins that are reached in this very frame are shown as the frontier instead. */
    const uint8_t settled = (uint8_t)(now + (scene->bin_side == 1 || now == panel->search_end_frame));
    for (size_t i = 0; i < count; i++) {
        const uint8_t unexplored = MIN(queued[i], explored[i]) <= now ? (uint8_t)FRONTIER_COLOR : colors[i];
        const uint8_t shade = explored_colors[i];
        colors[i] = explored[i] < settled ? shade : unexplored;
    }
    for (size_t i = 0; panel->abandoned_frames && i < count; i++)
        colors[i] = panel->abandoned_frames[first + i] <= now ? (uint8_t)ABANDONED_COLOR : colors[i];
}

void bin_colors(const struct scene *scene, const struct panel *panel, size_t first, size_t count,
                unsigned frame, uint8_t *restrict colors) {
    assert(first + count <= bin_count(scene));
    memcpy(colors, scene->background + first, count);
    if (panel->record.visits)
        show_search(scene, panel, first, count, frame, colors);
    for (size_t i = 0; panel->is_cheapest && frame > panel->search_end_frame && i < count; i++)
        colors[i] = bit_at(panel->is_cheapest, first + i) ? (uint8_t)HALO_COLOR : colors[i];
}

/* ---- The widths of the path and its dots ---- */

/* How thickly the path and its dots are drawn, in pixels. */
struct pen {
    int32_t path;
    int32_t halo; /* a wider line beneath the path that makes it stand out; 0 for none */
    int32_t end;  /* the dots at the start and the goals */
    int32_t lane; /* how far a lane is from the centre of a bin */
    enum palette_color halo_color;
};

/* The path fills a bin that is narrower than this, and is a line through a wider one. */
enum { NARROWEST_FOR_A_LINE = 5 };

/* A pen that stays within bins whose floor is this many pixels wide. */
static struct pen pen_within_bin(int32_t floor_width, bool shows_search) {
    struct pen pen = {.path = floor_width, .halo = 0, .end = floor_width, .halo_color = FLOOR_COLOR};
    /* The line leaves three tenths of the floor bare on each side, which keeps it centred on whole pixels. */
    if (floor_width >= NARROWEST_FOR_A_LINE)
        pen.path = floor_width - 2 * (floor_width * 3 / 10);
    /* A white halo sets the line off from the colours of the search. */
    if (shows_search && floor_width > NARROWEST_FOR_A_LINE + 2)
        pen.halo = pen.path + 2 * (1 + floor_width / 20);
    return pen;
}

/* A line of odd width can be centred on a pixel. */
static int32_t round_up_to_odd(int32_t width) {
    return width | 1;
}

static struct pen pen_for(const struct scene *scene, const struct panel *panel) {
    /* A line is hard to see if the picture is more than VISIBLE_RATIO times as wide as the line. A halo wider
     * than WIDEST_HALO would hide the maze, and a dot under SMALLEST_END pixels is hard to find. */
    enum { VISIBLE_RATIO = 300, WIDEST_HALO = 9, SMALLEST_END = 10 };
    const int32_t floor_width = floor_width_of(scene);
    struct pen pen = pen_within_bin(floor_width, panel->record.visits != NULL);
    if (panel->has_lanes) { /* two lines, each a fifth of the floor wide, a quarter of it from the centre */
        pen.path = floor_width - 2 * (floor_width * 2 / 5);
        pen.lane = (floor_width + 1) / 4;
        pen.halo = 0;
    }
    if (is_terminal(scene->medium))
        return pen; /* a terminal's pixels are always large enough to see */

    const int32_t picture_side = MAX(scene->columns, scene->rows) * scene->scale;
    const int32_t visible_width = round_up_to_odd(picture_side / VISIBLE_RATIO);
    /* Where a line as wide as a bin would be too thin to see, a halo spreads over the bins around it. */
    if (visible_width > floor_width) {
        pen.halo = MIN(visible_width, WIDEST_HALO);
        pen.halo_color = scene->bin_side > 1 ? PATH_COLOR : HALO_COLOR;
        pen.end = 0;
    }
    const bool line_overflows_bin = pen.path > floor_width || pen.halo > floor_width;
    const bool ends_are_hard_to_see = floor_width < SMALLEST_END && picture_side > VISIBLE_RATIO;
    if (line_overflows_bin || ends_are_hard_to_see)
        pen.end = MAX(3 * MAX(pen.path, visible_width), SMALLEST_END + 4);
    if (scene->is_like_overlay && pen.halo) {
        const double halo = halo_width_on_picture(&scene->maze->grid, (double)panel->points.count);
        pen.halo = MAX(pen.halo, round_up_to_odd((int32_t)(halo * scene->scale)));
        pen.end = MAX(pen.end, 2 * pen.halo);
    }
    return pen;
}

/* ---- The shapes of a panel ---- */

static struct vector place_of_point(const struct scene *scene, struct path_point point, int32_t lane) {
    const struct vector centre = bin_centre(scene, (maze_point){point.x, point.y, 0});
    return vector_moved(centre, (struct vector){point.lane_x, point.lane_y}, lane);
}

/* Whether the path leaves a point by the same step as it came, so that the point needs no vertex. */
static inline bool goes_straight_on(const struct panel *panel, const struct path_point *point,
                                    unsigned frame) {
    const struct path_point *after = point + 1;
    if (!point->is_joined || after == panel->points.items + panel->points.count || panel->has_lanes)
        return false;
    const struct path_point *before = point - 1;
    return after->x - point->x == point->x - before->x && after->y - point->y == point->y - before->y &&
           after->is_joined && MAX(before->frame, after->frame) <= frame;
}

/* Sets the scene's vertices to the parts of the path that have appeared by this frame. Returns false when
 * memory runs out. */
static bool trace_path(struct scene *scene, const struct panel *panel, unsigned frame, int32_t lane) {
    vector_list *vertices = &scene->vertices;
    struct pool *pool = &scene->writer->scratch;
    vertices->count = 0;
    assert(panel->points.count == 0 || !panel->points.items[0].is_joined);
    for (size_t i = 0; i < panel->points.count; i++) {
        const struct path_point *point = &panel->points.items[i];
        if (point->frame > frame || goes_straight_on(panel, point, frame))
            continue;
        const bool is_joined = point->is_joined && point[-1].frame <= frame;
        if (!is_joined && vertices->count > 0 && !LIST_PUSH(pool, vertices, PEN_UP))
            return false;
        if (!LIST_PUSH(pool, vertices, place_of_point(scene, *point, lane)))
            return false;
    }
    return true;
}

static void add_path(struct scene *scene, const struct panel *panel, unsigned frame, struct pen pen) {
    scene->display.failed |= !trace_path(scene, panel, frame, pen.lane);
    /* A coloured halo only makes a thin path visible. An SVG can be enlarged, and so needs none. */
    if (pen.halo && (scene->medium != VECTOR_IMAGE || pen.halo_color == FLOOR_COLOR))
        add_polyline(&scene->display, &scene->vertices, pen.halo, (uint8_t)pen.halo_color);
    add_polyline(&scene->display, &scene->vertices, pen.path, PATH_COLOR);
}

/* A dot in an SVG is a little smaller, so that one as wide as its bin does not touch the walls. */
static void add_dot_in_bin(struct scene *scene, maze_point bin, int32_t diameter, uint8_t color) {
    const double share = scene->medium == VECTOR_IMAGE ? 2 * DISC_RADIUS / (double)BADGE_UNITS : 1;
    add_dot(&scene->display, bin_centre(scene, bin), share * diameter, color);
}

/* Marks the starts or the goals. In an SVG each is a dot. In pixels each fills its bin, and has a dot as well
 * only if that is larger than the bin. In a still picture, such a dot has a pin. */
static void add_ends(struct scene *scene, const struct panel *panel, struct node_set ends, int32_t diameter,
                     uint8_t color, uint8_t pin_color) {
    const bool is_vector = scene->medium == VECTOR_IMAGE;
    const int32_t floor_width = floor_width_of(scene);
    const bool has_dot = is_vector || diameter > floor_width;
    /* A white rim makes the dot stand out among explored bins of one pixel. */
    const bool has_rim = has_dot && !is_vector && panel->record.visits && floor_width == 1;
    for (size_t i = 0; i < ends.count; i++) {
        const maze_point bin = bin_of_node(scene, ends.items[i]);
        if (has_rim)
            add_dot_in_bin(scene, bin, diameter + diameter / 3, FLOOR_COLOR);
        if (has_dot)
            add_dot_in_bin(scene, bin, diameter, color);
        /* At one pixel a cell, filling a goal that is in a wall would open the wall when the picture
         * is read back. */
        if (!is_vector && (is_drawn_open(scene->maze, ends.items[i]) || scene->scale > 1))
            add_shape(&scene->display, (struct drawn_shape){DRAWN_BADGE, color, bin_centre(scene, bin),
                                                            floor_width, .badge.outline = SQUARE});
        if (has_dot && scene->medium == STILL_IMAGE && scene->bin_side == 1 &&
            is_drawn_open(scene->maze, ends.items[i]))
            add_shape(&scene->display, (struct drawn_shape){DRAWN_BADGE, pin_color, bin_centre(scene, bin), 1,
                                                            .badge.outline = SQUARE});
    }
}

/* Whether the path jumps to or from this point: between floors, through a portal, or across joined edges. */
static bool jumps_at(const struct panel *panel, size_t index) {
    return (index > 0 && !panel->points.items[index].is_joined) ||
           (index + 1 < panel->points.count && !panel->points.items[index + 1].is_joined);
}

/* Marks both ends of each jump, and ping's midpoints. The first midpoint stays, and each later one is marked
 * only while it is new. */
static void add_path_marks(struct scene *scene, const struct panel *panel, unsigned frame, struct pen pen) {
    for (size_t i = 0; i < panel->points.count; i++) {
        const struct path_point *point = &panel->points.items[i];
        if (point->frame > frame)
            continue;
        const maze_point bin = {point->x, point->y, 0};
        if (jumps_at(panel, i))
            add_dot_in_bin(scene, bin, pen.end * 3 / 4, PATH_COLOR);
        if (point->kind == FIRST_MIDPOINT)
            add_dot_in_bin(scene, bin, pen.end, MIDPOINT_COLOR);
        else if (point->kind == LATER_MIDPOINT && frame - point->frame < HIGHLIGHT_FRAMES)
            add_dot_in_bin(scene, bin, MAX(pen.path, pen.halo), MIDPOINT_COLOR);
    }
}

/* A solver that walks is shown as a dot where it stands, until its path appears. */
static void add_walker(struct scene *scene, const struct panel *panel, unsigned frame, struct pen pen) {
    enum { DIAMETER_PER_RIM = 5 }; /* so a dot of fewer pixels than this has no white rim */
    const size_t steps = panel->record.walk.count;
    if (steps == 0 || (frame > panel->search_end_frame && result_has_path(panel->result)))
        return;
    const double time = MAX(frame * scene->cells_per_frame, 1);
    const uint32_t index = panel->record.walk.items[(size_t)MIN(time, (double)steps) - 1];
    const maze_point bin = {(int32_t)(index % (uint32_t)scene->columns),
                            (int32_t)(index / (uint32_t)scene->columns), 0};
    const int32_t diameter = MAX(pen.end, floor_width_of(scene));
    if (diameter >= DIAMETER_PER_RIM)
        add_dot_in_bin(scene, bin, diameter, FLOOR_COLOR);
    add_dot_in_bin(scene, bin, diameter - diameter / DIAMETER_PER_RIM, WALKER_COLOR);
}

static void add_labels(struct scene *scene, const struct panel *panel) {
    for (int32_t line = 0; line < LABEL_LINES; line++) {
        const struct vector corner = {0, line * LETTER_HEIGHT * scene->letter_scale - scene->label_height};
        add_shape(&scene->display, (struct drawn_shape){DRAWN_TEXT, WALL_COLOR, corner, scene->letter_scale,
                                                        .text = {panel->labels[line], scene->label_width,
                                                                 .is_bold = line == 0}});
    }
}

/* Fills the scene's display list with all that lies over a panel's grid in a frame, measured from the top
 * left of the grid. Returns false when memory runs out. */
static bool list_shapes(struct scene *scene, const struct panel *panel, unsigned frame) {
    const struct pen pen = pen_for(scene, panel);
    const bool shows_path = frame >= panel->search_end_frame;
    scene->display.shapes.count = 0;
    if (scene->letter_scale)
        add_labels(scene, panel);
    if (shows_path)
        add_path(scene, panel, frame, pen);
    if (!scene->has_doorways) {
        add_ends(scene, panel, panel->result->problem.starts, pen.end, START_COLOR, START_PIN_COLOR);
        add_ends(scene, panel, panel->result->problem.goals, pen.end, GOAL_COLOR, GOAL_PIN_COLOR);
    }
    if (shows_path)
        add_path_marks(scene, panel, frame, pen);
    for (size_t i = 0; i < panel->badges.count; i++)
        add_shape(&scene->display, panel->badges.items[i]);
    if (scene->medium != VECTOR_IMAGE)
        add_walker(scene, panel, frame, pen);
    return !scene->display.failed;
}

/* ---- A frame in pixels ---- */

static enum palette_color paper_color(const struct scene *scene) {
    return scene->is_worksheet ? MARGIN_COLOR : PAPER_COLOR;
}

uint8_t *new_canvas(const struct scene *scene) {
    const size_t size = (size_t)scene->width * (size_t)scene->height;
    uint8_t *canvas = pool_alloc(&scene->writer->scratch, size, 1);
    if (canvas)
        memset(canvas, (int)paper_color(scene), size);
    return canvas;
}

/* Paints the top row of pixels of each row of bins, and copies it to the others. */
static void paint_bins(const struct surface *surface, const struct scene *scene, const struct panel *panel,
                       unsigned frame) {
    const size_t scale = (size_t)scene->scale;
    for (int32_t y = 0; y < scene->rows; y++) {
        const size_t first = bin_index(scene, (maze_point){0, y, 0});
        uint8_t *row = surface_pixel(surface, 0, y * scene->scale);
        bin_colors(scene, panel, first, (size_t)scene->columns, frame, row);
        /* The bins are widened in place, from the right, so that none is overwritten before it is read. */
        for (size_t x = (size_t)scene->columns; scale > 1 && x > 0; x--)
            memset(row + (x - 1) * scale, row[x - 1], scale);
        for (size_t i = 1; i < scale; i++)
            memcpy(row + i * (size_t)scene->width, row, (size_t)scene->columns * scale);
    }
}

static void paint_thin_walls(const struct surface *surface, const struct scene *scene) {
    const int32_t scale = scene->scale;
    for (int32_t y = 0; y <= scene->rows; y++) {
        for (int32_t x = 0; x <= scene->columns; x++) {
            if (y < scene->rows && has_thin_wall(scene, x, y, WEST))
                surface_fill(surface, x * scale, y * scale, scene->wall_width, scale + scene->wall_width,
                             WALL_COLOR);
            if (x < scene->columns && has_thin_wall(scene, x, y, NORTH))
                surface_fill(surface, x * scale, y * scale, scale + scene->wall_width, scene->wall_width,
                             WALL_COLOR);
        }
    }
}

/* Paints a panel's grid, and returns the surface that its shapes are to be drawn on. */
static struct surface paint_grid(const struct scene *scene, const struct panel *panel, unsigned frame,
                                 uint8_t *canvas) {
    uint8_t *const corner = canvas + (size_t)panel->top * (size_t)scene->width + (size_t)panel->left;
    const struct surface surface = {PALETTE_SURFACE, corner, scene->width, scene->columns * scene->scale,
                                    scene->rows * scene->scale};
    paint_bins(&surface, scene, panel, frame);
    if (scene->wall_width)
        paint_thin_walls(&surface, scene);
    return surface;
}

void scene_paint_walls(const struct scene *scene, uint8_t *canvas) {
    paint_grid(scene, &(struct panel){.left = scene->panels[0].left, .top = scene->panels[0].top}, 0, canvas);
}

bool scene_paint(struct scene *scene, unsigned frame, uint8_t *canvas) {
    for (const struct panel *panel = scene->panels; panel < scene->panels + scene->panel_count; panel++) {
        if (!list_shapes(scene, panel, frame))
            return false;
        const struct surface surface = paint_grid(scene, panel, frame, canvas);
        raster_draw(&surface, &scene->display);
    }
    raster_draw(&(struct surface){PALETTE_SURFACE, canvas, scene->width, scene->width, scene->height},
                &scene->surround);
    return true;
}

/* ---- A frame as an SVG ---- */

static void put_command(struct out *out, const char *before, size_t number) {
    out_text(out, before);
    out_unsigned(out, number);
}

/* Writes a rectangle of one colour: the run of bins that starts at `first`, and as many rows below as repeat
 * the whole run. It then sets those bins to FLOOR_COLOR, so that none is written twice. */
static void put_and_erase_rectangle(const struct scene *scene, uint8_t *colors, size_t first) {
    assert(colors[first] != FLOOR_COLOR);
    struct out *out = &scene->writer->out;
    uint8_t *const run = colors + first;
    const size_t columns = (size_t)scene->columns;
    const size_t x = first % columns;
    const size_t y = first / columns;
    size_t width = 1;
    while (x + width < columns && run[width] == run[0])
        width++;
    size_t height = 1;
    while (y + height < (size_t)scene->rows && memcmp(run, run + height * columns, width) == 0)
        height++;
    for (size_t row = 0; row < height; row++)
        memset(run + row * columns, FLOOR_COLOR, width);
    put_command(out, "M", x);
    put_command(out, " ", y);
    put_command(out, "h", width);
    put_command(out, "v", height);
    put_command(out, "h-", width);
    out_char(out, 'z');
}

/* Writes a white floor, and over it a group of rectangles for each other colour. `colors` is scratch space
 * with a byte for each bin. */
static void put_bins(const struct scene *scene, const struct panel *panel, uint8_t *colors) {
    struct out *out = &scene->writer->out;
    const size_t count = bin_count(scene);
    bin_colors(scene, panel, 0, count, scene->last_frame, colors);
    out_format(out, "<rect width=\"%" PRId32 "\" height=\"%" PRId32 "\" fill=\"#fff\"/>\n", scene->columns,
               scene->rows);
    for (int color = FLOOR_COLOR + 1; color < COLOR_COUNT && !out->failed; color++) {
        const uint8_t *at = memchr(colors, color, count);
        if (!at)
            continue;
        out_text(out, "<g shape-rendering=\"crispEdges\"");
        svg_put_color(out, "fill", rgb_of((unsigned)color));
        out_text(out, "><path d=\"");
        for (size_t subpaths = 0; at; at = memchr(at, color, count - (size_t)(at - colors))) {
            svg_split_path(out, &subpaths);
            put_and_erase_rectangle(scene, colors, (size_t)(at - colors));
        }
        out_text(out, "\"/></g>\n");
    }
}

/* Writes the walls on the NORTH or the WEST side of every cell, with one stroke for each unbroken run. */
static void put_thin_walls(const struct scene *scene, way_id side) {
    struct out *out = &scene->writer->out;
    const bool is_horizontal = side == NORTH;
    const int32_t last_line = is_horizontal ? scene->rows : scene->columns;
    const int32_t length = is_horizontal ? scene->columns : scene->rows;
    size_t subpaths = 0;
    svg_begin_strokes(out, "stroke-linecap=\"square\"", (double)scene->wall_width / scene->scale,
                      rgb_of(WALL_COLOR));
    for (int32_t line = 0; line <= last_line; line++) {
        int32_t run = 0;
        /* This goes one past the last cell, to end a run that reaches the edge. */
        for (int32_t i = 0; i <= length; i++) {
            const int32_t x = is_horizontal ? i : line;
            const int32_t y = is_horizontal ? line : i;
            if (i < length && has_thin_wall(scene, x, y, side)) {
                run++;
            } else if (run > 0) {
                svg_split_path(out, &subpaths);
                if (is_horizontal)
                    out_format(out, "M%" PRId32 " %" PRId32 "h%" PRId32, x - run, y, run);
                else
                    out_format(out, "M%" PRId32 " %" PRId32 "v%" PRId32, x, y - run, run);
                run = 0;
            }
        }
    }
    out_text(out, "\"/></g>\n");
}

/* The grid is a group that is scaled so that the numbers within it count bins. */
static void put_grid(const struct scene *scene, const struct panel *panel, uint8_t *colors) {
    struct out *out = &scene->writer->out;
    svg_put_number(out, "<g transform=\"translate(", scene->wall_width / 2.0);
    svg_put_number(out, " ", scene->wall_width / 2.0);
    out_format(out, ") scale(%" PRId32 ")\">\n", scene->scale);
    put_bins(scene, panel, colors);
    if (scene->wall_width) {
        put_thin_walls(scene, NORTH);
        put_thin_walls(scene, WEST);
    }
    out_text(out, "</g>\n");
}

bool scene_write_svg(struct scene *scene) {
    assert(scene->medium == VECTOR_IMAGE);
    struct out *out = &scene->writer->out;
    uint8_t *colors = pool_alloc(&scene->writer->scratch, bin_count(scene), 1);
    if (!colors)
        return false;
    struct rgb palette[COLOR_COUNT];
    for (unsigned color = 0; color < COLOR_COUNT; color++)
        palette[color] = rgb_of(color);
    svg_begin(scene->writer, scene->width, scene->height);
    out_text(out, "<rect width=\"100%\" height=\"100%\"");
    svg_put_color(out, "fill", palette[paper_color(scene)]);
    out_text(out, "/>\n");
    for (const struct panel *panel = scene->panels; panel < scene->panels + scene->panel_count; panel++) {
        if (!list_shapes(scene, panel, scene->last_frame))
            return false;
        out_format(out, "<g transform=\"translate(%" PRId32 " %" PRId32 ")\">\n", panel->left, panel->top);
        put_grid(scene, panel, colors);
        svg_draw(out, &scene->display, palette);
        out_text(out, "</g>\n");
    }
    svg_draw(out, &scene->surround, palette);
    out_text(out, "</svg>\n");
    return true;
}

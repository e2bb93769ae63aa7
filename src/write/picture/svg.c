/* The svg format: the last frame of the scene, drawn in units of one bin. */
#include "write/overlay/svg.h"
#include "write/picture/build.h"
#include "write/picture/font.h"
#include "write/picture/pen.h"
#include "write/picture/svg_badges.h"
#include "write/picture/svg_text.h"

#include <inttypes.h>

static void put_color(struct out *out, const char *attribute, enum palette_color color) {
    svg_put_color(out, attribute, rgb_of(color));
}

static void put_command(struct out *out, const char *before, size_t number) {
    out_text(out, before);
    out_unsigned(out, number);
}

/* Writes the run of one colour that starts at `first`, with as many rows below as have all of that run too.
 * It erases those bins to FLOOR_COLOR, so that none is written twice. */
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

/* Call this before each subpath. XML parsers refuse a very long attribute, so it starts a new <path> element
 * now and then. */
static void begin_subpath(struct out *out, size_t *subpaths) {
    enum { SUBPATHS_PER_ELEMENT = 2000 };
    *subpaths += 1;
    if (*subpaths % SUBPATHS_PER_ELEMENT == 0)
        out_text(out, "\"/>\n<path d=\"");
}

/* Writes a white floor, and over it a group of rectangles for each other colour. `colors` is scratch space
 * with a byte for each bin. */
static void put_bins(const struct scene *scene, const struct panel *panel, uint8_t *colors) {
    struct out *out = &scene->writer->out;
    const size_t count = bin_count(scene);
    bin_colors(scene, panel, 0, bin_count(scene), scene->last_frame, colors);
    out_format(out, "<rect width=\"%" PRId32 "\" height=\"%" PRId32 "\" fill=\"#fff\"/>\n", scene->columns,
               scene->rows);
    for (int color = FLOOR_COLOR + 1; color < COLOR_COUNT && !out->failed; color++) {
        const uint8_t *at = memchr(colors, color, count);
        if (!at)
            continue;
        out_text(out, "<g shape-rendering=\"crispEdges\"");
        put_color(out, "fill", (enum palette_color)color);
        out_text(out, "><path d=\"");
        for (size_t subpaths = 0; at; at = memchr(at, color, count - (size_t)(at - colors))) {
            begin_subpath(out, &subpaths);
            put_and_erase_rectangle(scene, colors, (size_t)(at - colors));
        }
        out_text(out, "\"/></g>\n");
    }
}

static void begin_strokes(const struct scene *scene, const char *style, int32_t pixels,
                          enum palette_color color) {
    struct out *out = &scene->writer->out;
    out_format(out, "<g fill=\"none\" %s", style);
    put_color(out, "stroke", color);
    svg_put_number(out, " stroke-width=\"", (double)pixels / scene->scale);
    out_text(out, "\"><path d=\"");
}

/* Writes the walls on the NORTH or the WEST side of every cell, with one stroke for each unbroken run. */
static void put_thin_walls(const struct scene *scene, way_id side) {
    struct out *out = &scene->writer->out;
    const bool is_horizontal = side == NORTH;
    const int32_t last_line = is_horizontal ? scene->rows : scene->columns;
    const int32_t length = is_horizontal ? scene->columns : scene->rows;
    size_t subpaths = 0;
    begin_strokes(scene, "stroke-linecap=\"square\"", scene->wall_width, WALL_COLOR);
    for (int32_t line = 0; line <= last_line; line++) {
        int32_t run = 0;
        /* This goes one past the last cell, to end a run that reaches the edge. */
        for (int32_t i = 0; i <= length; i++) {
            const int32_t x = is_horizontal ? i : line;
            const int32_t y = is_horizontal ? line : i;
            if (i < length && has_thin_wall(scene, x, y, side)) {
                run++;
            } else if (run > 0) {
                begin_subpath(out, &subpaths);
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

/* Whether the path leaves a point by the same step as it came, so that one stroke can pass through it. */
static bool goes_straight_on(const struct panel *panel, size_t index) {
    const struct path_point *point = &panel->points.items[index];
    if (!point->is_joined || index + 1 == panel->points.count || panel->has_lanes)
        return false;
    assert(index > 0);
    const struct path_point *before = point - 1;
    const struct path_point *after = point + 1;
    return after->is_joined && after->x - point->x == point->x - before->x &&
           after->y - point->y == point->y - before->y;
}

static void put_lane_point(const struct scene *scene, const char *command, const struct path_point *point,
                           int32_t lane) {
    const double aside = (double)lane / scene->scale;
    svg_put_number(&scene->writer->out, command, point->x + 0.5 + aside * point->lane_x);
    svg_put_number(&scene->writer->out, " ", point->y + 0.5 + aside * point->lane_y);
}

static void put_path(const struct scene *scene, const struct panel *panel, int32_t pixels, int32_t lane,
                     enum palette_color color) {
    struct out *out = &scene->writer->out;
    size_t subpaths = 0;
    begin_strokes(scene, "stroke-linecap=\"round\" stroke-linejoin=\"round\"", pixels, color);
    for (size_t i = 0, from = 0; i < panel->points.count; i++) {
        const struct path_point *point = &panel->points.items[i];
        if (goes_straight_on(panel, i))
            continue;
        const struct path_point *start = point->is_joined ? &panel->points.items[from] : point;
        begin_subpath(out, &subpaths);
        if (panel->has_lanes) {
            put_lane_point(scene, "M", start, lane);
            put_lane_point(scene, "L", point, lane);
        } else {
            out_format(out, "M%" PRId32 ".5 %" PRId32 ".5l%" PRId32 " %" PRId32, start->x, start->y,
                       point->x - start->x, point->y - start->y);
        }
        from = i;
    }
    out_text(out, "\"/></g>\n");
}

static void put_dot(const struct scene *scene, maze_point at, int32_t pixels, enum palette_color color) {
    struct out *out = &scene->writer->out;
    out_format(out, "<circle cx=\"%" PRId32 ".5\" cy=\"%" PRId32 ".5\"", at.x, at.y);
    put_color(out, "fill", color);
    svg_put_number(out, " r=\"", 0.48 * pixels / scene->scale);
    out_text(out, "\"/>\n");
}

static void put_labels(const struct scene *scene, const struct panel *panel) {
    enum { GAP_BELOW = 5 };
    for (int32_t line = 0; line < LABEL_LINES; line++) {
        const int32_t lines_below = LABEL_LINES - 1 - line;
        const int32_t baseline = panel->top - GAP_BELOW - lines_below * LETTER_HEIGHT * scene->letter_scale;
        out_format(&scene->writer->out,
                   "<text x=\"%" PRId32 "\" y=\"%" PRId32 "\" font-family=\"sans-serif\" font-size=\"%" PRId32
                   "\"%s>%s</text>\n",
                   panel->left, baseline, 8 * scene->letter_scale, line == 0 ? " font-weight=\"bold\"" : "",
                   panel->labels[line]);
    }
}

static void put_panel(const struct scene *scene, const struct panel *panel, uint8_t *colors) {
    struct out *out = &scene->writer->out;
    const struct result *result = panel->result;
    const struct pen pen = pen_for(scene, panel);
    if (scene->label_height)
        put_labels(scene, panel);
    svg_put_number(out, "<g transform=\"translate(", panel->left + scene->wall_width / 2.0);
    svg_put_number(out, " ", panel->top + scene->wall_width / 2.0);
    out_format(out, ") scale(%" PRId32 ")\">\n", scene->scale);
    put_bins(scene, panel, colors);
    if (scene->wall_width) {
        put_thin_walls(scene, NORTH);
        put_thin_walls(scene, WEST);
    }
    /* A coloured halo only makes a thin path visible, which an SVG does not need, since it can be enlarged.
     */
    if (pen.halo && pen.halo_color == FLOOR_COLOR)
        put_path(scene, panel, pen.halo, pen.lane, pen.halo_color);
    put_path(scene, panel, pen.path, pen.lane, PATH_COLOR);
    for (size_t i = 0; i < result->problem.starts.count; i++)
        put_dot(scene, bin_of_node(scene, result->problem.starts.items[i]), pen.end, PATH_COLOR);
    for (size_t i = 0; i < result->problem.goals.count; i++)
        put_dot(scene, bin_of_node(scene, result->problem.goals.items[i]), pen.end, GOAL_COLOR);
    for (size_t i = 0; i < panel->points.count; i++) {
        const struct path_point point = panel->points.items[i];
        if (leaps_at(panel, i))
            put_dot(scene, (maze_point){point.x, point.y, 0}, pen.end * 3 / 4, PATH_COLOR);
        if (point.kind == FIRST_MIDPOINT)
            put_dot(scene, (maze_point){point.x, point.y, 0}, pen.end, MIDPOINT_COLOR);
    }
    for (size_t i = 0; i < panel->badges.count; i++)
        svg_put_badge(out, &panel->badges.items[i]);
    out_text(out, "</g>\n");
}

static bool write_svg(maze_writer *writer, const struct report *report) {
    struct overlay overlay;
    if (!overlay_plan(&overlay, writer, report))
        return false;
    if (overlay.is_wanted)
        return overlay_write_svg(&overlay);
    struct scene scene;
    if (!scene_build(&scene, writer, report, STILL_IMAGE))
        return false;
    uint8_t *colors = pool_alloc(&writer->scratch, bin_count(&scene), 1);
    if (!colors)
        return false;
    struct out *out = &writer->out;
    svg_begin(writer, scene.width, scene.height);
    out_text(out, "<rect width=\"100%\" height=\"100%\"");
    put_color(out, "fill", PAPER_COLOR);
    out_text(out, "/>\n");
    for (size_t i = 0; i < scene.panel_count; i++)
        put_panel(&scene, &scene.panels[i], colors);
    out_text(out, "</svg>\n");
    return true;
}

const struct format svg_format = {
    .choice = {"svg", .summary = "a picture that can be enlarged", .traits = PICTURE_TRAITS,
               .extensions = {".svg"}},
    .write = write_svg,
    .needs_grid = true,
    .write_comparison = write_svg,
};

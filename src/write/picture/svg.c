/* The svg format: the last frame of the scene, with a unit for each spot. */
#include "base/utf8.h"
#include "write/picture/scene.h"

#include <inttypes.h>

static void put_color(struct out *out, const char *attribute, enum color color) {
    const struct rgb rgb = rgb_of(color);
    out_format(out, " %s=\"#%02x%02x%02x\"", attribute, rgb.red, rgb.green, rgb.blue);
}

static void put_number(struct out *out, const char *before, double number) {
    out_text(out, before);
    out_trimmed_number(out, round(number * 1000) / 1000);
}

/* XML has no way to write a control character, or U+FFFE and U+FFFF. */
static void put_text(struct out *out, const char *text) {
    for (size_t left = strlen(text), size = 0; left; text += size, left -= size) {
        uint32_t code = 0;
        size = utf8_decode(text, left, &code);
        if (size == 0 || is_control(code) || (code | 1) == 0xffff)
            out_text(out, "&#xfffd;");
        else if (code == '<' || code == '>' || code == '&')
            out_text(out, code == '<' ? "&lt;" : code == '>' ? "&gt;" : "&amp;");
        else
            out_bytes(out, text, size);
        size = MAX(size, 1);
    }
}

/* Takes the run that starts at `first`, and as many rows below as have all of it too. */
static void put_rectangle(const struct scene *scene, uint8_t *colors, size_t first) {
    struct out *out = &scene->writer->out;
    const size_t columns = (size_t)scene->columns;
    const size_t x = first % columns;
    const size_t y = first / columns;
    size_t width = 1;
    size_t height = 1;
    while (x + width < columns && colors[first + width] == colors[first])
        width++;
    for (; y + height < (size_t)scene->rows &&
           memcmp(colors + first, colors + first + height * columns, width) == 0;
         height++)
        memset(colors + first + height * columns, FLOOR_COLOR, width);
    memset(colors + first, FLOOR_COLOR, width);
    const size_t numbers[] = {x, y, width, height, width};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        out_text(out, (const char *const[]){"M", " ", "h", "v", "h-"}[i]);
        out_unsigned(out, numbers[i]);
    }
    out_char(out, 'z');
}

/* Parsers balk at a very long attribute, so a path is begun afresh now and then. */
static void begin_piece(struct out *out, size_t *pieces) {
    enum { PIECES_A_PATH = 2000 };
    if (++*pieces % PIECES_A_PATH == 0)
        out_text(out, "\"/>\n<path d=\"");
}

static void put_spots(const struct scene *scene, const struct panel *panel, uint8_t *colors) {
    struct out *out = &scene->writer->out;
    const size_t count = (size_t)scene->columns * (size_t)scene->rows;
    for (size_t i = 0; i < count; i++)
        colors[i] = (uint8_t)spot_color(scene, panel, i, scene->last_frame);
    out_format(out, "<rect width=\"%" PRId32 "\" height=\"%" PRId32 "\" fill=\"#fff\"/>\n", scene->columns,
               scene->rows);
    for (int color = FLOOR_COLOR + 1; color < COLOR_COUNT && !out->failed; color++) {
        const uint8_t *at = memchr(colors, color, count);
        if (!at)
            continue;
        out_text(out, "<g shape-rendering=\"crispEdges\"");
        put_color(out, "fill", (enum color)color);
        out_text(out, "><path d=\"");
        for (size_t pieces = 0; at; at = memchr(at, color, count - (size_t)(at - colors))) {
            begin_piece(out, &pieces);
            put_rectangle(scene, colors, (size_t)(at - colors));
        }
        out_text(out, "\"/></g>\n");
    }
}

static void begin_strokes(const struct scene *scene, const char *style, int32_t pixels, enum color color) {
    struct out *out = &scene->writer->out;
    out_format(out, "<g fill=\"none\" %s", style);
    put_color(out, "stroke", color);
    put_number(out, " stroke-width=\"", (double)pixels / scene->scale);
    out_text(out, "\"><path d=\"");
}

static void put_lines(const struct scene *scene, way_id side) {
    struct out *out = &scene->writer->out;
    const bool is_level = side == NORTH;
    const int32_t length = is_level ? scene->columns : scene->rows;
    size_t pieces = 0;
    begin_strokes(scene, "stroke-linecap=\"square\"", scene->line, WALL_COLOR);
    for (int32_t line = 0; line <= (is_level ? scene->rows : scene->columns); line++) {
        for (int32_t i = 0, run = 0; i <= length; i++) {
            const bool is_wall =
                i < length && (is_level ? has_line(scene, i, line, side) : has_line(scene, line, i, side));
            if (run && !is_wall) {
                begin_piece(out, &pieces);
                out_format(out, "M%" PRId32 " %" PRId32 "%c%" PRId32, is_level ? i - run : line,
                           is_level ? line : i - run, is_level ? 'h' : 'v', run);
            }
            run = is_wall ? run + 1 : 0;
        }
    }
    out_text(out, "\"/></g>\n");
}

static bool goes_straight_on(const struct bead *bead) {
    return bead[1].is_joined && bead[1].x - bead->x == bead->x - bead[-1].x &&
           bead[1].y - bead->y == bead->y - bead[-1].y;
}

static void put_path(const struct scene *scene, const struct panel *panel, int32_t pixels, enum color color) {
    struct out *out = &scene->writer->out;
    size_t pieces = 0;
    begin_strokes(scene, "stroke-linecap=\"round\" stroke-linejoin=\"round\"", pixels, color);
    for (size_t i = 0, from = 0; i < panel->beads.count; i++) {
        const struct bead *bead = &panel->beads.items[i];
        if (bead->is_joined && i + 1 < panel->beads.count && goes_straight_on(bead))
            continue;
        const struct bead *start = bead->is_joined ? &panel->beads.items[from] : bead;
        begin_piece(out, &pieces);
        out_format(out, "M%" PRId32 ".5 %" PRId32 ".5l%" PRId32 " %" PRId32, start->x, start->y,
                   bead->x - start->x, bead->y - start->y);
        from = i;
    }
    out_text(out, "\"/></g>\n");
}

static void put_dot(const struct scene *scene, maze_point at, int32_t pixels, enum color color) {
    struct out *out = &scene->writer->out;
    out_format(out, "<circle cx=\"%" PRId32 ".5\" cy=\"%" PRId32 ".5\"", at.x, at.y);
    put_color(out, "fill", color);
    put_number(out, " r=\"", 0.48 * pixels / scene->scale);
    out_text(out, "\"/>\n");
}

static void put_panel(const struct scene *scene, const struct panel *panel, uint8_t *colors) {
    struct out *out = &scene->writer->out;
    const struct result *result = panel->result;
    const struct pen pen = pen_for(scene, panel);
    for (int32_t line = 0; scene->label_height && line < 2; line++)
        out_format(out,
                   "<text x=\"%" PRId32 "\" y=\"%" PRId32 "\" font-family=\"sans-serif\" font-size=\"%" PRId32
                   "\"%s>%s</text>\n",
                   panel->left, panel->top - 5 - (1 - line) * LETTER_HEIGHT * scene->letter_scale,
                   8 * scene->letter_scale, line ? "" : " font-weight=\"bold\"", panel->labels[line]);
    put_number(out, "<g transform=\"translate(", panel->left + scene->line / 2.0);
    put_number(out, " ", panel->top + scene->line / 2.0);
    out_format(out, ") scale(%" PRId32 ")\">\n", scene->scale);
    put_spots(scene, panel, colors);
    if (scene->line) {
        put_lines(scene, NORTH);
        put_lines(scene, WEST);
    }
    if (pen.halo && pen.halo_color == FLOOR_COLOR)
        put_path(scene, panel, pen.halo, pen.halo_color);
    put_path(scene, panel, pen.path, PATH_COLOR);
    put_dot(scene, spot_of(scene, point_of_node(scene->maze, result->path.start)), pen.end, PATH_COLOR);
    for (size_t i = 0; i < result->problem.goals.count; i++)
        put_dot(scene, spot_of(scene, point_of_node(scene->maze, result->problem.goals.items[i])), pen.end,
                GOAL_COLOR);
    for (size_t i = 0; i < panel->beads.count; i++) {
        const struct bead bead = panel->beads.items[i];
        if (is_stair(panel, i))
            put_dot(scene, (maze_point){bead.x, bead.y, 0}, pen.end * 3 / 4, PATH_COLOR);
        if (bead.kind == MEETING_BEAD)
            put_dot(scene, (maze_point){bead.x, bead.y, 0}, pen.end, MIDPOINT_COLOR);
    }
    out_text(out, "</g>\n");
}

static bool write_svg(maze_writer *writer, const struct report *report) {
    struct scene scene;
    uint8_t *colors = scene_build(&scene, writer, report, STILL)
                          ? pool_alloc(&writer->scratch, (size_t)scene.columns, (size_t)scene.rows)
                          : NULL;
    if (!colors)
        return false;
    struct out *out = &writer->out;
    out_format(out,
               "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%" PRId32 "\" height=\"%" PRId32
               "\" viewBox=\"0 0 %" PRId32 " %" PRId32 "\">\n<title>",
               scene.width, scene.height, scene.width, scene.height);
    put_text(out, writer_name(writer));
    out_text(out, "</title>\n<rect width=\"100%\" height=\"100%\"");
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

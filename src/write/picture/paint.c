/* A frame of a scene, as pixels. */
#include "write/picture/scene.h"

struct brush {
    const struct scene *scene;
    const struct panel *panel;
    uint8_t *canvas;
    int32_t width, height; /* of the panel's maze */
};

uint8_t *new_canvas(const struct scene *scene) {
    /* A terminal takes rows in pairs. */
    const size_t size = (size_t)scene->width * ((size_t)scene->height + 1);
    uint8_t *canvas = pool_alloc(&scene->writer->scratch, size, 1);
    return canvas ? memset(canvas, PAPER_COLOR, size) : NULL;
}

static inline uint8_t *pixel_at(const struct brush *brush, int32_t x, int32_t y) {
    return brush->canvas + (size_t)(brush->panel->top + y) * (size_t)brush->scene->width +
           (size_t)(brush->panel->left + x);
}

static void fill(const struct brush *brush, int32_t x, int32_t y, int32_t width, int32_t height,
                 enum color color) {
    for (int32_t row = y; row < y + height; row++)
        memset(pixel_at(brush, x, row), (int)color, (size_t)width);
}

static void paint_spots(const struct brush *brush, unsigned frame) {
    const struct scene *scene = brush->scene;
    const size_t scale = (size_t)scene->scale;
    for (int32_t y = 0; y < scene->rows; y++) {
        const size_t first = spot_index(scene, (maze_point){0, y, 0});
        uint8_t *row = pixel_at(brush, 0, y * scene->scale);
        if (scale == 1 && !brush->panel->record.visits)
            memcpy(row, scene->ground + first, (size_t)scene->columns);
        else
            for (size_t x = 0; x < (size_t)scene->columns; x++)
                memset(row + x * scale, (int)spot_color(scene, brush->panel, first + x, frame), scale);
        for (size_t i = 1; i < scale; i++)
            memcpy(row + i * (size_t)scene->width, row, (size_t)scene->columns * scale);
    }
}

static void paint_lines(const struct brush *brush) {
    const struct scene *scene = brush->scene;
    const int32_t scale = scene->scale;
    for (int32_t y = 0; y <= scene->rows; y++) {
        for (int32_t x = 0; x <= scene->columns; x++) {
            if (y < scene->rows && has_line(scene, x, y, WEST))
                fill(brush, x * scale, y * scale, scene->line, scale + scene->line, WALL_COLOR);
            if (x < scene->columns && has_line(scene, x, y, NORTH))
                fill(brush, x * scale, y * scale, scale + scene->line, scene->line, WALL_COLOR);
        }
    }
}

/* In half pixels. */
static maze_point middle_of(const struct scene *scene, int32_t x, int32_t y) {
    return (maze_point){(2 * x + 1) * scene->scale + scene->line, (2 * y + 1) * scene->scale + scene->line,
                        0};
}

/* A dot never covers a wall. */
static void paint_dot(const struct brush *brush, maze_point middle, int32_t size, enum color color) {
    const int32_t left = MAX(middle.x - size, 0) / 2;
    const int32_t right = MIN((middle.x + size + 1) / 2, brush->width);
    const int32_t bottom = MIN((middle.y + size + 1) / 2, brush->height);
    for (int32_t y = MAX(middle.y - size, 0) / 2; y < bottom; y++) {
        const int64_t dy = 2 * y + 1 - middle.y;
        uint8_t *row = pixel_at(brush, 0, y);
        for (int32_t x = left; x < right; x++) {
            const int64_t dx = 2 * x + 1 - middle.x;
            row[x] =
                dx * dx + dy * dy <= (int64_t)size * size && row[x] != WALL_COLOR ? (uint8_t)color : row[x];
        }
    }
}

static void paint_path(const struct brush *brush, unsigned frame, int32_t size, enum color color) {
    const struct bead *beads = brush->panel->beads.items;
    for (size_t i = 0; i < brush->panel->beads.count; i++) {
        if (beads[i].frame > frame)
            continue;
        const struct bead *before =
            beads[i].is_joined && beads[i - 1].frame <= frame ? &beads[i - 1] : &beads[i];
        const maze_point from = middle_of(brush->scene, before->x, before->y);
        const maze_point to = middle_of(brush->scene, beads[i].x, beads[i].y);
        const int64_t dx = (to.x - from.x) / 2;
        const int64_t dy = (to.y - from.y) / 2;
        const int64_t steps = MAX(MAX(MAX(dx, -dx), MAX(dy, -dy)), 1);
        for (int64_t step = 1; step < steps; step++)
            paint_dot(brush,
                      (maze_point){from.x + 2 * (int32_t)(dx * step / steps),
                                   from.y + 2 * (int32_t)(dy * step / steps), 0},
                      size, color);
        paint_dot(brush, to, size, color);
    }
}

static void paint_end(const struct brush *brush, node_id node, int32_t size, enum color color) {
    const struct scene *scene = brush->scene;
    const maze_point at = spot_of(scene, point_of_node(scene->maze, node));
    const int32_t inside = scene->scale - scene->line;
    if (size > inside && brush->panel->record.visits &&
        (scene->shrink > 1 || inside == 1)) /* a rim sets it off */
        paint_dot(brush, middle_of(scene, at.x, at.y), size + size / 3, FLOOR_COLOR);
    if (size > inside)
        paint_dot(brush, middle_of(scene, at.x, at.y), size, color);
    if (looks_open(scene->maze, node) || scene->scale > 1)
        fill(brush, at.x * scene->scale + scene->line, at.y * scene->scale + scene->line, inside, inside,
             color);
}

/* A midpoint stands out when it is new, and the first, where the waves met, for good. */
static void paint_marks(const struct brush *brush, unsigned frame, struct pen pen) {
    enum { FRAMES_AS_NEW = 2 };
    const struct panel *panel = brush->panel;
    paint_end(brush, panel->result->path.start, pen.end, PATH_COLOR);
    for (size_t i = 0; i < panel->result->problem.goals.count; i++)
        paint_end(brush, panel->result->problem.goals.items[i], pen.end, GOAL_COLOR);
    for (size_t i = 0; i < panel->beads.count; i++) {
        const struct bead bead = panel->beads.items[i];
        const maze_point middle = middle_of(brush->scene, bead.x, bead.y);
        if (is_stair(panel, i) && bead.frame <= frame)
            paint_dot(brush, middle, pen.end * 3 / 4, PATH_COLOR);
        if (bead.kind == MEETING_BEAD && bead.frame <= frame)
            paint_dot(brush, middle, pen.end, MIDPOINT_COLOR);
        else if (bead.kind == MIDPOINT_BEAD && frame - bead.frame < FRAMES_AS_NEW)
            paint_dot(brush, middle, MAX(pen.path, pen.halo), MIDPOINT_COLOR);
    }
}

static void paint_labels(const struct brush *brush) {
    const int32_t scale = brush->scene->letter_scale;
    for (int32_t line = 0; line < 2; line++) {
        const char *text = brush->panel->labels[line];
        const int32_t dots = MIN((int32_t)strlen(text) * LETTER_WIDTH, brush->scene->label_width / scale);
        for (int32_t y = 0; y < LETTER_HEIGHT; y++)
            for (int32_t x = 0; x < dots; x++)
                if (letter_has_dot(text[x / LETTER_WIDTH], x % LETTER_WIDTH, y))
                    fill(brush, x * scale, (line * LETTER_HEIGHT + y) * scale - brush->scene->label_height,
                         scale, scale, WALL_COLOR);
    }
}

void paint_frame(const struct scene *scene, unsigned frame, uint8_t *canvas) {
    for (const struct panel *panel = scene->panels; panel < scene->panels + scene->panel_count; panel++) {
        const struct brush brush = {scene, panel, canvas, scene->columns * scene->scale,
                                    scene->rows * scene->scale};
        const struct pen pen = pen_for(scene, panel);
        paint_spots(&brush, frame);
        if (scene->line)
            paint_lines(&brush);
        if (pen.halo)
            paint_path(&brush, frame, pen.halo, pen.halo_color);
        paint_path(&brush, frame, pen.path, PATH_COLOR);
        paint_marks(&brush, frame, pen);
        if (scene->letter_scale)
            paint_labels(&brush);
    }
}

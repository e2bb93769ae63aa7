#include "write/picture/paint.h"

#include "write/picture/font.h"
#include "write/picture/paint_badges.h"
#include "write/picture/pen.h"

uint8_t *new_canvas(const struct scene *scene) {
    /* A terminal reads rows in pairs, so there is a spare one in case the height is odd. */
    const size_t size = (size_t)scene->width * ((size_t)scene->height + 1);
    uint8_t *canvas = pool_alloc(&scene->writer->scratch, size, 1);
    if (canvas)
        memset(canvas, PAPER_COLOR, size);
    return canvas;
}

/* Paints the top row of pixels of each row of bins, and copies it to the others. */
static void paint_bins(const struct painter *painter, unsigned frame) {
    const struct scene *scene = painter->scene;
    const size_t scale = (size_t)scene->scale;
    for (int32_t y = 0; y < scene->rows; y++) {
        const size_t first = bin_index(scene, (maze_point){0, y, 0});
        uint8_t *row = pixel_at(painter, 0, y * scene->scale);
        bin_colors(scene, painter->panel, first, (size_t)scene->columns, frame, row);
        for (size_t x = (size_t)scene->columns; scale > 1 && x > 0; x--)
            memset(row + (x - 1) * scale, row[x - 1], scale);
        for (size_t i = 1; i < scale; i++)
            memcpy(row + i * (size_t)scene->width, row, (size_t)scene->columns * scale);
    }
}

static void paint_thin_walls(const struct painter *painter) {
    const struct scene *scene = painter->scene;
    const int32_t scale = scene->scale;
    for (int32_t y = 0; y <= scene->rows; y++) {
        for (int32_t x = 0; x <= scene->columns; x++) {
            if (y < scene->rows && has_thin_wall(scene, x, y, WEST))
                fill(painter, x * scale, y * scale, scene->wall_width, scale + scene->wall_width, WALL_COLOR);
            if (x < scene->columns && has_thin_wall(scene, x, y, NORTH))
                fill(painter, x * scale, y * scale, scale + scene->wall_width, scene->wall_width, WALL_COLOR);
        }
    }
}

/* Paints a disc that is `size` pixels across, around a middle in half pixels. It never covers a wall. */
static void paint_dot(const struct painter *painter, maze_point middle, int32_t size,
                      enum palette_color color) {
    const int32_t left = MAX(middle.x - size, 0) / 2;
    const int32_t right = MIN((middle.x + size + 1) / 2, painter->width);
    const int32_t bottom = MIN((middle.y + size + 1) / 2, painter->height);
    for (int32_t y = MAX(middle.y - size, 0) / 2; y < bottom; y++) {
        const int64_t dy = 2 * y + 1 - middle.y;
        uint8_t *row = pixel_at(painter, 0, y);
        for (int32_t x = left; x < right; x++) {
            const int64_t dx = 2 * x + 1 - middle.x;
            const bool is_covered = dx * dx + dy * dy <= (int64_t)size * size && row[x] != WALL_COLOR;
            row[x] = is_covered ? (uint8_t)color : row[x];
        }
    }
}

/* A dot that is drawn along a line. When it moves by one pixel along a row or a column, only its leading rim
 * is new. */
enum { WIDEST_RIM = 64 };

struct brush {
    int32_t size;
    enum palette_color color;
    size_t count; /* of pixels in a rim; 0 if the dot is too wide to have one */
    ptrdiff_t steps[4],
        rims[4][WIDEST_RIM];   /* for each way, in pixels of the canvas from that of its middle */
    uint8_t over[COLOR_COUNT]; /* what each colour becomes */
};

static void shape_brush(struct brush *brush, const struct scene *scene, int32_t size,
                        enum palette_color color) {
    brush->size = size;
    brush->color = color;
    brush->count = 0;
    memset(brush->over, (int)color, sizeof brush->over);
    brush->over[WALL_COLOR] = WALL_COLOR;
    /* The half pixels between a bin's middle and a pixel's are all odd, or all even. */
    const int32_t parity = (middle_of(scene, 0, 0).x + 1) % 2;
    const int32_t farthest = size - (size + parity) % 2;
    for (int32_t aside = -farthest; aside <= farthest && size < WIDEST_RIM; aside += 2) {
        int32_t ahead = farthest;
        while (ahead >= 0 && ahead * ahead + aside * aside > size * size)
            ahead -= 2;
        for (way_id way = NORTH; way <= WEST; way++) {
            const int32_t x = MOVES[way].dx ? MOVES[way].dx * ahead : aside;
            const int32_t y = MOVES[way].dy ? MOVES[way].dy * ahead : aside;
            brush->steps[way] = MOVES[way].dx + MOVES[way].dy * (ptrdiff_t)scene->width;
            brush->rims[way][brush->count] = (x - parity) / 2 + (y - parity) / 2 * (ptrdiff_t)scene->width;
        }
        brush->count += ahead >= 0;
    }
}

/* Moves the brush straight on from a pixel. It must stay within the panel. */
static inline void paint_rims(const struct brush *restrict brush, uint8_t *pixel, way_id way, int64_t steps) {
    for (; steps > 0; steps--) {
        pixel += brush->steps[way];
        for (size_t i = 0; i < brush->count; i++)
            pixel[brush->rims[way][i]] = brush->over[pixel[brush->rims[way][i]]];
    }
}

/* Draws the brush on from one point, where it has been, to another. Both are in half pixels. */
static void paint_line(const struct painter *painter, const struct brush *brush, maze_point from,
                       maze_point to) {
    const int64_t dx = (to.x - from.x) / 2;
    const int64_t dy = (to.y - from.y) / 2;
    const int64_t steps = MAX(MAX(dx, -dx), MAX(dy, -dy));
    const bool is_inside = MIN(MIN(from.x, to.x), MIN(from.y, to.y)) > brush->size &&
                           MAX(from.x, to.x) + brush->size < 2 * painter->width &&
                           MAX(from.y, to.y) + brush->size < 2 * painter->height;
    if (brush->count && is_inside && dx * dy == 0) {
        const way_id way = (way_id)((dx > 0) * EAST + (dy > 0) * SOUTH + (dx < 0) * WEST + (dy < 0) * NORTH);
        paint_rims(brush, pixel_at(painter, from.x / 2, from.y / 2), way, steps);
        return;
    }
    for (int64_t step = 1; step <= steps; step++)
        paint_dot(painter,
                  (maze_point){from.x + 2 * (int32_t)(dx * step / steps),
                               from.y + 2 * (int32_t)(dy * step / steps), 0},
                  brush->size, brush->color);
}

static maze_point place_of(const struct scene *scene, struct path_point point, int32_t lane) {
    const maze_point middle = middle_of(scene, point.x, point.y);
    return (maze_point){middle.x + 2 * lane * point.lane_x, middle.y + 2 * lane * point.lane_y, 0};
}

/* Paints the points that have appeared by this frame, and the lines between those that are neighbours. */
static void paint_path(const struct painter *painter, unsigned frame, int32_t size, int32_t lane,
                       enum palette_color color) {
    const struct scene *scene = painter->scene;
    const struct path_point *points = painter->panel->points.items;
    struct brush brush;
    shape_brush(&brush, scene, size, color);
    for (size_t i = 0; i < painter->panel->points.count; i++) {
        if (points[i].frame > frame)
            continue;
        assert(i > 0 || !points[i].is_joined);
        const maze_point middle = place_of(scene, points[i], lane);
        if (points[i].is_joined && points[i - 1].frame <= frame)
            paint_line(painter, &brush, place_of(scene, points[i - 1], lane), middle);
        else
            paint_dot(painter, middle, size, color);
    }
}

/* Marks the start or a goal by filling its bin, and with a dot too if `size` is larger than that. */
static void paint_end(const struct painter *painter, node_id node, int32_t size, enum palette_color color) {
    const struct scene *scene = painter->scene;
    const maze_point at = bin_of_node(scene, node);
    const int32_t floor_width = scene->scale - scene->wall_width;
    if (size > floor_width) {
        const maze_point middle = middle_of(scene, at.x, at.y);
        /* A white rim makes the dot stand out among explored bins of one pixel. */
        if (painter->panel->record.visits && floor_width == 1)
            paint_dot(painter, middle, size + size / 3, FLOOR_COLOR);
        paint_dot(painter, middle, size, color);
    }
    /* With a pixel a cell, filling a goal that is in a wall would open that wall when the picture is read. */
    if (is_drawn_open(scene->maze, node) || scene->scale > 1)
        fill(painter, at.x * scene->scale + scene->wall_width, at.y * scene->scale + scene->wall_width,
             floor_width, floor_width, color);
}

/* Marks the ends, the leaps and ping's midpoints. The first midpoint stays, and each later one
 * is marked only when it is new. */
static void paint_marks(const struct painter *painter, unsigned frame, struct pen pen) {
    const struct panel *panel = painter->panel;
    for (size_t i = 0; i < panel->result->problem.starts.count; i++)
        paint_end(painter, panel->result->problem.starts.items[i], pen.end, PATH_COLOR);
    for (size_t i = 0; i < panel->result->problem.goals.count; i++)
        paint_end(painter, panel->result->problem.goals.items[i], pen.end, GOAL_COLOR);
    for (size_t i = 0; i < panel->points.count && frame >= panel->search_end_frame; i++) {
        const struct path_point point = panel->points.items[i];
        if (point.frame > frame)
            continue;
        const maze_point middle = middle_of(painter->scene, point.x, point.y);
        if (leaps_at(panel, i))
            paint_dot(painter, middle, pen.end * 3 / 4, PATH_COLOR);
        if (point.kind == FIRST_MIDPOINT)
            paint_dot(painter, middle, pen.end, MIDPOINT_COLOR);
        else if (point.kind == LATER_MIDPOINT && frame - point.frame < HIGHLIGHT_FRAMES)
            paint_dot(painter, middle, MAX(pen.path, pen.halo), MIDPOINT_COLOR);
    }
}

static void paint_walker(const struct painter *painter, unsigned frame, struct pen pen) {
    const struct scene *scene = painter->scene;
    maze_point bin;
    if (!find_walker(scene, painter->panel, frame, &bin))
        return;
    const int32_t size = MAX(pen.end, scene->scale - scene->wall_width);
    paint_dot(painter, middle_of(scene, bin.x, bin.y), size, size > 4 ? FLOOR_COLOR : WALKER_COLOR);
    paint_dot(painter, middle_of(scene, bin.x, bin.y), size - size / 5, WALKER_COLOR);
}

static void paint_labels(const struct painter *painter) {
    const int32_t scale = painter->scene->letter_scale;
    for (int32_t line = 0; line < LABEL_LINES; line++) {
        const char *text = painter->panel->labels[line];
        const int32_t dots = MIN((int32_t)strlen(text) * LETTER_WIDTH, painter->scene->label_width / scale);
        for (int32_t y = 0; y < LETTER_HEIGHT; y++)
            for (int32_t x = 0; x < dots; x++)
                if (letter_has_dot(text[x / LETTER_WIDTH], x % LETTER_WIDTH, y))
                    fill(painter, x * scale,
                         (line * LETTER_HEIGHT + y) * scale - painter->scene->label_height, scale, scale,
                         WALL_COLOR);
    }
}

void paint_frame(const struct scene *scene, unsigned frame, uint8_t *canvas) {
    for (const struct panel *panel = scene->panels; panel < scene->panels + scene->panel_count; panel++) {
        const struct painter painter = {scene, panel, canvas, scene->columns * scene->scale,
                                        scene->rows * scene->scale};
        const struct pen pen = pen_for(scene, panel);
        paint_bins(&painter, frame);
        if (scene->wall_width)
            paint_thin_walls(&painter);
        if (pen.halo && frame >= panel->search_end_frame)
            paint_path(&painter, frame, pen.halo, pen.lane, pen.halo_color);
        if (frame >= panel->search_end_frame)
            paint_path(&painter, frame, pen.path, pen.lane, PATH_COLOR);
        paint_marks(&painter, frame, pen);
        paint_badges(&painter);
        paint_walker(&painter, frame, pen);
        if (scene->letter_scale)
            paint_labels(&painter);
    }
}

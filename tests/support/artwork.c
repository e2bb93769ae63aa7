#include "support/artwork.h"

enum { WHITE = 0xffffff, GREEN = 0x10b020, RED = 0xe01818, NAVY = 0x1c2438, ARC_PIECES = 6 };
static const double LEAKPROOF_WALL = 1.5;

/* A pixel keeps the stroke that covers most of it, so that pale walls are no darker where they meet. */
struct ink {
    float cover;
    uint32_t color;
};

struct canvas {
    struct artwork_style style;
    struct geometry layout;
    struct spot east;   /* where a step of one cell along the layout's x goes, in pixels */
    struct spot origin; /* of the layout */
    double caption_top;
    struct ink *inks;
    struct artwork art;
};

struct pen {
    double width;
    uint32_t color;
    bool is_square;
};

static double or_else(double value, double otherwise) {
    return value != 0 ? value : otherwise;
}

static struct artwork_style with_defaults(struct artwork_style style) {
    style.cells = style.cells ? style.cells : 12;
    style.cell = or_else(style.cell, 16);
    style.wall = or_else(style.wall, 2);
    style.margin = fmax(0, or_else(style.margin, 2 * style.cell));
    style.dimmest = or_else(style.dimmest, 1);
    style.floor_color = style.floor_color ? style.floor_color : WHITE;
    style.dot_colors[0] = style.dot_colors[0] ? style.dot_colors[0] : GREEN;
    style.dot_colors[1] = style.dot_colors[1] ? style.dot_colors[1] : RED;
    return style;
}

static struct spot on_canvas(const struct canvas *canvas, struct spot spot) {
    return (struct spot){canvas->origin.x + spot.x * canvas->east.x - spot.y * canvas->east.y,
                         canvas->origin.y + spot.x * canvas->east.y + spot.y * canvas->east.x};
}

struct box {
    struct spot least, most;
};

static struct box box_round_maze(const struct canvas *canvas) {
    struct box box = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    for (int i = 0; i < canvas->layout.side_count; i++) {
        for (int j = 0; j <= ARC_PIECES && canvas->layout.sides[i].cells[1] == LAYOUT_OUTSIDE; j++) {
            const struct spot at =
                on_canvas(canvas, side_spot(&canvas->layout.sides[i], j / (double)ARC_PIECES));
            box.least = (struct spot){fmin(box.least.x, at.x), fmin(box.least.y, at.y)};
            box.most = (struct spot){fmax(box.most.x, at.x), fmax(box.most.y, at.y)};
        }
    }
    return box;
}

static maze_point true_end(const struct canvas *canvas, int end) {
    const struct artwork_style *style = &canvas->style;
    const struct geometry *layout = &canvas->layout;
    struct spot spot = layout->centres[layout->end_cells[end]];
    if (style->has_dots && spot_distance(style->dot_places[0], style->dot_places[1]) > 0) {
        const struct box box = box_round_maze(&(struct canvas){.layout = *layout, .east = {1, 0}});
        const struct spot place = {spot_between(box.least, box.most, style->dot_places[end].x).x,
                                   spot_between(box.least, box.most, style->dot_places[end].y).y};
        spot = layout->centres[layout_cell_near(layout, place)];
    } else if (!style->has_dots && layout->gaps[end]) {
        spot = side_spot(layout->gaps[end], 0.5);
    }
    spot = on_canvas(canvas, spot);
    return (maze_point){(int32_t)spot.x, (int32_t)spot.y, 0};
}

/* Rounds up, but not for the error of a sine. */
static int whole_pixels(double length) {
    return (int)ceil(length - 1e-6);
}

static struct canvas canvas_new(struct artwork_style given) {
    const struct artwork_style style = with_defaults(given);
    const double radians = style.angle * M_PI / 180;
    seed_random(style.seed);
    struct canvas canvas = {style, layout_new(style.shape, style.ends, style.cells),
                            .east = {style.cell * cos(radians), style.cell * sin(radians)}};
    const struct box box = box_round_maze(&canvas);
    const double border = style.frame_inset + style.frame + style.margin + style.wall / 2;
    canvas.origin = (struct spot){border - box.least.x, style.banner + border - box.least.y};
    canvas.caption_top = canvas.origin.y + box.most.y + style.wall / 2 + style.margin;
    canvas.art =
        (struct artwork){.width = whole_pixels(canvas.origin.x + box.most.x + border),
                         .height = whole_pixels(canvas.origin.y + box.most.y + border + 2 * style.caption),
                         .start = true_end(&canvas, 0),
                         .goal = true_end(&canvas, 1)};
    canvas.inks = allocate((size_t)canvas.art.width * (size_t)canvas.art.height, sizeof *canvas.inks);
    return canvas;
}

static void canvas_free(struct canvas *canvas) {
    free(canvas->inks);
    layout_free(&canvas->layout);
}

/* How much of a pixel a band of that width covers, if their middles are that far apart. */
static double cover_of(double distance, double width) {
    return MAX(0, MIN(distance + 0.5, width / 2) - MAX(distance - 0.5, -width / 2));
}

static void stroke(const struct canvas *canvas, struct pen pen, struct spot from, struct spot to) {
    const double length = spot_distance(from, to);
    const struct spot middle = spot_between(from, to, 0.5);
    const struct spot unit =
        length > 0 ? (struct spot){(to.x - from.x) / length, (to.y - from.y) / length} : (struct spot){1, 0};
    const double reach = 0.75 * pen.width + 1;
    const int right = MIN(canvas->art.width, (int)(fmax(from.x, to.x) + reach) + 1);
    const int bottom = MIN(canvas->art.height, (int)(fmax(from.y, to.y) + reach) + 1);
    for (int y = (int)fmax(0, fmin(from.y, to.y) - reach); y < bottom; y++) {
        for (int x = (int)fmax(0, fmin(from.x, to.x) - reach); x < right; x++) {
            const double along = fabs((x + 0.5 - middle.x) * unit.x + (y + 0.5 - middle.y) * unit.y);
            const double across = fabs((x + 0.5 - middle.x) * unit.y - (y + 0.5 - middle.y) * unit.x);
            const double beyond = MAX(0, along - length / 2);
            const float cover =
                (float)(pen.is_square
                            ? cover_of(across, pen.width) * cover_of(along, length + MAX(1, pen.width))
                            : cover_of(sqrt(across * across + beyond * beyond), pen.width));
            struct ink *ink = &canvas->inks[y * canvas->art.width + x];
            if (cover > ink->cover)
                *ink = (struct ink){cover, pen.color};
        }
    }
}

/* `outward` is how many pixels the side is moved away from its first cell. */
static void draw_side(const struct canvas *canvas, struct pen pen, const struct segment *side,
                      double outward) {
    const struct spot centre = canvas->layout.centres[side->cells[0]];
    const double scale = 1 + 2 * outward / canvas->style.cell;
    const int pieces = side->is_arc ? ARC_PIECES : 1;
    struct spot from = on_canvas(canvas, side->from);
    for (int i = 0; i <= pieces + 1; i++) {
        const struct spot to = on_canvas(
            canvas, i > pieces ? side->to : spot_between(centre, side_spot(side, 1.0 * i / pieces), scale));
        if (outward > 0 || (i > 0 && i <= pieces))
            stroke(canvas, pen, from, to);
        from = to;
    }
}

static struct pen wall_pen(const struct artwork_style *style) {
    return (struct pen){style->wall, style->wall_color,
                        style->shape == LAYOUT_SQUARE || style->shape == LAYOUT_L ||
                            style->shape == LAYOUT_U};
}

static void draw_walls(const struct canvas *canvas, struct pen pen) {
    for (int i = 0; i < canvas->layout.side_count; i++)
        if (!canvas->layout.sides[i].is_open)
            draw_side(canvas, pen, &canvas->layout.sides[i], 0);
}

/* It points in at the start, and out at the goal. */
static void draw_arrow(const struct canvas *canvas, const struct segment *gap, bool points_in) {
    const struct pen pen = {canvas->style.cell / 7, canvas->style.wall_color, false};
    const struct spot centre = on_canvas(canvas, canvas->layout.centres[gap->cells[0]]);
    const struct spot middle = on_canvas(canvas, side_spot(gap, 0.5));
    const struct spot tip = spot_between(centre, middle, points_in ? 1.4 : 3.8);
    const struct spot tail = spot_between(centre, middle, points_in ? 3.8 : 1.4);
    const struct spot neck = spot_between(tip, tail, 0.4);
    stroke(canvas, pen, tail, tip);
    for (int i = -3; i <= 3; i++)
        stroke(canvas, pen, tip,
               (struct spot){neck.x + i * (tip.y - tail.y) / 18, neck.y - i * (tip.x - tail.x) / 18});
}

/* Each letter joins a few random points of a 2 by 3 lattice, and every fifth is a space. */
static void draw_caption(const struct canvas *canvas) {
    const double size = canvas->style.caption;
    const struct pen pen = {size / 7, canvas->style.wall_color, false};
    for (int letter = 0; letter < (int)(0.6 * canvas->art.width / size); letter++) {
        const double left = 0.2 * canvas->art.width + letter * size;
        struct spot from = {left, canvas->caption_top + size};
        for (int i = 0; i < 5 && letter % 5 != 4; i++) {
            const int point = i ? random_below(6) : 0;
            const struct spot to = {left + 0.6 * size * (point & 1),
                                    canvas->caption_top + size / 2 * (point >> 1)};
            stroke(canvas, pen, from, to);
            from = to;
        }
    }
}

static void draw_frame(const struct canvas *canvas) {
    const struct artwork_style *style = &canvas->style;
    const double inset = style->frame_inset + style->frame / 2;
    const struct spot corners[] = {{inset, style->banner + inset},
                                   {canvas->art.width - inset, style->banner + inset},
                                   {canvas->art.width - inset, canvas->art.height - inset},
                                   {inset, canvas->art.height - inset}};
    for (int i = 0; i < 4; i++)
        stroke(canvas, (struct pen){style->frame, style->wall_color, true}, corners[i], corners[(i + 1) % 4]);
}

static void draw_extras(const struct canvas *canvas) {
    const struct artwork_style *style = &canvas->style;
    for (int end = 0; end < 2; end++) {
        const maze_point at = end ? canvas->art.goal : canvas->art.start;
        const struct spot spot = {at.x + 0.5, at.y + 0.5};
        if (style->has_dots)
            stroke(canvas, (struct pen){0.7 * (style->cell - style->wall), style->dot_colors[end], false},
                   spot, spot);
        if (style->has_arrows && canvas->layout.gaps[end])
            draw_arrow(canvas, canvas->layout.gaps[end], end == 0);
    }
    if (style->banner > 0)
        stroke(canvas, (struct pen){style->banner, NAVY, true}, (struct spot){0, style->banner / 2},
               (struct spot){canvas->art.width, style->banner / 2});
    if (style->frame > 0)
        draw_frame(canvas);
    if (style->caption > 0)
        draw_caption(canvas);
}

static double light_at(const struct artwork_style *style, double x_share, double y_share) {
    const double shade = style->is_vignette
                             ? 2 * ((x_share - 0.5) * (x_share - 0.5) + (y_share - 0.5) * (y_share - 0.5))
                             : (x_share + y_share) / 2;
    return 1 - (1 - style->dimmest) * shade;
}

/* Turns the inks into a file, and frees the rest of the canvas. */
static struct artwork develop(struct canvas *canvas) {
    const struct artwork_style *style = &canvas->style;
    struct artwork art = canvas->art;
    uint8_t *row = allocate((size_t)art.width, 3);
    text_add(&art.file, "P6\n%d %d\n255\n", art.width, art.height);
    for (int y = 0; y < art.height; y++) {
        for (int x = 0; x < art.width; x++) {
            const struct ink ink = canvas->inks[y * art.width + x];
            const double light = light_at(style, 1.0 * x / art.width, 1.0 * y / art.height);
            for (int channel = 0; channel < 3; channel++) {
                const double paper = (uint8_t)(style->floor_color >> (16 - 8 * channel));
                const double paint = (uint8_t)(ink.color >> (16 - 8 * channel));
                const int sample = (int)((paper + (paint - paper) * (double)ink.cover) * light + 0.5) +
                                   (style->noise ? random_below(2 * style->noise + 1) - style->noise : 0);
                row[3 * x + channel] = (uint8_t)MAX(0, MIN(sample, 255));
            }
        }
        text_sink(&art.file, row, 3 * (size_t)art.width);
    }
    free(row);
    canvas_free(canvas);
    return art;
}

struct artwork artwork_draw(struct artwork_style style) {
    struct canvas canvas = canvas_new(style);
    draw_walls(&canvas, wall_pen(&canvas.style));
    draw_extras(&canvas);
    return develop(&canvas);
}

/* Makes white the floor that can be reached from the start, and returns the steps to the goal. */
static int flood_passages(const struct canvas *canvas) {
    const int width = canvas->art.width;
    const int size = width * canvas->art.height;
    int *queue = allocate((size_t)size, sizeof *queue);
    int *steps = allocate((size_t)size, sizeof *steps);
    int count = 0;
    queue[count++] = canvas->art.start.y * width + canvas->art.start.x;
    for (int i = 0; i < count; i++) {
        const int at = queue[i];
        const int neighbours[] = {at - width, at + width, at % width ? at - 1 : -1,
                                  (at + 1) % width ? at + 1 : -1};
        for (size_t j = 0; j < COUNT_OF(neighbours); j++) {
            const int next = neighbours[j];
            if (next >= 0 && next < size && canvas->inks[next].cover < 0.5F) {
                canvas->inks[next] = (struct ink){1, WHITE};
                steps[next] = steps[at] + 1;
                queue[count++] = next;
            }
        }
    }
    const int to_goal = steps[canvas->art.goal.y * width + canvas->art.goal.x];
    free(queue);
    free(steps);
    assert_true(to_goal > 0); /* or the walls are too thick for the cells */
    return to_goal;
}

static void draw_sealed_walls(const struct canvas *canvas) {
    struct pen pen = wall_pen(&canvas->style);
    pen = (struct pen){fmax(pen.width, LEAKPROOF_WALL), ARTWORK_BLACK, pen.is_square};
    draw_walls(canvas, pen);
    /* A gap is shut a little way out, so that the end in its middle stays open. */
    for (int end = 0; end < 2; end++)
        if (canvas->layout.gaps[end])
            draw_side(canvas, pen, canvas->layout.gaps[end], pen.width / 2 + 1.5);
}

struct artwork artwork_draw_plain(struct artwork_style style) {
    struct canvas canvas = canvas_new(style);
    draw_sealed_walls(&canvas);
    flood_passages(&canvas);
    canvas.style = with_defaults((struct artwork_style){.floor_color = ARTWORK_BLACK});
    return develop(&canvas);
}

/* It is found without the library, so that it does not depend on how pictures are read. */
double artwork_true_cost(struct artwork_style style) {
    struct canvas canvas = canvas_new(style);
    draw_sealed_walls(&canvas);
    const int steps = flood_passages(&canvas);
    canvas_free(&canvas);
    return steps;
}

void artwork_save(const struct artwork *art, const char *path) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(art->file.bytes, 1, art->file.size, file), art->file.size);
    assert_int_equal(fclose(file), 0);
}

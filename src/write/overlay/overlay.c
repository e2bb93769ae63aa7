#include "write/overlay/overlay.h"

#include "write/overlay/film.h"
#include "write/overlay/midline.h"
#include "write/picture/layout.h"

/* Passages of one or two pixels have less room than this, even where they cross. */
static const double LEAST_ROOM = 1.45;

static bool follow_cells(struct overlay *overlay) {
    const struct result *result = overlay->result;
    if (!result_has_path(result))
        return true;
    for (struct path_walk walk = walk_of(&result->path, result->problem.space); walk_next(&walk);)
        if (!LIST_PUSH(&overlay->writer->scratch, &overlay->line,
                       spot_of_node(&overlay->maze->grid, walk.node)))
            return false;
    return true;
}

/* The line takes a third of the passage, or up to two thirds if it would be hard to see in the picture. */
static void choose_widths(struct overlay *overlay, double room) {
    enum { SIDE_PER_THINNEST_LINE = 250, SIDE_PER_THICKEST_LINE = 50, SIDE_PER_SMALLEST_DOT = 100 };
    const double side = MAX(overlay->maze->grid.width, overlay->maze->grid.height);
    const double third = 2 * room / 3;
    const double visible = MAX(side / SIDE_PER_THINNEST_LINE, 2);
    if (overlay->is_exact)
        overlay->line_width = overlay->scale <= 2 ? 1 : 0.5;
    else
        overlay->line_width = MIN(MAX(MIN(third, side / SIDE_PER_THICKEST_LINE), visible), 2 * third);
    overlay->dot_width = MAX(overlay->is_exact ? 1 : 2.2 * overlay->line_width, side / SIDE_PER_SMALLEST_DOT);
}

bool overlay_plan(struct overlay *overlay, maze_writer *writer, const struct report *report) {
    const maze *m = report->maze;
    const struct result *result = report->result;
    *overlay = (struct overlay){.is_wanted = false};
    if (!has_image(&m->image) || m->edits || writer->shows_explored || writer->shows_heat ||
        report->is_comparison || result->has_all_paths || result->problem.space->puzzle)
        return true;
    const double room = midline_room(m, result);
    const bool is_exact = room < LEAST_ROOM;
    /* A scene is then the very same picture, and it gives so thin a path a halo. */
    if (is_exact && m->image.is_white && bit_at(m->image.is_white, result->path.start))
        return true;
    struct scene layout;
    if (!scene_measure(&layout, writer, m))
        return false;
    *overlay = (struct overlay){true, writer, m, result, layout.scale, is_exact, .inks = inks_for(m, result)};
    choose_widths(overlay, room);
    return is_exact ? follow_cells(overlay)
                    : midline_trace(&overlay->line, &writer->scratch, m, result, room);
}

enum { LINE_INK, START_INK, GOAL_INK };

static void ink_dot(const struct overlay *overlay, const struct film *film, node_id node, unsigned ink) {
    const struct spot at = spot_times(spot_of_node(&overlay->maze->grid, node), overlay->scale);
    film_stroke(film, at, at, overlay->dot_width * overlay->scale, ink);
}

static void ink_route(const struct overlay *overlay, const struct film *film) {
    const struct spot *corners = overlay->line.items;
    const double scale = overlay->scale;
    for (size_t i = 1; i < overlay->line.count; i++)
        film_stroke(film, spot_times(corners[i - 1], scale), spot_times(corners[i], scale),
                    overlay->line_width * scale, LINE_INK);
    const bool start_is_like_line =
        memcmp(&overlay->inks.start, &overlay->inks.line, sizeof(struct rgb)) == 0;
    const struct node_set starts = overlay->result->problem.starts;
    for (size_t i = 0; i < starts.count; i++)
        ink_dot(overlay, film, starts.items[i], start_is_like_line ? LINE_INK : START_INK);
    for (size_t i = 0; i < overlay->maze->puzzle.vias.count; i++)
        ink_dot(overlay, film, overlay->maze->puzzle.vias.items[i], LINE_INK);
    const struct node_set goals = overlay->result->problem.goals;
    for (size_t i = 0; i < goals.count; i++)
        ink_dot(overlay, film, goals.items[i], GOAL_INK);
}

static void wipe_walls(const struct overlay *overlay, const struct film *film) {
    const maze *m = overlay->maze;
    for (int32_t y = 0; y < film->height; y++) {
        uint8_t *row = film_row(film, y);
        const node_id first = grid_node_xy(&m->grid, 0, y / overlay->scale);
        for (int32_t x = film_next_inked(film, row, 0); x < film->width;
             x = film_next_inked(film, row, x + 1))
            if (!is_drawn_open(m, first + (node_id)(x / overlay->scale)))
                row[x] = 0;
    }
}

struct layers {
    const struct overlay *overlay;
    struct film film;
};

static void paint_row(const void *context, int32_t y, uint8_t *rgb) {
    const struct layers *layers = context;
    const maze *m = layers->overlay->maze;
    image_row_enlarged(&m->image, &m->grid, layers->overlay->scale, y, rgb);
    film_lay_over(&layers->film, y, rgb);
}

bool overlay_write_png(const struct overlay *overlay) {
    const struct grid *grid = &overlay->maze->grid;
    maze_writer *writer = overlay->writer;
    const struct png_file file = {&writer->scratch, &writer->out, grid->width * overlay->scale,
                                  grid->height * overlay->scale};
    const struct layers layers = {
        overlay,
        {file.width, file.height,
         .inks = {[LINE_INK] = overlay->inks.line,
                  [START_INK] = overlay->inks.start,
                  [GOAL_INK] = overlay->inks.goal},
         .has_hard_edges = overlay->is_exact && overlay->scale <= 2,
         .pixels = pool_zeroed(file.pool, (size_t)file.width, (size_t)file.height)}};
    if (!layers.film.pixels)
        return false;
    ink_route(overlay, &layers.film);
    wipe_walls(overlay, &layers.film);
    return png_write_painted(&file, paint_row, &layers);
}

/* How large a scene is, and where its panels go. */
#include "base/limits.h"
#include "write/picture/scene.h"

#include <inttypes.h>

/* The pixels that one panel's maze should fit in. */
struct room {
    int32_t width, height;
};

enum { LABEL_LETTERS = 24, SCREEN_GAP = 2, SCREEN_LABEL = 4, GAP = 12 };

static int32_t divided_up(int32_t a, int32_t b) {
    return (a + b - 1) / b;
}

static struct room room_for(const struct scene *scene, int32_t across) {
    enum { USUAL = 800, ALL_WIDTH = 1400, ALL_HEIGHT = 1000 };
    const int32_t down = MAX(divided_up((int32_t)scene->panel_count, across), 1);
    const maze_writer *writer = scene->writer;
    if (scene->medium != SCREEN)
        return (struct room){MIN(ALL_WIDTH / across, USUAL), MIN(ALL_HEIGHT / down, USUAL)};
    /* A character is two pixels high. Two rows are left for the result and the prompt. */
    const int32_t width = (writer->screen_columns + SCREEN_GAP) / across - SCREEN_GAP;
    const int32_t height =
        2 * ((writer->screen_rows - 2) / down) - (scene->panel_count > 1 ? SCREEN_LABEL : 0);
    return (struct room){MAX(width, 1), MAX(height, 1)};
}

/* The number of panels side by side that lets them be largest. */
static int32_t panels_across(const struct scene *scene, maze_point size) {
    int32_t best = 1;
    double largest = 0;
    for (int32_t across = 1; across <= (int32_t)scene->panel_count; across++) {
        const struct room room = room_for(scene, across);
        const double scale = fmin((double)room.width / size.x, (double)room.height / size.y) *
                             (scene->panel_count == 2 ? across : 1);
        if (scale > largest) {
            largest = scale;
            best = across;
        }
    }
    return best;
}

static int32_t line_for(const struct scene *scene) {
    return scene->maze->grid.east && scene->shrink == 1 && scene->scale > 1 ? 1 + scene->scale / 14 : 0;
}

static void choose_scale(struct scene *scene, maze_point size, struct room room) {
    enum { LARGEST = 32, LEGIBLE = 4, LEGIBLE_SIDE = 4096, LONGEST_SIDE = 16384 };
    const bool is_thin = scene->maze->grid.east;
    const bool is_alone = scene->medium == STILL && scene->panel_count == 1;
    const int32_t side = MAX(size.x, size.y);
    const int32_t fitting = MIN((room.width - is_thin) / size.x, (room.height - is_thin) / size.y);
    scene->shrink = 1;
    scene->scale = MIN(fitting, scene->medium == SCREEN ? 2 << is_thin : LARGEST);
    if (scene->medium == TEXT || (is_alone && scene->maze->is_picture && !scene->writer->scale)) {
        scene->scale = 1;
    } else if (scene->writer->scale && scene->medium != SCREEN) {
        scene->scale = MAX(scene->writer->scale, 1 + is_thin);
    } else if (is_alone && side <= LONGEST_SIDE >> is_thin) {
        scene->scale = MAX(MAX(scene->scale, 1 + is_thin), MIN(LEGIBLE, LEGIBLE_SIDE / side));
    } else if (scene->scale <= is_thin) {
        scene->scale = 1;
        scene->shrink = is_alone ? divided_up(side, LONGEST_SIDE)
                                 : MAX(divided_up(size.x, room.width), divided_up(size.y, room.height));
    }
    scene->columns = divided_up(size.x, scene->shrink);
    scene->rows = divided_up(size.y, scene->shrink);
    scene->line = line_for(scene);
}

static maze_point spread_floors(struct scene *scene) {
    const maze_point size = maze_size(scene->maze);
    const int32_t gap = scene->floor_gap = 1 + MIN(size.x, size.y) / 32;
    const int32_t across = scene->floors_across =
        (int32_t)fmin(ceil(sqrt(2.0 * size.z * (size.y + gap) / (size.x + gap))), size.z);
    return (maze_point){(across - 1) * (size.x + gap) + size.x,
                        (divided_up(size.z, across) - 1) * (size.y + gap) + size.y, 1};
}

bool scene_lay_out(struct scene *scene) {
    const maze_point size = scene->size = spread_floors(scene);
    const int32_t across = panels_across(scene, size);
    const int32_t down = divided_up((int32_t)scene->panel_count, across);
    const struct room room = room_for(scene, across);
    choose_scale(scene, size, room);
    int64_t width = (int64_t)scene->columns * scene->scale + scene->line;
    int64_t height = (int64_t)scene->rows * scene->scale + scene->line;
    int32_t gap = 0;
    int32_t edge = 0;
    if (scene->panel_count > 1 && scene->medium == SCREEN) {
        gap = SCREEN_GAP;
        scene->label_height = SCREEN_LABEL;
        width = MAX(width, MIN(LABEL_LETTERS, room.width));
        height += height % 2;
    } else if (scene->panel_count > 1) {
        gap = edge = GAP;
        scene->letter_scale = width >= 2 * LETTER_WIDTH * LABEL_LETTERS ? 2 : 1;
        scene->label_height = 2 * LETTER_HEIGHT * scene->letter_scale + 2;
        width = MAX(width, LETTER_WIDTH * LABEL_LETTERS);
    }
    const int64_t pitch_x = width + gap;
    const int64_t pitch_y = height + scene->label_height + edge;
    const int64_t total_x = across * pitch_x - gap + 2 * edge;
    const int64_t total_y = down * pitch_y + edge;
    const int64_t most = scene->medium == FILM ? MOST_FILM_PIXELS : MOST_STILL_PIXELS;
    if (scene->medium != TEXT && ((double)total_x * (double)total_y > (double)most ||
                                  (scene->medium == FILM && MAX(total_x, total_y) > UINT16_MAX)))
        return FAIL(&scene->writer->error, MAZE_OVER_LIMIT,
                    "a picture of %" PRId64 "x%" PRId64 " pixels is too large; use a smaller --scale",
                    total_x, total_y);
    scene->label_width = (int32_t)width;
    scene->width = (int32_t)total_x;
    scene->height = (int32_t)total_y;
    for (int32_t i = 0; i < (int32_t)scene->panel_count; i++) {
        scene->panels[i].left = (int32_t)(edge + i % across * pitch_x);
        scene->panels[i].top = (int32_t)(edge + i / across * pitch_y + scene->label_height);
    }
    return true;
}

static int32_t open_run(const maze *m, node_id node, node_id step) {
    enum { ENOUGH = 100 };
    int32_t run = 1;
    for (int side = 0; side < 2; side++, step = 0 - step)
        for (node_id at = node + step; run < ENOUGH && grid_is_open(&m->drawn, at); at += step)
            run++;
    return run;
}

/* In a picture, a passage is some pixels wide. This is the mean along the path. */
static int32_t passage_width(const struct scene *scene, const struct panel *panel) {
    enum { SAMPLES = 32 };
    const maze *m = scene->maze;
    int32_t sum = 0;
    for (size_t i = 0; i < SAMPLES && panel->beads.count; i++) {
        const struct bead bead = panel->beads.items[i * panel->beads.count / SAMPLES];
        const node_id node = grid_node_xy(&m->grid, bead.x, bead.y);
        const int32_t across = open_run(m, node, 1);
        const int32_t down = open_run(m, node, m->grid.stride);
        sum += MIN(across, down);
    }
    return sum / SAMPLES;
}

struct pen pen_for(const struct scene *scene, const struct panel *panel) {
    enum { SMALLEST_CELL_FOR_A_LINE = 5, SMALLEST_END = 10, SIDE_A_PIXEL = 300 };
    const int32_t inside = scene->scale - scene->line;
    const int32_t side = MAX(scene->columns, scene->rows) * scene->scale;
    struct pen pen = {inside, 0, inside, FLOOR_COLOR};
    if (inside >= SMALLEST_CELL_FOR_A_LINE) {
        pen.path = inside - 2 * (inside * 3 / 10);
        pen.halo = panel->record.visits && inside > SMALLEST_CELL_FOR_A_LINE + 2
                       ? pen.path + 2 + inside / 20 * 2
                       : 0;
    }
    /* In a large picture, a cell is too small to see. */
    const int32_t visible = side / SIDE_A_PIXEL | 1;
    const int32_t passage =
        scene->medium != SCREEN && scene->maze->is_picture && scene->shrink * scene->scale == 1
            ? passage_width(scene, panel)
            : 0;
    if (passage >= SMALLEST_CELL_FOR_A_LINE && side > SIDE_A_PIXEL / 3)
        pen.path = MIN(MAX(visible, 3) + 2, passage / 2) | 1; /* a wall beside it hides half */
    else if (scene->medium != SCREEN && visible > inside)
        pen = (struct pen){pen.path, MIN(visible, 9), 0, scene->shrink > 1 ? PATH_COLOR : HALO_COLOR};
    if (pen.path > inside || pen.halo > inside ||
        (scene->medium != SCREEN && inside < SMALLEST_END && side > SIDE_A_PIXEL))
        pen.end = MAX(3 * MAX(pen.path, visible), SMALLEST_END + 4);
    return pen;
}

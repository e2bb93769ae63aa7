/* Decides how large a scene is and where its panels go. The floors of a maze are laid side by side, the
 * panels are arranged so that they can be as large as possible, and then a scale is chosen that fits a panel
 * into its share of the picture. */
#include "base/limits.h"
#include "write/draw/scene.h"

#include <inttypes.h>

/* A width and a height in pixels. */
struct pixel_size {
    int32_t width, height;
};

enum { LABEL_LETTERS = 24 }; /* in a line of a label */
/* In pixels: the gap between panels, and the height of a label in a terminal. */
enum { IMAGE_GAP = 12, TERMINAL_GAP = 2, TERMINAL_LABEL_HEIGHT = 2 * LABEL_LINES };

static int32_t divided_up(int32_t a, int32_t b) {
    assert(b > 0);
    return (a + b - 1) / b;
}

/* The size that each panel's maze should fit in, if this many panels stand side by side. */
static struct pixel_size panel_limit(const struct scene *scene, int32_t across) {
    /* These keep a picture within an ordinary screen. */
    enum { USUAL_SIDE = 800, TOTAL_WIDTH = 1400, TOTAL_HEIGHT = 1000 };
    const int32_t down = MAX(divided_up((int32_t)scene->panel_count, across), 1);
    const maze_writer *writer = scene->writer;
    if (scene->medium != TERMINAL)
        return (struct pixel_size){MIN(TOTAL_WIDTH / across, USUAL_SIDE),
                                   MIN(TOTAL_HEIGHT / down, USUAL_SIDE)};
    /* A character is two pixels high. Two rows are left for the result and the prompt. */
    const int32_t width = (writer->screen_columns + TERMINAL_GAP) / across - TERMINAL_GAP;
    const int32_t label_height = scene->panel_count > 1 ? TERMINAL_LABEL_HEIGHT : 0;
    const int32_t height = 2 * ((writer->screen_rows - 2) / down) - label_height;
    return (struct pixel_size){MAX(width, 1), MAX(height, 1)};
}

/* The number of panels side by side that lets them be largest. */
static int32_t panels_across(const struct scene *scene) {
    int32_t best = 1;
    double largest = 0;
    for (int32_t across = 1; across <= (int32_t)scene->panel_count; across++) {
        const struct pixel_size limit = panel_limit(scene, across);
        double scale = fmin((double)limit.width / scene->size.x, (double)limit.height / scene->size.y);
        /* Two panels are easier to compare side by side, so they are stacked only if that
         * doubles their size. */
        if (scene->panel_count == 2 && across == 2)
            scale *= 2;
        if (scale > largest) {
            largest = scale;
            best = across;
        }
    }
    return best;
}

/* Chooses how many pixels a bin has along its side, and how many cells. At most one of the two numbers is
 * more than 1. */
static void choose_scale(struct scene *scene, struct pixel_size limit) {
    /* Only a still picture of a single panel may be larger than its limit. */
    enum {
        LARGEST_SCALE = 32,       /* a small maze is not enlarged beyond this */
        LEGIBLE_SCALE = 4,        /* enough to follow a path by eye */
        BADGE_SCALE = 16,         /* enough to read the letter on a badge */
        LEGIBLE_SIDE = 4096,      /* a picture grows up to this many pixels to reach those two scales */
        LONGEST_SIDE = 16384,     /* and up to this many to show every cell */
        SCALE_PER_WALL_PIXEL = 14 /* thin walls thicken slowly as the cells grow */

    };
    const maze_point size = scene->size;
    const int32_t side = MAX(size.x, size.y);
    const int32_t asked_scale = scene->writer->scale;
    const bool is_lone_still = is_still(scene->medium) && scene->panel_count == 1;
    /* Thin walls need a pixel in each cell, and one more after the last cell. */
    const int32_t wall = scene->maze->grid.east ? 1 : 0;
    const int32_t smallest = 1 + wall;
    const int32_t largest = scene->medium == TERMINAL ? 2 * smallest : LARGEST_SCALE;
    const int32_t fitting = MIN(MIN((limit.width - wall) / size.x, (limit.height - wall) / size.y), largest);

    scene->bin_side = 1;
    if (scene->medium == TEXT || (is_lone_still && scene->maze->is_picture && !asked_scale)) {
        scene->scale = 1;
    } else if (asked_scale && scene->medium != TERMINAL) {
        scene->scale = MAX(asked_scale, smallest);
    } else if (is_lone_still && side <= LONGEST_SIDE / smallest) {
        const bool has_badges = scene->maze->puzzle.fixtures || puzzle_has_objectives(&scene->maze->puzzle);
        scene->scale =
            MAX(MAX(fitting, smallest), MIN(has_badges ? BADGE_SCALE : LEGIBLE_SCALE, LEGIBLE_SIDE / side));
    } else if (fitting >= smallest) {
        scene->scale = fitting;
    } else {
        scene->scale = 1;
        scene->bin_side = is_lone_still
                              ? divided_up(side, LONGEST_SIDE)
                              : MAX(divided_up(size.x, limit.width), divided_up(size.y, limit.height));
    }
    assert(scene->scale == 1 || scene->bin_side == 1);
    scene->columns = divided_up(size.x, scene->bin_side);
    scene->rows = divided_up(size.y, scene->bin_side);
    scene->wall_width = wall && scene->scale > 1 ? 1 + scene->scale / SCALE_PER_WALL_PIXEL : 0;
}

/* Sets the floors side by side, in rows that together are about twice as wide as they are high. */
static void arrange_floors(struct scene *scene) {
    enum { SIDE_PER_GAP = 32 }; /* the gap grows with the floors, so that it shows at any scale */
    const maze_point size = maze_size(scene->maze);
    const int32_t gap = 1 + MIN(size.x, size.y) / SIDE_PER_GAP;
    const int32_t across = (int32_t)fmin(ceil(sqrt(2.0 * size.z * (size.y + gap) / (size.x + gap))), size.z);
    const int32_t down = divided_up(size.z, across);
    scene->floor_gap = gap;
    scene->floors_across = across;
    scene->size =
        (maze_point){(across - 1) * (size.x + gap) + size.x, (down - 1) * (size.y + gap) + size.y, 1};
}

static bool is_too_large(enum medium medium, int64_t width, int64_t height) {
    const double pixels = (double)width * (double)height;
    if (medium == ANIMATED_IMAGE) /* a GIF gives each side in 16 bits */
        return pixels > (double)MOST_FRAME_PIXELS || MAX(width, height) > UINT16_MAX;
    return medium != TEXT && pixels > (double)MOST_STILL_PIXELS;
}

bool scene_lay_out(struct scene *scene) {
    arrange_floors(scene);
    const int32_t across = panels_across(scene);
    const int32_t down = divided_up((int32_t)scene->panel_count, across);
    const struct pixel_size limit = panel_limit(scene, across);
    choose_scale(scene, limit);

    /* A lone panel fills the picture. Several have labels above them and gaps between them. */
    int64_t panel_width = (int64_t)scene->columns * scene->scale + scene->wall_width;
    int64_t panel_height = (int64_t)scene->rows * scene->scale + scene->wall_width;
    int32_t gap = 0;    /* between columns of panels */
    int32_t margin = 0; /* between rows of panels, and around them all */
    if (scene->panel_count > 1 && scene->medium == TERMINAL) {
        gap = TERMINAL_GAP;
        scene->label_height = TERMINAL_LABEL_HEIGHT;
        panel_width = MAX(panel_width, MIN(LABEL_LETTERS, limit.width));
        panel_height += panel_height % 2; /* so that the next label starts on a whole character */
    } else if (scene->panel_count > 1) {
        gap = IMAGE_GAP;
        margin = IMAGE_GAP;
        scene->letter_scale = panel_width >= 2 * LETTER_WIDTH * LABEL_LETTERS ? 2 : 1;
        scene->label_height = LABEL_LINES * LETTER_HEIGHT * scene->letter_scale + 2;
        panel_width = MAX(panel_width, LETTER_WIDTH * LABEL_LETTERS);
    }
    const int64_t pitch_x = panel_width + gap;
    const int64_t pitch_y = panel_height + scene->label_height + margin;
    const int64_t width = across * pitch_x - gap + 2 * margin;
    const int64_t height = down * pitch_y + margin;
    if (is_too_large(scene->medium, width, height))
        return FAIL(&scene->writer->error, MAZE_OVER_LIMIT,
                    "a picture of %" PRId64 "x%" PRId64 " pixels is too large; use a smaller --scale", width,
                    height);
    scene->label_width = (int32_t)panel_width;
    scene->width = (int32_t)width;
    scene->height = (int32_t)height;
    for (int32_t i = 0; i < (int32_t)scene->panel_count; i++) {
        scene->panels[i].left = (int32_t)(margin + i % across * pitch_x);
        scene->panels[i].top = (int32_t)(margin + i / across * pitch_y + scene->label_height);
    }
    return true;
}

bool scene_measure(struct scene *scene, maze_writer *writer, const maze *m) {
    struct panel panel = {0};
    *scene = (struct scene){
        .writer = writer, .maze = m, .medium = STILL_IMAGE, .panels = &panel, .panel_count = 1};
    const bool fits = scene_lay_out(scene);
    scene->panels = NULL;
    scene->panel_count = 0;
    return fits;
}

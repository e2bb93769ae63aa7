/* Decides how large a scene is and where its panels go. The floors of a maze are laid side by side, or a
 * robot's map is cropped. The panels are arranged so that they can be as large as possible, and then a scale
 * is chosen that fits a panel into its share of the picture. */
#include "base/limits.h"
#include "write/draw/scene.h"

#include <inttypes.h>

/* A width and a height in pixels. */
struct pixel_size {
    int32_t width, height;
};

/* The size that each panel's maze should fit in, if this many panels stand side by side. */
static struct pixel_size panel_limit(const struct scene *scene, int32_t across) {
    /* These keep a picture within an ordinary screen. */
    enum { USUAL_SIDE = 800, TOTAL_WIDTH = 1400, TOTAL_HEIGHT = 1000 };
    /* A terminal scales the pixels down, or shows a part of them. This many keep each frame quick to paint.
     */
    enum { TERMINAL_SIDE = 1024 };
    if (is_terminal(scene->medium)) {
        const int32_t side = (int32_t)((double)TERMINAL_SIDE / sqrt((double)scene->panel_count));
        return (struct pixel_size){side, side};
    }
    const int32_t down = MAX(divided_up((int32_t)scene->panel_count, across), 1);
    return (struct pixel_size){MIN(TOTAL_WIDTH / across, USUAL_SIDE), MIN(TOTAL_HEIGHT / down, USUAL_SIDE)};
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
static void choose_scale(struct scene *scene, struct pixel_size limit, bool is_cropped) {
    /* Only a still picture of a single panel may be larger than its limit. */
    enum {
        LARGEST_SCALE = 32,       /* a small maze is not enlarged beyond this */
        LEGIBLE_SCALE = 4,        /* enough to follow a path by eye */
        BADGE_SCALE = 16,         /* enough to read the letter on a badge, or to use a pencil */
        LEGIBLE_SIDE = 4096,      /* a picture grows up to this many pixels to reach those two scales */
        LONGEST_SIDE = 16384,     /* and up to this many to show every cell */
        SCALE_PER_WALL_PIXEL = 14 /* thin walls thicken slowly as the cells grow */

    };
    const maze_point size = scene->size;
    const int32_t side = MAX(size.x, size.y);
    const int32_t asked_scale = scene->writer->scale;
    const bool is_lone_still = is_still_image(scene->medium) && !scene->is_comparison;
    /* Thin walls need a pixel in each cell, and one more after the last cell. */
    const int32_t wall = scene->maze->grid.east ? 1 : 0;
    const int32_t smallest = 1 + wall;
    const int32_t largest = is_terminal(scene->medium) ? smallest : LARGEST_SCALE;
    const int32_t fitting = MIN(MIN((limit.width - wall) / size.x, (limit.height - wall) / size.y), largest);

    const bool keeps_own_size = scene->maze->is_picture && !is_cropped;

    scene->bin_side = 1;
    if (scene->medium == TEXT || (is_lone_still && keeps_own_size && !asked_scale)) {
        scene->scale = 1;
    } else if (asked_scale && !is_terminal(scene->medium)) {
        scene->scale = MAX(asked_scale, smallest);
    } else if (is_lone_still && side <= LONGEST_SIDE / smallest) {
        const bool has_badges = scene->maze->puzzle.fixtures || puzzle_has_objectives(&scene->maze->puzzle);
        scene->scale =
            MAX(MAX(fitting, smallest),
                MIN(has_badges || scene->is_worksheet ? BADGE_SCALE : LEGIBLE_SCALE, LEGIBLE_SIDE / side));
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

/* Most of a robot's map is usually unknown, so it is cut down to what is mapped, its ends, and a border. */
static void crop_map(struct scene *scene) {
    enum { SIDE_PER_BORDER = 20 };
    const maze *m = scene->maze;
    const struct grid *grid = &m->drawn;
    maze_point least = {grid->width, grid->height, 0};
    maze_point most = {-1, -1, 0};
    for (int32_t y = 0; m->unknown && y < grid->height; y++) {
        for (int32_t x = 0; x < grid->width; x += BITS_PER_LOAD) {
            const node_id node = grid_node_xy(grid, x, y);
            const uint64_t shown = (~bits_from(m->unknown, node) | bits_from(grid->bits, node)) &
                                   low_bits((size_t)MIN(grid->width - x, BITS_PER_LOAD));
            if (!shown)
                continue;
            least = (maze_point){MIN(least.x, x + (int32_t)lowest_bit(shown)), MIN(least.y, y), 0};
            most = (maze_point){MAX(most.x, x + 63 - (int32_t)leading_zeros(shown)), y, 0};
        }
    }
    /* With --nearest, a goal may be in unknown space. A heat map may have no result. */
    const struct result *result = scene->panels[0].result;
    for (size_t i = 0; result && most.x >= 0 && i < result->problem.goals.count; i++) {
        const maze_point at = grid_point(grid, result->problem.goals.items[i]);
        least = (maze_point){MIN(least.x, at.x), MIN(least.y, at.y), 0};
        most = (maze_point){MAX(most.x, at.x), MAX(most.y, at.y), 0};
    }
    if (most.x < 0)
        return;
    const int32_t border = 1 + MAX(most.x - least.x, most.y - least.y) / SIDE_PER_BORDER;
    scene->origin = (maze_point){MAX(least.x - border, 0), MAX(least.y - border, 0), 0};
    scene->size = (maze_point){MIN(most.x + 1 + border, grid->width) - scene->origin.x,
                               MIN(most.y + 1 + border, grid->height) - scene->origin.y, 1};
}

bool scene_check_size(const struct scene *scene, int64_t width, int64_t height) {
    const double pixels = (double)width * (double)height;
    /* A GIF gives each side in 16 bits. */
    const bool is_too_large = scene->medium == ANIMATED_IMAGE
                                  ? pixels > (double)MOST_FRAME_PIXELS || MAX(width, height) > UINT16_MAX
                                  : scene->medium != TEXT && pixels > (double)MOST_STILL_PIXELS;
    return !is_too_large ||
           FAIL(&scene->writer->error, MAZE_OVER_LIMIT,
                "a picture of %" PRId64 "x%" PRId64 " pixels is too large; use a smaller --scale", width,
                height);
}

static bool lay_out(struct scene *scene, bool is_cropped) {
    enum { LABEL_LETTERS = 32, PANEL_GAP = 12, SIDE_PER_MARGIN = 20, LEAST_MARGIN = 24 };
    arrange_floors(scene);
    if (is_cropped)
        crop_map(scene);
    /* For a terminal, the panels are simply stacked, and screen.c arranges them. */
    const int32_t across = is_terminal(scene->medium) ? 1 : panels_across(scene);
    const int32_t down = divided_up((int32_t)scene->panel_count, across);
    choose_scale(scene, panel_limit(scene, across), is_cropped);

    /* A lone panel fills the picture, unless it is to be printed. Those of a comparison have labels above
     * them. */
    int64_t panel_width = (int64_t)scene->columns * scene->scale + scene->wall_width;
    const int64_t panel_height = (int64_t)scene->rows * scene->scale + scene->wall_width;
    int64_t margin = 0; /* between the panels, and around them all */
    if (scene->is_worksheet) {
        margin =
            MAX(MAX(panel_width, panel_height) / SIDE_PER_MARGIN, MAX(3 * scene->scale / 2, LEAST_MARGIN));
    } else if (scene->is_comparison && !is_terminal(scene->medium)) {
        margin = PANEL_GAP;
        scene->letter_scale = panel_width >= 2 * LETTER_WIDTH * LABEL_LETTERS ? 2 : 1;
        scene->label_height = LABEL_LINES * LETTER_HEIGHT * scene->letter_scale + 2;
        panel_width = MAX(panel_width, LETTER_WIDTH * LABEL_LETTERS);
    }
    const int64_t pitch_x = panel_width + margin;
    const int64_t pitch_y = panel_height + scene->label_height + margin;
    const int64_t width = across * pitch_x + margin;
    const int64_t height = down * pitch_y + margin;
    if (!scene_check_size(scene, width, height))
        return false;
    scene->label_width = (int32_t)panel_width;
    scene->width = (int32_t)width;
    scene->height = (int32_t)height;
    for (int32_t i = 0; i < (int32_t)scene->panel_count; i++) {
        scene->panels[i].left = (int32_t)(margin + i % across * pitch_x);
        scene->panels[i].top = (int32_t)(margin + i / across * pitch_y + scene->label_height);
    }
    return true;
}

/* A scale of 1 asks for the map pixel for pixel, so that the picture can be laid over it. */
bool scene_lay_out(struct scene *scene) {
    return lay_out(scene, is_robot_map(scene->maze) && scene->medium != TEXT && scene->writer->scale != 1);
}

bool scene_measure(struct scene *scene, maze_writer *writer, const maze *m) {
    struct panel panel = {0};
    *scene = (struct scene){
        .writer = writer, .maze = m, .medium = STILL_IMAGE, .panels = &panel, .panel_count = 1};
    const bool fits = lay_out(scene, false);
    scene->panels = NULL;
    scene->panel_count = 0;
    return fits;
}

#include "write/overlay/inks.h"

#include <stdlib.h>

enum { LATTICE_SIDE = 48, PATH_SAMPLES = 256, LINE_CHOICES = 4 };

/* The colours of some pixels along the path, and then of a lattice over the whole picture. */
struct samples {
    struct rgb colors[PATH_SAMPLES + LATTICE_SIDE * LATTICE_SIDE];
    size_t on_path, count;
};

static struct rgb color_at(const maze *m, maze_point at) {
    if (m->image.is_white)
        return rgb_of(bit_at(m->image.is_white, grid_node(&m->grid, at)) ? FLOOR_COLOR : WALL_COLOR);
    const size_t index = (size_t)at.y * (size_t)m->grid.width + (size_t)at.x;
    uint8_t *const *planes = m->image.planes;
    return (struct rgb){planes[RED][index], planes[GREEN][index], planes[BLUE][index]};
}

static void take_samples(struct samples *samples, const maze *m, const struct result *result) {
    samples->count = 0;
    for (struct path_walk walk = walk_of(&result->path, result->problem.space); walk_next(&walk);)
        if ((walk.visited - 1) % (walk.count / PATH_SAMPLES + 1) == 0)
            samples->colors[samples->count++] = color_at(m, point_of_node(m, walk.node));
    samples->on_path = samples->count;
    /* The lattice is skewed, so that it does not fall in step with the walls. */
    const int64_t points = LATTICE_SIDE * LATTICE_SIDE;
    for (int64_t i = 0; i < points; i++) {
        const int64_t across = i % LATTICE_SIDE * LATTICE_SIDE + i / LATTICE_SIDE;
        const maze_point at = {(int32_t)(across * m->grid.width / points),
                               (int32_t)(i * m->grid.height / points), 0};
        samples->colors[samples->count++] = color_at(m, at);
    }
}

static bool has_dark_floor(const struct samples *samples) {
    size_t dark = 0;
    for (const struct rgb *color = samples->colors; color < samples->colors + samples->on_path; color++)
        dark += 299 * color->red + 587 * color->green + 114 * color->blue < 1000 * 255 / 2;
    return 2 * dark > samples->on_path;
}

/* The dot product of what is left of two colours when their greys are taken away. */
static int64_t tint_product(struct rgb a, struct rgb b) {
    return (a.red - a.green) * (b.red - b.green) + (a.green - a.blue) * (b.green - b.blue) +
           (a.blue - a.red) * (b.blue - b.red);
}

static bool is_tinted(struct rgb color) {
    enum { LEAST_CHROMA = 48 };
    return tint_product(color, color) >= 2 * LEAST_CHROMA * LEAST_CHROMA;
}

/* Whether a pixel's hue is within 45 degrees of an ink's. */
static bool clashes(struct rgb ink, struct rgb pixel) {
    const int64_t product = tint_product(ink, pixel);
    return is_tinted(pixel) && product > 0 &&
           2 * product * product > tint_product(ink, ink) * tint_product(pixel, pixel);
}

/* In whole fiftieths of the samples, so that a logo or a mark does not count. */
static size_t clashing_share(const struct samples *samples, struct rgb ink) {
    size_t count = 0;
    for (size_t i = 0; i < samples->count; i++)
        count += clashes(ink, samples->colors[i]);
    return 50 * count / COUNT_OF(samples->colors);
}

static bool is_alike(struct rgb a, struct rgb b) {
    enum { MOST_DIFFERENCE = 64 };
    return MAX(abs(a.red - b.red), MAX(abs(a.green - b.green), abs(a.blue - b.blue))) <= MOST_DIFFERENCE;
}

/* An end that the picture marks keeps its colour. A colour that much of the path has is only the floor's. */
static struct rgb dot_color(const struct samples *samples, struct rgb at_end, struct rgb otherwise) {
    size_t alike = 0;
    for (size_t i = 0; i < samples->on_path; i++)
        alike += is_alike(at_end, samples->colors[i]);
    return is_tinted(at_end) && 4 * alike < samples->on_path ? at_end : otherwise;
}

struct inks inks_for(const maze *m, const struct result *result) {
    /* The first choices are on the floor's side of mid-grey, so that the picture reads back the same. */
    const struct rgb on_light[LINE_CHOICES] = {
        rgb_of(PATH_COLOR), {255, 80, 50}, {255, 60, 230}, {20, 200, 60}};
    static const struct rgb on_dark[LINE_CHOICES] = {
        {255, 60, 50}, {0, 160, 255}, {255, 230, 0}, {255, 30, 255}};
    static const struct rgb goal_on_dark = {0, 200, 50};
    struct samples samples;
    take_samples(&samples, m, result);
    const bool is_dark = has_dark_floor(&samples);
    const struct rgb *choices = is_dark ? on_dark : on_light;
    struct inks inks = {.line = choices[0], .goal = is_dark ? goal_on_dark : rgb_of(GOAL_COLOR)};
    for (size_t i = 1; i < LINE_CHOICES; i++)
        if (clashing_share(&samples, choices[i]) < clashing_share(&samples, inks.line))
            inks.line = choices[i];
    if (clashing_share(&samples, inks.goal) > 0)
        inks.goal = inks.line;
    inks.start = dot_color(&samples, color_at(m, point_of_node(m, result->path.start)), inks.line);
    inks.goal = dot_color(&samples, color_at(m, point_of_node(m, result_goal(result))), inks.goal);
    return inks;
}

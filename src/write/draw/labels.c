/* Sizes and places the labels of labels.h. Each is text on a strip of its own, so that it can be read on any
 * background. It stands beside its dot, inside the picture, and where it hides least of the others. */
#include "write/draw/labels.h"

/* In dots of the font. The strip has round ends, which the padding before and after the text makes room for.
 */
enum { STRIP_HEIGHT = LETTER_HEIGHT + 2, END_PADDING = 3, ABOVE_TEXT = 2 };

struct area {
    double left, top, width, height;
};

/* What a label's shapes borrow. */
struct label {
    struct point_text point;
    struct vector ends[2]; /* of the strip */
};

static double overlap(struct area a, struct area b) {
    return fmax(fmin(a.left + a.width, b.left + b.width) - fmax(a.left, b.left), 0) *
           fmax(fmin(a.top + a.height, b.top + b.height) - fmax(a.top, b.top), 0);
}

/* The side of a dot of the font in pixels, or 0 if a strip of that many dots cannot fit. */
static int32_t font_size(const struct scene *layout, int32_t dots_across) {
    enum { SIDE_PER_DOT = 300 }; /* which makes letters about 25 pixels high if the picture fills a screen */
    const int32_t wanted = 1 + MAX(layout->width, layout->height) / SIDE_PER_DOT;
    return MIN(wanted, MIN(layout->width / dots_across, layout->height / STRIP_HEIGHT));
}

/* Tries a strip on each side of a dot, and then at each corner. */
static struct area place_strip(const struct scene *layout, struct area strip, struct area dot,
                               const struct area *taken, size_t taken_count) {
    static const struct vector SIDES[] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                          {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    struct area best = strip;
    double least = (double)INFINITY;
    for (size_t side = 0; side < COUNT_OF(SIDES); side++) {
        const double left =
            dot.left + (dot.width - strip.width + SIDES[side].x * (dot.width + strip.width)) / 2;
        const double top =
            dot.top + (dot.height - strip.height + SIDES[side].y * (dot.height + strip.height)) / 2;
        strip.left = fmin(fmax(round(left), 0), layout->width - strip.width);
        strip.top = fmin(fmax(round(top), 0), layout->height - strip.height);
        double hidden = 0;
        for (size_t i = 0; i < taken_count; i++)
            hidden += overlap(strip, taken[i]);
        best = hidden < least ? strip : best;
        least = fmin(hidden, least);
    }
    return best;
}

static void add_label(struct display_list *display, struct label *label, struct area strip, int32_t size,
                      struct label_style style) {
    const double radius = strip.height / 2;
    label->ends[0] = (struct vector){strip.left + radius, strip.top + radius};
    label->ends[1] = (struct vector){strip.left + strip.width - radius, strip.top + radius};
    add_shape(display, (struct drawn_shape){DRAWN_POLYLINE, style.paper, .size = strip.height,
                                            .polyline = {label->ends, COUNT_OF(label->ends)}});
    const struct vector corner = {strip.left + END_PADDING * size, strip.top + ABOVE_TEXT * size};
    add_shape(display, (struct drawn_shape){DRAWN_TEXT, style.ink, corner, size,
                                            .text = {label->point.text, (int32_t)strip.width, false}});
}

static bool is_repeated(const node_list *cells, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (cells->items[i] == cells->items[index])
            return true;
    return false;
}

void labels_add(struct display_list *display, const struct scene *layout, const node_list *cells,
                struct label_style style) {
    if (cells->count == 0)
        return;
    struct label *labels = pool_alloc(display->pool, cells->count, sizeof *labels);
    struct area *taken = pool_alloc(display->pool, 2 * cells->count, sizeof *taken); /* dots, then strips */
    if (!labels || !taken) {
        display->failed = true;
        return;
    }
    const double diameter = 2 * ceil(style.dot_diameter / 2 + 1); /* with a pixel to spare for rounding */
    for (size_t i = 0; i < cells->count; i++) {
        const struct vector centre = bin_centre(layout, bin_of_node(layout, cells->items[i]));
        taken[i] =
            (struct area){floor(centre.x) - diameter / 2, floor(centre.y) - diameter / 2, diameter, diameter};
    }
    size_t taken_count = cells->count;
    for (size_t i = 0; i < cells->count; i++) {
        labels[i].point = point_text(layout->maze, point_of_node(layout->maze, cells->items[i]));
        const int32_t dots_across =
            (int32_t)strlen(labels[i].point.text) * LETTER_WIDTH - 1 + 2 * END_PADDING;
        const int32_t size = font_size(layout, dots_across);
        if (size == 0 || is_repeated(cells, i))
            continue;
        const struct area strip = {0, 0, dots_across * size, STRIP_HEIGHT * size};
        taken[taken_count] = place_strip(layout, strip, taken[i], taken, taken_count);
        add_label(display, &labels[i], taken[taken_count++], size, style);
    }
}

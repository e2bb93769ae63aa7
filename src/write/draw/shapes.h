/* Everything that is drawn over a grid, or over the user's own picture, is first put in a display list of
 * shapes. frame.c lists the shapes of a scene, and overlay.c those of an overlay. Two back ends then draw any
 * list: raster.c in pixels, and svg.c as SVG elements.
 *
 * Places and sizes are in pixels. Pixel X,Y is the square from X,Y to X+1,Y+1. */
#ifndef WRITE_DRAW_SHAPES_H
#define WRITE_DRAW_SHAPES_H

#include "maze/picture.h"
#include "write/format.h"

#include <math.h>

/* ---- Vectors ---- */

/* A place in a picture, or the offset from one place to another. */
struct vector {
    double x, y;
};

typedef LIST(struct vector) vector_list;

static inline struct vector centre_of_cell(const struct grid *grid, node_id node) {
    const maze_point at = grid_point(grid, node);
    return (struct vector){at.x + 0.5, at.y + 0.5};
}

static inline struct vector vector_minus(struct vector a, struct vector b) {
    return (struct vector){a.x - b.x, a.y - b.y};
}

static inline struct vector vector_times(struct vector a, double factor) {
    return (struct vector){a.x * factor, a.y * factor};
}

static inline struct vector vector_moved(struct vector from, struct vector direction, double times) {
    return (struct vector){from.x + direction.x * times, from.y + direction.y * times};
}

/* The place that is this fraction of the way from one place to another. */
static inline struct vector vector_between(struct vector from, struct vector to, double share) {
    return vector_moved(from, vector_minus(to, from), share);
}

static inline double dot_product(struct vector a, struct vector b) {
    return a.x * b.x + a.y * b.y;
}

static inline double vector_distance(struct vector a, struct vector b) {
    const struct vector offset = vector_minus(a, b);
    return sqrt(dot_product(offset, offset));
}

/* ---- The display list ---- */

/* Among the vertices of a polyline, this lifts the pen: the vertices on either side are not joined. */
#define PEN_UP ((struct vector){(double)NAN, (double)NAN})

static inline bool is_pen_up(struct vector vertex) {
    return isnan(vertex.x);
}

/* A badge is a small sign that stands for a part of a puzzle. A key is a disc and its door a square, a portal
 * is a ring, and an item or a via is a diamond. An arrow is a triangle, whose outline is FIRST_POINTER plus
 * the way that it points. */
enum badge_outline { DISC, SQUARE, RING, DIAMOND, FIRST_POINTER };

/* The parts of a badge are measured from its centre, in hundredths of its size. */
enum { BADGE_UNITS = 100, DISC_RADIUS = 48, RING_HOLE_RADIUS = 24 };

struct badge {
    uint8_t outline; /* an enum badge_outline */
    char text[4];    /* written in its middle */
    uint32_t number; /* written on a tag at its top right corner; 0 for no tag */
};

/* Stores the corners of a diamond or a triangle, clockwise, and returns how many there are. */
static inline size_t badge_corners(unsigned outline, maze_point corners[4]) {
    enum { DIAMOND_RADIUS = 54, TO_TIP = 40, TO_BASE = 32, HALF_BASE = 38 };
    assert(outline >= DIAMOND);
    for (way_id way = NORTH; way <= WEST; way++)
        corners[way] = (maze_point){DIAMOND_RADIUS * MOVES[way].dx, DIAMOND_RADIUS * MOVES[way].dy, 0};
    if (outline == DIAMOND)
        return 4;
    const struct move ahead = MOVES[outline - FIRST_POINTER];
    const struct move right = MOVES[(outline - FIRST_POINTER + 1) % 4];
    const maze_point base = {-TO_BASE * ahead.dx, -TO_BASE * ahead.dy, 0};
    corners[0] = (maze_point){TO_TIP * ahead.dx, TO_TIP * ahead.dy, 0};
    corners[1] = (maze_point){base.x + HALF_BASE * right.dx, base.y + HALF_BASE * right.dy, 0};
    corners[2] = (maze_point){base.x - HALF_BASE * right.dx, base.y - HALF_BASE * right.dy, 0};
    return 3;
}

/* Text is measured in the dots of a bitmap font. These include the space after a letter and below a line. */
enum { LETTER_WIDTH = 6, LETTER_HEIGHT = 9 };

enum shape_kind {
    DRAWN_POLYLINE, /* a line with round ends and joins; `size` is its width */
    DRAWN_DOT,      /* `at` is its centre, and `size` its diameter */
    DRAWN_BADGE,    /* `at` is its centre, and `size` the side of the square that it fills */
    DRAWN_TEXT      /* `at` is its top left corner, and `size` the side of one dot of the font */
};

/* A shape borrows its vertices or its text, so they must last until it has been drawn. */
struct drawn_shape {
    enum shape_kind kind;
    uint8_t color; /* an index into the palette that the back end is given */
    struct vector at;
    double size;
    union {
        struct {
            const struct vector *vertices;
            size_t count;
        } polyline;
        struct badge badge;
        struct {
            const char *letters; /* never the user's own text, since nothing in it is escaped */
            int32_t most_width;  /* pixels are not drawn beyond this */
            bool is_bold;
        } text;
    };
};

/* Later shapes are drawn over earlier ones. */
struct display_list {
    struct pool *pool;
    LIST(struct drawn_shape) shapes;
    bool failed; /* memory ran out; this is checked once, when the list is complete */
};

static inline void add_shape(struct display_list *list, struct drawn_shape shape) {
    list->failed = list->failed || !LIST_PUSH(list->pool, &list->shapes, shape);
}

static inline void add_dot(struct display_list *list, struct vector centre, double diameter, uint8_t color) {
    add_shape(list, (struct drawn_shape){DRAWN_DOT, color, centre, .size = diameter});
}

static inline void add_polyline(struct display_list *list, const vector_list *vertices, double width,
                                uint8_t color) {
    if (vertices->count > 0)
        add_shape(list, (struct drawn_shape){DRAWN_POLYLINE, color, .size = width,
                                             .polyline = {vertices->items, vertices->count}});
}

/* ---- The raster back end ---- */

/* What the byte of each pixel holds. */
enum surface_kind {
    /* An enum palette_color. Lines and dots have whole sizes, lie on whole or half pixels, and never cover a
       wall. */
    PALETTE_SURFACE,
    /* An alpha layer, to be laid over a picture: one of ALPHA_COLORS colours and how opaque it is, or 0 where
       the layer is clear. It takes no badges, and smooths the edges of lines and dots. */
    ALPHA_SURFACE,
    /* The same, but each pixel is either opaque or clear. */
    HARD_ALPHA_SURFACE
};

enum { ALPHA_COLORS = 6 };

/* The pixels that shapes are drawn on, which may be a part of a larger picture. Lines and dots are clipped to
 * its width and height. Badges and text are not, and must lie within the larger picture. */
struct surface {
    enum surface_kind kind;
    uint8_t *pixels;  /* the top left one */
    ptrdiff_t stride; /* from a pixel to the one below it */
    int32_t width, height;
};

static inline uint8_t *surface_pixel(const struct surface *surface, int32_t x, int32_t y) {
    return surface->pixels + y * surface->stride + x;
}

static inline void surface_fill(const struct surface *surface, int32_t x, int32_t y, int32_t width,
                                int32_t height, uint8_t color) {
    for (int32_t row = y; row < y + height; row++)
        memset(surface_pixel(surface, x, row), color, (size_t)width);
}

/* The first column from `x` on in which a row of an alpha layer is not clear, or else the layer's width. */
static inline int32_t alpha_skip_clear(const struct surface *layer, const uint8_t *row, int32_t x) {
    while (x + 8 <= layer->width && load_word(row + x) == 0)
        x += 8;
    while (x < layer->width && row[x] == 0)
        x++;
    return x;
}

void raster_draw(const struct surface *surface, const struct display_list *list);
/* Blends a row of an alpha layer into the red, green and blue of a row of a picture. */
void alpha_blend_row(const struct surface *layer, const struct rgb palette[ALPHA_COLORS], int32_t y,
                     uint8_t *rgb);

/* ---- The SVG back end ---- */

/* Opens the document, with the maze's name as its title. */
void svg_begin(maze_writer *writer, int32_t width, int32_t height);
void svg_draw(struct out *out, const struct display_list *list, const struct rgb *palette);
/* Writes an attribute whose value is a colour, with a space before it. */
void svg_put_color(struct out *out, const char *attribute, struct rgb color);
/* Writes some text, and then the number with at most three decimals. */
void svg_put_number(struct out *out, const char *before, double number);
/* Opens a group of strokes and its first path, as far as the path's data. `style` is any other attributes. */
void svg_begin_strokes(struct out *out, const char *style, double width, struct rgb color);
/* Counts one more part of a path's data. XML parsers refuse a very long attribute, so now and then this
 * starts a new path element, and returns true. */
bool svg_split_path(struct out *out, size_t *parts);

#endif

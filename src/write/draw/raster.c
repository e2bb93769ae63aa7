/* The raster back end, which draws a display list in pixels.
 *
 * On a palette surface, lines and dots have hard edges and are worked out in whole numbers, which is quick
 * enough for a path of millions of steps. On an alpha layer they may lie anywhere, and each pixel gets as
 * much colour as they cover of it. */
#include "write/draw/shapes.h"

#include <stdio.h>

/* ---- Lines and dots on a palette surface ---- */

/* A centre may fall on a pixel or between two, so this section measures places in half pixels. */
static maze_point in_half_pixels(struct vector at) {
    return (maze_point){(int32_t)(2 * at.x), (int32_t)(2 * at.y), 0};
}

/* Paints a disc that is `size` pixels across, except where there is a wall. */
static void paint_dot(const struct surface *surface, maze_point centre, int32_t size, uint8_t color) {
    const int32_t left = MAX(centre.x - size, 0) / 2;
    const int32_t right = MIN((centre.x + size + 1) / 2, surface->width);
    const int32_t bottom = MIN((centre.y + size + 1) / 2, surface->height);
    for (int32_t y = MAX(centre.y - size, 0) / 2; y < bottom; y++) {
        const int64_t dy = 2 * y + 1 - centre.y;
        uint8_t *row = surface_pixel(surface, 0, y);
        for (int32_t x = left; x < right; x++) {
            const int64_t dx = 2 * x + 1 - centre.x;
            const bool is_covered = dx * dx + dy * dy <= (int64_t)size * size && row[x] != WALL_COLOR;
            row[x] = is_covered ? (uint8_t)color : row[x];
        }
    }
}

/* A brush is a dot that is dragged along a line. When it moves one pixel along a row or a column, only the
 * pixels of its leading rim are new, so only those are painted. */
enum { WIDEST_RIM = 64 };

struct brush {
    int32_t size;
    uint8_t color;
    size_t count;                  /* of pixels in a rim; 0 if the dot is too wide to have one */
    ptrdiff_t steps[4];            /* for each way, the offset of the next pixel */
    ptrdiff_t rims[4][WIDEST_RIM]; /* for each way, the offsets of the rim's pixels from the centre */
    uint8_t over[COLOR_COUNT];     /* what each colour becomes when it is painted over */
};

/* Works out the rims of a brush. `centre` may be any vertex of the line, because the vertices are whole
 * pixels apart. */
static void shape_brush(struct brush *brush, const struct surface *surface, maze_point centre, int32_t size,
                        uint8_t color) {
    brush->size = size;
    brush->color = color;
    brush->count = 0;
    memset(brush->over, (int)color, sizeof brush->over);
    brush->over[WALL_COLOR] = WALL_COLOR;
    /* Counted in half pixels, the distances from the brush's centre to the centres of pixels are either all
     * odd or all even. */
    const int32_t parity = (centre.x + 1) % 2;
    const int32_t farthest = size - (size + parity) % 2;
    for (int32_t aside = -farthest; aside <= farthest && size < WIDEST_RIM; aside += 2) {
        int32_t ahead = farthest;
        while (ahead >= 0 && ahead * ahead + aside * aside > size * size)
            ahead -= 2;
        for (way_id way = NORTH; way <= WEST; way++) {
            const int32_t x = MOVES[way].dx ? MOVES[way].dx * ahead : aside;
            const int32_t y = MOVES[way].dy ? MOVES[way].dy * ahead : aside;
            brush->steps[way] = MOVES[way].dx + MOVES[way].dy * surface->stride;
            brush->rims[way][brush->count] = (x - parity) / 2 + (y - parity) / 2 * surface->stride;
        }
        brush->count += ahead >= 0;
    }
}

/* Moves the brush straight on from the pixel at its centre. The whole brush must stay on the surface. */
static inline void paint_rims(const struct brush *restrict brush, uint8_t *pixel, way_id way, int64_t steps) {
    for (; steps > 0; steps--) {
        pixel += brush->steps[way];
        for (size_t i = 0; i < brush->count; i++)
            pixel[brush->rims[way][i]] = brush->over[pixel[brush->rims[way][i]]];
    }
}

/* Drags the brush from one place, which it has already painted, to another. */
static void paint_line(const struct surface *surface, const struct brush *brush, maze_point from,
                       maze_point to) {
    const int64_t dx = (to.x - from.x) / 2;
    const int64_t dy = (to.y - from.y) / 2;
    const int64_t steps = MAX(MAX(dx, -dx), MAX(dy, -dy));
    const bool is_inside = MIN(MIN(from.x, to.x), MIN(from.y, to.y)) > brush->size &&
                           MAX(from.x, to.x) + brush->size < 2 * surface->width &&
                           MAX(from.y, to.y) + brush->size < 2 * surface->height;
    if (brush->count && is_inside && dx * dy == 0) {
        const way_id way = (way_id)((dx > 0) * EAST + (dy > 0) * SOUTH + (dx < 0) * WEST + (dy < 0) * NORTH);
        paint_rims(brush, surface_pixel(surface, from.x / 2, from.y / 2), way, steps);
        return;
    }
    for (int64_t step = 1; step <= steps; step++)
        paint_dot(surface,
                  (maze_point){from.x + 2 * (int32_t)(dx * step / steps),
                               from.y + 2 * (int32_t)(dy * step / steps), 0},
                  brush->size, brush->color);
}

static void paint_polyline(const struct surface *surface, const struct drawn_shape *shape) {
    const struct vector *vertices = shape->polyline.vertices;
    struct brush brush;
    maze_point last = in_half_pixels(vertices[0]);
    shape_brush(&brush, surface, last, (int32_t)shape->size, shape->color);
    for (size_t i = 0; i < shape->polyline.count; i++) {
        if (is_pen_up(vertices[i]))
            continue;
        const maze_point at = in_half_pixels(vertices[i]);
        if (i > 0 && !is_pen_up(vertices[i - 1]))
            paint_line(surface, &brush, last, at);
        else
            paint_dot(surface, at, brush.size, brush.color);
        last = at;
    }
}

/* ---- Lines and dots on an alpha layer ---- */

/* A pixel is its colour times ALPHA_LEVELS, plus its alpha. With so few levels, two colours over black and
 * white make only 16 in all, which a PNG stores in four bits. */
enum { FULL_ALPHA = 7, ALPHA_LEVELS = FULL_ALPHA + 1 };

/* Returns a pixel after a colour has been drawn on it. A pixel holds only one colour, so a new colour
 * replaces another only if it covers most of the pixel. The pixel then becomes opaque, so that the picture
 * does not show through between the two colours. */
static inline uint8_t covered(uint8_t pixel, unsigned color, unsigned alpha) {
    if (pixel == 0 || pixel / ALPHA_LEVELS == color)
        return (uint8_t)MAX(pixel, color * ALPHA_LEVELS + alpha);
    return 2 * alpha > FULL_ALPHA ? (uint8_t)(color * ALPHA_LEVELS + FULL_ALPHA) : pixel;
}

/* Draws a segment with round ends, which is a dot if its two ends are the same. */
static void stroke_alpha(const struct surface *layer, struct vector from, struct vector to, double width,
                         unsigned color) {
    assert(color < ALPHA_COLORS && width > 0);
    const bool has_hard_edges = layer->kind == HARD_ALPHA_SURFACE;
    /* The line misses any pixel whose centre is at least this far from it. */
    const double reach = has_hard_edges ? width / 2 : (width + 1) / 2;
    const int32_t left = (int32_t)MAX(MIN(from.x, to.x) - reach + 0.5, 0);
    const int32_t right = (int32_t)MIN(MAX(from.x, to.x) + reach + 0.5, layer->width);
    const int32_t bottom = (int32_t)MIN(MAX(from.y, to.y) + reach + 0.5, layer->height);
    const struct vector segment = vector_minus(to, from);
    const double inverse_square = dot_product(segment, segment) > 0 ? 1 / dot_product(segment, segment) : 0;
    for (int32_t y = (int32_t)MAX(MIN(from.y, to.y) - reach + 0.5, 0); y < bottom; y++) {
        uint8_t *row = surface_pixel(layer, 0, y);
        for (int32_t x = left; x < right; x++) {
            if (row[x] == color * ALPHA_LEVELS + FULL_ALPHA)
                continue;
            const struct vector centre = {x + 0.5, y + 0.5};
            const double along = dot_product(vector_minus(centre, from), segment) * inverse_square;
            const struct vector offset =
                vector_minus(centre, vector_moved(from, segment, MIN(MAX(along, 0), 1)));
            if (dot_product(offset, offset) >= reach * reach)
                continue;
            const double coverage = has_hard_edges ? 1 : reach - sqrt(dot_product(offset, offset));
            /* Taking a little off keeps full coverage within the highest level. */
            const unsigned alpha = (unsigned)(MIN(coverage, 1) * (double)ALPHA_LEVELS - 1e-9);
            if (alpha)
                row[x] = covered(row[x], color, alpha);
        }
    }
}

static inline uint8_t blend(uint8_t under, uint8_t over, unsigned alpha) {
    return (uint8_t)((under * (FULL_ALPHA - alpha) + over * alpha + FULL_ALPHA / 2) / FULL_ALPHA);
}

void alpha_blend_row(const struct surface *layer, const struct rgb palette[ALPHA_COLORS], int32_t y,
                     uint8_t *rgb) {
    const uint8_t *row = surface_pixel(layer, 0, y);
    for (int32_t x = alpha_skip_clear(layer, row, 0); x < layer->width;
         x = alpha_skip_clear(layer, row, x + 1)) {
        const struct rgb color = palette[row[x] / ALPHA_LEVELS];
        const unsigned alpha = row[x] % ALPHA_LEVELS;
        uint8_t *pixel = rgb + 3 * (size_t)x;
        pixel[0] = blend(pixel[0], color.red, alpha);
        pixel[1] = blend(pixel[1], color.green, alpha);
        pixel[2] = blend(pixel[2], color.blue, alpha);
    }
}

static void stroke_polyline(const struct surface *layer, const struct drawn_shape *shape) {
    const struct vector *vertices = shape->polyline.vertices;
    for (size_t i = 0; i < shape->polyline.count; i++) {
        const bool is_joined = i > 0 && !is_pen_up(vertices[i - 1]);
        if (!is_pen_up(vertices[i]))
            stroke_alpha(layer, vertices[is_joined ? i - 1 : i], vertices[i], shape->size, shape->color);
    }
}

/* ---- Text ---- */

/* The dots of a letter, without the spaces beside it and below it. */
enum { GLYPH_WIDTH = 5, GLYPH_HEIGHT = 7 };

/* The font has letters, digits and a few signs; any other character is blank. Letters are given in lower
 * case, and drawn as capitals. */
static bool letter_has_dot(char letter, int32_t x, int32_t y) {
    /* Each string is a character and then its rows from the top down, with a space before each row. */
    static const char *const glyphs[] = {
        "a .###. #...# #...# ##### #...# #...# #...#", "b ####. #...# #...# ####. #...# #...# ####.",
        "c .###. #...# #.... #.... #.... #...# .###.", "d ####. #...# #...# #...# #...# #...# ####.",
        "e ##### #.... #.... ####. #.... #.... #####", "f ##### #.... #.... ####. #.... #.... #....",
        "g .###. #...# #.... #.### #...# #...# .###.", "h #...# #...# #...# ##### #...# #...# #...#",
        "i .###. ..#.. ..#.. ..#.. ..#.. ..#.. .###.", "j ..### ...#. ...#. ...#. ...#. #..#. .##..",
        "k #...# #..#. #.#.. ##... #.#.. #..#. #...#", "l #.... #.... #.... #.... #.... #.... #####",
        "m #...# ##.## #.#.# #.#.# #...# #...# #...#", "n #...# ##..# ##..# #.#.# #..## #..## #...#",
        "o .###. #...# #...# #...# #...# #...# .###.", "p ####. #...# #...# ####. #.... #.... #....",
        "q .###. #...# #...# #...# #.#.# #..#. .##.#", "r ####. #...# #...# ####. #.#.. #..#. #...#",
        "s .#### #.... #.... .###. ....# ....# ####.", "t ##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..",
        "u #...# #...# #...# #...# #...# #...# .###.", "v #...# #...# #...# #...# .#.#. .#.#. ..#..",
        "w #...# #...# #...# #.#.# #.#.# ##.## #...#", "x #...# #...# .#.#. ..#.. .#.#. #...# #...#",
        "y #...# #...# .#.#. ..#.. ..#.. ..#.. ..#..", "z ##### ....# ...#. ..#.. .#... #.... #####",
        "0 .###. #...# #..## #.#.# ##..# #...# .###.", "1 ..#.. .##.. ..#.. ..#.. ..#.. ..#.. .###.",
        "2 .###. #...# ....# ..##. .#... #.... #####", "3 ####. ....# ....# .###. ....# ....# ####.",
        "4 ...#. ..##. .#.#. #..#. ##### ...#. ...#.", "5 ##### #.... ####. ....# ....# #...# .###.",
        "6 .###. #.... #.... ####. #...# #...# .###.", "7 ##### ....# ...#. ...#. ..#.. ..#.. ..#..",
        "8 .###. #...# #...# .###. #...# #...# .###.", "9 .###. #...# #...# .#### ....# ....# .###.",
        ". ..... ..... ..... ..... ..... .##.. .##..", ": ..... .##.. .##.. ..... .##.. .##.. .....",
        ", ..... ..... ..... ..... .##.. ..#.. .#...", "+ ..... ..#.. ..#.. ##### ..#.. ..#.. .....",
        "- ..... ..... ..... ##### ..... ..... .....",
    };
    assert(x >= 0 && y >= 0);
    if (x >= GLYPH_WIDTH || y >= GLYPH_HEIGHT)
        return false;
    for (size_t i = 0; i < COUNT_OF(glyphs); i++)
        if (glyphs[i][0] == letter)
            return glyphs[i][2 + (GLYPH_WIDTH + 1) * y + x] == '#';
    return false;
}

/* The width of some text in dots, without the space after its last letter. */
static int32_t text_width(const char *text) {
    return (int32_t)strlen(text) * LETTER_WIDTH - 1;
}

/* Paints each dot of the font as a square of `dot` pixels a side, and cuts the text off at `most_width`. */
static void paint_text(const struct surface *surface, const char *text, maze_point corner, int32_t dot,
                       int32_t most_width, uint8_t color) {
    const int32_t columns = MIN(text_width(text), most_width / dot);
    for (int32_t y = 0; y < GLYPH_HEIGHT; y++)
        for (int32_t x = 0; x < columns; x++)
            if (letter_has_dot(text[x / LETTER_WIDTH], x % LETTER_WIDTH, y))
                surface_fill(surface, corner.x + x * dot, corner.y + y * dot, dot, dot, color);
}

/* ---- Badges ---- */

/* The pixels that a badge fills. */
struct badge_area {
    int32_t left, top, side;
};

/* The colour of a round or pointed badge at a place in BADGE_UNITS, or COLOR_COUNT if the place
 * is outside it. */
static unsigned badge_color_at(const struct drawn_shape *shape, int32_t x, int32_t y) {
    const unsigned outline = shape->badge.outline;
    const int32_t distance_squared = x * x + y * y;
    if (outline == RING && distance_squared < RING_HOLE_RADIUS * RING_HOLE_RADIUS)
        return FLOOR_COLOR;
    if (outline == DISC || outline == RING)
        return distance_squared <= DISC_RADIUS * DISC_RADIUS ? shape->color : COLOR_COUNT;
    maze_point corners[4];
    const size_t count = badge_corners(outline, corners);
    for (size_t i = 0; i < count; i++) {
        const maze_point from = corners[i];
        const maze_point to = corners[(i + 1) % count];
        const bool is_outside_edge = (to.x - from.x) * (y - from.y) < (to.y - from.y) * (x - from.x);
        if (is_outside_edge)
            return COLOR_COUNT;
    }
    return shape->color;
}

static void paint_outline(const struct surface *surface, const struct drawn_shape *shape,
                          struct badge_area area) {
    enum { SMALLEST_OUTLINE = 5 }; /* in fewer pixels, one outline cannot be told from another */
    enum { HALF = BADGE_UNITS / 2 };
    if (shape->badge.outline == SQUARE || area.side < SMALLEST_OUTLINE) {
        surface_fill(surface, area.left, area.top, area.side, area.side, shape->color);
        return;
    }
    for (int32_t y = 0; y < area.side; y++) {
        for (int32_t x = 0; x < area.side; x++) {
            const unsigned color = badge_color_at(shape, (BADGE_UNITS * x + HALF) / area.side - HALF,
                                                  (BADGE_UNITS * y + HALF) / area.side - HALF);
            if (color != COLOR_COUNT)
                *surface_pixel(surface, area.left + x, area.top + y) = (uint8_t)color;
        }
    }
}

/* The text takes about three fifths of the badge, and is left out if it does not fit. It is white, because
 * anything dark would be read back as a wall. */
static void paint_badge_text(const struct surface *surface, const char *text, struct badge_area area) {
    const int32_t extent = MAX(text_width(text), GLYPH_HEIGHT);
    const int32_t dot = MAX(area.side * 3 / 5 / extent, 1);
    const maze_point corner = {area.left + (area.side - dot * text_width(text)) / 2,
                               area.top + (area.side - dot * GLYPH_HEIGHT) / 2, 0};
    if (extent + 2 <= area.side)
        paint_text(surface, text, corner, dot, area.side, FLOOR_COLOR);
}

/* The tag is a box with a margin of one dot around its number, and is left out if it does not fit. */
static void paint_tag(const struct surface *surface, uint32_t number, struct badge_area area) {
    enum { DOTS_ACROSS_BADGE = 28 }; /* which makes the tag about a third as high as the badge */
    char text[sizeof "4294967295"];
    snprintf(text, sizeof text, "%u", (unsigned)number);
    const int32_t dot = area.side / DOTS_ACROSS_BADGE;
    const int32_t width = dot * (text_width(text) + 2);
    const int32_t left = area.left + area.side - width;
    if (!dot || width > area.side)
        return;
    surface_fill(surface, left, area.top, width, dot * (GLYPH_HEIGHT + 2), STOP_COLOR);
    paint_text(surface, text, (maze_point){left + dot, area.top + dot, 0}, dot, width, FLOOR_COLOR);
}

static void paint_badge(const struct surface *surface, const struct drawn_shape *shape) {
    const struct badge_area area = {(int32_t)(shape->at.x - shape->size / 2),
                                    (int32_t)(shape->at.y - shape->size / 2), (int32_t)shape->size};
    assert(area.left >= 0 && area.top >= 0 && area.left < surface->width && area.top < surface->height);
    paint_outline(surface, shape, area);
    if (shape->badge.text[0])
        paint_badge_text(surface, shape->badge.text, area);
    if (shape->badge.number)
        paint_tag(surface, shape->badge.number, area);
}

/* ---- The whole list ---- */

void raster_draw(const struct surface *surface, const struct display_list *list) {
    const bool is_alpha = surface->kind != PALETTE_SURFACE;
    for (const struct drawn_shape *shape = list->shapes.items; shape != LIST_END(&list->shapes); shape++) {
        assert(!is_alpha || shape->kind != DRAWN_BADGE);
        switch (shape->kind) {
        case DRAWN_POLYLINE:
            if (is_alpha)
                stroke_polyline(surface, shape);
            else
                paint_polyline(surface, shape);
            break;
        case DRAWN_DOT:
            if (is_alpha)
                stroke_alpha(surface, shape->at, shape->at, shape->size, shape->color);
            else
                paint_dot(surface, in_half_pixels(shape->at), (int32_t)shape->size, shape->color);
            break;
        case DRAWN_BADGE:
            paint_badge(surface, shape);
            break;
        case DRAWN_TEXT:
            paint_text(surface, shape->text.letters,
                       (maze_point){(int32_t)shape->at.x, (int32_t)shape->at.y, 0}, (int32_t)shape->size,
                       shape->text.most_width,
                       (uint8_t)(is_alpha ? shape->color * ALPHA_LEVELS + FULL_ALPHA : shape->color));
            break;
        }
    }
}

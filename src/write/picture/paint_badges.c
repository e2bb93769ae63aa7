#include "write/picture/paint_badges.h"

#include "write/picture/badges.h"
#include "write/picture/font.h"

#include <stdio.h>

/* The pixels of a bin's floor. */
struct square {
    int32_t left, top, side;
};

/* The colour of a badge at a place that is given in hundredths of its bin from the middle, or COLOR_COUNT. */
static unsigned color_at(const struct badge *badge, int32_t x, int32_t y) {
    const int32_t square = x * x + y * y;
    if (badge->shape == SQUARE)
        return badge->color;
    if (badge->shape == DISC || badge->shape == RING)
        return square > 48 * 48                           ? COLOR_COUNT
               : badge->shape == RING && square < 24 * 24 ? FLOOR_COLOR
                                                          : badge->color;
    maze_point corners[4];
    const size_t count = badge_corners(badge->shape, corners);
    for (size_t i = 0; i < count; i++) {
        const maze_point from = corners[i];
        const maze_point to = corners[(i + 1) % count];
        if ((to.x - from.x) * (y - from.y) < (to.y - from.y) * (x - from.x))
            return COLOR_COUNT;
    }
    return badge->color;
}

static void paint_shape(const struct painter *painter, const struct badge *badge, struct square floor) {
    enum { SMALLEST_SHAPE = 5 };
    for (int32_t y = 0; y < floor.side; y++) {
        for (int32_t x = 0; x < floor.side; x++) {
            const unsigned color =
                floor.side < SMALLEST_SHAPE
                    ? badge->color
                    : color_at(badge, (100 * x + 50) / floor.side - 50, (100 * y + 50) / floor.side - 50);
            if (color != COLOR_COUNT)
                *pixel_at(painter, floor.left + x, floor.top + y) = (uint8_t)color;
        }
    }
}

/* In dots, without the spaces after it. */
enum { TEXT_HEIGHT = LETTER_HEIGHT - 2 };

static int32_t text_width(const char *text) {
    return (int32_t)strlen(text) * LETTER_WIDTH - 1;
}

/* White, since anything dark would read back as a wall. */
static void paint_text(const struct painter *painter, const char *text, int32_t left, int32_t top,
                       int32_t dot) {
    for (int32_t y = 0; y < TEXT_HEIGHT; y++)
        for (int32_t x = 0; x < text_width(text); x++)
            if (letter_has_dot(text[x / LETTER_WIDTH], x % LETTER_WIDTH, y))
                fill(painter, left + x * dot, top + y * dot, dot, dot, FLOOR_COLOR);
}

static void paint_label(const struct painter *painter, const char *text, struct square floor) {
    const int32_t extent = MAX(text_width(text), TEXT_HEIGHT);
    const int32_t dot = MAX(floor.side * 3 / 5 / extent, 1);
    if (extent + 2 <= floor.side)
        paint_text(painter, text, floor.left + (floor.side - dot * text_width(text)) / 2,
                   floor.top + (floor.side - dot * TEXT_HEIGHT) / 2, dot);
}

/* A tag at the top right. */
static void paint_number(const struct painter *painter, uint32_t number, struct square floor) {
    enum { SIDE_A_DOT = 28 };
    char text[12];
    snprintf(text, sizeof text, "%u", (unsigned)number);
    const int32_t dot = floor.side / SIDE_A_DOT;
    const int32_t width = dot * (text_width(text) + 2);
    if (!dot || width > floor.side)
        return;
    fill(painter, floor.left + floor.side - width, floor.top, width, dot * (TEXT_HEIGHT + 2), STOP_COLOR);
    paint_text(painter, text, floor.left + floor.side - width + dot, floor.top + dot, dot);
}

void paint_badges(const struct painter *painter) {
    const struct scene *scene = painter->scene;
    const struct panel *panel = painter->panel;
    for (const struct badge *badge = panel->badges.items; badge != LIST_END(&panel->badges); badge++) {
        const struct square floor = {badge->bin.x * scene->scale + scene->wall_width,
                                     badge->bin.y * scene->scale + scene->wall_width,
                                     scene->scale - scene->wall_width};
        paint_shape(painter, badge, floor);
        paint_label(painter, badge->text, floor);
        if (badge->number)
            paint_number(painter, badge->number, floor);
    }
}

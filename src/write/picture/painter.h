/* What the files that paint a frame share. */
#ifndef PICTURE_PAINTER_H
#define PICTURE_PAINTER_H

#include "write/picture/scene.h"

/* The part of a canvas that belongs to one panel. Coordinates count from the top left of its maze. */
struct painter {
    const struct scene *scene;
    const struct panel *panel;
    uint8_t *canvas;
    int32_t width, height; /* of the panel's maze */
};

static inline uint8_t *pixel_at(const struct painter *painter, int32_t x, int32_t y) {
    return painter->canvas + (size_t)(painter->panel->top + y) * (size_t)painter->scene->width +
           (size_t)(painter->panel->left + x);
}

static inline void fill(const struct painter *painter, int32_t x, int32_t y, int32_t width, int32_t height,
                        enum palette_color color) {
    assert(painter->panel->left + x >= 0 && painter->panel->left + x + width <= painter->scene->width);
    assert(painter->panel->top + y >= 0 && painter->panel->top + y + height <= painter->scene->height);
    for (int32_t row = y; row < y + height; row++)
        memset(pixel_at(painter, x, row), (int)color, (size_t)width);
}

/* The middle of a bin. It is in half pixels, because it may fall on a pixel or between two. */
static inline maze_point middle_of(const struct scene *scene, int32_t x, int32_t y) {
    return (maze_point){(2 * x + 1) * scene->scale + scene->wall_width,
                        (2 * y + 1) * scene->scale + scene->wall_width, 0};
}

#endif

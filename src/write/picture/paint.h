/* Turns a frame of a scene into pixels. A canvas has an enum palette_color in a byte for each pixel, row by
 * row. */
#ifndef PICTURE_PAINT_H
#define PICTURE_PAINT_H

#include "write/picture/scene.h"

/* A blank canvas in the writer's scratch, or NULL when memory runs out. */
uint8_t *new_canvas(const struct scene *scene);
/* Paints every panel afresh, so one canvas can serve for all the frames. */
void paint_frame(const struct scene *scene, unsigned frame, uint8_t *canvas);

#endif

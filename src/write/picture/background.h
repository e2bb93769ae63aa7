/* The maze itself, as a colour for each bin of a scene. */
#ifndef PICTURE_BACKGROUND_H
#define PICTURE_BACKGROUND_H

#include "write/picture/scene.h"

/* Fills in the background of a scene that has been laid out. False when memory runs out. */
bool scene_fill_background(struct scene *scene);

#endif

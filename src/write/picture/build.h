/* Makes the scene that shows a report. */
#ifndef PICTURE_BUILD_H
#define PICTURE_BUILD_H

#include "write/picture/scene.h"

/* The report must be of a grid. The scene lives in the writer's scratch. False, with the writer's error set,
 * if the picture would be too large, a search cannot be recorded, or memory runs out. */
bool scene_build(struct scene *scene, maze_writer *writer, const struct report *report, enum medium medium);

#endif

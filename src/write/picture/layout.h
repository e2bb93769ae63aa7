/* How large a scene is, and where its panels go. */
#ifndef PICTURE_LAYOUT_H
#define PICTURE_LAYOUT_H

#include "write/picture/scene.h"

/* Sets the sizes of a scene that has its medium and its panels, and the place of each panel. False, with the
 * writer's error set, if the picture would be too large. */
bool scene_lay_out(struct scene *scene);
/* Makes a scene that has only the layout of a lone still picture, and no panels. It fails in the same way. */
bool scene_measure(struct scene *scene, maze_writer *writer, const maze *m);

#endif

/* A route with errands may come back the way that it went. If there is room, it is drawn keeping to the
 * right, as traffic does, so that it can be followed out and back. */
#ifndef PICTURE_LANES_H
#define PICTURE_LANES_H

#include "write/picture/scene.h"

/* Moves the panel's points into lanes, if it needs them. False when memory runs out. */
bool panel_choose_lanes(const struct scene *scene, struct panel *panel);

#endif

/* When each thing in a scene appears. A panel plays its search first and its path afterwards. Ping's path
 * grows from its midpoints, and any other from its start. */
#ifndef PICTURE_TIMELINE_H
#define PICTURE_TIMELINE_H

#include "write/picture/scene.h"

/* Lists the points of each panel's path, and gives everything its frame. Each panel must have its result, and
 * its record if the search is shown; this reorders the record's midpoints. False when memory runs out. */
bool scene_plan_timeline(struct scene *scene);

#endif

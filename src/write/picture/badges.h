/* What a picture shows of a puzzle. A key is a disc and its door a square, in one colour and with its letter.
 * Two portals are rings of one colour, an arrow is a triangle, and an item or a via is a diamond with its
 * number. */
#ifndef PICTURE_BADGES_H
#define PICTURE_BADGES_H

#include "write/picture/scene.h"

/* Lists a panel's badges, and finds its cheapest bins. False when memory runs out. */
bool panel_show_rules(const struct scene *scene, struct panel *panel);

/* The corners of a badge that is neither round nor square, clockwise, in hundredths of a bin from its middle.
 * Returns how many. */
size_t badge_corners(unsigned shape, maze_point corners[4]);

#endif

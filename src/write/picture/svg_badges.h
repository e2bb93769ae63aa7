/* The badges of badges.h in an SVG, in units of one bin. */
#ifndef PICTURE_SVG_BADGES_H
#define PICTURE_SVG_BADGES_H

#include "write/picture/scene.h"

void svg_put_badge(struct out *out, const struct badge *badge);

#endif

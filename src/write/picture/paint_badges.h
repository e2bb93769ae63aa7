/* Paints the badges of badges.h. */
#ifndef PICTURE_PAINT_BADGES_H
#define PICTURE_PAINT_BADGES_H

#include "write/picture/painter.h"

void paint_badges(const struct painter *painter);

#endif

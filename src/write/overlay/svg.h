/* An overlay as an SVG: the user's picture is embedded as a PNG, and the line and the dots are shapes. */
#ifndef OVERLAY_SVG_H
#define OVERLAY_SVG_H

#include "write/overlay/overlay.h"

/* False only if memory runs out. */
bool overlay_write_svg(const struct overlay *overlay);

#endif

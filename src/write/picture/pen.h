/* How thickly the path and its ends are drawn. */
#ifndef PICTURE_PEN_H
#define PICTURE_PEN_H

#include "write/picture/scene.h"

/* Widths in pixels. */
struct pen {
    int32_t path;
    int32_t halo; /* a wider line beneath the path that makes it stand out; 0 for none */
    int32_t end;  /* the dots at the start and the goals */
    int32_t lane; /* how far a lane is from the middle of a bin */
    enum palette_color halo_color;
};

struct pen pen_for(const struct scene *scene, const struct panel *panel);

#endif

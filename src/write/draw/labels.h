/* The labels of the reading format, which give each likely end as the X,Y to paste into --start or --goal. */
#ifndef WRITE_DRAW_LABELS_H
#define WRITE_DRAW_LABELS_H

#include "write/draw/scene.h"

struct label_style {
    double dot_diameter; /* of the dots that the labels stand beside */
    uint8_t paper, ink;  /* places in the palette */
};

/* Adds a label for each of the cells, once. A picture that is too small to hold a label gets none. */
void labels_add(struct display_list *display, const struct scene *layout, const node_list *cells,
                struct label_style style);

#endif

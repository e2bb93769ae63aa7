/* Draws a maze from model_corridors in each text dialect. */
#ifndef SUPPORT_STYLES_H
#define SUPPORT_STYLES_H

#include "support/model.h"

struct style {
    const char *name;
    void (*draw)(struct text *text, const struct model *model, const struct style *style);
    const char *parts[5]; /* what these are depends on `draw` */
    int across, down;     /* characters a cell, or 0 if walls are cells too */
    bool has_no_marks;    /* so its ends are the first and last cells */
};

extern const struct style STYLES[];
extern const size_t STYLE_COUNT;

const struct style *style_named(const char *name);
struct text drawn_in(const struct style *style, const struct model *model);

#endif

/* The answer drawn over the picture that the maze was read from.
 *
 * overlay.c plans it, with the line from midline.c and the colours from inks.c. For a PNG it inks a film and
 * lays that over each row of the picture; svg.c writes the same shapes as text. */
#ifndef OVERLAY_OVERLAY_H
#define OVERLAY_OVERLAY_H

#include "write/overlay/inks.h"
#include "write/overlay/spot.h"
#include "write/picture/png_file.h"
#include "write/writer.h"

/* Places and sizes are in cells, which are the pixels of the user's picture. */
struct overlay {
    bool is_wanted; /* if not, the maze is to be drawn afresh as a scene, and nothing else here is set */
    maze_writer *writer;
    const maze *maze;
    const struct result *result;
    int32_t scale; /* pixels along the side of a cell, in what is written */
    bool is_exact; /* the passages have no room for a smooth line, so it runs through the path's own cells */
    spot_list line;
    double line_width, dot_width;
    struct inks inks;
};

/* These are false, with the writer's error set, if the picture is too large or memory runs out. */
bool overlay_plan(struct overlay *overlay, maze_writer *writer, const struct report *report);
bool overlay_write_png(const struct overlay *overlay);

#endif

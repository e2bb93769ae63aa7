/* An overlay is the route drawn over the picture that the maze was read from: a line, with a dot at each end
 * and at each via. */
#ifndef WRITE_DRAW_OVERLAY_H
#define WRITE_DRAW_OVERLAY_H

#include "codec/encoder.h"
#include "write/draw/scene.h"

struct overlay {
    bool is_wanted; /* if false, the maze is to be drawn afresh as a scene */
    bool
        is_left_to_scene; /* the scene will look the same as the picture, and is to stand in for an overlay */
    bool is_exact; /* the passages have no room for a smooth line, so it runs through the path's own cells */
    struct scene layout; /* gives only the sizes */
    struct rgb palette[ALPHA_COLORS];
    struct display_list display;
};

/* Decides whether a report is to be drawn as an overlay, and if so lists its shapes. Returns false, with the
 * writer's error set, if the picture is too large or memory runs out. */
bool overlay_plan(struct overlay *overlay, maze_writer *writer, const struct report *report);
/* Each of these writes a whole file, and returns false when memory runs out. */
bool overlay_write_png(const struct overlay *overlay);
bool overlay_write_svg(const struct overlay *overlay);

/* A PNG or a GIF of a scene's size, whose bytes go to the writer's output. */
static inline struct image_file image_file_of(const struct scene *scene) {
    maze_writer *writer = scene->writer;
    return (struct image_file){&writer->scratch, out_sink, &writer->out, scene->width, scene->height, false};
}

#endif

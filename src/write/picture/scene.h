/* A scene is what every kind of picture shows: a panel for each search, and when each thing in it appears.
 *
 *     layout.c  sizes it for its medium      scene.c  fills it in
 *     paint.c   turns a frame into pixels    png.c, gif.c, terminal.c and svg.c  write it out */
#ifndef PICTURE_SCENE_H
#define PICTURE_SCENE_H

#include "engine/record.h"
#include "write/picture/palette.h"
#include "write/writer.h"

#include <math.h>

/* A spot is a cell or, where the maze is too large for that, a square of them. */

enum bead_kind { PLAIN_BEAD, MIDPOINT_BEAD, MEETING_BEAD };

/* A spot on the path. */
struct bead {
    int32_t x, y;
    uint16_t frame;
    uint8_t kind;
    bool is_joined; /* to the one before, as it is unless it is the first or on another floor */
};

struct panel {
    char labels[2][64];
    int32_t left, top; /* of its maze, in pixels */
    const struct result *result;
    struct record record; /* with a visit for each spot, or no visits if the search is not shown */
    LIST(struct bead) beads;
    unsigned path_frame; /* where the search ends */
};

enum medium { STILL, FILM, SCREEN, TEXT };

struct scene {
    maze_writer *writer;
    const maze *maze;
    enum medium medium;
    maze_point size; /* in cells, with the floors laid side by side */
    int32_t floors_across, floor_gap;
    int32_t shrink;        /* cells along the side of a spot */
    int32_t columns, rows; /* of spots */
    int32_t scale, line;   /* pixels along the side of a spot, and across a wall that runs between two */
    int32_t letter_scale, label_height, label_width;
    int32_t width, height;
    uint8_t *ground; /* a colour for each spot */
    struct panel *panels;
    size_t panel_count;
    unsigned last_frame;
    double pace; /* time a frame */
};

/* Its memory is the writer's scratch. */
bool scene_build(struct scene *scene, maze_writer *writer, const struct report *report, enum medium medium);
bool scene_lay_out(struct scene *scene);
enum color spot_color(const struct scene *scene, const struct panel *panel, size_t spot, unsigned frame);

static inline maze_point spot_of(const struct scene *scene, maze_point cell) {
    if (cell.z) {
        cell.x += cell.z % scene->floors_across * (scene->maze->grid.width + scene->floor_gap);
        cell.y += cell.z / scene->floors_across * (scene->maze->grid.height + scene->floor_gap);
    }
    return scene->shrink == 1 ? (maze_point){cell.x, cell.y, 0}
                              : (maze_point){cell.x / scene->shrink, cell.y / scene->shrink, 0};
}

static inline size_t spot_index(const struct scene *scene, maze_point spot) {
    return (size_t)spot.y * (size_t)scene->columns + (size_t)spot.x;
}

/* Whether the path changes floor here. */
static inline bool is_stair(const struct panel *panel, size_t bead) {
    return (bead && !panel->beads.items[bead].is_joined) ||
           (bead + 1 < panel->beads.count && !panel->beads.items[bead + 1].is_joined);
}

/* Whether a wall runs along the west or the north of a spot, which may lie just past the last. */
static inline bool has_line(const struct scene *scene, int32_t x, int32_t y, way_id side) {
    const struct grid *grid = &scene->maze->grid;
    const node_id node = grid_node_xy(grid, x, y);
    return side == WEST ? !bit_at(grid->east, node - 1) : !bit_at(grid->south, node - grid->stride);
}

/* The widths of the path, of the halo that sets it off, and of the dots at its ends, in pixels. */
struct pen {
    int32_t path, halo, end;
    enum color halo_color;
};

struct pen pen_for(const struct scene *scene, const struct panel *panel);

/* A colour for each pixel. NULL when memory runs out. */
uint8_t *new_canvas(const struct scene *scene);
void paint_frame(const struct scene *scene, unsigned frame, uint8_t *canvas);

/* font.c */

enum { LETTER_WIDTH = 6, LETTER_HEIGHT = 9 };

bool letter_has_dot(char letter, int32_t x, int32_t y);

#endif

/* A scene is what every kind of picture shows: a panel for each search, and the frame in which each thing
 * appears. A still picture is its last frame.
 *
 * build.c makes a scene with the help of layout.c, background.c, timeline.c, lanes.c and badges.c. paint.c
 * turns a frame into pixels for png.c, gif.c and terminal.c, while svg.c and the maze format read the scene
 * directly.
 *
 * A scene is measured in bins. A bin is one cell or, if the maze is too large to show every cell, a square of
 * cells that is drawn in one colour. */
#ifndef PICTURE_SCENE_H
#define PICTURE_SCENE_H

#include "engine/record.h"
#include "maze/picture.h"
#include "write/writer.h"

/* Ping splits a path at midpoints. The first is where its waves from the start and from the goal met. */
enum point_kind { PLAIN_POINT, FIRST_MIDPOINT, LATER_MIDPOINT };

/* A later midpoint is highlighted for this many frames when it appears. */
enum { HIGHLIGHT_FRAMES = 2 };

/* The path is drawn as a line through these points. */
struct path_point {
    int32_t x, y;          /* in bins */
    uint16_t frame;        /* in which it appears */
    uint8_t kind;          /* an enum point_kind */
    bool is_joined;        /* to the point before; false for the first point, a change of floor and a leap */
    int8_t lane_x, lane_y; /* from -1 to 1: which way it is moved off the middle of its bin */
};

/* A key, a door, a portal, an arrow or a stop. */
enum badge_shape { DISC, SQUARE, RING, DIAMOND, FIRST_POINTER /* and one more for each way after north */ };

struct badge {
    maze_point bin;
    uint8_t shape, color;
    char text[12];   /* in the letters of font.h */
    uint32_t number; /* a key's place in the order of the stops, from 1, for its corner; otherwise 0 */
};

enum { LABEL_LINES = 2, NEVER_FRAME = UINT8_MAX };

/* One copy of the maze, with one search drawn on it. */
struct panel {
    char labels[LABEL_LINES][64];
    int32_t left, top; /* of its maze, in pixels */
    const struct result *result;
    struct record record; /* with a visit for each bin, or no visits if the search is not shown */
    /* If there are visits, for each bin: the frames in which it is queued and explored, and its colour then.
     */
    uint8_t *queued_frames, *explored_frames, *explored_colors;
    uint8_t *abandoned_frames; /* the same, if the record has any such bin */
    uint8_t *is_cheapest;      /* a bit for each bin that is on some cheapest path, if those were asked for */
    LIST(struct path_point) points;
    bool has_lanes; /* the path keeps to the right, so that its way out can be told from its way back */
    LIST(struct badge) badges;
    unsigned search_end_frame; /* the path begins to appear in this frame */
};

/* What the scene is for, which decides its size. TEXT is the maze format, which takes only the colours. */
enum medium { STILL_IMAGE, ANIMATED_IMAGE, TERMINAL, TEXT };

struct scene {
    maze_writer *writer;
    const maze *maze;
    enum medium medium;
    struct panel *panels;
    size_t panel_count;

    /* layout.c sets these. */
    maze_point size;                   /* in cells, with the floors laid side by side */
    int32_t floors_across;             /* floors in each row of floors */
    int32_t floor_gap;                 /* cells between two floors */
    int32_t bin_side;                  /* cells along the side of a bin */
    int32_t columns, rows;             /* of bins */
    int32_t scale;                     /* pixels along the side of a bin */
    int32_t wall_width;                /* pixels across a thin wall between two cells; 0 if none is drawn */
    int32_t letter_scale;              /* pixels for each dot of the font; 0 if no label is painted */
    int32_t label_width, label_height; /* in pixels; the height is 0 if there are no labels */
    int32_t width, height;             /* of the whole picture, in pixels */

    /* background.c sets this. */
    uint8_t *background; /* the colour of each bin before any search reaches it */

    /* timeline.c sets these. */
    unsigned last_frame;
    double cells_per_frame; /* that each search explores */
};

/* The colours of `count` bins in a frame, leaving aside the path and its ends. */
void bin_colors(const struct scene *scene, const struct panel *panel, size_t first, size_t count,
                unsigned frame, uint8_t *restrict colors);

static inline enum palette_color bin_color(const struct scene *scene, const struct panel *panel, size_t bin,
                                           unsigned frame) {
    uint8_t color = 0;
    bin_colors(scene, panel, bin, 1, frame, &color);
    return color;
}

/* The column and row of the bin that shows a cell. */
static inline maze_point bin_of(const struct scene *scene, maze_point cell) {
    if (cell.z) {
        cell.x += cell.z % scene->floors_across * (scene->maze->grid.width + scene->floor_gap);
        cell.y += cell.z / scene->floors_across * (scene->maze->grid.height + scene->floor_gap);
    }
    /* Most scenes have a bin for each cell, and can skip two divisions. */
    if (scene->bin_side == 1)
        return (maze_point){cell.x, cell.y, 0};
    return (maze_point){cell.x / scene->bin_side, cell.y / scene->bin_side, 0};
}

static inline maze_point bin_of_node(const struct scene *scene, node_id node) {
    return bin_of(scene, point_of_node(scene->maze, node));
}

static inline size_t bin_count(const struct scene *scene) {
    return (size_t)scene->columns * (size_t)scene->rows;
}

/* Bins are numbered in reading order. */
static inline size_t bin_index(const struct scene *scene, maze_point bin) {
    assert(bin.x >= 0 && bin.x < scene->columns && bin.y >= 0 && bin.y < scene->rows);
    return (size_t)bin.y * (size_t)scene->columns + (size_t)bin.x;
}

/* Sets the bin that a walker stands in. False if there is none to be seen in that frame. */
bool find_walker(const struct scene *scene, const struct panel *panel, unsigned frame, maze_point *bin);

/* Whether the path leaps to or from the point with this index: between floors, portals or joined edges. */
static inline bool leaps_at(const struct panel *panel, size_t index) {
    return (index > 0 && !panel->points.items[index].is_joined) ||
           (index + 1 < panel->points.count && !panel->points.items[index + 1].is_joined);
}

/* Whether a thin wall runs along the WEST or the NORTH side of a cell. To ask about the east and south edges
 * of the maze, give the cell just beyond them. */
static inline bool has_thin_wall(const struct scene *scene, int32_t x, int32_t y, way_id side) {
    const struct grid *grid = &scene->maze->grid;
    assert(grid->east && scene->bin_side == 1 && (side == WEST || side == NORTH));
    const node_id node = grid_node_xy(grid, x, y);
    return side == WEST ? !bit_at(grid->east, node - 1) : !bit_at(grid->south, node - grid->stride);
}

#endif

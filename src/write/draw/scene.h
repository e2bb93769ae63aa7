/* A scene is a maze drawn afresh, as opposed to an overlay on the user's own picture. It has a panel for each
 * search, and knows the frame in which each thing appears. A still picture is its last frame.
 *
 * A scene is measured in bins. A bin is one cell or, if the maze is too large to show every cell, a square of
 * cells that is drawn in one colour.
 *
 * scene.c builds a scene, with layout.c for its sizes, timeline.c for its frames and legend.c for the legend
 * of a comparison. frame.c draws a frame: the grid of bins first, and over that a display list of shapes. */
#ifndef WRITE_DRAW_SCENE_H
#define WRITE_DRAW_SCENE_H

#include "engine/record.h"
#include "write/draw/shapes.h"

/* Ping splits a path at midpoints. The first midpoint is where its searches from the start and from
 * the goal met. */
enum point_kind { PLAIN_POINT, FIRST_MIDPOINT, LATER_MIDPOINT };

/* A later midpoint is highlighted for this many frames when it appears. */
enum { HIGHLIGHT_FRAMES = 2 };

/* The path is drawn as a line through these points. */
struct path_point {
    int32_t x, y;          /* in bins */
    uint16_t frame;        /* the frame in which the point appears */
    uint8_t kind;          /* an enum point_kind */
    bool is_joined;        /* to the point before; false at the start and after a jump */
    int8_t lane_x, lane_y; /* from -1 to 1: the direction of its lane from the bin's centre */
};

enum { LABEL_LINES = 2, NEVER_FRAME = UINT8_MAX };

/* One copy of the maze, with one search drawn on it. */
struct panel {
    char labels[LABEL_LINES][64];
    int32_t left, top; /* of its maze, in pixels */
    const struct result *result;
    struct record record; /* with a visit for each bin, or no visits if the search is not shown */
    /* If the record has visits, these give for each bin the frame in which it is queued, the frame in which
     * it is explored, and its colour once explored. */
    uint8_t *queued_frames, *explored_frames, *explored_colors;
    uint8_t *abandoned_frames; /* the frame in which each bin is abandoned, or NULL if none is */
    uint8_t *is_cheapest;      /* a bit for each bin on any cheapest path, or NULL */
    LIST(struct path_point) points;
    bool has_lanes; /* the path keeps to the right, so that its way out and its way back are apart */
    LIST(struct drawn_shape) badges;
    unsigned search_end_frame; /* the path begins to appear in this frame */
};

/* What a scene is for, which decides its size. VECTOR_IMAGE is an SVG. TEXT is the maze format, which uses
 * only the colours of the bins. */
enum medium { STILL_IMAGE, VECTOR_IMAGE, ANIMATED_IMAGE, TERMINAL_PREVIEW, TERMINAL_ANIMATION, TEXT };

static inline bool is_still_image(enum medium medium) {
    return medium == STILL_IMAGE || medium == VECTOR_IMAGE;
}

static inline bool is_terminal(enum medium medium) {
    return medium == TERMINAL_PREVIEW || medium == TERMINAL_ANIMATION;
}

static inline bool is_animated(enum medium medium) {
    return medium == ANIMATED_IMAGE || medium == TERMINAL_ANIMATION;
}

/* The side of an end's cell on which an unsolved maze has its entrance or its exit. */
struct doorway {
    maze_point cell;
    way_id side;
};

struct scene {
    maze_writer *writer;
    const maze *maze;
    enum medium medium;
    struct panel *panels;
    size_t panel_count;
    bool is_comparison; /* the panels have labels */
    bool is_worksheet;  /* an unsolved maze with a margin, for printing */

    /* layout.c sets these. */
    maze_point origin;     /* the cell at the top left, which is 0,0 unless a robot's map is cropped */
    maze_point size;       /* in cells, with the floors laid side by side */
    int32_t floors_across; /* floors in each row of floors */
    int32_t floor_gap;     /* cells between two floors */
    int32_t bin_side;      /* cells along the side of a bin */
    int32_t columns, rows; /* of bins */
    int32_t scale;         /* pixels along the side of a bin */
    int32_t wall_width;    /* pixels across a thin wall between two cells; 0 if none is drawn */
    int32_t letter_scale;  /* pixels for each dot of the font; 0 if no label is painted */
    int32_t label_width, label_height; /* in pixels; the height is 0 if there are no labels */
    int32_t width, height;             /* of the whole picture, in pixels */

    /* scene.c sets these. */
    uint8_t *background; /* the colour of each bin before any search reaches it */
    bool has_doorways;   /* arrows in the margin mark the ends, which lie in the outer wall or beside it */
    struct doorway doorways[2]; /* by enum side */

    /* A format sets this if the scene stands in for an overlay, and so is to have its wider halo. */
    bool is_like_overlay;

    /* What lies around the panels, measured from the top left of the whole picture: a comparison's legend, or
     * a worksheet's arrows or the line along the edge of its maze. */
    struct display_list surround;
    struct vector edge[5];

    /* timeline.c sets these. */
    unsigned last_frame;
    double cells_per_frame; /* how many cells each search explores in a frame */

    /* frame.c fills these afresh for each panel of each frame. */
    struct display_list display;
    vector_list vertices; /* of the path's polyline */
};

static inline int32_t divided_up(int32_t a, int32_t b) {
    assert(b > 0);
    return (a + b - 1) / b;
}

/* ---- Bins ---- */

/* The column and row of the bin that shows a cell. */
static inline maze_point bin_of(const struct scene *scene, maze_point cell) {
    cell.x -= scene->origin.x;
    cell.y -= scene->origin.y;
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

/* The centre of a bin's floor, in pixels from the top left of the panel's maze. */
static inline struct vector bin_centre(const struct scene *scene, maze_point bin) {
    const double shift = scene->wall_width / 2.0;
    return (struct vector){(bin.x + 0.5) * scene->scale + shift, (bin.y + 0.5) * scene->scale + shift};
}

/* The side of a bin in pixels, without its thin wall. */
static inline int32_t floor_width_of(const struct scene *scene) {
    return scene->scale - scene->wall_width;
}

/* Bins are numbered in reading order. */
static inline size_t bin_index(const struct scene *scene, maze_point bin) {
    assert(bin.x >= 0 && bin.x < scene->columns && bin.y >= 0 && bin.y < scene->rows);
    return (size_t)bin.y * (size_t)scene->columns + (size_t)bin.x;
}

/* A thin wall is one that lies between two cells. This tells whether one runs along the WEST or the NORTH
 * side of a cell. To ask about the east or south edge of the maze, give the cell just beyond it. */
static inline bool has_thin_wall(const struct scene *scene, int32_t x, int32_t y, way_id side) {
    const struct grid *grid = &scene->maze->grid;
    assert(grid->east && scene->bin_side == 1 && (side == WEST || side == NORTH));
    for (size_t i = 0; RARELY(scene->has_doorways) && i < COUNT_OF(scene->doorways); i++) {
        const struct doorway doorway = scene->doorways[i];
        if (doorway.side % 2 == side % 2 && x == doorway.cell.x + (doorway.side == EAST) &&
            y == doorway.cell.y + (doorway.side == SOUTH))
            return false;
    }
    const node_id node = grid_node_xy(grid, x, y);
    return side == WEST ? !bit_at(grid->east, node - 1) : !bit_at(grid->south, node - grid->stride);
}

/* The width in cells of the halo that shows a thin path on the user's picture when all of that is on a
 * screen. A long path shows by its own bulk, and a wide halo would only blot it. */
static inline double halo_width_on_picture(const struct grid *grid, double path_cells) {
    static const double SIDE_PER_HALO = 60;   /* about fifteen pixels of a screen */
    static const double PICTURE_PER_HALO = 8; /* by area */
    const double area = (double)grid->width * grid->height;
    return fmin(MAX(grid->width, grid->height) / SIDE_PER_HALO,
                area / PICTURE_PER_HALO / fmax(path_cells, 1));
}

/* ---- Building a scene ---- */

/* Builds the scene of a report on a grid, in the writer's scratch pool. Returns false, with the writer's
 * error set, if the picture would be too large, a search cannot be recorded, or memory runs out. */
bool scene_build(struct scene *scene, maze_writer *writer, const struct report *report, enum medium medium);
/* Gives a scene only the sizes that a single still picture would have, and no panels. Returns false, with the
 * writer's error set, if the picture would be too large. */
bool scene_measure(struct scene *scene, maze_writer *writer, const maze *m);

/* A step of scene_build: sets the sizes and the place of each panel. It fails as scene_measure does. */
bool scene_lay_out(struct scene *scene);
/* Fails, with the writer's error set, if a picture of this many pixels is too large for the scene's medium.
 */
bool scene_check_size(const struct scene *scene, int64_t width, int64_t height);
/* The next step of scene_build: lists the points of each panel's path, and gives everything its frame. This
 * reorders the midpoints in each record. Returns false when memory runs out. */
bool scene_plan_timeline(struct scene *scene);

/* A line of a legend. Its swatch is two squares, which are the ends of a ramp or else one colour twice. */
struct legend_entry {
    uint8_t colors[2];
    const char *text;
};

enum { MOST_LEGEND_ENTRIES = 11 };

/* Lists the colours that a scene of a search uses, and returns how many there are. */
size_t scene_list_legend(const struct scene *scene, struct legend_entry entries[MOST_LEGEND_ENTRIES]);
/* The last step, for a comparison in an image: adds the legend below the panels. It fails as scene_build
 * does. */
bool scene_add_legend(struct scene *scene);

/* ---- Drawing a frame ---- */

/* Stores the colours that `count` bins have in a frame, beneath any shapes. */
void bin_colors(const struct scene *scene, const struct panel *panel, size_t first, size_t count,
                unsigned frame, uint8_t *restrict colors);
/* A canvas holds an enum palette_color in a byte for each pixel, row by row. This makes a blank one in the
 * writer's scratch pool, or returns NULL when memory runs out. */
uint8_t *new_canvas(const struct scene *scene);
/* Paints every panel afresh, so one canvas serves for all frames. Returns false when memory runs out. */
bool scene_paint(struct scene *scene, unsigned frame, uint8_t *canvas);
/* Paints only the maze of the first panel, as it is before any search. */
void scene_paint_walls(const struct scene *scene, uint8_t *canvas);
/* Writes the last frame as a whole SVG. Returns false when memory runs out. */
bool scene_write_svg(struct scene *scene);

#endif

/* What can be learnt from a picture's pixels before anything is known of its ends: its colours, its marks,
 * its ink, its walls and its outline. analysis.h lists the stages and defines the terms. A function that
 * takes a pool and returns a bool fails only if memory runs out. */
#ifndef READ_VISION_PIXELS_H
#define READ_VISION_PIXELS_H

#include "maze/picture.h"
#include "read/ends/pipeline.h"

/* colors.c */

enum { LEVELS = 256, MID_GREY = 128 };

/* Enough to find the usual levels of a picture of any size, at a small fixed cost. */
enum { LEVEL_SAMPLES = 1 << 16 };

/* The index of the pixel to take as the nth sample. Stepping by a large prime visits every pixel once, and
 * does not alias with the regular spacing of walls. */
static inline size_t sample_index(size_t sample, size_t pixels) {
    return (size_t)(sample * (uint64_t)2654435761U % pixels);
}

/* The luma of Rec. 601, worked out in 16 bits so that the compiler can do many pixels at once. */
static inline uint8_t lightness_of(uint8_t red, uint8_t green, uint8_t blue) {
    return (uint8_t)((uint16_t)(77 * red + 150 * green + 29 * blue) >> 8);
}

static inline unsigned lightness_at(const struct image *image, size_t index) {
    return lightness_of(image->planes[RED][index], image->planes[GREEN][index], image->planes[BLUE][index]);
}

struct color {
    float levels[CHANNELS];
};

enum hue {
    HUE_RED,
    HUE_ORANGE,
    HUE_YELLOW,
    HUE_GREEN,
    HUE_CYAN,
    HUE_BLUE,
    HUE_PURPLE,
    HUE_PINK,
    HUE_WHITE,
    HUE_GREY,
    HUE_BLACK,
    HUES
};

enum hue hue_of(struct color color);
/* How far the colour is from being grey, from 0 to 255. */
float chroma_in(struct color color);
/* Whether `b` has a hue at all, and `a` has much the same. */
bool share_a_hue(struct color a, struct color b);
const char *hue_name(enum hue hue);
/* Returns HUES if it is no colour's name. */
enum hue hue_named(const char *name);
/* Whether the text is that word of small letters, in any letter case. */
bool spells(const char *text, const char *word);

struct level_classes {
    unsigned highest_low;
    double low_mean, high_mean;
};

/* Splits a histogram, by Otsu's method, into the two classes of levels that differ most. */
struct level_classes split_levels(const uint32_t counts[LEVELS]);

/* The colours of wall and floor. Blur and antialiasing mix the two, and every such blend lies on the line
 * between them in RGB space. */
struct blends {
    struct color dark, light, direction; /* the direction has length 1 */
};

/* The image must have planes. */
struct blends find_blends(const struct image *image, size_t pixels);

/* Whether the picture is grey, and most of its light pixels have the levels that a robot's map uses for free
 * and unknown space. */
bool is_occupancy_grid(const struct image *image, const struct grid *grid);
/* Whether mazesolve drew the picture: it has only the colours of the palette, and they include either the
 * goal's, or both the path's and the walls'. */
bool is_own_drawing(const struct image *image, const struct grid *grid);
/* Whether most of the light pixels have exactly the same level, which is never so in a photo or a scan. */
bool has_flat_floor(const struct image *image, const struct grid *grid);

/* Ink or paint in more runs than this is not studied, so as to bound the time and the memory. */
enum { MOST_RUNS = 1 << 20 };

/* In reading order. */
static inline int compare_places(maze_point a, maze_point b) {
    return a.y != b.y ? (a.y > b.y) - (a.y < b.y) : (a.x > b.x) - (a.x < b.x);
}

/* paint.c */

/* Paint is any small patch whose colour is no blend of the walls' and the floor's. */
struct paint {
    struct mask_components patches; /* of the odd pixels; those that are paint have is_chosen set */
    size_t count;                   /* of the patches that are paint */
    struct mask pixels;             /* of those */
    struct mask blobs;              /* the pixels of the solid ones, which are no part of any wall */
    struct blends blends;
    bool is_crisp; /* whether the whole picture is crisp, which is found along with the paint */
};

bool paint_find(struct paint *paint, struct pool *pool, const struct image *image, const struct grid *grid);
/* Whether the component is solid, and about as wide as it is high. */
bool is_blob(const struct mask_component *component);
/* The mean colour of the mask's pixels in the box, of which there must be some. Also finds the one that is
 * nearest to the middle of the box. */
struct color color_in_box(const struct image *image, struct mask mask, struct box box, maze_point *middle);
/* A highlight, a shadow or the fringe of a wall is greyish, or is some shade of the walls' colour or the
 * floor's. */
bool is_shade(const struct paint *paint, struct color color);

/* ink.c */

enum { LEAST_CONTRAST = 32 }; /* levels; a fainter line could hardly be seen, and so is no wall */

struct ink {
    const struct grid *grid;
    uint8_t *levels;    /* for each pixel, row after row */
    double floor, wall; /* the usual level of each */
    bool has_no_grain;  /* most pixels have no ink at all */
};

/* The thresholds that are tried, as shares of the way from floor to wall, from the darkest to the palest. */
enum { INK_SHARE_COUNT = 5 };
extern const double INK_SHARES[INK_SHARE_COUNT];
/* In place of a share, this stands for the threshold of brightness that the options set. */
#define PLAIN_RULE 0.0

/* The image must have planes. Anything broader than `thickest` is taken for a change of the floor or the
 * light. */
bool ink_measure(struct ink *ink, struct pool *pool, const struct image *image, const struct grid *grid,
                 bool walls_are_light, int32_t thickest);
/* The pixels that are more than this share of the way from floor to wall. */
struct mask ink_beyond(struct pool *pool, const struct ink *ink, double share);

/* soundings.c */

/* They cover the whole picture, so a maze that fills a tenth of it still gets hundreds. */
enum { SOUNDINGS = 4096 };

struct sounding {
    maze_point at;
    uint32_t component; /* of the floor */
    double width;
    maze_point sides[2]; /* the pixels of wall between which that was measured */
};

struct soundings {
    const struct sounding *first, *end;
    double pixels_each; /* the area that each stands for */
};

/* Stores in `room` the soundings of the box that lie between walls, on a chosen component of the floor. They
 * are sorted by component, and then by width. */
struct soundings soundings_take(struct sounding *room, struct mask walls, const struct mask_components *floor,
                                struct box box);
/* The soundings that are most like the passages of a maze. They are of one component, and their widths are
 * within a factor of two. */
struct soundings soundings_of_passages(struct soundings all);

/* Copies to `room`, which may be where they lie, those that have no mass of ink on either side. A mass is at
 * least `breadth` across in every direction. */
struct soundings soundings_between_walls(struct sounding *room, struct soundings all, struct mask floor,
                                         int32_t breadth);

double soundings_median(struct soundings soundings);
/* The median thickness of the walls at their sides. There must be a sounding. */
double soundings_thickness(struct soundings soundings, struct mask floor);
/* Their mean width with that of one wall, which counts for no more than the width, nor for much more than the
 * usual thickness. Unlike a median of whole pixels, this hardly changes with the threshold. */
double soundings_pitch(struct soundings soundings, struct mask floor, double thickness);
/* The box that they cover, but for a few strays. There must be a sounding. */
struct box soundings_box(struct soundings soundings);

static inline double soundings_area(struct soundings soundings) {
    return (double)(soundings.end - soundings.first) * soundings.pixels_each;
}

/* walls.c */

struct ink_notes {
    uint32_t holes; /* pockets of floor that the component encloses */
    uint32_t hits;  /* how often it was found to be the side of a passage */
};

struct walls {
    struct mask_components components; /* of all the ink; the walls among them have is_chosen set */
    struct ink_notes *notes;           /* for each component */
    int32_t passage; /* the usual distance from one wall to the next; 0 if none faces another */
    double thickness;
    struct box box;    /* round the passages */
    double floor_area; /* of the maze, in pixels */
    double score;      /* the logarithm of the maze's size, less a penalty for each fault */
    double
        log_cells; /* the logarithm of the number of cells in the maze, with uneven ones counting for less */
};

/* The length of a cell: a passage and a wall. */
static inline int32_t cell_pitch(const struct walls *walls) {
    return walls->passage + (int32_t)walls->thickness;
}

/* Whether the points are too far apart to be the same place in the maze. */
static inline bool are_apart(const struct walls *walls, maze_point a, maze_point b) {
    const int64_t few_cells = 3 * (int64_t)cell_pitch(walls);
    return square_distance(a, b) > few_cells * few_cells;
}

bool walls_study(struct walls *walls, struct pool *pool, struct mask ink);
/* The logarithm of the number of cells in a flawless maze that is as good as the one in this box. */
double walls_likeness(const struct walls *walls, struct box box);
void walls_release(struct walls *walls, struct pool *pool);
/* Whether a component of the ink is a drawing, too intricate to be a piece of wall. */
bool is_figure(const struct walls *walls, const struct mask_component *component);
/* Stops choosing the components that lie around the maze: frames, ruled lines, banners, large drawings and
 * the like. Returns whether there were any. */
bool walls_drop_surroundings(const struct walls *walls);

/* discs.c */

/* Afterwards, the chosen components of the walls are those that the outline goes round. */
bool outline_find(struct outline *outline, struct pool *pool, const struct walls *walls);
void outline_release(const struct outline *outline, struct pool *pool);
bool has_wide_opening(const struct outline *outline);

/* marks.c */

enum {
    MARKS_ACROSS_THE_MAZE = 3, /* anything broader is a caption or a border */
    MOST_ELONGATED = 3,        /* times its breadth; anything longer is a stroke */
    NARROWEST_WITH_SHAPES = 6  /* pixels; in narrower passages, ink that stands free is a wall */
};

/* A mark is any compact thing that is no part of the walls. These are from the least to the most telling. */
enum mark_kind {
    SCRAP,   /* a stroke, a letter or an arrow in the walls' colour */
    INK_DOT, /* a solid blob in the walls' colour or a shade of it */
    FIGURE,  /* a drawing that has holes, or is broader than a passage */
    PAINTED  /* a dot, a word or an arrow in one clear colour */
};

struct mark {
    struct box box;
    maze_point middle; /* one of its pixels */
    uint32_t area;
    enum mark_kind kind;
    enum hue hue;
    bool is_solid;
    bool is_inner; /* the maze's floor is under it or all round it, or there is no outline */
};

typedef LIST(struct mark) mark_list;

/* Whether `a` is large enough to be the counterpart of `b`, as the marks of two ends are. */
static inline bool is_comparable(const struct mark *a, const struct mark *b) {
    enum { MOST_TIMES_SMALLER = 4 }; /* by area */
    return MOST_TIMES_SMALLER * (uint64_t)a->area > b->area;
}

/* Lists the marks in reading order. `ink` has the pixels of the walls' components, and `has_end_on_ink` says
 * that an end was typed on one of them, or in a hole in one. */
bool marks_find(mark_list *marks, struct pool *pool, const struct image *image, const struct paint *paint,
                struct mask ink, const struct walls *walls, const struct outline *outline,
                bool has_end_on_ink);
/* The mark whose box holds the point, or NULL. */
const struct mark *mark_at(const mark_list *marks, maze_point at);

/* centre.c */

struct centre {
    maze_point at; /* the middle of the room if there is one, or else the floor nearest to the centroid */
    double radius; /* of the largest room near the centroid */
    bool is_room;  /* no other room in the maze is as large */
};

/* `floor` must not be empty. Rooms are measured to the nearest pixel that is not `open`. */
bool centre_find(struct centre *centre, struct pool *pool, struct mask floor, struct mask open);

#endif

/* What can be learnt from a picture's pixels before anything is known of its ends: its colours, its marks,
 * its ink, its walls and its outline. analysis.h lists the stages and defines the terms. A function that
 * takes a pool and returns a bool fails only if memory runs out. */
#ifndef READ_VISION_PIXELS_H
#define READ_VISION_PIXELS_H

#include "maze/picture.h"
#include "read/ends/pipeline.h"

/* colors.c */

enum { LEVELS = 256, MID_GREY = 128 };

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

/* marks.c */

enum { MOST_MARKS = 12 }; /* a picture with more patches of colour is decorated, not marked */

struct mark {
    struct box box;
    maze_point middle; /* one of its pixels */
    uint32_t area;
    enum hue hue;
    bool is_solid; /* a blob of any size */
    bool is_dot;   /* a blob that is large enough to have a shape */
    bool is_shade; /* its colour is so dull, or so like the maze's, that it may be a blemish */
    bool is_word;  /* it is several components side by side */
};

struct marks {
    struct mask pixels;
    struct mark items[MOST_MARKS]; /* in reading order */
    size_t count;
    bool is_crisp; /* whether the whole picture is crisp, which is found along with the marks */
};

bool marks_find(struct marks *marks, struct pool *pool, const struct image *image, const struct grid *grid);
/* The mark whose box holds the point, or NULL. */
const struct mark *mark_at(const struct marks *marks, maze_point at);
/* Whether the component is solid, and about as wide as it is high. */
bool is_blob(const struct mask_component *component);

/* ink.c */

struct ink {
    const struct grid *grid;
    uint8_t *levels;    /* for each pixel, row after row */
    double floor, wall; /* the usual level of each */
};

/* The thresholds that are tried, as shares of the way from floor to wall, from the darkest to the palest. */
enum { INK_SHARE_COUNT = 5 };
extern const double INK_SHARES[INK_SHARE_COUNT];
/* In place of a share, this stands for the threshold of brightness that the options set. */
#define PLAIN_RULE 0.0

/* The image must have planes. */
bool ink_measure(struct ink *ink, struct pool *pool, const struct image *image, const struct grid *grid,
                 bool walls_are_light);
/* The pixels that are more than this share of the way from floor to wall. */
struct mask ink_beyond(struct pool *pool, const struct ink *ink, double share);

/* walls.c */

/* Ink in more runs than this is not studied, so as to bound the time and the memory. */
enum { MOST_WALL_RUNS = 1 << 20 };

struct walls {
    struct mask_components components; /* of all the ink; the walls among them have is_chosen set */
    int32_t passage;    /* the usual distance from one wall to the next; 0 if none faces another */
    uint64_t perimeter; /* of the large components */
    double thickness;
};

bool walls_study(struct walls *walls, struct pool *pool, struct mask ink);
/* Stops choosing the components that lie around the maze and are too plain to be part of it: frames, ruled
 * lines, banners and the like. Returns whether there were any. */
bool walls_drop_surroundings(const struct walls *walls);

/* discs.c */

/* Afterwards, the chosen components of the walls are those that the outline goes round. */
bool outline_find(struct outline *outline, struct pool *pool, const struct walls *walls);
void outline_release(const struct outline *outline, struct pool *pool);
bool has_wide_opening(const struct outline *outline);
/* Whether the outline is as a maze's should be, with one way in and one way out. */
bool has_two_clear_openings(const struct outline *outline);

/* centre.c */

struct centre {
    maze_point at; /* the middle of the room if there is one, or else the floor nearest to the centroid */
    double radius; /* of the largest room near the centroid */
    bool is_room;  /* no other room in the maze is as large */
};

/* `floor` must not be empty. Rooms are measured to the nearest pixel that is not `open`. */
bool centre_find(struct centre *centre, struct pool *pool, struct mask floor, struct mask open);

#endif

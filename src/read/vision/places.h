/* The places in a picture that may be its ends, and the choice among them. */
#ifndef READ_VISION_PLACES_H
#define READ_VISION_PLACES_H

#include "read/vision/centre.h"
#include "read/vision/view.h"

/* What shows a place. It may be several of these. */
enum {
    SIGN_GAP = 1 << 0,
    SIGN_MARK = 1 << 1,    /* in colour, within the outline */
    SIGN_POINTER = 1 << 2, /* an arrow, a dot or a word, at a gap */
    SIGN_SHAPE = 1 << 3,   /* in the walls' own colour, and standing free on the floor */
    SIGN_CENTRE = 1 << 4
};

struct place_seen {
    maze_point at;
    unsigned signs;
    const struct mark *mark; /* NULL, or the mark that is on it or points to it */
    struct box box;          /* an end that is given within this is at this place */
    bool is_taken;           /* by an end that is given */
    bool is_astray;          /* a mark that lies outside walls which make no outline */
    bool is_solid;           /* a shape that is a dot, and so cannot be a scrap of wall */
};

enum { MOST_SHAPES = 2, MOST_PLACES = MOST_GAPS + MOST_MARKS + MOST_SHAPES + 1 };

struct places {
    struct place_seen items[MOST_PLACES];
    size_t count;
};

/* Lists the gaps, the marks and the shapes. */
void places_list(struct places *places, const struct view *view, const struct marks *marks);
void places_add_centre(struct places *places, struct centre centre);
/* Notes that an end was given there. */
void places_take(struct places *places, const struct view *view, maze_point at);

size_t places_count(const struct places *places, unsigned signs);

enum doubt { NO_DOUBT, DOUBT_OTHER_MARKS, DOUBT_OTHER_GAPS, DOUBT_SHAPES, DOUBT_ASTRAY };

struct pick {
    size_t count;                      /* 0 if no rule fits */
    const struct place_seen *items[2]; /* the start comes first */
    enum doubt doubt;
};

/* Picks the one or two ends that are missing. */
struct pick places_pick(const struct places *places, size_t missing);

#endif

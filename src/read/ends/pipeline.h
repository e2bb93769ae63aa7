/* The one pipeline that finds the ends of every grid, whether it came from text or from a picture:
 *
 *     an outline   says where the maze stops and where its outer wall has openings. It has three producers:
 *                  the hull of the wall cells and the openings of a line drawing, both in outline.c, and the
 *                  discs that vision/discs.c rolls round a picture
 *     margin.c     closes the floor outside the outline, so that no route goes round the maze
 *     places.c     takes each rough place that was given, such as top-left, to a candidate or to the floor
 *     rules.c      chooses the missing ends among the candidates, by the weights of their clues
 *     explain.c    says which ends were taken, or which are missing and how to give them
 *
 * ends.c runs these stages. The picture reader has work of its own to do between them, so it calls the margin
 * and the rules itself, and then hands what it has found to ends_settle, once. */
#ifndef READ_ENDS_PIPELINE_H
#define READ_ENDS_PIPELINE_H

#include "read/ends.h"
#include "read/masks.h"

/* The outline. */

/* An outline stores this many openings. In a picture, a wall with more is not taken for an outer wall. */
enum { OUTLINE_OPENINGS = 8 };

struct outline_opening {
    maze_point middle;
    /* It may be the entrance to a bay (a concave part of the outline), with the true opening further in. */
    bool is_wide;
};

/* The outermost cells of the maze proper, which are at the edge of the grid or beside the outside. */
struct border {
    size_t cells;
    node_list open_cells; /* in reading order */
};

struct outline {
    bool is_walled;      /* a wall runs round the maze, so what lies outside is a margin */
    struct mask outside; /* its bits may be NULL if the outline is not walled */
    struct outline_opening openings[OUTLINE_OPENINGS]; /* the first few, in reading order */
    size_t opening_count;                              /* including those that are not stored */

    struct border border; /* only a hull has this */

    /* Only an outline that was traced by discs has the rest. */
    bool is_by_discs;
    struct box box, floor_box;
    struct mask floor;          /* of the maze proper, with any small ink that lies on it */
    struct mask opening_pixels; /* the pixels of that floor which touch the outside in an opening */
    bool is_intricate;     /* it has more inner walls than a floor plan; six cells by six is just enough */
    bool is_whole;         /* every opening leads to the main part of the floor */
    bool is_unsure;        /* a smaller disc, or another threshold, finds other openings */
    bool has_surroundings; /* a frame, a banner or the like was left out */
    bool has_thin_bars;    /* lines much thinner than the walls lie across the openings, and were left out */
};

/* The index of the opening that is nearest to a point. There must be one. */
size_t nearest_opening(const struct outline *outline, maze_point at);

/* The cells outside the hull of a flat grid's walls. */
struct hull {
    const struct grid *grid;
    uint8_t *outside; /* a bitmap; no bit is set beyond the edge of the grid */
    size_t outside_count;
};

/* In a picture, whatever stands apart from the maze, such as a caption or a speck, is outside too. */
bool hull_find(struct hull *hull, struct pool *pool, const struct grid *grid, bool is_picture);

/* Traces the hull of the reading's grid. Listing its openings is a separate step, as they are often not
 * needed. */
bool outline_trace_hull(struct outline *outline, struct reading *reading, bool has_ends);
/* Lists the openings of a line drawing, or else of the hull, or of the grid's edge if the hull is not walled.
 * Those that hold one of `ends` are left out. */
bool outline_list_openings(struct outline *outline, struct reading *reading, const node_list *ends);

/* The margin. */

struct margin {
    bool is_closed;
    bool holds_end;
};

/* Turns the floor outside a walled outline into wall, except for a lane from each of `ends` that lies there
 * to an opening. If some end cannot be given a lane, the author must have meant the margin to be walked on,
 * so it stays open. `start` points to the start among `ends`, or is NULL. */
bool margin_close(struct margin *margin, struct reading *reading, const struct outline *outline,
                  const node_list *ends, const node_id *start);

/* The rules. */

/* What suggests that a place is an end. A candidate may have several clues. */
enum {
    CLUE_OPENING = 1 << 0,
    CLUE_MARK = 1 << 1,    /* a dot, a word or an arrow in a clear colour */
    CLUE_FIGURE = 1 << 2,  /* a drawing on the floor */
    CLUE_POINTER = 1 << 3, /* an arrow, a word or a figure stands beside it, in the margin or the opening */
    CLUE_DOT = 1 << 4,     /* a dot in the walls' own colour, or in a dull one */
    CLUE_PORCH = 1 << 5,   /* a small room sticks out of the outline */
    CLUE_CENTRE = 1 << 6,  /* the largest room is at the centre */
    CLUE_CORNER = 1 << 7,  /* the top left or the bottom right cell of a grid of text */
    CLUE_SCRAP = 1 << 8    /* a shape that may be a letter, a scrap of wall or one of many prizes */
};

/* The colours that have a customary meaning at the ends of a maze. */
enum signal_color { NO_SIGNAL, GREEN_SIGNAL, BLUE_SIGNAL, RED_SIGNAL };

struct candidate {
    maze_point at;
    unsigned clues;
    struct box box;          /* an end that is given within this box is at this candidate */
    const struct mark *mark; /* NULL, or the picture's mark that is on it or points to it */
    enum signal_color color; /* of that mark */
    bool is_taken;           /* by an end that is given */
};

enum { MOST_CANDIDATES = 32 }; /* beyond this, the lightest are left out */

struct candidates {
    struct candidate items[MOST_CANDIDATES];
    size_t count;
};

struct chosen_ends {
    size_t count;                     /* 0 if there are too few candidates */
    const struct candidate *items[2]; /* the start comes first */
    bool is_clear;                    /* if not, they are only the best guess */
};

/* If the list is full, the candidate replaces a lighter one. */
void candidates_add(struct candidates *candidates, struct candidate candidate);
double candidate_weight(const struct candidate *candidate);
/* Begins the list with the outline's openings, in their order. Each one's box extends `reach` from its
 * middle. */
void candidates_begin(struct candidates *candidates, const struct outline *outline, int32_t reach);
/* Counts the candidates that have any of those clues. */
size_t candidates_count(const struct candidates *candidates, unsigned clues);
/* Whether they are marked in red and in green or blue, which is how people usually show the ends. */
bool are_customary(const struct candidate *a, const struct candidate *b);
/* Chooses the one or two ends that are missing. */
struct chosen_ends candidates_choose(const struct candidates *candidates, size_t missing);

/* Rough places. */

/* A place that an option gives as a side or a corner of the maze, or in percentages of the picture. */
struct rough_place {
    const struct given_end *given;
    enum role role; /* ROLE_FLOOR for a --via or an --also-start */
    bool is_found;
    maze_point at;
};

typedef LIST(struct rough_place) rough_place_list;

/* Follows a request for X,Y in a message about a picture. */
#define OR_ROUGH_PLACE "; a rough place, such as top-left, bottom or 20%,90%, will do for X,Y"

/* A symbol of the same name wins. */
bool is_rough_place(const maze *m, const struct given_end *end);
/* Lists those that the options give. */
bool rough_places_list(rough_place_list *places, struct reading *reading);
/* Finds and explains each place, of which there must be some, and marks the candidates that they take.
 * `floor` is that of the maze proper. It also fails if that is empty, or the maze has floors. */
bool rough_places_find(const rough_place_list *places, struct reading *reading, struct mask floor,
                       struct candidates *candidates, const struct outline *outline);

/* The explainer. */

/* How each end was found. */
struct end_reasons {
    const char *start, *goal;
};

/* Part of a message. */
struct listing {
    char text[240];
};

PRINTF_LIKE(2, 3) void listing_add(struct listing *listing, const char *format, ...);
/* Such as "2 gaps, at 0,5 9,2", for an outline that was traced by discs. */
struct listing list_openings(const maze *m, const struct outline *outline);
const char *reason_for(const struct candidate *candidate, enum role role, const struct outline *outline);
/* Leaves in the maze a message that says which ends are missing, what was seen, and how to give them. */
void ask_for_ends(struct reading *reading, const struct outline *outline, const char *marks_seen);
bool explain_closed_margin(struct reading *reading);
/* Explains the maze's size and its ends, or why it has none. */
bool explain_ends(struct reading *reading, struct end_reasons reasons);

/* The driver. */

/* With things to collect, a maze needs no goal, and so counts as having one. */
static inline bool has_goals(const struct reading *reading) {
    const maze *m = reading->maze;
    return reading->goals.count || m->blocked_goals.count || puzzle_has_things_to_collect(&m->puzzle);
}

/* What a reader has found out before the ends are settled. Readers of text find nothing, and pass all
 * zeros. */
struct end_findings {
    bool has_placed_options;    /* the reading already has the ends that --start and --goal give */
    struct end_reasons reasons; /* how those ends were found, if has_placed_options is set */
    /* An outline to which the reader has already applied the margin and the rules, or NULL to trace the
     * hull. */
    const struct outline *outline;
    struct listing marks_seen; /* to be mentioned if that outline leaves an end missing */
    bool has_rough_places;     /* the reading has those ends too that are given as rough places */
};

/* Adds the start or a goal that an option gives, unless it is a rough place, which waits for the outline. */
bool ends_add_given(struct reading *reading, const struct given_end *end, enum role role);
/* Runs the stages that are left, and gives the maze its ends. */
bool ends_settle(struct reading *reading, const struct end_findings *findings);

#endif

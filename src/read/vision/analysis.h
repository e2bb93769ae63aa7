/* The analysis of a picture, which understand.c takes through these stages:
 *
 *     paint.c       finds the paint: small patches whose colour is neither the floor's nor the walls'
 *     binarise.c    tries several ways to tell wall from floor, and keeps the reading with the best score.
 *                   Each finds its ink (ink.c), its walls (walls.c), its outline (discs.c), its marks
 *                   (marks.c) and the places where its ends may be (candidates.c)
 *     requests.c    resolves the ends that the user asked for, and has the others chosen
 *     floor.c       makes the grid: it clears the signs, closes the margin and looks for leaks (leaks.c)
 *     diagnostics.c explains all that, and refuses a reading that is in doubt
 *
 * A picture is "crisp" if a program set each pixel exactly, so that none is noise. "Ink" is how far a pixel
 * is from the colour of the floor around it. A "passage" is also a unit of length: the usual width of one.
 * "Signs" are the marks, shapes and arrows that show the ends, and are floor whatever their colour. The
 * "plain rule" is one threshold of brightness for the whole picture, as --threshold sets. A "share" is an
 * adaptive threshold: a fraction of the way from the floor's usual ink to the walls'. "Polarity" is whether
 * the walls are darker or lighter than the floor. A constant named XS_IN_A_Y says how many times X fits into
 * Y: with SPECKS_IN_A_PASSAGE = 5, a speck is anything smaller than a fifth of a passage.
 *
 * The small pictures in tests/sketches/ pin the rules, and show what they do.
 *
 * Unless its comment says otherwise, a function here fails only if memory runs out. */
#ifndef READ_VISION_ANALYSIS_H
#define READ_VISION_ANALYSIS_H

#include "read/vision/pixels.h"

/* A disc of this part of a passage in radius is under a third of one wide. Where it does not fit, the floor
 * is a seam or a crack. */
enum { CRACK_RADII_IN_A_PASSAGE = 7 };

/* What is known of the picture before it is binarised. */
struct source_image {
    struct pool *pool;
    const struct image *image;
    struct mask light; /* the pixels that are light by the plain rule */
    struct paint paint;
    bool has_pale_ink;        /* it is crisp, and has pale colours that may be walls */
    bool has_fixed_threshold; /* the user has given a threshold, or the picture is a robot's map */
};

/* One way of telling wall from floor, with the outline that then shows. */
struct binarisation {
    bool walls_are_light;
    struct ink ink;      /* its levels are NULL if they were not needed */
    double share;        /* one of INK_SHARES, or PLAIN_RULE */
    int32_t seam_radius; /* if not 0, the floor is only where a disc of this radius fits */
    struct mask pixels;  /* the wall pixels, including any marks that pass the threshold */
    struct walls walls;  /* without the blobs of paint */
    double score;        /* of the walls less a handicap, and later of the whole reading */

    /* Only a binarisation that may be the best is read to the end, and has the rest. */
    struct outline outline;
    mark_list marks;
    struct mask_components floor; /* of the outline, if that is walled */
    struct candidates candidates;
    double bonus;        /* the part of the score that is for its ends */
    double log_cells;    /* the logarithm of the number of cells in a flawless maze that is as good */
    bool is_open_ground; /* surely so, and not a maze whose outline was missed */
};

/* An end as the user gave it: a point, a rough place, a mark's colour, or else the centre. */
struct requested_end {
    enum role role;
    const char *text;
    bool is_point;
    maze_point at;
    enum hue hue; /* HUES unless it is a colour */
    bool is_rough;
};

/* An end whose place is known, though that may be in a wall. */
struct resolved_end {
    enum role role;
    maze_point at;
    const char *reason;
    bool is_typed; /* the user gave its coordinates */
    /* If not NULL, this end stands for that --via or --also-start, and its role is ROLE_FLOOR. */
    const struct given_end *extra;
};

/* What is suspicious about a dot that holds an end. */
struct dot_doubts {
    bool is_wide; /* it is wider than the passages and meets a wall, so it may hide one */
    bool has_rim; /* its rim is joined to the walls, so it is unsure where one ends and the other begins */
};

struct leaks {
    int64_t steps;    /* of the route, or NO_ROUTE */
    bool were_mended; /* leaks were closed, and that made the route much longer */
    bool may_remain;  /* the route slips through some place that is much narrower than the passages */
    int32_t radius;   /* of a disc that does not pass the leak, or 0 if paler ink closes the leak */
};

struct analysis {
    struct reading *reading;
    LIST(struct requested_end) requests;
    struct source_image source;
    struct binarisation binary;
    struct mask rival_walls; /* of a reading that was nearly as good; its bits are NULL if there was none */

    struct chosen_ends chosen;
    LIST(struct resolved_end) ends;

    struct dot_doubts dots;
    struct margin margin;
    bool has_route; /* a route was looked for, and `leaks` says what was found */
    struct leaks leaks;
};

/* The first end with that role, or NULL. */
static inline const struct resolved_end *end_for(const struct analysis *analysis, enum role role) {
    for (size_t i = 0; i < analysis->ends.count; i++)
        if (analysis->ends.items[i].role == role)
            return &analysis->ends.items[i];
    return NULL;
}

static inline bool has_both_ends(const struct analysis *analysis) {
    return end_for(analysis, ROLE_START) && end_for(analysis, ROLE_GOAL);
}

/* binarise.c */

/* Sets the analysis's binarisation. */
bool binarisation_choose(struct analysis *analysis);
/* Goes back to the plain rule, for a picture in which no maze is seen. */
bool binarise_plainly(struct binarisation *binary, const struct source_image *source);
/* How far into a wall a point may be and still be moved to the floor; 0 if a pixel is a cell. */
int32_t reach_into_wall(const struct binarisation *binary);

/* candidates.c */

bool candidates_list(const struct analysis *analysis, struct binarisation *binary);
/* Finds the room at the centre, or else the floor that is nearest to the middle. */
bool find_centre(const struct source_image *source, const struct binarisation *binary, struct centre *centre);

/* requests.c */

/* Whether the choice, which must not be empty, depends on openings of which one is too wide to be trusted. */
bool rests_on_wide_opening(const struct source_image *source, const struct binarisation *binary,
                           struct chosen_ends chosen);
/* Whether an end was typed where the reading would not have put one by itself. */
bool has_unexplained_end(const struct analysis *analysis, const struct binarisation *binary);
/* Whether the ends that were typed are on the maze's floor, and any that are missing are clear. */
bool shows_ends(const struct analysis *analysis, const struct binarisation *binary);
/* Lists the ends that were given. Clears *are_understood if one is a symbol, or a point off the grid. */
bool requests_list(struct analysis *analysis, bool *are_understood);
bool are_both_ends_typed(const struct analysis *analysis);
/* Whether any end was given, and each is a point that is light by the plain rule. */
bool are_requests_light(const struct analysis *analysis);
/* Whether an end was typed within the outline, but off the floor. */
bool has_end_on_ink(const struct analysis *analysis, const struct binarisation *binary);
/* Whether each end that was given is such a point or a rough place, either of which a plain grid can take. */
bool are_requests_plain(const struct analysis *analysis);
/* Whether the analysis has seen nothing that could help to find a rough place, and so leaves that to the
 * hull. */
bool leaves_places_to_hull(const struct analysis *analysis);
/* Resolves the requests, and chooses the other ends. It also fails if a colour names no mark, or too many. */
bool ends_resolve(struct analysis *analysis);

/* own_ends.c */

/* If mazesolve drew the picture, marks those of its ends that are not given. The grid must be finished. */
bool own_ends_mark(struct reading *reading);

/* floor.c */

/* Sets the grid and its margin, and adds the ends to the reading. It also fails if the start is in a wall. */
bool floor_lay(struct analysis *analysis);

/* leaks.c */

struct route_check {
    const struct binarisation *binary;
    struct mask floor;       /* that the route may use */
    struct mask rival_walls; /* as in the analysis */
    struct mask signs;       /* which are floor, however much ink they have */
    struct mask excused;     /* where a narrow place on the route is not taken for a leak */
    maze_point ends[2];
    int32_t passage;
    bool may_mend; /* whether leaks are taken out of the floor */
};

/* How far an end may move when the floor under it is taken for a faint wall: to the side of its passage. */
static inline int32_t reach_after_mending(int32_t passage) {
    return 1 + passage / 2;
}

bool leaks_find(struct leaks *leaks, struct pool *pool, const struct route_check *check);
/* Whether the light pixels, marks aside, have colours that are clearly apart. */
bool has_pale_ink(const struct source_image *source);
/* Looks for thin pale lines that would make the route much longer if they were walls. Sets *share to the
 * first threshold that shows such lines, or to 0 if none does. The binarisation must have ink. */
bool pale_find_crossing(double *share, const struct source_image *source, const struct binarisation *binary,
                        struct mask floor, const maze_point ends[2]);

/* diagnostics.c */

/* Such as "; the marks are red at 4,5, blue at 9,2", or nothing. */
struct listing list_marks_seen(const struct analysis *analysis);
bool explain_plain_rule(struct reading *reading, bool walls_are_light);
bool explain_analysis(const struct analysis *analysis);

/* Refuses the reading, or warns, for the most serious doubt about it, if there is any. The maze must have
 * been given its ends. */
bool doubt_analysis(const struct analysis *analysis);
/* Refuses ends that were found in the hull, when the outline that the discs traced gave none. */
bool doubt_border_ends(const struct analysis *analysis);
/* Refuses a route that crosses pale lines. `ink` holds both the walls and those lines. */
bool doubt_pale_lines(const struct analysis *analysis, struct mask ink);
bool doubt_unknown_grey(struct reading *reading);
/* `may_be_white` says that the picture has only white and transparent pixels. */
bool doubt_lack_of_walls(struct reading *reading, bool may_be_white);

#endif

/* Tells the user how a picture was understood, and refuses one that may be misread. A doubt about the ends
 * leaves the maze without them, and a doubt about the walls leaves it fit only to be looked at. Each message
 * names the options that settle the doubt. */
#include "read/picture.h"
#include "read/vision/analysis.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define SEE_READING "--format=reading -o seen.png shows what was seen"

/* The explanation. */

static void append_marks(struct listing *listing, const struct analysis *analysis) {
    enum { MOST_LISTED = 6 }; /* which keeps the message to a line or two */
    const mark_list *marks = &analysis->binary.marks;
    for (size_t i = 0; i < MIN(marks->count, MOST_LISTED); i++)
        listing_add(listing, "%s%s at %s", i ? ", " : "", hue_name(marks->items[i].hue),
                    point_text(analysis->reading->maze, marks->items[i].middle).text);
    listing_add(listing, "%s", marks->count > MOST_LISTED ? " and more" : "");
}

struct listing list_marks_seen(const struct analysis *analysis) {
    struct listing listing = {""};
    if (analysis->binary.marks.count)
        listing_add(&listing, "; the mark%s ", analysis->binary.marks.count == 1 ? " is" : "s are");
    append_marks(&listing, analysis);
    return listing;
}

/* Such as ": there is a gap at 4,5, a figure at 9,2", from the heaviest down. */
static struct listing list_candidates(const struct analysis *analysis) {
    enum { MOST_LISTED = 5 }; /* which keeps the message to a few lines */
    const struct candidates *all = &analysis->binary.candidates;
    struct candidates left = {0};
    for (const struct candidate *candidate = all->items; candidate != LIST_END(all); candidate++)
        if (!candidate->is_taken)
            candidates_add(&left, *candidate);
    struct listing listing = {""};
    for (size_t listed = 0; listed < MOST_LISTED && left.count; listed++) {
        struct candidate *heaviest = left.items;
        for (struct candidate *candidate = left.items; candidate != LIST_END(&left); candidate++)
            heaviest = candidate_weight(candidate) > candidate_weight(heaviest) ? candidate : heaviest;
        listing_add(&listing, "%s %s at %s", listed ? "," : ": there is",
                    reason_for(heaviest, ROLE_GOAL, &analysis->binary.outline),
                    point_text(analysis->reading->maze, heaviest->at).text);
        memmove(heaviest, heaviest + 1, (size_t)(left.items + --left.count - heaviest) * sizeof *heaviest);
    }
    return listing;
}

bool explain_plain_rule(struct reading *reading, bool walls_are_light) {
    return explain(reading, "wall: pixels %s than %g of white; --threshold and --invert set that",
                   walls_are_light ? "no darker" : "darker", reading->options->threshold);
}

static bool explain_walls(const struct analysis *analysis) {
    const struct binarisation *binary = &analysis->binary;
    if (binary->share == PLAIN_RULE)
        return explain_plain_rule(analysis->reading, binary->walls_are_light);
    return explain(
        analysis->reading,
        "wall: pixels %s than the floor around them, by %g of the usual contrast, as that leaves the maze "
        "most whole; --threshold and --invert set a plain rule",
        binary->walls_are_light ? "lighter" : "darker", binary->share);
}

bool explain_analysis(const struct analysis *analysis) {
    struct reading *reading = analysis->reading;
    const struct outline *outline = &analysis->binary.outline;
    const struct box box = outline->box;
    struct listing marks = {""};
    append_marks(&marks, analysis);
    if (!explain_walls(analysis) ||
        (analysis->binary.marks.count && !explain(reading, "marks: %s", marks.text)))
        return false;
    if (!outline->is_walled)
        return explain(reading, "outline: none is seen, so this is taken for open ground");
    return explain(reading, "passages: about %" PRId32 " pixels wide", analysis->binary.walls.passage) &&
           explain(reading, "outline: from %" PRId32 ",%" PRId32 " to %" PRId32 ",%" PRId32 "%s, with %s",
                   box.left, box.top, box.right - 1, box.bottom - 1,
                   outline->has_surroundings ? ", within a frame or the like" : "",
                   list_openings(reading->maze, outline).text) &&
           (!outline->has_thin_bars ||
            explain(reading, "gaps: thin lines across them are not taken for wall")) &&
           (!analysis->margin.is_closed || explain_closed_margin(reading));
}

/* Refusals and their advice. */

/* What a refusal says about the ends: it either asks for --start=X,Y, or suggests the coordinates that were
 * found. They are worth suggesting if they are one reasonable choice among several, but not if they make a
 * poor route. */
enum end_advice { ASK_FOR_ENDS, SUGGEST_ENDS };

/* The options that would state the ends that the user has not given, each after a space. */
static struct listing list_end_options(const struct reading *reading, enum end_advice advice) {
    const maze *m = reading->maze;
    struct point_text start = {"X,Y"};
    struct point_text goal = start;
    if (advice == SUGGEST_ENDS && m->start != NO_NODE)
        start = point_text(m, point_of_node(m, m->start));
    if (advice == SUGGEST_ENDS && m->goals.count)
        goal = point_text(m, point_of_node(m, m->goals.items[0]));
    const bool has_start = reading->options->start.text;
    const bool has_goal = reading->options->goals.count;
    struct listing listing;
    snprintf(listing.text, sizeof listing.text, "%s%s%s%s",
             has_start ? "" : " --start=", has_start ? "" : start.text,
             has_goal ? "" : " --goal=", has_goal ? "" : goal.text);
    return listing;
}

/* The ends that were not given are dropped, so that no format passes them on as if they had been marked. */
static bool refuse_ends(struct reading *reading, const char *cause, const char *detail,
                        enum end_advice advice) {
    maze *m = reading->maze;
    if (m->no_ends.status != MAZE_OK)
        return true;
    message_set(&m->no_ends, MAZE_BAD_INPUT, NOWHERE, "%s%s; " SEE_READING "; give%s%s", cause, detail,
                advice == SUGGEST_ENDS ? " the ends, which may be" : "",
                list_end_options(reading, advice).text);
    m->start = reading->options->start.text ? m->start : NO_NODE;
    m->goals.count = reading->options->goals.count ? m->goals.count : 0;
    return explain(reading, "doubt: %s%s", cause, detail);
}

static bool refuse_walls(struct reading *reading, const char *cause, const char *remedy) {
    maze *m = reading->maze;
    message_set(&m->misreading, MAZE_BAD_INPUT, NOWHERE, "%s; %s", cause, remedy);
    m->no_ends = m->misreading;
    return explain(reading, "doubt: %s", cause);
}

/* The threshold of brightness, in whole hundredths, that agrees with these walls on the most pixels. Where a
 * range of thresholds do equally well, it is the middle one. */
static double nearest_threshold(const struct analysis *analysis, struct mask walls) {
    enum {
        STEPS = 100,
        WHITE = 1000 * 255 /* in the thousandths that the weights of Rec. 601 give */
    };
    uint8_t *const *planes = analysis->source.image->planes;
    const size_t width = (size_t)walls.grid->width;
    const size_t pixels = width * (size_t)walls.grid->height;
    int32_t gains[STEPS + 1] = {0}; /* how many more pixels agree if this step counts as dark */
    for (size_t sample = 0; sample < MIN(pixels, LEVEL_SAMPLES); sample++) {
        const size_t i = sample_index(sample, pixels);
        const int32_t luma = 299 * planes[RED][i] + 587 * planes[GREEN][i] + 114 * planes[BLUE][i];
        const bool is_wall = mask_has(walls, (maze_point){(int32_t)(i % width), (int32_t)(i / width), 0});
        gains[luma * STEPS / WHITE] += is_wall != analysis->binary.walls_are_light ? 1 : -1;
    }
    int32_t most = INT32_MIN;
    int32_t first = 0;
    int32_t last = 0;
    for (int32_t step = 1, gain = gains[0]; step < STEPS; gain += gains[step++]) {
        first = gain > most ? step : first;
        last = gain >= most ? step : last;
        most = MAX(most, gain);
    }
    const int32_t middle = (first + last) / 2;
    return middle / (double)STEPS;
}

/* Finds the --threshold to advise, which is the one that best reproduces the binarisation's walls together
 * with any leaks that were mended. */
static bool find_threshold(const struct analysis *analysis, double *threshold) {
    const maze *m = analysis->reading->maze;
    *threshold = analysis->reading->options->threshold;
    if (!analysis->leaks.were_mended) {
        *threshold = analysis->binary.share == PLAIN_RULE
                         ? *threshold
                         : nearest_threshold(analysis, analysis->binary.pixels);
        return true;
    }
    const struct mask walls = mask_complement(analysis->source.pool, (struct mask){&m->grid, m->grid.bits});
    if (!walls.bits)
        return false;
    if (m->margin)
        mask_remove(walls, (struct mask){&m->grid, m->margin});
    *threshold = nearest_threshold(analysis, walls);
    return true;
}

/* Refuses the walls, and advises options that would settle them. If the user has given a threshold, the walls
 * are as they asked, so this only warns. The advice includes the ends, because marks are ignored once a
 * threshold is given. */
static bool doubt_walls(const struct analysis *analysis, const char *cause) {
    /* Cracks are found with an octagon, but --radius uses a true circle. This is added to the radius so that
     * the circle is stopped by every crack that stops the octagon. */
    static const double OCTAGON_SLACK = 0.75;
    struct reading *reading = analysis->reading;
    const int32_t radius = analysis->leaks.radius;
    if (reading->options->has_threshold)
        return (radius && reading->options->radius > radius) ||
               warn(reading, NOWHERE, "%s; " SEE_READING, cause);
    double threshold = 0;
    if (!find_threshold(analysis, &threshold))
        return false;
    char closing[32] = "";
    if (radius)
        snprintf(closing, sizeof closing, " --radius=%g", radius + OCTAGON_SLACK);
    const bool lacks_ends =
        analysis->leaks.steps == NO_ROUTE && !(reading->options->start.text && reading->options->goals.count);
    char remedy[sizeof(struct listing) + sizeof reading->maze->no_ends.text];
    snprintf(remedy, sizeof remedy, SEE_READING "; %s, give --threshold=%g%s%s%s%s",
             radius ? "if that place is a passage, use the following without the radius; to close it"
                    : "to set the walls by brightness alone",
             threshold, analysis->binary.walls_are_light && !reading->options->is_inverted ? " --invert" : "",
             list_end_options(reading, analysis->leaks.steps == NO_ROUTE ? ASK_FOR_ENDS : SUGGEST_ENDS).text,
             closing, lacks_ends ? OR_ROUGH_PLACE : "");
    return refuse_walls(reading, cause, remedy);
}

/* The doubts. */

static bool has_open_route(const struct analysis *analysis) {
    return analysis->has_route && analysis->leaks.steps != NO_ROUTE;
}

/* Whether the lack of a route suggests a misreading. A crisp maze may really have no solution, unless an end
 * is in the margin or under a doubtful dot, or the lines of a ruled grid have cut all its floor into cells.
 * In any other picture, a blot or a wrong end is likelier. */
static bool is_suspiciously_shut(const struct analysis *analysis) {
    const struct binarisation *binary = &analysis->binary;
    const struct box floor = binary->outline.floor_box;
    const bool is_ruled_grid =
        binary->outline.is_walled && !are_apart(&binary->walls, (maze_point){floor.left, floor.top, 0},
                                                (maze_point){floor.right, floor.bottom, 0});
    return analysis->has_route && analysis->leaks.steps == NO_ROUTE &&
           (!analysis->source.paint.is_crisp || is_ruled_grid || analysis->margin.holds_end ||
            analysis->dots.is_wide || analysis->dots.has_rim);
}

enum { TINY_ROUTES_ACROSS_THE_MAZE = 2 }; /* such a route may join two halves of one opening */

/* Whether there is no wall on the straight line between two points. */
static bool are_in_sight(struct mask walls, maze_point a, maze_point b) {
    const int64_t steps = MAX(abs(b.x - a.x), abs(b.y - a.y));
    for (int64_t step = 1; step < steps; step++)
        if (mask_has(walls, (maze_point){a.x + (int32_t)((b.x - a.x) * step / steps),
                                         a.y + (int32_t)((b.y - a.y) * step / steps), 0}))
            return false;
    return true;
}

/* Doubts ends whose route is too short to be the solution of the maze. */
static const char *doubt_about_route(const struct analysis *analysis) {
    const struct candidate *const *ends = analysis->chosen.items;
    if (!has_open_route(analysis) || analysis->chosen.count < 2)
        return NULL;
    const int64_t steps = analysis->leaks.steps;
    const bool is_between_openings = ends[0]->clues & ends[1]->clues & CLUE_OPENING;
    const bool is_tiny = TINY_ROUTES_ACROSS_THE_MAZE * steps < box_extent(analysis->binary.outline.box);
    if (is_tiny && (is_between_openings || !analysis->source.paint.is_crisp ||
                    (ends[0]->clues | ends[1]->clues) & CLUE_DOT))
        return "the route is tiny beside the maze, so the ends may be misread";
    if (is_between_openings && are_in_sight(analysis->binary.pixels, ends[0]->at, ends[1]->at))
        return "the route is straight, so it may run along the outside of the maze";
    return NULL;
}

static const double FEWEST_CELLS = 7; /* a photo of something else may pass for so small a maze */

/* How much the picture is like a maze: the logarithm of its cells, and of the times that its route is as long
 * as the maze is wide. A route that is tiny has a doubt of its own. */
static double log_likeness(const struct analysis *analysis) {
    const double lengths = has_open_route(analysis)
                               ? (double)analysis->leaks.steps / box_extent(analysis->binary.outline.box)
                               : 1;
    return analysis->binary.log_cells + log(fmax(lengths, 1.0 / TINY_ROUTES_ACROSS_THE_MAZE));
}

/* This function and doubt_about_walls return the cause of the most serious doubt, or NULL. */
static const char *doubt_about_ends(const struct analysis *analysis) {
    const struct outline *outline = &analysis->binary.outline;
    const struct chosen_ends *chosen = &analysis->chosen;
    if (chosen->count == 0)
        return NULL;
    if (!outline->is_walled && !analysis->binary.is_open_ground)
        return "no maze's outline is seen, so the route between the marks may go round the outside";
    if (outline->is_walled && !analysis->source.paint.is_crisp && log_likeness(analysis) < log(FEWEST_CELLS))
        return "too little of the picture is like a maze";
    if (chosen->count == 2 && (chosen->items[0]->clues | chosen->items[1]->clues) == CLUE_PORCH &&
        !outline->is_intricate)
        return "there are few walls, and nothing shows the ends but two bulges in the outline";
    const bool is_by_opening = chosen->items[0]->clues & CLUE_OPENING;
    const bool are_marked = chosen->items[0]->clues & chosen->items[chosen->count - 1]->clues & CLUE_MARK;
    if ((is_by_opening && !are_marked && outline->is_unsure) ||
        rests_on_wide_opening(&analysis->source, &analysis->binary, *chosen))
        return "the gaps in the outline are hard to count";
    if (outline->is_walled && !outline->is_whole && (is_by_opening || !analysis->source.paint.is_crisp))
        return "the gaps lead into only a part of the drawing, so the outline may be misread";
    if (analysis->source.has_fixed_threshold && is_suspiciously_shut(analysis))
        return "no passage joins the ends, so they may be misread";
    return doubt_about_route(analysis);
}

static const char *doubt_about_walls(const struct analysis *analysis) {
    const struct source_image *source = &analysis->source;
    if (analysis->margin.holds_end && !analysis->margin.is_closed)
        return "an end is outside the maze, with no gap of its own, so the route may go round the outside";
    if (!analysis->binary.outline.is_walled && !analysis->has_route && !source->paint.is_crisp &&
        !source->has_fixed_threshold)
        return "no maze's outline is seen, so this may be open ground or no maze";
    /* Ends that are given vouch for a small maze, but not for walls that have missed it. */
    if (analysis->binary.outline.is_walled && !source->paint.is_crisp && !source->has_fixed_threshold &&
        analysis->has_route && log_likeness(analysis) < log(FEWEST_CELLS / 2))
        return "too little of the picture is like a maze, so the walls may be misread";
    if (!source->has_fixed_threshold && is_suspiciously_shut(analysis))
        return "no passage joins the ends, so the walls may be misread, or an end may lie inside a drawing";
    if (!has_open_route(analysis))
        return NULL;
    if (analysis->leaks.were_mended)
        return "a faint or broken line, which may be a wall, lies across the shortest route";
    if (analysis->leaks.may_remain)
        return "the route slips through a place much narrower than the passages, which may be a leak in a "
               "wall";
    return analysis->dots.is_wide ? "the dot at an end is wider than the passages, so it may hide a wall"
                                  : NULL;
}

bool doubt_analysis(const struct analysis *analysis) {
    struct reading *reading = analysis->reading;
    if (analysis->chosen.count && !analysis->chosen.is_clear)
        return refuse_ends(reading, "the ends are not clear", list_candidates(analysis).text, SUGGEST_ENDS);
    const char *about_ends = doubt_about_ends(analysis);
    const char *about_walls = doubt_about_walls(analysis);
    return about_ends ? refuse_ends(reading, about_ends, "", SUGGEST_ENDS)
                      : !about_walls || doubt_walls(analysis, about_walls);
}

bool doubt_border_ends(const struct analysis *analysis) {
    return refuse_ends(analysis->reading, "the ends are in doubt, as the outline seems to have ",
                       list_openings(analysis->reading->maze, &analysis->binary.outline).text, SUGGEST_ENDS);
}

bool doubt_pale_lines(const struct analysis *analysis, struct mask ink) {
    const struct listing options = list_end_options(analysis->reading, SUGGEST_ENDS);
    char remedy[sizeof options + 120];
    snprintf(remedy, sizeof remedy,
             "if they are floor, use the following with a threshold of 0.5; if they are walls, give "
             "--threshold=%g%s",
             nearest_threshold(analysis, ink), options.text);
    return refuse_walls(analysis->reading, "the route crosses pale lines, which may be walls", remedy);
}

bool doubt_unknown_grey(struct reading *reading) {
    return refuse_walls(reading, "the grey 205 may be floor, or the unknown space of a robot's map",
                        "give --unknown=wall to keep out of it, or --unknown=open to cross it");
}

bool doubt_lack_of_walls(struct reading *reading, bool may_be_white) {
    const bool is_inverted = reading->options->is_inverted;
    if (may_be_white && !reading->options->has_threshold)
        return refuse_walls(reading,
                            "no wall is seen, as what is transparent counts as white"
                            ", which --threshold=0.5 confirms, but the walls may be white",
                            advise_conversion(ONTO_BLACK, reading->path, false).text);
    /* No threshold would find a wall in a picture that is all white or all black. */
    if (reading->maze->image.is_white)
        return true;
    const char *cause =
        is_inverted ? "no pixel is light enough to be wall" : "no pixel is dark enough to be wall";
    const char *remedy =
        is_inverted ? "a lower --threshold takes darker ones" : "a higher --threshold takes lighter ones";
    if (reading->options->has_threshold)
        return warn(reading, NOWHERE, "%s; %s", cause, remedy);
    char both[120];
    snprintf(both, sizeof both, "%s, and --threshold=0.5 confirms that there is none", remedy);
    return refuse_walls(reading, cause, both);
}

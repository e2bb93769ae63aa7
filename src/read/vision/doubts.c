#include "read/vision/doubts.h"

#include "read/picture.h"
#include "read/reading.h"
#include "read/vision/account.h"
#include "read/vision/levels.h"

#include <math.h>
#include <stdio.h>

#define SEE_READING "--format=reading -o seen.png shows what was seen"

/* Ends that are one choice among several are worth offering, but those that make a poor route are not. */
enum offer { ASK_FOR_ENDS, OFFER_ENDS };

/* The options that would state the ends that the user has not given, each after a space. */
static struct listing list_end_options(const struct reading *reading, enum offer offer) {
    const maze *m = reading->maze;
    struct point_text start = {"X,Y"};
    struct point_text goal = start;
    if (offer == OFFER_ENDS && m->start != NO_NODE)
        start = point_text(m, point_of_node(m, m->start));
    if (offer == OFFER_ENDS && m->goals.count)
        goal = point_text(m, point_of_node(m, m->goals.items[0]));
    const bool has_start = reading->options->start.text;
    const bool has_goal = reading->options->goals.count;
    struct listing listing;
    snprintf(listing.text, sizeof listing.text, "%s%s%s%s",
             has_start ? "" : " --start=", has_start ? "" : start.text,
             has_goal ? "" : " --goal=", has_goal ? "" : goal.text);
    return listing;
}

/* The ends are dropped, so that no format passes them on as if they had been marked. */
static bool refuse_ends(struct reading *reading, const char *cause, const char *detail, enum offer offer) {
    maze *m = reading->maze;
    if (m->no_ends.status != MAZE_OK)
        return true;
    message_set(&m->no_ends, MAZE_BAD_INPUT, NOWHERE, "%s%s; " SEE_READING "; give%s%s", cause, detail,
                offer == OFFER_ENDS ? " the ends, which may be" : "", list_end_options(reading, offer).text);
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

/* The threshold, in hundredths, that comes nearest to these walls. */
static double nearest_threshold(const struct sight *sight, struct mask walls) {
    enum { STEPS = 100, WHITE = 1000 * 255, SAMPLES = 1 << 16 };
    uint8_t *const *planes = sight->subject.image->planes;
    const size_t width = (size_t)walls.grid->width;
    const size_t pixels = width * (size_t)walls.grid->height;
    int32_t gains[STEPS + 1] = {0}; /* how many more pixels agree if this step counts as dark */
    for (size_t sample = 0; sample < MIN(pixels, SAMPLES); sample++) {
        const size_t i = sample_index(sample, pixels);
        const int32_t luma = 299 * planes[RED][i] + 587 * planes[GREEN][i] + 114 * planes[BLUE][i];
        const bool is_wall = mask_has(walls, (maze_point){(int32_t)(i % width), (int32_t)(i / width), 0});
        gains[luma * STEPS / WHITE] += is_wall != sight->view.walls_are_light ? 1 : -1;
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
    return (double)middle / STEPS;
}

/* The walls are those of the view, and any faint lines that were added to them. */
static bool find_threshold(const struct sight *sight, double *threshold) {
    const maze *m = sight->reading->maze;
    *threshold = sight->reading->options->threshold;
    if (!sight->leaks.were_mended) {
        *threshold =
            sight->view.share == PLAIN_RULE ? *threshold : nearest_threshold(sight, sight->view.pixels);
        return true;
    }
    const struct mask walls = mask_complement(sight->subject.pool, (struct mask){&m->grid, m->grid.bits});
    if (!walls.bits)
        return false;
    if (m->margin)
        mask_remove(walls, (struct mask){&m->grid, m->margin});
    *threshold = nearest_threshold(sight, walls);
    return true;
}

/* With a threshold the walls are what the user says, so the doubt is only a warning. A threshold also hides
 * the marks, which is why the advice includes the ends. */
static bool doubt_walls(const struct sight *sight, const char *cause) {
    struct reading *reading = sight->reading;
    const int32_t radius = sight->leaks.radius;
    if (reading->options->has_threshold)
        return (radius && reading->options->radius > radius) ||
               warn(reading, NOWHERE, "%s; " SEE_READING, cause);
    double threshold = 0;
    if (!find_threshold(sight, &threshold))
        return false;
    char closing[32] = "";
    if (radius)
        snprintf(closing, sizeof closing, " --radius=%g", radius + 0.75);
    char remedy[sizeof(struct listing) + 200];
    snprintf(remedy, sizeof remedy, SEE_READING "; %s, give --threshold=%g%s%s%s",
             radius ? "leave out the radius if it is a passage, but to close it"
                    : "to set the walls by brightness alone",
             threshold, sight->view.walls_are_light && !reading->options->is_inverted ? " --invert" : "",
             list_end_options(reading, sight->leaks.steps == NO_ROUTE ? ASK_FOR_ENDS : OFFER_ENDS).text,
             closing);
    return refuse_walls(reading, cause, remedy);
}

/* A crisp maze may well have no solution, but in any other a blot or a wrong end is likelier. */
static bool is_suspiciously_shut(const struct sight *sight) {
    return sight->has_route && sight->leaks.steps == NO_ROUTE &&
           (!sight->subject.marks.is_crisp || sight->has_end_outside || sight->dots.is_wide ||
            sight->dots.has_rim);
}

static const char *doubt_about_ends(const struct sight *sight) {
    const struct outline *outline = &sight->view.outline;
    const struct place_seen *const *ends = sight->pick.items;
    const bool is_crisp = sight->subject.marks.is_crisp;
    if (sight->pick.count == 0)
        return NULL;
    if (sight->pick.doubt == DOUBT_SHAPES)
        return "a shape on the floor may be an end or a scrap of wall";
    if (sight->pick.doubt == DOUBT_ASTRAY)
        return "no maze's outline is seen, so the route between the marks may go round the outside";
    if (ends[0]->signs & SIGN_GAP && (outline->is_unsure || (has_wide_gap(outline) && !is_crisp)))
        return "the gaps in the outline are hard to count";
    if (ends[0]->signs & SIGN_GAP && !outline->is_whole)
        return "the gaps lead into only a part of the drawing, so the outline may be misread";
    if (sight->subject.is_settled && is_suspiciously_shut(sight))
        return "no passage joins the ends, so they may be misread";
    if (!sight->has_route || sight->leaks.steps == NO_ROUTE || sight->pick.count < 2)
        return NULL;
    const bool is_between_gaps = ends[0]->signs & ends[1]->signs & SIGN_GAP;
    if ((is_between_gaps || !is_crisp) && 3 * sight->leaks.steps < box_extent(outline->box))
        return "the route is tiny beside the maze, so the ends may be misread";
    if (is_between_gaps &&
        (double)sight->leaks.steps < 1.05 * sqrt((double)square_distance(ends[0]->at, ends[1]->at)))
        return "the route is straight, so it may run along the outside of the maze";
    return NULL;
}

static const char *doubt_about_walls(const struct sight *sight) {
    const struct subject *subject = &sight->subject;
    if (sight->has_end_outside && !sight->is_sealed)
        return "an end is outside the maze, with no gap of its own, so the route may go round the outside";
    if (!sight->view.outline.is_walled && !sight->has_route && !subject->marks.is_crisp &&
        !subject->is_settled)
        return "no maze's outline is seen, so this may be open ground or no maze";
    if (!subject->is_settled && is_suspiciously_shut(sight))
        return "no passage joins the ends, so the walls may be misread, or an end may lie inside a drawing";
    if (!sight->has_route || sight->leaks.steps == NO_ROUTE)
        return NULL;
    if (sight->leaks.were_mended)
        return "a faint or broken line, which may be a wall, lies across the shortest route";
    if (sight->leaks.may_remain)
        return "the route slips through a place much narrower than the passages, which may be a leak in a "
               "wall";
    return sight->dots.is_wide ? "the dot at an end is wider than the passages, so it may hide a wall" : NULL;
}

bool doubt_sight(const struct sight *sight) {
    struct reading *reading = sight->reading;
    if (sight->pick.doubt == DOUBT_OTHER_MARKS)
        return refuse_ends(reading, "a coloured mark is left over, and may be an end",
                           list_marks_seen(sight).text, OFFER_ENDS);
    if (sight->pick.doubt == DOUBT_OTHER_GAPS)
        return refuse_ends(reading, "a coloured mark may be an end or decoration, as the outline has ",
                           list_gaps(sight).text, OFFER_ENDS);
    const char *about_ends = doubt_about_ends(sight);
    const char *about_walls = doubt_about_walls(sight);
    return about_ends ? refuse_ends(reading, about_ends, "",
                                    sight->pick.doubt == NO_DOUBT ? ASK_FOR_ENDS : OFFER_ENDS)
                      : !about_walls || doubt_walls(sight, about_walls);
}

bool doubt_border_ends(const struct sight *sight) {
    return refuse_ends(sight->reading, "the ends are in doubt, as the outline seems to have ",
                       list_gaps(sight).text, OFFER_ENDS);
}

bool doubt_pale_lines(const struct sight *sight, struct mask ink) {
    const struct listing options = list_end_options(sight->reading, OFFER_ENDS);
    char remedy[sizeof options + 100];
    snprintf(remedy, sizeof remedy,
             "the threshold is 0.5 if they are floor, but to close them, give --threshold=%g%s",
             nearest_threshold(sight, ink), options.text);
    return refuse_walls(sight->reading, "the route crosses pale lines, which may be walls", remedy);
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
                            advise_conversion(ONTO_BLACK, reading->path).text);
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

#include "read/vision/account.h"

#include "read/notes.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#define GIVE_ENDS "--start=X,Y and --goal=X,Y"
#define SEE_READING "--format=reading shows what was seen"

PRINTF_LIKE(2, 3) static void append(struct listing *listing, const char *format, ...) {
    const size_t used = strlen(listing->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(listing->text + used, sizeof listing->text - used, format, arguments);
    va_end(arguments);
}

static void append_marks(struct listing *listing, const struct sight *sight) {
    enum { MOST_LISTED = 6 };
    const struct marks *marks = &sight->subject.marks;
    for (size_t i = 0; i < MIN(marks->count, MOST_LISTED); i++)
        append(listing, "%s%s at %s", i ? ", " : "", hue_name(marks->items[i].hue),
               point_text(sight->reading->maze, marks->items[i].middle).text);
    append(listing, "%s", marks->count > MOST_LISTED ? " and more" : "");
}

struct listing list_marks_seen(const struct sight *sight) {
    struct listing listing = {""};
    if (sight->subject.marks.count)
        append(&listing, "; the mark%s ", sight->subject.marks.count == 1 ? " is" : "s are");
    append_marks(&listing, sight);
    return listing;
}

static struct listing list_gaps(const struct sight *sight) {
    const struct outline *outline = &sight->view.outline;
    struct listing listing = {""};
    if (outline->gap_count == 0)
        append(&listing, "no gap");
    else
        append(&listing, "%zu gap%s, at", outline->gap_count, outline->gap_count == 1 ? "" : "s");
    for (size_t i = 0; i < outline->gap_count; i++)
        append(&listing, " %s", point_text(sight->reading->maze, outline->gaps[i].middle).text);
    return listing;
}

bool explain_plain_rule(struct reading *reading, bool walls_are_light) {
    return explain(reading, "wall: pixels %s than %g of white; --threshold and --invert set that",
                   walls_are_light ? "no darker" : "darker", reading->options->threshold);
}

static bool explain_walls(const struct sight *sight) {
    const struct view *view = &sight->view;
    if (view->share == PLAIN_RULE)
        return explain_plain_rule(sight->reading, view->walls_are_light);
    return explain(
        sight->reading,
        "wall: pixels %s than the floor around them, by %g of the usual contrast, as that leaves the maze "
        "most whole; --threshold and --invert set a plain rule",
        view->walls_are_light ? "lighter" : "darker", view->share);
}

bool explain_sight(const struct sight *sight) {
    struct reading *reading = sight->reading;
    const struct outline *outline = &sight->view.outline;
    const struct box box = outline->box;
    struct listing marks = {""};
    append_marks(&marks, sight);
    if (!explain_walls(sight) || (sight->subject.marks.count && !explain(reading, "marks: %s", marks.text)))
        return false;
    if (!outline->is_walled)
        return explain(reading, "outline: none is seen, so this is taken for open ground");
    return explain(reading, "passages: about %" PRId32 " pixels wide", sight->view.walls.passage) &&
           explain(reading, "outline: from %" PRId32 ",%" PRId32 " to %" PRId32 ",%" PRId32 "%s, with %s",
                   box.left, box.top, box.right - 1, box.bottom - 1,
                   outline->has_surroundings ? ", within a frame or the like" : "", list_gaps(sight).text) &&
           (!outline->has_thin_bars ||
            explain(reading, "gaps: thin lines across them are not taken for wall")) &&
           (!sight->is_sealed || explain(reading, "margin: the space outside the walls cannot be entered"));
}

static const char *doubt_about_outline(const struct sight *sight) {
    const struct outline *outline = &sight->view.outline;
    if (sight->pick.doubt == DOUBT_SHAPES)
        return "a shape on the floor is taken for an end, but may be a scrap of wall";
    if (sight->pick.doubt == DOUBT_ASTRAY)
        return "no maze's outline is seen, so the route between the marks may go round the outside";
    if (sight->has_end_outside && !sight->is_sealed)
        return "an end is outside the maze, with no gap of its own, so the route may go round the outside";
    if (!outline->is_walled && !sight->has_route && !sight->subject.marks.is_crisp &&
        !sight->subject.is_settled)
        return "no maze's outline is seen, so dark pixels are taken for obstacles on open ground, as with "
               "--threshold=0.5";
    if (!sight->pick.count || !(sight->pick.items[0]->signs & SIGN_GAP))
        return NULL;
    if (outline->is_unsure || (has_wide_gap(outline) && !sight->subject.marks.is_crisp))
        return "the gaps in the outline are hard to count";
    return outline->is_whole ? NULL
                             : "the gaps lead into only a part of the drawing, so the outline may be misread";
}

static const char *doubt_about_route(const struct sight *sight) {
    const struct leaks *leaks = &sight->leaks;
    const struct place_seen *const *ends = sight->pick.items;
    const bool is_crisp = sight->subject.marks.is_crisp;
    if (!sight->has_route)
        return NULL;
    if (leaks->steps == NO_ROUTE)
        return is_crisp && !sight->has_end_outside && !sight->dots.is_wide && !sight->dots.has_rim
                   ? NULL
                   : "no passage joins the ends, so they or the walls may be misread";
    if (leaks->were_mended)
        return "a faint or broken line across a shorter route is taken for a wall";
    if (leaks->may_remain)
        return "the route slips through a place much narrower than the passages, which may be a leak in a "
               "wall";
    if (sight->dots.is_wide)
        return "the dot at an end is wider than the passages, so it may hide a wall";
    if (sight->pick.count < 2)
        return NULL;
    const bool is_between_gaps = ends[0]->signs & ends[1]->signs & SIGN_GAP;
    if ((is_between_gaps || !is_crisp) && 3 * leaks->steps < box_extent(sight->view.outline.box))
        return "the route is tiny beside the maze, so the ends or the walls may be misread";
    if (is_between_gaps &&
        (double)leaks->steps < 1.05 * sqrt((double)square_distance(ends[0]->at, ends[1]->at)))
        return "the route is straight, so it may run along the outside of the maze";
    return NULL;
}

bool warn_of_doubts(const struct sight *sight) {
    struct reading *reading = sight->reading;
    if (sight->pick.doubt == DOUBT_OTHER_MARKS)
        return warn(reading, NOWHERE, "a coloured mark is not taken for an end%s; choose with " GIVE_ENDS,
                    list_marks_seen(sight).text);
    if (sight->pick.doubt == DOUBT_OTHER_GAPS)
        return warn(reading, NOWHERE,
                    "a coloured mark is taken for an end, though the outline has %s; choose "
                    "with " GIVE_ENDS,
                    list_gaps(sight).text);
    const char *doubt = doubt_about_outline(sight);
    doubt = doubt ? doubt : doubt_about_route(sight);
    return !doubt || warn(reading, NOWHERE, "%s; " SEE_READING, doubt);
}

bool warn_of_other_gaps(const struct sight *sight) {
    return warn(sight->reading, NOWHERE,
                "the ends are in doubt, as the outline seems to have %s; " SEE_READING,
                list_gaps(sight).text);
}

bool warn_of_pale_lines(const struct sight *sight) {
    return warn(sight->reading, NOWHERE,
                "the route crosses pale lines, which may be walls; a higher --threshold takes them, and "
                "--threshold=0.5 confirms that they are floor");
}

bool warn_of_no_walls(struct reading *reading, bool has_transparency) {
    if (has_transparency)
        return warn(reading, NOWHERE,
                    "no wall is seen, as what is transparent counts as white; if the walls are white too, "
                    "try `convert IN -background black -flatten OUT.png`");
    return warn(reading, NOWHERE,
                reading->options->is_inverted
                    ? "no pixel is light enough to be wall; a lower --threshold takes darker ones"
                    : "no pixel is dark enough to be wall; a higher --threshold takes lighter ones");
}

void ask_for_picture_ends(const struct sight *sight) {
    const bool has_start = aim_for(sight, ROLE_START);
    const bool has_goal = aim_for(sight, ROLE_GOAL);
    const struct outline *outline = &sight->view.outline;
    struct listing seen = {""};
    if (outline->is_walled)
        append(&seen, ": the outline has %s", list_gaps(sight).text);
    message_set(&sight->reading->maze->no_ends, MAZE_BAD_INPUT, NOWHERE, "no %s is clear%s%s; give %s%s",
                has_start  ? "goal"
                : has_goal ? "start"
                           : "start or goal",
                seen.text, list_marks_seen(sight).text,
                has_start  ? "--goal=X,Y"
                : has_goal ? "--start=X,Y"
                           : GIVE_ENDS,
                outline->is_walled && outline->gap_count == 1 && !has_goal ? ", or --goal=centre" : "");
}

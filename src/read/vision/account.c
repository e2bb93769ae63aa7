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
           (!sight->is_sealed || explain(reading, "margin: the space outside the walls cannot be entered"));
}

static bool warn_of_pick(const struct sight *sight) {
    struct reading *reading = sight->reading;
    switch (sight->pick.doubt) {
    case DOUBT_OTHER_MARKS:
        return warn(reading, NOWHERE, "a coloured mark is not taken for an end%s; choose with " GIVE_ENDS,
                    list_marks_seen(sight).text);
    case DOUBT_OTHER_GAPS:
        return warn(reading, NOWHERE,
                    "two marks of one colour are taken for the ends, though the outline has %s; choose "
                    "with " GIVE_ENDS,
                    list_gaps(sight).text);
    case DOUBT_SHAPES:
        return warn(reading, NOWHERE,
                    "a shape on the floor is taken for an end, but may be a scrap of wall; " SEE_READING);
    case DOUBT_ASTRAY:
        return warn(reading, NOWHERE,
                    "no maze's outline is seen, so the route between the marks may go round the "
                    "outside; " SEE_READING);
    case NO_DOUBT:
        break;
    }
    const struct outline *outline = &sight->view.outline;
    if (!sight->pick.count || !outline->is_walled || !(sight->pick.items[0]->signs & SIGN_GAP))
        return true;
    if (outline->is_unsure)
        return warn(reading, NOWHERE, "the outline may have more gaps than were counted; " SEE_READING);
    return outline->is_whole ||
           warn(reading, NOWHERE,
                "the gaps lead into only a part of the drawing, so the outline may be misread; " SEE_READING);
}

static bool warn_of_route(const struct sight *sight) {
    struct reading *reading = sight->reading;
    const struct leaks *leaks = &sight->leaks;
    const bool is_crisp = sight->subject.marks.is_crisp;
    const bool is_between_gaps =
        sight->pick.count == 2 && sight->pick.items[0]->signs & sight->pick.items[1]->signs & SIGN_GAP;
    const bool is_guessed = is_between_gaps || (sight->pick.count == 2 && !is_crisp);
    if (sight->has_end_outside && !sight->is_sealed)
        return warn(
            reading, NOWHERE,
            "an end is outside the maze, and has no gap of its own, so the route may go round the outside");
    if (!sight->has_route)
        return true;
    if (leaks->steps == NO_ROUTE)
        return (is_crisp && !sight->has_end_outside) ||
               warn(reading, NOWHERE,
                    "no passage joins the ends, so they or the walls may be misread; " SEE_READING);
    if (leaks->were_mended)
        return warn(reading, NOWHERE,
                    "a faint or cracked line across a shorter route is taken for a wall; " SEE_READING);
    if (leaks->may_remain)
        return warn(reading, NOWHERE,
                    "the route slips through a place much narrower than the passages, which may be a leak in "
                    "a wall; " SEE_READING);
    const struct place_seen *const *ends = sight->pick.items;
    if (is_between_gaps &&
        (double)leaks->steps < 1.05 * sqrt((double)square_distance(ends[0]->at, ends[1]->at)))
        return warn(reading, NOWHERE,
                    "the route is straight, so it may run along the outside of the maze; " SEE_READING);
    return !is_guessed || 3 * leaks->steps >= box_extent(sight->view.outline.box) ||
           warn(reading, NOWHERE,
                "the route is tiny beside the maze, so the ends or the walls may be misread; " SEE_READING);
}

bool warn_of_doubts(const struct sight *sight) {
    const bool is_unclear = !sight->view.outline.is_walled && !sight->has_route &&
                            !sight->subject.marks.is_crisp && !sight->subject.is_settled;
    return warn_of_pick(sight) && warn_of_route(sight) &&
           (!is_unclear || warn(sight->reading, NOWHERE,
                                "no maze's outline is seen, so dark pixels are taken for obstacles on open "
                                "ground; --threshold settles that"));
}

bool warn_of_other_gaps(const struct sight *sight) {
    return warn(sight->reading, NOWHERE,
                "the ends are in doubt, as the outline seems to have %s; " SEE_READING,
                list_gaps(sight).text);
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

#include "read/vision/account.h"

#include "read/reading.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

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

struct listing list_gaps(const struct sight *sight) {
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
                           : "--start=X,Y and --goal=X,Y",
                outline->is_walled && outline->gap_count == 1 && !has_goal ? ", or --goal=centre" : "");
}

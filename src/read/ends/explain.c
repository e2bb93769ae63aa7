/* Words what the pipeline decided: which ends it took and why, or which are missing and how to give them. */
#include "read/ends/pipeline.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void listing_add(struct listing *listing, const char *format, ...) {
    const size_t used = strlen(listing->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(listing->text + used, sizeof listing->text - used, format, arguments);
    va_end(arguments);
}

/* Adds ", at X,Y X,Y" for the first `most` openings. */
static void add_positions(struct listing *listing, const maze *m, const struct outline *outline,
                          size_t most) {
    assert(most <= OUTLINE_OPENINGS);
    for (size_t i = 0; i < MIN(outline->opening_count, most); i++)
        listing_add(listing, "%s %s", i ? "" : ", at", point_text(m, outline->openings[i].middle).text);
    if (outline->opening_count > most)
        listing_add(listing, " and more");
}

struct listing list_openings(const maze *m, const struct outline *outline) {
    if (outline->opening_count == 0)
        return (struct listing){"no gap"};
    struct listing listing = {""};
    listing_add(&listing, "%zu gap%s", outline->opening_count, outline->opening_count == 1 ? "" : "s");
    add_positions(&listing, m, outline, OUTLINE_OPENINGS);
    return listing;
}

const char *reason_for(const struct candidate *candidate, enum role role, const struct outline *outline) {
    if (candidate->clues & CLUE_MARK)
        return "a coloured mark";
    if (candidate->clues & CLUE_FIGURE)
        return "a figure";
    if (candidate->clues & CLUE_POINTER)
        return candidate->clues & CLUE_OPENING ? "a gap that is pointed to" : "a place that is pointed to";
    if (candidate->clues & CLUE_OPENING)
        return outline->is_by_discs ? "a gap in the outline" : "an opening in the border";
    if (candidate->clues & CLUE_CORNER)
        return role == ROLE_START ? "the top left, as nothing is marked" : "the bottom right";
    if (candidate->clues & CLUE_PORCH)
        return "a small room that sticks out";
    return candidate->clues & CLUE_CENTRE ? "the room at the centre" : "a shape that stands free";
}

/* What follows "no start" or "no goal" in the message. */
static struct listing describe_outline(const maze *m, const struct outline *outline) {
    enum { MOST_LISTED = 6 }; /* which keeps the message to a line or two */
    struct listing listing = {""};
    if (outline->is_by_discs) {
        listing_add(&listing, " is clear");
        if (outline->is_walled)
            listing_add(&listing, ": the outline has %s", list_openings(m, outline).text);
    } else if (outline->opening_count) {
        listing_add(&listing, " is marked, and the border has %zu opening%s", outline->opening_count,
                    outline->opening_count == 1 ? "" : "s");
        if (m->is_picture) /* whose pixels cannot be counted by eye */
            add_positions(&listing, m, outline, MOST_LISTED);
    } else if (m->is_picture) {
        listing_add(&listing, ", as no opening is seen in an outer wall of dark pixels");
    }
    return listing;
}

void ask_for_ends(struct reading *reading, const struct outline *outline, const char *marks_seen) {
    static const struct wording {
        const char *missing, *marks, *options;
    } start = {"start", "mark S or ", "--start=X,Y"}, goal = {"goal", "mark E or ", "--goal=X,Y"},
      both = {"start or goal", "mark S and E, or ", "--start=X,Y and --goal=X,Y"};
    maze *m = reading->maze;
    if (reading->frame.coordinates_line) {
        message_set(&m->no_ends, MAZE_BAD_INPUT, (struct place){reading->frame.coordinates_line, 1},
                    "these coordinates could be X,Y or row, column; give %s", both.options);
        return;
    }
    struct wording words = reading->starts.count ? goal : has_goals(reading) ? start : both;
    if (reading->floors)
        words = (struct wording){words.missing, both.marks, "--start=X,Y,Z and --goal=X,Y,Z"};
    const bool has_one_way_in = outline->is_by_discs && outline->is_walled && outline->opening_count == 1;
    message_set(&m->no_ends, MAZE_BAD_INPUT, NOWHERE, "no %s%s%s; %sgive %s%s%s", words.missing,
                describe_outline(m, outline).text, marks_seen, reading->takes_no_marks ? "" : words.marks,
                words.options, has_one_way_in && !has_goals(reading) ? ", or --goal=centre" : "",
                m->is_picture ? OR_ROUGH_PLACE : "");
}

bool explain_closed_margin(struct reading *reading) {
    return explain(reading, "margin: the space outside the walls cannot be entered");
}

bool explain_ends(struct reading *reading, struct end_reasons reasons) {
    const maze *m = reading->maze;
    const maze_point size = maze_size(m);
    if (!explain(reading,
                 reading->floors ? "size: %" PRId32 "x%" PRId32 "x%" PRId32 : "size: %" PRId32 "x%" PRId32,
                 size.x, size.y, size.z))
        return false;
    if (m->no_ends.status != MAZE_OK || m->blocked_goal_reason.status != MAZE_OK)
        return explain(reading, "ends: %s",
                       m->no_ends.status != MAZE_OK ? m->no_ends.text : m->blocked_goal_reason.text);
    assert(m->start != NO_NODE && has_goals(reading));
    if (!explain(reading, "start: %s (%s)", point_text(m, point_of_node(m, m->start)).text, reasons.start))
        return false;
    if (m->goals.count == 0)
        return explain(reading, "goal: none, so the route ends when all is collected");
    if (m->goals.count > 1)
        return explain(reading, "goals: %zu (%s); the cheapest to reach wins", m->goals.count, reasons.goal);
    return explain(reading, "goal: %s (%s)", point_text(m, point_of_node(m, m->goals.items[0])).text,
                   reasons.goal);
}

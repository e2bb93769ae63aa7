#include "read/ends.h"

#include "model/problem.h"
#include "read/border.h"
#include "read/cells/symbols.h"
#include "read/openings.h"
#include "read/reading.h"

#include <inttypes.h>
#include <stdio.h>

bool ends_add_mark(struct reading *reading, enum role role, node_id node) {
    node_list *marks = role == ROLE_START ? &reading->starts : &reading->goals;
    return role < ROLE_START || LIST_PUSH(&reading->scratch, marks, node);
}

bool ends_add_given(struct reading *reading, const struct given_end *end, enum role role) {
    maze *m = reading->maze;
    const char *which = role == ROLE_START ? "start" : "goal";
    /* The legend has already made a mark of any symbol that is named, so it only has to be there. */
    if (!end->dimensions)
        return (sheet_find(&m->sheet, end->text) >= 0 &&
                m->sheet.symbols.items[sheet_find(&m->sheet, end->text)].role >= ROLE_START) ||
               FAIL_AT(reading->error, NOWHERE, "--%s=%.60s is neither a point X,Y nor a symbol in this maze",
                       which, end->text);
    node_id node = NO_NODE;
    if (locate_given(m, which, end, &node, reading->error))
        return ends_add_mark(reading, role, node);
    if (node == NO_NODE || role == ROLE_START)
        return false;
    /* A goal in a wall is kept, because a search for the nearest cell can still come close to it. */
    m->blocked_goal_reason = *reading->error;
    return LIST_PUSH(&m->pool, &m->blocked_goals, node);
}

static bool add_given_ends(struct reading *reading) {
    const maze_reader *options = reading->options;
    maze *m = reading->maze;
    if (options->start.text && !ends_add_given(reading, &options->start, ROLE_START))
        return false;
    for (size_t i = 0; i < options->goals.count; i++)
        if (!ends_add_given(reading, &options->goals.items[i], ROLE_GOAL))
            return false;
    /* Every cell of a symbol that --also-start names is a start already, so the first will do as the main
     * one. */
    if (options->start.text && symbol_is_named(&options->other_starts, options->start.text))
        reading->starts.count = MIN(reading->starts.count, 1);
    if (reading->starts.count > 1) {
        const struct place first = place_of_node(m, reading->starts.items[0]);
        return FAIL_AT(
            reading->error, place_of_node(m, reading->starts.items[1]),
            "a second start; the first is at line %zu, column %zu. Choose one with --start=X,Y, or start "
            "from the best with --also-start='%s'",
            first.line, first.column,
            m->sheet.symbols.items[symbol_of_node(m, reading->starts.items[1])].text);
    }
    return true;
}

/* With things to collect, a goal is not missed, and so none is guessed. */
static bool has_goals(const struct reading *reading) {
    const maze *m = reading->maze;
    return reading->goals.count || m->blocked_goals.count || puzzle_has_things_to_collect(&m->puzzle);
}

struct places {
    char text[240];
};

/* Where the first few of a picture's openings are, since its pixels cannot be counted by eye. */
static struct places list_places(const maze *m, const node_list *openings) {
    enum { MOST_LISTED = 6 };
    struct places places = {""};
    for (size_t i = 0; m->is_picture && i < MIN(openings->count, MOST_LISTED + 1); i++) {
        const size_t used = strlen(places.text);
        snprintf(places.text + used, sizeof places.text - used, "%s %s", i ? "" : ", at",
                 i == MOST_LISTED ? "and more" : point_text(m, point_of_node(m, openings->items[i])).text);
    }
    return places;
}

/* Leaves in the maze a message that says which ends are missing, and how to give them. */
static void ask_for_ends(struct reading *reading, const node_list *openings) {
    const bool has_start = reading->starts.count > 0;
    const bool has_goal = has_goals(reading);
    const char *missing = has_start ? "goal" : has_goal ? "start" : "start or goal";
    const char *remedy = has_start  ? "mark E or give --goal=X,Y"
                         : has_goal ? "mark S or give --start=X,Y"
                                    : "mark S and E, or give --start=X,Y and --goal=X,Y";
    maze_message *message = &reading->maze->no_ends;
    if (reading->floors)
        remedy = "mark S and E, or give --start=X,Y,Z and --goal=X,Y,Z";
    if (reading->takes_no_marks) /* skip the half of the advice that is about marks */
        remedy = strstr(remedy, "give");
    if (reading->frame.coordinates_line)
        message_set(message, MAZE_BAD_INPUT, (struct place){reading->frame.coordinates_line, 1},
                    "these coordinates could be X,Y or row, column; give --start=X,Y and --goal=X,Y");
    else if (openings->count)
        message_set(message, MAZE_BAD_INPUT, NOWHERE,
                    "no %s is marked, and the border has %zu opening%s%s; %s", missing, openings->count,
                    openings->count == 1 ? "" : "s", list_places(reading->maze, openings).text, remedy);
    else
        message_set(message, MAZE_BAD_INPUT, NOWHERE, "no %s%s; %s", missing,
                    reading->maze->is_picture ? ", as no opening is seen in an outer wall of dark pixels"
                                              : "",
                    remedy);
}

/* Takes the missing ends from the openings, if there are just enough, or else takes both from the corners. */
static bool infer_missing(struct reading *reading, const node_list *openings, struct end_reasons *reasons) {
    const struct grid *grid = &reading->maze->grid;
    const size_t missing = (size_t)(reading->starts.count == 0) + !has_goals(reading);
    assert(missing > 0);
    node_id start = grid->origin;
    node_id goal = grid_node(grid, (maze_point){grid->width - 1, grid->height - 1, grid->depth - 1});
    struct end_reasons why = {"the top left, as nothing is marked", "the bottom right"};
    const bool openings_fit = openings->count == missing;
    /* The corners of a picture or a robot's map are seldom its ends. */
    const bool corners_fit =
        missing == 2 && !reading->maze->is_picture && grid_is_open(grid, start) && grid_is_open(grid, goal);
    /* If the file states coordinates, a guess would probably contradict them. */
    if (reading->frame.coordinates_line || !(openings_fit || corners_fit)) {
        ask_for_ends(reading, openings);
        return true;
    }
    if (openings_fit) {
        start = openings->items[0];
        goal = openings->items[missing - 1];
        why = (struct end_reasons){"an opening in the border", "an opening in the border"};
    }
    *reasons = (struct end_reasons){reading->starts.count ? reasons->start : why.start,
                                    reading->goals.count ? reasons->goal : why.goal};
    if (!reading->starts.count && !ends_add_mark(reading, ROLE_START, start))
        return false;
    return has_goals(reading) || ends_add_mark(reading, ROLE_GOAL, goal);
}

static bool is_walled_in(const struct grid *grid, const node_list *ends) {
    enum { FOUR_NEIGHBOURS = 0xaa }; /* north, west, east and south, among the nine bits of bits_around */
    return ends->count == 1 && !(bits_around(grid->bits, grid->stride, ends->items[0]) & FOUR_NEIGHBOURS);
}

/* In most grids of 0 and 1 the wall is 1, but some authors mean the opposite. A start that the user has put
 * on a 0 shows that this is not one of theirs. */
static bool check_if_inverted(struct reading *reading) {
    const maze *m = reading->maze;
    const maze_reader *options = reading->options;
    const struct sheet *sheet = &m->sheet;
    if (reading->floors || options->walls || options->open || options->start.dimensions ||
        reading->frame.coordinates_line || sheet->wall < 0 || sheet->wall != sheet_find(sheet, "1") ||
        sheet_find(sheet, "0") < 0)
        return true;
    if (encloses(sheet, find_symbol(sheet, "0"), find_symbol(sheet, "1")))
        doubt(reading, NOWHERE,
              "1 is usually the wall, but here 0 runs round the border; say which is with --walls=0 or "
              "--walls=1");
    else if (is_walled_in(&m->grid, &reading->starts) || is_walled_in(&m->grid, &reading->goals))
        return warn(
            reading, NOWHERE,
            "taking 1 for the wall, though an end has only 1s beside it; --walls=0 or --walls=1 settles it");
    return true;
}

bool ends_keep(struct reading *reading, struct end_reasons reasons) {
    maze *m = reading->maze;
    m->start = reading->starts.count ? reading->starts.items[0] : NO_NODE;
    for (size_t i = 0; i < reading->goals.count; i++)
        if (!LIST_PUSH(&m->pool, &m->goals, reading->goals.items[i]))
            return false;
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

static bool append_nodes(struct pool *pool, node_list *list, const node_list *more) {
    return node_list_append(pool, list, more->items, more->count);
}

/* If only the start is missing, and the border does not show it, another start will do. */
static bool promote_other_start(struct reading *reading, const node_list *openings) {
    const given_end_list *given = &reading->options->other_starts;
    const node_list *marked = &reading->maze->puzzle.other_starts;
    if (reading->starts.count || !has_goals(reading) || openings->count == 1 || !given->count)
        return true;
    if (marked->count)
        return ends_add_mark(reading, ROLE_START, marked->items[0]);
    return !given->items[0].dimensions || ends_add_given(reading, &given->items[0], ROLE_START);
}

bool ends_complete(struct reading *reading, struct end_reasons reasons) {
    struct pool *scratch = &reading->scratch;
    node_list known = {0};
    if (!append_nodes(scratch, &known, &reading->goals) || !append_nodes(scratch, &known, &reading->starts))
        return false;

    struct border border = {0};
    if (!reading->floors && !border_find(reading, &known, &border))
        return false;
    if (!has_goals(reading) && reading->maze->required.count) {
        reasons.goal = "required, as no goal is marked";
        if (!append_nodes(scratch, &reading->goals, &reading->maze->required))
            return false;
    }
    if (!reading->starts.count || !has_goals(reading)) {
        node_list openings = {0};
        const bool are_tunnels = reading->options->wraps_x || reading->options->wraps_y;
        if ((!are_tunnels && !openings_find(reading, &border, &known, &openings)) ||
            !promote_other_start(reading, &openings) ||
            (!(reading->starts.count && has_goals(reading)) && !infer_missing(reading, &openings, &reasons)))
            return false;
    }
    return check_if_inverted(reading) && ends_keep(reading, reasons);
}

bool ends_find(struct reading *reading) {
    const maze_reader *options = reading->options;
    return add_given_ends(reading) &&
           ends_complete(reading, (struct end_reasons){options->start.text ? "as --start says" : "marked",
                                                       options->goals.count ? "as --goal says" : "marked"});
}

bool ends_take_given(struct reading *reading) {
    if (!add_given_ends(reading))
        return false;
    if (!reading->starts.count || !has_goals(reading))
        ask_for_ends(reading, &(const node_list){0});
    return ends_keep(reading, (struct end_reasons){"as it was given", "as it was given"});
}

/* Finds the start and the goals: from the flags, or marks, or doors in the border, or the corners. A maze
 * that has none is still a maze, and keeps the reason for whoever tries to solve it. */
#include "read/reading.h"

#include <inttypes.h>

struct reasons {
    const char *start, *goal;
};

static bool place_given(struct reading *reading, const struct given_end *end, const char *which,
                        node_list *nodes) {
    node_id node = NO_NODE;
    maze *m = reading->maze;
    if (end->dimensions && locate_given(m, which, end, &node, reading->error))
        return LIST_PUSH(&reading->scratch, nodes, node);
    if (end->dimensions && (node == NO_NODE || nodes != &reading->goals))
        return false;
    if (end->dimensions) { /* a search may still come near it */
        m->blockage = *reading->error;
        return LIST_PUSH(&m->pool, &m->blocked_goals, node);
    }
    return !end->text || sheet_find(&reading->maze->sheet, end->text) >= 0 ||
           FAIL_AT(reading->error, NOWHERE, "--%s=%.60s is neither a point X,Y nor a symbol in this maze",
                   which, end->text);
}

static bool take_flags_and_marks(struct reading *reading) {
    const maze_reader *options = reading->options;
    maze *m = reading->maze;
    if (!place_given(reading, &options->start, "start", &reading->starts))
        return false;
    for (size_t i = 0; i < options->goals.count; i++)
        if (!place_given(reading, &options->goals.items[i], "goal", &reading->goals))
            return false;
    if (reading->starts.count > 1) {
        const struct place first = place_of_node(m, reading->starts.items[0]);
        return FAIL_AT(reading->error, place_of_node(m, reading->starts.items[1]),
                       "a second start; the first is at line %zu, column %zu. Choose one with --start=X,Y",
                       first.line, first.column);
    }
    return true;
}

static bool has_goals(const struct reading *reading) {
    return reading->goals.count || reading->maze->blocked_goals.count;
}

static void ask_for_ends(struct reading *reading, size_t doors) {
    const bool has_start = reading->starts.count > 0;
    const bool has_goal = has_goals(reading);
    const char *missing = has_start ? "goal" : has_goal ? "start" : "start or goal";
    const char *remedy = has_start  ? "mark E or give --goal=X,Y"
                         : has_goal ? "mark S or give --start=X,Y"
                                    : "mark S and E, or give --start=X,Y and --goal=X,Y";
    maze_message *message = &reading->maze->no_ends;
    if (reading->floors)
        remedy = "mark S and E, or give --start=X,Y,Z and --goal=X,Y,Z";
    if (reading->takes_no_marks)
        remedy = strstr(remedy, "give");
    if (reading->frame.coordinates_line)
        message_set(message, MAZE_BAD_INPUT, (struct place){reading->frame.coordinates_line, 1},
                    "these coordinates could be X,Y or row, column; give --start=X,Y and --goal=X,Y");
    else if (doors)
        message_set(message, MAZE_BAD_INPUT, NOWHERE, "no %s is marked, and the border has %zu opening%s; %s",
                    missing, doors, doors == 1 ? "" : "s", remedy);
    else
        message_set(message, MAZE_BAD_INPUT, NOWHERE, "no %s%s; %s", missing,
                    reading->maze->is_picture ? ", as no gap is seen in an outer wall of dark pixels" : "",
                    remedy);
}

static bool infer_missing(struct reading *reading, const node_list *doors, struct reasons *reasons) {
    const struct grid *grid = &reading->maze->grid;
    const size_t missing = (size_t)(reading->starts.count == 0) + !has_goals(reading);
    node_id found[2] = {grid->origin,
                        grid_node(grid, (maze_point){grid->width - 1, grid->height - 1, grid->depth - 1})};
    struct reasons why = {"the top left, as nothing is marked", "the bottom right"};
    if (doors->count == missing) {
        found[0] = doors->items[0];
        found[1] = doors->items[missing - 1];
        why = (struct reasons){"an opening in the border", "an opening in the border"};
    }
    if (reading->frame.coordinates_line ||
        (doors->count != missing && (missing == 1 || reading->corners_are_margin ||
                                     !grid_is_open(grid, found[0]) || !grid_is_open(grid, found[1])))) {
        ask_for_ends(reading, doors->count);
        return true;
    }
    *reasons = (struct reasons){reading->starts.count ? reasons->start : why.start,
                                reading->goals.count ? reasons->goal : why.goal};
    return (reading->starts.count || LIST_PUSH(&reading->scratch, &reading->starts, found[0])) &&
           (has_goals(reading) || LIST_PUSH(&reading->scratch, &reading->goals, found[1]));
}

static bool is_walled_in(const struct grid *grid, const node_list *ends) {
    enum { FOUR_NEIGHBOURS = 0xaa };
    return ends->count == 1 && !(bits_around(grid->bits, grid->stride, ends->items[0]) & FOUR_NEIGHBOURS);
}

/* In most 0/1 grids 1 is the wall, but not in all. */
static bool warn_if_inverted(struct reading *reading, const struct border *border) {
    const maze *m = reading->maze;
    const struct sheet *sheet = &m->sheet;
    if (reading->floors || reading->options->walls || reading->options->open || sheet->wall < 0 ||
        sheet->wall != sheet_find(sheet, "1") || sheet_find(sheet, "0") < 0)
        return true;
    const char *evidence = NULL;
    if (3 * border->openings.count > 2 * border->cells)
        evidence = "the border is mostly 0";
    else if (is_walled_in(&m->grid, &reading->starts) || is_walled_in(&m->grid, &reading->goals))
        evidence = "an end has only 1s beside it";
    return !evidence || warn(reading, NOWHERE,
                             "taking 1 for the wall, though %s; --walls=0 or --walls=1 settles it", evidence);
}

static bool keep_ends(struct reading *reading, struct reasons reasons) {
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
    if (m->no_ends.status != MAZE_OK || m->blockage.status != MAZE_OK)
        return explain(reading, "ends: %s",
                       m->no_ends.status != MAZE_OK ? m->no_ends.text : m->blockage.text);
    return explain(reading, "start: %s (%s)", point_text(m, point_of_node(m, m->start)).text,
                   reasons.start) &&
           (m->goals.count > 1
                ? explain(reading, "goals: %zu (%s); the cheapest to reach wins", m->goals.count,
                          reasons.goal)
                : explain(reading, "goal: %s (%s)", point_text(m, point_of_node(m, m->goals.items[0])).text,
                          reasons.goal));
}

bool ends_find(struct reading *reading) {
    const maze_reader *options = reading->options;
    if (!take_flags_and_marks(reading))
        return false;
    node_list known = {0};
    for (size_t i = 0; i < reading->starts.count + reading->goals.count; i++)
        if (!LIST_PUSH(&reading->scratch, &known,
                       i < reading->goals.count ? reading->goals.items[i] : reading->starts.items[0]))
            return false;

    struct reasons reasons = {options->start.text ? "as --start says" : "marked",
                              options->goals.count ? "as --goal says" : "marked"};
    struct border border = {0};
    node_list doors = {0};
    if (!reading->floors && !border_find(reading, &known, &border))
        return false;
    const node_list *required = &reading->maze->required;
    if (!has_goals(reading) && required->count) {
        reasons.goal = "required, as no goal is marked";
        for (size_t i = 0; i < required->count; i++)
            if (!LIST_PUSH(&reading->scratch, &reading->goals, required->items[i]))
                return false;
    }
    if ((!reading->starts.count || !has_goals(reading)) &&
        !(border_doors(reading, &border, &known, &doors) && infer_missing(reading, &doors, &reasons)))
        return false;
    return warn_if_inverted(reading, &border) && keep_ends(reading, reasons);
}

/* Runs the pipeline of pipeline.h. The ends that are marked or given come first. Then the outline is traced
 * and its margin closed, the rules supply any end that is still missing, and the result is explained. */
#include "model/problem.h"
#include "read/cells/symbols.h"
#include "read/ends/pipeline.h"

/* The ends that are marked or given. */

bool ends_add_mark(struct reading *reading, enum role role, node_id node) {
    node_list *marks = role == ROLE_START ? &reading->starts : &reading->goals;
    return role < ROLE_START || LIST_PUSH(&reading->scratch, marks, node);
}

bool ends_add_given(struct reading *reading, const struct given_end *end, enum role role) {
    maze *m = reading->maze;
    const char *which = role == ROLE_START ? "start" : "goal";
    if (is_rough_place(m, end))
        return true;
    /* The legend has already made a mark of any symbol that is named, so the symbol only has to exist. */
    if (!end->dimensions) {
        const struct symbol *symbol = find_symbol(&m->sheet, end->text);
        return (symbol && symbol->role >= ROLE_START) ||
               FAIL_AT(reading->error, NOWHERE,
                       "--%s=%.60s is neither a point X,Y nor a symbol in this maze%s", which, end->text,
                       m->is_picture ? OR_ROUGH_PLACE : "");
    }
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

/* The ends that are given as rough places. */

static bool keep_rough_place(struct reading *reading, const struct rough_place *place) {
    const struct seen_place seen = {place->given, grid_node(&reading->maze->grid, place->at)};
    return place->role == ROLE_FLOOR ? LIST_PUSH(&reading->scratch, &reading->seen_places, seen)
                                     : ends_add_mark(reading, place->role, seen.cell);
}

/* The candidates are the outline's openings. Any margin must be closed already, so that it is no floor. */
static bool add_rough_places(struct reading *reading, const rough_place_list *places,
                             const struct outline *outline) {
    const struct grid *grid = &reading->maze->grid;
    struct candidates candidates;
    candidates_begin(&candidates, outline, 0);
    if (!rough_places_find(places, reading, (struct mask){grid, grid->bits}, &candidates, outline))
        return false;
    for (size_t i = 0; i < places->count; i++)
        if (!keep_rough_place(reading, &places->items[i]))
            return false;
    return true;
}

/* The ends that are missing. */

static size_t count_missing(const struct reading *reading) {
    return (size_t)(reading->starts.count == 0) + !has_goals(reading);
}

/* If only the start is missing, and the outline does not show it, a start from --also-start will do. */
static bool promote_other_start(struct reading *reading, const struct outline *outline) {
    const given_end_list *given = &reading->options->other_starts;
    const node_list *marked = &reading->maze->puzzle.other_starts;
    if (reading->starts.count || !has_goals(reading) || outline->opening_count == 1 || !given->count)
        return true;
    if (marked->count)
        return ends_add_mark(reading, ROLE_START, marked->items[0]);
    for (size_t i = 0; i < reading->seen_places.count; i++)
        if (reading->seen_places.items[i].end == &given->items[0] &&
            is_rough_place(reading->maze, &given->items[0]))
            return ends_add_mark(reading, ROLE_START, reading->seen_places.items[i].cell);
    return !given->items[0].dimensions || ends_add_given(reading, &given->items[0], ROLE_START);
}

/* The corners of a picture or a robot's map are seldom its ends, so only text has these candidates. */
static void add_corners(struct candidates *candidates, const maze *m) {
    const struct grid *grid = &m->grid;
    const maze_point last = {grid->width - 1, grid->height - 1, grid->depth - 1};
    if (m->is_picture || !grid_is_open(grid, grid->origin) || !grid_is_open(grid, grid_node(grid, last)))
        return;
    candidates_add(candidates, (struct candidate){{0, 0, 0}, .clues = CLUE_CORNER});
    candidates_add(candidates, (struct candidate){last, .clues = CLUE_CORNER});
}

static bool choose_missing(struct reading *reading, const struct outline *outline,
                           struct end_reasons *reasons) {
    /* If the file states coordinates, a guess would probably contradict them. */
    if (count_missing(reading) == 0 || reading->frame.coordinates_line)
        return true;
    struct candidates candidates;
    candidates_begin(&candidates, outline, 0);
    struct chosen_ends chosen = candidates_choose(&candidates, count_missing(reading));
    if (!chosen.is_clear) {
        candidates.count = 0;
        add_corners(&candidates, reading->maze);
        chosen = candidates_choose(&candidates, count_missing(reading));
    }
    for (size_t i = 0; chosen.is_clear && i < chosen.count; i++) {
        const enum role role = reading->starts.count ? ROLE_GOAL : ROLE_START;
        *(role == ROLE_START ? &reasons->start : &reasons->goal) = reason_for(chosen.items[i], role, outline);
        *(role == ROLE_START ? &reading->maze->has_loose_start : &reading->maze->has_loose_goals) = true;
        if (!ends_add_mark(reading, role, grid_node(&reading->maze->grid, chosen.items[i]->at)))
            return false;
    }
    return true;
}

static bool append_nodes(struct pool *pool, node_list *list, const node_list *more) {
    return node_list_append(pool, list, more->items, more->count);
}

static bool list_known_ends(node_list *known, struct reading *reading) {
    known->count = 0;
    return append_nodes(&reading->scratch, known, &reading->goals) &&
           append_nodes(&reading->scratch, known, &reading->starts);
}

/* The reading format shows and labels a picture's openings, since nobody can count its pixels. */
static bool note_openings(maze *m, const struct outline *outline) {
    if (!m->is_picture || m->openings.count)
        return true;
    for (size_t i = 0; i < MIN(outline->opening_count, OUTLINE_OPENINGS); i++)
        if (!LIST_PUSH(&m->pool, &m->openings, grid_node(&m->grid, outline->openings[i].middle)))
            return false;
    return true;
}

/* Traces the outline of the grid's own cells, closes its margin, and finds by it the rough places and the
 * missing ends. */
static bool follow_hull(struct reading *reading, const rough_place_list *places, struct outline *outline,
                        struct end_reasons *reasons) {
    struct pool *scratch = &reading->scratch;
    node_list known = {0};
    if (!list_known_ends(&known, reading))
        return false;

    /* Where the edges are joined, an open cell at the edge leads to the other side of the maze. */
    const bool wraps = reading->options->wraps_x || reading->options->wraps_y;
    const bool may_have_margin = reading->has_margin && !reading->floors && !wraps;
    struct margin margin = {0};
    if ((may_have_margin && !outline_trace_hull(outline, reading, known.count || places->count)) ||
        !margin_close(&margin, reading, outline, &known, NULL) ||
        (margin.is_closed && !explain_closed_margin(reading)))
        return false;
    /* A margin that stays open is part of the maze, whose border is then the edge of the grid. */
    outline->is_walled = margin.is_closed;
    if (places->count && !((wraps || outline_list_openings(outline, reading, &known)) &&
                           add_rough_places(reading, places, outline) && list_known_ends(&known, reading)))
        return false;

    if (!has_goals(reading) && reading->maze->required.count) {
        reasons->goal = "required, as no goal is marked";
        if (!append_nodes(scratch, &reading->goals, &reading->maze->required))
            return false;
    }
    if (count_missing(reading) == 0)
        return true;
    return (wraps || outline_list_openings(outline, reading, &known)) &&
           note_openings(reading->maze, outline) && promote_other_start(reading, outline) &&
           choose_missing(reading, outline, reasons);
}

/* Checking and keeping the ends. */

static bool is_walled_in(const struct grid *grid, const node_list *ends) {
    enum { FOUR_NEIGHBOURS = 0xaa }; /* north, west, east and south, among the nine bits of bits_around */
    return ends->count == 1 && !(bits_around(grid->bits, grid->stride, ends->items[0]) & FOUR_NEIGHBOURS);
}

/* In most grids of 0 and 1 the wall is 1, but some authors mean the opposite. That is not suspected if the
 * user has said which symbol is which, or has put the start on a 0. */
static bool check_if_inverted(struct reading *reading) {
    const maze *m = reading->maze;
    const maze_reader *options = reading->options;
    const struct sheet *sheet = &m->sheet;
    const bool has_user_decided = options->walls || options->open || options->start.dimensions;
    const bool is_zeros_and_ones =
        sheet->wall >= 0 && sheet->wall == sheet_find(sheet, "1") && sheet_find(sheet, "0") >= 0;
    if (has_user_decided || !is_zeros_and_ones || reading->floors || reading->frame.coordinates_line)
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

/* `end` is NULL if none was given. */
static bool is_loose(const maze *m, const struct given_end *end) {
    return end && end->text ? is_rough_place(m, end) || (m->is_picture && !end->dimensions) : m->is_picture;
}

/* Copies the ends into the maze, or the reason why it has none. */
static bool keep_ends(struct reading *reading, const struct outline *outline, const char *marks_seen,
                      struct end_reasons reasons) {
    maze *m = reading->maze;
    if (count_missing(reading))
        ask_for_ends(reading, outline, marks_seen);
    const given_end_list *goals = &reading->options->goals;
    m->has_loose_start |= is_loose(m, &reading->options->start);
    m->has_loose_goals |= goals->count <= 1 && is_loose(m, goals->count ? goals->items : NULL);
    m->start = reading->starts.count ? reading->starts.items[0] : NO_NODE;
    return append_nodes(&m->pool, &m->goals, &reading->goals) && explain_ends(reading, reasons);
}

bool ends_settle(struct reading *reading, const struct end_findings *findings) {
    const maze_reader *options = reading->options;
    struct end_reasons reasons = findings->reasons;
    if (!reasons.start)
        reasons.start = options->start.text ? "as --start says" : "marked";
    if (!reasons.goal)
        reasons.goal = options->goals.count ? "as --goal says" : "marked";
    if (!findings->has_placed_options && !add_given_ends(reading))
        return false;
    struct outline hull = {0};
    rough_place_list places = {0};
    if (!findings->has_rough_places && !rough_places_list(&places, reading))
        return false;
    assert(!findings->outline || places.count == 0);
    if (!findings->outline && !(follow_hull(reading, &places, &hull, &reasons) && check_if_inverted(reading)))
        return false;
    return keep_ends(reading, findings->outline ? findings->outline : &hull, findings->marks_seen.text,
                     reasons);
}

bool ends_find(struct reading *reading) {
    return ends_settle(reading, &(const struct end_findings){0});
}

bool ends_take_given(struct reading *reading) {
    const struct end_reasons reasons = {"as it was given", "as it was given"};
    const struct outline none = {0};
    rough_place_list places;
    return add_given_ends(reading) && rough_places_list(&places, reading) &&
           (places.count == 0 || add_rough_places(reading, &places, &none)) &&
           keep_ends(reading, &none, "", reasons);
}

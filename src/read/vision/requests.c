/* Resolves the ends that the user asked for. Each takes the candidate that it is at, and the rules of
 * ends/rules.c then choose any missing end among those that are left. */
#include "read/vision/analysis.h"

static bool is_inside(const struct binarisation *binary, maze_point at) {
    return !binary->outline.outside.bits || !mask_has(binary->outline.outside, at);
}

static bool spells_centre(const char *text) {
    return spells(text, "centre") || spells(text, "center");
}

static bool add_request(struct analysis *analysis, const struct given_end *end, enum role role,
                        bool *are_understood) {
    const maze *m = analysis->reading->maze;
    struct requested_end request = {role, end->text, .hue = hue_named(end->text),
                                    .is_rough = is_rough_place(m, end)};
    node_id node = NO_NODE;
    /* The failure is ignored, because `node` is set even for a point in a wall, which may be moved later. */
    (void)(end->dimensions && locate_given(m, "end", end, &node, &(maze_message){0}));
    request.is_point = node != NO_NODE;
    if (request.is_point)
        request.at = grid_point(&m->grid, node);
    *are_understood &=
        request.is_point || request.is_rough || request.hue != HUES || spells_centre(end->text);
    return LIST_PUSH(&analysis->reading->scratch, &analysis->requests, request);
}

bool requests_list(struct analysis *analysis, bool *are_understood) {
    const maze_reader *options = analysis->reading->options;
    if (options->start.text && !add_request(analysis, &options->start, ROLE_START, are_understood))
        return false;
    for (size_t i = 0; i < options->goals.count; i++)
        if (!add_request(analysis, &options->goals.items[i], ROLE_GOAL, are_understood))
            return false;
    return true;
}

bool are_both_ends_typed(const struct analysis *analysis) {
    const maze_reader *options = analysis->reading->options;
    for (size_t i = 0; i < analysis->requests.count; i++)
        if (!analysis->requests.items[i].is_point)
            return false;
    return options->start.text && options->goals.count;
}

bool are_requests_light(const struct analysis *analysis) {
    for (size_t i = 0; i < analysis->requests.count; i++)
        if (!analysis->requests.items[i].is_point ||
            !mask_has(analysis->source.light, analysis->requests.items[i].at))
            return false;
    return analysis->requests.count > 0;
}

bool has_end_on_ink(const struct analysis *analysis, const struct binarisation *binary) {
    const struct outline *outline = &binary->outline;
    for (const struct requested_end *end = analysis->requests.items; end != LIST_END(&analysis->requests);
         end++)
        if (end->is_point && outline->is_walled && !mask_has(outline->floor, end->at) &&
            is_inside(binary, end->at))
            return true;
    return false;
}

bool are_requests_plain(const struct analysis *analysis) {
    for (const struct requested_end *end = analysis->requests.items; end != LIST_END(&analysis->requests);
         end++)
        if (!end->is_rough && !(end->is_point && mask_has(analysis->source.light, end->at)))
            return false;
    return true;
}

static bool is_centre(const struct requested_end *request) {
    return spells_centre(request->text);
}

static bool has_centre(const given_end_list *ends) {
    for (size_t i = 0; i < ends->count; i++)
        if (spells_centre(ends->items[i].text))
            return true;
    return false;
}

static bool is_centre_requested(const struct analysis *analysis) {
    for (size_t i = 0; i < analysis->requests.count; i++)
        if (is_centre(&analysis->requests.items[i]))
            return true;
    return has_centre(&analysis->reading->options->vias) ||
           has_centre(&analysis->reading->options->other_starts);
}

static bool add_end(struct analysis *analysis, enum role role, maze_point at, const char *reason,
                    bool is_typed) {
    return LIST_PUSH(analysis->source.pool, &analysis->ends,
                     ((struct resolved_end){role, at, reason, is_typed, NULL}));
}

/* Every mark of the colour is a goal, but only one can be the start. */
static bool add_marks_named(struct analysis *analysis, enum role role, const char *option, const char *name) {
    const mark_list *marks = &analysis->binary.marks;
    size_t count = 0;
    for (const struct mark *mark = marks->items; mark != LIST_END(marks); mark++) {
        if (mark->hue != hue_named(name) || mark->kind == SCRAP)
            continue;
        count++;
        if (!add_end(analysis, role, mark->middle, "the mark of that colour", false))
            return false;
    }
    return count == 1 || (count && role == ROLE_GOAL) ||
           FAIL_AT(analysis->reading->error, NOWHERE, "--%s=%s, but %s %s mark is seen%s", option, name,
                   count ? "more than one" : "no", name, list_marks_seen(analysis).text);
}

static const char *as_option_says(enum role role) {
    return role == ROLE_START ? "as --start says" : "as --goal says";
}

/* A rough place waits until the other ends have taken their candidates. */
static bool resolve_request(struct analysis *analysis, const struct requested_end *request,
                            maze_point centre) {
    if (request->is_rough)
        return true;
    if (request->is_point)
        return add_end(analysis, request->role, request->at, as_option_says(request->role), true);
    if (is_centre(request))
        return add_end(analysis, request->role, centre, "the centre", false);
    return add_marks_named(analysis, request->role, request->role == ROLE_START ? "start" : "goal",
                           request->text);
}

/* Resolves the vias or the other starts that are given by name. They are found as an end with that role would
 * be, so a via needs exactly one mark, while --also-start may name many. */
static bool resolve_extras(struct analysis *analysis, const given_end_list *extras, enum role role,
                           const char *option, maze_point centre) {
    for (const struct given_end *extra = extras->items; extra != LIST_END(extras); extra++) {
        size_t i = analysis->ends.count;
        if ((spells_centre(extra->text) && !add_end(analysis, role, centre, "the centre", false)) ||
            (hue_named(extra->text) != HUES && !add_marks_named(analysis, role, option, extra->text)))
            return false;
        for (; i < analysis->ends.count; i++)
            analysis->ends.items[i] =
                (struct resolved_end){ROLE_FLOOR, analysis->ends.items[i].at, option, .extra = extra};
    }
    return true;
}

/* Marks as taken the candidate that a given end lies at, or the nearest if there are several. An end in the
 * margin counts as lying at every opening, and so takes the nearest one. But if it is on a sign that points
 * to an entrance that is inked shut, it goes in there. */
static void take_candidate(struct candidates *candidates, const struct binarisation *binary,
                           struct resolved_end *end) {
    const maze_point at = end->at;
    const bool is_in_margin = binary->outline.is_walled && !is_inside(binary, at);
    struct candidate *nearest = NULL;
    for (struct candidate *candidate = candidates->items; candidate != LIST_END(candidates); candidate++) {
        const bool is_at = is_in_margin && binary->outline.opening_count
                               ? (candidate->clues & CLUE_OPENING) != 0
                               : box_holds(candidate->box, box_at(at));
        if (is_at && (!nearest || square_distance(candidate->at, at) < square_distance(nearest->at, at)))
            nearest = candidate;
    }
    if (!nearest)
        return;
    nearest->is_taken = true;
    if (is_in_margin && !(nearest->clues & CLUE_OPENING) && nearest->mark && is_inside(binary, nearest->at))
        end->at = nearest->at;
}

bool leaves_places_to_hull(const struct analysis *analysis) {
    const struct binarisation *binary = &analysis->binary;
    return analysis->source.paint.is_crisp && !binary->outline.is_walled && binary->candidates.count == 0;
}

/* The maze's floor, without the strip along its walls, where blur may have left pockets. */
static struct mask clear_floor(struct pool *pool, const struct binarisation *binary) {
    enum { STRIPS_IN_A_PASSAGE = 4 }; /* which leaves the middle half of a passage */
    const bool is_walled = binary->outline.is_walled;
    const struct mask floor =
        mask_grown(pool, binary->pixels, is_walled ? binary->walls.passage / STRIPS_IN_A_PASSAGE : 0);
    if (!floor.bits)
        return floor;
    mask_invert(floor);
    if (is_walled)
        mask_keep(floor, binary->outline.floor);
    return floor;
}

static bool resolve_rough_places(struct analysis *analysis) {
    struct binarisation *binary = &analysis->binary;
    rough_place_list places;
    if (!rough_places_list(&places, analysis->reading))
        return false;
    if (places.count == 0 || leaves_places_to_hull(analysis))
        return true;
    const struct mask floor = clear_floor(analysis->source.pool, binary);
    if (!floor.bits ||
        !rough_places_find(&places, analysis->reading, floor, &binary->candidates, &binary->outline))
        return false;
    mask_release(analysis->source.pool, floor);
    for (const struct rough_place *place = places.items; place != LIST_END(&places); place++) {
        const struct resolved_end end = {place->role, place->at, as_option_says(place->role),
                                         .extra = place->role == ROLE_FLOOR ? place->given : NULL};
        if (!LIST_PUSH(analysis->source.pool, &analysis->ends, end))
            return false;
    }
    return true;
}

bool rests_on_wide_opening(const struct source_image *source, const struct binarisation *binary,
                           struct chosen_ends chosen) {
    const struct candidate *start = chosen.items[0];
    const bool are_marked = start->clues & chosen.items[chosen.count - 1]->clues & CLUE_MARK;
    return start->clues & CLUE_OPENING && !are_marked && !source->paint.is_crisp &&
           has_wide_opening(&binary->outline);
}

bool has_unexplained_end(const struct analysis *analysis, const struct binarisation *binary) {
    const struct chosen_ends chosen = candidates_choose(&binary->candidates, 2);
    for (const struct requested_end *end = analysis->requests.items; end != LIST_END(&analysis->requests);
         end++)
        if (end->is_point && !(chosen.is_clear && (box_holds(chosen.items[0]->box, box_at(end->at)) ||
                                                   box_holds(chosen.items[1]->box, box_at(end->at)))))
            return true;
    return false;
}

bool shows_ends(const struct analysis *analysis, const struct binarisation *binary) {
    size_t outside = 0;
    for (const struct requested_end *end = analysis->requests.items; end != LIST_END(&analysis->requests);
         end++) {
        maze_point nearest;
        if (!end->is_point)
            continue;
        const struct mark *mark = mark_at(&binary->marks, end->at);
        const int32_t reach = MAX(reach_into_wall(binary), mark ? 2 + box_extent(mark->box) / 2 : 0);
        const bool is_on_floor = nearest_chosen_pixel(&binary->floor, end->at, reach, &nearest);
        if (!is_on_floor && (is_inside(binary, end->at) || ++outside > binary->outline.opening_count))
            return false;
    }
    const struct chosen_ends chosen = candidates_choose(&binary->candidates, 2);
    maze_point nearest;
    for (size_t i = 0; i < chosen.count && !are_both_ends_typed(analysis); i++)
        if (is_inside(binary, chosen.items[i]->at) &&
            !nearest_chosen_pixel(&binary->floor, chosen.items[i]->at, 1, &nearest))
            return false;
    return are_both_ends_typed(analysis) ||
           (chosen.is_clear && !rests_on_wide_opening(&analysis->source, binary, chosen) &&
            are_apart(&binary->walls, chosen.items[0]->at, chosen.items[1]->at));
}

bool ends_resolve(struct analysis *analysis) {
    const maze_reader *options = analysis->reading->options;
    const struct outline *outline = &analysis->binary.outline;
    const size_t missing = (size_t)!options->start.text + !options->goals.count;
    struct candidates *candidates = &analysis->binary.candidates;
    struct centre centre = {0};
    if (is_centre_requested(analysis) && !find_centre(&analysis->source, &analysis->binary, &centre))
        return false;
    for (size_t i = 0; i < analysis->requests.count; i++)
        if (!resolve_request(analysis, &analysis->requests.items[i], centre.at))
            return false;
    if (!resolve_extras(analysis, &options->vias, ROLE_START, "via", centre.at) ||
        !resolve_extras(analysis, &options->other_starts, ROLE_GOAL, "also-start", centre.at))
        return false;
    for (size_t i = 0; i < analysis->ends.count; i++)
        take_candidate(candidates, &analysis->binary, &analysis->ends.items[i]);
    if (!resolve_rough_places(analysis))
        return false;

    if (missing)
        analysis->chosen = candidates_choose(candidates, missing);
    for (size_t i = 0; i < analysis->chosen.count; i++) {
        const struct candidate *candidate = analysis->chosen.items[i];
        const enum role role = end_for(analysis, ROLE_START) ? ROLE_GOAL : ROLE_START;
        if (!add_end(analysis, role, candidate->at, reason_for(candidate, role, outline), false))
            return false;
    }
    return true;
}

/* Finds where a picture's ends are. It lists the candidates: the openings, the marks, any free shapes, and
 * the room at the centre. The ends that the user asked for are resolved first, and each takes the candidate
 * that it is at. The rules of ends/rules.c then choose the others among those that are left. */
#include "read/vision/analysis.h"

enum { MOST_SHAPES = 2 }; /* one for each end; any more are scraps of wall */
static_assert(OUTLINE_OPENINGS + MOST_MARKS + MOST_SHAPES + 1 <= MOST_CANDIDATES, "with 1 for the centre");

static bool is_inside(const struct binarisation *binary, maze_point at) {
    return !binary->outline.outside.bits || !mask_has(binary->outline.outside, at);
}

/* The opening that something in this box stands at, or NULL. The openings are the first candidates. */
static struct candidate *opening_beside(struct candidates *candidates, const struct binarisation *binary,
                                        struct box box, int32_t reach) {
    if (!binary->outline.is_walled || binary->outline.opening_count == 0)
        return NULL;
    const size_t opening = nearest_opening(&binary->outline, box_middle(box));
    return box_holds(box_grown(box, reach), box_at(binary->outline.openings[opening].middle))
               ? &candidates->items[opening]
               : NULL;
}

/* Marks as candidates. */

static void attach_mark(struct candidate *candidate, const struct mark *mark) {
    static const enum signal_color colors[HUES] = {
        [HUE_GREEN] = GREEN_SIGNAL, [HUE_BLUE] = BLUE_SIGNAL, [HUE_RED] = RED_SIGNAL};
    candidate->mark = mark;
    candidate->color = colors[mark->hue];
    candidate->is_spot = mark->is_solid;
}

/* Whether the marks are the ends themselves even if they lie in the margin. That holds for two clear dots of
 * different colours. The exception is when both lie in the margin and the outline has exactly two openings,
 * for then the dots only point to those. */
static bool are_ends_anywhere(const struct binarisation *binary, const struct marks *marks) {
    const struct mark *two = marks->items;
    const bool are_clear_dots =
        marks->count == 2 && two[0].is_dot && two[1].is_dot && !two[0].is_shade && !two[1].is_shade;
    return are_clear_dots && two[0].hue != two[1].hue &&
           (binary->outline.opening_count != 2 || is_inside(binary, two[0].middle) ||
            is_inside(binary, two[1].middle));
}

static bool is_blemish(const struct binarisation *binary, const struct mark *mark) {
    enum {
        SPECKS_IN_A_PASSAGE = 8, /* nobody marks an end with anything smaller */
        SHADES_IN_A_PASSAGE = 3  /* a mark in a doubtful colour must be larger */
    };
    const int32_t parts = mark->is_shade ? SHADES_IN_A_PASSAGE : SPECKS_IN_A_PASSAGE;
    const bool is_speck = binary->outline.is_walled && parts * box_extent(mark->box) < binary->walls.passage;
    return is_speck || (mark->is_shade && has_two_clear_openings(&binary->outline));
}

/* A mark in the margin points to the opening beside it. If the mark is a clear dot, the end is put on the
 * dot. */
static void add_pointer(struct candidates *candidates, const struct binarisation *binary,
                        const struct mark *mark) {
    enum { POINTER_REACH = 2 }; /* in passages; a longer word may stand further off, by half of its length */
    const int32_t reach = POINTER_REACH * binary->walls.passage + box_extent(mark->box) / 2;
    struct candidate *opening = opening_beside(candidates, binary, mark->box, reach);
    if (!opening || opening->mark)
        return;
    opening->clues |= CLUE_POINTER;
    attach_mark(opening, mark);
    if (mark->is_dot && !mark->is_shade)
        opening->at = mark->middle;
}

/* A mark within a cell of an opening is the same candidate as that opening. */
static void add_mark(struct candidates *candidates, const struct binarisation *binary,
                     const struct mark *mark) {
    struct candidate *candidate = opening_beside(candidates, binary, mark->box, cell_pitch(binary));
    if (!candidate || candidate->clues & CLUE_MARK)
        candidate = candidates_add(candidates, (struct candidate){.box = mark->box});
    candidate->at = mark->middle;
    candidate->clues |= CLUE_MARK;
    candidate->is_astray = !binary->outline.is_walled && !is_inside(binary, mark->middle);
    candidate->box = box_union(candidate->box, mark->box);
    attach_mark(candidate, mark);
}

static bool is_sparse(const struct mask_components *ink) {
    /* The walls of a maze of six cells by six have about this many times the perimeter of their bounding
     * box. */
    enum { LEAST_MAZE = 3 };
    struct box box = NO_BOX;
    int64_t perimeter = 0;
    for (const struct mask_component *component = ink->items; component != LIST_END(ink); component++) {
        box = box_union(box, component->box);
        perimeter += component->perimeter;
    }
    return ink->count && perimeter < LEAST_MAZE * 2 * ((int64_t)box_extent(box) + box_breadth(box));
}

/* Whether the picture is clearly open ground, and not a maze whose outline was missed: it is crisp, has few
 * obstacles, and has the customary pair of coloured spots. */
static bool is_plainly_open_ground(const struct analysis *analysis) {
    const struct candidates *candidates = &analysis->candidates;
    return analysis->source.marks.is_crisp && candidates->count == 2 &&
           are_customary(&candidates->items[0], &candidates->items[1]) &&
           is_sparse(&analysis->binary.walls.components);
}

/* Small ink as candidates. */

static bool is_dot_of_ink(const struct binarisation *binary, const struct mask_component *component) {
    static const double WALLS_ACROSS_A_DOT = 2; /* a post where walls would meet is thinner */
    return is_blob(component) && box_breadth(component->box) > WALLS_ACROSS_A_DOT * binary->walls.thickness;
}

static bool may_be_sign(const struct binarisation *binary, const struct mask_component *component) {
    enum {
        SPECKS_IN_A_PASSAGE = 4,  /* smaller ink is dirt */
        SIGNS_ACROSS_THE_MAZE = 4 /* larger ink is a caption or another drawing */
    };
    const int32_t extent = box_extent(component->box);
    return !component->is_chosen && SPECKS_IN_A_PASSAGE * extent >= binary->walls.passage &&
           extent <= box_extent(binary->outline.box) / SIGNS_ACROSS_THE_MAZE;
}

/* Small components of ink, such as arrows, point to the openings that they are at. One or two that lie on the
 * floor may be ends themselves. */
static void add_small_ink(struct candidates *candidates, const struct binarisation *binary,
                          const struct marks *marks) {
    enum { NARROWEST_PASSAGE = 6 };          /* pixels, in which a shape can be made out */
    static const double LARGEST_SHAPE = 1.5; /* in passages; anything longer is a free-standing wall */
    const struct mask_components *ink = &binary->walls.components;
    const int32_t passage = binary->walls.passage;
    struct candidate shapes[MOST_SHAPES];
    size_t count = 0;
    for (const struct mask_component *component = ink->items; component != LIST_END(ink); component++) {
        const struct box box = component->box;
        const maze_point middle = box_middle(box);
        if (!may_be_sign(binary, component) || mark_at(marks, middle))
            continue;
        /* Ink on the floor must stand in the opening itself to point to it. */
        const int32_t reach = is_inside(binary, middle) ? passage / 2 : passage;
        struct candidate *opening = opening_beside(candidates, binary, box, reach);
        const bool is_shape = mask_has(binary->outline.floor, middle) && passage >= NARROWEST_PASSAGE &&
                              box_extent(box) <= LARGEST_SHAPE * passage;
        if (opening)
            opening->clues |= CLUE_POINTER;
        else if (is_shape && count++ < MOST_SHAPES)
            shapes[count - 1] =
                (struct candidate){middle, CLUE_SHAPE, box, .is_dot = is_dot_of_ink(binary, component)};
    }
    for (size_t i = 0; i < count && count <= MOST_SHAPES; i++)
        candidates_add(candidates, shapes[i]);
}

static void list_candidates(struct analysis *analysis) {
    struct candidates *candidates = &analysis->candidates;
    const struct binarisation *binary = &analysis->binary;
    const struct marks *marks = &analysis->source.marks;
    const bool has_margin = binary->outline.is_walled && !are_ends_anywhere(binary, marks);
    candidates_begin(candidates, &binary->outline, cell_pitch(binary));
    for (const struct mark *mark = marks->items; mark != LIST_END(marks); mark++) {
        if (is_blemish(binary, mark))
            continue;
        if (has_margin && !is_inside(binary, mark->middle))
            add_pointer(candidates, binary, mark);
        else
            add_mark(candidates, binary, mark);
    }
    if (binary->outline.is_walled)
        add_small_ink(candidates, binary, marks);
    else if (is_plainly_open_ground(analysis))
        candidates->items[0].is_astray = candidates->items[1].is_astray = false;
}

/* The centre as a candidate. */

/* Finds the room at the centre. A small drawing inside the room would make the room look narrow, so if no
 * room is found, the search is repeated with small ink counted as floor. */
static bool find_centre(const struct analysis *analysis, struct centre *centre) {
    struct pool *pool = analysis->source.pool;
    const struct binarisation *binary = &analysis->binary;
    const struct mask open = mask_complement(pool, binary->pixels);
    if (!open.bits)
        return false;
    mask_add(open, analysis->source.marks.pixels);
    const struct mask floor = binary->outline.is_walled ? binary->outline.floor : open;
    /* A floor that is empty, or too complex to study, has the middle of the picture as its centre. The floor
     * may have up to twice as many runs as the walls, so its limit is doubled. */
    if (mask_count(floor) == 0 || mask_count_runs(floor) > 2 * MOST_WALL_RUNS) {
        *centre = (struct centre){.at = {floor.grid->width / 2, floor.grid->height / 2, 0}};
        return true;
    }
    if (binary->outline.is_walled)
        mask_keep(open, floor);
    return centre_find(centre, pool, floor, open) &&
           (centre->is_room || !binary->outline.is_walled || centre_find(centre, pool, floor, floor));
}

/* A mark or a shape in the central room is merged with the room into one candidate. A word only labels the
 * room, so the end goes to the room's middle. Anything else keeps its own position. */
static void add_centre(struct candidates *candidates, struct centre centre) {
    const struct box room = box_grown(box_at(centre.at), (int32_t)centre.radius);

    for (struct candidate *candidate = candidates->items; candidate != LIST_END(candidates); candidate++) {
        if (candidate->clues & CLUE_OPENING || !box_holds(room, box_at(candidate->at)))
            continue;
        candidate->clues |= CLUE_CENTRE;
        candidate->at = candidate->mark && candidate->mark->is_word ? centre.at : candidate->at;
        return;
    }
    candidates_add(candidates, (struct candidate){centre.at, CLUE_CENTRE, .box = room});
}

/* The ends that the user asked for. */

static bool spells_centre(const char *text) {
    return spells(text, "centre") || spells(text, "center");
}

static bool add_request(struct analysis *analysis, const struct given_end *end, enum role role,
                        bool *are_understood) {
    const maze *m = analysis->reading->maze;
    struct requested_end request = {role, end->text, .hue = hue_named(end->text)};
    node_id node = NO_NODE;
    /* The failure is ignored, because `node` is set even for a point in a wall, which may be moved later. */
    (void)(end->dimensions && locate_given(m, "end", end, &node, &(maze_message){0}));
    request.is_point = node != NO_NODE;
    if (request.is_point)
        request.at = grid_point(&m->grid, node);
    *are_understood &= request.is_point || request.hue != HUES || spells_centre(end->text);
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

bool are_requests_light(const struct analysis *analysis) {
    for (size_t i = 0; i < analysis->requests.count; i++)
        if (!analysis->requests.items[i].is_point ||
            !mask_has(analysis->source.light, analysis->requests.items[i].at))
            return false;
    return analysis->requests.count > 0;
}

static bool is_centre(const struct requested_end *request) {
    return !request->is_point && request->hue == HUES;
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

static enum hue hue_at(const struct source_image *source, maze_point at) {
    const struct image *image = source->image;
    if (image->is_white)
        return mask_has((struct mask){source->light.grid, image->is_white}, at) ? HUE_WHITE : HUE_BLACK;
    const size_t index = (size_t)at.y * (size_t)source->light.grid->width + (size_t)at.x;
    return hue_of(
        (struct color){{image->planes[RED][index], image->planes[GREEN][index], image->planes[BLUE][index]}});
}

/* Every mark of the colour is a goal, but only one can be the start. */
static bool add_marks_named(struct analysis *analysis, enum role role, const char *option, const char *name) {
    const struct marks *marks = &analysis->source.marks;
    size_t count = 0;
    for (const struct mark *mark = marks->items; mark != LIST_END(marks); mark++) {
        if (mark->hue != hue_named(name))
            continue;
        count++;
        if (!add_end(analysis, role, mark->middle, "the mark of that colour", false))
            return false;
    }
    /* A dot in the walls' own colour is listed as a shape and not as a mark, but the user may still name it
     * by its colour. */
    const struct candidates *candidates = &analysis->candidates;
    for (const struct candidate *candidate = candidates->items; candidate != LIST_END(candidates);
         candidate++) {
        if (!candidate->is_dot || hue_at(&analysis->source, candidate->at) != hue_named(name))
            continue;
        count++;
        if (!add_end(analysis, role, candidate->at, "the dot of that colour", false))
            return false;
    }
    return count == 1 || (count && role == ROLE_GOAL) ||
           FAIL_AT(analysis->reading->error, NOWHERE, "--%s=%s, but %s %s mark is seen%s", option, name,
                   count ? "more than one" : "no", name, list_marks_seen(analysis).text);
}

static bool resolve_request(struct analysis *analysis, const struct requested_end *request,
                            maze_point centre) {
    if (request->is_point)
        return add_end(analysis, request->role, request->at,
                       request->role == ROLE_START ? "as --start says" : "as --goal says", true);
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
 * margin counts as lying at every opening, and so takes the nearest one. */
static void take_candidate(struct candidates *candidates, const struct binarisation *binary, maze_point at) {
    struct candidate *nearest = NULL;
    for (struct candidate *candidate = candidates->items; candidate != LIST_END(candidates); candidate++) {
        const bool is_at = box_holds(candidate->box, box_at(at)) ||
                           (candidate->clues & CLUE_OPENING && !is_inside(binary, at));
        if (is_at && (!nearest || square_distance(candidate->at, at) < square_distance(nearest->at, at)))
            nearest = candidate;
    }
    if (nearest)
        nearest->is_taken = true;
}

bool ends_resolve(struct analysis *analysis) {
    const maze_reader *options = analysis->reading->options;
    const struct outline *outline = &analysis->binary.outline;
    const size_t missing = (size_t)!options->start.text + !options->goals.count;
    const bool may_lead_to_centre = missing && outline->is_walled && outline->opening_count == 1;
    struct centre centre = {0};
    if ((may_lead_to_centre || is_centre_requested(analysis)) && !find_centre(analysis, &centre))
        return false;
    list_candidates(analysis);
    if (may_lead_to_centre && centre.is_room)
        add_centre(&analysis->candidates, centre);

    for (size_t i = 0; i < analysis->requests.count; i++)
        if (!resolve_request(analysis, &analysis->requests.items[i], centre.at))
            return false;
    if (!resolve_extras(analysis, &options->vias, ROLE_START, "via", centre.at) ||
        !resolve_extras(analysis, &options->other_starts, ROLE_GOAL, "also-start", centre.at))
        return false;
    for (size_t i = 0; i < analysis->ends.count; i++)
        take_candidate(&analysis->candidates, &analysis->binary, analysis->ends.items[i].at);

    if (missing)
        analysis->chosen = candidates_choose(&analysis->candidates, missing);
    for (size_t i = 0; i < analysis->chosen.count; i++) {
        const struct candidate *candidate = analysis->chosen.items[i];
        const enum role role = end_for(analysis, ROLE_START) ? ROLE_GOAL : ROLE_START;
        if (!add_end(analysis, role, candidate->at, reason_for(candidate, role, outline), false))
            return false;
    }
    return true;
}

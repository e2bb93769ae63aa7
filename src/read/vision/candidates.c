/* Lists the places where a picture's ends may be, each with its clues: the openings, the marks, a porch, and
 * the room at the centre. Clues that are at one place make one candidate. ends/rules.c weighs them. */
#include "read/vision/analysis.h"

/* The nearest candidate within the box that has none of these clues, or NULL. */
static struct candidate *candidate_in(struct candidates *candidates, struct box box, unsigned clues) {
    struct candidate *nearest = NULL;
    for (struct candidate *candidate = candidates->items; candidate != LIST_END(candidates); candidate++)
        if (!(candidate->clues & clues) && box_holds(box, box_at(candidate->at)) &&
            (!nearest ||
             square_distance(candidate->at, box_middle(box)) < square_distance(nearest->at, box_middle(box))))
            nearest = candidate;
    return nearest;
}

/* Marks. */

enum { INNER_CLUES = CLUE_MARK | CLUE_FIGURE | CLUE_DOT | CLUE_SCRAP };

static bool is_dot(const struct mark *mark) {
    return mark->kind == PAINTED && mark->is_solid;
}

/* The most telling of its marks gives a candidate its colour. */
static void attach_mark(struct candidate *candidate, const struct mark *mark, unsigned clue) {
    static const enum signal_color colors[HUES] = {
        [HUE_GREEN] = GREEN_SIGNAL, [HUE_BLUE] = BLUE_SIGNAL, [HUE_RED] = RED_SIGNAL};
    candidate->clues |= clue;
    candidate->box = box_union(candidate->box, mark->box);
    if (candidate->mark && (candidate->mark->kind >= mark->kind))
        return;
    candidate->mark = mark;
    candidate->color = mark->kind == PAINTED ? colors[mark->hue] : NO_SIGNAL;
}

/* An end is marked once, so marks of which there are many are prizes, a border or broken walls. A scrap is
 * counted with every mark but a distant one, such as a title, and a mark inside the maze only with those of
 * its kind and colour. */
static bool is_one_of_many(const struct binarisation *binary, const struct mark *mark) {
    const mark_list *marks = &binary->marks;
    const struct box near = box_grown(binary->outline.box, 2 * cell_pitch(&binary->walls));
    enum { MOST_MARKS = 5, MOST_ALIKE_OUTSIDE = 2 }; /* a sheet often has the same thing in each corner */
    size_t count = 0;
    size_t alike = 0;
    for (const struct mark *other = marks->items; other != LIST_END(marks); other++) {
        const bool is_ignored = mark->kind == SCRAP
                                    ? !other->is_inner && !boxes_overlap(other->box, near)
                                    : other->kind == SCRAP || (other->is_inner && !mark->is_inner);
        if (is_ignored || !is_comparable(other, mark))
            continue;
        count++;
        alike += other->hue == mark->hue && other->kind == mark->kind;
    }
    if (mark->kind == SCRAP)
        return count > MOST_MARKS;
    return mark->is_inner ? alike > MOST_MARKS : alike > MOST_ALIKE_OUTSIDE || count > MOST_MARKS;
}

/* Whether it is a sparkle or the like, beside a far larger figure. */
static bool is_dwarfed(const mark_list *marks, const struct mark *mark) {
    enum { MOST_TIMES_SMALLER = 20 }; /* by area */
    for (const struct mark *other = marks->items; other != LIST_END(marks); other++)
        if (other->is_inner && other->kind >= FIGURE &&
            other->area > MOST_TIMES_SMALLER * (uint64_t)mark->area)
            return true;
    return false;
}

static bool is_decoration(const struct binarisation *binary, const struct mark *mark) {
    enum { SCRAPS_ACROSS_THE_MAZE = 5 }; /* a longer one is a caption */
    const int32_t extent = box_extent(mark->box);
    if (mark->kind == SCRAP && (2 * extent < binary->walls.passage ||
                                SCRAPS_ACROSS_THE_MAZE * extent > box_extent(binary->outline.box)))
        return true;
    const bool is_signal = is_dot(mark) && (mark->hue == HUE_RED || mark->hue == HUE_GREEN);
    return is_one_of_many(binary, mark) || (mark->is_inner && !is_signal && is_dwarfed(&binary->marks, mark));
}

static size_t count_painted(const mark_list *marks) {
    size_t count = 0;
    for (const struct mark *mark = marks->items; mark != LIST_END(marks); mark++)
        count += mark->kind == PAINTED;
    return count;
}

/* Finds the floor of the maze that is nearest to a mark's middle, if it is within `reach` of the mark. */
static bool find_floor_beside(const struct binarisation *binary, const struct mark *mark, int32_t reach,
                              maze_point *at) {
    return nearest_chosen_pixel(&binary->floor, mark->middle, box_extent(mark->box) + reach, at) &&
           box_holds(box_grown(mark->box, reach), box_at(*at));
}

/* A mark within a cell of an opening is the same candidate as that opening. A dot or a figure is the end
 * itself, whereas a word or a long arrow only labels the opening. */
static void add_inner_mark(struct binarisation *binary, const struct mark *mark) {
    static const unsigned clues[] = {
        [SCRAP] = CLUE_SCRAP, [INK_DOT] = CLUE_DOT, [FIGURE] = CLUE_FIGURE, [PAINTED] = CLUE_MARK};
    const unsigned clue = is_decoration(binary, mark) ? CLUE_SCRAP : clues[mark->kind];
    const int32_t reach = clue == CLUE_SCRAP ? binary->walls.passage / 2 : cell_pitch(&binary->walls);
    struct candidate alone = {mark->middle, .box = mark->box};
    struct candidate *opening = candidate_in(&binary->candidates, box_grown(mark->box, reach), INNER_CLUES);
    if (opening && clue == CLUE_SCRAP) {
        attach_mark(opening, mark, is_decoration(binary, mark) ? CLUE_SCRAP : CLUE_POINTER);
        return;
    }
    if (binary->outline.is_walled && (!mark->is_solid || mark->kind == FIGURE))
        find_floor_beside(binary, mark, cell_pitch(&binary->walls), &alone.at);
    attach_mark(opening ? opening : &alone, mark, clue);
    if (!opening)
        candidates_add(&binary->candidates, alone);
    else if (mark->is_solid || mark->kind == FIGURE || box_extent(mark->box) <= binary->walls.passage)
        opening->at = alone.at;
}

/* Whether a mark that is not on the floor is only cut off from it, by a rim or a blot. As a pointer, it would
 * move its end through a wall. */
static bool is_shut_in(const struct binarisation *binary, const struct mark *mark) {
    return binary->walls.passage >= NARROWEST_WITH_SHAPES && !mask_has(binary->outline.outside, mark->middle);
}

/* A mark in the margin points to the candidate beside it or, if there is none, to an entrance that is inked
 * shut. A dot is the end itself, which goes in by the opening beside it or, if it is one of just two coloured
 * marks, by the nearest. */
static void add_outer_mark(struct binarisation *binary, const struct mark *mark) {
    enum { REACHES_ACROSS_THE_MAZE = 8 }; /* where cells are few, a whole one is a long way */
    const int32_t cells = mark->kind == SCRAP ? 1 : 2;
    const int32_t reach =
        MIN(cells * cell_pitch(&binary->walls), box_extent(binary->outline.box) / REACHES_ACROSS_THE_MAZE) +
        box_breadth(mark->box) / 2;
    const bool is_telling = !is_decoration(binary, mark);
    struct candidate *beside = candidate_in(&binary->candidates, box_grown(mark->box, reach), 0);
    if (is_dot(mark) && is_telling && is_shut_in(binary, mark)) {
        add_inner_mark(binary, mark);
    } else if (is_dot(mark) && is_telling && binary->outline.opening_count &&
               (beside ? !(beside->clues & INNER_CLUES) : count_painted(&binary->marks) == 2)) {
        beside = beside ? beside : &binary->candidates.items[nearest_opening(&binary->outline, mark->middle)];
        if (!(beside->clues & INNER_CLUES)) {
            attach_mark(beside, mark, CLUE_MARK);
            beside->at = mark->middle;
        }
    } else if (beside) {
        attach_mark(beside, mark,
                    is_telling && beside->clues & (CLUE_OPENING | CLUE_MARK | CLUE_POINTER) ? CLUE_POINTER
                                                                                            : 0);
    } else {
        struct candidate shut = {.box = mark->box};
        attach_mark(&shut, mark, is_telling ? CLUE_POINTER : CLUE_SCRAP);
        if (find_floor_beside(binary, mark, reach, &shut.at))
            candidates_add(&binary->candidates, shut);
    }
}

/* Open ground. */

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

/* Whether a crisp picture with no outline is open ground, and not a maze whose outline was missed. Either its
 * marks lie among its obstacles, or it has few obstacles and the customary pair of marks. */
static bool is_plainly_open(const struct binarisation *binary) {
    const struct candidates *candidates = &binary->candidates;
    const struct mask outside = binary->outline.outside;
    bool is_astray = false;
    for (const struct candidate *candidate = candidates->items; candidate != LIST_END(candidates);
         candidate++)
        is_astray |= outside.bits && mask_has(outside, candidate->at);
    return !is_astray ||
           (candidates->count == 2 && are_customary(&candidates->items[0], &candidates->items[1]) &&
            is_sparse(&binary->walls.components));
}

/* Whether a blurred picture with no outline was drawn by a program, has two marks, and has no margin by which
 * a route could go round its walls. */
static bool is_cropped_plan(const struct source_image *source, const struct binarisation *binary) {
    const struct grid *grid = source->light.grid;
    const struct candidates *candidates = &binary->candidates;
    return candidates->count == 2 && candidates_count(candidates, CLUE_MARK) == 2 &&
           has_flat_floor(source->image, grid) &&
           box_holds(total_of(&binary->walls.components).box, (struct box){0, 0, grid->width, grid->height});
}

/* Porches. Someone who wants to keep a route from going round the outside draws a small room on to each
 * entrance. It sticks out of the maze, so a disc that rolls about inside cannot reach it. */

/* The pixels that are not in `mask`, and that a disc cannot cover without covering some of it. */
static struct mask nooks_of(struct pool *pool, struct mask mask, int32_t radius) {
    const struct mask nooks = room_for_disc(pool, mask, radius);
    if (nooks.bits) {
        mask_add(nooks, mask);
        mask_invert(nooks);
    }
    return nooks;
}

/* A sharp corner sticks out too, but only a porch has a bay beside it. */
static void add_porch(struct binarisation *binary, const struct mask_components *porches, struct box box,
                      struct mask bays) {
    enum { BAYS_IN_A_CELL = 8 }; /* by area; a rough wall leaves less */
    const int32_t passage = binary->walls.passage;
    struct candidate porch = {box_middle(box), CLUE_PORCH, .box = box_grown(box, cell_pitch(&binary->walls))};
    if (BAYS_IN_A_CELL * mask_count_in_box(bays, porch.box) < (uint64_t)passage * (uint64_t)passage)
        return;
    struct candidate *same = candidate_in(&binary->candidates, porch.box, 0);
    const bool are_few = porches->count <= 2;
    if (same)
        same->clues |= are_few || same->clues != CLUE_SCRAP ? CLUE_PORCH : 0;
    else if (are_few && nearest_chosen_pixel(porches, porch.at, passage, &porch.at))
        candidates_add(&binary->candidates, porch);
}

static bool add_porches(struct pool *pool, struct binarisation *binary) {
    static const double DISC_RADIUS = 1.3; /* in cells; a larger one would miss a square's corners too */
    enum { ROOM_RADII_IN_A_PASSAGE = 4 };  /* what it misses must be half a passage wide */
    const int32_t radius = (int32_t)(DISC_RADIUS * cell_pitch(&binary->walls));
    const struct mask shape = mask_grown(pool, binary->outline.floor, (int32_t)binary->walls.thickness + 1);
    const struct mask bays = shape.bits ? nooks_of(pool, shape, radius) : shape;
    if (!bays.bits)
        return false;
    mask_invert(shape);
    const struct mask juts = nooks_of(pool, shape, radius);
    if (!juts.bits)
        return false;
    mask_keep(juts, binary->outline.floor);
    mask_invert(juts);
    const struct mask rooms = room_for_disc(pool, juts, binary->walls.passage / ROOM_RADII_IN_A_PASSAGE);
    struct mask_components porches;
    if (!rooms.bits || !components_find(&porches, pool, rooms, BY_SIDES))
        return false;
    for (size_t i = 0; i < porches.count; i++)
        add_porch(binary, &porches, porches.items[i].box, bays);
    mask_release(pool, shape);
    mask_release(pool, bays);
    mask_release(pool, juts);
    mask_release(pool, rooms);
    components_release(&porches, pool);
    return true;
}

/* The centre. */

/* A small drawing inside the room would make the room look narrow, so if no room is found, the search is
 * repeated with small ink counted as floor. */
bool find_centre(const struct source_image *source, const struct binarisation *binary,
                 struct centre *centre) {
    struct pool *pool = source->pool;
    const struct mask open = mask_complement(pool, binary->pixels);
    if (!open.bits)
        return false;
    mask_add(open, source->paint.pixels);
    const struct mask floor = binary->outline.is_walled ? binary->outline.floor : open;
    /* A floor that is empty, or too complex to study, has the middle of the picture as its centre. The floor
     * may have up to twice as many runs as the walls, so its limit is doubled. */
    if (mask_count(floor) == 0 || mask_count_runs(floor) > 2 * MOST_RUNS) {
        *centre = (struct centre){.at = {floor.grid->width / 2, floor.grid->height / 2, 0}};
        return true;
    }
    if (binary->outline.is_walled)
        mask_keep(open, floor);
    return centre_find(centre, pool, floor, open) &&
           (centre->is_room || !binary->outline.is_walled || centre_find(centre, pool, floor, floor));
}

/* A mark in the central room is one candidate with the room. A word only labels the room, so the end goes to
 * the room's middle. */
static bool add_centre(const struct source_image *source, struct binarisation *binary) {
    struct centre centre;
    if (!find_centre(source, binary, &centre))
        return false;
    if (!centre.is_room)
        return true;
    const struct box room = box_grown(box_at(centre.at), (int32_t)centre.radius);
    struct candidate *same = candidate_in(&binary->candidates, room, CLUE_OPENING);
    if (!same) {
        candidates_add(&binary->candidates, (struct candidate){centre.at, CLUE_CENTRE, .box = room});
        return true;
    }
    same->clues |= CLUE_CENTRE;
    same->at = same->mark && same->mark->is_solid ? same->at : centre.at;
    return true;
}

bool candidates_list(const struct analysis *analysis, struct binarisation *binary) {
    const struct source_image *source = &analysis->source;
    const struct outline *outline = &binary->outline;
    const mark_list *marks = &binary->marks;
    struct candidates *candidates = &binary->candidates;
    candidates_begin(candidates, outline, cell_pitch(&binary->walls));
    if (outline->is_walled && !components_find(&binary->floor, source->pool, outline->floor, BY_SIDES))
        return false;
    /* The most telling marks go first, so that the others may point to them. */
    for (int kind = PAINTED; kind >= SCRAP; kind--)
        for (const struct mark *mark = marks->items; mark != LIST_END(marks); mark++)
            if (mark->is_inner && mark->kind == (enum mark_kind)kind)
                add_inner_mark(binary, mark);
    for (int kind = PAINTED; kind >= SCRAP; kind--)
        for (const struct mark *mark = marks->items; mark != LIST_END(marks); mark++)
            if (!mark->is_inner && mark->kind == (enum mark_kind)kind)
                add_outer_mark(binary, mark);
    if (!outline->is_walled) {
        binary->is_open_ground =
            source->paint.is_crisp ? is_plainly_open(binary) : is_cropped_plan(source, binary);
        return true;
    }
    /* A porch and the centre are slow to find, and too weak to overturn a clear choice. But a via may take
     * one of the candidates that made it clear. */
    const bool is_settled =
        candidates_choose(candidates, 2).is_clear && !analysis->reading->options->vias.count;
    if (outline->opening_count >= 2 || is_settled || are_both_ends_typed(analysis))
        return true;
    return (outline->opening_count || binary->walls.passage < NARROWEST_WITH_SHAPES ||
            add_porches(source->pool, binary)) &&
           add_centre(source, binary);
}

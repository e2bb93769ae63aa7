#include "read/vision/places.h"

static bool is_inside(const struct view *view, maze_point at) {
    return !view->outline.outside.bits || !mask_has(view->outline.outside, at);
}

/* The gap that something in this box stands at, or NULL. The gaps are the first of the places. */
static struct place_seen *gap_beside(struct places *places, const struct view *view, struct box box,
                                     int32_t reach) {
    if (!view->outline.is_walled || view->outline.gap_count == 0)
        return NULL;
    const size_t gap = nearest_gap(&view->outline, box_middle(box));
    return box_holds(box_grown(box, reach), box_at(view->outline.gaps[gap].middle)) ? &places->items[gap]
                                                                                    : NULL;
}

/* Two dots of different colours are ends even out in the margin, unless the outline has just two gaps for
 * them. */
static bool are_ends_anywhere(const struct view *view, const struct marks *marks) {
    const struct mark *two = marks->items;
    return marks->count == 2 && two[0].is_dot && two[1].is_dot && !two[0].is_shade && !two[1].is_shade &&
           two[0].hue != two[1].hue &&
           (view->outline.gap_count != 2 || is_inside(view, two[0].middle) || is_inside(view, two[1].middle));
}

static void add_mark(struct places *places, const struct view *view, const struct mark *mark, bool is_end) {
    const int32_t passage = view->walls.passage;
    const int32_t thickness = (int32_t)view->walls.thickness;
    if (view->outline.is_walled && (mark->is_shade ? 3 : 8) * box_extent(mark->box) < passage)
        return; /* it is a speck beside the passages */
    if (mark->is_shade && has_two_clear_gaps(&view->outline))
        return;
    if (view->outline.is_walled && !is_end && !is_inside(view, mark->middle)) {
        struct place_seen *gap = gap_beside(places, view, mark->box, 2 * passage + box_extent(mark->box) / 2);
        if (gap && !gap->mark) {
            gap->signs |= SIGN_POINTER;
            gap->mark = mark;
            gap->at = mark->is_dot && !mark->is_shade ? mark->middle : gap->at;
        }
        return;
    }
    struct place_seen *place = gap_beside(places, view, mark->box, passage + thickness);
    if (!place || place->signs & SIGN_MARK) {
        place = &places->items[places->count++];
        *place = (struct place_seen){.box = mark->box};
    }
    place->at = mark->middle;
    place->signs |= SIGN_MARK;
    place->is_astray = !view->outline.is_walled && !is_inside(view, mark->middle);
    place->mark = mark;
    place->box = box_union(place->box, mark->box);
}

static bool is_thicker_than_walls(const struct view *view, const struct piece *piece) {
    return is_blob(piece) && box_breadth(piece->box) > 2 * view->walls.thickness;
}

/* Small pieces of ink point to the gaps that they are at. A few that lie on the floor may be ends themselves,
 * but more are scraps of wall. */
static void add_small_pieces(struct places *places, const struct view *view, const struct marks *marks) {
    enum { NARROWEST_PASSAGE = 6 }; /* in which a shape can be made out */
    const struct pieces *pieces = &view->walls.pieces;
    const int32_t passage = view->walls.passage;
    struct place_seen shapes[MOST_SHAPES];
    size_t count = 0;
    for (const struct piece *piece = pieces->items; piece != LIST_END(pieces); piece++) {
        const maze_point middle = box_middle(piece->box);
        if (piece->is_chosen || 4 * box_extent(piece->box) < passage ||
            box_extent(piece->box) > box_extent(view->outline.box) / 4 || mark_at(marks, middle))
            continue;
        struct place_seen *gap =
            gap_beside(places, view, piece->box, is_inside(view, middle) ? passage / 2 : passage);
        if (gap)
            gap->signs |= SIGN_POINTER;
        else if (mask_has(view->outline.floor, middle) && passage >= NARROWEST_PASSAGE &&
                 box_extent(piece->box) <= 3 * passage / 2 && count++ < MOST_SHAPES)
            shapes[count - 1] = (struct place_seen){middle, SIGN_SHAPE, .box = piece->box,
                                                    .is_solid = is_thicker_than_walls(view, piece)};
    }
    for (size_t i = 0; i < count && count <= MOST_SHAPES; i++)
        places->items[places->count++] = shapes[i];
}

static bool is_spot_of(const struct mark *mark, enum hue hue) {
    return mark && mark->is_solid && mark->hue == hue;
}

/* A red spot and a green or blue one are how people show ends. */
static bool are_customary(const struct mark *a, const struct mark *b) {
    const struct mark *other = is_spot_of(a, HUE_RED) ? b : is_spot_of(b, HUE_RED) ? a : NULL;
    return is_spot_of(other, HUE_GREEN) || is_spot_of(other, HUE_BLUE);
}

/* The walls of a maze of six cells by six are three times as long round as its box. */
static bool is_sparse(const struct pieces *ink) {
    enum { LEAST_MAZE = 3 };
    struct box box = {INT32_MAX, INT32_MAX, 0, 0};
    int64_t perimeter = 0;
    for (const struct piece *piece = ink->items; piece != LIST_END(ink); piece++) {
        box = box_union(box, piece->box);
        perimeter += piece->perimeter;
    }
    return ink->count && perimeter < LEAST_MAZE * 2 * ((int64_t)box_extent(box) + box_breadth(box));
}

/* A few crisp obstacles between the customary spots are no maze whose outline was missed. */
static bool is_plainly_open_ground(const struct view *view, const struct marks *marks) {
    return marks->is_crisp && marks->count == 2 && are_customary(&marks->items[0], &marks->items[1]) &&
           is_sparse(&view->walls.pieces);
}

void places_list(struct places *places, const struct view *view, const struct marks *marks) {
    const struct outline *outline = &view->outline;
    places->count = 0;
    for (size_t i = 0; outline->is_walled && i < outline->gap_count; i++) {
        const maze_point at = outline->gaps[i].middle;
        places->items[places->count++] = (struct place_seen){
            at, SIGN_GAP, .box = box_grown(box_at(at), view->walls.passage + (int32_t)view->walls.thickness)};
    }
    for (size_t i = 0; i < marks->count; i++)
        add_mark(places, view, &marks->items[i], are_ends_anywhere(view, marks));
    if (outline->is_walled)
        add_small_pieces(places, view, marks);
    else if (is_plainly_open_ground(view, marks))
        for (size_t i = 0; i < places->count; i++)
            places->items[i].is_astray = false;
}

void places_add_centre(struct places *places, struct centre centre) {
    const struct box room = box_grown(box_at(centre.at), (int32_t)centre.radius);
    /* A word or a letter names the room that it is in, whereas a dot is itself the end. */
    for (struct place_seen *place = places->items; place != LIST_END(places); place++) {
        if (place->signs & SIGN_GAP || !box_holds(room, box_at(place->at)))
            continue;
        place->signs |= SIGN_CENTRE;
        place->at = place->mark && place->mark->is_word ? centre.at : place->at;
        return;
    }
    places->items[places->count++] = (struct place_seen){centre.at, SIGN_CENTRE, .box = room};
}

void places_take(struct places *places, const struct view *view, maze_point at) {
    struct place_seen *nearest = NULL;
    for (struct place_seen *place = places->items; place != LIST_END(places); place++) {
        const bool is_at =
            box_holds(place->box, box_at(at)) || (place->signs & SIGN_GAP && !is_inside(view, at));
        if (is_at && (!nearest || square_distance(place->at, at) < square_distance(nearest->at, at)))
            nearest = place;
    }
    if (nearest)
        nearest->is_taken = true;
}

size_t places_count(const struct places *places, unsigned signs) {
    size_t count = 0;
    for (size_t i = 0; i < places->count; i++)
        count += (places->items[i].signs & signs) != 0;
    return count;
}

/* Green starts and red ends. Otherwise a route leads in from a gap. */
static int order_of(const struct place_seen *place) {
    const enum hue hue = place->mark ? place->mark->hue : HUES;
    if (hue == HUE_GREEN)
        return 0;
    return (place->signs & SIGN_GAP ? 1 : 3) + (hue == HUE_RED) * (place->signs & SIGN_MARK ? 4 : 1);
}

static enum doubt doubt_about(const struct places *places, const struct pick *pick) {
    const struct place_seen *first = pick->items[0];
    const struct place_seen *last = pick->items[pick->count - 1];
    size_t other_gaps = 0;
    for (const struct place_seen *place = places->items; place != LIST_END(places); place++) {
        const bool is_picked = place == first || place == last;
        if (is_picked && place->is_astray)
            return DOUBT_ASTRAY;
        if (is_picked && place->signs == SIGN_SHAPE && !place->is_solid)
            return DOUBT_SHAPES;
        if (!is_picked && !place->is_taken && place->signs & SIGN_MARK)
            return DOUBT_OTHER_MARKS;
        other_gaps += !is_picked && !place->is_taken && place->signs & SIGN_GAP;
    }
    /* Other things in a maze that has a way in and a way out may well be prizes, obstacles or decoration. */
    const bool passes_over_gap = other_gaps && places_count(places, SIGN_GAP) == 2;
    return passes_over_gap && first != last && (first->signs | last->signs) & SIGN_MARK &&
                   !are_customary(first->mark, last->mark)
               ? DOUBT_OTHER_GAPS
               : NO_DOUBT;
}

struct pick places_pick(const struct places *places, size_t missing) {
    /* The first of these kinds that has just enough places wins. */
    static const struct rule {
        unsigned signs;
        bool needs_pair; /* an end that is given must be one of the two */
    } rules[] = {{SIGN_MARK, true},
                 {SIGN_MARK | SIGN_POINTER, true},
                 {SIGN_GAP, false},
                 {SIGN_GAP | SIGN_MARK, false},
                 {SIGN_GAP | SIGN_MARK | SIGN_CENTRE, false},
                 {SIGN_GAP | SIGN_MARK | SIGN_SHAPE, false}};
    assert(missing == 1 || missing == 2);
    for (const struct rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        struct pick pick = {0};
        for (const struct place_seen *place = places->items; place != LIST_END(places); place++)
            if (place->signs & rule->signs && !place->is_taken && pick.count++ < missing)
                pick.items[pick.count - 1] = place;
        if (pick.count != missing || (rule->needs_pair && places_count(places, rule->signs) != 2))
            continue;
        if (missing == 2 && order_of(pick.items[1]) < order_of(pick.items[0]))
            pick = (struct pick){2, {pick.items[1], pick.items[0]}, NO_DOUBT};
        pick.doubt = doubt_about(places, &pick);
        return pick;
    }
    return (struct pick){0};
}

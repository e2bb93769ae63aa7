/* Rough places, such as top-left or 20%,90%, which are for users who do not know the coordinates of an end.
 * Each goes to the likeliest candidate near it, or else to the nearest floor. */
#include "read/cells/symbols.h"
#include "read/ends/pipeline.h"

#include <math.h>

/* Parsing. */

/* How far across and down a place is, from 0 to 1. */
struct bearing {
    double across, down;
    bool is_of_picture; /* if not, the shares are of the maze's own box */
};

#define MIDWAY 0.5

static bool take_percentage(struct slice *text, double *share) {
    *text = without_indent(*text);
    if (!take_number(text, share) || !take_word(text, "%"))
        return false;
    *text = without_indent(*text);
    *share /= 100;
    return *share >= 0 && *share <= 1;
}

static bool parse_percentages(struct slice text, struct bearing *bearing) {
    bearing->is_of_picture = true;
    return take_percentage(&text, &bearing->across) && take_word(&text, ",") &&
           take_percentage(&text, &bearing->down) && text.size == 0;
}

static bool parse_words(struct slice text, struct bearing *bearing) {
    *bearing = (struct bearing){MIDWAY, MIDWAY, false};
    if (take_word(&text, "top") || take_word(&text, "upper"))
        bearing->down = 0;
    else if (take_word(&text, "bottom") || take_word(&text, "lower"))
        bearing->down = 1;
    if (bearing->down != MIDWAY && text.size == 0)
        return true;
    if (bearing->down != MIDWAY && !take_word(&text, "-"))
        text = without_indent(text);
    bearing->across = slice_is(text, "right");
    return slice_is(text, "left") || slice_is(text, "right");
}

static bool parse_bearing(const char *text, struct bearing *bearing) {
    const struct slice slice = trimmed((struct slice){text, strlen(text)});
    return parse_percentages(slice, bearing) || parse_words(slice, bearing);
}

bool is_rough_place(const maze *m, const struct given_end *end) {
    return end->text && parse_bearing(end->text, &(struct bearing){0}) && !find_symbol(&m->sheet, end->text);
}

static bool list_some(rough_place_list *places, struct reading *reading, const struct given_end *ends,
                      size_t count, enum role role) {
    for (size_t i = 0; i < count; i++)
        if (is_rough_place(reading->maze, &ends[i]) &&
            !LIST_PUSH(&reading->scratch, places, ((struct rough_place){&ends[i], role, .is_found = false})))
            return false;
    return true;
}

bool rough_places_list(rough_place_list *places, struct reading *reading) {
    const maze_reader *options = reading->options;
    *places = (rough_place_list){0};
    return list_some(places, reading, &options->start, 1, ROLE_START) &&
           list_some(places, reading, options->goals.items, options->goals.count, ROLE_GOAL) &&
           list_some(places, reading, options->vias.items, options->vias.count, ROLE_FLOOR) &&
           list_some(places, reading, options->other_starts.items, options->other_starts.count, ROLE_FLOOR);
}

/* Where a place points. */

/* A cell of the maze's box, and how much a step from it in each direction counts. */
struct aim {
    maze_point at;
    double per_column, per_row;
    bool is_side;
};

/* Distances are shares of the maze's width and height, so that a long maze has no more reach across it. */
static struct aim aim_of(const struct rough_place *place, const struct grid *grid, struct box box) {
    /* "Bottom" means anywhere along the bottom, so even its corners must be well within reach. */
    static const double ALONG_A_SIDE = 0.25;
    struct bearing bearing = {0};
    parse_bearing(place->given->text, &bearing);
    const struct box frame = bearing.is_of_picture ? (struct box){0, 0, grid->width, grid->height} : box;
    const int32_t x = frame.left + (int32_t)lround(bearing.across * (frame.right - frame.left - 1));
    const int32_t y = frame.top + (int32_t)lround(bearing.down * (frame.bottom - frame.top - 1));
    const bool is_any_column = !bearing.is_of_picture && bearing.across == MIDWAY;
    const bool is_any_row = !bearing.is_of_picture && bearing.down == MIDWAY;
    return (struct aim){{MIN(MAX(x, box.left), box.right - 1), MIN(MAX(y, box.top), box.bottom - 1), 0},
                        (is_any_column ? ALONG_A_SIDE : 1) / (box.right - box.left),
                        (is_any_row ? ALONG_A_SIDE : 1) / (box.bottom - box.top),
                        is_any_column || is_any_row};
}

/* Matching places with candidates. */

/* How badly a candidate fits a place, or infinity if it is out of reach. */
static double misfit(struct aim aim, const struct candidate *candidate) {
    static const double REACH = 0.25; /* any further, and another place would name it better */
    static const double VAGUENESS =
        0.05; /* nobody points more closely, so nearer than this, weight decides */
    const double distance =
        hypot((candidate->at.x - aim.at.x) * aim.per_column, (candidate->at.y - aim.at.y) * aim.per_row);
    return distance <= REACH ? (distance + VAGUENESS) / candidate_weight(candidate) : (double)INFINITY;
}

struct match {
    struct rough_place *place;
    struct candidate *candidate;
};

/* The free place and the free candidate that fit best, among the sides or among the other places. */
static struct match best_match(const rough_place_list *places, bool of_sides, struct candidates *candidates,
                               const struct grid *grid, struct box box) {
    struct match best = {0};
    double least = (double)INFINITY;
    for (struct rough_place *place = places->items; place != LIST_END(places); place++) {
        const struct aim aim = aim_of(place, grid, box);
        if (place->is_found || aim.is_side != of_sides)
            continue;
        for (struct candidate *candidate = candidates->items; candidate != LIST_END(candidates);
             candidate++) {
            if (!candidate->is_taken && misfit(aim, candidate) < least) {
                least = misfit(aim, candidate);
                best = (struct match){place, candidate};
            }
        }
    }
    return best;
}

static bool take_match(struct reading *reading, struct match match, const struct outline *outline) {
    struct rough_place *place = match.place;
    place->at = match.candidate->at;
    place->is_found = match.candidate->is_taken = true;
    return explain(reading, "place: %.60s goes to %s, the nearest likely end (%s)", place->given->text,
                   point_text(reading->maze, place->at).text,
                   reason_for(match.candidate, place->role, outline));
}

/* The floor must not be empty. It is usually close by, so the search begins small. */
static maze_point nearest_floor(struct mask floor, maze_point at) {
    maze_point nearest = at;
    int32_t reach = 1;
    while (!nearest_in_mask(floor, at, reach, &nearest))
        reach += MIN(reach, INT32_MAX - MAX(at.x, at.y) - reach);
    return nearest;
}

bool rough_places_find(const rough_place_list *places, struct reading *reading, struct mask floor,
                       struct candidates *candidates, const struct outline *outline) {
    assert(places->count > 0);
    const char *first = places->items[0].given->text;
    if (floor.grid->layer)
        return FAIL_AT(reading->error, NOWHERE, "the place %.60s does not say which floor; give X,Y,Z",
                       first);
    const struct box box = mask_bounds(floor, true);
    if (box.left > box.right)
        return FAIL_AT(reading->error, NOWHERE, "there is no floor for the place %.60s to go to", first);
    /* A side fits more candidates than a corner does, so the sides choose last. */
    for (int of_sides = 0; of_sides <= 1; of_sides++)
        for (struct match match; (match = best_match(places, of_sides, candidates, floor.grid, box)).place;)
            if (!take_match(reading, match, outline))
                return false;
    for (struct rough_place *place = places->items; place != LIST_END(places); place++) {
        if (place->is_found)
            continue;
        place->at = nearest_floor(floor, aim_of(place, floor.grid, box).at);
        place->is_found = true;
        if (!explain(reading, "place: %.60s goes to %s, the nearest floor, as no unused opening is near",
                     place->given->text, point_text(reading->maze, place->at).text))
            return false;
    }
    return true;
}

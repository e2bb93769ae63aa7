#include "read/vision/understand.h"

#include "read/cells.h"
#include "read/ends.h"
#include "read/notes.h"
#include "read/vision/account.h"
#include "read/vision/aims.h"
#include "read/vision/box_maze.h"
#include "read/vision/floor.h"

/* How well a view makes a maze of the picture. */
enum fitness { NO_MAZE, WALLED, HAS_ENDS, HAS_TWO_GAPS };

static bool is_on_floor(const struct sight *sight, const struct view *view, maze_point at) {
    const struct mark *mark = mark_at(&sight->subject.marks, at);
    maze_point nearest;
    return mark ? mask_has(view->outline.floor, mark->middle)
                : nearest_in_mask(view->outline.floor, at, reach_into_wall(view), &nearest);
}

static enum fitness fitness_of(const struct sight *sight, const struct view *view) {
    const struct outline *outline = &view->outline;
    const struct marks *marks = &sight->subject.marks;
    if (!outline->is_walled)
        return NO_MAZE;
    if (!outline->is_whole)
        return WALLED;
    if (outline->gap_count == 2)
        return HAS_TWO_GAPS;
    size_t ends = outline->gap_count == 1 ? 2 : 0;
    for (size_t i = 0; i < marks->count; i++)
        ends += is_on_floor(sight, view, marks->items[i].middle);
    const maze_reader *options = sight->reading->options;
    maze_point at;
    for (size_t i = 0; given_end_at(options, i); i++)
        ends +=
            given_point(sight->reading->maze, given_end_at(options, i), &at) && is_on_floor(sight, view, at);
    return ends >= 2 ? HAS_ENDS : WALLED;
}

/* Whether a point was given, and each that was is on a light pixel. */
static bool are_points_light(const struct sight *sight) {
    const maze_reader *options = sight->reading->options;
    maze_point at;
    for (size_t i = 0; given_end_at(options, i); i++)
        if (!given_point(sight->reading->maze, given_end_at(options, i), &at) ||
            !mask_has(sight->subject.light, at))
            return false;
    return given_end_at(options, 0);
}

/* The walls of a maze make a maze too. So light walls must also be the thinner or, between two gaps, the
 * lesser part of the picture. */
static bool is_believable(const struct sight *sight, const struct view *light) {
    const struct grid *grid = sight->subject.light.grid;
    const bool is_mostly_dark =
        2 * mask_count(light->pixels) < (uint64_t)grid->width * (uint64_t)grid->height;
    const bool is_roomy = light->walls.passage > 1.2 * light->walls.thickness;
    if (!is_mostly_dark)
        return is_roomy && light->outline.is_intricate;
    return is_roomy || (light->outline.gap_count == 2 && !light->outline.has_thin_bars);
}

static bool choose_view(struct sight *sight) {
    const struct subject *subject = &sight->subject;
    const bool is_inverted = sight->reading->options->is_inverted;
    sight->view.walls_are_light = is_inverted;
    if (is_pixel_a_cell(subject))
        return view_make_plain(&sight->view, subject);
    if (!view_take(&sight->view, subject, is_inverted))
        return false;
    const enum fitness fitness = fitness_of(sight, &sight->view);
    const bool has_thin_lines =
        sight->view.outline.is_intricate && sight->view.walls.passage > 3 * sight->view.walls.thickness;
    if (fitness == HAS_TWO_GAPS || (has_thin_lines && fitness == HAS_ENDS) || is_inverted ||
        subject->is_settled || (subject->marks.is_crisp && are_points_light(sight)))
        return true;
    struct view light;
    if (!view_take(&light, subject, true))
        return false;
    if (fitness_of(sight, &light) > MAX(fitness, WALLED) && is_believable(sight, &light))
        sight->view = light;
    return true;
}

/* A symbol, or a point that is not on the grid, is left to the rules for any grid. */
static bool has_ends_for_pictures(const struct reading *reading) {
    maze_point at;
    for (size_t i = 0; given_end_at(reading->options, i); i++) {
        const struct given_end *end = given_end_at(reading->options, i);
        if (!given_point(reading->maze, end, &at) && !is_name_of_place(end->text))
            return false;
    }
    return true;
}

static bool is_given_a_mark(const struct sight *sight) {
    const maze_reader *options = sight->reading->options;
    maze_point at;
    for (size_t i = 0; given_end_at(options, i); i++)
        if (given_point(sight->reading->maze, given_end_at(options, i), &at)
                ? mark_at(&sight->subject.marks, at) != NULL
                : hue_named(given_end_at(options, i)->text) != HUES)
            return true;
    return false;
}

static bool is_box_maze(const struct sight *sight) {
    const maze_reader *options = sight->reading->options;
    const struct subject *subject = &sight->subject;
    if (!subject->marks.is_crisp || subject->marks.count || options->is_inverted)
        return false;
    struct box box;
    const size_t openings = count_openings_in_box(subject->light, &box);
    maze_point at;
    for (size_t i = 0; given_end_at(options, i); i++)
        if (!given_point(sight->reading->maze, given_end_at(options, i), &at) ||
            !box_holds(box, box_at(at)) || !mask_has(subject->light, at))
            return false;
    return openings == 2 || (openings && options->start.text && options->goals.count);
}

static bool warn_if_blank(struct reading *reading) {
    const struct sheet *sheet = &reading->maze->sheet;
    return sheet->symbols.items[sheet->wall].count ||
           warn(reading, NOWHERE,
                reading->options->is_inverted
                    ? "no pixel is light enough to be wall; a lower --threshold takes darker ones"
                    : "no pixel is dark enough to be wall; a higher --threshold takes lighter ones");
}

static bool read_as_any_grid(struct reading *reading) {
    maze *m = reading->maze;
    if (reading->options->is_inverted) {
        mask_invert((struct mask){&m->grid, m->grid.bits});
        cells_count_plain(m);
    }
    return warn_if_blank(reading) && explain_plain_rule(reading, reading->options->is_inverted) &&
           ends_find(reading);
}

static bool note_places(const struct sight *sight) {
    maze *m = sight->reading->maze;
    const struct outline *outline = &sight->view.outline;
    for (size_t i = 0; outline->is_walled && i < outline->gap_count; i++)
        if (!LIST_PUSH(&m->pool, &m->gaps, grid_node(&m->grid, outline->gaps[i].middle)))
            return false;
    for (size_t i = 0; i < sight->subject.marks.count; i++)
        if (!LIST_PUSH(&m->pool, &m->marks, grid_node(&m->grid, sight->subject.marks.items[i].middle)))
            return false;
    return true;
}

/* A crisp picture may be an occupancy grid or a floor plan. So it is read as any grid is, unless it is surely
 * a maze, or the rules for pictures have found an end or moved one. */
static bool is_any_grid(const struct sight *sight) {
    const struct view *view = &sight->view;
    if (!sight->subject.marks.is_crisp || sight->subject.marks.count || view->walls_are_light ||
        view->share != PLAIN_RULE || sight->pick.count || (sight->aims.count && !are_points_light(sight)))
        return false;
    return !aim_for(sight, ROLE_START) || !aim_for(sight, ROLE_GOAL) || !view->outline.is_intricate ||
           !view->outline.is_whole;
}

static bool finish_as_any_grid(const struct sight *sight) {
    struct reading *reading = sight->reading;
    const bool lacks_end = !aim_for(sight, ROLE_START) || !aim_for(sight, ROLE_GOAL);
    if (!note_places(sight) || !read_as_any_grid(reading))
        return false;
    if (!lacks_end || !sight->view.outline.is_walled)
        return true;
    if (reading->maze->no_ends.status != MAZE_OK) {
        ask_for_picture_ends(sight);
        return true;
    }
    return reading->maze->warnings.count || warn_of_other_gaps(sight);
}

static bool finish(const struct sight *sight) {
    struct reading *reading = sight->reading;
    const struct aim *start = aim_for(sight, ROLE_START);
    const struct aim *goal = aim_for(sight, ROLE_GOAL);
    const struct end_reasons reasons = {start ? start->reason : NULL, goal ? goal->reason : NULL};
    const bool sees_places = sight->view.outline.is_walled || sight->subject.marks.count > 2;
    if (!note_places(sight) || !warn_if_blank(reading) || !explain_sight(sight) || !warn_of_doubts(sight))
        return false;
    if (!(start && goal) && sees_places &&
        (sight->view.outline.is_walled || !sight->subject.marks.is_crisp)) {
        ask_for_picture_ends(sight);
        return ends_keep(reading, reasons);
    }
    return sight->is_sealed || sight->has_end_outside ? ends_keep(reading, reasons)
                                                      : ends_complete(reading, reasons);
}

bool picture_understand(struct reading *reading) {
    maze *m = reading->maze;
    struct pool *pool = &reading->scratch;
    reading->has_margin = true;
    if (!has_image(&m->image) || !has_ends_for_pictures(reading))
        return read_as_any_grid(reading);
    struct sight *sight = pool_zeroed(pool, 1, sizeof *sight);
    if (!sight)
        return false;
    struct subject *subject = &sight->subject;
    sight->reading = reading;
    *subject = (struct subject){
        pool, &m->image, {&m->grid, m->grid.bits}, .is_settled = reading->options->has_threshold};
    if (!marks_find(&subject->marks, pool, &m->image, &m->grid))
        return false;
    /* A threshold is the whole rule, unless the user asks for a mark too. */
    if (subject->is_settled && !is_given_a_mark(sight))
        subject->marks = (struct marks){mask_new(pool, &m->grid), .is_crisp = subject->marks.is_crisp};
    if (!subject->marks.pixels.bits)
        return false;
    if (is_box_maze(sight))
        return read_as_any_grid(reading);
    if (!choose_view(sight) || !aims_find(sight))
        return false;
    if (is_any_grid(sight))
        return finish_as_any_grid(sight);
    const bool is_open_ground = !sight->view.outline.is_walled && !places_count(&sight->places, SIGN_MARK);
    return (!is_open_ground || view_make_plain(&sight->view, subject)) && floor_lay(sight) && finish(sight);
}

#include "read/vision/polarity.h"

#include "read/vision/aims.h"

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
    if (!outline->is_whole || (view->walls_are_light && outline->gap_count > 2))
        return WALLED;
    if (outline->gap_count == 2)
        return HAS_TWO_GAPS;
    size_t ends = outline->gap_count == 1 && outline->is_intricate ? 2 : 0;
    for (size_t i = 0; i < marks->count; i++)
        ends += is_on_floor(sight, view, marks->items[i].middle);
    for (size_t i = 0; i < sight->wishes.count; i++)
        ends += sight->wishes.items[i].is_point && is_on_floor(sight, view, sight->wishes.items[i].at);
    return ends >= 2 ? HAS_ENDS : WALLED;
}

/* The walls of a maze make a maze too, and small ones do so by chance. So light walls are believed on two
 * signs of three: they are thin, they are the lesser part of the picture, and they make an intricate maze
 * with two gaps. */
static bool is_believable(const struct sight *sight, const struct view *light) {
    enum { NARROWEST_PASSAGE = 3 }; /* where a pixel is a cell, nothing tells the two apart */
    const struct grid *grid = sight->subject.light.grid;
    const struct outline *outline = &light->outline;
    const bool are_thin = light->walls.passage > 1.2 * light->walls.thickness;
    const bool are_lesser = 2 * mask_count(light->pixels) < (uint64_t)grid->width * (uint64_t)grid->height;
    const bool are_intricate = outline->is_intricate && outline->gap_count == 2 && !outline->has_thin_bars;
    return light->walls.passage >= NARROWEST_PASSAGE && are_thin + are_lesser + are_intricate >= 2;
}

static bool has_thin_lines(const struct view *view) {
    return view->outline.is_intricate && view->walls.passage > 2 * view->walls.thickness;
}

static bool is_surely_dark(const struct sight *sight) {
    const struct view *view = &sight->view;
    return fitness_of(sight, view) >= (has_thin_lines(view) ? HAS_ENDS : HAS_TWO_GAPS) ||
           (sight->subject.marks.is_crisp && are_wishes_light(sight));
}

/* The least maze is a wall between two passages, within an outer wall. */
static bool is_too_thin(const struct grid *grid) {
    enum { NARROWEST_MAZE = 5 };
    return MIN(grid->width, grid->height) < NARROWEST_MAZE;
}

bool polarity_choose(struct sight *sight) {
    const struct subject *subject = &sight->subject;
    const bool is_inverted = sight->reading->options->is_inverted;
    sight->view.walls_are_light = is_inverted;
    if (is_pixel_a_cell(subject) || is_too_thin(subject->light.grid))
        return view_make_plain(&sight->view, subject);
    if (!view_take(&sight->view, subject, is_inverted))
        return false;
    if (is_inverted || subject->is_settled || is_surely_dark(sight))
        return true;
    struct view light;
    if (!view_take(&light, subject, true))
        return false;
    /* A tie goes to the lines that are much the thinner. */
    const enum fitness fitness = fitness_of(sight, &light);
    const enum fitness to_beat = fitness_of(sight, &sight->view);
    if (fitness > WALLED && (fitness > to_beat || (fitness == to_beat && has_thin_lines(&light))) &&
        is_believable(sight, &light))
        sight->view = light;
    return true;
}

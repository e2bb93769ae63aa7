#include "read/vision/understand.h"

#include "read/cells/cells.h"
#include "read/ends.h"
#include "read/reading.h"
#include "read/vision/account.h"
#include "read/vision/aims.h"
#include "read/vision/box_maze.h"
#include "read/vision/doubts.h"
#include "read/vision/floor.h"
#include "read/vision/origin.h"
#include "read/vision/pale.h"
#include "read/vision/polarity.h"

static bool is_mark_wished_for(const struct sight *sight) {
    for (size_t i = 0; i < sight->wishes.count; i++) {
        const struct wish *wish = &sight->wishes.items[i];
        if (wish->is_point ? mark_at(&sight->subject.marks, wish->at) != NULL : wish->hue != HUES)
            return true;
    }
    return false;
}

static bool find_marks(struct sight *sight) {
    struct subject *subject = &sight->subject;
    const struct grid *grid = subject->light.grid;
    if (!marks_find(&subject->marks, subject->pool, subject->image, grid))
        return false;
    /* A threshold is the whole rule, unless the user asks for a mark too. */
    if (sight->reading->options->has_threshold && !is_mark_wished_for(sight))
        subject->marks = (struct marks){mask_new(subject->pool, grid), .is_crisp = subject->marks.is_crisp};
    if (!subject->marks.pixels.bits)
        return false;
    subject->has_pale_ink = subject->marks.is_crisp && !subject->is_settled &&
                            !is_occupancy_grid(subject->image, grid) && has_pale_ink(subject);
    return true;
}

/* A grid that a program stored has nothing to be made out, unless an end is asked for by its look. */
static bool is_stored_grid(const struct sight *sight, bool is_map) {
    const struct subject *subject = &sight->subject;
    for (size_t i = 0; i < sight->wishes.count; i++)
        if (!sight->wishes.items[i].is_point)
            return false;
    return (is_map && is_grey(subject->image)) || is_own_drawing(subject->image, subject->light.grid) ||
           (are_wishes_light(sight) && sight->reading->options->start.text &&
            sight->reading->options->goals.count && is_occupancy_grid(subject->image, subject->light.grid));
}

static bool is_box_maze(const struct sight *sight) {
    const maze_reader *options = sight->reading->options;
    const struct subject *subject = &sight->subject;
    if (!subject->marks.is_crisp || subject->marks.count || options->is_inverted ||
        (sight->wishes.count && !are_wishes_light(sight)))
        return false;
    struct box box;
    const size_t openings = count_openings_in_box(subject->light, &box);
    for (size_t i = 0; i < sight->wishes.count; i++)
        if (!box_holds(box, box_at(sight->wishes.items[i].at)))
            return false;
    return openings == 2 || (openings && options->start.text && options->goals.count);
}

static bool read_as_any_grid(struct reading *reading) {
    maze *m = reading->maze;
    if (reading->options->is_inverted) {
        mask_invert((struct mask){&m->grid, m->grid.bits});
        cells_count_plain(m);
    }
    return explain_plain_rule(reading, reading->options->is_inverted) && ends_find(reading);
}

static bool note_places(const struct sight *sight) {
    maze *m = sight->reading->maze;
    const struct outline *outline = &sight->view.outline;
    for (size_t i = 0; outline->is_walled && i < outline->gap_count; i++)
        if (!LIST_PUSH(&m->pool, &m->openings, grid_node(&m->grid, outline->gaps[i].middle)))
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
        view->share != PLAIN_RULE || sight->pick.count || aim_for(sight, ROLE_FLOOR) ||
        (sight->aims.count && !are_wishes_light(sight)))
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
    return doubt_border_ends(sight);
}

static bool finish(const struct sight *sight) {
    struct reading *reading = sight->reading;
    const struct aim *start = aim_for(sight, ROLE_START);
    const struct aim *goal = aim_for(sight, ROLE_GOAL);
    const struct end_reasons reasons = {start ? start->reason : NULL, goal ? goal->reason : NULL};
    /* In a crisp picture with no outline, the marks may be obstacles, and the border may yet show the ends.
     */
    const struct marks *marks = &sight->subject.marks;
    const bool has_candidates = sight->view.outline.is_walled || (marks->count > 2 && !marks->is_crisp);
    if (!note_places(sight) || !explain_sight(sight))
        return false;
    if (!(start && goal) && has_candidates) {
        ask_for_picture_ends(sight);
        return ends_keep(reading, reasons) && doubt_sight(sight);
    }
    return (sight->is_sealed || sight->has_end_outside ? ends_keep : ends_complete)(reading, reasons) &&
           doubt_sight(sight);
}

static bool look_and_finish(struct sight *sight) {
    const bool is_box = is_box_maze(sight);
    if (is_box && !sight->subject.has_pale_ink)
        return read_as_any_grid(sight->reading);
    if (!polarity_choose(sight))
        return false;
    if (is_box && (sight->view.share == PLAIN_RULE || sight->view.walls_are_light))
        return read_as_any_grid(sight->reading);
    if (!aims_find(sight))
        return false;
    if (is_any_grid(sight))
        return finish_as_any_grid(sight);
    const bool is_open_ground = !sight->view.outline.is_walled && !places_count(&sight->places, SIGN_MARK);
    return (!is_open_ground || view_make_plain(&sight->view, &sight->subject)) && floor_lay(sight) &&
           finish(sight);
}

static bool check_pale_lines(const struct sight *sight) {
    const maze *m = sight->reading->maze;
    const struct view *view = &sight->view;
    if (!sight->subject.has_pale_ink || !view->ink.levels || view->walls_are_light ||
        !view->outline.is_walled || m->no_ends.status != MAZE_OK || m->start == NO_NODE ||
        m->goals.count == 0)
        return true;
    const maze_point ends[] = {grid_point(&m->grid, m->start), grid_point(&m->grid, m->goals.items[0])};
    double share = 0;
    if (!pale_find_crossing(&share, &sight->subject, view, (struct mask){&m->grid, m->grid.bits}, ends))
        return false;
    if (share == 0)
        return true;
    const struct mask ink = ink_beyond(sight->subject.pool, &view->ink, share);
    return ink.bits && doubt_pale_lines(sight, ink);
}

static bool read_picture(struct reading *reading, bool is_map) {
    maze *m = reading->maze;
    struct pool *pool = &reading->scratch;
    struct sight *sight = pool_zeroed(pool, 1, sizeof *sight);
    bool are_wishes_understood = true;
    if (!sight)
        return false;
    reading->has_margin = !is_map;
    sight->reading = reading;
    sight->subject = (struct subject){
        pool, &m->image, {&m->grid, m->grid.bits}, .is_settled = is_map || reading->options->has_threshold};
    if (!wishes_list(sight, &are_wishes_understood))
        return false;
    if (!has_image(&m->image) || !are_wishes_understood || is_stored_grid(sight, is_map))
        return read_as_any_grid(reading);
    return find_marks(sight) && look_and_finish(sight) && check_pale_lines(sight);
}

bool picture_understand(struct reading *reading, enum robot_greys greys, bool has_transparency) {
    const maze *m = reading->maze;
    const bool is_map = greys == ROBOT_GREYS;
    if (is_map &&
        !explain(reading, "unknown: the grey 205 is %s, as this is a robot's map; --unknown sets that",
                 reading->options->unknown_is_open ? "open" : "wall"))
        return false;
    if (!read_picture(reading, is_map))
        return false;
    /* Each of these doubts is the cause of any other, and so replaces it. */
    if (greys == UNKNOWN_GREY_ON_WHITE)
        return doubt_unknown_grey(reading);
    return is_map || m->sheet.symbols.items[m->sheet.wall].count || is_own_drawing(&m->image, &m->grid) ||
           doubt_lack_of_walls(reading, has_transparency && m->image.is_white);
}

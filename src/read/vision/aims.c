#include "read/vision/aims.h"

#include "read/vision/account.h"

const struct given_end *given_end_at(const maze_reader *options, size_t index) {
    if (options->start.text && index-- == 0)
        return &options->start;
    return index < options->goals.count ? &options->goals.items[index] : NULL;
}

bool given_point(const maze *m, const struct given_end *end, maze_point *at) {
    node_id node = NO_NODE;
    /* Even a point that is in a wall has a node. */
    (void)(end->dimensions && locate_given(m, "end", end, &node, &(maze_message){0}));
    if (node != NO_NODE)
        *at = grid_point(&m->grid, node);
    return node != NO_NODE;
}

static bool is_centre(const char *text) {
    return strcmp(text, "centre") == 0 || strcmp(text, "center") == 0;
}

bool is_name_of_place(const char *text) {
    return is_centre(text) || hue_named(text) != HUES;
}

const struct aim *aim_for(const struct sight *sight, enum role role) {
    for (size_t i = 0; i < sight->aims.count; i++)
        if (sight->aims.items[i].role == role)
            return &sight->aims.items[i];
    return NULL;
}

/* A drawing in the room would hide it, so the small pieces of ink are left out if no room shows with them. */
static bool find_centre(const struct sight *sight, struct centre *centre) {
    struct pool *pool = sight->subject.pool;
    const struct view *view = &sight->view;
    const struct mask open = mask_complement(pool, view->pixels);
    if (!open.bits)
        return false;
    mask_add(open, sight->subject.marks.pixels);
    const struct mask floor = view->outline.is_walled ? view->outline.floor : open;
    if (mask_count(floor) == 0 || mask_count_runs(floor) > 2 * MOST_WALL_RUNS) {
        *centre = (struct centre){.at = {floor.grid->width / 2, floor.grid->height / 2, 0}};
        return true;
    }
    if (view->outline.is_walled)
        mask_keep(open, floor);
    return centre_find(centre, pool, floor, open) &&
           (centre->is_room || !view->outline.is_walled || centre_find(centre, pool, floor, floor));
}

static bool add_aim(struct sight *sight, struct aim aim) {
    return LIST_PUSH(sight->subject.pool, &sight->aims, aim);
}

/* Every mark of the colour is a goal, but only one can be the start. */
static bool add_marks_named(struct sight *sight, enum role role, const char *name) {
    const struct marks *marks = &sight->subject.marks;
    size_t count = 0;
    for (const struct mark *mark = marks->items; mark < marks->items + marks->count; mark++) {
        if (mark->hue != hue_named(name))
            continue;
        count++;
        if (!add_aim(sight, (struct aim){role, mark->middle, "the mark of that colour", false}))
            return false;
    }
    return count == 1 || (count && role == ROLE_GOAL) ||
           FAIL_AT(sight->reading->error, NOWHERE, "--%s=%s, but %s %s mark is seen%s",
                   role == ROLE_START ? "start" : "goal", name, count ? "more than one" : "no", name,
                   list_marks_seen(sight).text);
}

static bool add_given(struct sight *sight, const struct given_end *end, const struct centre *centre) {
    const enum role role = end == &sight->reading->options->start ? ROLE_START : ROLE_GOAL;
    maze_point at;
    if (given_point(sight->reading->maze, end, &at))
        return add_aim(
            sight, (struct aim){role, at, role == ROLE_START ? "as --start says" : "as --goal says", true});
    if (is_centre(end->text))
        return add_aim(sight, (struct aim){role, centre->at, "the centre", false});
    return add_marks_named(sight, role, end->text);
}

static const char *reason_for(const struct place_seen *place) {
    if (place->signs & SIGN_MARK)
        return "a coloured mark";
    if (place->signs & SIGN_GAP)
        return place->signs & SIGN_POINTER ? "a gap that is pointed to" : "a gap in the outline";
    return place->signs & SIGN_SHAPE ? "a shape that stands free on the floor" : "the room at the centre";
}

bool aims_find(struct sight *sight) {
    const maze_reader *options = sight->reading->options;
    const struct outline *outline = &sight->view.outline;
    const size_t missing = (size_t)!options->start.text + !options->goals.count;
    const bool has_one_way_in = missing && outline->is_walled && outline->gap_count == 1;
    bool names_centre = false;
    for (size_t i = 0; given_end_at(options, i); i++)
        names_centre |= is_centre(given_end_at(options, i)->text);
    struct centre centre = {0};
    if ((has_one_way_in || names_centre) && !find_centre(sight, &centre))
        return false;
    places_list(&sight->places, &sight->view, &sight->subject.marks);
    if (has_one_way_in && centre.is_room)
        places_add_centre(&sight->places, centre);
    for (size_t i = 0; given_end_at(options, i); i++)
        if (!add_given(sight, given_end_at(options, i), &centre))
            return false;
    for (size_t i = 0; i < sight->aims.count; i++)
        places_take(&sight->places, &sight->view, sight->aims.items[i].at);
    if (missing)
        sight->pick = places_pick(&sight->places, missing);
    for (size_t i = 0; i < sight->pick.count; i++) {
        const struct place_seen *place = sight->pick.items[i];
        const enum role role = aim_for(sight, ROLE_START) ? ROLE_GOAL : ROLE_START;
        if (!add_aim(sight, (struct aim){role, place->at, reason_for(place), false}))
            return false;
    }
    return true;
}

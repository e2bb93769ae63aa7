#include "read/vision/aims.h"

#include "read/vision/account.h"

static bool spells_centre(const char *text) {
    return spells(text, "centre") || spells(text, "center");
}

static bool add_wish(struct sight *sight, const struct given_end *end, enum role role, bool *are_understood) {
    const maze *m = sight->reading->maze;
    struct wish wish = {role, end->text, .hue = hue_named(end->text)};
    node_id node = NO_NODE;
    /* Even a point that is in a wall has a node. */
    (void)(end->dimensions && locate_given(m, "end", end, &node, &(maze_message){0}));
    wish.is_point = node != NO_NODE;
    if (wish.is_point)
        wish.at = grid_point(&m->grid, node);
    *are_understood &= wish.is_point || wish.hue != HUES || spells_centre(end->text);
    return LIST_PUSH(&sight->reading->scratch, &sight->wishes, wish);
}

bool wishes_list(struct sight *sight, bool *are_understood) {
    const maze_reader *options = sight->reading->options;
    if (options->start.text && !add_wish(sight, &options->start, ROLE_START, are_understood))
        return false;
    for (size_t i = 0; i < options->goals.count; i++)
        if (!add_wish(sight, &options->goals.items[i], ROLE_GOAL, are_understood))
            return false;
    return true;
}

bool are_wishes_light(const struct sight *sight) {
    for (size_t i = 0; i < sight->wishes.count; i++)
        if (!sight->wishes.items[i].is_point || !mask_has(sight->subject.light, sight->wishes.items[i].at))
            return false;
    return sight->wishes.count > 0;
}

static bool is_centre(const struct wish *wish) {
    return !wish->is_point && wish->hue == HUES;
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

static enum hue hue_at(const struct subject *subject, maze_point at) {
    const struct image *image = subject->image;
    if (image->is_white)
        return mask_has((struct mask){subject->light.grid, image->is_white}, at) ? HUE_WHITE : HUE_BLACK;
    const size_t index = (size_t)at.y * (size_t)subject->light.grid->width + (size_t)at.x;
    return hue_of(
        (struct color){{image->planes[RED][index], image->planes[GREEN][index], image->planes[BLUE][index]}});
}

/* Every mark of the colour is a goal, but only one can be the start. */
static bool add_marks_named(struct sight *sight, enum role role, const char *option, const char *name) {
    const struct marks *marks = &sight->subject.marks;
    size_t count = 0;
    for (const struct mark *mark = marks->items; mark != LIST_END(marks); mark++) {
        if (mark->hue != hue_named(name))
            continue;
        count++;
        if (!add_aim(sight, (struct aim){role, mark->middle, "the mark of that colour", .is_typed = false}))
            return false;
    }
    /* A dot in the walls' own colour is a shape, but the user sees a mark. */
    const struct places *places = &sight->places;
    for (const struct place_seen *place = places->items; place != LIST_END(places); place++) {
        if (!place->is_solid || hue_at(&sight->subject, place->at) != hue_named(name))
            continue;
        count++;
        if (!add_aim(sight, (struct aim){role, place->at, "the dot of that colour", .is_typed = false}))
            return false;
    }
    return count == 1 || (count && role == ROLE_GOAL) ||
           FAIL_AT(sight->reading->error, NOWHERE, "--%s=%s, but %s %s mark is seen%s", option, name,
                   count ? "more than one" : "no", name, list_marks_seen(sight).text);
}

static bool grant(struct sight *sight, const struct wish *wish, maze_point centre) {
    if (wish->is_point)
        return add_aim(sight, (struct aim){wish->role, wish->at,
                                           wish->role == ROLE_START ? "as --start says" : "as --goal says",
                                           .is_typed = true});
    if (is_centre(wish))
        return add_aim(sight, (struct aim){wish->role, centre, "the centre", .is_typed = false});
    return add_marks_named(sight, wish->role, wish->role == ROLE_START ? "start" : "goal", wish->text);
}

static bool has_centre(const given_end_list *ends) {
    for (size_t i = 0; i < ends->count; i++)
        if (spells_centre(ends->items[i].text))
            return true;
    return false;
}

/* These are found as an end with that role would be, so a via needs one mark and a start may have many. */
static bool aim_at_places(struct sight *sight, const given_end_list *ends, enum role role, const char *option,
                          maze_point centre) {
    for (const struct given_end *end = ends->items; end != LIST_END(ends); end++) {
        size_t i = sight->aims.count;
        if ((spells_centre(end->text) &&
             !add_aim(sight, (struct aim){role, centre, "the centre", .is_typed = false})) ||
            (hue_named(end->text) != HUES && !add_marks_named(sight, role, option, end->text)))
            return false;
        for (; i < sight->aims.count; i++)
            sight->aims.items[i] =
                (struct aim){ROLE_FLOOR, sight->aims.items[i].at, .reason = option, .place = end};
    }
    return true;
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
    bool names_centre = has_centre(&options->vias) || has_centre(&options->other_starts);
    for (size_t i = 0; i < sight->wishes.count; i++)
        names_centre |= is_centre(&sight->wishes.items[i]);
    struct centre centre = {0};
    if ((has_one_way_in || names_centre) && !find_centre(sight, &centre))
        return false;
    places_list(&sight->places, &sight->view, &sight->subject.marks);
    if (has_one_way_in && centre.is_room)
        places_add_centre(&sight->places, centre);
    for (size_t i = 0; i < sight->wishes.count; i++)
        if (!grant(sight, &sight->wishes.items[i], centre.at))
            return false;
    if (!aim_at_places(sight, &options->vias, ROLE_START, "via", centre.at) ||
        !aim_at_places(sight, &options->other_starts, ROLE_GOAL, "also-start", centre.at))
        return false;
    for (size_t i = 0; i < sight->aims.count; i++)
        places_take(&sight->places, &sight->view, sight->aims.items[i].at);
    if (missing)
        sight->pick = places_pick(&sight->places, missing);
    for (size_t i = 0; i < sight->pick.count; i++) {
        const struct place_seen *place = sight->pick.items[i];
        const enum role role = aim_for(sight, ROLE_START) ? ROLE_GOAL : ROLE_START;
        if (!add_aim(sight, (struct aim){role, place->at, reason_for(place), .is_typed = false}))
            return false;
    }
    return true;
}

/* Looks for leaks. A wall that is faint or cracked in one place lets a route through, and the route is then
 * far too short. Each test here takes some doubtful pixels out of the floor, and measures the route again. If
 * it has become much longer, the first route went through a leak. */
#include "read/vision/analysis.h"

struct leak_probe {
    struct pool *pool;
    const struct route_check *check;
    struct leaks *leaks;
    struct mask spared; /* these pixels stay floor in the present test */
    int32_t detour;     /* the route may grow by so many steps, however short it is */
    bool takes_only_cracks;
};

enum route_change { MUCH_THE_SAME, LONGER, CUT_OFF };

/* Measures the route on the part of the floor that is in `trial` or is spared, and compares it with the known
 * route. This changes `trial` into that part. */
static bool compare_route(const struct leak_probe *probe, struct mask trial, int64_t *steps,
                          enum route_change *change) {
    static const double HARMLESS_GROWTH = 1.04; /* ragged edges alone lengthen a route this much */
    /* A trial also thickens the true walls, which lengthens the route at every bend. For each passage width
     * of its length, the route may grow by this many times the thickening. */
    static const double GROWTH_PER_THICKENING = 3;
    const struct binarisation *binary = probe->check->binary;
    if (!trial.bits)
        return false;
    mask_add(trial, probe->spared);
    mask_keep(trial, probe->check->floor);
    if (!route_measure(probe->pool, trial, probe->check->ends, reach_after_mending(probe->check->passage),
                       steps))
        return false;
    const double thickening =
        (double)(mask_count(probe->check->floor) - mask_count(trial)) /
        total_of(binary->outline.is_walled ? &binary->floor : &binary->walls.components).perimeter;
    const double allowed = (HARMLESS_GROWTH + GROWTH_PER_THICKENING * thickening / probe->check->passage) *
                               (double)probe->leaks->steps +
                           probe->detour;
    *change = *steps == NO_ROUTE ? CUT_OFF : (double)*steps > allowed ? LONGER : MUCH_THE_SAME;
    return true;
}

/* If the trial floor still has a route, but a longer one, then what the trial took away was a leak. A trial
 * that takes away nothing but cracks is also kept if the route is much the same, so that it passes none. */
static bool try_mending(const struct leak_probe *probe, struct mask trial, int32_t radius) {
    int64_t steps = NO_ROUTE;
    enum route_change change = MUCH_THE_SAME;
    if (!compare_route(probe, trial, &steps, &change))
        return false;
    const bool is_leak = change == LONGER;
    const bool is_harmless = change == MUCH_THE_SAME && probe->takes_only_cracks;
    probe->leaks->radius = MAX(probe->leaks->radius, is_leak ? radius : 0);
    probe->leaks->may_remain |= is_leak && !probe->check->may_mend;
    if ((is_leak || is_harmless) && probe->check->may_mend) {
        mask_keep(probe->check->floor, trial);
        probe->leaks->steps = steps;
        probe->leaks->were_mended |= is_leak;
    }
    mask_release(probe->pool, trial);
    return true;
}

static struct mask inverted(struct mask mask) {
    if (mask.bits)
        mask_invert(mask);
    return mask;
}

/* Faint walls. */

/* Tries the walls of the rival reading, and then paler ink. Paler ink takes in all the darker ink. So if the
 * palest share changes nothing, then no other share can. */
static bool mend_faint_walls(const struct leak_probe *probe) {
    const struct binarisation *binary = probe->check->binary;
    const double darkest = binary->share == PLAIN_RULE ? INK_SHARES[0] : binary->share;
    const double palest = INK_SHARES[INK_SHARE_COUNT - 1];
    enum route_change change = MUCH_THE_SAME;
    int64_t steps = NO_ROUTE;
    assert(binary->ink.levels);
    if (probe->check->rival_walls.bits &&
        !try_mending(probe, mask_complement(probe->pool, probe->check->rival_walls), 0))
        return false;
    if (palest < darkest &&
        !compare_route(probe, inverted(ink_beyond(probe->pool, &binary->ink, palest)), &steps, &change))
        return false;
    for (size_t i = 0; i < INK_SHARE_COUNT && change != MUCH_THE_SAME; i++)
        if (INK_SHARES[i] < darkest &&
            !try_mending(probe, inverted(ink_beyond(probe->pool, &binary->ink, INK_SHARES[i])), 0))
            return false;
    return true;
}

/* Cracks. */

/* A crack is a place where a small disc does not fit. The first test keeps only the floor that such a disc
 * can cover, which is a morphological opening. That misses a crack in a thin wall, because a disc on each
 * side can cover half of it. So the second test keeps only the floor that the disc's centre can reach, which
 * is an erosion. It is less sensitive, since it also lengthens every bend. */
static bool look_for_cracks(const struct leak_probe *probe) {
    const int32_t radius = probe->check->passage / CRACK_RADII_IN_A_PASSAGE;
    if (radius == 0)
        return true;
    const struct mask walls = mask_complement(probe->pool, probe->check->floor);
    enum route_change change = MUCH_THE_SAME;
    int64_t steps = NO_ROUTE;
    struct leak_probe opening = *probe;
    opening.takes_only_cracks = true;
    if (!walls.bits || !try_mending(&opening, room_for_disc(probe->pool, walls, radius), radius))
        return false;
    if (probe->leaks->were_mended || probe->leaks->may_remain)
        return true;
    if (!compare_route(probe, inverted(mask_grown(probe->pool, walls, radius)), &steps, &change))
        return false;
    /* In a photo or a scan, a narrow place that is the only way through is a passage. */
    probe->leaks->may_remain = change == LONGER || (change == CUT_OFF && !probe->check->may_mend);
    probe->leaks->radius = probe->leaks->may_remain ? radius : 0;
    return true;
}

/* A dot that was drawn over a wall makes a hole in the wall, which is narrower than a passage. */
static bool mend_under_signs(struct pool *pool, const struct route_check *check, struct leaks *leaks) {
    enum { RADII_IN_A_PASSAGE = 3 }; /* so the disc is two thirds of a passage wide, and still fits one */
    const int32_t radius = check->passage / RADII_IN_A_PASSAGE;
    if (radius == 0 || mask_count(check->signs) == 0)
        return true;
    /* A sign that merely lies near the tip of a wall sends the disc out by its radius and back. */
    const struct leak_probe probe = {pool, check, leaks, mask_complement(pool, check->signs),
                                     .detour = 2 * (radius + 1)};
    const struct mask walls = mask_complement(pool, check->floor);
    return probe.spared.bits && walls.bits &&
           try_mending(&probe, inverted(mask_grown(pool, walls, radius)), radius);
}

bool leaks_find(struct leaks *leaks, struct pool *pool, const struct route_check *check) {
    *leaks = (struct leaks){0};
    if (!route_measure(pool, check->floor, check->ends, 0, &leaks->steps))
        return false;
    if (leaks->steps == NO_ROUTE)
        return true;
    const struct leak_probe probe = {pool, check, leaks, .spared = check->excused};
    return (!check->may_mend || mend_faint_walls(&probe)) && mend_under_signs(pool, check, leaks) &&
           look_for_cracks(&probe);
}

/* Pale lines. The pale colours of a crisp picture are usually floor, but some walls may be drawn in them. */

bool has_pale_ink(const struct source_image *source) {
    const struct grid *grid = source->light.grid;
    const size_t channels = source->image->is_white ? 0 : is_grey(source->image) ? 1 : CHANNELS;
    for (size_t channel = 0; channel < channels; channel++) {
        const uint8_t *level = source->image->planes[channel];
        int least = UINT8_MAX;
        int most = 0;
        for (maze_point at = {0}; at.y < grid->height; at.y++) {
            for (at.x = 0; at.x < grid->width; at.x++, level++) {
                if ((*level >= least && *level <= most) || !mask_has(source->light, at) ||
                    mask_has(source->paint.pixels, at))
                    continue;
                least = MIN(least, *level);
                most = MAX(most, *level);
            }
            if (most - least >= LEAST_CONTRAST)
                return true;
        }
    }
    return false;
}

/* The floor without its pale lines. A patch of pale ink that has room for a disc is a kind of floor, and
 * stays. */
static struct mask floor_less_lines(const struct source_image *source, const struct binarisation *binary,
                                    struct mask floor, double share) {
    enum { RADII_IN_A_PASSAGE = 4 }; /* so a line is under half a passage wide */
    const struct mask rest = ink_beyond(source->pool, &binary->ink, share);
    if (!rest.bits)
        return rest;
    mask_keep(rest, floor);
    mask_invert(rest);
    const struct mask patches = room_for_disc(source->pool, rest, binary->walls.passage / RADII_IN_A_PASSAGE);
    if (!patches.bits)
        return patches;
    mask_add(rest, patches);
    mask_add(rest, source->paint.pixels);
    mask_keep(rest, floor);
    mask_release(source->pool, patches);
    return rest;
}

/* Whether the pale lines and the paint lead from one end to the other, as an answer that was drawn in does.
 */
static bool joins_the_ends(bool *joins, const struct source_image *source, struct mask floor,
                           struct mask less_lines, const maze_point ends[2]) {
    const struct mask lines = mask_copy(source->pool, floor);
    int64_t steps = NO_ROUTE;
    if (!lines.bits)
        return false;
    mask_remove(lines, less_lines);
    mask_add(lines, source->paint.pixels);
    if (!route_measure(source->pool, lines, ends, 0, &steps))
        return false;
    mask_release(source->pool, lines);
    *joins = steps != NO_ROUTE;
    return true;
}

bool pale_find_crossing(double *share, const struct source_image *source, const struct binarisation *binary,
                        struct mask floor, const maze_point ends[2]) {
    static const double MUCH_LONGER = 1.1; /* more than stepping round pale ornaments costs */
    const int32_t passage = binary->walls.passage;
    int64_t steps = NO_ROUTE;
    *share = 0;
    if (!route_measure(source->pool, floor, ends, 0, &steps))
        return false;
    /* Lines that would leave no route at all are not walls, but ruled paper or a solution that was drawn in.
     * They give NO_ROUTE, which is negative and so never counts as longer. */
    for (size_t i = 0; i < INK_SHARE_COUNT && steps != NO_ROUTE && *share == 0; i++) {
        const struct mask trial = floor_less_lines(source, binary, floor, INK_SHARES[i]);
        int64_t longer = NO_ROUTE;
        bool is_answer = false;
        if (!trial.bits || !joins_the_ends(&is_answer, source, floor, trial, ends) ||
            !route_measure(source->pool, trial, ends, passage / 2, &longer))
            return false;
        *share = !is_answer && (double)longer > MUCH_LONGER * (double)steps + passage ? INK_SHARES[i] : 0;
        mask_release(source->pool, trial);
    }
    return true;
}

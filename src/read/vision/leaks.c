#include "read/vision/leaks.h"

#include "read/vision/morphology.h"

struct probe {
    struct pool *pool;
    const struct route_check *check;
    struct leaks *leaks;
    struct mask spared; /* from the present trial */
};

enum change { MUCH_THE_SAME, LONGER, CUT_OFF };

/* Narrows `trial` to the floor, and measures its route. Thicker walls alone make every bend a little longer.
 */
static bool compare_route(const struct probe *probe, struct mask trial, int64_t *steps, enum change *change) {
    const struct walls *walls = &probe->check->view->walls;
    if (!trial.bits)
        return false;
    mask_add(trial, probe->spared);
    mask_keep(trial, probe->check->floor);
    if (!route_measure(probe->pool, trial, probe->check->ends, 1 + probe->check->passage / 2, steps))
        return false;
    const double thickening =
        (double)(mask_count(probe->check->floor) - mask_count(trial)) / (double)walls->perimeter;
    const double allowed = (1.04 + 3 * thickening / probe->check->passage) * (double)probe->leaks->steps;
    *change = *steps == NO_ROUTE ? CUT_OFF : (double)*steps > allowed ? LONGER : MUCH_THE_SAME;
    return true;
}

/* If the route is longer in the trial floor, but is still there, then what was taken away was a leak. */
static bool try_mending(const struct probe *probe, struct mask trial, int32_t radius) {
    int64_t steps = NO_ROUTE;
    enum change change = MUCH_THE_SAME;
    if (!compare_route(probe, trial, &steps, &change))
        return false;
    probe->leaks->radius = MAX(probe->leaks->radius, change == LONGER ? radius : 0);
    probe->leaks->may_remain |= change == LONGER && !probe->check->may_mend;
    if (change == LONGER && probe->check->may_mend) {
        mask_keep(probe->check->floor, trial);
        probe->leaks->steps = steps;
        probe->leaks->were_mended = true;
    }
    mask_release(probe->pool, trial);
    return true;
}

static struct mask inverted(struct mask mask) {
    if (mask.bits)
        mask_invert(mask);
    return mask;
}

/* Paler ink takes in the darker, so if the palest changes nothing then no other can. */
static bool mend_faint_walls(const struct probe *probe) {
    static const double shares[] = INK_SHARES;
    const struct view *view = probe->check->view;
    const double darkest = view->share == PLAIN_RULE ? shares[0] : view->share;
    const double palest = shares[COUNT_OF(shares) - 1];
    enum change change = MUCH_THE_SAME;
    int64_t steps = NO_ROUTE;
    assert(view->ink.levels);
    if (palest < darkest &&
        !compare_route(probe, inverted(ink_beyond(probe->pool, &view->ink, palest)), &steps, &change))
        return false;
    for (size_t i = 0; i < COUNT_OF(shares) && change != MUCH_THE_SAME; i++)
        if (shares[i] < darkest &&
            !try_mending(probe, inverted(ink_beyond(probe->pool, &view->ink, shares[i])), 0))
            return false;
    return true;
}

/* A crack is where a small disc has no room. But a disc on each side of a thin wall can cover the crack
 * between them, so the route of its centre is measured too. That is a blunter test, since every bend grows.
 */
static bool look_for_cracks(const struct probe *probe) {
    const int32_t radius = probe->check->passage / 7;
    if (radius == 0)
        return true;
    const struct mask walls = mask_complement(probe->pool, probe->check->floor);
    enum change change = MUCH_THE_SAME;
    int64_t steps = NO_ROUTE;
    if (!walls.bits || !try_mending(probe, room_for_disc(probe->pool, walls, radius), radius))
        return false;
    if (probe->leaks->were_mended || probe->leaks->may_remain)
        return true;
    if (!compare_route(probe, inverted(mask_grown(probe->pool, walls, radius)), &steps, &change))
        return false;
    probe->leaks->may_remain = change != MUCH_THE_SAME;
    probe->leaks->radius = probe->leaks->may_remain ? radius : 0;
    return true;
}

/* A dot that was drawn over a wall makes a hole in it, which is narrower than a passage. */
static bool mend_under_signs(struct pool *pool, const struct route_check *check, struct leaks *leaks) {
    if (check->passage < 3 || mask_count(check->signs) == 0)
        return true;
    const struct probe probe = {pool, check, leaks, mask_complement(pool, check->signs)};
    const struct mask walls = mask_complement(pool, check->floor);
    return probe.spared.bits && walls.bits &&
           try_mending(&probe, inverted(mask_grown(pool, walls, check->passage / 3)), check->passage / 3);
}

bool leaks_find(struct leaks *leaks, struct pool *pool, const struct route_check *check) {
    *leaks = (struct leaks){0};
    if (!route_measure(pool, check->floor, check->ends, 0, &leaks->steps))
        return false;
    if (leaks->steps == NO_ROUTE)
        return true;
    return (!check->may_mend || mend_faint_walls(&(struct probe){pool, check, leaks, check->signs})) &&
           mend_under_signs(pool, check, leaks) &&
           look_for_cracks(&(struct probe){pool, check, leaks, check->excused});
}

#include "read/vision/leaks.h"

#include "read/vision/morphology.h"
#include <stdio.h>
#include <stdlib.h>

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
    if (getenv("DBG"))
        fprintf(stderr, " route %ld -> %ld thick %.2f change %d\n", probe->leaks->steps, *steps, thickening,
                *change);
    return true;
}

/* If the route is longer in the trial floor, but is still there, then what was taken away was a leak. */
static bool try_mending(const struct probe *probe, struct mask trial, enum change *change) {
    int64_t steps = NO_ROUTE;
    if (!compare_route(probe, trial, &steps, change))
        return false;
    if (*change == LONGER) {
        mask_keep(probe->check->floor, trial);
        probe->leaks->steps = steps;
        probe->leaks->were_mended = true;
    }
    mask_release(probe->pool, trial);
    return true;
}

static bool mend_faint_walls(const struct probe *probe) {
    static const double shares[] = INK_SHARES;
    assert(probe->check->view->ink.levels);
    enum change change = MUCH_THE_SAME;
    for (size_t i = 1; i < COUNT_OF(shares) && change != CUT_OFF; i++) {
        if (probe->check->view->share != PLAIN_RULE && shares[i] >= probe->check->view->share)
            continue;
        const struct mask trial = ink_beyond(probe->pool, &probe->check->view->ink, shares[i]);
        if (trial.bits)
            mask_invert(trial);
        if (!try_mending(probe, trial, &change))
            return false;
    }
    return true;
}

static bool look_for_cracks(const struct probe *probe) {
    const int32_t radius = probe->check->passage / 7;
    if (radius == 0)
        return true;
    const struct mask walls = mask_complement(probe->pool, probe->check->floor);
    enum change change = MUCH_THE_SAME;
    int64_t steps = NO_ROUTE;
    if (!walls.bits ||
        (probe->check->may_mend && !try_mending(probe, room_for_disc(probe->pool, walls, radius), &change)))
        return false;
    /* A disc on each side of a thin wall can cover a crack between them, but its centre cannot pass. */
    const struct mask centres = mask_grown(probe->pool, walls, radius);
    if (centres.bits)
        mask_invert(centres);
    if (!compare_route(probe, centres, &steps, &change))
        return false;
    probe->leaks->may_remain = change != MUCH_THE_SAME;
    return true;
}

bool leaks_find(struct leaks *leaks, struct pool *pool, const struct route_check *check) {
    *leaks = (struct leaks){0};
    if (!route_measure(pool, check->floor, check->ends, 0, &leaks->steps))
        return false;
    if (leaks->steps == NO_ROUTE || check->view->walls.passage == 0)
        return true;
    return (!check->may_mend || mend_faint_walls(&(struct probe){pool, check, leaks, check->signs})) &&
           look_for_cracks(&(struct probe){pool, check, leaks, check->excused});
}

#include "read/vision/pale.h"

#include "read/vision/morphology.h"
#include "read/vision/route.h"

bool has_pale_ink(const struct subject *subject) {
    enum { LEAST_CONTRAST = 32 };
    const struct grid *grid = subject->light.grid;
    const size_t channels = subject->image->is_white ? 0 : is_grey(subject->image) ? 1 : CHANNELS;
    for (size_t channel = 0; channel < channels; channel++) {
        const uint8_t *level = subject->image->planes[channel];
        int least = UINT8_MAX;
        int most = 0;
        for (maze_point at = {0}; at.y < grid->height; at.y++) {
            for (at.x = 0; at.x < grid->width; at.x++, level++) {
                if ((*level >= least && *level <= most) || !mask_has(subject->light, at) ||
                    mask_has(subject->marks.pixels, at))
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

/* Pale ink that is half as wide as a passage is a kind of floor, and no line. */
static struct mask floor_less_lines(const struct subject *subject, const struct view *view, struct mask floor,
                                    double share) {
    const struct mask rest = ink_beyond(subject->pool, &view->ink, share);
    if (!rest.bits)
        return rest;
    mask_keep(rest, floor);
    mask_invert(rest);
    const struct mask patches = room_for_disc(subject->pool, rest, view->walls.passage / 4);
    if (!patches.bits)
        return patches;
    mask_add(rest, patches);
    mask_add(rest, subject->marks.pixels);
    mask_keep(rest, floor);
    mask_release(subject->pool, patches);
    return rest;
}

bool pale_find_crossing(double *share, const struct subject *subject, const struct view *view,
                        struct mask floor, const maze_point ends[2]) {
    static const double shares[] = INK_SHARES;
    const double much_longer = 1.1;
    const int32_t passage = view->walls.passage;
    int64_t steps = NO_ROUTE;
    *share = 0;
    if (!route_measure(subject->pool, floor, ends, 0, &steps))
        return false;
    /* Lines that leave no route at all are those of ruled paper, or an earlier answer. */
    for (size_t i = 0; i < COUNT_OF(shares) && steps != NO_ROUTE && *share == 0; i++) {
        const struct mask trial = floor_less_lines(subject, view, floor, shares[i]);
        int64_t longer = NO_ROUTE;
        if (!trial.bits || !route_measure(subject->pool, trial, ends, passage / 2, &longer))
            return false;
        *share = (double)longer > much_longer * (double)steps + passage ? shares[i] : 0;
        mask_release(subject->pool, trial);
    }
    return true;
}

/* Reaches inside a search, so that short cuts act on grids small enough to check. */
#ifndef SUPPORT_TUNING_H
#define SUPPORT_TUNING_H

#include "engine/search.h"

/* Allows just these short cuts, at any size of maze. If eager, their thresholds shrink too. */
static inline void force_short_cuts(maze_search *search, unsigned short_cuts, bool is_eager) {
    search->options.tuning.short_cuts = short_cuts;
    search->options.tuning.is_eager = is_eager;
    search->options.is_never_plain = true;
}

#endif

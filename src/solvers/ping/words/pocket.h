/* Short cut: an end that is walled into a small pocket is found out before the other's first ping, which
 * might flood the whole grid. */
#ifndef WORDS_POCKET_H
#define WORDS_POCKET_H

#include "model/grid.h"

/* Whether either end is walled into a pocket that the other lies outside. */
bool is_either_in_pocket(const struct grid *grid, maze_point a, maze_point b);

#endif

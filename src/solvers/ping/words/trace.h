/* Reads a path back out of a wave.
 *
 * Every cell of the first round, but the origin, has a neighbour behind it in that round, so stepping to any
 * such neighbour leads home.
 *
 * The stripes short cut extends this to later rounds, in a small window, with one bit a cell: whether the
 * round was odd. A neighbour behind a cell was reached in the same round or the next, and one ahead of it in
 * the same round or the one before. So the bit is enough to tell which neighbour a cell can have come from.
 */
#ifndef WORDS_TRACE_H
#define WORDS_TRACE_H

#include "solvers/ping/words/wave.h"

/* Decides whether the window is small enough to stripe, and clears the stripes if so. */
bool stripes_begin(struct waves *waves, const struct run *run);
/* Appends the path between a wave's origin and a cell that it holds. Without stripes, that must be a cell of
 * its first round. */
bool trace_wave(const struct waves *waves, const struct wave *wave, maze_point at, struct path *path);

#endif

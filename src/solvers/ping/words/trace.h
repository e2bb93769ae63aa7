/* Reads a path back out of a wave.
 *
 * Every cell of the first round, but the origin, has a neighbour behind it in that round, so stepping to any
 * such neighbour leads home.
 *
 * The stripes short cut extends this to later rounds, with one bit a cell: whether the round was odd. A
 * neighbour behind a cell was reached in the same round or the next, and one ahead of it in the same round or
 * the one before. So the bit is enough to tell which neighbour a cell can have come from. */
#ifndef WORDS_TRACE_H
#define WORDS_TRACE_H

#include "solvers/ping/words/wave.h"

/* Appends the path between a wave's origin and a cell that it reached in `round`. */
bool trace_wave(const struct waves *waves, enum side side, maze_point at, uint32_t round, struct path *path);

#endif

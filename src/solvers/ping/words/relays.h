/* Short cut: relay points.
 *
 * Splitting only at the meeting makes each level of the recursion cover much of the ground again. So a wave
 * keeps the seeds of every few rounds, in a log of bounded size. A shortest path crosses each of those
 * fronts. After the meeting, a wave sent back from it finds the crossing of the latest front in exactly the
 * rounds that lie between them, then the next from there, and so on. The half is split at all of these at
 * once, and the pieces are short. */
#ifndef WORDS_RELAYS_H
#define WORDS_RELAYS_H

#include "solvers/ping/words/wave.h"

#define UNKNOWN_LENGTH UINT32_MAX

/* A stretch of the path that has yet to be found. */
struct piece {
    maze_point from, to;
    uint32_t length, depth;
};

/* The next piece of the path is on top. */
typedef LIST(struct piece) piece_stack;

/* The seeds of every `spacing`th round, in order. */
struct relay_log {
    patch_list seeds;
    LIST(size_t) ends; /* where each logged round's seeds end */
    uint32_t spacing;
};

void relays_begin(struct relay_log *log, const struct waves *waves, const struct run *run);
/* Logs the wave's seeds, if their round is due. */
bool relays_record(struct relay_log *log, const struct window *window, const struct wave *wave);
/* Leaves each wave free to move only where the other has been. Call it before splitting at any relay. */
void relays_turn_round(struct window *window);
/* Pushes the pieces between a wave's origin and its end of the meeting: one more than the log has fronts. */
bool relays_push_pieces(const struct relay_log *log, struct waves *waves, enum side side,
                        const struct meeting *meeting, uint32_t depth, piece_stack *pieces);

#endif

/* Short cut: while an end has only one way to go, every path goes that way, so the end can simply be moved.
 * With the dead ends shut, that is the whole path through a maze that has no loops. */
#ifndef NARROW_CORRIDORS_H
#define NARROW_CORRIDORS_H

#include "solvers/ping/narrow/rooms.h"

/* Moves both rooms `ends` along for as long as they have no choice. The start's steps are appended to `head`,
 * and the goal's to `tail`. */
bool corridors_follow(const struct rooms *rooms, node_id ends[2], struct path *head, struct path *tail);

#endif

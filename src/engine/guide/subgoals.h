#ifndef GUIDE_SUBGOALS_H
#define GUIDE_SUBGOALS_H

#include "engine/guide/hierarchy.h"

/* Finds the subgoals, and sets `degree` from a sample of them. */
bool subgoals_find(struct hierarchy *hierarchy);
bool subgoals_link(struct hierarchy *hierarchy);
/* Lists the subgoals that a cell has a plain bend to, or the cell itself if it is one. */
bool subgoals_near(const struct hierarchy *hierarchy, node_id node, struct pool *pool, link_list *near);
/* This may move every link. */
bool subgoal_add_link(struct hierarchy *hierarchy, subgoal_id from, struct link link);

#endif

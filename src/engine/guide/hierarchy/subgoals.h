#ifndef HIERARCHY_SUBGOALS_H
#define HIERARCHY_SUBGOALS_H

#include "engine/guide/hierarchy/hierarchy.h"

/* These three are called in this order. */
bool subgoals_find(struct hierarchy *hierarchy);
/* Estimates how many links a subgoal has, as at least 1. */
bool subgoals_sample(struct hierarchy *hierarchy, double *links);
bool subgoals_link(struct hierarchy *hierarchy);
/* Lists the subgoals that a cell has a plain bend to, or the cell itself if it is one. */
bool subgoals_near(const struct hierarchy *hierarchy, node_id node, struct pool *pool, link_list *near);
/* This may move every link. */
bool subgoal_add_link(struct hierarchy *hierarchy, subgoal_id from, struct link link);

#endif

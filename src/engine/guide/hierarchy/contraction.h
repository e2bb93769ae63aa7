#ifndef HIERARCHY_CONTRACTION_H
#define HIERARCHY_CONTRACTION_H

#include "engine/guide/hierarchy/hierarchy.h"

/* Fills in `core` and `bypasses`, once the subgoals are linked. */
bool contract_subgoals(struct hierarchy *hierarchy);

#endif

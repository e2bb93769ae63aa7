#ifndef GUIDE_CONTRACTION_H
#define GUIDE_CONTRACTION_H

#include "engine/guide/hierarchy.h"

/* Fills in `core` and `bypasses`, once the subgoals are linked. */
bool contract_subgoals(struct hierarchy *hierarchy);

#endif

#ifndef HIERARCHY_CORE_H
#define HIERARCHY_CORE_H

#include "engine/guide/hierarchy/hierarchy.h"

/* Fills in `landmark_distances`, once the core is known. */
bool measure_core(struct hierarchy *hierarchy);

#endif

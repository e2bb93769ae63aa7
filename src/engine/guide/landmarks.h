#ifndef GUIDE_LANDMARKS_H
#define GUIDE_LANDMARKS_H

#include "engine/guide/hierarchy.h"

/* Fills in `landmark_distances`, once the core is known. */
bool place_landmarks(struct hierarchy *hierarchy);

#endif

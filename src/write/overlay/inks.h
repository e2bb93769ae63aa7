/* Chooses colours that stand out on the user's picture. */
#ifndef OVERLAY_INKS_H
#define OVERLAY_INKS_H

#include "maze/maze.h"
#include "maze/picture.h"
#include "model/problem.h"

struct inks {
    struct rgb line, start, goal;
};

struct inks inks_for(const maze *m, const struct result *result);

#endif

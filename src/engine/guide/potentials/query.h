#ifndef POTENTIALS_QUERY_H
#define POTENTIALS_QUERY_H

#include "solvers/solver.h"

/* Its `prepared` is the potentials of the problem's space. There must be one start and one goal. */
extern const struct solver potential_solver;

#endif

#ifndef HIERARCHY_QUERY_H
#define HIERARCHY_QUERY_H

#include "solvers/solver.h"

/* Its `prepared` is a finished hierarchy, and its one start and one goal must be in the same region. */
extern const struct solver hierarchy_solver;

#endif

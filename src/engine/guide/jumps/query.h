#ifndef JUMPS_QUERY_H
#define JUMPS_QUERY_H

#include "solvers/solver.h"

/* Its `prepared` is a jump graph, and its one start and one goal must be in the same region. */
extern const struct solver jump_graph_solver;

#endif

/* The solvers that can be asked for by name. */
#ifndef SOLVERS_TABLE_H
#define SOLVERS_TABLE_H

#include "solvers/solver.h"

/* To add a solver, add its row here. Each defines NAME_solver. */
#define EACH_SOLVER(ROW)                                                                                     \
    ROW(ping)                                                                                                \
    ROW(bfs)                                                                                                 \
    ROW(dfs)                                                                                                 \
    ROW(dijkstra)                                                                                            \
    ROW(astar)                                                                                               \
    ROW(greedy)                                                                                              \
    ROW(jps)                                                                                                 \
    ROW(left_hand)                                                                                           \
    ROW(right_hand)                                                                                          \
    ROW(tremaux)                                                                                             \
    ROW(flood_fill)                                                                                          \
    ROW(dead_end)

#define DECLARE_SOLVER(name) extern const struct solver name##_solver;
EACH_SOLVER(DECLARE_SOLVER)

/* The names of the solvers, "auto" first. */
choice_table solver_choice;
/* The solver at an index of that table; NULL for auto, or past the last. */
const struct solver *solver_at(size_t index);

#endif

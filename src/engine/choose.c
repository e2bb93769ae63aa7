#include "engine/choose.h"

#include "solvers/table.h"

const struct solver *solver_at(size_t index) {
#define ADDRESS_OF_SOLVER(name) &name##_solver,
    static const struct solver *const solvers[] = {NULL, EACH_SOLVER(ADDRESS_OF_SOLVER)};
    return index < COUNT_OF(solvers) ? solvers[index] : NULL;
}

const struct choice *solver_choice(size_t index) {
    static const struct choice automatic = {"auto", .summary = "the fastest exact solver for the job",
                                            .traits = TRAIT(HEURISTIC) | TRAIT(MIDPOINTS)};
    if (index == 0)
        return &automatic;
    return solver_at(index) ? &solver_at(index)->choice : NULL;
}

const struct solver *fastest_solver(const struct problem *problem, const struct run *run) {
    /* Every jump looks at every goal. */
    enum { MOST_GOALS_TO_JUMP = 8 };
    const struct space *space = problem->space;
    if (run->heuristic != HEURISTIC_AUTO)
        return &astar_solver;
    if (space_promises(space, IS_PLANAR | IS_UNIFORM))
        return problem->goals.count == 1 ? &ping_solver : &bfs_solver;
    /* Jumping is a short cut too: a search that is to be shown should explore cells, not a few points. */
    if (!jps_solver.objection(space) && problem->goals.count <= MOST_GOALS_TO_JUMP && run->tuning.short_cuts)
        return &jps_solver;
    if (!space_promises(space, HAS_POSITIONS))
        return space_promises(space, IS_UNIFORM) ? &bfs_solver : &dijkstra_solver;
    return &astar_solver;
}

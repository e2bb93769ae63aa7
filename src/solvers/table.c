#include "solvers/table.h"

const struct solver *solver_at(size_t index) {
#define ADDRESS_OF_SOLVER(name) &name##_solver,
    static const struct solver *const solvers[] = {NULL, EACH_SOLVER(ADDRESS_OF_SOLVER)};
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): it is an array of pointers */
    return index < COUNT_OF(solvers) ? solvers[index] : NULL;
}

const struct choice *solver_choice(size_t index) {
    static const struct choice automatic = {"auto", .summary = "the fastest exact solver for the job",
                                            .traits = TRAIT(HEURISTIC) | TRAIT(MIDPOINTS)};
    if (index == 0)
        return &automatic;
    return solver_at(index) ? &solver_at(index)->choice : NULL;
}

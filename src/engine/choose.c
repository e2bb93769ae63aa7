#include "engine/choose.h"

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

/* Counts from a sample of the ground between two cells, in squares of four cells. */
struct sample {
    unsigned cells;   /* that are open */
    unsigned corners; /* squares with just one wall */
    unsigned squares; /* with none */
};

static struct sample sample_between(const struct grid *grid, maze_point a, maze_point b) {
    enum { SAMPLES = 32, SAMPLE_CELLS = BITS_PER_LOAD };
    const uint64_t inside = low_bits(SAMPLE_CELLS);
    const struct bounds box = {{MIN(a.x, b.x), MIN(a.y, b.y), 0}, {MAX(a.x, b.x), MAX(a.y, b.y), 0}};
    struct sample sample = {0, 0, 0};
    for (uint32_t i = 0; i < SAMPLES; i++) {
        /* Steps of the golden ratio do not fall in with the period of a pattern. */
        const uint64_t across = (uint64_t)(box.high.x - box.low.x) * i / SAMPLES;
        const uint64_t down = (uint64_t)(box.high.y - box.low.y + 1) * (uint32_t)(i * 0x9e3779b9U) >> 32;
        const node_id first = grid_node_xy(grid, MAX(box.low.x + (int32_t)across - SAMPLE_CELLS / 2, 0),
                                           box.low.y + (int32_t)down);
        const uint64_t upper = bits_from(grid->bits, first);
        const uint64_t lower = bits_from(grid->bits, (size_t)first + grid->stride);
        const uint64_t upper_pairs = upper & upper >> 1;
        const uint64_t lower_pairs = lower & lower >> 1;
        sample.cells += count_bits(upper & inside);
        sample.corners += count_bits(
            ((upper_pairs & (lower ^ lower >> 1)) | (lower_pairs & (upper ^ upper >> 1))) & inside);
        sample.squares += count_bits(upper_pairs & lower_pairs & inside);
    }
    return sample;
}

/* `grid` is that of the problem's space, or of the one that it wraps. */
static struct sample sample_problem(const struct problem *problem, const struct grid *grid) {
    return sample_between(grid, space_point(problem->space, SHAPE_ANY, problem->starts.items[0]),
                          space_point(problem->space, SHAPE_ANY, problem->goals.items[0]));
}

/* Jump point search pays for each corner of a wall, and ping for each cell. */
static bool has_few_corners(const struct problem *problem) {
    enum { CELLS_A_CORNER = 16 };
    const struct sample sample = sample_problem(problem, &problem->space->grid);
    return CELLS_A_CORNER * sample.corners <= sample.cells;
}

/* Whether a wrapper stands on a maze of corridors, where an estimate costs more time than it saves. */
static bool wraps_corridors(const struct problem *problem) {
    enum { CELLS_A_SQUARE = 8 };
    const struct space *inner = problem->space->inner;
    if (!inner || !space_promises(inner, IS_FLAT))
        return inner && space_promises(inner, IS_PLANAR);
    const struct sample sample = sample_problem(problem, &inner->grid);
    return CELLS_A_SQUARE * sample.squares < sample.cells;
}

/* Dijkstra's search has the smallest frontier, and takes about five bits a node besides. Others can fill
 * theirs with much of a plane: A* on a plateau, and ping with cells that are very dear. This allows four
 * bits. */
static uint64_t most_waiting_in(const struct space *space) {
    enum { LEAST_WAITING = 1 << 16, NODES_AN_ENTRY = 32 };
    return LEAST_WAITING + space->nodes / NODES_AN_ENTRY;
}

static struct plan plan_in_plane(const struct problem *problem) {
    /* Every jump looks at every goal. The effort allowed is a fraction of what ping would take on the whole
     * grid, which also bounds the memory. */
    enum { MOST_GOALS_TO_JUMP = 8, LEAST_EFFORT = 200000 };
    const struct space *space = problem->space;
    if (jps_solver.objection(space) || problem->goals.count > MOST_GOALS_TO_JUMP || !has_few_corners(problem))
        return (struct plan){{&ping_solver, &dijkstra_solver}, .most_waiting = most_waiting_in(space)};
    return (struct plan){
        {&jps_solver, &ping_solver, &dijkstra_solver}, LEAST_EFFORT + space->nodes, most_waiting_in(space)};
}

struct plan plan_for(const struct problem *problem, const struct solver_run *run) {
    const struct space *space = problem->space;
    const bool is_uniform = space_promises(space, IS_UNIFORM);
    if (run->heuristic != HEURISTIC_AUTO)
        return (struct plan){.solvers = {&astar_solver}};
    if (space_promises(space, IS_PLANAR) && run->tuning.short_cuts)
        return plan_in_plane(problem);
    /* With no short cuts, as when a search is to be shown, ping is quick only on whole words. */
    if (space_promises(space, IS_PLANAR) && is_uniform)
        return (struct plan){.solvers = {problem->goals.count == 1 ? &ping_solver : &bfs_solver}};
    /* Leaps make an estimate weak, and slow to work out. */
    if (!space_promises(space, HAS_POSITIONS) || innermost_space(space)->puzzle || wraps_corridors(problem))
        return (struct plan){.solvers = {is_uniform ? &bfs_solver : &dijkstra_solver}};
    if (space->inner && run->tuning.short_cuts)
        return (struct plan){{&astar_solver, &dijkstra_solver}, .most_waiting = most_waiting_in(space)};
    return (struct plan){.solvers = {&astar_solver}};
}

#include "solvers/ping/bend.h"

#include "model/estimate.h"

struct leg {
    way_id way;
    int32_t steps;
};

static maze_point nearest_goal(const struct problem *problem, maze_point start) {
    const enum heuristic metric = problem->space->diagonals ? HEURISTIC_OCTILE : HEURISTIC_MANHATTAN;
    maze_point nearest = start;
    double least = (double)INFINITY;
    for (size_t i = 0; i < problem->goals.count; i++) {
        const maze_point goal = grid_point(&problem->space->grid, problem->goals.items[i]);
        const double distance = distance_to_box(metric, SHAPE_FLAT, start, &(struct bounds){goal, goal});
        if (distance < least) {
            least = distance;
            nearest = goal;
        }
    }
    return nearest;
}

/* Takes a step of the first leg whenever it can, and otherwise one of the second. The path has room. */
static bool try_legs(const struct space *space, node_id node, struct leg first, struct leg second,
                     struct path *path) {
    uint8_t *way = path->ways.items + path->ways.count;
    while (first.steps || second.steps) {
        const uint32_t legal = flat_ways(space, node).mask;
        struct leg *leg = first.steps && legal >> first.way & 1 ? &first : &second;
        if (!leg->steps || !(legal >> leg->way & 1))
            return false;
        leg->steps--;
        node += space->offsets[leg->way];
        *way++ = (uint8_t)leg->way;
    }
    path->ways.count = (size_t)(way - path->ways.items);
    return true;
}

enum verdict bend_try(const struct problem *problem, struct path *path) {
    const struct space *space = problem->space;
    assert(space_promises(space, IS_FLAT | HAS_ONE_PRICE) && problem->starts.count == 1);
    const maze_point start = grid_point(&space->grid, problem->starts.items[0]);
    const maze_point goal = nearest_goal(problem, start);
    const int32_t dx = goal.x - start.x;
    const int32_t dy = goal.y - start.y;
    const struct leg across = {dx > 0 ? EAST : WEST, MAX(dx, -dx)};
    const struct leg down = {dy > 0 ? SOUTH : NORTH, MAX(dy, -dy)};
    struct leg longer = across.steps > down.steps ? across : down;
    struct leg shorter = across.steps > down.steps ? down : across;
    if (space->diagonals) {
        shorter.way = diagonal_toward(dx, dy);
        longer.steps -= shorter.steps;
    }
    if (!LIST_RESERVE(path->pool, &path->ways, path->ways.count + (size_t)(longer.steps + shorter.steps) + 1))
        return OUT_OF_MEMORY;
    const node_id from = problem->starts.items[0];
    if (try_legs(space, from, shorter, longer, path))
        return JOINED;
    return try_legs(space, from, longer, shorter, path) ? JOINED : MISSED;
}

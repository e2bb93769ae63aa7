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
        const double distance = distance_to_box(metric, SHAPE_FLAT, start, &(struct box){goal, goal});
        if (distance < least) {
            least = distance;
            nearest = goal;
        }
    }
    return nearest;
}

static bool is_clear(const struct space *space, node_id node, const struct leg legs[2]) {
    for (size_t i = 0; i < 2; i++) {
        for (int32_t step = 0; step < legs[i].steps; step++) {
            if (!(flat_ways(space, node).mask >> legs[i].way & 1))
                return false;
            node += space->offsets[legs[i].way];
        }
    }
    return true;
}

static bool push_legs(struct path *path, const struct leg legs[2]) {
    if (!LIST_RESERVE(path->pool, &path->ways,
                      path->ways.count + (size_t)(legs[0].steps + legs[1].steps) + 1))
        return false;
    for (size_t i = 0; i < 2; i++) {
        memset(path->ways.items + path->ways.count, (int)legs[i].way, (size_t)legs[i].steps);
        path->ways.count += (size_t)legs[i].steps;
    }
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
    const struct leg bends[][2] = {{shorter, longer}, {longer, shorter}};
    for (size_t i = 0; i < COUNT_OF(bends); i++)
        if (is_clear(space, problem->starts.items[0], bends[i]))
            return joined_if(push_legs(path, bends[i]));
    return APART;
}

/* Turn costs. A node is a cell and a heading, and a turn on the spot is an arc like any other. */
#include "solvers/route/route.h"

enum { HEADINGS = 8 };
enum { AHEAD, CLOCKWISE, ANTICLOCKWISE };

/* Headings go clockwise from north, by eighths. */
static way_id way_of_heading(unsigned heading) {
    return heading / 2 + heading % 2 * NORTH_EAST;
}

static unsigned heading_of_way(way_id way) {
    return way % NORTH_EAST * 2 + way / NORTH_EAST;
}

static unsigned eighths_a_turn(const struct space *space) {
    return space->diagonals ? 1 : 2;
}

static struct ways ways_with_heading(const struct space *space, node_id node, enum direction direction) {
    const way_id ahead = way_of_heading(node % HEADINGS);
    const uint32_t open = space->cells->ways(space, node / HEADINGS, direction).mask >>
                              (direction == FORWARD ? ahead : opposite(ahead)) &
                          1;
    return (struct ways){.mask = open << AHEAD | 1U << CLOCKWISE | 1U << ANTICLOCKWISE};
}

static struct arc arc_with_heading(const struct space *space, node_id node, way_id way,
                                   enum direction direction) {
    const unsigned heading = node % HEADINGS;
    if (way == AHEAD) {
        const way_id ahead = way_of_heading(heading);
        const struct arc move =
            flat_arc(space, node / HEADINGS, direction == FORWARD ? ahead : opposite(ahead), direction);
        return (struct arc){move.to * HEADINGS + heading, way, move.cost};
    }
    const unsigned eighths = eighths_a_turn(space);
    const unsigned turned =
        heading + ((way == CLOCKWISE) == (direction == FORWARD) ? eighths : HEADINGS - eighths);
    return (struct arc){node - heading + turned % HEADINGS, way, space->rules.turn_cost * eighths / 2};
}

static node_id retrace_with_heading(const struct space *space, node_id node, way_id way) {
    return arc_with_heading(space, node, way, BACKWARD).to;
}

static maze_point point_with_heading(const struct space *space, node_id node) {
    return grid_point(&space->grid, node / HEADINGS);
}

static const struct topology heading_topology = {ways_with_heading, arc_with_heading, retrace_with_heading,
                                                 point_with_heading};

static bool add_headings(maze_search *search, node_list *nodes, node_id cell, way_id facing) {
    for (unsigned heading = 0; heading < HEADINGS; heading += eighths_a_turn(&search->space))
        if ((!facing || heading == heading_of_way(facing - 1)) &&
            !LIST_PUSH(&search->pool, nodes, cell * HEADINGS + heading))
            return false;
    return true;
}

static void keep_moves(maze_search *search) {
    struct path *path = &search->path;
    node_id node = path->start;
    size_t kept = 0;
    for (size_t step = 0; step < path_steps(path); step++) {
        const way_id way = path_way(path, step);
        node = arc_with_heading(&search->space, node, way, FORWARD).to;
        if (way == AHEAD)
            path->ways.items[kept++] = (uint8_t)way_of_heading(node % HEADINGS);
    }
    path->ways.count = kept;
}

bool solve_with_turns(maze_search *search, const struct solver *solver) {
    struct space *space = &search->space;
    if (space->nodes > UINT32_MAX / HEADINGS)
        return FAIL(&search->error, MAZE_OVER_LIMIT, "the maze is too large for --turn-cost");
    const node_id start = search->starts.items[0];
    swap_node_lists(&search->goals, &search->cell_goals);
    search->starts.count = search->goals.count = 0;
    bool finished = add_headings(search, &search->starts, start, space->rules.facing);
    for (size_t i = 0; finished && i < search->cell_goals.count; i++)
        finished = add_headings(search, &search->goals, search->cell_goals.items[i], 0);

    const double dearest = space->dearest;
    space->cells = space->topology;
    space->topology = &heading_topology;
    space->nodes *= HEADINGS;
    space->dearest = MAX(dearest, space->rules.turn_cost);
    finished = finished && solver->solve(search);
    space->topology = space->cells;
    space->nodes /= HEADINGS;
    space->dearest = dearest;

    if (finished && search->outcome == MAZE_SOLVED)
        keep_moves(search);
    swap_node_lists(&search->goals, &search->cell_goals);
    search->starts.count = 1;
    search->path.start = search->starts.items[0] = start;
    return finished;
}

double cost_of_turns(const maze_search *search) {
    const struct rules *rules = &search->space.rules;
    uint64_t eighths = 0;
    for (size_t step = rules->facing ? 0 : 1; step < path_steps(&search->path); step++) {
        const way_id before = step ? path_way(&search->path, step - 1) : rules->facing - 1;
        const unsigned turn =
            (heading_of_way(path_way(&search->path, step)) - heading_of_way(before)) % HEADINGS;
        eighths += MIN(turn, HEADINGS - turn);
    }
    return rules->turn_cost * (double)eighths / 2;
}

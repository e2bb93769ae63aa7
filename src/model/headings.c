#include "model/headings.h"

#include "model/regions.h"

bool wrapper_set_up(struct space *space, const struct topology *topology, const struct space *inner,
                    unsigned state_bits, way_id own_ways) {
    assert(own_ways == 0 || (inner->way_count && inner->way_count + own_ways <= 32));
    *space = (struct space){.topology = topology,
                            .promises = inner->promises & (HAS_POSITIONS | IS_LATTICE | IS_FLAT_BENEATH),
                            .nodes = inner->nodes << state_bits,
                            .way_count = inner->way_count + own_ways,
                            .movement = inner->movement,
                            .diagonals = inner->diagonals,
                            .cheapest = inner->cheapest,
                            .dearest = inner->dearest,
                            .cost_per_distance = inner->cost_per_distance,
                            .inner = inner,
                            .state_bits = state_bits};
    return inner->nodes <= UINT32_MAX >> state_bits;
}

maze_point wrapper_point(const struct space *space, node_id node) {
    return space_point(space->inner, SHAPE_ANY, inner_node(space, node));
}

maze_point wrapper_position(const struct space *space, node_id node) {
    if (space_promises(space->inner, IS_PLANAR))
        return grid_point(&space->inner->grid, inner_node(space, node));
    return space_position(space->inner, SHAPE_ANY, inner_node(space, node));
}

void path_unwrap(struct path *path, const struct space *space) {
    path->start = inner_node(space, path->start);
    if (space->way_count == space->inner->way_count)
        return;
    size_t kept = 0;
    for (size_t step = 0; step < path_steps(path); step++) {
        path->ways.items[kept] = path->ways.items[step];
        kept += path->ways.items[step] < space->inner->way_count;
    }
    path->ways.count = kept;
}

enum { EIGHTHS = 8, COMPASS_WAYS = 0xff };

/* A bit for each heading in which a move is open. The bits are repeated once, so that a range of headings can
 * be read without wrapping. */
static uint32_t open_headings(const struct space *space, uint32_t moves) {
    const uint32_t once =
        space->diagonals ? (uint32_t)zip_bits((moves & 15) | (uint64_t)(moves >> 4 & 15) << 32) : moves & 15;
    return once | once << heading_count(space);
}

/* Which of the two turns are worth making. In a grid, a cheapest path never makes a U-turn, except on one of
 * the cells in `pivots`. So a turn is worth making only toward an open move that is less than half a circle
 * away, and a straight corridor has no such move. */
static uint32_t useful_turns(const struct space *space, node_id node, uint32_t moves,
                             enum direction direction) {
    const struct heading_space *headings = (const struct heading_space *)space;
    if (!space_promises(space->inner, IS_GRID) || node_set_has(headings->pivots, inner_node(space, node)))
        return (uint32_t)low_bits(TURN_COUNT);
    const unsigned count = heading_count(space);
    const unsigned span = count / 2 - 1;
    /* A FORWARD arc turns from this node's heading to the next, so its range of headings starts one further
     * round. A BACKWARD arc is a turn that ends at this node's heading. */
    const unsigned lead = direction == FORWARD;
    const uint32_t open = open_headings(space, moves);
    const uint32_t clockwise = open >> (state_of(space, node) + lead) & ((1U << span) - 1);
    const uint32_t anticlockwise =
        open >> (state_of(space, node) + count + 1 - lead - span) & ((1U << span) - 1);
    return (uint32_t)(clockwise != 0) << CLOCKWISE | (uint32_t)(anticlockwise != 0) << ANTICLOCKWISE;
}

static struct ways ways_with_heading(const struct space *space, node_id node, enum direction direction) {
    const struct space *inner = space->inner;
    const node_id beneath = inner_node(space, node);
    const uint32_t moves = shape_of(inner) == SHAPE_FLAT
                               ? flat_ways(inner, beneath).mask
                               : inner->topology->ways(inner, beneath, direction).mask;
    const way_id ahead = way_ahead(space, state_of(space, node));
    const uint32_t allowed = ~(uint32_t)COMPASS_WAYS | 1U << (direction == FORWARD ? ahead : opposite(ahead));
    return (struct ways){.mask = (moves & allowed) | useful_turns(space, node, moves, direction)
                                                         << inner->way_count};
}

static struct arc arc_with_heading(const struct space *space, node_id node, way_id way,
                                   enum direction direction) {
    const struct space *inner = space->inner;
    if (way >= inner->way_count) {
        const bool clockwise = (way - inner->way_count == CLOCKWISE) == (direction == FORWARD);
        return (struct arc){turned(space, node, clockwise), way, turn_cost_of(space)};
    }
    const node_id beneath = inner_node(space, node);
    const struct arc move = space_promises(inner, IS_GRID)
                                ? grid_arc(inner, beneath, way, direction)
                                : inner->topology->arc(inner, beneath, way, direction);
    return (struct arc){wrapped_node(space, move.to, state_of(space, node)), move.way, move.cost};
}

static node_id retrace_with_heading(const struct space *space, node_id node, way_id way) {
    const struct space *inner = space->inner;
    if (way >= inner->way_count)
        return turned(space, node, way - inner->way_count == ANTICLOCKWISE);
    return wrapped_node(space, space_retrace(inner, SHAPE_ANY, inner_node(space, node), way),
                        state_of(space, node));
}

static const struct topology heading_topology = {ways_with_heading, arc_with_heading, retrace_with_heading,
                                                 wrapper_point,     wrapper_position, regions_by_arcs};

bool heading_space_set_up(struct heading_space *headings, const struct space *cells, struct node_set pivots,
                          double quarter_turn_cost, maze_message *error) {
    struct space *space = &headings->wrapper;
    headings->space = quarter_turn_cost > 0 ? space : cells;
    if (quarter_turn_cost == 0)
        return true;
    assert(space_promises(cells, IS_LATTICE));
    if (!wrapper_set_up(space, &heading_topology, cells, cells->diagonals ? 3 : 2, TURN_COUNT))
        return FAIL(error, MAZE_OVER_LIMIT, "the maze is too large for --turn-cost");
    headings->pivots = pivots;
    headings->turn_cost = quarter_turn_cost * 4 / heading_count(space);
    space->cheapest = MIN(space->cheapest, headings->turn_cost);
    space->dearest = MAX(space->dearest, headings->turn_cost);
    return true;
}

bool heading_space_nodes(const struct heading_space *headings, struct node_set cells, way_id facing,
                         struct pool *pool, node_list *list, struct node_set *nodes) {
    assert(list->count == 0);
    const struct space *space = headings->space;
    for (size_t i = 0; i < cells.count; i++) {
        for (unsigned heading = 0; heading < heading_count(space); heading++) {
            const bool is_wanted =
                !space->inner || facing == ANY_HEADING || facing == way_ahead(space, heading);
            if (is_wanted && !LIST_PUSH(pool, list, wrapped_node(space, cells.items[i], heading)))
                return false;
        }
    }
    *nodes = node_set_make(list);
    return true;
}

double path_quarter_turns(const struct path *path, way_id facing) {
    uint64_t eighths = 0;
    for (size_t step = 0; step < path_steps(path); step++) {
        const way_id way = path_way(path, step);
        if (way == PORTAL_WAY)
            continue;
        if (facing != ANY_HEADING) {
            const unsigned clockwise = (eighths_from_north(way) - eighths_from_north(facing)) % EIGHTHS;
            eighths += MIN(clockwise, EIGHTHS - clockwise);
        }
        facing = way;
    }
    return (double)eighths / 2;
}

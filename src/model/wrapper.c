#include "model/wrapper.h"

bool wrapper_set_up(struct space *space, const struct topology *topology, const struct space *inner,
                    unsigned state_bits, way_id own_ways) {
    assert(own_ways == 0 || (inner->way_count && inner->way_count + own_ways <= 32));
    *space = (struct space){.topology = topology,
                            .promises = inner->promises & (HAS_POSITIONS | IS_LATTICE),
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

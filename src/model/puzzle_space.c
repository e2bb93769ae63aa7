#include "model/puzzle_space.h"

#include "model/grid_space.h"
#include "model/regions.h"

static maze_point point_of_cell(const struct space *space, node_id cell) {
    return space->grid.layer ? grid_point_in_floors(&space->grid, cell) : grid_point(&space->grid, cell);
}

static bool is_on_seam(const struct space *space, node_id cell) {
    const struct puzzle *puzzle = space->puzzle;
    if (!puzzle->wraps_x && !puzzle->wraps_y)
        return false;
    const maze_point at = point_of_cell(space, cell);
    return (puzzle->wraps_x && (at.x == 0 || at.x == space->grid.width - 1)) ||
           (puzzle->wraps_y && (at.y == 0 || at.y == space->grid.height - 1));
}

/* The cell that far from one on a seam. It is in the surrounding wall if that edge is not joined. */
static node_id across_seam(const struct space *space, node_id cell, struct move move) {
    const struct grid *grid = &space->grid;
    maze_point at = point_of_cell(space, cell);
    at = (maze_point){at.x + move.dx, at.y + move.dy, at.z + move.dz};
    if (space->puzzle->wraps_x)
        at.x = at.x < 0 ? grid->width - 1 : at.x % grid->width;
    if (space->puzzle->wraps_y)
        at.y = at.y < 0 ? grid->height - 1 : at.y % grid->height;
    return grid_node(grid, at);
}

static node_id twin_of(const struct puzzle *puzzle, node_id portal) {
    size_t i = 0;
    while (puzzle->portals.items[i] != portal)
        i++;
    return puzzle->exits.items[i];
}

static node_id neighbour(const struct space *space, node_id cell, way_id way) {
    if (RARELY(way == PORTAL_WAY))
        return twin_of(space->puzzle, cell);
    const node_id next = cell + space->offsets[way];
    /* A step off the edge lands in the surrounding wall, so one that lands on floor has crossed no seam. */
    return grid_is_open(&space->grid, next) ? next : across_seam(space, cell, MOVES[way]);
}

static uint32_t moves_across_seam(const struct space *space, node_id cell) {
    uint32_t around = 0;
    for (int i = 0; i < (space->grid.layer ? 27 : 9); i++) {
        const struct move move = {(int8_t)(i % 3 - 1), (int8_t)(i / 3 % 3 - 1),
                                  (int8_t)(space->grid.layer ? i / 9 - 1 : 0), ""};
        around |= (uint32_t)grid_is_open(&space->grid, across_seam(space, cell, move)) << i;
    }
    return grid_ways_among(space, around);
}

/* The ways by which a cell may be left, walls aside. */
static uint32_t allowed_from(const struct puzzle *puzzle, node_id cell) {
    const unsigned fixture = fixture_at(puzzle, cell);
    return is_arrow(fixture) ? 1U << (fixture - FIRST_ARROW) : UINT32_MAX;
}

/* As on a plain grid, a way in is known by the way out toward the cell that it comes from. */
static struct ways ways_in_puzzle(const struct space *space, node_id cell, enum direction direction) {
    const struct puzzle *puzzle = space->puzzle;
    uint32_t mask = RARELY(is_on_seam(space, cell)) ? moves_across_seam(space, cell)
                                                    : space->plain->ways(space, cell, direction).mask;
    if (direction == FORWARD)
        mask &= allowed_from(puzzle, cell);
    for (uint32_t rest = direction == BACKWARD && puzzle->has_arrows ? mask : 0; rest; rest &= rest - 1) {
        const way_id way = lowest_bit(rest);
        if (!(allowed_from(puzzle, neighbour(space, cell, way)) >> opposite(way) & 1))
            mask &= ~(1U << way);
    }
    return (struct ways){.mask = mask | (uint32_t)(fixture_at(puzzle, cell) == PORTAL) << PORTAL_WAY};
}

static struct arc arc_in_puzzle(const struct space *space, node_id cell, way_id way,
                                enum direction direction) {
    const node_id to = neighbour(space, cell, way);
    if (RARELY(way == PORTAL_WAY))
        return (struct arc){to, way, PORTAL_COST};
    return (struct arc){to, direction == FORWARD ? way : opposite(way),
                        space->lengths[way] * grid_price(&space->grid, direction == FORWARD ? to : cell)};
}

static node_id retrace_in_puzzle(const struct space *space, node_id cell, way_id way) {
    return neighbour(space, cell, way == PORTAL_WAY ? way : opposite(way));
}

static const struct topology puzzle_topology = {ways_in_puzzle, arc_in_puzzle, retrace_in_puzzle,
                                                point_of_cell,  point_of_cell, regions_by_arcs};

void puzzle_space_set_up(struct space *space, const struct puzzle *puzzle) {
    assert(space_promises(space, IS_GRID) && !(space->grid.east && (puzzle->wraps_x || puzzle->wraps_y)));
    space->puzzle = puzzle;
    space->plain = space->topology;
    space->topology = &puzzle_topology;
    space->promises &= HAS_POSITIONS | IS_LATTICE | IS_UNIFORM | (puzzle->has_arrows ? 0U : IS_SYMMETRIC);
    if (puzzle->portals.count) {
        space->way_count = MAX(space->way_count, PORTAL_WAY + 1);
        space->cheapest = MIN(space->cheapest, PORTAL_COST);
        space->dearest = MAX(space->dearest, PORTAL_COST);
    }
    if (space->cheapest != space->dearest)
        space->promises &= ~(unsigned)IS_UNIFORM;
}

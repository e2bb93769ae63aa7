/* The topology of each kind of space, and the functions that set those spaces up: first grids, then graphs,
 * and then puzzles, which modify the topology of a grid. */
#include "model/grid.h"
#include "model/regions.h"
#include "model/space.h"

/* Every move on a grid can be made both ways, so the ways in are the ways out. */
static struct ways ways_in_flat(const struct space *space, node_id node, enum direction direction) {
    (void)direction;
    return flat_ways(space, node);
}

/* An agent with a radius may cut the corner of a cell where it does not fit, but never the corner of a
 * real wall. */
static struct ways ways_of_round_body(const struct space *space, node_id node, enum direction direction) {
    struct ways ways = ways_in_flat(space, node, direction);
    for (way_id way = NORTH_EAST; way <= NORTH_WEST; way++)
        if (ways.mask >> way & 1 && !body_clears_diagonal(&space->grid, node, way))
            ways.mask &= ~(1U << way);
    return ways;
}

/* With thin walls, a diagonal can be replaced by two straight moves in two orders. Both orders must be open
 * or, if corners may be cut, at least one. */
static struct ways ways_between_walls(const struct space *space, node_id node, enum direction direction) {
    (void)direction;
    const uint32_t needed = space->movement.corners == MAZE_CUT_NEVER ? 2 : 1;
    uint32_t mask = open_sides(&space->grid, node);
    for (way_id first = NORTH; space->diagonals && first <= WEST; first++) {
        const way_id second = (first + 1) % 4;
        const uint32_t ways_round =
            (mask >> first & open_sides(&space->grid, node + space->offsets[first]) >> second & 1) +
            (mask >> second & open_sides(&space->grid, node + space->offsets[second]) >> first & 1);
        mask |= (uint32_t)(ways_round >= needed) << (NORTH_EAST + first);
    }
    return (struct ways){.mask = mask};
}

/* The ways out of a cell in a grid without thin walls. `around` has a bit, in reading order, for each open
 * cell among the 9 around it or, with floors, among the 27. */
static uint32_t grid_ways_among(const struct space *space, uint32_t around) {
    if (!space->grid.layer)
        return space->legal[around];
    uint32_t mask = 0;
    const way_id last_straight = opposite(FIRST_CLIMB); /* straight down */
    for (way_id way = 0, end = space->diagonals ? MOVE_COUNT : last_straight + 1; way < end; way++)
        mask |= (uint32_t)((around & space->boxes[way]) == space->boxes[way]) << way;
    return mask;
}

static struct ways ways_in_floors(const struct space *space, node_id node, enum direction direction) {
    (void)direction;
    const struct grid *grid = &space->grid;
    const uint32_t around = bits_around(grid->bits, grid->stride, node - grid->layer) |
                            bits_around(grid->bits, grid->stride, node) << 9 |
                            bits_around(grid->bits, grid->stride, node + grid->layer) << 18;
    return (struct ways){.mask = grid_ways_among(space, around)};
}

static node_id retrace_in_grid(const struct space *space, node_id node, way_id way) {
    return node - space->offsets[way];
}

static maze_point point_in_plane(const struct space *space, node_id node) {
    return grid_point(&space->grid, node);
}

static maze_point point_in_floors(const struct space *space, node_id node) {
    return grid_point_in_floors(&space->grid, node);
}

static const struct topology flat_topology = {ways_in_flat,   grid_arc,       retrace_in_grid,
                                              point_in_plane, point_in_plane, regions_of_open_cells};
static const struct topology round_body_topology = {ways_of_round_body, grid_arc,       retrace_in_grid,
                                                    point_in_plane,     point_in_plane, regions_by_arcs};
static const struct topology thin_wall_topology = {ways_between_walls, grid_arc,       retrace_in_grid,
                                                   point_in_plane,     point_in_plane, regions_between_walls};
static const struct topology floors_topology = {ways_in_floors,  grid_arc,        retrace_in_grid,
                                                point_in_floors, point_in_floors, regions_of_open_cells};

/* The tables of ways have an entry for each value of bits_around. They are filled one way at a time, in loops
 * that a compiler turns into vector code, because filling the tables can take as long as solving
 * a small maze. */
enum { NEIGHBOURHOODS = 512 };

/* The bit of the neighbour at that offset, in a value of bits_around. */
static uint16_t bit_around(int dx, int dy) {
    return (uint16_t)(1U << (3 * (dy + 1) + dx + 1));
}

/* Adds some ways to each entry in which the neighbours of `mask` are open just where `open` says. */
static void add_ways(uint8_t table[NEIGHBOURHOODS], unsigned mask, unsigned open, unsigned ways) {
    for (unsigned high = 0; high < NEIGHBOURHOODS; high += UINT8_MAX + 1) {
        if ((high & mask) != (open & ~(unsigned)UINT8_MAX))
            continue;
        uint8_t low = 0;
        for (size_t i = 0; i <= UINT8_MAX; i++, low++)
            table[high + i] |= (uint8_t)(-((uint8_t)(low & mask) == (uint8_t)open) & (uint8_t)ways);
    }
}

static void tabulate_legal_ways(uint8_t table[NEIGHBOURHOODS], struct movement movement) {
    memset(table, 0, NEIGHBOURHOODS);
    for (way_id way = 0; way < (way_id)movement.moves; way++) {
        const struct move move = MOVES[way];
        const unsigned to = bit_around(move.dx, move.dy);
        const unsigned one_side = to | bit_around(move.dx, 0);
        const unsigned other_side = to | bit_around(0, move.dy);
        if (way < NORTH_EAST || movement.corners == MAZE_CUT_BOTH) {
            add_ways(table, to, to, 1U << way);
        } else if (movement.corners == MAZE_CUT_ONE) {
            add_ways(table, one_side, one_side, 1U << way);
            add_ways(table, other_side, other_side, 1U << way);
        } else {
            add_ways(table, one_side | other_side, one_side | other_side, 1U << way);
        }
    }
}

/* After a diagonal, a canonical path goes on, or goes straight along either of the diagonal's two axes. After
 * a straight move it goes on, or turns round a wall that has just ended. Any other neighbour can be reached
 * as cheaply by a path that takes its diagonal sooner. */
static void tabulate_canonical_ways(uint8_t *restrict table, const uint8_t *restrict legal, way_id arrival) {
    const unsigned axes = arrival >= NORTH_EAST ? 1U << arrival % 4 | 1U << (arrival + 1) % 4 : 0;
    memset(table, (int)(1U << arrival | axes), NEIGHBOURHOODS);
    for (way_id turn = 1; turn <= 3 && !axes; turn += 2) {
        const way_id side = (arrival + turn) % 4;
        add_ways(table, bit_around(MOVES[side].dx - MOVES[arrival].dx, MOVES[side].dy - MOVES[arrival].dy), 0,
                 1U << side | 1U << (NORTH_EAST + (turn == 1 ? arrival : side)));
    }
    for (size_t around = 0; around < NEIGHBOURHOODS; around++)
        table[around] &= legal[around];
}

static void tabulate(struct space *space) {
    const struct movement movement = {space->diagonals ? 8 : 4, space->movement.corners};
    if (is_same_movement(movement, space->tabulated))
        return;
    space->tabulated = movement;
    tabulate_legal_ways(space->legal, movement);
    tabulate_legal_ways(space->neighbours, (struct movement){8, MAZE_CUT_BOTH});
    for (way_id way = 0; space->diagonals && way < COUNT_OF(space->canonical); way++)
        tabulate_canonical_ways(space->canonical[way], space->legal, way);
}

/* The cells, among the 27 around, that a move needs open: those of the box that has the move
 * as its diagonal. */
static uint32_t box_of(struct move move) {
    enum { CENTRE = 13 };
    uint32_t box = 0;
    for (int corner = 0; corner < 8; corner++)
        box |= 1U << (CENTRE + (corner & 1) * move.dx + (corner >> 1 & 1) * 3 * move.dy +
                      (corner >> 2) * 9 * move.dz);
    return box;
}

static void measure_moves(struct space *space) {
    const struct grid *grid = &space->grid;
    for (way_id way = 0; way < space->way_count; way++) {
        const struct move move = MOVES[way];
        const unsigned axes = axes_of(way);
        const bool is_allowed = axes == 1 || (axes > 1 && space->diagonals);
        space->offsets[way] =
            (node_id)move.dz * grid->layer + (node_id)move.dy * grid->stride + (node_id)move.dx;
        space->lengths[way] = axes == 1 ? 1 : axes == 2 ? SEARCH_ROOT_2 : SEARCH_ROOT_3;
        /* A move that is not allowed needs all 32 bits, which 27 cells can never supply. */
        space->boxes[way] = grid->layer && is_allowed ? box_of(move) : UINT32_MAX;
    }
}

static unsigned promises_of(const struct grid *grid, bool diagonals) {
    unsigned promises = HAS_POSITIONS | IS_LATTICE | IS_GRID | IS_SYMMETRIC;
    if (!grid->layer)
        promises |= grid->east ? IS_PLANAR : IS_PLANAR | IS_FLAT | IS_FLAT_BENEATH;
    if (grid->cheapest == grid->dearest)
        promises |= diagonals ? HAS_ONE_PRICE : HAS_ONE_PRICE | IS_UNIFORM;
    return promises;
}

bool grid_space_set_up(struct space *space, const struct grid *grid, struct movement movement,
                       maze_message *error) {
    const bool has_floors = grid->layer != 0;
    if (has_floors && movement.corners != MAZE_CUT_NEVER)
        return FAIL(error, MAZE_BAD_OPTION, "--cut-corners is only for flat grids");
    const bool moves_need_floors = movement.moves == 6 || movement.moves == 26;
    if (movement.moves && moves_need_floors != has_floors)
        return FAIL(error, MAZE_BAD_OPTION, "--moves is %s, not %d",
                    has_floors ? "6 or 26 in a maze with floors" : "4 or 8 in a flat maze", movement.moves);

    /* A search sets up its space for every solve, and most often nothing has changed. */
    const bool has_same_moves = space->way_count && space->grid.stride == grid->stride &&
                                space->grid.layer == grid->layer && space->diagonals == (movement.moves > 6);
    space->topology = has_floors ? &floors_topology : grid->east ? &thin_wall_topology : &flat_topology;
    space->grid = *grid;
    space->graph = NULL;
    space->puzzle = NULL;
    space->movement = movement;
    space->diagonals = movement.moves > 6;
    space->promises = promises_of(grid, space->diagonals);
    const bool cuts_corners = space->diagonals && movement.corners != MAZE_CUT_NEVER;
    if (grid->body.radius > 0 && cuts_corners) {
        space->topology = &round_body_topology;
        space->promises &= ~(unsigned)(IS_PLANAR | IS_FLAT | IS_FLAT_BENEATH);
    }
    space->nodes = grid->nodes;
    space->way_count = has_floors ? MOVE_COUNT : FIRST_CLIMB;
    space->cheapest = space->cost_per_distance = grid->cheapest;
    space->dearest = grid->dearest * (!space->diagonals ? 1 : has_floors ? SEARCH_ROOT_3 : SEARCH_ROOT_2);
    tabulate(space);
    if (!has_same_moves)
        measure_moves(space);
    return true;
}

/* Graphs. */

static struct ways ways_in_graph(const struct space *space, node_id node, enum direction direction) {
    const uint32_t *first = space->graph->first[direction];
    return (struct ways){.next = first[node], .end = first[node + 1]};
}

static struct arc arc_in_graph(const struct space *space, node_id node, way_id way,
                               enum direction direction) {
    (void)node;
    const way_id index = direction == FORWARD ? way : space->graph->arriving[way];
    const struct edge edge = space->graph->arcs[index];
    return (struct arc){direction == FORWARD ? edge.to : edge.from, index, edge.cost};
}

static node_id retrace_in_graph(const struct space *space, node_id node, way_id way) {
    (void)node;
    return space->graph->arcs[way].from;
}

static maze_point point_in_graph(const struct space *space, node_id node) {
    (void)space;
    return (maze_point){(int32_t)node - 1, 0, 0};
}

static maze_point position_in_graph(const struct space *space, node_id node) {
    assert(space_promises(space, HAS_POSITIONS));
    return space->graph->positions[node];
}

static const struct topology graph_topology = {ways_in_graph,  arc_in_graph,      retrace_in_graph,
                                               point_in_graph, position_in_graph, regions_by_arcs};

bool graph_space_set_up(struct space *space, const struct graph *graph, struct movement movement,
                        maze_message *error) {
    if (movement.moves)
        return FAIL(error, MAZE_BAD_OPTION, "--moves makes no sense in a graph");
    if (movement.corners != MAZE_CUT_NEVER)
        return FAIL(error, MAZE_BAD_OPTION, "--cut-corners is only for flat grids");
    space->topology = &graph_topology;
    space->graph = graph;
    space->puzzle = NULL;
    space->grid = (struct grid){0};
    space->movement = movement;
    space->diagonals = false;
    space->promises = (graph->positions ? HAS_POSITIONS : 0U) | (graph->is_directed ? 0U : IS_SYMMETRIC) |
                      (graph->cheapest == graph->dearest ? IS_UNIFORM : 0U);
    space->nodes = graph->count + 1;
    space->way_count = 0;
    space->cheapest = graph->cheapest;
    space->dearest = graph->dearest;
    space->cost_per_distance = graph->cost_per_distance;
    return true;
}

/* Puzzles. A seam is an edge of the grid that wraps round to the opposite edge. */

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

/* The cell that a move leads to from a cell on a seam. If the move crosses an edge that does not wrap, the
 * result is in the surrounding wall. */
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

/* The ways by which any arrow on a cell lets a path leave it. */
static uint32_t allowed_from(const struct puzzle *puzzle, node_id cell) {
    const unsigned fixture = fixture_at(puzzle, cell);
    return is_arrow(fixture) ? 1U << (fixture - FIRST_ARROW) : UINT32_MAX;
}

/* As on a plain grid, a BACKWARD arc is listed under the way that points at the cell that the
 * arc comes from. */
static struct ways ways_in_puzzle(const struct space *space, node_id cell, enum direction direction) {
    const struct puzzle *puzzle = space->puzzle;
    uint32_t mask = RARELY(is_on_seam(space, cell)) ? moves_across_seam(space, cell)
                                                    : space->plain->ways(space, cell, direction).mask;
    if (direction == FORWARD)
        mask &= allowed_from(puzzle, cell);
    /* Going backward, it is the neighbour's arrow that must point this way. */
    const bool checks_neighbours = direction == BACKWARD && puzzle->has_arrows;
    for (uint32_t rest = checks_neighbours ? mask : 0; rest; rest &= rest - 1) {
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
    space->promises &=
        HAS_POSITIONS | IS_LATTICE | IS_UNIFORM | IS_FLAT_BENEATH | (puzzle->has_arrows ? 0U : IS_SYMMETRIC);
    if (puzzle->portals.count) {
        space->way_count = MAX(space->way_count, PORTAL_WAY + 1);
        space->cheapest = MIN(space->cheapest, PORTAL_COST);
        space->dearest = MAX(space->dearest, PORTAL_COST);
    }
    if (space->cheapest != space->dearest)
        space->promises &= ~(unsigned)IS_UNIFORM;
}

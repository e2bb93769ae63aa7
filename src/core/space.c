#include "core/space.h"

const struct move MOVES[MOVE_COUNT] = {
    {0, -1, 0, "N"},  {1, 0, 0, "E"},  {0, 1, 0, "S"},   {-1, 0, 0, "W"},
    {1, -1, 0, "NE"}, {1, 1, 0, "SE"}, {-1, 1, 0, "SW"}, {-1, -1, 0, "NW"},
};

static struct ways ways_in_flat(const struct space *space, node_id node, enum direction direction) {
    (void)direction; /* every move on a grid can be made both ways */
    return flat_ways(space, node);
}

static node_id retrace_in_flat(const struct space *space, node_id node, way_id way) {
    return space_retrace(space, SHAPE_FLAT, node, way);
}

static maze_point point_in_flat(const struct space *space, node_id node) {
    return space_point(space, SHAPE_FLAT, node);
}

const struct topology flat_topology = {ways_in_flat, flat_arc, retrace_in_flat, point_in_flat};

/* A diagonal needs both of the ways round its corner to be open or, if corners may be cut, one. */
static struct ways ways_between_walls(const struct space *space, node_id node, enum direction direction) {
    (void)direction;
    uint32_t mask = open_sides(&space->grid, node);
    for (way_id first = NORTH; space->diagonals && first <= WEST; first++) {
        const way_id second = (first + 1) % 4;
        const uint32_t routes =
            (mask >> first & open_sides(&space->grid, node + space->offsets[first]) >> second & 1) +
            (mask >> second & open_sides(&space->grid, node + space->offsets[second]) >> first & 1);
        mask |= (uint32_t)(routes > (space->rules.corners == MAZE_CUT_NEVER)) << (NORTH_EAST + first);
    }
    return (struct ways){mask};
}

const struct topology walled_topology = {ways_between_walls, flat_arc, retrace_in_flat, point_in_flat};

static int is_open(unsigned around, int dx, int dy) {
    return (int)(around >> (3 * (dy + 1) + dx + 1) & 1);
}

static uint8_t legal_ways(unsigned around, struct rules rules) {
    unsigned mask = 0;
    for (way_id way = 0; way < (rules.moves == 4 ? NORTH_EAST : NORTH_WEST + 1); way++) {
        const struct move move = MOVES[way];
        const int walls_beside = 2 - is_open(around, move.dx, 0) - is_open(around, 0, move.dy);
        if (is_open(around, move.dx, move.dy) && (way < NORTH_EAST || walls_beside <= (int)rules.corners))
            mask |= 1U << way;
    }
    return (uint8_t)mask;
}

/* After a diagonal: on, or along either of its sides. After a straight move: on, and round any wall that has
 * just ended. Every other cell beside this one is as near by a path that goes diagonally sooner. */
static uint8_t canonical_ways(unsigned around, way_id arrival) {
    if (arrival >= NORTH_EAST)
        return (uint8_t)(1U << arrival | 1U << arrival % 4 | 1U << (arrival + 1) % 4);
    unsigned ways = 1U << arrival;
    for (way_id turn = 1; turn <= 3; turn += 2) {
        const way_id side = (arrival + turn) % 4;
        if (!is_open(around, MOVES[side].dx - MOVES[arrival].dx, MOVES[side].dy - MOVES[arrival].dy))
            ways |= 1U << side | 1U << (NORTH_EAST + (turn == 1 ? arrival : side));
    }
    return (uint8_t)ways;
}

static void tabulate(struct space *space, struct rules rules) {
    for (unsigned around = 0; around < COUNT_OF(space->legal); around++) {
        space->legal[around] = legal_ways(around, rules);
        for (way_id way = 0; rules.moves == 8 && way < COUNT_OF(space->canonical); way++)
            space->canonical[way][around] = space->legal[around] & canonical_ways(around, way);
    }
}

void space_set_up(struct space *space, const struct grid *grid, struct rules rules) {
    if (!same_rules(rules, space->rules))
        tabulate(space, rules);
    space->topology = grid->east ? &walled_topology : &flat_topology;
    space->grid = *grid;
    space->rules = rules;
    space->nodes = grid->nodes;
    space->diagonals = rules.moves == 8;
    space->cheapest = grid->cheapest;
    space->dearest = grid->dearest * (space->diagonals ? SEARCH_ROOT_2 : 1);
    for (way_id way = 0; way < MOVE_COUNT; way++) {
        space->offsets[way] = (node_id)MOVES[way].dy * grid->stride + (node_id)MOVES[way].dx;
        space->lengths[way] = way < NORTH_EAST ? 1 : SEARCH_ROOT_2;
    }
}

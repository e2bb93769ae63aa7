#include "model/space.h"

#include "maze/maze.h"

const struct move MOVES[MOVE_COUNT] = {
    {0, -1, 0, "N"},   {1, 0, 0, "E"},    {0, 1, 0, "S"},      {-1, 0, 0, "W"},    {1, -1, 0, "NE"},
    {1, 1, 0, "SE"},   {-1, 1, 0, "SW"},  {-1, -1, 0, "NW"},   {0, 0, 1, "U"},     {0, -1, 1, "NU"},
    {0, 0, -1, "D"},   {0, 1, -1, "SD"},  {1, 0, 1, "EU"},     {0, 1, 1, "SU"},    {-1, 0, -1, "WD"},
    {0, -1, -1, "ND"}, {-1, 0, 1, "WU"},  {1, -1, 1, "NEU"},   {1, 0, -1, "ED"},   {-1, 1, -1, "SWD"},
    {1, 1, 1, "SEU"},  {-1, 1, 1, "SWU"}, {-1, -1, -1, "NWD"}, {1, -1, -1, "NED"}, {-1, -1, 1, "NWU"},
    {0, 0, 0, ""},     {1, 1, -1, "SED"},
};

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

static uint32_t box_of(struct move move) {
    uint32_t box = 0;
    for (int corner = 0; corner < 8; corner++)
        box |= 1U << (13 + (corner & 1) * move.dx + (corner >> 1 & 1) * 3 * move.dy +
                      (corner >> 2) * 9 * move.dz);
    return box;
}

static bool check_rules(const maze *m, struct rules rules, maze_message *error) {
    const bool has_floors = m->grid.layer;
    if (m->graph && rules.moves)
        return FAIL(error, MAZE_BAD_OPTION, "--moves makes no sense in a graph");
    if ((m->graph || has_floors) && rules.corners != MAZE_CUT_NEVER)
        return FAIL(error, MAZE_BAD_OPTION, "--cut-corners is only for flat grids");
    const char *flat_option = rules.turn_cost > 0 ? "turn-cost"
                              : rules.nearest     ? "nearest"
                              : rules.smooth      ? "smooth"
                                                  : NULL;
    if ((m->graph || has_floors) && flat_option)
        return FAIL(error, MAZE_BAD_OPTION, "--%s is only for flat grids", flat_option);
    if (rules.smooth && rules.turn_cost > 0)
        return FAIL(error, MAZE_BAD_OPTION, "--smooth cannot go with --turn-cost");
    if (rules.moves && has_floors != (rules.moves == 6 || rules.moves == 26))
        return FAIL(error, MAZE_BAD_OPTION, "--moves is %s, not %d",
                    has_floors ? "6 or 26 in a maze with floors" : "4 or 8 in a flat maze", rules.moves);
    return true;
}

bool space_set_up(struct space *space, const maze *m, struct rules rules, maze_message *error) {
    if (!check_rules(m, rules, error))
        return false;
    const struct grid *grid = &m->grid;
    space->grid = *grid;
    space->graph = m->graph;
    space->rules = rules;
    space->diagonals = rules.moves > 6;
    if (m->graph) {
        space->topology = &graph_topology;
        space->nodes = m->graph->count + 1;
        space->cheapest = m->graph->cheapest;
        space->dearest = m->graph->dearest;
        return true;
    }
    const struct rules planar = {.moves = space->diagonals ? 8 : 4, .corners = rules.corners};
    if (!same_rules(planar, space->tabulated))
        tabulate(space, space->tabulated = planar);
    space->topology = grid->layer ? &solid_topology : grid->east ? &walled_topology : &flat_topology;
    space->nodes = grid->nodes;
    space->cheapest = grid->cheapest;
    space->dearest = grid->dearest * (!space->diagonals ? 1 : grid->layer ? SEARCH_ROOT_3 : SEARCH_ROOT_2);
    for (way_id way = 0; way < (grid->layer ? MOVE_COUNT : FIRST_CLIMB); way++) {
        const struct move move = MOVES[way];
        const unsigned axes = axes_of(way);
        space->offsets[way] =
            (node_id)move.dz * grid->layer + (node_id)move.dy * grid->stride + (node_id)move.dx;
        space->lengths[way] = axes == 1 ? 1 : axes == 2 ? SEARCH_ROOT_2 : SEARCH_ROOT_3;
        space->boxes[way] =
            grid->layer && (axes == 1 || (axes && space->diagonals)) ? box_of(move) : UINT32_MAX;
    }
    return true;
}

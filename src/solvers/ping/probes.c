/* Ping's probes: cheap attempts to answer a query before any wave starts. A probe that finds nothing has
 * cost little, and one that finds an answer is exact. */
#include "solvers/ping/ping.h"

/* ---- The pocket ----
 *
 * An end that is walled into a small pocket has no path. Finding that out first saves the first round of
 * the other wave, which might flood the whole grid. */

/* A pocket lies within a square around its end, whose rows each fit in one load. */
enum { POCKET_RADIUS = (BITS_PER_LOAD - 1) / 2, POCKET_SIDE = 2 * POCKET_RADIUS + 1 };

/* Spreads the cells both ways along their runs of open cells. The carry of an addition does the spreading
 * to the east. */
static uint64_t flood_row(uint64_t cells, uint64_t open) {
    for (uint64_t before = 0; cells != before;) {
        before = cells;
        cells |= (((open + cells) ^ open) | cells >> 1) & open;
    }
    return cells;
}

/* Floods the square around a cell by sweeping down and up, and returns whether the flood stops short of
 * the rim of the square. */
static bool is_shut_in(const struct grid *grid, maze_point at) {
    const int32_t left = MAX(at.x - POCKET_RADIUS, 0);
    const int32_t top = MAX(at.y - POCKET_RADIUS, 0);
    const int32_t rows = MIN(at.y + POCKET_RADIUS + 1, grid->height) - top;
    const uint64_t inside = low_bits((size_t)(MIN(at.x + POCKET_RADIUS + 1, grid->width) - left));
    const uint64_t rim = (at.x >= POCKET_RADIUS ? 1 : 0) | (uint64_t)1 << (at.x - left + POCKET_RADIUS);

    uint64_t reached[POCKET_SIDE + 2] = {0}; /* with an empty row before and after */
    reached[at.y - top + 1] = (uint64_t)1 << (at.x - left);
    for (bool grew = true; grew;) {
        grew = false;
        for (int32_t sweep = 0; sweep < 2 * rows; sweep++) {
            const int32_t row = sweep < rows ? sweep : 2 * rows - 1 - sweep;
            const uint64_t near = reached[row] | reached[row + 1] | reached[row + 2];
            if (!near)
                continue;
            const uint64_t open = bits_from(grid->bits, grid_node_xy(grid, left, top + row)) & inside;
            const uint64_t cells = flood_row(near & open, open);
            const bool is_rim_row = top + row == at.y - POCKET_RADIUS || top + row == at.y + POCKET_RADIUS;
            if (cells & rim || (cells && is_rim_row))
                return false;
            grew |= cells != reached[row + 1];
            reached[row + 1] = cells;
        }
    }
    return true;
}

bool is_either_in_pocket(const struct grid *grid, maze_point a, maze_point b) {
    /* Flooding the whole of a small grid costs little more than the probe would. */
    return grid->nodes > 2 * POCKET_SIDE * POCKET_SIDE && steps_apart(a, b) > 2 * POCKET_RADIUS &&
           (is_shut_in(grid, a) || is_shut_in(grid, b));
}

/* ---- The beam ----
 *
 * The beam is a first round confined to a strip, one word wide, along the straight line between the ends.
 * On open ground it finds a path with no backward step, which nothing can beat, for one addition per row. */

/* If the line crossed more than MOST_COLUMNS_A_ROW columns in a row, the beam's successive rows would
 * overlap too little. */
enum { BEAM_WIDTH = BITS_PER_LOAD, MOST_COLUMNS_A_ROW = BEAM_WIDTH / 2 };

/* The beam runs from the western end, because the carry of an addition floods a row toward the east. */
struct beam {
    maze_point west, east;
    int32_t rows, dy;
    uint64_t slope; /* columns per row, with 32 bits of fraction */
};

/* The first column of the beam in a row. The beam is centred on the line where it crosses the middle of
 * the row. */
static int32_t left_edge(const struct beam *beam, int32_t row) {
    const int32_t middle = beam->west.x + (int32_t)((2 * (uint64_t)row + 1) * beam->slope >> 33);
    return MAX(middle - BEAM_WIDTH / 2, beam->west.x);
}

/* Fills in the cells reached in each row, and returns whether they include the eastern end. */
static bool flood_beam(const struct grid *grid, const struct beam *beam, uint64_t *reached,
                       uint64_t *expanded) {
    uint64_t cells = 1;
    int32_t left = beam->west.x;
    for (int32_t row = 0; row < beam->rows && cells; row++) {
        const int32_t shift = left_edge(beam, row) - left;
        left += shift;
        const node_id first = grid_node_xy(grid, left, beam->west.y + row * beam->dy);
        const uint64_t open =
            bits_from(grid->bits, first) & low_bits((size_t)MIN(beam->east.x - left + 1, BEAM_WIDTH));
        cells = cells >> shift & open;
        cells |= ((open + cells) ^ open) & open;
        reached[row] = cells;
        *expanded += count_bits(cells);
    }
    return cells && cells >> (beam->east.x - left) & 1;
}

enum ping_verdict beam_try(beam_rows *reached, const struct grid *grid, maze_point from, maze_point to,
                           struct result *result) {
    struct path *path = &result->path;
    const bool eastward = from.x <= to.x;
    struct beam beam = {.west = eastward ? from : to, .east = eastward ? to : from};
    beam.dy = beam.east.y >= beam.west.y ? 1 : -1;
    beam.rows = beam.dy * (beam.east.y - beam.west.y) + 1;
    beam.slope = ((uint64_t)(beam.east.x - beam.west.x) << 32) / (uint64_t)beam.rows;
    if (beam.slope >> 32 >= MOST_COLUMNS_A_ROW)
        return MISSED;
    if (!LIST_RESERVE(path->pool, reached, (size_t)beam.rows))
        return OUT_OF_MEMORY;
    if (!flood_beam(grid, &beam, reached->items, &result->expanded))
        return MISSED;

    /* The path is read back from the eastern end, along each row for as long as the row was reached. */
    const size_t first = path_steps(path);
    const way_id vertical = to.y > from.y ? SOUTH : NORTH;
    for (int32_t x = beam.east.x, row = beam.rows - 1; x > beam.west.x || row;) {
        const int32_t bit = x - left_edge(&beam, row);
        assert(row >= 0 && reached->items[row] >> bit & 1);
        const bool along_row = bit && reached->items[row] >> (bit - 1) & 1;
        if (!path_push(path, !along_row ? vertical : eastward ? EAST : WEST))
            return OUT_OF_MEMORY;
        x -= along_row;
        row -= !along_row;
    }
    if (eastward)
        path_reverse_from(path, first);
    return JOINED;
}

/* ---- The bend ----
 *
 * On open ground at one price, a cheapest path to the nearest goal needs only two kinds of move, such as
 * east and south-east. Any path made of just those moves is as cheap, so a depth-first search looks
 * for one. */

/* The two kinds of move, and how many of each the path needs. */
struct bend {
    way_id ways[2];
    uint32_t steps[2];
};

/* How a search for such a path goes. */
struct bend_style {
    /* The share of its moves so far that it would like to be of the second kind, as a multiple of 2^-32. With
     * the whole of 2^32 it takes that kind whenever it can. */
    uint64_t share;
    bool may_retreat;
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

/* Searches depth first for a path made of the bend's two kinds of move. The path must have room for all the
 * steps. `tried` is a ring of the last 64 depths, in which a cell's bit is its count of the second kind of
 * move, modulo 64. Mistaking one cell for another can only make the search miss a path. The search retreats
 * for no more steps than it has advanced, so it soon gives up at a wall that lies across its way. */
static bool try_bend(const struct space *space, node_id node, struct bend bend, struct bend_style style,
                     struct result *result) {
    enum { MEMORY = 64, FREE_RETREATS = 8 };
    uint8_t *const ways = result->path.ways.items + result->path.ways.count;
    const uint64_t length = (uint64_t)bend.steps[0] + bend.steps[1];
    uint64_t tried[MEMORY]; /* by depth, a bit for each cell that has been entered */
    uint64_t depth = 0;
    uint64_t seconds = 0;
    uint64_t deepest = 0;
    uint64_t retreats = 0;
    tried[1] = 0;
    while (depth < length) {
        const uint32_t legal = flat_ways(space, node).mask;
        uint64_t *const next = &tried[(depth + 1) % MEMORY];
        const unsigned may_first =
            legal >> bend.ways[0] & (depth - seconds < bend.steps[0]) & (unsigned)~(*next >> seconds % 64);
        const unsigned may_second =
            legal >> bend.ways[1] & (seconds < bend.steps[1]) & (unsigned)~(*next >> (seconds + 1) % 64);
        if (may_first | may_second) {
            const unsigned kind = may_second & (!may_first | (seconds < (depth + 1) * style.share >> 32));
            seconds += kind;
            *next |= (uint64_t)1 << seconds % 64;
            node += space->offsets[bend.ways[kind]];
            ways[depth++] = (uint8_t)bend.ways[kind];
            if (depth > deepest)
                tried[(++deepest + 1) % MEMORY] = 0;
        } else if (style.may_retreat && depth && deepest - depth < MEMORY - 2 &&
                   retreats++ < FREE_RETREATS + deepest) {
            node -= space->offsets[ways[--depth]];
            seconds -= ways[depth] == bend.ways[1];
        } else {
            break;
        }
    }
    result->work += WORK_PER_BEND_STEP * (depth + 2 * retreats);
    result->path.ways.count += depth == length ? (size_t)length : 0;
    return depth == length;
}

/* The first try takes its diagonals as soon as it can, which on open ground gives a path with one turn. The
 * second keeps near the straight line, where it has both kinds of move left for going round a wall. */
enum ping_verdict bend_try(const struct problem *problem, struct result *result) {
    const struct space *space = problem->space;
    assert(space_promises(space, IS_FLAT | HAS_ONE_PRICE) && problem->starts.count == 1);
    const node_id from = problem->starts.items[0];
    const maze_point start = grid_point(&space->grid, from);
    const maze_point goal = nearest_goal(problem, start);
    const int32_t dx = goal.x - start.x;
    const int32_t dy = goal.y - start.y;
    const uint32_t across = (uint32_t)MAX(dx, -dx);
    const uint32_t down = (uint32_t)MAX(dy, -dy);
    const way_id horizontal = dx > 0 ? EAST : WEST;
    const way_id vertical = dy > 0 ? SOUTH : NORTH;
    struct bend bend = across > down ? (struct bend){{horizontal, vertical}, {across, down}}
                                     : (struct bend){{vertical, horizontal}, {down, across}};
    if (space->diagonals) {
        bend.ways[1] = diagonal_toward(dx, dy);
        bend.steps[0] -= bend.steps[1];
    }
    const size_t length = (size_t)bend.steps[0] + bend.steps[1];
    if (length == 0)
        return JOINED;
    if (!LIST_RESERVE(result->path.pool, &result->path.ways, result->path.ways.count + length))
        return OUT_OF_MEMORY;
    const struct bend_style one_turn = {(uint64_t)1 << 32, false};
    const struct bend_style along_the_line = {((uint64_t)bend.steps[1] << 32) / length, true};
    return try_bend(space, from, bend, one_turn, result) ||
                   try_bend(space, from, bend, along_the_line, result)
               ? JOINED
               : MISSED;
}

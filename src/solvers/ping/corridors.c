/* One wave that runs through corridors, for a narrow maze with prices, cut corners or rules.
 *
 * It is Dijkstra's search, in which only junctions are queued. A cell with just two ways out offers no
 * choice, so the wave follows a whole corridor as soon as it comes to one end, and claims its cells. The far
 * end may prove to be cheaper by another way, but a path from there back along the corridor would gain
 * nothing. */
#include "model/frontier.h"
#include "model/headings.h"
#include "solvers/ping/ping.h"
#include "solvers/trail.h"

struct corridor_search {
    struct frontier frontier;
    struct trail trail;
    const struct space *space;
    const struct space *cells; /* the same space without its headings */
    uint8_t *stops;            /* the cells that count as junctions, however few ways they have */
    uint8_t *useful;           /* NULL, or the open cells less the bends that a diagonal always beats */
    uint64_t steps;            /* along corridors */
};

/* The stops are the ends, and the cells where a rule changes the moves. */
static void mark_stops(const struct corridor_search *search, const struct problem *problem) {
    const struct grid *grid = &search->cells->grid;
    const struct puzzle *puzzle = search->cells->puzzle;
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++)
        for (size_t i = 0; i < problem_ends(problem, side).count; i++)
            set_bit(search->stops, inner_node(search->space, problem_ends(problem, side).items[i]));
    if (!puzzle)
        return;
    for (node_id first = 0; puzzle->fixtures && first + 8 <= grid->nodes; first += 8)
        for (uint64_t bytes = load_word(puzzle->fixtures + first); bytes; bytes &= bytes - 1)
            set_bit(search->stops, first + lowest_bit(bytes) / 8);
    for (int32_t y = 0; puzzle->wraps_x && y < grid->height; y++) {
        set_bit(search->stops, grid_node_xy(grid, 0, y));
        set_bit(search->stops, grid_node_xy(grid, grid->width - 1, y));
    }
    for (int32_t x = 0; puzzle->wraps_y && x < grid->width; x++) {
        set_bit(search->stops, grid_node_xy(grid, x, 0));
        set_bit(search->stops, grid_node_xy(grid, x, grid->height - 1));
    }
}

/* Where corners may be cut, each bend of a corridor is a small triangle of moves, and so no corridor at all.
 * At one price the diagonal is the cheaper, so the bend's own cell can be left out. */
static void leave_out_bends(const struct corridor_search *search) {
    const struct grid *grid = &search->cells->grid;
    for (size_t i = grid->origin / 64; i <= (grid->nodes - grid->origin) / 64; i++) {
        const uint8_t *at = grid->bits + 8 * i;
        const uint8_t *above = at - grid->stride / 8;
        const uint8_t *below = at + grid->stride / 8;
        const uint64_t corners =
            word_from_west(above) | word_from_east(above) | word_from_west(below) | word_from_east(below);
        const uint64_t bends =
            (load_word(above) ^ load_word(below)) & (word_from_west(at) ^ word_from_east(at)) & ~corners;
        store_word(search->useful + 8 * i, load_word(at) & ~(bends & ~load_word(search->stops + 8 * i)));
    }
}

static bool begin(struct corridor_search *search, const struct problem *problem, struct pool *pool) {
    enum { USUAL_CORRIDOR = 32 };
    const struct space *space = search->space = problem->space;
    search->cells = innermost_space(space);
    const struct grid *grid = &search->cells->grid;
    const bool skips_bends =
        space_promises(space, HAS_ONE_PRICE) && space->diagonals && space->movement.corners != MAZE_CUT_NEVER;
    grid_release_bitmap(pool, search->stops);
    grid_release_bitmap(pool, search->useful);
    search->stops = grid_new_bitmap(grid, pool);
    search->useful = skips_bends ? grid_new_bitmap(grid, pool) : NULL;
    search->steps = 0;
    if (!search->stops || (skips_bends && !search->useful) || !trail_reset(&search->trail, pool, space))
        return false;
    assert(search->trail.has_small_marks);
    mark_stops(search, problem);
    if (skips_bends)
        leave_out_bends(search);
    frontier_reset(&search->frontier, pool, 0,
                   (struct key_steps){0, (double)USUAL_CORRIDOR * space->dearest});
    for (size_t i = 0; i < problem->starts.count; i++)
        if (!frontier_push(&search->frontier, (struct entry){0, problem->starts.items[i], START_MARK}))
            return false;
    return true;
}

/* Turns on the spot, by the shorter side, to face a way. It claims each heading that it leaves. */
static void turn_to(struct corridor_search *search, struct entry *at, way_id way) {
    const struct space *space = search->space;
    const unsigned count = heading_count(space);
    const bool is_clockwise = (heading_of(space, way) - state_of(space, at->node)) % count < count / 2;
    while (state_of(space, at->node) != heading_of(space, way)) {
        trail_set(&search->trail, SHAPE_ANY, at->node, at->way);
        *at = (struct entry){at->key + turn_cost_of(space), turned(space, at->node, is_clockwise),
                             FIRST_WAY_MARK + search->cells->way_count +
                                 (is_clockwise ? CLOCKWISE : ANTICLOCKWISE)};
    }
}

/* Moves an entry on to the next junction, or returns false at a dead end. An entry's `way` is the mark that
 * the trail will keep for its node. */
SPECIALISED bool run_through(struct corridor_search *search, enum shape shape, struct entry *entry) {
    const struct space *cells = search->cells;
    const struct grid grid = cells->grid;
    const unsigned state_bits = shape == SHAPE_FLAT ? 0 : search->space->state_bits;
    struct entry at = *entry;
    for (node_id cell = at.node >> state_bits; !bit_at(search->stops, cell); search->steps++) {
        uint32_t ways = cells->legal[bits_around(grid.bits, grid.stride, cell)] &
                        ~(1U << opposite(at.way - FIRST_WAY_MARK));
        if (search->useful)
            ways &= cells->neighbours[bits_around(search->useful, grid.stride, cell)];
        if (!ways)
            return false;
        if (ways & (ways - 1))
            break;
        const way_id way = lowest_bit(ways);
        if (state_bits)
            turn_to(search, &at, way);
        trail_set(&search->trail, shape, at.node, at.way);
        cell += cells->offsets[way];
        at = (struct entry){at.key + cells->lengths[way] * grid_price(&grid, cell),
                            at.node + (cells->offsets[way] << state_bits), FIRST_WAY_MARK + way};
    }
    *entry = at;
    return true;
}

/* Runs from a junction along each of its arcs, and queues the junctions that those lead to. */
SPECIALISED bool branch_out(struct corridor_search *search, enum shape shape, struct entry from) {
    const struct trail *trail = &search->trail;
    struct arcs arcs = trail_onward(trail, shape, from.node, FORWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);) {
        struct entry next = {from.key + arc.cost, arc.to, FIRST_WAY_MARK + arc.way};
        /* A corridor that loops back to this junction may have claimed the cell just now. */
        if (trail_has(trail, arc.to) || (search->useful && !bit_at(search->useful, arc.to)))
            continue;
        const bool is_move = arc.way < FIRST_CLIMB;
        if (is_move && (!run_through(search, shape, &next) || trail_has(trail, next.node)))
            continue;
        if (!frontier_push(&search->frontier, next))
            return false;
    }
    return true;
}

static enum ping_verdict spread(struct corridor_search *search, const struct problem *problem,
                                struct result *result) {
    struct trail *trail = &search->trail;
    const struct node_range goal_range = range_of(problem->goals);
    struct entry entry;
    enum pop pop = POP_DONE;
    while ((pop = frontier_pop(&search->frontier, &entry)) == POP_DONE) {
        if (trail_has(trail, entry.node))
            continue;
        trail_set(trail, SHAPE_ANY, entry.node, entry.way);
        result->expanded++;
        if (RARELY(range_has(goal_range, entry.node) && node_set_has(problem->goals, entry.node)))
            return joined_if(trail_append(trail, entry.node, FORWARD, &result->path));
        /* Only headings and stops need the topology. */
        const bool is_flat = search->space == search->cells && !bit_at(search->stops, entry.node);
        if (!(is_flat ? branch_out(search, SHAPE_FLAT, entry) : branch_out(search, SHAPE_ANY, entry)))
            return OUT_OF_MEMORY;
    }
    return pop == POP_EMPTY ? APART : OUT_OF_MEMORY;
}

enum ping_verdict corridors_solve(const struct problem *problem, const struct solver_run *run,
                                  struct result *result) {
    assert(space_promises(problem->space, IS_FLAT_BENEATH));
    struct ping *ping = run->scratch;
    if (!ping->corridors)
        ping->corridors = pool_zeroed(run->pool, 1, sizeof *ping->corridors);
    struct corridor_search *search = ping->corridors;
    if (!search || !begin(search, problem, run->pool))
        return OUT_OF_MEMORY;
    const uint64_t expanded_before = result->expanded;
    const enum ping_verdict verdict = spread(search, problem, result);
    result->work += WORK_PER_JUNCTION * (result->expanded - expanded_before) +
                    WORK_PER_CORRIDOR_STEP * search->steps + search->cells->nodes / 8;
    result->expanded += search->steps;
    result->short_cuts |= CUT_CORRIDORS;
    return verdict;
}

/* A block is queued whenever a cost on one of its edges falls, by the least key of the cells that fell: cost
 * plus potential. A visit floods it, and passes on whatever that lowers. docs/ping.md says why this is exact.
 */
#include "solvers/ping/blocks/blocks.h"

#include "solvers/ping/blocks/descent.h"
#include "solvers/ping/short_cuts.h"

/* A cost counts as lower only beyond what rounding could explain, or paths that ought to tie would keep
 * undercutting each other by a last bit. Sixteen additions across a block can round by half this much. */
static const double LOWER_SHARE = 1 - 0x1p-48;
/* Past this many times the cheapest price, adding that might change nothing, and no step would be downhill.
 */
static const double MOST_COST_RATIO = 0x1p46;

static void note_meeting(struct blocks *blocks, enum side side, maze_point at, double own, double other) {
    if (own + other >= blocks->best)
        return;
    blocks->best = own + other;
    blocks->meeting = at;
    blocks->meeting_costs[side] = own;
    blocks->meeting_costs[other_side(side)] = other;
}

static bool queue(struct block_wave *wave, block_id block, double key) {
    struct block_record *record = claim_record(&wave->store, block);
    if (key >= record->key)
        return true;
    record->key = key;
    return frontier_push(&wave->frontier, (struct entry){key, block, 0});
}

/* The first cell of an edge. */
static maze_point edge_origin(maze_point corner, enum square_edge edge) {
    return (maze_point){corner.x + (edge == RIGHT_EDGE ? BLOCK_PITCH : 0),
                        corner.y + (edge == BOTTOM_EDGE ? BLOCK_PITCH : 0), 0};
}

static void span_boxes(const struct estimate *estimate, maze_point origin, bool is_vertical,
                       struct edge_span spans[MOST_BOXES]) {
    for (size_t i = 0; i < estimate->box_count; i++) {
        const struct bounds *box = &estimate->boxes[i];
        spans[i] = is_vertical ? (struct edge_span){box->low.y - origin.y, box->high.y - origin.y,
                                                    gap_to_range(origin.x, box->low.x, box->high.x)}
                               : (struct edge_span){box->low.x - origin.x, box->high.x - origin.x,
                                                    gap_to_range(origin.y, box->low.y, box->high.y)};
    }
}

/* Keeps the costs that have fallen along one edge of the flooded block, and tells the block beyond it. */
static bool pass_on(struct blocks *blocks, enum side side, block_id block, maze_point corner,
                    enum square_edge edge) {
    const struct block_kernels *kernels = blocks->flooder.kernels;
    struct block_wave *wave = &blocks->waves[side];
    const struct block_wave *other = &blocks->waves[other_side(side)];
    const struct edge_costs *fresh = block_edge(blocks->flooder.block, edge);
    struct edge_costs *kept = &blocks->flooder.edges[edge];
    const unsigned fallen = kernels->improvements(fresh, kept, LOWER_SHARE);
    if (!fallen)
        return true;

    const maze_point origin = edge_origin(corner, edge);
    const bool is_vertical = edge % 2;
    if (find_edge(&other->store, block, edge) != BLANK_EDGE) {
        struct edge_costs opposing;
        load_edge(&other->store, find_edge(&other->store, block, edge), &opposing);
        for (int32_t i = 0; i < BLOCK_SIDE; i++)
            note_meeting(blocks, side,
                         (maze_point){origin.x + (is_vertical ? 0 : i), origin.y + (is_vertical ? i : 0), 0},
                         fresh->at[i], opposing.at[i]);
    }
    struct edge_span spans[2][MOST_BOXES];
    span_boxes(&other->to_ends, origin, is_vertical, spans[0]);
    span_boxes(&wave->to_ends, origin, is_vertical, spans[1]);
    const struct edge_potential outlook = {{spans[0], spans[1]},
                                           {other->to_ends.box_count, wave->to_ends.box_count},
                                           blocks->flooder.cheapest / 2,
                                           blocks->flooder.rules.lengths};
    const double key = kernels->keep(fresh, kept, fallen, &outlook);
    return save_edge(&wave->store, block, edge, kept) &&
           queue(wave, block_beyond(&wave->store, block, edge), key);
}

static bool visit(struct blocks *blocks, enum side side, block_id block) {
    struct block_wave *wave = &blocks->waves[side];
    struct edge_store *store = &wave->store;
    const struct block *flooded = blocks->flooder.block;
    if (!LIST_RESERVE(wave->frontier.pool, &store->records, store->records.count + EDGE_COUNT))
        return false;
    const unsigned sweeps = flood_block(&blocks->flooder, store, side, block);
    const unsigned reached = blocks->flooder.kernels->count_reached(flooded);
    struct block_record *record = claim_record(store, block);
    assert(reached >= record->reached);
    const unsigned work = WORK_PER_BLOCK_VISIT + WORK_PER_BLOCK_SWEEP * sweeps;
    blocks->work += work;
    blocks->corridor_work += frontier_is_small(&wave->frontier) ? work : 0;
    blocks->gained += reached - record->reached;
    record->reached = (uint16_t)reached;
    record->key = (double)INFINITY;
    keep_inside(&blocks->flooder, store, block);

    const maze_point corner = block_corner(store, block);
    const struct block_ends far_ends = ends_in_block(&blocks->waves[other_side(side)].store, block);
    for (const struct block_end *end = far_ends.items; end && end < far_ends.items + far_ends.count; end++)
        note_meeting(blocks, side, (maze_point){corner.x + end->x, corner.y + end->y, 0},
                     flooded->costs[BY_ROWS][end->y].at[end->x], 0);

    const struct grid *grid = &blocks->flooder.space->grid;
    const bool has_neighbour[EDGE_COUNT] = {corner.y > 0, corner.x + BLOCK_SIDE < grid->width,
                                            corner.y + BLOCK_SIDE < grid->height, corner.x != 0};
    for (enum square_edge edge = TOP_EDGE; edge < EDGE_COUNT; edge++)
        if (has_neighbour[edge] && !pass_on(blocks, side, block, corner, edge))
            return false;
    return true;
}

/* The same sum as the kernel makes for a cell of an edge. */
static double key_of_end(const struct blocks *blocks, enum side side, const struct block_end *end) {
    const struct estimate *far = &blocks->waves[other_side(side)].to_ends;
    const struct move_lengths lengths = blocks->flooder.rules.lengths;
    const maze_point corner = block_corner(&blocks->waves[side].store, end->block);
    double least = (double)INFINITY;
    for (const struct bounds *box = far->boxes; box < far->boxes + far->box_count; box++) {
        const int32_t dx = gap_to_range(corner.x + end->x, box->low.x, box->high.x);
        const int32_t dy = gap_to_range(corner.y + end->y, box->low.y, box->high.y);
        least =
            fmin(least, MAX(dx, dy) * lengths.straight + MIN(dx, dy) * (lengths.diagonal - lengths.straight));
    }
    return least * (blocks->flooder.cheapest / 2);
}

static bool begin(struct blocks *blocks, const struct problem *problem, const struct solver_run *run) {
    const struct space *space = problem->space;
    flooder_set_up(&blocks->flooder, space, MIN(run->tuning.widest_level, machine_level()));
    blocks->best = (double)INFINITY;
    blocks->work = blocks->corridor_work = blocks->gained = 0;
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++) {
        struct block_wave *wave = &blocks->waves[side];
        estimate_set_up(&wave->to_ends, space, HEURISTIC_AUTO, problem_ends(problem, side));
        if (!edge_store_reset(&wave->store, run->pool, blocks->flooder.kernels, &space->grid,
                              problem_ends(problem, side)))
            return false;
    }
    const double across =
        4 * BLOCK_SIDE * blocks->flooder.rules.lengths.diagonal * blocks->flooder.rules.dearest;
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++) {
        struct block_wave *wave = &blocks->waves[side];
        const struct block_end *ends = wave->store.ends.items;
        wave->key = (double)INFINITY;
        for (size_t i = 0; i < wave->store.ends.count; i++)
            wave->key = fmin(wave->key, key_of_end(blocks, side, &ends[i]));
        frontier_reset(&wave->frontier, run->pool, wave->key, (struct key_steps){0, across});
        for (size_t i = 0; i < wave->store.ends.count; i++)
            if (!queue(wave, ends[i].block, key_of_end(blocks, side, &ends[i])))
                return false;
    }
    return true;
}

/* In winding corridors a visit takes many sweeps and gains few cells, and a queue of cells does better. That
 * form begins by reading the whole grid, so the waves are first allowed a fair part of as much work. */
static bool is_too_narrow(const struct blocks *blocks, const struct solver_run *run) {
    enum { LEAST_WORK = 20000, NODES_PER_WORK = 8 };
    if (run->tuning.is_eager)
        return may_take(run, NARROW_CUTS) && blocks->gained > 1000;
    const uint64_t allowance = LEAST_WORK + blocks->flooder.space->nodes / NODES_PER_WORK;
    /* In a lone corridor every block will be flooded again for the path, and a queue is at its quickest. */
    return blocks->work + 2 * blocks->corridor_work > allowance + WORK_PER_NARROW_CELL * blocks->gained;
}

/* Takes the wave's next block from its frontier. It is visited only after the other wave's, by when the
 * memory that it needs has arrived. */
static enum pop take_next(struct blocks *blocks, struct block_wave *wave) {
    for (;;) {
        struct entry entry;
        const enum pop pop = frontier_pop(&wave->frontier, &entry);
        if (pop != POP_DONE)
            return pop;
        if (entry.key != find_record(&wave->store, entry.node)->key)
            continue; /* it has been visited since */
        wave->key = entry.key;
        wave->next = entry.node;
        prefetch_block(&blocks->flooder, &wave->store, entry.node);
        return POP_DONE;
    }
}

/* The waves take turns, until their keys show that no cheaper meeting is left, or one has nowhere to go. */
static enum verdict meet(struct blocks *blocks, const struct solver_run *run) {
    struct block_wave *waves = blocks->waves;
    enum pop pop = take_next(blocks, &waves[START_SIDE]);
    if (pop == POP_DONE)
        pop = take_next(blocks, &waves[GOAL_SIDE]);
    for (enum side side = START_SIDE; pop == POP_DONE; side = other_side(side)) {
        if (waves[START_SIDE].key + waves[GOAL_SIDE].key >= blocks->best * LOWER_SHARE)
            return JOINED;
        if (is_too_narrow(blocks, run))
            return TOO_NARROW;
        if (!visit(blocks, side, waves[side].next))
            return OUT_OF_MEMORY;
        pop = take_next(blocks, &waves[side]);
    }
    if (pop == POP_FAILED)
        return OUT_OF_MEMORY;
    return isfinite(blocks->best) ? JOINED : APART;
}

enum verdict blocks_solve(struct blocks *blocks, const struct problem *problem, const struct solver_run *run,
                          struct result *result) {
    if (!begin(blocks, problem, run))
        return OUT_OF_MEMORY;
    const enum verdict verdict = meet(blocks, run);
    result->expanded += blocks->gained;
    result->work += blocks->work;
    if (verdict != JOINED)
        return verdict;
    if (blocks->best > blocks->flooder.cheapest * blocks->flooder.rules.lengths.straight * MOST_COST_RATIO)
        return TOO_DEAR;
    result->splits++;
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++)
        if (!descend(&blocks->flooder, &blocks->waves[side].store, side, blocks->meeting,
                     blocks->meeting_costs[side], &result->path))
            return OUT_OF_MEMORY;
    return JOINED;
}

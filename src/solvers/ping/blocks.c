/* The waves of the block form, which blocks.h describes: two that meet, or one that finds distances. */
#include "solvers/ping/blocks.h"

#include "model/bitmap.h"
#include "model/frontier.h"

struct block_wave {
    struct edge_store store;
    struct frontier frontier; /* of blocks */
    struct estimate to_ends;  /* to this wave's own ends */
    block_id next;            /* the block that was popped last, and is to be visited next */
    double key;               /* the key of that block; no key in the frontier is less */
};

struct block_search {
    struct block_wave waves[2];
    struct flooder flooder;
    double potential_scale;
    double best; /* the cost of the cheapest meeting so far, at a cell that both waves have reached */
    node_id meeting;
    double meeting_costs[2];
    uint64_t gained; /* how many cells the waves have reached */
    uint64_t work;
    uint64_t narrow_work;   /* what the narrow form would have taken to reach those cells */
    uint64_t corridor_work; /* the part of the work that was done with only a few blocks queued */
    enum side field_side;   /* of the one wave that a field has */
};

/* A cost counts as lower only if it falls by more than rounding could explain. Otherwise, paths that ought
 * to tie would keep undercutting each other in the last bit. The sixteen additions across a block can
 * round by half of this margin. */
static const double LOWER_SHARE = 1 - 0x1p-48;
/* Once a cost is this many times the cheapest price, a fall of a whole step might be ignored, and the descent
 * might find no step downhill. */
static const double MOST_COST_RATIO = 0x1p46;

static double in_flood_units(const struct flooder *flooder, double cost) {
    return cost / flooder->unit * flooder->rules.lengths.straight;
}

static bool is_too_costly(const struct flooder *flooder, double cost) {
    return cost > in_flood_units(flooder, flooder->space->cheapest) * MOST_COST_RATIO;
}

static void note_meeting(struct block_search *search, enum side side, maze_point at, unsigned plane,
                         double own, double other) {
    if (own + other >= search->best)
        return;
    search->best = own + other;
    search->meeting = wrapped_node(search->flooder.space, grid_node(&search->flooder.cells->grid, at), plane);
    search->meeting_costs[side] = own;
    search->meeting_costs[other_side(side)] = other;
}

static bool queue_block(struct block_wave *wave, block_id block, double key) {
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

/* Describes the boxes of an estimate relative to an edge, as the kernel needs them. */
static void span_boxes(const struct estimate *estimate, maze_point origin, bool is_vertical,
                       struct edge_span *spans) {
    for (size_t i = 0; i < estimate->box_count; i++) {
        const struct bounds *box = &estimate->boxes[i];
        spans[i] = is_vertical ? (struct edge_span){box->low.y - origin.y, box->high.y - origin.y,
                                                    gap_to_range(origin.x, box->low.x, box->high.x)}
                               : (struct edge_span){box->low.x - origin.x, box->high.x - origin.x,
                                                    gap_to_range(origin.y, box->low.y, box->high.y)};
    }
}

/* Stores the costs that have fallen along one edge of one plane of the flooded block, notes any meeting with
 * the other wave there, and queues the block beyond the edge. */
static bool pass_on(struct block_search *search, enum side side, block_id block, unsigned plane,
                    maze_point corner, enum square_edge edge) {
    const struct block_kernels *kernels = search->flooder.kernels;
    struct block_wave *wave = &search->waves[side];
    const struct block_wave *other = &search->waves[other_side(side)];
    const struct edge_costs *fresh = block_edge(&search->flooder.block[plane], edge);
    struct edge_costs *kept = &search->flooder.edges[plane][edge];
    const unsigned fallen = kernels->improvements(fresh, kept, LOWER_SHARE);
    if (!fallen)
        return true;

    const maze_point origin = edge_origin(corner, edge);
    const bool is_vertical = is_vertical_edge(edge);
    if (find_edge(&other->store, block + plane, edge) != BLANK_EDGE) {
        struct edge_costs opposing;
        load_edge(&other->store, find_edge(&other->store, block + plane, edge), &opposing);
        for (int32_t i = 0; i < BLOCK_SIDE; i++)
            note_meeting(search, side,
                         (maze_point){origin.x + (is_vertical ? 0 : i), origin.y + (is_vertical ? i : 0), 0},
                         plane, fresh->at[i], opposing.at[i]);
    }
    struct edge_span spans[2][COUNT_OF(wave->to_ends.boxes)];
    span_boxes(&other->to_ends, origin, is_vertical, spans[0]);
    span_boxes(&wave->to_ends, origin, is_vertical, spans[1]);
    const struct edge_potential potential = {{spans[0], spans[1]},
                                             {other->to_ends.box_count, wave->to_ends.box_count},
                                             search->potential_scale,
                                             search->flooder.rules.lengths};
    const double key = kernels->keep(fresh, kept, fallen, search->potential_scale > 0 ? &potential : NULL);
    return save_edge(&wave->store, block + plane, edge, kept) &&
           queue_block(wave, block_beyond(&wave->store, block, edge), key);
}

static double distance_to_boxes(const struct estimate *estimate, maze_point at, struct move_lengths lengths) {
    double least = (double)INFINITY;
    for (const struct bounds *box = estimate->boxes; box < estimate->boxes + estimate->box_count; box++) {
        const int32_t dx = gap_to_range(at.x, box->low.x, box->high.x);
        const int32_t dy = gap_to_range(at.y, box->low.y, box->high.y);
        least =
            fmin(least, MAX(dx, dy) * lengths.straight + MIN(dx, dy) * (lengths.diagonal - lengths.straight));
    }
    return least;
}

/* It is computed just as the kernel computes the key of a cell on an edge. */
static double key_of_seed(const struct block_search *search, enum side side, const struct seed *seed) {
    const struct move_lengths lengths = search->flooder.rules.lengths;
    const maze_point corner = block_corner(&search->waves[side].store, seed->block);
    const maze_point at = {corner.x + seed->x, corner.y + seed->y, 0};
    const double lead = distance_to_boxes(&search->waves[other_side(side)].to_ends, at, lengths) -
                        distance_to_boxes(&search->waves[side].to_ends, at, lengths);
    return seed->cost + lead * search->potential_scale;
}

/* Gives a node the cost of a leap from `source`, unless it has a seed that is as cheap. */
static bool plant_seed(struct block_search *search, enum side side, node_id node, struct seed leap) {
    struct block_wave *wave = &search->waves[side];
    struct seed *seed = find_seed(&wave->store, node);
    if (seed && leap.cost >= seed->cost * LOWER_SHARE)
        return true;
    if (!seed && !(seed = add_seed(&wave->store, node, leap.cost)))
        return false;
    seed->cost = leap.cost;
    seed->way = leap.way;
    seed->source = leap.source;
    seed->source_cost = leap.source_cost;
    return queue_block(wave, seed->block, key_of_seed(search, side, seed));
}

/* Follows the arcs of a cell that do not lead to the cell beside it. A portal keeps the heading. */
static bool leap_from(struct block_search *search, enum side side, maze_point corner, int32_t x, int32_t y) {
    struct flooder *flooder = &search->flooder;
    const struct space *cells = flooder->cells;
    const struct move_lengths lengths = flooder->rules.lengths;
    const node_id cell = grid_node_xy(&cells->grid, corner.x + x, corner.y + y);
    struct arcs arcs = arcs_of(cells, SHAPE_ANY, cell, side == START_SIDE ? FORWARD : BACKWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);) {
        const node_id entered = side == START_SIDE ? arc.to : cell;
        const node_id left = side == START_SIDE ? cell : arc.to;
        const bool is_portal = arc.way == PORTAL_WAY;
        if (!is_portal && left + cells->offsets[arc.way] == entered)
            continue;
        const double cost = is_portal ? PORTAL_COST * lengths.straight
                                      : grid_price(&cells->grid, entered) *
                                            (arc.way <= WEST ? lengths.straight : lengths.diagonal);
        for (unsigned plane = 0; plane < flooder->planes; plane++) {
            const double own = flooded_cost(flooder, plane, x, y);
            const bool is_ahead =
                flooder->planes == 1 || is_portal || way_ahead(flooder->space, plane) == arc.way;
            const struct seed leap = {own + cost, .way = (uint8_t)arc.way,
                                      .source = wrapped_node(flooder->space, cell, plane),
                                      .source_cost = own};
            if (is_ahead && isfinite(own) &&
                !plant_seed(search, side, wrapped_node(flooder->space, arc.to, plane), leap))
                return false;
        }
    }
    return true;
}

/* Leaps from the portals of the flooded block, and from its cells on a wrapped edge. */
static bool pass_on_leaps(struct block_search *search, enum side side, maze_point corner) {
    const struct flooder *flooder = &search->flooder;
    const struct puzzle *puzzle = flooder->cells->puzzle;
    const struct grid *grid = &flooder->cells->grid;
    const int32_t last_column = grid->width - 1 - corner.x;
    const unsigned seams =
        !puzzle->wraps_x ? 0 : (corner.x == 0) | (last_column < BLOCK_SIDE ? 1U << last_column : 0);
    for (int32_t y = 0; y < BLOCK_SIDE; y++) {
        const bool is_seam = puzzle->wraps_y && (corner.y + y == 0 || corner.y + y == grid->height - 1);
        unsigned cells = flooder->block->open[y] & (is_seam ? UINT16_MAX : seams | flooder->portals[y]);
        for (; cells; cells &= cells - 1)
            if (!leap_from(search, side, corner, (int32_t)lowest_bit(cells), y))
                return false;
    }
    return true;
}

/* The narrow form is quickest in corridors one cell wide, where no square of 2x2 cells is open. With headings
 * it takes a little longer there, and much longer anywhere else. */
static uint64_t narrow_work_per_cell(const struct flooder *flooder) {
    const uint16_t *open = flooder->block->open;
    unsigned squares = 0;
    for (size_t y = 0; y + 1 < BLOCK_SIDE; y++)
        squares |= (unsigned)(open[y] & open[y + 1] & (open[y] & open[y + 1]) >> 1);
    return squares ? WORK_PER_NARROW_CELL * (uint64_t)flooder->planes
                   : WORK_PER_THIN_CELL * (uint64_t)(flooder->planes > 1 ? 2 : 1);
}

/* Floods a block, notes the other wave's seeds in it as meetings, and passes its costs on to its
 * neighbours. */
static bool visit(struct block_search *search, enum side side, block_id block) {
    struct block_wave *wave = &search->waves[side];
    struct edge_store *store = &wave->store;
    if (!LIST_RESERVE(wave->frontier.pool, &store->records,
                      store->records.count + (size_t)EDGE_COUNT * (search->flooder.planes + 1)))
        return false;
    const unsigned sweeps = flood_block(&search->flooder, store, side, block);
    const unsigned reached = count_flooded(&search->flooder);
    struct block_record *record = claim_record(store, block);
    assert(reached >= record->reached);
    const unsigned work = WORK_PER_BLOCK_VISIT * search->flooder.planes + WORK_PER_BLOCK_SWEEP * sweeps;
    search->work += work;
    search->corridor_work += frontier_is_small(&wave->frontier) ? work : 0;
    search->gained += reached - record->reached;
    search->narrow_work += (reached - record->reached) * narrow_work_per_cell(&search->flooder);
    record->reached = (uint16_t)reached;
    record->key = (double)INFINITY;
    keep_inside(&search->flooder, store, block);

    const maze_point corner = block_corner(store, block);
    const struct edge_store *other = &search->waves[other_side(side)].store;
    for (const struct seed *seed = first_seed(other, block); seed; seed = next_seed(other, seed))
        note_meeting(search, side, (maze_point){corner.x + seed->x, corner.y + seed->y, 0}, seed->plane,
                     flooded_cost(&search->flooder, seed->plane, seed->x, seed->y), seed->cost);

    const struct grid *grid = &search->flooder.cells->grid;
    const bool has_neighbour[EDGE_COUNT] = {corner.y > 0, corner.x + BLOCK_SIDE < grid->width,
                                            corner.y + BLOCK_SIDE < grid->height, corner.x != 0};
    for (unsigned plane = 0; plane < search->flooder.planes; plane++)
        for (enum square_edge edge = TOP_EDGE; edge < EDGE_COUNT; edge++)
            if (has_neighbour[edge] && !pass_on(search, side, block, plane, corner, edge))
                return false;
    const struct puzzle *puzzle = search->flooder.cells->puzzle;
    return !puzzle || !puzzle_has_leaps(puzzle) || pass_on_leaps(search, side, corner);
}

/* A problem with only one kind of end is for a field, whose wave has no potential. */
static bool begin(struct block_search *search, const struct problem *problem, const struct solver_run *run) {
    const struct space *space = problem->space;
    const struct block_rules *rules = &search->flooder.rules;
    if (!flooder_set_up(&search->flooder, run->pool, space, MIN(run->tuning.widest_level, machine_level())))
        return false;
    const bool is_field = !problem->starts.count || !problem->goals.count;
    search->potential_scale = !is_field ? search->flooder.cheapest / 2 : 0;
    search->best = (double)INFINITY;
    search->work = search->corridor_work = search->narrow_work = search->gained = 0;
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++) {
        struct block_wave *wave = &search->waves[side];
        if (!is_field)
            estimate_set_up(&wave->to_ends, space, HEURISTIC_AUTO, problem_ends(problem, side));
        else
            wave->to_ends = (struct estimate){.box_count = 1};
        if (!edge_store_reset(&wave->store, run->pool, &search->flooder, problem_ends(problem, side)))
            return false;
    }
    /* Keys seldom rise by more than a few crossings of a block at the highest price. */
    const double most_rise =
        4 * ((double)BLOCK_SIDE * rules->lengths.diagonal * rules->dearest + 2 * rules->turn_cost);
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++) {
        struct block_wave *wave = &search->waves[side];
        const struct seed *seeds = wave->store.seeds.items;
        wave->key = (double)INFINITY;
        for (size_t i = 1; i < wave->store.seeds.count; i++)
            wave->key = fmin(wave->key, key_of_seed(search, side, &seeds[i]));
        frontier_reset(&wave->frontier, run->pool, wave->key, (struct key_steps){0, most_rise});
        for (size_t i = 1; i < wave->store.seeds.count; i++)
            if (!queue_block(wave, seeds[i].block, key_of_seed(search, side, &seeds[i])))
                return false;
    }
    return true;
}

/* In winding corridors a visit takes many sweeps and gains few cells, and the narrow form does better. But
 * the narrow form begins by reading the whole grid, so the waves give up only once their own work is
 * comparable to that. */
static bool is_too_narrow(const struct block_search *search, const struct solver_run *run) {
    enum { NODES_PER_WORK = 4, EAGER_CELLS = 1000 };
    if (run->tuning.is_eager)
        return may_take(run, NARROW_CUTS) && search->gained > EAGER_CELLS;
    const struct flooder *flooder = &search->flooder;
    const uint64_t allowance =
        (uint64_t)WORK_BEFORE_NARROW * flooder->planes + flooder->cells->nodes / NODES_PER_WORK;
    /* Work in a single corridor counts three times: the descent will flood each of its blocks again, and the
     * narrow form's breadth-first queue is at its quickest in a corridor. */
    return search->work + 2 * search->corridor_work > allowance + search->narrow_work;
}

/* Pops the wave's next block and prefetches it. The block is visited only after the other wave's turn, by
 * which time its memory has arrived. */
static enum pop take_next(struct block_search *search, struct block_wave *wave) {
    for (;;) {
        struct entry entry;
        const enum pop pop = frontier_pop(&wave->frontier, &entry);
        if (pop != POP_DONE)
            return pop;
        if (entry.key != find_record(&wave->store, entry.node)->key)
            continue; /* the entry is stale: the block was visited or queued again since */
        wave->key = entry.key;
        wave->next = entry.node;
        prefetch_block(&search->flooder, &wave->store, entry.node);
        return POP_DONE;
    }
}

/* The waves take turns, until their keys show that no cheaper meeting is left, or one has nowhere to go. */
static enum ping_verdict meet(struct block_search *search, const struct solver_run *run) {
    struct block_wave *waves = search->waves;
    enum pop pop = take_next(search, &waves[START_SIDE]);
    if (pop == POP_DONE)
        pop = take_next(search, &waves[GOAL_SIDE]);
    for (enum side side = START_SIDE; pop == POP_DONE; side = other_side(side)) {
        if (waves[START_SIDE].key + waves[GOAL_SIDE].key >= search->best * LOWER_SHARE)
            return JOINED;
        if (is_too_narrow(search, run))
            return TOO_NARROW;
        if (exceeds(search->work, run->budget.work))
            return OVER_BUDGET;
        if (!visit(search, side, waves[side].next))
            return OUT_OF_MEMORY;
        pop = take_next(search, &waves[side]);
    }
    if (pop == POP_FAILED)
        return OUT_OF_MEMORY;
    return isfinite(search->best) ? JOINED : APART;
}

static struct block_search *begin_search(struct block_search **kept, const struct problem *problem,
                                         const struct solver_run *run) {
    if (!*kept)
        *kept = pool_zeroed(run->pool, 1, sizeof **kept);
    return *kept && begin(*kept, problem, run) ? *kept : NULL;
}

enum ping_verdict blocks_solve(const struct problem *problem, const struct solver_run *run,
                               struct result *result) {
    struct block_search *search = begin_search(&((struct ping *)run->scratch)->blocks, problem, run);
    if (!search)
        return OUT_OF_MEMORY;
    const enum ping_verdict verdict = meet(search, run);
    result->expanded += search->gained;
    result->work += search->work;
    if (verdict != JOINED)
        return verdict;
    if (is_too_costly(&search->flooder, search->best))
        return TOO_COSTLY;
    result->splits++;
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++)
        if (!descend(&search->flooder, &search->waves[side].store, side, search->meeting,
                     search->meeting_costs[side], &result->path))
            return OUT_OF_MEMORY;
    return JOINED;
}

/* ---- The blocks of every cheapest path ---- */

/* Whether the block has an end, or a cell on its edge through which the waves know a path within `bound`. */
static bool is_crossed(const struct block_search *search, block_id block, double bound) {
    const struct edge_store *stores[2] = {&search->waves[START_SIDE].store, &search->waves[GOAL_SIDE].store};
    bool is_within = first_seed(stores[0], block) || first_seed(stores[1], block);
    for (unsigned i = 0; i < EDGE_COUNT * search->flooder.planes && !is_within; i++) {
        struct edge_costs costs[2];
        for (size_t side = 0; side < 2; side++)
            load_edge(stores[side], find_edge(stores[side], block + i / EDGE_COUNT, i % EDGE_COUNT),
                      &costs[side]);
        for (size_t at = 0; at < BLOCK_SIDE; at++)
            is_within |= costs[0].at[at] + costs[1].at[at] <= bound;
    }
    return is_within;
}

/* Takes a wave on past the meeting, through just the blocks that a path within `bound` may cross. The other
 * wave's costs are final on such paths wherever its key is below `settled`. */
static bool pass_through(struct block_search *search, enum side side, double bound, double settled) {
    struct block_wave *wave = &search->waves[side];
    enum pop pop = POP_DONE;
    for (; pop == POP_DONE; pop = take_next(search, wave)) {
        if (wave->key + settled > bound && !is_crossed(search, wave->next, bound))
            find_record(&wave->store, wave->next)->key = (double)INFINITY;
        else if (!visit(search, side, wave->next))
            return false;
    }
    return pop == POP_EMPTY;
}

enum ping_verdict blocks_cover_cheapest(struct block_search **kept, const struct problem *problem,
                                        const struct solver_run *run, uint8_t *cells) {
    const double slack = 1 + 1e-8; /* far more than rounding and the length of a diagonal can err by */
    struct block_search *search = begin_search(kept, problem, run);
    const enum ping_verdict verdict = search ? meet(search, run) : OUT_OF_MEMORY;
    if (verdict != JOINED)
        return verdict;
    const double bound = search->best * slack;
    if (!pass_through(search, START_SIDE, bound, search->waves[GOAL_SIDE].key) ||
        !pass_through(search, GOAL_SIDE, bound, (double)INFINITY))
        return OUT_OF_MEMORY;
    const struct edge_store *store = &search->waves[START_SIDE].store;
    const struct grid *grid = &search->flooder.cells->grid;
    for (const struct block_record *record = store->records.items; record != LIST_END(&store->records);
         record++) {
        if (!record->reached || !is_crossed(search, record->block, bound))
            continue;
        const maze_point corner = block_corner(store, record->block);
        for (int32_t y = corner.y; y < MIN(corner.y + BLOCK_SIDE, grid->height); y++)
            mask_add_run((struct mask){grid, cells}, y, corner.x, MIN(corner.x + BLOCK_SIDE, grid->width));
    }
    return JOINED;
}

/* ---- A field of distances ---- */

/* The wave's key is infinite once it has nowhere to go. */
static bool take_next_of_field(struct block_search *search, struct block_wave *wave) {
    wave->key = (double)INFINITY;
    return take_next(search, wave) != POP_FAILED;
}

/* Floods on until every cost up to `limit`, in the flood's units, is final. */
static enum ping_verdict spread(struct block_search *search, const struct solver_run *run, double limit) {
    struct block_wave *wave = &search->waves[search->field_side];
    const struct block_rules *rules = &search->flooder.rules;
    const double most_in_block =
        (double)BLOCK_SIDE * BLOCK_SIDE * (rules->dearest * rules->lengths.diagonal + rules->turn_cost);
    while (wave->key <= limit && isfinite(wave->key)) {
        if (is_too_costly(&search->flooder, wave->key + most_in_block))
            return TOO_COSTLY;
        if (is_too_narrow(search, run))
            return TOO_NARROW;
        if (!visit(search, search->field_side, wave->next) || !take_next_of_field(search, wave))
            return OUT_OF_MEMORY;
    }
    return JOINED;
}

enum ping_verdict blocks_flood(struct block_search **kept, const struct problem *problem,
                               const struct solver_run *run, double limit) {
    assert(!problem->starts.count != !problem->goals.count);
    struct block_search *search = begin_search(kept, problem, run);
    if (!search)
        return OUT_OF_MEMORY;
    search->field_side = problem->starts.count ? START_SIDE : GOAL_SIDE;
    return take_next_of_field(search, &search->waves[search->field_side])
               ? spread(search, run, in_flood_units(&search->flooder, limit))
               : OUT_OF_MEMORY;
}

enum ping_verdict blocks_flood_to(struct block_search *search, const struct solver_run *run, node_id cell,
                                  double limit, double *costs) {
    struct flooder *flooder = &search->flooder;
    const struct block_wave *wave = &search->waves[search->field_side];
    const maze_point at = grid_point(&flooder->cells->grid, cell);
    const block_id block = block_at(&wave->store, (uint32_t)MAX(at.x - 1, 0) / BLOCK_PITCH,
                                    (uint32_t)MAX(at.y - 1, 0) / BLOCK_PITCH);
    const maze_point corner = block_corner(&wave->store, block);
    const double last_key = in_flood_units(flooder, limit);
    for (;;) {
        const bool is_reached = find_record(&wave->store, block)->reached;
        if (is_reached)
            recall_block(flooder, &wave->store, search->field_side, block);
        double dearest = 0;
        for (unsigned plane = 0; plane < flooder->planes; plane++) {
            const double cost = is_reached ? flooded_cost(flooder, plane, at.x - corner.x, at.y - corner.y)
                                           : (double)INFINITY;
            dearest = MAX(dearest, cost);
            costs[plane] = cost / flooder->rules.lengths.straight * flooder->unit;
        }
        if (dearest <= wave->key || last_key < wave->key)
            return JOINED;
        /* Going an eighth further each time wastes little flooding, and few looks at the cell. */
        const enum ping_verdict verdict =
            spread(search, run, fmin(fmin(dearest, last_key), wave->key * 1.125));
        if (verdict != JOINED)
            return verdict;
    }
}

uint64_t blocks_reached(const struct block_search *search) {
    return search->gained;
}

size_t blocks_read_band(struct block_search *search, int32_t top, double *costs) {
    struct flooder *flooder = &search->flooder;
    const struct edge_store *store = &search->waves[search->field_side].store;
    const size_t width = (size_t)flooder->cells->grid.width;
    const uint32_t row = (uint32_t)top / BLOCK_PITCH;
    assert(top % BLOCK_PITCH == 0 && row < store->rows);
    const size_t rows = row + 1 < store->rows ? BLOCK_PITCH : (size_t)(flooder->cells->grid.height - top);
    for (size_t i = 0; i < rows * width; i++)
        costs[i] = (double)INFINITY;
    for (uint32_t column = 0; column < store->columns; column++) {
        const block_id block = block_at(store, column, row);
        const size_t left = (size_t)column * BLOCK_PITCH;
        /* The next block writes the shared column again. */
        const size_t count = MIN(width - left, BLOCK_SIDE);
        if (!find_record(store, block)->reached)
            continue;
        if (column + 1 < store->columns)
            prefetch_block(flooder, store, block_beyond(store, block, RIGHT_EDGE));
        recall_block(flooder, store, search->field_side, block);
        flooder->kernels->read_out(flooded_inside(flooder), &flooder->rules, flooder->planes, flooder->unit,
                                   (struct cost_window){costs + left, width, rows, count});
    }
    return rows;
}

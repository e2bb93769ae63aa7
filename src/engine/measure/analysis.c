/* The figures of --analyze. Two cells are neighbours if the rules allow a move between them.
 *
 * One pass over the open cells counts their neighbours, which gives the dead ends, junctions and loops. The
 * shortest paths are counted over the distance field: the paths to a cell are the sum of those to its
 * predecessors, which the field has always reached first. */
#include "engine/inspect.h"
#include "engine/measure/measure.h"
#include "engine/measure/sum.h"
#include "engine/search.h"
#include "model/node_table.h"
#include "model/regions.h"

/* Counts of paths stop at UINT64_MAX, which then means "at least that many". */
static inline uint64_t saturating_sum(uint64_t a, uint64_t b) {
    return b > UINT64_MAX - a ? UINT64_MAX : a + b;
}

/* The hash tables below are kept this sparse because most of their look-ups miss. */
enum { SLOTS_PER_RECORD = 8 };

/* Counting paths where every move costs the same. The field names each cell's predecessors, so only the
 * counts of two layers are kept. */

typedef LIST(uint64_t) count_list;

/* The paths that reach a cell through its predecessors other than the first. */
struct tied_paths {
    node_id node;
    uint64_t paths;
};

/* Adds to the counts of the field's layer the paths that arrive by its ties. */
static bool add_tied_paths(const struct field *field, struct node_table *table, struct pool *pool,
                           const uint64_t *previous, uint64_t *counts) {
    unsigned bits = 1;
    while ((size_t)1 << bits < MAX(SLOTS_PER_RECORD * field->ties.count, field->batch.count))
        bits++;
    if (!node_table_reset(table, pool, sizeof(struct tied_paths), bits))
        return false;
    for (size_t i = 0; i < field->ties.count; i++) {
        const struct entry tie = field->ties.items[i];
        struct tied_paths *tied = node_table_slot(table, sizeof *tied, tie.node);
        *tied = (struct tied_paths){tie.node, saturating_sum(tied->paths, previous[tie.way])};
    }
    for (size_t i = 0; i < field->batch.count; i++) {
        const struct tied_paths *tied = node_table_slot(table, sizeof *tied, field->batch.items[i].node);
        if (tied->paths)
            counts[i] = saturating_sum(counts[i], tied->paths);
    }
    return true;
}

static bool count_paths_by_layers(struct field *field, struct pool *pool, const struct problem *problem,
                                  uint64_t *total) {
    struct node_table table = {0};
    count_list previous = {0};
    count_list counts = {0};
    while (*total == 0 && field_next_batch(field)) {
        const entry_list layer = field->batch;
        if (!LIST_RESERVE(pool, &counts, layer.count))
            return false;
        for (size_t i = 0; i < layer.count; i++)
            counts.items[i] = previous.items ? previous.items[layer.items[i].way] : 1;
        if (previous.items && field->ties.count &&
            !add_tied_paths(field, &table, pool, previous.items, counts.items))
            return false;
        /* With a single goal, one bit tells whether it is in this layer. */
        const bool may_hold_goal = problem->goals.count > 1 || field_has(field, problem->goals.items[0]);
        for (size_t i = 0; may_hold_goal && i < layer.count; i++)
            if (node_set_has(problem->goals, layer.items[i].node))
                *total = saturating_sum(*total, counts.items[i]);
        const count_list spare = previous;
        previous = counts;
        counts = spare;
    }
    return !field->has_failed;
}

/* Counting paths where costs differ. Each cell looks back at its neighbours, and exact sums decide which of
 * them tie.
 *
 * A predecessor is cheaper than its cell by at most the dearest arc, so old counts can be forgotten. They are
 * kept in two hash tables, and the older is dropped once the newer covers a wide enough span of costs. */

/* The cheapest paths to one cell. */
struct tally {
    struct sum cost;
    uint64_t paths;
};

/* The sparse hash table holds only these small records, so that it is quick to clear and stays
 * in the cache. */
struct tally_slot {
    node_id node;
    uint32_t index; /* in `tallies` */
};

struct tally_table {
    struct node_table by_node;
    LIST(struct tally) tallies;
    double least_cost;
};

struct path_counter {
    struct pool *pool;
    const struct problem *problem;
    struct tally_table newer, older;
    struct node_table spare; /* scratch for growing a table */
    uint8_t *is_tallied;     /* a bit for each cell that has ever had a tally, which saves most look-ups */
};

static inline struct tally_slot *slot_for(const struct tally_table *table, node_id node) {
    return node_table_slot(&table->by_node, sizeof(struct tally_slot), node);
}

static bool is_full(const struct tally_table *table) {
    return SLOTS_PER_RECORD * table->tallies.count >= table->by_node.slot_count;
}

static bool grow_newer(struct path_counter *counter) {
    enum { FIRST_BITS = 10 };
    struct tally_table *table = &counter->newer;
    return node_table_grow(&table->by_node, &counter->spare, counter->pool, sizeof(struct tally_slot),
                           MAX(table->by_node.bits + 1, FIRST_BITS)) &&
           LIST_RESERVE(counter->pool, &table->tallies, table->by_node.slot_count / SLOTS_PER_RECORD);
}

static void drop_older(struct path_counter *counter, double cost) {
    struct tally_table emptied = counter->older;
    emptied.tallies.count = 0;
    emptied.least_cost = cost;
    if (emptied.by_node.slots)
        memset(emptied.by_node.slots, 0, emptied.by_node.slot_count * sizeof(struct tally_slot));
    counter->older = counter->newer;
    counter->newer = emptied;
}

/* Tallies must be added in order of cost. */
static bool add_tally(struct path_counter *counter, node_id node, struct tally tally) {
    struct tally_table *newer = &counter->newer;
    /* One dearest arc would do if sums were never rounded, and two are safe. */
    const double span = 2 * counter->problem->space->dearest;
    if (is_full(newer) && tally.cost.rounded - newer->least_cost > span)
        drop_older(counter, tally.cost.rounded);
    if (is_full(newer) && !grow_newer(counter))
        return false;
    *slot_for(newer, node) = (struct tally_slot){node, (uint32_t)newer->tallies.count};
    newer->tallies.items[newer->tallies.count++] = tally;
    set_bit(counter->is_tallied, node);
    return true;
}

static inline const struct tally *tally_in(const struct tally_table *table, node_id node) {
    const struct tally_slot *slot = slot_for(table, node);
    return slot->node == node ? &table->tallies.items[slot->index] : NULL;
}

/* The cell must have been tallied. Returns NULL if its tally has since been dropped. */
static inline const struct tally *find_tally(const struct path_counter *counter, node_id node) {
    const struct tally *newer = tally_in(&counter->newer, node);
    return newer || !counter->older.by_node.slots ? newer : tally_in(&counter->older, node);
}

/* Keeps whichever paths are cheaper, the tally's or the new ones, or both if they tie. */
static void merge(struct tally *tally, struct sum cost, uint64_t paths) {
    if (!paths || !sum_ties(cost, tally->cost))
        return;
    tally->paths = sum_ties(tally->cost, cost) ? saturating_sum(tally->paths, paths) : paths;
    tally->cost = sum_min(tally->cost, cost);
}

/* Finds the cheapest paths into a cell from the cells that have been tallied. Fails if the costs are so far
 * apart that a real tie cannot be told from a near one. */
SPECIALISED bool find_paths_into(const struct path_counter *counter, enum shape shape, node_id node,
                                 struct tally *tally) {
    if (node_set_has(counter->problem->starts, node)) {
        *tally = (struct tally){sum_of(0), 1};
        return true;
    }
    *tally = (struct tally){NO_SUM, 0};
    double least_step = (double)INFINITY;
    struct arcs arcs = arcs_of(counter->problem->space, shape, node, BACKWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);) {
        least_step = MIN(least_step, arc.cost);
        if (!bit_at(counter->is_tallied, arc.to))
            continue;
        const struct tally *before = find_tally(counter, arc.to);
        if (before && before->paths)
            merge(tally, sum_add(before->cost, sum_of(arc.cost)), before->paths);
    }
    return !tally->paths || check_step_is_not_lost(tally->cost, least_step, counter->pool->error);
}

/* Once the first goal is reached, any other goal that is as near has had all its predecessors tallied. */
static bool count_paths_to_goals(const struct path_counter *counter, uint64_t *total) {
    const struct node_set goals = counter->problem->goals;
    struct tally best = {NO_SUM, 0};
    for (size_t i = 0; i < goals.count; i++) {
        struct tally tally;
        if (!find_paths_into(counter, SHAPE_ANY, goals.items[i], &tally))
            return false;
        merge(&best, tally.cost, tally.paths);
    }
    *total = best.paths;
    return true;
}

static bool count_paths_by_sums(struct field *field, struct pool *pool, const struct problem *problem,
                                uint64_t *total) {
    struct path_counter counter = {pool, problem, .is_tallied = grid_new_bitmap(&problem->space->grid, pool)};
    if (!counter.is_tallied)
        return false;
    const bool is_flat = shape_of(problem->space) == SHAPE_FLAT;
    while (field_next_batch(field)) {
        for (size_t i = 0; i < field->batch.count; i++) {
            const node_id node = field->batch.items[i].node;
            struct tally tally;
            const bool is_found = is_flat ? find_paths_into(&counter, SHAPE_FLAT, node, &tally)
                                          : find_paths_into(&counter, SHAPE_ANY, node, &tally);
            if (!is_found || !add_tally(&counter, node, tally))
                return false;
            if (node_set_has(problem->goals, node))
                return count_paths_to_goals(&counter, total);
        }
    }
    return !field->has_failed;
}

static bool count_shortest_paths(struct pool *pool, const struct problem *problem, uint64_t *total) {
    const bool has_layers = space_has_layers(problem->space);
    const struct field_options options = {
        .limit = (double)INFINITY, .lists_ties = has_layers, .prunes_offers = true};
    struct field field = {0};
    return field_begin(&field, pool, problem->space, problem->starts, options) &&
           (has_layers ? count_paths_by_layers : count_paths_by_sums)(&field, pool, problem, total);
}

/* The shape of the maze. */

/* Regions are labelled by runs of open cells, so the loop counts the runs as it passes their first cells. */
SPECIALISED void count_cells(maze_analysis *analysis, const struct problem *problem, enum shape shape,
                             const struct regions *regions) {
    const struct space *space = problem->space;
    const uint32_t start_region =
        problem->starts.count ? region_of(regions, problem->starts.items[0]) : UINT32_MAX;
    uint64_t by_neighbours[MOVE_COUNT] = {0};
    uint32_t runs = 0;
    for (size_t word = 0; word < regions->runs.word_count; word++) {
        for (uint64_t open = load_word(space->grid.bits + 8 * word); open; open &= open - 1) {
            const node_id node = (node_id)(64 * word + lowest_bit(open));
            runs += ranks_hold(&regions->runs, node);
            analysis->reachable += regions->labels[runs - 1] == start_region;
            by_neighbours[count_bits(arcs_of(space, shape, node, FORWARD).ways.mask)]++;
        }
    }
    uint64_t moves = 0;
    for (unsigned neighbours = 0; neighbours < MOVE_COUNT; neighbours++) {
        analysis->open += by_neighbours[neighbours];
        analysis->junctions += neighbours > 2 ? by_neighbours[neighbours] : 0;
        moves += neighbours * by_neighbours[neighbours];
    }
    analysis->dead_ends = by_neighbours[1];
    /* A forest has one link for each cell, less one for each tree. Every further link closes a loop. */
    analysis->loops = moves / 2 + analysis->regions - analysis->open;
    analysis->is_perfect = analysis->regions == 1 && analysis->loops == 0;
}

/* The regions take more memory than anything else here, so they are freed before paths are counted. */
static bool count_shape(maze_analysis *analysis, const struct problem *problem, maze_message *error) {
    struct pool pool = {.error = error};
    struct regions regions = {0};
    const bool found = regions_find(&regions, &pool, problem->space);
    analysis->regions = regions.count;
    if (found && space_promises(problem->space, IS_FLAT))
        count_cells(analysis, problem, SHAPE_FLAT, &regions);
    else if (found)
        count_cells(analysis, problem, SHAPE_ANY, &regions);
    pool_release_all(&pool);
    return found;
}

bool analyse(maze_analysis *analysis, struct pool *pool, const maze_search *search, const maze *m) {
    assert(!m->graph);
    const struct rules *rules = search_rules(search);
    if (rules->turn_cost > 0)
        return FAIL(pool->error, MAZE_BAD_OPTION, "--analyze cannot go with --turn-cost");
    struct problem problem;
    if (!refuse_rules(m, rules, ALL_RULES, "--analyze", pool->error) ||
        !search_problem(search, m, pool, &problem))
        return false;
    *analysis = (maze_analysis){0};
    if (!count_shape(analysis, &problem, pool->error) || !problem_keep_open_goals(&problem, pool))
        return false;
    const bool has_ends = problem.starts.count && problem.goals.count;
    struct quick_field quick = {0};
    return !has_ends || (quick_field_confine(&quick, pool, search_tuning(search), &problem, rules,
                                             (double)INFINITY, pool) &&
                         count_shortest_paths(pool, &problem, &analysis->shortest_paths));
}

maze_status maze_analyze(maze_search *search, const maze *m, const maze_analysis **result) {
    *result = NULL;
    if (m->graph)
        return REFUSE(&search->error, "--analyze needs a grid");
    struct pool scratch = {.error = &search->error};
    const bool succeeded = analyse(&search->analysis, &scratch, search, search_maze(search, m));
    pool_release_all(&scratch);
    *result = succeeded ? &search->analysis : NULL;
    return status_of(succeeded, &search->error);
}

/* Breadth-first search. It goes a layer at a time, so its queue is never longer than two layers. It
 * remembers the way back by a trail or, on a flat grid, by a family tree. */
#include "solvers/table.h"
#include "solvers/trail.h"

/* ---- The family tree ----
 *
 * A mark stored at each cell of a long, slanting front misses the cache nearly every time. Instead, each
 * cell that is expanded appends a bit for each move, which is set if that move found a new cell. Cells are
 * expanded in the order in which they were found, so the position of the Nth set bit gives both the parent
 * of the Nth cell found and the move from that parent. */

struct family_tree {
    struct pool *pool;
    const struct space *space;
    struct node_set starts;
    LIST(uint8_t) unseen; /* a bitmap of the open cells not yet found, valid from first_byte to end_byte */
    size_t first_byte, end_byte;
    LIST(uint64_t) words;
    uint64_t bits; /* how many bits have been appended to `words` */
};

static void copy_open(struct family_tree *tree, size_t first, size_t end) {
    memcpy(tree->unseen.items + first, tree->space->grid.bits + first, end - first);
}

/* Begins a tree of just the starts. Only the bytes around the starts are copied from the grid, so that a
 * short search does not pay for a large grid. */
static bool family_tree_begin(struct family_tree *tree, struct pool *pool, const struct problem *problem) {
    const struct node_set starts = problem->starts;
    tree->pool = pool;
    tree->space = problem->space;
    tree->starts = starts;
    if (!LIST_RESERVE(pool, &tree->unseen, tree->space->nodes / 8 + 8) ||
        !LIST_RESERVE(pool, &tree->words, 1))
        return false;
    tree->bits = tree->words.items[0] = 0;
    tree->first_byte = starts.items[0] / 8;
    tree->end_byte = starts.items[starts.count - 1] / 8 + 1;
    copy_open(tree, tree->first_byte, tree->end_byte);
    for (size_t i = 0; i < starts.count; i++)
        clear_bit(tree->unseen.items, starts.items[i]);
    return true;
}

/* Copies a row above and a row below into `unseen`, which is as far as one more layer can go. */
static void family_tree_widen(struct family_tree *tree) {
    const size_t reach = tree->space->grid.stride / 8 + 1;
    const size_t first = tree->first_byte - MIN(reach, tree->first_byte);
    const size_t end = MIN(tree->end_byte + reach, tree->space->nodes / 8);
    copy_open(tree, first, tree->first_byte);
    copy_open(tree, tree->end_byte, end);
    tree->first_byte = first;
    tree->end_byte = end;
}

/* Clears the bit of a cell if the move is allowed, and returns 1 if the bit was set. Using whole aligned
 * words lets the processor forward each store to the next load. */
SPECIALISED uint64_t take_cell(uint8_t *unseen, size_t node, uint64_t allowed) {
    const uint64_t word = load_word(unseen + node / 64 * 8);
    store_word(unseen + node / 64 * 8, word & ~(allowed << node % 64));
    return word >> node % 64 & allowed;
}

/* Expands some cells into `next`, in batches that fill one word of the tree. `moves` is 4 or 8. */
SPECIALISED bool family_tree_expand(struct family_tree *tree, unsigned moves, const node_id *nodes,
                                    size_t count, node_list *next) {
    const struct space *space = tree->space;
    if (!LIST_RESERVE(tree->pool, next, moves * count + 1) ||
        !LIST_RESERVE(tree->pool, &tree->words, (size_t)((tree->bits + moves * (uint64_t)count) / 64) + 2))
        return false;
    if (tree->first_byte > 0 || tree->end_byte < space->nodes / 8)
        family_tree_widen(tree);
    const size_t stride = space->grid.stride;
    const size_t steps[] = {0 - stride, 1,          stride,     SIZE_MAX,
                            1 - stride, stride + 1, stride - 1, SIZE_MAX - stride};
    uint8_t *const unseen = tree->unseen.items;
    uint64_t *const words = tree->words.items;
    node_id *found = next->items;
    for (size_t first = 0; first < count; first += 64 / moves) {
        const size_t batch = MIN(count - first, 64 / moves);
        uint64_t children = 0;
        for (size_t i = batch; i--;) {
            const size_t at = nodes[first + i];
            const uint32_t legal = moves == 4 ? UINT32_MAX : flat_ways(space, nodes[first + i]).mask;
            for (way_id way = moves; way--;)
                children = 2 * children + take_cell(unseen, at + steps[way], legal >> way & 1);
        }
        const unsigned used = tree->bits % 64;
        words[tree->bits / 64] |= children << used;
        words[tree->bits / 64 + 1] = children >> 1 >> (63 - used);
        tree->bits += moves * batch;
        for (; children; children &= children - 1)
            *found++ =
                nodes[first + lowest_bit(children) / moves] + space->offsets[lowest_bit(children) % moves];
    }
    next->count = (size_t)(found - next->items);
    return true;
}

/* Marks the result as solved, and stores in it the path to the cell that would be expanded next. */
static bool family_tree_finish(const struct family_tree *tree, unsigned moves, struct result *result) {
    const uint64_t *words = tree->words.items;
    size_t word = (size_t)(tree->bits / 64);
    /* Cells are numbered in the order found, the starts first. `before` counts the cells that come before
     * those whose bits are in `word`. */
    uint64_t before = tree->starts.count + machine_kernels()->count((const uint8_t *)words, word);
    uint64_t cell = tree->bits / moves;
    while (cell >= tree->starts.count) {
        while (before > cell) {
            assert(word > 0);
            word--;
            before -= count_bits(words[word]);
        }
        uint64_t rest = words[word];
        for (uint64_t i = before; i < cell; i++)
            rest &= rest - 1;
        const uint64_t bit = 64 * (uint64_t)word + lowest_bit(rest);
        if (!path_push(&result->path, (way_id)(bit & (moves - 1))))
            return false;
        cell = moves == 4 ? bit / 4 : bit / 8;
    }
    path_reverse_from(&result->path, 0);
    result->path.start = tree->starts.items[cell];
    result->outcome = MAZE_SOLVED;
    return true;
}

/* ---- The search ---- */

enum { CUT_FAMILY_TREE = 1 };

/* A search that keeps a family tree is given its number of moves, 4 or 8. One that keeps a trail is given
 * this value instead. */
enum { BY_TRAIL = 0 };

struct bfs {
    node_list layers[2];
    struct trail trail;
    struct family_tree tree;
};

static bool visit(const struct solver_run *run, node_list *layer, node_id node, uint32_t mark) {
    struct trail *trail = &((struct bfs *)run->scratch)->trail;
    report_event(run, trail->space, SHAPE_ANY, MAZE_EVENT_FRONTIER, node, 0);
    trail_set(trail, SHAPE_ANY, node, mark);
    return LIST_PUSH(run->pool, layer, node);
}

static bool expand_by_trail(const struct solver_run *run, const node_id *nodes, size_t count, node_list *next,
                            size_t depth) {
    const struct trail *trail = &((struct bfs *)run->scratch)->trail;
    for (size_t i = 0; i < count; i++) {
        report_event(run, trail->space, SHAPE_ANY, MAZE_EVENT_EXPLORED, nodes[i], (double)depth);
        struct arcs arcs = trail_onward(trail, SHAPE_ANY, nodes[i], FORWARD);
        for (struct arc arc; trail_next(trail, &arcs, &arc);)
            if (!visit(run, next, arc.to, FIRST_WAY_MARK + arc.way))
                return false;
    }
    return true;
}

/* How many nodes of a layer come before its first goal. If it has no goal, that is all of them. */
static inline size_t count_before_goal(struct node_set goals, const node_list *layer) {
    const struct node_range range = range_of(goals);
    size_t count = 0;
    while (count < layer->count &&
           !(range_has(range, layer->items[count]) && node_set_has(goals, layer->items[count])))
        count++;
    return count;
}

static bool make_first_layer(const struct problem *problem, const struct solver_run *run, bool by_trail) {
    struct bfs *bfs = run->scratch;
    node_list *layer = &bfs->layers[0];
    layer->count = 0;
    bool made = by_trail ? trail_reset(&bfs->trail, run->pool, problem->space)
                         : family_tree_begin(&bfs->tree, run->pool, problem);
    for (size_t i = 0; i < problem->starts.count && made; i++)
        made = by_trail ? visit(run, layer, problem->starts.items[i], START_MARK)
                        : LIST_PUSH(run->pool, layer, problem->starts.items[i]);
    return made;
}

SPECIALISED bool breadth_first(const struct problem *problem, const struct solver_run *run, unsigned moves,
                               struct result *result) {
    struct bfs *bfs = run->scratch;
    node_list *layer = &bfs->layers[0];
    node_list *next = &bfs->layers[1];
    if (!make_first_layer(problem, run, moves == BY_TRAIL))
        return false;

    const uint64_t expanded_before = result->expanded;
    for (size_t depth = 0; layer->count; depth++) {
        if (exceeds(result->expanded - expanded_before, run->budget.expansions)) {
            result->outcome = MAZE_UNSOLVED;
            break;
        }
        const size_t count = count_before_goal(problem->goals, layer);
        next->count = 0;
        if (!(moves == BY_TRAIL ? expand_by_trail(run, layer->items, count, next, depth)
                                : family_tree_expand(&bfs->tree, moves, layer->items, count, next)))
            return false;
        result->expanded += count;
        if (count < layer->count) {
            const node_id goal = layer->items[count];
            result->expanded++;
            report_event(run, problem->space, SHAPE_ANY, MAZE_EVENT_EXPLORED, goal, (double)depth);
            return moves == BY_TRAIL ? trail_finish(&bfs->trail, goal, result)
                                     : family_tree_finish(&bfs->tree, moves, result);
        }
        node_list *const done = layer;
        layer = next;
        next = done;
    }
    return true;
}

static bool solve(const struct problem *problem, const struct solver_run *run, struct result *result) {
    if (!space_promises(problem->space, IS_FLAT) || !may_take(run, CUT_FAMILY_TREE))
        return breadth_first(problem, run, BY_TRAIL, result);
    result->short_cuts |= CUT_FAMILY_TREE;
    return problem->space->diagonals ? breadth_first(problem, run, 8, result)
                                     : breadth_first(problem, run, 4, result);
}

const struct solver bfs_solver = {
    .choice = {"bfs", .summary = "breadth first: the fewest steps"},
    .exactness = EXACT_IF_UNIFORM,
    .scratch_size = sizeof(struct bfs),
    .solve = solve,
    .work_per_expansion = WORK_PER_BFS_NODE,
    .short_cut_names = (const char *const[]){"family_tree"},
};

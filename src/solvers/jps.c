/* Jump point search, by Harabor and Grastien, for 8 moves that cut no corner and all cost alike.
 *
 * Of the many equally short paths it considers only those that go diagonally first and turn only where a wall
 * has just ended: at a jump point. A cell where a diagonal gives way to a straight run is never queued; the
 * jump point at the end of that run is queued instead. */
#include "solvers/guide/guide.h"
#include "solvers/solver.h"

struct jump_point {
    node_id node, parent;
    double cost;
};

struct jps {
    maze_search *search;
    struct crossed map;
    struct crossed own_map; /* for a search with no guide */
    struct estimate estimate;
    LIST(struct crossed_node) goals;
    struct jump_table {
        LIST(struct jump_point) slots; /* by hash */
        unsigned bits;
    } table, spare;
    size_t used;
    const uint8_t *leads[4]; /* the guide's, if there is one goal; otherwise NULL */
    node_id from;            /* the jump point being expanded */
    maze_point at;
    bool failed;
};

static inline struct jump_point *slot_for(const struct jump_table *table, node_id node) {
    size_t index = node * 0x9e3779b1U >> (32 - table->bits);
    while (table->slots.items[index].node != node && table->slots.items[index].node != NO_NODE)
        index = (index + 1) & (table->slots.count - 1);
    return &table->slots.items[index];
}

static bool clear_table(struct pool *pool, struct jump_table *table, unsigned bits) {
    if (!LIST_RESERVE(pool, &table->slots, (size_t)1 << bits))
        return false;
    table->bits = bits;
    table->slots.count = (size_t)1 << bits;
    memset(table->slots.items, 0, table->slots.count * sizeof *table->slots.items);
    return true;
}

static bool grow_table(struct jps *jps) {
    const struct jump_table old = jps->table;
    if (!clear_table(&jps->search->pool, &jps->spare, MIN(old.bits + 2, 31)))
        return false;
    jps->table = jps->spare;
    jps->spare = old;
    for (size_t i = 0; i < old.slots.count; i++)
        if (old.slots.items[i].node != NO_NODE)
            *slot_for(&jps->table, old.slots.items[i].node) = old.slots.items[i];
    return true;
}

static void reach(struct jps *jps, node_id node, way_id way, double cost) {
    maze_search *search = jps->search;
    struct jump_point *point = slot_for(&jps->table, node);
    if ((point->node != NO_NODE && point->cost <= cost) || jps->failed)
        return;
    jps->used += point->node == NO_NODE;
    *point = (struct jump_point){node, jps->from, cost};
    const double key = cost + estimate_from(&jps->estimate, &search->space, SHAPE_FLAT, node);
    jps->failed = !frontier_push(&search->frontiers[0], (struct entry){key, node, way}) ||
                  (RARELY(2 * jps->used > jps->table.slots.count) && !grow_table(jps));
    search_report(search, SHAPE_ANY, MAZE_EVENT_FRONTIER, node, 0);
}

/* Goes straight until a wall, a goal, or an opening beside a wall that has just ended. */
SPECIALISED void jump_straight(struct jps *jps, struct crossed_node from, way_id way, double cost) {
    const bool is_level = way == EAST || way == WEST;
    const int direction = way == EAST || way == SOUTH ? 1 : -1;
    const struct grid *grid = is_level ? &jps->map.rows : &jps->map.columns;
    const node_id first = is_level ? from.in_rows : from.in_columns;
    const size_t row_bytes = grid->stride / 8;
    uint32_t distance = 0;
    uint64_t walls = 0;
    uint64_t stops = 0;
    for (;; distance += SIGHT) {
        const node_id node = first + (node_id)direction * distance;
        const uint64_t left = view_from(grid->bits - row_bytes, node, direction);
        const uint64_t right = view_from(grid->bits + row_bytes, node, direction);
        walls = ~view_from(grid->bits, node, direction);
        stops = view_ahead(walls | (left & ~view_delayed(left, direction)) |
                               (right & ~view_delayed(right, direction)),
                           direction);
        if (stops)
            break;
    }
    const uint32_t last = view_distance(stops, direction);
    bool found = !(direction > 0 ? walls >> last & 1 : walls << last >> 63);
    distance += last;
    for (size_t i = 0; i < jps->goals.count; i++) {
        const struct crossed_node goal = jps->goals.items[i];
        const uint32_t to_goal = (node_id)direction * ((is_level ? goal.in_rows : goal.in_columns) - first);
        if (RARELY(to_goal < distance)) {
            distance = to_goal;
            found = true;
        }
    }
    if (found)
        reach(jps, from.in_rows + distance * jps->search->space.offsets[way], way, cost + distance);
}

/* A goal on the diagonal is found by the straight jumps, at no distance. */
SPECIALISED void jump_aslant(struct jps *jps, struct crossed_node at, int dx, int dy, double cost) {
    enum { EFFORT_OF_A_STEP = 5 };
    const way_id level = dx > 0 ? EAST : WEST;
    const way_id upright = dy > 0 ? SOUTH : NORTH;
    const struct crossed map = jps->map;
    const uint8_t *const leads[] = {jps->leads[level], jps->leads[upright]};
    const uint32_t goal_row = (uint32_t)(dy * (jps->estimate.boxes[0].low.y - jps->at.y));
    const uint32_t goal_column = (uint32_t)(dx * (jps->estimate.boxes[0].low.x - jps->at.x));
    uint32_t steps = 0;
    while (crossed_slant(&map, &map.rows, &at, dx, dy)) {
        steps++;
        if (!leads[0] || bit_at(leads[0], at.in_rows) || steps == goal_row)
            jump_straight(jps, at, level, cost + steps * SEARCH_ROOT_2);
        if (!leads[1] || bit_at(leads[1], at.in_rows) || steps == goal_column)
            jump_straight(jps, at, upright, cost + steps * SEARCH_ROOT_2);
    }
    jps->search->effort += (uint64_t)EFFORT_OF_A_STEP * steps;
}

static void expand(struct jps *jps, node_id node, way_id arrival, double cost) {
    const struct space *space = &jps->search->space;
    jps->at = grid_point(&space->grid, node);
    const struct crossed_node at = crossed_node_at(&jps->map, jps->at);
    const uint32_t ways =
        (arrival == MOVE_COUNT ? flat_ways(space, node) : flat_ways_after(space, node, arrival)).mask;
    jps->from = node;
    if (ways >> NORTH & 1)
        jump_straight(jps, at, NORTH, cost);
    if (ways >> EAST & 1)
        jump_straight(jps, at, EAST, cost);
    if (ways >> SOUTH & 1)
        jump_straight(jps, at, SOUTH, cost);
    if (ways >> WEST & 1)
        jump_straight(jps, at, WEST, cost);
    if (ways >> NORTH_EAST & 1)
        jump_aslant(jps, at, 1, -1, cost);
    if (ways >> SOUTH_EAST & 1)
        jump_aslant(jps, at, 1, 1, cost);
    if (ways >> SOUTH_WEST & 1)
        jump_aslant(jps, at, -1, 1, cost);
    if (ways >> NORTH_WEST & 1)
        jump_aslant(jps, at, -1, -1, cost);
}

static bool finish(const struct jps *jps, node_id goal) {
    maze_search *search = jps->search;
    node_list *chain = &search->layers[0];
    chain->count = 0;
    for (node_id node = goal; node != NO_NODE; node = slot_for(&jps->table, node)->parent)
        if (!LIST_PUSH(&search->pool, chain, node))
            return false;
    for (size_t i = chain->count - 1; i > 0; i--) {
        const maze_point from = grid_point(&search->space.grid, chain->items[i]);
        const maze_point to = grid_point(&search->space.grid, chain->items[i - 1]);
        if (!path_push_bend(&search->path, to.x - from.x, to.y - from.y, true))
            return false;
    }
    search->outcome = MAZE_SOLVED;
    return true;
}

static bool begin(struct jps *jps, maze_search *search) {
    enum { FIRST_BITS = 9 };
    const maze_guide *guide = guide_in_use(search);
    jps->search = search;
    if (guide && guide->map.columns.bits) {
        jps->map = guide->map;
    } else {
        grid_release_bitmap(&search->pool, jps->own_map.columns.bits);
        jps->own_map = (struct crossed){.rows = search->space.grid};
        if (!crossed_complete(&jps->own_map, &search->pool))
            return false;
        jps->map = jps->own_map;
    }
    for (way_id way = NORTH; way <= WEST; way++)
        jps->leads[way] = guide && search->goals.count == 1 ? guide->leads[way] : NULL;
    jps->goals.count = 0;
    for (size_t i = 0; i < search->goals.count; i++)
        if (!LIST_PUSH(&search->pool, &jps->goals,
                       crossed_node_at(&jps->map, grid_point(&jps->map.rows, search->goals.items[i]))))
            return false;
    estimate_set_up(&jps->estimate, &search->space, HEURISTIC_OCTILE, search->goals.items,
                    search->goals.count);
    jps->estimate.scale = 1; /* it counts length, whatever the one price is */
    jps->used = 0;
    jps->from = NO_NODE;
    jps->failed = false;
    return clear_table(&search->pool, &jps->table, FIRST_BITS);
}

const char *jps_objection(const maze_search *search) {
    const struct space *space = &search->space;
    if (!space_is_flat(space))
        return "needs a flat grid whose walls are cells";
    if (space->rules.turn_cost > 0)
        return "cannot count --turn-cost";
    if (!space->diagonals)
        return "needs --moves=8";
    if (space->rules.corners != MAZE_CUT_NEVER)
        return "needs --cut-corners=never";
    return space->grid.cheapest == space->grid.dearest ? NULL : "needs every cell to cost the same";
}

bool solve_by_jps(maze_search *search) {
    enum { USUAL_DETOUR = 64 };
    if (!search->jps)
        search->jps = pool_zeroed(&search->pool, 1, sizeof *search->jps);
    struct jps *jps = search->jps;
    if (!jps || !begin(jps, search))
        return false;
    const node_id start = search->starts.items[0];
    struct frontier *frontier = &search->frontiers[0];
    frontier_reset(frontier, &search->pool, estimate_from(&jps->estimate, &search->space, SHAPE_FLAT, start),
                   USUAL_DETOUR);
    reach(jps, start, MOVE_COUNT, 0);

    struct entry entry;
    enum pop pop = POP_FAILED;
    while (!jps->failed && (pop = frontier_pop(frontier, &entry)) == POP_DONE) {
        const double cost = slot_for(&jps->table, entry.node)->cost;
        if (entry.key > cost + estimate_from(&jps->estimate, &search->space, SHAPE_FLAT, entry.node))
            continue; /* it has been reached more cheaply since */
        search->expanded++;
        search_report(search, SHAPE_ANY, MAZE_EVENT_EXPLORED, entry.node, cost * search->space.cheapest);
        if (search_is_goal(search, entry.node))
            return finish(jps, entry.node);
        expand(jps, entry.node, entry.way, cost);
    }
    return pop == POP_EMPTY;
}

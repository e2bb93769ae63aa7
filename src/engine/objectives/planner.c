/* Puts the objectives in the cheapest order, by A* over the key graph. A state is a vertex together with the
 * progress made so far, and bound.c gives the heuristic. */
#include "engine/objectives/objectives.h"

#include "base/limits.h"

struct plan_state {
    uint32_t vertex;
    struct progress progress;
    uint32_t parent, edge; /* the state and the edge by which it was reached most cheaply */
    double cost;
};

/* The first state is at the source. No edge leads back there, so in the hash table 0 can mean
 * an empty slot. */
enum { FIRST_STATE = 0 };

struct planner {
    struct key_graph *graph;
    struct route_bound bound;
    bool wants_every_route;
    key_set tracked; /* other keys are left out of states, and their doors count as open */

    LIST(struct plan_state) states;
    LIST(uint32_t) slots; /* a hash table of the states; its size is a power of two */
    struct frontier frontier;
    size_t most_states;
    bool is_over_budget;
    double best;   /* the cost of the cheapest route so far */
    uint32_t last; /* the last state of that route */
};

/* The search. */

/* The slot that holds a state's index, or else the empty slot where it belongs. */
static uint32_t *slot_of(const struct planner *planner, uint32_t vertex, struct progress progress) {
    const uint64_t pickups = ((uint64_t)progress.keys << MOST_ITEMS | progress.items) * HASH_MULTIPLIER;
    const uint64_t hash =
        (pickups ^ pickups >> 32 ^ ((uint64_t)progress.vias << 32 | vertex)) * HASH_MULTIPLIER;
    for (size_t i = (size_t)(hash >> 40);; i++) {
        uint32_t *slot = &planner->slots.items[i & (planner->slots.count - 1)];
        const struct plan_state *state = &planner->states.items[*slot];
        if (!*slot || (state->vertex == vertex && is_same_progress(state->progress, progress)))
            return slot;
    }
}

static bool resize_table(struct planner *planner, size_t size) {
    if (!LIST_RESERVE(planner->graph->pool, &planner->slots, size))
        return false;
    memset(planner->slots.items, 0, size * sizeof *planner->slots.items);
    planner->slots.count = size;
    for (uint32_t i = FIRST_STATE + 1; i < planner->states.count; i++)
        *slot_of(planner, planner->states.items[i].vertex, planner->states.items[i].progress) = i;
    return true;
}

/* Sets *to to the state that an edge leads to. Returns false if the edge needs a key that the state lacks. */
static bool take_edge(const struct planner *planner, uint32_t from, uint32_t index, struct plan_state *to) {
    const struct plan_state *state = &planner->states.items[from];
    const struct key_edge *edge = &planner->graph->edges.items[index];
    const struct key_vertex *vertex = &planner->graph->vertices.items[edge->to];
    *to = (struct plan_state){
        edge->to, progress_after(planner->graph->puzzle, state->progress, vertex->cell, vertex->pickups),
        from, index, state->cost + edge->cost};
    to->progress.keys &= planner->tracked;
    return !(edge->keys & planner->tracked & ~state->progress.keys);
}

/* Many orders may cost the same, and plain A* would try them all. Weighting the bound very slightly makes it
 * follow one order to the end. The weight is too small to change which order is the cheapest. */
#define TIE_BREAKING_WEIGHT (1 + 0x1p-42)

static double key_of(const struct planner *planner, const struct plan_state *state) {
    const double bound = route_bound_from(&planner->bound, state->vertex, state->progress);
    return state->cost + (planner->wants_every_route ? bound : bound * TIE_BREAKING_WEIGHT);
}

/* States with a greater key can neither tie with the best route nor keep within the limit. */
static double most_key(const struct planner *planner) {
    return fmin(with_slack(planner->best), with_slack(planner->graph->rules.limit));
}

/* The bound is admissible but not consistent, so a state that is reached more cheaply is queued again. */
static bool offer(struct planner *planner, struct plan_state state) {
    uint32_t *slot = slot_of(planner, state.vertex, state.progress);
    if (*slot && planner->states.items[*slot].cost <= state.cost)
        return true;
    const double key = key_of(planner, &state);
    if (!isfinite(key) || key > most_key(planner))
        return true;
    const uint32_t index = *slot ? *slot : (uint32_t)planner->states.count;
    if (!*slot && !LIST_PUSH(planner->graph->pool, &planner->states, state))
        return false;
    planner->states.items[index] = state;
    *slot = index;
    return frontier_push(&planner->frontier, (struct entry){key, index, state.edge}) &&
           (2 * planner->states.count < planner->slots.count ||
            resize_table(planner, 2 * planner->slots.count));
}

/* The cost of the whole route if it goes from this state to a goal. It is infinite if objectives remain. */
static double finished_cost(const struct planner *planner, const struct plan_state *state) {
    return has_done(state->progress, planner->bound.required)
               ? state->cost + planner->graph->vertices.items[state->vertex].finish
               : (double)INFINITY;
}

static bool expand(struct planner *planner, uint32_t index) {
    const struct key_vertex *vertex = &planner->graph->vertices.items[planner->states.items[index].vertex];
    const double cost = finished_cost(planner, &planner->states.items[index]);
    if (cost < planner->best && cost <= planner->graph->rules.limit) {
        planner->best = cost;
        planner->last = index;
    }
    planner->graph->expanded++;
    struct plan_state next;
    for (uint32_t edge = vertex->first_edge; edge < vertex->end_edge; edge++)
        if (take_edge(planner, index, edge, &next) && !offer(planner, next))
            return false;
    return true;
}

/* Runs A* from the start, and gives up if it makes more than `most_states` states. */
static bool search_within_budget(struct planner *planner) {
    enum { FIRST_SLOTS = 64 };
    planner->states.count = 0;
    planner->best = (double)INFINITY;
    planner->is_over_budget = false;
    frontier_reset(&planner->frontier, planner->graph->pool, 0, (struct key_steps){0, 0});
    if (!LIST_PUSH(planner->graph->pool, &planner->states, (struct plan_state){.vertex = SOURCE_VERTEX}) ||
        !resize_table(planner, FIRST_SLOTS) || !expand(planner, FIRST_STATE))
        return false;
    for (struct entry entry;;) {
        const enum pop pop = frontier_pop(&planner->frontier, &entry);
        if (pop != POP_DONE)
            return pop == POP_EMPTY;
        if (planner->wants_every_route ? entry.key > most_key(planner) : entry.key >= planner->best)
            return true;
        planner->is_over_budget = planner->states.count > planner->most_states;
        if (planner->is_over_budget)
            return true;
        const bool is_stale = planner->states.items[entry.node].edge != entry.way;
        if (!is_stale && !expand(planner, entry.node))
            return false;
    }
}

/* A larger table gives a tighter bound but takes longer to make. So the search is tried with each size in
 * turn, for about as long as the next size would take to make. */
static bool search(struct planner *planner) {
    static const struct {
        unsigned tabulated;
        size_t most_states;
    } stages[] = {{10, 1 << 11}, {13, 1 << 14}, {16, 1 << 18}, {MOST_TABULATED, MOST_STATES}};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        if (stages[i].tabulated < planner->bound.tabulated)
            continue;
        const bool is_last = stages[i].tabulated >= MIN(planner->bound.objective_count, MOST_TABULATED);
        planner->most_states = is_last ? MOST_STATES : stages[i].most_states;
        if (!route_bound_tighten(&planner->bound, stages[i].tabulated) || !search_within_budget(planner))
            return false;
        if (!planner->is_over_budget || is_last)
            break;
    }
    return !planner->is_over_budget ||
           FAIL(planner->graph->pool->error, MAZE_OVER_LIMIT,
                "finding %s of the keys and items would take more than the limit of %d states",
                planner->wants_every_route ? "every cheapest order" : "the cheapest order", MOST_STATES);
}

/* Returns NULL when memory runs out. */
static struct planner *new_planner(struct key_graph *graph) {
    struct planner *planner = pool_zeroed(graph->pool, 1, sizeof *planner);
    if (!planner || !route_bound_set_up(&planner->bound, graph))
        return NULL;
    planner->graph = graph;
    planner->tracked = planner->bound.required.keys;
    return planner;
}

/* One cheapest route. */

/* Walks the route that was found, now with every key tracked, and lists its stops. Sets *missing to the keys
 * that it needed and did not hold. */
static bool follow_route(const struct planner *planner, node_list *stops, key_set *missing) {
    const struct key_graph *graph = planner->graph;
    LIST(uint32_t) edges = {0};
    for (uint32_t i = planner->last; i != FIRST_STATE; i = planner->states.items[i].parent)
        if (!LIST_PUSH(graph->pool, &edges, planner->states.items[i].edge))
            return false;
    struct progress progress = {0, 0, 0};
    *missing = 0;
    stops->count = 0;
    while (edges.count) {
        const struct key_edge *edge = &graph->edges.items[edges.items[--edges.count]];
        const struct key_vertex *vertex = &graph->vertices.items[edge->to];
        const struct progress after = progress_after(graph->puzzle, progress, vertex->cell, vertex->pickups);
        *missing |= edge->keys & ~progress.keys;
        if (!is_same_progress(progress, after) && !LIST_PUSH(graph->pool, stops, vertex->node))
            return false;
        progress = after;
    }
    pool_release(graph->pool, edges.items);
    return true;
}

/* Each tracked key may double the number of states, and most keys open no door on the best route. So a key is
 * tracked only once a planned route has gone through its door without it, and the route is planned again. */
bool plan_route(struct key_graph *graph, node_list *stops, bool *is_found) {
    struct planner *planner = new_planner(graph);
    *is_found = false;
    if (!planner)
        return false;
    for (key_set missing = 0; planner->bound.is_possible && !*is_found; planner->tracked |= missing) {
        if (!search(planner))
            return false;
        if (!isfinite(planner->best))
            return true;
        if (!follow_route(planner, stops, &missing))
            return false;
        *is_found = !missing;
    }
    return true;
}

/* Every cheapest route. */

/* The state that an edge leads to from another. It is 0 if the edge is locked, or if the search pruned that
 * state as too dear. */
static uint32_t state_after(const struct planner *planner, uint32_t from, uint32_t edge) {
    struct plan_state next;
    return take_edge(planner, from, edge, &next) ? *slot_of(planner, next.vertex, next.progress) : 0;
}

static struct sum finished_sum(const struct planner *planner, const struct sum *sums, uint32_t index) {
    const struct plan_state *state = &planner->states.items[index];
    return isfinite(finished_cost(planner, state)) && isfinite(sums[index].rounded)
               ? sum_add(sums[index], planner->graph->vertices.items[state->vertex].finish_sum)
               : NO_SUM;
}

/* Works out the cost of each state again as an exact sum, by Bellman-Ford, and returns the cost of the
 * cheapest route. */
static struct sum add_up_states(const struct planner *planner, struct sum *sums) {
    const struct key_graph *graph = planner->graph;
    struct sum best = NO_SUM;
    for (uint32_t i = 0; i < planner->states.count; i++)
        sums[i] = i == FIRST_STATE ? sum_of(0) : NO_SUM;
    for (bool has_fallen = true; has_fallen;) {
        has_fallen = false;
        for (uint32_t i = 0; i < planner->states.count; i++) {
            const struct key_vertex *vertex = &graph->vertices.items[planner->states.items[i].vertex];
            for (uint32_t edge = vertex->first_edge; edge < vertex->end_edge && isfinite(sums[i].rounded);
                 edge++) {
                const uint32_t to = state_after(planner, i, edge);
                const struct sum sum = sum_add(sums[i], graph->edges.items[edge].sum);
                if (to && !sum_ties(sums[to], sum)) {
                    sums[to] = sum;
                    has_fallen = true;
                }
            }
            best = sum_min(best, finished_sum(planner, sums, i));
        }
    }
    return best;
}

/* Marks each edge that leads from this state, at the least cost, to a state on a cheapest route. Returns
 * whether there was any. */
static bool mark_edges_from(struct planner *planner, uint32_t index, const struct sum *sums,
                            const bool *is_on_route) {
    const struct key_vertex *vertex = &planner->graph->vertices.items[planner->states.items[index].vertex];
    bool leads_on = false;
    for (uint32_t i = vertex->first_edge; i < vertex->end_edge; i++) {
        struct key_edge *edge = &planner->graph->edges.items[i];
        const uint32_t to = state_after(planner, index, i);
        if (to && is_on_route[to] && sum_ties(sum_add(sums[index], edge->sum), sums[to]))
            edge->is_used = leads_on = true;
    }
    return leads_on;
}

bool plan_every_route(struct key_graph *graph) {
    struct planner *planner = new_planner(graph);
    if (!planner)
        return false;
    assert(planner->bound.is_possible);
    planner->wants_every_route = true;
    for (const struct key_edge *edge = graph->edges.items; edge != LIST_END(&graph->edges); edge++)
        planner->tracked |= edge->keys;
    if (!search(planner))
        return false;
    bool *is_on_route = pool_zeroed(graph->pool, planner->states.count, sizeof *is_on_route);
    struct sum *sums = pool_alloc(graph->pool, planner->states.count, sizeof *sums);
    if (!is_on_route || !sums)
        return false;
    const struct sum best = add_up_states(planner, sums);
    /* Work backward from the states that finish at the best cost, until no more states join them. */
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t i = (uint32_t)planner->states.count; i--;) {
            const bool finishes = sum_ties(finished_sum(planner, sums, i), best);
            graph->vertices.items[planner->states.items[i].vertex].is_finish_used |= finishes;
            if ((mark_edges_from(planner, i, sums, is_on_route) || finishes) && !is_on_route[i])
                is_on_route[i] = has_grown = true;
        }
    }
    return true;
}

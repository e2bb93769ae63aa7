#include "engine/errands/planner.h"

#include "base/limits.h"
#include "engine/errands/spanning.h"
#include "engine/errands/table.h"
#include "engine/rules.h"

struct state {
    uint32_t place;
    struct progress progress;
    uint32_t parent, road; /* by which it was reached most cheaply */
    double cost;
};

/* State 0 is the departure. No road leads back to it, so in the table of states 0 can mean none. */
enum { FIRST_STATE = 0 };

struct planner {
    struct atlas *atlas;
    struct chores chores;
    struct tour tour;
    struct table table;
    struct spanning spanning;
    bool wants_every_route;
    key_set tracked; /* the other keys are left out of states, and their doors are taken to be open */

    LIST(struct state) states;
    LIST(uint32_t) slots; /* a hash table of the states; its size is a power of two */
    struct frontier frontier;
    size_t most_states;
    bool is_over_budget;
    double best;   /* the cost of the cheapest route so far */
    uint32_t last; /* and its last state */
};

static uint32_t *slot_of(const struct planner *planner, uint32_t place, struct progress progress) {
    const uint64_t odd = 0x9e3779b97f4a7c15U;
    const uint64_t things = ((uint64_t)progress.keys << MOST_ITEMS | progress.items) * odd;
    const uint64_t hash = (things ^ things >> 32 ^ ((uint64_t)progress.vias << 32 | place)) * odd;
    for (size_t i = (size_t)(hash >> 40);; i++) {
        uint32_t *slot = &planner->slots.items[i & (planner->slots.count - 1)];
        const struct state *state = &planner->states.items[*slot];
        if (!*slot || (state->place == place && is_same_progress(state->progress, progress)))
            return slot;
    }
}

static bool resize_table(struct planner *planner, size_t size) {
    if (!LIST_RESERVE(planner->atlas->pool, &planner->slots, size))
        return false;
    memset(planner->slots.items, 0, size * sizeof *planner->slots.items);
    planner->slots.count = size;
    for (uint32_t i = FIRST_STATE + 1; i < planner->states.count; i++)
        *slot_of(planner, planner->states.items[i].place, planner->states.items[i].progress) = i;
    return true;
}

/* Sets where a road leads from a state. False if the road is shut. */
static bool take_road(const struct planner *planner, uint32_t from, uint32_t index, struct state *to) {
    const struct state *state = &planner->states.items[from];
    const struct road *road = &planner->atlas->roads.items[index];
    const struct landing *place = &planner->atlas->places.items[road->to];
    *to = (struct state){road->to,
                         progress_after(planner->atlas->puzzle, state->progress, place->cell, place->things),
                         from, index, state->cost + road->cost};
    to->progress.keys &= planner->tracked;
    return !(road->keys & planner->tracked & ~state->progress.keys);
}

/* The least that the rest of a route can cost. */
static double bound_from(struct planner *planner, const struct state *state) {
    const city_set left = tour_left(&planner->tour, state->progress);
    double bound = table_bound(&planner->table, state->place, left);
    if (left >> planner->table.count && isfinite(bound))
        bound = fmax(bound, spanning_bound(&planner->spanning, state->place, left));
    if (state->progress.vias == planner->chores.all.vias)
        return bound;
    const struct chore *via = &planner->chores.list.items[state->progress.vias];
    return fmax(bound, via->distances[state->place] + via->onward);
}

/* Many orders may cost the same. Counting what lies ahead a hair dearer follows one of them to its end, where
 * A* would otherwise try them all. The hair is too fine to change which order is the cheapest. */
static double key_of(struct planner *planner, const struct state *state) {
    const double bound = bound_from(planner, state);
    return state->cost + (planner->wants_every_route ? bound : bound * (1 + 0x1p-42));
}

static double most_key(const struct planner *planner) {
    return fmin(with_slack(planner->best), with_slack(planner->atlas->terms.limit));
}

/* The bound may fall by more than a road costs, so a state that is reached more cheaply waits again. */
static bool offer(struct planner *planner, struct state state) {
    uint32_t *slot = slot_of(planner, state.place, state.progress);
    if (*slot && planner->states.items[*slot].cost <= state.cost)
        return true;
    const double key = key_of(planner, &state);
    if (!isfinite(key) || key > most_key(planner))
        return true;
    const uint32_t index = *slot ? *slot : (uint32_t)planner->states.count;
    if (!*slot && !LIST_PUSH(planner->atlas->pool, &planner->states, state))
        return false;
    planner->states.items[index] = state;
    *slot = index;
    return frontier_push(&planner->frontier, (struct entry){key, index, state.road}) &&
           (2 * planner->states.count < planner->slots.count ||
            resize_table(planner, 2 * planner->slots.count));
}

/* The cost of the whole route if it finishes from this state, which is infinite if it may not. */
static double finished_cost(const struct planner *planner, const struct state *state) {
    return has_done(state->progress, planner->chores.all)
               ? state->cost + planner->atlas->places.items[state->place].finish
               : (double)INFINITY;
}

static bool expand(struct planner *planner, uint32_t index) {
    const struct landing *place = &planner->atlas->places.items[planner->states.items[index].place];
    const double cost = finished_cost(planner, &planner->states.items[index]);
    if (cost < planner->best && cost <= planner->atlas->terms.limit) {
        planner->best = cost;
        planner->last = index;
    }
    planner->atlas->expanded++;
    struct state next;
    for (uint32_t road = place->first_road; road < place->end_road; road++)
        if (take_road(planner, index, road, &next) && !offer(planner, next))
            return false;
    return true;
}

static bool search_within_budget(struct planner *planner) {
    enum { FIRST_SLOTS = 64 };
    planner->states.count = 0;
    planner->best = (double)INFINITY;
    planner->is_over_budget = false;
    frontier_reset(&planner->frontier, planner->atlas->pool, 0, (struct key_steps){0, 0});
    if (!LIST_PUSH(planner->atlas->pool, &planner->states, (struct state){.place = DEPARTURE}) ||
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
        const bool is_stale = planner->states.items[entry.node].road != entry.way;
        if (!is_stale && !expand(planner, entry.node))
            return false;
    }
}

/* A larger table makes a better bound. Each is tried for about as long as the next would take to make. */
static bool search(struct planner *planner) {
    static const struct {
        unsigned tabulated;
        size_t most_states;
    } stages[] = {{10, 1 << 11}, {13, 1 << 14}, {16, 1 << 18}, {MOST_TABULATED, MOST_STATES}};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        if (stages[i].tabulated < planner->table.count)
            continue;
        const bool is_last = stages[i].tabulated >= MIN(planner->tour.count, MOST_TABULATED);
        planner->most_states = is_last ? MOST_STATES : stages[i].most_states;
        if (!table_grow(&planner->table, stages[i].tabulated))
            return false;
        if (planner->tour.count > planner->table.count)
            spanning_set_up(&planner->spanning, &planner->tour);
        if (!search_within_budget(planner))
            return false;
        if (!planner->is_over_budget || is_last)
            break;
    }
    return !planner->is_over_budget ||
           FAIL(planner->atlas->pool->error, MAZE_OVER_LIMIT,
                "finding %s of the keys and items would take more than the limit of %d states",
                planner->wants_every_route ? "every cheapest order" : "the cheapest order", MOST_STATES);
}

/* NULL when memory runs out. */
static struct planner *new_planner(struct atlas *atlas) {
    struct planner *planner = pool_zeroed(atlas->pool, 1, sizeof *planner);
    if (!planner || !chores_find(&planner->chores, atlas))
        return NULL;
    planner->atlas = atlas;
    planner->tracked = planner->chores.all.keys;
    planner->table.tour = &planner->tour;
    if (planner->chores.are_possible)
        tour_set_up(&planner->tour, atlas, &planner->chores);
    return planner;
}

/* Walks the route that was found, with all its keys, and lists its stops. Sets *missing to the keys of any
 * doors that it passed without them. */
static bool follow_route(const struct planner *planner, node_list *stops, key_set *missing) {
    const struct atlas *atlas = planner->atlas;
    LIST(uint32_t) roads = {0};
    for (uint32_t i = planner->last; i != FIRST_STATE; i = planner->states.items[i].parent)
        if (!LIST_PUSH(atlas->pool, &roads, planner->states.items[i].road))
            return false;
    struct progress progress = {0, 0, 0};
    *missing = 0;
    stops->count = 0;
    while (roads.count) {
        const struct road *road = &atlas->roads.items[roads.items[--roads.count]];
        const struct landing *place = &atlas->places.items[road->to];
        const struct progress after = progress_after(atlas->puzzle, progress, place->cell, place->things);
        *missing |= road->keys & ~progress.keys;
        if (!is_same_progress(progress, after) && !LIST_PUSH(atlas->pool, stops, place->node))
            return false;
        progress = after;
    }
    pool_release(atlas->pool, roads.items);
    return true;
}

/* Each key that is tracked may double the states, and most open no door on the best route. So a key is
 * tracked only once a route has cheated at its door. */
bool plan_route(struct atlas *atlas, node_list *stops, bool *is_found) {
    struct planner *planner = new_planner(atlas);
    *is_found = false;
    if (!planner)
        return false;
    for (key_set missing = 0; planner->chores.are_possible && !*is_found; planner->tracked |= missing) {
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

/* The state that a road leads to from another; 0 if it is shut, or leads where no cheap route goes. */
static uint32_t state_after(const struct planner *planner, uint32_t from, uint32_t road) {
    struct state next;
    return take_road(planner, from, road, &next) ? *slot_of(planner, next.place, next.progress) : 0;
}

static struct sum finished_sum(const struct planner *planner, const struct sum *sums, uint32_t index) {
    const struct state *state = &planner->states.items[index];
    return isfinite(finished_cost(planner, state)) && isfinite(sums[index].rounded)
               ? sum_add(sums[index], planner->atlas->places.items[state->place].finish_sum)
               : NO_SUM;
}

/* Finds the cost of each state again, as a sum that can tell ties, and returns that of the cheapest route. */
static struct sum add_up_states(const struct planner *planner, struct sum *sums) {
    const struct atlas *atlas = planner->atlas;
    struct sum best = NO_SUM;
    for (uint32_t i = 0; i < planner->states.count; i++)
        sums[i] = i == FIRST_STATE ? sum_of(0) : NO_SUM;
    for (bool has_fallen = true; has_fallen;) {
        has_fallen = false;
        for (uint32_t i = 0; i < planner->states.count; i++) {
            const struct landing *place = &atlas->places.items[planner->states.items[i].place];
            for (uint32_t road = place->first_road; road < place->end_road && isfinite(sums[i].rounded);
                 road++) {
                const uint32_t to = state_after(planner, i, road);
                const struct sum sum = sum_add(sums[i], atlas->roads.items[road].sum);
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

/* Whether a road from this state leads, at no loss, to one that is on a cheapest route. It marks those that
 * do. */
static bool mark_roads_from(struct planner *planner, uint32_t index, const struct sum *sums,
                            const bool *is_on_route) {
    const struct landing *place = &planner->atlas->places.items[planner->states.items[index].place];
    bool leads_on = false;
    for (uint32_t i = place->first_road; i < place->end_road; i++) {
        struct road *road = &planner->atlas->roads.items[i];
        const uint32_t to = state_after(planner, index, i);
        if (to && is_on_route[to] && sum_ties(sum_add(sums[index], road->sum), sums[to]))
            road->is_used = leads_on = true;
    }
    return leads_on;
}

bool plan_every_route(struct atlas *atlas) {
    struct planner *planner = new_planner(atlas);
    if (!planner)
        return false;
    assert(planner->chores.are_possible);
    planner->wants_every_route = true;
    for (const struct road *road = atlas->roads.items; road != LIST_END(&atlas->roads); road++)
        planner->tracked |= road->keys;
    if (!search(planner))
        return false;
    bool *is_on_route = pool_zeroed(atlas->pool, planner->states.count, sizeof *is_on_route);
    struct sum *sums = pool_alloc(atlas->pool, planner->states.count, sizeof *sums);
    if (!is_on_route || !sums)
        return false;
    const struct sum best = add_up_states(planner, sums);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t i = (uint32_t)planner->states.count; i--;) {
            const bool finishes = sum_ties(finished_sum(planner, sums, i), best);
            atlas->places.items[planner->states.items[i].place].is_finish_used |= finishes;
            if ((mark_roads_from(planner, i, sums, is_on_route) || finishes) && !is_on_route[i])
                is_on_route[i] = has_grown = true;
        }
    }
    return true;
}

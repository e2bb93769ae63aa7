/* A lower bound on the cost of finishing a route, for the planner's A*.
 *
 * The objectives are what every route must do: collect the items, pass the vias, and fetch each key that is
 * asked for or that something else cannot be reached without. Treating every door as open, but keeping the
 * order that keys force, leaves a travelling salesman's tour with a stop for each objective. The tour costs
 * no more than the real route. Even a tour is too slow to solve from every state, so it is bounded in turn,
 * by the greater of a Held-Karp table and a spanning tree. */
#include "engine/objectives/objectives.h"

/* The objectives. */

struct objective {
    struct progress requirement; /* one key, one item, or the number of vias that have then been passed */
    key_set after;               /* the keys without which it cannot be reached */
    /* These costs are as if every door were open. */
    double *distances; /* to it from each vertex */
    double finish;     /* from it to a goal */
    double onward;     /* for a via: from it to a goal through the later vias */
};

struct objective_list {
    struct progress all;         /* the progress once every one is done */
    LIST(struct objective) list; /* the vias come first, in order */
    double *finishes;            /* the cost from each vertex to a goal, as if every door were open */
};

/* A key may lie on several cells, and a cell may have several vertices. */
static inline bool is_met_at(const struct objective *objective, const struct key_graph *graph,
                             size_t vertex) {
    const struct key_vertex *at = &graph->vertices.items[vertex];
    return objective->requirement.vias
               ? graph->puzzle->vias.items[objective->requirement.vias - 1] == at->cell
               : has_done(at->pickups, objective->requirement);
}

/* Whether every route does the first objective before the second. */
static inline bool must_precede(const struct objective *first, const struct objective *second) {
    return first->requirement.keys & second->after ||
           (first->requirement.vias && first->requirement.vias < second->requirement.vias);
}

/* Finds the vertices that can be reached without the `unused` keys. It never asks whether a route could come
 * back from fetching a key, so with one-way moves it may find too many vertices, but never too few. */
static void find_reach(const struct key_graph *graph, key_set unused, bool *is_reached) {
    memset(is_reached, 0, graph->vertices.count * sizeof *is_reached);
    is_reached[SOURCE_VERTEX] = true;
    key_set held = 0;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (const struct key_edge *edge = graph->edges.items; edge != LIST_END(&graph->edges); edge++) {
            if (!is_reached[edge->from] || is_reached[edge->to] || edge->keys & ~held)
                continue;
            is_reached[edge->to] = has_grown = true;
            held |= graph->vertices.items[edge->to].pickups.keys & ~unused;
        }
    }
}

static bool can_do(const struct key_graph *graph, const struct objective *objective, const bool *is_reached) {
    for (size_t vertex = 0; vertex < graph->vertices.count; vertex++)
        if (is_reached[vertex] && is_met_at(objective, graph, vertex))
            return true;
    return false;
}

static bool can_do_all(const struct objective_list *objectives, const struct key_graph *graph,
                       const bool *is_reached) {
    bool can = false;
    for (size_t vertex = 0; vertex < graph->vertices.count; vertex++)
        can |= is_reached[vertex] && isfinite(graph->vertices.items[vertex].finish);
    for (size_t i = 0; i < objectives->list.count && can; i++)
        can = can_do(graph, &objectives->list.items[i], is_reached);
    return can;
}

static bool add_objective(struct objective_list *objectives, const struct key_graph *graph,
                          struct progress requirement) {
    objectives->all.keys |= requirement.keys;
    objectives->all.items |= requirement.items;
    objectives->all.vias = MAX(objectives->all.vias, requirement.vias);
    return LIST_PUSH(graph->pool, &objectives->list, (struct objective){.requirement = requirement});
}

/* Adds what the user asked for: the vias, the items and, if there is no goal, every key. */
static bool add_given_objectives(struct objective_list *objectives, const struct key_graph *graph) {
    const struct puzzle *puzzle = graph->puzzle;
    for (uint32_t i = 0; i < puzzle->vias.count; i++)
        if (!add_objective(objectives, graph, (struct progress){.vias = i + 1}))
            return false;
    for (uint32_t i = 0; i < puzzle->items.count; i++)
        if (!add_objective(objectives, graph, (struct progress){.items = 1U << i}))
            return false;
    for (key_set keys = graph->problem->goals.count ? 0 : puzzle_keys(puzzle); keys; keys &= keys - 1)
        if (!add_objective(objectives, graph, (struct progress){.keys = 1U << lowest_bit(keys)}))
            return false;
    return true;
}

/* Adds each key without which the other objectives cannot all be done, and then notes which keys each
 * objective must come after. A key that only opens the way to a needed key is found to be needed too. */
static bool add_needed_keys(struct objective_list *objectives, const struct key_graph *graph,
                            bool *is_reached) {
    for (key_set keys = puzzle_keys(graph->puzzle) & ~objectives->all.keys; keys; keys &= keys - 1) {
        const key_set key = 1U << lowest_bit(keys);
        find_reach(graph, key, is_reached);
        if (!can_do_all(objectives, graph, is_reached) &&
            !add_objective(objectives, graph, (struct progress){.keys = key}))
            return false;
    }
    for (key_set keys = objectives->all.keys; keys; keys &= keys - 1) {
        const key_set key = 1U << lowest_bit(keys);
        find_reach(graph, key, is_reached);
        for (struct objective *objective = objectives->list.items; objective != LIST_END(&objectives->list);
             objective++)
            objective->after |= can_do(graph, objective, is_reached) ? 0 : key;
    }
    return true;
}

/* Returns the cost from each vertex to an objective or, if that is NULL, to a goal; or NULL when memory runs
 * out. This is the Bellman-Ford algorithm. The graph is small and is numbered outward from the start, so
 * passes in alternate directions soon settle. */
static double *measure_to(const struct key_graph *graph, const struct objective *objective) {
    double *distances = pool_alloc(graph->pool, graph->vertices.count, sizeof *distances);
    if (!distances)
        return NULL;
    for (size_t vertex = 0; vertex < graph->vertices.count; vertex++) {
        if (objective)
            distances[vertex] = is_met_at(objective, graph, vertex) ? 0 : (double)INFINITY;
        else
            distances[vertex] = graph->vertices.items[vertex].finish;
    }
    for (bool has_fallen = true, is_forward = false; has_fallen; is_forward = !is_forward) {
        has_fallen = false;
        for (size_t i = 0; i < graph->edges.count; i++) {
            const struct key_edge *edge = &graph->edges.items[is_forward ? i : graph->edges.count - 1 - i];
            if (distances[edge->to] + edge->cost < distances[edge->from]) {
                distances[edge->from] = distances[edge->to] + edge->cost;
                has_fallen = true;
            }
        }
    }
    return distances;
}

/* Given a cost for each vertex, returns the least among the vertices where an objective is met. */
static double least_cost_at(const struct objective *objective, const struct key_graph *graph,
                            const double *costs) {
    double least = (double)INFINITY;
    for (size_t vertex = 0; vertex < graph->vertices.count; vertex++)
        if (costs[vertex] < least && is_met_at(objective, graph, vertex))
            least = costs[vertex];
    return least;
}

static bool measure_objectives(struct objective_list *objectives, const struct key_graph *graph) {
    objectives->finishes = measure_to(graph, NULL);
    for (size_t i = objectives->list.count; objectives->finishes && i--;) {
        struct objective *objective = &objectives->list.items[i];
        objective->distances = measure_to(graph, objective);
        if (!objective->distances)
            return false;
        objective->finish = least_cost_at(objective, graph, objectives->finishes);
        objective->onward =
            i + 1 < objectives->all.vias
                ? least_cost_at(objective, graph, objective[1].distances) + objective[1].onward
                : objective->finish;
    }
    return objectives->finishes != NULL;
}

/* Sets *is_possible to false if some objective, or every goal, is out of reach. */
static bool find_objectives(struct objective_list *objectives, const struct key_graph *graph,
                            bool *is_possible) {
    bool *is_reached = pool_alloc(graph->pool, graph->vertices.count, sizeof *is_reached);
    if (!is_reached || !add_given_objectives(objectives, graph))
        return false;
    find_reach(graph, 0, is_reached);
    *is_possible = can_do_all(objectives, graph, is_reached);
    return !*is_possible ||
           (add_needed_keys(objectives, graph, is_reached) && measure_objectives(objectives, graph));
}

/* The tour. */

/* A set of stops is one word. All keys and items fit, and the earliest vias are left out if they do not. */
enum { MOST_TOUR_STOPS = 64 };

typedef uint64_t stop_set;

static inline stop_set stop_bit(unsigned stop) {
    assert(stop < MOST_TOUR_STOPS);
    return (stop_set)1 << stop; /* NOLINT(clang-analyzer-core.UndefinedBinaryOperatorResult) */
}

struct tour {
    const struct key_graph *graph;
    const struct objective_list *objectives;
    unsigned count;
    const struct objective *stops[MOST_TOUR_STOPS];
    double between[MOST_TOUR_STOPS][MOST_TOUR_STOPS];
    stop_set before[MOST_TOUR_STOPS]; /* for each stop, the stops that must precede it */
};

static void find_order(struct tour *tour) {
    for (unsigned second = 0; second < tour->count; second++) {
        tour->before[second] = 0;
        for (unsigned first = 0; first < tour->count; first++)
            tour->before[second] |=
                must_precede(tour->stops[first], tour->stops[second]) ? stop_bit(first) : 0;
    }
}

static void tour_set_up(struct tour *tour, const struct key_graph *graph,
                        const struct objective_list *objectives) {
    tour->graph = graph;
    tour->objectives = objectives;
    tour->count = (unsigned)MIN(objectives->list.count, MOST_TOUR_STOPS);
    for (unsigned stop = 0; stop < tour->count; stop++)
        tour->stops[stop] = &objectives->list.items[objectives->list.count - 1 - stop];
    for (unsigned from = 0; from < tour->count; from++)
        for (unsigned to = 0; to < tour->count; to++)
            tour->between[from][to] = least_cost_at(tour->stops[from], graph, tour->stops[to]->distances);
    find_order(tour);
}

static void swap_costs(double *one, double *other) {
    const double cost = *one;
    *one = *other;
    *other = cost;
}

/* Gives two stops each other's numbers. */
static void tour_swap(struct tour *tour, unsigned one, unsigned other) {
    const struct objective *objective = tour->stops[one];
    tour->stops[one] = tour->stops[other];
    tour->stops[other] = objective;
    for (unsigned stop = 0; stop < tour->count; stop++)
        swap_costs(&tour->between[one][stop], &tour->between[other][stop]);
    for (unsigned stop = 0; stop < tour->count; stop++)
        swap_costs(&tour->between[stop][one], &tour->between[stop][other]);
    find_order(tour);
}

/* The stops that are still to be visited. */
static stop_set tour_left(const struct tour *tour, struct progress progress) {
    stop_set left = 0;
    for (unsigned stop = 0; stop < tour->count; stop++)
        left |= (stop_set)!has_done(progress, tour->stops[stop]->requirement) << stop;
    return left;
}

/* The Held-Karp table. It has the cheapest order of every subset of the stops that matter most, and respects
 * which stops must precede which. Each other stop adds the least detour that it could cause. */

struct tour_table {
    struct tour *tour;
    unsigned count;  /* it holds the first `count` stops */
    double *costs;   /* from each of those stops, through each set of the others, to a goal */
    double *detours; /* for each vertex, the least detour of each untabulated stop */
};

/* The index of the cost of going on from one stop through a set of others. A stop is never in its own set, so
 * its bit is squeezed out, which halves the table. */
static size_t index_of(const struct tour_table *table, unsigned from, stop_set rest) {
    const stop_set below = stop_bit(from) - 1;
    return (size_t)(stop_bit(table->count - 1) * from | (rest & below) | (rest >> 1 & ~below));
}

static double cost_on_from(const struct tour_table *table, unsigned first, stop_set set) {
    return table->costs[index_of(table, first, set & ~stop_bit(first))];
}

/* Takes `set` to be the tabulated stops that remain, and returns the stops that must precede the visited
 * ones. If the answer overlaps `set`, no route can be in that state, and the table has no entry for it. */
static stop_set before_others(const struct tour_table *table, stop_set set) {
    stop_set before = 0;
    for (stop_set others = ~set & low_bits(table->count); others && !(before & set); others &= others - 1)
        before |= table->tour->before[lowest_bit(others)];
    return before;
}

/* Fills in the cost through a set from each stop that could come just before it. The entries for its subsets
 * must be there already. */
static void tabulate_set(const struct tour_table *table, stop_set set) {
    const struct tour *tour = table->tour;
    const stop_set before = before_others(table, set);
    if (before & set)
        return;
    unsigned firsts[MOST_TABULATED];
    double rests[MOST_TABULATED];
    unsigned count = 0;
    for (stop_set left = set; left; left &= left - 1) {
        if (tour->before[lowest_bit(left)] & set)
            continue;
        firsts[count] = lowest_bit(left);
        rests[count++] = cost_on_from(table, lowest_bit(left), set);
    }
    for (stop_set lasts = ~set & ~before & low_bits(table->count); lasts; lasts &= lasts - 1) {
        const unsigned from = lowest_bit(lasts);
        double least = set ? (double)INFINITY : tour->stops[from]->finish;
        for (unsigned i = 0; i < count; i++) {
            const double cost = tour->between[from][firsts[i]] + rests[i];
            least = MIN(least, cost);
        }
        table->costs[index_of(table, from, set)] = least;
    }
}

static bool tabulate(struct tour_table *table, unsigned count) {
    struct pool *pool = table->tour->graph->pool;
    pool_release(pool, table->costs);
    table->count = count;
    table->costs = pool_alloc(pool, (size_t)count << (count - 1), sizeof *table->costs);
    for (stop_set set = 0; table->costs && set < low_bits(count); set++)
        tabulate_set(table, set);
    return table->costs != NULL;
}

/* In an order of stops, this stands for the source at one end and for the goal
 * at the other. */
enum { TERMINUS = MOST_TOUR_STOPS };

static double leg_cost(const struct tour *tour, unsigned from, unsigned to) {
    if (from == TERMINUS)
        return (to == TERMINUS ? tour->objectives->finishes : tour->stops[to]->distances)[SOURCE_VERTEX];
    return to == TERMINUS ? tour->stops[from]->finish : tour->between[from][to];
}

/* What visiting a stop between two points adds to the cost of going straight between them. It can be
 * negative, since a key may lie on several cells and each leg is measured to the nearest. */
static double detour_of(double there, double on, double direct) {
    return isfinite(there + on) ? there + on - direct : (double)INFINITY;
}

/* An order of the first `count` stops, with TERMINUS at each end. */
struct trip {
    unsigned order[MOST_TABULATED + 2];
    unsigned count;
};

/* Reads the cheapest order of the tabulated stops out of the table. */
static struct trip cheapest_trip(const struct tour_table *table) {
    const struct tour *tour = table->tour;
    struct trip trip = {{TERMINUS}, 0};
    for (stop_set set = low_bits(table->count); set; set &= ~stop_bit(trip.order[trip.count])) {
        unsigned best = lowest_bit(set);
        double least = (double)INFINITY;
        for (stop_set left = set; left; left &= left - 1) {
            const unsigned next = lowest_bit(left);
            if (tour->before[next] & set)
                continue;
            const double cost = leg_cost(tour, trip.order[trip.count], next) + cost_on_from(table, next, set);
            best = cost <= least ? next : best;
            least = fmin(least, cost);
        }
        trip.order[++trip.count] = best;
    }
    trip.order[trip.count + 1] = TERMINUS;
    return trip;
}

/* The cheapest position for one more stop in a trip, which is just after the index `after`. */
struct insertion {
    unsigned stop, after;
    double cost; /* infinite if no position keeps the required order */
};

static struct insertion insertion_of(const struct tour *tour, const struct trip *trip, unsigned stop) {
    struct insertion best = {stop, trip->count, (double)INFINITY};
    bool is_too_late = false;
    for (unsigned i = 0; i <= trip->count; i++) {
        const unsigned from = trip->order[i];
        const unsigned to = trip->order[i + 1];
        if (i > 0 && tour->before[stop] & stop_bit(from))
            best.cost = (double)INFINITY;
        is_too_late |= i > 0 && tour->before[from] & stop_bit(stop);
        const double cost =
            detour_of(leg_cost(tour, from, stop), leg_cost(tour, stop, to), leg_cost(tour, from, to));
        if (cost < best.cost && !is_too_late)
            best = (struct insertion){stop, i, cost};
    }
    return best;
}

/* Farthest insertion: the stop that is dearest to fit into the trip tightens the bound most. It takes the
 * next number, so that the table always holds the first stops. */
static void add_dearest_stop(struct tour *tour, struct trip *trip) {
    struct insertion dearest = insertion_of(tour, trip, trip->count);
    for (unsigned stop = trip->count + 1; stop < tour->count; stop++) {
        const struct insertion insertion = insertion_of(tour, trip, stop);
        dearest = insertion.cost > dearest.cost ? insertion : dearest;
    }
    tour_swap(tour, dearest.stop, trip->count);
    for (unsigned i = trip->count + 1; i > dearest.after; i--)
        trip->order[i + 1] = trip->order[i];
    trip->order[dearest.after + 1] = trip->count++;
}

/* Finds the least that an untabulated stop adds to a route from each vertex. Imagine taking the untabulated
 * stops out of a route, from the highest number down. Each then lies between two points that are stops with
 * lower numbers, the vertex or a goal. So taking it out saves at least the least detour
 * between such points. */
static void measure_detours(const struct tour_table *table, unsigned stop) {
    const struct tour *tour = table->tour;
    const struct objective *objective = tour->stops[stop];
    double anywhere = (double)INFINITY;
    for (unsigned from = 0; from < stop; from++) {
        const double there = tour->between[from][stop];
        anywhere = fmin(anywhere, detour_of(there, objective->finish, tour->stops[from]->finish));
        for (unsigned to = 0; to < stop; to++)
            if (to != from)
                anywhere = fmin(anywhere, detour_of(there, tour->between[stop][to], tour->between[from][to]));
    }
    for (size_t vertex = 0; vertex < tour->graph->vertices.count; vertex++) {
        const double there = objective->distances[vertex];
        double least =
            fmin(anywhere, detour_of(there, objective->finish, tour->objectives->finishes[vertex]));
        for (unsigned to = 0; to < stop; to++)
            least =
                fmin(least, detour_of(there, tour->between[stop][to], tour->stops[to]->distances[vertex]));
        table->detours[vertex * tour->count + stop] = isfinite(there) ? least : there;
    }
}

/* Takes more stops into the table, up to `most`, and renumbers the tour. */
static bool table_grow(struct tour_table *table, unsigned most) {
    /* A table this small is cheap to remake after each new stop, which gives a better trip to choose by. */
    enum { MOST_CHEAP = 12 };
    struct tour *tour = table->tour;
    assert(most <= MOST_TABULATED);
    most = MIN(most, tour->count);
    if (table->count >= most)
        return true;
    for (struct trip trip = cheapest_trip(table); trip.count < most;) {
        add_dearest_stop(tour, &trip);
        if (trip.count > MOST_CHEAP && trip.count < most)
            continue;
        if (!tabulate(table, trip.count))
            return false;
        trip = cheapest_trip(table);
    }
    if (!table->detours)
        table->detours =
            pool_alloc(tour->graph->pool, tour->graph->vertices.count * tour->count, sizeof(double));
    for (unsigned stop = table->count; table->detours && stop < tour->count; stop++)
        measure_detours(table, stop);
    return table->detours != NULL;
}

/* The bound is infinite if the stops that are left cannot be visited from the vertex. */
static double table_bound_from(const struct tour_table *table, uint32_t vertex, stop_set left) {
    const struct tour *tour = table->tour;
    const stop_set set = left & low_bits(table->count);
    if (before_others(table, set) & set)
        return (double)INFINITY;
    double bound = set ? (double)INFINITY : tour->objectives->finishes[vertex];
    for (stop_set firsts = set; firsts; firsts &= firsts - 1) {
        const unsigned first = lowest_bit(firsts);
        if (!(tour->before[first] & set))
            bound = fmin(bound, tour->stops[first]->distances[vertex] + cost_on_from(table, first, set));
    }
    double detours = 0;
    for (stop_set others = left & ~set; others; others &= others - 1)
        detours += table->detours[vertex * tour->count + lowest_bit(others)];
    return detours > 0 ? bound + detours : bound;
}

/* The spanning tree. A path through the remaining stops spans them, so it costs no less than their minimum
 * spanning tree. This bound makes little use of the required order, but is quick even for many stops.
 *
 * A path enters and leaves each stop once. So a penalty on every leg at a stop adds the same to every path,
 * and can be subtracted again. Held and Karp's ascent finds penalties that make the tree nearly a path, and
 * so make the bound nearly exact. */

enum { CACHED_TREES = 1 << 12 };

struct tree_bound {
    const struct tour *tour;
    double penalties[MOST_TOUR_STOPS];
    double legs[MOST_TOUR_STOPS][MOST_TOUR_STOPS]; /* in the cheaper direction, with both penalties added */
    /* Many states have the same stops left, so recent trees are kept, by a hash of their stops. */
    struct {
        stop_set stops;
        double cost;
    } cache[CACHED_TREES];
};

/* The cheapest leg from a vertex to a stop that may come first. This function and the next two count in
 * `degrees` the legs that they use at each stop. */
static double first_leg(const struct tree_bound *tree, uint32_t vertex, stop_set stops, int *degrees) {
    const struct tour *tour = tree->tour;
    double least = (double)INFINITY;
    unsigned best = 0;
    for (stop_set left = stops; left; left &= left - 1) {
        const unsigned stop = lowest_bit(left);
        const double cost = tour->stops[stop]->distances[vertex] + tree->penalties[stop];
        if (cost < least && !(tour->before[stop] & stops)) {
            least = cost;
            best = stop;
        }
    }
    degrees[best]++;
    return least;
}

/* The cheapest leg to a goal from a stop that may come last, less all the penalties that a path would pay. */
static double last_leg(const struct tree_bound *tree, stop_set stops, int *degrees) {
    const struct tour *tour = tree->tour;
    stop_set lasts = stops;
    double penalties = 0;
    for (stop_set left = stops; left; left &= left - 1) {
        lasts &= ~tour->before[lowest_bit(left)];
        penalties += 2 * tree->penalties[lowest_bit(left)];
    }
    double least = (double)INFINITY;
    unsigned best = 0;
    for (; lasts; lasts &= lasts - 1) {
        const unsigned stop = lowest_bit(lasts);
        const double cost = tour->stops[stop]->finish + tree->penalties[stop];
        best = cost < least ? stop : best;
        least = MIN(least, cost);
    }
    degrees[best]++;
    return least - penalties;
}

/* The cost of the minimum spanning tree, by Prim's algorithm. */
static double tree_cost(const struct tree_bound *tree, stop_set stops, int *degrees) {
    struct {
        unsigned stop, from;
        double cost;
    } outside[MOST_TOUR_STOPS];
    unsigned count = 0;
    unsigned last = lowest_bit(stops);
    for (stop_set left = stops & (stops - 1); left; left &= left - 1, count++) {
        outside[count].stop = lowest_bit(left);
        outside[count].from = last;
        outside[count].cost = (double)INFINITY;
    }
    double total = 0;
    while (count) {
        unsigned best = 0;
        for (unsigned i = 0; i < count; i++) {
            const double cost = tree->legs[last][outside[i].stop];
            outside[i].from = cost < outside[i].cost ? last : outside[i].from;
            outside[i].cost = MIN(outside[i].cost, cost);
            best = outside[i].cost < outside[best].cost ? i : best;
        }
        last = outside[best].stop;
        total += outside[best].cost;
        degrees[last]++;
        degrees[outside[best].from]++;
        outside[best] = outside[--count];
    }
    return total;
}

/* Whether the required order lets a path go straight from one stop to the other. */
static bool can_follow(const struct tour *tour, unsigned from, unsigned to) {
    for (stop_set earlier = tour->before[to]; earlier; earlier &= earlier - 1)
        if (tour->before[lowest_bit(earlier)] & stop_bit(from))
            return false;
    return !(tour->before[from] & stop_bit(to));
}

static void add_penalties(struct tree_bound *tree, const double *changes) {
    for (unsigned stop = 0; stop < tree->tour->count; stop++) {
        tree->penalties[stop] += changes[stop];
        for (unsigned other = 0; other < tree->tour->count; other++)
            tree->legs[stop][other] += changes[stop] + changes[other];
    }
}

/* Subgradient ascent: a stop where the tree branches gets dearer, and one where it ends gets cheaper, by ever
 * smaller steps. The steps are powers of two, so that sums of whole costs stay exact. */
static void ascend(struct tree_bound *tree) {
    enum { HALVINGS = 10, ROUNDS_PER_STEP = 12 };
    const unsigned count = tree->tour->count;
    const stop_set all = low_bits(count);
    double step = 0;
    for (unsigned round = 0; round < HALVINGS * ROUNDS_PER_STEP; round++) {
        int degrees[MOST_TOUR_STOPS] = {0};
        const double bound = first_leg(tree, SOURCE_VERTEX, all, degrees) + tree_cost(tree, all, degrees) +
                             last_leg(tree, all, degrees);
        if (round == 0 && !(bound > 0 && isfinite(bound)))
            return;
        /* The first step is about a quarter of an average leg. */
        if (round == 0)
            step = ldexp(1, ilogb(bound / count / 4));
        else if (round % ROUNDS_PER_STEP == 0)
            step /= 2;
        double changes[MOST_TOUR_STOPS] = {0};
        for (unsigned stop = 0; stop < count; stop++)
            changes[stop] = step * (degrees[stop] - 2);
        add_penalties(tree, changes);
    }
}

/* This must be called again whenever the stops are renumbered. */
static void tree_bound_set_up(struct tree_bound *tree, const struct tour *tour) {
    memset(tree, 0, sizeof *tree);
    tree->tour = tour;
    for (unsigned a = 0; a < tour->count; a++)
        for (unsigned b = 0; b < tour->count; b++)
            tree->legs[a][b] = fmin(can_follow(tour, a, b) ? tour->between[a][b] : (double)INFINITY,
                                    can_follow(tour, b, a) ? tour->between[b][a] : (double)INFINITY);
    if (tour->count)
        ascend(tree);
}

static double tree_bound_from(struct tree_bound *tree, uint32_t vertex, stop_set left) {
    if (!left)
        return 0;
    int degrees[MOST_TOUR_STOPS] = {0};
    const size_t slot = (size_t)(left * HASH_MULTIPLIER >> 40) % CACHED_TREES;
    if (tree->cache[slot].stops != left) {
        tree->cache[slot].stops = left;
        tree->cache[slot].cost = tree_cost(tree, left, degrees) + last_leg(tree, left, degrees);
    }
    return first_leg(tree, vertex, left, degrees) + tree->cache[slot].cost;
}

/* The bounds combined. */

struct bound_tables {
    struct objective_list objectives;
    struct tour tour;
    struct tour_table table;
    struct tree_bound tree;
};

bool route_bound_set_up(struct route_bound *bound, const struct key_graph *graph) {
    struct bound_tables *tables = pool_zeroed(graph->pool, 1, sizeof *tables);
    *bound = (struct route_bound){.tables = tables};
    if (!tables || !find_objectives(&tables->objectives, graph, &bound->is_possible))
        return false;
    if (bound->is_possible)
        tour_set_up(&tables->tour, graph, &tables->objectives);
    tables->table.tour = &tables->tour;
    bound->required = tables->objectives.all;
    bound->objective_count = tables->tour.count;
    return true;
}

bool route_bound_tighten(struct route_bound *bound, unsigned most) {
    struct bound_tables *tables = bound->tables;
    if (!table_grow(&tables->table, most))
        return false;
    bound->tabulated = tables->table.count;
    if (bound->tabulated < bound->objective_count)
        tree_bound_set_up(&tables->tree, &tables->tour);
    return true;
}

double route_bound_from(const struct route_bound *bound, uint32_t vertex, struct progress progress) {
    struct bound_tables *tables = bound->tables;
    const stop_set left = tour_left(&tables->tour, progress);
    double least = table_bound_from(&tables->table, vertex, left);
    const bool has_untabulated_stops = left >> bound->tabulated;
    if (has_untabulated_stops && isfinite(least))
        least = fmax(least, tree_bound_from(&tables->tree, vertex, left));
    if (progress.vias == bound->required.vias)
        return least;
    /* The remaining vias have only one order, which gives a third bound, however many they are. */
    const struct objective *via = &tables->objectives.list.items[progress.vias];
    return fmax(least, via->distances[vertex] + via->onward);
}

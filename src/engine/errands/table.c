#include "engine/errands/table.h"

/* The entry for going on from one city through a set of others. Leaving its own bit out halves the table. */
static size_t index_of(const struct table *table, unsigned from, city_set rest) {
    const city_set below = city_bit(from) - 1;
    return (size_t)(city_bit(table->count - 1) * from | (rest & below) | (rest >> 1 & ~below));
}

static double cost_on_from(const struct table *table, unsigned first, city_set set) {
    return table->costs[index_of(table, first, set & ~city_bit(first))];
}

/* The cities that precede any of the tabulated ones outside a set. If some are in the set, no route can have
 * just that set left, and the table has nothing for it. */
static city_set before_others(const struct table *table, city_set set) {
    city_set before = 0;
    for (city_set others = ~set & low_bits(table->count); others && !(before & set); others &= others - 1)
        before |= table->tour->before[lowest_bit(others)];
    return before;
}

static void tabulate_set(const struct table *table, city_set set) {
    const struct tour *tour = table->tour;
    const city_set before = before_others(table, set);
    if (before & set)
        return;
    unsigned firsts[MOST_TABULATED];
    double rests[MOST_TABULATED];
    unsigned count = 0;
    for (city_set left = set; left; left &= left - 1) {
        if (tour->before[lowest_bit(left)] & set)
            continue;
        firsts[count] = lowest_bit(left);
        rests[count++] = cost_on_from(table, lowest_bit(left), set);
    }
    for (city_set lasts = ~set & ~before & low_bits(table->count); lasts; lasts &= lasts - 1) {
        const unsigned from = lowest_bit(lasts);
        double least = set ? (double)INFINITY : tour->cities[from]->finish;
        for (unsigned i = 0; i < count; i++) {
            const double cost = tour->between[from][firsts[i]] + rests[i];
            least = MIN(least, cost);
        }
        table->costs[index_of(table, from, set)] = least;
    }
}

static bool tabulate(struct table *table, unsigned count) {
    struct pool *pool = table->tour->atlas->pool;
    pool_release(pool, table->costs);
    table->count = count;
    table->costs = pool_alloc(pool, (size_t)count << (count - 1), sizeof *table->costs);
    for (city_set set = 0; table->costs && set < low_bits(count); set++)
        tabulate_set(table, set);
    return table->costs != NULL;
}

/* In a trip, this stands for the departure at one end and for the finish at the other. */
enum { TERMINUS = MOST_CITIES };

static double leg_cost(const struct tour *tour, unsigned from, unsigned to) {
    if (from == TERMINUS)
        return (to == TERMINUS ? tour->chores->finishes : tour->cities[to]->distances)[DEPARTURE];
    return to == TERMINUS ? tour->cities[from]->finish : tour->between[from][to];
}

/* What a stop adds to a trip. It can be less than nothing, as a key may lie in several places. */
static double detour_of(double there, double on, double direct) {
    return isfinite(there + on) ? there + on - direct : (double)INFINITY;
}

/* An order of the first few cities, between two termini. */
struct trip {
    unsigned stops[MOST_TABULATED + 2];
    unsigned count; /* of cities */
};

static struct trip cheapest_trip(const struct table *table) {
    const struct tour *tour = table->tour;
    struct trip trip = {{TERMINUS}, 0};
    for (city_set set = low_bits(table->count); set; set &= ~city_bit(trip.stops[trip.count])) {
        unsigned best = lowest_bit(set);
        double least = (double)INFINITY;
        for (city_set left = set; left; left &= left - 1) {
            const unsigned next = lowest_bit(left);
            if (tour->before[next] & set)
                continue;
            const double cost = leg_cost(tour, trip.stops[trip.count], next) + cost_on_from(table, next, set);
            best = cost <= least ? next : best;
            least = fmin(least, cost);
        }
        trip.stops[++trip.count] = best;
    }
    trip.stops[trip.count + 1] = TERMINUS;
    return trip;
}

/* The cheapest place for one more city in a trip: after the stop with this index. */
struct insertion {
    unsigned city, after;
    double cost; /* infinite if the order allows none */
};

static struct insertion insertion_of(const struct tour *tour, const struct trip *trip, unsigned city) {
    struct insertion best = {city, trip->count, (double)INFINITY};
    bool is_too_late = false;
    for (unsigned i = 0; i <= trip->count; i++) {
        const unsigned from = trip->stops[i];
        const unsigned to = trip->stops[i + 1];
        if (i > 0 && tour->before[city] & city_bit(from))
            best.cost = (double)INFINITY;
        is_too_late |= i > 0 && tour->before[from] & city_bit(city);
        const double cost =
            detour_of(leg_cost(tour, from, city), leg_cost(tour, city, to), leg_cost(tour, from, to));
        if (cost < best.cost && !is_too_late)
            best = (struct insertion){city, i, cost};
    }
    return best;
}

/* The city that matters most is the one that is dearest to fit into the trip so far. */
static void add_dearest_city(struct tour *tour, struct trip *trip) {
    struct insertion dearest = insertion_of(tour, trip, trip->count);
    for (unsigned city = trip->count + 1; city < tour->count; city++) {
        const struct insertion insertion = insertion_of(tour, trip, city);
        dearest = insertion.cost > dearest.cost ? insertion : dearest;
    }
    tour_swap(tour, dearest.city, trip->count);
    for (unsigned i = trip->count + 1; i > dearest.after; i--)
        trip->stops[i + 1] = trip->stops[i];
    trip->stops[dearest.after + 1] = trip->count++;
}

/* Take the other cities out of any route, the last first. Each then lies between two earlier ones, or the
 * place where the route begins, or its finish, so taking it out saves at least the least such detour. */
static void measure_detours(const struct table *table, unsigned city) {
    const struct tour *tour = table->tour;
    const struct chore *chore = tour->cities[city];
    double anywhere = (double)INFINITY;
    for (unsigned from = 0; from < city; from++) {
        const double there = tour->between[from][city];
        anywhere = fmin(anywhere, detour_of(there, chore->finish, tour->cities[from]->finish));
        for (unsigned to = 0; to < city; to++)
            if (to != from)
                anywhere = fmin(anywhere, detour_of(there, tour->between[city][to], tour->between[from][to]));
    }
    for (size_t place = 0; place < tour->atlas->places.count; place++) {
        const double there = chore->distances[place];
        double least = fmin(anywhere, detour_of(there, chore->finish, tour->chores->finishes[place]));
        for (unsigned to = 0; to < city; to++)
            least =
                fmin(least, detour_of(there, tour->between[city][to], tour->cities[to]->distances[place]));
        table->detours[place * tour->count + city] = isfinite(there) ? least : there;
    }
}

bool table_grow(struct table *table, unsigned most) {
    enum { MOST_CHEAP = 12 }; /* up to here, the table is made again after each city, to choose the next by */
    struct tour *tour = table->tour;
    assert(most <= MOST_TABULATED);
    most = MIN(most, tour->count);
    if (table->count >= most)
        return true;
    for (struct trip trip = cheapest_trip(table); trip.count < most;) {
        add_dearest_city(tour, &trip);
        if (trip.count > MOST_CHEAP && trip.count < most)
            continue;
        if (!tabulate(table, trip.count))
            return false;
        trip = cheapest_trip(table);
    }
    if (!table->detours)
        table->detours =
            pool_alloc(tour->atlas->pool, tour->atlas->places.count * tour->count, sizeof(double));
    for (unsigned city = table->count; table->detours && city < tour->count; city++)
        measure_detours(table, city);
    return table->detours != NULL;
}

double table_bound(const struct table *table, uint32_t place, city_set left) {
    const struct tour *tour = table->tour;
    const city_set set = left & low_bits(table->count);
    if (before_others(table, set) & set)
        return (double)INFINITY;
    double bound = set ? (double)INFINITY : tour->chores->finishes[place];
    for (city_set firsts = set; firsts; firsts &= firsts - 1) {
        const unsigned first = lowest_bit(firsts);
        if (!(tour->before[first] & set))
            bound = fmin(bound, tour->cities[first]->distances[place] + cost_on_from(table, first, set));
    }
    double detours = 0;
    for (city_set others = left & ~set; others; others &= others - 1)
        detours += table->detours[place * tour->count + lowest_bit(others)];
    return detours > 0 ? bound + detours : bound;
}

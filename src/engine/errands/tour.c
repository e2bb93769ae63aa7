#include "engine/errands/tour.h"

static void find_order(struct tour *tour) {
    for (unsigned second = 0; second < tour->count; second++) {
        tour->before[second] = 0;
        for (unsigned first = 0; first < tour->count; first++)
            tour->before[second] |=
                chore_precedes(tour->cities[first], tour->cities[second]) ? city_bit(first) : 0;
    }
}

void tour_set_up(struct tour *tour, const struct atlas *atlas, const struct chores *chores) {
    tour->atlas = atlas;
    tour->chores = chores;
    tour->count = (unsigned)MIN(chores->list.count, MOST_CITIES);
    for (unsigned city = 0; city < tour->count; city++)
        tour->cities[city] = &chores->list.items[chores->list.count - 1 - city];
    for (unsigned from = 0; from < tour->count; from++)
        for (unsigned to = 0; to < tour->count; to++)
            tour->between[from][to] = chore_least(tour->cities[from], atlas, tour->cities[to]->distances);
    find_order(tour);
}

static void swap_costs(double *one, double *other) {
    const double cost = *one;
    *one = *other;
    *other = cost;
}

void tour_swap(struct tour *tour, unsigned one, unsigned other) {
    const struct chore *chore = tour->cities[one];
    tour->cities[one] = tour->cities[other];
    tour->cities[other] = chore;
    for (unsigned city = 0; city < tour->count; city++)
        swap_costs(&tour->between[one][city], &tour->between[other][city]);
    for (unsigned city = 0; city < tour->count; city++)
        swap_costs(&tour->between[city][one], &tour->between[city][other]);
    find_order(tour);
}

city_set tour_left(const struct tour *tour, struct progress progress) {
    city_set left = 0;
    for (unsigned city = 0; city < tour->count; city++)
        left |= (city_set)!has_done(progress, tour->cities[city]->deed) << city;
    return left;
}

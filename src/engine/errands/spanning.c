#include "engine/errands/spanning.h"

/* The cheapest leg from a place to one of the cities that can come first. */
static double first_leg(const struct spanning *spanning, uint32_t place, city_set cities, int *degrees) {
    const struct tour *tour = spanning->tour;
    double least = (double)INFINITY;
    unsigned best = 0;
    for (city_set left = cities; left; left &= left - 1) {
        const unsigned city = lowest_bit(left);
        const double cost = tour->cities[city]->distances[place] + spanning->tolls[city];
        if (cost < least && !(tour->before[city] & cities)) {
            least = cost;
            best = city;
        }
    }
    degrees[best]++;
    return least;
}

/* The cheapest leg to the finish from one that can come last, less all the tolls of a path. */
static double last_leg(const struct spanning *spanning, city_set cities, int *degrees) {
    const struct tour *tour = spanning->tour;
    city_set lasts = cities;
    double tolls = 0;
    for (city_set left = cities; left; left &= left - 1) {
        lasts &= ~tour->before[lowest_bit(left)];
        tolls += 2 * spanning->tolls[lowest_bit(left)];
    }
    double least = (double)INFINITY;
    unsigned best = 0;
    for (; lasts; lasts &= lasts - 1) {
        const unsigned city = lowest_bit(lasts);
        const double cost = tour->cities[city]->finish + spanning->tolls[city];
        best = cost < least ? city : best;
        least = MIN(least, cost);
    }
    degrees[best]++;
    return least - tolls;
}

/* Prim's method. */
static double tree_cost(const struct spanning *spanning, city_set cities, int *degrees) {
    struct {
        unsigned city, from;
        double cost;
    } outside[MOST_CITIES];
    unsigned count = 0;
    unsigned last = lowest_bit(cities);
    for (city_set left = cities & (cities - 1); left; left &= left - 1, count++) {
        outside[count].city = lowest_bit(left);
        outside[count].from = last;
        outside[count].cost = (double)INFINITY;
    }
    double total = 0;
    while (count) {
        unsigned best = 0;
        for (unsigned i = 0; i < count; i++) {
            const double cost = spanning->legs[last][outside[i].city];
            outside[i].from = cost < outside[i].cost ? last : outside[i].from;
            outside[i].cost = MIN(outside[i].cost, cost);
            best = outside[i].cost < outside[best].cost ? i : best;
        }
        last = outside[best].city;
        total += outside[best].cost;
        degrees[last]++;
        degrees[outside[best].from]++;
        outside[best] = outside[--count];
    }
    return total;
}

/* Whether a path could go straight from one city to the other. */
static bool can_follow(const struct tour *tour, unsigned from, unsigned to) {
    for (city_set earlier = tour->before[to]; earlier; earlier &= earlier - 1)
        if (tour->before[lowest_bit(earlier)] & city_bit(from))
            return false;
    return !(tour->before[from] & city_bit(to));
}

static void add_tolls(struct spanning *spanning, const double *changes) {
    for (unsigned city = 0; city < spanning->tour->count; city++) {
        spanning->tolls[city] += changes[city];
        for (unsigned other = 0; other < spanning->tour->count; other++)
            spanning->legs[city][other] += changes[city] + changes[other];
    }
}

/* A city where the tree branches gets dearer, and one where it ends gets cheaper, by ever smaller steps.
 * Those are powers of two, so that sums of whole costs stay exact. */
static void ascend(struct spanning *spanning) {
    enum { HALVINGS = 10, ROUNDS_A_STEP = 12 };
    const unsigned count = spanning->tour->count;
    const city_set all = low_bits(count);
    double step = 0;
    for (unsigned round = 0; round < HALVINGS * ROUNDS_A_STEP; round++) {
        int degrees[MOST_CITIES] = {0};
        const double bound = first_leg(spanning, DEPARTURE, all, degrees) +
                             tree_cost(spanning, all, degrees) + last_leg(spanning, all, degrees);
        if (round == 0 && !(bound > 0 && isfinite(bound)))
            return;
        step = round == 0 ? ldexp(1, ilogb(bound / count / 4)) : round % ROUNDS_A_STEP ? step : step / 2;
        double changes[MOST_CITIES] = {0};
        for (unsigned city = 0; city < count; city++)
            changes[city] = step * (degrees[city] - 2);
        add_tolls(spanning, changes);
    }
}

void spanning_set_up(struct spanning *spanning, const struct tour *tour) {
    memset(spanning, 0, sizeof *spanning);
    spanning->tour = tour;
    for (unsigned a = 0; a < tour->count; a++)
        for (unsigned b = 0; b < tour->count; b++)
            spanning->legs[a][b] = fmin(can_follow(tour, a, b) ? tour->between[a][b] : (double)INFINITY,
                                        can_follow(tour, b, a) ? tour->between[b][a] : (double)INFINITY);
    if (tour->count)
        ascend(spanning);
}

double spanning_bound(struct spanning *spanning, uint32_t place, city_set left) {
    if (!left)
        return 0;
    int degrees[MOST_CITIES];
    memset(degrees, 0, sizeof degrees);
    const size_t slot = (size_t)(left * 0x9e3779b97f4a7c15U >> 40) % REMEMBERED_TREES;
    if (spanning->trees[slot].cities != left) {
        spanning->trees[slot].cities = left;
        spanning->trees[slot].cost = tree_cost(spanning, left, degrees) + last_leg(spanning, left, degrees);
    }
    return first_leg(spanning, place, left, degrees) + spanning->trees[slot].cost;
}

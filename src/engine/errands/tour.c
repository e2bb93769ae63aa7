#include "engine/errands/tour.h"

#include <math.h>

/* The least of some costs from each place, among the places where a chore is done. */
static double least_from(const struct atlas *atlas, const struct chore *chore, const double *costs) {
    double least = (double)INFINITY;
    for (size_t place = 0; place < atlas->places.count; place++)
        if (costs[place] < least && chore_is_at(chore, atlas, place))
            least = costs[place];
    return least;
}

/* What a stop adds to a trip. It can be less than nothing, as a key may lie in several places. */
static double detour_of(double there, double on, double direct) {
    return isfinite(there + on) ? there + on - direct : (double)INFINITY;
}

/* A chore that has no rank yet, and the least detour that it is from a trip between two that have. */
struct candidate {
    const struct chore *chore;
    double detour;
    double from[MOST_RANKED], to[MOST_RANKED];
};

static void compare_with_last(const struct tour *tour, struct candidate *candidate) {
    const unsigned last = tour->count - 1;
    const struct chore *other = tour->ranked[last];
    const double *from = candidate->from;
    const double *to = candidate->to;
    candidate->from[last] = least_from(tour->atlas, other, candidate->chore->distances);
    candidate->to[last] = least_from(tour->atlas, candidate->chore, other->distances);
    double least = last ? candidate->detour : (double)INFINITY;
    least =
        fmin(least, detour_of(candidate->chore->distances[DEPARTURE], to[last], other->distances[DEPARTURE]));
    for (unsigned i = 0; i <= last; i++)
        least = fmin(least, fmin(detour_of(from[i], to[last], tour->between[i][last]),
                                 detour_of(from[last], to[i], tour->between[last][i])));
    candidate->detour = least;
}

static void add_rank(struct tour *tour, const struct candidate *candidate) {
    const unsigned rank = tour->count++;
    tour->ranked[rank] = candidate->chore;
    tour->finishes[rank] = least_from(tour->atlas, candidate->chore, tour->chores->finishes);
    tour->between[rank][rank] = 0;
    for (unsigned i = 0; i < rank; i++) {
        tour->between[i][rank] = candidate->from[i];
        tour->between[rank][i] = candidate->to[i];
    }
}

/* This is farthest insertion. The chores that it leaves to the last lie on the way to others. */
static bool rank_chores(struct tour *tour) {
    size_t left = tour->chores->list.count;
    struct candidate *candidates = pool_alloc(tour->atlas->pool, left, sizeof *candidates);
    if (!candidates)
        return false;
    for (size_t i = 0; i < left; i++) {
        candidates[i].chore = &tour->chores->list.items[i];
        candidates[i].detour = candidates[i].chore->distances[DEPARTURE];
    }
    while (left && tour->count < MOST_RANKED) {
        size_t best = 0;
        for (size_t i = 1; i < left; i++)
            best = candidates[i].detour > candidates[best].detour ? i : best;
        add_rank(tour, &candidates[best]);
        candidates[best] = candidates[--left];
        for (size_t i = 0; i < left; i++)
            compare_with_last(tour, &candidates[i]);
    }
    pool_release(tour->atlas->pool, candidates);
    return true;
}

/* Take the chores out of any route, the last rank first. Each then lies between two of a higher rank, or the
 * place where the route begins, or its finish, so taking it out saves at least the least such detour. */
static void measure_detours(struct tour *tour, unsigned rank) {
    const struct chore *chore = tour->ranked[rank];
    double anywhere = (double)INFINITY;
    for (unsigned from = 0; from < rank; from++) {
        const double there = tour->between[from][rank];
        anywhere = fmin(anywhere, detour_of(there, tour->finishes[rank], tour->finishes[from]));
        for (unsigned to = 0; to < rank; to++)
            if (to != from)
                anywhere = fmin(anywhere, detour_of(there, tour->between[rank][to], tour->between[from][to]));
    }
    for (size_t place = 0; place < tour->atlas->places.count; place++) {
        const double there = chore->distances[place];
        double least = fmin(anywhere, detour_of(there, tour->finishes[rank], tour->chores->finishes[place]));
        for (unsigned to = 0; to < rank; to++)
            least =
                fmin(least, detour_of(there, tour->between[rank][to], tour->ranked[to]->distances[place]));
        tour->detours[place * tour->count + rank] = isfinite(there) ? least : there;
    }
}

bool tour_set_up(struct tour *tour, const struct atlas *atlas, const struct chores *chores) {
    tour->atlas = atlas;
    tour->chores = chores;
    tour->count = tour->tabulated = 0;
    tour->table = NULL;
    if (!rank_chores(tour))
        return false;
    const size_t vias = chores->all.vias;
    tour->detours = pool_alloc(atlas->pool, atlas->places.count * tour->count, sizeof *tour->detours);
    tour->onward = pool_alloc(atlas->pool, vias, sizeof *tour->onward);
    if (!tour->detours || !tour->onward)
        return false;
    for (unsigned rank = 0; rank < tour->count; rank++)
        measure_detours(tour, rank);
    for (size_t i = vias; i--;) {
        const struct chore *via = &chores->list.items[i];
        tour->onward[i] = i + 1 == vias ? least_from(atlas, via, chores->finishes)
                                        : least_from(atlas, via, via[1].distances) + tour->onward[i + 1];
    }
    return true;
}

/* The entry for going on from one chore through a set of others. Leaving its own bit out halves the table. */
static size_t index_of(const struct tour *tour, unsigned from, uint32_t rest) {
    const uint32_t below = (1U << from) - 1;
    return (size_t)from << (tour->tabulated - 1) | (rest & below) | (rest >> 1 & ~below);
}

static void tabulate_set(struct tour *tour, uint32_t set) {
    unsigned firsts[MOST_TABULATED];
    double rests[MOST_TABULATED];
    unsigned count = 0;
    for (uint32_t left = set; left; left &= left - 1) {
        firsts[count] = lowest_bit(left);
        rests[count] = tour->table[index_of(tour, firsts[count], set & ~(1U << firsts[count]))];
        count += !(tour->before[firsts[count]] & set);
    }
    for (uint32_t others = ~set & (uint32_t)low_bits(tour->tabulated); others; others &= others - 1) {
        const unsigned from = lowest_bit(others);
        double least = set ? (double)INFINITY : tour->finishes[from];
        for (unsigned i = 0; i < count; i++) {
            const double cost = tour->between[from][firsts[i]] + rests[i];
            least = MIN(least, cost);
        }
        tour->table[index_of(tour, from, set)] = least;
    }
}

bool tour_tabulate(struct tour *tour, unsigned most) {
    assert(most <= MOST_TABULATED);
    const unsigned count = MIN(tour->count, most);
    if (count == tour->tabulated)
        return true;
    tour->tabulated = count;
    pool_release(tour->atlas->pool, tour->table);
    tour->table = pool_alloc(tour->atlas->pool, (size_t)count << (count - 1), sizeof *tour->table);
    if (!tour->table)
        return false;
    for (unsigned second = 0; second < count; second++) {
        tour->before[second] = 0;
        for (unsigned first = 0; first < count; first++)
            tour->before[second] |= (uint32_t)chore_precedes(tour->ranked[first], tour->ranked[second])
                                    << first;
    }
    for (uint32_t set = 0; set < low_bits(count); set++)
        tabulate_set(tour, set);
    return true;
}

double tour_bound(const struct tour *tour, uint32_t place, struct progress progress) {
    uint32_t set = 0;
    for (unsigned rank = 0; rank < tour->tabulated; rank++)
        set |= (uint32_t)!has_done(progress, tour->ranked[rank]->deed) << rank;
    double bound = set ? (double)INFINITY : tour->chores->finishes[place];
    for (uint32_t left = set; left; left &= left - 1) {
        const unsigned first = lowest_bit(left);
        const double cost =
            tour->ranked[first]->distances[place] + tour->table[index_of(tour, first, set & ~(1U << first))];
        bound = cost < bound && !(tour->before[first] & set) ? cost : bound;
    }
    double detours = 0;
    for (unsigned rank = tour->tabulated; rank < tour->count; rank++)
        detours +=
            has_done(progress, tour->ranked[rank]->deed) ? 0 : tour->detours[place * tour->count + rank];
    bound += detours > 0 ? detours : 0;
    if (progress.vias < tour->chores->all.vias)
        bound = fmax(bound,
                     tour->chores->list.items[progress.vias].distances[place] + tour->onward[progress.vias]);
    return bound;
}

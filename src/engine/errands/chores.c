#include "engine/errands/chores.h"

#include <math.h>

/* Finds the places that could be reached without using some keys. It never asks whether a route could come
 * back from one, so with one-way moves it may find too many, but never too few. */
static void find_reach(const struct atlas *atlas, key_set unused, bool *is_reached) {
    memset(is_reached, 0, atlas->places.count * sizeof *is_reached);
    is_reached[DEPARTURE] = true;
    key_set held = 0;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (const struct road *road = atlas->roads.items; road != LIST_END(&atlas->roads); road++) {
            if (!is_reached[road->from] || is_reached[road->to] || road->keys & ~held)
                continue;
            is_reached[road->to] = has_grown = true;
            held |= atlas->places.items[road->to].things.keys & ~unused;
        }
    }
}

static bool can_do(const struct atlas *atlas, const struct chore *chore, const bool *is_reached) {
    for (size_t place = 0; place < atlas->places.count; place++)
        if (is_reached[place] && chore_is_at(chore, atlas, place))
            return true;
    return false;
}

static bool can_do_all(const struct chores *chores, const struct atlas *atlas, const bool *is_reached) {
    bool can = false;
    for (size_t place = 0; place < atlas->places.count; place++)
        can |= is_reached[place] && isfinite(atlas->places.items[place].finish);
    for (size_t i = 0; i < chores->list.count && can; i++)
        can = can_do(atlas, &chores->list.items[i], is_reached);
    return can;
}

static bool add_chore(struct chores *chores, const struct atlas *atlas, struct progress deed) {
    chores->all.keys |= deed.keys;
    chores->all.items |= deed.items;
    chores->all.vias = MAX(chores->all.vias, deed.vias);
    return LIST_PUSH(atlas->pool, &chores->list, (struct chore){.deed = deed});
}

static bool add_given_chores(struct chores *chores, const struct atlas *atlas) {
    const struct puzzle *puzzle = atlas->puzzle;
    for (uint32_t i = 0; i < puzzle->vias.count; i++)
        if (!add_chore(chores, atlas, (struct progress){.vias = i + 1}))
            return false;
    for (uint32_t i = 0; i < puzzle->items.count; i++)
        if (!add_chore(chores, atlas, (struct progress){.items = 1U << i}))
            return false;
    for (key_set keys = atlas->problem->goals.count ? 0 : puzzle_keys(puzzle); keys; keys &= keys - 1)
        if (!add_chore(chores, atlas, (struct progress){.keys = 1U << lowest_bit(keys)}))
            return false;
    return true;
}

/* A key that opens the way to a needed key is found needed too, as nothing beyond that is reached either. */
static bool add_needed_keys(struct chores *chores, const struct atlas *atlas, bool *is_reached) {
    for (key_set keys = puzzle_keys(atlas->puzzle) & ~chores->all.keys; keys; keys &= keys - 1) {
        const key_set key = 1U << lowest_bit(keys);
        find_reach(atlas, key, is_reached);
        if (!can_do_all(chores, atlas, is_reached) &&
            !add_chore(chores, atlas, (struct progress){.keys = key}))
            return false;
    }
    for (key_set keys = chores->all.keys; keys; keys &= keys - 1) {
        const key_set key = 1U << lowest_bit(keys);
        find_reach(atlas, key, is_reached);
        for (struct chore *chore = chores->list.items; chore != LIST_END(&chores->list); chore++)
            chore->after |= can_do(atlas, chore, is_reached) ? 0 : key;
    }
    return true;
}

/* Bellman and Ford's method, to a chore or, if that is NULL, to the finish. The graph is small, and places
 * are numbered outward from the start, so few rounds are needed. NULL when memory runs out. */
static double *measure_to(const struct atlas *atlas, const struct chore *chore) {
    double *distances = pool_alloc(atlas->pool, atlas->places.count, sizeof *distances);
    for (size_t place = 0; distances && place < atlas->places.count; place++)
        distances[place] = !chore                             ? atlas->places.items[place].finish
                           : chore_is_at(chore, atlas, place) ? 0
                                                              : (double)INFINITY;
    for (unsigned round = 0, has_fallen = distances != NULL; has_fallen; round++) {
        has_fallen = false;
        for (size_t i = 0; i < atlas->roads.count; i++) {
            const struct road *road = &atlas->roads.items[round % 2 ? i : atlas->roads.count - 1 - i];
            if (distances[road->to] + road->cost < distances[road->from]) {
                distances[road->from] = distances[road->to] + road->cost;
                has_fallen = true;
            }
        }
    }
    return distances;
}

double chore_least(const struct chore *chore, const struct atlas *atlas, const double *costs) {
    double least = (double)INFINITY;
    for (size_t place = 0; place < atlas->places.count; place++)
        if (costs[place] < least && chore_is_at(chore, atlas, place))
            least = costs[place];
    return least;
}

static bool measure_chores(struct chores *chores, const struct atlas *atlas) {
    chores->finishes = measure_to(atlas, NULL);
    for (size_t i = chores->list.count; chores->finishes && i--;) {
        struct chore *chore = &chores->list.items[i];
        chore->distances = measure_to(atlas, chore);
        if (!chore->distances)
            return false;
        chore->finish = chore_least(chore, atlas, chores->finishes);
        chore->onward = i + 1 < chores->all.vias
                            ? chore_least(chore, atlas, chore[1].distances) + chore[1].onward
                            : chore->finish;
    }
    return chores->finishes != NULL;
}

bool chores_find(struct chores *chores, const struct atlas *atlas) {
    *chores = (struct chores){0};
    bool *is_reached = pool_alloc(atlas->pool, atlas->places.count, sizeof *is_reached);
    if (!is_reached || !add_given_chores(chores, atlas))
        return false;
    find_reach(atlas, 0, is_reached);
    chores->are_possible = can_do_all(chores, atlas, is_reached);
    return !chores->are_possible ||
           (add_needed_keys(chores, atlas, is_reached) && measure_chores(chores, atlas));
}

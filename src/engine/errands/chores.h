/* The chores of a puzzle are what every route must do: collect its items, pass its vias, and fetch each key
 * that is asked for or that something else cannot be reached without. */
#ifndef ENGINE_ERRANDS_CHORES_H
#define ENGINE_ERRANDS_CHORES_H

#include "engine/errands/atlas.h"

struct chore {
    struct progress deed; /* the one key or item, or how many vias have been passed by then */
    key_set after;        /* keys that it cannot be reached without */
    double *distances;    /* from each place, as if every door were open */
    double finish;        /* from it to a goal */
    double onward;        /* for a via: the same, by way of the later ones */
};

struct chores {
    bool are_possible;       /* if not, there is no route, and the rest means nothing */
    struct progress all;     /* what has been done when they are */
    LIST(struct chore) list; /* the vias come first, in order */
    double *finishes;        /* the cost from each place to a goal, as if every door were open */
};

/* They live in the atlas's pool. */
bool chores_find(struct chores *chores, const struct atlas *atlas);

/* The least of some costs from each place, among the places where a chore is done. */
double chore_least(const struct chore *chore, const struct atlas *atlas, const double *costs);

static inline bool has_done(struct progress progress, struct progress deed) {
    return !(deed.keys & ~progress.keys) && !(deed.items & ~progress.items) && progress.vias >= deed.vias;
}

static inline bool chore_is_at(const struct chore *chore, const struct atlas *atlas, size_t place) {
    const struct landing *at = &atlas->places.items[place];
    return chore->deed.vias ? atlas->puzzle->vias.items[chore->deed.vias - 1] == at->cell
                            : has_done(at->things, chore->deed);
}

/* Whether no route can do the second before the first. */
static inline bool chore_precedes(const struct chore *first, const struct chore *second) {
    return first->deed.keys & second->after || (first->deed.vias && first->deed.vias < second->deed.vias);
}

#endif

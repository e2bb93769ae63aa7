/* Contraction, after Geisberger and others: a subgoal is taken out of the graph, and its neighbours are
 * linked wherever the shortest way between them might have gone through it. A query then climbs from each
 * end, along links to subgoals that lasted longer.
 *
 * This stops when taking out more would add too many links. What is left is the core. */
#include "engine/guide/hierarchy/contraction.h"

#include "engine/guide/hierarchy/subgoals.h"

enum { MOST_LINKS = 10, SPARE_LINKS = 1 };

struct contraction {
    struct hierarchy *hierarchy;
    uint8_t *places; /* for each neighbour of the subgoal in question, its index among them plus 1; else 0 */
    uint16_t *disturbed; /* the last pass in which a neighbour was taken out */
    struct link around[MOST_LINKS];
    uint32_t count;
    /* The shortest link between each two neighbours. Row and column 0 take the links that lead elsewhere. */
    double apart[MOST_LINKS + 1][MOST_LINKS + 1];
};

static void measure_neighbours(struct contraction *c, subgoal_id id) {
    const struct hierarchy *hierarchy = c->hierarchy;
    c->count = hierarchy->subgoals[id].count;
    memcpy(c->around, links_of(hierarchy, id), c->count * sizeof *c->around);
    for (uint32_t i = 0; i < c->count; i++)
        c->places[c->around[i].to] = (uint8_t)(i + 1);
    for (uint32_t i = 0; i < c->count; i++) {
        double *row = c->apart[i + 1];
        for (uint32_t j = 1; j <= c->count; j++)
            row[j] = (double)INFINITY;
        const struct link *links = links_of(hierarchy, c->around[i].to);
        for (uint32_t j = 0, count = hierarchy->subgoals[c->around[i].to].count; j < count; j++)
            row[c->places[links[j].to]] = links[j].length;
    }
    for (uint32_t i = 0; i < c->count; i++)
        c->places[c->around[i].to] = 0;
}

/* Two neighbours need a bypass unless one link, or two by way of another neighbour, is as short. */
static bool needs_bypass(const struct contraction *c, uint32_t i, uint32_t j) {
    const double through = c->around[i].length + c->around[j].length;
    const double *from = c->apart[i + 1];
    const double *to = c->apart[j + 1];
    if (from[j + 1] <= through)
        return false;
    for (uint32_t k = 1; k <= c->count; k++)
        if (from[k] + to[k] <= through)
            return false;
    return true;
}

static struct link *find_link(const struct hierarchy *hierarchy, subgoal_id from, subgoal_id to) {
    struct link *link = links_of(hierarchy, from);
    while (link->to != to) {
        link++;
        assert(link < links_of(hierarchy, from) + hierarchy->subgoals[from].count); /* links run both ways */
    }
    return link;
}

static bool add_bypass(struct contraction *c, subgoal_id id, uint32_t i, uint32_t j) {
    struct hierarchy *hierarchy = c->hierarchy;
    const struct link halves[] = {c->around[i], c->around[j]};
    for (size_t side = 0; side < 2; side++) {
        const struct link link = {halves[1 - side].to, (uint32_t)hierarchy->bypasses.count,
                                  halves[0].length + halves[1].length};
        if (isfinite(c->apart[i + 1][j + 1]))
            *find_link(hierarchy, halves[side].to, link.to) = link;
        else if (!subgoal_add_link(hierarchy, halves[side].to, link))
            return false;
    }
    return LIST_PUSH(hierarchy->pool, &hierarchy->bypasses,
                     ((struct bypass){halves[0].to, id, {halves[0].bypass, halves[1].bypass}}));
}

/* It stays if that would add more links than it removes, but for a few. False only when memory runs out. */
static bool try_to_take_out(struct contraction *c, subgoal_id id, uint16_t pass) {
    struct hierarchy *hierarchy = c->hierarchy;
    measure_neighbours(c, id);
    uint32_t pairs[MOST_LINKS * MOST_LINKS / 2][2];
    size_t count = 0;
    size_t added = 0;
    for (uint32_t i = 1; i < c->count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            if (!needs_bypass(c, i, j))
                continue;
            added += isinf(c->apart[i + 1][j + 1]) != 0;
            if (added > c->count + SPARE_LINKS)
                return true;
            pairs[count][0] = i;
            pairs[count++][1] = j;
        }
    }
    hierarchy->subgoals[id].core_index = NOT_IN_CORE;
    for (uint32_t i = 0; i < c->count; i++) {
        const subgoal_id neighbour = c->around[i].to;
        struct link *back = find_link(hierarchy, neighbour, id);
        hierarchy->subgoals[neighbour].count--;
        *back = links_of(hierarchy, neighbour)[hierarchy->subgoals[neighbour].count];
        c->disturbed[neighbour] = pass;
    }
    for (size_t i = 0; i < count; i++)
        if (!add_bypass(c, id, pairs[i][0], pairs[i][1]))
            return false;
    return true;
}

/* No two neighbours go in one pass, which keeps the climbs short. A subgoal that had to stay is tried again
 * only when its neighbours have changed. */
static bool run_pass(struct contraction *c, uint16_t pass, uint32_t most_links) {
    enum { REFUSED = UINT16_MAX };
    struct hierarchy *hierarchy = c->hierarchy;
    size_t kept = 0;
    for (size_t i = 0; i < hierarchy->core.count; i++) {
        const subgoal_id id = hierarchy->core.items[i];
        if (hierarchy->subgoals[id].count <= most_links && c->disturbed[id] < pass) {
            if (!try_to_take_out(c, id, pass))
                return false;
            c->disturbed[id] = REFUSED;
        }
        if (hierarchy->subgoals[id].core_index != NOT_IN_CORE)
            hierarchy->core.items[kept++] = id;
    }
    hierarchy->core.count = kept;
    return true;
}

bool contract_subgoals(struct hierarchy *hierarchy) {
    enum { FIRST_MOST_LINKS = 2, WORTHWHILE_SHARE = 16, LAST_SHARE = 50 };
    const uint32_t count = hierarchy->ranks.count;
    struct contraction c = {.hierarchy = hierarchy,
                            .places = pool_zeroed(hierarchy->pool, count, sizeof *c.places),
                            .disturbed = pool_zeroed(hierarchy->pool, count, sizeof *c.disturbed)};
    if (!c.places || !c.disturbed || !LIST_RESERVE(hierarchy->pool, &hierarchy->core, count) ||
        !LIST_PUSH(hierarchy->pool, &hierarchy->bypasses, (struct bypass){0}))
        return false;
    for (subgoal_id id = 0; id < count; id++)
        hierarchy->core.items[hierarchy->core.count++] = id;
    uint32_t most_links = FIRST_MOST_LINKS;
    for (uint16_t pass = 1; hierarchy->core.count; pass++) {
        const size_t before = hierarchy->core.count;
        if (!run_pass(&c, pass, most_links))
            return false;
        const size_t gone = before - hierarchy->core.count;
        if (most_links == MOST_LINKS && gone <= before / LAST_SHARE)
            break;
        if (gone <= before / WORTHWHILE_SHARE)
            most_links = MIN(most_links + (most_links + 1) / 2, MOST_LINKS);
    }
    for (size_t i = 0; i < hierarchy->core.count; i++)
        hierarchy->subgoals[hierarchy->core.items[i]].core_index = (int32_t)i;
    pool_release(hierarchy->pool, c.places);
    pool_release(hierarchy->pool, c.disturbed);
    return true;
}

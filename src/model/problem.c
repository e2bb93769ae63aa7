#include "model/problem.h"

#include <stdlib.h>

static int compare_nodes(const void *a, const void *b) {
    const node_id x = *(const node_id *)a;
    const node_id y = *(const node_id *)b;
    return (x > y) - (x < y);
}

struct node_set node_set_make(node_list *list) {
    if (list->count > 1) {
        qsort(list->items, list->count, sizeof *list->items, compare_nodes);
        size_t kept = 1;
        for (size_t i = 1; i < list->count; i++)
            if (list->items[i] != list->items[kept - 1])
                list->items[kept++] = list->items[i];
        list->count = kept;
    }
    return (struct node_set){list->items, list->count};
}

bool node_list_append(struct pool *pool, node_list *list, const node_id *nodes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!LIST_PUSH(pool, list, nodes[i]))
            return false;
    return true;
}

node_id node_set_shared(struct node_set one, struct node_set other) {
    for (size_t i = 0; i < one.count; i++)
        if (node_set_has(other, one.items[i]))
            return one.items[i];
    return NO_NODE;
}

bool problem_keep_open_goals(struct problem *problem, struct pool *pool) {
    node_list goals = {0};
    for (size_t i = 0; i < problem->goals.count; i++)
        if (grid_is_open(&problem->space->grid, problem->goals.items[i]) &&
            !LIST_PUSH(pool, &goals, problem->goals.items[i]))
            return false;
    problem->goals = node_set_make(&goals);
    return true;
}

void result_clear(struct result *result) {
    *result = (struct result){.outcome = MAZE_UNSOLVED,
                              .path = result->path,
                              .waypoints = result->waypoints,
                              .stranded = result->stranded,
                              .stops = result->stops,
                              .cheapest = result->cheapest};
    result->path.ways.count = result->path.wide_ways.count = 0;
    result->waypoints.count = result->stranded.count = result->stops.count = result->cheapest.count = 0;
}

static void *copy_items(struct pool *pool, const void *items, size_t count, size_t size) {
    void *copy = pool_alloc(pool, count, size);
    if (copy && count)
        memcpy(copy, items, count * size);
    return copy;
}

/* Copies the items of a LIST or a node_set. */
#define COPY_ITEMS(pool, from) copy_items(pool, (from).items, (from).count, sizeof *(from).items)

bool result_copy(struct result *copy, struct pool *pool, const struct result *original) {
    assert(!original->problem.space->inner);
    *copy = *original;
    copy->path.pool = NULL; /* the copy has no room to grow */
    copy->path.ways.items = COPY_ITEMS(pool, original->path.ways);
    copy->path.wide_ways.items = COPY_ITEMS(pool, original->path.wide_ways);
    copy->waypoints.items = COPY_ITEMS(pool, original->waypoints);
    copy->stranded.items = COPY_ITEMS(pool, original->stranded);
    copy->stops.items = COPY_ITEMS(pool, original->stops);
    copy->cheapest.items = COPY_ITEMS(pool, original->cheapest);
    copy->problem.starts.items = COPY_ITEMS(pool, original->problem.starts);
    copy->problem.goals.items = COPY_ITEMS(pool, original->problem.goals);
    copy->problem.space = copy_items(pool, original->problem.space, 1, sizeof *original->problem.space);
    return copy->path.ways.items && copy->path.wide_ways.items && copy->waypoints.items &&
           copy->stranded.items && copy->stops.items && copy->cheapest.items && copy->problem.starts.items &&
           copy->problem.goals.items && copy->problem.space;
}

node_id result_last_node(const struct result *result) {
    struct path_walk walk = result_walk(result);
    while (walk_next(&walk))
        continue;
    return walk.node;
}

node_id result_goal(const struct result *result) {
    const struct node_set goals = result->problem.goals;
    if (goals.count == 0)
        return result->outcome == MAZE_SOLVED ? result_last_node(result) : NO_NODE;
    if (result->outcome == MAZE_PARTIAL)
        return result->nearest_goal;
    return goals.count == 1 || result->outcome != MAZE_SOLVED ? goals.items[0] : result_last_node(result);
}

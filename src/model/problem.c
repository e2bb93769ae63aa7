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

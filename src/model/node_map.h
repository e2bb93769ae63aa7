/* A value for each node, all zero at first. Values live in pages that are made when first written, so both
 * the memory and the work of clearing it follow what a search touches, not the size of the maze. */
#ifndef MODEL_NODE_MAP_H
#define MODEL_NODE_MAP_H

#include "model/grid.h"

enum { PAGE_NODES = 128 };

struct node_map {
    struct pool *pool;
    LIST(uint32_t) slots; /* for each page, its place in `values`; place 0 stays all zero */
    LIST(uint32_t) pages; /* the pages in use */
    LIST(uint8_t) values;
    size_t value_size;
};

/* Empties the map, keeping its memory, and sets it up for these nodes. */
bool node_map_reset(struct node_map *map, struct pool *pool, node_id nodes, size_t value_size);
bool node_map_add_page(struct node_map *map, uint32_t page);

/* For reading. `value_size` is the map's own, given again as a constant. */
SPECIALISED void *node_map_find(const struct node_map *map, node_id node, size_t value_size) {
    const size_t place = map->slots.items[node / PAGE_NODES];
    return map->values.items + (place * PAGE_NODES + node % PAGE_NODES) * value_size;
}

/* For writing; NULL when memory runs out. */
SPECIALISED void *node_map_claim(struct node_map *map, node_id node, size_t value_size) {
    if (RARELY(!map->slots.items[node / PAGE_NODES]) && !node_map_add_page(map, node / PAGE_NODES))
        return NULL;
    return node_map_find(map, node, value_size);
}

#endif

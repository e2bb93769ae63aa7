#include "model/node_map.h"

static bool append_blank_page(struct node_map *map) {
    const size_t page_bytes = PAGE_NODES * map->value_size;
    if (!LIST_RESERVE(map->pool, &map->values, map->values.count + page_bytes))
        return false;
    memset(map->values.items + map->values.count, 0, page_bytes);
    map->values.count += page_bytes;
    return true;
}

bool node_map_reset(struct node_map *map, struct pool *pool, node_id nodes, size_t value_size) {
    for (size_t i = 0; i < map->pages.count; i++)
        map->slots.items[map->pages.items[i]] = 0;
    map->pages.count = map->values.count = 0;
    map->pool = pool;
    map->value_size = value_size;

    return LIST_RESERVE_ZEROED(pool, &map->slots, nodes / PAGE_NODES + 1) && append_blank_page(map);
}

bool node_map_add_page(struct node_map *map, uint32_t page) {
    if (!append_blank_page(map) || !LIST_PUSH(map->pool, &map->pages, page))
        return false;
    map->slots.items[page] = (uint32_t)map->pages.count;
    return true;
}

#include "model/course.h"

bool course_nodes(const struct course *course, struct node_set cells, way_id facing, struct pool *pool,
                  node_list *list, struct node_set *nodes) {
    assert(list->count == 0);
    for (size_t i = 0; i < cells.count; i++)
        if (!(course->space->inner ? headings_add_nodes(&course->headings, pool, list, cells.items[i], facing)
                                   : LIST_PUSH(pool, list, cells.items[i])))
            return false;
    *nodes = node_set_make(list);
    return true;
}

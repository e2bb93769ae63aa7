#include "maze/maze.h"

#include <math.h>

bool parse_point(struct slice text, struct given_end *end) {
    end->dimensions = 0;
    size_t count = 0;
    do {
        text = without_indent(text);
        if (count == COUNT_OF(end->parts) || !take_number(&text, &end->parts[count]))
            return false;
        count++;
        text = without_indent(text);
    } while (take_word(&text, ","));
    end->dimensions = count >= 2 && text.size == 0 ? count : 0;
    return end->dimensions != 0;
}

static bool locate_in_metres(const maze *m, const char *which, struct position position, node_id *node,
                             maze_message *error) {
    maze_point at;
    if (!point_of_position(m, position, &at) || !grid_contains(&m->grid, at))
        return FAIL_AT(error, NOWHERE, "the %s %s is off the map, which runs %s", which,
                       position_text(position).text, extent_text(m).text);
    *node = grid_node(&m->grid, at);
    return grid_is_open(&m->grid, *node) ||
           FAIL_AT(error, NOWHERE, "the %s %s is %s", which, position_text(position).text,
                   m->radius > 0 && grid_is_open(&m->drawn, *node)
                       ? "too near a wall for that --radius to fit"
                       : "in a wall or in unknown space");
}

bool locate_given(const maze *m, const char *which, const struct given_end *end, node_id *node,
                  maze_message *error) {
    if (end->dimensions != (m->grid.layer ? 3 : 2))
        return FAIL_AT(error, NOWHERE, "the %s must be %s", which,
                       m->grid.layer ? "X,Y,Z, as this maze has floors" : "X,Y, as this maze is flat");
    if (m->world.in_metres)
        return locate_in_metres(m, which, (struct position){end->parts[0], end->parts[1]}, node, error);
    int32_t parts[COUNT_OF(end->parts)] = {0};
    for (size_t i = 0; i < end->dimensions; i++) {
        if (end->parts[i] != floor(end->parts[i]))
            return FAIL_AT(error, NOWHERE, "the %s must be in whole cells%s", which,
                           m->world.resolution > 0 ? "; for metres, add --world" : "");
        parts[i] = (int32_t)fmax(fmin(end->parts[i], INT32_MAX), INT32_MIN);
    }
    return locate_end(m, which, (maze_point){parts[0], parts[1], parts[2]}, node, error);
}

bool locate_text(const maze *m, const char *which, const char *text, node_id *node, maze_message *error) {
    struct given_end end = {0};
    if (!*text)
        return FAIL_AT(error, NOWHERE, "a query is a start and a goal, such as: 1,1 9,5");
    if (m->graph) {
        *node = graph_find(m->graph, (struct slice){text, strlen(text)});
        return *node != NO_NODE ||
               FAIL_AT(error, NOWHERE, "the %s '%.100s' is not a node of this graph", which, text);
    }
    if (!parse_point((struct slice){text, strlen(text)}, &end))
        return FAIL_AT(error, NOWHERE, "the %s '%.60s' is not a point %s", which, text,
                       m->grid.layer ? "X,Y,Z" : "X,Y");
    return locate_given(m, which, &end, node, error);
}

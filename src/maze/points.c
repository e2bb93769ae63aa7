/* Points as users write them: converting between cells and metres, formatting points for messages, and
 * parsing a point and finding its node. */
#include "maze/maze.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

bool maze_is_picture(const maze *m) {
    return m->is_picture;
}

double maze_resolution(const maze *m) {
    return m->world.in_metres ? m->world.resolution : 0;
}

/* The position that is so many cells right of, and above, the map's lower left corner. */
static struct position position_at(const struct world *world, double cells_right, double cells_up) {
    const double right = cells_right * world->resolution;
    const double up = cells_up * world->resolution;
    return (struct position){world->x + right * cos(world->yaw) - up * sin(world->yaw),
                             world->y + right * sin(world->yaw) + up * cos(world->yaw)};
}

struct position position_of_point(const maze *m, maze_point at) {
    return position_at(&m->world, at.x + 0.5, (double)m->grid.height - at.y - 0.5);
}

bool point_of_position(const maze *m, struct position position, maze_point *at) {
    /* A point on the line between two cells belongs to the one that is further from the origin. The nudge
     * keeps that true when the division comes out just short of a whole number. */
    const double nudge = 1e-9;
    const struct world *world = &m->world;
    assert(world->resolution > 0);
    const double dx = position.x - world->x;
    const double dy = position.y - world->y;
    const double right = floor((dx * cos(world->yaw) + dy * sin(world->yaw)) / world->resolution + nudge);
    const double up = floor((dy * cos(world->yaw) - dx * sin(world->yaw)) / world->resolution + nudge);
    if (!(fabs(right) + fabs(up) < INT32_MAX / 4.0))
        return false;
    *at = (maze_point){(int32_t)right, m->grid.height - 1 - (int32_t)up, 0};
    return true;
}

struct point_text cell_text(const maze *m, maze_point at) {
    struct point_text point;
    snprintf(point.text, sizeof point.text,
             m->grid.layer || at.z ? "%" PRId32 ",%" PRId32 ",%" PRId32 : "%" PRId32 ",%" PRId32, at.x, at.y,
             at.z);
    return point;
}

/* Rounds to a micrometre, unless the value is too large to have such digits. Adding 0 turns -0 into 0. */
static double to_micrometre(double metres) {
    return (fabs(metres) < 1e9 ? round(metres * 1e6) / 1e6 : metres) + 0.0;
}

static struct point_text position_text(struct position position) {
    struct point_text point;
    snprintf(point.text, sizeof point.text, "%.15g,%.15g", to_micrometre(position.x),
             to_micrometre(position.y));
    return point;
}

struct point_text point_text(const maze *m, maze_point at) {
    return m->world.in_metres ? position_text(position_of_point(m, at)) : cell_text(m, at);
}

struct extent_text extent_text(const maze *m) {
    const maze_point size = maze_size(m);
    struct extent_text extent;
    if (m->world.in_metres)
        snprintf(extent.text, sizeof extent.text, "from %s to %s metres",
                 position_text(position_at(&m->world, 0, 0)).text,
                 position_text(position_at(&m->world, size.x, size.y)).text);
    else
        snprintf(extent.text, sizeof extent.text, "from %s to %s", cell_text(m, (maze_point){0, 0, 0}).text,
                 cell_text(m, (maze_point){size.x - 1, size.y - 1, size.z - 1}).text);
    return extent;
}

bool locate_end(const maze *m, const char *which, maze_point at, node_id *node, maze_message *error) {
    if (maze_cell_cost(m, at) > 0) {
        *node = m->graph ? (node_id)at.x + 1 : grid_node(&m->grid, at);
        return true;
    }
    /* The commonest mistake is to give the row first, so the message says if that would have worked. */
    const maze_point swapped = {at.y, at.x, at.z};
    const struct point_text given = point_text(m, at);
    char hint[120] = "";
    if (!m->world.in_metres && maze_cell_cost(m, swapped) > 0)
        snprintf(hint, sizeof hint, "; points are X,Y (column, then row), and %s is open",
                 point_text(m, swapped).text);
    if (grid_contains(&m->grid, at)) {
        *node = grid_node(&m->grid, at);
        if (is_across_shore(m, *node))
            return FAIL_AT(error, place_of_node(m, *node),
                           "the %s %s is across a shore, and no move leads between land and water", which,
                           given.text);
        if (m->radius > 0 && grid_is_open(&m->drawn, *node))
            return FAIL_AT(error, place_of_node(m, *node),
                           "the %s %s is too near a wall for that --radius to fit", which, given.text);
        return FAIL_AT(error, place_of_node(m, *node), "the %s %s is in a wall%s", which, given.text,
                       m->world.in_metres ? " or in unknown space" : hint);
    }
    return FAIL_AT(error, NOWHERE, "the %s %s is off the %s, which runs %s%s", which, given.text,
                   m->world.in_metres ? "map" : "grid", extent_text(m).text, hint);
}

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

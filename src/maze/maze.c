#include "maze/maze.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void maze_free(maze *m) {
    if (m && m->twin)
        pool_release_all(&m->twin->pool);
    if (m)
        pool_release_all(&m->pool);
    free(m);
}

void share_with_twin(maze *m) {
    if (!m->twin)
        return;
    maze twin = *m;
    twin.pool = m->twin->pool;
    twin.pool.error = &m->error;
    twin.grid = m->twin->grid;
    twin.drawn = m->twin->drawn;
    twin.twin = m;
    *m->twin = twin;
}

maze_point maze_size(const maze *m) {
    return m->graph ? (maze_point){(int32_t)m->graph->count, 1, 1}
                    : (maze_point){m->grid.width, m->grid.height, m->grid.depth};
}

const char *maze_node_name(const maze *m, maze_point at) {
    return m->graph && at.x >= 0 && (node_id)at.x < m->graph->count && !at.y && !at.z
               ? graph_name(m->graph, (node_id)at.x + 1)
               : NULL;
}

double maze_cell_cost(const maze *m, maze_point at) {
    if (m->graph)
        return maze_node_name(m, at) != NULL;
    if (!grid_contains(&m->grid, at))
        return 0;
    const node_id node = grid_node(&m->grid, at);
    return grid_is_open(&m->grid, node) ? grid_price(&m->grid, node) : 0;
}

const char *maze_explanation(const maze *m) {
    return m->explanation.items ? m->explanation.items : "";
}

const maze_message *maze_warning(const maze *m, size_t index) {
    return index < m->warnings.count ? &m->warnings.items[index] : NULL;
}

double maze_resolution(const maze *m) {
    return m->world.in_metres ? m->world.resolution : 0;
}

/* Of the place that is so many cells from the map's lower left corner. */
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

uint8_t symbol_of_node(const maze *m, node_id node) {
    const struct sheet *sheet = &m->sheet;
    const maze_point at = point_of_node(m, node);
    const struct outlier cell = {at.x, at.z * m->grid.height + at.y, 0};
    if (sheet->cells)
        return sheet_row(sheet, cell.y)[cell.x];
    const struct outlier *outlier =
        sheet->outliers.count
            ? bsearch(&cell, sheet->outliers.items, sheet->outliers.count, sizeof cell, compare_outliers)
            : NULL;
    /* A maze that had no wall may have been given one by an edit. */
    return outlier ? outlier->symbol
                   : (uint8_t)(is_drawn_open(m, node) || sheet->wall < 0 ? sheet->floor : sheet->wall);
}

const char *maze_cell_symbol(const maze *m, maze_point at) {
    if (m->graph || !grid_contains(&m->grid, at))
        return NULL;
    const struct symbol *symbol = &m->sheet.symbols.items[symbol_of_node(m, grid_node(&m->grid, at))];
    return symbol_is_kept(symbol) ? symbol->text : NULL;
}

struct place place_of_node(const maze *m, node_id node) {
    const maze_point at = point_of_node(m, node);
    return sheet_place(&m->sheet, at.x, at.z * m->grid.height + at.y);
}

bool marks_lose_nothing(const maze *m, node_id start, const node_id *goals, size_t goal_count) {
    for (size_t i = 0; i < goal_count; i++)
        if (grid_price(&m->drawn, goals[i]) != 1)
            return false;
    return start == NO_NODE || grid_price(&m->drawn, start) == 1;
}

struct point_text cell_text(const maze *m, maze_point at) {
    struct point_text point;
    snprintf(point.text, sizeof point.text,
             m->grid.layer || at.z ? "%" PRId32 ",%" PRId32 ",%" PRId32 : "%" PRId32 ",%" PRId32, at.x, at.y,
             at.z);
    return point;
}

/* Adding 0 makes -0 into 0. */
static double to_micrometre(double metres) {
    return (fabs(metres) < 1e9 ? round(metres * 1e6) / 1e6 : metres) + 0.0;
}

struct point_text position_text(struct position position) {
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

static bool list_open(const maze *m, struct pool *pool, node_list *list, const node_id *nodes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (is_open_node(m, nodes[i]) && !LIST_PUSH(pool, list, nodes[i]))
            return false;
    return true;
}

bool list_starts(const maze *m, struct pool *pool, node_list *starts) {
    return list_open(m, pool, starts, &m->start, 1) &&
           list_open(m, pool, starts, m->puzzle.other_starts.items, m->puzzle.other_starts.count);
}

void explain_lack_of_start(const maze *m, maze_message *error) {
    node_id start = m->start;
    if (start == NO_NODE)
        *error = m->no_ends;
    else
        locate_end(m, "start", point_of_node(m, start), &start, error);
}

bool list_goals(const maze *m, struct pool *pool, node_list *goals) {
    return list_open(m, pool, goals, m->goals.items, m->goals.count) &&
           list_open(m, pool, goals, m->blocked_goals.items, m->blocked_goals.count);
}

bool check_goals(const maze *m, maze_message *error) {
    if (m->blocked_goal_reason.status == MAZE_OK)
        return true;
    if (m->edits == 0) {
        *error = m->blocked_goal_reason;
        return false;
    }
    node_id goal = NO_NODE;
    for (size_t i = 0; i < m->blocked_goals.count; i++)
        if (!locate_end(m, "goal", point_of_node(m, m->blocked_goals.items[i]), &goal, error))
            return false;
    return true;
}

/* Appends to the `count` points that there are so far, as far as there is room, and returns the new count. */
static size_t append_points(const maze *m, const node_list *nodes, node_id unwanted, maze_point *points,
                            size_t count, size_t capacity) {
    for (size_t i = 0; i < nodes->count; i++) {
        if (nodes->items[i] != unwanted && count < capacity)
            points[count] = point_of_node(m, nodes->items[i]);
        count += nodes->items[i] != unwanted;
    }
    return count;
}

size_t maze_starts(const maze *m, maze_point *points, size_t capacity) {
    const node_id start = m->start != NO_NODE ? m->start : m->blocked_start;
    if (start != NO_NODE && capacity)
        points[0] = point_of_node(m, start);
    return append_points(m, &m->puzzle.other_starts, start, points, start != NO_NODE, capacity);
}

size_t maze_goals(const maze *m, maze_point *points, size_t capacity) {
    return append_points(m, &m->blocked_goals, NO_NODE, points,
                         append_points(m, &m->goals, NO_NODE, points, 0, capacity), capacity);
}

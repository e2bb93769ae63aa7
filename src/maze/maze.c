/* Freeing a maze, and what can be asked of a maze: its cells, their symbols, and its own starts and goals. */
#include "maze/maze.h"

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
    /* A sheet with no wall symbol can still have a wall, if an edit made one. */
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

/* Appends the nodes, except `unwanted`, after the first `count` points. Returns the new count, which includes
 * any points that did not fit. */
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

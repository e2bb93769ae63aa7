/* The code that the indexes share, which index.h describes: finding corners, testing bends, and placing and
 * measuring landmarks. */
#include "engine/guide/index.h"

#include <math.h>

/* Corners and bends */

/* The cells of a word that are at a convex corner of a wall in the neighbouring row `beside`. Such a cell has
 * a wall as a diagonal neighbour, while the two cells that touch both it and that wall are open. */
static uint64_t corners_toward(const uint8_t *at, const uint8_t *beside) {
    return load_word(beside) &
           ((word_from_west(at) & ~word_from_west(beside)) | (word_from_east(at) & ~word_from_east(beside)));
}

bool find_corners(struct ranks *corners, struct pool *pool, const struct grid *grid, bool takes_every_cell) {
    const size_t row_bytes = grid->stride / 8;
    if (!ranks_create(corners, pool, grid->nodes))
        return false;
    for (size_t i = grid->origin / 64; i <= (grid->nodes - grid->origin) / 64; i++) {
        const uint8_t *at = grid->bits + 8 * i;
        corners->words[i] = load_word(at) & (takes_every_cell ? UINT64_MAX
                                                              : corners_toward(at, at - row_bytes) |
                                                                    corners_toward(at, at + row_bytes));
    }
    ranks_count(corners);
    return true;
}

/* The straight part is checked first, because that takes a word at a time. */
bool is_bend_open(const struct scan_map *map, maze_point from, maze_point to) {
    const int dx = to.x > from.x ? 1 : -1;
    const int dy = to.y > from.y ? 1 : -1;
    const uint32_t across = (uint32_t)(dx * (to.x - from.x));
    const uint32_t down = (uint32_t)(dy * (to.y - from.y));
    const uint32_t straight = MAX(across, down) - MIN(across, down);
    const struct scan_node end = scan_node_at(map, to);
    if ((across > down ? distance_to_clear(map->rows.bits, end.in_rows, -dx, straight)
                       : distance_to_clear(map->columns.bits, end.in_columns, -dy, straight)) <= straight)
        return false;
    struct scan_node at = scan_node_at(map, from);
    for (uint32_t steps = MIN(across, down); steps > 0; steps--)
        if (!scan_step_diagonally(map, &map->rows, &at, dx, dy))
            return false;
    return true;
}

/* Landmarks */

/* This is Boyer and Moore's majority vote. */
uint32_t find_main_vertex(const struct landmark_site *site, const struct regions *regions) {
    uint32_t leader = NO_VERTEX;
    uint32_t region = 0;
    size_t lead = 0;
    for (uint32_t vertex = 0; vertex < site->count; vertex++) {
        const node_id node = site->node_at(site->context, vertex);
        if (node == NO_NODE)
            continue;
        if (lead == 0) {
            leader = vertex;
            region = region_of(regions, node);
        }
        lead = region_of(regions, node) == region ? lead + 1 : lead - 1;
    }
    return leader;
}

static bool place_in_turn(const struct landmark_site *site, uint32_t vertex, struct pool *scratch) {
    double *distances = pool_alloc(scratch, site->count, sizeof *distances);
    double *nearest = pool_alloc(scratch, site->count, sizeof *nearest); /* to any landmark so far */
    if (!distances || !nearest)
        return false;

    for (size_t landmark = 0; landmark < LANDMARKS; landmark++) {
        for (uint32_t i = 0; i < site->count; i++)
            distances[i] = (double)INFINITY;
        if (!site->measure(site->context, vertex, landmark, distances))
            return false;
        double farthest = 0;
        for (uint32_t i = 0; i < site->count; i++) {
            nearest[i] = landmark ? MIN(nearest[i], distances[i]) : distances[i];
            if (nearest[i] > farthest && isfinite(nearest[i])) {
                farthest = nearest[i];
                vertex = i;
            }
        }
    }
    return true;
}

bool place_landmarks(const struct landmark_site *site, uint32_t first, maze_message *error) {
    struct pool scratch = {.error = error};
    const bool is_placed = first == NO_VERTEX || place_in_turn(site, first, &scratch);
    pool_release_all(&scratch);
    return is_placed;
}

static bool flood_corner_graph(struct corner_graph *graph, double *distances) {
    const double cells_per_unit = 1.0 / (double)UNITS_PER_CELL;
    struct rough_queue *queue = &graph->queue;
    rough_reset(queue, 0);
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        if (isinf(distances[vertex]))
            continue;
        if (!rough_reserve(queue, graph->pool, 1))
            return false;
        rough_push(queue, distances[vertex] * cells_per_unit, vertex);
    }
    for (ticket number = 0; (number = rough_pop(queue, (double)INFINITY));) {
        const struct rough_entry entry = queue->entries.items[number];
        const double distance = distances[entry.vertex];
        if (entry.key > distance * cells_per_unit)
            continue; /* it has been reached more cheaply since */
        const struct corner_arc *arc = graph->arcs + graph->firsts[entry.vertex];
        const struct corner_arc *const end = graph->arcs + graph->firsts[entry.vertex + 1];
        if (!rough_reserve(queue, graph->pool, (size_t)(end - arc) + 1))
            return false;
        /* Whether an arc helps is hard to predict, so those that do are first listed without a branch, in the
         * room that their entries will take. */
        struct rough_entry *const nearer = queue->entries.items + queue->entries.count;
        size_t count = 0;
        for (; arc < end; arc++) {
            const double known = distances[arc->to];
            const double offer = distance + arc->units;
            nearer[count].vertex = arc->to;
            count += offer < known;
            distances[arc->to] = MIN(offer, known);
        }
        for (size_t i = 0; i < count; i++)
            rough_push(queue, distances[nearer[i].vertex] * cells_per_unit, nearer[i].vertex);
    }
    return true;
}

/* Chooses the smallest tick in which every distance fits. By the triangle inequality, no two vertices are
 * farther apart than twice the greatest distance from the first landmark. */
static void choose_tick(struct landmarks *landmarks, const double *distances, uint32_t count) {
    double farthest = 0;
    for (uint32_t vertex = 0; vertex < count; vertex++)
        farthest = isfinite(distances[vertex]) ? MAX(farthest, distances[vertex]) : farthest;
    const uint32_t units = (uint32_t)MIN(2 * farthest, (double)MOST_UNITS);
    for (landmarks->shift = 0; units >> landmarks->shift > MOST_TICKS;)
        landmarks->shift++;
    landmarks->cells_per_tick = (double)(1U << landmarks->shift) / (double)UNITS_PER_CELL;
}

bool measure_corner_graph(struct corner_graph *graph, size_t landmark, double *distances,
                          struct landmarks *kept) {
    if (!flood_corner_graph(graph, distances))
        return false;
    if (landmark == 0)
        choose_tick(kept, distances, graph->count);
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        const double units = isfinite(distances[vertex]) ? MIN(distances[vertex], (double)MOST_UNITS) : 0;
        kept->of_vertices[vertex].from[landmark] = ticks_in(kept, (uint32_t)units);
    }
    return true;
}

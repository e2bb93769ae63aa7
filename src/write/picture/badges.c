#include "write/picture/badges.h"

#include <stdio.h>

size_t badge_corners(unsigned shape, maze_point corners[4]) {
    assert(shape >= DIAMOND);
    for (way_id way = NORTH; way <= WEST; way++)
        corners[way] = (maze_point){54 * MOVES[way].dx, 54 * MOVES[way].dy, 0};
    if (shape == DIAMOND)
        return 4;
    const struct move ahead = MOVES[shape - FIRST_POINTER];
    const struct move right = MOVES[(shape - FIRST_POINTER + 1) % 4];
    corners[0] = (maze_point){40 * ahead.dx, 40 * ahead.dy, 0};
    corners[1] = (maze_point){38 * right.dx - 32 * ahead.dx, 38 * right.dy - 32 * ahead.dy, 0};
    corners[2] = (maze_point){-38 * right.dx - 32 * ahead.dx, -38 * right.dy - 32 * ahead.dy, 0};
    return 3;
}

/* Its first place among the stops, from 1; or 0. */
static uint32_t number_of_stop(const struct result *result, node_id cell) {
    for (size_t i = 0; i < result->stops.count; i++)
        if (result->stops.items[i].cell == cell)
            return (uint32_t)i + 1;
    return 0;
}

/* Pairs of portals are counted in the order of their first cells. */
static unsigned pair_of_portal(const struct puzzle *puzzle, node_id portal) {
    unsigned pair = 0;
    for (size_t i = 0; puzzle->portals.items[i] != portal && puzzle->exits.items[i] != portal; i++)
        pair += puzzle->portals.items[i] < puzzle->exits.items[i];
    return pair;
}

static struct badge badge_of_fixture(const struct scene *scene, const struct result *result, node_id cell) {
    const struct puzzle *puzzle = &scene->maze->puzzle;
    const unsigned fixture = puzzle->fixtures[cell];
    const maze_point bin = bin_of_node(scene, cell);
    if (is_arrow(fixture))
        return (struct badge){bin, (uint8_t)(FIRST_POINTER + fixture - FIRST_ARROW), ARROW_COLOR, "", 0};
    if (fixture == PORTAL)
        return (struct badge){
            bin, RING, (uint8_t)(FIRST_BADGE + (2 + pair_of_portal(puzzle, cell)) % BADGE_HUES), "", 0};
    const unsigned letter = (fixture - FIRST_KEY) % MOST_KEYS;
    return (struct badge){bin,
                          is_key(fixture) ? DISC : SQUARE,
                          (uint8_t)(FIRST_BADGE + letter % BADGE_HUES),
                          {(char)('a' + letter)},
                          is_key(fixture) ? number_of_stop(result, cell) : 0};
}

static bool add_stops(const struct scene *scene, struct panel *panel, const node_list *cells) {
    for (size_t i = 0; i < cells->count; i++) {
        struct badge badge = {bin_of_node(scene, cells->items[i]), DIAMOND, STOP_COLOR, "", 0};
        const uint32_t number = number_of_stop(panel->result, cells->items[i]);
        if (number > 0 && number < 1000)
            snprintf(badge.text, sizeof badge.text, "%u", (unsigned)number);
        if (!key_on(&scene->maze->puzzle, cells->items[i]) &&
            !LIST_PUSH(&scene->writer->scratch, &panel->badges, badge))
            return false;
    }
    return true;
}

static bool find_cheapest_bins(const struct scene *scene, struct panel *panel) {
    const node_list *cells = &panel->result->cheapest;
    if (cells->count == 0)
        return true;
    panel->is_cheapest = pool_zeroed(&scene->writer->scratch, bin_count(scene) / 8 + 1, 1);
    for (size_t i = 0; panel->is_cheapest && i < cells->count; i++)
        set_bit(panel->is_cheapest, bin_index(scene, bin_of_node(scene, cells->items[i])));
    return panel->is_cheapest != NULL;
}

bool panel_show_rules(const struct scene *scene, struct panel *panel) {
    const struct puzzle *puzzle = &scene->maze->puzzle;
    for (node_id cell = 0; puzzle->fixtures && cell < scene->maze->grid.nodes; cell++)
        if (puzzle->fixtures[cell] &&
            !LIST_PUSH(&scene->writer->scratch, &panel->badges, badge_of_fixture(scene, panel->result, cell)))
            return false;
    return add_stops(scene, panel, &puzzle->items) && add_stops(scene, panel, &puzzle->vias) &&
           find_cheapest_bins(scene, panel);
}

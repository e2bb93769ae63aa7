/* Builds a scene from a report. After the layout, it colours each bin as the maze is before any search,
 * records each search, and places the badges of a puzzle. The timeline then says when each of
 * those things appears. */
#include "write/draw/scene.h"
#include "engine/inspect.h"
#include "model/bitmap.h"

#include <stdio.h>

/* ---- The background ---- */

static enum palette_color price_color(const struct grid *grid, double price) {
    if (price <= grid->cheapest)
        return FLOOR_COLOR;
    return FIRST_PRICE +
           (unsigned)fmin((SHADES - 1) * (price - grid->cheapest) / (grid->dearest - grid->cheapest),
                          SHADES - 1);
}

/* The node that is shown at a place in the picture, where the floors lie side by side. In the gaps between
 * floors there is NO_NODE. */
static node_id node_shown_at(const struct scene *scene, int32_t x, int32_t y) {
    const struct grid *grid = &scene->maze->grid;
    if (!grid->layer)
        return grid_node_xy(grid, x, y);
    const int32_t across = grid->width + scene->floor_gap;
    const int32_t down = grid->height + scene->floor_gap;
    const maze_point at = {x % across, y % down, y / down * scene->floors_across + x / across};
    return grid_contains(grid, at) ? grid_node(grid, at) : NO_NODE;
}

/* How much of a cell is wall, from 0 to 1. A thin wall on one of its sides counts as a quarter. */
static double wall_share(const maze *m, node_id node) {
    if (!is_drawn_open(m, node))
        return 1;
    return m->drawn.east ? 1 - count_bits(open_sides(&m->drawn, node)) / 4.0 : 0;
}

/* Sums over the cells of a bin. The sum of prices is needed only if the bin has no wall. */
struct bin_contents {
    double cells, walls, prices;
};

static struct bin_contents sum_cells(const struct scene *scene, maze_point first, maze_point end) {
    struct bin_contents sum = {0, 0, 0};
    for (int32_t y = first.y; y < end.y; y++) {
        for (int32_t x = first.x; x < end.x; x++) {
            const node_id node = node_shown_at(scene, x, y);
            if (node == NO_NODE)
                continue;
            sum.cells++;
            sum.walls += wall_share(scene->maze, node);
            sum.prices += grid_price(&scene->maze->drawn, node);
        }
    }
    return sum;
}

/* Does the work of sum_cells for a maze of one floor and no thin walls, by counting the walls a word
 * at a time. */
static struct bin_contents sum_rows(const struct scene *scene, maze_point first, maze_point end) {
    const maze *m = scene->maze;
    const uint32_t cells = (uint32_t)(end.x - first.x) * (uint32_t)(end.y - first.y);
    uint32_t open = 0;
    for (int32_t y = first.y; y < end.y; y++) {
        for (int32_t x = first.x; x < end.x; x += BITS_PER_LOAD) {
            const node_id node = grid_node_xy(&m->drawn, x, y);
            const uint64_t word =
                bits_from(m->drawn.bits, node) | (m->margin ? bits_from(m->margin, node) : 0);
            open += count_bits(word & low_bits((size_t)MIN(end.x - x, BITS_PER_LOAD)));
        }
    }
    return open == cells && m->drawn.prices ? sum_cells(scene, first, end)
                                            : (struct bin_contents){cells, cells - open, cells};
}

/* The colour of the bin whose top left cell is `first`. The more wall the bin holds, the darker its grey. A
 * bin with no wall shows the mean price of its cells. */
static enum palette_color average_color(const struct scene *scene, maze_point first) {
    const struct grid *grid = &scene->maze->drawn;
    const maze_point end = {MIN(first.x + scene->bin_side, scene->size.x),
                            MIN(first.y + scene->bin_side, scene->size.y), 0};
    const struct bin_contents sum =
        grid->layer || grid->east ? sum_cells(scene, first, end) : sum_rows(scene, first, end);
    if (sum.cells == 0)
        return PALE_GREY;
    if (sum.walls == 0)
        return price_color(grid, sum.prices / sum.cells);
    if (sum.walls == sum.cells && !grid->east)
        return WALL_COLOR;
    return FIRST_GREY + (unsigned)((SHADES - 1) * sum.walls / sum.cells);
}

static void fill_row_of_averages(const struct scene *scene, int32_t y, uint8_t *row) {
    for (int32_t x = 0; x < scene->columns; x++)
        row[x] = (uint8_t)average_color(scene, (maze_point){x * scene->bin_side, y * scene->bin_side, 0});
}

/* Colours a row of a maze that has one floor and a bin for each cell. Most mazes need only the first loop,
 * which colours eight cells at a time. */
static void fill_row_of_cells(const struct scene *scene, int32_t y, const uint8_t terrain_colors[256],
                              uint8_t *row) {
    const maze *m = scene->maze;
    const struct grid *drawn = &m->drawn;
    const node_id first = grid_node_xy(drawn, 0, y);
    const uint32_t columns = (uint32_t)scene->columns;
    _Static_assert(FLOOR_COLOR == 0 && WALL_COLOR == 1, "a flag for a wall is its colour");
    for (uint32_t x = 0; x < columns; x += 8) {
        const size_t byte = (first + x) / 8;
        store_word(row + x, spread_flags((uint8_t) ~(drawn->bits[byte] | (m->margin ? m->margin[byte] : 0))));
    }
    if (drawn->prices)
        for (uint32_t x = 0; x < columns; x++)
            if (grid_is_open(drawn, first + x))
                row[x] = drawn->terrain ? terrain_colors[drawn->terrain[first + x]]
                                        : (uint8_t)price_color(drawn, grid_price(drawn, first + x));
    if (m->radius > 0)
        for (uint32_t x = 0; x < columns; x++)
            if (grid_is_open(drawn, first + x) && !grid_is_open(&m->grid, first + x))
                row[x] = PALE_GREY;
}

static bool fill_background(struct scene *scene) {
    const struct grid *grid = &scene->maze->drawn;
    scene->background = pool_alloc(&scene->writer->scratch, bin_count(scene) + sizeof(uint64_t), 1);
    if (!scene->background)
        return false;
    uint8_t terrain_colors[256] = {0};
    for (size_t i = 0; grid->terrain && i < grid->price_count; i++)
        terrain_colors[i] = (uint8_t)price_color(grid, grid->prices[i]);
    const bool walls_are_too_thin_to_draw = grid->east && scene->wall_width == 0;
    const bool needs_averages = scene->bin_side > 1 || walls_are_too_thin_to_draw || grid->layer;
    for (int32_t y = 0; y < scene->rows; y++) {
        uint8_t *row = scene->background + bin_index(scene, (maze_point){0, y, 0});
        if (needs_averages)
            fill_row_of_averages(scene, y, row);
        else
            fill_row_of_cells(scene, y, terrain_colors, row);
    }
    return true;
}

/* ---- Badges, and the cells of all cheapest paths ---- */

/* The cell's first place in the order of the stops, counting from 1, or 0 if it is no stop. */
static uint32_t number_of_stop(const struct result *result, node_id cell) {
    for (size_t i = 0; i < result->stops.count; i++)
        if (result->stops.items[i].cell == cell)
            return (uint32_t)i + 1;
    return 0;
}

/* The number of a portal's pair. Pairs are counted in the order of their first cells. */
static unsigned pair_of_portal(const struct puzzle *puzzle, node_id portal) {
    unsigned pair = 0;
    for (size_t i = 0; puzzle->portals.items[i] != portal && puzzle->exits.items[i] != portal; i++)
        pair += puzzle->portals.items[i] < puzzle->exits.items[i];
    return pair;
}

static bool add_badge(const struct scene *scene, struct panel *panel, node_id cell, unsigned color,
                      struct badge badge) {
    /* In pixels a badge must leave the thin walls whole, so that the picture can be read back. */
    const int32_t side = scene->medium == VECTOR_IMAGE ? scene->scale : floor_width_of(scene);
    const struct drawn_shape shape = {DRAWN_BADGE, (uint8_t)color,
                                      bin_centre(scene, bin_of_node(scene, cell)), side, .badge = badge};
    return LIST_PUSH(&scene->writer->scratch, &panel->badges, shape);
}

/* A key and its door share a colour, as do the two portals of a pair. A key or a door that is a letter shows
 * it. */
static bool add_fixture(const struct scene *scene, struct panel *panel, node_id cell) {
    enum { FIRST_PORTAL_HUE = 2 }; /* so that the first portals do not look like the first keys */
    const struct puzzle *puzzle = &scene->maze->puzzle;
    const unsigned fixture = puzzle->fixtures[cell];
    if (is_arrow(fixture))
        return add_badge(scene, panel, cell, ARROW_COLOR,
                         (struct badge){.outline = (uint8_t)(FIRST_POINTER + fixture - FIRST_ARROW)});
    if (fixture == PORTAL) {
        const unsigned hue = (FIRST_PORTAL_HUE + pair_of_portal(puzzle, cell)) % BADGE_HUES;
        return add_badge(scene, panel, cell, FIRST_BADGE + hue, (struct badge){.outline = RING});
    }
    const unsigned key = (fixture - FIRST_KEY) % MOST_KEYS;
    const char *symbol = scene->maze->sheet.symbols.items[symbol_of_node(scene->maze, cell)].text;
    const bool has_letter = is_letter((uint8_t)symbol[0]) && !symbol[1];
    const struct badge badge = {is_key(fixture) ? DISC : SQUARE,
                                {(char)(has_letter ? symbol[0] | ('a' ^ 'A') : 0)},
                                is_key(fixture) ? number_of_stop(panel->result, cell) : 0};
    return add_badge(scene, panel, cell, FIRST_BADGE + key % BADGE_HUES, badge);
}

/* Each item or via shows its place in the order of the stops, unless it is a key and has a badge already. */
static bool add_stops(const struct scene *scene, struct panel *panel, const node_list *cells) {
    for (size_t i = 0; i < cells->count; i++) {
        struct badge badge = {.outline = DIAMOND};
        const uint32_t number = number_of_stop(panel->result, cells->items[i]);
        char digits[sizeof "4294967295"] = "";
        if (number > 0 && snprintf(digits, sizeof digits, "%u", (unsigned)number) < (int)sizeof badge.text)
            memcpy(badge.text, digits, sizeof badge.text);
        if (!key_on(&scene->maze->puzzle, cells->items[i]) &&
            !add_badge(scene, panel, cells->items[i], STOP_COLOR, badge))
            return false;
    }
    return true;
}

static bool add_badges(const struct scene *scene, struct panel *panel) {
    const struct puzzle *puzzle = &scene->maze->puzzle;
    for (node_id cell = 0; puzzle->fixtures && cell < scene->maze->grid.nodes; cell++)
        if (puzzle->fixtures[cell] && !add_fixture(scene, panel, cell))
            return false;
    return add_stops(scene, panel, &puzzle->items) && add_stops(scene, panel, &puzzle->vias);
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

/* ---- The panels ---- */

/* The cost is printed as two whole numbers, so that it has a decimal point whatever the locale. */
static void set_labels(struct panel *panel) {
    const struct result *result = panel->result;
    const double hundredths = round(100 * result->cost);
    if (!result_has_path(result))
        snprintf(panel->labels[0], sizeof panel->labels[0], "%s: %s", result->solver_name,
                 result->outcome == MAZE_GAVE_UP ? "gave up" : "no path");
    else if (fmod(hundredths, 100) == 0)
        snprintf(panel->labels[0], sizeof panel->labels[0], "%s: cost %.0f", result->solver_name,
                 hundredths / 100);
    else
        snprintf(panel->labels[0], sizeof panel->labels[0], "%s: cost %.0f.%02.0f", result->solver_name,
                 floor(hundredths / 100), fmod(hundredths, 100));
    snprintf(panel->labels[1], sizeof panel->labels[1], "%.0f expanded", (double)result->expanded);
}

static size_t bin_index_of_cell(const void *scene, maze_point cell) {
    return bin_index(scene, bin_of(scene, cell));
}

/* Records the search or, for a heat map, a flood from the start. */
static bool record_panel(const struct scene *scene, struct panel *panel, const maze_search *search) {
    maze_writer *writer = scene->writer;
    const struct bins bins = {bin_count(scene), bin_index_of_cell, scene, scene->bin_side > 1};
    const bool recorded = writer->shows_heat ? record_flood(&panel->record, &writer->scratch, search,
                                                            scene->maze, &bins, !is_still(scene->medium))
                                             : record_search(&panel->record, &writer->scratch, search, &bins);
    if (!recorded)
        return false;
    /* The recorded run may have found another path of the same cost, and only that one fits the cells that
     * are shown. A flood finds no path, so a heat map keeps the search's own if there is one. */
    if (!writer->shows_heat || !panel->result)
        panel->result = &panel->record.result;
    set_labels(panel);
    return true;
}

bool scene_build(struct scene *scene, maze_writer *writer, const struct report *report, enum medium medium) {
    assert(!report->maze->graph && report->count > 0);
    *scene = (struct scene){.writer = writer,
                            .maze = report->maze,
                            .medium = medium,
                            .panel_count = report->count,
                            .display.pool = &writer->scratch};
    scene->panels = pool_zeroed(&writer->scratch, report->count, sizeof *scene->panels);
    if (!scene->panels || !scene_lay_out(scene) || !fill_background(scene))
        return false;
    const bool shows_search =
        !is_still(medium) || writer->shows_explored || writer->shows_heat || report->is_comparison;
    for (size_t i = 0; i < report->count; i++) {
        struct panel *panel = &scene->panels[i];
        panel->result = i == 0 ? report->result : search_result(report->searches[i], report->maze);
        if (shows_search && !record_panel(scene, panel, report->searches[i]))
            return false;
        assert(panel->result);
        if (!add_badges(scene, panel) || !find_cheapest_bins(scene, panel))
            return false;
    }
    return scene_plan_timeline(scene);
}

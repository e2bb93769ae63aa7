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
    double cells, walls, prices, unknown;
};

static struct bin_contents sum_cells(const struct scene *scene, maze_point first, maze_point end) {
    struct bin_contents sum = {0};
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
    uint32_t unknown = 0;
    for (int32_t y = first.y; y < end.y; y++) {
        for (int32_t x = first.x; x < end.x; x += BITS_PER_LOAD) {
            const node_id node = grid_node_xy(&m->drawn, x, y);
            const uint64_t word =
                bits_from(m->drawn.bits, node) | (m->margin ? bits_from(m->margin, node) : 0);
            const uint64_t inside = low_bits((size_t)MIN(end.x - x, BITS_PER_LOAD));
            open += count_bits(word & inside);
            unknown += m->unknown ? count_bits(bits_from(m->unknown, node) & inside) : 0;
        }
    }
    return open == cells && m->drawn.prices ? sum_cells(scene, first, end)
                                            : (struct bin_contents){cells, cells - open, cells, unknown};
}

/* The colour of the bin whose top left cell is `first`. The more wall the bin holds, the darker its grey. A
 * bin with no wall shows the mean price of its cells. */
static enum palette_color average_color(const struct scene *scene, maze_point first) {
    const struct grid *grid = &scene->maze->drawn;
    const maze_point end = {MIN(first.x + scene->bin_side, scene->origin.x + scene->size.x),
                            MIN(first.y + scene->bin_side, scene->origin.y + scene->size.y), 0};
    const struct bin_contents sum =
        grid->layer || grid->east ? sum_cells(scene, first, end) : sum_rows(scene, first, end);
    if (sum.cells == 0)
        return PALE_GREY;
    if (sum.unknown == sum.cells)
        return sum.walls > 0 ? UNKNOWN_COLOR : OPEN_UNKNOWN_GREY;
    if (sum.walls == 0)
        return price_color(grid, sum.prices / sum.cells);
    if (sum.walls == sum.cells && !grid->east)
        return WALL_COLOR;
    return FIRST_GREY + (unsigned)((SHADES - 1) * sum.walls / sum.cells);
}

static void fill_row_of_averages(const struct scene *scene, int32_t y, uint8_t *row) {
    for (int32_t x = 0; x < scene->columns; x++)
        row[x] = (uint8_t)average_color(scene, (maze_point){scene->origin.x + x * scene->bin_side,
                                                            scene->origin.y + y * scene->bin_side, 0});
}

/* Colours a row of a maze that has one floor and a bin for each cell. Most mazes need only the first loop,
 * which colours eight cells at a time. */
static void fill_row_of_cells(const struct scene *scene, int32_t y, const uint8_t terrain_colors[256],
                              uint8_t *row) {
    const maze *m = scene->maze;
    const struct grid *drawn = &m->drawn;
    const node_id first = grid_node_xy(drawn, scene->origin.x, scene->origin.y + y);
    const uint32_t columns = (uint32_t)scene->columns;
    _Static_assert(FLOOR_COLOR == 0 && WALL_COLOR == 1, "a flag for a wall is its colour");
    for (uint32_t x = 0; x < columns; x += 8) {
        const uint64_t open =
            bits_from(drawn->bits, first + x) | (m->margin ? bits_from(m->margin, first + x) : 0);
        store_word(row + x, spread_flags((uint8_t)~open));
    }
    if (drawn->prices)
        for (uint32_t x = 0; x < columns; x++)
            if (grid_is_open(drawn, first + x))
                row[x] = drawn->terrain ? terrain_colors[drawn->terrain[first + x]]
                                        : (uint8_t)price_color(drawn, grid_price(drawn, first + x));
    for (uint32_t x = 0; m->unknown && x < columns; x++)
        if (bit_at(m->unknown, first + x))
            row[x] = row[x] == WALL_COLOR ? UNKNOWN_COLOR : OPEN_UNKNOWN_GREY;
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

/* ---- An unsolved maze ---- */

/* Makes a result that has the maze's ends and no path. Returns NULL, with the writer's error set, on failure.
 */
static const struct result *pose_unsolved(struct panel *panel, struct pool *pool,
                                          const struct report *report) {
    struct result *result = &panel->record.result;
    if (!search_problem(report->searches[0], report->maze, pool, &result->problem))
        return NULL;
    result->outcome = MAZE_NO_PATH;
    path_begin(&result->path, result->problem.space, NO_NODE);
    return result;
}

/* Whether a cell lies along an edge of the maze. If so, this finds the first such side of those given. */
static bool find_doorway(struct doorway *doorway, const struct grid *grid, node_id node,
                         const way_id sides[4]) {
    const maze_point cell = grid_point(grid, node);
    for (size_t i = 0; i < 4; i++) {
        *doorway = (struct doorway){cell, sides[i]};
        if (!grid_contains(grid, (maze_point){cell.x + MOVES[sides[i]].dx, cell.y + MOVES[sides[i]].dy, 0}))
            return true;
    }
    return false;
}

static size_t count_gaps_in_edge(const maze *m) {
    const struct grid *grid = &m->grid;
    size_t gaps = 0;
    for (int32_t y = 0; y < grid->height; y++) {
        const bool is_edge_row = y == 0 || y == grid->height - 1;
        for (int32_t x = 0; x < grid->width; x += is_edge_row ? 1 : MAX(grid->width - 1, 1))
            gaps += is_drawn_open(m, grid_node_xy(grid, x, y));
    }
    return gaps;
}

/* A maze on paper is entered and left through its outer wall. A thin wall can be opened beside any end along
 * the edge. A wall of cells must have the two ends as its only gaps. */
static bool find_doorways(struct scene *scene, const struct problem *problem) {
    static const way_id ENTRANCES[] = {NORTH, WEST, SOUTH, EAST};
    static const way_id EXITS[] = {SOUTH, EAST, NORTH, WEST};
    const struct grid *grid = &scene->maze->grid;
    return problem->starts.count == 1 && problem->goals.count == 1 && !grid->layer &&
           !problem->space->puzzle && scene->bin_side == 1 &&
           (grid->east || count_gaps_in_edge(scene->maze) == 2) &&
           find_doorway(&scene->doorways[START_SIDE], grid, problem->starts.items[0], ENTRANCES) &&
           find_doorway(&scene->doorways[GOAL_SIDE], grid, problem->goals.items[0], EXITS);
}

/* Where a maze has no outer wall, its white floor could not be told from the margin without this line. */
static void outline_grid(struct scene *scene) {
    const double near = scene->panels[0].left - 0.5;
    const struct vector far = {scene->width - near, scene->height - near};
    const struct vector corners[] = {{near, near}, {far.x, near}, far, {near, far.y}, {near, near}};
    memcpy(scene->edge, corners, sizeof corners);
    add_shape(&scene->surround, (struct drawn_shape){DRAWN_POLYLINE, EDGE_COLOR, .size = 1,
                                                     .polyline = {scene->edge, COUNT_OF(scene->edge)}});
}

/* An arrow in the margin points in at the entrance, or out at the exit. A pin in the end's cell lets the
 * picture be read back with its ends the right way round. */
static void mark_doorway(struct scene *scene, enum side side) {
    const struct doorway doorway = scene->doorways[side];
    const int32_t margin = scene->panels[0].left;
    const struct vector outward = {MOVES[doorway.side].dx, MOVES[doorway.side].dy};
    const struct vector centre = vector_moved(bin_centre(scene, doorway.cell), (struct vector){1, 1}, margin);
    const int32_t size = 2 * margin / 3;
    const struct vector at = vector_moved(centre, outward, (scene->scale + scene->wall_width + size) / 2.0);
    const way_id way = side == START_SIDE ? opposite(doorway.side) : doorway.side;
    add_shape(&scene->surround,
              (struct drawn_shape){DRAWN_BADGE, side == START_SIDE ? START_COLOR : GOAL_COLOR, at, size,
                                   .badge.outline = (uint8_t)(FIRST_POINTER + way)});
    if (scene->medium == STILL_IMAGE)
        add_shape(&scene->surround,
                  (struct drawn_shape){DRAWN_BADGE, side == START_SIDE ? START_PIN_COLOR : GOAL_PIN_COLOR,
                                       centre, 1, .badge.outline = SQUARE});
}

static bool finish_worksheet(struct scene *scene) {
    scene->has_doorways = find_doorways(scene, &scene->panels[0].result->problem);
    const struct grid *grid = &scene->maze->grid;
    if (scene->has_doorways) {
        mark_doorway(scene, START_SIDE);
        mark_doorway(scene, GOAL_SIDE);
    } else if (!grid->east && (grid->layer || count_gaps_in_edge(scene->maze) > 0)) {
        outline_grid(scene);
    }
    return !scene->surround.failed;
}

/* ---- The panels ---- */

/* The cost is printed as two whole numbers, so that it has a decimal point whatever the locale. */
static void set_labels(struct panel *panel, const char *name) {
    const struct result *result = panel->result;
    const double hundredths = round(100 * result->cost);
    if (!result_has_path(result))
        snprintf(panel->labels[0], sizeof panel->labels[0], "%s: %s", name,
                 result->outcome == MAZE_GAVE_UP ? "gave up" : "no path");
    else if (fmod(hundredths, 100) == 0)
        snprintf(panel->labels[0], sizeof panel->labels[0], "%s: cost %.0f", name, hundredths / 100);
    else
        snprintf(panel->labels[0], sizeof panel->labels[0], "%s: cost %.0f.%02.0f", name,
                 floor(hundredths / 100), fmod(hundredths, 100));
    snprintf(panel->labels[1], sizeof panel->labels[1], "%.0f cells explored",
             (double)panel->record.explored);
}

static size_t bin_index_of_cell(const void *scene, maze_point cell) {
    return bin_index(scene, bin_of(scene, cell));
}

/* Records the search or, for a heat map, a flood from the start. */
static bool record_panel(const struct scene *scene, struct panel *panel, const struct report *report,
                         size_t index) {
    maze_writer *writer = scene->writer;
    const maze_search *search = report->searches[index];
    const struct bins bins = {bin_count(scene), bin_index_of_cell, scene, scene->bin_side > 1};
    struct record *record = &panel->record;
    bool is_recorded = false;
    if (writer->shows_heat)
        is_recorded =
            record_flood(record, &writer->scratch, search, scene->maze, &bins, is_animated(scene->medium));
    else if (report->is_comparison)
        is_recorded = record_comparison(record, &writer->scratch, search, &bins);
    else
        is_recorded = record_search(record, &writer->scratch, search, &bins);
    if (!is_recorded)
        return false;
    /* The recorded run may have found another path of the same cost, and only that one fits the cells that
     * are shown. A flood finds no path, so a heat map keeps the search's own if there is one. */
    if (!writer->shows_heat || !panel->result)
        panel->result = &panel->record.result;
    if (report->is_comparison)
        set_labels(panel, label_search(report, index, false).text);
    return true;
}

bool scene_build(struct scene *scene, maze_writer *writer, const struct report *report, enum medium medium) {
    assert(!report->maze->graph && report->count > 0);
    *scene = (struct scene){.writer = writer,
                            .maze = report->maze,
                            .medium = medium,
                            .panel_count = report->count,
                            .is_comparison = report->is_comparison,
                            .is_worksheet =
                                writer->is_unsolved && is_still_image(medium) && !report->maze->is_picture,
                            .surround.pool = &writer->scratch,
                            .display.pool = &writer->scratch};
    scene->panels = pool_zeroed(&writer->scratch, report->count, sizeof *scene->panels);
    if (!scene->panels)
        return false;
    for (size_t i = 0; i < report->count; i++)
        scene->panels[i].result = i == 0 ? report->result : search_result(report->searches[i], report->maze);
    if (writer->is_unsolved &&
        !(scene->panels[0].result = pose_unsolved(scene->panels, &writer->scratch, report)))
        return false;
    if (!scene_lay_out(scene) || !fill_background(scene) || (scene->is_worksheet && !finish_worksheet(scene)))
        return false;
    const bool shows_search = is_animated(medium) || medium == TEXT || writer->shows_explored ||
                              writer->shows_heat || report->is_comparison;
    for (size_t i = 0; i < report->count; i++) {
        struct panel *panel = &scene->panels[i];
        if (shows_search && !record_panel(scene, panel, report, i))
            return false;
        assert(panel->result);
        if (!add_badges(scene, panel) || !find_cheapest_bins(scene, panel))
            return false;
    }
    const bool has_legend = scene->is_comparison && !is_terminal(medium);
    return scene_plan_timeline(scene) && (!has_legend || scene_add_legend(scene));
}

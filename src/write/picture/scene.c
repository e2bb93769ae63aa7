#include "write/picture/scene.h"

#include "engine/inspect.h"

#include <stdio.h>
#include <stdlib.h>

enum { SEARCH_FRAMES = 80, PATH_FRAMES = 24, MEETING_FRAMES = 6 };

static enum color price_color(const struct grid *grid, double price) {
    if (price <= grid->cheapest)
        return FLOOR_COLOR;
    return FIRST_PRICE +
           (unsigned)fmin((SHADES - 1) * (price - grid->cheapest) / (grid->dearest - grid->cheapest),
                          SHADES - 1);
}

/* NO_NODE between floors. */
static node_id node_shown_at(const struct scene *scene, int32_t x, int32_t y) {
    const struct grid *grid = &scene->maze->grid;
    if (!grid->layer)
        return grid_node_xy(grid, x, y);
    const int32_t across = grid->width + scene->floor_gap;
    const int32_t down = grid->height + scene->floor_gap;
    const maze_point at = {x % across, y % down, y / down * scene->floors_across + x / across};
    return grid_contains(grid, at) ? grid_node(grid, at) : NO_NODE;
}

/* Walls between cells that are too thin to see make the ground grey. */
static enum color ground_of_many(const struct scene *scene, maze_point first) {
    const struct grid *grid = &scene->maze->drawn;
    double cells = 0;
    double walls = 0;
    double prices = 0;
    for (int32_t y = first.y; y < MIN(first.y + scene->shrink, scene->size.y); y++) {
        for (int32_t x = first.x; x < MIN(first.x + scene->shrink, scene->size.x); x++) {
            const node_id node = node_shown_at(scene, x, y);
            if (node == NO_NODE)
                continue;
            cells++;
            walls += !looks_open(scene->maze, node) ? 1
                     : grid->east                   ? 1 - count_bits(open_sides(grid, node)) / 4.0
                                                    : 0;
            prices += grid_price(grid, node);
        }
    }
    if (walls == 0)
        return cells == 0 ? PALE_GREY : price_color(grid, prices / cells);
    return walls == cells && !grid->east ? WALL_COLOR : FIRST_GREY + (unsigned)((SHADES - 1) * walls / cells);
}

static bool lay_ground(struct scene *scene) {
    const maze *m = scene->maze;
    const struct grid *grid = &m->drawn;
    if (!(scene->ground = pool_alloc(&scene->writer->scratch, (size_t)scene->columns, (size_t)scene->rows)))
        return false;
    const bool is_coarse = scene->shrink > 1 || (grid->east && !scene->line) || grid->layer;
    for (int32_t y = 0; y < scene->rows; y++) {
        uint8_t *row = scene->ground + spot_index(scene, (maze_point){0, y, 0});
        const node_id first = is_coarse ? NO_NODE : grid_node_xy(grid, 0, y);
        for (int32_t x = 0, columns = scene->columns; x < columns; x++)
            row[x] =
                (uint8_t)(is_coarse
                              ? ground_of_many(scene, (maze_point){x * scene->shrink, y * scene->shrink, 0})
                          : looks_open(m, first + (node_id)x) ? FLOOR_COLOR
                                                              : WALL_COLOR);
        for (int32_t x = 0; grid->prices && !is_coarse && x < scene->columns; x++)
            if (grid_is_open(grid, first + (node_id)x))
                row[x] = (uint8_t)price_color(grid, grid_price(grid, first + (node_id)x));
        for (int32_t x = 0; m->radius > 0 && !is_coarse && x < scene->columns; x++)
            if (grid_is_open(grid, first + (node_id)x) && !grid_is_open(&m->grid, first + (node_id)x))
                row[x] = PALE_GREY;
    }
    return true;
}

static int compare_depths(const void *a, const void *b) {
    const struct midpoint *x = a;
    const struct midpoint *y = b;
    return x->depth != y->depth ? (x->depth > y->depth) - (x->depth < y->depth)
                                : (x->order > y->order) - (x->order < y->order);
}

static int compare_places(const void *a, const void *b) {
    return memcmp(&((const struct midpoint *)a)->at, &((const struct midpoint *)b)->at, sizeof(maze_point));
}

/* The first few midpoints get a frame each, and the many deep ones come in crowds. */
static uint16_t frame_of_midpoint(size_t rank, size_t count) {
    const double crowded = PATH_FRAMES * log((double)rank + 1) / log((double)count + 1);
    return (uint16_t)(rank ? MEETING_FRAMES + fmin(ceil(crowded), (double)rank) : 0);
}

/* A stretch between midpoints appears just after the later of them. */
static void fill_between_midpoints(struct panel *panel) {
    struct bead *beads = panel->beads.items;
    uint16_t before = MEETING_FRAMES;
    for (size_t first = 0, end = 0; first < panel->beads.count; first = end + 1) {
        for (end = first; end < panel->beads.count && beads[end].kind == PLAIN_BEAD;)
            end++;
        const uint16_t after =
            end < panel->beads.count ? MAX(beads[end].frame, MEETING_FRAMES) : MEETING_FRAMES;
        for (size_t i = first; i < end; i++)
            beads[i].frame = (uint16_t)(MAX(before, after) + 1);
        before = after;
    }
}

/* Frames count from the end of the panel's search. */
static bool thread_beads(const struct scene *scene, struct panel *panel) {
    const struct result *result = panel->result;
    struct midpoint *midpoints = panel->record.midpoints.items;
    const size_t count = panel->record.midpoints.count;
    if (count) {
        qsort(midpoints, count, sizeof *midpoints, compare_depths);
        for (size_t i = 0; i < count; i++)
            midpoints[i].order = (uint32_t)i;
        qsort(midpoints, count, sizeof *midpoints, compare_places);
    }
    if (!(panel->beads.items =
              pool_alloc(&scene->writer->scratch, result_steps(result) + 1, sizeof *panel->beads.items)))
        return false;
    int32_t floor = -1;
    for (struct walk walk = result_walk(result); walk_next(&walk);) {
        const struct midpoint key = {.at = point_of_node(scene->maze, walk.node)};
        const struct midpoint *found =
            count ? bsearch(&key, midpoints, count, sizeof key, compare_places) : NULL;
        const maze_point at = spot_of(scene, key.at);
        struct bead bead = {at.x, at.y,
                            (uint16_t)((uint64_t)walk.visited * PATH_FRAMES / (result_steps(result) + 1)),
                            PLAIN_BEAD, key.at.z == floor};
        floor = key.at.z;
        if (found) {
            bead.frame = frame_of_midpoint(found->order, count);
            bead.kind = found->order ? MIDPOINT_BEAD : MEETING_BEAD;
        }
        struct bead *last = bead.is_joined ? &panel->beads.items[panel->beads.count - 1] : NULL;
        if (!last || last->x != at.x || last->y != at.y) {
            panel->beads.items[panel->beads.count++] = bead;
        } else if (found && (last->kind == PLAIN_BEAD || bead.frame < last->frame)) {
            *last = (struct bead){at.x, at.y, bead.frame, bead.kind, last->is_joined};
        }
    }
    if (count)
        fill_between_midpoints(panel);
    return true;
}

/* All panels explore at one pace, so the search that does least ends first. */
static void set_pace(struct scene *scene) {
    uint32_t longest = SEARCH_FRAMES;
    for (size_t i = 0; i < scene->panel_count; i++)
        longest = MAX(longest, scene->panels[i].record.time);
    scene->pace = (double)longest / SEARCH_FRAMES;
    for (struct panel *panel = scene->panels; panel < scene->panels + scene->panel_count; panel++) {
        panel->path_frame = (unsigned)ceil(panel->record.time / scene->pace);
        scene->last_frame = MAX(scene->last_frame, panel->path_frame + 1);
        for (size_t i = 0; i < panel->beads.count; i++) {
            panel->beads.items[i].frame = (uint16_t)(panel->beads.items[i].frame + panel->path_frame);
            scene->last_frame = MAX(scene->last_frame, panel->beads.items[i].frame + 2U);
        }
    }
}

static void write_labels(struct panel *panel) {
    const struct result *result = panel->result;
    const double cents = round(100 * result->cost);
    if (!result_has_path(result))
        snprintf(panel->labels[0], sizeof panel->labels[0], "%s: no path", result->solver_name);
    else if (fmod(cents, 100) == 0)
        snprintf(panel->labels[0], sizeof panel->labels[0], "%s: cost %.0f", result->solver_name,
                 cents / 100);
    else
        snprintf(panel->labels[0], sizeof panel->labels[0], "%s: cost %.0f.%02.0f", result->solver_name,
                 floor(cents / 100), fmod(cents, 100));
    snprintf(panel->labels[1], sizeof panel->labels[1], "%.0f expanded", (double)result->expanded);
}

static size_t spot_index_of_cell(const void *scene, maze_point cell) {
    return spot_index(scene, spot_of(scene, cell));
}

/* The panel shows the path of the run that was recorded, unless that is a flood beside a path. */
static bool record_panel(const struct scene *scene, struct panel *panel, const maze_search *search) {
    maze_writer *writer = scene->writer;
    const struct bins bins = {(size_t)scene->columns * (size_t)scene->rows, spot_index_of_cell, scene};
    if (!(writer->shows_heat ? record_flood(&panel->record, &writer->scratch, search, scene->maze, &bins)
                             : record_search(&panel->record, &writer->scratch, search, &bins)))
        return false;
    if (!writer->shows_heat || !panel->result)
        panel->result = &panel->record.result;
    write_labels(panel);
    return true;
}

bool scene_build(struct scene *scene, maze_writer *writer, const struct report *report, enum medium medium) {
    *scene = (struct scene){.writer = writer,
                            .maze = report->maze,
                            .medium = medium,
                            .panel_count = report->count,
                            .panels = pool_zeroed(&writer->scratch, report->count, sizeof *scene->panels)};
    if (!scene->panels || !scene_lay_out(scene) || !lay_ground(scene))
        return false;
    const bool shows_search =
        medium != STILL || writer->shows_explored || writer->shows_heat || report->is_comparison;
    for (size_t i = 0; i < report->count; i++) {
        struct panel *panel = &scene->panels[i];
        panel->result = i ? search_result(report->searches[i], report->maze) : report->result;
        if ((shows_search && !record_panel(scene, panel, report->searches[i])) || !thread_beads(scene, panel))
            return false;
    }
    set_pace(scene);
    return true;
}

enum color spot_color(const struct scene *scene, const struct panel *panel, size_t spot, unsigned frame) {
    const double now = frame >= panel->path_frame ? (double)INFINITY : frame * scene->pace;
    const struct visit seen = panel->record.visits ? panel->record.visits[spot] : (struct visit){0};
    if (seen.explored && seen.explored <= now) {
        const enum side side = signbit(seen.cost) ? GOAL_SIDE : START_SIDE;
        const float share =
            panel->record.farthest[side] > 0 ? fabsf(seen.cost) / panel->record.farthest[side] : 0;
        /* Where a spot is many cells, the frontier is the spots that have just been reached. */
        if (scene->shrink > 1 && seen.explored > now - scene->pace)
            return FRONTIER_COLOR;
        return (side == START_SIDE ? FIRST_FORTH : FIRST_BACK) + (unsigned)(share * (GRADES - 1));
    }
    return seen.queued && seen.queued <= now ? FRONTIER_COLOR : scene->ground[spot];
}

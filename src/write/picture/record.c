/* Watches a search, for a panel. */
#include "write/picture/scene.h"

#include <stdio.h>

struct recording {
    const struct scene *scene;
    struct panel *panel;
};

/* A spot of many cells is queued, or explored, when the first of them is. */
static void observe(void *context, maze_event event, maze_point at, double value) {
    const struct recording *recording = context;
    const struct scene *scene = recording->scene;
    struct panel *panel = recording->panel;
    struct spot *spot = &panel->spots[spot_index(scene, spot_of(scene, at))];
    if (event == MAZE_EVENT_MIDPOINT) {
        note_midpoint(scene->writer, event, at, value);
    } else if (event == MAZE_EVENT_FRONTIER) {
        spot->queued = spot->queued ? spot->queued : MAX(panel->time, 1);
    } else {
        const enum side side = event == MAZE_EVENT_EXPLORED ? START_SIDE : GOAL_SIDE;
        /* Only the proportions of costs matter, and a double's range would not fit. */
        const float cost = (float)fmin(value / scene->maze->grid.dearest, 1e30);
        panel->time += panel->time < UINT32_MAX;
        panel->farthest[side] = MAX(panel->farthest[side], cost);
        if (!spot->explored)
            *spot = (struct spot){spot->queued, panel->time, side == START_SIDE ? cost : -cost};
    }
}

static void write_labels(struct panel *panel) {
    const maze_search *search = panel->search;
    const double cents = round(100 * search->cost);
    if (!has_path(search))
        snprintf(panel->labels[0], sizeof panel->labels[0], "%s: no path", search->solver_name);
    else if (fmod(cents, 100) == 0)
        snprintf(panel->labels[0], sizeof panel->labels[0], "%s: cost %.0f", search->solver_name,
                 cents / 100);
    else
        snprintf(panel->labels[0], sizeof panel->labels[0], "%s: cost %.0f.%02.0f", search->solver_name,
                 floor(cents / 100), fmod(cents, 100));
    snprintf(panel->labels[1], sizeof panel->labels[1], "%.0f expanded", (double)search->expanded);
}

bool panel_record(const struct scene *scene, struct panel *panel) {
    struct recording recording = {scene, panel};
    panel->spots = pool_zeroed(&scene->writer->scratch, (size_t)scene->columns * (size_t)scene->rows,
                               sizeof *panel->spots);
    if (!panel->spots)
        return false;
    maze_writer *writer = scene->writer;
    const maze_search *watched = writer->shows_heat
                                     ? flood(writer, scene->maze, panel->search, observe, &recording)
                                     : replay(writer, panel->search, NULL, observe, &recording);
    if (!watched)
        return false;
    if (!writer->shows_heat || !maze_writer_needs_path(writer, scene->maze))
        panel->search = watched;
    write_labels(panel);
    return true;
}

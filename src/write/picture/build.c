#include "write/picture/build.h"

#include "engine/inspect.h"
#include "write/picture/background.h"
#include "write/picture/badges.h"
#include "write/picture/layout.h"
#include "write/picture/timeline.h"

#include <math.h>
#include <stdio.h>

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

/* Records the search, or for a heat map a flood from the start. */
static bool record_panel(const struct scene *scene, struct panel *panel, const maze_search *search) {
    maze_writer *writer = scene->writer;
    const struct bins bins = {bin_count(scene), bin_index_of_cell, scene, scene->bin_side > 1};
    const bool recorded = writer->shows_heat
                              ? record_flood(&panel->record, &writer->scratch, search, scene->maze, &bins)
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
    *scene = (struct scene){
        .writer = writer, .maze = report->maze, .medium = medium, .panel_count = report->count};
    scene->panels = pool_zeroed(&writer->scratch, report->count, sizeof *scene->panels);
    if (!scene->panels || !scene_lay_out(scene) || !scene_fill_background(scene))
        return false;
    const bool shows_search =
        medium != STILL_IMAGE || writer->shows_explored || writer->shows_heat || report->is_comparison;
    for (size_t i = 0; i < report->count; i++) {
        struct panel *panel = &scene->panels[i];
        panel->result = i == 0 ? report->result : search_result(report->searches[i], report->maze);
        if (shows_search && !record_panel(scene, panel, report->searches[i]))
            return false;
        assert(panel->result);
        if (!panel_show_rules(scene, panel))
            return false;
    }
    return scene_plan_timeline(scene);
}

/* Keeps a run from replacing any file that it reads or names. If some output exists already, all such
 * files are gathered in a set, and each output is looked up in that set before it is written. */
#include "cli/plan.h"

#include <stdlib.h>

/* Protects a maze and any file that it names, as a ROS map names its image. A stream cannot be read in
 * advance, so check_named_file protects its files later. */
static void add_maze(struct protection *protection, const char *path) {
    file_set_add(&protection->files, input_info(path));
    for (size_t i = 0; maze_list_name(MAZE_DIALECTS, i); i++)
        if (maze_list_has(MAZE_DIALECTS, i, MAZE_TRAIT_NAMES_FILE) && !input_is_stream(path))
            file_set_add_named(&protection->files, path, maze_list_name(MAZE_DIALECTS, i));
}

static void add_files_of_options(struct protection *protection, const struct arguments *arguments) {
    for (size_t i = 0; i < arguments->setting_count; i++) {
        const struct setting *setting = &arguments->settings[i];
        if (setting->option->kind != VALUE_INPUT_FILE)
            continue;
        /* Some options take "-" for standard input, and others for a file of that name. */
        file_set_add(&protection->files, input_info(setting->value));
        file_set_add(&protection->files, platform_file_info(setting->value));
    }
}

/* Every place where a map might be is protected, even if the run finds the map in another place. */
static void add_maps_of_scenario(struct protection *protection, const char *path,
                                 const maze_scenario *scenario) {
    for (size_t first = 0; maze_scenario_at(scenario, first); first = end_of_map(scenario, first)) {
        struct map_places places = map_places_new(path, maze_scenario_at(scenario, first)->map);
        for (size_t i = 0; i < LENGTH(places.paths); i++)
            add_maze(protection, places.paths[i]);
        map_places_free(&places);
    }
}

static bool exists(const char *output) {
    return output && platform_file_info(output).kind == FILE_REGULAR;
}

void protection_set_up(struct protection *protection, const struct run_plan *plan,
                       const struct inputs *inputs, const maze_scenario *scenario) {
    *protection = (struct protection){.is_needed = exists(plan->request.output), .is_batch = plan->is_batch};
    for (size_t i = 0; i < inputs->count && !protection->is_needed; i++)
        protection->is_needed = exists(inputs->items[i].output);
    if (!protection->is_needed)
        return;
    for (size_t i = 0; i < inputs->count; i++)
        add_maze(protection, inputs->items[i].path);
    add_files_of_options(protection, plan->arguments);
    if (scenario)
        add_maps_of_scenario(protection, plan->request.scenario, scenario);
    file_set_sort(&protection->files);
}

void protection_free(struct protection *protection) {
    free(protection->files.items);
}

bool check_replaceable(struct protection *protection, const char *path, struct channel errors) {
    if (!path || !protection->is_needed)
        return true;
    const struct file_info info = platform_file_info(path);
    platform_lock();
    const bool is_protected = file_set_has(&protection->files, info);
    platform_unlock();
    const char *refusal = NULL;
    if (is_protected)
        refusal = "this is an input";
    else if (protection->spares_pictures && info.kind == FILE_REGULAR && is_named_like_picture(path))
        refusal =
            "an input from a pipe could not be read, and may name this picture, so it counts as an input";
    if (refusal)
        report(errors, (struct location){path, 0, 0}, "error", "%s, and will not be overwritten", refusal);
    return !refusal;
}

const char *check_named_file(void *protection, const char *path) {
    struct protection *shared = protection;
    const struct file_info info = platform_file_info(path);
    platform_lock();
    if (shared->is_needed && !file_set_has(&shared->files, info))
        file_set_add(&shared->files, info);
    platform_unlock();
    /* Opening a FIFO waits for a writer, which may never come, and the rest of a batch would wait too. */
    return shared->is_batch && info.kind == FILE_SPECIAL ? "this is a pipe or a device, not a regular file"
                                                         : NULL;
}

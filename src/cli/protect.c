#include "cli/protect.h"

#include "cli/paths.h"
#include "cli/scenario_maps.h"

#include <stdlib.h>

/* Most files are sorted once, before the threads start. The few that are added later are searched one by one.
 */
static bool includes(const struct protection *protection, struct file_info info) {
    if (info.kind != FILE_REGULAR)
        return false;
    for (size_t i = protection->sorted_count; i < protection->count; i++)
        if (compare_identities(&info, &protection->files[i]) == 0)
            return true;
    return protection->sorted_count &&
           bsearch(&info, protection->files, protection->sorted_count, sizeof info, compare_identities);
}

static void add(struct protection *protection, struct file_info info) {
    if (info.kind != FILE_REGULAR)
        return;
    protection->files = with_room_for(protection->files, protection->count, sizeof info);
    protection->files[protection->count++] = info;
}

static const char *add_and_stop_reading(void *protection, const char *path) {
    add(protection, platform_file_info(path));
    return "only its name is wanted";
}

/* Adds a maze, and any file that it names. To learn of those, it begins to read the maze in each dialect that
 * can name one. The limit of one cell makes the reader give up early on a large file. */
static void add_maze(struct protection *protection, const char *path) {
    const struct file_info info = input_info(path);
    add(protection, info);
    /* A stream can be read only once, so what it names is left to check_named_file. */
    if (info.kind != FILE_REGULAR || is_standard_stream(path))
        return;
    maze_reader *reader = or_exit(maze_reader_new());
    maze_reader_set_max_cells(reader, 1);
    maze_reader_set_file_check(reader, add_and_stop_reading, protection);
    for (size_t i = 0; maze_list_name(MAZE_DIALECTS, i); i++) {
        if (!maze_list_has(MAZE_DIALECTS, i, MAZE_TRAIT_NAMES_FILE))
            continue;
        maze *m = NULL;
        maze_reader_set_dialect(reader, maze_list_name(MAZE_DIALECTS, i));
        if (maze_read_file(reader, path, &m) == MAZE_NO_MEMORY)
            exit_for_lack_of_memory();
        maze_free(m);
    }
    maze_reader_free(reader);
}

static void add_files_of_options(struct protection *protection, const struct arguments *arguments) {
    for (size_t i = 0; i < arguments->setting_count; i++) {
        const struct setting *setting = &arguments->settings[i];
        if (setting->option->kind != VALUE_INPUT_FILE)
            continue;
        /* Some options take "-" for standard input, and others for a file of that name. */
        add(protection, input_info(setting->value));
        add(protection, platform_file_info(setting->value));
    }
}

/* Every place where a map might be is protected, even if the run takes its maze from another. */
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

void protection_set_up(struct protection *protection, const struct plan *plan, const struct inputs *inputs,
                       const maze_scenario *scenario) {
    *protection = (struct protection){.is_needed = exists(plan->request.output),
                                      .is_batch = inputs->count > 1 || inputs->has_directory};
    for (size_t i = 0; i < inputs->count && !protection->is_needed; i++)
        protection->is_needed = exists(inputs->items[i].output);
    if (!protection->is_needed)
        return;
    for (size_t i = 0; i < inputs->count; i++)
        add_maze(protection, inputs->items[i].path);
    add_files_of_options(protection, plan->arguments);
    if (scenario)
        add_maps_of_scenario(protection, plan->request.scenario, scenario);
    if (protection->count)
        qsort(protection->files, protection->count, sizeof *protection->files, compare_identities);
    protection->sorted_count = protection->count;
}

void protection_free(struct protection *protection) {
    free(protection->files);
}

bool check_replaceable(struct protection *protection, const char *path, struct channel errors) {
    if (!path || !protection->is_needed)
        return true;
    const struct file_info info = platform_file_info(path);
    platform_lock();
    const bool is_protected = includes(protection, info);
    platform_unlock();
    if (is_protected)
        report(errors, (struct location){path, 0, 0}, "error",
               "this is an input, and will not be overwritten");
    return !is_protected;
}

const char *check_named_file(void *protection, const char *path) {
    struct protection *shared = protection;
    const struct file_info info = platform_file_info(path);
    platform_lock();
    if (shared->is_needed && !includes(shared, info))
        add(shared, info);
    platform_unlock();
    /* Opening a FIFO waits for a writer, which may never come, and the other mazes would wait too. */
    return shared->is_batch && info.kind == FILE_SPECIAL ? "this is a pipe or a device, not a regular file"
                                                         : NULL;
}

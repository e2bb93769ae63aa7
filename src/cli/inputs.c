/* Finds the mazes to read: the files that the operands name, the files below directories, and the maps
 * that a scenario names. Under --out-dir, it also names the output of each. */
#include "cli/passing_over.h"
#include "cli/plan.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Files and directories. */

/* Counts a file that is not taken, and takes over the memory of `path`. */
static void pass_over(struct inputs *inputs, char *path) {
    inputs->passed_over++;
    const bool is_first =
        !inputs->first_passed_over || strcmp(with_slashes(path), inputs->first_passed_over) < 0;
    free(is_first ? inputs->first_passed_over : path);
    if (is_first)
        inputs->first_passed_over = with_slashes(path);
}

/* Adds an input, and takes over the memory of `path`. Its first `prefix` bytes are left out of
 * the short path. */
static void add(struct inputs *inputs, char *path, size_t prefix) {
    inputs->items = with_room_for(inputs->items, inputs->count, sizeof *inputs->items);
    inputs->items[inputs->count++] = (struct input){with_slashes(path), path + prefix, NULL, false};
}

/* A walk through a directory and all below it. */
struct directory_walk {
    struct inputs *inputs;
    struct inputs directories;    /* the directories found so far, which are listed in turn */
    const char *directory;        /* the directory being listed */
    struct ignored_names ignored; /* in that directory */
    size_t prefix;                /* the length of the top directory's path, with its slash */
    struct file_info out_dir;     /* not entered, since it holds results */
};

/* Takes one entry of a directory. Links to directories are not followed, so the walk cannot loop. A FIFO
 * or a device is skipped, since opening it could block. A broken link is taken as an input, so that
 * it is reported. */
static void visit(void *context, const char *name, bool is_known_regular) {
    struct directory_walk *walk = context;
    if (name[0] == '.')
        return;
    char *path = join_path(walk->directory, name);
    const struct file_info info =
        is_known_regular ? (struct file_info){.kind = FILE_REGULAR} : platform_file_info(path);
    const bool is_file = info.kind == FILE_REGULAR || info.kind == FILE_MISSING;
    const bool is_true_directory = info.kind == FILE_DIRECTORY && !info.is_link;
    const bool is_wanted = !is_ignored(walk->ignored, name);
    if (is_wanted && is_true_directory && compare_identities(&info, &walk->out_dir) != 0) {
        add(&walk->directories, path, 0);
    } else if (is_wanted && is_file && may_be_maze(path)) {
        add(walk->inputs, path, walk->prefix);
        walk->inputs->items[walk->inputs->count - 1].is_found = true;
    } else if (is_file) {
        pass_over(walk->inputs, path);
    } else {
        free(path);
    }
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const struct input *)a)->path, ((const struct input *)b)->path);
}

static bool add_directory(struct inputs *inputs, const char *top, const char *out_dir) {
    const size_t first = inputs->count;
    struct directory_walk walk = {.inputs = inputs, .prefix = strlen(top) + (*base_name(top) != '\0')};
    if (out_dir)
        walk.out_dir = platform_file_info(out_dir);
    add(&walk.directories, new_text("%s", top), 0);
    bool listed_all = true;
    for (size_t i = 0; i < walk.directories.count; i++) {
        walk.directory = walk.directories.items[i].path;
        walk.ignored = read_ignored_names(walk.directory);
        if (!platform_list_directory(walk.directory, visit, &walk)) {
            report_error(walk.directory, "cannot list: %s", strerror(errno));
            listed_all = false;
        }
        free_ignored_names(walk.ignored);
    }
    inputs_free(&walk.directories);
    inputs->has_directory = true;
    if (inputs->count > first)
        qsort(inputs->items + first, inputs->count - first, sizeof *inputs->items, compare_paths);
    else if (listed_all)
        return COMPLAIN(top, "this directory holds no mazes");
    return listed_all;
}

bool inputs_add(struct inputs *inputs, const char *operand, const char *out_dir) {
    if (!is_standard_stream(operand) && platform_file_info(operand).kind == FILE_DIRECTORY)
        return add_directory(inputs, operand, out_dir);
    add(inputs, new_text("%s", operand), (size_t)(base_name(operand) - operand));
    return true;
}

/* The images of ROS maps, which are not mazes of their own. */

static bool may_be_image_of_map(const struct input *input) {
    return input->is_found && is_named_like_picture(input->path);
}

void inputs_drop_images_of_maps(struct inputs *inputs) {
    bool has_pictures = false;
    for (size_t i = 0; i < inputs->count; i++)
        has_pictures |= may_be_image_of_map(&inputs->items[i]);
    struct file_set images = {0};
    for (size_t i = 0; has_pictures && i < inputs->count; i++)
        if (!is_named_like_picture(inputs->items[i].path) && !input_is_stream(inputs->items[i].path))
            file_set_add_named(&images, inputs->items[i].path, "auto");
    file_set_sort(&images);
    size_t kept = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        const struct input input = inputs->items[i];
        if (images.count && may_be_image_of_map(&input) && file_set_has(&images, input_info(input.path)))
            free(input.path);
        else
            inputs->items[kept++] = input;
    }
    inputs->count = kept;
    free(images.items);
}

/* Naming the outputs. */

/* Orders inputs by their outputs, and then by their place in the list. Case is ignored because some file
 * systems ignore it. */
static int compare_outputs(const void *a, const void *b) {
    const struct input *x = *(const struct input *const *)a;
    const struct input *y = *(const struct input *const *)b;
    const int order = compare_ignoring_case(x->output, y->output);
    return order ? order : (x > y) - (x < y);
}

/* Where several outputs have one name, adds -2, -3 and so on to all but the first. Returns whether any
 * were renamed. */
static bool number_repeats(struct input **sorted, size_t count) {
    qsort((void *)sorted, count, sizeof(struct input *), compare_outputs);
    bool renamed = false;
    for (size_t first = 0, i = 1; i < count; i++) {
        char *name = sorted[i]->output;
        if (compare_ignoring_case(name, sorted[first]->output) != 0) {
            first = i;
            continue;
        }
        const char *extension = extension_of(name);
        sorted[i]->output = new_text("%.*s-%zu%s", (int)(extension - name), name, i - first + 1, extension);
        free(name);
        renamed = true;
    }
    return renamed;
}

void inputs_name_outputs(struct inputs *inputs, const char *out_dir, const char *extension) {
    struct input **sorted = or_exit(calloc(inputs->count + 1, sizeof(struct input *)));
    for (size_t i = 0; i < inputs->count; i++) {
        struct input *input = &inputs->items[i];
        sorted[i] = input;
        const char *stem = is_standard_stream(input->path) ? "stdin" : input->short_path;
        char *name = new_text("%.*s%s", (int)(extension_of(stem) - stem), stem, extension);
        input->output = join_path(out_dir, name);
        free(name);
    }
    /* A numbered name may itself be taken, so this goes on until all differ. */
    for (bool renamed = true; renamed;)
        renamed = number_repeats(sorted, inputs->count);
    free((void *)sorted);
}

void inputs_free(struct inputs *inputs) {
    for (size_t i = 0; i < inputs->count; i++) {
        free(inputs->items[i].path);
        free(inputs->items[i].output);
    }
    free(inputs->items);
    free(inputs->first_passed_over);
}

/* A scenario's maps. */

/* The places are: beside the scenario; the scenario's own path without its extension; the stated path from
 * the scenario's directory; and the stated path itself. */
struct map_places map_places_new(const char *scenario, const char *map) {
    const int directory_size = (int)(base_name(scenario) - scenario);
    const int stem_size = (int)(extension_of(scenario) - scenario);
    /* The scenario may have been written on Windows. */
    const char *backslash = strrchr(base_name(map), '\\');
    const char *own_name = backslash ? backslash + 1 : base_name(map);
    return (struct map_places){{new_text("%.*s%s", directory_size, scenario, own_name),
                                new_text("%.*s", stem_size, scenario),
                                new_text("%.*s%s", directory_size, scenario, map), new_text("%s", map)}};
}

void map_places_free(struct map_places *places) {
    for (size_t i = 0; i < LENGTH(places->paths); i++)
        free(places->paths[i]);
}

char *find_map(const char *scenario, const char *map) {
    struct map_places places = map_places_new(scenario, map);
    char *found = NULL;
    for (size_t i = 0; i < LENGTH(places.paths) && !found; i++) {
        const char *path = places.paths[i];
        if (strcmp(path, scenario) != 0 && !is_standard_stream(path) &&
            platform_file_info(path).kind == FILE_REGULAR)
            found = new_text("%s", path);
    }
    map_places_free(&places);
    if (!found)
        report_error(scenario, "its map, %s, is not beside it; name the map after --scen=FILE",
                     base_name(map));
    return found;
}

size_t end_of_map(const maze_scenario *scenario, size_t first) {
    const char *map = maze_scenario_at(scenario, first)->map;
    size_t end = first + 1;
    while (maze_scenario_at(scenario, end) && maze_scenario_at(scenario, end)->map == map)
        end++;
    return end;
}

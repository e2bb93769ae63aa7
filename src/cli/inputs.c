/* Finds the mazes to read: the files that the operands name, the files below directories, and the maps
 * that a scenario names. Under --out-dir, it also names the output of each. */
#include "cli/plan.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Files and directories. */

static bool is_plainly_no_maze(const char *name) {
    static const char *const extensions[] = {
        ".md",   ".rst",  ".html", ".htm",  ".css",    ".xml",   ".pdf", ".doc", ".docx", ".xls", ".xlsx",
        ".toml", ".ini",  ".log",  ".bak",  ".tmp",    ".c",     ".h",   ".cc",  ".cpp",  ".hpp", ".cs",
        ".go",   ".java", ".js",   ".ts",   ".py",     ".pyc",   ".rb",  ".rs",  ".sh",   ".bat", ".o",
        ".a",    ".so",   ".dll",  ".exe",  ".class",  ".jar",   ".zip", ".gz",  ".tar",  ".xz",  ".svg",
        ".mp4",  ".dot",  ".gv",   ".scen", ".3dscen", ".ipynb", ".npz",
    };
    static const char *const names[] = {"readme",   "readme.txt",     "license",  "license.txt",
                                        "makefile", "cmakelists.txt", "thumbs.db"};
    const char *extension = extension_of(name);
    for (size_t i = 0; i < LENGTH(extensions); i++)
        if (compare_ignoring_case(extension, extensions[i]) == 0)
            return true;
    for (size_t i = 0; i < LENGTH(names); i++)
        if (compare_ignoring_case(name, names[i]) == 0)
            return true;
    return name[strlen(name) - 1] == '~';
}

static bool begins_with_any(const char *text, const char *const *prefixes) {
    while (*prefixes && strncmp(text, *prefixes, strlen(*prefixes)) != 0)
        prefixes++;
    return *prefixes != NULL;
}

/* Whether a file holds the results of an earlier run, which may well have been saved among its mazes. Its
 * first line is then a header, a JSON object, or a row of a summary. */
static bool holds_results(const char *path) {
    const bool may_hold_results = has_extension(path, ".csv") || has_extension(path, ".tsv") ||
                                  has_extension(path, ".json") || has_extension(path, ".jsonl");
    FILE *file = may_hold_results ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    char line[FILENAME_MAX];
    const bool has_line = fgets(line, sizeof line, file) != NULL;
    fclose(file);
    if (!has_line)
        return false;
    return begins_with_any(line, WORDS("file,status,", "file,algo,", "file\tstatus\t", "file\talgo\t")) ||
           (begins_with_any(line, WORDS("{\"file\":")) && strstr(line, ",\"status\":")) ||
           begins_with_any(line + strcspn(line, "\t"), WORDS("\tsolved\t", "\tno_path\t", "\tpartial\t",
                                                             "\tgave_up\t", "\tunreachable\t", "\terror\t"));
}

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

/* In a pattern, a star stands for any characters. After a mismatch only the last star need take more. */
static bool matches(const char *pattern, const char *name) {
    const char *after_star = NULL;
    const char *taken_by_star = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            taken_by_star = name;
        } else if (*pattern == *name) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++taken_by_star;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

/* The lines of a directory's .mazeignore, each of which is a pattern for names in that directory. */
struct ignored_names {
    char **patterns;
    size_t count;
};

static struct ignored_names read_ignored_names(const char *directory) {
    struct ignored_names ignored = {NULL, 0};
    char *path = join_path(directory, ".mazeignore");
    FILE *file = platform_file_info(path).kind == FILE_REGULAR ? input_open(path) : NULL;
    free(path);
    for (char line[FILENAME_MAX]; file && fgets(line, sizeof line, file);) {
        const char *pattern = after_byte_order_mark(line);
        size_t size = strlen(pattern);
        while (size > 0 && strchr(" \t\r\n/", pattern[size - 1]))
            size--;
        if (*pattern == '#')
            continue;
        ignored.patterns = with_room_for((void *)ignored.patterns, ignored.count, sizeof *ignored.patterns);
        ignored.patterns[ignored.count++] = new_text("%.*s", (int)size, pattern);
    }
    if (file)
        input_close(file);
    return ignored;
}

static bool is_ignored(struct ignored_names ignored, const char *name) {
    for (size_t i = 0; i < ignored.count; i++)
        if (matches(ignored.patterns[i], name))
            return true;
    return false;
}

static void free_ignored_names(struct ignored_names ignored) {
    for (size_t i = 0; i < ignored.count; i++)
        free(ignored.patterns[i]);
    free((void *)ignored.patterns);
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
    } else if (is_wanted && is_file && !is_plainly_no_maze(name) && !holds_results(path)) {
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

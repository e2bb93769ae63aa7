#include "cli/inputs.h"

#include "cli/file_set.h"
#include "cli/paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct file_info input_info(const char *path) {
    return platform_file_info(is_standard_stream(path) ? NULL : path);
}

FILE *input_open(const char *path) {
    FILE *file = is_standard_stream(path) ? stdin : fopen(path, "rb");
    if (!file)
        report_error(path, "cannot open: %s", strerror(errno));
    return file;
}

void input_close(FILE *file) {
    if (file != stdin)
        fclose(file);
}

bool input_is_stream(const char *path) {
    return is_standard_stream(path) || platform_file_info(path).kind == FILE_SPECIAL;
}

bool is_named_like_picture(const char *path) {
    static const char *const extensions[] = {".png", ".pgm", ".pbm", ".ppm", ".pnm",
                                             ".bmp", ".gif", ".jpg", ".jpeg"};
    for (size_t i = 0; i < LENGTH(extensions); i++)
        if (has_extension(path, extensions[i]))
            return true;
    return false;
}

static bool is_plainly_no_maze(const char *name) {
    static const char *const extensions[] = {
        ".md",   ".rst",  ".html", ".htm",  ".css", ".xml", ".pdf", ".doc",   ".docx",   ".xls",
        ".xlsx", ".toml", ".ini",  ".log",  ".bak", ".tmp", ".c",   ".h",     ".cc",     ".cpp",
        ".hpp",  ".cs",   ".go",   ".java", ".js",  ".ts",  ".py",  ".pyc",   ".rb",     ".rs",
        ".sh",   ".bat",  ".o",    ".a",    ".so",  ".dll", ".exe", ".class", ".jar",    ".zip",
        ".gz",   ".tar",  ".xz",   ".svg",  ".mp4", ".dot", ".gv",  ".scen",  ".3dscen", ".ipynb",
    };
    static const char *const names[] = {"readme",   "readme.txt",     "license",  "license.txt",
                                        "makefile", "cmakelists.txt", "thumbs.db"};
    for (size_t i = 0; i < LENGTH(extensions); i++)
        if (has_extension(name, extensions[i]))
            return true;
    for (size_t i = 0; i < LENGTH(names); i++)
        if (compare_ignoring_case(name, names[i]) == 0)
            return true;
    return name[strlen(name) - 1] == '~';
}

/* The list takes over `path`, whose first `prefix` bytes are left out of the name of its output. */
static void add(struct inputs *inputs, char *path, size_t prefix) {
    inputs->items = with_room_for(inputs->items, inputs->count, sizeof *inputs->items);
    inputs->items[inputs->count++] = (struct input){with_slashes(path), path + prefix, NULL, false};
}

/* A walk through a directory and all below it. */
struct walk {
    struct inputs *inputs;
    struct inputs directories; /* those found so far, which are listed in turn */
    const char *directory;     /* the one being listed */
    size_t prefix;
    struct file_info out_dir;
};

/* Links to directories are not followed, so there are no loops, and a FIFO or a device is never opened. A
 * broken link is taken as an input, so that it is reported. */
static void visit(void *context, const char *name) {
    struct walk *walk = context;
    if (name[0] == '.')
        return;
    char *path = join_path(walk->directory, name);
    const struct file_info info = platform_file_info(path);
    const bool is_file = info.kind == FILE_REGULAR || info.kind == FILE_MISSING;
    if (info.kind == FILE_DIRECTORY && !info.is_link && compare_identities(&info, &walk->out_dir) != 0) {
        add(&walk->directories, path, 0);
    } else if (is_file && !is_plainly_no_maze(name)) {
        add(walk->inputs, path, walk->prefix);
        walk->inputs->items[walk->inputs->count - 1].is_found = true;
    } else {
        walk->inputs->passed_over += is_file;
        free(path);
    }
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const struct input *)a)->path, ((const struct input *)b)->path);
}

static bool add_directory(struct inputs *inputs, const char *top, const char *out_dir) {
    const size_t first = inputs->count;
    struct walk walk = {.inputs = inputs, .prefix = strlen(top) + (*base_name(top) != '\0')};
    if (out_dir)
        walk.out_dir = platform_file_info(out_dir);
    add(&walk.directories, new_text("%s", top), 0);
    bool listed_all = true;
    for (size_t i = 0; i < walk.directories.count; i++) {
        walk.directory = walk.directories.items[i].path;
        if (!platform_list_directory(walk.directory, visit, &walk)) {
            report_error(walk.directory, "cannot list: %s", strerror(errno));
            listed_all = false;
        }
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

/* Case is ignored because some file systems ignore it. */
static int compare_outputs(const void *a, const void *b) {
    const struct input *x = *(const struct input *const *)a;
    const struct input *y = *(const struct input *const *)b;
    const int order = compare_ignoring_case(x->output, y->output);
    return order ? order : (x > y) - (x < y);
}

/* Adds -2, -3 and so on to all but the first of each name. Returns whether there were any. */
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
}

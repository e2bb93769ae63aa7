#include "cli/inputs.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *extension_of(const char *path) {
    const char *name = base_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

static int compare_ignoring_case(const char *a, const char *b) {
    for (; *a && tolower((unsigned char)*a) == tolower((unsigned char)*b); a++)
        b++;
    return tolower((unsigned char)*a) - tolower((unsigned char)*b);
}

bool has_extension(const char *path, const char *lower_case) {
    return compare_ignoring_case(extension_of(path), lower_case) == 0;
}

static bool is_plainly_no_maze(const char *name) {
    static const char *const extensions[] = {
        ".md",   ".rst",  ".html", ".htm", ".css",   ".xml", ".pdf",  ".doc",    ".docx",  ".xls", ".xlsx",
        ".toml", ".ini",  ".log",  ".bak", ".tmp",   ".c",   ".h",    ".cc",     ".cpp",   ".hpp", ".cs",
        ".go",   ".java", ".js",   ".ts",  ".py",    ".pyc", ".rb",   ".rs",     ".sh",    ".bat", ".o",
        ".a",    ".so",   ".dll",  ".exe", ".class", ".jar", ".zip",  ".gz",     ".tar",   ".xz",  ".svg",
        ".gif",  ".jpg",  ".jpeg", ".mp4", ".dot",   ".gv",  ".scen", ".3dscen", ".ipynb",
    };
    static const char *const names[] = {"readme",   "readme.txt",     "license",  "license.txt",
                                        "makefile", "cmakelists.txt", "thumbs.db"};
    bool found = name[0] == '.' || name[strlen(name) - 1] == '~';
    for (size_t i = 0; i < LENGTH(extensions) && !found; i++)
        found = has_extension(name, extensions[i]);
    for (size_t i = 0; i < LENGTH(names) && !found; i++)
        found = compare_ignoring_case(name, names[i]) == 0;
    return found;
}

static void add(struct inputs *inputs, char *path, size_t prefix, struct file_info info) {
    inputs->items = with_room_for(inputs->items, inputs->count, sizeof *inputs->items);
    inputs->items[inputs->count++] = (struct input){path, path + prefix, NULL, info};
}

static int compare_identities(const void *a, const void *b) {
    const struct file_info *x = a;
    const struct file_info *y = b;
    if (x->device != y->device)
        return x->device < y->device ? -1 : 1;
    return (x->number > y->number) - (x->number < y->number);
}

bool is_same_file(const char *a, const char *b) {
    const struct file_info infos[] = {platform_file_info(a), platform_file_info(b)};
    return infos[0].kind == FILE_REGULAR && compare_identities(&infos[0], &infos[1]) == 0;
}

struct descent {
    struct inputs *inputs;
    struct inputs directories; /* those found so far, listed in turn */
    const char *directory;
    size_t prefix;
    struct file_info left_out;
};

static char *join(const char *directory, const char *name) {
    return new_text("%s%s%s", directory, directory[strlen(directory) - 1] == '/' ? "" : "/", name);
}

/* Links to directories are not followed, so there are no loops, and a FIFO or a device is never opened. */
static bool visit(void *context, const char *name) {
    struct descent *descent = context;
    if (name[0] == '.')
        return true;
    char *path = join(descent->directory, name);
    const struct file_info info = platform_file_info(path);
    if (info.kind == FILE_DIRECTORY && !info.is_link && compare_identities(&info, &descent->left_out) != 0)
        add(&descent->directories, path, 0, info);
    else if (info.kind <= FILE_REGULAR && !is_plainly_no_maze(name))
        add(descent->inputs, path, descent->prefix, info);
    else
        free(path);
    return true;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const struct input *)a)->path, ((const struct input *)b)->path);
}

static bool add_directory(struct inputs *inputs, const char *top, const char *out_dir) {
    const size_t first = inputs->count;
    struct descent descent = {.inputs = inputs, .prefix = strlen(top) + (top[strlen(top) - 1] != '/')};
    if (out_dir)
        descent.left_out = platform_file_info(out_dir);
    add(&descent.directories, new_text("%s", top), 0, platform_file_info(top));
    bool listed = true;
    for (size_t i = 0; i < descent.directories.count; i++) {
        descent.directory = descent.directories.items[i].path;
        if (!platform_list_directory(descent.directory, visit, &descent))
            listed = COMPLAIN(descent.directory, "cannot list: %s", strerror(errno));
    }
    inputs_free(&descent.directories);
    inputs->has_directory = true;
    if (inputs->count == first)
        return listed && COMPLAIN(top, "this directory holds no mazes");
    qsort(inputs->items + first, inputs->count - first, sizeof *inputs->items, compare_paths);
    return listed;
}

bool inputs_gather(struct inputs *inputs, const char *const *operands, size_t count, const char *out_dir) {
    bool whole = true;
    for (size_t i = 0; i < (count ? count : 1); i++) {
        const char *path = count ? operands[i] : "-";
        const struct file_info info = platform_file_info(path);
        if (info.kind == FILE_DIRECTORY && strcmp(path, "-") != 0)
            whole &= add_directory(inputs, path, out_dir);
        else
            add(inputs, new_text("%s", path), (size_t)(base_name(path) - path), info);
    }
    inputs->identities = needed(calloc(inputs->count + 1, sizeof *inputs->identities));
    for (size_t i = 0; i < inputs->count; i++)
        inputs->identities[i] = inputs->items[i].info;
    qsort(inputs->identities, inputs->count, sizeof *inputs->identities, compare_identities);
    return whole;
}

bool inputs_include(const struct inputs *inputs, const char *path) {
    const struct file_info info = platform_file_info(path);
    return info.kind == FILE_REGULAR && inputs->count &&
           bsearch(&info, inputs->identities, inputs->count, sizeof info, compare_identities);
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
    struct input **sorted = needed(calloc(inputs->count + 1, sizeof(struct input *)));
    for (size_t i = 0; i < inputs->count; i++) {
        struct input *input = sorted[i] = &inputs->items[i];
        const char *stem = strcmp(input->path, "-") == 0 ? "stdin" : input->short_path;
        char *name = new_text("%.*s%s", (int)(extension_of(stem) - stem), stem, extension);
        input->output = join(out_dir, name);
        free(name);
    }
    while (number_repeats(sorted, inputs->count))
        continue;
    free((void *)sorted);
}

void inputs_free(struct inputs *inputs) {
    for (size_t i = 0; i < inputs->count; i++) {
        free(inputs->items[i].path);
        free(inputs->items[i].output);
    }
    free(inputs->items);
    free(inputs->identities);
}

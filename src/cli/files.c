#include "cli/files.h"

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Paths as text. */

bool is_standard_stream(const char *path) {
    return strcmp(path, "-") == 0;
}

#ifdef _WIN32
enum { IS_WINDOWS = true };
#else
enum { IS_WINDOWS = false };
#endif

bool is_path_separator(char c) {
    return c == '/' || (IS_WINDOWS && c == '\\');
}

char *with_slashes(char *path) {
    static const char verbatim[] = "\\\\?\\"; /* with this prefix, Windows takes a slash for part of a name */
    for (char *at = path; IS_WINDOWS && *at && strncmp(path, verbatim, strlen(verbatim)) != 0; at++)
        if (is_path_separator(*at))
            *at = '/';
    return path;
}

/* On Windows, C:a is the file a in the current directory of that drive. */
const char *base_name(const char *path) {
    const bool has_drive = IS_WINDOWS && isalpha((unsigned char)path[0]) && path[1] == ':';
    const char *name = has_drive ? path + 2 : path;
    for (const char *at = name; *at; at++)
        name = is_path_separator(*at) ? at + 1 : name;
    return name;
}

const char *extension_of(const char *path) {
    const char *name = base_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

bool has_extension(const char *path, const char *extension) {
    return compare_ignoring_case(extension_of(path), extension) == 0;
}

bool is_named_like_picture(const char *path) {
    static const char *const extensions[] = {".png", ".pgm", ".pbm", ".ppm", ".pnm",
                                             ".bmp", ".gif", ".jpg", ".jpeg"};
    const char *extension = extension_of(path);
    for (size_t i = 0; i < LENGTH(extensions); i++)
        if (compare_ignoring_case(extension, extensions[i]) == 0)
            return true;
    return false;
}

bool is_named_like_text(const char *path) {
    return has_extension(path, "") || has_extension(path, ".txt") || has_extension(path, ".maze") ||
           has_extension(path, ".out");
}

char *join_path(const char *directory, const char *name) {
    assert(*directory);
    return new_text("%s%s%s", directory, *base_name(directory) ? "/" : "", name);
}

int compare_ignoring_case(const char *a, const char *b) {
    while (*a && tolower((unsigned char)*a) == tolower((unsigned char)*b)) {
        a++;
        b++;
    }
    return tolower((unsigned char)*a) - tolower((unsigned char)*b);
}

/* Files to read. */

struct file_info input_info(const char *path) {
    return platform_file_info(is_standard_stream(path) ? NULL : path);
}

bool input_is_stream(const char *path) {
    return is_standard_stream(path) || platform_file_info(path).kind == FILE_SPECIAL;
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

const char *after_byte_order_mark(const char *line) {
    static const char mark[] = "\xef\xbb\xbf";
    return strncmp(line, mark, strlen(mark)) == 0 ? line + strlen(mark) : line;
}

/* Sets of regular files. */

int compare_identities(const void *a, const void *b) {
    const struct file_info *x = a;
    const struct file_info *y = b;
    if (x->device != y->device)
        return x->device < y->device ? -1 : 1;
    return (x->number > y->number) - (x->number < y->number);
}

void file_set_add(struct file_set *set, struct file_info info) {
    if (info.kind != FILE_REGULAR)
        return;
    set->items = with_room_for(set->items, set->count, sizeof info);
    set->items[set->count++] = info;
}

/* A maze_file_check that notes the file and then refuses it, which ends the read. */
static const char *add_and_stop_reading(void *set, const char *path) {
    file_set_add(set, platform_file_info(path));
    return "only its name is wanted";
}

/* The limit of one cell makes the reader give up early on a large maze that names no file. */
void file_set_add_named(struct file_set *set, const char *path, const char *dialect) {
    maze_reader *reader = or_exit(maze_reader_new());
    maze_reader_set_max_cells(reader, 1);
    maze_reader_set_file_check(reader, add_and_stop_reading, set);
    maze_reader_set_dialect(reader, dialect);
    maze *m = NULL;
    if (maze_read_file(reader, path, &m) == MAZE_NO_MEMORY)
        exit_for_lack_of_memory();
    maze_free(m);
    maze_reader_free(reader);
}

void file_set_sort(struct file_set *set) {
    if (set->count)
        qsort(set->items, set->count, sizeof *set->items, compare_identities);
    set->sorted_count = set->count;
}

bool file_set_has(const struct file_set *set, struct file_info info) {
    if (info.kind != FILE_REGULAR)
        return false;
    for (size_t i = set->sorted_count; i < set->count; i++)
        if (compare_identities(&info, &set->items[i]) == 0)
            return true;
    return set->sorted_count &&
           bsearch(&info, set->items, set->sorted_count, sizeof info, compare_identities);
}

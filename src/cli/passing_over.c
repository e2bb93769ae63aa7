#include "cli/passing_over.h"

#include "cli/command_line.h"
#include "cli/files.h"

#include <stdlib.h>
#include <string.h>

/* Files that are no mazes. */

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

bool may_be_maze(const char *path) {
    return !is_plainly_no_maze(base_name(path)) && !holds_results(path);
}

/* Names that the user has listed. */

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

struct ignored_names read_ignored_names(const char *directory) {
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

bool is_ignored(struct ignored_names ignored, const char *name) {
    for (size_t i = 0; i < ignored.count; i++)
        if (matches(ignored.patterns[i], name))
            return true;
    return false;
}

void free_ignored_names(struct ignored_names ignored) {
    for (size_t i = 0; i < ignored.count; i++)
        free(ignored.patterns[i]);
    free((void *)ignored.patterns);
}

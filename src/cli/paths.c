#include "cli/paths.h"

#include "cli/report.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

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
    static const char verbatim[] = "\\\\?\\"; /* after which Windows takes a slash for part of a name */
    for (char *at = path; IS_WINDOWS && *at && strncmp(path, verbatim, strlen(verbatim)) != 0; at++)
        if (is_path_separator(*at))
            *at = '/';
    return path;
}

/* On Windows, C:a is the file a in the current directory of that drive. */
const char *base_name(const char *path) {
    const char *name = IS_WINDOWS && isalpha((unsigned char)path[0]) && path[1] == ':' ? path + 2 : path;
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

#include "cli/paths.h"

#include "cli/report.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

bool is_standard_stream(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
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
    return new_text("%s%s%s", directory, directory[strlen(directory) - 1] == '/' ? "" : "/", name);
}

int compare_ignoring_case(const char *a, const char *b) {
    while (*a && tolower((unsigned char)*a) == tolower((unsigned char)*b)) {
        a++;
        b++;
    }
    return tolower((unsigned char)*a) - tolower((unsigned char)*b);
}

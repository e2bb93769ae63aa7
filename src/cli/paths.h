/* The names of files, as text. Nothing here touches the file system. */
#ifndef CLI_PATHS_H
#define CLI_PATHS_H

#include <stdbool.h>

/* Whether the path is "-", which stands for standard input or output. */
bool is_standard_stream(const char *path);
/* A slash or, on Windows, a backslash too. */
bool is_path_separator(char c);
/* Turns every separator into a slash, as a backslash would be shown escaped. It returns the path. */
char *with_slashes(char *path);
/* The part after the last directory, or after a drive. */
const char *base_name(const char *path);
/* The part from the last dot of the base name, or the empty end of the path. */
const char *extension_of(const char *path);
/* Case is ignored. */
bool has_extension(const char *path, const char *extension);
/* The result is for the caller to free. */
char *join_path(const char *directory, const char *name);
int compare_ignoring_case(const char *a, const char *b);

#endif

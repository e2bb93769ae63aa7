/* Decides which entries of a directory are passed over: files that are no mazes, and names that the
 * directory's .mazeignore lists. A file that is named on the command line is always read. */
#ifndef CLI_PASSING_OVER_H
#define CLI_PASSING_OVER_H

#include "cli/report.h"

/* False if the file's name is that of a document or a program, or if it holds mazesolve's own results. */
bool may_be_maze(const char *path);

/* The lines of a directory's .mazeignore, each of which is a pattern for names in that directory. */
struct ignored_names {
    char **patterns;
    size_t count;
};

/* There are no patterns if the directory has no such file. */
struct ignored_names read_ignored_names(const char *directory);
bool is_ignored(struct ignored_names ignored, const char *name);
void free_ignored_names(struct ignored_names ignored);

#endif

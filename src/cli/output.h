/* Where results go: standard output, or a file that appears whole or not at all. Such a file is written under
 * a temporary name beside its place, and renamed at the end. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/report.h"

struct output {
    const char *name; /* NULL for standard output */
    FILE *file;
    char *temporary, *destination; /* both NULL if the file is written in place */
    size_t thread;
    int error_number; /* of the first failure */
    bool is_dangling_link;
    bool replaces_file; /* keeping it would replace one that is there */
    bool used;          /* something has been written */
};

/* A failure to open is kept for output_close to report, as a failure to write is. Each thread may have one
 * named output open. */
void output_open(struct output *output, const char *name, size_t thread);
/* A maze_sink whose context is the output. */
bool output_sink(void *output, const void *bytes, size_t size);
bool output_flush(struct output *output);
/* Puts the file in place if `keep`. Returns false, and says why, if anything failed. */
bool output_close(struct output *output, bool keep, struct channel errors);

/* Makes the directories that a file is to be in. Opening the file will report any failure. */
void make_parent_directories(const char *name);

#endif

/* Where results go: standard output, or a file that appears whole or not at all. Such a file is written
 * under a temporary name in the same directory, and renamed at the end. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/report.h"

struct output {
    const char *name; /* NULL for standard output */
    FILE *file;
    char *temporary, *destination; /* both NULL if the file is written in place */
    size_t thread;
    int error_number; /* the errno of the first failure, or 0 */
    bool is_dangling_link;
    bool replaces_file; /* keeping the output would replace an existing file */
    bool used;          /* something has been written */
};

/* Opens the named file, or standard output if `name` is NULL. A failure to open or to write is remembered,
 * and output_close reports it. Each thread may have one named output open. */
void output_open(struct output *output, const char *name, size_t thread);
/* A maze_sink whose context is the output. */
bool output_sink(void *output, const void *bytes, size_t size);
bool output_flush(struct output *output);
/* Puts the file in place if `keep` is set, and otherwise discards it. Returns false, and says why, if
 * anything failed since the output was opened. */
bool output_close(struct output *output, bool keep, struct channel errors);

/* Makes the directories that a file is to be in. A failure here shows later, when the file is opened. */
void make_parent_directories(const char *name);

#endif

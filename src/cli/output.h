/* Where results go: standard output, or a file that appears whole or not at all. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/report.h"

struct output {
    const char *name; /* NULL for standard output */
    FILE *file;
    char *path, *draft; /* both NULL unless a draft is to be renamed */
    size_t thread;
    int error_number; /* of the first failure */
    bool used;
    _Atomic bool spoilt; /* it must not take the place of the file that is there */
};

/* A failure to open is kept for output_close to report, as a failure to write is. */
void output_open(struct output *output, const char *name, size_t thread);
/* Makes the directories that a file is to be in. */
void output_make_room(const char *name);
bool output_sink(void *output, const void *bytes, size_t size);
bool output_flush(struct output *output);
/* Puts the file in place if `keep`. Returns false, and says why, if anything failed. */
bool output_close(struct output *output, bool keep, struct channel errors);

#endif

/* The files that the operands stand for. */
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "cli/report.h"

struct input {
    char *path;
    const char *short_path; /* the part below the directory that was named, or the file's own name */
    char *output;           /* its file under --out-dir */
    struct file_info info;
};

struct inputs {
    struct input *items;
    size_t count;
    bool has_directory;
    struct file_info *identities; /* sorted */
};

/* Leaves out whatever is below `out_dir`, which may be NULL. Complains and returns false if a directory holds
 * no maze or cannot be listed, but gathers the rest. */
bool inputs_gather(struct inputs *inputs, const char *const *operands, size_t count, const char *out_dir);
/* Gives each input an output of its own. */
void inputs_name_outputs(struct inputs *inputs, const char *out_dir, const char *extension);
bool inputs_include(const struct inputs *inputs, const char *path);
void inputs_free(struct inputs *inputs);

#define OVERWRITES_INPUT "this is an input, and will not be overwritten"

bool is_same_file(const char *a, const char *b);
const char *base_name(const char *path);
/* From the last dot of the base name, or "". */
const char *extension_of(const char *path);
bool has_extension(const char *path, const char *lower_case);

#endif

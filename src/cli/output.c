#include "cli/output.h"

#include "cli/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void note_failure(struct output *output) {
    if (!output->error_number)
        output->error_number = errno ? errno : EIO;
}

static bool begins_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* A device or a pipe cannot be replaced by renaming. A name such as /dev/stdout stands for an open
 * descriptor, and must not be replaced even when it leads to a regular file. A directory counts too, so
 * that opening it fails with the usual message. */
static bool is_written_in_place(const char *name, struct file_info info) {
    const bool is_descriptor = info.is_link && (begins_with(name, "/dev/std") ||
                                                begins_with(name, "/dev/fd/") || begins_with(name, "/proc/"));
    return info.kind == FILE_DIRECTORY || info.kind == FILE_SPECIAL || is_descriptor;
}

/* Creates the temporary file, or returns NULL and sets errno. The final rename could replace a read-only
 * file or a dangling link, so both are refused here, as cp refuses them. */
static FILE *open_temporary(struct output *output, struct file_info info) {
    const bool exists = info.kind == FILE_REGULAR;
    output->is_dangling_link = info.is_link && !exists;
    if (output->is_dangling_link) {
        errno = ENOENT;
        return NULL;
    }
    if (exists && !platform_may_write(output->name))
        return NULL;
    char *path = exists ? platform_real_path(output->name) : new_text("%s", output->name);
    if (!path)
        return NULL;
    output->replaces_file = exists;
    output->destination = path;
    output->temporary = new_text("%.*s.%s-%lu-%zu.tmp", (int)(base_name(path) - path), path, PROGRAM_NAME,
                                 platform_process_id(), output->thread);
    return platform_create_temporary(output->thread, output->temporary);
}

void output_open(struct output *output, const char *name, size_t thread) {
    *output = (struct output){.name = name, .file = stdout, .thread = thread};
    if (!name)
        return;
    const struct file_info info = platform_file_info(name);
    output->file = is_written_in_place(name, info) ? fopen(name, "ab") : open_temporary(output, info);
    if (!output->file)
        note_failure(output);
}

static void note_failed_write(struct output *output) {
    errno = platform_write_error(output->file);
    note_failure(output);
}

bool output_sink(void *output, const void *bytes, size_t size) {
    struct output *to = output;
    to->used = true;
    if (!to->error_number && !maze_file_sink(to->file, bytes, size))
        note_failed_write(to);
    return !to->error_number;
}

bool output_flush(struct output *output) {
    if (!output->error_number && (fflush(output->file) != 0 || ferror(output->file)))
        note_failed_write(output);
    return !output->error_number;
}

/* Renames the temporary file to its destination, or else removes it. */
static void settle_temporary(struct output *output, bool keep) {
    if (keep && !output->error_number && !platform_replace_file(output->temporary, output->destination))
        note_failure(output);
    if (!keep || output->error_number)
        remove(output->temporary);
    platform_forget_temporary(output->thread);
}

bool output_close(struct output *output, bool keep, struct channel errors) {
    output_flush(output);
    if (output->name && output->file) {
        if (fclose(output->file) != 0)
            note_failure(output);
        if (output->temporary)
            settle_temporary(output, keep);
    }
    free(output->destination);
    free(output->temporary);
    /* EPIPE means that a program such as head has read all that it wants, which needs no message. */
    if (output->error_number && output->error_number != EPIPE)
        report(errors, (struct location){output->name ? output->name : "standard output", 0, 0}, "error",
               "cannot write: %s",
               output->is_dangling_link ? "this is a dangling link" : strerror(output->error_number));
    return !output->error_number;
}

void make_parent_directories(const char *name) {
    char *path = new_text("%s", name);
    for (char *at = path + 1; *at; at++) {
        const char separator = *at;
        if (!is_path_separator(separator))
            continue;
        *at = '\0';
        platform_make_directory(path);
        *at = separator;
    }
    free(path);
}

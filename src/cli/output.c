#include "cli/output.h"

#include "cli/inputs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool check(struct output *output, bool succeeded) {
    if (!succeeded && !output->error_number)
        output->error_number = errno ? errno : EIO;
    return !output->error_number;
}

void output_open(struct output *output, const char *name, size_t thread) {
    *output = (struct output){.name = name, .file = name ? NULL : stdout, .thread = thread};
    if (!name)
        return;
    const struct file_info info = platform_file_info(name);
    /* A device or a pipe cannot be replaced, and /dev/stdout must not be, even when it leads to a file. */
    if (info.kind > FILE_REGULAR || (info.is_link && strncmp(name, "/dev/", strlen("/dev/")) == 0)) {
        check(output, (output->file = fopen(name, "ab")) != NULL);
        return;
    }
    output->path = info.kind == FILE_REGULAR ? platform_real_path(name) : new_text("%s", name);
    if (!check(output, output->path != NULL))
        return;
    output->draft = new_text("%.*s.%s-%lu-%zu.tmp", (int)(base_name(output->path) - output->path),
                             output->path, PROGRAM, platform_process_id(), thread);
    if (check(output, (output->file = fopen(output->draft, "wbx")) != NULL))
        platform_remove_on_signal(thread, output->draft);
}

void output_make_room(const char *name) {
    char *path = new_text("%s", name);
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        platform_make_directory(path); /* opening the file will report whatever matters */
    }
    free(path);
}

bool output_sink(void *output, const void *bytes, size_t size) {
    struct output *to = output;
    to->used = true;
    return !to->error_number && check(to, maze_file_sink(to->file, bytes, size));
}

bool output_flush(struct output *output) {
    return !output->error_number && check(output, fflush(output->file) == 0 && !ferror(output->file));
}

bool output_close(struct output *output, bool keep, struct channel errors) {
    output_flush(output);
    if (output->name && output->file)
        check(output, fclose(output->file) == 0);
    if (output->draft && output->file) {
        if (!keep || output->spoilt || output->error_number ||
            !check(output, platform_replace_file(output->draft, output->path)))
            remove(output->draft);
        platform_remove_on_signal(output->thread, NULL);
    }
    free(output->path);
    free(output->draft);
    /* A reader that has seen enough, such as head, is nothing to complain of. */
    if (output->error_number && output->error_number != EPIPE)
        report(errors, (struct location){output->name ? output->name : "standard output", 0, 0}, "error",
               "cannot write: %s", strerror(output->error_number));
    return !output->error_number;
}

#include "support/shell.h"

#include <sys/wait.h>
#include <unistd.h>

/* A command that exits with this status asks for its test to be skipped. */
enum { SKIP_STATUS = 77 };

static char directory[sizeof "/tmp/mazesolve-test-XXXXXX"];

static int run(const char *command) {
    const int status = system(command); /* NOLINT(cert-env33-c): the shell is what is being tested */
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int shell_set_up(void **state) {
    (void)state;
    snprintf(directory, sizeof directory, "/tmp/mazesolve-test-XXXXXX");
    return !mkdtemp(directory) || chdir(directory) || symlink(SOURCE_DIR "/mazes", "mazes") ||
           setenv("PROGRAMS", BUILD_DIR, false) || setenv("SOURCE", SOURCE_DIR, true) ||
           setenv("BUILD", BUILD_DIR, true);
}

int shell_tear_down(void **state) {
    (void)state;
    char command[sizeof directory + 16];
    snprintf(command, sizeof command, "rm -rf %s", directory);
    return chdir("/") || run(command);
}

void put_file(const char *name, const char *text) {
    FILE *file = fopen(name, "wb");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

void expect(const char *command, int status, const char *output, const char *errors) {
    struct text line = {0};
    text_add(&line, "PATH=\"$PROGRAMS:$PATH\"; . \"$SOURCE\"/tests/support/commands.sh\n");
    text_add(&line, "(%s\n) </dev/null >.output 2>.errors", command);
    const int actual = run(line.bytes);
    free(line.bytes);
    if (actual == SKIP_STATUS)
        skip();
    const struct text out = text_of_file(".output");
    const struct text err = text_of_file(".errors");
    if (actual != status || strcmp(out.bytes, output) != 0 ||
        (*errors ? !strstr(err.bytes, errors) : err.size > 0)) {
        fprintf(stderr, "$ %s\nexpected %d:\n%s%s\ngot %d:\n%.3000s%.3000s\n", command, status, output,
                errors, actual, out.bytes, err.bytes);
        fail();
    }
    free(out.bytes);
    free(err.bytes);
}

void need_picture_tools(void) {
    /* NOLINTNEXTLINE(cert-env33-c): running other programs is the point */
    if (system("{ command -v convert && command -v cjpeg; } >/dev/null") != 0)
        skip();
}

/* The manual is true: each command in a `console` block prints the lines below it, and succeeds. If it is
 * meant to fail, `$ echo $?` and its exit status follow. */
#include "support/shell.h"

#include <glob.h>

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static char *next_line(char *line) {
    return strchr(line, '\n') + 1;
}

/* Runs the command at that line of a block, and returns the line after what it prints. */
static char *run_example(char *line) {
    static const char status_command[] = "$ echo $?\n";
    struct text command = {0};
    struct text output = {0};
    text_add(&command, "%.*s\n", (int)strcspn(line + 2, "\n"), line + 2);
    const char *first = next_line(line);
    line = next_line(line);
    while (!starts_with(line, "$ ") && !starts_with(line, "```"))
        line = next_line(line);
    text_sink(&output, first, (size_t)(line - first));
    int status = 0;
    if (starts_with(line, status_command)) {
        status = (int)strtol(next_line(line), NULL, 10);
        line = next_line(next_line(line));
    }
    /* With pipefail, a failure cannot hide behind the next command of a pipeline. */
    struct text invocation = {0};
    put_file(".example", command.bytes);
    text_add(&invocation, "bash -o pipefail .example # %s", command.bytes);
    expect(invocation.bytes, status, output.bytes, "");
    free(invocation.bytes);
    free(command.bytes);
    free(output.bytes);
    return line;
}

static size_t run_examples(const char *path) {
    static const char block_start[] = "```console\n";
    const struct text page = text_of_file(path);
    size_t count = 0;
    for (char *line = strstr(page.bytes, block_start); line; line = strstr(line, block_start))
        for (line = next_line(line); starts_with(line, "$ "); count++)
            line = run_example(line);
    free(page.bytes);
    return count;
}

TEST(the_readme_is_true) {
    assert_true(run_examples(SOURCE_DIR "/README.md") > 0);
}

TEST(the_manual_is_true) {
    glob_t pages;
    assert_int_equal(glob(SOURCE_DIR "/docs/*.md", 0, NULL, &pages), 0);
    size_t count = 0;
    for (size_t i = 0; i < pages.gl_pathc; i++)
        count += run_examples(pages.gl_pathv[i]);
    globfree(&pages);
    assert_true(count > 0);
}

RUN_TESTS(S(the_readme_is_true), S(the_manual_is_true))

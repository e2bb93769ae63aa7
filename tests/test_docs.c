/* The manual is true: each command in a `console` block prints the lines below it. */
#include "support/shell.h"

#include <glob.h>

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static char *next_line(char *line) {
    return strchr(line, '\n') + 1;
}

static size_t run_examples(const char *path) {
    const struct text page = text_of_file(path);
    size_t count = 0;
    for (char *line = page.bytes; (line = strstr(line, "```console\n"));) {
        for (line = next_line(line); starts_with(line, "$ "); count++) {
            struct text command = {0};
            struct text output = {0};
            text_add(&command, "%.*s; true", (int)strcspn(line + 2, "\n"), line + 2);
            const char *first = line = next_line(line);
            while (!starts_with(line, "$ ") && !starts_with(line, "```"))
                line = next_line(line);
            text_sink(&output, first, (size_t)(line - first));
            expect(command.bytes, 0, output.bytes, "");
            free(command.bytes);
            free(output.bytes);
        }
    }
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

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

TEST(the_pictures_are_what_their_commands_make) {
    expect("mkdir -p docs/images; cat \"$SOURCE\"/README.md \"$SOURCE\"/docs/*.md | grep -o 'mazesolve [^`]* "
           "-o docs/images/[a-z.-]*' | sh; "
           "diff -r docs/images \"$SOURCE\"/docs/images",
           0, "", "");
}

TEST(gnu_parallel_spreads_a_batch) {
    if (system("command -v parallel >/dev/null") != 0) /* NOLINT(cert-env33-c) */
        skip();
    expect(
        "rm mazes; cp -r \"$SOURCE\"/mazes .; grep '| parallel' \"$SOURCE\"/docs/recipes.md | HOME=$PWD sh; "
        "mazesolve -f json $(find mazes -name '*.txt' | sort) | cmp - results.jsonl",
        0, "", "");
}

/* The help is printed from the table of options, so whatever agrees with it agrees with the table. */
TEST(man_pages_completions_and_the_manual_have_every_option) {
    put_file("check", "sorted() { LC_ALL=C sort -u; }\n"
                      "names() { grep -o -e '--[a-z][a-z-]*' | sorted; }\n"
                      "cd \"$SOURCE\"/docs\n"
                      "for program in mazesolve mazegen; do\n"
                      "  options=$($program --help | grep -E '^  (-., |    )--' | cut -c1-27 | names)\n"
                      "  choices=$($program --help | sed -n 's/^          \\([a-z][a-z]*\\) .*/\\1/p; s/^  "
                      ".*--[a-z-]*=\\([^ ]*|[^ ]*\\).*/\\1/p' | tr '|' ' ')\n"
                      "  for file in man/$program.1 completions/$program.*; do\n"
                      "    text=$(sed 's/\\\\-/-/g; s/\\\\f[BIR]/ /g; s/ -l / --/' $file)\n"
                      "    [ \"$(echo \"$text\" | names)\" = \"$options\" ] || echo $file has other options\n"
                      "    for choice in $choices; do echo \"$text\" | grep -q -w $choice || echo $file "
                      "lacks $choice; done\n"
                      "  done\n"
                      "  for option in $options; do grep -q -e \"$option[=\\`]\" command-line.md || echo the "
                      "manual lacks $option; done\n"
                      "  echo $options | grep -o -e --algo\n"
                      "done\n");
    expect("sh check", 0, "--algo\n--algo\n", "");
}

RUN_TESTS(S(the_readme_is_true), S(the_manual_is_true), S(the_pictures_are_what_their_commands_make),
          S(gnu_parallel_spreads_a_batch), S(man_pages_completions_and_the_manual_have_every_option))

/* Command lines that worked with release 1.0.0 still give the same answers.
 *
 * What docs/changelog.md lists as changed is left out.
 *
 * Each line of a table in release/ has a command, the release's exit status and the release's output, with
 * tabs between. Tabs and newlines in the output are written as spaces, and no output is written as "-". If
 * the output is a JSON object, it may gain members, and a value of * stands for any value.
 *
 * The tables leave out what is free to change: messages, counts of work, and which of several equally cheap
 * paths is found. To check them against the release itself, set PROGRAMS to the directory of its programs. */
#include "support/shell.h"

#include <sys/wait.h>
#include <unistd.h>

/* The length of the member of a JSON object that starts here: up to a comma or the object's closing brace. */
static size_t member_length(const char *member) {
    int depth = 0;
    bool in_string = false;
    size_t i = 0;
    for (; member[i]; i++) {
        if (member[i] == '"')
            in_string = !in_string;
        else if (in_string)
            i += member[i] == '\\' && member[i + 1];
        else if (depth == 0 && (member[i] == ',' || member[i] == '}'))
            break;
        else
            depth += (member[i] == '[' || member[i] == '{') - (member[i] == ']' || member[i] == '}');
    }
    return i;
}

static bool has_member(const char *object, const char *wanted, size_t length) {
    const bool any_value = wanted[length - 1] == '*';
    for (const char *at = object; *at == '{' || *at == ','; at += 1 + member_length(at + 1))
        if (any_value ? strncmp(at + 1, wanted, length - 1) == 0
                      : member_length(at + 1) == length && strncmp(at + 1, wanted, length) == 0)
            return true;
    return false;
}

static bool output_matches(const char *actual, const char *expected) {
    if (*expected != '{')
        return strcmp(*actual ? actual : "-", expected) == 0;
    for (const char *at = expected; *at != '}'; at += 1 + member_length(at + 1))
        if (!has_member(actual, at + 1, member_length(at + 1)))
            return false;
    return true;
}

static void put_on_one_line(struct text *text) {
    for (size_t i = 0; i < text->size; i++)
        if (text->bytes[i] == '\t' || text->bytes[i] == '\n')
            text->bytes[i] = ' ';
    while (text->size && text->bytes[text->size - 1] == ' ')
        text->bytes[--text->size] = '\0';
}

/* Returns 1, having printed the difference, if the command now does something else; otherwise 0. */
static int count_change(const char *command, long status, const char *output) {
    struct text line = {0};
    text_add(&line, "PATH=\"$PROGRAMS:$PATH\"; unset NO_COLOR; (%s\n) </dev/null >.output 2>.errors",
             command);
    const int result =
        system(line.bytes); /* NOLINT(cert-env33-c): the command line is what is being tested */
    struct text actual = text_of_file(".output");
    const struct text errors = text_of_file(".errors");
    put_on_one_line(&actual);
    const bool same =
        WIFEXITED(result) && WEXITSTATUS(result) == status && output_matches(actual.bytes, output);
    if (!same)
        fprintf(stderr, "$ %s\nthe release gave %ld: %s\nthis gives %d: %.600s\n%.600s\n", command, status,
                output, WEXITSTATUS(result), actual.bytes, errors.bytes);
    free(line.bytes);
    free(actual.bytes);
    free(errors.bytes);
    return !same;
}

/* The number of rows is given so that a table which has lost some does not pass. */
static void replay(const char *path, int expected_rows) {
    const struct text table = text_of_file(path);
    int rows = 0;
    int changes = 0;
    char *rest = NULL;
    for (char *line = strtok_r(table.bytes, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char *tab = strchr(line, '\t');
        if (*line == '#' || !tab)
            continue;
        *tab = '\0';
        const long status = strtol(tab + 1, &tab, 10);
        assert_int_equal(*tab, '\t');
        changes += count_change(line, status, tab + 1);
        rows++;
    }
    free(table.bytes);
    assert_int_equal(changes, 0);
    assert_int_equal(rows, expected_rows);
}

#define RELEASE_DIR SOURCE_DIR "/tests/release/"

TEST(json_may_gain_members_but_not_lose_or_change_them) {
    const char *const expected = "{\"a\":[1,2],\"b\":*}";
    assert_true(output_matches("{\"new\":\"\\\",}\",\"b\":[[0,0]],\"a\":[1,2]}", expected));
    assert_false(output_matches("{\"a\":[1,2]}", expected));
    assert_false(output_matches("{\"a\":[1,3],\"b\":0}", expected));
    assert_false(output_matches("{\"a\":[1,2],\"c\":{\"x\":0,\"b\":0}}", expected));
    assert_false(output_matches("{\"a\":12}", "{\"a\":1}"));
}

TEST(every_option_is_accepted_and_acts) {
    replay(RELEASE_DIR "options.tsv", 120);
}

TEST(exit_statuses_keep_their_meanings) {
    replay(RELEASE_DIR "statuses.tsv", 20);
}

TEST(the_samples_keep_their_answers) {
    replay(RELEASE_DIR "answers.tsv", 410);
}

TEST(seeds_keep_their_mazes) {
    replay(RELEASE_DIR "generated.tsv", 40);
}

TEST(files_that_the_release_wrote_read_back_whole) {
    assert_int_equal(symlink(RELEASE_DIR "written", "written"), 0);
    replay(RELEASE_DIR "written.tsv", 54);
}

RUN_TESTS(T(json_may_gain_members_but_not_lose_or_change_them), S(every_option_is_accepted_and_acts),
          S(exit_statuses_keep_their_meanings), S(the_samples_keep_their_answers), S(seeds_keep_their_mazes),
          S(files_that_the_release_wrote_read_back_whole))

/* Runs one script of tests/commands/. Such a script is POSIX shell, with what it must do stated in comments:
 *
 *     # TEST no_path_is_status_one      begins a test, which gets an empty directory with a link to mazes/
 *     echo 'S#E' >shut.txt
 *     mazesolve shut.txt                one or more lines of commands, and then what they must give:
 *     #> S#E                            a line of standard output; all of it must be stated
 *     #! there is no path               a part of standard error, in which a final $ is the end of a line
 *     #? 1                              the exit status
 *
 * Commands and the expectations after them make a step. A step needs at least one expectation, and whatever
 * it leaves out must be empty or 0. Each step runs in a new shell, which first reads support/commands.sh and
 * the functions that the script defines before its first test. */
#include "support/shell.h"

static const char TEST_MARK[] = "# TEST ";
static const char DEFINITIONS_FILE[] = ".definitions";

enum { MARK_SIZE = 2, MOST_TESTS = 200 };

/* A failure or a skip jumps out of a test, so all memory hangs from these, where a leak checker finds it. */
static const char *path;
static struct text script, definitions;
static struct {
    struct text commands, output, errors;
    int status;
    bool has_commands;
} step;

static bool begins_test(const char *line) {
    return strncmp(line, TEST_MARK, strlen(TEST_MARK)) == 0;
}

static bool is_expectation(const char *line) {
    return line[0] == '#' && line[1] && strchr(">!?", line[1]);
}

/* Each line of the script has been made a string of its own. Returns NULL after the last. */
static char *next_line(char *line) {
    line += strlen(line) + 1;
    return line < script.bytes + script.size ? line : NULL;
}

static size_t line_number(const char *line) {
    size_t number = 1;
    for (const char *at = script.bytes; at < line; at++)
        number += *at == '\0';
    return number;
}

static void begin_step(const char *line) {
    step.commands.size = step.output.size = step.errors.size = 0;
    step.status = 0;
    step.has_commands = false;
    text_add(&step.commands, ". ./%s # %s:%zu\n", DEFINITIONS_FILE, path, line_number(line));
}

static void add_expectation(const char *line) {
    const char *value = line + MARK_SIZE + (line[MARK_SIZE] == ' ');
    if (line[1] == '>') {
        text_add(&step.output, "%s\n", value);
    } else if (line[1] == '!') {
        assert_true(*value && step.errors.size == 0);
        text_add(&step.errors, "%s", value);
        if (step.errors.bytes[step.errors.size - 1] == '$')
            step.errors.bytes[step.errors.size - 1] = '\n';
    } else {
        char *end = NULL;
        step.status = (int)strtol(value, &end, 10);
        assert_true(end != value && *end == '\0');
    }
}

static void run_step(void) {
    assert_true(step.has_commands);
    expect(step.commands.bytes, step.status, step.output.size ? step.output.bytes : "",
           step.errors.size ? step.errors.bytes : "");
}

/* The state is the line that begins the test. */
static void run_steps(void **state) {
    put_file(DEFINITIONS_FILE, definitions.bytes);
    size_t steps = 0;
    begin_step(*state);
    for (char *line = next_line(*state); line && !begins_test(line); line = next_line(line)) {
        if (!is_expectation(line)) {
            text_add(&step.commands, "%s\n", line);
            step.has_commands |= *line && *line != '#';
            continue;
        }
        add_expectation(line);
        const char *next = next_line(line);
        if (next && is_expectation(next))
            continue;
        run_step();
        steps++;
        begin_step(next ? next : line);
    }
    if (step.has_commands || steps == 0)
        fail_msg("%s: the test does not end with an expectation", path);
}

int main(int argc, char **argv) {
    static struct CMUnitTest tests[MOST_TESTS];
    if (argc != 2) {
        fputs("Usage: run_commands SCRIPT\n", stderr);
        return EXIT_FAILURE;
    }
    path = argv[1];
    script = text_of_file(path);
    for (size_t i = 0; i < script.size; i++)
        if (script.bytes[i] == '\n')
            script.bytes[i] = '\0';

    size_t count = 0;
    text_add(&definitions, "# The functions of %s\n", path);
    for (char *line = script.bytes; line; line = next_line(line)) {
        if (begins_test(line)) {
            assert_true(count < MOST_TESTS);
            tests[count++] =
                (struct CMUnitTest){line + strlen(TEST_MARK), run_steps, shell_set_up, shell_tear_down, line};
        } else if (count == 0) {
            assert_false(is_expectation(line));
            text_add(&definitions, "%s\n", line);
        }
    }
    assert_true(count > 0);
    return _cmocka_run_group_tests(path, tests, count, NULL, NULL) ? EXIT_FAILURE : EXIT_SUCCESS;
}

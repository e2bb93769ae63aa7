/* Runs command lines as a user would, in an empty directory that holds a link to mazes/. The variables
 * SOURCE and BUILD name the two trees, and PROGRAMS the directory of the programs that are being tested.
 *
 * This is for a short command among C code. A test that needs only commands belongs in tests/commands/. */
#ifndef SUPPORT_SHELL_H
#define SUPPORT_SHELL_H

#include "support/support.h"

/* Lists a test in RUN_TESTS, as T does, to be run in such a directory. */
#define S(name) cmocka_unit_test_setup_teardown(name, shell_set_up, shell_tear_down)

int shell_set_up(void **state);
int shell_tear_down(void **state);

void put_file(const char *name, const char *text);
/* Checks the exit status and the whole output. `errors` is part of standard error, or "" for none at all.
 * The command may call the functions in commands.sh. */
void expect(const char *command, int status, const char *output, const char *errors);
/* Skips the test unless libjpeg's and ImageMagick's programs are there. */
void need_picture_tools(void);

#endif

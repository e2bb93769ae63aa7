/* What every test needs: cmocka, seeded random numbers, growing text, and short ways into the library. */
#ifndef SUPPORT_SUPPORT_H
#define SUPPORT_SUPPORT_H

#include "base/machine.h"
#include "mazesolve.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define RUN_TESTS(...)                                                                                       \
    int main(void) {                                                                                         \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                                     \
        return cmocka_run_group_tests(tests, NULL, NULL);                                                    \
    }
#define T(name) cmocka_unit_test(name)

#define assert_ok(status) assert_int_equal(status, MAZE_OK)
#define assert_near(actual, expected) check_near(actual, expected, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __LINE__)
void check_near(double actual, double expected, int line);
void check_contains(const char *text, const char *part, int line);

void seed_random(uint64_t seed);
int random_below(int limit);

/* Zeroed, and never NULL. */
void *allocate(size_t count, size_t size);

/* All zeros is empty. Once anything has been added, a 0 byte follows it. */
struct text {
    char *bytes;
    size_t size, capacity;
};

bool text_sink(void *text, const void *bytes, size_t size);
PRINTF_LIKE(2, 3) void text_add(struct text *text, const char *format, ...);
struct text text_of_file(const char *path);

/* These fail the test unless they succeed. The reader may be NULL. */
maze *read_bytes(maze_reader *reader, const void *bytes, size_t size);
maze *read_text(maze_reader *reader, const char *text);
maze_search *new_search(const char *solver, int moves, maze_corners corners);
/* Whether the solver is one of those that walk, and one of the two that follow a wall. */
bool walks(const char *solver);
bool follows_wall(const char *solver);
struct text written(const maze *m, const maze_search *search, const char *format);

#define NO_PATH ((double)INFINITY)

/* The cheapest cost with 4 moves, or NO_PATH. */
double cost_of_maze(const maze *m);
/* The same for text that must read with no warning. */
double cost_of_text(const char *text);
/* Checks that text is understood as these tiles, with no warning. */
void expect_tiles(const char *text, const char *tiles);
/* Checks that text is refused, when read or when solved, with "LINE:COLUMN: message" holding `part`. */
void expect_refusal(const char *text, const char *part);
void expect_bytes_refused(maze_reader *reader, const void *bytes, size_t size, const char *part);

#endif

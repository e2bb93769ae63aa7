/* Seeded puzzles, and a check of a search against one. */
#ifndef SUPPORT_RANDOM_PUZZLE_H
#define SUPPORT_RANDOM_PUZZLE_H

#include "support/puzzle.h"

bool one_in(int count);
/* A cell that holds none of these symbols. */
int cell_without(const struct test_puzzle *puzzle, const char *symbols);
void scatter(struct test_puzzle *puzzle, const char *symbols);
/* Walls, costs and rules of movement, but no ends. */
struct test_puzzle random_ground(maze_point size, bool has_thin_walls);
void choose_ends(struct test_puzzle *puzzle, bool needs_goal);
/* The round decides whether it has floors or thin walls. */
struct test_puzzle random_puzzle(int round);

void fail_on(const struct test_puzzle *puzzle, const char *solver, const char *fault, double best,
             double found);
void check_route(const struct test_puzzle *puzzle, const maze_search *search, const char *solver,
                 double best);

#endif

/* A puzzle as the tests know it, with a naive solver over every state. It shares no code with the library. */
#ifndef SUPPORT_PUZZLE_H
#define SUPPORT_PUZZLE_H

#include "support/support.h"

enum { MOST_PUZZLE_CELLS = 2000, MOST_PUZZLE_STOPS = 3 };

/* Cells are numbered in reading order, and are # . digits ^ > v < % & $ and the letters from a and A. */
struct test_puzzle {
    maze_point size;
    char cells[MOST_PUZZLE_CELLS];
    int starts[2], goals[2], vias[MOST_PUZZLE_STOPS];
    int start_count, goal_count, via_count;
    bool wraps_x, wraps_y;
    int moves;
    maze_corners corners;
    double turn_cost;
    int facing; /* quarter turns from north, or -1 */
    /* If so, it is written as a line drawing, and each cell has a bit for a wall to its east and one to its
     * south. */
    bool has_thin_walls;
    uint8_t sides[MOST_PUZZLE_CELLS];
};

static inline int cell_count(const struct test_puzzle *puzzle) {
    return puzzle->size.x * puzzle->size.y * puzzle->size.z;
}

static inline int cell_number(const struct test_puzzle *puzzle, maze_point at) {
    return (at.z * puzzle->size.y + at.y) * puzzle->size.x + at.x;
}

static inline maze_point cell_point(const struct test_puzzle *puzzle, int cell) {
    return (maze_point){cell % puzzle->size.x, cell / puzzle->size.x % puzzle->size.y,
                        cell / puzzle->size.x / puzzle->size.y};
}

struct text puzzle_text(const struct test_puzzle *puzzle);
/* A reader with all of its rules and ends, and a search with its moves. */
maze_reader *puzzle_reader(const struct test_puzzle *puzzle);
maze_search *puzzle_search(const struct test_puzzle *puzzle, const char *solver);

/* NO_PATH if there is none. It sets a flag for each cell that is on some cheapest route. */
double puzzle_best_cost(const struct test_puzzle *puzzle, bool is_cheapest[MOST_PUZZLE_CELLS]);
/* The least that a route through these points can cost, or NO_PATH unless it is legal and does the
 * whole job. */
double puzzle_route_cost(const struct test_puzzle *puzzle, const maze_point *route, size_t count);

#endif

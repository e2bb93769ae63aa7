#include "support/random_puzzle.h"

#include "support/model.h"

int cell_without(const struct test_puzzle *puzzle, const char *symbols) {
    for (;;) {
        const int cell = random_below(cell_count(puzzle));
        if (!strchr(symbols, puzzle->cells[cell]))
            return cell;
    }
}

void scatter(struct test_puzzle *puzzle, const char *symbols) {
    for (; *symbols; symbols++)
        puzzle->cells[cell_without(puzzle, "^>v<%&$abcdefghijklABCDEFGHIJKL")] = *symbols;
}

bool one_in(int count) {
    return random_below(count) == 0;
}

struct test_puzzle random_ground(maze_point size, bool has_thin_walls) {
    struct test_puzzle puzzle = {size, .has_thin_walls = has_thin_walls, .facing = -1, .start_count = 1};
    const int walls = 5 + random_below(35);
    const bool has_costs = one_in(3);
    for (int cell = 0; cell < cell_count(&puzzle); cell++) {
        const bool is_wall = random_below(100) < walls && !has_thin_walls && cell > 0;
        puzzle.cells[cell] = (char)(is_wall ? '#' : has_costs ? "..259"[random_below(5)] : '.');
        puzzle.sides[cell] = (uint8_t)((random_below(100) < walls) | (random_below(100) < walls) << 1);
    }
    const bool diagonals = one_in(2);
    puzzle.moves = size.z > 1 ? (diagonals ? 26 : 6) : diagonals ? 8 : 4;
    puzzle.corners = size.z == 1 && diagonals ? (maze_corners)random_below(3) : MAZE_CUT_NEVER;
    return puzzle;
}

void choose_ends(struct test_puzzle *puzzle, bool needs_goal) {
    puzzle->start_count = 1 + one_in(4);
    puzzle->goal_count = needs_goal ? 1 + one_in(4) : random_below(3);
    puzzle->via_count = one_in(3) ? 1 + random_below(MOST_PUZZLE_STOPS) : 0;
    for (int i = 0; i < 2; i++) {
        puzzle->starts[i] = cell_without(puzzle, "#ABCDEFGHIJKL");
        puzzle->goals[i] = cell_without(puzzle, "#");
    }
    for (int i = 0; i < MOST_PUZZLE_STOPS; i++)
        puzzle->vias[i] = cell_without(puzzle, "#");
}

struct test_puzzle random_puzzle(int round) {
    const bool has_floors = round % 4 == 1;
    const maze_point size = has_floors
                                ? (maze_point){4 + random_below(3), 4 + random_below(2), 2 + random_below(2)}
                                : (maze_point){6 + random_below(6), 5 + random_below(4), 1};
    struct test_puzzle puzzle = random_ground(size, round % 4 == 2);
    const bool has_keys = one_in(2);
    const bool has_items = one_in(3);
    scatter(&puzzle, !has_keys ? "" : one_in(2) ? "aAbBcC" : "aaAAAbBBBBC");
    scatter(&puzzle, has_items ? "$$$" : "");
    scatter(&puzzle, one_in(3) ? "%%&&" : "");
    scatter(&puzzle, one_in(3) ? "^>v<><" : "");
    puzzle.wraps_x = !puzzle.has_thin_walls && one_in(4);
    puzzle.wraps_y = !puzzle.has_thin_walls && one_in(4);
    if (!has_floors && one_in(3)) {
        puzzle.turn_cost = (const double[]){0.3, 1, 7}[random_below(3)];
        puzzle.facing = random_below(5) - 1;
    }
    choose_ends(&puzzle, !has_keys && !has_items);
    return puzzle;
}

void fail_on(const struct test_puzzle *puzzle, const char *solver, const char *fault, double best,
             double found) {
    fail_msg("%s: %s: best %g, found %g; moves %d, corners %d, turns %g, wrap %d%d, %d vias\n%s", solver,
             fault, best, found, puzzle->moves, puzzle->corners, puzzle->turn_cost, puzzle->wraps_x,
             puzzle->wraps_y, puzzle->via_count, puzzle_text(puzzle).bytes);
}

void check_route(const struct test_puzzle *puzzle, const maze_search *search, const char *solver,
                 double best) {
    size_t count = 0;
    maze_point *route = path_of(search, &count);
    const double cost = count ? maze_search_cost(search) : NO_PATH;
    const double walked = count ? puzzle_route_cost(puzzle, route, count) : NO_PATH;
    free(route);
    if ((cost < NO_PATH) != (best < NO_PATH) || walked > cost + 1e-7)
        fail_on(puzzle, solver, "the route is wrong", best, walked);
    if (count && strstr("auto ping astar dijkstra dead-end", solver) && !maze_search_is_optimal(search))
        fail_on(puzzle, solver, "it is not called optimal", best, cost);
    if (count && maze_search_is_optimal(search) && fabs(cost - best) > 1e-7)
        fail_on(puzzle, solver, "it is not the cheapest", best, cost);
}

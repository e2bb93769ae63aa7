/* Times what a game does with the library, on a 512x512 map. It prints a name and microseconds on each line.
 */
#include <mazesolve.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SIDE = 512, CELLS = SIDE * SIDE, REACH = 12 };

static uint8_t cells[CELLS], copy[CELLS];
static double costs[CELLS], field[CELLS];
static uint64_t seed = 1;

static int32_t random_below(int32_t limit) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (int32_t)((seed >> 33) % (uint64_t)limit);
}

static void check(maze_status status) {
    if (status != MAZE_OK)
        exit(2);
}

static double microseconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

#define TIME(name, count, work)                                                                              \
    do {                                                                                                     \
        const double began = microseconds();                                                                 \
        for (int round = 0; round < (count); round++)                                                        \
            (work);                                                                                          \
        printf("%s\t%.1f\n", name, (microseconds() - began) / (count));                                      \
    } while (0)

static maze *read_map(maze_reader *reader, bool as_doubles) {
    const maze_point size = {SIDE, SIDE, 1};
    maze *m = NULL;
    check(as_doubles ? maze_read_costs(reader, costs, size, sizeof costs / SIDE, &m)
                     : maze_read_cells(reader, cells, size, SIDE, &m));
    return m;
}

static maze_point open_cell_near(const maze *m, maze_point centre, int32_t reach) {
    for (;;) {
        const maze_point at = {centre.x - reach + random_below(2 * reach),
                               centre.y - reach + random_below(2 * reach), 0};
        if (maze_cell_cost(m, at) > 0)
            return at;
    }
}

/* The edit changes a cell, and the next undoes that, so the map keeps its kind. */
static void edit_and_query(maze *m, maze_search *search, maze_guide *guide) {
    static maze_point edited;
    static double was;
    const maze_point middle = {SIDE / 2, SIDE / 2, 0};
    edited = was > 0 ? edited : open_cell_near(m, middle, SIDE / 2);
    const double cost = maze_cell_cost(m, edited);
    check(maze_set_cell(m, edited, was));
    was = cost;
    const maze_point start = open_cell_near(m, middle, SIDE / 2);
    const maze_point goal = open_cell_near(m, start, REACH);
    check(maze_guide_prepare_as_needed(guide, search));
    check(maze_solve_between(search, m, start, &goal, 1));
}

static void range_from_somewhere(const maze *m, maze_search *search) {
    const maze_point start = open_cell_near(m, (maze_point){SIDE / 2, SIDE / 2, 0}, REACH);
    check(maze_distances(search, m, &start, 1, field));
}

static void time_queries(maze *m) {
    maze_search *search = maze_search_new();
    maze_guide *guide = maze_guide_new(m);
    maze_search_set_guide(search, guide);
    TIME("an edit and a query of up to 12 cells each way, 4 moves", 20000, edit_and_query(m, search, guide));
    check(maze_search_set_moves(search, 8));
    TIME("the same with 8 moves", 20000, edit_and_query(m, search, guide));
    check(maze_search_set_moves(search, 4));
    TIME("distances to every cell", 20, range_from_somewhere(m, search));
    check(maze_search_set_max_cost(search, REACH));
    TIME("distances up to a cost of 12", 200, range_from_somewhere(m, search));
    maze_search_free(search);
    maze_guide_free(guide);
}

/* Usage: library DEAREST, the greatest cost of a cell. A fifth of them are walls. */
int main(int argc, char **argv) {
    const int32_t dearest = argc > 1 ? (int32_t)strtol(argv[1], NULL, 10) : 1;
    for (size_t i = 0; i < CELLS; i++)
        costs[i] = cells[i] = (uint8_t)(random_below(5) ? 1 + random_below(dearest) : 0);
    maze_reader *reader = maze_reader_new();
    void *(*volatile const copy_bytes)(void *, const void *, size_t) =
        memcpy; /* so that it is not left out */
    TIME("memcpy of the bytes", 500, copy_bytes(copy, cells, sizeof cells));
    TIME("a maze from the bytes", 500, maze_free(read_map(reader, false)));
    TIME("memcpy of doubles", 100, copy_bytes(field, costs, sizeof costs));
    TIME("a maze from the doubles", 100, maze_free(read_map(reader, true)));
    maze *m = read_map(reader, false);
    time_queries(m);
    maze_free(m);
    maze_reader_free(reader);
    return 0;
}

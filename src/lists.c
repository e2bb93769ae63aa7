/* The names in each of the library's tables. */
#include "generate/canvas.h"
#include "read/reading.h"
#include "solvers/solver.h"
#include "write/writer.h"

static const struct choice *choice_at(maze_list list, size_t index) {
    static choice_table *const tables[] = {
        [MAZE_DIALECTS] = dialect_choice,     [MAZE_SOLVERS] = solver_choice,
        [MAZE_HEURISTICS] = heuristic_choice, [MAZE_FORMATS] = format_choice,
        [MAZE_GENERATORS] = generator_choice,
    };
    return (size_t)list < COUNT_OF(tables) ? tables[list](index) : NULL;
}

const char *maze_list_name(maze_list list, size_t index) {
    const struct choice *choice = choice_at(list, index);
    return choice ? choice->name : NULL;
}

const char *maze_list_summary(maze_list list, size_t index) {
    const struct choice *choice = choice_at(list, index);
    return choice ? choice->summary : NULL;
}

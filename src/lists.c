/* The public maze_list functions, through which programs read the tables of dialects, solvers, heuristics,
 * formats and generators. */
#include "generate/generator.h"
#include "model/estimate.h"
#include "read/dialect.h"
#include "solvers/table.h"
#include "write/format.h"

static choice_table *table_of(maze_list list) {
    static choice_table *const tables[] = {
        [MAZE_DIALECTS] = dialect_choice,     [MAZE_SOLVERS] = solver_choice,
        [MAZE_HEURISTICS] = heuristic_choice, [MAZE_FORMATS] = format_choice,
        [MAZE_GENERATORS] = generator_choice,
    };
    return (size_t)list < COUNT_OF(tables) ? tables[list] : NULL;
}

static const struct choice *choice_at(maze_list list, size_t index) {
    return table_of(list) ? table_of(list)(index) : NULL;
}

const char *maze_list_name(maze_list list, size_t index) {
    const struct choice *choice = choice_at(list, index);
    return choice ? choice->name : NULL;
}

const char *maze_list_summary(maze_list list, size_t index) {
    const struct choice *choice = choice_at(list, index);
    return choice ? choice->summary : NULL;
}

bool maze_list_find(maze_list list, const char *name, size_t *index) {
    return table_of(list) && choice_look_up(table_of(list), name, index);
}

const char *maze_list_extension(maze_list list, size_t index, size_t nth) {
    const struct choice *choice = choice_at(list, index);
    return choice && nth < MOST_EXTENSIONS ? choice->extensions[nth] : NULL;
}

bool maze_list_has(maze_list list, size_t index, maze_trait trait) {
    const struct choice *choice = choice_at(list, index);
    return choice && (size_t)trait < 32 && choice->traits >> trait & 1;
}

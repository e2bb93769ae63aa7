/* What the user has told a reader. The stages of reading see it as const. */
#ifndef READ_OPTIONS_H
#define READ_OPTIONS_H

#include "maze/maze.h"

struct given_cost {
    char *symbol;
    double cost;
};

struct given_door {
    char *key, *door; /* their symbols */
};

typedef LIST(struct given_end) given_end_list;

enum { AUTO_DIALECT = 0 };

/* The answer to a question that an option may leave open. */
enum given_answer { UNSAID, SAID_NO, SAID_YES };

/* The value of --weight that makes every edge cost 1. */
#define NO_WEIGHT "none"

struct maze_reader {
    struct pool pool;
    maze_message error;
    size_t dialect;                /* an index into the list MAZE_DIALECTS */
    char *walls, *open, *required; /* lists of symbols, or NULL */
    LIST(struct given_cost) costs;
    struct given_end start; /* its text is NULL if no start was given */
    given_end_list goals, other_starts, vias;
    char *items, *portals; /* lists of symbols, or NULL */
    LIST(struct given_door) doors;
    bool has_keys, has_arrows, wraps_x, wraps_y;
    uint64_t max_cells;
    double threshold, radius, clearance;
    bool has_threshold, is_inverted;
    bool has_unknown, unknown_is_open, in_metres, is_directed;
    enum given_answer has_header, has_index;      /* of a table */
    char *source_column, *target_column, *weight; /* of a list of edges; each may be NULL */
    char *coordinates;                            /* the name of a file, or NULL */
    maze_file_check *file_check;                  /* NULL allows any file */
    void *file_check_context;
};

/* The options that only some dialects take. Each is one bit, so that an unsigned holds a set of them. */
enum {
    OPTION_WALLS = 1 << 0,
    OPTION_OPEN = 1 << 1,
    OPTION_COST = 1 << 2,
    OPTION_REQUIRE = 1 << 3,
    OPTION_THRESHOLD = 1 << 4,
    OPTION_UNKNOWN = 1 << 5,
    OPTION_WORLD = 1 << 6,
    OPTION_DIRECTED = 1 << 7,
    OPTION_COORDINATES = 1 << 8,
    OPTION_INVERT = 1 << 9,
    OPTION_PUZZLE_SYMBOLS = 1 << 10,
    OPTION_LABELS = 1 << 11,
    OPTION_COLUMNS = 1 << 12,

    SYMBOL_OPTIONS = OPTION_WALLS | OPTION_OPEN | OPTION_COST | OPTION_REQUIRE | OPTION_PUZZLE_SYMBOLS,
    GRAPH_OPTIONS =
        OPTION_DIRECTED | OPTION_COORDINATES | OPTION_LABELS | OPTION_WALLS | OPTION_OPEN | OPTION_COST
};

/* The first of the given doors that has this symbol as its key or as itself, or NULL. */
const struct given_door *given_door_with(const maze_reader *options, const char *symbol);

/* The name on the command line of the first option that is set but is not among `allowed`, or NULL. */
const char *first_option_outside(const maze_reader *options, unsigned allowed);

#endif

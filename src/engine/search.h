/* The search handle, and the steps of a solve. The handle holds the options, lends each solver its scratch
 * memory, and owns the last problem and result. Only the engine sees inside it, and writers ask about it
 * through inspect.h. */
#ifndef ENGINE_SEARCH_H
#define ENGINE_SEARCH_H

#include "engine/measure/field.h"
#include "engine/measure/quick_field.h"
#include "engine/rules.h"
#include "solvers/solver.h"

struct options {
    const struct solver *solver; /* NULL for auto */
    enum heuristic heuristic;
    struct rules rules;
    struct tuning tuning;
    bool is_never_plain; /* short cuts were asked for, which overrules a solver's most_plain_cells */
};

/* One solver's working memory, which lasts from solve to solve. */
struct scratch {
    const struct solver *solver;
    void *memory;
};

/* A past query with one start and one goal, and the work that the quickest method so far takes
 * to answer it. */
struct past_query {
    node_id start, goal;
    uint64_t work;
};

enum { TRIALS = 8 };

/* What a search has learned from its solves since its guide was set or the maze was edited. A guide
 * (guide/guide.h) prepares a maze for many queries, and judges from this history which
 * preparation would pay. */
struct history {
    uint64_t edits; /* of the maze, when these solves were made */
    uint64_t solves;

    uint64_t next_review;    /* the number of solves at which to think again about preparing */
    double work, expanded;   /* totals over the problems that an index could have answered */
    double other_work;       /* the total over all other problems */
    double work_since_trial; /* the part of `work` since a query last became a trial */
    uint64_t trial_count;
    struct past_query trials[TRIALS]; /* a sample of the queries, in a ring */
};

struct maze_search {
    struct pool pool;
    maze_message error;
    maze_message note; /* what maze_search_stranded last returned */

    struct options options;
    struct observer observer;
    const maze_guide *guide;
    struct history history;

    LIST(struct scratch) scratches;
    /* These are kept so that their memory is reused. */
    struct field field;
    struct quick_field quick_field;
    struct graph_memory *graph_memory; /* see objectives/objectives.h */
    struct space *measured_space;      /* for maze_distances, which must not disturb `space` */
    struct fitting measured_fitting;
    maze_analysis analysis; /* what maze_analyze last returned */

    /* The last solve. Its result points into these. */
    const maze *maze;
    uint64_t edits; /* how many edits the maze had had */
    struct options solved_with;
    bool had_own_ends; /* the caller gave the ends, which need not be the maze's */
    struct space space;
    struct fitting fitting;
    node_list starts, goals;
    struct path way_out; /* see way_out.c; its start is NO_NODE if there is none */
    struct result result;
};

/* The search may be NULL, which stands for the default. */
struct tuning search_tuning(const maze_search *search);

/* Solves between nodes of a maze, as maze_solve would between the maze's own ends. */
bool solve_ends(maze_search *search, const maze *m, struct node_set starts, struct node_set goals);

/* The steps that solve.c chooses among to find a path. Each fills in the result as `dispatch` does. */

/* For --nearest, in reach.c. Some goals may be walls. If no goal can be reached, the result is MAZE_PARTIAL,
 * with the cheapest path to one of the reachable cells that are nearest to a goal. */
bool solve_to_nearest(maze_search *search, const struct problem *problem, struct result *result);
/* The same for a start that is too near a wall, in way_out.c. The result's path begins at a cell where the
 * agent fits, and the search keeps the way out to that cell. */
bool solve_by_way_out(maze_search *search, const struct problem *problem, struct result *result);
/* For keys, items and vias, in objectives/route.c. It also lists the path's stops. With no goals, the path
 * ends at the last stop. */
bool solve_objectives(maze_search *search, const struct problem *problem, struct result *result);

/* The steps that finish a result, in order. All but the last need a result that has a path. */

/* For --smooth. Gives the result its waypoints, and the path and cost of the lines between them. */
bool smooth_path(struct result *result);
/* Puts the search's way out before the path, and adds its cost. */
bool prepend_way_out(maze_search *search, struct result *result);
/* For --all-paths, in objectives/route.c. Lists every cell that is on some cheapest path. */
bool find_all_paths(maze_search *search, struct result *result);
/* For --require, in reach.c. Lists the required cells that none of the result's starts can reach. */
bool find_stranded(maze_search *search, struct result *result);

#endif

/* The one pipeline: solve, remark, write, judge. A job is a file of a batch, or one query on a maze that is
 * loaded already. A single file is a batch of one. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "cli/ordered.h"
#include "cli/protect.h"
#include "cli/query_file.h"

/* What all the jobs share. */
struct program_run {
    const struct plan *plan;
    const struct inputs *inputs;
    const maze_scenario *scenario; /* NULL without --scen */
    struct config *configs;        /* one for each thread */
    struct protection *protection;
    struct output *output;
    _Atomic bool *has_result; /* some job has written more to that output than a failure */
};

struct job {
    const struct program_run *run;
    const struct task *task;
    const char *source; /* the file that messages name: the maze, or the queries */
    const maze *maze;
    const struct query *query; /* NULL to use the maze's own ends */
    const char *own_output;    /* NULL to use the run's */
};

/* Reads a file, or standard input for "-". If it returns NULL, the reader holds the error. */
maze *load_maze(const struct program_run *run, maze_reader *reader, const char *path);
/* Passes on the reader's warnings and, if it is asked for, its explanation. */
void report_reading(const struct plan *plan, const maze *m, const char *path, struct channel messages);
maze_status solve_query(maze_search *search, const maze *m, const struct query *query);

enum exit_status job_answer(const struct job *job);
/* Reports an error, and writes it as the job's result if the format has a way to. */
void job_fail(const struct job *job, const maze_message *error);
/* Prints a line for --verify. */
void print_verdict(const struct plan *plan, const struct task *task, const char *text);

#endif

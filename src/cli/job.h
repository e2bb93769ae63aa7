/* Doing the work that the plan describes. A job is one maze of a batch (batch.c) or one query on a maze
 * that is loaded already (queries.c). A single file is a batch of one. Every job is solved, written and
 * judged in the same way (job.c), on threads whose output is printed in order (ordered.c). */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "cli/output.h"
#include "cli/plan.h"

/* What all the jobs share. */
struct program_run {
    const struct run_plan *plan;
    const struct inputs *inputs;
    const maze_scenario *scenario; /* NULL without --scen */
    struct config *configs;        /* one for each thread */
    struct protection *protection;
    struct output *output;
    _Atomic bool *has_result; /* some job has written a result, and not just a failure, to that output */
    bool *has_quit_animation; /* so the remaining jobs are not played; animations take only one thread */
};

/* Each of these does all the jobs of a run, and returns the worst status. */
enum exit_status run_batch(const struct program_run *run);
/* For --queries. The run's one input is the maze. */
enum exit_status run_queries(const struct program_run *run);
/* For --scen. If the run has an input, that is the maze; otherwise the rows name their maps. */
enum exit_status run_scenario(const struct program_run *run);

/* Tasks: numbered pieces of work, which run on several threads but print in the order of their numbers. */

/* A task must print only to its two channels. */
struct task {
    size_t index, thread;
    struct channel results, messages;
};

struct task_list {
    size_t tasks, threads; /* how many of each */
    enum exit_status (*run)(void *context, const struct task *task);
    void *context;
    struct output *output; /* once a write to this fails, no more tasks start */
    bool shows_progress;   /* on a terminal, once the tasks have taken a while */
};

/* Returns the worst status of any task. */
enum exit_status run_in_order(const struct task_list *list);

/* Queries. */

enum { LONGEST_QUERY = 4096 }; /* bytes in a line */

/* A query is either a line of text or a row of a scenario. A line may instead be an edit: set POINT VALUE. */
struct query {
    size_t line;
    char *start;                  /* its allocation holds the goal too */
    const char *goal;             /* empty unless the line has exactly two ends */
    const maze_scenario_row *row; /* NULL for a line of text */
    bool is_edit;                 /* `start` is then the point, and `goal` the value */
};

/* A --queries file, which is read a line at a time so that a pipe can be answered as it goes. Set the first
 * two members, and zero the rest. */
struct query_file {
    FILE *stream;
    const char *name;
    size_t line;
    bool failed;  /* reading failed, and the reason has been reported */
    int line_end; /* the byte that ended the line before, or EOF */
    char text[LONGEST_QUERY + 1];
};

/* Takes the next query, whose `start` is the caller's to free. Returns false at the end of the file,
 * or on failure. */
bool query_file_take(struct query_file *file, struct query *query);
maze_status solve_query(maze_search *search, const maze *m, const struct query *query);

/* The searches of --compare on one maze. */

struct solver_comparison {
    maze_search *searches[MOST_COMPARED];
    double seconds[MOST_COMPARED];
    size_t count;
    bool has_ping;
    size_t ping_with_short_cuts; /* the index of that search, or 0 if there is none */
    const maze_message *error;   /* NULL if all went well */
};

/* Runs each --algo or, if there is none, every solver that accepts the options. The result is never NULL. */
struct solver_comparison *comparison_run(const struct run_plan *plan, const maze *m);
/* Short cuts cannot be drawn, so ping has only one panel. */
maze_status comparison_write(const struct solver_comparison *comparison, maze_writer *writer, const maze *m,
                             bool as_panels, struct channel to);
/* The search that decides the exit status: the first that is not solved, or else the first of all. */
maze_search *comparison_worst(const struct solver_comparison *comparison);
void comparison_free(struct solver_comparison *comparison);

/* Animation. */

/* Writes a result to a channel, with the writer that is being played. */
typedef maze_status result_writer(const void *context, struct channel to);
/* Plays what `write` writes in the terminal, under the keyboard's control, and sets *has_quit if the viewer
 * asked to stop. */
maze_status play_animation(maze_writer *writer, result_writer *write, const void *context, bool *has_quit);

/* One job. */

struct job {
    const struct program_run *run;
    const struct task *task;
    const char *source; /* the file that messages name: the maze, or the queries */
    const maze *maze;
    const struct query *query; /* NULL to use the maze's own ends */
    const char *own_output;    /* the job's file under --out-dir, or NULL to use the run's output */
};

/* Reads a file, or standard input for "-". If it returns NULL, the reader holds the error. */
maze *load_maze(const struct program_run *run, maze_reader *reader, const char *path);
/* Passes on the reader's warnings and, under --explain, its explanation. */
void report_reading(const struct run_plan *plan, const maze *m, const char *path, struct channel messages);
/* Solves the job, writes its result, and returns its exit status. */
enum exit_status job_answer(const struct job *job);
/* Reports an error, and writes it in place of the job's result if the format has a way to. */
void job_fail(const struct job *job, const maze_message *error);
/* Prints a line for --verify. */
void print_verdict(const struct run_plan *plan, const struct task *task, const char *text);

#endif

/* What mazesolve settles before it solves anything: which files to read (inputs.c), how to run and what to
 * write (plan.c), and which files must not be replaced (protect.c). */
#ifndef CLI_PLAN_H
#define CLI_PLAN_H

#include "cli/config.h"
#include "cli/files.h"

#include <string.h>

/* The inputs: the files that the operands stand for. */

struct input {
    char *path;
    const char *short_path; /* the part of the path below the directory that was named, or the base name */
    char *output;           /* the file to write under --out-dir, or NULL */
    bool is_found;          /* it was found in a directory, and not named by an operand */
};

/* All zeros is an empty list. */
struct inputs {
    struct input *items;
    size_t count;
    size_t passed_over;      /* how many files in directories were skipped as not being mazes */
    char *first_passed_over; /* in sorted order */
    bool has_directory;
};

/* Adds a file, or the mazes below a directory but not below `out_dir`, which may be NULL. If a directory
 * holds no maze or cannot be listed, this reports it and returns false, having added what it could. */
bool inputs_add(struct inputs *inputs, const char *operand, const char *out_dir);
/* Drops each picture that was found in a directory and is the image of a ROS map among the inputs. */
void inputs_drop_images_of_maps(struct inputs *inputs);
/* Gives each input an output under `out_dir` that no other input has. */
void inputs_name_outputs(struct inputs *inputs, const char *out_dir, const char *extension);
void inputs_free(struct inputs *inputs);

/* The paths where a scenario's map may be, the likeliest first. Scenarios often state the paths that the maps
 * had on their author's machine, so several are tried. */
struct map_places {
    char *paths[4];
};

/* `scenario` is the scenario's own path, and `map` is the path that one of its rows states. */
struct map_places map_places_new(const char *scenario, const char *map);
void map_places_free(struct map_places *places);
/* The first of those places that holds a file, for the caller to free. Reports why if it returns NULL. */
char *find_map(const char *scenario, const char *map);
/* The index of the first row after `first` that has another map, or else the number of rows. */
size_t end_of_map(const maze_scenario *scenario, size_t first);

/* The plan: the decisions that depend on several options at once, on the operands, or on the terminal. */

struct run_plan {
    const struct arguments *arguments;
    struct request request;
    size_t format; /* an index into MAZE_FORMATS */
    size_t threads;
    bool is_batch;       /* there are several files, or a directory */
    bool shares_output;  /* the results of many jobs go to one output */
    bool labels;         /* each result says which maze it is about */
    bool writes_results; /* false if only messages, verdicts and the exit status are wanted */
    bool colors, animates;
    bool draws_in_terminal; /* one maze goes to a terminal in the default format, which is its text */
};

/* Makes the checks that need no look at the operands' files. If one fails, it reports the reason
 * and returns false. */
bool check_request(const struct arguments *arguments, const struct request *request);
/* Reports why if it returns false. */
bool make_plan(struct run_plan *plan, const struct arguments *arguments, const struct request *request,
               const struct inputs *inputs);

static inline bool format_has(const struct run_plan *plan, maze_trait trait) {
    return maze_list_has(MAZE_FORMATS, plan->format, trait);
}

static inline bool plan_format_is(const struct run_plan *plan, const char *name) {
    return strcmp(maze_list_name(MAZE_FORMATS, plan->format), name) == 0;
}

/* The extension of the files under --out-dir. */
const char *plan_extension(const struct run_plan *plan);
/* The name of the format that has the path's extension, or NULL. */
const char *format_of_path(const char *path);

/* Protection, which keeps a run from replacing any file that the run reads or names. */

struct protection {
    bool is_needed; /* some output exists already; if none does, nothing can be replaced */
    bool is_batch;
    /* Set when an input from a pipe could not be read. That input may have been a faulty ROS map, and it
     * cannot be read again to find its image, so no picture is replaced. */
    _Atomic bool spares_pictures;
    struct file_set files;
};

/* Gathers the files before anything is written, so that the order of the jobs cannot matter. `scenario` may
 * be NULL. */
void protection_set_up(struct protection *protection, const struct run_plan *plan,
                       const struct inputs *inputs, const maze_scenario *scenario);
void protection_free(struct protection *protection);
/* Returns false, and says why, if writing to the path would replace a protected file. `path` may be NULL, for
 * standard output. Any thread may call this. */
bool check_replaceable(struct protection *protection, const char *path, struct channel errors);
/* The maze_file_check of every reader, with the protection as its context. It protects each file that an
 * input names while being read. */
const char *check_named_file(void *protection, const char *path);

#endif

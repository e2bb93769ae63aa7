/* Answers many queries on a maze that is read and prepared once. The queries are the lines of a --queries
 * file, which may also edit the maze, or the rows of a scenario. */
#include "cli/job.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Parsing the lines of a --queries file. */

static const char BLANKS[] = " \t";

/* Reports why the line cannot be read, and returns false. */
static bool refuse_line(struct query_file *file, const char *reason, const char *detail) {
    report(standard_error(), (struct location){file->name, file->line, 0}, "error", "%s%s", reason, detail);
    file->failed = true;
    return false;
}

/* Reads a line into the file's text, without its trailing blanks. A line ends at CR or LF. The LF of a
 * CRLF is skipped on the next call, since waiting for another byte from a pipe now could block. */
static bool read_line(struct query_file *file) {
    if (file->line_end == EOF)
        return false;
    int c = getc(file->stream);
    if (c == '\n' && file->line_end == '\r')
        c = getc(file->stream);
    file->line++;
    size_t size = 0;
    for (; c != EOF && c != '\n' && c != '\r'; c = getc(file->stream)) {
        if (c == '\0')
            return refuse_line(file, "this is a binary file or UTF-16, not UTF-8 text", "");
        if (size == LONGEST_QUERY) {
            snprintf(file->text, sizeof file->text, "%d bytes", LONGEST_QUERY);
            return refuse_line(file, "this line is over the limit of ", file->text);
        }
        file->text[size++] = (char)c;
    }
    if (ferror(file->stream))
        return refuse_line(file, "cannot read: ", strerror(errno));
    file->line_end = c;
    while (size && strchr(BLANKS, file->text[size - 1]))
        size--;
    file->text[size] = '\0';
    return true;
}

static const char *after_blanks(const char *text) {
    return text + strspn(text, BLANKS);
}

/* The next line that is neither blank nor a comment, or NULL. */
static const char *next_line(struct query_file *file) {
    while (read_line(file)) {
        const char *text = after_blanks(file->line == 1 ? after_byte_order_mark(file->text) : file->text);
        if (*text && *text != '#')
            return text;
    }
    return NULL;
}

/* Copies a quoted name, given the text after the opening quote. Returns the text after the closing quote,
 * or NULL if there is none. As in CSV, two quotes stand for one. */
static const char *copy_quoted(const char *text, char *copy) {
    for (; *text; text++) {
        if (*text == '"' && *++text != '"') {
            *copy = '\0';
            return text;
        }
        *copy++ = *text;
    }
    return NULL;
}

/* Copies one end, and returns the text after it. An end is a quoted name, or runs up to a blank that is not
 * beside a comma, so that "1, 2" is one point. */
static const char *copy_end(const char *text, char *copy) {
    const char *after_quotes = *text == '"' ? copy_quoted(text + 1, copy) : NULL;
    if (after_quotes)
        return after_blanks(after_quotes);
    size_t size = 0;
    while (*text) {
        const char *next = after_blanks(text);
        const bool is_beside_comma = *next == ',' || (size && copy[size - 1] == ',');
        if (!*next || (next != text && !is_beside_comma))
            break;
        copy[size++] = *next;
        text = next + 1;
    }
    copy[size] = '\0';
    return after_blanks(text);
}

bool query_file_take(struct query_file *file, struct query *query) {
    const char *text = next_line(file);
    if (!text)
        return false;
    char *start = or_exit(malloc(strlen(text) + 2)); /* Each of the two ends is followed by a 0 byte. */
    text = copy_end(text, start);
    char *goal = start + strlen(start) + 1;
    text = copy_end(text, goal);
    /* An edit has three words. "set" and just one more word is a query from a node named "set". */
    const bool is_edit = *text && strcmp(start, "set") == 0;
    if (is_edit) {
        memmove(start, goal, strlen(goal) + 1); /* The point takes the place of the word "set". */
        goal = start + strlen(start) + 1;
        text = copy_end(text, goal);
    }
    /* A line with too many words gets an empty goal, as one with too few does. The library then refuses it
     * with a message that says what a query looks like. */
    if (*text)
        *goal = '\0';
    *query = (struct query){.line = file->line, .start = start, .goal = goal, .is_edit = is_edit};
    return true;
}

/* Answering a set of queries, from either source. */

/* A query may take only a microsecond, so the threads take them in groups. */
enum { QUERIES_A_TASK = 32 };
/* Between two edits, this many queries or fewer would not repay starting the threads. */
enum { FEW_QUERIES = 4 * QUERIES_A_TASK };

/* A trial solves a query that is then solved again, which fewer than this would not repay. */
enum { FEWEST_TO_PREPARE_FOR = 12 };

/* A maze, and the queries to answer on it. */
struct query_set {
    const struct program_run *run;
    const char *source; /* the file that the queries came from */
    maze *maze;
    maze_guide *guide;
    const struct query *queries;
    size_t count;
    enum exit_status status; /* the worst so far */
    _Atomic size_t passed;   /* how many have had the status EXIT_SOLVED */
};

/* A task that prints directly, for work that is done outside run_in_order. */
static struct task direct_task(const struct program_run *run) {
    return (struct task){.results = {output_sink, run->output}, .messages = standard_error()};
}

/* Reads the maze, and gives it a guide that every thread's search shares. Reports why if it returns false. */
static bool open_maze(struct query_set *set, const char *path) {
    const struct program_run *run = set->run;
    set->maze = load_maze(run, run->configs[0].reader, path);
    if (!set->maze) {
        report_message(standard_error(), path, "error", maze_reader_error(run->configs[0].reader));
        return false;
    }
    report_reading(run->plan, set->maze, path, standard_error());
    set->guide = or_exit(maze_guide_new(set->maze));
    for (size_t i = 0; i < run->plan->threads; i++) {
        maze_search_set_guide(run->configs[i].search, set->guide);
        if (maze_writer_set_name(run->configs[i].writer, path, false) != MAZE_OK)
            exit_for_lack_of_memory();
    }
    return true;
}

static void close_maze(struct query_set *set) {
    for (size_t i = 0; i < set->run->plan->threads; i++)
        maze_search_set_guide(set->run->configs[i].search, NULL);
    maze_guide_free(set->guide);
    maze_free(set->maze);
    set->guide = NULL;
    set->maze = NULL;
}

static enum exit_status answer_query(const struct query_set *set, const struct task *task,
                                     const struct query *query) {
    return job_answer(&(struct job){set->run, task, set->source, set->maze, .query = query});
}

/* The library takes a cost of 0 for a wall, but here a wall must be written as "wall". Any other value
 * that is not a cost is passed as -1, so that the library refuses it and says which costs are allowed. */
static enum exit_status apply_edit(const struct query_set *set, const struct task *task,
                                   const struct query *edit) {
    double cost = 0;
    if (compare_ignoring_case(edit->goal, "wall") != 0 && (!parse_number(edit->goal, &cost) || cost == 0))
        cost = -1;
    if (maze_set_cell_named(set->maze, edit->start, cost) != MAZE_OK) {
        job_fail(&(struct job){set->run, task, set->source, set->maze, .query = edit}, maze_error(set->maze));
        return EXIT_TROUBLE;
    }
    /* A spreadsheet needs every line of its table to be a row. */
    if (set->run->plan->writes_results && !plan_format_is(set->run->plan, "csv"))
        task->results.sink(task->results.context, "ok\n", strlen("ok\n"));
    return EXIT_SOLVED;
}

/* Answers one query or applies one edit, on this thread. */
static void answer_in_turn(struct query_set *set, const struct query *query) {
    const struct task task = direct_task(set->run);
    set->status = worse_status(set->status, (query->is_edit ? apply_edit : answer_query)(set, &task, query));
}

/* A guide only saves time, so a failure to prepare it is ignored. */
static void prepare_as_needed(const struct query_set *set) {
    maze_guide_prepare_as_needed(set->guide, set->run->configs[0].search);
}

static enum exit_status answer_group(void *context, const struct task *task) {
    struct query_set *set = context;
    const size_t first = task->index * QUERIES_A_TASK;
    enum exit_status worst = EXIT_SOLVED;
    size_t passed = 0;
    for (size_t i = first; i < first + QUERIES_A_TASK && i < set->count; i++) {
        const enum exit_status status = answer_query(set, task, &set->queries[i]);
        worst = worse_status(worst, status);
        passed += status == EXIT_SOLVED;
    }
    set->passed += passed;
    return worst;
}

/* The maze_query with which the library tries a few queries, to judge what preparation will pay. */
static maze_status try_query(void *context, maze_search *search, size_t index) {
    const struct query_set *set = context;
    assert(index < set->count);
    return solve_query(search, set->maze, &set->queries[index]);
}

/* Solves the first query with its start as its goal, which takes no search but shows whether the options
 * suit. */
static maze_status try_options(const struct query_set *set, maze_search *search) {
    struct query query = set->queries[0];
    maze_scenario_row row = query.row ? *query.row : (maze_scenario_row){0};
    row.goal = row.start;
    query.goal = query.start;
    query.row = query.row ? &row : NULL;
    return solve_query(search, set->maze, &query);
}

/* Prepares the guide. If the options would make every query fail, this reports it once and returns false.
 * Any other failure only costs time. */
static bool prepare(struct query_set *set) {
    maze_search *search = set->run->configs[0].search;
    const bool repays_a_trial = set->count == 0 || set->count >= FEWEST_TO_PREPARE_FOR;
    const maze_status status = repays_a_trial
                                   ? maze_guide_prepare_for(set->guide, search, set->count, try_query, set)
                                   : try_options(set, search);
    if (status == MAZE_BAD_OPTION && set->count)
        return COMPLAIN(NULL, "%s", maze_message_text(maze_search_error(search)));
    return true;
}

/* Checks the size of the map that each row of a scenario states. A row may give the width and the height
 * in either order, or give neither. */
static bool rows_fit_maze(const struct query_set *set) {
    const maze_point size = maze_size(set->maze);
    for (size_t i = 0; i < set->count && set->queries[i].row; i++) {
        const maze_point stated = set->queries[i].row->size;
        if (!stated.x || (stated.x == size.x && stated.y == size.y) ||
            (stated.x == size.y && stated.y == size.x))
            continue;
        report(standard_error(), (struct location){set->source, set->queries[i].line, 0}, "error",
               "this row is for a map of %" PRId32 "x%" PRId32 ", but the map is %" PRId32 "x%" PRId32,
               stated.x, stated.y, size.x, size.y);
        return false;
    }
    return true;
}

/* Answers the set's queries on all the threads. None may be an edit. */
static void answer_together(struct query_set *set) {
    const struct run_plan *plan = set->run->plan;
    const struct task_list groups = {.tasks = (set->count + QUERIES_A_TASK - 1) / QUERIES_A_TASK,
                                     .threads = plan->threads,
                                     .run = answer_group,
                                     .context = set,
                                     .output = set->run->output,
                                     .shows_progress = !plan->request.quiet};
    set->status = worse_status(set->status, run_in_order(&groups));
}

static size_t count_before_edit(const struct query *queries, size_t count) {
    size_t before = 0;
    while (before < count && !queries[before].is_edit)
        before++;
    return before;
}

/* Answers queries that have edits among them. The threads may share the maze only from one edit to the next.
 * An edit can change whether the options suit the maze, so the options are not checked once in advance, as
 * `prepare` does: each query that fails reports its own error. */
static void answer_among_edits(struct query_set *set) {
    const struct query *const end = set->queries + set->count;
    while (set->queries < end) {
        set->count = count_before_edit(set->queries, (size_t)(end - set->queries));
        if (set->count > FEW_QUERIES) {
            maze_guide_prepare_for(set->guide, set->run->configs[0].search, set->count, try_query, set);
            answer_together(set);
            set->queries += set->count;
            /* Chance decides which of those queries the first thread answered, so they must not sway the
             * guide. Setting the guide again clears that thread's history of solves. */
            maze_search_set_guide(set->run->configs[0].search, set->guide);
        } else {
            if (!set->queries->is_edit)
                prepare_as_needed(set);
            answer_in_turn(set, set->queries++);
        }
    }
}

/* Answers all the set's queries on the maze at that path. Returns false if the maze could not be read or
 * does not suit the queries. */
static bool answer_all(struct query_set *set, const char *path) {
    const size_t count = set->count;
    const bool has_edits = count_before_edit(set->queries, count) < count;
    const bool has_begun = open_maze(set, path) && rows_fit_maze(set) && (has_edits || prepare(set));
    if (has_begun)
        (has_edits ? answer_among_edits : answer_together)(set);
    set->count = count;
    set->status = worse_status(set->status, has_begun ? EXIT_SOLVED : EXIT_TROUBLE);
    close_maze(set);
    return has_begun;
}

/* --queries. A regular file is read whole, so that the threads can share its queries. */

static void answer_whole_file(struct query_set *set, struct query_file *file, const char *path) {
    struct query *queries = NULL;
    struct query query;
    while (query_file_take(file, &query)) {
        queries = with_room_for(queries, set->count, sizeof query);
        queries[set->count++] = query;
    }
    set->queries = queries;
    if (!file->failed)
        answer_all(set, path);
    for (size_t i = 0; queries && i < set->count; i++)
        free(queries[i].start);
    free(queries);
}

/* Answers each query as it arrives. The program at the other end of the pipe may wait for an answer, so
 * the output is flushed before the next query is read. */
static void answer_stream(struct query_set *set, struct query_file *file, const char *path) {
    if (!open_maze(set, path)) {
        set->status = EXIT_TROUBLE;
        return;
    }
    while (output_flush(set->run->output)) {
        prepare_as_needed(set);
        struct query query;
        if (!query_file_take(file, &query))
            break;
        answer_in_turn(set, &query);
        free(query.start);
    }
    close_maze(set);
}

enum exit_status run_queries(const struct program_run *run) {
    assert(run->inputs->count == 1);
    struct query_set set = {run, .source = run->plan->request.queries};
    struct query_file file = {input_open(set.source), .name = set.source};
    if (!file.stream)
        return EXIT_TROUBLE;
    if (input_info(set.source).kind == FILE_REGULAR)
        answer_whole_file(&set, &file, run->inputs->items[0].path);
    else
        answer_stream(&set, &file, run->inputs->items[0].path);
    input_close(file.stream);
    return file.failed ? EXIT_TROUBLE : set.status;
}

/* --scen. */

/* The costs that scenarios publish are for paths with diagonals: 8 moves on a grid, or 26 among voxels. */
static void allow_diagonals(const struct program_run *run) {
    const bool is_voxels = maze_scenario_at(run->scenario, 0)->size.z == 0;
    for (size_t i = 0; i < run->plan->threads; i++)
        maze_search_set_moves(run->configs[i].search, is_voxels ? 26 : 8);
}

/* Answers each group of neighbouring rows on the map that they name. Returns false if it had to stop. */
static bool answer_map_by_map(struct query_set *set, const struct query *queries, size_t count) {
    bool answered = true;
    for (size_t first = 0; answered && first < count; first += set->count) {
        set->queries = &queries[first];
        set->count = end_of_map(set->run->scenario, first) - first;
        char *path = find_map(set->source, queries[first].row->map);
        answered = path ? answer_all(set, path) : false;
        free(path);
    }
    return answered;
}

enum exit_status run_scenario(const struct program_run *run) {
    struct query *queries = NULL;
    size_t count = 0;
    for (; maze_scenario_at(run->scenario, count); count++) {
        const maze_scenario_row *row = maze_scenario_at(run->scenario, count);
        queries = with_room_for(queries, count, sizeof *queries);
        queries[count] = (struct query){.line = row->line, .row = row};
    }
    if (!run->plan->request.has_moves)
        allow_diagonals(run);
    struct query_set set = {run, run->plan->request.scenario, .queries = queries, .count = count};
    const bool answered = run->inputs->count ? answer_all(&set, run->inputs->items[0].path)
                                             : answer_map_by_map(&set, queries, count);
    free(queries);
    if (answered && run->plan->request.verifies) {
        const struct task task = direct_task(run);
        char *text = new_text("%zu of %zu optimal", (size_t)set.passed, count);
        print_verdict(run->plan, &task, text);
        free(text);
    }
    return answered ? set.status : EXIT_TROUBLE;
}

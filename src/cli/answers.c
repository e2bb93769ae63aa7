#include "cli/answers.h"

#include "cli/query.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { QUERIES_A_TASK = 32 };

struct inquiry {
    struct batch *batch;
    const char *source; /* of the queries */
    bool verifies, shows_results;
    maze *maze;
    maze_guide *guide;
    const struct query *queries;
    size_t count;
    size_t agreeing[MOST_THREADS];
};

static maze_status solve(const struct inquiry *inquiry, maze_search *search, const struct query *query) {
    if (query->text)
        return maze_solve_named(search, inquiry->maze, query->text, query->text + strlen(query->text) + 1);
    return maze_solve_between(search, inquiry->maze, query->start, &query->goal, 1);
}

/* With results to show, the verdicts make way for them. */
static void give_verdict(const struct inquiry *inquiry, const struct task *task, const char *text) {
    const struct channel to = inquiry->shows_results ? task->messages : task->results;
    if (!inquiry->batch->plan->quiet && maze_write_escaped(text, to.sink, to.context))
        to.sink(to.context, "\n", 1);
}

static enum exit_status verify(struct inquiry *inquiry, const struct task *task, const struct query *query) {
    const maze_search *search = inquiry->batch->tools[task->thread].search;
    if (scenario_agrees(query, search)) {
        inquiry->agreeing[task->thread]++;
        return EXIT_SOLVED;
    }
    char *found = maze_search_outcome(search) == MAZE_SOLVED
                      ? new_text("%.8f", maze_search_cost(search))
                      : new_text("%s", maze_search_outcome(search) == MAZE_NO_PATH
                                           ? "no path"
                                           : maze_message_text(maze_search_error(search)));
    char *text =
        new_text("%s:%zu: expected %.12g, but: %s", inquiry->source, query->line, query->cost, found);
    give_verdict(inquiry, task, text);
    free(text);
    free(found);
    return EXIT_NO_PATH;
}

static enum exit_status answer(struct inquiry *inquiry, const struct task *task, const struct query *query) {
    const struct tools *tools = &inquiry->batch->tools[task->thread];
    const struct location where = {inquiry->source, query->line, 0};
    const bool is_timed = given(inquiry->batch->plan->arguments, OPT_STATS);

    const double began = is_timed ? platform_seconds() : 0;
    const maze_status solved = solve(inquiry, tools->search, query);
    if (is_timed)
        maze_writer_set_seconds(tools->writer, platform_seconds() - began);

    const maze_message *error = maze_search_error(tools->search);
    if (solved != MAZE_OK && !inquiry->verifies)
        report(task->messages, where, "error", "%s", maze_message_text(error));
    maze_status written = MAZE_OK;
    if (inquiry->shows_results)
        written = solved == MAZE_OK
                      ? maze_write(tools->writer, inquiry->maze, tools->search, task->results.sink,
                                   task->results.context)
                      : maze_write_failure(tools->writer, error, task->results.sink, task->results.context);
    if (written != MAZE_OK && (written != MAZE_IO_FAILED || inquiry->batch->plan->jobs > 1))
        report(task->messages, where, "error", "%s", maze_message_text(maze_writer_error(tools->writer)));
    const enum exit_status status = inquiry->verifies   ? verify(inquiry, task, query)
                                    : solved != MAZE_OK ? EXIT_TROUBLE
                                    : maze_search_outcome(tools->search) == MAZE_SOLVED ? EXIT_SOLVED
                                                                                        : EXIT_NO_PATH;
    return written == MAZE_OK ? status : EXIT_TROUBLE;
}

static enum exit_status answer_some(void *context, const struct task *task) {
    struct inquiry *inquiry = context;
    enum exit_status status = EXIT_SOLVED;
    for (size_t i = task->index * QUERIES_A_TASK;
         i < (task->index + 1) * QUERIES_A_TASK && i < inquiry->count; i++)
        status = graver(status, answer(inquiry, task, &inquiry->queries[i]));
    return status;
}

/* A guide only saves time, so the answers go on without one that could not be prepared. */
static void prepare(const struct inquiry *inquiry, uint64_t solves) {
    maze_guide_prepare(inquiry->guide, inquiry->batch->tools[0].search, solves);
}

static bool open_maze(struct inquiry *inquiry, const char *path) {
    const struct batch *batch = inquiry->batch;
    if (batch->output->name && is_same_file(batch->output->name, path))
        return COMPLAIN(path, OVERWRITES_INPUT);
    if (!(inquiry->maze = load_maze(batch->plan, batch->tools[0].reader, path, standard_error()))) {
        report_message(standard_error(), path, "error", maze_reader_error(batch->tools[0].reader));
        return false;
    }
    inquiry->guide = needed(maze_guide_new(inquiry->maze));
    for (struct tools *tools = batch->tools; tools < batch->tools + batch->plan->jobs; tools++) {
        if (inquiry->queries && !inquiry->queries->text && !given(batch->plan->arguments, OPT_MOVES))
            maze_search_set_moves(tools->search, inquiry->queries->size.z ? 8 : 26);
        maze_search_set_guide(tools->search, inquiry->guide);
        maze_writer_set_queries(tools->writer, true);
        if (maze_writer_set_name(tools->writer, path, false) != MAZE_OK)
            needed(NULL);
    }
    prepare(inquiry, 0);
    return true;
}

static void close_maze(struct inquiry *inquiry) {
    maze_guide_free(inquiry->guide);
    maze_free(inquiry->maze);
    inquiry->guide = NULL;
    inquiry->maze = NULL;
}

/* A few queries, tried first, show what preparation would pay. Options that no query could be solved with
 * are reported here, once. */
static bool try_samples(const struct inquiry *inquiry) {
    enum { MOST_SAMPLES = 12, QUERIES_A_SAMPLE = 50 };
    maze_search *search = inquiry->batch->tools[0].search;
    const size_t samples = inquiry->count / QUERIES_A_SAMPLE < MOST_SAMPLES
                               ? inquiry->count / QUERIES_A_SAMPLE + 1
                               : MOST_SAMPLES;
    bool any = false;
    for (size_t i = 0; i < samples && inquiry->count; i++) {
        const maze_status status =
            solve(inquiry, search,
                  &inquiry->queries[(size_t)((2 * i + 1) * (uint64_t)inquiry->count / (2 * samples))]);
        if (status == MAZE_BAD_OPTION)
            return COMPLAIN(NULL, "%s", maze_message_text(maze_search_error(search)));
        any |= status == MAZE_OK;
    }
    prepare(inquiry, any ? inquiry->count : 0);
    return true;
}

static bool fits_maze(const struct inquiry *inquiry) {
    const maze_point size = maze_size(inquiry->maze);
    for (const struct query *query = inquiry->queries; query < inquiry->queries + inquiry->count; query++) {
        const maze_point stated = query->size;
        if (stated.z && !(stated.x == size.x && stated.y == size.y) &&
            !(stated.x == size.y && stated.y == size.x)) {
            report(standard_error(), (struct location){inquiry->source, query->line, 0}, "error",
                   "this row is for a map of %" PRId32 "x%" PRId32 ", but the map is %" PRId32 "x%" PRId32,
                   stated.x, stated.y, size.x, size.y);
            return false;
        }
    }
    return true;
}

/* False if it could not even begin. */
static bool answer_on(struct inquiry *inquiry, const char *path, enum exit_status *status) {
    const struct plan *plan = inquiry->batch->plan;
    const struct work work = {(inquiry->count + QUERIES_A_TASK - 1) / QUERIES_A_TASK,
                              plan->jobs,
                              answer_some,
                              inquiry,
                              inquiry->batch->output,
                              !plan->quiet};
    const bool ready =
        path && open_maze(inquiry, path) && (!inquiry->count || fits_maze(inquiry)) && try_samples(inquiry);
    *status = graver(*status, ready ? run_in_order(&work) : EXIT_TROUBLE);
    close_maze(inquiry);
    return ready;
}

static struct task lone_task(const struct inquiry *inquiry) {
    return (struct task){0, 0, {output_sink, inquiry->batch->output}, standard_error()};
}

static enum exit_status answer_list(struct inquiry *inquiry, const struct queries *list) {
    const struct inputs *inputs = inquiry->batch->inputs;
    enum exit_status status = EXIT_SOLVED;
    bool answered = true;
    size_t first = 0;
    do { /* each stretch of rows that share a map */
        size_t end = first;
        while (end < list->count && (inputs->count || list->items[end].map == list->items[first].map))
            end++;
        inquiry->queries = list->count ? &list->items[first] : NULL;
        inquiry->count = end - first;
        char *path = inputs->count || !list->count
                         ? new_text("%s", inputs->items[0].path)
                         : scenario_find_map(inquiry->source, list->maps[list->items[first].map]);
        answered = answer_on(inquiry, path, &status);
        free(path);
        first = end;
    } while (answered && first < list->count);

    size_t agreeing = 0;
    for (size_t i = 0; i < MOST_THREADS; i++)
        agreeing += inquiry->agreeing[i];
    char text[64];
    snprintf(text, sizeof text, "%zu of %zu optimal", agreeing, list->count);
    const struct task task = lone_task(inquiry);
    if (inquiry->verifies && answered)
        give_verdict(inquiry, &task, text);
    return status;
}

/* There is no telling how many more will come, so it prepares once as many again would repay that. */
static enum exit_status answer_as_they_come(struct inquiry *inquiry, struct line_reader *reader) {
    if (!open_maze(inquiry, inquiry->batch->inputs->items[0].path))
        return EXIT_TROUBLE;
    const struct task task = lone_task(inquiry);
    enum exit_status status = EXIT_SOLVED;
    uint64_t solves = 0;
    for (struct query query; output_flush(inquiry->batch->output); free(query.text)) {
        prepare(inquiry, solves);
        if (!query_take(reader, &query))
            break;
        status = graver(status, answer(inquiry, &task, &query));
        solves += maze_search_outcome(inquiry->batch->tools[0].search) != MAZE_UNSOLVED;
    }
    close_maze(inquiry);
    return reader->failed ? EXIT_TROUBLE : status;
}

enum exit_status answer_queries(struct batch *batch) {
    const struct arguments *arguments = batch->plan->arguments;
    const bool is_scenario = given(arguments, OPT_SCEN);
    struct inquiry inquiry = {.batch = batch,
                              .source = given(arguments, is_scenario ? OPT_SCEN : OPT_QUERIES),
                              .verifies = given(arguments, OPT_VERIFY)};
    inquiry.shows_results = (!batch->plan->quiet || batch->output->name) &&
                            (!inquiry.verifies || given(arguments, OPT_FORMAT) || batch->output->name);
    struct line_reader reader;
    if ((batch->output->name && is_same_file(batch->output->name, inquiry.source) &&
         !COMPLAIN(inquiry.source, OVERWRITES_INPUT)) ||
        !line_reader_open(&reader, inquiry.source))
        return EXIT_TROUBLE;
    struct queries list = {0};
    enum exit_status status = EXIT_TROUBLE;
    if (!is_scenario && platform_file_info(inquiry.source).kind != FILE_REGULAR)
        status = answer_as_they_come(&inquiry, &reader);
    else if (is_scenario ? scenario_read(&reader, &list) : queries_read(&reader, &list))
        status = answer_list(&inquiry, &list);
    queries_free(&list);
    line_reader_close(&reader);
    return status;
}

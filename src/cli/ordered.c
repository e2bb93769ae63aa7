/* Runs numbered tasks on several threads, and prints their output in the order of their numbers, so that
 * the number of threads never changes the output. Each task writes to memory, and the thread that finishes
 * the oldest task prints all that is ready. */
#include "cli/job.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Threads may run ahead of a slow task until the slots are full, or until this many bytes wait
 * to be printed. */
enum { SLOTS_PER_THREAD = 32, MOST_HELD_BYTES = 64 << 20 };

struct held_text {
    char *bytes;
    size_t size, capacity;
};

/* What a task has printed, which waits here for the tasks before it. */
struct task_slot {
    struct held_text results, messages;
    enum exit_status status;
    bool done;
};

struct task_schedule {
    const struct task_list *list;
    struct task_slot *slots; /* a ring, in which task i has the slot i % slot_count */
    size_t slot_count;
    size_t started, printed; /* counts of tasks */
    size_t held_bytes;
    enum exit_status status; /* the worst so far */
    bool shows_progress, progress_on_screen;
    double next_progress; /* the time at which to show the progress again */
};

/* A maze_sink that adds to a struct held_text. */
static bool hold(void *context, const void *bytes, size_t size) {
    struct held_text *buffer = context;
    if (size > buffer->capacity - buffer->size) {
        char *more =
            size < SIZE_MAX / 2 - buffer->size ? realloc(buffer->bytes, 2 * (buffer->size + size)) : NULL;
        if (!more)
            return false;
        buffer->bytes = more;
        buffer->capacity = 2 * (buffer->size + size);
    }
    if (size)
        memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
    return true;
}

/* Printing. A line of progress on the terminal is erased before anything else appears there. */

static void clear_progress(struct task_schedule *schedule) {
    if (schedule->progress_on_screen) {
        fprintf(stderr, "\r%*s\r", (int)(strlen(PROGRAM_NAME) + strlen(": 100% done")), "");
        fflush(stderr);
    }
    schedule->progress_on_screen = false;
}

static void show_progress(struct task_schedule *schedule) {
    const double seconds_between_updates = 0.1;
    if (!schedule->shows_progress || platform_seconds() < schedule->next_progress)
        return;
    fprintf(stderr, "\r%s: %d%% done", PROGRAM_NAME,
            (int)(100.0 * (double)schedule->printed / (double)schedule->list->tasks));
    fflush(stderr);
    schedule->progress_on_screen = true;
    schedule->next_progress = platform_seconds() + seconds_between_updates;
}

static bool print_result(void *context, const void *bytes, size_t size) {
    struct task_schedule *schedule = context;
    if (schedule->progress_on_screen && !schedule->list->output->name && platform_is_terminal(stdout))
        clear_progress(schedule);
    return output_sink(schedule->list->output, bytes, size);
}

static bool print_message(void *context, const void *bytes, size_t size) {
    clear_progress(context);
    output_flush(((struct task_schedule *)context)->list->output);
    return standard_error().sink(NULL, bytes, size);
}

/* Prints held text through the sink, and frees it. */
static void pass_on(struct task_schedule *schedule, struct held_text *buffer, maze_sink *sink) {
    if (buffer->size)
        sink(schedule, buffer->bytes, buffer->size);
    schedule->held_bytes -= buffer->size;
    free(buffer->bytes);
    *buffer = (struct held_text){0};
}

/* Running the tasks. */

static bool has_more(const struct task_schedule *schedule) {
    return schedule->started < schedule->list->tasks && !schedule->list->output->error_number;
}

/* Prints, in order, every task that is done and has no unfinished task before it. */
static void print_finished(struct task_schedule *schedule) {
    for (;; schedule->printed++) {
        struct task_slot *slot = &schedule->slots[schedule->printed % schedule->slot_count];
        if (!slot->done)
            break;
        pass_on(schedule, &slot->messages, print_message);
        pass_on(schedule, &slot->results, print_result);
        schedule->status = worse_status(schedule->status, slot->status);
        slot->done = false;
    }
    show_progress(schedule);
}

/* The loop of each thread. It holds the lock except while a task runs. */
static void work_alongside_others(void *context, size_t thread) {
    struct task_schedule *schedule = context;
    platform_lock();
    while (has_more(schedule)) {
        if (schedule->started - schedule->printed == schedule->slot_count ||
            schedule->held_bytes > MOST_HELD_BYTES) {
            platform_wait();
            continue;
        }
        struct task_slot *slot = &schedule->slots[schedule->started % schedule->slot_count];
        const struct task task = {schedule->started, thread, {hold, &slot->results}, {hold, &slot->messages}};
        assert(!slot->done);
        schedule->started++;
        platform_unlock();
        slot->status = schedule->list->run(schedule->list->context, &task);
        platform_lock();
        slot->done = true;
        schedule->held_bytes += slot->results.size + slot->messages.size;
        print_finished(schedule);
        platform_wake_all();
    }
    platform_unlock();
}

/* With one thread the tasks are in order already, so they print directly. */
static void work_alone(struct task_schedule *schedule) {
    for (; has_more(schedule); schedule->printed++) {
        show_progress(schedule);
        const struct task task = {schedule->started, 0, {print_result, schedule}, {print_message, schedule}};
        schedule->started++;
        const enum exit_status status = schedule->list->run(schedule->list->context, &task);
        schedule->status = worse_status(schedule->status, status);
    }
}

enum exit_status run_in_order(const struct task_list *list) {
    const double seconds_before_progress = 0.5;
    struct task_schedule schedule = {.list = list,
                                     .shows_progress = list->shows_progress && platform_is_terminal(stderr),
                                     .next_progress = platform_seconds() + seconds_before_progress};
    if (list->threads > 1) {
        schedule.slot_count = list->threads * SLOTS_PER_THREAD;
        schedule.slots = or_exit(calloc(schedule.slot_count, sizeof *schedule.slots));
        platform_run_threads(list->threads, work_alongside_others, &schedule);
        free(schedule.slots);
    } else {
        work_alone(&schedule);
    }
    clear_progress(&schedule);
    return schedule.status;
}

#include "cli/ordered.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Threads may run ahead of a slow task until the slots are full, or until too many bytes wait to be printed.
 */
enum { SLOTS_PER_THREAD = 32, MOST_HELD_BYTES = 64 << 20 };

struct buffer {
    char *bytes;
    size_t size, capacity;
};

/* What a task printed, waiting for the tasks before it. */
struct slot {
    struct buffer results, messages;
    enum exit_status status;
    bool done;
};

struct schedule {
    const struct work *work;
    struct slot *slots;
    size_t slot_count, started, printed, held_bytes;
    enum exit_status status;
    bool shows_progress, progress_on_screen;
    double next_progress;
};

static bool hold(void *context, const void *bytes, size_t size) {
    struct buffer *buffer = context;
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

static void clear_progress(struct schedule *schedule) {
    if (schedule->progress_on_screen) {
        fprintf(stderr, "\r%*s\r", (int)(strlen(PROGRAM_NAME) + strlen(": 100% done")), "");
        fflush(stderr);
    }
    schedule->progress_on_screen = false;
}

static void show_progress(struct schedule *schedule) {
    const double interval = 0.1;
    if (!schedule->shows_progress || platform_seconds() < schedule->next_progress)
        return;
    fprintf(stderr, "\r%s: %d%% done", PROGRAM_NAME,
            (int)(100.0 * (double)schedule->printed / (double)schedule->work->tasks));
    fflush(stderr);
    schedule->progress_on_screen = true;
    schedule->next_progress = platform_seconds() + interval;
}

static bool print_result(void *context, const void *bytes, size_t size) {
    struct schedule *schedule = context;
    if (schedule->progress_on_screen && !schedule->work->output->name && platform_is_terminal(stdout))
        clear_progress(schedule);
    return output_sink(schedule->work->output, bytes, size);
}

static bool print_message(void *context, const void *bytes, size_t size) {
    clear_progress(context);
    output_flush(((struct schedule *)context)->work->output);
    return standard_error().sink(NULL, bytes, size);
}

static void pass_on(struct schedule *schedule, struct buffer *buffer, maze_sink *sink) {
    if (buffer->size)
        sink(schedule, buffer->bytes, buffer->size);
    schedule->held_bytes -= buffer->size;
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

static bool has_more(const struct schedule *schedule) {
    return schedule->started < schedule->work->tasks && !schedule->work->output->error_number;
}

static void print_finished(struct schedule *schedule) {
    for (;; schedule->printed++) {
        struct slot *slot = &schedule->slots[schedule->printed % schedule->slot_count];
        if (!slot->done)
            break;
        pass_on(schedule, &slot->messages, print_message);
        pass_on(schedule, &slot->results, print_result);
        schedule->status = worse_status(schedule->status, slot->status);
        slot->done = false;
    }
    show_progress(schedule);
}

static void work_alongside_others(void *context, size_t thread) {
    struct schedule *schedule = context;
    platform_lock();
    while (has_more(schedule)) {
        if (schedule->started - schedule->printed == schedule->slot_count ||
            schedule->held_bytes > MOST_HELD_BYTES) {
            platform_wait();
            continue;
        }
        struct slot *slot = &schedule->slots[schedule->started % schedule->slot_count];
        const struct task task = {schedule->started, thread, {hold, &slot->results}, {hold, &slot->messages}};
        assert(!slot->done);
        schedule->started++;
        platform_unlock();
        slot->status = schedule->work->run(schedule->work->context, &task);
        platform_lock();
        slot->done = true;
        schedule->held_bytes += slot->results.size + slot->messages.size;
        print_finished(schedule);
        platform_wake_all();
    }
    platform_unlock();
}

static void work_alone(struct schedule *schedule) {
    for (; has_more(schedule); schedule->printed++) {
        show_progress(schedule);
        const struct task task = {schedule->started, 0, {print_result, schedule}, {print_message, schedule}};
        schedule->started++;
        const enum exit_status status = schedule->work->run(schedule->work->context, &task);
        schedule->status = worse_status(schedule->status, status);
    }
}

enum exit_status run_in_order(const struct work *work) {
    const double seconds_before_progress = 0.5;
    struct schedule schedule = {.work = work,
                                .shows_progress = work->shows_progress && platform_is_terminal(stderr),
                                .next_progress = platform_seconds() + seconds_before_progress};
    if (work->threads > 1) {
        schedule.slot_count = work->threads * SLOTS_PER_THREAD;
        schedule.slots = or_exit(calloc(schedule.slot_count, sizeof *schedule.slots));
        platform_run_threads(work->threads, work_alongside_others, &schedule);
        free(schedule.slots);
    } else {
        work_alone(&schedule);
    }
    clear_progress(&schedule);
    return schedule.status;
}

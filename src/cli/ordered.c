#include "cli/ordered.h"

#include <stdlib.h>
#include <string.h>

/* How far each thread may run ahead of a slow task. Beyond so many bytes held, they wait for it anyway. */
enum { SLOTS_PER_THREAD = 32, MOST_HELD_BYTES = 64 << 20 };

struct held {
    char *bytes;
    size_t size, capacity;
};

struct slot {
    struct held results, messages;
    enum exit_status status;
    bool done;
};

struct run {
    const struct work *work;
    struct slot *slots;
    size_t slot_count, started, printed, held_bytes;
    enum exit_status status;
    bool shows_progress, progress_on_screen;
    double next_progress;
};

static bool hold(void *context, const void *bytes, size_t size) {
    struct held *held = context;
    if (size > held->capacity - held->size) {
        char *more = size < SIZE_MAX / 2 - held->size ? realloc(held->bytes, 2 * (held->size + size)) : NULL;
        if (!more)
            return false;
        held->bytes = more;
        held->capacity = 2 * (held->size + size);
    }
    if (size)
        memcpy(held->bytes + held->size, bytes, size);
    held->size += size;
    return true;
}

static void clear_progress(struct run *run) {
    if (run->progress_on_screen) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
    }
    run->progress_on_screen = false;
}

static void show_progress(struct run *run) {
    const double interval = 0.1;
    if (!run->shows_progress || platform_seconds() < run->next_progress)
        return;
    fprintf(stderr, "\r%s: %d%% done", PROGRAM,
            (int)(100.0 * (double)run->printed / (double)run->work->tasks));
    fflush(stderr);
    run->progress_on_screen = true;
    run->next_progress = platform_seconds() + interval;
}

static bool print_result(void *context, const void *bytes, size_t size) {
    struct run *run = context;
    if (run->progress_on_screen && !run->work->output->name && platform_is_terminal(stdout))
        clear_progress(run);
    return output_sink(run->work->output, bytes, size);
}

static bool print_message(void *context, const void *bytes, size_t size) {
    clear_progress(context);
    output_flush(((struct run *)context)->work->output);
    return maze_file_sink(stderr, bytes, size);
}

static void pass_on(struct run *run, struct held *held, maze_sink *sink) {
    if (held->size)
        sink(run, held->bytes, held->size);
    run->held_bytes -= held->size;
    free(held->bytes);
    *held = (struct held){0};
}

static bool has_more(const struct run *run) {
    return run->started < run->work->tasks && !run->work->output->error_number;
}

static void print_finished(struct run *run) {
    for (struct slot *slot = NULL; (slot = &run->slots[run->printed % run->slot_count])->done;
         run->printed++) {
        pass_on(run, &slot->messages, print_message);
        pass_on(run, &slot->results, print_result);
        run->status = graver(run->status, slot->status);
        slot->done = false;
    }
    show_progress(run);
}

static void work_alongside_others(void *context, size_t thread) {
    struct run *run = context;
    platform_lock();
    while (has_more(run)) {
        if (run->started - run->printed == run->slot_count || run->held_bytes > MOST_HELD_BYTES) {
            platform_wait();
            continue;
        }
        struct slot *slot = &run->slots[run->started % run->slot_count];
        const struct task task = {run->started++, thread, {hold, &slot->results}, {hold, &slot->messages}};
        platform_unlock();
        slot->status = run->work->run(run->work->context, &task);
        platform_lock();
        slot->done = true;
        run->held_bytes += slot->results.size + slot->messages.size;
        print_finished(run);
        platform_wake_all();
    }
    platform_unlock();
}

static void work_alone(struct run *run) {
    for (; has_more(run); run->printed++) {
        show_progress(run);
        const struct task task = {run->started++, 0, {print_result, run}, {print_message, run}};
        run->status = graver(run->status, run->work->run(run->work->context, &task));
    }
}

enum exit_status run_in_order(const struct work *work) {
    const double patience = 0.5;
    struct run run = {.work = work,
                      .shows_progress = work->shows_progress && platform_is_terminal(stderr),
                      .next_progress = platform_seconds() + patience};
    if (work->threads > 1) {
        run.slot_count = work->threads * SLOTS_PER_THREAD;
        run.slots = needed(calloc(run.slot_count, sizeof *run.slots));
        platform_run_threads(work->threads, work_alongside_others, &run);
        free(run.slots);
    } else {
        work_alone(&run);
    }
    clear_progress(&run);
    return run.status;
}

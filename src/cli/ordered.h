/* Runs numbered tasks on several threads, and passes on what they print in the order of their numbers. */
#ifndef CLI_ORDERED_H
#define CLI_ORDERED_H

#include "cli/output.h"

/* A task must print only to its two channels. */
struct task {
    size_t index, thread;
    struct channel results, messages;
};

struct work {
    size_t tasks, threads;
    enum exit_status (*run)(void *context, const struct task *task);
    void *context;
    struct output *output; /* work stops early if this fails */
    bool shows_progress;   /* on a terminal, once it has taken a while */
};

/* Returns the worst status of any task. */
enum exit_status run_in_order(const struct work *work);

#endif

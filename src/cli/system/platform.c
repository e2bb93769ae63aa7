/* The part of platform.h that is the same in POSIX and, through MinGW, on Windows: temporary files, the
 * clock, directories and threads. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define _XOPEN_SOURCE 700
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define _DARWIN_C_SOURCE
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define _DEFAULT_SOURCE

#include "cli/system/platform.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#ifndef O_BINARY
#define O_BINARY 0
#endif

/* Temporary files must be gone however the program ends. A signal may come at any moment and on any
 * thread, so the threads that change this table take turns with the thread that ends the program. Once
 * `is_ending` is set no change begins, and the files are removed only when `changes_under_way` has fallen
 * to 0. */
static const char *_Atomic temporary_files[MOST_THREADS];
static _Atomic int changes_under_way;
static _Atomic bool is_ending;
static const char *_Atomic text_on_signal;

static void remove_temporary_files(void) {
    is_ending = true;
    while (changes_under_way > 0)
        continue;
    for (size_t i = 0; i < MOST_THREADS; i++) {
        const char *path = temporary_files[i];
        if (path)
            unlink(path);
    }
}

static void end_by_signal(int number) {
    remove_temporary_files();
    const char *text = text_on_signal;
    while (text && *text && write(STDOUT_FILENO, text, 1) == 1)
        text++;
    system_end();
    signal(number, SIG_DFL);
    raise(number);
}

void platform_begin(void) {
    atexit(remove_temporary_files);
    system_begin(end_by_signal);
}

/* This is fopen's mode "wbx", which Microsoft's older C library lacks. */
static FILE *create_new(const char *path) {
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, 0666);
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (descriptor >= 0 && !file) {
        close(descriptor);
        unlink(path);
    }
    return file;
}

struct slot_change {
    size_t slot;
    const char *path;
    FILE *file;
};

/* Creates a file and enters it in its slot or, if there is no path, empties the slot. Signals must be
 * blocked on this thread, since their handler would wait for ever for the change to finish. */
static void change_slot(void *context) {
    struct slot_change *change = context;
    assert(change->slot < MOST_THREADS);
    changes_under_way++;
    if (is_ending) {
        changes_under_way--;
        /* Another thread is ending the program, so this one only waits for the end. */
        for (;;)
            platform_sleep(1);
    }
    change->file = change->path ? create_new(change->path) : NULL;
    temporary_files[change->slot] = change->file ? change->path : NULL;
    changes_under_way--;
}

FILE *platform_create_temporary(size_t slot, const char *path) {
    struct slot_change change = {slot, path, NULL};
    system_without_signals(change_slot, &change);
    return change.file;
}

void platform_forget_temporary(size_t slot) {
    system_without_signals(change_slot, &(struct slot_change){slot, NULL, NULL});
}

double platform_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void platform_sleep(double seconds) {
    const time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

void platform_print_on_signal(const char *text) {
    text_on_signal = text;
}

bool platform_may_write(const char *path) {
    return access(path, W_OK) == 0;
}

bool platform_list_directory(const char *path, entry_visitor *visit, void *context) {
    DIR *directory = opendir(path);
    if (!directory)
        return false;
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(directory);
        if (!entry)
            break;
#ifdef DT_REG
        visit(context, entry->d_name, entry->d_type == DT_REG);
#else
        visit(context, entry->d_name, false);
#endif
    }
    const int error = errno;
    closedir(directory);
    errno = error;
    return error == 0;
}

unsigned long platform_process_id(void) {
    return (unsigned long)getpid();
}

struct worker_thread {
    pthread_t handle;
    void (*run)(void *context, size_t thread);
    void *context;
    size_t index;
};

static void *run_thread(void *argument) {
    const struct worker_thread *thread = argument;
    thread->run(thread->context, thread->index);
    return NULL;
}

void platform_run_threads(size_t count, void (*run)(void *context, size_t thread), void *context) {
    struct worker_thread threads[MOST_THREADS];
    assert(count <= MOST_THREADS);
    size_t started = 1;
    for (; started < count; started++) {
        threads[started] = (struct worker_thread){.run = run, .context = context, .index = started};
        if (pthread_create(&threads[started].handle, NULL, run_thread, &threads[started]) != 0)
            break;
    }
    run(context, 0);
    for (size_t i = 1; i < started; i++)
        pthread_join(threads[i].handle, NULL);
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;

void platform_lock(void) {
    pthread_mutex_lock(&lock);
}

void platform_unlock(void) {
    pthread_mutex_unlock(&lock);
}

void platform_wait(void) {
    pthread_cond_wait(&condition, &lock);
}

void platform_wake_all(void) {
    pthread_cond_broadcast(&condition);
}

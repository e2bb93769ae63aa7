/* The only file that may use more than ISO C. MinGW supplies most of POSIX, so little differs on Windows. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define _XOPEN_SOURCE 700
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define _DARWIN_C_SOURCE

#include "cli/platform.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <sys/ioctl.h>
#endif

/* Temporary files must be gone however the program ends. A signal may come at any moment and on any thread,
 * so the threads that change the table and the one that ends the program take turns: once `is_ending` is set
 * no change begins, and the files are removed only when `changes_under_way` has fallen to 0. */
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
#ifdef _WIN32
    signal(number, SIG_IGN); /* Windows has restored the default, so a second signal would cut this short. */
#endif
    remove_temporary_files();
    const char *text = text_on_signal;
    while (text && *text && write(STDOUT_FILENO, text, 1) == 1)
        text++;
    signal(number, SIG_DFL);
    raise(number);
}

static void catch_unless_ignored(int number) {
#ifdef _WIN32
    if (signal(number, end_by_signal) == SIG_IGN)
        signal(number, SIG_IGN);
#else
    /* The handler stays in place while it runs, since a program such as timeout sends its signal twice. */
    struct sigaction action = {.sa_handler = end_by_signal};
    struct sigaction before;
    sigfillset(&action.sa_mask);
    if (sigaction(number, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
        sigaction(number, &action, NULL);
#endif
}

void platform_begin(void) {
    atexit(remove_temporary_files);
    catch_unless_ignored(SIGINT);
    catch_unless_ignored(SIGTERM);
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#else
    static const int others[] = {SIGHUP, SIGQUIT, SIGPIPE, SIGALRM, SIGXCPU, SIGUSR1, SIGUSR2};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        catch_unless_ignored(others[i]);
    signal(SIGXFSZ, SIG_IGN);
#endif
}

/* Creates a file and enters it in the slot, or with no path empties the slot. */
static FILE *change_slot(size_t slot, const char *path) {
    assert(slot < MOST_THREADS);
#ifndef _WIN32
    /* A handler that ran on this thread would wait for ever for the change to finish. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
#endif
    changes_under_way++;
    if (is_ending) {
        changes_under_way--;
        for (;;)
            platform_sleep(1);
    }
    FILE *file = path ? fopen(path, "wbx") : NULL;
    temporary_files[slot] = file ? path : NULL;
    changes_under_way--;
#ifndef _WIN32
    pthread_sigmask(SIG_SETMASK, &before, NULL);
#endif
    return file;
}

FILE *platform_create_temporary(size_t slot, const char *path) {
    return change_slot(slot, path);
}

void platform_forget_temporary(size_t slot) {
    change_slot(slot, NULL);
}

bool platform_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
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

struct terminal_size platform_terminal_size(void) {
#ifdef _WIN32
    CONSOLE_SCREEN_BUFFER_INFO info;
    if (GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &info))
        return (struct terminal_size){info.srWindow.Right - info.srWindow.Left + 1,
                                      info.srWindow.Bottom - info.srWindow.Top + 1};
#else
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col && size.ws_row)
        return (struct terminal_size){size.ws_col, size.ws_row};
#endif
    return (struct terminal_size){80, 24};
}

void platform_print_on_signal(const char *text) {
    text_on_signal = text;
}

struct file_info platform_file_info(const char *path) {
    struct file_info info = {FILE_MISSING, false, 0, 0};
    struct stat status;
#ifdef _WIN32
    if (!path || stat(path, &status) != 0)
        return info;
    HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, NULL);
    BY_HANDLE_FILE_INFORMATION identity = {0};
    GetFileInformationByHandle(file, &identity);
    CloseHandle(file);
    info.is_link = identity.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT;
    info.device = identity.dwVolumeSerialNumber;
    info.number = (uint64_t)identity.nFileIndexHigh << 32 | identity.nFileIndexLow;
#else
    if ((path ? lstat(path, &status) : fstat(STDIN_FILENO, &status)) != 0)
        return info;
    info.is_link = S_ISLNK(status.st_mode);
    if (path && info.is_link && stat(path, &status) != 0)
        return info;
    info.device = (uint64_t)status.st_dev;
    info.number = (uint64_t)status.st_ino;
#endif
    info.kind = S_ISREG(status.st_mode)   ? FILE_REGULAR
                : S_ISDIR(status.st_mode) ? FILE_DIRECTORY
                                          : FILE_SPECIAL;
    return info;
}

bool platform_may_write(const char *path) {
    return access(path, W_OK) == 0;
}

bool platform_list_directory(const char *path, void (*visit)(void *context, const char *name),
                             void *context) {
    DIR *directory = opendir(path);
    if (!directory)
        return false;
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(directory);
        if (!entry)
            break;
        visit(context, entry->d_name);
    }
    const int error = errno;
    closedir(directory);
    errno = error;
    return error == 0;
}

bool platform_make_directory(const char *path) {
#ifdef _WIN32
    return mkdir(path) == 0;
#else
    return mkdir(path, 0777) == 0;
#endif
}

char *platform_real_path(const char *path) {
#ifdef _WIN32
    return _fullpath(NULL, path, 0);
#else
    return realpath(path, NULL);
#endif
}

bool platform_replace_file(const char *from, const char *to) {
#ifdef _WIN32
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
#else
    struct stat old;
    if (stat(to, &old) == 0 && chmod(from, old.st_mode & 0777) != 0)
        return false;
    return rename(from, to) == 0;
#endif
}

unsigned long platform_process_id(void) {
    return (unsigned long)getpid();
}

size_t platform_processors(void) {
#ifdef _WIN32
    const long count = pthread_num_processors_np();
#else
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
#endif
    return count < 1 ? 1 : count > MOST_THREADS ? MOST_THREADS : (size_t)count;
}

struct thread {
    pthread_t handle;
    void (*run)(void *context, size_t thread);
    void *context;
    size_t index;
};

static void *run_thread(void *argument) {
    const struct thread *thread = argument;
    thread->run(thread->context, thread->index);
    return NULL;
}

void platform_run_threads(size_t count, void (*run)(void *context, size_t thread), void *context) {
    struct thread threads[MOST_THREADS];
    assert(count <= MOST_THREADS);
    size_t started = 1;
    for (; started < count; started++) {
        threads[started] = (struct thread){.run = run, .context = context, .index = started};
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

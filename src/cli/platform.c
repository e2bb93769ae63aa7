/* The only file that may use more than ISO C. MinGW supplies most of POSIX, so Windows differs only in part.
 */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define _XOPEN_SOURCE 700
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define _DARWIN_C_SOURCE

#include "cli/platform.h"

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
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

static const char *_Atomic unfinished_files[MOST_THREADS];

static const char *_Atomic last_words;

static void end_by_signal(int number) {
    const char *text = last_words;
    while (text && *text && write(STDOUT_FILENO, text, 1) == 1)
        text++;
    for (size_t i = 0; i < MOST_THREADS; i++) {
        const char *path = unfinished_files[i];
        if (path)
            unlink(path);
    }
    signal(number, SIG_DFL);
    raise(number);
}

static void catch_unless_ignored(int number) {
    if (signal(number, end_by_signal) == SIG_IGN)
        signal(number, SIG_IGN);
}

void platform_begin(void) {
    catch_unless_ignored(SIGINT);
    catch_unless_ignored(SIGTERM);
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#else
    catch_unless_ignored(SIGHUP);
    catch_unless_ignored(SIGQUIT);
    signal(SIGXFSZ, SIG_IGN);
#endif
}

void platform_remove_on_signal(size_t slot, const char *path) {
    unfinished_files[slot] = path;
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
    last_words = text;
}

struct file_info platform_file_info(const char *path) {
    struct file_info info = {FILE_MISSING, false, 0, 0};
    struct stat status;
    const bool is_standard_input = strcmp(path, "-") == 0;
#ifdef _WIN32
    if (is_standard_input || stat(path, &status) != 0)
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
    if ((is_standard_input ? fstat(STDIN_FILENO, &status) : lstat(path, &status)) != 0)
        return info;
    info.is_link = S_ISLNK(status.st_mode);
    if (info.is_link && stat(path, &status) != 0)
        return info;
    info.device = (uint64_t)status.st_dev;
    info.number = (uint64_t)status.st_ino;
#endif
    info.kind = S_ISREG(status.st_mode)   ? FILE_REGULAR
                : S_ISDIR(status.st_mode) ? FILE_DIRECTORY
                                          : FILE_SPECIAL;
    return info;
}

bool platform_list_directory(const char *path, bool (*visit)(void *context, const char *name),
                             void *context) {
    DIR *directory = opendir(path);
    if (!directory)
        return false;
    const struct dirent *entry = NULL;
    do {
        errno = 0;
        entry = readdir(directory);
    } while (entry && visit(context, entry->d_name));
    const int error = errno;
    closedir(directory);
    errno = error;
    return !entry && error == 0;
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
    return (stat(to, &old) != 0 || chmod(from, old.st_mode & 0777) == 0) && rename(from, to) == 0;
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
    return count > 0 ? (size_t)count : 1;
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
    size_t started = 1;
    for (; started < count && started < MOST_THREADS; started++) {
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

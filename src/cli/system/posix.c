/* The part of platform.h that is particular to POSIX systems. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define _XOPEN_SOURCE 700
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define _DARWIN_C_SOURCE

#include "cli/system/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

/* If a standard stream is closed, the next file to be opened would take its descriptor and receive what is
 * meant for the stream. So /dev/null takes the descriptor first, opened in the wrong direction so that
 * using the stream still fails. */
static void occupy_closed_streams(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0 &&
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY) != descriptor)
            _Exit(2);
}

void system_begin(void (*handler)(int number)) {
    occupy_closed_streams();
    static const int numbers[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGPIPE, SIGALRM, SIGXCPU,
                                  SIGUSR1, SIGUSR2, SIGABRT, SIGSEGV, SIGBUS,  SIGFPE,  SIGILL};
    /* The handler stays in place while it runs, since a program such as timeout sends its signal twice. */
    struct sigaction action = {.sa_handler = handler};
    struct sigaction before;
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(numbers[i], &action, NULL);
    signal(SIGXFSZ, SIG_IGN);
    atexit(system_end);
}

void system_end(void) {
    platform_release_keyboard();
}

void system_without_signals(void (*work)(void *context), void *context) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    work(context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

bool platform_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool platform_takes_escapes(void) {
    return platform_is_terminal(stdout);
}

int platform_write_error(FILE *stream) {
    (void)stream;
    return errno;
}

struct terminal_size platform_terminal_size(void) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col && size.ws_row)
        return (struct terminal_size){size.ws_col, size.ws_row};
    return USUAL_TERMINAL_SIZE;
}

/* The terminal whose keyboard is taken, or -1, and the settings that it is to get back. */
static _Atomic int keyboard = -1;
static struct termios usual_settings;

/* The signals of job control are passed on as keys, so that the terminal can be put back before the program
 * stops. */
static _Atomic int signalled_key = NO_KEY;

static void note_job_control(int number) {
    signalled_key = number == SIGTSTP ? ASKED_TO_STOP : WAS_STOPPED;
}

static void handle_job_control(void (*handler)(int number)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGTSTP, &action, NULL);
    sigaction(SIGCONT, &action, NULL);
    signalled_key = NO_KEY;
}

bool platform_take_keyboard(void) {
    const int terminal = open("/dev/tty", O_RDWR | O_NOCTTY);
    if (terminal < 0)
        return false;
    if (terminal >= FD_SETSIZE || tcgetpgrp(terminal) != getpgrp() ||
        tcgetattr(terminal, &usual_settings) != 0) {
        close(terminal);
        return false;
    }
    struct termios settings = usual_settings;
    settings.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ECHONL);
    settings.c_cc[VMIN] = 1;
    settings.c_cc[VTIME] = 0;
    handle_job_control(note_job_control);
    keyboard = terminal;
    tcsetattr(terminal, TCSANOW, &settings);
    return true;
}

void platform_release_keyboard(void) {
    const int terminal = keyboard;
    if (terminal < 0)
        return;
    handle_job_control(SIG_DFL);
    tcflush(terminal, TCIFLUSH);
    tcsetattr(terminal, TCSANOW, &usual_settings);
    keyboard = -1;
    close(terminal);
}

/* This uses select, because macOS cannot poll a terminal. */
static int read_typed_byte(double seconds) {
    const int terminal = keyboard;
    fd_set ready;
    FD_ZERO(&ready);
    FD_SET(terminal, &ready);
    const time_t whole = (time_t)seconds;
    struct timeval wait = {whole, (suseconds_t)((seconds - (double)whole) * 1e6)};
    if (select(terminal + 1, &ready, NULL, NULL, &wait) <= 0)
        return NO_KEY;
    unsigned char byte = 0;
    return read(terminal, &byte, 1) == 1 ? byte : KEYBOARD_GONE;
}

/* A key such as an arrow sends an escape, then [ or O, perhaps some numbers, and a letter, all at once. */
int platform_read_key(double seconds) {
    static const double SECONDS_WITHIN_KEY = 0.05;
    int byte = read_typed_byte(seconds);
    if (signalled_key != NO_KEY)
        return signalled_key;
    if (byte != KEY_ESCAPE)
        return byte;
    byte = read_typed_byte(SECONDS_WITHIN_KEY);
    if (byte != '[' && byte != 'O')
        return byte == NO_KEY ? KEY_ESCAPE : NO_KEY;
    do
        byte = read_typed_byte(SECONDS_WITHIN_KEY);
    while (byte >= ' ' && byte < '@');
    return byte >= 'A' && byte <= 'D' ? KEY_UP + (byte - 'A') : NO_KEY;
}

void platform_suspend(void) {
    raise(SIGTSTP);
}

struct file_info platform_file_info(const char *path) {
    struct file_info info = {FILE_MISSING, false, 0, 0};
    struct stat status;
    if ((path ? lstat(path, &status) : fstat(STDIN_FILENO, &status)) != 0)
        return info;
    info.is_link = S_ISLNK(status.st_mode);
    if (path && info.is_link && stat(path, &status) != 0)
        return info;
    info.device = (uint64_t)status.st_dev;
    info.number = (uint64_t)status.st_ino;
    info.kind = S_ISREG(status.st_mode)   ? FILE_REGULAR
                : S_ISDIR(status.st_mode) ? FILE_DIRECTORY
                                          : FILE_SPECIAL;
    return info;
}

bool platform_make_directory(const char *path) {
    return mkdir(path, 0777) == 0;
}

char *platform_real_path(const char *path) {
    return realpath(path, NULL);
}

bool platform_replace_file(const char *from, const char *to) {
    struct stat old;
    if (stat(to, &old) == 0) {
        /* Only root may give a file to another owner, but anyone may try to keep its group. */
        const bool has_group =
            chown(from, old.st_uid, old.st_gid) == 0 || chown(from, (uid_t)-1, old.st_gid) == 0;
        /* If the group has changed, the new group gets no right that everyone did not have before. */
        const mode_t rights = has_group ? 0777 : 0707 | (old.st_mode & 07) << 3;
        if (chmod(from, old.st_mode & rights) != 0)
            return false;
    }
    return rename(from, to) == 0;
}

size_t platform_processors(void) {
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : count > MOST_THREADS ? MOST_THREADS : (size_t)count;
}

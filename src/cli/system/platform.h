/* What the programs need that ISO C lacks. Only this folder may use more than ISO C. platform.c holds what
 * is the same on every system, and posix.c or windows.c holds the rest. A function that can fail returns
 * false or NULL and sets errno. */
#ifndef CLI_SYSTEM_PLATFORM_H
#define CLI_SYSTEM_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Has the compiler check the arguments of a function like printf. */
#if defined(__MINGW32__)
#define FORMATS(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define FORMATS(text, first) __attribute__((format(printf, text, first)))
#else
#define FORMATS(text, first)
#endif

/* Call this first. It makes the standard streams binary and a console UTF-8, and keeps a new file from
 * taking the place of a closed standard stream. It catches the signals that end a program, and makes a
 * limit on the size of files fail the write instead of ending the program. */
void platform_begin(void);
bool platform_is_terminal(FILE *stream);
/* Whether standard output is a terminal that escape codes could be sent to. */
bool platform_takes_escapes(void);
/* Why a write to the stream has just failed: errno, which is EPIPE if the reader of a pipe has gone. */
int platform_write_error(FILE *stream);
/* Reads a clock that never goes back. */
double platform_seconds(void);
void platform_sleep(double seconds);

struct terminal_size {
    int32_t columns, rows;
};

#define USUAL_TERMINAL_SIZE ((struct terminal_size){80, 24})

/* The size of standard output's terminal, or the usual one if that is unknown. */
struct terminal_size platform_terminal_size(void);
/* Sets the text that goes to standard output if a signal ends the program, or NULL for none. */
void platform_print_on_signal(const char *text);

/* A key is a character, or one of these. */
enum {
    NO_KEY = -1,
    KEYBOARD_GONE = -2,
    KEY_ESCAPE = 27,
    KEY_UP = 256,
    KEY_DOWN,
    KEY_RIGHT,
    KEY_LEFT,
    ASKED_TO_STOP, /* as by Ctrl-Z; the program goes on until it calls platform_suspend */
    WAS_STOPPED    /* and continued, so the shell may have changed the terminal */
};

/* Has the terminal pass on each key as it is typed, without showing it, even if standard input is a pipe.
 * Returns false if there is no keyboard, or the program is in the background. The terminal is put back
 * however the program ends. */
bool platform_take_keyboard(void);
/* Drops any keys that have not been read. It does nothing unless the keyboard was taken. */
void platform_release_keyboard(void);
/* Waits for a key, for at most that long. */
int platform_read_key(double seconds);
/* Stops the program, and returns when it is continued. Release the keyboard first. */
void platform_suspend(void);

enum file_kind { FILE_MISSING, FILE_REGULAR, FILE_DIRECTORY, FILE_SPECIAL };

struct file_info {
    enum file_kind kind; /* for a link, the kind of its target */
    bool is_link;
    uint64_t device, number; /* together they tell files apart */
};

/* A NULL path stands for standard input. */
struct file_info platform_file_info(const char *path);
bool platform_may_write(const char *path);
/* Calls `visit` with each name in a directory, in no set order. Some systems tell there and then that an
 * entry is a regular file, which saves asking. */
typedef void entry_visitor(void *context, const char *name, bool is_known_regular);
bool platform_list_directory(const char *path, entry_visitor *visit, void *context);
bool platform_make_directory(const char *path);
/* The path of an existing file with no links in it, for the caller to free. */
char *platform_real_path(const char *path);
/* Renames a file over any that is there. The new file takes the permissions of the old one and, if
 * allowed, its owner. */
bool platform_replace_file(const char *from, const char *to);
unsigned long platform_process_id(void);

enum { MOST_THREADS = 256 };

/* Creates a file that does not exist yet. Until the slot is forgotten, the file is removed if the program
 * ends, even by a signal, and `path` must stay valid. Each thread uses the slot with its own number. */
FILE *platform_create_temporary(size_t slot, const char *path);
void platform_forget_temporary(size_t slot);

/* The number of processors, from 1 to MOST_THREADS. */
size_t platform_processors(void);
/* Calls run(context, 0) on this thread and run(context, 1...) on as many more as can be started, up to
 * `count` in all, and waits for them. */
void platform_run_threads(size_t count, void (*run)(void *context, size_t thread), void *context);

/* The threads share one lock, and one condition to wait on while holding it. */
void platform_lock(void);
void platform_unlock(void);
void platform_wait(void);
void platform_wake_all(void);

/* What platform.c needs from posix.c or windows.c. No other file calls these. */

/* Prepares the standard streams, and has `handler` called for each signal that would end the program. */
void system_begin(void (*handler)(int number));
/* Restores any setting of the terminal that the program changed. It is safe to call in a signal handler. */
void system_end(void);
/* Calls `work` while that handler cannot interrupt this thread. */
void system_without_signals(void (*work)(void *context), void *context);

#endif

/* The part of platform.h that is particular to Windows. windows.manifest makes UTF-8 the program's code
 * page, so arguments and the names of files can pass through the functions that take char. */
#include "cli/system/platform.h"

#include <conio.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <windows.h>

static HANDLE handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream)); /* NOLINT(performance-no-int-to-ptr) */
}

/* The console's settings from before the program began. The console outlives the program, so they are
 * restored at the end. */
static struct {
    UINT input_page, output_page;
    HANDLE screen; /* NULL unless standard output is a console that takes escape codes */
    DWORD mode;
} console;

static void (*end_by_signal)(int number);

/* Windows resets a signal to its default action before it calls the handler, so a second signal would end
 * the program before the handler had finished. */
static void ignore_more_and_end(int number) {
    signal(number, SIG_IGN);
    end_by_signal(number);
}

static void flush_and_end(void) {
    fflush(NULL);
    system_end();
}

void system_begin(void (*handler)(int number)) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGBREAK};
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    /* The programs of a pipeline share a console, and one must not restore it while another still writes
     * to it. So a program changes only the side of the console that it uses itself. */
    console.input_page = platform_is_terminal(stdin) ? GetConsoleCP() : 0;
    console.output_page = platform_is_terminal(stdout) ? GetConsoleOutputCP() : 0;
    if (console.input_page)
        SetConsoleCP(CP_UTF8);
    if (console.output_page)
        SetConsoleOutputCP(CP_UTF8);
    if (GetConsoleMode(handle_of(stdout), &console.mode) &&
        SetConsoleMode(handle_of(stdout),
                       console.mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING))
        console.screen = handle_of(stdout);
    atexit(flush_and_end);
    end_by_signal = handler;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (signal(numbers[i], ignore_more_and_end) == SIG_IGN)
            signal(numbers[i], SIG_IGN);
}

void system_end(void) {
    if (console.screen)
        SetConsoleMode(console.screen, console.mode);
    if (console.input_page)
        SetConsoleCP(console.input_page);
    if (console.output_page)
        SetConsoleOutputCP(console.output_page);
}

/* Windows runs a signal handler on a thread of its own, so there is nothing to block. */
void system_without_signals(void (*work)(void *context), void *context) {
    work(context);
}

/* _isatty would not do, since it is true of any character device, even NUL. */
bool platform_is_terminal(FILE *stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode);
}

bool platform_takes_escapes(void) {
    return console.screen != NULL;
}

/* The C library gives EINVAL for a pipe that is being closed. */
int platform_write_error(FILE *stream) {
    const int error = errno;
    return error == EINVAL && GetFileType(handle_of(stream)) == FILE_TYPE_PIPE ? EPIPE : error;
}

struct terminal_size platform_terminal_size(void) {
    CONSOLE_SCREEN_BUFFER_INFO info;
    if (!GetConsoleScreenBufferInfo(handle_of(stdout), &info))
        return USUAL_TERMINAL_SIZE;
    return (struct terminal_size){info.srWindow.Right - info.srWindow.Left + 1,
                                  info.srWindow.Bottom - info.srWindow.Top + 1};
}

/* A console shows typed keys only while a line is being read, so no setting needs to change. */
static bool has_keyboard;

bool platform_take_keyboard(void) {
    has_keyboard = platform_is_terminal(stdout);
    return has_keyboard;
}

void platform_release_keyboard(void) {
    while (has_keyboard && _kbhit())
        _getch();
    has_keyboard = false;
}

/* An arrow arrives as a prefix and then a scan code. */
int platform_read_key(double seconds) {
    enum {
        PREFIX = 0xe0,
        SCAN_UP = 72,
        SCAN_LEFT = 75,
        SCAN_RIGHT = 77,
        SCAN_DOWN = 80,
        MILLISECONDS_BETWEEN_LOOKS = 5
    };
    for (const double end = platform_seconds() + seconds; !_kbhit(); Sleep(MILLISECONDS_BETWEEN_LOOKS))
        if (platform_seconds() >= end)
            return NO_KEY;
    const int key = _getch();
    if (key != 0 && key != PREFIX)
        return key;
    const int code = _getch();
    return code == SCAN_UP      ? KEY_UP
           : code == SCAN_DOWN  ? KEY_DOWN
           : code == SCAN_RIGHT ? KEY_RIGHT
           : code == SCAN_LEFT  ? KEY_LEFT
                                : NO_KEY;
}

/* Windows has no job control, and no key asks for it. */
void platform_suspend(void) {
}

/* Opens a file or a directory, following links. It asks for no access, so it hinders no other program. */
static HANDLE open_to_look(const char *path) {
    return CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

/* Looks at the name itself, since an open handle would describe a link's target. Links are reparse points,
 * but not every reparse point is a link: the files of cloud storage are not. */
static bool is_link(const char *path) {
    const DWORD attributes = GetFileAttributesA(path);
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return false;
    WIN32_FIND_DATAA found;
    HANDLE search = FindFirstFileA(path, &found);
    if (search == INVALID_HANDLE_VALUE)
        return true;
    FindClose(search);
    return !found.dwReserved0 || IsReparseTagNameSurrogate(found.dwReserved0);
}

static void describe(HANDLE file, struct file_info *info) {
    BY_HANDLE_FILE_INFORMATION facts;
    info->kind = FILE_SPECIAL;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts))
        return;
    info->kind = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_DIRECTORY : FILE_REGULAR;
    info->device = facts.dwVolumeSerialNumber;
    info->number = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow;
}

struct file_info platform_file_info(const char *path) {
    struct file_info info = {FILE_MISSING, path && is_link(path), 0, 0};
    HANDLE file = path ? open_to_look(path) : handle_of(stdin);
    if (file == INVALID_HANDLE_VALUE)
        return info;
    describe(file, &info);
    if (path)
        CloseHandle(file);
    return info;
}

bool platform_make_directory(const char *path) {
    return mkdir(path) == 0;
}

char *platform_real_path(const char *path) {
    /* A path has at most 32,768 UTF-16 units, and each takes at most 3 bytes in UTF-8. */
    enum { MOST_BYTES = 3 * 32768 };
    HANDLE file = open_to_look(path);
    char *real = file != INVALID_HANDLE_VALUE ? malloc(MOST_BYTES) : NULL;
    const DWORD size = real ? GetFinalPathNameByHandleA(file, real, MOST_BYTES, 0) : 0;
    if (file != INVALID_HANDLE_VALUE)
        CloseHandle(file);
    if (size > 0 && size < MOST_BYTES)
        return real;
    free(real);
    return _fullpath(NULL, path, 0); /* some drives cannot give the final name, and have no links */
}

bool platform_replace_file(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

size_t platform_processors(void) {
    const int count = pthread_num_processors_np();
    return count < 1 ? 1 : count > MOST_THREADS ? MOST_THREADS : (size_t)count;
}

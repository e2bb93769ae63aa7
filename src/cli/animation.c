/* Plays an animation in the terminal. The library draws the frames. This file waits between them, turns keys
 * into cues, and sees that the terminal is put back. */
#include "cli/job.h"

#include <math.h>

/* Resets the colours, shows the cursor, and erases the list of keys. */
static const char RESTORE_SCREEN[] = "\033[0m\033[?25h\r\033[J";

struct viewer {
    maze_writer *writer;
    struct terminal_size size;
    bool has_keyboard, is_paused, has_quit;
};

static bool viewer_sink(void *viewer, const void *bytes, size_t size) {
    (void)viewer;
    return maze_file_sink(stdout, bytes, size);
}

/* The list goes in the row below the picture, where the cursor rests. */
static void show_keys(const struct viewer *viewer) {
    char keys[80];
    snprintf(keys, sizeof keys, "[space] %s  [,] back  [.] forward  [+] [-] zoom  [arrows] move  [q] quit",
             viewer->is_paused ? "play " : "pause");
    if (viewer->has_keyboard)
        printf("%.*s\r", (int)viewer->size.columns - 1, keys);
    fflush(stdout);
}

static void wait_between_frames(void *context, double seconds);

static void fit_to_terminal(struct viewer *viewer) {
    viewer->size = platform_terminal_size();
    maze_writer_set_animation(viewer->writer, wait_between_frames, viewer->size.columns, viewer->size.rows);
}

static bool redraw(struct viewer *viewer) {
    fit_to_terminal(viewer);
    return maze_writer_cue(viewer->writer, MAZE_CUE_REDRAW);
}

static void put_terminal_back(void) {
    fputs(RESTORE_SCREEN, stdout);
    fflush(stdout);
    platform_release_keyboard();
}

/* Puts the terminal back, stops if asked to, and takes the terminal again. If the program is then in the
 * background, the animation ends. */
static bool take_turn_with_shell(struct viewer *viewer, bool stops) {
    put_terminal_back();
    if (stops)
        platform_suspend();
    viewer->has_keyboard = platform_take_keyboard();
    return redraw(viewer) && (viewer->has_keyboard || maze_writer_cue(viewer->writer, MAZE_CUE_END));
}

static bool step(struct viewer *viewer, bool is_forward) {
    viewer->is_paused = true;
    return is_forward || maze_writer_cue(viewer->writer, MAZE_CUE_BACK);
}

/* Returns whether a frame is to be drawn now. An arrow moves a view that is zoomed in, and otherwise steps.
 */
static bool obey_key(struct viewer *viewer, int key) {
    maze_writer *writer = viewer->writer;
    switch (key) {
    case ' ':
    case 'p':
        viewer->is_paused = !viewer->is_paused;
        return false;
    case '.':
    case ',':
        return step(viewer, key == '.');
    case '+':
    case '=':
    case '-':
        return maze_writer_cue(writer, key == '-' ? MAZE_CUE_ZOOM_OUT : MAZE_CUE_ZOOM_IN);
    case KEY_UP:
    case KEY_DOWN:
        return maze_writer_cue(writer, key == KEY_UP ? MAZE_CUE_UP : MAZE_CUE_DOWN);
    case KEY_LEFT:
    case KEY_RIGHT:
        return maze_writer_cue(writer, key == KEY_LEFT ? MAZE_CUE_LEFT : MAZE_CUE_RIGHT) ||
               step(viewer, key == KEY_RIGHT);
    case ASKED_TO_STOP:
    case WAS_STOPPED:
        return take_turn_with_shell(viewer, key == ASKED_TO_STOP);
    case 'q':
    case 'Q':
    case KEY_ESCAPE:
    case KEYBOARD_GONE:
        viewer->has_quit = true;
        return maze_writer_cue(writer, MAZE_CUE_END);
    default:
        return false;
    }
}

/* A terminal may rewrap its lines when it is resized, so the picture is drawn anew on a cleared screen. */
static bool follow_resize(struct viewer *viewer) {
    const struct terminal_size size = platform_terminal_size();
    if (size.columns == viewer->size.columns && size.rows == viewer->size.rows)
        return false;
    fputs("\033[H", stdout);
    return redraw(viewer);
}

/* The maze_pause of an animation. */
static void wait_between_frames(void *context, double seconds) {
    static const double SECONDS_BETWEEN_LOOKS = 0.2; /* at the terminal's size */
    struct viewer *viewer = context;
    const double end = platform_seconds() + seconds;
    show_keys(viewer);
    if (!viewer->has_keyboard) {
        platform_sleep(seconds);
        return;
    }
    while (!follow_resize(viewer)) {
        const double left = viewer->is_paused ? SECONDS_BETWEEN_LOOKS : fmax(end - platform_seconds(), 0);
        const int key = platform_read_key(fmin(left, SECONDS_BETWEEN_LOOKS));
        if (obey_key(viewer, key) || (!viewer->is_paused && platform_seconds() >= end))
            return;
        if (key != NO_KEY)
            show_keys(viewer);
    }
}

maze_status play_animation(maze_writer *writer, result_writer *write, const void *context, bool *has_quit) {
    platform_print_on_signal(RESTORE_SCREEN);
    struct viewer viewer = {writer, .has_keyboard = platform_take_keyboard()};
    fit_to_terminal(&viewer);
    const maze_status status = write(context, (struct channel){viewer_sink, &viewer});
    put_terminal_back();
    platform_print_on_signal(NULL);
    maze_writer_set_animation(writer, NULL, viewer.size.columns, viewer.size.rows);
    *has_quit = viewer.has_quit;
    return status;
}

/* Plays a scene in a terminal. A character is two pixels: an upper half block over its background. */
#include "write/picture/terminal.h"

#include "write/picture/build.h"
#include "write/picture/paint.h"

#include <inttypes.h>

#define HIDE_CURSOR "\033[?25l"
#define SHOW_CURSOR "\033[?25h"
#define RESET_COLORS "\033[0m"
#define RESET_BACKGROUND "\033[49m"

enum { NO_COLOR = 256 }; /* the terminal's own colour, which is none of the 256 that can be set */

/* The state of the terminal, which is kept so that only changes to it need be sent. */
struct screen {
    struct out *out;
    int32_t rows; /* of characters in the picture */
    int32_t x, y; /* of the cursor, from the top left of the picture */
    unsigned foreground, background;
};

/* The picture's place on the screen is unknown, so the cursor moves up (A) or down (B) by a number of rows,
 * and then to a column (G). */
static void move_to(struct screen *screen, int32_t x, int32_t y) {
    if (y != screen->y)
        out_format(screen->out, "\033[%" PRId32 "%c", MAX(y - screen->y, screen->y - y),
                   y < screen->y ? 'A' : 'B');
    if (x != screen->x)
        out_format(screen->out, "\033[%" PRId32 "G", x + 1);
    screen->x = x;
    screen->y = y;
}

/* Leaves the cursor below the picture with no colours set, in case the user interrupts during the pause. */
static void end_frame(struct screen *screen) {
    out_text(screen->out, RESET_COLORS);
    screen->foreground = NO_COLOR;
    screen->background = NO_COLOR;
    move_to(screen, 0, screen->rows);
    out_flush(screen->out);
}

/* Paper is the terminal's own background. */
static unsigned color_on_screen(uint8_t color) {
    return color == PAPER_COLOR ? NO_COLOR : terminal_color(color);
}

static void put_character(struct screen *screen, unsigned upper, unsigned lower) {
    if (lower != screen->background && lower == NO_COLOR)
        out_text(screen->out, RESET_BACKGROUND);
    else if (lower != screen->background)
        out_format(screen->out, "\033[48;5;%um", lower);
    screen->background = lower;
    if (upper != lower && upper != screen->foreground) {
        out_format(screen->out, "\033[38;5;%um", upper);
        screen->foreground = upper;
    }
    out_text(screen->out, upper == lower ? " " : "▀");
    screen->x++;
}

/* Redraws the characters in which the canvas differs from what is shown, and brings `shown` up to date. */
static void put_changes(struct screen *screen, size_t width, const uint8_t *canvas, uint8_t *shown) {
    for (int32_t y = 0; y < screen->rows; y++) {
        for (size_t x = 0, upper = 2 * (size_t)y * width; x < width; x++, upper++) {
            const size_t lower = upper + width;
            if (color_on_screen(canvas[upper]) == color_on_screen(shown[upper]) &&
                color_on_screen(canvas[lower]) == color_on_screen(shown[lower]))
                continue;
            move_to(screen, (int32_t)x, y);
            put_character(screen, color_on_screen(canvas[upper]), color_on_screen(canvas[lower]));
            shown[upper] = canvas[upper];
            shown[lower] = canvas[lower];
        }
    }
}

static void put_labels(struct screen *screen, const struct scene *scene, const struct panel *panel) {
    for (int32_t line = 0; line < LABEL_LINES; line++) {
        move_to(screen, panel->left, (panel->top - scene->label_height) / 2 + line);
        out_format(screen->out, "%.*s\r", (int)scene->label_width, panel->labels[line]);
        screen->x = 0;
    }
}

bool play_in_terminal(maze_writer *writer, const struct report *report) {
    struct scene scene;
    if (!scene_build(&scene, writer, report, TERMINAL))
        return false;
    uint8_t *canvas = new_canvas(&scene);
    uint8_t *shown = new_canvas(&scene);
    if (!canvas || !shown)
        return false;
    const int32_t rows = (scene.height + 1) / 2;
    struct screen screen = {
        .out = &writer->out, .rows = rows, .y = rows, .foreground = NO_COLOR, .background = NO_COLOR};
    out_text(screen.out, HIDE_CURSOR);
    /* Blank lines scroll the terminal until the picture fits. */
    for (int32_t y = 0; y < rows; y++)
        out_char(screen.out, '\n');
    if (scene.label_height)
        for (size_t i = 0; i < scene.panel_count; i++)
            put_labels(&screen, &scene, &scene.panels[i]);
    for (unsigned frame = 0; frame <= scene.last_frame && !screen.out->failed; frame++) {
        paint_frame(&scene, frame, canvas);
        put_changes(&screen, (size_t)scene.width, canvas, shown);
        end_frame(&screen);
        writer->pause(screen.out->context, 1 / writer->fps);
    }
    out_text(screen.out, SHOW_CURSOR);
    return true;
}

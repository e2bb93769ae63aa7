/* Plays a scene in a terminal. A character is two pixels: an upper half block over its background. */
#include "write/picture/terminal.h"

#include "write/picture/scene.h"

#include <inttypes.h>

enum { NO_COLOR = 256 };

struct screen {
    struct out *out;
    int32_t rows;
    int32_t x, y; /* of the cursor, which rests below the picture */
    unsigned foreground, background;
};

static void move_to(struct screen *screen, int32_t x, int32_t y) {
    if (y != screen->y)
        out_format(screen->out, "\033[%" PRId32 "%c", MAX(y - screen->y, screen->y - y),
                   y < screen->y ? 'A' : 'B');
    if (x != screen->x)
        out_format(screen->out, "\033[%" PRId32 "G", x + 1);
    screen->x = x;
    screen->y = y;
}

static void rest(struct screen *screen) {
    out_text(screen->out, "\033[0m");
    screen->foreground = screen->background = NO_COLOR;
    move_to(screen, 0, screen->rows);
    out_flush(screen->out);
}

/* Paper is the terminal's own background. */
static unsigned color_on_screen(uint8_t color) {
    return color == PAPER_COLOR ? NO_COLOR : terminal_color(color);
}

static void put_character(struct screen *screen, unsigned upper, unsigned lower) {
    if (lower != screen->background && lower == NO_COLOR)
        out_text(screen->out, "\033[49m");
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

static void put_changes(struct screen *screen, size_t width, const uint8_t *canvas, uint8_t *shown) {
    for (int32_t y = 0; y < screen->rows; y++) {
        for (size_t x = 0, upper = 2 * (size_t)y * width; x < width; x++, upper++) {
            const size_t lower = upper + width;
            if (color_on_screen(canvas[upper]) == color_on_screen(shown[upper]) &&
                color_on_screen(canvas[lower]) == color_on_screen(shown[lower]))
                continue;
            move_to(screen, (int32_t)x, y);
            put_character(screen, color_on_screen(shown[upper] = canvas[upper]),
                          color_on_screen(shown[lower] = canvas[lower]));
        }
    }
}

bool play_in_terminal(maze_writer *writer, const struct report *report) {
    struct scene scene;
    uint8_t *canvas = scene_build(&scene, writer, report, SCREEN) ? new_canvas(&scene) : NULL;
    uint8_t *shown = canvas ? new_canvas(&scene) : NULL;
    if (!shown)
        return false;
    const int32_t rows = (scene.height + 1) / 2;
    struct screen screen = {&writer->out, rows, 0, rows, NO_COLOR, NO_COLOR};
    out_text(screen.out, "\033[?25l");
    for (int32_t y = 0; y < rows; y++)
        out_char(screen.out, '\n');
    for (size_t i = 0; scene.label_height && i < 2 * scene.panel_count; i++) {
        const struct panel *panel = &scene.panels[i / 2];
        move_to(&screen, panel->left, (panel->top - scene.label_height) / 2 + (int32_t)(i % 2));
        out_format(screen.out, "%.*s\r", (int)scene.label_width, panel->labels[i % 2]);
        screen.x = 0;
    }
    for (unsigned frame = 0; frame <= scene.last_frame && !screen.out->failed; frame++) {
        paint_frame(&scene, frame, canvas);
        put_changes(&screen, (size_t)scene.width, canvas, shown);
        rest(&screen);
        writer->pause(screen.out->context, 1 / writer->fps);
    }
    out_text(screen.out, "\033[?25h");
    return true;
}

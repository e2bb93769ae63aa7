/* The formats that draw a report: png, svg and gif, and the animation in a terminal. Each builds a scene and
 * has its frames drawn, except that png and svg first try an overlay on the user's own picture. */
#include "write/draw/overlay.h"

#include <inttypes.h>

/* ---- PNG and SVG ---- */

static bool write_scene_as_png(maze_writer *writer, const struct report *report, bool is_like_overlay) {
    struct scene scene;
    if (!scene_build(&scene, writer, report, STILL_IMAGE))
        return false;
    scene.is_like_overlay = is_like_overlay;
    uint8_t *canvas = new_canvas(&scene);
    if (!canvas || !scene_paint(&scene, scene.last_frame, canvas))
        return false;
    /* A plain maze uses only the first few colours, so it needs a shorter palette and only four
     * bits a pixel. */
    uint8_t highest = 0;
    for (size_t i = 0, count = (size_t)scene.width * (size_t)scene.height; i < count; i++)
        highest = MAX(highest, canvas[i]);
    uint8_t palette[3 * COLOR_COUNT];
    fill_palette(palette);
    struct image_file file = image_file_of(&scene);
    return png_write_indexed(&file, canvas, palette, (size_t)highest + 1);
}

static bool write_png(maze_writer *writer, const struct report *report) {
    struct overlay overlay;
    if (!overlay_plan(&overlay, writer, report))
        return false;
    return overlay.is_wanted ? overlay_write_png(&overlay)
                             : write_scene_as_png(writer, report, overlay.is_left_to_scene);
}

const struct format png_format = {
    .choice = {"png", .summary = "a picture", .traits = PICTURE_TRAITS | TRAIT(BINARY),
               .extensions = {".png"}},
    .write = write_png,
    .needs_grid = true,
    .write_comparison = write_png,
};

static bool write_svg(maze_writer *writer, const struct report *report) {
    struct overlay overlay;
    if (!overlay_plan(&overlay, writer, report))
        return false;
    if (overlay.is_wanted)
        return overlay_write_svg(&overlay);
    struct scene scene;
    if (!scene_build(&scene, writer, report, VECTOR_IMAGE))
        return false;
    scene.is_like_overlay = overlay.is_left_to_scene;
    return scene_write_svg(&scene);
}

const struct format svg_format = {
    .choice = {"svg", .summary = "a picture that can be enlarged", .traits = PICTURE_TRAITS,
               .extensions = {".svg"}},
    .write = write_svg,
    .needs_grid = true,
    .write_comparison = write_svg,
};

/* ---- GIF ---- */

_Static_assert((int)COLOR_COUNT <= (int)GIF_TRANSPARENT,
               "no colour of the palette may be the transparent one");

static bool write_gif(maze_writer *writer, const struct report *report) {
    enum {
        FEWEST_CENTISECONDS = 2, /* browsers slow down a frame that is any shorter */
        HOLD_CENTISECONDS = 300  /* how long the last frame stays */
    };
    struct scene scene;
    if (!scene_build(&scene, writer, report, ANIMATED_IMAGE))
        return false;
    uint8_t palette[3 * MOST_PALETTE_COLORS] = {0};
    fill_palette(palette);
    struct image_file file = image_file_of(&scene);
    uint8_t *canvas = new_canvas(&scene);
    struct gif_encoder *gif = canvas ? gif_begin(&file, palette) : NULL;
    if (!gif)
        return false;
    const int32_t centiseconds = (int32_t)fmax(round(100 / writer->fps), FEWEST_CENTISECONDS);
    for (unsigned frame = 0; frame <= scene.last_frame && !file.failed; frame++) {
        if (!scene_paint(&scene, frame, canvas))
            return false;
        gif_add_frame(gif, canvas,
                      frame == scene.last_frame ? MAX(HOLD_CENTISECONDS, centiseconds) : centiseconds);
    }
    gif_end(gif);
    return true;
}

const struct format gif_format = {
    .choice = {"gif", .summary = "an animation of the search",
               .traits = PICTURE_TRAITS | TRAIT(BINARY) | TRAIT(ANIMATED), .extensions = {".gif"}},
    .write = write_gif,
    .needs_grid = true,
    .write_comparison = write_gif,
};

/* ---- Animation in a terminal ----
 *
 * Each character shows two pixels. The upper one is a half block in the foreground colour, and the lower one
 * is the background. */

#define HIDE_CURSOR "\033[?25l"
#define SHOW_CURSOR "\033[?25h"
#define RESET_COLORS "\033[0m"
#define RESET_BACKGROUND "\033[49m"

enum { NO_COLOR = 256 }; /* the terminal's own colour, which is none of the 256 that can be set */

/* What is known of the terminal's state, so that only changes need be sent. */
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

/* The paper around the panels is left in the terminal's own background colour. */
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
    bool painted = true;
    for (unsigned frame = 0; frame <= scene.last_frame && !screen.out->failed; frame++) {
        painted = scene_paint(&scene, frame, canvas);
        if (!painted)
            break;
        put_changes(&screen, (size_t)scene.width, canvas, shown);
        end_frame(&screen);
        writer->pause(screen.out->context, 1 / writer->fps);
    }
    /* The cursor must come back even after a failure, which would drop whatever is still in the buffer. */
    out_text(screen.out, SHOW_CURSOR);
    out_flush(screen.out);
    return painted;
}

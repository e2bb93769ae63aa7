/* Sends the characters of screen.h to a terminal: once for the preview format, and frame by frame for an
 * animation, which the viewer steers by cues. */
#include "write/draw/screen.h"
#include "write/text/text.h"

#include <inttypes.h>

#define HIDE_CURSOR "\033[?25l"
#define SHOW_CURSOR "\033[?25h"
#define RESET_COLORS "\033[0m"
#define ERASE_BELOW "\033[J"

/* What is known of the terminal's state, so that only changes need be sent. Between frames the cursor is at
 * the start of the row below the picture, and no colour is set. */
struct terminal {
    maze_writer *writer;
    struct out *out;
    struct screen_cell *shown, *next; /* NULL until the first frame; they share one allocation */
    int32_t rows;                     /* of the picture that is shown */
    int32_t x, y;                     /* of the cursor, from the top left of that picture */
    uint16_t foreground, background;
};

static struct terminal terminal_of(maze_writer *writer) {
    return (struct terminal){writer, &writer->out, .foreground = DEFAULT_COLOR, .background = DEFAULT_COLOR};
}

/* ---- Sending characters ---- */

/* The picture's place on the screen is unknown, so the cursor moves up (A) or down (B) by a number of rows,
 * and then to a column (G). */
static void move_to(struct terminal *terminal, int32_t x, int32_t y) {
    if (y != terminal->y)
        out_format(terminal->out, "\033[%" PRId32 "%c", MAX(y - terminal->y, terminal->y - y),
                   y < terminal->y ? 'A' : 'B');
    if (x != terminal->x)
        out_format(terminal->out, "\033[%" PRId32 "G", x + 1);
    terminal->x = x;
    terminal->y = y;
}

/* The codes for the foreground begin with 3, and those for the background with 4. */
static void set_color(struct out *out, char layer, uint16_t *current, uint16_t color) {
    if (color != *current && color == DEFAULT_COLOR)
        out_format(out, "\033[%c9m", layer);
    else if (color != *current)
        out_format(out, "\033[%c8;5;%um", layer, color);
    *current = color;
}

static void reset_colors(struct terminal *terminal) {
    out_text(terminal->out, RESET_COLORS);
    terminal->foreground = DEFAULT_COLOR;
    terminal->background = DEFAULT_COLOR;
}

static void put_cell(struct terminal *terminal, struct screen_cell cell) {
    set_color(terminal->out, '4', &terminal->background, cell.background);
    if (cell.character != ' ')
        set_color(terminal->out, '3', &terminal->foreground, cell.foreground);
    /* Every character that is not ASCII takes three bytes in UTF-8. */
    const unsigned code = cell.character;
    const uint8_t bytes[] = {(uint8_t)(0xe0 | code >> 12), 0x80 | (code >> 6 & 0x3f), 0x80 | (code & 0x3f)};
    if (code < 0x80)
        out_char(terminal->out, (char)code);
    else
        out_bytes(terminal->out, bytes, sizeof bytes);
    terminal->x++;
}

static bool are_same(struct screen_cell a, struct screen_cell b) {
    return a.character == b.character && a.foreground == b.foreground && a.background == b.background;
}

/* Writes a frame as plain lines from the cursor down, which scrolls the terminal if it must. */
static bool draw_lines(struct terminal *terminal, struct screen *screen, unsigned frame) {
    struct pool *pool = &terminal->writer->scratch;
    const size_t count = (size_t)screen->columns * (size_t)screen->rows;
    pool_release(pool, terminal->shown);
    terminal->shown = pool_alloc(pool, 2 * count, sizeof *terminal->shown);
    if (!terminal->shown || !screen_compose(screen, frame, terminal->shown))
        return false;
    terminal->next = terminal->shown + count;
    for (const struct screen_cell *row = terminal->shown; row < terminal->next; row += screen->columns) {
        int32_t end = screen->columns;
        while (end > 0 && are_same(row[end - 1], BLANK_CELL))
            end--;
        for (int32_t x = 0; x < end; x++)
            put_cell(terminal, row[x]);
        reset_colors(terminal);
        out_char(terminal->out, '\n');
    }
    terminal->rows = screen->rows;
    terminal->x = 0;
    terminal->y = screen->rows;
    return true;
}

/* Sends only the characters in which a frame differs from the one that is shown. */
static bool draw_changes(struct terminal *terminal, struct screen *screen, unsigned frame) {
    if (!screen_compose(screen, frame, terminal->next))
        return false;
    for (int32_t y = 0, i = 0; y < screen->rows; y++) {
        for (int32_t x = 0; x < screen->columns; x++, i++) {
            if (are_same(terminal->shown[i], terminal->next[i]))
                continue;
            move_to(terminal, x, y);
            put_cell(terminal, terminal->next[i]);
            terminal->shown[i] = terminal->next[i];
        }
    }
    reset_colors(terminal);
    move_to(terminal, 0, terminal->rows);
    return true;
}

/* ---- The preview ---- */

static bool write_preview(maze_writer *writer, const struct report *report) {
    struct screen screen;
    struct terminal terminal = terminal_of(writer);
    write_heading(writer);
    return screen_build(&screen, writer, report, TERMINAL_PREVIEW) &&
           draw_lines(&terminal, &screen, screen.scene.last_frame);
}

const struct format preview_format = {
    .choice = {"preview", .summary = "a picture in colour that fits the terminal",
               .traits = PATH_TRAITS | TRAIT(ALL_PATHS) | TRAIT(WAYPOINTS) | TRAIT(EXPLORED) |
                         TRAIT(COMPARISON) | TRAIT(UNSOLVED)},
    .write = write_preview,
    .needs_grid = true,
    .write_comparison = write_preview,
};

/* ---- The animation ---- */

struct player {
    struct screen screen;
    struct terminal terminal;
    unsigned frame;
    bool is_cued;      /* a cue has acted during this pause, so the next frame is not due yet */
    bool needs_layout; /* the picture may have changed its size, and must be drawn whole */
    bool has_ended;
};

/* Moves the view by a quarter of its width or height. */
static void pan(struct screen *screen, way_id way) {
    const maze_point before = screen->corner;
    const maze_point seen = {screen->view_columns * screen->step, screen->view_rows * 2 * screen->step, 0};
    screen->centre = (maze_point){before.x + seen.x / 2 + MOVES[way].dx * divided_up(seen.x, 4),
                                  before.y + seen.y / 2 + MOVES[way].dy * divided_up(seen.y, 4), 0};
    screen_arrange(screen);
}

static bool zoom(struct player *player, bool is_closer) {
    struct screen *screen = &player->screen;
    if (is_closer ? screen->step == 1 : screen->zoom == 0)
        return false;
    screen->zoom = is_closer ? screen->zoom + 1 : screen->zoom - 1;
    screen_arrange(screen);
    player->needs_layout = true;
    return true;
}

static bool obey(struct player *player, maze_cue cue) {
    _Static_assert(MAZE_CUE_LEFT - MAZE_CUE_UP == WEST - NORTH, "the cues are in the order of the ways");
    switch (cue) {
    case MAZE_CUE_BACK:
        player->frame -= player->frame > 0;
        return true;
    case MAZE_CUE_END:
        player->frame = player->screen.scene.last_frame;
        player->has_ended = true;
        while (zoom(player, false))
            continue;
        return true;
    case MAZE_CUE_REDRAW:
        screen_arrange(&player->screen);
        player->terminal.y = 0;
        player->needs_layout = true;
        return true;
    case MAZE_CUE_ZOOM_IN:
    case MAZE_CUE_ZOOM_OUT:
        return zoom(player, cue == MAZE_CUE_ZOOM_IN);
    case MAZE_CUE_UP:
    case MAZE_CUE_RIGHT:
    case MAZE_CUE_DOWN:
    case MAZE_CUE_LEFT:
        if (player->screen.zoom > 0)
            pan(&player->screen, (way_id)(NORTH + (cue - MAZE_CUE_UP)));
        return player->screen.zoom > 0;
    }
    return false;
}

bool maze_writer_cue(maze_writer *writer, maze_cue cue) {
    if (!writer->player || !obey(writer->player, cue))
        return false;
    writer->player->is_cued = true;
    return true;
}

static bool draw_frame(struct player *player) {
    struct terminal *terminal = &player->terminal;
    if (!player->needs_layout)
        return draw_changes(terminal, &player->screen, player->frame);
    player->needs_layout = false;
    move_to(terminal, 0, 0);
    out_text(terminal->out, HIDE_CURSOR ERASE_BELOW);
    return draw_lines(terminal, &player->screen, player->frame);
}

/* Waits, and chooses the next frame. Returns false if there is none. A viewer who has zoomed in is left to
 * look at the last frame. */
static bool pause_after_frame(struct player *player) {
    maze_writer *writer = player->terminal.writer;
    out_flush(&writer->out);
    if (player->has_ended || writer->out.failed || !writer->pause)
        return false;
    player->is_cued = false;
    writer->player = player;
    writer->pause(writer->out.context, 1 / writer->fps);
    writer->player = NULL;
    if (player->is_cued)
        return true;
    if (player->frame == player->screen.scene.last_frame)
        return player->screen.zoom > 0;
    player->frame++;
    return true;
}

bool play_in_terminal(maze_writer *writer, const struct report *report) {
    struct player player = {.terminal = terminal_of(writer), .needs_layout = true};
    if (!screen_build(&player.screen, writer, report, TERMINAL_ANIMATION))
        return false;
    bool is_drawn = draw_frame(&player);
    while (is_drawn && pause_after_frame(&player))
        is_drawn = draw_frame(&player);
    /* The cursor must come back even after a failure, which would drop whatever is still in the buffer. */
    out_text(&writer->out, SHOW_CURSOR);
    out_flush(&writer->out);
    return is_drawn;
}

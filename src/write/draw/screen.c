/* Turns a scene's pixels into a terminal's characters, in whichever of three ways shows the most:
 *
 *     half blocks   A character is two pixels, one above the other. This is for a maze that fits.
 *     dots          A Braille character has 2x4 dots, which draw the walls. Its background shows the search.
 *     an overview   Half blocks again, each of which sums up a square of pixels. The walls become shades.
 */
#include "write/draw/screen.h"

enum { ELLIPSIS = 0x2026, UPPER_HALF_BLOCK = 0x2580, FIRST_BRAILLE = 0x2800 };
enum { PANEL_GAP = 2, ROWS_FOR_RESULT_AND_PROMPT = 2, SOLID_WALL = 255 };

/* ---- The walls ---- */

static uint8_t darkness_of(uint8_t color) {
    if (is_grey_shade(color))
        return (uint8_t)((color - FIRST_GREY) * SOLID_WALL / (SHADES - 1));
    return color == WALL_COLOR ? SOLID_WALL : 0;
}

/* In a picture that has been scaled down, a thin wall fills only a part of a pixel. */
static bool is_wall(uint8_t darkness) {
    return darkness > SOLID_WALL / 4;
}

/* The median length of the runs of floor that end at a wall. */
static int32_t usual_passage(const struct screen *screen) {
    enum { WIDEST = 255 };
    size_t runs[WIDEST + 1] = {0};
    size_t total = 0;
    for (int32_t y = 0; y < screen->height; y++) {
        const uint8_t *row = screen->darkness + (size_t)y * (size_t)screen->width;
        for (int32_t x = 0, length = 0; x < screen->width; x++) {
            const bool ends_run = is_wall(row[x]) && length > 0;
            runs[MIN(length, WIDEST)] += ends_run;
            total += ends_run;
            length = is_wall(row[x]) ? 0 : length + 1;
        }
    }
    int32_t median = 0;
    for (size_t shorter = 0; 2 * shorter < total; shorter += runs[median])
        median++;
    return median;
}

bool screen_build(struct screen *screen, maze_writer *writer, const struct report *report,
                  enum medium medium) {
    *screen = (struct screen){0};
    struct scene *scene = &screen->scene;
    if (!scene_build(scene, writer, report, medium))
        return false;
    screen->width = scene->width;
    screen->height = scene->height / (int32_t)scene->panel_count;
    const size_t pixels = (size_t)screen->width * (size_t)screen->height;
    screen->canvas = new_canvas(scene);
    screen->darkness = pool_alloc(&writer->scratch, pixels, 1);
    if (!screen->canvas || !screen->darkness)
        return false;
    scene_paint_walls(scene, screen->canvas);
    for (size_t i = 0; i < pixels; i++)
        screen->darkness[i] = darkness_of(screen->canvas[i]);
    screen->passage = usual_passage(screen);
    if (scene->panels[0].record.visits)
        screen->legend_count = scene_list_legend(scene, screen->legend);
    for (size_t i = 0; i < scene->panel_count; i++)
        for (size_t line = 0; line < LABEL_LINES; line++)
            screen->longest_label =
                MAX(screen->longest_label, (int32_t)strlen(scene->panels[i].labels[line]));
    const struct node_set starts = scene->panels[0].result->problem.starts;
    const struct vector start =
        starts.count ? bin_centre(scene, bin_of_node(scene, starts.items[0])) : (struct vector){0, 0};
    screen->centre = (maze_point){(int32_t)start.x, (int32_t)start.y, 0};
    screen_arrange(screen);
    return true;
}

/* ---- Arranging the panels ---- */

/* Dots can draw the walls if each dot is a cell, or if the passages are two dots wide and so stay open. */
static bool suits_dots(const struct screen *screen, int32_t step) {
    const int32_t dot = step / 2;
    return step % 2 == 0 && (dot * screen->scene.bin_side == 1 || screen->passage >= 2 * dot);
}

/* The next closer step at which the walls can be drawn. An odd step may be rounded up to suit dots. */
static int32_t closer_step(const struct screen *screen, int32_t step) {
    do
        step = divided_up(step, 2);
    while (step > 1 && !suits_dots(screen, step + step % 2));
    return step;
}

static int32_t label_rows(const struct screen *screen) {
    return screen->scene.is_comparison ? LABEL_LINES : 0;
}

/* The columns (x) and rows (y) that each panel's maze may take, if this many panels stand side by side. */
static maze_point room_for_panel(const struct screen *screen, int32_t across) {
    const maze_writer *writer = screen->scene.writer;
    const int32_t down = divided_up((int32_t)screen->scene.panel_count, across);
    return (maze_point){
        MAX((writer->screen_columns + PANEL_GAP) / across - PANEL_GAP, 1),
        MAX((writer->screen_rows - ROWS_FOR_RESULT_AND_PROMPT) / down - label_rows(screen), 1), 0};
}

/* How much of its full size a panel can have. Panels whose labels would be cut short count as smaller. */
static double fit_of(const struct screen *screen, maze_point room) {
    const double fit = fmin((double)room.x / screen->width, 2.0 * room.y / screen->height);
    return room.x < screen->longest_label ? fit / 2 : fit;
}

static void choose_step(struct screen *screen, maze_point room) {
    int32_t step = MAX(divided_up(screen->width, room.x), divided_up(screen->height, 2 * room.y));
    for (unsigned i = 0; i < screen->zoom; i++)
        step = closer_step(screen, step);
    screen->step = step > 1 && suits_dots(screen, step + 1) ? step + 1 : step;
    screen->enlargement = 2 * screen->width <= room.x && screen->height <= room.y ? 2 : 1;
}

/* Where a view of `seen` pixels begins, to be centred on a pixel as nearly as the maze's `whole` allows. */
static int32_t start_of_view(int32_t centre, int32_t seen, int32_t whole) {
    return MAX(MIN(centre - seen / 2, whole - seen), 0);
}

/* Lays the legend out in lines of that many columns, and returns how many lines it takes. It stores their
 * characters unless `cells` is NULL. */
static int32_t lay_out_legend(const struct screen *screen, int32_t columns, struct screen_cell *cells) {
    enum { SWATCH_COLUMNS = 3, GAP = 2 };
    int32_t x = 0;
    int32_t y = 0;
    for (const struct legend_entry *entry = screen->legend; entry < screen->legend + screen->legend_count;
         entry++) {
        const int32_t width = SWATCH_COLUMNS + (int32_t)strlen(entry->text);
        if (width > columns)
            return INT32_MAX;
        if (x + width > columns) {
            x = 0;
            y++;
        }
        for (int32_t i = 0; cells && i < width; i++) {
            struct screen_cell *cell = &cells[y * columns + x + i];
            if (i < (int32_t)COUNT_OF(entry->colors))
                cell->background = (uint16_t)terminal_color(entry->colors[i]);
            else if (i >= SWATCH_COLUMNS)
                cell->character = (uint8_t)entry->text[i - SWATCH_COLUMNS];
        }
        x += width + GAP;
    }
    return screen->legend_count ? y + 1 : 0;
}

/* The maze matters more than the legend, which gets only rows that are left over. */
static void make_room_for_legend(struct screen *screen) {
    const maze_writer *writer = screen->scene.writer;
    const int32_t rows = lay_out_legend(screen, writer->screen_columns, NULL);
    screen->legend_rows = rows <= writer->screen_rows - ROWS_FOR_RESULT_AND_PROMPT - screen->rows ? rows : 0;
    screen->rows += screen->legend_rows;
    screen->columns = screen->legend_rows ? writer->screen_columns : screen->columns;
}

void screen_arrange(struct screen *screen) {
    const int32_t count = (int32_t)screen->scene.panel_count;
    int32_t best = 1;
    for (int32_t across = 2; across <= count; across++)
        if (fit_of(screen, room_for_panel(screen, across)) > fit_of(screen, room_for_panel(screen, best)))
            best = across;
    const maze_point room = room_for_panel(screen, best);
    choose_step(screen, room);
    const int32_t step = screen->step;
    screen->panels_across = best;
    screen->view_columns = MIN(divided_up(screen->width * screen->enlargement, step), room.x);
    screen->view_rows = MIN(divided_up(screen->height * screen->enlargement, 2 * step), room.y);
    screen->label_columns = MAX(screen->view_columns, MIN(screen->longest_label, room.x));
    screen->columns = best * (screen->label_columns + PANEL_GAP) - PANEL_GAP;
    screen->rows = divided_up(count, best) * (screen->view_rows + label_rows(screen));
    make_room_for_legend(screen);
    const maze_point seen = {screen->view_columns * step, screen->view_rows * 2 * step, 0};
    screen->corner = (maze_point){start_of_view(screen->centre.x, seen.x, screen->width),
                                  start_of_view(screen->centre.y, seen.y, screen->height), 0};
}

/* ---- Summing up a square of pixels ---- */

/* Which colour stands for a square that holds several, from the least to the most important. */
enum prominence { OUTSIDE, WALLS, FLOORS, TERRAIN, EXPLORED, FRONTIER, PATH, MARK };

static enum prominence prominence_of(uint8_t color) {
    if (color == FLOOR_COLOR || color == PAPER_COLOR)
        return FLOORS;
    if (color == WALL_COLOR || color == UNKNOWN_COLOR || is_grey_shade(color))
        return WALLS;
    if (color >= FIRST_PRICE && color < FIRST_FORWARD)
        return TERRAIN;
    if (is_explored_color(color))
        return EXPLORED;
    if (color == FRONTIER_COLOR || color == HALO_COLOR)
        return FRONTIER;
    return color == PATH_COLOR ? PATH : MARK;
}

struct square {
    enum prominence prominence;
    uint8_t color;     /* the most prominent one */
    uint8_t darkest;   /* of any pixel */
    uint32_t darkness; /* the mean */
};

static struct square sum_square(const struct screen *screen, const uint8_t *pixels, maze_point corner,
                                int32_t side) {
    struct square square = {OUTSIDE, PAPER_COLOR, 0, 0};
    const int32_t right = MIN(corner.x + side, screen->width);
    const int32_t bottom = MIN(corner.y + side, screen->height);
    if (corner.x >= right || corner.y >= bottom)
        return square;
    for (int32_t y = corner.y; y < bottom; y++) {
        const size_t row = (size_t)y * (size_t)screen->width;
        for (size_t i = row + (size_t)corner.x; i < row + (size_t)right; i++) {
            if (pixels[i] != square.color && prominence_of(pixels[i]) > square.prominence) {
                square.prominence = prominence_of(pixels[i]);
                square.color = pixels[i];
            }
            square.darkest = MAX(square.darkest, screen->darkness[i]);
            square.darkness += screen->darkness[i];
        }
    }
    square.darkness /= (uint32_t)((right - corner.x) * (bottom - corner.y));
    return square;
}

/* ---- Characters ---- */

static uint16_t color_of_half(const struct screen *screen, const uint8_t *pixels, maze_point corner) {
    const struct square square = sum_square(screen, pixels, corner, screen->step);
    if (square.prominence == OUTSIDE)
        return DEFAULT_COLOR;
    if (screen->step == 1 || square.prominence > TERRAIN || square.darkest == 0)
        return (uint16_t)terminal_color(square.color);
    /* Many mazes repeat every second cell. Averaging over an even side keeps that from making stripes. */
    const uint32_t darkness = sum_square(screen, pixels, corner, screen->step + screen->step % 2).darkness;
    return (uint16_t)terminal_color(darkness == SOLID_WALL ? WALL_COLOR
                                                           : FIRST_GREY + darkness * SHADES / SOLID_WALL);
}

static struct screen_cell half_blocks(const struct screen *screen, const uint8_t *pixels, int32_t column,
                                      int32_t row) {
    uint16_t halves[2];
    for (int32_t i = 0; i < 2; i++)
        halves[i] = color_of_half(
            screen, pixels,
            (maze_point){screen->corner.x + column * screen->step / screen->enlargement,
                         screen->corner.y + (2 * row + i) * screen->step / screen->enlargement, 0});
    if (halves[0] == halves[1])
        return (struct screen_cell){' ', DEFAULT_COLOR, halves[1]};
    return (struct screen_cell){UPPER_HALF_BLOCK, halves[0], halves[1]};
}

/* A character has only two colours. So one that the path crosses shows the path and not the walls, as white
 * dots on the path's colour. */
static struct screen_cell dots(const struct screen *screen, const uint8_t *pixels, int32_t column,
                               int32_t row) {
    static const uint8_t BRAILLE_BITS[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    const int32_t side = screen->step / 2;
    struct square top = {OUTSIDE, PAPER_COLOR, 0, 0};
    unsigned walls = 0;
    unsigned path = 0;
    for (int32_t y = 0; y < 4; y++) {
        for (int32_t x = 0; x < 2; x++) {
            const maze_point corner = {screen->corner.x + (2 * column + x) * side,
                                       screen->corner.y + (4 * row + y) * side, 0};
            const struct square dot = sum_square(screen, pixels, corner, side);
            walls |= is_wall(dot.darkest) ? BRAILLE_BITS[y][x] : 0;
            path |= dot.prominence >= PATH ? BRAILLE_BITS[y][x] : 0;
            top = dot.prominence > top.prominence ? dot : top;
        }
    }
    const uint8_t ground = top.prominence > WALLS || top.color == UNKNOWN_COLOR ? top.color : FLOOR_COLOR;
    const unsigned bits = path ? path : walls;
    if (bits == 0)
        return (struct screen_cell){' ', DEFAULT_COLOR, (uint16_t)terminal_color(ground)};
    return (struct screen_cell){(uint16_t)(FIRST_BRAILLE + bits),
                                (uint16_t)terminal_color(path ? FLOOR_COLOR : WALL_COLOR),
                                (uint16_t)terminal_color(ground)};
}

static void compose_panel(const struct screen *screen, const struct panel *panel, struct screen_cell *cells) {
    for (int32_t line = 0; line < label_rows(screen); line++, cells += screen->columns) {
        const char *label = panel->labels[line];
        for (int32_t x = 0; x < screen->label_columns && label[x]; x++)
            cells[x].character =
                x + 1 == screen->label_columns && label[x + 1] ? ELLIPSIS : (uint8_t)label[x];
    }
    const uint8_t *pixels = screen->canvas + (size_t)panel->top * (size_t)screen->width;
    const bool has_dots = suits_dots(screen, screen->step);
    for (int32_t row = 0; row < screen->view_rows; row++, cells += screen->columns)
        for (int32_t column = 0; column < screen->view_columns; column++)
            cells[column] = (has_dots ? dots : half_blocks)(screen, pixels, column, row);
}

bool screen_compose(struct screen *screen, unsigned frame, struct screen_cell *cells) {
    if (!scene_paint(&screen->scene, frame, screen->canvas))
        return false;
    for (size_t i = 0; i < (size_t)screen->columns * (size_t)screen->rows; i++)
        cells[i] = BLANK_CELL;
    for (int32_t i = 0; i < (int32_t)screen->scene.panel_count; i++) {
        const int32_t left = i % screen->panels_across * (screen->label_columns + PANEL_GAP);
        const int32_t top = i / screen->panels_across * (screen->view_rows + label_rows(screen));
        compose_panel(screen, &screen->scene.panels[i], cells + (size_t)top * (size_t)screen->columns + left);
    }
    if (screen->legend_rows)
        lay_out_legend(screen, screen->columns,
                       cells + (size_t)(screen->rows - screen->legend_rows) * (size_t)screen->columns);
    return true;
}

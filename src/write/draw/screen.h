/* A scene in a terminal. The scene is painted on a canvas of pixels as usual. screen.c turns the canvas into
 * characters that fit the terminal, and terminal.c sends those, once for a preview or frame by frame. */
#ifndef WRITE_DRAW_SCREEN_H
#define WRITE_DRAW_SCREEN_H

#include "write/draw/scene.h"

enum { DEFAULT_COLOR = 256 }; /* the terminal's own colour, which is none of the 256 that can be set */

struct screen_cell {
    uint16_t character; /* a Unicode code point */
    uint16_t foreground, background;
};

#define BLANK_CELL ((struct screen_cell){' ', DEFAULT_COLOR, DEFAULT_COLOR})

struct screen {
    struct scene scene;
    uint8_t *canvas;
    uint8_t *darkness;     /* for each pixel of a panel, how much of it is wall, from 0 to 255 */
    int32_t width, height; /* of a panel, in pixels */
    struct legend_entry legend[MOST_LEGEND_ENTRIES];
    size_t legend_count;
    int32_t longest_label;
    int32_t passage; /* the usual width of a passage, in pixels */

    /* The view, which is the same in every panel. The viewer may change these two, and then arranges it. */
    unsigned zoom;     /* how many times the viewer has zoomed in; 0 shows the whole maze */
    maze_point centre; /* the pixel in the middle of the view */

    /* screen_arrange sets the rest. A character is one `step` of pixels wide, and two high. */
    int32_t step;
    int32_t enlargement; /* characters for each pixel across, which is 2 for a small maze and otherwise 1 */
    maze_point corner;   /* the pixel at the top left of the view */
    int32_t panels_across, view_columns, view_rows, label_columns;
    int32_t legend_rows;   /* 0 if the panels leave no room for the legend */
    int32_t columns, rows; /* of the panels, their labels and the legend */
};

/* Builds the scene of a report, and arranges it. It fails as scene_build does. */
bool screen_build(struct screen *screen, maze_writer *writer, const struct report *report,
                  enum medium medium);
/* Fits the panels into the writer's terminal, and keeps the view within the maze. */
void screen_arrange(struct screen *screen);
/* Stores the screen's columns times rows of characters for a frame. Returns false when memory runs out. */
bool screen_compose(struct screen *screen, unsigned frame, struct screen_cell *cells);

#endif

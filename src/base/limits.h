/* Every limit on input. docs/limits.md says what each means for users. */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

#include <stdint.h>

#define DEFAULT_MAX_CELLS ((uint64_t)1 << 31)
#define MOST_TEXT_BYTES ((uint64_t)1 << 32)
#define MOST_COST 1e100 /* the greatest cost of a cell; the least is 1 / MOST_COST */

enum {
    MOST_LINE_BYTES = 1 << 26,
    MOST_LINES = 1 << 24,
    MOST_PADDING_A_CELL = 64,    /* the cells that short rows may leave out, for each one that is written */
    MOST_FREE_PADDING = 1 << 26, /* allowed beyond that ratio */
    MOST_PICTURE_SIDE = 1 << 24,
    MOST_PICTURE_FILE_BYTES = 1 << 30,  /* for a format that must be read whole before it is decoded */
    MOST_PICTURE_EXTRA_BYTES = 1 << 26, /* allowed beyond what a picture's pixels could need */
    MOST_KEPT_PIXELS = 1 << 27,         /* in a picture that is kept, to be analysed or drawn on */
    MOST_PIXELS_A_BYTE = 4096,          /* against decompression bombs; GIF's LZW reaches 2731 */
    MOST_FREE_PIXELS = 1 << 24,        /* allowed beyond that ratio, as a file may leave its background out */
    MOST_SHADED_PIXELS_A_BYTE = 256,   /* in a kept picture with shades, which takes 6 to 8 bytes a pixel */
    MOST_FREE_SHADED_PIXELS = 1 << 25, /* allowed beyond that ratio */
    MOST_JPEG_SCANS = 256,
    MOST_NPY_HEADER_BYTES = 65535, /* all that version 1.0 allows; only a structured dtype needs more */
    MOST_STILL_PIXELS = 1 << 29,   /* in a picture that is written */
    MOST_FRAME_PIXELS = 1 << 24,   /* in a frame of an animation */
    MOST_EDGES = 1 << 28,
    MOST_NAME_BYTES = 4096,
    MOST_JSON_DEPTH = 32, /* in a maze that is saved cell by cell */
    MOST_JSON_VALUES = 1 << 26,
    MOST_KEY_GRAPH_VERTICES = 4096, /* in the graph on which a puzzle's objectives are ordered */
    MOST_KEY_GRAPH_EDGES = 1 << 20,
    MOST_STATES = 1 << 21, /* in the search of that graph */
    /* In a maze of more than SMALL_MOUSE_MAZE_CELLS, flood-fill's plans may search as many cells as the maze
     * has, and MOST_REPLANNED_CELLS more. */
    SMALL_MOUSE_MAZE_CELLS = 1 << 19,
    MOST_REPLANNED_CELLS = 1 << 23
};

#endif

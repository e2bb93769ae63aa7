/* Every limit on input. docs/limits.md says what each means for users. */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

#include <stdint.h>

#define DEFAULT_MAX_CELLS ((uint64_t)1 << 31)
#define MOST_TEXT_BYTES ((uint64_t)1 << 32)
#define MOST_COST 1e100 /* the least cost of a cell is its reciprocal */

enum {
    MOST_LINE_BYTES = 1 << 26,
    MOST_LINES = 1 << 24,
    MOST_PICTURE_SIDE = 1 << 24,
    MOST_PICTURE_FILE_BYTES = 1 << 30,  /* of one that is held whole */
    MOST_PICTURE_EXTRA_BYTES = 1 << 26, /* beyond the bytes that its pixels could need */
    MOST_KEPT_PIXELS = 1 << 27,         /* in a picture that is looked at, and drawn on */
    MOST_PIXELS_A_BYTE = 4096,          /* of a file that is held whole; GIF's LZW reaches 2731 */
    MOST_FREE_PIXELS = 1 << 24,         /* beyond those, for a picture that leaves its background out */
    MOST_JPEG_SCANS = 256,
    MOST_STILL_PIXELS = 1 << 29, /* in a picture that is written */
    MOST_FRAME_PIXELS = 1 << 24, /* in a frame of an animation */
    MOST_EDGES = 1 << 28,
    MOST_NAME_BYTES = 4096,
    MOST_KEY_GRAPH_VERTICES = 4096, /* in the graph that a puzzle's errands are planned on */
    MOST_KEY_GRAPH_EDGES = 1 << 20,
    MOST_STATES = 1 << 21 /* in the search of that graph */
};

#endif

/* The state of one act of reading, which the stages hand from one to the next. Each stage has its own header.
 *
 *     source      buffered bytes
 *     text        bytes -> a tape of lines of valid UTF-8
 *     rows        lines -> a frame: the lines that are rows of the maze
 *     tokens      lines -> records and fields, for tables, lists and graphs
 *     characters  rows -> a tape with a byte a character; for rows of ASCII, that is the text's own tape
 *     a dialect   rows or characters -> a tape with a byte a cell; for tiles, that is the characters' own
 *     census      cells -> the sheet's symbols, with how often and where each occurs
 *     legend      each symbol -> a role and a cost
 *     cells       cells and legend -> the grid and the sheet, in the tape's own memory
 *     ends        options, marks, openings or corners -> the start and goals
 *     clearance   the grid -> the grid for an agent with a radius
 *     puzzle      options and symbols -> keys, doors, portals, arrows, items and vias
 *
 * dialects.c runs the first four stages, as far as a dialect asks, and the dialect calls those that it needs
 * up to ends. Pictures go from the source straight into the grid, and graphs from lines into a graph. */
#ifndef READ_READING_H
#define READ_READING_H

#include "base/packed_rows.h"
#include "base/source.h"
#include "read/options.h"

/* The lines that are rows of the maze, and what the lines around them state. Line numbers count from 1. */
struct frame {
    size_t first, count; /* the rows, as indexes into the reading's lines */
    uint64_t sizes[2];
    size_t size_count, size_line; /* how many sizes the file states, from 0 to 2, and where */
    size_t coordinates_line;      /* a line that seems to give an end, or 0 */
};

/* Rows on a tape, in which each byte is a code for a symbol. */
struct coded_rows {
    struct packed_rows *store;
    size_t first, count;
    size_t width; /* of the longest. A shorter one runs on as spaces */
    const struct alphabet
        *alphabet; /* says which character each code is; NULL if it is the index of a symbol */
};

/* The cells along one opening in the outer wall of a line drawing. */
struct opening {
    node_id first;
    uint32_t step, count; /* `step` is the difference from one node to the next */
};

/* Where a via or another start is, that was given as a colour or as the centre. */
struct seen_place {
    const struct given_end *end;
    node_id cell;
};

struct reading {
    const maze_reader *options;
    maze_message *error;
    struct pool scratch; /* released when the reading ends; what must last goes in the maze's pool */
    struct source source;
    const char *path; /* NULL unless the source is a named file */
    maze *maze;       /* the maze that is being built */

    maze_message doubt; /* the first, if its status is not MAZE_OK; see notes.h */
    bool is_our_output; /* it has a path drawn in it, or the notes of the edges format */

    struct lines *lines;
    struct frame frame;
    struct coded_rows characters, cells;
    struct packed_rows
        stores[2]; /* for those two, where they need their own; in the maze's pool, as that of the lines is */
    uint8_t symbols[256];             /* the index of the symbol for each code of the cells */
    LIST(struct outlier) first_cells; /* that hold each symbol, up to RARE_CELLS of them, in reading order */
    size_t floors;                    /* 0 for a flat maze */
    bool has_empty_fields;            /* the spaces among the cells were empty fields of a table */
    size_t padding; /* how many cells of the sheet lie before or after the text of their row */

    /* What the earlier stages tell the one that finds the ends. */
    bool has_margin;         /* open cells outside the outer wall may be a margin, and no part of the maze */
    bool takes_no_marks;     /* the dialect has no S or E, so a message must not ask for them */
    node_list starts, goals; /* the ends that are known so far */
    LIST(struct opening) drawn_openings;

    node_list via_cells;                 /* those whose symbols --via names */
    LIST(struct seen_place) seen_places; /* in a picture */
};

/* These add a line to the maze's explanation, and a warning to the maze. They fail only if memory
 * runs out. */
PRINTF_LIKE(2, 3) bool explain(struct reading *reading, const char *format, ...);
PRINTF_LIKE(3, 4) bool warn(struct reading *reading, struct place place, const char *format, ...);

/* Notes that another reading of the file is about as likely as the one being taken. The message names the
 * option that settles it. Reading goes on, and check_doubts then has the last word. */
PRINTF_LIKE(3, 4) void doubt(struct reading *reading, struct place place, const char *format, ...);
/* Refuses a file that was in doubt, even in place of an error that the doubt may have led to. A file with a
 * path drawn in it was solved as it has now been read, so it gets only a warning. */
bool check_doubts(struct reading *reading, bool was_read);

/* Fails if a maze of that size would have more cells than the user allows. */
bool check_cell_count(const struct reading *reading, uint64_t width, uint64_t height);

#endif

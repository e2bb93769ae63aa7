/* A reading turns one input into a maze. This header holds the state that its stages share.
 *
 *     source      buffered bytes
 *     text/       bytes -> lines of valid UTF-8 -> the frame, which is the lines that are rows of the maze
 *     table/      lines -> records and fields, and which of those are labels
 *     a dialect   rows or fields -> cells, with a byte for each
 *     cells/      cells -> a histogram of their symbols -> a legend -> the grid and the sheet
 *     ends/       options, marks, openings or corners -> the start and the goals
 *     clearance   the grid -> the grid for an agent with a radius
 *     puzzle      options and symbols -> keys, doors, portals, arrows, items and vias
 *
 * dialects.c prepares the text as far as a dialect asks. The dialect then calls the stages that it needs,
 * up to the ends, and reader.c runs the last two. Pictures go from the source straight into the grid, and
 * graphs go from fields into a graph. */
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

/* A range of packed rows in which each byte is the code of a symbol. */
struct coded_rows {
    struct packed_rows *store;
    size_t first, count;
    size_t width; /* of the longest row; a shorter row is read as if spaces filled it out */
    /* Says which character each code stands for. It is NULL if the codes are indexes of
     * the sheet's symbols. */
    const struct character_set *charset;
};

/* The cells along one opening in the outer wall of a line drawing. */
struct opening {
    node_id first;
    uint32_t step, count; /* `step` is the difference from one node to the next */
};

/* The cell at which a via or another start was found, as a rough place, by its colour or as the centre. */
struct seen_place {
    const struct given_end *end;
    node_id cell;
};

/* What a set flag means, where a file has one for each side of each cell. */
enum polarity { EITHER_POLARITY, FLAGS_ARE_WALLS, FLAGS_ARE_PASSAGES };

struct reading {
    const maze_reader *options;
    maze_message *error;
    struct pool scratch; /* released when the reading ends; what must last goes in the maze's pool */
    struct source source;
    const char *path; /* NULL unless the source is a named file */
    maze *maze;       /* the maze that is being built */

    maze_message doubt; /* the first that was raised; its status is MAZE_OK if there is none */
    bool is_our_output; /* the input has a path drawn in it, or the notes that the edges format writes */

    struct lines *lines;
    struct frame frame;
    struct coded_rows characters, cells;
    /* Where they can, `characters` refers to the packed rows of the lines, and `cells` to those of the
     * characters. Otherwise their rows are kept in these two stores. All the stores are in the maze's pool,
     * because the grid takes over the memory of the cells. */
    struct packed_rows character_store, cell_store;
    uint8_t symbols[256];             /* the index of the symbol for each code of the cells */
    LIST(struct outlier) first_cells; /* the first RARE_CELLS cells of each symbol, in reading order */
    size_t floors;                    /* 0 for a flat maze */
    bool has_empty_fields;            /* the spaces among the cells were empty fields of a table */
    size_t padding; /* how many cells of the sheet lie before or after the text of their row */

    struct cell_walls *walls; /* if the file gives them cell by cell; see walls/walls.h */
    enum polarity polarity;   /* of their flags, if --input names it */
    bool may_have_masks;      /* --input does not rule out that plain numbers are such flags */

    /* What the earlier stages tell the stage that finds the ends. */
    bool has_margin;         /* open cells outside the outer wall may be a margin, and no part of the maze */
    bool takes_no_marks;     /* the dialect has no S or E, so a message must not ask for them */
    node_list starts, goals; /* the ends that are known so far */
    LIST(struct opening) drawn_openings;

    node_list via_cells; /* the cells whose symbols --via names */
    LIST(struct seen_place) seen_places;
};

/* Telling the user (reading.c) */

/* The first column of the line with this number. */
static inline struct place line_start(size_t number) {
    return (struct place){number, 1};
}

/* These add a line to the maze's explanation, and a warning to the maze. They fail only if memory
 * runs out. */
PRINTF_LIKE(2, 3) bool explain(struct reading *reading, const char *format, ...);
PRINTF_LIKE(3, 4) bool warn(struct reading *reading, struct place place, const char *format, ...);

/* Notes that the file could about as well be read in another way. The message must name the option that
 * settles the matter. Reading goes on, and check_doubts reports the first doubt at the end. */
PRINTF_LIKE(3, 4) void doubt(struct reading *reading, struct place place, const char *format, ...);
/* Refuses a file about which a doubt was raised. The doubt replaces any later error in the input, since
 * the doubtful choice may have caused that error. A file that this program wrote gets only a warning. */
bool check_doubts(struct reading *reading, bool was_read);

/* Fails if a maze of that size would have more cells than the user allows. */
bool check_cell_count(const struct reading *reading, uint64_t width, uint64_t height);
/* Fails if rows that spell out only `written` cells would be filled out to a far larger rectangle. */
bool check_padding(const struct reading *reading, uint64_t width, uint64_t height, uint64_t written);

/* Steps that reader.c runs (array.c, clearance.c) */

/* The cells of a maze in a program's own memory. */
struct array {
    const uint8_t *first;
    maze_point size;
    ptrdiff_t stride; /* in bytes */
    bool has_doubles; /* each cell is a double; otherwise it is a byte */
};

bool read_array(struct reading *reading, const struct array *array);

/* Applies --radius and --clearance to the finished grid. The maze keeps the grid from before as `drawn`. */
bool apply_radius_and_clearance(struct reading *reading);

#endif

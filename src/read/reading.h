/* One act of reading, and the stages that the dialects share:
 *
 *     source -> text.c: lines -> frame.c: rows -> a dialect: symbols on a sheet
 *            -> legend.c: their meanings -> cells.c: the grid -> ends.c: start and goals
 *
 * Each dialect has its files in dialect/, and joins in at whichever stage suits it. */
#ifndef READ_READING_H
#define READ_READING_H

#include "base/choice.h"
#include "maze/points.h"
#include "read/source.h"

struct given_cost {
    char *symbol;
    double cost;
};

struct maze_reader {
    struct pool pool;
    maze_message error;
    size_t dialect;
    char *walls, *open, *required;
    LIST(struct given_cost) costs;
    struct given_end start;
    LIST(struct given_end) goals;
    uint64_t max_cells;
    double threshold, radius, clearance;
    bool unknown_is_open, in_metres, is_directed;
    char *coordinates;
    bool has_threshold;
    maze_file_check *file_check; /* NULL allows any file */
    void *file_check_context;
};

/* The lines that are rows of the maze, and what the lines around them state. */
struct frame {
    size_t first, count;
    uint64_t sizes[2];
    size_t size_count, size_line;
    size_t coordinates_line;
};

/* The cells beside one opening in an outer wall that is a line. */
struct gap {
    node_id first;
    uint32_t step, count;
};

/* So much of the input is at hand when a dialect first looks at it. */
enum { HEAD_BYTES = 4096 };

struct reading {
    const maze_reader *options;
    maze_message *error;
    struct pool scratch;
    struct source source;
    const char *path; /* NULL unless the source is a named file */
    maze *maze;

    LIST(struct line) lines; /* valid UTF-8, with no line ends and no trailing blanks */
    struct frame frame;
    size_t floors;           /* 0 for a flat maze */
    size_t padding;          /* cells of the sheet that lie before or after the text of their row */
    bool has_margin;         /* open cells outside the walls may be margin */
    bool corners_are_margin; /* in a picture, so that they are no ends */
    bool takes_no_marks;     /* so it is no use asking for any */
    node_list starts, goals; /* the marked ones */
    LIST(struct gap) gaps;
};

/* notes.c */

PRINTF_LIKE(2, 3) bool explain(struct reading *reading, const char *format, ...);
PRINTF_LIKE(3, 4) bool warn(struct reading *reading, struct place place, const char *format, ...);
bool check_cell_count(const struct reading *reading, uint64_t width, uint64_t height);

/* dialects.c */

enum { AUTO_DIALECT = 0 };

choice_table dialect_choice;
bool read_any_dialect(struct reading *reading);

/* text.c */

/* Reads the rest of the input into lines. */
bool text_load(struct reading *reading);
size_t first_filled_line(const struct reading *reading);

/* frame.c and remarks.c */

bool frame_find(struct reading *reading);
/* For a dialect that knows its own rows. */
bool frame_set(struct reading *reading, size_t first, size_t end);
/* Fails if the file states some other size. */
bool frame_check_size(const struct reading *reading, int32_t width, int32_t height);

static inline struct line frame_row(const struct reading *reading, size_t y) {
    return reading->lines.items[reading->frame.first + y];
}

/* symbols.c */

enum wallness { BLANK, FLOOR_LIKE, UNRANKED, ROUND, STAR, ONE, CROSS, SIGN, SOLID };

/* `list` is symbols with a space before and after each. */
bool symbol_is_among(const char *list, const char *text);
/* Whether a flag names the symbol as an end, or at all. */
bool symbol_is_given_end(const maze_reader *options, const char *text);
bool symbol_is_given(const maze_reader *options, const char *text);
enum wallness symbol_wallness(const char *text);
/* ROLE_START, ROLE_GOAL, ROLE_PATH or ROLE_UNKNOWN. */
enum role symbol_usual_role(const char *text);
/* The index of a symbol in the maze's sheet, adding it if it is new; -1 on failure. */
int symbol_index(struct reading *reading, const char *text, size_t size, struct place place);

static inline void symbol_note(struct symbol *symbol, struct place place) {
    if (RARELY(symbol->count < COUNT_OF(symbol->places)))
        symbol->places[symbol->count] = place;
    symbol->count++;
}

/* legend.c: gives each symbol of the sheet a role and a cost. */
bool legend_infer(struct reading *reading);

/* cells.c */

/* A sheet that is all spaces. */
bool cells_begin(struct reading *reading, size_t width, size_t height);
/* A plain sheet of these two symbols, and a grid that is all wall. The height is that of all floors. */
bool cells_begin_plain(struct reading *reading, uint64_t width, uint64_t height, const char *wall,
                       const char *floor);
/* Counts those two symbols, once the grid is filled. */
void cells_count_plain(maze *m);
bool cells_put(struct reading *reading, int32_t x, int32_t y, struct line symbol);
/* From a filled sheet to a grid, and on to a finished maze. */
bool cells_make_grid(struct reading *reading);
bool cells_finish(struct reading *reading);
/* Makes a cell one of the marked ends, if its role says so. */
bool cells_note_mark(struct reading *reading, enum role role, node_id node);

/* border.c */

struct border {
    size_t cells;
    node_list openings; /* those that are open, in reading order */
};

/* Finds the maze's outer wall, and walls up any margin outside it, but for a lane from each of `ends`. */
bool border_find(struct reading *reading, const node_list *ends, struct border *border);

/* openings.c */

/* The middle of each run of open border cells that holds none of `ends` and is not beside one. */
bool border_doors(struct reading *reading, const struct border *border, const node_list *ends,
                  node_list *doors);

/* ends.c */
bool ends_find(struct reading *reading);

/* body.c: the last stage, for any maze. */
bool fit_body(struct reading *reading);

/* The dialects. */

/* Reads a plain maze as it streams past. Anything else is put back, with *done false. */
bool read_plain(struct reading *reading, bool *done);

typedef bool dialect_test(const struct reading *reading);
typedef bool dialect_reader(struct reading *reading);

dialect_test is_image, is_ros, is_movingai, is_voxels, is_list, is_hex, is_lines, is_table, is_wide;
dialect_reader read_image, read_ros, read_movingai, read_list, read_hex, read_lines, read_table, read_wide,
    read_tiles, read_floors, read_voxels, read_edges, read_adjacency, read_incidence;

/* Whether the rows fall into blocks of one height; and, if `walled`, each is closed above and below. */
bool looks_like_floors(const struct reading *reading, bool walled);

/* dialect/tiles.c, for any dialect that is drawn in columns of characters. */

size_t shared_indent(const struct reading *reading);
struct line indented_row(const struct reading *reading, size_t y, size_t indent);
/* Fills the sheet with a cell for each character. */
bool cut_characters(struct reading *reading);

#endif

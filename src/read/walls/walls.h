/* Mazes that are saved cell by cell, with a flag for each side of each cell. A spelling only gathers the
 * flags. It need not know which side each flag is for, nor whether a set flag is a wall or a passage. The
 * file shows both, since neighbours agree about the wall between them and the border is closed.
 *
 *     masks.c, objects.c, records.c   a spelling -> the flags, laid out as in the file
 *     fit.c                           the flags -> the side of each, and their polarity
 *     grid.c                          those -> the grid, a line drawing of it, and its ends */
#ifndef READ_WALLS_WALLS_H
#define READ_WALLS_WALLS_H

#include "model/space.h"
#include "read/reading.h"

enum { SIDES = 4, ALL_SIDES = 15 };

/* One way to read the flags, and how well it suits them. Its ways are those of the file's own layout. */
struct fit {
    uint8_t order[SIDES]; /* the flag that faces each way */
    enum polarity polarity;
    size_t disagreements, passages, walls; /* the last two count what neighbours agree about */
    size_t openings;                       /* the sides on the border that have no wall */
    bool is_closed;                        /* they are few enough to be entrances */
    bool is_connected;
    bool is_one_sided; /* a passage is flagged in either of its cells, and need not be in both */
    bool has_rival;    /* another reading fits as well, and gives a different maze */
};

/* A cell's column and row in the file's own layout. */
struct cell_index {
    int32_t x, y;
};

struct cell_walls {
    size_t width, height;
    uint8_t *flags;             /* four bits for each cell, row by row */
    const struct place *places; /* of each cell; if this is NULL, the maze's sheet has them */
    unsigned stored;            /* the flags that the file has; a neighbour stands in for any other */
    bool has_compass;           /* the flags are north, east, south and west, which may turn the layout */
    bool is_evident;            /* the spelling shows that the flags are for sides, and are not costs */
    bool is_micromouse;
    bool needs_an_end;  /* no ends are assumed unless an option gives one */
    enum polarity hint; /* what the file's words suggest */
    size_t high_bits;   /* how many cells are masks with more than four bits */
    struct fit fit;

    struct stated_end {
        struct place place; /* NOWHERE if the file does not state it */
        struct cell_index at;
        bool is_unclear; /* what the file states is not one cell */
    } ends[2];
    struct place unread; /* of the first cost or diagonal side of a cell, or NOWHERE */
};

/* The sides of a cell that are on the border, with a bit for each way. */
static inline unsigned outer_sides(const struct cell_walls *walls, size_t x, size_t y) {
    return (unsigned)(y == 0) << NORTH | (unsigned)(x + 1 == walls->width) << EAST |
           (unsigned)(y + 1 == walls->height) << SOUTH | (unsigned)(x == 0) << WEST;
}

/* The fit (fit.c) */

/* Whether neighbours agree often enough, in some order of the flags, for a closer look to be worth while. */
bool walls_may_agree(const struct cell_walls *walls);
/* Sets the fit to the best there is. It fails only if memory runs out. */
bool walls_fit(struct reading *reading, struct cell_walls *walls);
/* Whether the fit is too good for plain numbers to be solved as costs without asking. */
bool walls_are_plausible(const struct reading *reading, const struct cell_walls *walls);
/* Fails if neighbours disagree, raises any doubt about the fit, and explains it. */
bool walls_check_fit(struct reading *reading, const struct cell_walls *walls);
/* The walls of a cell under a fit, with a bit for each way. */
unsigned walls_of_cell(const struct cell_walls *walls, const struct fit *fit, size_t x, size_t y);

/* The grid (grid.c) */

/* Begins a grid with thin walls, and a plain sheet with this symbol for floor. */
bool walls_begin_grid(struct reading *reading, size_t width, size_t height, const char *floor);
/* Sets the passages of a row from a byte for each cell, with a bit for each way that has a wall. A word more
 * is read. It fails if a cell disagrees with a neighbour, and counts columns from `first` to say which. */
bool walls_take_row(struct reading *reading, size_t y, const uint8_t *cells, struct place first);
/* `way` is the side of the cell at `place` that its neighbour disagrees about. */
bool refuse_disagreement(const struct reading *reading, struct place place, way_id way, const char *advice);
/* Builds the maze from the reading's `walls`, whose fit is known. */
bool walls_make_maze(struct reading *reading);

/* The ends of any maze with thin walls (border.c) */

/* Lists the openings in one side of the outer wall, given a bit for each of its cells that is walled, and
 * stores how many cells are not. */
bool border_add_openings(struct reading *reading, way_id side, const uint8_t *is_walled, size_t *open);
/* A micromouse starts in a corner, and aims for the four cells at the centre. If the maze is of that kind,
 * this adds whichever of those ends is neither marked nor given. `is_in_style` says that it is written as
 * micromouse mazes are. */
bool micromouse_add_ends(struct reading *reading, node_id start, bool is_in_style);

/* The spellings. Each sets the reading's `walls`, with their fit, if it finds some. Finding none is
 * not a failure. */

/* Among the cells of a table or a list (masks.c). */
bool masks_find(struct reading *reading);
/* In JSON (objects.c). The first function is a quick test for many objects, or for lists three deep. */
bool may_hold_objects(const struct reading *reading);
bool objects_find(struct reading *reading);
/* In a line for each cell (records.c). */
bool records_find(struct reading *reading);

/* What the spellings share */

/* The flags that masks store, given the bits that vary among them. Some store only two sides (masks.c). */
unsigned sides_of_masks(unsigned varying_bits);
/* Whether plain numbers may be masks. They are not if an option treats them as symbols or as a table. */
bool may_take_for_masks(const struct reading *reading);

/* Cells that give their own coordinates, in any order (records.c). */
struct cell_record {
    int32_t at[2];
    struct place place;
    uint8_t flags;
};

typedef LIST(struct cell_record) cell_record_list;

/* How coordinates become columns and rows. */
struct axes {
    int64_t least[2], step[2];
    bool is_swapped; /* the second coordinate gives the column */
};

/* Lays the records out as the flags of `walls`. It fails unless they fill a rectangle, once each. Unless the
 * first coordinate `is_column`, the one that changes first is taken for it. */
bool records_lay_out(struct reading *reading, const cell_record_list *records, bool is_column,
                     struct cell_walls *walls, struct axes *axes);
/* The cell at some coordinates. It is outside the maze if they are no cell's. */
struct cell_index axes_locate(const struct axes *axes, const int32_t at[2]);
/* Notes that a cell says that it is the start or, for an `end` of 1, the goal. Its index is at first its
 * coordinates. */
void walls_mark_end(struct cell_walls *walls, size_t end, const struct cell_record *cell);
/* Keeps a copy of the walls as the reading's. */
bool walls_keep(struct reading *reading, const struct cell_walls *walls);

#endif

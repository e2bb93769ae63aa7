/* A sheet is the maze as its author wrote it: a rectangle of symbols. Readers work out what the symbols mean;
 * the maze keeps the sheet so that a path can be drawn in the same style. */
#ifndef MAZE_SHEET_H
#define MAZE_SHEET_H

#include "base/packed_rows.h"
#include "model/grid.h"

/* What a symbol means. The order matters: from ROLE_FLOOR on a cell is open, and from ROLE_START on it is
 * a mark. */
enum role {
    ROLE_UNKNOWN,
    ROLE_WALL,
    ROLE_FLOOR,
    ROLE_PATH, /* floor with an earlier path drawn on it */
    ROLE_START,
    ROLE_GOAL
};

/* Every sheet has the space as its first symbol, even if no cell holds one. */
enum { SYMBOL_BYTES = 24, MOST_SYMBOLS = 256, SPACE_SYMBOL = 0 };

/* The strokes of a character in a line drawing. Bits 0 to 3 are arms from its middle to the north, east,
 * south and west. */
enum {
    DOWN = 1 | 4,
    ACROSS = 2 | 8,
    POST = 16,      /* it belongs where lines cross */
    UNDERLINE = 32, /* an underscore, or a character with one beneath it */
    INSCRIBED = 64  /* it is neither blank nor a stroke, but something written, such as a mark */
};

/* The special uses that options give to the cells that hold a symbol, a bit each. */
enum symbol_use {
    IS_REQUIRED = 1,
    IS_ITEM = 2,
    IS_VIA = 4,
    IS_OTHER_START = 8,
    IS_HOME = 16 /* the start is the goal too */
};

struct symbol {
    char text[SYMBOL_BYTES];
    size_t count, on_border; /* how many cells hold it: in all, and at the edge of the sheet */
    struct place places[2];  /* of the first two of those cells */
    enum role role;
    double cost;
    bool is_any_number; /* its cells differ in cost, and each is written as its price in the grid */
    uint8_t uses;
    uint8_t fixture; /* an enum fixture, of a puzzle */
    uint8_t strokes; /* in a line drawing */
};

/* Whether an option gives the symbol a meaning, in which case a drawn path must not cover it. */
static inline bool symbol_is_kept(const struct symbol *symbol) {
    return symbol->uses || symbol->fixture;
}

/* A sheet is plain if nearly every cell holds its one wall symbol or its one floor symbol. An outlier is one
 * of the few other cells, such as a start mark. */
struct outlier {
    int32_t x, y;
    uint8_t symbol;
};

/* Orders outliers by row and then by column, for qsort and bsearch. */
int compare_outliers(const void *a, const void *b);

/* How the cells are set out as text. */
enum layout {
    TILED,      /* a character a cell */
    WIDE,       /* two columns a cell */
    TABULAR,    /* fields with a separator between */
    RULED,      /* cells with lines drawn between */
    HEXADECIMAL /* a digit a cell, whose bits are its walls */
};

/* A ruling holds the characters of a line drawing, and describes the lattice of lines between its cells. */
struct ruling {
    int32_t width, height;         /* in characters */
    struct packed_rows characters; /* indexes into the sheet's symbols; a short row is padded with spaces */
    int32_t left, top;             /* where the first lines are */
    int32_t across, down;          /* the pitch: how many characters it is from one line to the next */
    bool underscored;              /* a cell shares its row with the wall below it */
    /* These are set if the drawing was stretched to make room in its cells, in which case every second row or
     * column is not in the file. */
    bool added_rows, added_columns;
};

/* Where a row of a table is in the file. */
struct table_line {
    uint32_t line, column; /* of its first field */
    uint32_t pitch;        /* the columns from each field to the next, or 0 if that varies */
    uint32_t steps;        /* if the pitch is 0, the row of the sheet's `steps` that has the distances */
};

struct sheet {
    enum layout layout;
    int32_t width, height; /* in cells; the rows of all the floors follow one another */
    /* An index into `symbols` for each cell, or NULL if the sheet is plain. A plain sheet stores only its
     * outliers, in reading order. Its other cells hold `wall` or `floor`, as the grid says. */
    uint8_t *cells;
    /* The distance in bytes from a cell to the one below it. The cells are padded with spaces just as the
     * nodes of a flat grid are padded with walls, so that the same array can serve as that grid's terrain. */
    size_t stride;
    LIST(struct outlier) outliers;
    LIST(struct symbol) symbols;
    int wall, floor;     /* the main symbol of each kind, or -1 */
    struct place corner; /* of the top left cell */
    bool star_is_free;   /* stars drawn on this sheet would be read back as a path */

    uint32_t *lines;      /* the line of each row in the file, or NULL if the rows follow one another */
    struct ruling ruling; /* only if RULED */

    /* Only if TABULAR. */
    const char *separator;
    struct table_line *table_lines;
    /* The number of columns from one field to the next, or 0 if that is over 255 or the field starts
     * a new line. */
    struct packed_rows steps;
    size_t left_fields; /* how many fields of each row come before its cells */
    bool has_numbers;   /* some symbol stands for any number, and so each node has a price of its own */
};

static inline uint8_t *sheet_row(const struct sheet *sheet, int32_t y) {
    return sheet->cells + (size_t)y * sheet->stride;
}

/* Where a cell is in the file, or NOWHERE if the maze did not come from text. */
struct place sheet_place(const struct sheet *sheet, int32_t x, int32_t y);
/* The index of a symbol that some cell holds, or -1. */
int sheet_find(const struct sheet *sheet, const char *text);

/* The mark to draw for the start or a goal, which is usually S or E. If a puzzle uses that letter as a key or
 * a door, the mark is @ for the start and NULL for a goal. */
const char *sheet_free_mark(const struct sheet *sheet, enum role role);

/* Stores a row of the ruling's characters, to its full width, and may write ROW_SLACK bytes more. */
void ruling_row(const struct ruling *ruling, int32_t y, uint8_t *characters);

/* The character in the middle of a cell. */
static inline maze_point ruling_middle(const struct ruling *ruling, int32_t x, int32_t y) {
    return (maze_point){ruling->left + x * ruling->across + ruling->across / 2,
                        ruling->top + y * ruling->down + (ruling->down + 1) / 2, 0};
}

/* Where a character of a ruling lies in relation to the cells. */
struct site {
    int32_t x, y;     /* the nearest cell */
    uint32_t side;    /* which outer wall it is in or beyond, as a way; MOVE_COUNT if it is inside */
    bool is_between;  /* it is on a line between two cells */
    bool is_crossing; /* it is where two lines cross */
};

struct site ruling_site(const struct sheet *sheet, int32_t x, int32_t y);
/* Where a character of the ruling is in the file. */
struct place ruling_place(const struct sheet *sheet, int32_t x, int32_t y);

/* Whether a character is an emoji, and so fills two columns of a terminal. Any character of four bytes is
 * taken for one. */
static inline bool is_emoji(const char *text, size_t size) {
    return size == 4 ? (uint8_t)text[0] >= 0xf0
                     : size == 3 && (memcmp(text, "⬛", 3) == 0 || memcmp(text, "⬜", 3) == 0);
}

/* The characters of a drawn path. A star is used only where it cannot be taken for anything else, and a digit
 * under the path is drawn as a superscript, so that the drawing is read back as the same maze. */
#define PATH_STAR "*"
#define PATH_BULLET "•"
#define PATH_TWICE "⁚" /* where a route passes more than once */
#define PATH_EMOJI "🟩"
#define EXPLORED_RING "◦"
/* U+0332 underlines the character before it, which can then share a cell with an underscore. */
#define LOW_LINE "\xcc\xb2"

static inline const char *raised_digit(int digit) {
    static const char raised[][4] = {"¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    assert(digit >= 1 && digit <= 9);
    return raised[digit - 1];
}

#endif

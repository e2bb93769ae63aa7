/* A sheet is the maze as its author wrote it: a rectangle of symbols. Readers work out what the symbols mean;
 * the maze keeps the sheet so that a path can be drawn in the same style. */
#ifndef MAZE_SHEET_H
#define MAZE_SHEET_H

#include "model/grid.h"

enum role {
    ROLE_UNKNOWN,
    ROLE_WALL,
    ROLE_FLOOR,
    ROLE_PATH, /* floor with an earlier path drawn on it */
    ROLE_START,
    ROLE_GOAL
};

enum { SYMBOL_BYTES = 24, MOST_SYMBOLS = 256, SPACE_SYMBOL = 0 };

/* What a character of a line drawing draws: an arm from its middle for each way, N E S W, and these. */
enum {
    DOWN = 1 | 4,
    ACROSS = 2 | 8,
    POST = 16,      /* it belongs where lines cross */
    UNDERLINE = 32, /* an underscore, or a character with one beneath it */
    INSCRIBED = 64  /* neither blank nor a stroke */
};

struct symbol {
    char text[SYMBOL_BYTES];
    size_t count, on_border;
    struct place places[2]; /* where it first appears, and next */
    enum role role;
    double cost;
    bool is_required;
    uint8_t strokes;
};

/* A cell that holds neither of a plain sheet's two symbols. */
struct outlier {
    int32_t x, y;
    uint8_t symbol;
};

enum layout { TILED, WIDE, TABULAR, RULED, HEXADECIMAL };

/* A drawing with lines between its cells. */
struct ruling {
    int32_t width, height;
    uint8_t *characters;             /* indexes into the sheet's symbols */
    int32_t left, top, across, down; /* where the first lines are, and how far apart */
    bool underscored;                /* a cell shares its row with the wall below it */
    bool added_rows, added_columns;  /* every second one is not in the file */
};

struct sheet {
    enum layout layout;
    int32_t width, height;
    /* An index into `symbols` for each cell. A plain sheet has no cells: it is `wall` and `floor` as the
     * grid says, but for its outliers, which are in reading order. */
    uint8_t *cells;
    LIST(struct outlier) outliers;
    LIST(struct symbol) symbols;
    int wall, floor;     /* the main symbol of each kind, or -1 */
    struct place corner; /* of the top left cell */
    bool star_is_free;   /* a path of stars would be read as one */

    struct ruling ruling;  /* RULED */
    uint32_t *lines;       /* of each row, unless they follow one another */
    const char *separator; /* TABULAR, and likewise the rest */
    uint32_t *columns;     /* of each cell */
    double *numbers; /* if not NULL: the cost of each cell whose number has no symbol of its own, or 0 */
};

static inline uint8_t *sheet_row(const struct sheet *sheet, int32_t y) {
    return sheet->cells + (size_t)y * (size_t)sheet->width;
}

struct place sheet_place(const struct sheet *sheet, int32_t x, int32_t y);
/* The index of a symbol that some cell holds, or -1. */
int sheet_find(const struct sheet *sheet, const char *text);

static inline uint8_t *ruling_at(const struct ruling *ruling, int32_t x, int32_t y) {
    return ruling->characters + (size_t)y * (size_t)ruling->width + (size_t)x;
}

/* The character in the middle of a cell. */
static inline maze_point ruling_middle(const struct ruling *ruling, int32_t x, int32_t y) {
    return (maze_point){ruling->left + x * ruling->across + ruling->across / 2,
                        ruling->top + y * ruling->down + (ruling->down + 1) / 2, 0};
}

/* Where a character of a ruling lies. */
struct site {
    int32_t x, y;                 /* the nearest cell */
    uint32_t side;                /* the way to the outer wall that it is in or beyond, or MOVE_COUNT */
    bool is_between, is_crossing; /* on a line between two cells; on two lines */
};

struct site ruling_site(const struct sheet *sheet, int32_t x, int32_t y);
struct place ruling_place(const struct sheet *sheet, int32_t x, int32_t y);

/* Whether a character fills two columns of a terminal. */
static inline bool is_emoji(const char *text, size_t size) {
    return size == 4 ? (uint8_t)text[0] >= 0xf0
                     : size == 3 && (memcmp(text, "⬛", 3) == 0 || memcmp(text, "⬜", 3) == 0);
}

/* What a drawn path is made of. A star is used only where it cannot be taken for anything else, and a cost
 * under the path is raised, so that the drawing reads back as the same maze. */
#define PATH_STAR "*"
#define PATH_BULLET "•"
#define PATH_EMOJI "🟩"
#define EXPLORED_RING "◦"
/* It underlines the character before it, which can then share a cell with an underscore. */
#define LOW_LINE "\xcc\xb2"

static inline const char *raised_digit(int digit) {
    static const char raised[][4] = {"¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    return raised[digit - 1];
}

#endif

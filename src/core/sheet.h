/* A sheet is the maze as its author wrote it: a rectangle of symbols. Readers work out what the symbols mean;
 * the maze keeps the sheet so that a path can be drawn in the same style. */
#ifndef CORE_SHEET_H
#define CORE_SHEET_H

#include "core/grid.h"

enum role {
    ROLE_UNKNOWN,
    ROLE_WALL,
    ROLE_FLOOR,
    ROLE_PATH, /* floor with an earlier path drawn on it */
    ROLE_START,
    ROLE_GOAL
};

enum { SYMBOL_BYTES = 24, MOST_SYMBOLS = 256, SPACE_SYMBOL = 0 };

struct symbol {
    char text[SYMBOL_BYTES];
    size_t count, on_border;
    struct place places[2]; /* where it first appears, and next */
    enum role role;
    double cost;
};

/* A cell that holds neither of a plain sheet's two symbols. */
struct rarity {
    int32_t x, y;
    uint8_t symbol;
};

struct sheet {
    int32_t width, height;
    /* An index into `symbols` for each cell. A plain sheet has no cells: it is `wall` and `floor` as the
     * grid says, but for its rarities, which are in reading order. */
    uint8_t *cells;
    LIST(struct rarity) rarities;
    LIST(struct symbol) symbols;
    int wall, floor;     /* the main symbol of each kind, or -1 */
    struct place corner; /* of the top left cell */
    bool star_is_free;   /* a path of stars would be read as one */
};

static inline uint8_t *sheet_row(const struct sheet *sheet, int32_t y) {
    return sheet->cells + (size_t)y * (size_t)sheet->width;
}

static inline struct place sheet_place(const struct sheet *sheet, int32_t x, int32_t y) {
    return sheet->corner.line
               ? (struct place){sheet->corner.line + (size_t)y, sheet->corner.column + (size_t)x}
               : NOWHERE;
}

/* The index of a symbol that some cell holds, or -1. */
static inline int sheet_find(const struct sheet *sheet, const char *text) {
    for (size_t i = 0; i < sheet->symbols.count; i++)
        if (sheet->symbols.items[i].count && strcmp(sheet->symbols.items[i].text, text) == 0)
            return (int)i;
    return -1;
}

/* What a drawn path is made of. A star is used only where it cannot be taken for anything else, and a cost
 * under the path is raised, so that the drawing reads back as the same maze. */
#define PATH_STAR "*"
#define PATH_BULLET "•"
#define PATH_EMOJI "🟩"

static inline const char *raised_digit(int digit) {
    static const char raised[][4] = {"¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    return raised[digit - 1];
}

#endif

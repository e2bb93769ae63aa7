/* Looking through the symbols of a sheet, while its legend is inferred. A symbol that no cell holds is never
 * found. */
#ifndef READ_SYMBOL_LIST_H
#define READ_SYMBOL_LIST_H

#include "maze/sheet.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): `each` is declared here */
#define EACH_SYMBOL(each, sheet)                                                                             \
    for (struct symbol *each = (sheet)->symbols.items;                                                       \
         each && each < (sheet)->symbols.items + (sheet)->symbols.count; each++)

/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool has_text(const struct symbol *symbol, const char *text) {
    return strcmp(symbol->text, text) == 0;
}

static inline bool is_undecided(const struct symbol *symbol) {
    return symbol->count && symbol->role == ROLE_UNKNOWN;
}

/* These three return NULL if there is no such symbol. */

static inline struct symbol *find_symbol(const struct sheet *sheet, const char *text) {
    const int index = sheet_find(sheet, text);
    return index < 0 ? NULL : &sheet->symbols.items[index];
}

static inline struct symbol *find_undecided(const struct sheet *sheet, const char *text) {
    struct symbol *symbol = find_symbol(sheet, text);
    return symbol && is_undecided(symbol) ? symbol : NULL;
}

static inline struct symbol *commonest(const struct sheet *sheet, enum role role) {
    struct symbol *best = NULL;
    EACH_SYMBOL (symbol, sheet)
        if (symbol->role == role && symbol->count > (best ? best->count : 0))
            best = symbol;
    return best;
}

static inline size_t border_cells(const struct sheet *sheet) {
    const size_t width = (size_t)sheet->width;
    const size_t height = (size_t)sheet->height;
    return MIN(width, height) <= 2 ? width * height : 2 * (width + height) - 4;
}

/* Whether the symbol is in two thirds of the border's cells, as the outer wall would be. */
static inline bool fills_border(const struct sheet *sheet, const struct symbol *symbol) {
    enum { FEWEST = 6 };
    return symbol->on_border >= FEWEST && 3 * symbol->on_border >= 2 * border_cells(sheet);
}

/* Whether one symbol is the outer wall of a maze whose passages are another: it fills the border but for a
 * few openings, and the other fills much of the inside. Open ground with obstacles on it does not look like
 * that. */
static inline bool encloses(const struct sheet *sheet, const struct symbol *wall,
                            const struct symbol *floor) {
    enum { MOST_OPENINGS = 4 };
    const size_t inside = (size_t)sheet->width * (size_t)sheet->height - border_cells(sheet);
    return fills_border(sheet, wall) && wall->on_border + MOST_OPENINGS >= border_cells(sheet) &&
           9 * (wall->count - wall->on_border) <= 5 * inside && floor->count > floor->on_border;
}

/* Gives a symbol a role, if the sheet holds it and it has none yet. */
static inline void assign_role(struct sheet *sheet, const char *text, enum role role) {
    struct symbol *symbol = find_undecided(sheet, text);
    if (symbol)
        symbol->role = role;
}

#endif

#include "maze/sheet.h"

#include "model/space.h"

int compare_outliers(const void *a, const void *b) {
    const struct outlier *first = a;
    const struct outlier *second = b;
    return first->y != second->y ? first->y - second->y : first->x - second->x;
}

int sheet_find(const struct sheet *sheet, const char *text) {
    for (size_t i = 0; i < sheet->symbols.count; i++) {
        const struct symbol *symbol = &sheet->symbols.items[i];
        if (symbol->count && symbol->text[0] == text[0] && strcmp(symbol->text, text) == 0)
            return (int)i;
    }
    return -1;
}

struct place ruling_place(const struct sheet *sheet, int32_t x, int32_t y) {
    return (struct place){sheet->corner.line + ((size_t)y >> sheet->ruling.added_rows),
                          sheet->corner.column + ((size_t)x >> sheet->ruling.added_columns)};
}

void ruling_row(const struct ruling *ruling, int32_t y, uint8_t *characters) {
    const struct packed_row row = row_cursor_read(&(struct row_cursor){&ruling->characters, 0}, (size_t)y);
    row_unpack(row, characters);
    memset(characters + row.size, SPACE_SYMBOL, (size_t)ruling->width - row.size);
}

static struct place place_in_table(const struct sheet *sheet, struct table_line line, size_t field) {
    struct place place = {line.line, line.column + field * line.pitch};
    if (line.pitch || field == 0)
        return place;
    const struct packed_row steps = row_cursor_read(&(struct row_cursor){&sheet->steps, 0}, line.steps);
    for (size_t i = 1; i <= field && place.column; i++)
        place.column = i < steps.size && row_byte(steps, i) ? place.column + row_byte(steps, i) : 0;
    return place;
}

struct place sheet_place(const struct sheet *sheet, int32_t x, int32_t y) {
    if (sheet->layout == TABULAR)
        return place_in_table(sheet, sheet->table_lines[y], sheet->left_fields + (size_t)x);
    if (sheet->layout == RULED && sheet->corner.line) {
        const maze_point middle = ruling_middle(&sheet->ruling, x, y);
        return ruling_place(sheet, middle.x, middle.y);
    }
    if (!sheet->corner.line)
        return NOWHERE;
    return (struct place){sheet->lines ? sheet->lines[y] : sheet->corner.line + (size_t)y,
                          sheet->corner.column + (size_t)x * (sheet->layout == WIDE ? 2 : 1)};
}

struct site ruling_site(const struct sheet *sheet, int32_t x, int32_t y) {
    const struct ruling *ruling = &sheet->ruling;
    const int32_t right = sheet->width * ruling->across;
    const int32_t bottom = sheet->height * ruling->down + ruling->underscored;
    x -= ruling->left;
    y -= ruling->top;
    const bool on_column = x > 0 && x < right && x % ruling->across == 0;
    const bool on_row = y > 0 && y < bottom && y % ruling->down == 0 && !ruling->underscored;
    const bool beside = x <= 0 || x >= right;
    const bool beyond = y <= 0 || y >= bottom;
    const uint32_t side_beside = x <= 0 ? WEST : EAST;
    const uint32_t side_beyond = y <= 0 ? NORTH : SOUTH;
    return (struct site){.x = MIN(MAX(x, 0) / ruling->across, sheet->width - 1),
                         .y = MIN(MAX(y - ruling->underscored, 0) / ruling->down, sheet->height - 1),
                         .side = beside   ? side_beside
                                 : beyond ? side_beyond
                                          : MOVE_COUNT,
                         .is_between = on_column || on_row,
                         .is_crossing =
                             (on_column || x == 0 || x == right) && (on_row || y == 0 || y == bottom)};
}

const char *sheet_free_mark(const struct sheet *sheet, enum role role) {
    const char *const mark = role == ROLE_START ? "S" : "E";
    const char *const key = role == ROLE_START ? "s" : "e";
    for (const struct symbol *symbol = sheet->symbols.items; symbol != LIST_END(&sheet->symbols); symbol++)
        if (symbol->fixture && (strcmp(symbol->text, mark) == 0 || strcmp(symbol->text, key) == 0))
            return role == ROLE_START ? "@" : NULL;
    return mark;
}

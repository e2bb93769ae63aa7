#include "maze/sheet.h"

#include "model/space.h"

int sheet_find(const struct sheet *sheet, const char *text) {
    for (size_t i = 0; i < sheet->symbols.count; i++)
        if (sheet->symbols.items[i].count && strcmp(sheet->symbols.items[i].text, text) == 0)
            return (int)i;
    return -1;
}

struct place ruling_place(const struct sheet *sheet, int32_t x, int32_t y) {
    return (struct place){sheet->corner.line + ((size_t)y >> sheet->ruling.added_rows),
                          sheet->corner.column + ((size_t)x >> sheet->ruling.added_columns)};
}

struct place sheet_place(const struct sheet *sheet, int32_t x, int32_t y) {
    if (sheet->layout == TABULAR)
        return (struct place){sheet->lines[y], sheet->columns[(size_t)y * (size_t)sheet->width + (size_t)x]};
    if (sheet->layout == RULED) {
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
    return (struct site){.x = MIN(MAX(x, 0) / ruling->across, sheet->width - 1),
                         .y = MIN(MAX(y - ruling->underscored, 0) / ruling->down, sheet->height - 1),
                         .side = beside   ? (x <= 0 ? WEST : EAST)
                                 : beyond ? (y <= 0 ? NORTH : SOUTH)
                                          : MOVE_COUNT,
                         .is_between = on_column || on_row,
                         .is_crossing =
                             (on_column || x == 0 || x == right) && (on_row || y == 0 || y == bottom)};
}

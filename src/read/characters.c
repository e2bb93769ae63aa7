#include "read/characters.h"

#include "read/cells.h"
#include "read/frame.h"
#include "read/symbols.h"

bool characters_to_sheet(struct reading *reading) {
    struct sheet *sheet = &reading->maze->sheet;
    const size_t indent = shared_indent(reading);
    size_t width = 0;
    for (size_t y = 0; y < reading->frame.count; y++) {
        const size_t size = count_characters(unindented_row(reading, y, indent));
        width = MAX(width, size);
    }
    if (!cells_begin(reading, width, reading->frame.count))
        return false;
    sheet->corner = (struct place){reading->frame.first + 1, indent + 1};

    /* Interning searches every symbol, so its answers are cached by the character's code. */
    struct {
        uint32_t code;
        int symbol;
    } cache[128] = {{0}};
    for (int32_t y = 0; y < sheet->height; y++) {
        struct line row = unindented_row(reading, (size_t)y, indent);
        uint8_t *cells = sheet_row(sheet, y);
        const size_t line = sheet->lines ? sheet->lines[y] : sheet->corner.line + (size_t)y;
        int32_t x = 0;
        for (; row.size && row.text[0] == ' '; x++)
            take_character(&row);
        reading->padding += (size_t)x;
        for (; row.size; x++) {
            const char *text = row.text;
            uint32_t code = take_character(&row);
            /* In a line drawing, an underlined character is one symbol, which needs its own key. */
            if (RARELY(sheet->layout == RULED && starts_with_word(row, LOW_LINE))) {
                take_character(&row);
                code = ~code;
            }
            const struct place place = {line, sheet->corner.column + (size_t)x};
            const size_t slot = code % COUNT_OF(cache);
            if (RARELY(cache[slot].code != code)) {
                cache[slot].code = code;
                cache[slot].symbol = symbol_intern(reading, text, (size_t)(row.text - text), place);
                if (cache[slot].symbol < 0)
                    return false;
            }
            cells[x] = (uint8_t)cache[slot].symbol;
            symbol_count_use(&sheet->symbols.items[cache[slot].symbol], place);
        }
        reading->padding += width - (size_t)x;
    }
    return true;
}

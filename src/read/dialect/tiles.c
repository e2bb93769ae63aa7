/* The tiles dialect: a character a cell. */
#include "read/reading.h"

size_t shared_indent(const struct reading *reading) {
    size_t indent = SIZE_MAX;
    for (size_t y = 0; y < reading->frame.count; y++) {
        const struct line row = frame_row(reading, y);
        const size_t own = row.size - without_indent(row).size;
        if (row.size && own < indent)
            indent = own;
    }
    return indent;
}

struct line indented_row(const struct reading *reading, size_t y, size_t indent) {
    const struct line row = frame_row(reading, y);
    return row.size ? (struct line){row.text + indent, row.size - indent} : row;
}

bool cut_characters(struct reading *reading) {
    struct sheet *sheet = &reading->maze->sheet;
    const size_t indent = shared_indent(reading);
    size_t width = 0;
    for (size_t y = 0; y < reading->frame.count; y++) {
        const size_t size = count_characters(indented_row(reading, y, indent));
        width = MAX(width, size);
    }
    if (!cells_begin(reading, width, reading->frame.count))
        return false;
    sheet->corner = (struct place){reading->frame.first + 1, indent + 1};

    struct {
        uint32_t code;
        int symbol;
    } recent[128] = {{0}};
    for (int32_t y = 0; y < sheet->height; y++) {
        struct line row = indented_row(reading, (size_t)y, indent);
        uint8_t *cells = sheet_row(sheet, y);
        const size_t line = sheet->lines ? sheet->lines[y] : sheet->corner.line + (size_t)y;
        int32_t x = 0;
        for (; row.size && row.text[0] == ' '; x++)
            take_character(&row);
        reading->padding += (size_t)x;
        for (; row.size; x++) {
            const char *text = row.text;
            uint32_t code = take_character(&row);
            if (RARELY(sheet->layout == RULED && take_word(&row, LOW_LINE)))
                code = ~code;
            const struct place place = {line, sheet->corner.column + (size_t)x};
            const size_t slot = code % COUNT_OF(recent);
            if (RARELY(recent[slot].code != code)) {
                recent[slot].code = code;
                recent[slot].symbol = symbol_index(reading, text, (size_t)(row.text - text), place);
                if (recent[slot].symbol < 0)
                    return false;
            }
            cells[x] = (uint8_t)recent[slot].symbol;
            symbol_note(&sheet->symbols.items[recent[slot].symbol], place);
        }
        reading->padding += width - (size_t)x;
    }
    return true;
}

bool read_tiles(struct reading *reading) {
    static const char hint[] = "these look like floors, which --input=floors reads";
    if (cut_characters(reading) && cells_finish(reading))
        return !looks_like_floors(reading, true) || warn(reading, NOWHERE, "%s", hint);
    const maze_message cause = *reading->error;
    return cause.status == MAZE_BAD_INPUT && looks_like_floors(reading, false) &&
           FAIL_AT(reading->error, cause.place, "%.300s; %s", cause.text, hint);
}

/* The tiles dialect has a character for each cell. The floors dialect has layers of tiles with blank lines
 * between, and its sheet has the rows of each floor in turn. */
#include "read/cells/cells.h"
#include "read/dialect.h"
#include "read/ends.h"
#include "read/text/text.h"

static bool read_tiles(struct reading *reading) {
    return characters_begin_sheet(reading) && histogram_take(reading, reading->characters, true) &&
           cells_make_grid(reading) && ends_find(reading);
}

const struct dialect tiles_dialect = {
    .choice = {"tiles", .summary = "a symbol a cell"},
    .stage = STAGE_ROWS,
    .options = SYMBOL_OPTIONS,
    .is_fallback = true,
    .evidence = "no other dialect fits",
    .read = read_tiles,
};

/* Floors */

/* The rows of the frame that make one floor. */
struct floor_rows {
    size_t first, count;
};

/* Whether a row is a heading such as "Floor 2". A heading has a word, and differs in width from the next
 * row. A word is three letters running with none doubled, since a wall may be XXX. */
static bool is_heading(const struct reading *reading, size_t y) {
    size_t next = y + 1;
    while (next < reading->frame.count && frame_row_is_blank(reading, next))
        next++;
    const struct slice line = frame_row(reading, y);
    size_t letters = 0;
    for (size_t i = 0; i < line.size && letters < 3; i++)
        letters =
            is_letter((uint8_t)line.text[i]) && (!i || line.text[i] != line.text[i - 1]) ? letters + 1 : 0;
    return letters == 3 && next < reading->frame.count &&
           count_characters(line) != count_characters(frame_row(reading, next));
}

/* The floor after `last`, past any blank lines and headings. Its count is 0 if there is none. */
static struct floor_rows next_floor(const struct reading *reading, struct floor_rows last) {
    const size_t rows = reading->frame.count;
    struct floor_rows floor = {last.first + last.count, 0};
    while (floor.first < rows &&
           (frame_row_is_blank(reading, floor.first) || is_heading(reading, floor.first)))
        floor.first++;
    while (floor.first + floor.count < rows && !frame_row_is_blank(reading, floor.first + floor.count))
        floor.count++;
    return floor;
}

static bool is_closed(struct slice row) {
    row = without_indent(row);
    return !memchr(row.text, ' ', row.size);
}

/* Whether the rows fall into floors of one height. With `walled`, each must also have a closed top and
 * bottom row. */
static bool looks_like_floors(const struct reading *reading, bool walled) {
    const struct floor_rows first = next_floor(reading, (struct floor_rows){0, 0});
    size_t floors = 0;
    for (struct floor_rows floor = first; floor.count; floor = next_floor(reading, floor)) {
        if (floor.count != first.count)
            return false;
        if (walled && (floor.count < 3 || !is_closed(frame_row(reading, floor.first)) ||
                       !is_closed(frame_row(reading, floor.first + floor.count - 1))))
            return false;
        floors++;
    }
    return floors > 1;
}

/* Where a space is floor, a flat maze may have blank lines in it. So if the rows can be read as a flat
 * maze, they are in doubt only when each floor has walls of its own. */
static const char *advise_floors(const struct reading *reading, bool was_read) {
    return frame_has_blank_row(reading) && looks_like_floors(reading, was_read)
               ? "these look like floors, which --input=floors reads"
               : NULL;
}

/* Copies the rows of all the floors, without the blank lines and headings, and notes the line of each. */
static bool gather_floors(struct reading *reading, struct packed_rows *rows) {
    const struct frame *frame = &reading->frame;
    struct sheet *sheet = &reading->maze->sheet;
    const struct floor_rows first = next_floor(reading, (struct floor_rows){0, 0});
    sheet->lines = pool_alloc(&reading->maze->pool, frame->count, sizeof *sheet->lines);
    for (struct floor_rows floor = first; sheet->lines && floor.count; floor = next_floor(reading, floor)) {
        if (floor.count != first.count)
            return FAIL_AT(reading->error, line_start(frame->first + floor.first + 1),
                           "this floor has %zu rows, but the first has %zu", floor.count, first.count);
        for (size_t y = floor.first; y < floor.first + floor.count; y++) {
            const struct slice row = frame_row(reading, y);
            sheet->lines[rows->rows] = (uint32_t)(frame->first + y + 1);
            if (!packed_rows_add(rows, (const uint8_t *)row.text, row.size))
                return false;
        }
        reading->floors++;
    }
    return sheet->lines != NULL;
}

static bool read_floors(struct reading *reading) {
    struct packed_rows rows = {.pool = &reading->maze->pool};
    if (!gather_floors(reading, &rows))
        return false;
    text_replace(reading, rows);
    reading->frame = (struct frame){.count = rows.rows};
    return characters_load(reading) && read_tiles(reading);
}

const struct dialect floors_dialect = {
    .choice = {"floors", .summary = "layers of tiles, with blank lines between", .traits = TRAIT(FLOORS)},
    .stage = STAGE_ROWS,
    .options = SYMBOL_OPTIONS,
    .read = read_floors,
    .advise = advise_floors,
};

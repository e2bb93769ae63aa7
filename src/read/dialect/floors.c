/* The floors dialect: layers of tiles, with blank lines between. The sheet has the rows of each in turn. */
#include "read/cells/cells.h"
#include "read/census.h"
#include "read/characters.h"
#include "read/dialect.h"
#include "read/ends.h"
#include "read/frame.h"

/* The rows of the frame that make one floor. */
struct layer {
    size_t first, count;
};

/* A heading such as "Floor 2" has a word, and differs in width from the next row. A word is three letters
 * running with none doubled, since a wall may be XXX. */
static bool is_heading(const struct reading *reading, size_t y) {
    size_t next = y + 1;
    while (next < reading->frame.count && !frame_row_size(reading, next))
        next++;
    const struct slice line = frame_row(reading, y);
    size_t letters = 0;
    for (size_t i = 0; i < line.size && letters < 3; i++)
        letters =
            is_letter((uint8_t)line.text[i]) && (!i || line.text[i] != line.text[i - 1]) ? letters + 1 : 0;
    return letters == 3 && next < reading->frame.count &&
           count_characters(line) != count_characters(frame_row(reading, next));
}

/* The layer after `last`, past any blank lines and headings. Its count is 0 if there is none. */
static struct layer next_layer(const struct reading *reading, struct layer last) {
    const size_t rows = reading->frame.count;
    struct layer layer = {last.first + last.count, 0};
    while (layer.first < rows && (!frame_row_size(reading, layer.first) || is_heading(reading, layer.first)))
        layer.first++;
    while (layer.first + layer.count < rows && frame_row_size(reading, layer.first + layer.count))
        layer.count++;
    return layer;
}

static bool is_closed(struct slice row) {
    row = without_indent(row);
    return !memchr(row.text, ' ', row.size);
}

/* Whether the rows fall into layers of one height; and, if `walled`, each is closed above and below. */
static bool looks_like_floors(const struct reading *reading, bool walled) {
    const struct layer first = next_layer(reading, (struct layer){0, 0});
    size_t floors = 0;
    for (struct layer layer = first; layer.count; layer = next_layer(reading, layer)) {
        if (layer.count != first.count)
            return false;
        if (walled && (layer.count < 3 || !is_closed(frame_row(reading, layer.first)) ||
                       !is_closed(frame_row(reading, layer.first + layer.count - 1))))
            return false;
        floors++;
    }
    return floors > 1;
}

/* Where space is floor, a flat maze may have blank lines in it. So if the rows did make a flat maze, only
 * layers that each have their own walls put it in doubt. */
static const char *advise_floors(const struct reading *reading, bool was_read) {
    return frame_has_blank_row(reading) && looks_like_floors(reading, was_read)
               ? "these look like floors, which --input=floors reads"
               : NULL;
}

/* The rows are taken off the text, without the blank lines and headings, and become the frame of a new one.
 */
static bool gather_layers(struct reading *reading, struct packed_rows *rows) {
    const struct frame *frame = &reading->frame;
    struct sheet *sheet = &reading->maze->sheet;
    const struct layer first = next_layer(reading, (struct layer){0, 0});
    sheet->lines = pool_alloc(&reading->maze->pool, frame->count, sizeof *sheet->lines);
    for (struct layer layer = first; sheet->lines && layer.count; layer = next_layer(reading, layer)) {
        if (layer.count != first.count)
            return FAIL_AT(reading->error, ((struct place){frame->first + layer.first + 1, 1}),
                           "this floor has %zu rows, but the first has %zu", layer.count, first.count);
        for (size_t y = layer.first; y < layer.first + layer.count; y++) {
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
    if (!gather_layers(reading, &rows))
        return false;
    text_replace(reading, rows);
    reading->frame = (struct frame){.count = rows.rows};
    return characters_load(reading) && characters_begin_sheet(reading) &&
           census_take(reading, reading->characters, true) && cells_make_grid(reading) && ends_find(reading);
}

const struct dialect floors_dialect = {
    .choice = {"floors", .summary = "layers of tiles, with blank lines between", .traits = TRAIT(FLOORS)},
    .stage = STAGE_ROWS,
    .options = SYMBOL_OPTIONS,
    .read = read_floors,
    .advise = advise_floors,
};

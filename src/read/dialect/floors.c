/* The floors dialect: layers of tiles, with blank lines between. The sheet has the rows of each in turn. */
#include "read/cells.h"
#include "read/characters.h"
#include "read/dialect.h"
#include "read/ends.h"
#include "read/frame.h"

/* The rows of the frame that make one floor. */
struct layer {
    size_t first, count;
};

/* A heading such as "Floor 2" has a word, and differs in width from the row below. A word is three letters
 * running with none doubled, since a wall may be XXX. */
static bool is_heading(struct line line, struct line below) {
    size_t letters = 0;
    for (size_t i = 0; i < line.size && letters < 3; i++)
        letters =
            is_letter((uint8_t)line.text[i]) && (!i || line.text[i] != line.text[i - 1]) ? letters + 1 : 0;
    return letters == 3 && count_characters(line) != count_characters(below);
}

/* The layer after `last`, past any blank lines and headings. Its count is 0 if there is none. */
static struct layer next_layer(const struct reading *reading, struct layer last) {
    const size_t rows = reading->frame.count;
    struct layer layer = {last.first + last.count, 0};
    while (layer.first < rows &&
           (!frame_row(reading, layer.first).size ||
            (layer.first + 1 < rows &&
             is_heading(frame_row(reading, layer.first), frame_row(reading, layer.first + 1)))))
        layer.first++;
    while (layer.first + layer.count < rows && frame_row(reading, layer.first + layer.count).size)
        layer.count++;
    return layer;
}

static bool is_closed(struct line row) {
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
 * layers that each have their own walls are worth a warning. */
static const char *advise_floors(const struct reading *reading, bool was_read) {
    return looks_like_floors(reading, was_read) ? "these look like floors, which --input=floors reads" : NULL;
}

static bool read_floors(struct reading *reading) {
    struct frame *frame = &reading->frame;
    struct sheet *sheet = &reading->maze->sheet;
    sheet->lines = pool_alloc(&reading->maze->pool, frame->count, sizeof *sheet->lines);
    if (!sheet->lines)
        return false;
    /* The rows move up over the blank lines and headings, and the sheet remembers where each came from. */
    const struct layer first = next_layer(reading, (struct layer){0, 0});
    size_t rows = 0;
    for (struct layer layer = first; layer.count; layer = next_layer(reading, layer)) {
        if (layer.count != first.count)
            return FAIL_AT(reading->error, ((struct place){frame->first + layer.first + 1, 1}),
                           "this floor has %zu rows, but the first has %zu", layer.count, first.count);
        for (size_t y = layer.first; y < layer.first + layer.count; y++, rows++) {
            sheet->lines[rows] = (uint32_t)(frame->first + y + 1);
            reading->lines.items[frame->first + rows] = frame_row(reading, y);
        }
        reading->floors++;
    }
    *frame = (struct frame){.first = frame->first, .count = rows};
    return characters_to_sheet(reading) && cells_make_grid(reading) && ends_find(reading);
}

const struct dialect floors_dialect = {
    .choice = {"floors", .summary = "layers of tiles, with blank lines between", .traits = TRAIT(FLOORS)},
    .stage = STAGE_ROWS,
    .options = SYMBOL_OPTIONS,
    .read = read_floors,
    .advise = advise_floors,
};

#include "read/in_place.h"

#include "read/cells.h"
#include "read/frame.h"
#include "read/symbols.h"

/* Where a row is in the source's buffer. Unlike a pointer, this stays right if the buffer moves. */
struct span {
    size_t first, size;
};

struct translation {
    struct reading *reading;
    const struct kernels *kernels;
    /* One more than each character's symbol. It is 0 until the symbol has all the places that it keeps. */
    uint8_t table[256];
    size_t counts[MOST_SYMBOLS];
};

/* Blank rows may lie between floors, and the advice about those needs the text after the maze is read. */
bool fits_in_place(const struct reading *reading) {
    for (size_t y = 0; y < reading->frame.count; y++)
        if (frame_row(reading, y).size == 0)
            return false;
    return reading->ascii_from <= reading->frame.first;
}

/* Turns the characters of a row into symbols, and counts them. Its leading spaces are only padding. */
static bool translate_row(struct translation *translation, int32_t y, uint8_t *row, size_t size) {
    struct reading *reading = translation->reading;
    struct sheet *sheet = &reading->maze->sheet;
    size_t first = 0;
    for (; row[first] == ' '; first++)
        row[first] = SPACE_SYMBOL;
    assert(first < size); /* a line has no trailing blanks */
    reading->padding += first + (size_t)sheet->width - size;
    for (size_t x = first; x < size; x++) {
        x += translation->kernels->translate(row + x, size - x, translation->table, row + x);
        if (x == size)
            break;
        const struct place place = sheet_place(sheet, (int32_t)x, y);
        const int index = symbol_intern(reading, (const char *)row + x, 1, place);
        if (index < 0)
            return false;
        struct symbol *symbol = &sheet->symbols.items[index];
        symbol_count_use(symbol, place);
        if (symbol->count == COUNT_OF(symbol->places))
            translation->table[row[x]] = (uint8_t)(index + 1);
        row[x] = (uint8_t)index;
    }
    translation->kernels->tally(row + first, size - first, sheet->symbols.count, translation->counts);
    return true;
}

static bool translate_rows(struct reading *reading, const struct span *rows) {
    struct sheet *sheet = &reading->maze->sheet;
    uint8_t *text = (uint8_t *)reading->source.buffer.items;
    struct translation translation = {.reading = reading, .kernels = machine_kernels()};
    for (int32_t y = 0; y < sheet->height; y++)
        if (!translate_row(&translation, y, text + rows[y].first, rows[y].size))
            return false;
    for (size_t i = 0; i < sheet->symbols.count; i++)
        sheet->symbols.items[i].count = translation.counts[i];
    return true;
}

/* Moves each row to its nodes, and puts spaces in all the others. A row can only land on rows that go the
 * same way as it does, so those that go back are moved in order, and the rest in reverse. */
static void move_rows(const struct grid *grid, const struct span *rows, uint8_t *bytes) {
    for (int32_t y = 0; y < grid->height; y++)
        if (grid_node_xy(grid, 0, y) < rows[y].first)
            memmove(bytes + grid_node_xy(grid, 0, y), bytes + rows[y].first, rows[y].size);
    for (int32_t y = grid->height; y--;)
        if (grid_node_xy(grid, 0, y) > rows[y].first)
            memmove(bytes + grid_node_xy(grid, 0, y), bytes + rows[y].first, rows[y].size);
    size_t filled = 0;
    for (int32_t y = 0; y < grid->height; y++) {
        memset(bytes + filled, SPACE_SYMBOL, grid_node_xy(grid, 0, y) - filled);
        filled = grid_node_xy(grid, 0, y) + rows[y].size;
    }
    memset(bytes + filled, SPACE_SYMBOL, grid->nodes - filled);
}

bool sheet_in_place(struct reading *reading) {
    maze *m = reading->maze;
    struct source *source = &reading->source;
    assert(source->pool == &m->pool && m->sheet.layout == TILED);
    struct span *rows = pool_zeroed(&reading->scratch, reading->frame.count, sizeof *rows);
    if (!rows)
        return false;
    const size_t indent = shared_indent(reading);
    size_t width = 0;
    for (size_t y = 0; y < reading->frame.count; y++) {
        const struct line row = unindented_row(reading, y, indent);
        rows[y] = (struct span){(size_t)(row.text - source->buffer.items), row.size};
        width = MAX(width, row.size);
    }
    if (!cells_lay_out(reading, width, reading->frame.count))
        return false;
    m->sheet.corner = (struct place){reading->frame.first + 1, indent + 1};
    reading->lines.count = reading->frame.count = 0;
    if (!translate_rows(reading, rows))
        return false;
    uint8_t *nodes = pool_resize(&m->pool, source->buffer.items, MAX(source->buffer.count, m->grid.nodes), 1);
    if (!nodes)
        return false;
    *source = (struct source){.pool = source->pool, .ended = true};
    move_rows(&m->grid, rows, nodes);
    m->sheet.cells = nodes + m->grid.origin;
    return true;
}

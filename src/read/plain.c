/* This must give just the maze that the general stages would. So whenever the input turns out to be anything
 * else, even a mistake, the rows so far are spelt out again from the bitmap and put back for those stages. */
#include "read/plain.h"

#include "read/ends.h"
#include "read/legend.h"
#include "read/notes.h"
#include "read/plain_rows.h"
#include "read/symbols.h"

enum {
    MOST_BLANK_TAIL = 4096,         /* how far past the last row to look for the end of the input */
    MOST_BYTES_TO_RECOUNT = 1 << 26 /* how much text is worth putting back once it is over --max-cells */
};

/* Counts the cells of each symbol on one side of the maze. Outliers count as the first symbol. */
static void count_side(const struct plain *plain, size_t x, size_t y, bool across, size_t counts[2]) {
    const size_t length = across ? plain->width : plain->height;
    counts[0] = counts[1] = 0;
    for (size_t i = 0; i < length; i++)
        counts[bit_at(row_bits(plain, across ? y : i), across ? i : x)]++;
}

/* Lists and counts the symbols on the sheet, and stores the indexes of the two main ones. It also returns
 * false, without having failed, if one side is all spaces, which the general stages would trim. */
static bool list_symbols(struct plain *plain, int indexes[2]) {
    struct reading *reading = plain->reading;
    struct sheet *sheet = &reading->maze->sheet;
    plain->failed = true;
    if (symbol_intern(reading, " ", 1, NOWHERE) != SPACE_SYMBOL)
        return false;
    for (size_t i = 0; i < 2; i++) {
        indexes[i] = symbol_intern(reading, (const char *)&plain->symbols[i], 1, NOWHERE);
        if (indexes[i] < 0)
            return false;
    }
    for (size_t i = 0; i < plain->outliers.count; i++) {
        struct outlier outlier = plain->outliers.items[i];
        const int index = symbol_intern(reading, (const char *)&outlier.symbol, 1, NOWHERE);
        outlier.symbol = (uint8_t)index;
        if (index < 0 || !LIST_PUSH(&reading->maze->pool, &sheet->outliers, outlier))
            return false;
        symbol_count_use(&sheet->symbols.items[index], sheet_place(sheet, outlier.x, outlier.y));
    }
    plain->failed = false;

    struct symbol *symbols = sheet->symbols.items;
    const size_t ones =
        (size_t)plain->kernels->count(row_bits(plain, 0), plain->height * plain->row_bytes / 8 + 1);
    symbols[indexes[0]].count = plain->width * plain->height - ones - plain->outliers.count;
    symbols[indexes[1]].count += ones;
    for (size_t side = 0; side < 4; side++) {
        size_t counts[2];
        count_side(plain, side % 2 * (plain->width - 1), side % 2 * (plain->height - 1), side < 2, counts);
        if ((indexes[0] == SPACE_SYMBOL && !counts[1]) || (indexes[1] == SPACE_SYMBOL && !counts[0]))
            return false;
        symbols[indexes[0]].on_border += counts[0];
        symbols[indexes[1]].on_border += counts[1];
    }
    return true;
}

static bool is_wall_floor_and_marks(const struct sheet *sheet, const int indexes[2]) {
    for (size_t i = 0; i < sheet->outliers.count; i++) {
        const struct symbol *symbol = &sheet->symbols.items[sheet->outliers.items[i].symbol];
        if (symbol->role < ROLE_PATH || symbol->cost != 1)
            return false;
    }
    for (size_t i = 0; i < 2; i++)
        if (indexes[i] != sheet->wall && indexes[i] != sheet->floor)
            return false;
    return sheet->floor >= 0;
}

static bool become_grid(struct plain *plain, const int indexes[2]) {
    struct reading *reading = plain->reading;
    maze *m = reading->maze;
    if (!grid_lay_out(&m->grid, plain->width, plain->height, reading->error))
        return false;
    assert(m->grid.stride == 8 * plain->row_bytes);
    m->grid.bits = plain->bitmap.items + GRID_SLACK;
    /* In a grid a set bit is floor, so the bits are inverted if the floor was the first symbol seen. */
    for (size_t y = 0; y < plain->height && indexes[0] == m->sheet.floor; y++) {
        uint8_t *bits = row_bits(plain, y);
        for (size_t i = 0, count = plain->row_bytes; i < count; i++)
            bits[i] = (uint8_t)~bits[i];
        bits[plain->row_bytes - 1] &= (uint8_t)low_bits(plain->width % 8);
    }
    for (size_t i = 0; i < m->sheet.outliers.count; i++) {
        const struct outlier outlier = m->sheet.outliers.items[i];
        const node_id node = grid_node_xy(&m->grid, outlier.x, outlier.y);
        set_bit(m->grid.bits, node);
        if (!ends_add_mark(reading, m->sheet.symbols.items[outlier.symbol].role, node))
            return false;
    }
    return ends_find(reading);
}

/* With space for floor, only a maze that is walled at its corners is sure to have no margin. */
static bool may_have_margin(const struct plain *plain, const struct sheet *sheet, const int indexes[2]) {
    for (size_t corner = 0; corner < 4 && sheet->floor == SPACE_SYMBOL; corner++) {
        const uint8_t *row = row_bits(plain, corner / 2 * (plain->height - 1));
        if (indexes[bit_at(row, corner % 2 * (plain->width - 1))] == SPACE_SYMBOL)
            return true;
    }
    return false;
}

/* With space for floor, symbols that come in pairs may be two characters a cell. A maze of that kind may
 * still have a row with a typo, and a row for each outlier, that is not all pairs. */
static bool may_be_wide(const struct plain *plain, const struct sheet *sheet) {
    size_t unpaired = 0;
    for (size_t y = 0; y < plain->height && sheet->floor == SPACE_SYMBOL; y++) {
        const uint8_t *row = row_bits(plain, y);
        size_t i = 0;
        while (i < plain->width / 8 && !((row[i] ^ row[i] >> 1) & EVEN_BITS))
            i++;
        unpaired += i < plain->width / 8;
        if (unpaired > 1 + plain->outliers.count)
            return false;
    }
    return sheet->floor == SPACE_SYMBOL;
}

bool stream_plain(struct reading *reading, bool *done) {
    struct plain plain = {.reading = reading, .kernels = machine_kernels()};
    struct source *source = &reading->source;
    bool promising = false;
    if (!plain_begin(&plain, &promising))
        return false;
    if (!promising)
        return true;
    /* Text that is over the limit is put back, since in another dialect it may have fewer cells. */
    while (plain.height < MOST_LINES && plain_take_row(&plain))
        if (!check_cell_count(reading, plain.width, plain.height))
            return (uint64_t)plain.width * plain.height <= MOST_BYTES_TO_RECOUNT && plain_put_back(&plain);
    if (plain.failed || !source_want(source, MOST_BLANK_TAIL))
        return false;

    if (plain.height == MOST_LINES && source_size(source))
        return FAIL(reading->error, MAZE_OVER_LIMIT, "the text is over the limit of %d lines", MOST_LINES);

    bool is_whole = source->ended && plain.height;
    for (size_t i = 0; i < source_size(source) && is_whole; i++)
        is_whole = is_line_end((uint8_t)source_bytes(source)[i]);
    if (!is_whole)
        return plain_put_back(&plain);

    /* A grid has rows of wall above and below it. */
    memset(plain.bitmap.items, 0, GRID_SLACK + WALL_ROWS * plain.row_bytes);
    memset(row_bits(&plain, plain.height), 0, WALL_ROWS * plain.row_bytes + GRID_SLACK);
    struct sheet *sheet = &reading->maze->sheet;
    *sheet = (struct sheet){.width = (int32_t)plain.width, .height = (int32_t)plain.height, .corner = {1, 1}};
    int indexes[2] = {0, 0};
    if (!list_symbols(&plain, indexes))
        return !plain.failed && plain_put_back(&plain);
    if (!legend_infer(reading))
        return reading->error->status == MAZE_BAD_INPUT && plain_put_back(&plain);
    if (reading->maze->warnings.count || !is_wall_floor_and_marks(sheet, indexes) ||
        may_have_margin(&plain, sheet, indexes) ||
        (reading->options->dialect == AUTO_DIALECT && may_be_wide(&plain, sheet)))
        return plain_put_back(&plain);
    *done = true;
    return become_grid(&plain, indexes);
}

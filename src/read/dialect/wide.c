/* The wide dialect has two characters for each cell, so that cells look square in a terminal. An emoji
 * fills two columns, and is a cell by itself. */
#include "read/cells/cells.h"
#include "read/cells/symbols.h"
#include "read/dialect.h"
#include "read/ends.h"
#include "read/text/text.h"

enum { BLOCK_CELLS = 256, NO_CELL = -1 };

/* The state for pairing the characters of a row into cells. */
struct pairing {
    const struct reading *reading;
    struct row_cursor cursor;
    bool has_emoji;
    uint8_t wall;
    /* The latest pair of different characters, and their cell. Most such pairs are the floor and a space. */
    uint8_t last_pair[2];
    int last_cell;
    uint8_t characters[8 + 2 * BLOCK_CELLS + ROW_SLACK]; /* a block, from a multiple of 8 on */
};

static const char *text_of(const struct pairing *pairing, uint8_t code) {
    return pairing->reading->characters.charset->characters[code];
}

static enum wall_rank rank_of(const struct pairing *pairing, uint8_t code) {
    return symbol_wall_rank(text_of(pairing, code));
}

static bool is_two_columns(const struct pairing *pairing, uint8_t code) {
    return is_emoji(text_of(pairing, code), strlen(text_of(pairing, code)));
}

static bool is_mark(const struct pairing *pairing, uint8_t code) {
    const char *text = text_of(pairing, code);
    return symbol_usual_role(text) >= ROLE_START || strcmp(text, "B") == 0 ||
           (code != pairing->wall && symbol_is_placed(pairing->reading->options, text));
}

static bool is_like_wall(const struct pairing *pairing, uint8_t code) {
    return rank_of(pairing, code) > RANK_STAR && !is_mark(pairing, code);
}

/* The first character of the top row that could be a wall, or else a space. */
static uint8_t find_wall(struct pairing *pairing) {
    const struct packed_row top = row_cursor_read(&pairing->cursor, pairing->reading->characters.first);
    for (size_t x = 0; x < top.size; x++)
        if (rank_of(pairing, row_byte(top, x)) >= RANK_ROUND)
            return row_byte(top, x);
    return ' ';
}

static struct pairing pairing_for(const struct reading *reading) {
    struct pairing pairing = {reading, .cursor = {reading->characters.store, 0}};
    for (size_t code = 0; code < 256 && reading->lines->ascii_from; code++)
        pairing.has_emoji |= is_two_columns(&pairing, (uint8_t)code);
    pairing.wall = find_wall(&pairing);
    return pairing;
}

/* The code of the cell that two different characters make, or NO_CELL. They make one if either is a space,
 * or if a mark shares its cell with a drawn path. */
static int cell_of(const struct pairing *pairing, uint8_t first, uint8_t second) {
    if (is_like_wall(pairing, first) || is_like_wall(pairing, second) || is_two_columns(pairing, second) ||
        (is_mark(pairing, first) && is_mark(pairing, second)))
        return NO_CELL;
    const uint8_t cell = first == ' ' || is_mark(pairing, second) ? second : first;
    const bool fits =
        is_mark(pairing, cell) || ((first == ' ' || second == ' ') && rank_of(pairing, cell) < RANK_ROUND);
    return fits ? cell : NO_CELL;
}

static int cached_cell_of(struct pairing *pairing, const uint8_t pair[2]) {
    if (memcmp(pairing->last_pair, pair, sizeof pairing->last_pair) != 0) {
        memcpy(pairing->last_pair, pair, sizeof pairing->last_pair);
        pairing->last_cell = cell_of(pairing, pair[0], pair[1]);
    }
    return pairing->last_cell;
}

/* Stores the cells of the characters from `*x` on, up to a block of them, and moves *x past them. A cell is a
 * character twice, a pair that cell_of accepts, or an emoji. Returns how many there are; 0 at a bad pair. */
static size_t take_block(struct pairing *pairing, struct packed_row row, size_t *x, uint8_t *restrict cells) {
    const size_t skipped = *x % 8;
    const size_t size = MIN(row.size - *x, 2 * BLOCK_CELLS);
    uint8_t *restrict characters = pairing->characters + skipped;
    row_unpack_part(row, *x - skipped, skipped + size, pairing->characters);
    characters[size] = ' '; /* a space at the end of the row has been stripped */
    /* In most blocks every pair is one character twice. The second loop is for the other blocks. */
    uint8_t difference = pairing->has_emoji;
    for (size_t i = 0; i < (size + 1) / 2; i++) {
        cells[i] = characters[2 * i];
        difference |= characters[2 * i] ^ characters[2 * i + 1];
    }
    size_t count = difference ? 0 : (size + 1) / 2;
    size_t at = 2 * count;
    for (const size_t end = size - (*x + size < row.size); at < end && count < BLOCK_CELLS; count++) {
        const uint8_t *pair = characters + at;
        const bool is_alone = pairing->has_emoji && is_two_columns(pairing, pair[0]);
        const int cell = is_alone || pair[0] == pair[1] ? pair[0] : cached_cell_of(pairing, pair);
        if (cell == NO_CELL)
            break;
        cells[count] = (uint8_t)cell;
        at += is_alone ? 1 : 2;
    }
    *x += at;
    return count;
}

struct paired_row {
    bool is_paired; /* every cell is one that take_block accepts */
    size_t cells, walls, floor_runs;
};

/* Checks that a row is in pairs, and counts its cells. Unless `is_counted`, walls and runs of floor are
 * counted only until there are two of each, which is enough to tell a row of a maze. */
static struct paired_row pair_row(struct pairing *pairing, size_t y, uint8_t wall, bool is_counted) {
    const struct packed_row row = row_cursor_read(&pairing->cursor, pairing->reading->characters.first + y);
    struct paired_row paired = {.is_paired = true};
    uint8_t cells[BLOCK_CELLS];
    bool in_wall = true;
    for (size_t x = 0; x < row.size && paired.is_paired;) {
        const size_t count = take_block(pairing, row, &x, cells);
        for (size_t i = 0; i < count && (is_counted || MIN(paired.walls, paired.floor_runs) < 2); i++) {
            paired.walls += cells[i] == wall;
            paired.floor_runs += in_wall && cells[i] != wall;
            in_wall = cells[i] == wall;
        }
        paired.is_paired = count > 0;
        paired.cells += count + !paired.is_paired;
    }
    return paired;
}

/* Whether a row has a space, or a star where a drawn path may have covered one. */
static bool has_space(const struct pairing *pairing, struct packed_row row) {
    for (size_t x = 0; x < row.size; x++)
        if (row_byte(row, x) == ' ' || text_of(pairing, row_byte(row, x))[0] == '*')
            return true;
    return false;
}

/* A wide maze is in pairs throughout, has walls round it, and has space for floor. */
static bool is_wide(const struct reading *reading) {
    /* Rows with inner walls are unlikely to pair up by chance. After this many, a row that does not pair
     * up is taken for a typo. */
    enum { CONVINCING_ROWS = 4 };
    const struct coded_rows rows = reading->characters;
    if (rows.count < 3 || rows.charset->overflow.line)
        return false;
    struct pairing pairing = pairing_for(reading);
    const uint8_t wall = pairing.wall;
    size_t unpaired = 0;
    size_t with_inner_walls = 0;
    size_t side_walls = 0;
    bool has_floor = false;
    for (size_t y = 0; y < rows.count && unpaired <= 1 && wall != ' '; y++) {
        const bool is_outer = y == 0 || y == rows.count - 1;
        const struct paired_row paired = pair_row(&pairing, y, wall, is_outer);
        if (is_outer && paired.is_paired && 2 * paired.walls <= paired.cells)
            return false;
        unpaired += !paired.is_paired;
        with_inner_walls += paired.is_paired && paired.floor_runs >= 2;
        side_walls += MIN(paired.walls, 2);
        has_floor = has_floor || ((paired.floor_runs || !paired.is_paired) &&
                                  has_space(&pairing, row_cursor_read(&pairing.cursor, rows.first + y)));
    }
    return has_floor && side_walls > rows.count &&
           (unpaired == 0 || (unpaired == 1 && with_inner_walls >= CONVINCING_ROWS));
}

static bool read_wide(struct reading *reading) {
    if (!characters_begin_sheet(reading))
        return false;
    const struct coded_rows rows = reading->characters;
    struct sheet *sheet = &reading->maze->sheet;
    struct packed_rows *store = &reading->cell_store;
    struct pairing pairing = pairing_for(reading);
    uint8_t *cells = pool_alloc(&reading->scratch, rows.width + ROW_SLACK, 1);
    sheet->layout = WIDE;
    if (!cells)
        return false;
    for (size_t y = 0; y < rows.count; y++) {
        const struct packed_row row = row_cursor_read(&pairing.cursor, rows.first + y);
        size_t count = 0;
        for (size_t x = 0, more = 0; x < row.size; count += more) {
            more = take_block(&pairing, row, &x, cells + count);
            if (more == 0)
                return FAIL_AT(reading->error, sheet_place(sheet, (int32_t)count, (int32_t)y),
                               "cells are two characters wide, but these two differ; "
                               "if cells are one wide, use --input=tiles");
        }
        if (!packed_rows_add(store, cells, count))
            return false;
    }
    return histogram_take(reading, (struct coded_rows){store, 0, store->rows, store->longest, rows.charset},
                          false) &&
           cells_make_grid(reading) && ends_find(reading);
}

const struct dialect wide_dialect = {
    .choice = {"wide", .summary = "two characters a cell"},
    .stage = STAGE_ROWS,
    .options = SYMBOL_OPTIONS,
    .recognise = is_wide,
    .telltale_bytes = " *",
    .evidence = "its walls and spaces come in pairs",
    .read = read_wide,
};

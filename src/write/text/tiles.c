/* The tiles format: the maze as it was understood, written with # . S E and digits. */
#include "base/kernels/kernels.h"
#include "write/text/text.h"

#include <math.h>

/* Whether a symbol has a meaning in a puzzle, such as a key, a portal or an item. */
static bool is_of_puzzle(const struct symbol *symbol) {
    return symbol->fixture || symbol->uses & ~IS_REQUIRED;
}

/* Fails unless every cost in the maze can be written as one digit. */
static bool check_prices(maze_writer *writer, const maze *m) {
    const bool goes_by_cells = m->sheet.has_numbers || m->differs_from_sheet;
    for (node_id node = 0; goes_by_cells && node < m->drawn.nodes; node++) {
        const double price = grid_is_open(&m->drawn, node) ? grid_price(&m->drawn, node) : 1;
        if (price > 9 || price != floor(price))
            return FAIL(&writer->error, MAZE_BAD_OPTION, "the tiles format has only the costs 1 to 9");
    }
    for (size_t i = 0; !goes_by_cells && i < m->sheet.symbols.count; i++) {
        const struct symbol *symbol = &m->sheet.symbols.items[i];
        if (symbol->count && symbol->role >= ROLE_FLOOR &&
            (symbol->cost > 9 || symbol->cost != floor(symbol->cost)))
            return FAIL(&writer->error, MAZE_BAD_OPTION,
                        "the tiles format has only the costs 1 to 9, and '%s' costs %g", symbol->text,
                        symbol->cost);
    }
    return true;
}

/* Where walls lie between cells, each wall becomes a tile of its own, and so does each corner. This function
 * writes the row of tiles above a row of cells, and the next function writes the row through them. */
static void write_walls_above(struct out *out, const struct grid *grid, int32_t y) {
    const node_id first = grid_node_xy(grid, 0, y);
    for (node_id node = first; node < first + (node_id)grid->width; node++) {
        out_char(out, '#');
        out_char(out, bit_at(grid->south, node - grid->stride) ? '.' : '#');
    }
    out_text(out, "#\n");
}

static void write_cells_and_walls(struct out *out, const struct grid *grid, int32_t y, const uint8_t *cells) {
    const node_id first = grid_node_xy(grid, 0, y);
    for (node_id node = first; node < first + (node_id)grid->width; node++) {
        out_char(out, bit_at(grid->east, node - 1) ? '.' : '#');
        out_char(out, (char)cells[node - first]);
    }
    out_text(out, "#\n");
}

/* A puzzle's symbols are kept, so that the same options can read the output. This fails unless each is a
 * single byte that does not mean wall or floor. */
static bool check_symbols(maze_writer *writer, const struct sheet *sheet, bool *has_any) {
    for (const struct symbol *symbol = sheet->symbols.items; symbol != LIST_END(&sheet->symbols); symbol++) {
        if (!is_of_puzzle(symbol))
            continue;
        *has_any = true;
        if (symbol->text[1] || strchr("#.", symbol->text[0]))
            return FAIL(&writer->error, MAZE_BAD_OPTION,
                        "the tiles format cannot hold the puzzle's symbol '%s'", symbol->text);
    }
    return true;
}

/* Puts a puzzle's symbols back into a row of tiles. */
static void keep_symbols(const maze *m, node_id first, uint8_t *row) {
    for (int32_t x = 0; x < m->grid.width; x++) {
        const struct symbol *symbol = &m->sheet.symbols.items[symbol_of_node(m, first + (node_id)x)];
        if (is_of_puzzle(symbol) && is_drawn_open(m, first + (node_id)x))
            row[x] = (uint8_t)symbol->text[0];
    }
}

static bool write_tiles(maze_writer *writer, const struct report *report) {
    const maze *m = report->maze;
    const struct grid *grid = &m->grid;
    uint8_t *goals = grid_new_bitmap(grid, &writer->scratch);
    uint8_t *row = pool_alloc(&writer->scratch, (size_t)grid->width + 32, 1); /* spell writes 32 at a time */
    bool has_symbols = false;
    if (!goals || !row || !check_prices(writer, m) || !check_symbols(writer, &m->sheet, &has_symbols))
        return false;
    const bool marks_ends = marks_lose_nothing(m, m->start, m->goals.items, m->goals.count);
    for (size_t i = 0; marks_ends && sheet_free_mark(&m->sheet, ROLE_GOAL) && i < m->goals.count; i++)
        if (is_open_node(m, m->goals.items[i]))
            set_bit(goals, m->goals.items[i]);

    write_heading(writer);
    for (int32_t y = 0; y < m->sheet.height && !writer->out.failed; y++) {
        separate_floors(writer, m, y);
        const node_id first = grid_row(grid, y);
        const uint32_t width = (uint32_t)grid->width;
        machine_kernels()->spell(grid->bits + first / 8, goals + first / 8, width / 32 + 1,
                                 (const uint8_t *)"#.EE", row);
        for (uint32_t x = 0; m->drawn.prices && x < width; x++)
            if (row[x] == '.' && grid_price(&m->drawn, first + x) != 1)
                row[x] = (uint8_t)('0' + (int)grid_price(&m->drawn, first + x));
        if (marks_ends && m->start >= first && m->start < first + width && is_open_node(m, m->start))
            row[m->start - first] = (uint8_t)*sheet_free_mark(&m->sheet, ROLE_START);
        if (has_symbols)
            keep_symbols(m, first, row);
        row[width] = '\n';
        if (grid->east) {
            write_walls_above(&writer->out, grid, y);
            write_cells_and_walls(&writer->out, grid, y, row);
        } else {
            out_bytes(&writer->out, row, width + 1);
        }
    }
    if (grid->east)
        write_walls_above(&writer->out, grid, grid->height);
    return true;
}

const struct format tiles_format = {
    .choice = {"tiles", .summary = "the maze as it was understood, unsolved", .traits = TRAIT(UNSOLVED)},
    .write = write_tiles,
    .needs_grid = true,
};

/* The maze format: the maze in its own symbols with the path drawn in, such that it reads back as the same
 * maze. Any earlier path, and any mark that was overruled, is erased. */
#include "write/comparison.h"
#include "write/drawing_rows.h"
#include "write/drawing_ruled.h"
#include "write/phrases.h"

/* The digits of eight cells, from one whose node is a multiple of 8. */
static uint64_t hex_digits(const struct grid *grid, node_id first) {
    const uint8_t *east = grid->east + first / 8;
    const uint8_t *south = grid->south + first / 8;
    const uint64_t walls =
        ~(spread_flags(*(south - grid->stride / 8)) << NORTH | spread_flags(*east) << EAST |
          spread_flags(*south) << SOUTH | spread_flags((uint8_t)word_from_west(east)) << WEST) &
        15 * EACH_BYTE;
    const uint64_t is_letter = (walls + 6 * EACH_BYTE) >> 4 & EACH_BYTE;
    return walls + '0' * EACH_BYTE + ('A' - '0' - 10) * is_letter;
}

/* A hex digit has a bit for each wall of its cell, and no room for a path. The dialect gives the start, the
 * goal and the moves on lines of their own instead. */
static bool write_hex(maze_writer *writer, const maze *m, const struct result *result) {
    if (writer->shows_explored || result->has_all_paths)
        return FAIL(&writer->error, MAZE_BAD_OPTION,
                    "hex digits cannot show --%s; use -o FILE.png or --animate",
                    writer->shows_explored ? "explored" : "all-paths");
    struct out *out = &writer->out;
    for (int32_t y = 0; y < m->grid.height; y++) {
        for (int32_t x = 0; x < m->grid.width; x += 8) {
            store_word((uint8_t *)out_reserve(out, 8), hex_digits(&m->grid, grid_node_xy(&m->grid, x, y)));
            out->used += (size_t)MIN(m->grid.width - x, 8);
        }
        out_char(out, '\n');
    }
    out_char(out, '\n');
    out_point(out, m, point_of_node(m, result->path.start));
    out_char(out, '\n');
    out_point(out, m, point_of_node(m, result_goal(result)));
    out_char(out, '\n');
    out_moves(out, result);
    return true;
}

static bool write_drawing(maze_writer *writer, const struct report *report) {
    const enum layout layout = report->maze->sheet.layout;
    if (report->maze->differs_from_sheet && (layout == RULED || layout == HEXADECIMAL))
        return FAIL(&writer->error, MAZE_BAD_OPTION,
                    "an edited maze with walls between its cells cannot be drawn in its own symbols; use "
                    "tiles or a picture");
    write_heading(writer);
    if (layout == HEXADECIMAL)
        return write_hex(writer, report->maze, report->result);
    struct drawing drawing;
    if (!drawing_begin(&drawing, writer, report))
        return false;
    return layout == RULED ? draw_ruled(&drawing) : draw_rows(&drawing);
}

const struct format drawing_format = {
    .choice = {"maze", .summary = "the maze in its own symbols, with the path drawn in",
               .traits = PATH_TRAITS | TRAIT(ALL_PATHS) | TRAIT(WAYPOINTS) | TRAIT(EXPLORED) |
                         TRAIT(COMPARISON) | TRAIT(ANALYSIS) | TRAIT(QUERIES)},
    .write = write_drawing,
    .needs_grid = true,
    .write_comparison = write_comparison_table,
};

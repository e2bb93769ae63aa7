#include "read/lines/micromouse.h"

#include "read/ends.h"
#include "read/reading.h"

static bool has_round_posts(const struct sheet *sheet) {
    for (size_t i = 0; i < sheet->symbols.count; i++)
        if (sheet->symbols.items[i].strokes == POST && sheet->symbols.items[i].text[0] == 'o')
            return true;
    return false;
}

/* By the rules it is a closed square, of 16 cells or of 32, with no wall inside its goal. Smaller ones are
 * used for practice, and those are told by their round posts. */
static bool is_micromouse_maze(const struct reading *reading, node_id centre) {
    const struct grid *grid = &reading->maze->grid;
    const bool has_open_centre = bit_at(grid->east, centre) && bit_at(grid->south, centre) &&
                                 bit_at(grid->south, centre + 1) && bit_at(grid->east, centre + grid->stride);
    return grid->width == grid->height && grid->width % 2 == 0 && reading->drawn_openings.count == 0 &&
           (has_round_posts(&reading->maze->sheet)
                ? has_open_centre || grid->width >= 16
                : has_open_centre && (grid->width == 16 || grid->width == 32));
}

bool micromouse_find_ends(struct reading *reading) {
    enum { LEAST_SIDE = 4 };
    const struct grid *grid = &reading->maze->grid;
    const bool lacks_start = !reading->starts.count && !reading->options->start.text;
    const bool lacks_goal = !reading->goals.count && !reading->options->goals.count &&
                            !reading->maze->required.count &&
                            !puzzle_has_things_to_collect(&reading->maze->puzzle);
    if (MIN(grid->width, grid->height) < LEAST_SIDE || !(lacks_start || lacks_goal) ||
        reading->frame.coordinates_line)
        return true;
    const node_id centre = grid_node_xy(grid, grid->width / 2 - 1, grid->height / 2 - 1);
    const node_id start = grid_node_xy(grid, 0, grid->height - 1);
    const node_id goals[] = {centre, centre + 1, centre + grid->stride, centre + grid->stride + 1};
    if (!is_micromouse_maze(reading, centre) || !grid_is_open(grid, start) || !grid_is_open(grid, centre))
        return true;
    for (size_t i = 0; lacks_goal && i < COUNT_OF(goals); i++)
        if (grid_is_open(grid, goals[i]) && !ends_add_mark(reading, ROLE_GOAL, goals[i]))
            return false;
    return (!lacks_start || ends_add_mark(reading, ROLE_START, start)) &&
           warn(reading, NOWHERE,
                "this is taken for a micromouse maze, so the route runs%s%s; --start and --goal give others",
                lacks_start ? " from the bottom left" : "", lacks_goal ? " to the centre" : "");
}

/* Where a maze with thin walls has its ends if nothing marks them: at the openings in its border, or where a
 * micromouse has them. */
#include "read/ends.h"
#include "read/walls/walls.h"

bool border_add_openings(struct reading *reading, way_id side, const uint8_t *is_walled, size_t *open) {
    const struct grid *grid = &reading->maze->grid;
    const bool is_horizontal = side == NORTH || side == SOUTH;
    const uint32_t count = (uint32_t)(is_horizontal ? grid->width : grid->height);
    const uint32_t step = is_horizontal ? 1 : grid->stride;
    const node_id first =
        grid_node_xy(grid, side == EAST ? grid->width - 1 : 0, side == SOUTH ? grid->height - 1 : 0);
    *open = 0;
    /* The loop goes one past the end of the side, so that an opening which reaches the corner is closed. */
    for (uint32_t i = 0, run = 0; i <= count; i++) {
        const bool is_open = i < count && !bit_at(is_walled, i);
        if (!is_open && run &&
            !LIST_PUSH(&reading->scratch, &reading->drawn_openings,
                       ((struct opening){first + (i - run) * step, step, run})))
            return false;
        run = is_open ? run + 1 : 0;
        *open += is_open;
    }
    return true;
}

/* By the contest's rules the maze is a closed square, 16 or 32 cells a side, with no wall inside its goal.
 * Smaller mazes are used for practice, and those are told by how they are written. */
static bool is_micromouse_maze(const struct reading *reading, node_id centre, bool is_in_style) {
    const struct grid *grid = &reading->maze->grid;
    const bool has_open_centre = bit_at(grid->east, centre) && bit_at(grid->south, centre) &&
                                 bit_at(grid->south, centre + 1) && bit_at(grid->east, centre + grid->stride);
    return grid->width == grid->height && grid->width % 2 == 0 && reading->drawn_openings.count == 0 &&
           (is_in_style ? has_open_centre || grid->width >= 16
                        : has_open_centre && (grid->width == 16 || grid->width == 32));
}

bool micromouse_add_ends(struct reading *reading, node_id start, bool is_in_style) {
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
    const char *from =
        start == grid_node_xy(grid, 0, grid->height - 1) ? " from the bottom left" : " from the first cell";
    const node_id goals[] = {centre, centre + 1, centre + grid->stride, centre + grid->stride + 1};
    if (!is_micromouse_maze(reading, centre, is_in_style) || !grid_is_open(grid, start) ||
        !grid_is_open(grid, centre))
        return true;
    for (size_t i = 0; lacks_goal && i < COUNT_OF(goals); i++)
        if (grid_is_open(grid, goals[i]) && !ends_add_mark(reading, ROLE_GOAL, goals[i]))
            return false;
    return (!lacks_start || ends_add_mark(reading, ROLE_START, start)) &&
           warn(reading, NOWHERE,
                "this is taken for a micromouse maze, so the route runs%s%s; --start and --goal give others",
                lacks_start ? from : "", lacks_goal ? " to the centre" : "");
}

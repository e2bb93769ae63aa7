#include "read/lines/passages.h"

#include "read/lines/sides.h"
#include "read/reading.h"

/* Lists the openings in one side of the outer wall, given a bit for each of its cells that is walled. */
static bool find_openings(struct reading *reading, way_id side, const uint8_t *is_walled) {
    static const char *const names[] = {"top", "right", "bottom", "left"};
    const struct grid *grid = &reading->maze->grid;
    const bool is_horizontal = side == NORTH || side == SOUTH;
    const uint32_t count = (uint32_t)(is_horizontal ? grid->width : grid->height);
    const uint32_t step = is_horizontal ? 1 : grid->stride;
    const node_id first =
        grid_node_xy(grid, side == EAST ? grid->width - 1 : 0, side == SOUTH ? grid->height - 1 : 0);
    size_t open = 0;
    /* The loop goes one past the end of the side, so that an opening which reaches the corner is closed. */
    for (uint32_t i = 0, run = 0; i <= count; i++) {
        const bool is_open = i < count && !bit_at(is_walled, i);
        if (!is_open && run &&
            !LIST_PUSH(&reading->scratch, &reading->drawn_openings,
                       ((struct opening){first + (i - run) * step, step, run})))
            return false;
        run = is_open ? run + 1 : 0;
        open += is_open;
    }
    if (open > 2 && 2 * open > count && reading->options->dialect == AUTO_DIALECT)
        doubt(reading, reading->maze->sheet.corner,
              "the %s of the drawing is mostly open, as if part of it were missing; if it is whole, say "
              "--input=lines",
              names[side]);
    return true;
}

/* A bit for each wall that runs that way from the crossings of a line. */
static const uint8_t *walls_from(struct sides *sides, int32_t line, way_id way) {
    sides_find(sides, sides->sheet->ruling.top + line * sides->sheet->ruling.down, way, false);
    sides_gather(sides);
    return sides->drawn;
}

bool passages_open(struct reading *reading) {
    struct grid *grid = &reading->maze->grid;
    const size_t row_bytes = grid->stride / 8;
    uint8_t *west = pool_zeroed(&reading->scratch, (size_t)grid->height / 8 + 1, 1);
    uint8_t *east = pool_zeroed(&reading->scratch, (size_t)grid->height / 8 + 1, 1);
    struct sides sides;
    if (!west || !east || !sides_begin(&sides, reading) || !grid_add_thin_walls(grid, &reading->maze->pool))
        return false;
    /* There is a passage between each two open neighbours that have no wall drawn between them. */
    for (int32_t y = 0; y < grid->height; y++) {
        const size_t first = grid_node_xy(grid, 0, y) / 8;
        const uint8_t *open = grid->bits + first;
        const uint8_t *walls = walls_from(&sides, y, SOUTH);
        west[y / 8] |= (uint8_t)(bit_at(walls, 0) << y % 8);
        east[y / 8] |= (uint8_t)(bit_at(walls, (size_t)grid->width) << y % 8);
        for (size_t i = 0; i < row_bytes; i++) {
            const int entered = (open[i] & ~walls[i]) | (open[i + 1] & ~walls[i + 1])
                                                            << 8; /* from the west */
            grid->east[first + i] = open[i] & (uint8_t)(entered >> 1);
        }
        walls = walls_from(&sides, y + 1, EAST);
        for (size_t i = 0; i < row_bytes; i++)
            grid->south[first + i] = open[i] & open[i + row_bytes] & (uint8_t)~walls[i];
    }
    return find_openings(reading, NORTH, walls_from(&sides, 0, EAST)) && find_openings(reading, EAST, east) &&
           find_openings(reading, SOUTH, walls_from(&sides, grid->height, EAST)) &&
           find_openings(reading, WEST, west);
}

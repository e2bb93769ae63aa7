/* Makes a maze of the walls of its cells. Such a file has no room for a path, so the sheet becomes a line
 * drawing of the maze, just as if the lines dialect had read one. */
#include "base/kernels/kernels.h"
#include "read/cells/cells.h"
#include "read/cells/symbols.h"
#include "read/ends.h"
#include "read/walls/walls.h"

/* Passages */

bool walls_begin_grid(struct reading *reading, size_t width, size_t height, const char *floor) {
    return cells_begin_plain(reading, width, height, "#", floor) &&
           grid_add_thin_walls(&reading->maze->grid, &reading->maze->pool);
}

bool refuse_disagreement(const struct reading *reading, struct place place, way_id way, const char *advice) {
    return FAIL_AT(reading->error, place, "this cell and the one %s disagree about the wall between them%s",
                   way == WEST ? "before it" : "above it", advice);
}

/* Given the walls of eight cells, returns a bit for each cell that has no wall on that side. */
static uint8_t open_toward(uint64_t cells, way_id way) {
    return gather_flags(~cells >> way & EACH_BYTE);
}

bool walls_take_row(struct reading *reading, size_t y, const uint8_t *cells, struct place first) {
    const struct grid *grid = &reading->maze->grid;
    const size_t width = (size_t)grid->width;
    for (size_t x = 0, byte = grid_node_xy(grid, 0, (int32_t)y) / 8; x < width; x += 8, byte++) {
        const uint64_t eight = load_word(cells + x);
        const uint8_t inside = (uint8_t)low_bits(width - x);
        grid->bits[byte] = inside;
        grid->east[byte] = open_toward(eight, EAST) & (uint8_t)low_bits(width - x - 1);
        grid->south[byte] = y + 1 < (size_t)grid->height ? open_toward(eight, SOUTH) & inside : 0;
        const unsigned from_west = (unsigned)grid->east[byte] << 1 | grid->east[byte - 1] >> 7;
        const unsigned west_differs = (open_toward(eight, WEST) ^ from_west) & inside & (x ? 0xffU : 0xfeU);
        const unsigned north_differs =
            y ? (open_toward(eight, NORTH) ^ grid->south[byte - grid->stride / 8]) & inside : 0;
        if (west_differs | north_differs) {
            const unsigned bit = lowest_bit(west_differs | north_differs);
            return refuse_disagreement(reading, (struct place){first.line, first.column + x + bit},
                                       west_differs >> bit & 1 ? WEST : NORTH, "");
        }
    }
    return true;
}

/* Putting north at the top */

/* The way in the maze that a way in the file's layout is. */
static way_id turned_way(const struct cell_walls *walls, way_id way) {
    return walls->has_compass ? walls->fit.order[way] : way;
}

static struct cell_index turned_cell(const struct cell_walls *walls, struct cell_index at) {
    const way_id along = turned_way(walls, EAST);
    const way_id down = turned_way(walls, SOUTH);
    const int32_t x = along == EAST || along == SOUTH ? at.x : (int32_t)walls->width - 1 - at.x;
    const int32_t y = down == EAST || down == SOUTH ? at.y : (int32_t)walls->height - 1 - at.y;
    return MOVES[along].dx ? (struct cell_index){x, y} : (struct cell_index){y, x};
}

/* Stores the walls of each cell of the maze, which is `width` wide. A border that is not closed has no
 * entrances to show, so it gets a wall all round. */
static void turn_cells(const struct cell_walls *walls, size_t width, uint8_t *cells) {
    uint8_t turned[ALL_SIDES + 1] = {0};
    for (unsigned found = 0; found <= ALL_SIDES; found++)
        for (way_id way = NORTH; way <= WEST; way++)
            turned[found] |= (uint8_t)((found >> way & 1) << turned_way(walls, way));
    for (size_t y = 0; y < walls->height; y++) {
        for (size_t x = 0; x < walls->width; x++) {
            const struct cell_index at = turned_cell(walls, (struct cell_index){(int32_t)x, (int32_t)y});
            const unsigned added = walls->fit.is_closed ? 0 : outer_sides(walls, x, y);
            cells[(size_t)at.y * width + (size_t)at.x] =
                turned[walls_of_cell(walls, &walls->fit, x, y) | added];
        }
    }
}

/* The drawing */

enum { CELL_COLUMNS = 4, CELL_ROWS = 2 };

static int intern_stroke(struct reading *reading, const char *text, uint8_t strokes) {
    const int index = symbol_intern(reading, text, 1, NOWHERE);
    if (index >= 0)
        reading->maze->sheet.symbols.items[index].strokes = strokes;
    return index;
}

static bool draw_ruling(struct reading *reading, const uint8_t *cells) {
    struct sheet *sheet = &reading->maze->sheet;
    const size_t width = (size_t)sheet->width;
    const size_t size = CELL_COLUMNS * width + 1;
    const int post = intern_stroke(reading, "+", POST);
    const int across = intern_stroke(reading, "-", ACROSS);
    const int down = intern_stroke(reading, "|", DOWN);
    uint8_t *line = pool_zeroed(&reading->scratch, size + ROW_SLACK, 1);
    if (post < 0 || across < 0 || down < 0 || !line)
        return false;
    sheet->layout = RULED;
    sheet->star_is_free = true;
    sheet->ruling = (struct ruling){(int32_t)size,
                                    CELL_ROWS * sheet->height + 1,
                                    {.pool = &reading->maze->pool},
                                    .across = CELL_COLUMNS,
                                    .down = CELL_ROWS};
    for (int32_t y = 0; y < sheet->ruling.height; y++) {
        const uint8_t *row = cells + (size_t)MIN(y / CELL_ROWS, sheet->height - 1) * width;
        const way_id way = y + 1 < sheet->ruling.height ? NORTH : SOUTH;
        const bool is_between = y % CELL_ROWS == 0;
        for (size_t x = 0; x < width; x++) {
            memset(line + CELL_COLUMNS * x, is_between && row[x] >> way & 1 ? across : SPACE_SYMBOL,
                   CELL_COLUMNS);
            line[CELL_COLUMNS * x] = (uint8_t)(is_between ? post : row[x] >> WEST & 1 ? down : SPACE_SYMBOL);
        }
        line[size - 1] = (uint8_t)(is_between ? post : row[width - 1] >> EAST & 1 ? down : SPACE_SYMBOL);
        if (!packed_rows_add(&sheet->ruling.characters, line, size))
            return false;
    }
    return true;
}

/* The ends */

static bool find_openings(struct reading *reading, const uint8_t *cells, way_id side) {
    const size_t width = (size_t)reading->maze->grid.width;
    const size_t height = (size_t)reading->maze->grid.height;
    const bool is_horizontal = side == NORTH || side == SOUTH;
    const size_t count = is_horizontal ? width : height;
    const uint8_t *first = cells + (side == EAST ? width - 1 : side == SOUTH ? (height - 1) * width : 0);
    uint8_t *is_walled = pool_zeroed(&reading->scratch, count / 8 + 1, 1);
    size_t open = 0;
    for (size_t i = 0; is_walled && i < count; i++)
        if (first[is_horizontal ? i : i * width] >> side & 1)
            set_bit(is_walled, i);
    return is_walled && border_add_openings(reading, side, is_walled, &open);
}

static node_id node_of_cell(const struct reading *reading, struct cell_index cell) {
    const struct cell_index at = turned_cell(reading->walls, cell);
    return grid_node_xy(&reading->maze->grid, at.x, at.y);
}

static bool take_stated_end(struct reading *reading, struct stated_end end, enum role role) {
    const bool is_overruled =
        role == ROLE_START ? reading->options->start.text != NULL : reading->options->goals.count > 0;
    if (!end.place.line || is_overruled)
        return true;
    const char *noun = role == ROLE_START ? "start" : "goal";
    if (end.is_unclear || (size_t)end.at.x >= reading->walls->width ||
        (size_t)end.at.y >= reading->walls->height)
        return FAIL_AT(reading->error, end.place,
                       "the file does not give the %s as one cell of the maze; give --%s=X,Y", noun, noun);
    return ends_add_mark(reading, role, node_of_cell(reading, end.at));
}

static bool find_ends(struct reading *reading) {
    const struct cell_walls *walls = reading->walls;
    if (walls->needs_an_end && !reading->options->start.text && !reading->options->goals.count) {
        if (!ends_take_given(reading))
            return false;
        message_set(&reading->maze->no_ends, MAZE_BAD_INPUT, NOWHERE,
                    "this file has no start or goal; give --start=X,Y and --goal=X,Y, or only "
                    "--start=bottom-left for a micromouse's run to the centre");
        return true;
    }
    return take_stated_end(reading, walls->ends[0], ROLE_START) &&
           take_stated_end(reading, walls->ends[1], ROLE_GOAL) &&
           (!walls->is_micromouse ||
            micromouse_add_ends(reading, node_of_cell(reading, (struct cell_index){0, 0}), true)) &&
           ends_find(reading);
}

/* The maze */

bool walls_keep(struct reading *reading, const struct cell_walls *walls) {
    reading->walls = pool_alloc(&reading->scratch, 1, sizeof *walls);
    if (reading->walls)
        *reading->walls = *walls;
    return reading->walls != NULL;
}

bool walls_make_maze(struct reading *reading) {
    const struct cell_walls *walls = reading->walls;
    const bool is_transposed = MOVES[turned_way(walls, EAST)].dx == 0;
    const size_t width = is_transposed ? walls->height : walls->width;
    const size_t height = is_transposed ? walls->width : walls->height;
    /* The drawing must be one that could be read back. */
    if (width >= MOST_LINE_BYTES / CELL_COLUMNS || height >= MOST_LINES / CELL_ROWS)
        return FAIL(reading->error, MAZE_OVER_LIMIT, "a maze of %zux%zu cells is too long to be drawn", width,
                    height);
    if (!walls_check_fit(reading, walls))
        return false;
    reading->maze->sheet = (struct sheet){0}; /* it may have been a table's */
    uint8_t *cells = pool_zeroed(&reading->scratch, width * height + sizeof(uint64_t), 1);
    if (!cells || !walls_begin_grid(reading, width, height, " "))
        return false;
    turn_cells(walls, width, cells);
    for (size_t y = 0; y < height; y++)
        if (!walls_take_row(reading, y, cells + y * width, NOWHERE))
            return false;
    for (way_id side = NORTH; side <= WEST; side++)
        if (!find_openings(reading, cells, side))
            return false;
    return draw_ruling(reading, cells) && find_ends(reading);
}

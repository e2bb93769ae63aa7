/* Cells are taken to be as large as the drawing allows: every vertical wall and post must lie on a line
 * between cells, and no wall may stop half way along a cell. */
#include "read/lines/ruling.h"

#include "read/symbols.h"

#define TRY_TILES "; if each character is a cell, use --input=tiles and --walls"

/* The columns, or the rows, in which a wall or a post has been seen. */
struct axis {
    int32_t first, last;
    int32_t step; /* the greatest common divisor of the distances between them; 0 until there are two */
    bool any;
};

static int32_t common_divisor(int32_t a, int32_t b) {
    while (b) {
        const int32_t rest = a % b;
        a = b;
        b = rest;
    }
    return MAX(a, -a);
}

static void note_line(struct axis *axis, int32_t at) {
    if (!axis->any)
        *axis = (struct axis){at, at, 0, true};
    if (axis->step == 0 || (at - axis->first) % axis->step)
        axis->step = common_divisor(axis->step, at - axis->first);
    axis->first = MIN(axis->first, at);
    axis->last = MAX(axis->last, at);
}

static struct place place_at(const struct sheet *sheet, int32_t x, int32_t y) {
    return (struct place){sheet->corner.line + (size_t)y, sheet->corner.column + (size_t)x};
}

/* How many of the characters along one side of a cell are wall, and how many blank. */
struct side {
    int32_t drawn, blank;
};

static struct side side_from(const struct sheet *sheet, int32_t x, int32_t y, way_id way) {
    const struct ruling *ruling = &sheet->ruling;
    const struct move move = MOVES[way];
    const int32_t length = way == EAST ? ruling->across : ruling->down;
    /* At a pitch of 1 nothing lies between two posts. They are joined if each has an arm toward the other. */
    if (length == 1 && !ruling->underscored) {
        const bool joined =
            strokes_at(sheet, x, y) >> way & strokes_at(sheet, x + move.dx, y + move.dy) >> opposite(way) & 1;
        return (struct side){joined, !joined};
    }
    struct side side = {0, 0};
    const unsigned wall = way == SOUTH ? DOWN : ACROSS | UNDERLINE;
    for (int32_t i = 1; i < length + (ruling->underscored && way == SOUTH); i++) {
        const unsigned strokes = strokes_at(sheet, x + i * move.dx, y + i * move.dy);
        side.drawn += (strokes & wall) != 0;
        side.blank += strokes == 0;
    }
    return side;
}

bool ruling_has_wall(const struct sheet *sheet, int32_t column, int32_t row, way_id way) {
    const struct ruling *ruling = &sheet->ruling;
    return side_from(sheet, ruling->left + column * ruling->across, ruling->top + row * ruling->down, way)
        .drawn;
}

/* The first inner wall that stops half way along a cell at the present pitch, or NOWHERE. The outer wall
 * is not checked, since an opening may be of any size. */
static struct place find_broken_wall(const struct sheet *sheet, const struct axis *along,
                                     const struct axis *other, way_id way) {
    const int32_t length = way == EAST ? sheet->ruling.across : sheet->ruling.down;
    for (int32_t line = other->first + other->step; line < other->last; line += other->step) {
        for (int32_t at = along->first; at < along->last; at += length) {
            const struct side side =
                way == EAST ? side_from(sheet, at, line, way) : side_from(sheet, line, at, way);
            if (side.drawn && side.blank)
                return way == EAST ? place_at(sheet, at + 1, line) : place_at(sheet, line, at + 1);
        }
    }
    return NOWHERE;
}

/* Sets the pitch along one axis to the largest, down to `least`, that leaves no wall broken. */
static bool choose_pitch(struct reading *reading, const struct axis *along, const struct axis *other,
                         way_id way, int32_t least) {
    struct sheet *sheet = &reading->maze->sheet;
    int32_t *pitch = way == EAST ? &sheet->ruling.across : &sheet->ruling.down;
    assert(least > 0 && along->step > 0 && other->step > 0);
    /* If only the two outer walls were seen, the largest pitch would make the whole maze one cell across.
     * The usual pitch of 2 is likelier, if it fits. */
    *pitch = 2;
    if (least <= 2 && along->step == along->last - along->first && along->step % 2 == 0 &&
        !find_broken_wall(sheet, along, other, way).line)
        return true;
    struct place broken = NOWHERE;
    for (*pitch = along->step; *pitch >= least; --*pitch) {
        if (along->step % *pitch)
            continue;
        broken = find_broken_wall(sheet, along, other, way);
        if (!broken.line)
            return true;
    }
    return FAIL_AT(reading->error, broken, "this wall stops half way along a cell" TRY_TILES);
}

/* One wall that a typo has shifted would shrink the pitch of the whole drawing. So the pitch is worked out
 * again from only the columns in which much is drawn, and a wall that is off those lines is an error.
 * `counts` has the vertical walls and posts of each column. */
static bool check_alignment(struct reading *reading, const int32_t *counts, const struct axis *columns,
                            bool has_posts) {
    const struct sheet *sheet = &reading->maze->sheet;
    const struct ruling *ruling = &sheet->ruling;
    int32_t most = 0;
    for (int32_t x = 0; x < ruling->width; x++)
        most = MAX(most, counts[x]);
    struct axis usual = {0};
    for (int32_t x = 0; x < ruling->width; x++)
        if (has_posts ? 3 * counts[x] > most : counts[x] > 1)
            note_line(&usual, x);
    for (int32_t y = 0; y < ruling->height && usual.step > 1; y++)
        for (int32_t x = 0; x < ruling->width; x++)
            if (strokes_at(sheet, x, y) & (DOWN | POST) &&
                (x < usual.first || x > usual.last || (x - usual.first) % usual.step))
                return FAIL_AT(reading->error, place_at(sheet, x, y),
                               "this wall is out of line with the others" TRY_TILES);
    return columns->step > 1 || FAIL_AT(reading->error, sheet->corner,
                                        "the walls of this drawing leave no room for cells" TRY_TILES);
}

/* The drawing's own symbol for those strokes, or else a new one with the text `otherwise`; -1 on failure. */
static int stroke_symbol(struct reading *reading, unsigned strokes, const char *otherwise) {
    struct sheet *sheet = &reading->maze->sheet;
    for (size_t i = 0; i < sheet->symbols.count; i++)
        if (sheet->symbols.items[i].strokes == strokes)
            return (int)i;
    const int index = symbol_intern(reading, otherwise, strlen(otherwise), NOWHERE);
    if (index >= 0)
        sheet->symbols.items[index].strokes = (uint8_t)strokes;
    return index;
}

/* Puts a new column (EAST) or row (SOUTH) between each two, and carries the walls across it. */
static bool stretch(struct reading *reading, way_id way) {
    struct sheet *sheet = &reading->maze->sheet;
    const struct move move = MOVES[way];
    struct ruling wider = sheet->ruling;
    wider.width += move.dx * (wider.width - 1);
    wider.height += move.dy * (wider.height - 1);
    wider.left *= 1 + move.dx;
    wider.top *= 1 + move.dy;
    wider.across *= 1 + move.dx;
    wider.down *= 1 + move.dy;
    wider.added_columns |= move.dx;
    wider.added_rows |= move.dy;
    const int stroke = way == EAST ? stroke_symbol(reading, ACROSS, "─") : stroke_symbol(reading, DOWN, "│");
    if (stroke < 0)
        return false;
    wider.characters = pool_zeroed(&reading->maze->pool, (size_t)wider.width, (size_t)wider.height);
    if (!wider.characters)
        return false;
    for (int32_t y = 0; y < sheet->ruling.height; y++) {
        for (int32_t x = 0; x < sheet->ruling.width; x++) {
            *ruling_at(&wider, x * (1 + move.dx), y * (1 + move.dy)) = *ruling_at(&sheet->ruling, x, y);
            if (side_from(sheet, x, y, way).drawn)
                *ruling_at(&wider, x * (1 + move.dx) + move.dx, y * (1 + move.dy) + move.dy) =
                    (uint8_t)stroke;
        }
    }
    pool_release(&reading->maze->pool, sheet->ruling.characters);
    sheet->ruling = wider;
    return true;
}

/* Posts such as + are drawn at every crossing, so they fix the pitch. Only box drawing can have a pitch of 1,
 * because only its characters say which ways they join. */
static int32_t least_pitch(const struct axis *axis, bool has_posts, bool is_box) {
    if (has_posts)
        return axis->step;
    return is_box ? 1 : 2;
}

bool ruling_find(struct reading *reading) {
    struct sheet *sheet = &reading->maze->sheet;
    struct ruling *ruling = &sheet->ruling;
    struct axis columns = {0};
    struct axis rows = {0};
    int32_t *counts = pool_zeroed(&reading->scratch, (size_t)ruling->width, sizeof *counts);
    if (!counts)
        return false;
    bool has_posts = false;
    bool is_box = false;
    unsigned seen = 0;
    for (int32_t y = 0; y < ruling->height; y++) {
        for (int32_t x = 0; x < ruling->width; x++) {
            const unsigned strokes = strokes_at(sheet, x, y);
            if (strokes & (DOWN | POST)) {
                if (counts[x] == 0)
                    note_line(&columns, x);
                counts[x]++;
            }
            if (strokes & (ACROSS | POST | UNDERLINE) && (!rows.any || rows.last != y))
                note_line(&rows, y);
            has_posts |= strokes == POST;
            is_box |= strokes & POST && strokes != POST;
            seen |= strokes;
        }
    }
    ruling->underscored = seen & UNDERLINE && !(seen & ACROSS);
    if (!columns.step || !rows.step)
        return FAIL_AT(reading->error, sheet->corner, "the lines of this drawing enclose no cells" TRY_TILES);
    if (!is_box && (has_posts || columns.step == 1) && !check_alignment(reading, counts, &columns, has_posts))
        return false;
    if (ruling->underscored)
        rows.step = 1;

    if (rows.step == 1 && !is_box && !ruling->underscored)
        return FAIL_AT(reading->error, sheet->corner,
                       "rows of walls and rows of cells do not take turns" TRY_TILES);
    ruling->left = columns.first;
    ruling->top = rows.first;
    ruling->across = columns.step;
    ruling->down = rows.step;
    if (!choose_pitch(reading, &columns, &rows, EAST, least_pitch(&columns, has_posts, is_box)))
        return false;
    if (rows.step > 1 &&
        !choose_pitch(reading, &rows, &columns, SOUTH, least_pitch(&rows, has_posts, is_box)))
        return false;
    sheet->width = (columns.last - columns.first) / ruling->across;
    sheet->height = (rows.last - rows.first) / ruling->down;
    return (ruling->across > 1 || stretch(reading, EAST)) &&
           (ruling->down > 1 || ruling->underscored || stretch(reading, SOUTH));
}

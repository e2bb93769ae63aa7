/* Finds the lattice of a line drawing. Cells are taken to be as large as the drawing allows: every
 * vertical wall and post must lie on a line between cells, and no wall may stop half way along a cell. */
#include "base/algorithms.h"
#include "base/kernels/kernels.h"
#include "read/cells/symbols.h"
#include "read/lines/lines.h"

/* Scanning the sides of cells */

bool sides_begin(struct sides *sides, struct reading *reading) {
    const struct sheet *sheet = &reading->maze->sheet;
    *sides =
        (struct sides){sheet, {&sheet->ruling.characters, 0}, .words = (size_t)sheet->ruling.width / 64 + 1};
    const size_t size = 8 * sides->words + ROW_SLACK;
    sides->drawn = pool_zeroed(&reading->scratch, 3, size);
    sides->blank = sides->drawn ? sides->drawn + size : NULL;
    sides->spare = sides->drawn ? sides->blank + size : NULL;
    return sides->drawn != NULL;
}

/* Returns a filter for row_select from the cache, where it is made if need be. A slot is free while its
 * entry for the space is 0. */
static const uint8_t *filter_for(struct sides *sides, unsigned strokes) {
    const struct sheet *sheet = sides->sheet;
    size_t slot = 0;
    while (slot + 1 < COUNT_OF(sides->filters) && sides->filters[slot].symbols[SPACE_SYMBOL] &&
           sides->filters[slot].strokes != strokes)
        slot++;
    uint8_t *filter = sides->filters[slot].symbols;
    const bool is_made = filter[SPACE_SYMBOL] && sides->filters[slot].strokes == strokes;
    for (size_t i = 0; !is_made && i < sheet->symbols.count; i++) {
        const unsigned own = sheet->symbols.items[i].strokes;
        filter[i] = (strokes ? own & strokes : !own) ? WANTED : UNWANTED;
    }
    sides->filters[slot].strokes = strokes;
    return filter;
}

void sides_select(struct sides *sides, int32_t y, unsigned strokes, uint8_t *bits) {
    const struct ruling *ruling = &sides->sheet->ruling;
    if (y < ruling->height)
        row_select(row_cursor_read(&sides->cursor, (size_t)y), filter_for(sides, strokes), SPACE_SYMBOL,
                   (size_t)ruling->width, bits);
    else
        memset(bits, 0, 8 * sides->words);
}

static void sides_unite(const struct sides *sides, uint8_t *restrict bits, const uint8_t *restrict others) {
    for (size_t i = 0, size = 8 * sides->words; i < size; i++)
        bits[i] |= others[i];
}

static void sides_intersect(const struct sides *sides, uint8_t *restrict bits,
                            const uint8_t *restrict others) {
    for (size_t i = 0, size = 8 * sides->words; i < size; i++)
        bits[i] &= others[i];
}

/* Gives each bit the value of the bit `shift` places after it. If `kept` is all ones, a bit that was set
 * stays set. The word after the row must be clear. */
static void shift_back(uint8_t *bits, size_t words, size_t shift, uint64_t kept) {
    const size_t moved = words - MIN(shift / 64, words);
    const uint8_t *from = bits + 8 * (words - moved);
    for (size_t i = 0; i < 8 * moved; i += 8)
        store_word(bits + i, (load_word(bits + i) & kept) | load_word(from + i) >> shift % 64 |
                                 load_word(from + i + 8) << 1 << (63 - shift % 64));
    if (!kept)
        memset(bits + 8 * moved, 0, 8 * (words - moved));
}

/* Sets each bit to whether any of `count` bits is set, beginning `first` places after it. */
static void look_ahead(const struct sides *sides, uint8_t *bits, size_t first, size_t count) {
    if (first)
        shift_back(bits, sides->words, first, 0);
    for (size_t seen = 1; seen < count; seen *= 2)
        shift_back(bits, sides->words, MIN(seen, count - seen), UINT64_MAX);
}

static void find_along_side(struct sides *sides, int32_t y, way_id way, unsigned strokes, uint8_t *bits) {
    const struct ruling *ruling = &sides->sheet->ruling;
    sides_select(sides, way == EAST ? y : y + 1, strokes, bits);
    if (way == EAST)
        look_ahead(sides, bits, 1, (size_t)ruling->across - 1);
    for (int32_t below = 2; way == SOUTH && below < ruling->down + ruling->underscored; below++) {
        sides_select(sides, y + below, strokes, sides->spare);
        sides_unite(sides, bits, sides->spare);
    }
}

void sides_find(struct sides *sides, int32_t y, way_id way, bool wants_blanks) {
    const struct ruling *ruling = &sides->sheet->ruling;
    if ((way == EAST ? ruling->across : ruling->down + ruling->underscored) > 1) {
        find_along_side(sides, y, way, way == SOUTH ? DOWN : ACROSS | UNDERLINE, sides->drawn);
        if (wants_blanks)
            find_along_side(sides, y, way, 0, sides->blank);
        return;
    }
    /* At a pitch of 1 nothing lies between two posts. They are joined if each has an arm toward the other. */
    sides_select(sides, y, 1U << way, sides->drawn);
    sides_select(sides, y + MOVES[way].dy, 1U << opposite(way), sides->spare);
    look_ahead(sides, sides->spare, (size_t)MOVES[way].dx, 1);
    sides_intersect(sides, sides->drawn, sides->spare);
    memset(sides->blank, 0, 8 * sides->words);
}

/* Packs bits 0, 2, 4 and so on into the low half of the word. */
static inline uint64_t even_bits_of(uint64_t word) {
    static const uint64_t kept[] = {EVEN_BITS, 0x3333333333333333U, 0x0f0f0f0f0f0f0f0fU, 0x00ff00ff00ff00ffU,
                                    0x0000ffff0000ffffU};
    for (unsigned level = 0; level < COUNT_OF(kept); level++)
        word = (word & kept[level]) | (word & kept[level]) >> (1U << level);
    return word & UINT32_MAX;
}

void sides_gather(struct sides *sides) {
    const struct ruling *ruling = &sides->sheet->ruling;
    uint8_t *bits = sides->drawn;
    size_t pitch = (size_t)ruling->across;
    size_t words = sides->words;
    look_ahead(sides, bits, (size_t)ruling->left, 1);
    /* Factors of 2 in the pitch are taken out a word at a time, and any odd factor a bit at a time. */
    for (; pitch % 2 == 0; pitch /= 2, words = (words + 1) / 2)
        for (size_t i = 0; i < words; i += 2)
            store_word(bits + 4 * i, even_bits_of(load_word(bits + 8 * i)) |
                                         even_bits_of(load_word(bits + 8 * i + 8)) << 32);
    for (size_t first = 0; pitch > 1 && first <= (size_t)sides->sheet->width; first += 64) {
        uint64_t word = 0;
        for (size_t i = 0; i < MIN((size_t)sides->sheet->width + 1 - first, 64); i++)
            word |= (uint64_t)bit_at(bits, (first + i) * pitch) << i;
        store_word(bits + first / 8, word);
    }
}

int32_t sides_next_bit(const struct sides *sides, const uint8_t *bits, int32_t x) {
    for (size_t at = (size_t)x; at < 64 * sides->words; at += 64 - at % 64) {
        const uint64_t word = load_word(bits + at / 64 * 8) >> at % 64;
        if (word)
            return (int32_t)(at + lowest_bit(word));
    }
    return -1;
}

/* Finding the pitch */

#define TRY_TILES "; if each character is a cell, use --input=tiles and --walls"

/* The columns, or the rows, in which a wall or a post has been seen. */
struct line_positions {
    int32_t first, last;
    int32_t step; /* the greatest common divisor of the distances between them; 0 until there are two */
    bool any;
};

static void note_line(struct line_positions *axis, int32_t at) {
    if (!axis->any)
        *axis = (struct line_positions){at, at, 0, true};
    if (axis->step == 0 || (at - axis->first) % axis->step)
        axis->step = (int32_t)common_divisor(axis->step, at - axis->first);
    axis->first = MIN(axis->first, at);
    axis->last = MAX(axis->last, at);
}

/* What is known of a drawing while its pitch is worked out. */
struct ruling_survey {
    struct reading *reading;
    struct sides sides;
    struct line_positions columns, rows;
    bool has_posts;        /* such as +, which do not say which ways they join */
    bool is_box;           /* the drawing has corners from Unicode's Box Drawing block */
    uint8_t *columns_used; /* a bit for each column with a vertical wall or a post */
    uint8_t *lattice;      /* a bit for each column that is being tested */
};

static void set_lattice(const struct ruling_survey *survey, int32_t first, int32_t end, int32_t step) {
    memset(survey->lattice, 0, 8 * survey->sides.words);
    for (int32_t x = first; x < end; x += step)
        set_bit(survey->lattice, (size_t)x);
}

/* The first inner wall that stops half way along a cell at the present pitch, or NOWHERE. The outer wall
 * is not checked, since an opening may be of any size. */
static struct place find_broken_wall(struct ruling_survey *survey, way_id way) {
    const struct sheet *sheet = &survey->reading->maze->sheet;
    struct sides *sides = &survey->sides;
    const struct line_positions columns = survey->columns;
    const struct line_positions rows = survey->rows;
    const bool is_east = way == EAST;
    if ((is_east ? sheet->ruling.across : sheet->ruling.down) <= 2)
        return NOWHERE; /* a side of one character cannot be broken */
    set_lattice(survey, columns.first + (is_east ? 0 : columns.step), columns.last,
                is_east ? sheet->ruling.across : columns.step);
    for (int32_t y = rows.first + (is_east ? rows.step : 0); y < rows.last;
         y += is_east ? rows.step : sheet->ruling.down) {
        sides_find(sides, y, way, true);
        sides_intersect(sides, sides->drawn, sides->blank);
        sides_intersect(sides, sides->drawn, survey->lattice);
        const int32_t x = sides_next_bit(sides, sides->drawn, 0);
        if (x >= 0)
            return ruling_place(sheet, x + is_east, y + !is_east);
    }
    return NOWHERE;
}

/* Whether the only row inside a box has a wall that just one of the box's top and bottom lines turns to
 * meet. Such a wall ends in that row, and so the row is a line between two cells. */
static bool has_unmet_wall(struct ruling_survey *survey) {
    struct sides *sides = &survey->sides;
    sides_select(sides, survey->rows.first, 1U << SOUTH, sides->drawn);
    sides_select(sides, survey->rows.last, 1U << NORTH, sides->blank);
    sides_select(sides, survey->rows.first + 1, DOWN, sides->spare);
    for (size_t i = 0; i < 8 * sides->words; i++)
        sides->spare[i] &= sides->drawn[i] ^ sides->blank[i];
    const bool has_one = sides_next_bit(sides, sides->spare, 0) >= 0;
    sides_select(sides, survey->rows.first + 1, INSCRIBED, sides->spare);
    return has_one && sides_next_bit(sides, sides->spare, 0) < 0;
}

/* Sets the pitch along an axis on which only the two outer walls were seen. The largest pitch would make
 * the whole maze one cell across, so the usual pitch of 2 is likelier, though another may fit too. */
static bool choose_usual_pitch(struct ruling_survey *survey, way_id way, int32_t length) {
    struct sheet *sheet = &survey->reading->maze->sheet;
    struct ruling *ruling = &sheet->ruling;
    if (way == SOUTH) {
        ruling->down = survey->is_box && length == 2 && has_unmet_wall(survey) ? 1 : 2;
        return true;
    }
    ruling->across = 3;
    const bool could_be_three =
        ruling->underscored && length % 3 == 0 && !find_broken_wall(survey, EAST).line;
    ruling->across = 2;
    return !could_be_three || warn(survey->reading, sheet->corner,
                                   "cells are taken to be 2 characters wide, but could be 3, "
                                   "as no inner wall stands between two");
}

/* Sets the pitch along one axis to the largest that leaves no wall broken. Posts such as + are drawn at every
 * crossing, so they fix it. Only box drawing can have a pitch of 1, because only its characters say which
 * ways they join. */
static bool choose_pitch(struct ruling_survey *survey, way_id way) {
    struct ruling *ruling = &survey->reading->maze->sheet.ruling;
    const struct line_positions along = way == EAST ? survey->columns : survey->rows;
    const int32_t least = survey->has_posts ? along.step : survey->is_box ? 1 : 2;
    int32_t *pitch = way == EAST ? &ruling->across : &ruling->down;
    assert(along.step > 0);
    if (least <= 2 && along.step == along.last - along.first && along.step % 2 == 0)
        return choose_usual_pitch(survey, way, along.step);
    struct place broken = NOWHERE;
    for (*pitch = along.step; *pitch >= least; --*pitch) {
        if (along.step % *pitch)
            continue;
        broken = find_broken_wall(survey, way);
        if (!broken.line)
            return true;
    }
    return FAIL_AT(survey->reading->error, broken, "this wall stops half way along a cell" TRY_TILES);
}

/* Sets `lattice` to the columns that have a wall but are out of line. The lines are found from the columns
 * in which much is drawn, judging by one row in every `step`. */
static void find_stray_columns(struct ruling_survey *survey, int32_t step, int32_t *counts) {
    const struct ruling *ruling = &survey->reading->maze->sheet.ruling;
    struct sides *sides = &survey->sides;
    int32_t most = 0;
    memset(counts, 0, (size_t)ruling->width * sizeof *counts);
    for (int32_t y = 0; y < ruling->height; y += step) {
        sides_select(sides, y, DOWN | POST, sides->spare);
        for (int32_t x = 0; (x = sides_next_bit(sides, sides->spare, x)) >= 0; x++) {
            counts[x]++;
            most = MAX(most, counts[x]);
        }
    }
    struct line_positions usual = {0};
    for (int32_t x = 0; x < ruling->width; x++)
        if (survey->has_posts ? 3 * counts[x] > most : counts[x] > 1)
            note_line(&usual, x);
    set_lattice(survey, usual.step > 1 ? usual.first : 0, usual.step > 1 ? usual.last + 1 : ruling->width,
                MAX(usual.step, 1));
    for (size_t i = 0; i < 8 * sides->words; i++)
        survey->lattice[i] = survey->columns_used[i] & (uint8_t)~survey->lattice[i];
}

/* Fails if a wall is out of line, since one wall that a typo has shifted would shrink the pitch of the
 * whole drawing. A sample of the rows is enough to pass a large drawing, but all are read before
 * one is refused. */
static bool check_alignment(struct ruling_survey *survey) {
    enum { SAMPLE_ROWS = 64 };
    struct reading *reading = survey->reading;
    const struct sheet *sheet = &reading->maze->sheet;
    struct sides *sides = &survey->sides;
    int32_t *counts = pool_alloc(&reading->scratch, (size_t)sheet->ruling.width, sizeof *counts);
    if (!counts)
        return false;
    find_stray_columns(survey, sheet->ruling.height / SAMPLE_ROWS | 1, counts);
    if (sides_next_bit(sides, survey->lattice, 0) >= 0)
        find_stray_columns(survey, 1, counts);
    for (int32_t y = 0; sides_next_bit(sides, survey->lattice, 0) >= 0 && y < sheet->ruling.height; y++) {
        sides_select(sides, y, DOWN | POST, sides->spare);
        sides_intersect(sides, sides->spare, survey->lattice);
        const int32_t x = sides_next_bit(sides, sides->spare, 0);
        if (x >= 0)
            return FAIL_AT(reading->error, ruling_place(sheet, x, y),
                           "this wall is out of line with the others" TRY_TILES);
    }
    return survey->columns.step > 1 || FAIL_AT(reading->error, sheet->corner,
                                               "the walls of this drawing leave no room for cells" TRY_TILES);
}

/* Stretching a drawing that has no room in its cells */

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
    struct ruling *ruling = &reading->maze->sheet.ruling;
    const struct move move = MOVES[way];
    const size_t width = (size_t)ruling->width;
    struct ruling wider = *ruling;
    wider.characters = (struct packed_rows){.pool = &reading->maze->pool};
    wider.width += move.dx * (wider.width - 1);
    wider.height += move.dy * (wider.height - 1);
    wider.left *= 1 + move.dx;
    wider.top *= 1 + move.dy;
    wider.across *= 1 + move.dx;
    wider.down *= 1 + move.dy;
    wider.added_columns |= move.dx;
    wider.added_rows |= move.dy;
    const int stroke = way == EAST ? stroke_symbol(reading, ACROSS, "─") : stroke_symbol(reading, DOWN, "│");
    uint8_t *row = stroke < 0 ? NULL : pool_alloc(&reading->scratch, 4, width + ROW_SLACK);
    struct sides sides;
    if (!row || !sides_begin(&sides, reading))
        return false;
    uint8_t *between = row + width + ROW_SLACK;
    uint8_t *both = between + width + ROW_SLACK;
    const uint8_t codes[] = {SPACE_SYMBOL, (uint8_t)stroke, SPACE_SYMBOL, (uint8_t)stroke};
    for (int32_t y = 0; y < ruling->height; y++) {
        ruling_row(ruling, y, row);
        sides_find(&sides, y, way, false);
        machine_kernels()->spell(sides.drawn, sides.drawn, width / 32 + 1, codes, between);
        for (size_t x = 0; way == EAST && x < width; x++) {
            both[2 * x] = row[x];
            both[2 * x + 1] = between[x];
        }
        if (!packed_rows_add(&wider.characters, way == EAST ? both : row, (size_t)wider.width) ||
            (way == SOUTH && y + 1 < ruling->height && !packed_rows_add(&wider.characters, between, width)))
            return false;
    }
    packed_rows_release(&ruling->characters);
    *ruling = wider;
    return true;
}

/* The whole lattice */

static bool row_has(struct sides *sides, int32_t y, unsigned strokes) {
    sides_select(sides, y, strokes, sides->spare);
    return sides_next_bit(sides, sides->spare, 0) >= 0;
}

/* Finds the columns and the rows that have lines in them. */
static void take_survey(struct ruling_survey *survey) {
    struct sheet *sheet = &survey->reading->maze->sheet;
    struct sides *sides = &survey->sides;
    /* The list of symbols cannot tell this, since a dash in it may have been the erased shaft of an arrow. */
    bool has_dashes = false;
    for (int32_t y = 0; y < sheet->ruling.height; y++) {
        has_dashes = has_dashes || row_has(sides, y, ACROSS);
        if (row_has(sides, y, ACROSS | POST | UNDERLINE))
            note_line(&survey->rows, y);
        sides_select(sides, y, DOWN | POST, sides->spare);
        sides_unite(sides, survey->columns_used, sides->spare);
    }
    for (int32_t x = 0; (x = sides_next_bit(sides, survey->columns_used, x)) >= 0; x++)
        note_line(&survey->columns, x);
    for (size_t i = 0; i < sheet->symbols.count; i++) {
        const unsigned strokes = sheet->symbols.items[i].strokes;
        survey->has_posts |= strokes == POST;
        survey->is_box |= strokes & POST && strokes != POST;
        sheet->ruling.underscored |= strokes & UNDERLINE && !has_dashes;
    }
}

bool ruling_find(struct reading *reading) {
    struct sheet *sheet = &reading->maze->sheet;
    struct ruling *ruling = &sheet->ruling;
    struct ruling_survey survey = {.reading = reading};
    if (!sides_begin(&survey.sides, reading))
        return false;
    survey.columns_used = pool_zeroed(&reading->scratch, survey.sides.words, 8);
    survey.lattice = pool_zeroed(&reading->scratch, survey.sides.words, 8);
    if (!survey.columns_used || !survey.lattice)
        return false;
    take_survey(&survey);
    const struct line_positions columns = survey.columns;
    if (!columns.step || !survey.rows.step)
        return FAIL_AT(reading->error, sheet->corner, "the lines of this drawing enclose no cells" TRY_TILES);
    if (!survey.is_box && (survey.has_posts || columns.step == 1) && !check_alignment(&survey))
        return false;
    survey.rows.step = ruling->underscored ? 1 : survey.rows.step;
    const struct line_positions rows = survey.rows;
    if (rows.step == 1 && !survey.is_box && !ruling->underscored)
        return FAIL_AT(reading->error, sheet->corner,
                       "rows of walls and rows of cells do not take turns" TRY_TILES);
    ruling->left = columns.first;
    ruling->top = rows.first;
    ruling->down = rows.step;
    if (!choose_pitch(&survey, EAST) || (rows.step > 1 && !choose_pitch(&survey, SOUTH)))
        return false;
    sheet->width = (columns.last - columns.first) / ruling->across;
    sheet->height = (rows.last - rows.first) / ruling->down;
    return (ruling->across > 1 || stretch(reading, EAST)) &&
           (ruling->down > 1 || ruling->underscored || stretch(reading, SOUTH));
}

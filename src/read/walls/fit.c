/* Finds which side each flag is for, and whether it marks a wall or a passage. One pass counts the pairs of
 * neighbours by their flags, and all 48 readings are scored from those counts. */
#include "read/walls/walls.h"

enum { VALUES = 16, ORDERS = 24 };

struct survey {
    size_t pairs[2][VALUES][VALUES]; /* by a cell and its neighbour: to the east, and then to the south */
    size_t border[SIDES][VALUES];
};

static void take_survey(const struct cell_walls *walls, struct survey *survey) {
    const size_t width = walls->width;
    memset(survey, 0, sizeof *survey);
    for (size_t y = 0; y < walls->height; y++) {
        const uint8_t *row = walls->flags + y * width;
        for (size_t x = 1; x < width; x++)
            survey->pairs[0][row[x - 1]][row[x]]++;
        for (size_t x = 0; x < width && y + 1 < walls->height; x++)
            survey->pairs[1][row[x]][row[x + width]]++;
        survey->border[WEST][row[0]]++;
        survey->border[EAST][row[width - 1]]++;
    }
    for (size_t x = 0; x < width; x++) {
        survey->border[NORTH][walls->flags[x]]++;
        survey->border[SOUTH][walls->flags[(walls->height - 1) * width + x]]++;
    }
}

/* One reading */

static bool is_stored(const struct cell_walls *walls, const struct fit *fit, way_id way) {
    return walls->stored >> fit->order[way] & 1;
}

static bool is_wall(const struct fit *fit, unsigned flags, way_id way) {
    return (flags >> fit->order[way] & 1) == (fit->polarity == FLAGS_ARE_WALLS);
}

unsigned walls_of_cell(const struct cell_walls *walls, const struct fit *fit, size_t x, size_t y) {
    const uint8_t *cell = walls->flags + y * walls->width + x;
    unsigned found = 0;
    for (way_id way = NORTH; way <= WEST; way++) {
        const ptrdiff_t dx = (ptrdiff_t)MOVES[way].dx;
        const ptrdiff_t dy = (ptrdiff_t)MOVES[way].dy;
        const bool is_own = is_stored(walls, fit, way);
        const bool asks_neighbour =
            (!is_own || fit->is_one_sided) && x + (size_t)dx < walls->width && y + (size_t)dy < walls->height;
        const bool has_wall =
            (!is_own || is_wall(fit, *cell, way)) &&
            (!asks_neighbour || is_wall(fit, cell[dy * (ptrdiff_t)walls->width + dx], opposite(way)));
        found |= (unsigned)has_wall << way;
    }
    return found;
}

/* Sets the order with this index, of which the first is north, east, south, west. Returns false if it leaves
 * two opposite sides without a flag, or if it would not keep opposite points of the compass opposite. */
static bool set_order(const struct cell_walls *walls, struct fit *fit, unsigned index) {
    uint8_t unused[SIDES] = {0, 1, 2, 3};
    for (unsigned way = 0, left = SIDES; left > 0; way++, index /= left--) {
        fit->order[way] = unused[index % left];
        memmove(unused + index % left, unused + index % left + 1, left - 1 - index % left);
    }
    return (!walls->has_compass || fit->order[SOUTH] == opposite(fit->order[NORTH])) &&
           (is_stored(walls, fit, NORTH) || is_stored(walls, fit, SOUTH)) &&
           (is_stored(walls, fit, EAST) || is_stored(walls, fit, WEST));
}

static void score(const struct cell_walls *walls, const struct survey *survey, struct fit *fit) {
    for (way_id way = EAST; way <= SOUTH; way++) {
        for (unsigned pair = 0; pair < VALUES * VALUES; pair++) {
            const size_t count = survey->pairs[way - EAST][pair / VALUES][pair % VALUES];
            if (count == 0)
                continue;
            const bool here = is_wall(fit, pair / VALUES, way);
            const bool there = is_wall(fit, pair % VALUES, opposite(way));
            const bool first = is_stored(walls, fit, way) ? here : there;
            const bool second = is_stored(walls, fit, opposite(way)) ? there : here;
            size_t *total = first != second ? &fit->disagreements : first ? &fit->walls : &fit->passages;
            *total += count;
        }
    }
    bool is_each_side_closed = true;
    size_t border = 0;
    for (way_id way = NORTH; way <= WEST; way++) {
        const size_t length = way == NORTH || way == SOUTH ? walls->width : walls->height;
        size_t open = 0;
        if (!is_stored(walls, fit, way))
            continue;
        for (unsigned flags = 0; flags < VALUES; flags++)
            open += is_wall(fit, flags, way) ? 0 : survey->border[way][flags];
        is_each_side_closed &= open <= 1 || 2 * open < length;
        fit->openings += open;
        border += length;
    }
    fit->is_closed = is_each_side_closed && (fit->openings <= 2 || 4 * fit->openings <= border);
}

static size_t cell_count(const struct cell_walls *walls) {
    return walls->width * walls->height;
}

/* Sets whether every cell can be reached. A large maze with four flags has evidence to spare, so there it is
 * enough that the passages are not too few. */
static bool test_connection(struct pool *pool, const struct cell_walls *walls, struct fit *fit) {
    enum { MOST_FLOODED = 4096 };
    const size_t cells = cell_count(walls);
    fit->is_connected = fit->disagreements == 0 && fit->passages + 1 >= cells;
    if (!fit->is_connected || (walls->stored == ALL_SIDES && !fit->is_one_sided && cells > MOST_FLOODED))
        return true;
    size_t *queue = pool_alloc(pool, cells, sizeof *queue);
    uint8_t *is_seen = pool_zeroed(pool, cells / 8 + 1, 1);
    if (!queue || !is_seen)
        return false;
    size_t count = 1;
    queue[0] = 0;
    set_bit(is_seen, 0);
    for (size_t i = 0; i < count; i++) {
        const unsigned closed = walls_of_cell(walls, fit, queue[i] % walls->width, queue[i] / walls->width);
        for (way_id way = NORTH; way <= WEST; way++) {
            const size_t x = (size_t)((ptrdiff_t)(queue[i] % walls->width) + MOVES[way].dx);
            const size_t y = (size_t)((ptrdiff_t)(queue[i] / walls->width) + MOVES[way].dy);
            if (closed >> way & 1 || x >= walls->width || y >= walls->height ||
                bit_at(is_seen, y * walls->width + x))
                continue;
            queue[count] = y * walls->width + x;
            set_bit(is_seen, queue[count++]);
        }
    }
    fit->is_connected = count == cells;
    pool_release(pool, queue);
    pool_release(pool, is_seen);
    return true;
}

/* A maze with two flags a cell is evidence only if it is perfect. One-sided flags leave room for more
 * choices, and so may also make a few loops. */
static bool has_few_loops(const struct cell_walls *walls, const struct fit *fit) {
    enum { CELLS_A_LOOP = 16 };
    const size_t cells = cell_count(walls);
    return fit->passages + 1 >= cells &&
           fit->passages + 1 - cells <= (fit->is_one_sided ? cells / CELLS_A_LOOP : 0);
}

/* Some generators flag a passage only in the cell that they carved it from. Neighbours then disagree about
 * most passages, so the only evidence for such a reading is that it gives a connected maze with few loops. If
 * it does, this makes the fit one-sided. */
static bool try_one_sided(struct pool *pool, const struct cell_walls *walls, struct fit *fit) {
    struct fit other = *fit;
    other.is_one_sided = true;
    other.passages += other.disagreements;
    other.disagreements = 0;
    if (fit->disagreements <= fit->passages || !fit->is_closed || !has_few_loops(walls, &other))
        return true;
    if (!test_connection(pool, walls, &other))
        return false;
    *fit = other.is_connected ? other : *fit;
    return true;
}

/* The best reading */

/* Whether two readings give the same passages, and entrances to the same cells. */
static bool give_same_maze(const struct cell_walls *walls, const struct fit *a, const struct fit *b) {
    for (size_t y = 0; y < walls->height; y++) {
        for (size_t x = 0; x < walls->width; x++) {
            const unsigned outer = outer_sides(walls, x, y);
            const unsigned first = walls_of_cell(walls, a, x, y);
            const unsigned second = walls_of_cell(walls, b, x, y);
            if ((first ^ second) & ~outer || (a->is_closed && !(~first & outer) != !(~second & outer)))
                return false;
        }
    }
    return true;
}

/* Agreement counts most. Connection comes before the border, because a file that leaves out its outer wall
 * seems to have a closed border under the wrong polarity. */
static int compare_fits(const struct fit *a, const struct fit *b) {
    if (a->disagreements != b->disagreements)
        return a->disagreements < b->disagreements ? 1 : -1;
    return 2 * (a->is_connected - b->is_connected) + (a->is_closed - b->is_closed);
}

static bool choose_fit(struct pool *pool, struct cell_walls *walls, const struct survey *survey,
                       enum polarity polarity) {
    struct fit *best = &walls->fit;
    *best = (struct fit){.disagreements = SIZE_MAX};
    for (unsigned i = 0; i < 2 * ORDERS; i++) {
        struct fit fit = {.polarity = i < ORDERS ? FLAGS_ARE_WALLS : FLAGS_ARE_PASSAGES};
        if ((polarity && fit.polarity != polarity) || !set_order(walls, &fit, i % ORDERS))
            continue;
        score(walls, survey, &fit);
        if (!test_connection(pool, walls, &fit) || !try_one_sided(pool, walls, &fit))
            return false;
        const int comparison = compare_fits(&fit, best);
        if (comparison > 0)
            *best = fit;
        else if (comparison == 0 && !best->has_rival && !fit.disagreements)
            best->has_rival = !give_same_maze(walls, best, &fit);
    }
    assert(best->disagreements != SIZE_MAX); /* every spelling stores a flag for each axis */
    return true;
}

bool walls_fit(struct reading *reading, struct cell_walls *walls) {
    struct survey survey;
    const enum polarity given = reading->polarity;
    take_survey(walls, &survey);
    if (!choose_fit(&reading->scratch, walls, &survey, given))
        return false;
    const bool is_settled = given || (walls->fit.is_closed && !walls->fit.has_rival);
    return is_settled || !walls->hint || choose_fit(&reading->scratch, walls, &survey, walls->hint);
}

bool walls_may_agree(const struct cell_walls *walls) {
    struct survey survey;
    take_survey(walls, &survey);
    for (unsigned i = 0; i < ORDERS; i++) {
        struct fit fit = {.polarity = FLAGS_ARE_WALLS};
        if (!set_order(walls, &fit, i))
            continue;
        score(walls, &survey, &fit);
        if (4 * fit.disagreements <= fit.walls + fit.passages)
            return true;
    }
    return false;
}

/* Walls or costs */

enum likelihood { LIKE_COSTS, LIKE_EITHER, LIKE_WALLS };

/* Random numbers from 1 to 15 make a closed and connected maze in about one table of 2x2 in 200, and one of
 * 3x3 in two million. Entrances make that likelier. Real costs are not random, so they must also vary as a
 * maze's masks do. */
static enum likelihood weigh_numbers(const struct cell_walls *walls) {
    enum { FEW_CELLS = 9, ENOUGH_CELLS = 16, ENOUGH_VALUES = 5, AGREEMENTS_A_FAULT = 8 };
    enum { ENOUGH_TWO_FLAGS = 32, ENOUGH_ONE_SIDED = 100 }; /* cells, for a perfect maze to be no chance */
    const struct fit *fit = &walls->fit;
    const size_t cells = cell_count(walls);
    if (MIN(walls->width, walls->height) < 2)
        return LIKE_COSTS;
    unsigned values = 0;
    size_t mixed = 0; /* patches of 0 and of 15 agree with themselves under any reading */
    for (size_t i = 0; i < cells; i++) {
        values |= 1U << walls->flags[i];
        mixed += walls->flags[i] != 0 && walls->flags[i] != ALL_SIDES;
    }
    /* Where neighbours cannot disagree, only a perfect maze is evidence. But ground of two costs, such as a
     * field beside a road, is often one too. */
    if (walls->stored != ALL_SIDES || fit->is_one_sided) {
        const size_t enough = fit->is_one_sided ? ENOUGH_ONE_SIDED : ENOUGH_TWO_FLAGS;
        const bool has_a_flag_each = values == (1U << 1 | 1U << 2 | 1U << 4 | 1U << 8);
        if (!fit->is_connected || !has_few_loops(walls, fit) || count_bits(values) <= 2 ||
            cells < (has_a_flag_each ? FEW_CELLS : ENOUGH_CELLS))
            return LIKE_COSTS;
        return fit->is_closed && count_bits(values) >= SIDES && cells >= enough ? LIKE_WALLS : LIKE_EITHER;
    }
    const bool is_bare = fit->openings == 0 && walls->high_bits == 0;
    if (fit->is_connected && fit->is_closed) {
        if (cells >= (is_bare ? FEW_CELLS : ENOUGH_CELLS))
            return LIKE_WALLS;
        return is_bare || cells > SIDES ? LIKE_EITHER : LIKE_COSTS;
    }
    if (count_bits(values) < ENOUGH_VALUES || cells < (fit->is_closed ? FEW_CELLS : ENOUGH_CELLS))
        return LIKE_COSTS;
    if (fit->disagreements == 0)
        return fit->is_closed && mixed >= ENOUGH_CELLS ? LIKE_WALLS : LIKE_EITHER;
    const bool is_damaged = fit->is_closed && 2 * mixed > cells &&
                            AGREEMENTS_A_FAULT * fit->disagreements <= MIN(fit->walls, fit->passages);
    return is_damaged ? LIKE_EITHER : LIKE_COSTS;
}

bool walls_are_plausible(const struct reading *reading, const struct cell_walls *walls) {
    return walls->is_evident || reading->polarity || weigh_numbers(walls) != LIKE_COSTS;
}

/* Telling the user */

#define SAY_POLARITY "say --input=walls if a set flag is a wall, or --input=passages if it is a passage"

static bool find_disagreement(const struct reading *reading, const struct cell_walls *walls,
                              const char *advice) {
    for (size_t i = 1;; i++) {
        assert(i < cell_count(walls));
        const size_t x = i % walls->width;
        const size_t y = i / walls->width;
        const unsigned own = walls_of_cell(walls, &walls->fit, x, y);
        const bool to_west = x && (own >> WEST ^ walls_of_cell(walls, &walls->fit, x - 1, y) >> EAST) & 1;
        if (to_west || (y && (own >> NORTH ^ walls_of_cell(walls, &walls->fit, x, y - 1) >> SOUTH) & 1))
            return refuse_disagreement(
                reading,
                walls->places ? walls->places[i] : sheet_place(&reading->maze->sheet, (int32_t)x, (int32_t)y),
                to_west ? WEST : NORTH, advice);
    }
}

static bool explain_fit(struct reading *reading, const struct cell_walls *walls) {
    static const char *const names[] = {"north", "east", "south", "west"};
    const struct fit *fit = &walls->fit;
    const char *sides[SIDES] = {0};
    for (way_id way = NORTH; way <= WEST; way++)
        sides[fit->order[way]] = is_stored(walls, fit, way) ? names[way] : "unused";
    const char *why = fit->is_one_sided ? "which joins all the cells, if either of two may flag a passage"
                      : walls->stored == ALL_SIDES ? "so that neighbours agree"
                                                   : "which fits best";
    return (walls->has_compass
                ? explain(
                      reading,
                      "sides: as named, with the file's rows running %s and following one another %s (%s)",
                      names[fit->order[EAST]], names[fit->order[SOUTH]], why)
                : explain(reading, "sides: flags or bits 1, 2, 4 and 8 are %s, %s, %s and %s (%s)", sides[0],
                          sides[1], sides[2], sides[3], why)) &&
           explain(reading, "flags: a set flag is a %s (%s)",
                   fit->polarity == FLAGS_ARE_WALLS ? "wall" : "passage",
                   reading->polarity ? "as --input says"
                   : fit->is_closed  ? "so that the border is closed"
                                     : "as its name says");
}

bool walls_check_fit(struct reading *reading, const struct cell_walls *walls) {
    static const uint8_t usual_order[SIDES] = {NORTH, EAST, SOUTH, WEST};
    const struct fit *fit = &walls->fit;
    const bool is_given = reading->polarity != EITHER_POLARITY;
    const bool may_be_costs = !walls->is_evident && !is_given;
    if (fit->disagreements)
        return find_disagreement(reading, walls,
                                 may_be_costs ? "; if these are costs and not walls, say --input=table" : "");
    if (may_be_costs && (weigh_numbers(walls) != LIKE_WALLS || fit->has_rival))
        doubt(
            reading, NOWHERE,
            "these numbers could be costs, or bit masks of each cell's sides; say --input=table if they are "
            "costs, or else " SAY_POLARITY);
    if (!fit->is_closed && !is_given && !walls->hint)
        doubt(reading, NOWHERE, "the border does not show what the flags of the cells mean; " SAY_POLARITY);
    if (fit->has_rival && !(is_given && memcmp(fit->order, usual_order, SIDES) == 0))
        doubt(reading, NOWHERE, "the flags of the cells fit two different mazes; %s",
              is_given ? "give them in the order north, east, south, west, with the top row first"
                       : SAY_POLARITY);
    if (walls->unread.line && !is_given)
        doubt(reading, walls->unread,
              "a cell's cost and its diagonal sides are not read; to go by four sides alone, " SAY_POLARITY);
    const bool high_bits_vary = walls->high_bits && walls->high_bits < cell_count(walls);
    return explain_fit(reading, walls) &&
           (!high_bits_vary || warn(reading, NOWHERE, "only the four lowest bits of each mask are read"));
}

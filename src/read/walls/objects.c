/* Finds a maze in JSON: a list of cells, flat or in rows, at any depth. A cell is an object that has sides,
 * an array of four flags, or a mask. The objects round the list may state its size and its ends. */
#include "read/table/tokens.h"
#include "read/walls/json.h"

#include <math.h>

/* Points */

/* A pair that is named like the first three has that pair of roles. The earlier kinds are preferred. */
enum point_kind { COLUMN_AND_ROW, X_AND_Y, I_AND_J, BARE_PAIR, NO_POINT };

struct point {
    enum point_kind kind;
    int32_t at[2];
};

static bool is_container(const struct json *value) {
    return value->kind == JSON_OBJECT || value->kind == JSON_ARRAY;
}

/* The point that a value is, or that an object has as members. `end` is OF_START or OF_GOAL for members such
 * as startX, and otherwise 0. */
static struct point point_in(const struct json *value, unsigned end) {
    if (value->kind == JSON_ARRAY && value->size == 3 && value[1].kind == JSON_NUMBER &&
        value[2].kind == JSON_NUMBER)
        return (struct point){BARE_PAIR, {value[1].value, value[2].value}};
    const struct json *named[NAME_J + 1] = {0};
    EACH_MEMBER (member, value)
        if (member->kind == JSON_NUMBER && member->key.role <= NAME_J &&
            (member->key.traits & (OF_START | OF_GOAL)) == end)
            named[member->key.role] = member;
    for (enum point_kind kind = COLUMN_AND_ROW; kind < BARE_PAIR; kind++) {
        const struct json *const *pair = named + NAME_COLUMN + 2 * (size_t)kind;
        if (pair[0] && pair[1])
            return (struct point){kind, {pair[0]->value, pair[1]->value}};
    }
    return (struct point){NO_POINT, {0}};
}

static struct point position_of(const struct json *value) {
    struct point point = point_in(value, 0);
    EACH_MEMBER (member, value)
        if (point.kind == NO_POINT && member->key.traits == OF_POSITION)
            point = point_in(member, 0);
    if (point.kind == NO_POINT && value->has_key_point)
        return (struct point){BARE_PAIR, {value->key_point[0], value->key_point[1]}};
    return point;
}

/* Cells */

enum spelling { NO_SIDES, NAMED_SIDES, FOUR_FLAGS, MASK };

struct sides {
    enum spelling spelling;
    uint32_t flags;
    unsigned stored;
    enum polarity hint;
    bool is_keyed; /* they are under a key such as "walls" */
    bool has_diagonals;
    bool has_others;  /* a side is neither a flag nor a neighbour */
    bool has_repeats; /* two keys name one side, as north and up do in a maze with floors */
};

static bool is_flag(const struct json *value) {
    return value->kind == JSON_NULL || (value->kind == JSON_NUMBER && (uint32_t)value->value <= 1);
}

/* The sides that a value spells by itself. */
static struct sides sides_in(const struct json *value) {
    const uint32_t own = (uint32_t)value->value;
    if (value->kind == JSON_NUMBER && value->value >= 0)
        return (struct sides){MASK, .flags = own, .stored = own & ALL_SIDES};
    if (value->kind == JSON_SIDES)
        return (struct sides){NAMED_SIDES, .flags = own, .stored = own};
    struct sides named = {.spelling = NO_SIDES};
    struct sides four = {.spelling = FOUR_FLAGS};
    unsigned index = 0;
    EACH_MEMBER (member, value) {
        named.has_diagonals |= member->key.role == NAME_DIAGONAL && is_flag(member);
        const bool is_neighbour =
            member->key.role < SIDES && is_container(member) && position_of(member).kind != NO_POINT;
        named.has_others |= member->key.role < SIDES && !is_flag(member) && !is_neighbour;
        if (member->key.role < SIDES && (is_flag(member) || is_neighbour)) {
            named.has_repeats |= named.stored >> member->key.role & 1;
            named.stored |= 1U << member->key.role;
            named.flags |= (uint32_t)(member->value != 0) << member->key.role;
            named.hint = is_neighbour ? FLAGS_ARE_PASSAGES : MAX(named.hint, polarity_of_name(member->key));
        } else if (value->kind == JSON_ARRAY && member->kind == JSON_SIDES) {
            named.stored = named.flags |= (uint32_t)member->value;
        } else if (value->kind == JSON_ARRAY && own == SIDES && is_flag(member)) {
            four.stored |= 1U << index;
            four.flags |= (uint32_t)member->value << index++;
        }
    }
    named.spelling = named.stored ? NAMED_SIDES : NO_SIDES;
    return four.stored == ALL_SIDES ? four : named;
}

/* Of several keys that could hold the sides, such as "neighbors" and "walls", the one for walls is taken. */
static struct sides sides_of(const struct json *cell) {
    struct sides sides = sides_in(cell);
    if (count_bits(sides.stored) > 1 && !sides.has_others)
        return sides;
    EACH_MEMBER (member, cell) {
        const bool may_hold_sides =
            member->key.role == NAME_OTHER && member->key.traits & (OF_WALLS | OF_PASSAGES | OF_SIDES);
        const struct sides inner = may_hold_sides ? sides_in(member) : (struct sides){.spelling = NO_SIDES};
        if (inner.spelling &&
            (!sides.is_keyed || (member->key.traits & OF_WALLS && inner.spelling != MASK))) {
            sides = inner;
            sides.is_keyed = true;
            sides.hint = inner.hint ? inner.hint : polarity_of_name(member->key);
        }
    }
    return sides;
}

/* Lists of cells */

/* What the objects round a list state. */
struct wrapper {
    int32_t sizes[2];
    struct point ends[2];
    struct place end_places[2];
};

struct cell_list {
    cell_record_list records;
    struct cell_walls walls;
    struct wrapper wrapper;
    enum spelling spelling;
    enum point_kind kind; /* of the cells' own coordinates */
};

struct finder {
    struct reading *reading;
    size_t mazes;
    size_t guesses;     /* how many lists of plain numbers have been tried */
    maze_message fault; /* of the first list that is plainly of cells, but is no maze */
};

/* Notes what a cell says beside its sides. It fails if the cell is solid, since its neighbours do not say so.
 */
static bool note_extras(struct reading *reading, struct cell_walls *walls, const struct json *cell,
                        const struct cell_record *record, enum spelling spelling) {
    EACH_MEMBER (member, cell) {
        const bool is_set =
            member->key.role == NAME_OTHER && member->kind == JSON_NUMBER && member->value == 1;
        const unsigned traits = member->kind == JSON_END ? (unsigned)member->value
                                : is_set                 ? member->key.traits
                                                         : 0;
        if (traits & (OF_START | OF_GOAL))
            walls_mark_end(walls, !(traits & OF_START), record);
        if (traits == OF_WALLS && spelling != MASK && spelling != NO_SIDES)
            return FAIL_AT(
                reading->error, json_place(member),
                "this cell is blocked as a whole, which is not read; give it a wall on every side instead");
        if (member->key.role == NAME_COST && !is_flag(member) && !walls->unread.line)
            walls->unread = json_place(member);
    }
    return true;
}

/* `x` and `y` are where the cell is in the lists, which counts if it has no coordinates. A cell may leave out
 * the flags that are not set, and so may have no sides at all. */
static bool add_cell(struct reading *reading, struct cell_list *list, const struct json *cell, int32_t x,
                     int32_t y) {
    const struct sides sides = sides_of(cell);
    const struct point point = position_of(cell);
    struct cell_walls *walls = &list->walls;
    if (list->records.count == 0)
        list->kind = point.kind;
    if (sides.spelling ? list->spelling && sides.spelling != list->spelling : !is_container(cell))
        return FAIL_AT(reading->error, json_place(cell),
                       "this cell does not give its sides as the others do");
    if (point.kind != list->kind)
        return FAIL_AT(reading->error, json_place(cell),
                       "this cell does not give its coordinates as the first does");
    list->spelling = MAX(list->spelling, sides.spelling);
    walls->stored |= sides.stored;
    walls->high_bits += sides.flags > ALL_SIDES;
    walls->hint = sides.hint ? sides.hint : walls->hint;
    walls->is_evident |=
        (cell->kind == JSON_OBJECT && sides.spelling == NAMED_SIDES && count_bits(sides.stored) > 1) ||
        (sides.is_keyed && sides.spelling == FOUR_FLAGS);
    if (sides.has_repeats)
        return FAIL_AT(reading->error, json_place(cell),
                       "this cell names a side twice; cells with sides above and below are not read");
    if (sides.has_others)
        return FAIL_AT(reading->error, json_place(cell),
                       "a side of this cell is neither true, false, null nor its neighbour");
    if (sides.has_diagonals && !walls->unread.line)
        walls->unread = json_place(cell);
    const bool has_point = point.kind != NO_POINT;
    const struct cell_record record = {{has_point ? point.at[0] : x, has_point ? point.at[1] : y},
                                       json_place(cell),
                                       sides.flags & ALL_SIDES};
    return note_extras(reading, walls, cell, &record, sides.spelling) &&
           LIST_PUSH(&reading->scratch, &list->records, record);
}

static bool add_cells(struct reading *reading, struct cell_list *list, const struct json *row, int32_t y) {
    int32_t x = 0;
    EACH_MEMBER (cell, row)
        if (!add_cell(reading, list, cell, x++, y))
            return false;
    return true;
}

/* Whether the members of a container are cells, to judge by the first two. */
static bool holds_cells(const struct json *list) {
    if (!is_container(list) || list->value == 0)
        return false;
    const struct json *first = list + 1;
    const struct json *second = list->value > 1 ? first + first->size : first;
    const bool may_be_list =
        list->kind == JSON_ARRAY || (first->key.role == NAME_OTHER && !first->key.traits &&
                                     (first->has_key_point || is_container(first)));
    return may_be_list && first->kind == second->kind &&
           (sides_of(first).spelling || sides_of(second).spelling);
}

/* A flat list without coordinates is cut into rows of a stated size, or into a square: whichever agrees best.
 */
static bool fold(struct reading *reading, struct cell_list *list) {
    const size_t count = list->records.count;
    const size_t widths[] = {(size_t)list->wrapper.sizes[0], (size_t)list->wrapper.sizes[1],
                             (size_t)sqrt((double)count)};
    struct cell_walls best = list->walls;
    best.fit.disagreements = SIZE_MAX;
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        struct cell_walls walls = list->walls;
        if (widths[i] == 0 || count % widths[i])
            continue;
        walls.width = widths[i];
        walls.height = count / widths[i];
        if (!walls_fit(reading, &walls))
            return false;
        if (walls.fit.disagreements < best.fit.disagreements)
            best = walls;
    }
    list->walls = best;
    return best.fit.disagreements != SIZE_MAX ||
           FAIL_AT(reading->error, best.places[0],
                   "these cells have no coordinates, and no \"width\" divides them into rows");
}

/* Ends */

static bool is_inside(const struct cell_walls *walls, struct cell_index at) {
    return (size_t)at.x < walls->width && (size_t)at.y < walls->height;
}

/* Whether it is known which coordinate of a stated point is which, and if so whether they are the other way
 * round from the cells'. */
static bool knows_axes(const struct cell_list *list, enum point_kind kind, bool *is_swapped) {
    const struct cell_walls *walls = &list->walls;
    const uint8_t *order = walls->fit.order;
    *is_swapped = kind != list->kind && walls->has_compass && MOVES[order[EAST]].dx == 0;
    if (kind == list->kind)
        return true;
    /* Without names for the sides, rows could as well be indexed by x, unless the order is the usual one. */
    const bool shows_across = walls->has_compass || list->kind < I_AND_J ||
                              (list->kind == NO_POINT &&
                               (kind == COLUMN_AND_ROW || (order[NORTH] == NORTH && order[EAST] == EAST)));
    return kind < I_AND_J && shows_across;
}

/* Takes the ends that the wrapper states, in place of any that cells mark. Points that could be either way
 * round are taken only if that changes nothing, or if just one way puts them in the maze. */
static void take_ends(struct reading *reading, struct cell_list *list, const struct axes *axes) {
    struct cell_walls *walls = &list->walls;
    struct cell_index ways[2][2] = {0}; /* by end, and then as it is and swapped */
    bool is_unsure[2] = {false, false};
    bool fits[2] = {true, true};
    reading->frame.coordinates_line = 0;
    for (size_t end = 0; end < 2; end++) {
        const struct point point = list->wrapper.ends[end];
        const struct place place = list->wrapper.end_places[end];
        bool is_swapped = false;
        if (place.line && point.kind != NO_POINT) {
            const bool is_known = knows_axes(list, point.kind, &is_swapped);
            is_swapped ^= point.kind != list->kind && axes->is_swapped;
            ways[end][0] = axes_locate(axes, point.at);
            ways[end][1] = axes_locate(axes, (const int32_t[]){point.at[1], point.at[0]});
            walls->ends[end] = (struct stated_end){place, .at = ways[end][is_swapped]};
            is_unsure[end] = !is_known && point.at[0] != point.at[1];
            for (size_t way = 0; is_unsure[end] && way < 2; way++)
                fits[way] &= is_inside(walls, ways[end][way]);
        } else if (place.line && !walls->ends[end].place.line) {
            walls->ends[end] = (struct stated_end){place, .is_unclear = true};
        }
    }
    for (size_t end = 0; end < 2; end++) {
        if (is_unsure[end] && fits[0] != fits[1]) {
            walls->ends[end].at = ways[end][fits[1]];
        } else if (is_unsure[end]) {
            reading->frame.coordinates_line = walls->ends[end].place.line;
            walls->ends[end].place = NOWHERE;
        }
    }
}

static void note_members(struct wrapper *wrapper, const struct json *object) {
    const struct point spread[2] = {point_in(object, OF_START), point_in(object, OF_GOAL)};
    EACH_MEMBER (member, object) {
        const struct name key = member->key;
        if ((key.role == NAME_WIDTH || key.role == NAME_HEIGHT) && member->kind == JSON_NUMBER)
            wrapper->sizes[key.role - NAME_WIDTH] = MAX(member->value, 0);
        for (size_t end = 0; end < 2; end++) {
            if (!(key.traits & (end ? OF_GOAL : OF_START)) || member->kind == JSON_NULL)
                continue;
            const struct point point = key.role == NAME_OTHER ? position_of(member) : spread[end];
            const struct point *earlier = &wrapper->ends[end];
            const bool conflicts =
                wrapper->end_places[end].line &&
                (earlier->kind != point.kind || memcmp(earlier->at, point.at, sizeof point.at) != 0);
            wrapper->ends[end] = conflicts ? (struct point){NO_POINT, {0}} : point;
            wrapper->end_places[end] = json_place(member);
        }
    }
}

/* The size and the ends may also be in an object beside the list, such as "metadata". */
static void note_wrapper(struct wrapper *wrapper, const struct json *object) {
    EACH_MEMBER (member, object)
        if (object->kind == JSON_OBJECT && member->kind == JSON_OBJECT)
            note_members(wrapper, member);
    note_members(wrapper, object);
}

/* The search */

/* Sets the list's walls and their fit. */
static bool gather(struct reading *reading, struct cell_list *list, const struct json *value, bool has_rows,
                   struct axes *axes) {
    struct cell_walls *walls = &list->walls;
    if (has_rows) {
        int32_t y = 0;
        EACH_MEMBER (row, value)
            if (!add_cells(reading, list, row, y++))
                return false;
    } else if (!add_cells(reading, list, value, 0)) {
        return false;
    }
    walls->has_compass = list->spelling == NAMED_SIDES;
    if (list->spelling == MASK)
        walls->stored = sides_of_masks(walls->stored);
    else if (!(walls->stored & (1U << NORTH | 1U << SOUTH)) || !(walls->stored & (1U << EAST | 1U << WEST))) {
        walls->is_evident = false;
        return FAIL_AT(reading->error, json_place(value), "these cells have too few sides");
    }
    if (!check_cell_count(reading, list->records.count, 1) ||
        !records_lay_out(reading, &list->records, list->kind != I_AND_J && list->kind != BARE_PAIR, walls,
                         axes))
        return false;
    if (has_rows || list->kind != NO_POINT)
        return walls_fit(reading, walls);
    if (!fold(reading, list))
        return false;
    for (struct stated_end *end = walls->ends; end < walls->ends + COUNT_OF(walls->ends); end++)
        end->at = (struct cell_index){end->at.x % (int32_t)walls->width, end->at.x / (int32_t)walls->width};
    return true;
}

/* Tries a container as a list of cells, and sets `is_taken` if there is no need to look inside it. */
static bool try_list(struct finder *finder, const struct json *value, const struct wrapper *wrapper,
                     bool has_rows, bool *is_taken) {
    struct reading *reading = finder->reading;
    struct cell_list list = {.wrapper = *wrapper};
    struct axes axes = {0};
    /* JSON that is no maze may hold very many short lists of numbers, and fitting each would be slow. */
    enum { MOST_GUESSES = 256 };
    if (value[1 + has_rows].kind == JSON_NUMBER && ++finder->guesses > MOST_GUESSES)
        return true;
    const bool is_gathered = gather(reading, &list, value, has_rows, &axes);
    if (!is_gathered && reading->error->status != MAZE_BAD_INPUT)
        return false;
    /* A few cells may be those of a path, or one cell's neighbours. */
    const bool is_maze = is_gathered && list.records.count > 1 &&
                         (list.walls.is_evident || may_take_for_masks(reading)) &&
                         (list.walls.is_evident || MIN(list.walls.width, list.walls.height) > 2) &&
                         walls_are_plausible(reading, &list.walls);
    *is_taken = is_maze || (list.walls.is_evident && (!is_gathered || list.records.count > 1));
    if (!is_gathered && *is_taken && finder->fault.status == MAZE_OK)
        finder->fault = *reading->error;
    if (is_maze && finder->mazes++)
        return FAIL_AT(reading->error, json_place(value), "a second maze begins here; give one maze alone");
    if (is_maze)
        take_ends(reading, &list, &axes);
    pool_release(&reading->scratch, list.records.items);
    return !is_maze || walls_keep(reading, &list.walls);
}

/* The recursion is as deep as the JSON, which has a bound. */
// NOLINTNEXTLINE(misc-no-recursion)
static bool search(struct finder *finder, const struct json *value, struct wrapper wrapper) {
    bool is_taken = false;
    if (!is_container(value) || value->value == 0)
        return true;
    if (value->value > 1 && holds_cells(value + 1) && !try_list(finder, value, &wrapper, true, &is_taken))
        return false;
    if (!is_taken && holds_cells(value) && !try_list(finder, value, &wrapper, false, &is_taken))
        return false;
    if (is_taken)
        return true;
    note_wrapper(&wrapper, value);
    /* The rows of a table that is no maze are not mazes either. */
    if (value->kind == JSON_ARRAY && value[1].kind == JSON_ARRAY && value[1].value &&
        value[2].kind == JSON_NUMBER)
        return true;
    EACH_MEMBER (member, value)
        if (!search(finder, member, wrapper))
            return false;
    return true;
}

bool objects_find(struct reading *reading) {
    struct finder finder = {.reading = reading};
    const struct json *root = NULL;
    if (!json_parse(reading, &root) || (root && !search(&finder, root, (struct wrapper){.sizes = {0}})))
        return false;
    if (finder.mazes == 0 && finder.fault.status != MAZE_OK) {
        *reading->error = finder.fault;
        return false;
    }
    return true;
}

/* Returns how many square brackets open, one after another. */
static size_t take_brackets(struct tokens *at) {
    size_t depth = 0;
    for (; tokens_skip(at, " \t") == '['; depth++)
        tokens_advance(at, 1);
    return depth;
}

bool may_hold_objects(const struct reading *reading) {
    enum { MOST_LINES_BEFORE = 16, FEWEST_COLONS = 12, BYTES_A_COLON = 1024, OPENING_BYTES = 256 };
    size_t line = 0;
    struct slice text = {0};
    if (!text_may_hold(reading, "[{"))
        return false;
    for (; !text.size && line < MIN(line_count(reading), MOST_LINES_BEFORE); line++) {
        text = text_line(reading, line);
        text.size = MIN(text.size, OPENING_BYTES);
        const size_t before = span_until(text, "[{");
        /* Only `name =` may come before the bracket. A list of edges may have dictionaries too. */
        const bool may_open = before == span_of(text, " \t") || memchr(text.text, '=', before);
        text = slice_after(text, may_open ? before : text.size);
    }
    if (!text.size)
        return false;
    struct tokens at = tokens_of_list(reading, line - 1);
    tokens_seek(&at, "[{");
    const size_t depth = take_brackets(&at);
    const bool has_object = tokens_skip(&at, " \t") == '{';
    if (depth > 0 || !has_object)
        return depth > 2 || has_object;
    for (size_t lists = 0; lists < FEWEST_COLONS && tokens_seek(&at, "[") == '['; lists++)
        if (take_brackets(&at) > 2)
            return true;
    /* An object that only wraps a table has few colons, and is left to the list dialect. */
    const size_t enough = FEWEST_COLONS + reading->lines->text_bytes / BYTES_A_COLON;
    size_t colons = 0;
    for (line--; line < line_count(reading) && colons < enough; line++) {
        text = text_line(reading, line);
        for (const char *colon; colons < enough && (colon = memchr(text.text, ':', text.size)); colons++)
            text = slice_after(text, (size_t)(colon - text.text) + 1);
    }
    return colons >= enough;
}

/* Cells that give their own coordinates, and the files that have a line for each: CSV whose header names the
 * sides, as pyamaze writes it, and the .num files of the mms simulator, which have no header. */
#include "base/algorithms.h"
#include "read/text/text.h"
#include "read/walls/names.h"

#include <inttypes.h>

/* Laying out */

/* Returns how many cells there are along an axis. Coordinates may start anywhere, and may count pixels. */
static uint64_t measure_axis(const cell_record_list *records, size_t axis, struct axes *axes) {
    int64_t least = INT32_MAX;
    int64_t most = INT32_MIN;
    int64_t step = 0;
    for (size_t i = 0; i < records->count; i++) {
        least = MIN(least, records->items[i].at[axis]);
        most = MAX(most, records->items[i].at[axis]);
    }
    for (size_t i = 0; i < records->count && step != 1; i++)
        step = common_divisor(records->items[i].at[axis] - least, step);
    axes->least[axis] = least;
    axes->step[axis] = MAX(step, 1);
    return (uint64_t)((most - least) / axes->step[axis]) + 1;
}

struct cell_index axes_locate(const struct axes *axes, const int32_t at[2]) {
    int32_t index[2];
    for (size_t i = 0; i < 2; i++)
        index[i] = at[i] < axes->least[i] || (at[i] - axes->least[i]) % axes->step[i]
                       ? -1
                       : (int32_t)MIN((at[i] - axes->least[i]) / axes->step[i], INT32_MAX);
    return (struct cell_index){index[axes->is_swapped], index[!axes->is_swapped]};
}

void walls_mark_end(struct cell_walls *walls, size_t end, const struct cell_record *cell) {
    const bool is_second = walls->ends[end].place.line;
    walls->ends[end] = (struct stated_end){cell->place, {cell->at[0], cell->at[1]}, is_second};
}

bool records_lay_out(struct reading *reading, const cell_record_list *records, bool is_column,
                     struct cell_walls *walls, struct axes *axes) {
    assert(records->count > 0);
    const struct cell_record *first = records->items;
    const uint64_t sizes[2] = {measure_axis(records, 0, axes), measure_axis(records, 1, axes)};
    axes->is_swapped = !is_column && records->count > 1 && first[0].at[0] == first[1].at[0];
    if (sizes[0] * sizes[1] > records->count)
        return FAIL_AT(reading->error, first->place,
                       "the coordinates span %" PRIu64 "x%" PRIu64 " cells, but only %zu are given", sizes[0],
                       sizes[1], records->count);
    walls->width = (size_t)sizes[axes->is_swapped];
    walls->height = (size_t)sizes[!axes->is_swapped];
    struct place *places = pool_zeroed(&reading->scratch, records->count, sizeof *places);
    walls->places = places;
    walls->flags = pool_alloc(&reading->scratch, records->count, 1);
    if (!places || !walls->flags)
        return false;
    for (const struct cell_record *record = first; record != LIST_END(records); record++) {
        const struct cell_index at = axes_locate(axes, record->at);
        const size_t i = (size_t)at.y * walls->width + (size_t)at.x;
        if (places[i].line)
            return FAIL_AT(reading->error, record->place,
                           "this cell was given before, at line %zu, column %zu", places[i].line,
                           places[i].column);
        places[i] = record->place;
        walls->flags[i] = record->flags;
    }
    for (struct stated_end *end = walls->ends; end < walls->ends + COUNT_OF(walls->ends); end++)
        end->at = axes_locate(axes, (const int32_t[]){end->at.x, end->at.y});
    return true;
}

/* A line for each cell */

enum { MOST_COLUMNS = 16 };
/* These are the roles of columns that flag an end. */
enum { FLAGS_START = NAME_OTHER + 1, FLAGS_GOAL };

struct columns {
    uint8_t roles[MOST_COLUMNS + 1];
    size_t count;
};

/* Brackets and quotes only part the values, so pyamaze's "(1, 2)" is two of them. */
static bool take_value(struct slice *line, struct slice *value) {
    static const char between[] = " \t,;\"'()[]";
    *line = slice_after(*line, span_of(*line, between));
    *value = (struct slice){line->text, span_until(*line, between)};
    *line = slice_after(*line, value->size);
    return value->size > 0;
}

/* Whether the line names the four sides and two coordinates. */
static bool parse_header(struct slice line, struct columns *columns, enum polarity *hint) {
    enum { LONGEST_HEADER = 512 };
    unsigned roles = 0;
    if (line.size > LONGEST_HEADER)
        return false;
    for (struct slice text; take_value(&line, &text);) {
        struct name name = name_meaning(text);
        if (columns->count >= MOST_COLUMNS)
            return false;
        if (name.role == NAME_OTHER && name.traits == OF_POSITION) {
            columns->roles[columns->count++] = NAME_X;
            roles |= 1U << NAME_X;
            name.role = NAME_Y;
        } else if (name.role >= NAME_COLUMN && name.role <= NAME_J) {
            name.role = (name.role - NAME_COLUMN) % 2 ? NAME_Y : NAME_X;
        } else if (name.role < SIDES) {
            *hint = polarity_of_name(name);
        } else if (name.role == NAME_OTHER && name.traits & (OF_START | OF_GOAL)) {
            name.role = name.traits & OF_START ? FLAGS_START : FLAGS_GOAL;
        }
        columns->roles[columns->count++] = name.role;
        roles |= 1U << name.role;
    }
    return (roles & low_bits(NAME_COST)) == (ALL_SIDES | 1U << NAME_X | 1U << NAME_Y);
}

/* Returns what is wrong with the line and moves the record's place there, or returns NULL. */
static const char *parse_record(struct slice line, const struct columns *columns, struct cell_record *record,
                                struct cell_walls *walls) {
    bool is_end[2] = {false, false};
    struct slice rest = line;
    struct slice text = line;
    const char *fault = NULL;
    for (size_t i = 0; i < columns->count && !fault; i++) {
        const unsigned role = columns->roles[i];
        int32_t value = 0;
        if (!take_value(&rest, &text))
            fault = "this line has too few values";
        else if (role < SIDES && (!parse_value(text, &value) || (uint32_t)value > 1))
            fault = "a side must be 0 or 1";
        else if (role < SIDES)
            record->flags |= (uint8_t)(value << role);
        else if (role <= NAME_Y && !parse_value(text, &record->at[role - NAME_X]))
            fault = "a coordinate must be a whole number";
        else if (role >= FLAGS_START)
            is_end[role - FLAGS_START] = parse_value(text, &value) && value == 1;
        else if ((role == NAME_COST || role == NAME_DIAGONAL) && !walls->unread.line)
            walls->unread = record->place;
    }
    for (size_t end = 0; end < COUNT_OF(is_end); end++)
        if (is_end[end])
            walls_mark_end(walls, end, record);
    if (!fault && take_value(&rest, &text))
        fault = "this line has too many values";
    if (fault)
        record->place.column += count_characters((struct slice){line.text, (size_t)(text.text - line.text)});
    return fault;
}

/* A table of six columns does not count through a grid in its first two, as the lines of a .num file do. */
static bool counts_cells(const cell_record_list *records) {
    enum { ENOUGH = 6 };
    const struct cell_record *cells = records->items;
    if (records->count < ENOUGH || cells[0].at[0] || cells[0].at[1])
        return false;
    const size_t inner = cells[1].at[0] == 0;
    for (size_t i = 1; i < ENOUGH; i++) {
        const int32_t along = cells[i].at[inner];
        if (along ? along != cells[i - 1].at[inner] + 1 || cells[i].at[!inner] != cells[i - 1].at[!inner]
                  : i == 1 || cells[i].at[!inner] != cells[i - 1].at[!inner] + 1)
            return false;
    }
    return true;
}

/* The index of the line after the header, which may follow a title; or 0 if there is none. */
static size_t find_header(const struct reading *reading, struct columns *columns, enum polarity *hint) {
    enum { MOST_TITLE_LINES = 4 };
    const size_t first = first_filled_line(reading);
    for (size_t line = first; line < MIN(line_count(reading), first + MOST_TITLE_LINES + 1); line++) {
        *columns = (struct columns){0};
        if (parse_header(text_line(reading, line), columns, hint))
            return line + 1;
    }
    return 0;
}

bool records_find(struct reading *reading) {
    static const struct columns num = {{NAME_X, NAME_Y, NAME_NORTH, NAME_EAST, NAME_SOUTH, NAME_WEST}, 6};
    struct cell_walls walls = {.stored = ALL_SIDES, .has_compass = true};
    struct columns columns;
    const size_t first = find_header(reading, &columns, &walls.hint);
    const bool has_header = first > 0;
    if (!has_header && !may_take_for_masks(reading))
        return true;
    if (!has_header) {
        columns = num;
        walls.hint = FLAGS_ARE_WALLS;
        walls.is_micromouse = walls.needs_an_end = true;
    }
    cell_record_list records = {0};
    for (size_t line = first; line < line_count(reading); line++) {
        struct cell_record record = {.place = line_start(line + 1)};
        const struct slice text = text_line(reading, line);
        if (span_of(text, " \t,;") == text.size)
            continue;
        const char *fault = parse_record(text, &columns, &record, &walls);
        if (fault)
            return !(has_header || counts_cells(&records)) ||
                   FAIL_AT(reading->error, record.place, "%s", fault);
        if (!check_cell_count(reading, records.count + 1, 1) ||
            !LIST_PUSH(&reading->scratch, &records, record))
            return false;
    }
    walls.is_evident = has_header || counts_cells(&records);
    struct axes axes;
    if (records.count == 0)
        return !has_header || FAIL_AT(reading->error, NOWHERE, "no cells follow the header");
    if (!records_lay_out(reading, &records, true, &walls, &axes))
        return !walls.is_evident && reading->error->status == MAZE_BAD_INPUT;
    return walls_fit(reading, &walls) &&
           (!walls_are_plausible(reading, &walls) || walls_keep(reading, &walls));
}

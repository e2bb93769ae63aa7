/* Scenarios of the Moving AI benchmarks. In version 1 each row is
 *
 *     bucket  map  width height  start-x start-y  goal-x goal-y  cost
 *
 * In version 0 a row has no width and height. If no version is stated, the first row shows which it is.
 *
 * In a scenario of voxels one line names the map, and each row is
 *
 *     start-x start-y start-z  goal-x goal-y goal-z  cost  ratio */
#include "read/text/text.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_LINE = 4096, WHOLE_NUMBERS_IN_A_ROW = 6, NUMBERS_IN_A_SIZE = 2 };

struct maze_scenario {
    struct pool pool;
    LIST(maze_scenario_row) rows;
};

struct scenario_parser {
    maze_scenario *scenario;
    maze_message *error;
    struct source source;
    size_t line_number;
    struct slice line; /* empty at the end of the input */
    bool is_voxels;
    bool has_sizes;                 /* as in version 1 */
    const char *map;                /* the one that was named last */
    LIST(double) last_digit_values; /* for each row, what the last digit of its cost is worth */
};

/* Lines and words */

static bool refuse_line(const struct scenario_parser *parser, const char *reason) {
    return FAIL_AT(parser->error, ((struct place){parser->line_number, 0}), "%s", reason);
}

/* Takes one line, which may end in LF, CR or CRLF, off the source. */
static bool take_any_line(struct scenario_parser *parser) {
    struct source *source = &parser->source;
    const char *text = source_bytes(source);
    const size_t available = source_size(source);
    size_t size = MIN(available, LONGEST_LINE + 1);
    for (const char *ending = "\n\r"; *ending; ending++) {
        const char *end = memchr(text, *ending, size);
        size = end ? (size_t)(end - text) : size;
    }
    parser->line_number++;
    if (memchr(text, '\0', size))
        return refuse_line(parser, "this is a binary file or UTF-16, not UTF-8 text");
    if (size > LONGEST_LINE) {
        message_set(parser->error, MAZE_OVER_LIMIT, (struct place){parser->line_number, 0},
                    "this line is over the limit of %d bytes", LONGEST_LINE);
        return false;
    }
    parser->line = trimmed((struct slice){text, size});
    source->taken += size;
    source->taken += source_begins(source, "\r\n") ? 2 : size < available;
    return true;
}

/* Moves on to the next line that is neither blank nor a comment. The text of the previous line is then
 * no longer valid. */
static bool advance(struct scenario_parser *parser) {
    do {
        parser->line = (struct slice){"", 0};
        if (!source_want(&parser->source, LONGEST_LINE + strlen("\r\n")))
            return false;
        if (source_size(&parser->source) == 0)
            return true;
        if (parser->line_number == 0)
            source_skip_byte_order_mark(&parser->source);
        if (!take_any_line(parser))
            return false;
    } while (parser->line.size == 0 || parser->line.text[0] == '#');
    return true;
}

/* A map's name may hold spaces, so a row is read from its end. */
static struct slice take_last_word(struct slice *line) {
    size_t first = line->size;
    while (first && !is_blank((uint8_t)line->text[first - 1]))
        first--;
    const struct slice word = {line->text + first, line->size - first};
    *line = trimmed((struct slice){line->text, first});
    return word;
}

static struct slice without_first_word(struct slice line) {
    return without_indent(slice_after(line, span_until(line, " \t")));
}

/* Takes a whole number off the end of a line. Reading rows can take as long as answering them, so this goes
 * over each byte just once. */
static inline bool take_last_coordinate(struct slice *line, int32_t *number) {
    size_t size = line->size;
    uint64_t value = 0;
    for (uint64_t place = 1; size && is_digit((uint8_t)line->text[size - 1]) && value <= INT32_MAX; size--) {
        value += place * (uint64_t)(line->text[size - 1] - '0');
        place = MIN(10 * place, UINT32_MAX);
    }
    if (size == line->size || value > INT32_MAX || (size && !is_blank((uint8_t)line->text[size - 1])))
        return false;
    while (size && is_blank((uint8_t)line->text[size - 1]))
        size--;
    line->size = size;
    *number = (int32_t)value;
    return true;
}

/* What the last digit of a number is worth. */
static double last_digit_value(struct slice number) {
    const char *point = memchr(number.text, '.', number.size);
    const char *end = number.text + number.size;
    double scale = 1;
    for (const char *digit = point ? point + 1 : end; digit < end && is_digit((uint8_t)*digit); digit++)
        scale *= 10;
    return 1 / scale;
}

/* Rows */

/* Rows that follow one another on a map share one copy of its name. */
static bool set_map(struct scenario_parser *parser, struct slice name) {
    if (parser->map && slices_equal(slice_of(parser->map), name))
        return true;
    char *copy = pool_zeroed(&parser->scenario->pool, name.size + 1, 1);
    if (!copy)
        return false;
    parser->map = memcpy(copy, name.text, name.size);
    return true;
}

static bool refuse_row(const struct scenario_parser *parser) {
    return refuse_line(parser,
                       parser->is_voxels ? "a row of a scenario is: start x y z, goal x y z, cost, ratio"
                       : parser->has_sizes
                           ? "a row of a scenario is: bucket, map, width, height, start x y, goal x y, cost"
                           : "a row of a scenario is: bucket, map, start x y, goal x y, cost (in version 0)");
}

static bool read_row(struct scenario_parser *parser) {
    struct slice rest = parser->line;
    maze_scenario_row row = {.line = parser->line_number};
    if (parser->is_voxels)
        take_last_word(&rest); /* The last column, a ratio, is not needed. */
    const struct slice cost = take_last_word(&rest);
    if (!parse_finite(cost, &row.cost) || row.cost < 0)
        return refuse_row(parser);
    int32_t numbers[WHOLE_NUMBERS_IN_A_ROW] = {0};
    const size_t first = parser->is_voxels || parser->has_sizes ? 0 : NUMBERS_IN_A_SIZE;
    for (size_t i = COUNT_OF(numbers); i > first; i--)
        if (!take_last_coordinate(&rest, &numbers[i - 1]))
            return refuse_row(parser);
    if (parser->is_voxels) {
        if (rest.size)
            return refuse_row(parser);
        row.start = (maze_point){numbers[0], numbers[1], numbers[2]};
        row.goal = (maze_point){numbers[3], numbers[4], numbers[5]};
    } else {
        const struct slice map = without_first_word(rest);
        if (!map.size)
            return refuse_row(parser);
        if (!set_map(parser, map))
            return false;
        row.size = (maze_point){numbers[0], numbers[1], 1};
        row.start = (maze_point){numbers[2], numbers[3], 0};
        row.goal = (maze_point){numbers[4], numbers[5], 0};
    }
    row.map = parser->map;
    return LIST_PUSH(&parser->scenario->pool, &parser->scenario->rows, row) &&
           LIST_PUSH(parser->source.pool, &parser->last_digit_values, last_digit_value(cost));
}

/* The whole scenario */

/* A line that is too short to be a row is the name of a map of voxels. */
static bool names_a_map(struct slice line) {
    enum { MOST_WORDS_IN_A_NAME = 4 };
    struct slice rest = line;
    for (int i = 0; i < MOST_WORDS_IN_A_NAME; i++)
        rest = without_first_word(rest);
    return line.size && !rest.size && !memchr(line.text, '\t', line.size);
}

/* Whether the word before a row's start and goal is a number, and not just the name of its map. */
static bool states_a_size(struct slice row) {
    enum { WORDS_FROM_THE_START = 5 };
    for (int i = 0; i < WORDS_FROM_THE_START; i++)
        take_last_word(&row);
    int32_t height = 0;
    return take_last_coordinate(&row, &height) && without_first_word(row).size;
}

/* Leaves the parser at the first row. */
static bool read_head(struct scenario_parser *parser) {
    if (!advance(parser))
        return false;
    struct slice rest = parser->line;
    parser->has_sizes = states_a_size(parser->line);
    if (take_word(&rest, "version")) {
        double version = 0;
        if (!parse_finite(without_indent(rest), &version) || (version != 0 && version != 1))
            return refuse_line(parser, "only versions 0 and 1 of scenarios are known");
        if (!advance(parser))
            return false;
        parser->has_sizes = version == 1;
        /* In version 0 a stated size would otherwise be taken for the end of the map's name. */
        if (version == 0 && states_a_size(parser->line))
            return refuse_row(parser);
    }
    parser->is_voxels = names_a_map(parser->line);
    if (!parser->is_voxels)
        return true;
    return set_map(parser, parser->line) && advance(parser);
}

/* What the sixth significant digit of a cost is worth. A cost below 1 is treated as 1. */
static double sixth_digit_value(double cost) {
    double first_digit_value = 1;
    while (first_digit_value * 10 <= cost)
        first_digit_value *= 10;
    return first_digit_value / 1e5;
}

/* Scenarios print their costs either to a fixed number of decimals, or to 6 significant digits with the
 * trailing zeros dropped. In the second kind "2" stands for 2.00000, so its last digit says too little. */
static void set_tolerances(const struct scenario_parser *parser) {
    /* The published costs were summed with single-precision roots, or stored in single precision. */
    const double relative_drift = 1e-7;
    const double *values = parser->last_digit_values.items;
    const size_t count = parser->last_digit_values.count;
    assert(count == parser->scenario->rows.count);
    bool has_fixed_decimals = true;
    for (size_t i = 0; i < count; i++)
        has_fixed_decimals &= values[i] == values[0] && values[i] < 1;
    for (size_t i = 0; i < count; i++) {
        maze_scenario_row *row = &parser->scenario->rows.items[i];
        double unit = values[i];
        if (!has_fixed_decimals)
            unit = fmin(unit, sixth_digit_value(row->cost));
        row->tolerance = unit / 2 + relative_drift * row->cost;
    }
}

static bool read_rows(struct scenario_parser *parser) {
    if (!read_head(parser))
        return false;
    if (!parser->line.size)
        return FAIL_AT(parser->error, NOWHERE, "this scenario has no rows");
    while (parser->line.size)
        if (!read_row(parser) || !advance(parser))
            return false;
    set_tolerances(parser);
    return true;
}

maze_status maze_read_scenario(maze_reader *reader, maze_source *source, void *context,
                               maze_scenario **result) {
    *result = NULL;
    maze_scenario *scenario = calloc(1, sizeof *scenario);
    if (!scenario) {
        message_set(&reader->error, MAZE_NO_MEMORY, NOWHERE, "out of memory");
        return MAZE_NO_MEMORY;
    }
    scenario->pool.error = &reader->error;
    struct pool scratch = {.error = &reader->error};
    struct scenario_parser parser = {.scenario = scenario,
                                     .error = &reader->error,
                                     .source = {.pool = &scratch, .read = source, .context = context}};
    const bool succeeded = read_rows(&parser);
    pool_release_all(&scratch);
    scenario->pool.error = NULL; /* The scenario may outlive the reader. */
    if (succeeded)
        *result = scenario;
    else
        maze_scenario_free(scenario);
    return status_of(succeeded, &reader->error);
}

void maze_scenario_free(maze_scenario *scenario) {
    if (scenario)
        pool_release_all(&scenario->pool);
    free(scenario);
}

const maze_scenario_row *maze_scenario_at(const maze_scenario *scenario, size_t index) {
    return index < scenario->rows.count ? &scenario->rows.items[index] : NULL;
}

bool maze_scenario_agrees(const maze_scenario_row *row, const maze_search *search) {
    const bool ends_differ = memcmp(&row->start, &row->goal, sizeof row->goal) != 0;
    if (maze_search_outcome(search) == MAZE_SOLVED)
        return fabs(maze_search_cost(search) - row->cost) <= row->tolerance;
    return maze_search_outcome(search) == MAZE_NO_PATH && row->cost == 0 && ends_differ;
}

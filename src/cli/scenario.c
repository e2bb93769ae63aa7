/* Moving AI scenarios. After "version 1", a row is
 *
 *     bucket  map  width height  start-x start-y  goal-x goal-y  cost
 *
 * or, for voxels, a line names the map and a row is: start x y z, goal x y z, cost, ratio. */
#include "cli/arguments.h"
#include "cli/inputs.h"
#include "cli/query.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Takes the last word off a line. A map's name may have spaces, so a row is read from its end. */
static const char *take_last_word(char *line, size_t *size) {
    while (*size && strchr(" \t", line[*size - 1]))
        --*size;
    line[*size] = '\0';
    while (*size && !strchr(" \t", line[*size - 1]))
        --*size;
    return line + *size;
}

static void note_map(struct queries *queries, const char *name, size_t size) {
    while (size && strchr(" \t", name[size - 1]))
        size--;
    const char *last = queries->map_count ? queries->maps[queries->map_count - 1] : "";
    if (queries->map_count && strlen(last) == size && memcmp(last, name, size) == 0)
        return;
    queries->maps = with_room_for((void *)queries->maps, queries->map_count, sizeof(char *));
    queries->maps[queries->map_count++] = new_text("%.*s", (int)size, name);
}

static bool parse_row(char *line, bool is_voxels, struct queries *queries, struct query *query) {
    size_t size = strlen(line);
    if (is_voxels)
        take_last_word(line, &size);
    const char *cost = take_last_word(line, &size);
    const char *point = strchr(cost, '.');
    query->unit = point ? pow(10, -(double)strspn(point + 1, "0123456789")) : 1;
    if (!parse_number(cost, &query->cost) || query->cost < 0)
        return false;
    int32_t numbers[6];
    for (size_t i = LENGTH(numbers); i--;) {
        const char *end = NULL;
        uint64_t number = 0;
        if (!parse_whole(take_last_word(line, &size), &end, &number) || *end || number > INT32_MAX)
            return false;
        numbers[i] = (int32_t)number;
    }
    query->size = is_voxels ? (maze_point){0, 0, 0} : (maze_point){numbers[0], numbers[1], 1};
    query->start = is_voxels ? (maze_point){numbers[0], numbers[1], numbers[2]}
                             : (maze_point){numbers[2], numbers[3], 0};
    query->goal = is_voxels ? (maze_point){numbers[3], numbers[4], numbers[5]}
                            : (maze_point){numbers[4], numbers[5], 0};
    size_t name = strcspn(line, " \t");
    name += strspn(line + name, " \t");
    if (!is_voxels && name < size)
        note_map(queries, line + name, size - name);
    query->map = queries->map_count - 1;
    return is_voxels ? size == 0 : name < size;
}

/* Unless every cost has the same decimals, they were printed to 6 significant digits less trailing zeros. */
static void settle_precision(struct queries *queries) {
    enum { SIGNIFICANT_DIGITS = 6 };
    bool is_fixed = true;
    for (size_t i = 0; i < queries->count; i++)
        is_fixed &= queries->items[i].unit == queries->items[0].unit && queries->items[i].unit < 1;
    for (size_t i = 0; i < queries->count && !is_fixed; i++) {
        struct query *query = &queries->items[i];
        query->unit = fmin(query->unit, pow(10, floor(log10(fmax(query->cost, 1))) + 1 - SIGNIFICANT_DIGITS));
    }
}

static size_t count_words(const char *line) {
    size_t count = 0;
    for (; *line; count++) {
        line += strcspn(line, " \t");
        line += strspn(line, " \t");
    }
    return count;
}

bool scenario_read(struct line_reader *reader, struct queries *queries) {
    enum { FEWEST_WORDS_OF_A_ROW = 5 };
    char *line = line_reader_next(reader);
    if (line && strncmp(line, "version", strlen("version")) == 0) {
        double version = 0;
        if (!parse_number(line + strlen("version"), &version) || version != 1)
            return BAD_LINE(reader, "only version 1 of scenarios is known");
        line = line_reader_next(reader);
    }
    const bool is_voxels = line && count_words(line) < FEWEST_WORDS_OF_A_ROW && !strchr(line, '\t');
    if (is_voxels) {
        note_map(queries, line, strlen(line));
        line = line_reader_next(reader);
    }
    for (; line; line = line_reader_next(reader)) {
        struct query query = {.line = reader->number};
        if (!parse_row(line, is_voxels, queries, &query))
            return BAD_LINE(reader, "a row of a scenario is: %s",
                            is_voxels ? "start x y z, goal x y z, cost, ratio"
                                      : "bucket, map, width, height, start x y, goal x y, cost");
        queries->items = with_room_for(queries->items, queries->count, sizeof query);
        queries->items[queries->count++] = query;
    }
    settle_precision(queries);
    return !reader->failed && (queries->count || COMPLAIN(reader->name, "this scenario has no rows"));
}

char *scenario_find_map(const char *scenario, const char *stated) {
    const int folder = (int)(base_name(scenario) - scenario);
    const char *backslash = strrchr(base_name(stated), '\\');
    char *places[] = {new_text("%.*s%s", folder, scenario, backslash ? backslash + 1 : base_name(stated)),
                      new_text("%.*s", (int)(extension_of(scenario) - scenario), scenario),
                      new_text("%.*s%s", folder, scenario, stated), new_text("%s", stated)};
    char *found = NULL;
    for (size_t i = 0; i < LENGTH(places); i++) {
        if (!found && strcmp(places[i], scenario) != 0 && platform_file_info(places[i]).kind == FILE_REGULAR)
            found = places[i];
        else
            free(places[i]);
    }
    if (!found)
        (void)COMPLAIN(scenario, "its map, %s, is not beside it; name the map after --scen=FILE",
                       base_name(stated));
    return found;
}

bool scenario_agrees(const struct query *query, const maze_search *search) {
    /* Published costs were summed with single-precision roots, or stored so. */
    const double drift = 1e-7;
    const bool is_unreachable =
        query->cost == 0 && memcmp(&query->start, &query->goal, sizeof query->goal) != 0;
    if (maze_search_outcome(search) != MAZE_SOLVED)
        return is_unreachable && maze_search_outcome(search) == MAZE_NO_PATH;
    return fabs(maze_search_cost(search) - query->cost) <= query->unit / 2 + drift * query->cost;
}

#include "cli/tools.h"

#include <stdlib.h>
#include <string.h>

static bool accepted(maze_status status, const maze_message *error, size_t option) {
    return status == MAZE_OK || COMPLAIN(NULL, "--%s: %s", OPTIONS[option].name, maze_message_text(error));
}

static bool set_cost(maze_reader *reader, const char *value) {
    const char *equals = strrchr(value, '=');
    double cost = 0;
    if (!equals || equals == value || !parse_number(equals + 1, &cost))
        return COMPLAIN(NULL, "--cost takes SYMBOL=N, such as --cost='~=5', not '%s'", value);
    char *symbol = new_text("%.*s", (int)(equals - value), value);
    const maze_status status = maze_reader_set_cost(reader, symbol, cost);
    free(symbol);
    return accepted(status, maze_reader_error(reader), OPT_COST);
}

static bool tell_reader(maze_reader *reader, const struct arguments *arguments, struct setting setting) {
    maze_status status = MAZE_OK;
    uint64_t whole = 0;
    double number = 0;
    switch (setting.option) {
    case OPT_INPUT:
        status = maze_reader_set_dialect(reader, setting.value);
        break;
    case OPT_START:
        status = maze_reader_set_start(reader, setting.value);
        break;
    case OPT_GOAL:
        status = maze_reader_add_goal(reader, setting.value);
        break;
    case OPT_WALLS:
        status = maze_reader_set_walls(reader, setting.value);
        break;
    case OPT_OPEN:
        status = maze_reader_set_open(reader, setting.value);
        break;
    case OPT_COST:
        return set_cost(reader, setting.value);
    case OPT_THRESHOLD:
        if (!given_number(arguments, OPT_THRESHOLD, &number))
            return false;
        status = maze_reader_set_threshold(reader, number > 1 ? number / 255 : number);
        break;
    case OPT_UNKNOWN:
        maze_reader_set_unknown_open(reader, strcmp(setting.value, "open") == 0);
        break;
    case OPT_WORLD:
        maze_reader_set_world(reader, true);
        break;
    case OPT_DIRECTED:
        maze_reader_set_directed(reader, true);
        break;
    case OPT_COORDINATES:
        status = maze_reader_set_coordinates(reader, setting.value);
        break;
    case OPT_REQUIRE:
        status = maze_reader_set_required(reader, setting.value);
        break;
    case OPT_RADIUS:
    case OPT_CLEARANCE:
        if (!given_number(arguments, setting.option, &number))
            return false;
        status = (setting.option == OPT_RADIUS ? maze_reader_set_radius : maze_reader_set_clearance)(reader,
                                                                                                     number);
        break;
    case OPT_MAX_CELLS:
        if (!given_whole(arguments, OPT_MAX_CELLS, 1, UINT64_MAX, &whole))
            return false;
        status = maze_reader_set_max_cells(reader, whole);
        break;
    default:
        break;
    }
    return accepted(status, maze_reader_error(reader), setting.option);
}

static bool tell_search(maze_search *search, const struct arguments *arguments, struct setting setting) {
    maze_status status = MAZE_OK;
    double number = 0;
    switch (setting.option) {
    case OPT_ALGO:
        status = maze_search_set_solver(search, setting.value);
        break;
    case OPT_HEURISTIC:
        status = maze_search_set_heuristic(search, setting.value);
        break;
    case OPT_TURN_COST:
        if (!given_number(arguments, OPT_TURN_COST, &number))
            return false;
        status = maze_search_set_turn_cost(search, number);
        break;
    case OPT_FACING:
        status = maze_search_set_facing(search, setting.value);
        break;
    case OPT_MOVES:
        status = maze_search_set_moves(search, (int)strtol(setting.value, NULL, 10));
        break;
    case OPT_CUT_CORNERS:
        status = maze_search_set_corners(search, strcmp(setting.value, "both") == 0  ? MAZE_CUT_BOTH
                                                 : strcmp(setting.value, "one") == 0 ? MAZE_CUT_ONE
                                                                                     : MAZE_CUT_NEVER);
        break;
    default:
        break;
    }
    return accepted(status, maze_search_error(search), setting.option);
}

bool search_set_up(maze_search *search, const struct arguments *arguments) {
    maze_search_set_nearest(search, given(arguments, OPT_NEAREST));
    maze_search_set_smooth(search, given(arguments, OPT_SMOOTH));
    for (size_t i = 0; i < arguments->setting_count; i++)
        if (!tell_search(search, arguments, arguments->settings[i]))
            return false;
    return true;
}

static bool writer_set_up(maze_writer *writer, const struct plan *plan) {
    const struct arguments *arguments = plan->arguments;
    const maze_message *error = maze_writer_error(writer);
    uint64_t scale = 0;
    double fps = 0;
    maze_writer_set_color(writer, plan->color);
    maze_writer_set_explored(writer, given(arguments, OPT_EXPLORED));
    maze_writer_set_heatmap(writer, given(arguments, OPT_HEATMAP));
    maze_writer_set_analysis(writer, given(arguments, OPT_ANALYZE));
    return accepted(maze_writer_set_format(writer, plan->format), error, OPT_FORMAT) &&
           given_whole(arguments, OPT_SCALE, 1, INT32_MAX, &scale) &&
           accepted(maze_writer_set_scale(writer, (int32_t)scale), error, OPT_SCALE) &&
           given_number(arguments, OPT_FPS, &fps) &&
           (!given(arguments, OPT_FPS) || accepted(maze_writer_set_fps(writer, fps), error, OPT_FPS));
}

bool tools_set_up(struct tools *tools, const struct plan *plan) {
    const struct arguments *arguments = plan->arguments;
    *tools = (struct tools){needed(maze_reader_new()), needed(maze_search_new()), needed(maze_writer_new())};
    for (size_t i = 0; i < arguments->setting_count; i++)
        if (!tell_reader(tools->reader, arguments, arguments->settings[i]))
            return false;
    return search_set_up(tools->search, arguments) && writer_set_up(tools->writer, plan);
}

void tools_free(struct tools *tools) {
    maze_reader_free(tools->reader);
    maze_search_free(tools->search);
    maze_writer_free(tools->writer);
}

#include "cli/config.h"

#include "cli/help.h"

const struct program MAZESOLVE = {
    .usage = "Usage: mazesolve [OPTION]... [FILE|DIRECTORY|-]...\n"
             "Find the cheapest path through a maze.\n"
             "\n"
             "Examples:\n"
             "  mazesolve maze.txt                         draw the path\n"
             "  mazesolve --algo=ping -f moves maze.txt    print it as NNEESW...\n"
             "  mazesolve -s 1,1 -g 9,5 --moves=8 map.txt  choose the ends; allow diagonals\n"
             "  mazesolve maze.png -o solved.png           solve a picture\n"
             "  mazesolve --animate maze.txt               watch the search\n"
             "  mazesolve -j2 -f json levels/              solve a whole directory\n",
    .notes = "Points are X,Y: column then row, from 0 at the top left.\n"
             "Exit status: 0 all solved, 1 no path was found, 2 an error.\n",
    .takes_files = true,
    .tables = (const struct option_table *const[]){&SEARCH_OPTIONS, &PUZZLE_OPTIONS, &OUTPUT_OPTIONS,
                                                   &READING_OPTIONS, &HELP_OPTIONS, NULL},
};

bool config_set_up(struct config *config, const struct arguments *arguments) {
    *config = (struct config){.reader = or_exit(maze_reader_new()),
                              .search = or_exit(maze_search_new()),
                              .writer = or_exit(maze_writer_new())};
    return arguments_apply(arguments, config);
}

void config_set_up_again(struct config *config, const struct arguments *arguments) {
    if (!config_set_up(config, arguments))
        exit_for_lack_of_memory();
}

void config_free(struct config *config) {
    maze_reader_free(config->reader);
    maze_search_free(config->search);
    maze_writer_free(config->writer);
}

const char *reader_refusal(const struct config *config, maze_status status) {
    return status == MAZE_OK ? NULL : maze_message_text(maze_reader_error(config->reader));
}

const char *search_refusal(const struct config *config, maze_status status) {
    return status == MAZE_OK ? NULL : maze_message_text(maze_search_error(config->search));
}

const char *writer_refusal(const struct config *config, maze_status status) {
    return status == MAZE_OK ? NULL : maze_message_text(maze_writer_error(config->writer));
}

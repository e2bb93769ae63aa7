/* The program's own parsers: of queries, and of the command line, which is given here a word to a line. */
#include "cli/job.h"
#include "fuzz.h"

const char PROGRAM_NAME[] = "fuzz";

static void parse_words(char *text) {
    enum { MOST_WORDS = 32 };
    char *words[MOST_WORDS + 1] = {text};
    int count = 1;
    for (char *word = strtok(text, "\n"); word && count < MOST_WORDS; word = strtok(NULL, "\n"))
        words[count++] = word;
    struct arguments arguments;
    struct config config = {0};
    struct run_plan plan;
    if (arguments_parse(&arguments, &MAZESOLVE, words) && config_set_up(&config, &arguments) &&
        check_request(&arguments, &config.request))
        make_plan(&plan, &arguments, &config.request, &(struct inputs){0});
    config_free(&config);
    arguments_free(&arguments);
}

static void answer_queries(char *text, size_t size) {
    static const char tiles[] = "S...\n.#..\n...E\n";
    struct query_file file = {.stream = or_exit(fmemopen(text, size, "r")), .name = "input"};
    maze_reader *reader = new_reader("tiles");
    maze_search *search = maze_search_new();
    maze *m = NULL;
    maze_read_bytes(reader, tiles, strlen(tiles), &m);
    struct query query;
    while (query_file_take(&file, &query)) {
        solve_query(search, m, &query);
        free(query.start);
    }
    fclose(file.stream);
    maze_search_free(search);
    maze_reader_free(reader);
    maze_free(m);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = memcpy(or_exit(calloc(size + 1, 1)), data, size);
    if (is_target("arguments"))
        parse_words(text);
    else if (size)
        answer_queries(text, size);
    free(text);
    return 0;
}

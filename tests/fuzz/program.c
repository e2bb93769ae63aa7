/* The program's own parsers: queries, scenarios, and the command line, a word to a line. */
#include "cli/query.h"
#include "cli/tools.h"
#include "fuzz.h"

const char PROGRAM[] = "fuzz";

static void parse_words(char *text) {
    enum { MOST_WORDS = 32 };
    char *words[MOST_WORDS + 1] = {text};
    int count = 1;
    for (char *word = strtok(text, "\n"); word && count < MOST_WORDS; word = strtok(NULL, "\n"))
        words[count++] = word;
    struct arguments arguments = {.options = OPTIONS, .option_count = OPTION_COUNT};
    struct plan plan;
    struct tools tools = {0};
    if (arguments_parse(&arguments, count, words) && options_agree(&arguments) &&
        make_plan(&plan, &arguments, &(struct inputs){0}))
        tools_set_up(&tools, &plan);
    tools_free(&tools);
    arguments_free(&arguments);
}

static void answer_all(char *text, size_t size) {
    static const char tiles[] = "S...\n.#..\n...E\n";
    struct line_reader lines = {.file = fmemopen(text, size, "r"), .name = "input"};
    struct queries queries = {0};
    maze_reader *reader = new_reader("tiles");
    maze_search *search = maze_search_new();
    maze *m = NULL;
    maze_read_bytes(reader, tiles, strlen(tiles), &m);
    (is_target("scenario") ? scenario_read : queries_read)(&lines, &queries);
    for (size_t i = 0; i < queries.count; i++) {
        const struct query *query = &queries.items[i];
        if (query->text)
            maze_solve_named(search, m, query->text, query->text + strlen(query->text) + 1);
        else if (maze_solve_between(search, m, query->start, &query->goal, 1) == MAZE_OK)
            scenario_agrees(query, search);
    }
    queries_free(&queries);
    line_reader_close(&lines);
    maze_search_free(search);
    maze_reader_free(reader);
    maze_free(m);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = memcpy(needed(calloc(size + 1, 1)), data, size);
    if (is_target("arguments"))
        parse_words(text);
    else if (size)
        answer_all(text, size);
    free(text);
    return 0;
}

/* The reader of scenarios. Each row that it gives is also solved and judged. */
#include "fuzz.h"

struct bytes {
    const uint8_t *data;
    size_t size;
};

static ptrdiff_t bytes_source(void *context, void *buffer, size_t capacity) {
    struct bytes *rest = context;
    const size_t size = rest->size < capacity ? rest->size : capacity;
    if (size) {
        memcpy(buffer, rest->data, size);
        *rest = (struct bytes){rest->data + size, rest->size - size};
    }
    return (ptrdiff_t)size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char tiles[] = "S...\n.#..\n...E\n";
    maze_reader *reader = new_reader("tiles");
    maze_search *search = maze_search_new();
    maze *m = NULL;
    maze_scenario *scenario = NULL;
    maze_read_bytes(reader, tiles, strlen(tiles), &m);
    const maze_status status =
        maze_read_scenario(reader, bytes_source, &(struct bytes){data, size}, &scenario);
    if ((status == MAZE_OK) != (scenario && maze_scenario_at(scenario, 0)))
        abort();
    for (size_t i = 0; scenario && maze_scenario_at(scenario, i); i++) {
        const maze_scenario_row *row = maze_scenario_at(scenario, i);
        if (!*row->map || !(row->cost >= 0 && row->tolerance >= 0))
            abort();
        const maze_status solved = maze_solve_between(search, m, row->start, &row->goal, 1);
        if (maze_scenario_agrees(row, search) && solved != MAZE_OK)
            abort();
    }
    maze_scenario_free(scenario);
    maze_search_free(search);
    maze_reader_free(reader);
    maze_free(m);
    return 0;
}

/* A dialect of text, which TARGET names. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    maze_reader *reader = new_reader(TARGET);
    if (is_target("adjacency") || is_target("incidence") || (is_target("edges") && size % 2)) {
        maze_reader_set_start(reader, "1");
        maze_reader_add_goal(reader, "2");
        maze_reader_set_directed(reader, size % 4 == 1);
    }
    if (size % 3 == 0 &&
        (is_target("tiles") || is_target("lines") || is_target("floors") || is_target("table"))) {
        maze_reader_set_keys(reader, true);
        maze_reader_set_one_way(reader, true);
        maze_reader_set_portals(reader, "%");
        maze_reader_set_collect(reader, "$");
        maze_reader_set_wrap(reader, size % 2, size % 5 == 0);
    }
    maze *m = NULL;
    maze_read_bytes(reader, data, size, &m);
    exercise(m, size);
    maze_reader_free(reader);
    return 0;
}

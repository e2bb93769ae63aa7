/* A dialect of text, which TARGET names. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    maze_reader *reader = new_reader(TARGET);
    if (is_target("adjacency") || is_target("incidence") || (is_target("edges") && size % 2)) {
        maze_reader_set_start(reader, "1");
        maze_reader_add_goal(reader, "2");
        maze_reader_set_directed(reader, size % 4 == 1);
    }
    maze *m = NULL;
    maze_read_bytes(reader, data, size, &m);
    exercise(m, size);
    maze_reader_free(reader);
    return 0;
}

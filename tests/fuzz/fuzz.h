/* What the fuzzers share. Whatever is read is also solved and written, and the answers must agree. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include "mazesolve.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline bool is_target(const char *name) {
    return strcmp(TARGET, name) == 0;
}

static inline bool discard(void *context, const void *bytes, size_t size) {
    (void)context;
    (void)bytes;
    (void)size;
    return true;
}

static inline maze_reader *new_reader(const char *dialect) {
    maze_reader *reader = maze_reader_new();
    maze_reader_set_max_cells(reader, 20000);
    maze_reader_set_dialect(reader, dialect);
    return reader;
}

/* `variety` picks the moves and a format. */
static inline void exercise(maze *m, size_t variety) {
    static const char *const formats[] = {"maze",  "tiles", "maze",      "json",
                                          "edges", "dot",   "distances", "svg"};
    maze_search *searches[] = {maze_search_new(), maze_search_new()};
    maze_writer *writer = maze_writer_new();
    for (size_t i = 0; m && i < 2; i++) {
        maze_search_set_solver(searches[i], i ? "dijkstra" : variety % 5 ? "ping" : "auto");
        maze_search_set_moves(searches[i], variety % 3 || maze_node_name(m, (maze_point){0, 0, 0}) ? 0
                                           : maze_size(m).z > 1                                    ? 26
                                                                                                   : 8);
        maze_solve(searches[i], m);
    }
    if (maze_search_outcome(searches[0]) != maze_search_outcome(searches[1]) ||
        fabs(maze_search_cost(searches[0]) - maze_search_cost(searches[1])) >
            1e-9 * maze_search_cost(searches[1]))
        abort();
    maze_writer_set_format(writer, formats[variety % (sizeof formats / sizeof *formats)]);
    maze_writer_set_explored(writer, variety % 7 == 0);
    if (m)
        maze_write(writer, m, searches[0], discard, NULL);
    maze_writer_free(writer);
    maze_search_free(searches[0]);
    maze_search_free(searches[1]);
    maze_free(m);
}

#endif

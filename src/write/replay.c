/* A format that shows the search itself runs it again, under watch. The first run is then as fast as ever. */
#include "write/writer.h"

void note_midpoint(void *context, maze_event event, maze_point at, double value) {
    maze_writer *writer = context;
    const struct midpoint midpoint = {at, (uint32_t)(event == MAZE_EVENT_MIDPOINT ? value : 0),
                                      (uint32_t)writer->midpoints.count};
    if (event == MAZE_EVENT_MIDPOINT && !LIST_PUSH(&writer->pool, &writer->midpoints, midpoint))
        writer->missed_events = true;
}

const maze_search *replay(maze_writer *writer, const maze_search *search, const char *solver,
                          maze_observer *observer, void *context) {
    writer->midpoints.count = 0;
    writer->missed_events = false;
    if (!LIST_RESERVE(&writer->pool, &writer->replays, writer->replays.count + 1))
        return NULL;
    maze_search *again = writer->replays.items[writer->replays.count++].search = maze_search_new();
    if (!again) {
        message_set(&writer->error, MAZE_NO_MEMORY, NOWHERE, "out of memory");
        return NULL;
    }
    maze_search_set_observer(again, observer, context);
    if (!search_repeat(again, search, solver)) {
        writer->error = again->error;
        return NULL;
    }
    return writer->missed_events ? NULL : again;
}

void forget_replays(maze_writer *writer) {
    while (writer->replays.count)
        maze_search_free(writer->replays.items[--writer->replays.count].search);
}

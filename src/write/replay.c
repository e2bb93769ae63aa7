/* A format that shows the search itself runs it again, under watch. The first run is then as fast as ever. */
#include "write/writer.h"

void note_midpoint(void *context, maze_event event, maze_point at, double value) {
    maze_writer *writer = context;
    const struct midpoint midpoint = {at, (uint32_t)(event == MAZE_EVENT_MIDPOINT ? value : 0),
                                      (uint32_t)writer->midpoints.count};
    if (event == MAZE_EVENT_MIDPOINT && !LIST_PUSH(&writer->pool, &writer->midpoints, midpoint))
        writer->missed_events = true;
}

static maze_search *new_replay(maze_writer *writer, maze_observer *observer, void *context) {
    writer->midpoints.count = 0;
    writer->missed_events = false;
    if (!LIST_RESERVE(&writer->pool, &writer->replays, writer->replays.count + 1))
        return NULL;
    maze_search *search = writer->replays.items[writer->replays.count++].search = maze_search_new();
    if (search)
        maze_search_set_observer(search, observer, context);
    else
        message_set(&writer->error, MAZE_NO_MEMORY, NOWHERE, "out of memory");
    return search;
}

static const maze_search *end_replay(maze_writer *writer, const maze_search *search, bool succeeded) {
    if (!succeeded)
        writer->error = search->error;
    return succeeded && !writer->missed_events ? search : NULL;
}

const maze_search *replay(maze_writer *writer, const maze_search *search, const char *solver,
                          maze_observer *observer, void *context) {
    maze_search *again = new_replay(writer, observer, context);
    return again ? end_replay(writer, again, search_repeat(again, search, solver)) : NULL;
}

const maze_search *flood(maze_writer *writer, const maze *m, const maze_search *search,
                         maze_observer *observer, void *context) {
    maze_search *all = new_replay(writer, observer, context);
    return all ? end_replay(writer, all, search_flood(all, m, search ? search->rules : (struct rules){0}))
               : NULL;
}

void forget_replays(maze_writer *writer) {
    while (writer->replays.count)
        maze_search_free(writer->replays.items[--writer->replays.count].search);
}

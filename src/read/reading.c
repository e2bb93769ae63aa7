/* What a reading tells the user besides the maze: the explanation, warnings, doubts and the
 * limit on cells. */
#include "read/reading.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

bool explain(struct reading *reading, const char *format, ...) {
    enum { LONGEST_LINE = 300 };
    maze *m = reading->maze;
    if (!LIST_RESERVE(&m->pool, &m->explanation, m->explanation.count + LONGEST_LINE + sizeof "\n"))
        return false;
    char *line = m->explanation.items + m->explanation.count;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, LONGEST_LINE, format, arguments);
    va_end(arguments);
    const size_t size = strlen(line);
    memcpy(line + size, "\n", sizeof "\n");
    m->explanation.count += size + 1;
    return true;
}

bool warn(struct reading *reading, struct place place, const char *format, ...) {
    maze_message warning = {.place = place};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.text, sizeof warning.text, format, arguments);
    va_end(arguments);
    return LIST_PUSH(&reading->maze->pool, &reading->maze->warnings, warning);
}

void doubt(struct reading *reading, struct place place, const char *format, ...) {
    if (reading->doubt.status != MAZE_OK)
        return;
    reading->doubt = (maze_message){.status = MAZE_BAD_INPUT, .place = place};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reading->doubt.text, sizeof reading->doubt.text, format, arguments);
    va_end(arguments);
}

bool check_doubts(struct reading *reading, bool was_read) {
    if (reading->doubt.status == MAZE_OK || (!was_read && reading->error->status != MAZE_BAD_INPUT))
        return was_read;
    if (was_read && reading->is_our_output)
        return warn(reading, reading->doubt.place, "%s", reading->doubt.text);
    *reading->error = reading->doubt;
    return false;
}

bool check_cell_count(const struct reading *reading, uint64_t width, uint64_t height) {
    const uint64_t most = reading->options->max_cells;
    return height == 0 || width <= most / height ||
           FAIL(reading->error, MAZE_OVER_LIMIT,
                "the maze has more than %" PRIu64 " cells; --max-cells sets that limit", most);
}

bool check_padding(const struct reading *reading, uint64_t width, uint64_t height, uint64_t written) {
    return width * height <= MOST_FREE_PADDING + (MOST_PADDING_A_CELL + 1) * written ||
           FAIL(reading->error, MAZE_OVER_LIMIT,
                "the longest row has %" PRIu64 " cells and the average row %" PRIu64
                ", so filling out the short ones is over the limit",
                width, written / height);
}

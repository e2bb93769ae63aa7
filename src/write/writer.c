/* The options of a writer. */
#include "write/writer.h"

#include <stdlib.h>

#define ADDRESS_OF_FORMAT(name) &name##_format,
static const struct format *const formats[] = {EACH_FORMAT(ADDRESS_OF_FORMAT)};
enum { FORMAT_COUNT = sizeof formats / sizeof(const struct format *) };

const struct choice *format_choice(size_t index) {
    return index < FORMAT_COUNT ? &formats[index]->choice : NULL;
}

maze_writer *maze_writer_new(void) {
    maze_writer *writer = calloc(1, sizeof *writer);
    if (writer) {
        writer->pool.error = &writer->error;
        writer->scratch.error = &writer->error;
        writer->format = formats[0];
        writer->seconds = -1;
        writer->fps = 20;
    }
    return writer;
}

void maze_writer_free(maze_writer *writer) {
    if (writer)
        pool_release_all(&writer->pool);
    free(writer);
}

const maze_message *maze_writer_error(const maze_writer *writer) {
    return &writer->error;
}

maze_status maze_writer_set_format(maze_writer *writer, const char *name) {
    size_t index = 0;
    if (!choice_find(format_choice, "format", name, &index, &writer->error))
        return writer->error.status;
    writer->format = formats[index];
    return MAZE_OK;
}

void maze_writer_set_color(maze_writer *writer, bool color) {
    writer->color = color;
}

maze_status maze_writer_set_name(maze_writer *writer, const char *name, bool labelled) {
    const size_t size = strlen(name) + 1;
    if (!LIST_RESERVE(&writer->pool, &writer->name, size))
        return writer->error.status;
    memcpy(writer->name.items, name, size);
    writer->name.count = size;
    writer->labelled = labelled;
    return MAZE_OK;
}

maze_status maze_writer_add_warning(maze_writer *writer, const char *text) {
    if (!*text)
        return REFUSE(&writer->error, "a warning cannot be empty");
    maze_message warning;
    message_set(&warning, MAZE_OK, NOWHERE, "%s", text);
    return status_of(LIST_PUSH(&writer->pool, &writer->warnings, warning), &writer->error);
}

void maze_writer_set_queries(maze_writer *writer, bool queries) {
    writer->queries = queries;
}

void maze_writer_set_seconds(maze_writer *writer, double seconds) {
    writer->seconds = seconds;
}

void maze_writer_set_explored(maze_writer *writer, bool explored) {
    writer->shows_explored = explored;
}

void maze_writer_set_heatmap(maze_writer *writer, bool heatmap) {
    writer->shows_heat = heatmap;
}

void maze_writer_set_analysis(maze_writer *writer, bool analysis) {
    writer->analyses = analysis;
}

maze_status maze_writer_set_scale(maze_writer *writer, int32_t pixels) {
    enum { MOST = 1000 };
    if (pixels < 0 || pixels > MOST)
        return REFUSE(&writer->error, "a cell may be at most %d pixels wide", MOST);
    writer->scale = pixels;
    return MAZE_OK;
}

maze_status maze_writer_set_fps(maze_writer *writer, double fps) {
    if (!(fps >= 0.1 && fps <= 1000))
        return REFUSE(&writer->error, "frames a second may be 0.1 to 1000");
    writer->fps = fps;
    return MAZE_OK;
}

void maze_writer_set_animation(maze_writer *writer, maze_pause *pause, int32_t columns, int32_t rows) {
    enum { MOST = 4096 };
    writer->pause = pause;
    writer->screen_columns = MIN(MAX(columns, 0), MOST);
    writer->screen_rows = MIN(MAX(rows, 0), MOST);
}

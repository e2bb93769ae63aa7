#include "support/support.h"

void check_near(double actual, double expected, int line) {
    if (actual != expected &&
        !(isfinite(expected) && fabs(actual - expected) <= 1e-8 * fmax(1, fabs(expected))))
        fail_msg("line %d: got %.10g, expected %.10g", line, actual, expected);
}

void check_contains(const char *text, const char *part, int line) {
    if (!text || !strstr(text, part))
        fail_msg("line %d: \"%s\" is not in:\n%.900s", line, part, text ? text : "");
}

static uint64_t random_state;

void seed_random(uint64_t seed) {
    random_state = seed;
}

int random_below(int limit) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (int)((random_state >> 32) * (uint64_t)limit >> 32);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory)
        abort();
    return memory;
}

static char *text_room(struct text *text, size_t size) {
    if (text->size + size >= text->capacity) {
        char *old = text->bytes;
        text->capacity = 2 * (text->size + size) + 1;
        text->bytes = allocate(text->capacity, 1);
        if (old)
            memcpy(text->bytes, old, text->size);
        free(old);
    }
    text->size += size;
    text->bytes[text->size] = '\0';
    return text->bytes + text->size - size;
}

bool text_sink(void *text, const void *bytes, size_t size) {
    memcpy(text_room(text, size), bytes, size);
    return true;
}

void text_add(struct text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(text_room(text, size), size + 1, format, arguments);
    va_end(arguments);
}

struct text text_of_file(const char *path) {
    struct text text = {0};
    text_room(&text, 0);
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail_msg("cannot open %s", path);
        return text;
    }
    char chunk[4096];
    for (size_t size = 0; (size = fread(chunk, 1, sizeof chunk, file));)
        text_sink(&text, chunk, size);
    fclose(file);
    return text;
}

maze *read_bytes(maze_reader *reader, const void *bytes, size_t size) {
    maze_reader *own = reader ? NULL : (reader = maze_reader_new());
    maze *m = NULL;
    if (maze_read_bytes(reader, bytes, size, &m) != MAZE_OK)
        fail_msg("line %zu: %s, in:\n%.*s", maze_message_line(maze_reader_error(reader)),
                 maze_message_text(maze_reader_error(reader)), (int)MIN(size, 800), (const char *)bytes);
    maze_reader_free(own);
    return m;
}

maze *read_text(maze_reader *reader, const char *text) {
    return read_bytes(reader, text, strlen(text));
}

maze_search *new_search(const char *solver, int moves, maze_corners corners) {
    maze_search *search = maze_search_new();
    assert_ok(maze_search_set_solver(search, solver));
    assert_ok(maze_search_set_moves(search, moves));
    assert_ok(maze_search_set_corners(search, corners));
    return search;
}

struct text written(const maze *m, const maze_search *search, const char *format) {
    struct text text = {0};
    text_room(&text, 0);
    maze_writer *writer = maze_writer_new();
    assert_ok(maze_writer_set_format(writer, format));
    if (maze_write(writer, m, search, text_sink, &text) != MAZE_OK)
        fail_msg("%s", maze_message_text(maze_writer_error(writer)));
    maze_writer_free(writer);
    return text;
}

double cost_of_maze(const maze *m) {
    maze_search *search = maze_search_new();
    if (maze_solve(search, m) != MAZE_OK)
        fail_msg("%s", maze_message_text(maze_search_error(search)));
    const double cost = maze_search_outcome(search) == MAZE_SOLVED ? maze_search_cost(search) : NO_PATH;
    maze_search_free(search);
    return cost;
}

static maze *read_without_warning(const char *text) {
    maze *m = read_text(NULL, text);
    if (maze_warning(m, 0))
        fail_msg("warning: %s, in:\n%.800s", maze_message_text(maze_warning(m, 0)), text);
    return m;
}

double cost_of_text(const char *text) {
    maze *m = read_without_warning(text);
    const double cost = cost_of_maze(m);
    maze_free(m);
    return cost;
}

void expect_tiles(const char *text, const char *tiles) {
    maze *m = read_without_warning(text);
    const struct text actual = written(m, NULL, "tiles");
    if (strcmp(actual.bytes, tiles) != 0)
        fail_msg("\n%s\nwas read as\n%s\nnot\n%s", text, actual.bytes, tiles);
    free(actual.bytes);
    maze_free(m);
}

void expect_bytes_refused(maze_reader *reader, const void *bytes, size_t size, const char *part) {
    maze_search *search = maze_search_new();
    maze *m = NULL;
    const maze_message *error = maze_reader_error(reader);
    if (maze_read_bytes(reader, bytes, size, &m) == MAZE_OK) {
        if (maze_solve(search, m) == MAZE_OK)
            fail_msg("expected \"%s\", but this was accepted:\n%.*s", part, (int)MIN(size, 800),
                     (const char *)bytes);
        error = maze_search_error(search);
    }
    struct text message = {0};
    text_add(&message, "%zu:%zu: %s", maze_message_line(error), maze_message_column(error),
             maze_message_text(error));
    assert_contains(message.bytes, part);
    free(message.bytes);
    maze_free(m);
    maze_search_free(search);
}

void expect_refusal(const char *text, const char *part) {
    maze_reader *reader = maze_reader_new();
    expect_bytes_refused(reader, text, strlen(text), part);
    maze_reader_free(reader);
}

bool follows_wall(const char *solver) {
    return strstr(solver, "-hand") != NULL;
}

bool walks(const char *solver) {
    return follows_wall(solver) || strcmp(solver, "tremaux") == 0 || strcmp(solver, "flood-fill") == 0;
}

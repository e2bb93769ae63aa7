/* Fails the Nth allocation or read of a scenario, for every N. Each must give an error and leak nothing. The
 * linker sends allocation here. */
#include "support/support.h"

static long live_blocks;
static long calls, failing_call; /* counted from 1, so that 0 fails none */
static maze_status failure;      /* MAZE_NO_MEMORY counts allocations, and MAZE_IO_FAILED reads */

/* Counts a call, and returns whether it is the one to fail. */
static bool count_call(maze_status kind) {
    if (kind != failure)
        return false;
    calls++;
    return calls == failing_call;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void __real_free(void *memory);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);
void __wrap_free(void *memory);

void *__wrap_calloc(size_t count, size_t size) {
    void *memory = count_call(MAZE_NO_MEMORY) ? NULL : __real_calloc(count, size);
    live_blocks += memory != NULL;
    return memory;
}

void *__wrap_realloc(void *memory, size_t size) {
    void *moved = count_call(MAZE_NO_MEMORY) ? NULL : __real_realloc(memory, size);
    live_blocks += moved && !memory;
    return moved;
}

void *__wrap_malloc(size_t size) {
    return __wrap_realloc(NULL, size);
}

void __wrap_free(void *memory) {
    live_blocks -= memory != NULL;
    __real_free(memory);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static ptrdiff_t failing_source(void *context, void *buffer, size_t capacity) {
    const char **text = context;
    if (count_call(MAZE_IO_FAILED))
        return -1;
    const size_t size = MIN(MIN(strlen(*text), capacity), 500);
    memcpy(buffer, *text, size);
    *text += size;
    return (ptrdiff_t)size;
}

static void fail_each_in_turn(const char *text, maze_status kind) {
    maze_reader *reader = maze_reader_new();
    const long before = live_blocks;
    failure = kind;
    failing_call = 0;
    for (maze_status status = kind; status != MAZE_OK;) {
        const char *rest = text;
        maze_scenario *scenario = NULL;
        calls = 0;
        failing_call++;
        status = maze_read_scenario(reader, failing_source, (void *)&rest, &scenario);
        assert_int_equal(status, calls >= failing_call ? kind : MAZE_OK);
        assert_int_equal(scenario != NULL, status == MAZE_OK);
        maze_scenario_free(scenario);
        assert_int_equal(live_blocks, before);
    }
    assert_true(failing_call > 2);
    failure = MAZE_OK;
    maze_reader_free(reader);
}

TEST(every_allocation_and_read) {
    struct text text = {0};
    for (int i = 0; i < 400; i++)
        text_add(&text, "0 map%d 9 9 0 0 1 1 1.41421\n", i / 100);
    const char *const texts[] = {text.bytes, "version 1\nv.3dmap\n0 0 0 1 1 1 1.73 1.0\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        fail_each_in_turn(texts[i], MAZE_NO_MEMORY);
        fail_each_in_turn(texts[i], MAZE_IO_FAILED);
    }
    free(text.bytes);
}

RUN_TESTS(T(every_allocation_and_read))

/* The public functions of a generator, and what happens to a canvas once an algorithm has drawn on it: its
 * dead ends are braided, and its rows are written out. */
#include "generate/generator.h"

#include "base/limits.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

/* Braiding and writing. */

way_id choose_way(struct canvas *canvas, maze_point at, char near, char far) {
    way_id ways[4];
    uint32_t count = 0;
    for (way_id way = NORTH; way <= WEST; way++) {
        const maze_point beyond = step_from(at, way, 2);
        if (is_inside(canvas, beyond.x, beyond.y) && (far == ANY_CELL || *cell_of(canvas, beyond) == far) &&
            (near == ANY_CELL || *cell_of(canvas, step_from(at, way, 1)) == near))
            ways[count++] = way;
    }
    if (count == 0)
        return MOVE_COUNT;
    return ways[random_below(canvas, count)];
}

static bool is_dead_end(const struct canvas *canvas, maze_point at) {
    int walls = 0;
    for (way_id way = NORTH; way <= WEST; way++)
        walls += *cell_of(canvas, step_from(at, way, 1)) == WALL;
    return *cell_of(canvas, at) == FLOOR && walls == 3;
}

/* Braiding knocks a share of the dead ends through to the floor beyond, which makes loops. */
static void braid_row(struct canvas *canvas, int32_t y) {
    for (maze_point at = {1, y, 0}; is_inside(canvas, at.x, y); at.x++) {
        if (!is_dead_end(canvas, at))
            continue;
        const uint32_t roll = random_below(canvas, 100);
        if (roll >= canvas->braid)
            continue;
        const way_id way = choose_way(canvas, at, WALL, FLOOR);
        if (way != MOVE_COUNT)
            open_passage(canvas, at, way);
    }
}

bool canvas_flush(struct canvas *canvas, int32_t end) {
    /* Braiding a row looks two rows up and two down. So until the maze is complete, braiding stays two rows
     * behind the drawing, and writing two rows behind that. */
    assert(end <= canvas->height);
    const int32_t lag = end == canvas->height ? 0 : 2;
    for (; canvas->braided < end - lag; canvas->braided++)
        if (canvas->braid)
            braid_row(canvas, canvas->braided);
    for (; canvas->written < end - 2 * lag; canvas->written++) {
        char *row = cell_at(canvas, 0, canvas->written);
        if (canvas->written == canvas->start.y)
            row[canvas->start.x] = 'S';
        if (canvas->written == canvas->goal.y)
            row[canvas->goal.x] = 'E';
        row[canvas->width] = '\n';
        errno = 0;
        if (!canvas->sink(canvas->context, row, (size_t)canvas->width + 1))
            return FAIL(canvas->pool.error, MAZE_IO_FAILED, "cannot write: %s",
                        strerror(errno ? errno : EIO));
        memset(row, WALL, (size_t)canvas->width); /* in a ring, the row will be drawn on again */
    }
    return true;
}

/* The public functions. */

struct maze_generator {
    maze_message error;
    size_t algorithm;
    uint64_t seed;
    uint32_t braid, density;
};

const struct choice *generator_choice(size_t index) {
    const struct algorithm *algorithm = algorithm_at(index);
    return algorithm ? &algorithm->choice : NULL;
}

maze_generator *maze_generator_new(void) {
    enum { DEFAULT_DENSITY = 25 };
    maze_generator *generator = calloc(1, sizeof *generator);
    if (generator)
        generator->density = DEFAULT_DENSITY;
    return generator;
}

void maze_generator_free(maze_generator *generator) {
    free(generator);
}

const maze_message *maze_generator_error(const maze_generator *generator) {
    return &generator->error;
}

maze_status maze_generator_set_algorithm(maze_generator *generator, const char *name) {
    return status_of(
        choice_find(generator_choice, "algorithm", name, &generator->algorithm, &generator->error),
        &generator->error);
}

void maze_generator_set_seed(maze_generator *generator, uint64_t seed) {
    generator->seed = seed;
}

static maze_status set_percentage(maze_generator *generator, uint32_t *field, unsigned percent) {
    if (percent > 100)
        return REFUSE(&generator->error, "a percentage is at most 100, not %u", percent);
    *field = percent;
    return MAZE_OK;
}

maze_status maze_generator_set_braid(maze_generator *generator, unsigned percent) {
    return set_percentage(generator, &generator->braid, percent);
}

maze_status maze_generator_set_density(maze_generator *generator, unsigned percent) {
    return set_percentage(generator, &generator->density, percent);
}

static const char *streaming_algorithm_name(void) {
    for (size_t i = 0;; i++) {
        const struct algorithm *algorithm = algorithm_at(i);
        assert(algorithm);
        if (algorithm->streams)
            return algorithm->choice.name;
    }
}

static bool draw(struct canvas *canvas, const struct algorithm *algorithm) {
    const size_t rows = algorithm->streams ? STREAMED_ROWS : (size_t)canvas->height;
    if (canvas->width > MOST_LINE_BYTES)
        return FAIL(canvas->pool.error, MAZE_OVER_LIMIT, "a maze may be at most %d wide", MOST_LINE_BYTES);
    if ((uint64_t)canvas->width * rows > DEFAULT_MAX_CELLS)
        return FAIL(canvas->pool.error, MAZE_OVER_LIMIT, "only %s can make more than %" PRIu64 " cells",
                    streaming_algorithm_name(), DEFAULT_MAX_CELLS);
    canvas->row_mask = algorithm->streams ? STREAMED_ROWS - 1 : UINT32_MAX;
    canvas->text = pool_alloc(&canvas->pool, rows, (size_t)canvas->width + 1);
    if (!canvas->text)
        return false;
    memset(canvas->text, WALL, rows * ((size_t)canvas->width + 1));
    return algorithm->carve(canvas) && canvas_flush(canvas, canvas->height);
}

maze_status maze_generate(maze_generator *generator, int32_t width, int32_t height, maze_sink *sink,
                          void *context) {
    if (MIN(width, height) < 3 || MAX(width, height) < 5)
        return REFUSE(&generator->error, "the smallest maze is 5x3 or 3x5");
    struct canvas canvas = {.pool.error = &generator->error,
                            .width = width,
                            .height = height,
                            .columns = (width - 1) / 2,
                            .rows = (height - 1) / 2,
                            .start = {1, 1, 0},
                            .braid = generator->braid,
                            .density = generator->density,
                            .random = generator->seed,
                            .sink = sink,
                            .context = context};
    canvas.goal = (maze_point){2 * canvas.columns - 1, 2 * canvas.rows - 1, 0};
    const bool drawn = draw(&canvas, algorithm_at(generator->algorithm));
    pool_release_all(&canvas.pool);
    return status_of(drawn, &generator->error);
}

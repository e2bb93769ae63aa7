#include "generate/generator.h"

#include "base/limits.h"
#include "generate/algorithm.h"

#include <inttypes.h>
#include <stdlib.h>

struct maze_generator {
    maze_message error;
    size_t algorithm;
    uint64_t seed;
    uint32_t braid, density;
};

extern const struct algorithm backtracker_algorithm, kruskal_algorithm, prim_algorithm, wilson_algorithm,
    division_algorithm, eller_algorithm, rooms_algorithm, caves_algorithm, random_algorithm;

/* The first is the default. */
static const struct algorithm *const algorithms[] = {
    &backtracker_algorithm, &kruskal_algorithm, &prim_algorithm,  &wilson_algorithm, &division_algorithm,
    &eller_algorithm,       &rooms_algorithm,   &caves_algorithm, &random_algorithm,
};

enum { ALGORITHM_COUNT = sizeof algorithms / sizeof(const struct algorithm *) };

const struct choice *generator_choice(size_t index) {
    return index < ALGORITHM_COUNT ? &algorithms[index]->choice : NULL;
}

maze_generator *maze_generator_new(void) {
    maze_generator *generator = calloc(1, sizeof *generator);
    if (generator)
        generator->density = 25;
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
        assert(i < ALGORITHM_COUNT);
        if (algorithms[i]->streams)
            return algorithms[i]->choice.name;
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
    const bool drawn = draw(&canvas, algorithms[generator->algorithm]);
    pool_release_all(&canvas.pool);
    return status_of(drawn, &generator->error);
}

#include "support/support.h"

static struct text generated(const char *algorithm, int width, int height, uint64_t seed, unsigned braid) {
    struct text text = {0};
    maze_generator *generator = maze_generator_new();
    assert_ok(maze_generator_set_algorithm(generator, algorithm));
    assert_ok(maze_generator_set_braid(generator, braid));
    maze_generator_set_seed(generator, seed);
    assert_ok(maze_generate(generator, width, height, text_sink, &text));
    maze_generator_free(generator);
    assert_int_equal(text.size, (width + 1) * height);
    return text;
}

static int flood(char *cell, int line) { /* NOLINT(misc-no-recursion): the mazes are small */
    if (*cell == '#')
        return 0;
    *cell = '#';
    return 1 + flood(cell - 1, line) + flood(cell + 1, line) + flood(cell - line, line) +
           flood(cell + line, line);
}

struct census {
    int cells, joints, dead_ends, reached;
};

static struct census census_of(struct text text, int width) {
    struct census census = {0};
    for (const char *cell = text.bytes; *cell; cell++) {
        if (*cell == '#' || *cell == '\n')
            continue;
        const int joints = (cell[1] != '#') + (cell[width + 1] != '#');
        census.cells++;
        census.joints += joints;
        census.dead_ends += joints + (cell[-1] != '#') + (cell[-width - 1] != '#') == 1;
    }
    census.reached = flood(strchr(text.bytes, 'S'), width + 1);
    free(text.bytes);
    return census;
}

TEST(the_ends_are_marked_and_joined) {
    seed_random(1);
    const char *name = NULL;
    for (size_t i = 0; (name = maze_list_name(MAZE_GENERATORS, i)); i++) {
        for (uint64_t seed = 0; seed < 60; seed++) {
            const int width = (seed % 2 ? 3 : 5) + random_below(1 + (int)seed);
            const int height = (seed % 2 ? 5 : 3) + random_below(1 + (int)seed);
            const struct text text = generated(name, width, height, seed, seed % 3 ? 0 : 50);
            assert_true(strchr(text.bytes, 'S') && strchr(text.bytes, 'E'));
            assert_true(cost_of_text(text.bytes) < NO_PATH || strcmp(name, "random") == 0);
            free(text.bytes);
        }
    }
}

TEST(perfect_mazes_are_spanning_trees_until_braided) {
    static const char *const perfect[] = {"backtracker", "kruskal", "prim", "wilson", "division", "eller"};
    for (size_t i = 0; i < COUNT_OF(perfect); i++) {
        for (int size = 6; size < 50; size++) {
            const struct census tree =
                census_of(generated(perfect[i], size, 55 - size, (uint64_t)size, 0), size);
            assert_int_equal(tree.cells, 2 * ((size - 1) / 2) * ((54 - size) / 2) - 1);
            assert_int_equal(tree.joints, tree.cells - 1);
            assert_int_equal(tree.reached, tree.cells);
            assert_int_equal(
                census_of(generated(perfect[i], size, 55 - size, (uint64_t)size, 100), size).dead_ends, 0);
        }
    }
}

RUN_TESTS(T(the_ends_are_marked_and_joined), T(perfect_mazes_are_spanning_trees_until_braided))

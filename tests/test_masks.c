/* Components, discs and routes, against the naive way of finding them. */
#include "read/masks.h"
#include "support/model.h"

struct sample {
    maze_message error;
    struct pool pool;
    struct grid grid;
    struct mask mask;
};

static void make_sample(struct sample *sample, int one_in) {
    *sample = (struct sample){.pool.error = &sample->error};
    assert_true(grid_create(&sample->grid, &sample->pool, 1 + (uint64_t)random_below(140),
                            1 + (uint64_t)random_below(30)));
    sample->mask = (struct mask){&sample->grid, sample->grid.bits};
    for (int y = 0; y < sample->grid.height; y++)
        for (int x = 0; x < sample->grid.width; x++)
            if (random_below(one_in) == 0)
                mask_add_run(sample->mask, y, x, x + 1);
}

static bool has(struct mask mask, int x, int y) {
    const maze_point at = {x, y, 0};
    return grid_contains(mask.grid, at) && mask_has(mask, at);
}

/* Takes a component out of `left`, and checks that it is all one in `components`. */
static struct mask_component take_component(struct mask left, struct mask mask,
                                            const struct mask_components *components, maze_point first,
                                            enum joining joining) {
    maze_point *queue = allocate(mask.grid->nodes, sizeof *queue);
    struct mask_component component = {box_at(first), .area = 1};
    queue[0] = first;
    clear_bit(left.bits, grid_node(left.grid, first));
    for (size_t next = 0; next < component.area; next++) {
        assert_ptr_equal(component_at(components, queue[next]), component_at(components, first));
        component.box = box_union(component.box, box_at(queue[next]));
        for (int i = 0; i < 9; i++) {
            const maze_point at = {queue[next].x + i % 3 - 1, queue[next].y + i / 3 - 1, 0};
            component.perimeter += i % 2 && !has(mask, at.x, at.y);
            if ((i % 2 || joining == BY_CORNERS) && has(left, at.x, at.y)) {
                clear_bit(left.bits, grid_node(left.grid, at));
                queue[component.area++] = at;
            }
        }
    }
    free(queue);
    return component;
}

TEST(components_are_those_that_a_flood_finds) {
    seed_random(1);
    for (int round = 0; round < 80; round++) {
        struct sample sample;
        struct mask_components components;
        make_sample(&sample, 2 + round % 5);
        if (round % 4 == 0)
            mask_invert(sample.mask);
        const enum joining joining = round % 3 ? BY_SIDES : BY_CORNERS;
        const struct mask left = mask_copy(&sample.pool, sample.mask);
        assert_true(components_find(&components, &sample.pool, sample.mask, joining));
        size_t count = 0;
        for (int i = 0; i < sample.grid.width * sample.grid.height; i++) {
            const maze_point at = {i % sample.grid.width, i / sample.grid.width, 0};
            assert_int_equal(component_at(&components, at) != NULL, mask_has(sample.mask, at));
            if (!mask_has(left, at))
                continue;
            const struct mask_component component =
                take_component(left, sample.mask, &components, at, joining);
            assert_memory_equal(&components.items[count].box, &component.box, sizeof component.box);
            assert_int_equal(components.items[count].area, component.area);
            assert_int_equal(components.items[count++].perimeter, component.perimeter);
        }
        assert_int_equal(components.count, count);
        assert_memory_equal(chosen_pixels(&sample.pool, &components).bits, sample.mask.bits,
                            sample.grid.nodes / 8);
        pool_release_all(&sample.pool);
    }
}

static bool is_in_octagon(int dx, int dy, int radius) {
    return abs(dx) + abs(dy) <= 2 * (radius - radius * 29 / 100);
}

static bool disc_meets(struct mask mask, int x, int y, int radius) {
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++)
            if (is_in_octagon(dx, dy, radius) && has(mask, x + dx, y + dy))
                return true;
    return false;
}

static bool disc_can_cover(struct mask walls, int x, int y, int radius) {
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++)
            if (is_in_octagon(dx, dy, radius) && !disc_meets(walls, x + dx, y + dy, radius))
                return true;
    return false;
}

TEST(a_disc_is_an_octagon) {
    seed_random(2);
    for (int round = 0; round < 36; round++) {
        const int radius = round % 18;
        struct sample sample;
        make_sample(&sample, 4 + 3 * radius * radius);
        const struct mask grown = mask_grown(&sample.pool, sample.mask, radius);
        const struct mask room = room_for_disc(&sample.pool, sample.mask, radius);
        uint64_t count = 0;
        for (int y = 0; y < sample.grid.height; y++) {
            for (int x = 0; x < sample.grid.width; x++) {
                count += has(grown, x, y);
                assert_int_equal(has(grown, x, y), disc_meets(sample.mask, x, y, radius));
                assert_true(radius > 6 || has(room, x, y) == disc_can_cover(sample.mask, x, y, radius));
            }
        }
        assert_int_equal(mask_count(grown), count);
        pool_release_all(&sample.pool);
    }
}

TEST(a_disc_rolls_in_only_by_a_gap_that_it_fits) {
    for (int gap = 5; gap < 10; gap++) {
        maze_message error = {0};
        struct pool pool = {.error = &error};
        struct grid grid;
        assert_true(grid_create(&grid, &pool, 30, 30));
        const struct mask walls = {&grid, grid.bits};
        mask_add_box(walls, (struct box){1, 1, 29, 29});
        mask_add_run(walls, 0, 10, 10 + gap);
        mask_invert(walls);
        assert_int_equal(has(reach_of_disc(&pool, walls, 3), 20, 20), gap >= 7);
        pool_release_all(&pool);
    }
}

TEST(a_route_has_the_fewest_steps) {
    seed_random(3);
    for (int round = 0; round < 40; round++) {
        struct sample sample;
        make_sample(&sample, 4);
        mask_invert(sample.mask);
        struct model model = model_new(sample.grid.width, sample.grid.height);
        model.goals[model.goal_count++] = (maze_point){model.width - 1, model.height - 1, 0};
        model.start = (maze_point){0, 0, 0};
        mask_add_box(sample.mask, box_at(model.start));
        mask_add_box(sample.mask, box_at(model.goals[0]));
        for (int i = 0; i < model.width * model.height; i++)
            model.costs[i] = has(sample.mask, i % model.width, i / model.width);
        int64_t steps = 0;
        assert_true(route_measure(&sample.pool, sample.mask,
                                  (const maze_point[]){model.start, model.goals[0]}, 0, &steps));
        assert_near(steps == NO_ROUTE ? NO_PATH : (double)steps, model_best_cost(&model));
        free(model.costs);
        pool_release_all(&sample.pool);
    }
}

RUN_TESTS(T(components_are_those_that_a_flood_finds), T(a_disc_is_an_octagon),
          T(a_disc_rolls_in_only_by_a_gap_that_it_fits), T(a_route_has_the_fewest_steps))

/* The small algorithms that several layers share. */
#include "base/algorithms.h"
#include "model/bitmap.h"
#include "model/node_table.h"
#include "support/support.h"

struct record {
    node_id node;
    uint32_t key;
};

TEST(lower_bound_finds_the_first_key_that_is_not_less) {
    const struct record records[] = {{9, 2}, {8, 4}, {7, 4}, {6, 5}};
    const size_t expected[] = {0, 0, 0, 1, 1, 3, 4};
    for (uint32_t key = 0; key < COUNT_OF(expected); key++)
        assert_int_equal(
            lower_bound(records, COUNT_OF(records), sizeof *records, offsetof(struct record, key), key),
            expected[key]);
    assert_int_equal(lower_bound(NULL, 0, sizeof *records, 0, 1), 0);
}

TEST(a_node_table_keeps_its_records_as_it_grows) {
    maze_message error;
    struct pool pool = {.error = &error};
    struct node_table table = {0};
    struct node_table spare = {0};
    const size_t size = sizeof(struct record);
    assert_true(node_table_reset(&table, &pool, size, 2));
    for (uint32_t i = 1; i <= 1000; i++) {
        *(struct record *)node_table_slot(&table, size, 64 * i) = (struct record){64 * i, i};
        if (i + 1 == table.slot_count)
            assert_true(node_table_grow(&table, &spare, &pool, size, table.bits + 1));
    }
    for (uint32_t i = 1; i <= 1000; i++)
        assert_int_equal(((struct record *)node_table_slot(&table, size, 64 * i))->key, i);
    assert_int_equal(((struct record *)node_table_slot(&table, size, 65))->node, NO_NODE);
    pool_release_all(&pool);
}

/* The mask is the top row and the main diagonal of a square, and the flood starts where they meet. */
TEST(a_flood_crosses_corners_only_if_asked_and_carries_its_label) {
    enum { SIDE = 9, LABEL = 7 };
    for (int diagonals = 0; diagonals <= 1; diagonals++) {
        maze_message error;
        struct pool pool = {.error = &error};
        struct grid grid;
        assert_true(grid_create(&grid, &pool, SIDE, SIDE));
        struct mask_flood flood = {&pool, mask_new(&pool, &grid), diagonals,
                                   .labels = pool_zeroed(&pool, grid.nodes, 1)};
        mask_add_run(flood.unvisited, 0, 0, SIDE);
        for (int32_t i = 0; i < SIDE; i++)
            mask_add_run(flood.unvisited, i, i, i + 1);
        flood.labels[grid.origin] = LABEL;
        assert_true(mask_flood_seed(&flood, grid.origin));
        int steps = 0;
        for (; flood.wave.count; steps++)
            assert_true(mask_flood_step(&flood));
        assert_int_equal(steps, SIDE);
        assert_int_equal(mask_count(flood.unvisited), diagonals ? 0 : SIDE - 2);
        assert_int_equal(flood.labels[grid_node_xy(&grid, SIDE - 1, 0)], LABEL);
        assert_int_equal(flood.labels[grid_node_xy(&grid, SIDE - 1, SIDE - 1)], diagonals ? LABEL : 0);
        pool_release_all(&pool);
    }
}

RUN_TESTS(T(lower_bound_finds_the_first_key_that_is_not_less), T(a_node_table_keeps_its_records_as_it_grows),
          T(a_flood_crosses_corners_only_if_asked_and_carries_its_label))

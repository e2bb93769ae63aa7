/* Many queries on one maze: guides, --queries and scenarios. */
#include "engine/guide/guide.h"
#include "support/model.h"
#include "support/support.h"

/* Open ground with blocks on it gives long jumps and subgoals with many links. */
static struct model model_blocks(int width, int height) {
    struct model model = model_noise(width, height, 0, 1);
    for (int blocks = random_below(width * height / 40 + 2); blocks > 0; blocks--) {
        const maze_point corner = {random_below(width), random_below(height), 0};
        const int across = 1 + random_below(7);
        for (int i = across * (1 + random_below(7)); i--;)
            if (model_cost(&model, (maze_point){corner.x + i % across, corner.y + i / across, 0}))
                *model_cell(&model, (maze_point){corner.x + i % across, corner.y + i / across, 0}) = 0;
    }
    return model;
}

static struct model random_model(int round) {
    const int width = 1 + random_below(round % 5 > 1 ? 30 : 140);
    const int height = 1 + random_below(round % 2 ? 30 : 100);
    struct model model = round % 3 == 0   ? model_blocks(width, height)
                         : round % 3 == 1 ? model_noise(width, height, random_below(45), round % 4 ? 1 : 5)
                                          : model_corridors(width + 3, height + 3, random_below(30));
    model_open_cell(&model);
    model.moves = random_below(4) ? 8 : 4;
    model.corners = random_below(4) ? MAZE_CUT_NEVER : (maze_corners)random_below(3);
    return model;
}

TEST(a_guide_changes_no_cost) {
    seed_random(1);
    maze_search *search = maze_search_new();
    size_t with_core = 0;
    size_t aids[AID_COUNT] = {0};
    for (int round = 0; round < 700; round++) {
        struct model model = random_model(round);
        maze *m = model_maze(&model);
        maze_guide *guide = maze_guide_new(m);
        assert_ok(maze_search_set_moves(search, model.moves));
        assert_ok(maze_search_set_corners(search, model.corners));
        maze_search_set_guide(search, guide);
        const enum aid aid = (enum aid)random_below(AID_COUNT + 1); /* the last stands for its own choice */
        assert_ok(maze_guide_prepare(guide, search, aid == AID_COUNT));
        if (aid != NO_AID && aid != AID_COUNT && aid_suits(aid, &guide->space))
            assert_true(guide_build(guide, aid));
        aids[guide->aid]++;
        with_core += guide->hierarchy.core.count > 0;
        for (int query = 0; query < 12; query++) {
            model_choose_ends(&model, query ? 1 : 3);
            const double best = model_best_cost(&model);
            check_solver(search, m, &model, best);
            assert_true(best == NO_PATH ? maze_search_expanded(search) == 0 : maze_search_is_optimal(search));
        }
        maze_search_set_guide(search, NULL);
        maze_guide_free(guide);
        maze_free(m);
        free(model.costs);
    }
    assert_true(with_core > 5);
    for (enum aid aid = NO_AID; aid < AID_COUNT; aid++)
        assert_true(aids[aid] > 30);
    maze_search_free(search);
}

TEST(a_guide_for_another_maze_or_other_rules_is_ignored) {
    maze *parted = read_text(NULL, "S#\n#E\n");
    maze *joined = read_text(NULL, "S.\n#E\n");
    maze_search *search = new_search("auto", 8, MAZE_CUT_NEVER);
    maze_guide *guide = maze_guide_new(parted);
    maze_search_set_guide(search, guide);
    assert_ok(maze_guide_prepare(guide, search, 1));
    assert_ok(maze_solve(search, joined));
    assert_near(maze_search_cost(search), 2);
    assert_ok(maze_search_set_corners(search, MAZE_CUT_BOTH));
    assert_ok(maze_solve(search, parted));
    assert_near(maze_search_cost(search), sqrt(2));
    maze_search_free(search);
    maze_guide_free(guide);
    maze_free(parted);
    maze_free(joined);
}

RUN_TESTS(T(a_guide_changes_no_cost), T(a_guide_for_another_maze_or_other_rules_is_ignored))

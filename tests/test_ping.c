/* Ping's short cuts change no cost, and its recursion is real. */
#include "solvers/ping/ping.h"
#include "support/model.h"
#include "support/support.h"
#include "support/tuning.h"

/* Magnifies the top left of a maze, so that its corridors are wide. */
static void widen(struct model *model, int scale) {
    for (int y = model->height; y--;)
        for (int x = model->width; x--;)
            *model_cell(model, (maze_point){x, y, 0}) =
                *model_cell(model, (maze_point){(x + scale - 1) / scale, (y + scale - 1) / scale, 0});
}

/* Checks ping against the reference on random mazes, and returns the short cuts that acted. */
static unsigned check_short_cuts(unsigned short_cuts, bool is_eager, int rounds, int size) {
    maze_search *search = new_search("ping", 4, MAZE_CUT_NEVER);
    force_short_cuts(search, short_cuts, is_eager);
    unsigned acted = 0;
    seed_random(short_cuts);
    for (int round = 0; round < rounds; round++) {
        const int width = 3 + random_below(size);
        const int height = 3 + random_below(size);
        struct model model = round % 2 ? model_corridors(width, height, random_below(3) * random_below(8))
                                       : model_noise(width, height, 10 + random_below(35), round % 8 ? 1 : 5);
        if (round % 10 == 7)
            widen(&model, 2 + random_below(2));
        search->options.tuning.widest_level = round % 7 ? LEVEL_AVX512 : LEVEL_PORTABLE;
        model_choose_ends(&model, round % 5 == 4 ? 3 : 1);
        model.moves = round % 3 ? 4 : 8;
        model.corners = (maze_corners)random_below(3);
        assert_ok(maze_search_set_moves(search, model.moves));
        assert_ok(maze_search_set_corners(search, model.corners));
        if (round % 6 == 1) { /* ends in the outer wall */
            *model_cell(&model, model.start = (maze_point){1, 0, 0}) = 1;
            *model_cell(&model, model.goals[0] = (maze_point){0, 1 + 2 * random_below((height - 1) / 2), 0}) =
                1;
        }
        maze *m = model_maze(&model);
        check_solver(search, m, &model, model_best_cost(&model));
        acted |= search->result.short_cuts;
        maze_free(m);
        free(model.costs);
    }
    maze_search_free(search);
    assert_int_equal(acted & ~short_cuts, 0);
    return acted;
}

TEST(plain_ping_is_exact) {
    check_short_cuts(0, false, 200, 120);
}

TEST(each_short_cut_acts_alone_and_changes_no_cost) {
    for (unsigned cut = 1; cut < ALL_PING_CUTS; cut *= 2)
        assert_int_equal(check_short_cuts(cut, true, 150, 120), cut);
}

TEST(no_mix_of_short_cuts_changes_a_cost) {
    for (unsigned cuts = 0; cuts <= ALL_PING_CUTS; cuts += 7)
        check_short_cuts(cuts, true, 10, 70);
}

TEST(short_cuts_at_their_real_thresholds_change_no_cost) {
    check_short_cuts(ALL_PING_CUTS, false, 24, 1300);
}

/* The probe must not mistake a room for a pocket, wherever its door is and however near the room's walls come
 * to the edge of what the probe looks at. */
TEST(a_room_is_a_pocket_only_while_its_door_is_shut) {
    enum { SIDE = 140, CENTRE = 100, LARGEST_POCKET = 27 };
    maze_search *search = new_search("ping", 4, MAZE_CUT_NEVER);
    force_short_cuts(search, CUT_POCKET, false);
    for (int radius = LARGEST_POCKET - 2; radius <= LARGEST_POCKET + 2; radius++) {
        for (way_id door = NORTH; door <= WEST + 1; door++) {
            struct model model = model_noise(SIDE, SIDE, 0, 1);
            model.goals[model.goal_count++] = (maze_point){CENTRE, CENTRE, 0};
            for (int y = -radius; y <= radius; y++)
                for (int x = -radius; x <= radius; x++)
                    *model_cell(&model, (maze_point){CENTRE + x, CENTRE + y, 0}) =
                        MAX(abs(x), abs(y)) < radius;
            const bool is_shut = door > WEST;
            if (!is_shut)
                *model_cell(&model, (maze_point){CENTRE + radius * MOVES[door].dx,
                                                 CENTRE + radius * MOVES[door].dy, 0}) = 1;
            maze *m = model_maze(&model);
            check_solver(search, m, &model, model_best_cost(&model));
            assert_int_equal(maze_search_outcome(search), is_shut ? MAZE_NO_PATH : MAZE_SOLVED);
            assert_int_equal(search->result.short_cuts, is_shut && radius <= LARGEST_POCKET ? CUT_POCKET : 0);
            maze_free(m);
            free(model.costs);
        }
    }
    maze_search_free(search);
}

TEST(a_pocket_is_answered_without_a_flood) {
    struct model model = model_noise(500, 500, 0, 1);
    *model_cell(&model, (maze_point){498, 499, 0}) = *model_cell(&model, (maze_point){499, 498, 0}) = 0;
    maze *m = model_maze(&model);
    maze_search *search = new_search("ping", 4, MAZE_CUT_NEVER);
    assert_ok(maze_solve(search, m));
    assert_int_equal(maze_search_outcome(search), MAZE_NO_PATH);
    assert_in_range(maze_search_expanded(search), 0, 1000);
    assert_int_equal(search->result.short_cuts, CUT_POCKET);
    maze_search_free(search);
    maze_free(m);
    free(model.costs);
}

struct splits {
    const struct model *model;
    bool *is_midpoint;
    size_t count;
    double deepest;
};

static void note_split(void *context, maze_event event, maze_point at, double depth) {
    struct splits *splits = context;
    if (event != MAZE_EVENT_MIDPOINT)
        return;
    assert_int_equal(depth == 0, splits->count++ == 0);
    splits->is_midpoint[at.y * splits->model->width + at.x] = true;
    splits->deepest = fmax(splits->deepest, depth);
}

TEST(midpoints_lie_on_the_path_at_logarithmic_depth) {
    seed_random(5);
    for (int round = 0; round < 40; round++) {
        struct model model = model_corridors(61, 61, round % 3);
        model.moves = round % 2 ? 8 : 4;
        model.start = (maze_point){1, 1, 0};
        model.goals[model.goal_count++] = (maze_point){59, 59, 0};
        maze *m = model_maze(&model);
        struct splits splits = {&model, allocate((size_t)61 * 61, sizeof(bool)), 0, 0};
        maze_search *search = new_search("ping", model.moves, MAZE_CUT_NEVER);
        maze_search_set_observer(search, note_split, &splits);
        check_solver(search, m, &model, model_best_cost(&model));

        size_t count = 0;
        maze_point *path = path_of(search, &count);
        for (size_t i = 0; i < count; i++)
            splits.is_midpoint[path[i].y * model.width + path[i].x] = false;
        assert_null(memchr(splits.is_midpoint, true, (size_t)61 * 61));
        assert_true(splits.count >= 3 && splits.deepest >= 1 && splits.deepest <= 2 * log2((double)count));
        free(path);
        free(splits.is_midpoint);
        maze_search_free(search);
        maze_free(m);
        free(model.costs);
    }
}

RUN_TESTS(T(plain_ping_is_exact), T(each_short_cut_acts_alone_and_changes_no_cost),
          T(no_mix_of_short_cuts_changes_a_cost), T(short_cuts_at_their_real_thresholds_change_no_cost),
          T(a_room_is_a_pocket_only_while_its_door_is_shut), T(a_pocket_is_answered_without_a_flood),
          T(midpoints_lie_on_the_path_at_logarithmic_depth))

/* Many queries on one maze: guides, --queries and scenarios. */
#include "engine/guide/guide.h"
#include "support/model.h"
#include "support/shell.h"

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

/* Costs of very different sizes, and parts that can be entered but not left. */
TEST(landmarks_change_no_cost_in_a_directed_graph) {
    expect("awk 'BEGIN { srand(1); for (i = 0; i < 9000; i++) { a = int(rand() * 3000); "
           "print a, (a + int(rand() * 40) + 2983) % 3000, 0.001 + rand() * (i % 50 ? 9 : 1e9) } "
           "for (i = 0; i < 3000; i++) { print i, \"sink\", 1; if (i < 600) print i * 5, i * 7 % 3000 >\"q\" "
           "} }' >g\n"
           "set -- --input=edges --directed --queries=q g\n"
           "mazesolve -f cost -a dijkstra \"$@\" >exact; mazesolve -f cost \"$@\" | cmp - exact\n"
           "mazesolve -f json \"$@\" | grep -c '\"algo\":\"auto\"'",
           0, "600\n", "");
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

TEST(jps_refuses_what_it_cannot_honour) {
    expect("mazesolve -a jps mazes/classic.txt", 2, "", "jps needs --moves=8");
    expect("mazesolve -a jps --moves=8 --cut-corners=one mazes/classic.txt", 2, "", "--cut-corners=never");
    expect("mazesolve -a jps --moves=8 mazes/terrain.txt", 2, "", "cost the same");
    expect("mazesolve -a jps --moves=8 mazes/lines.txt", 2, "", "walls are cells");
}

static void put_map(void) {
    put_file("a.map", "type octile\r\nheight 3\r\nwidth 5\r\nmap\r\n.G.T.\r\nS@.W.\r\n...O.\r\n");
}

TEST(a_moving_ai_map_has_fixed_symbols) {
    put_map();
    expect("mazesolve -f tiles a.map", 0, "S..#.\n.#.#.\n...#E\n", "");
    expect("sed s/O/x/ a.map | mazesolve", 2, "", "-:7:4: error: a Moving AI map has only");
    expect("sed 7d a.map | mazesolve", 2, "", "has 2 rows, but the stated height is 3");
}

TEST(each_query_gives_one_line) {
    put_map();
    put_file("q", "\xef\xbb\xbf"
                  "0,0 2,0\r\n\r\n# a comment\r\n0, 0\t4, 0\r\n1,1 0,0\r\n0,0\r\n2,2 2,2");
    expect("mazesolve --queries=q -f cost a.map", 2, "2\nnone\nerror\nerror\n0\n",
           "q:5: error: the start 1,1 is in a wall");
    expect("cat q | mazesolve --queries=- -f path a.map", 2, "0,0 1,0 2,0\nnone\nerror\nerror\n2,2\n",
           "-:6: error: a query is");
    expect("echo 0,0 4,0 | mazesolve --queries=- a.map", 1, "a.map\tno_path\t-\t-\t0\n", "");
    expect("mazesolve --queries=q --stats a.map 2>&- | awk -F '\t' '{ print NF }' | uniq", 0, "6\n", "");
    expect("mazesolve --queries=/dev/null a.map; : >none; mazesolve --queries=none a.map", 0, "", "");
    expect("mazesolve --queries=-", 2, "", "cannot both come from standard input");
    expect("mazesolve --queries=q -o q a.map", 2, "", "will not be overwritten");
}

TEST(a_pipe_is_answered_before_it_closes) {
    put_map();
    expect(
        "mkfifo in out; mazesolve --queries=- -f moves a.map <in >out & exec 3>in 4<out\n"
        "for query in '0,0 2,0' '2,0 2,2'; do echo $query >&3; timeout 20 head -1 <&4; done; exec 3>&-; wait",
        0, "EE\nSS\n", "");
}

TEST(threads_and_preparation_change_no_answer) {
    expect(
        "mazegen --seed=1 --braid=20 201x201 >m; awk 'BEGIN { for (i = 0; i < 1500; i++) print i * 14 % 200 "
        "+ 1 \",\" i * 6 % 198 + 1, i * 22 % 196 + 1 \",\" i * 2 % 200 + 1 }' >q\n"
        "for moves in 4 8; do set -- --moves=$moves m\n"
        "mazesolve --queries=q -f json \"$@\" >one; mazesolve -j3 --queries=q -f json \"$@\" | cmp - one\n"
        "mazesolve --queries=q -f cost -a dijkstra \"$@\" >exact; mazesolve --queries=q -f cost \"$@\" | cmp "
        "- exact\n"
        "cat q | mazesolve --queries=- -f cost \"$@\" | cmp - exact; done; grep -c '\"algo\":\"auto\"' one",
        0, "1500\n", "");
}

TEST(a_scenario_is_verified_to_the_precision_given) {
    put_file("o.map", "type octile\nheight 3\nwidth 5\nmap\n...@.\n...@.\n...@.\n");
    put_file("tabs.scen", "version "
                          "1\n0\tmaps/old/o.map\t5\t3\t0\t0\t2\t1\t2.41421\n\n0\tmaps/old/"
                          "o.map\t5\t3\t0\t0\t2\t0\t2\n0\tmaps/old/o.map\t5\t3\t0\t0\t4\t0\t0\n");
    expect("mazesolve --scen=tabs.scen --verify", 0, "3 of 3 optimal\n", "");
    expect("mazesolve --scen=tabs.scen -f cost --moves=4 o.map", 1, "3\n2\nnone\n", "");
    put_file("o.map.scen", "version 1.0\r\n0 gone.map 5 3 0 0 2 1 2.41\r\n0 gone.map 5 3 0 0 1 1 1.42\r\n0 "
                           "gone.map 5 3 3 0 1 1 2.00\r\n");
    expect("mazesolve --scen=o.map.scen --verify", 1,
           "o.map.scen:3: expected 1.42, but: 1.41421356\no.map.scen:4: expected 2, but: the start 3,0 is in "
           "a wall\n1 of 3 optimal\n",
           "");
    expect("sed 's/2.41421/2/' tabs.scen | mazesolve --scen=- --verify o.map | tail -1", 0,
           "2 of 3 optimal\n", "");
    expect("mazesolve --scen=tabs.scen mazes/classic.txt", 2, "",
           "tabs.scen:2: error: this row is for a map of 5x3");
    expect("echo '0 a b c d e f g h' >>tabs.scen; mazesolve --scen=tabs.scen", 2, "",
           "tabs.scen:6: error: a row of a scenario is");
    expect("rm o.map; mazesolve --scen=o.map.scen", 2, "", "gone.map, is not beside it");
}

RUN_TESTS(T(a_guide_changes_no_cost), T(a_guide_for_another_maze_or_other_rules_is_ignored),
          S(landmarks_change_no_cost_in_a_directed_graph), S(jps_refuses_what_it_cannot_honour),
          S(a_moving_ai_map_has_fixed_symbols), S(each_query_gives_one_line),
          S(a_pipe_is_answered_before_it_closes), S(threads_and_preparation_change_no_answer),
          S(a_scenario_is_verified_to_the_precision_given))

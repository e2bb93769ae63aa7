/* Floors, voxels and graphs: every general solver against Bellman and Ford, and the formats. */
#include "support/model.h"
#include "support/shell.h"
#include "support/tuning.h"

enum { MOST_NODES = 400 };

/* Any maze, as the cost of each move between numbered nodes. */
static double moves[MOST_NODES][MOST_NODES];

static double best_cost(int count, int start, const int *goals, int goal_count) {
    double costs[MOST_NODES];
    for (int i = 0; i < MOST_NODES; i++)
        costs[i] = i == start ? 0 : NO_PATH;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < count * count; i++) {
            changed |= costs[i / count] + moves[i / count][i % count] < costs[i % count];
            costs[i % count] = fmin(costs[i % count], costs[i / count] + moves[i / count][i % count]);
        }
    }
    return fmin(costs[goals[0]], costs[goals[goal_count - 1]]);
}

struct trial {
    maze *maze;
    int count, moves;
    maze_point points[MOST_NODES];
};

static int number_of(const struct trial *trial, maze_point at) {
    int number = 0;
    while (number < trial->count - 1 && !same_point(trial->points[number], at))
        number++;
    return number;
}

static void check_path(const struct trial *trial, const maze_search *search, const int ends[3], double best) {
    size_t count = 0;
    maze_point *path = path_of(search, &count);
    double cost = count ? 0 : NO_PATH;
    for (size_t i = 1; i < count; i++)
        cost += moves[number_of(trial, path[i - 1])][number_of(trial, path[i])];
    assert_int_equal(cost < NO_PATH, best < NO_PATH);
    if (count) {
        const int last = number_of(trial, path[count - 1]);
        assert_true(number_of(trial, path[0]) == ends[0] && (last == ends[1] || last == ends[2]));
        assert_near(maze_search_cost(search), cost);
    }
    if (maze_search_is_optimal(search))
        assert_near(maze_search_cost(search), best);
    free(path);
}

static void try_every_solver(const struct trial *trial) {
    const int first_goal = random_below(trial->count);
    const int ends[] = {random_below(trial->count), first_goal,
                        random_below(3) ? first_goal : random_below(trial->count)};
    const maze_point goals[] = {trial->points[ends[1]], trial->points[ends[2]]};
    const double best = best_cost(trial->count, ends[0], ends + 1, 2);
    const char *solver = NULL;
    for (size_t i = 0; (solver = maze_list_name(MAZE_SOLVERS, i)); i++) {
        maze_search *search = new_search(solver, trial->moves, MAZE_CUT_NEVER);
        maze_guide *guide = maze_guide_new(trial->maze);
        force_short_cuts(search, ALL_SHORT_CUTS, random_below(2));
        maze_search_set_guide(search, guide);
        assert_ok(maze_guide_prepare(guide, search, 1));
        const maze_status status = maze_solve_between(search, trial->maze, trial->points[ends[0]], goals, 2);
        assert_int_equal(status, strcmp(solver, "jps") == 0 || walks(solver) ? MAZE_BAD_OPTION : MAZE_OK);
        if (status == MAZE_OK)
            check_path(trial, search, ends, best);
        if (best < NO_PATH && strstr("auto ping astar dijkstra", solver))
            assert_true(maze_search_is_optimal(search));
        maze_guide_free(guide);
        maze_search_free(search);
    }
    maze_free(trial->maze);
}

static double move_between_floors(int costs[5][8][10], maze_point a, maze_point b, int allowed) {
    const int axes = (a.x != b.x) + (a.y != b.y) + (a.z != b.z);
    if (abs(a.x - b.x) > 1 || abs(a.y - b.y) > 1 || abs(a.z - b.z) > 1 || axes == 0 ||
        (axes > 1 && allowed != 26))
        return NO_PATH;
    for (int corner = 0; corner < 8; corner++)
        if (!costs[corner & 4 ? a.z : b.z][corner & 2 ? a.y : b.y][corner & 1 ? a.x : b.x])
            return NO_PATH;
    return sqrt(axes) * costs[b.z][b.y][b.x];
}

TEST(every_general_solver_on_floors) {
    seed_random(1);
    maze_reader *reader = maze_reader_new();
    assert_ok(maze_reader_set_dialect(reader, "floors"));
    for (int round = 0; round < 300; round++) {
        const maze_point size = {2 + random_below(9), 1 + random_below(8), 1 + random_below(5)};
        const int walls = random_below(50);
        struct trial trial = {.moves = (const int[]){0, 6, 26, 26}[round % 4]};
        struct text text = {0};
        int costs[5][8][10];
        for (int i = 0; i < size.x * size.y * size.z; i++) {
            const maze_point at = {i % size.x, i / size.x % size.y, i / size.x / size.y};
            const int cost = costs[at.z][at.y][at.x] = i && random_below(100) < walls ? 0
                                                       : round % 3 || !at.x           ? 1
                                                                                      : 1 + random_below(9);
            text_add(&text, "%s%c%s", at.x + at.y == 0 && i ? "\n" : "", "#.23456789"[cost],
                     at.x == size.x - 1 ? "\n" : "");
            if (cost)
                trial.points[trial.count++] = at;
        }
        for (int i = 0; i < trial.count * trial.count; i++)
            moves[i / trial.count][i % trial.count] = move_between_floors(
                costs, trial.points[i / trial.count], trial.points[i % trial.count], trial.moves);
        trial.maze = read_text(reader, text.bytes);
        assert_true(same_point(maze_size(trial.maze), size));
        try_every_solver(&trial);
        free(text.bytes);
    }
    maze_reader_free(reader);
}

TEST(every_general_solver_on_graphs) {
    seed_random(2);
    for (int round = 0; round < 600; round++) {
        struct trial trial = {.count = 1 + random_below(60)};
        struct text text = {0};
        struct text places = {0};
        for (int i = 0; i < trial.count; i++) {
            text_add(&text, "n%d n%d 3\n", i, i);
            text_add(&places, "n%d %d.5 %d\n", i, i % 8 + random_below(2), i / 8);
            trial.points[i] = (maze_point){i, 0, 0};
            for (int j = 0; j < trial.count; j++)
                moves[i][j] = NO_PATH;
        }
        for (int edges = random_below(4 * trial.count); edges > 0; edges--) {
            const int from = random_below(trial.count);
            const int to = (from + random_below(10)) % trial.count;
            const double cost = round % 5 == 0   ? 3
                                : round % 5 == 1 ? random_below(3)
                                                 : 1 + random_below(1000) / 100.0;
            text_add(&text, "n%d,n%d,%g\n", from, to, cost);
            moves[from][to] = fmin(moves[from][to], cost);
            moves[to][from] = round % 3 ? moves[to][from] : moves[from][to];
        }
        maze_reader *reader = maze_reader_new();
        assert_ok(maze_reader_set_dialect(reader, "edges"));
        maze_reader_set_directed(reader, round % 3);
        put_file("places", places.bytes);
        assert_true(round % 2 || maze_reader_set_coordinates(reader, "places") == MAZE_OK);
        trial.maze = read_text(reader, text.bytes);
        try_every_solver(&trial);
        maze_reader_free(reader);
        free(text.bytes);
        free(places.bytes);
    }
}

TEST(a_maze_as_edges_has_its_own_cost) {
    seed_random(3);
    maze_reader *reader = maze_reader_new();
    assert_ok(maze_reader_set_dialect(reader, "edges"));
    for (int round = 0; round < 300; round++) {
        struct model model =
            round % 2 ? model_corridors(21, 13, random_below(30)) : model_noise(14, 9, 35, round % 3 ? 1 : 9);
        model.moves = round % 5 < 2 ? 8 : 4;
        model.corners = (maze_corners)random_below(3);
        do
            model_choose_ends(&model, 1);
        while (same_point(model.start, model.goals[0]));
        *model_cell(&model, model.start) = *model_cell(&model, model.goals[0]) = 1;
        const struct text text = model_text(&model, true);
        maze *m = read_text(NULL, text.bytes);
        maze_search *search = new_search("auto", model.moves, model.corners);
        const struct text edges = written(m, search, "edges");
        maze *graph = read_text(reader, edges.bytes);
        assert_near(cost_of_maze(graph), model_best_cost(&model));
        maze_free(graph);
        maze_free(m);
        maze_search_free(search);
        free(edges.bytes);
        free(text.bytes);
        free(model.costs);
    }
    maze_reader_free(reader);
    expect("printf 'S..\\n#.#\\n#.E\\n' | mazesolve -f edges", 0,
           "# mazesolve: start 0:0\n# mazesolve: goal 2:2\n0:0 1:0 1\n1:0 2:0 1\n1:0 2:2 3\n", "");
}

TEST(lists_of_edges_as_people_write_them) {
    static const char *const lists[] = {
        "source,target,weight\r\nOld Town,B,2\r\n,,\r\nB,C,0.5 # by ferry\r\n",
        "# roads\n\"Old Town\" B 2\n\nB\tC\t0.5\n",
        "sep=;\nvon;nach;km\nOld Town;B;2\nB;C;0,5\n",
        "from,to,km\nOld Town,B,1\nB,C,1.5\n",
        "3 2\n\"Old Town\" B 2\nB C .5\n",
    };
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        put_file("g", lists[i]);
        expect(
            "mazesolve --input=edges -s 'Old Town' -g C -f json g | cut -d, -f4-9", 0,
            "\"nodes\":3,\"edges\":2,\"start\":\"Old Town\",\"goal\":\"C\",\"steps\":2,\"cost\":2.50000000\n",
            "");
    }
    expect("printf 'a,b\\nb,c;d\\n' | mazesolve --input=edges -s a -g 'c;d' -f cost", 0, "2\n", "");
    expect("printf 'a b 1\\nb c 2,5\\n' | mazesolve --input=edges -s a -g c -f cost", 0, "3.50000000\n", "");
    expect("echo '0,0 1,0 7' | mazesolve --input=edges -s 0,0 -g 1,0 -f cost", 0, "7\n", "");
    expect("echo '\"Old Town\" C' | mazesolve --input=edges --queries=- -f path g", 0, "\"Old Town\" B C\n",
           "");
}

TEST(a_bad_graph_is_refused) {
    static const char *const cases[][3] = {
        {"a b 1\\nb c -2", "edges", "-:2:5: error: a cost cannot be negative"},
        {"a b x\\nb c 2", "edges", "-:1:5: error: the cost 'x' is not a number"},
        {"a b\\nc", "edges", "-:2:1: error: an edge is two names"},
        {"a b", "edges -s a -g z", "the goal 'z' is not a node"},
        {"a b", "edges", "needs --start=NAME"},
        {"0 1\\n1", "adjacency", "-:2:1: error: this row has 1 entries"},
        {"0 1 0\\n1 0 1", "adjacency", "is square"},
        {"0 -1\\n1 0", "adjacency", "-:1:3: error: a cost cannot be negative"},
        {"1\\n1\\n1", "incidence", "column 1 has 3"},
        {"a b", "edges -s a -g b --moves=8", "--moves makes no sense"},
        {"a b", "edges -s a -g b --walls=a", "--walls makes no sense"},
        {"a b", "edges -s a -g b -f moves", "--format=moves needs a grid"},
        {"a b", "edges -s a -g b --heuristic=euclidean", "needs --coordinates"},
        {"a b", "edges --coordinates=places", "the coordinates in places: the node 'b' has none"},
        {"S.E", "tiles --directed", "--directed makes no sense"},
        {"S.E", "tiles --moves=26", "--moves is 4 or 8"},
    };
    put_file("places", "name,x,y\na,0,0\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char command[200];
        snprintf(command, sizeof command, "printf '%s' | mazesolve --input=%s", cases[i][0], cases[i][1]);
        expect(command, 2, "", cases[i][2]);
    }
}

RUN_TESTS(T(every_general_solver_on_floors), S(every_general_solver_on_graphs),
          S(a_maze_as_edges_has_its_own_cost), S(lists_of_edges_as_people_write_them),
          S(a_bad_graph_is_refused))

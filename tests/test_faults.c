/* Fails the Nth allocation, read or write, for every N. Each must give an error, leak nothing, and leave the
 * handle fit to do the same job properly. The linker sends allocation here. */
#include "support/artwork.h"
#include "support/shell.h"
#include "support/styles.h"
#include "support/tuning.h"

#include <glob.h>

static long live_blocks;
static long countdown; /* the call that brings this to 0 fails */

static bool fails_now(void) {
    return countdown > 0 && --countdown == 0;
}

static bool counts_allocations;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void __real_free(void *memory);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);
void __wrap_free(void *memory);

void *__wrap_calloc(size_t count, size_t size) {
    void *memory = counts_allocations && fails_now() ? NULL : __real_calloc(count, size);
    live_blocks += memory != NULL;
    return memory;
}

void *__wrap_realloc(void *memory, size_t size) {
    void *moved = counts_allocations && fails_now() ? NULL : __real_realloc(memory, size);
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

/* The handles are new for each N, since an old one would have its memory already. */
struct job {
    const char *name, *input;
    const maze *maze;
    const maze_search *solved;
    int variant;

    maze_reader *reader;
    maze_search *search;
    maze_guide *guide;
    maze_writer *writer;
    maze_generator *generator;
    size_t offset;
    uint64_t digest; /* of the result */
};

static bool digest_sink(void *context, const void *bytes, size_t size) {
    struct job *job = context;
    for (size_t i = 0; i < size; i++)
        job->digest = job->digest * 31 + ((const uint8_t *)bytes)[i];
    return counts_allocations || !fails_now();
}

static ptrdiff_t dripping_source(void *context, void *buffer, size_t capacity) {
    struct job *job = context;
    const size_t size = MIN(MIN(strlen(job->input + job->offset), capacity), 500);
    memcpy(buffer, job->input + job->offset, size);
    job->offset += size;
    return !counts_allocations && fails_now() ? -1 : (ptrdiff_t)size;
}

enum {
    FROM_FILE = 1,
    WITH_BODY = 2,
    WITH_COORDINATES = 4,
    WITH_CORNER_START = 8,
    WITH_RULES = 16,
    WITH_FREE_GROUND = 32
};

static void fail_each_in_turn(struct job job, maze_status (*run)(struct job *job), maze_status failure) {
    enum { ALWAYS_REPEATED = 64 };
    uint64_t right = 0;
    counts_allocations = failure == MAZE_NO_MEMORY;
    for (long n = 0, has_failed = true; has_failed; n++) {
        const long before = live_blocks;
        job.reader = maze_reader_new();
        job.search = maze_search_new();
        job.guide = maze_guide_new(job.maze);
        job.writer = maze_writer_new();
        job.generator = maze_generator_new();
        countdown = n;
        job.offset = job.digest = 0;
        const maze_status status = run(&job);
        has_failed = countdown == 0;
        countdown = 0;
        if (status != (n && has_failed ? failure : MAZE_OK) || (n == 1 && !has_failed))
            fail_msg("%s, variant %d, call %ld: status %d", job.name, job.variant, n, status);
        right = n ? right : job.digest;
        job.offset = job.digest = 0;
        /* A reader keeps nothing from a file, and a picture takes thousands of allocations, so a sample will
         * do. */
        if (n < ALWAYS_REPEATED || n % ALWAYS_REPEATED == 0 ||
            !(job.variant & FROM_FILE && job.maze == NULL)) {
            assert_ok(run(&job));
            assert_int_equal(job.digest, right);
        }
        maze_reader_free(job.reader);
        maze_search_free(job.search);
        maze_guide_free(job.guide);
        maze_writer_free(job.writer);
        maze_generator_free(job.generator);
        assert_int_equal(live_blocks, before);
    }
}

static maze_status set_rules(maze_reader *reader) {
    maze_reader_set_keys(reader, true);
    maze_reader_set_one_way(reader, true);
    maze_status status = maze_reader_set_collect(reader, "$");
    status = status == MAZE_OK ? maze_reader_add_key(reader, "a", "A") : status;
    status = status == MAZE_OK ? maze_reader_set_portals(reader, "%&") : status;
    status = status == MAZE_OK ? maze_reader_add_via(reader, "1,1") : status;
    return status == MAZE_OK ? maze_reader_add_start(reader, "S") : status;
}

static maze_status read_maze(struct job *job) {
    maze *m = NULL;
    maze_status status = maze_reader_set_dialect(job->reader, job->variant & FROM_FILE ? "auto" : job->name);
    if (job->variant & WITH_BODY && maze_reader_set_radius(job->reader, 1) == MAZE_OK &&
        maze_reader_set_clearance(job->reader, 1) == MAZE_OK)
        status = maze_reader_set_required(job->reader, "K");
    if (job->variant & WITH_COORDINATES)
        status = maze_reader_set_coordinates(job->reader, "places");
    if (job->variant & WITH_CORNER_START)
        status = maze_reader_set_start(job->reader, "12,14");
    if (job->variant & WITH_FREE_GROUND)
        status = maze_reader_set_cost(job->reader, "0", 1);
    if (job->variant & WITH_RULES)
        status = set_rules(job->reader);
    if (status == MAZE_OK)
        status = job->variant & FROM_FILE ? maze_read_file(job->reader, job->name, &m)
                                          : maze_read(job->reader, dripping_source, job, &m);
    assert_int_equal(m != NULL, status == MAZE_OK);
    /* A second run adds the vias again, and the explanation counts them. */
    for (const char *line = m ? maze_explanation(m) : "";
         *line && strncmp(line, "other starts", 12) != 0 && strncmp(line, "vias", 4) != 0; line++)
        job->digest = job->digest * 31 + (uint8_t)*line;
    maze_free(m);
    return status;
}

static void fail_reading(const char *dialect, const char *text, int variant) {
    fail_each_in_turn((struct job){.name = dialect, .input = text, .variant = variant}, read_maze,
                      MAZE_NO_MEMORY);
    fail_each_in_turn((struct job){.name = dialect, .input = text, .variant = variant}, read_maze,
                      MAZE_IO_FAILED);
}

TEST(every_reader) {
    glob_t files;
    assert_int_equal(glob("mazes/*.*", 0, NULL, &files) || glob("mazes/*/*[^n]", GLOB_APPEND, NULL, &files),
                     0);
    for (size_t i = 0; i < files.gl_pathc; i++)
        if (!strstr(files.gl_pathv[i], "circle")) /* the next test has smaller ones of its kind */
            fail_each_in_turn(
                (struct job){.name = files.gl_pathv[i],
                             .variant = FROM_FILE | (strstr(files.gl_pathv[i], ".puzzle") ? WITH_RULES : 0)},
                read_maze, MAZE_NO_MEMORY);
    globfree(&files);

    seed_random(1);
    struct model model = model_corridors(121, 41, 10);
    model.start = (maze_point){1, 1, 0};
    model.goals[0] = (maze_point){9, 9, 0};
    for (size_t i = 0; i < STYLE_COUNT; i++) {
        const struct text text = drawn_in(&STYLES[i], &model);
        fail_reading("auto", text.bytes, 0);
        free(text.bytes);
    }
    free(model.costs);
    fail_reading("auto", "9,5,3\n10,13,6\n12,5,7\n", 0);
    fail_reading("auto", "cell,E,W,N,S\n\"(1, 1)\",0,0,0,1\n\"(2, 1)\",0,0,1,0\n", 0);
    fail_reading("auto", "{\"width\": 3, \"cells\": [9, 5, 3, 10, 13, 6, 12, 5, 7]}", 0);
    for (int is_list = 0; is_list < 2; is_list++) {
        struct text numbers = {0};
        for (int i = 0; i < 64; i++)
            text_add(&numbers, i < 32 ? "%s%.18e%s" : "%s%.1f%s", i % 8 == 0 && is_list ? "[" : "",
                     2 + i / 7.0,
                     i % 8 < 7 ? ","
                     : is_list ? "]\n"
                               : "\n");
        fail_reading("auto", numbers.bytes, 0);
        free(numbers.bytes);
    }
    put_file("places", "a 0 0\n\"b\"\"\" 1 0\n");
    fail_reading("tiles", "S....\n..K..\n#...E\n", WITH_BODY);
    fail_reading("floors", "S2\n..\n\n#.\n.E\n", 0);
    fail_reading("auto", "voxel 2 2 2\n1 0 0\n", 0);
    fail_reading("edges", "# mazesolve: goal a\nvon nach km\na \"b\"\"\" 2\n", WITH_COORDINATES);
    fail_reading("adjacency", "0 1\n1 0\n", 0);
    fail_reading("incidence", "1\n1\n", 0);
    fail_reading("shades", "P2 2 2 255 9 0 255 7\n", 0);
    fail_reading("shades", "P1 2 2 0 1 0 0\n", 0);
    expect("mazesolve -f npy -s 0,0 mazes/terrain.txt >a.npy", 0, "", "");
    fail_each_in_turn((struct job){.name = "a.npy", .variant = FROM_FILE | WITH_FREE_GROUND}, read_maze,
                      MAZE_NO_MEMORY);
}

TEST(every_stage_of_reading_a_picture) {
    const struct artwork_style styles[] = {
        {.shape = LAYOUT_CIRCLE, .ends = LAYOUT_GAP_AND_CENTRE, .cells = 10, .cell = 8},
        {.cells = 5,
         .cell = 10,
         .angle = 9,
         .frame = 2,
         .has_dots = true,
         .wall_color = 0x606060,
         .has_arrows = true},
        {.cells = 5,
         .cell = 12,
         .wall = 5.5,
         .ends = LAYOUT_NO_GAPS,
         .wall_color = 0xffffff,
         .floor_color = ARTWORK_BLACK}};
    for (size_t i = 0; i <= COUNT_OF(styles); i++) {
        const struct artwork art = artwork_draw(styles[i == 3 ? 1 : i]);
        artwork_save(&art, "a.ppm");
        free(art.file.bytes);
        fail_each_in_turn(
            (struct job){.name = "a.ppm", .variant = FROM_FILE | (i == 3 ? WITH_CORNER_START : 0)}, read_maze,
            MAZE_NO_MEMORY);
    }
}

enum {
    DIAGONALS = 1,
    EAGER = 2,
    GUIDED = 4,
    TURNS = 8,
    SMOOTH = 16,
    NEAREST = 32,
    ALL_PATHS = 64,
    LIMITED = 128,
    TWO_CELLS_WIDE = 256
};

static maze_status solve_maze(struct job *job) {
    maze_search *search = job->search;
    assert_ok(maze_search_set_solver(search, job->name));
    assert_ok(maze_search_set_moves(search, job->variant & DIAGONALS ? 8 : 0));
    assert_ok(maze_search_set_turn_cost(search, job->variant & TURNS ? 2 : 0));
    maze_search_set_smooth(search, job->variant & SMOOTH);
    maze_search_set_nearest(search, job->variant & NEAREST);
    maze_search_set_all_paths(search, job->variant & ALL_PATHS);
    assert_ok(maze_search_set_max_cost(search, job->variant & LIMITED ? 500 : NO_PATH));
    assert_ok(maze_search_set_footprint(search, job->variant & TWO_CELLS_WIDE ? 2 : 1, 1));
    maze_search_set_guide(search, job->guide);
    force_short_cuts(search, ALL_SHORT_CUTS, job->variant & EAGER);
    maze_status status = job->variant & GUIDED ? maze_guide_prepare(job->guide, search, 1) : MAZE_OK;
    if (status == MAZE_OK && (status = maze_solve(search, job->maze)) != MAZE_OK)
        assert_int_equal(maze_search_outcome(search), MAZE_UNSOLVED);
    job->digest = (uint64_t)(1000 * maze_search_cost(search)) + maze_search_outcome(search);
    return status;
}

/* Only jps and the walkers may refuse a job. */
static bool is_accepted(struct job job) {
    job.search = maze_search_new();
    job.guide = maze_guide_new(job.maze);
    const maze_status status = solve_maze(&job);
    maze_guide_free(job.guide);
    maze_search_free(job.search);
    return status != MAZE_BAD_OPTION || !(walks(job.name) || strcmp(job.name, "jps") == 0);
}

static void fail_solving(const char *path, const char *dialect, const int *variants) {
    maze_reader *reader = maze_reader_new();
    maze *m = NULL;
    assert_ok(maze_reader_set_dialect(reader, dialect));
    if (strstr(path, ".puzzle"))
        assert_ok(set_rules(reader));
    assert_ok(maze_read_file(reader, path, &m));
    const char *solver = NULL;
    for (; *variants >= 0; variants++)
        for (size_t i = 0; (solver = maze_list_name(MAZE_SOLVERS, i)); i++)
            /* The errands of a puzzle are the engine's work, whichever solver finds the legs. */
            if ((i < 2 || !strstr(path, ".puzzle")) &&
                is_accepted((struct job){.name = solver, .maze = m, .variant = *variants}))
                fail_each_in_turn((struct job){.name = solver, .maze = m, .variant = *variants}, solve_maze,
                                  MAZE_NO_MEMORY);
    maze_free(m);
    maze_reader_free(reader);
}

TEST(every_solver) {
    put_file("house", "S#\n..\n\n#E\n.2\n");
    expect("mazegen -a random --seed=4 70x50 >noise; mazesolve -f edges mazes/rooms.txt >graph", 0, "", "");
    fail_solving("noise", "auto", (const int[]){0, EAGER, DIAGONALS, DIAGONALS | GUIDED, SMOOTH, -1});
    fail_solving("mazes/loops.txt", "auto", (const int[]){EAGER, GUIDED, TURNS, -1});
    fail_solving("mazes/lines.txt", "auto", (const int[]){EAGER, GUIDED, -1});
    fail_solving("mazes/terrain.txt", "auto", (const int[]){EAGER, -1});
    fail_solving("mazes/no-path.txt", "auto", (const int[]){NEAREST, NEAREST | TURNS, -1});
    put_file("yard", "+-+-+-+\n|S    |\n+ + + +\n|E    |\n+-+-+-+\n");
    fail_solving("yard", "auto", (const int[]){TWO_CELLS_WIDE, TWO_CELLS_WIDE | GUIDED, -1});
    put_file("many.puzzle", "S.$.$.$.$\n$.#.$.#.$\n.$.$.$.$E\n");
    fail_solving("many.puzzle", "auto", (const int[]){0, -1});
    fail_solving("mazes/keys.puzzle", "auto", (const int[]){0, TURNS | DIAGONALS | ALL_PATHS, -1});
    fail_solving("mazes/portals.puzzle", "auto", (const int[]){GUIDED, LIMITED, -1});
    fail_solving("graph", "edges", (const int[]){0, -1});
    fail_solving("house", "floors", (const int[]){GUIDED, -1});
}

/* Everything that a game would call, on a maze from an array of bytes or of costs. */
static maze_status play(struct job *job) {
    enum { SIDE = 20, CELLS = SIDE * SIDE };
    uint8_t cells[CELLS];
    double costs[CELLS];
    for (int i = 0; i < CELLS; i++)
        costs[i] = cells[i] = (uint8_t)(i % 7 == 3 ? 0 : 1 + (i % 5 == 0) * job->variant / 2);
    const maze_point size = {SIDE, SIDE, 1};
    const maze_point ends[] = {{0, 0, 0}, {SIDE - 1, SIDE - 1, 0}};
    const maze_analysis *facts = NULL;
    maze *m = NULL;
    maze_status status = job->variant % 2 ? maze_read_costs(job->reader, costs, size, sizeof costs / SIDE, &m)
                                          : maze_read_cells(job->reader, cells, size, SIDE, &m);
    for (int i = 0; i < 300 && status == MAZE_OK; i++) {
        const maze_point at = {i % SIDE, i / SIDE, 0};
        const double before = maze_cell_cost(m, at);
        status = maze_set_cell(m, at, 1 + i);
        assert_near(maze_cell_cost(m, at), status == MAZE_OK ? 1 + i : before);
    }
    status = status == MAZE_OK ? maze_distances(job->search, m, ends, 2, costs) : status;
    status = status == MAZE_OK ? maze_solve_between(job->search, m, ends[0], ends + 1, 1) : status;
    status = status == MAZE_OK ? maze_analyze(job->search, m, &facts) : status;
    status = status == MAZE_OK ? maze_write(job->writer, m, job->search, digest_sink, job) : status;
    job->digest += facts ? facts->open + (uint64_t)costs[CELLS / 2] : 0;
    maze_free(m);
    return status;
}

static maze_status close_cell(struct job *job) {
    maze *m = NULL;
    maze_status status = maze_read_file(job->reader, "mazes/lines.txt", &m);
    status = status == MAZE_OK ? maze_set_cell_named(m, "1,1", 0) : status;
    maze_free(m);
    return status;
}

static maze_status drive_out(struct job *job) {
    maze *m = NULL;
    assert_ok(maze_reader_set_radius(job->reader, 1));
    maze_search_set_nearest(job->search, true);
    maze_search_set_smooth(job->search, true);
    maze_status status = maze_read_file(job->reader, "mazes/rooms.txt", &m);
    status = status == MAZE_OK ? maze_solve(job->search, m) : status;
    job->digest = maze_search_steps(job->search);
    maze_free(m);
    return status;
}

TEST(arrays_edits_and_measures) {
    for (int variant = 0; variant < 4; variant++)
        fail_each_in_turn((struct job){.name = "a game", .variant = variant}, play, MAZE_NO_MEMORY);
    fail_each_in_turn((struct job){.name = "thin walls"}, close_cell, MAZE_NO_MEMORY);
    fail_each_in_turn((struct job){.name = "a robot"}, drive_out, MAZE_NO_MEMORY);
}

enum { EXPLORED = 1, ANALYSIS, COMPARISON, ANIMATION, HEAT, UNSOLVED };

static void skip_pause(void *context, double seconds) {
    (void)context;
    (void)seconds;
}

static maze_status write_maze(struct job *job) {
    maze_writer *writer = job->writer;
    assert_ok(maze_writer_set_format(writer, job->name));
    assert_ok(maze_writer_set_scale(writer, 2));
    maze_writer_set_explored(writer, job->variant == EXPLORED);
    maze_writer_set_analysis(writer, job->variant == ANALYSIS);
    maze_writer_set_heatmap(writer, job->variant == HEAT);
    maze_writer_set_unsolved(writer, job->variant == UNSOLVED);
    maze_writer_set_animation(writer, job->variant == ANIMATION ? skip_pause : NULL, 40, 12);
    if (job->variant == COMPARISON)
        return maze_write_comparison(writer, job->maze, (const maze_search *[]){job->solved, job->solved},
                                     NULL, 2, digest_sink, job);
    return maze_write(writer, job->maze, job->solved, digest_sink, job);
}

static void fail_writing(const char *path, const char *format, int variant, maze_status failure) {
    maze_reader *reader = maze_reader_new();
    maze_search *search = maze_search_new();
    maze *m = NULL;
    assert_ok(maze_read_file(reader, path, &m));
    /* A comparison runs ping again, and so needs memory, only if it took no short cuts. */
    maze_search_set_short_cuts(search, variant != COMPARISON);
    assert_ok(maze_solve(search, m));
    fail_each_in_turn((struct job){.name = format, .maze = m, .solved = search, .variant = variant},
                      write_maze, failure);
    maze_free(m);
    maze_search_free(search);
    maze_reader_free(reader);
}

TEST(every_writer) {
    static const struct {
        const char *format;
        int variant;
    } extras[] = {{"maze", EXPLORED},   {"maze", ANALYSIS},  {"maze", COMPARISON}, {"maze", ANIMATION},
                  {"json", COMPARISON}, {"png", COMPARISON}, {"svg", HEAT},        {"svg", UNSOLVED},
                  {"csv", COMPARISON},  {"csv", ANALYSIS}};
    expect("mazegen --seed=1 401x401 >large", 0, "", "");
    const char *format = NULL;
    for (size_t i = 0; (format = maze_list_name(MAZE_FORMATS, i)); i++) {
        fail_writing(strcmp(format, "gif") == 0 ? "mazes/large.txt" : "large", format, 0, MAZE_IO_FAILED);
        if (!strstr("summary path moves cost count csv json", format)) /* which need no memory */
            fail_writing("mazes/box.txt", format, 0, MAZE_NO_MEMORY);
    }
    for (size_t i = 0; i < COUNT_OF(extras); i++) {
        fail_writing("mazes/no-path.txt", extras[i].format, extras[i].variant, MAZE_NO_MEMORY);
        fail_writing("mazes/no-path.txt", extras[i].format, extras[i].variant, MAZE_IO_FAILED);
    }
    static const char *const overlays[] = {"png", "svg", "reading"};
    for (size_t i = 0; i < COUNT_OF(overlays); i++) {
        fail_writing("mazes/picture.png", overlays[i], 0, MAZE_NO_MEMORY);
        fail_writing("mazes/picture.png", overlays[i], 0, MAZE_IO_FAILED);
    }
}

static maze_status generate_maze(struct job *job) {
    assert_ok(maze_generator_set_algorithm(job->generator, job->name));
    assert_ok(maze_generator_set_braid(job->generator, 30));
    return maze_generate(job->generator, 41, 21, digest_sink, job);
}

TEST(every_generator) {
    const char *name = NULL;
    for (size_t i = 0; (name = maze_list_name(MAZE_GENERATORS, i)); i++) {
        fail_each_in_turn((struct job){.name = name}, generate_maze, MAZE_NO_MEMORY);
        fail_each_in_turn((struct job){.name = name}, generate_maze, MAZE_IO_FAILED);
    }
}

/* One reader serves every try, so this also shows that a failure leaves nothing behind in it. */
static void fail_each_in_scenario(const char *text, maze_status failure) {
    maze_reader *reader = maze_reader_new();
    const long before = live_blocks;
    counts_allocations = failure == MAZE_NO_MEMORY;
    long n = 0;
    for (maze_status status = failure; status != MAZE_OK;) {
        maze_scenario *scenario = NULL;
        countdown = ++n;
        status = maze_read_scenario(reader, dripping_source, &(struct job){.input = text}, &scenario);
        assert_int_equal(status, countdown == 0 ? failure : MAZE_OK);
        assert_int_equal(scenario != NULL, status == MAZE_OK);
        maze_scenario_free(scenario);
        assert_int_equal(live_blocks, before);
    }
    assert_true(n > 2);
    countdown = 0;
    maze_reader_free(reader);
}

TEST(every_scenario) {
    struct text text = {0};
    for (int i = 0; i < 400; i++)
        text_add(&text, "0 map%d 9 9 0 0 1 1 1.41421\n", i / 100);
    const char *const texts[] = {text.bytes, "version 1\nv.3dmap\n0 0 0 1 1 1 1.73 1.0\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        fail_each_in_scenario(texts[i], MAZE_NO_MEMORY);
        fail_each_in_scenario(texts[i], MAZE_IO_FAILED);
    }
    free(text.bytes);
}

RUN_TESTS(S(every_reader), S(every_stage_of_reading_a_picture), S(every_solver), S(arrays_edits_and_measures),
          S(every_writer), T(every_generator), T(every_scenario))

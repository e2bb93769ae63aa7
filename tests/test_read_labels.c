/* Random grids, matrices and lists of edges, saved with labels as pandas and R save them, read back whole. */
#include "support/support.h"

enum { MOST_SIDE = 16 };

struct style {
    const char *separator;
    const char *corner;      /* NULL if the header has no field above the index */
    const char *column_name; /* a format for its number; NULL for no header */
    const char *row_name;    /* likewise, for the index */
    int first;               /* the number of the first row and column */
    const char *missing;
};

static const struct style STYLES[] = {
    {",", "", "%d", "%d", 0, ""},                /* pandas: to_csv() */
    {"\t", "", "%d", "%d", 0, ""},               /* sep='\t' */
    {",", "id", "%d", "%d", 0, "NA"},            /* index_label='id', na_rep='NA' */
    {",", NULL, "%d", NULL, 0, ""},              /* index=False */
    {",", NULL, NULL, "%d", 0, ""},              /* header=False */
    {"  ", NULL, "%3d", "%d", 0, "NaN"},         /* print */
    {" ", NULL, NULL, NULL, 0, "nan"},           /* numpy.savetxt */
    {",", "\"\"", "\"V%d\"", "\"%d\"", 1, "NA"}, /* R: write.csv */
    {",", NULL, "\"V%d\"", NULL, 1, "NA"},       /* row.names=FALSE */
    {" ", NULL, "\"V%d\"", "\"%d\"", 1, "NA"},   /* write.table */
    {" ", NULL, NULL, "\"%d\"", 1, "NA"},        /* col.names=FALSE */
    {" ", NULL, "V%d", "%d", 1, "NA"},           /* quote=FALSE */
};

struct array {
    int width, height;
    double values[MOST_SIDE][MOST_SIDE]; /* NAN is missing */
    const char *const *names;            /* of the columns, or NULL */
};

static struct text saved(const struct array *array, const struct style *style, const char *number_format) {
    struct text text = {0};
    if (style->corner)
        text_add(&text, "%s%s", style->corner, style->separator);
    for (int x = 0; style->column_name && x < array->width; x++) {
        if (array->names)
            text_add(&text, style->column_name[0] == '"' ? "\"%s\"" : "%s", array->names[x]);
        else
            text_add(&text, style->column_name, style->first + x);
        text_add(&text, "%s", x + 1 < array->width ? style->separator : "\n");
    }
    for (int y = 0; y < array->height; y++) {
        if (style->row_name) {
            text_add(&text, style->row_name, style->first + y);
            text_add(&text, "%s", style->separator);
        }
        for (int x = 0; x < array->width; x++) {
            if (isnan(array->values[y][x]))
                text_add(&text, "%s", style->missing);
            else
                text_add(&text, number_format, array->values[y][x]);
            text_add(&text, "%s", x + 1 < array->width ? style->separator : "\n");
        }
    }
    return text;
}

TEST(grids) {
    seed_random(1);
    maze_reader *reader = maze_reader_new();
    assert_ok(maze_reader_set_walls(reader, "nan"));
    for (size_t round = 0; round < 600; round++) {
        struct array array = {5 + random_below(MOST_SIDE - 4), 5 + random_below(MOST_SIDE - 4),
                              .names = NULL};
        for (int i = 0; i < array.width * array.height; i++)
            array.values[i / array.width][i % array.width] =
                random_below(5) ? 1 + random_below(90) / 2.0 : (double)NAN;
        const struct text text =
            saved(&array, &STYLES[round % COUNT_OF(STYLES)], round % 5 < 2 ? "%.1f" : "%g");
        maze *m = read_text(reader, text.bytes);
        if (maze_size(m).x != array.width || maze_size(m).y != array.height)
            fail_msg("the size is wrong in:\n%s", text.bytes);
        for (int i = 0; i < array.width * array.height; i++) {
            const double value = array.values[i / array.width][i % array.width];
            assert_near(maze_cell_cost(m, (maze_point){i % array.width, i / array.width, 0}),
                        isnan(value) ? 0 : value);
        }
        maze_free(m);
        free(text.bytes);
    }
    maze_reader_free(reader);
}

/* A ring of nodes, with the cost from each to the next. The way round from the first to the middle one is
 * then a plain sum. */
struct ring {
    int nodes;
    double costs[MOST_SIDE], half_way;
};

static struct ring random_ring(void) {
    struct ring ring = {.nodes = 5 + random_below(MOST_SIDE - 4)};
    double sums[2] = {0, 0};
    for (int i = 0; i < ring.nodes; i++)
        sums[i >= ring.nodes / 2] += ring.costs[i] = 1 + random_below(90);
    ring.half_way = fmin(sums[0], sums[1]);
    return ring;
}

static void check_graph(const char *dialect, struct text text, const struct ring *ring, const char *name,
                        int first) {
    char ends[2][16];
    snprintf(ends[0], sizeof ends[0], name, first);
    snprintf(ends[1], sizeof ends[1], name, first + ring->nodes / 2);
    maze_reader *reader = maze_reader_new();
    assert_ok(maze_reader_set_dialect(reader, dialect));
    assert_ok(maze_reader_set_start(reader, ends[0]));
    assert_ok(maze_reader_add_goal(reader, ends[1]));
    maze *m = read_text(reader, text.bytes);
    if (maze_size(m).x != ring->nodes || cost_of_maze(m) != ring->half_way)
        fail_msg("the graph is wrong in:\n%s", text.bytes);
    maze_free(m);
    maze_reader_free(reader);
    free(text.bytes);
}

TEST(matrices) {
    seed_random(2);
    for (size_t round = 0; round < 360; round++) {
        const struct ring ring = random_ring();
        const struct style *style = &STYLES[round % COUNT_OF(STYLES)];
        struct array array = {ring.nodes, ring.nodes, .names = NULL};
        for (int i = 0; i < ring.nodes * ring.nodes; i++)
            array.values[i / ring.nodes][i % ring.nodes] = round % 5 < 2 ? (double)NAN : 0;
        for (int i = 0; i < ring.nodes; i++)
            array.values[i][(i + 1) % ring.nodes] = array.values[(i + 1) % ring.nodes][i] = ring.costs[i];
        check_graph("adjacency", saved(&array, style, "%g"), &ring,
                    style->column_name && strchr(style->column_name, 'V') ? "V%d" : "%d",
                    style->column_name || style->row_name ? style->first : 1);
    }
}

TEST(edges_with_columns_in_any_order) {
    static const char *const names[] = {"source", "target", "weight", "id"};
    seed_random(3);
    for (size_t round = 0; round < 360; round++) {
        const struct ring ring = random_ring();
        const struct style *style = &STYLES[round % COUNT_OF(STYLES)];
        const int width = style->column_name ? 4 : 3;
        const int turn = style->column_name ? random_below(width) : 0;
        const char *order[4] = {0};
        struct array array = {width, ring.nodes, .names = order};
        for (int y = 0; y < ring.nodes; y++) {
            const int node = ring.nodes - 1 - y;
            const double row[] = {node, (node + 1) % ring.nodes, ring.costs[node], 100 + y};
            for (int x = 0; x < width; x++) {
                order[x] = names[(x + turn) % width];
                array.values[y][x] = row[(x + turn) % width];
            }
        }
        check_graph("edges", saved(&array, style, "%g"), &ring, "%d", 0);
    }
}

RUN_TESTS(T(grids), T(matrices), T(edges_with_columns_in_any_order))

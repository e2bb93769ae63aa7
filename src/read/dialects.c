/* The table of dialects, and the choice among them. */
#include "read/reading.h"

/* How far the input has been prepared when a dialect sees it. The table is in this order. */
enum stage { BYTES, LINES, ROWS };

/* Which of the options that not every dialect takes. */
enum family { FIXED, SYMBOLS, PICTURE, ROBOT, GRAPH };

struct dialect {
    struct choice choice;
    enum stage stage;
    enum family family;
    dialect_reader *read;
    dialect_test *recognise; /* NULL if it must be named */
    const char *evidence;
};

static bool is_anything(const struct reading *reading) {
    (void)reading;
    return true;
}

static const struct dialect dialects[] = {
    {{"auto", .summary = "whichever the content shows"}, BYTES, FIXED, NULL, NULL, NULL},
    {{"image", .summary = "a PNG, PBM, PGM or PPM picture"},
     BYTES,
     PICTURE,
     read_image,
     is_image,
     "by its signature"},
    {{"edges", .summary = "a graph, as lines of A B [COST]", .traits = TRAIT(GRAPH)},
     LINES,
     GRAPH,
     read_edges,
     NULL,
     NULL},
    {{"adjacency", .summary = "a graph, as a matrix of costs", .traits = TRAIT(GRAPH)},
     LINES,
     GRAPH,
     read_adjacency,
     NULL,
     NULL},
    {{"incidence", .summary = "a graph: a row a node, a column an edge", .traits = TRAIT(GRAPH)},
     LINES,
     GRAPH,
     read_incidence,
     NULL,
     NULL},
    {{"ros", .summary = "map_server's YAML, and its image", .traits = TRAIT(NAMES_FILE)},
     LINES,
     ROBOT,
     read_ros,
     is_ros,
     "by its keys"},
    {{"movingai", .summary = "a map of the Moving AI benchmarks"},
     LINES,
     FIXED,
     read_movingai,
     is_movingai,
     "by its header"},
    {{"voxels", .summary = "a Moving AI .3dmap", .traits = TRAIT(FLOORS)},
     LINES,
     FIXED,
     read_voxels,
     is_voxels,
     "by its header"},
    {{"list", .summary = "rows in brackets, as programs write them"},
     LINES,
     SYMBOLS,
     read_list,
     is_list,
     "by its brackets"},
    {{"hex", .summary = "a hex digit for each cell's four walls"},
     LINES,
     FIXED,
     read_hex,
     is_hex,
     "the walls agree and close"},
    {{"lines", .summary = "walls drawn between the cells"},
     LINES,
     SYMBOLS,
     read_lines,
     is_lines,
     "its top is a drawn line"},
    {{"floors", .summary = "layers of tiles, with blank lines between", .traits = TRAIT(FLOORS)},
     ROWS,
     SYMBOLS,
     read_floors,
     NULL,
     NULL},
    {{"wide", .summary = "two characters a cell"},
     ROWS,
     SYMBOLS,
     read_wide,
     is_wide,
     "its walls and spaces come in pairs"},
    {{"table", .summary = "cells with spaces, tabs, commas or semicolons"},
     ROWS,
     SYMBOLS,
     read_table,
     is_table,
     "the rows split into cells"},
    {{"tiles", .summary = "a symbol a cell"},
     ROWS,
     SYMBOLS,
     read_tiles,
     is_anything,
     "no other dialect fits"},
};

enum { TILES = COUNT_OF(dialects) - 1 };

const struct choice *dialect_choice(size_t index) {
    return index < COUNT_OF(dialects) ? &dialects[index].choice : NULL;
}

/* The first option given that is not for this family, or NULL. */
static const char *stray_option(const maze_reader *options, enum family family) {
    const struct {
        const char *name;
        bool is_given;
        enum family family;
    } all[] = {
        {"walls", options->walls != NULL, SYMBOLS},
        {"open", options->open != NULL, SYMBOLS},
        {"cost", options->costs.count > 0, SYMBOLS},
        {"require", options->required != NULL, SYMBOLS},
        {"threshold", options->has_threshold, PICTURE},
        {"unknown", options->unknown_is_open, ROBOT},
        {"world", options->in_metres, ROBOT},
        {"directed", options->is_directed, GRAPH},
        {"coordinates", options->coordinates != NULL, GRAPH},
    };
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i].is_given && all[i].family != family)
            return all[i].name;
    return NULL;
}

static bool choose(struct reading *reading, const struct dialect *dialect) {
    const char *stray = stray_option(reading->options, dialect->family);
    if (stray)
        return FAIL(reading->error, MAZE_BAD_OPTION,
                    "--%s makes no sense for this input, which is read as --input=%s", stray,
                    dialect->choice.name);
    return explain(reading, "dialect: %s, %s (%s)", dialect->choice.name, dialect->choice.summary,
                   reading->options->dialect == AUTO_DIALECT ? dialect->evidence : "as --input says");
}

/* Most large mazes are plain tiles, and are read without ever being held as text. */
static bool try_plain(struct reading *reading, bool *done) {
    const maze_reader *options = reading->options;
    if ((options->dialect != AUTO_DIALECT && options->dialect != TILES) || stray_option(options, SYMBOLS) ||
        options->required)
        return true;
    if (!choose(reading, &dialects[TILES]) || !read_plain(reading, done))
        return false;
    if (!*done)
        reading->maze->explanation.count = 0;
    return true;
}

bool read_any_dialect(struct reading *reading) {
    const size_t chosen = reading->options->dialect;
    if (!source_want(&reading->source, HEAD_BYTES))
        return false;
    enum stage stage = BYTES;
    for (const struct dialect *dialect = &dialects[MAX(chosen, AUTO_DIALECT + 1)];; dialect++) {
        bool done = false;
        if (stage < LINES && dialect->stage >= LINES) {
            source_skip_byte_order_mark(&reading->source);
            if (!try_plain(reading, &done) || !(done || text_load(reading)))
                return false;
        }
        if (done)
            return true;
        if (dialect->read == read_table && chosen != AUTO_DIALECT && is_list(reading))
            return choose(reading, dialect) && read_list(reading);
        if (stage < ROWS && dialect->stage == ROWS && !frame_find(reading))
            return false;
        stage = dialect->stage;
        if (chosen != AUTO_DIALECT || (dialect->recognise && dialect->recognise(reading)))
            return choose(reading, dialect) && dialect->read(reading);
    }
}

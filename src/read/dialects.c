/* The table of dialects, and the choice among them. */
#include "read/reading.h"

/* How far the input has been prepared when a dialect sees it. The table is in this order. */
enum stage { BYTES, LINES, ROWS };

struct dialect {
    struct choice choice;
    enum stage stage;
    dialect_test *recognise; /* NULL accepts anything */
    dialect_reader *read;
    const char *evidence;
};

static const struct dialect dialects[] = {
    {{"auto", "whichever the content shows"}, BYTES, NULL, NULL, NULL},
    {{"image", "a PNG, PBM, PGM or PPM picture"}, BYTES, is_image, read_image, "by its signature"},
    {{"ros", "map_server's YAML, and its image"}, LINES, is_ros, read_ros, "by its keys"},
    {{"movingai", "a map of the Moving AI benchmarks"}, LINES, is_movingai, read_movingai, "by its header"},
    {{"list", "rows in brackets, as programs write them"}, LINES, is_list, read_list, "by its brackets"},
    {{"hex", "a hex digit for each cell's four walls"}, LINES, is_hex, read_hex, "the walls agree and close"},
    {{"lines", "walls drawn between the cells"}, LINES, is_lines, read_lines, "its top is a drawn line"},
    {{"wide", "two characters a cell"}, ROWS, is_wide, read_wide, "its walls and spaces come in pairs"},
    {{"table", "cells with spaces, tabs, commas or semicolons"},
     ROWS,
     is_table,
     read_table,
     "the rows split into cells"},
    {{"tiles", "a symbol a cell"}, ROWS, NULL, read_tiles, "no other dialect fits"},
};

enum { TILES = COUNT_OF(dialects) - 1 };

const struct choice *dialect_choice(size_t index) {
    return index < COUNT_OF(dialects) ? &dialects[index].choice : NULL;
}

static bool explain_dialect(struct reading *reading, const struct dialect *dialect) {
    return explain(reading, "dialect: %s, %s (%s)", dialect->choice.name, dialect->choice.summary,
                   reading->options->dialect == AUTO_DIALECT ? dialect->evidence : "as --input says");
}

/* Most large mazes are plain tiles, and are read without ever being held as text. */
static bool try_plain(struct reading *reading, bool *done) {
    if (reading->options->dialect != AUTO_DIALECT && reading->options->dialect != TILES)
        return true;
    if (!explain_dialect(reading, &dialects[TILES]) || !read_plain(reading, done))
        return false;
    if (!*done)
        reading->maze->explanation.count = 0;
    return true;
}

bool read_any_dialect(struct reading *reading) {
    const size_t chosen = reading->options->dialect;
    if (!source_want(&reading->source, HEAD_BYTES))
        return false;
    if (source_begins(&reading->source, "\xef\xbb\xbf"))
        reading->source.taken += 3;

    enum stage stage = BYTES;
    for (const struct dialect *dialect = &dialects[MAX(chosen, AUTO_DIALECT + 1)];; dialect++) {
        bool done = false;
        if (stage < LINES && dialect->stage >= LINES &&
            !(try_plain(reading, &done) && (done || text_load(reading))))
            return false;
        if (done)
            return true;
        if (dialect->read == read_table && chosen != AUTO_DIALECT && is_list(reading))
            return explain_dialect(reading, dialect) && read_list(reading);
        if (stage < ROWS && dialect->stage == ROWS && !frame_find(reading))
            return false;
        stage = dialect->stage;

        if (chosen != AUTO_DIALECT || !dialect->recognise || dialect->recognise(reading))
            return explain_dialect(reading, dialect) && dialect->read(reading);
    }
}

/* The table of dialects, and the choice among them. */
#include "read/reading.h"

/* How far the input has been prepared when a dialect sees it. The table is in this order. */
enum stage { BYTES, LINES, ROWS };

struct dialect {
    struct choice choice;
    enum stage stage;
    bool (*recognise)(const struct reading *reading); /* NULL accepts anything */
    bool (*read)(struct reading *reading);
    const char *evidence;
};

static const struct dialect dialects[] = {
    {{"auto", "whichever the content shows"}, BYTES, NULL, NULL, NULL},
    {{"tiles", "a symbol a cell"}, ROWS, NULL, read_tiles, "no other dialect fits"},
};

enum { AUTO, TILES = COUNT_OF(dialects) - 1, HEAD_BYTES = 4096 };

const struct choice *dialect_choice(size_t index) {
    return index < COUNT_OF(dialects) ? &dialects[index].choice : NULL;
}

static bool explain_dialect(struct reading *reading, const struct dialect *dialect) {
    return explain(reading, "dialect: %s, %s (%s)", dialect->choice.name, dialect->choice.summary,
                   reading->options->dialect == AUTO ? dialect->evidence : "as --input says");
}

/* Most large mazes are plain tiles, and are read without ever being held as text. */
static bool try_plain(struct reading *reading, bool *done) {
    if (reading->options->dialect != AUTO && reading->options->dialect != TILES)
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
    for (const struct dialect *dialect = &dialects[MAX(chosen, AUTO + 1)];; dialect++) {
        bool done = false;
        if (stage < LINES && dialect->stage >= LINES &&
            !(try_plain(reading, &done) && (done || text_load(reading))))
            return false;
        if (done)
            return true;
        if (stage < ROWS && dialect->stage == ROWS && !frame_find(reading))
            return false;
        stage = dialect->stage;
        if (chosen != AUTO || !dialect->recognise || dialect->recognise(reading))
            return explain_dialect(reading, dialect) && dialect->read(reading);
    }
}

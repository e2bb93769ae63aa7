/* The table of dialects, and the choice among them. */
#include "read/dialect.h"
#include "read/text/text.h"

extern const struct dialect image_dialect, shades_dialect, npy_dialect, maz_dialect, edges_dialect,
    adjacency_dialect, incidence_dialect, ros_dialect, movingai_dialect, voxels_dialect, walls_dialect,
    passages_dialect, list_dialect, hex_dialect, lines_dialect, floors_dialect, wide_dialect, table_dialect,
    tiles_dialect;

/* Dialects are tried in this order. Preparing the input cannot be undone, so they are sorted by stage. */
static const struct dialect *const dialects[] = {
    /* STAGE_BYTES */
    &image_dialect,
    &shades_dialect,
    &npy_dialect,
    &maz_dialect,
    /* STAGE_LINES */
    &edges_dialect,
    &adjacency_dialect,
    &incidence_dialect,
    &ros_dialect,
    &movingai_dialect,
    &voxels_dialect,
    &walls_dialect,
    &passages_dialect,
    &list_dialect,
    &hex_dialect,
    &lines_dialect,
    /* STAGE_ROWS */
    &floors_dialect,
    &wide_dialect,
    &table_dialect,
    &tiles_dialect,
};

enum { DIALECT_COUNT = sizeof dialects / sizeof(const struct dialect *) };

const struct choice *dialect_choice(size_t index) {
    static const struct choice automatic = {"auto", .summary = "whichever the content shows"};
    if (index == AUTO_DIALECT)
        return &automatic;
    return index <= DIALECT_COUNT ? &dialects[index - 1]->choice : NULL;
}

maze_status maze_reader_set_dialect(maze_reader *reader, const char *name) {
    return status_of(choice_find(dialect_choice, "dialect", name, &reader->dialect, &reader->error),
                     &reader->error);
}

/* The dialect that --input names, or NULL. */
static const struct dialect *named_dialect(const maze_reader *options) {
    return options->dialect == AUTO_DIALECT ? NULL : dialects[options->dialect - 1];
}

static bool is_candidate(const struct dialect *dialect, const struct dialect *named) {
    return !named || dialect == named || dialect->families & named->families;
}

static bool recognises(const struct dialect *dialect, const struct reading *reading) {
    return dialect->recognise &&
           (!dialect->telltale_bytes || text_may_hold(reading, dialect->telltale_bytes)) &&
           dialect->recognise(reading);
}

/* Refuses any option that the dialect does not take, and explains the choice. */
static bool choose(struct reading *reading, const struct dialect *dialect) {
    const char *stray = first_option_outside(reading->options, dialect->options);
    if (stray)
        return FAIL(reading->error, MAZE_BAD_OPTION,
                    "--%s makes no sense for this input, which is read as --input=%s", stray,
                    dialect->choice.name);
    return explain(reading, "dialect: %s, %s (%s)", dialect->choice.name, dialect->choice.summary,
                   named_dialect(reading->options) ? "as --input says" : dialect->evidence);
}

/* Brings the input from one stage to a later one. */
static bool prepare(struct reading *reading, enum stage from, enum stage to) {
    const struct dialect *named = named_dialect(reading->options);
    assert(from <= to);
    if (from < STAGE_LINES && to >= STAGE_LINES) {
        source_skip_byte_order_mark(&reading->source);
        if (!check_not_foreign(reading) ||
            !text_load(reading, &reading->maze->pool, named && named->holds_lines))
            return false;
    }
    const bool needs_rows = from < STAGE_ROWS && to == STAGE_ROWS;
    return !needs_rows || (frame_find(reading) && characters_load_unless_numbers(reading));
}

static const char *first_advice(const struct reading *reading, bool was_read) {
    for (size_t i = 0; i < DIALECT_COUNT; i++) {
        const char *advice = dialects[i]->advise ? dialects[i]->advise(reading, was_read) : NULL;
        if (advice)
            return advice;
    }
    return NULL;
}

/* A file in a dialect that must be named ends up with the fallback if the user did not name it. So those
 * dialects are asked whether the file looks like theirs. */
static bool read_with_advice(struct reading *reading, const struct dialect *fallback) {
    /* Reading the rows may overwrite the text, so the advice for both outcomes is gathered first. */
    const char *rival = named_dialect(reading->options) ? NULL : first_advice(reading, true);
    const char *remedy = first_advice(reading, false);
    if (fallback->read(reading)) {
        if (rival)
            doubt(reading, NOWHERE, "%s; --input=%s reads them as one flat maze", rival,
                  fallback->choice.name);
        return true;
    }
    const maze_message cause = *reading->error;
    const char *advice = cause.status == MAZE_BAD_INPUT ? remedy : NULL;
    if (advice)
        message_set(reading->error, cause.status, cause.place, "%.300s; %s", cause.text, advice);
    return false;
}

bool read_any_dialect(struct reading *reading) {
    const struct dialect *named = named_dialect(reading->options);
    if (!source_want(&reading->source, HEAD_BYTES))
        return false;
    if (named && named->announce_files && reading->options->file_check && !named->announce_files(reading))
        return false;
    reading->polarity = named ? named->polarity : EITHER_POLARITY;
    reading->may_have_masks = !named || named->families & FAMILY_OF_WALLS;
    enum stage stage = STAGE_BYTES;
    for (size_t i = 0;; i++) {
        assert(i < DIALECT_COUNT); /* the named dialect or the fallback ends the loop */
        const struct dialect *dialect = dialects[i];
        if (!is_candidate(dialect, named))
            continue;
        if (!prepare(reading, stage, dialect->stage))
            return false;
        stage = dialect->stage;
        if (dialect->is_fallback)
            return choose(reading, dialect) && read_with_advice(reading, dialect);
        if (!named && dialect->find_walls && !dialect->find_walls(reading))
            return false;
        if (dialect == named || reading->walls || recognises(dialect, reading)) {
            const bool must_unpack =
                dialect->holds_lines && !named; /* a named dialect's lines were never packed */
            return choose(reading, named ? named : dialect) && (!must_unpack || text_hold(reading)) &&
                   dialect->read(reading);
        }
    }
}

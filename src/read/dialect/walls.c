/* The dialects that give the walls of each cell, other than hex. walls/walls.h describes how they are read.
 * A table or a list may prove to be masks too, and is then handed over by its own dialect. */
#include "read/walls/walls.h"
#include "read/dialect.h"

/* Text */

static bool find_walls(struct reading *reading) {
    return may_hold_objects(reading) ? objects_find(reading) : records_find(reading);
}

static bool read_flags(struct reading *reading) {
    if (reading->polarity && !find_walls(reading))
        return false;
    return reading->walls ? walls_make_maze(reading) : read_list_or_table(reading);
}

const struct dialect walls_dialect = {
    .choice = {"walls", .summary = "a flag for each side of each cell"},
    .stage = STAGE_LINES,
    .options = OPTION_LABELS,
    .find_walls = find_walls,
    .evidence = "its cells have sides",
    .families = FAMILY_OF_WALLS,
    .polarity = FLAGS_ARE_WALLS,
    .read = read_flags,
};

const struct dialect passages_dialect = {
    .choice = {"passages", .summary = "the same, where a set flag is a passage"},
    .stage = STAGE_LINES,
    .options = OPTION_LABELS,
    .families = FAMILY_OF_PASSAGES,
    .polarity = FLAGS_ARE_PASSAGES,
    .read = read_flags,
};

/* A micromouse's .maz file has a byte for each cell, in columns from the bottom left. */

/* The side of a classic or a half-size maze with as many cells as the input has bytes, or 0. */
static size_t maz_side(const struct reading *reading) {
    enum { CLASSIC = 16, HALF_SIZE = 32 };
    const size_t size = source_size(&reading->source);
    return size == (size_t)CLASSIC * CLASSIC       ? CLASSIC
           : size == (size_t)HALF_SIZE * HALF_SIZE ? HALF_SIZE
                                                   : 0;
}

/* The cells of the first column have a wall to the west, and some cells are bytes that no text has. */
static bool is_maz(const struct reading *reading) {
    const uint8_t *bytes = (const uint8_t *)source_bytes(&reading->source);
    const size_t side = maz_side(reading);
    unsigned shared = ALL_SIDES;
    size_t controls = 0;
    for (size_t i = 0; i < side * side; i++) {
        shared &= i < side ? bytes[i] : ALL_SIDES;
        controls += bytes[i] < '\t';
    }
    return shared && controls >= MAX(side, 1);
}

static bool read_maz(struct reading *reading) {
    const size_t side = maz_side(reading);
    if (!side)
        return FAIL_AT(reading->error, NOWHERE, "a .maz file must have 256 or 1024 bytes");
    struct cell_walls walls = {side,
                               side,
                               (uint8_t *)source_bytes(&reading->source),
                               .stored = ALL_SIDES,
                               .has_compass = true,
                               .is_evident = true,
                               .is_micromouse = true,
                               .hint = FLAGS_ARE_WALLS};
    for (size_t i = 0; i < side * side; i++) {
        walls.high_bits += walls.flags[i] > ALL_SIDES;
        walls.flags[i] &= ALL_SIDES;
    }
    return walls_fit(reading, &walls) && walls_keep(reading, &walls) && walls_make_maze(reading);
}

const struct dialect maz_dialect = {
    .choice = {"maz", .summary = "a micromouse maze, with a byte for each cell"},
    .stage = STAGE_BYTES,
    .recognise = is_maz,
    .evidence = "by its size and its bytes",
    .read = read_maz,
};

/* What the names of keys and columns mean, in a maze that is saved cell by cell. */
#ifndef READ_WALLS_NAMES_H
#define READ_WALLS_NAMES_H

#include "read/walls/walls.h"

/* The first four are the ways. The coordinates come in pairs, with the one that runs across first. */
enum name_role {
    NAME_NORTH,
    NAME_EAST,
    NAME_SOUTH,
    NAME_WEST,
    NAME_COLUMN,
    NAME_ROW,
    NAME_X,
    NAME_Y,
    NAME_I,
    NAME_J,
    NAME_WIDTH,
    NAME_HEIGHT,
    NAME_COST,
    NAME_DIAGONAL,
    NAME_OTHER
};

/* A name may have these as well as a role, as start_x and northWall do. */
enum name_trait { OF_WALLS = 1, OF_PASSAGES = 2, OF_SIDES = 4, OF_POSITION = 8, OF_START = 16, OF_GOAL = 32 };

struct name {
    uint8_t role, traits;
};

/* Case and punctuation do not matter. A name with any word that is not known means nothing. */
struct name name_meaning(struct slice text);

static inline enum polarity polarity_of_name(struct name name) {
    return name.traits & OF_PASSAGES ? FLAGS_ARE_PASSAGES
           : name.traits & OF_WALLS  ? FLAGS_ARE_WALLS
                                     : EITHER_POLARITY;
}

/* Parses a whole number, or a word such as true or false, which is 1 or 0. */
bool parse_value(struct slice text, int32_t *value);

#endif

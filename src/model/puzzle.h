/* The things that puzzle rules put on a maze's cells. A maze with no such rules has a puzzle of all zeros.
 *
 * Arrows, portals and wrapping change which moves exist, and so are a topology: see topologies.c. Keys, items
 * and vias are objectives, which the engine puts in order. */
#ifndef MODEL_PUZZLE_H
#define MODEL_PUZZLE_H

#include "model/grid.h"

enum { MOST_KEYS = 26, MOST_ITEMS = 20 };

/* A fixture is what stands on a cell. Arrows are in the order of MOVES, and keys and doors in that
 * of their letters. */
enum fixture {
    NO_FIXTURE,
    PORTAL,
    FIRST_ARROW,
    FIRST_KEY = FIRST_ARROW + 4,
    FIRST_DOOR = FIRST_KEY + MOST_KEYS,
    FIXTURE_COUNT = FIRST_DOOR + MOST_KEYS
};

/* A bit for each key, from a to z. */
typedef uint32_t key_set;

struct puzzle {
    uint8_t *fixtures; /* for each node of the grid; NULL if there are none */
    /* These lists of cells are in reading order. */
    node_list keys, doors, items, portals;
    node_list exits;        /* for each portal, the one that it leads to */
    node_list vias;         /* in the order in which they must be passed */
    node_list other_starts; /* besides the maze's own */
    bool has_arrows, wraps_x, wraps_y;
};

static inline bool is_arrow(unsigned fixture) {
    return fixture >= FIRST_ARROW && fixture < FIRST_KEY;
}

static inline bool is_key(unsigned fixture) {
    return fixture >= FIRST_KEY && fixture < FIRST_DOOR;
}

static inline bool is_door(unsigned fixture) {
    return fixture >= FIRST_DOOR;
}

static inline unsigned fixture_at(const struct puzzle *puzzle, node_id cell) {
    return puzzle->fixtures ? puzzle->fixtures[cell] : NO_FIXTURE;
}

/* The key that lies on a cell, and the key that opens it. Each set is empty if there is none. */

static inline key_set key_on(const struct puzzle *puzzle, node_id cell) {
    const unsigned fixture = fixture_at(puzzle, cell);
    return is_key(fixture) ? (key_set)1 << (fixture - FIRST_KEY) : 0;
}

static inline key_set lock_on(const struct puzzle *puzzle, node_id cell) {
    const unsigned fixture = fixture_at(puzzle, cell);
    return is_door(fixture) ? (key_set)1 << (fixture - FIRST_DOOR) : 0;
}

static inline key_set puzzle_keys(const struct puzzle *puzzle) {
    key_set keys = 0;
    for (size_t i = 0; i < puzzle->keys.count; i++)
        keys |= key_on(puzzle, puzzle->keys.items[i]);
    return keys;
}

/* Whether a step may land somewhere other than a neighbouring cell. */
static inline bool puzzle_has_leaps(const struct puzzle *puzzle) {
    return puzzle->portals.count || puzzle->wraps_x || puzzle->wraps_y;
}

static inline bool puzzle_changes_moves(const struct puzzle *puzzle) {
    return puzzle->has_arrows || puzzle_has_leaps(puzzle);
}

/* Whether a route has something to do even if the maze has no goal. */
static inline bool puzzle_has_things_to_collect(const struct puzzle *puzzle) {
    return puzzle->items.count || puzzle->keys.count;
}

static inline bool puzzle_has_objectives(const struct puzzle *puzzle) {
    return puzzle_has_things_to_collect(puzzle) || puzzle->doors.count || puzzle->vias.count;
}

#endif

/* A narrow maze, seen as rooms with passages between them.
 *
 * In a lattice a room stands for 2x2 cells, so there is a quarter of the ground to cover, and each step goes
 * two cells. In any other maze, every cell is a room. */
#ifndef NARROW_ROOMS_H
#define NARROW_ROOMS_H

#include "model/path.h"
#include "model/problem.h"

enum { ANY_WAY = 15 };

struct rooms {
    const struct grid *cells;   /* the maze's own grid */
    struct grid grid;           /* of rooms, with thin walls and no `bits` */
    int32_t pitch;              /* cells from a room to the next */
    maze_point first;           /* the cell that is room 0,0 */
    node_id steps[ANY_WAY + 1]; /* for a set of ways: the offset to the next room if it has just one, or 0 */
};

/* A room that a wave sets out from: that of an end or, if the end is a passage, either room beside it. */
struct seed {
    node_id room;
    bool is_beside_end;
};

typedef LIST(struct seed) seed_list;

/* `rooms` is all zeros or was built before. */
bool rooms_build(struct rooms *rooms, struct pool *pool, const struct grid *cells, bool may_use_lattice);
void rooms_release(struct rooms *rooms, struct pool *pool);
bool rooms_list_seeds(const struct rooms *rooms, struct node_set ends, struct pool *pool, seed_list *seeds);
/* Whether four cells anywhere are joined in a square, which a diagonal that cuts no corner needs. */
bool has_open_square(const struct rooms *rooms);
/* Sets the bit of each cell that is a passage or a room that has one, and of the ends and their seeds. */
void rooms_to_cells(const struct rooms *rooms, const struct problem *problem, uint8_t *bits);
/* Turns the steps between the rooms of two seeds into a path between their ends. */
bool rooms_to_path(const struct rooms *rooms, const struct problem *problem, const node_id joined[2],
                   struct path *path);

/* A bit for each way out of a room. It is open_sides, in three loads. */
static inline unsigned passages_of(const struct rooms *rooms, node_id room) {
    const struct grid *grid = &rooms->grid;
    const size_t byte = (room - 1) / 8;
    const unsigned shift = (room - 1) % 8;
    const unsigned west_east = load_word(grid->east + byte) >> shift & 3;
    const unsigned south = load_word(grid->south + byte) >> shift & 2;
    const unsigned north = load_word(grid->south + byte - grid->stride / 8) >> shift & 2;
    /* Multiplying by 9 copies the west bit, the lowest, up to its own place. */
    return north >> 1 | south << 1 | (west_east * 9 & (1U << EAST | 1U << WEST));
}

struct walker {
    node_id at;
    unsigned onward; /* every way but the one back */
};

/* Steps on if there is just one way to go, and returns that way's bit. Otherwise returns 0. */
static inline unsigned walker_step(struct walker *walker, const struct rooms *rooms) {
    const unsigned ways = passages_of(rooms, walker->at) & walker->onward;
    if (!rooms->steps[ways])
        return 0;
    walker->at += rooms->steps[ways];
    walker->onward = ~(ways << 2 | ways >> 2) & ANY_WAY;
    return ways;
}

#endif

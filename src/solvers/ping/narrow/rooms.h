/* A narrow maze, seen as rooms with passages between them.
 *
 * In a lattice a room stands for 2x2 cells, so there is a quarter of the ground to cover, and each step goes
 * two cells. In any other maze, every cell is a room. */
#ifndef NARROW_ROOMS_H
#define NARROW_ROOMS_H

#include "base/kernels/walkers.h"
#include "model/path.h"
#include "model/problem.h"

struct rooms {
    const struct grid *cells; /* the maze's own grid */
    struct grid grid;         /* of rooms, with thin walls and no `bits` */
    int32_t pitch;            /* cells from a room to the next */
    maze_point first;         /* the cell that is room 0,0 */
    struct passages passages; /* those of the grid, as walkers take them */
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

#endif

/* A narrow maze, seen as rooms with passages between them.
 *
 * Most drawn mazes are a lattice: every second cell of every second row is a wall, called a post. The
 * cells that lie diagonally between posts are rooms, and each cell between two posts is a passage from one
 * room to the next. A room then stands for 2x2 cells, so there is a quarter of the ground to cover. In any
 * other maze, every cell is a room. */
#ifndef SOLVERS_PING_ROOMS_H
#define SOLVERS_PING_ROOMS_H

#include "base/kernels/walkers.h"
#include "solvers/solver.h"

struct rooms {
    const struct grid *cells; /* the maze's own grid */
    struct grid grid;         /* of rooms, with thin walls and no `bits` */
    int32_t pitch;            /* the distance in cells from one room to the next: 2 in a lattice, or else 1 */
    maze_point first;         /* the cell that is room 0,0 */
    struct passages passages; /* the same passages, in the form that corridor walkers read */
};

/* A room that a wave sets out from: that of an end or, if the end is a passage, either room beside it. */
struct room_seed {
    node_id room;
    bool is_beside_end;
};

typedef LIST(struct room_seed) seed_list;

/* Whether a grid is a lattice. If so, sets the cell of its first room, whose x and y are each 0 or 1. */
bool find_lattice(const struct grid *grid, maze_point *first_room);

/* Makes the rooms of a grid. `rooms` is all zeros, or holds earlier rooms, which are released. */
bool rooms_build(struct rooms *rooms, struct pool *pool, const struct grid *cells, bool may_use_lattice);
void rooms_release(struct rooms *rooms, struct pool *pool);
/* Replaces the list with the seeds of these ends. */
bool rooms_list_seeds(const struct rooms *rooms, struct node_set ends, struct pool *pool, seed_list *seeds);
/* Whether four cells anywhere are joined in a square, which a diagonal that cuts no corner needs. */
bool has_open_square(const struct rooms *rooms);
/* Turns the rooms back into a bitmap of cells. It sets the bit of each passage, each room that has a
 * passage, each end and each seed. */
void rooms_to_cells(const struct rooms *rooms, const struct problem *problem, uint8_t *bits);
/* Turns a path between the rooms of two seeds, `joined`, into a path of cells between their ends. */
bool rooms_to_path(const struct rooms *rooms, const struct problem *problem, const node_id joined[2],
                   struct path *path);

/* dead_ends.c has these two. Both shut passages without changing the distances between the `spared` rooms. */

/* Wears wide corridors down to one room. Every move must be straight and cost the same. */
bool corners_shut(const struct rooms *rooms, struct node_set spared, struct pool *pool);
/* Shuts off the dead ends. `tips` is scratch. */
bool dead_ends_shut(const struct rooms *rooms, struct node_set spared, node_list *tips,
                    const struct solver_run *run);

#endif

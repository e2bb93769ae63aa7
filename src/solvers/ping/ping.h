/* Ping is a bidirectional search. The search from each end is called a wave. The two waves spread until they
 * meet, the path is split there, and each half is solved in the same way. docs/ping.md has the idea and the
 * proofs. Ping has four implementations, called forms, among which ping.c chooses:
 *
 *     tiles.c   4 moves, one price and one pair of ends: a wave floods a tile of 32x32 bits at a time
 *     blocks.c  any other flat grid, with any rules: a wave floods a block of 16x16 cells at a time
 *     nodes.c   any space: a wave takes one node at a time
 *     narrow.c  winding corridors, where flooding gains little: the maze is made smaller first, and
 *               corridors.c crosses what is left if its moves differ in cost
 *
 * Before any wave starts, the probes in probes.c try for an easy answer. */
#ifndef SOLVERS_PING_PING_H
#define SOLVERS_PING_PING_H

#include "solvers/solver.h"

/* docs/ping.md says what each short cut does. */
enum ping_short_cut {
    CUT_POCKET = 1 << 0,
    CUT_BEAM = 1 << 1,
    CUT_WINDOW = 1 << 2,
    CUT_STRIPES = 1 << 3,
    CUT_LATTICE = 1 << 4,
    CUT_DEAD_ENDS = 1 << 5,
    CUT_CORRIDORS = 1 << 6,
    CUT_BEND = 1 << 7,
    CUT_BLOCKS = 1 << 8,
    CUT_TRAILS = 1 << 9,
    ALL_PING_CUTS = (1 << 10) - 1,
    NARROW_CUTS = CUT_LATTICE | CUT_DEAD_ENDS | CUT_CORRIDORS
};

/* The names that --stats prints, in the order of the bits. */
#define PING_CUT_NAMES                                                                                       \
    "pocket", "beam", "window", "stripes", "lattice", "dead_ends", "corridors", "bend", "blocks", "trails"

/* How an attempt by one of the forms or probes ends. */
enum ping_verdict {
    OUT_OF_MEMORY,
    APART,       /* there is no path */
    JOINED,      /* the steps have been appended to the result's path */
    TOO_NARROW,  /* it gave up, because the narrow form will be quicker here */
    IN_CORRIDOR, /* likewise, and the waves were in a single corridor, where only a queue is quick */
    TOO_COSTLY,  /* it gave up, because adding a step to so great a cost might be lost in rounding */
    OVER_BUDGET, /* it passed the run's budget */
    MISSED       /* a probe found no path, though there may be one */
};

static inline enum ping_verdict joined_if(bool succeeded) {
    return succeeded ? JOINED : OUT_OF_MEMORY;
}

/* The solver's scratch. Each form allocates its own part when it first runs. */
struct ping {
    struct tile_search *tiles;
    struct block_search *blocks;
    struct node_search *nodes;
    struct narrow_search *narrow;
    struct corridor_search *corridors;
};

/* ---- The forms ----
 *
 * Each form appends a cheapest path to the result's path, which must be empty unless the form says
 * otherwise. No node may be both a start and a goal. */

/* Whether the tile form may give up when the maze proves narrow. */
enum persistence { UNTIL_NARROW, TO_THE_END };

/* For 4 moves at one price. Unlike the other forms, it accepts a path that already has steps, and a start
 * that is also the goal. A grid with thin walls needs no `bits`. */
enum ping_verdict tiles_solve(const struct solver_run *run, const struct grid *grid, const node_id ends[2],
                              enum persistence persistence, struct result *result);

/* For any space that is flat beneath its rules. */
enum ping_verdict blocks_solve(const struct problem *problem, const struct solver_run *run,
                               struct result *result);

/* For any space. In a winding maze an estimate does not help, and HEURISTIC_ZERO saves its time. Unless
 * `most_nodes` is 0, the waves give up with TOO_NARROW after expanding that many nodes. */
enum ping_verdict nodes_solve(const struct problem *problem, const struct solver_run *run,
                              enum heuristic heuristic, uint64_t most_nodes, struct result *result);

/* For corridors of one cell's width, in any space that is flat beneath its rules. */
enum ping_verdict corridors_solve(const struct problem *problem, const struct solver_run *run,
                                  struct result *result);

/* For a planar grid on which another form gave up. `reason` is that form's verdict. */
enum ping_verdict narrow_solve(const struct problem *problem, const struct solver_run *run,
                               enum ping_verdict reason, struct result *result);

/* ---- Distances ----
 *
 * One wave of the block form, with no goal, finds the cost of every cell. */

enum { MOST_BAND_ROWS = 16 };

/* Floods from the problem's starts or, if it has none, backward from its goals, at least as far as `limit`.
 * Returns JOINED unless it fails or gives up. *kept is NULL at first, and then holds memory of the run's pool
 * that later floods reuse. */
enum ping_verdict blocks_flood(struct block_search **kept, const struct problem *problem,
                               const struct solver_run *run, double limit);
/* Floods on until it knows what a cell costs in each heading, and stores those costs. One that is above
 * `limit` may be too high. */
enum ping_verdict blocks_flood_to(struct block_search *search, const struct solver_run *run, node_id cell,
                                  double limit, double *costs);
/* How many cells the flood has reached. */
uint64_t blocks_reached(const struct block_search *search);
/* Stores the costs of a band of rows in reading order, and returns how many rows it has. `top` is 0, or the
 * row after the end of another band. A cost above the flood's limit may be too high. With headings, a cell
 * has its least. */
size_t blocks_read_band(struct block_search *search, int32_t top, double *costs);

/* Adds to a bitmap all the cells, walls too, of each block that a cheapest or nearly cheapest path crosses.
 * The space must have no leaps. *kept is as for blocks_flood. */
enum ping_verdict blocks_cover_cheapest(struct block_search **kept, const struct problem *problem,
                                        const struct solver_run *run, uint8_t *cells);

/* ---- The probes ---- */

/* Whether either cell is walled into a small pocket that the other lies outside. It assumes 4 moves. */
bool is_either_in_pocket(const struct grid *grid, maze_point a, maze_point b);

/* The beam is a strip along the straight line between the ends. This list holds the cells that were reached
 * in each of its rows. */
typedef LIST(uint64_t) beam_rows;

/* Looks near the straight line between two cells for a path with no backward step. The grid's walls must be
 * cells. `reached` is scratch. */
enum ping_verdict beam_try(beam_rows *reached, const struct grid *grid, maze_point from, maze_point to,
                           struct result *result);

/* Looks for a path with no detour to the nearest goal. The space is flat, with one price and one start. */
enum ping_verdict bend_try(const struct problem *problem, struct result *result);

/* The Manhattan distance. */
static inline uint32_t steps_apart(maze_point a, maze_point b) {
    return (uint32_t)(MAX(a.x - b.x, b.x - a.x) + MAX(a.y - b.y, b.y - a.y));
}

#endif

/* What work costs. Searches count their work in units of very roughly a nanosecond, and use the count to
 * decide when to change method or to build an index. Work is counted and never timed, so the same input leads
 * to the same decisions on every run and every machine. The numbers were fitted to timings, and only their
 * ratios matter. */
#ifndef SOLVERS_WORK_H
#define SOLVERS_WORK_H

/* The work of expanding one node, for the solvers whose work is proportional to their expansions. */
enum {
    WORK_PER_BFS_NODE = 10,
    WORK_PER_DFS_NODE = 15,
    WORK_PER_DIJKSTRA_NODE = 40,
    WORK_PER_ASTAR_NODE = 60,    /* also greedy search, which computes the same estimates */
    WORK_PER_DEAD_END_NODE = 50, /* a node that is filled, or searched afterwards */
    WORK_PER_WALL_FOLLOWER_STEP = 10,
    WORK_PER_TREMAUX_STEP = 15,
    WORK_PER_FLOOD_FILL_STEP = 1000 /* a step's share of the searches that plan the walk */
};

/* Jump point search. */
enum {
    WORK_PER_JUMP_POINT = 180,  /* expanding one, apart from its jumps */
    WORK_PER_DIAGONAL_STEP = 5, /* one cell of a diagonal jump */
    WORK_PER_SCANNED_WORD = 4   /* a word of the bitmap that a straight jump crosses without stopping */
};

/* The forms of ping. */
enum {
    WORK_PER_TILE_CELL = 3,     /* a cell that a wave reaches by flooding tiles */
    WORK_PER_BLOCK_VISIT = 150, /* loading a block, and passing on the costs of its edges */
    WORK_PER_BLOCK_SWEEP = 50,  /* one sweep across a block */
    WORK_PER_PING_NODE = 40,    /* a node that a wave takes from its frontier */
    WORK_PER_ROOM_BUILT = 1,    /* making a room of a narrow maze, and its share of shutting the dead ends */
    WORK_PER_ROOM_SEARCHED = 6, /* a room that a breadth-first wave expands */
    WORK_PER_NARROW_CELL = 25   /* a cell of a narrow maze, all told; blocks that cost more give up */
};

#endif

/* What work costs. Searches count their work in units of very roughly a nanosecond, and use the count to
 * decide when to change method or to build an index. Work is counted and never timed, so the same input leads
 * to the same decisions on every run and every machine. The numbers were fitted to timings, and only their
 * ratios matter. */
#ifndef SOLVERS_WORK_H
#define SOLVERS_WORK_H

/* The work of expanding one node, for the solvers whose work is proportional to their expansions. It counts
 * double where diagonals must all be tried. */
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
    WORK_PER_JUMP_POINT = 170, /* expanding one, apart from its jumps */
    WORK_PER_QUEUED_JUMP_POINT = 60,
    WORK_PER_DIAGONAL_STEP = 12, /* one cell of a diagonal jump, with a jump map */
    WORK_PER_UNLED_STEP = 22,    /* the same with none, when both straight jumps must be made */
    WORK_PER_SCANNED_WORD = 7    /* a word of the bitmap that a straight jump crosses without stopping */
};

/* The forms of ping. */
enum {
    WORK_PER_PING_CELL =
        4, /* about what blocks take for each cell of the ground that they cover, walls included */
    WORK_PER_BEND_STEP = 10,
    WORK_PER_TRACED_STEP = 10, /* a step of the path, as it is read back from the waves */
    WORK_PER_LOADED_TILE = 80,
    WORK_PER_TILE_VISIT = 100,
    WORK_PER_BLOCK_VISIT = 300,       /* loading a block, and passing on the costs of its edges */
    WORK_PER_BLOCK_SWEEP = 100,       /* one sweep across a block */
    WORK_PER_PING_NODE = 70,          /* a node that a wave takes from its frontier */
    WORK_PER_GENERAL_PING_NODE = 120, /* the same through a topology */
    WORK_PER_ROOM_BUILT = 1,     /* making a room of a narrow maze, and its share of shutting the dead ends */
    WORK_PER_ROOM_SEARCHED = 9,  /* a room that a breadth-first wave expands */
    WORK_PER_JUNCTION = 150,     /* one that the wave through corridors takes from its queue */
    WORK_PER_CORRIDOR_STEP = 15, /* a cell between junctions */
    WORK_BEFORE_NARROW = 40000,  /* what blocks may take on any grid before they consider giving up */
    WORK_PER_THIN_CELL = 20,     /* a cell of a maze whose corridors are one cell wide, all told */
    WORK_PER_NARROW_CELL = 50    /* the same for any other narrow maze; blocks that cost more give up */
};

/* Surveying a maze and building indexes; see engine/guide/. */
enum {
    WORK_PER_SURVEYED_WORD = 100,   /* 64 cells of a grid */
    WORK_PER_INDEXED_CORNER = 120,  /* a corner of the jump graph, apart from its jumps */
    WORK_PER_INDEXED_DIAGONAL = 40, /* a diagonal jump, apart from its steps */
    WORK_PER_INDEXED_STEP = 3,
    WORK_PER_INDEXED_JUMP = 10,
    WORK_PER_SUBGOAL = 500, /* a subgoal of the hierarchy, apart from its sweeps and links */
    WORK_PER_SUBGOAL_STEP = 10,
    WORK_PER_SUBGOAL_LINK = 150,
    WORK_PER_LANDMARK_VERTEX = 80, /* a vertex that the search from one landmark reaches */
    WORK_PER_LANDMARK_ARC = 3,
    WORK_PER_POTENTIAL = 40 /* storing one landmark's distance to one node */
};

/* Answering from indexes. */
enum {
    WORK_PER_EXPANDED_CORNER = 50,
    WORK_PER_QUEUED_CORNER = 35,
    WORK_PER_FOLLOWED_ARC = 4,
    WORK_PER_CLIMBED_SUBGOAL = 80,
    WORK_PER_CORE_LINK = 6,
    WORK_PER_LANDMARKED_NODE = 90,
    WORK_PER_UNPACKED_BEND = 35
};

enum {
    WORK_OF_A_QUERY = 500,  /* what any solve takes besides its search */
    WORK_OF_A_TRIAL = 10000 /* what it takes to use a solver for the first time, with its memory still cold */
};

#endif

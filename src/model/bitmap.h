/* Operations on whole bitmaps that have the shape of a grid: masks as sets of cells, flood fill, the distance
 * transform, scans along rows and columns, and ranks. */
#ifndef MODEL_BITMAP_H
#define MODEL_BITMAP_H

#include "model/grid.h"

/* A mask is a set of cells, or of a picture's pixels. No bit is set off the grid. */
struct mask {
    const struct grid *grid;
    uint8_t *bits; /* NULL if memory ran out when the mask was made */
};

struct mask mask_new(struct pool *pool, const struct grid *grid);
struct mask mask_copy(struct pool *pool, struct mask mask);
/* The pixels that are not in the mask. */
struct mask mask_complement(struct pool *pool, struct mask mask);
void mask_release(struct pool *pool, struct mask mask);

/* These change `mask` in place: complement, union, difference and intersection. */
void mask_invert(struct mask mask);
void mask_add(struct mask mask, struct mask more);
void mask_remove(struct mask mask, struct mask less);
void mask_keep(struct mask mask, struct mask only);
/* Adds the pixels of row `y` from column `first` up to, but not including, `end`. */
void mask_add_run(struct mask mask, int32_t y, int32_t first, int32_t end);
/* Sets row `y` from a byte for each pixel, which is 0 or 1. The bytes must be padded with zeros to a multiple
 * of 8. */
void mask_set_row(struct mask mask, int32_t y, const uint8_t *flags);

uint64_t mask_count(struct mask mask);
/* How many horizontal runs of pixels the mask has. */
uint64_t mask_count_runs(struct mask mask);

/* Finds the mask's nearest pixel to `at`, or returns false if none is within `reach`. Every pixel within
 * reach is tried, so the reach should be small. */
bool nearest_in_mask(struct mask mask, maze_point at, int32_t reach, maze_point *nearest);

static inline int64_t square_distance(maze_point a, maze_point b) {
    return (int64_t)(a.x - b.x) * (a.x - b.x) + (int64_t)(a.y - b.y) * (a.y - b.y);
}

static inline bool mask_has(struct mask mask, maze_point at) {
    return bit_at(mask.bits, grid_node(mask.grid, at));
}

/* A breadth-first flood fill, which advances one step at a time. Set the first four members, and leave the
 * rest zero. */
struct mask_flood {
    struct pool *pool;
    struct mask unvisited; /* the cells that the flood may enter; it clears each as it does so */
    bool diagonals;        /* cells that share only a corner are neighbours too */
    uint8_t *labels; /* NULL, or a byte for each node, which a cell copies from the one that reached it */
    node_list wave;  /* the cells that the last step reached; empty once the flood is over */
    node_list spare;
};

/* Adds a cell to the wave. The cell need not be in the mask. */
bool mask_flood_seed(struct mask_flood *flood, node_id cell);
/* Replaces the wave with its unvisited neighbours. */
bool mask_flood_step(struct mask_flood *flood);
/* Releases the flood's lists and its `unvisited` mask. */
void mask_flood_release(struct mask_flood *flood);

/* The Euclidean distance transform: the exact distance from each cell to the nearest wall, in linear time. */

#define NO_WALL INT64_MAX

/* Receives the squared distances of each row in turn. They are NO_WALL if the grid has no wall. Returning
 * false makes the transform stop and fail. */
typedef bool distance_sink(void *context, int32_t y, const int64_t *squares);

/* Measures from centre to centre, in cells. A wall is a clear bit of `open`, which has the grid's shape. The
 * surroundings of the grid do not count as wall. */
bool distance_transform(const struct grid *grid, const uint8_t *open, struct pool *scratch,
                        distance_sink *sink, void *context);
/* Measures from a cell's centre to the nearest point of a wall's square. The unit is half a cell, so that the
 * squared distances are whole numbers. */
bool distance_transform_to_edges(const struct grid *grid, const uint8_t *open, struct pool *scratch,
                                 distance_sink *sink, void *context);

/* Scans look along a row or a column of a bitmap, a word at a time. A column is scanned as a row of the
 * transposed bitmap. */

/* A bitmap and its transpose: bit x,y of `rows` is bit y,x of `columns`. */
struct scan_map {
    struct grid rows, columns;
};

/* A cell, as a node of the rows and as a node of the columns. */
struct scan_node {
    node_id in_rows, in_columns;
};

/* Makes `columns` from `rows`. */
bool scan_map_transpose(struct scan_map *map, struct pool *pool);

static inline struct scan_node scan_node_at(const struct scan_map *map, maze_point at) {
    return (struct scan_node){grid_node_xy(&map->rows, at.x, at.y), grid_node_xy(&map->columns, at.y, at.x)};
}

/* Steps diagonally, unless that would cut a corner of `grid`, which has the shape of the rows. */
SPECIALISED bool scan_step_diagonally(const struct scan_map *map, const struct grid *grid,
                                      struct scan_node *at, int dx, int dy) {
    const node_id below = at->in_rows + (node_id)dy * grid->stride;
    if (!grid_is_open(grid, at->in_rows + (node_id)dx) || !grid_is_open(grid, below) ||
        !grid_is_open(grid, below + (node_id)dx))
        return false;
    *at = (struct scan_node){below + (node_id)dx,
                             at->in_columns + (node_id)dx * map->columns.stride + (node_id)dy};
    return true;
}

/* Loads a word that holds a node's bit and the next BITS_PER_LOAD bits in a direction, which is 1 or -1. The
 * node's bit is the lowest when looking forward, and the highest when looking back. The next three functions
 * work on such words. */

SPECIALISED uint64_t scan_word(const uint8_t *bits, node_id node, int direction) {
    return direction > 0 ? bits_from(bits, node) : load_word(bits + node / 8 - 7) << (7 - node % 8);
}

/* Gives each bit the value of the one before it in that direction. */
SPECIALISED uint64_t scan_delayed(uint64_t word, int direction) {
    return direction > 0 ? word << 1 : word >> 1;
}

/* Keeps only the BITS_PER_LOAD bits ahead of the node. */
SPECIALISED uint64_t scan_ahead(uint64_t word, int direction) {
    return word &
           (direction > 0 ? low_bits(BITS_PER_LOAD) << 1 : low_bits(BITS_PER_LOAD) << (63 - BITS_PER_LOAD));
}

/* The distance to the first set bit, of which there must be one. */
SPECIALISED uint32_t scan_distance(uint64_t word, int direction) {
    return direction > 0 ? lowest_bit(word) : leading_zeros(word);
}

/* The distance to the first clear bit ahead. If that distance exceeds `limit`, the result is only sure to
 * exceed `limit` too. */
SPECIALISED uint32_t distance_to_clear(const uint8_t *bits, node_id node, int direction, uint32_t limit) {
    uint32_t distance = 0;
    for (; distance < limit; distance += BITS_PER_LOAD) {
        const uint64_t clear =
            scan_ahead(~scan_word(bits, node + (node_id)direction * distance, direction), direction);
        if (clear)
            return distance + scan_distance(clear, direction);
    }
    return distance + 1;
}

/* Ranks number the set bits of a bitmap in order, so that an array can have an entry for just those bits. The
 * index takes half as much memory as the bitmap. */

struct ranks {
    uint64_t *words;
    uint32_t *before; /* for each word, how many bits are set in those before it */
    size_t word_count;
    uint32_t count;
};

/* Makes an empty bitmap. The caller then fills in the words and calls ranks_count. */
static inline bool ranks_create(struct ranks *ranks, struct pool *pool, node_id nodes) {
    ranks->word_count = nodes / 64 + 1;
    ranks->words = pool_zeroed(pool, ranks->word_count, sizeof *ranks->words);
    ranks->before = pool_alloc(pool, ranks->word_count, sizeof *ranks->before);
    return ranks->words && ranks->before;
}

static inline void ranks_count(struct ranks *ranks) {
    ranks->count = 0;
    for (size_t i = 0; i < ranks->word_count; i++) {
        ranks->before[i] = ranks->count;
        ranks->count += count_bits(ranks->words[i]);
    }
}

static inline bool ranks_hold(const struct ranks *ranks, node_id node) {
    return ranks->words[node / 64] >> node % 64 & 1;
}

/* The number, from 0, of the last set bit at or before this one. */
static inline uint32_t rank_of(const struct ranks *ranks, node_id node) {
    return ranks->before[node / 64] + count_bits(ranks->words[node / 64] << (63 - node % 64)) - 1;
}

#endif

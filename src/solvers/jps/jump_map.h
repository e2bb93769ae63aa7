/* What jump point search scans: the bitmap both ways and, for many solves, which scans are worth making. */
#ifndef JPS_JUMP_MAP_H
#define JPS_JUMP_MAP_H

#include "model/scan.h"

struct jump_map {
    struct scan_map scan;
    /* For each straight way, the cells from which a jump finds a jump point. On open ground few do. */
    uint8_t *leads[4];
};

/* NULL when memory runs out. */
const struct jump_map *jump_map_new(const struct grid *grid, struct pool *pool);

#endif

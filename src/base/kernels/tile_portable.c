/* A tile's kernels in plain C, a row at a time. */
#include "base/kernels/tile.h"

static inline uint32_t unreached_at(const struct tile *tile, unsigned place) {
    return tile->odd_or_open.rows[place] & ~tile->reached.rows[place];
}

static inline uint32_t passages_at(const struct tile *tile, bool has_thin_walls, bool is_down,
                                   unsigned place) {
    return has_thin_walls ? tile->passages[is_down].rows[place] : UINT32_MAX;
}

static inline uint32_t reverse_row(uint32_t row) {
    row = row >> 16 | row << 16;
    row = (row >> 8 & 0x00ff00ffU) | (row & 0x00ff00ffU) << 8;
    row = (row >> 4 & 0x0f0f0f0fU) | (row & 0x0f0f0f0fU) << 4;
    row = (row >> 2 & 0x33333333U) | (row & 0x33333333U) << 2;
    return (row >> 1 & 0x55555555U) | (row & 0x55555555U) << 1;
}

static void mirror(struct plane *plane) {
    for (unsigned place = 0; place < TILE_SIDE; place++)
        plane->rows[place] = reverse_row(plane->rows[place]);
}

static void find_edges(const struct plane *plane, uint32_t edges[EDGE_COUNT]) {
    uint32_t left = 0;
    uint32_t right = 0;
    for (unsigned place = 0; place < TILE_SIDE; place++) {
        left = left >> 1 | plane->rows[place] << 31;
        right = right >> 1 | (plane->rows[place] & 1U << 31);
    }
    edges[TOP_EDGE] = plane->rows[0];
    edges[RIGHT_EDGE] = right;
    edges[BOTTOM_EDGE] = plane->rows[TILE_SIDE - 1];
    edges[LEFT_EDGE] = left;
}

/* The cells of a row that are one step back from a reached cell. */
static inline uint32_t step_back(const struct tile *tile, bool has_thin_walls, unsigned y) {
    const unsigned place = place_of_row(y);
    const uint32_t below = y + 1 < TILE_SIDE ? tile->reached.rows[place_of_row(y + 1)] : 0;
    return (tile->reached.rows[place] >> 1 & passages_at(tile, has_thin_walls, false, place)) |
           (below & passages_at(tile, has_thin_walls, true, place));
}

void tile_find_seeds(const struct tile *tile, bool has_thin_walls, struct plane *restrict seeds) {
    for (unsigned y = 0; y < TILE_SIDE; y++) {
        const unsigned place = place_of_row(y);
        seeds->rows[place] = step_back(tile, has_thin_walls, y) | (tile->arrivals[LEFT_EDGE] >> place & 1) |
                             tile->arrivals[RIGHT_EDGE] >> place << 31;
    }
    seeds->rows[0] |= tile->arrivals[TOP_EDGE];
    seeds->rows[TILE_SIDE - 1] |= tile->arrivals[BOTTOM_EDGE];
    for (unsigned place = 0; place < TILE_SIDE; place++)
        seeds->rows[place] &= unreached_at(tile, place);
}

bool plane_keep_shared(struct plane *restrict plane, const struct plane *facing) {
    uint32_t shared = 0;
    for (unsigned place = 0; place < TILE_SIDE; place++) {
        plane->rows[place] &= reverse_row(facing->rows[TILE_SIDE - 1 - place]);
        shared |= plane->rows[place];
    }
    return shared != 0;
}

enum tile_state tile_flood(struct tile *tile, bool has_thin_walls, const struct plane *seeds, bool is_odd,
                           uint32_t edges[EDGE_COUNT]) {
    uint32_t falling = 0;    /* the cells that the flood steps down to from the row above */
    uint32_t left_above = 0; /* the cells of the row above that were missed, and have a passage down */
    uint32_t next_seeds = 0;
    for (unsigned y = 0; y < TILE_SIDE; y++) {
        const unsigned place = place_of_row(y);
        const uint32_t open = unreached_at(tile, place);
        const uint32_t right = passages_at(tile, has_thin_walls, false, place);
        const uint32_t down = passages_at(tile, has_thin_walls, true, place);
        const uint32_t passable = open >> 1 & right;
        uint32_t gained = seeds->rows[place] | (falling & open);
        /* Adding the seeds to the passable cells sends a carry along each corridor. */
        gained |= (passable + (gained & passable)) ^ passable;
        tile->reached.rows[place] |= gained;
        tile->odd_or_open.rows[place] ^= is_odd ? 0 : gained;
        next_seeds |= (gained & left_above) | (gained >> 1 & right & open & ~gained);
        falling = gained & down;
        left_above = open & ~gained & down;
    }
    find_edges(&tile->reached, edges);
    return next_seeds ? TILE_HAS_SEEDS : TILE_AT_REST;
}

SPECIALISED enum tile_state ping(struct tile *tile, bool has_thin_walls, const struct plane *facing,
                                 bool is_odd, uint32_t edges[EDGE_COUNT]) {
    struct plane seeds;
    tile_find_seeds(tile, has_thin_walls, &seeds);
    struct plane shared = seeds;
    if (facing && plane_keep_shared(&shared, facing))
        return TILE_TOUCHES;
    return tile_flood(tile, has_thin_walls, &seeds, is_odd, edges);
}

static enum tile_state ping_cells(struct tile *tile, const struct plane *facing, bool is_odd,
                                  uint32_t edges[EDGE_COUNT]) {
    return ping(tile, false, facing, is_odd, edges);
}

static enum tile_state ping_rooms(struct tile *tile, const struct plane *facing, bool is_odd,
                                  uint32_t edges[EDGE_COUNT]) {
    return ping(tile, true, facing, is_odd, edges);
}

const struct tile_kernels portable_tile_kernels[2] = {{ping_cells, find_edges, mirror},
                                                      {ping_rooms, find_edges, mirror}};

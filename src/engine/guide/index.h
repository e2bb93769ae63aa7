/* An index is a structure that is built once for a maze, and then answers queries sooner than a search of the
 * maze itself. This is what every index offers, and what several of them share: the survey that they are
 * built from, corners and bends, and landmarks. */
#ifndef GUIDE_INDEX_H
#define GUIDE_INDEX_H

#include "model/frontier.h"
#include "model/regions.h"
#include "solvers/jps/jump_map.h"
#include "solvers/solver.h"

/* What a guide knows of a maze before it builds any index. Surveying takes about as long as reading the
 * maze. */
struct survey {
    struct space space;
    uint64_t open_nodes;
    struct regions regions;
    const struct jump_map *jump_map; /* NULL unless jump point search can run */
    struct ranks corners;            /* see find_corners; only on a planar grid of one price */
};

/* What building an index takes. */
struct price {
    double work, bytes;
};

struct index {
    struct pool pool; /* all of its memory, so that an index which loses can be thrown away */
    const struct survey *survey;
    const struct index *base; /* the index that it adds to, if its type has one */
    void *data;               /* the `prepared` of its type's solver */
};

struct index_type {
    /* The solver that answers from the index. It is given one start and one goal, which are in the same
     * region. */
    struct solver solver;
    const struct index_type *base; /* NULL, or the type of an index that must be built first */
    bool (*suits)(const struct survey *survey);
    /* A lower bound on the work of building. It costs nothing to compute, whereas a quote takes some work. */
    double (*least_work)(const struct survey *survey);
    /* Estimates the price. If that depends on the layout of the walls, it builds a sample of the index. */
    bool (*quote)(struct index *index, struct price *price);
    /* Builds the index. The quote may have been too low, so this stops if it exceeds `limit`, and then leaves
     * *is_built false. */
    bool (*build)(struct index *index, struct price limit, bool *is_built);
};

extern const struct index_type jump_graph_index, jump_landmarks_index, hierarchy_index, potentials_index;

/* Corners and bends
 *
 * On a grid of one price, a shortest path needs to turn only at the convex corners of walls. Between two
 * corners it is a bend: it goes diagonally and then straight on, as it would on open ground. */

/* Whether shortest paths turn only at corners under the space's rules. They do not if corners may be cut, or
 * if walls run between cells. */
static inline bool turns_only_at_corners(const struct space *space) {
    return space_promises(space, IS_FLAT) && (!space->diagonals || space->movement.corners == MAZE_CUT_NEVER);
}

/* Numbers the open cells that are at a corner in reading order, or else all the open cells. */
bool find_corners(struct ranks *corners, struct pool *pool, const struct grid *grid, bool takes_every_cell);

/* Visits every `stride`th corner:
 *     for (struct corner_cursor at = {corners, stride}; next_corner(&at);) */
struct corner_cursor {
    const struct ranks *corners;
    uint32_t stride;
    uint32_t id, passed; /* the number of the corner in hand, and how many have been passed */
    node_id node;
    size_t word;
    uint64_t left; /* the corners of the last word that have not been passed */
};

static inline bool next_corner(struct corner_cursor *at) {
    do {
        if (at->passed == at->corners->count)
            return false;
        while (!at->left)
            at->left = at->corners->words[at->word++];
        at->node = (node_id)(64 * (at->word - 1) + lowest_bit(at->left));
        at->left &= at->left - 1;
        at->id = at->passed++;
    } while (at->stride > 1 && at->id % at->stride != at->stride / 2);
    return true;
}

/* The stride between the corners that a quote samples. It is odd, so that it does not alias with a regular
 * pattern of rooms. */
static inline uint32_t sample_stride(const struct ranks *corners) {
    enum { MOST_SAMPLES = 96, LEAST_STRIDE = 11 };
    return MAX(corners->count / MOST_SAMPLES, LEAST_STRIDE) | 1;
}

/* An index with many corners outgrows the processor's cache, and each step in it then takes up to three times
 * as long. The solvers that read the maze's own bitmap have no such trouble. */
static inline double slowdown_of(const struct ranks *corners) {
    const double corners_in_cache = 16384;
    return MIN(MAX(corners->count / corners_in_cache, 1), 3);
}

/* Whether the bend from one open cell to another is open, and cuts no corner. */
bool is_bend_open(const struct scan_map *map, maze_point from, maze_point to);

static inline double bend_length(int32_t dx, int32_t dy, bool diagonals) {
    const int32_t across = MAX(dx, -dx);
    const int32_t down = MAX(dy, -dy);
    const int32_t slanting = MIN(across, down);
    /* Each diagonal replaces two straight steps. Written this way, the sum compiles without a branch. */
    return (double)((int64_t)across + down) + (diagonals ? SEARCH_ROOT_2 - 2 : 0) * slanting;
}

/* The rough queue
 *
 * This is a bucket queue on a ring, which orders keys only to within a fraction of a cell. A search of
 * corners does so little else that exact ordering would take most of its time. The search stays exact if it
 * queues a vertex again whenever its distance falls, and goes on until no entry could beat its best path. */

enum { ROUGH_BUCKETS = 1024 };
#define ROUGH_BUCKETS_PER_CELL 2.0

/* Numbers the entries from 1, in the order in which they were pushed. */
typedef uint32_t ticket;

struct rough_entry {
    double key;
    uint32_t vertex;
    ticket next; /* in the same bucket, or 0 */
};

struct rough_queue {
    LIST(struct rough_entry) entries; /* by ticket; an entry stays here after it is popped */
    size_t waiting;
    uint64_t current;                      /* the bucket being emptied, counted without wrapping */
    uint64_t occupied[ROUGH_BUCKETS / 64]; /* a bit for each bucket of the ring that has entries */
    ticket heads[ROUGH_BUCKETS];           /* the newest entry of each such bucket */
};

static inline void rough_reset(struct rough_queue *queue, double least_key) {
    queue->entries.count = 1;
    queue->waiting = 0;
    queue->current = (uint64_t)(int64_t)(least_key * ROUGH_BUCKETS_PER_CELL);
    memset(queue->occupied, 0, sizeof queue->occupied);
}

/* Makes room for that many more entries. */
static inline bool rough_reserve(struct rough_queue *queue, struct pool *pool, size_t more) {
    if (RARELY(queue->entries.count + more > UINT32_MAX))
        return FAIL(pool->error, MAZE_NO_MEMORY, "out of memory");
    return LIST_RESERVE(pool, &queue->entries, queue->entries.count + more);
}

/* A key that lies outside the ring goes to the nearest bucket of it. */
static inline ticket rough_push(struct rough_queue *queue, double key, uint32_t vertex) {
    assert(queue->entries.count < queue->entries.capacity);
    const int64_t ahead = (int64_t)(key * ROUGH_BUCKETS_PER_CELL) - (int64_t)queue->current;
    const size_t bucket =
        (size_t)((queue->current + (uint64_t)MIN(MAX(ahead, 0), ROUGH_BUCKETS - 1)) % ROUGH_BUCKETS);
    const ticket number = (ticket)queue->entries.count++;
    const uint64_t word = queue->occupied[bucket / 64];
    queue->entries.items[number] =
        (struct rough_entry){key, vertex, queue->heads[bucket] & (0 - (ticket)(word >> bucket % 64 & 1))};
    queue->heads[bucket] = number;
    queue->occupied[bucket / 64] = word | (uint64_t)1 << bucket % 64;
    queue->waiting++;
    return number;
}

/* Takes the newest entry of the first bucket. It returns 0 if no entry that is left has a key
 * below `bound`. */
static inline ticket rough_pop(struct rough_queue *queue, double bound) {
    if (!queue->waiting)
        return 0;
    uint64_t at = queue->current;
    uint64_t later = 0;
    while (!(later = queue->occupied[at % ROUGH_BUCKETS / 64] >> at % 64))
        at = (at | 63) + 1;
    at += lowest_bit(later);
    /* A key that is too small for the ring is put in the current bucket, so that bucket is emptied whatever
     * the bound. Any later bucket holds no key below its own start. */
    if ((double)(int64_t)at >= bound * ROUGH_BUCKETS_PER_CELL && at > queue->current)
        return 0;
    const size_t bucket = (size_t)(at % ROUGH_BUCKETS);
    const ticket number = queue->heads[bucket];
    queue->heads[bucket] = queue->entries.items[number].next;
    queue->occupied[bucket / 64] ^= (uint64_t)!queue->heads[bucket] << bucket % 64;
    queue->current = at;
    queue->waiting--;
    return number;
}

/* Landmarks, after Goldberg and Harrelson
 *
 * Two places are at least as far apart as their distances from any third place differ. Unlike the straight
 * line, that bound knows about walls and prices. Distances are kept as whole units and rounded down, so that
 * the bound is never too high. Greater distances than MOST_UNITS count as that, which only weakens
 * the bound. */

enum { LANDMARKS = 8, MOST_UNITS = 1 << 30 };

/* The vertices among which landmarks are chosen, numbered from 0. */
struct landmark_site {
    uint32_t count;
    void *context;
    /* Where a vertex is, or NO_NODE if it is not to be chosen. */
    node_id (*node_at)(const void *context, uint32_t vertex);
    /* Computes and stores the distances from one landmark. It also writes them to `distances`, whose entries
     * are all infinite on entry. */
    bool (*measure)(void *context, uint32_t vertex, size_t landmark, double *distances);
};

#define NO_VERTEX UINT32_MAX

/* A vertex in the connected region that holds a majority of the vertices, or in any region if none does.
 * Returns NO_VERTEX if there are no vertices. */
uint32_t find_main_vertex(const struct landmark_site *site, const struct regions *regions);
/* Places the first landmark at a vertex, and each of the others as far as can be from those before it. */
bool place_landmarks(const struct landmark_site *site, uint32_t first, maze_message *error);

/* For the indexes that are graphs of corners, where both directions cost the same. */

/* The length of an arc is counted in whole units. */
enum { UNITS_PER_CELL = 256 };

/* A stored distance counts ticks, and a tick is a power of two of units. A distance then fits in 16 bits, so
 * the distances from all the landmarks to a vertex fill one 128-bit vector. The limit is halved so that the
 * sum of two distances fits as well. */
enum { MOST_TICKS = INT16_MAX / 2 };

struct landmark_distances {
    int16_t from[LANDMARKS]; /* 0 for a vertex that no landmark reaches */
};

struct landmarks {
    struct landmark_distances *of_vertices;
    unsigned shift; /* a tick is 2^shift units */
    double cells_per_tick;
};

/* A graph in compressed rows, and what a search of it needs. */
struct corner_graph {
    uint32_t count;
    uint32_t *firsts; /* where each vertex's arcs begin, and so where those of the one before end */
    struct corner_arc {
        uint32_t to, units;
    } * arcs;
    struct pool *pool;
    struct rough_queue queue;
};

/* Dijkstra's search from the vertices whose distances are finite. It keeps the result as that landmark's. */
bool measure_corner_graph(struct corner_graph *graph, size_t landmark, double *distances,
                          struct landmarks *kept);

static inline int16_t ticks_in(const struct landmarks *landmarks, uint32_t units) {
    return (int16_t)MIN(units >> landmarks->shift, MOST_TICKS);
}

static inline struct landmark_distances beyond_landmarks(void) {
    struct landmark_distances distances;
    for (size_t i = 0; i < LANDMARKS; i++)
        distances.from[i] = MOST_TICKS;
    return distances;
}

/* Relaxes the goal's distance from each landmark, by the path through a vertex that is `units` from the
 * goal. */
static inline void landmarks_approach(const struct landmarks *landmarks, struct landmark_distances *goal,
                                      uint32_t vertex, uint32_t units) {
    const struct landmark_distances own = landmarks->of_vertices[vertex];
    const int16_t more = ticks_in(landmarks, units);
    NOT_UNROLLED
    for (size_t i = 0; i < LANDMARKS; i++) {
        const int16_t sum = (int16_t)(own.from[i] + more);
        goal->from[i] = (int16_t)MIN(goal->from[i], sum);
    }
}

/* A lower bound on the distance from a vertex to the goal, in cells. */
static inline double landmark_bound(const struct landmarks *landmarks, uint32_t vertex,
                                    const struct landmark_distances *goal) {
    enum { ROUNDINGS = 2 }; /* a goal's distance is the sum of two numbers that were each rounded down */
    const struct landmark_distances *own = &landmarks->of_vertices[vertex];
    int16_t most = 0;
    NOT_UNROLLED
    for (size_t i = 0; i < LANDMARKS; i++) {
        const int16_t nearer = (int16_t)(own->from[i] - goal->from[i]);
        const int16_t farther = (int16_t)-nearer;
        const int16_t difference = (int16_t)MAX(nearer, farther);
        most = (int16_t)MAX(most, difference);
    }
    return (most - ROUNDINGS) * landmarks->cells_per_tick;
}

#endif

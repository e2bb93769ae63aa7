/* Traces the line of midline.h. First come the questions that it asks about walls, then the measuring of the
 * passages, and last the relaxing of the line itself. */
#include "write/draw/midline.h"

#include "base/algorithms.h"

#include <stdlib.h>

/* ---- Walls ----
 *
 * Each wall pixel is a square in the plane. Every question scans the bitmap near one place, so no distances
 * need be stored. */

enum { NO_COLUMN = -1 };

/* A bit for each wall in row `y`, from column `first` to column `last`, but for at
 * most BITS_PER_LOAD columns. */
static inline uint64_t wall_bits(const maze *m, int32_t y, int32_t first, int32_t last) {
    const node_id node = grid_node_xy(&m->drawn, first, y);
    const uint64_t open = bits_from(m->drawn.bits, node) | (m->margin ? bits_from(m->margin, node) : 0);
    return ~open & (((uint64_t)2 << MIN(last - first, BITS_PER_LOAD - 1)) - 1);
}

static inline int32_t first_wall(const maze *m, int32_t y, int32_t first, int32_t last) {
    for (; first <= last; first += BITS_PER_LOAD) {
        const uint64_t walls = wall_bits(m, y, first, last);
        if (walls)
            return first + (int32_t)lowest_bit(walls);
    }
    return NO_COLUMN;
}

static inline int32_t last_wall(const maze *m, int32_t y, int32_t first, int32_t last) {
    for (; first <= last; last -= BITS_PER_LOAD) {
        const int32_t from = MAX(first, last - (BITS_PER_LOAD - 1));
        const uint64_t walls = wall_bits(m, y, from, last);
        if (walls)
            return from + 63 - (int32_t)leading_zeros(walls);
    }
    return NO_COLUMN;
}

/* How far a coordinate lies beyond a row or a column of pixels. The result is negative for a coordinate
 * before it, and 0 for one within it. */
static inline double beyond(double coordinate, int32_t pixel) {
    return coordinate - MIN(MAX(coordinate, pixel), pixel + 1);
}

struct nearest_wall nearest_wall(const maze *m, struct vector at, double reach) {
    const int32_t x = (int32_t)at.x;
    assert(grid_contains(&m->drawn, (maze_point){x, (int32_t)at.y, 0}));
    const int32_t first = (int32_t)MAX(at.x - reach, 0);
    const int32_t last = (int32_t)MIN(at.x + reach, m->drawn.width - 1);
    struct vector best = {0, 0};
    double least = reach * reach;
    /* Scan the rows upwards and then downwards, until a whole row is farther away than the best
     * wall so far. */
    for (int32_t step = -1; step <= 1; step += 2) {
        for (int32_t y = (int32_t)at.y + (step > 0); y >= 0 && y < m->drawn.height; y += step) {
            const double dy = beyond(at.y, y);
            if (dy * dy >= least)
                break;
            const int32_t columns[] = {last_wall(m, y, first, x), first_wall(m, y, x + 1, last)};
            for (size_t i = 0; i < COUNT_OF(columns); i++) {
                const struct vector offset = {beyond(at.x, columns[i]), dy};
                if (columns[i] != NO_COLUMN && dot_product(offset, offset) < least) {
                    least = dot_product(offset, offset);
                    best = offset;
                }
            }
        }
    }
    const double distance = sqrt(least);
    return (struct nearest_wall){distance, vector_times(best, distance > 0 ? 1 / distance : 0)};
}

struct x_range {
    double left, right;
};

/* Widens a range to hold the part of a triangle's edge that lies between two heights. */
static inline void add_edge(struct x_range *span, struct vector a, struct vector b, double top,
                            double bottom) {
    if (MAX(a.y, b.y) < top || MIN(a.y, b.y) > bottom)
        return;
    const double slope = a.y == b.y ? 0 : (b.x - a.x) / (b.y - a.y);
    const double from = a.x + slope * (MIN(MAX(a.y, top), bottom) - a.y);
    const double to = b.x + slope * (MIN(MAX(b.y, top), bottom) - b.y);
    span->left = MIN(span->left, MIN(from, to));
    span->right = MAX(span->right, MAX(from, to));
}

bool is_clear_of_walls(const maze *m, struct vector a, struct vector b, struct vector c) {
    /* Each row is made this much thinner, so that a triangle that only touches the corner of a
     * wall misses it. */
    static const double HAIR = 1e-6;
    const int32_t last_row = (int32_t)MAX(MAX(a.y, b.y), c.y);
    for (int32_t y = (int32_t)MIN(MIN(a.y, b.y), c.y); y <= last_row; y++) {
        struct x_range span = {m->drawn.width, -1};
        add_edge(&span, a, b, y + HAIR, y + 1 - HAIR);
        add_edge(&span, b, c, y + HAIR, y + 1 - HAIR);
        add_edge(&span, c, a, y + HAIR, y + 1 - HAIR);
        if (first_wall(m, y, (int32_t)span.left, (int32_t)span.right) != NO_COLUMN)
            return false;
    }
    return true;
}

/* ---- The width of the passages ---- */

/* A point moves by at most this share of its distance from the nearest wall, so it cannot land on a wall. */
static const double SAFE_SHARE = 0.7;

/* Clamps a point to the rectangle whose corners are the centres of the picture's corner pixels. */
static struct vector kept_inside(const maze *m, struct vector at) {
    return (struct vector){MIN(MAX(at.x, 0.5), m->drawn.width - 0.5),
                           MIN(MAX(at.y, 0.5), m->drawn.height - 0.5)};
}

/* Moves a point away from its nearest wall, towards having `room`, but not past the middle of the passage. */
static struct vector pushed(const maze *m, struct vector at, struct nearest_wall wall, double room) {
    const double step = MIN(room - wall.distance, SAFE_SHARE * wall.distance);
    if (step <= 0)
        return at;
    const struct vector ahead = kept_inside(m, vector_moved(at, wall.away, step));
    const struct nearest_wall other = nearest_wall(m, ahead, wall.distance + step);
    /* Another wall may now be nearer. It is the far side of the passage only if it faces the first wall;
     * otherwise it is just the next pixel of a ragged or slanted wall. */
    if (dot_product(other.away, wall.away) >= 0)
        return ahead;
    return kept_inside(m, vector_moved(ahead, wall.away, (other.distance - wall.distance - step) / 2));
}

/* How many pushes take a point from beside a wall to `room` away from it. Two pushes at least double the
 * distance, and six more let the point settle. */
static int pushes_to_reach(double room) {
    int pushes = 6;
    for (uint32_t reached = 1; reached < room; reached *= 2)
        pushes += 2;
    return pushes;
}

/* Half the width of the passage at a place, but no more than `most`. */
static double half_width_at(const maze *m, struct vector at, double most) {
    struct nearest_wall wall = nearest_wall(m, at, most);
    for (int pushes = pushes_to_reach(most); pushes > 0 && wall.distance < most; pushes--) {
        at = pushed(m, at, wall, 2 * most);
        wall = nearest_wall(m, at, most);
    }
    return wall.distance;
}

double midline_room(const maze *m, const struct result *result) {
    /* The room is the median of some samples along the path. If fewer than FEWEST_PASSAGES of that width
     * would fit across the picture, the picture shows open ground and not passages. The line then has no
     * middle to keep to, and only stands clear of obstacles by a small share of the picture's side. */
    enum { SAMPLES = 99 };
    static const double FEWEST_PASSAGES = 4;
    static const double SIDE_PER_OPEN_ROOM = 100;
    const double side = MAX(m->drawn.width, m->drawn.height);
    const double most = side / FEWEST_PASSAGES / 2;
    double half_widths[SAMPLES];
    size_t count = 0;
    for (struct path_walk walk = walk_of(&result->path, result->problem.space); walk_next(&walk);)
        if ((walk.visited - 1) % (walk.count / SAMPLES + 1) == 0)
            half_widths[count++] = half_width_at(m, centre_of_cell(&m->drawn, walk.node), most);
    assert(count > 0 && count <= SAMPLES);
    qsort(half_widths, count, sizeof *half_widths, compare_doubles);
    const double median = half_widths[count / 2];
    return MAX(median < most ? median : side / SIDE_PER_OPEN_ROOM, m->radius);
}

/* ---- The elastic line ---- */

/* A line that is being relaxed. `spare` is a second list, with which `line` changes places when
 * it is respaced. */
struct elastic {
    const maze *maze;
    struct pool *pool;
    vector_list line, spare;
};

/* Adds a vertex. If the last two vertices are both within `clearance` of the new one, no wall can lie among
 * the three, and so the new vertex replaces the last. */
static bool add_vertex(struct elastic *elastic, struct vector at, double clearance) {
    vector_list *line = &elastic->line;
    if (line->count >= 2 && vector_distance(line->items[line->count - 2], at) < clearance &&
        vector_distance(line->items[line->count - 1], at) < clearance)
        line->count--;
    return LIST_PUSH(elastic->pool, line, at);
}

/* Splits and joins the segments of the line, to make each about as long as it is far from the walls. A longer
 * segment would catch on the corner of a wall, and a shorter one would be slow to pull straight. */
static bool respace(struct elastic *elastic, double longest) {
    static const double NEVER_SPLIT = 1.5; /* just over a diagonal step, so single steps stay whole */
    const vector_list old = elastic->line;
    elastic->line = elastic->spare;
    elastic->line.count = 0;
    elastic->spare = old;
    double before = 0;
    for (size_t i = 0; i < old.count; i++) {
        const double clearance = nearest_wall(elastic->maze, old.items[i], longest).distance;
        const double length = i ? vector_distance(old.items[i - 1], old.items[i]) : 0;
        const size_t parts = 1 + (size_t)(length / MAX(MAX(before, clearance), NEVER_SPLIT));
        for (size_t part = 1; part < parts; part++)
            if (!add_vertex(elastic,
                            vector_between(old.items[i - 1], old.items[i], (double)part / (double)parts), 0))
                return false;
        if (!add_vertex(elastic, old.items[i], clearance))
            return false;
        before = clearance;
    }
    return true;
}

/* Moves a vertex to `to`, or failing that half of the way, unless its two segments would sweep
 * over a wall. */
static void move_vertex(const maze *m, struct vector *vertex, struct vector to, double clearance) {
    const double farthest = MAX(vector_distance(vertex[-1], *vertex), vector_distance(vertex[1], *vertex));
    for (int tries = 2; tries > 0; tries--, to = vector_between(*vertex, to, 0.5)) {
        const bool no_wall_is_in_reach = MAX(farthest, vector_distance(to, *vertex)) < clearance;
        if (no_wall_is_in_reach ||
            (is_clear_of_walls(m, vertex[-1], *vertex, to) && is_clear_of_walls(m, vertex[1], *vertex, to))) {
            *vertex = to;
            return;
        }
    }
}

static struct vector between_neighbours(const struct vector *vertex) {
    return vector_between(vertex[-1], vertex[1], 0.5);
}

/* Pulls a vertex towards its neighbours, and pushes it from the nearest wall. */
static void relax_vertex(const maze *m, struct vector *vertex, double room) {
    const double pull = vector_distance(*vertex, between_neighbours(vertex));
    struct nearest_wall wall = nearest_wall(m, *vertex, room + pull);
    const double clearance = wall.distance;
    const double most_pull = (1 - SAFE_SHARE) * clearance;
    const struct vector pulled =
        vector_between(*vertex, between_neighbours(vertex), pull > most_pull ? most_pull / pull : 1);
    wall.distance += dot_product(vector_minus(pulled, *vertex), wall.away);
    move_vertex(m, vertex, pushed(m, pulled, wall, room), clearance);
}

/* Relaxes every vertex but the two ends. If an end is near a wall, the room that the line asks for grows
 * gradually with the distance from that end. */
static void relax(const struct elastic *elastic, double room) {
    if (elastic->line.count <= 2)
        return;
    const maze *m = elastic->maze;
    struct vector *vertices = elastic->line.items;
    const size_t last = elastic->line.count - 1;
    const double at_start = nearest_wall(m, vertices[0], room).distance;
    const double at_goal = nearest_wall(m, vertices[last], room).distance;
    double to_goal = 0;
    for (size_t i = 0; i < last; i++)
        to_goal += vector_distance(vertices[i], vertices[i + 1]);
    double from_start = 0;
    struct vector before = vertices[0];
    for (size_t i = 1; i < last; i++) {
        from_start += vector_distance(before, vertices[i]);
        to_goal -= vector_distance(before, vertices[i]);
        before = vertices[i];
        relax_vertex(m, &vertices[i], MIN(room, MIN(at_start + from_start / 2, at_goal + to_goal / 2)));
    }
}

/* Evens out the small kinks that the pixels of the walls leave. */
static void smooth(const struct elastic *elastic) {
    for (size_t i = 1; i + 1 < elastic->line.count; i++) {
        struct vector *vertex = &elastic->line.items[i];
        move_vertex(elastic->maze, vertex, vector_between(*vertex, between_neighbours(vertex), 0.5), 0);
    }
}

/* Relaxes the line until it has its room, and then rounds its bends. */
static bool settle(struct elastic *elastic, double room) {
    for (int pushes = pushes_to_reach(room); pushes > 0; pushes--) {
        if (!respace(elastic, room))
            return false;
        relax(elastic, room);
    }
    /* Shorter segments make the bends round. */
    for (int parts = 2; parts <= 4; parts *= 2) {
        if (!respace(elastic, room / parts))
            return false;
        smooth(elastic);
        smooth(elastic);
    }
    return true;
}

/* Each stretch between two stops is settled by itself. That pins the line at the stops; otherwise it would
 * pull itself out of a dead end. */
bool midline_trace(vector_list *line, struct pool *pool, const maze *m, const struct result *result,
                   double room) {
    assert(line->count == 0 && room > 0);
    struct elastic elastic = {.maze = m, .pool = pool};
    size_t stop = 0;
    for (struct path_walk walk = result_walk(result); walk_next(&walk);) {
        const struct vector centre = centre_of_cell(&m->drawn, walk.node);
        const bool is_stop = stop < result->stops.count && result->stops.items[stop].step == walk.visited - 1;
        stop += is_stop;
        if (!add_vertex(&elastic, centre, 0))
            return false;
        if (!is_stop && !walk_is_over(&walk))
            continue;
        if (!settle(&elastic, room))
            return false;
        for (size_t i = line->count > 0; i < elastic.line.count; i++)
            if (!LIST_PUSH(pool, line, elastic.line.items[i]))
                return false;
        elastic.line.count = 0;
        if (!add_vertex(&elastic, centre, 0))
            return false;
    }
    pool_release(pool, elastic.spare.items);
    pool_release(pool, elastic.line.items);
    return true;
}

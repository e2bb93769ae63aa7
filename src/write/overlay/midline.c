#include "write/overlay/midline.h"

#include "write/overlay/walls.h"

#include <stdlib.h>

/* A spot moves at most this share of its distance from the nearest wall, so it cannot land on one. */
static const double SAFE_SHARE = 0.7;

/* The spot, or the nearest that is between the middles of the picture's outermost pixels. */
static struct spot kept_inside(const maze *m, struct spot at) {
    return (struct spot){MIN(MAX(at.x, 0.5), m->drawn.width - 0.5),
                         MIN(MAX(at.y, 0.5), m->drawn.height - 0.5)};
}

/* Moves a spot away from its nearest wall, to have that much room, but not past the middle of the passage. */
static struct spot pushed(const maze *m, struct spot at, struct nearest_wall wall, double room) {
    const double step = MIN(room - wall.distance, SAFE_SHARE * wall.distance);
    if (step <= 0)
        return at;
    const struct spot ahead = kept_inside(m, spot_moved(at, wall.away, step));
    const struct nearest_wall other = nearest_wall(m, ahead, wall.distance + step);
    /* The next pixel of a ragged or slanted wall may be nearer too, but does not face the first. */
    if (spot_dot(other.away, wall.away) >= 0)
        return ahead;
    return kept_inside(m, spot_moved(ahead, wall.away, (other.distance - wall.distance - step) / 2));
}

/* Enough pushes to take a spot from beside a wall to that far from it, and to let it settle. */
static int pushes_to_reach(double room) {
    int pushes = 6;
    for (uint32_t reached = 1; reached < room; reached *= 2)
        pushes += 2;
    return pushes;
}

/* Half the width of the passage at a spot, up to a limit. */
static double half_width_at(const maze *m, struct spot at, double most) {
    struct nearest_wall wall = nearest_wall(m, at, most);
    for (int pushes = pushes_to_reach(most); pushes > 0 && wall.distance < most; pushes--) {
        at = pushed(m, at, wall, 2 * most);
        wall = nearest_wall(m, at, most);
    }
    return wall.distance;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double midline_room(const maze *m, const struct result *result) {
    /* A picture with fewer passages across it than this is open ground, where the line has no middle to keep
     * to, and only stands clear of obstacles by a small share of the picture. */
    enum { SAMPLES = 99, FEWEST_PASSAGES = 4, SIDE_PER_OPEN_ROOM = 100 };
    const double side = MAX(m->drawn.width, m->drawn.height);
    const double most = side / FEWEST_PASSAGES / 2;
    double half_widths[SAMPLES];
    size_t count = 0;
    for (struct path_walk walk = walk_of(&result->path, result->problem.space); walk_next(&walk);)
        if ((walk.visited - 1) % (walk.count / SAMPLES + 1) == 0)
            half_widths[count++] = half_width_at(m, spot_of_node(&m->drawn, walk.node), most);
    assert(count > 0 && count <= SAMPLES);
    qsort(half_widths, count, sizeof *half_widths, compare_doubles);
    const double median = half_widths[count / 2];
    return MAX(median < most ? median : side / SIDE_PER_OPEN_ROOM, m->radius);
}

struct elastic {
    const maze *maze;
    struct pool *pool;
    spot_list line, spare;
};

/* Adds a corner, in place of the last one if the last two are both within its clearance. */
static bool add_corner(struct elastic *elastic, struct spot at, double clearance) {
    spot_list *line = &elastic->line;
    if (line->count >= 2 && spot_distance(line->items[line->count - 2], at) < clearance &&
        spot_distance(line->items[line->count - 1], at) < clearance)
        line->count--;
    return LIST_PUSH(elastic->pool, line, at);
}

/* Splits and joins the pieces of the line, to make each about as long as it is far from the walls. A longer
 * one would catch on a corner of a wall, and a shorter one would be slow to pull straight. */
static bool respace(struct elastic *elastic, double longest) {
    static const double NEVER_SPLIT = 1.5;
    const spot_list old = elastic->line;
    elastic->line = elastic->spare;
    elastic->line.count = 0;
    elastic->spare = old;
    double before = 0;
    for (size_t i = 0; i < old.count; i++) {
        const double clearance = nearest_wall(elastic->maze, old.items[i], longest).distance;
        const double length = i ? spot_distance(old.items[i - 1], old.items[i]) : 0;
        const size_t parts = 1 + (size_t)(length / MAX(MAX(before, clearance), NEVER_SPLIT));
        for (size_t part = 1; part < parts; part++)
            if (!add_corner(elastic,
                            spot_between(old.items[i - 1], old.items[i], (double)part / (double)parts), 0))
                return false;
        if (!add_corner(elastic, old.items[i], clearance))
            return false;
        before = clearance;
    }
    return true;
}

/* Moves a corner all or half of the way to a spot, unless its two pieces would sweep over a wall. */
static void move_corner(const maze *m, struct spot *corner, struct spot to, double clearance) {
    const double farthest = MAX(spot_distance(corner[-1], *corner), spot_distance(corner[1], *corner));
    for (int tries = 2; tries > 0; tries--, to = spot_between(*corner, to, 0.5)) {
        if (MAX(farthest, spot_distance(to, *corner)) < clearance ||
            (is_clear_of_walls(m, corner[-1], *corner, to) && is_clear_of_walls(m, corner[1], *corner, to))) {
            *corner = to;
            return;
        }
    }
}

static struct spot between_neighbours(const struct spot *corner) {
    return spot_between(corner[-1], corner[1], 0.5);
}

/* Pulls a corner towards its neighbours, and pushes it from the nearest wall. */
static void relax_corner(const maze *m, struct spot *corner, double room) {
    const double pull = spot_distance(*corner, between_neighbours(corner));
    struct nearest_wall wall = nearest_wall(m, *corner, room + pull);
    const double clearance = wall.distance;
    const double most_pull = (1 - SAFE_SHARE) * clearance;
    const struct spot pulled =
        spot_between(*corner, between_neighbours(corner), pull > most_pull ? most_pull / pull : 1);
    wall.distance += spot_dot(spot_minus(pulled, *corner), wall.away);
    move_corner(m, corner, pushed(m, pulled, wall, room), clearance);
}

/* The ends stay where they are. If one is near a wall, the line is given its room gradually from there. */
static void relax(const struct elastic *elastic, double room) {
    if (elastic->line.count <= 2)
        return;
    const maze *m = elastic->maze;
    struct spot *corners = elastic->line.items;
    const size_t last = elastic->line.count - 1;
    const double at_start = nearest_wall(m, corners[0], room).distance;
    const double at_goal = nearest_wall(m, corners[last], room).distance;
    double to_goal = 0;
    for (size_t i = 0; i < last; i++)
        to_goal += spot_distance(corners[i], corners[i + 1]);
    double from_start = 0;
    struct spot before = corners[0];
    for (size_t i = 1; i < last; i++) {
        from_start += spot_distance(before, corners[i]);
        to_goal -= spot_distance(before, corners[i]);
        before = corners[i];
        relax_corner(m, &corners[i], MIN(room, MIN(at_start + from_start / 2, at_goal + to_goal / 2)));
    }
}

/* Evens out the small kinks that the pixels of the walls leave. */
static void smooth(const struct elastic *elastic) {
    for (size_t i = 1; i + 1 < elastic->line.count; i++) {
        struct spot *corner = &elastic->line.items[i];
        move_corner(elastic->maze, corner, spot_between(*corner, between_neighbours(corner), 0.5), 0);
    }
}

static bool settle(struct elastic *elastic, double room) {
    for (int pushes = pushes_to_reach(room); pushes > 0; pushes--) {
        if (!respace(elastic, room))
            return false;
        relax(elastic, room);
    }
    /* Finer pieces make the bends round. */
    for (int parts = 2; parts <= 4; parts *= 2) {
        if (!respace(elastic, room / parts))
            return false;
        smooth(elastic);
        smooth(elastic);
    }
    return true;
}

/* The line is pinned at each stop, or it would pull itself out of a dead end. */
bool midline_trace(spot_list *line, struct pool *pool, const maze *m, const struct result *result,
                   double room) {
    assert(line->count == 0 && room > 0);
    struct elastic elastic = {.maze = m, .pool = pool};
    size_t stop = 0;
    for (struct path_walk walk = result_walk(result); walk_next(&walk);) {
        const struct spot spot = spot_of_node(&m->drawn, walk.node);
        const bool is_stop = stop < result->stops.count && result->stops.items[stop].step == walk.visited - 1;
        stop += is_stop;
        if (!add_corner(&elastic, spot, 0))
            return false;
        if (!is_stop && !walk_is_over(&walk))
            continue;
        if (!settle(&elastic, room))
            return false;
        for (size_t i = line->count > 0; i < elastic.line.count; i++)
            if (!LIST_PUSH(pool, line, elastic.line.items[i]))
                return false;
        elastic.line.count = 0;
        if (!add_corner(&elastic, spot, 0))
            return false;
    }
    pool_release(pool, elastic.spare.items);
    pool_release(pool, elastic.line.items);
    return true;
}

/* The algorithms that make mazes, and their table. To add one, write its function, give it a row at the
 * end of this file, and describe it in the manual.
 *
 * Users keep seeds, so an algorithm that has been released must always draw the same random numbers in the
 * same order. */
#include "generate/generator.h"

#include "base/algorithms.h"

static maze_point random_vertex(struct canvas *canvas) {
    const uint32_t x = random_below(canvas, (uint32_t)canvas->columns);
    const uint32_t y = random_below(canvas, (uint32_t)canvas->rows);
    return (maze_point){2 * (int32_t)x + 1, 2 * (int32_t)y + 1, 0};
}

/* Until a vertex is opened, its cell can hold a direction, written as a digit. A chain of such pointers
 * serves as a stack that takes no extra memory. */
static inline void set_pointer(struct canvas *canvas, maze_point at, way_id way) {
    *cell_of(canvas, at) = (char)('0' + way);
}

/* Opens a vertex and the passage that it points along. Returns the vertex at the other end. */
static inline maze_point follow_pointer(struct canvas *canvas, maze_point at) {
    const way_id way = (way_id)(*cell_of(canvas, at) - '0');
    assert(way <= WEST);
    *cell_of(canvas, at) = FLOOR;
    open_passage(canvas, at, way);
    return step_from(at, way, 2);
}

/* The recursive backtracker is a depth-first search in random order. Each vertex on the current path points
 * back to the one before, and is opened when the search retreats from it. */
static bool carve_backtracker(struct canvas *canvas) {
    maze_point at = random_vertex(canvas);
    *cell_of(canvas, at) = FLOOR;
    for (;;) {
        const way_id way = choose_way(canvas, at, ANY_CELL, WALL);
        if (way != MOVE_COUNT) {
            at = step_from(at, way, 2);
            set_pointer(canvas, at, opposite(way));
        } else if (*cell_of(canvas, at) != FLOOR) {
            at = follow_pointer(canvas, at);
        } else {
            return true; /* back at the first vertex, with nowhere left to go */
        }
    }
}

/* Kruskal's algorithm visits the walls in random order, and opens each whose two vertices are not
 * yet joined. */
static bool carve_kruskal(struct canvas *canvas) {
    const uint32_t columns = (uint32_t)canvas->columns;
    const uint32_t vertices = columns * (uint32_t)canvas->rows;
    uint32_t *parents = pool_alloc(&canvas->pool, vertices, sizeof *parents);
    /* Wall 2v is to the east of vertex v, and wall 2v + 1 is to its south. */
    uint32_t *walls = pool_alloc(&canvas->pool, vertices, 2 * sizeof *walls);
    if (!parents || !walls)
        return false;
    for (uint32_t wall = 0; wall < 2 * vertices; wall++) {
        parents[wall / 2] = wall / 2;
        walls[wall] = wall;
    }
    for (uint32_t left = 2 * vertices; left; left--) {
        const uint32_t chosen = random_below(canvas, left);
        const uint32_t vertex = walls[chosen] / 2;
        const way_id way = walls[chosen] % 2 ? SOUTH : EAST;
        walls[chosen] = walls[left - 1];
        const maze_point at = {(int32_t)(vertex % columns * 2 + 1), (int32_t)(vertex / columns * 2 + 1), 0};
        const maze_point next = step_from(at, way, 2);
        *cell_of(canvas, at) = FLOOR;
        if (!is_inside(canvas, next.x, next.y))
            continue;
        const bool were_apart = unite_sets(parents, vertex, vertex + (way == EAST ? 1 : columns));
        if (were_apart)
            open_passage(canvas, at, way);
    }
    return true;
}

/* Prim's algorithm grows a tree from one vertex. At each step it joins to the tree a random vertex of the
 * frontier, which is the vertices next to the tree. */
static bool carve_prim(struct canvas *canvas) {
    enum { IN_FRONTIER = '?' };
    LIST(maze_point) frontier = {0};
    for (maze_point at = random_vertex(canvas);;) {
        const way_id to_tree = choose_way(canvas, at, ANY_CELL, FLOOR);
        if (to_tree != MOVE_COUNT) /* the first vertex has no tree to join */
            open_passage(canvas, at, to_tree);
        *cell_of(canvas, at) = FLOOR;
        for (way_id way = NORTH; way <= WEST; way++) {
            const maze_point next = step_from(at, way, 2);
            if (!is_inside(canvas, next.x, next.y) || *cell_of(canvas, next) != WALL)
                continue;
            *cell_of(canvas, next) = IN_FRONTIER;
            if (!LIST_PUSH(&canvas->pool, &frontier, next))
                return false;
        }
        if (frontier.count == 0)
            return true;
        const uint32_t chosen = random_below(canvas, (uint32_t)frontier.count);
        at = frontier.items[chosen];
        frontier.count--;
        frontier.items[chosen] = frontier.items[frontier.count];
    }
}

/* Wilson's algorithm takes a random walk from each vertex until it meets the tree, and adds the walk without
 * its loops. Each vertex keeps only the direction in which the walk last left it, which erases the loops. */
static bool carve_wilson(struct canvas *canvas) {
    const maze_point root = random_vertex(canvas);
    *cell_of(canvas, root) = FLOOR;
    for (int32_t y = 1; y < canvas->height - 1; y += 2) {
        for (int32_t x = 1; x < canvas->width - 1; x += 2) {
            for (maze_point at = {x, y, 0}; *cell_of(canvas, at) != FLOOR;) {
                const way_id way = choose_way(canvas, at, ANY_CELL, ANY_CELL);
                assert(way != MOVE_COUNT); /* even the smallest maze has two vertices */
                set_pointer(canvas, at, way);
                at = step_from(at, way, 2);
            }
            for (maze_point at = {x, y, 0}; *cell_of(canvas, at) != FLOOR;)
                at = follow_pointer(canvas, at);
        }
    }
    return true;
}

/* Eller's algorithm makes a perfect maze a row at a time. It remembers only which vertices of the present row
 * are already joined, so its memory does not depend on the height. */

/* Opens the vertices of a row, and joins some neighbours that are in different sets. The last row joins all
 * of them, as no later row can. */
static void join_across(struct canvas *canvas, int32_t y, uint32_t *sets, bool is_last) {
    *cell_at(canvas, 1, y) = FLOOR;
    for (uint32_t x = 1; x < (uint32_t)canvas->columns; x++) {
        *cell_at(canvas, 2 * (int32_t)x + 1, y) = FLOOR;
        const uint32_t coin = is_last ? 1 : random_below(canvas, 2);
        if (!coin)
            continue;
        const bool were_apart = unite_sets(sets, x - 1, x);
        if (were_apart)
            *cell_at(canvas, 2 * (int32_t)x, y) = FLOOR;
    }
}

/* Opens at least one passage down from each set, so that none is cut off, and leaves the sets of the next row
 * in `below`. `work` has room for two numbers a column. */
static void join_down(struct canvas *canvas, int32_t y, uint32_t *sets, uint32_t *below, uint32_t *work) {
    const uint32_t columns = (uint32_t)canvas->columns;
    /* For each set, these hold how many of its vertices are still to come, and the column of its first
     * passage down, or `columns` if it has none yet. */
    uint32_t *const undecided = work;
    uint32_t *const first_passage = work + columns;
    for (uint32_t x = 0; x < columns; x++) {
        undecided[x] = 0;
        first_passage[x] = columns;
        undecided[find_root(sets, x)]++; /* the root is at most x, so it has been cleared */
    }
    for (uint32_t x = 0; x < columns; x++) {
        const uint32_t set = find_root(sets, x);
        undecided[set]--;
        const bool is_last_chance = undecided[set] == 0 && first_passage[set] == columns;
        const uint32_t roll = is_last_chance ? 0 : random_below(canvas, 3);
        below[x] = x;
        if (roll == 0) {
            first_passage[set] = MIN(first_passage[set], x);
            below[x] = first_passage[set];
            *cell_at(canvas, 2 * (int32_t)x + 1, y + 1) = FLOOR;
        }
    }
}

static bool carve_eller(struct canvas *canvas) {
    const uint32_t columns = (uint32_t)canvas->columns;
    uint32_t *sets = pool_alloc(&canvas->pool, columns, 4 * sizeof *sets);
    if (!sets)
        return false;
    uint32_t *below = sets + columns;
    uint32_t *work = below + columns;
    for (uint32_t x = 0; x < columns; x++)
        sets[x] = x;
    for (int32_t row = 0; row < canvas->rows; row++) {
        const int32_t y = 2 * row + 1;
        const bool is_last = row == canvas->rows - 1;
        join_across(canvas, y, sets, is_last);
        if (is_last)
            break;
        join_down(canvas, y, sets, below, work);
        memcpy(sets, below, columns * sizeof *sets);
        if (!canvas_flush(canvas, y + 2))
            return false;
    }
    return true;
}

/* Recursive division splits an empty hall by a wall with passages through it, and then splits
 * each half likewise. */

/* A rectangle of vertices. Axis 0 is across, and axis 1 is down. */
struct chamber {
    uint32_t first[2], size[2];
};

/* The cell whose coordinate is `at` on the axis, and `along` on the other. */
static char *cell_along(const struct canvas *canvas, int axis, uint32_t at, uint32_t along) {
    return axis == 0 ? cell_at(canvas, (int32_t)at, (int32_t)along)
                     : cell_at(canvas, (int32_t)along, (int32_t)at);
}

/* No chamber is split into parts of fewer than `narrowest` vertices across. Each wall gets `passages`
 * passages at random places, which may coincide. */
static bool partition_hall(struct canvas *canvas, uint32_t narrowest, int passages) {
    for (int32_t y = 1; y < 2 * canvas->rows; y++)
        memset(cell_at(canvas, 1, y), FLOOR, 2 * (size_t)canvas->columns - 1);
    LIST(struct chamber) waiting = {0};
    for (struct chamber chamber = {{0, 0}, {(uint32_t)canvas->columns, (uint32_t)canvas->rows}};;) {
        /* The longer side is the one to cut. */
        const int axis = chamber.size[0] == chamber.size[1] ? (int)random_below(canvas, 2)
                                                            : chamber.size[1] > chamber.size[0];
        if (chamber.size[axis] < 2 * narrowest) {
            if (waiting.count == 0)
                return true;
            waiting.count--;
            chamber = waiting.items[waiting.count];
            continue;
        }
        const uint32_t cut = narrowest + random_below(canvas, chamber.size[axis] - 2 * narrowest + 1);
        const uint32_t wall = 2 * (chamber.first[axis] + cut);
        const uint32_t first = 2 * chamber.first[1 - axis] + 1;
        for (uint32_t i = 0; i < 2 * chamber.size[1 - axis] - 1; i++)
            *cell_along(canvas, axis, wall, first + i) = WALL;
        for (int i = 0; i < passages; i++) {
            const uint32_t vertex = random_below(canvas, chamber.size[1 - axis]);
            *cell_along(canvas, axis, wall, first + 2 * vertex) = FLOOR;
        }

        struct chamber rest = chamber;
        rest.first[axis] += cut;
        rest.size[axis] -= cut;
        chamber.size[axis] = cut;
        if (!LIST_PUSH(&canvas->pool, &waiting, rest))
            return false;
    }
}

/* Dividing all the way down, with one passage in each wall, gives a perfect maze. */
static bool carve_division(struct canvas *canvas) {
    enum { NARROWEST = 1, PASSAGES = 1 };
    return partition_hall(canvas, NARROWEST, PASSAGES);
}

/* Dividing only part of the way leaves open rooms, and several passages in each wall make loops. */
static bool carve_rooms(struct canvas *canvas) {
    enum { NARROWEST = 4, PASSAGES = 3 };
    return partition_hall(canvas, NARROWEST, PASSAGES);
}

/* The random algorithm scatters walls. Nothing ensures that the ends are joined. */

/* Makes each inner cell a wall with that chance, and otherwise floor. */
static void scatter_walls(struct canvas *canvas, uint32_t percent) {
    for (int32_t y = 1; y < canvas->height - 1; y++)
        for (int32_t x = 1; x < canvas->width - 1; x++)
            *cell_at(canvas, x, y) = random_below(canvas, 100) < percent ? WALL : FLOOR;
}

static bool carve_random(struct canvas *canvas) {
    /* Each end gets a clearing, since in a corner a few walls would often shut it in. */
    enum { CLEARING = 3 };
    scatter_walls(canvas, canvas->density);
    for (int32_t y = 0; y < MIN(CLEARING, canvas->goal.y); y++) {
        for (int32_t x = 0; x < MIN(CLEARING, canvas->goal.x); x++) {
            *cell_at(canvas, 1 + x, 1 + y) = FLOOR;
            *cell_at(canvas, canvas->goal.x - x, canvas->goal.y - y) = FLOOR;
        }
    }
    return true;
}

/* Caves are random walls that a cellular automaton has smoothed. Both ends go in the largest cave, so that
 * they are joined. */

/* Each cell becomes what most of the 3x3 cells around it were. `old` has room for three rows, and keeps them
 * as they were before this pass. */
static void smooth(struct canvas *canvas, char *old) {
    const size_t line = (size_t)canvas->width + 1;
    memcpy(old + line, cell_at(canvas, 0, 0), 2 * line);
    for (int32_t y = 1; y < canvas->height - 1; y++) {
        memmove(old, old + line, 2 * line);
        memcpy(old + 2 * line, cell_at(canvas, 0, y + 1), line);
        for (int32_t x = 1; x < canvas->width - 1; x++) {
            int walls = 0;
            for (size_t i = 0; i < 9; i++)
                walls += old[i / 3 * line + (size_t)x + i % 3 - 1] == WALL;
            *cell_at(canvas, x, y) = walls > 4 ? WALL : FLOOR;
        }
    }
}

struct cave {
    size_t size;
    maze_point first, last; /* its cells nearest to the top left and to the bottom right */
};

/* Measures the cave that holds a cell, by a flood fill. Its cells are left marked as neither FLOOR nor WALL,
 * so that no cave is measured twice. */
static bool measure_cave(struct canvas *canvas, maze_point at, struct cave *cave) {
    enum { SEEN = '?' };
    LIST(maze_point) stack = {0};
    *cave = (struct cave){0, at, at};
    *cell_of(canvas, at) = SEEN;
    for (;;) {
        cave->size++;
        if (at.x + at.y < cave->first.x + cave->first.y)
            cave->first = at;
        if (at.x + at.y > cave->last.x + cave->last.y)
            cave->last = at;
        for (way_id way = NORTH; way <= WEST; way++) {
            char *next = cell_of(canvas, step_from(at, way, 1));
            if (*next != FLOOR)
                continue;
            *next = SEEN;
            if (!LIST_PUSH(&canvas->pool, &stack, step_from(at, way, 1)))
                return false;
        }
        if (stack.count == 0)
            break;
        stack.count--;
        at = stack.items[stack.count];
    }
    pool_release(&canvas->pool, stack.items);
    return true;
}

static bool carve_caves(struct canvas *canvas) {
    enum { WALL_PERCENT = 44, SMOOTHINGS = 4 };
    char *old = pool_alloc(&canvas->pool, (size_t)canvas->width + 1, 3);
    if (!old)
        return false;
    scatter_walls(canvas, WALL_PERCENT);
    for (int i = 0; i < SMOOTHINGS; i++)
        smooth(canvas, old);
    /* A tiny maze may have filled up, so two cells are opened to make room for the ends. */
    *cell_at(canvas, 1, 1) = FLOOR;
    open_passage(canvas, (maze_point){1, 1, 0}, canvas->columns > 1 ? EAST : SOUTH);

    struct cave largest = {0};
    for (maze_point at = {0, 1, 0}; at.y < canvas->height - 1; at.y++) {
        for (at.x = 1; at.x < canvas->width - 1; at.x++) {
            struct cave cave = {0};
            char *cell = cell_of(canvas, at);
            if (*cell == FLOOR && !measure_cave(canvas, at, &cave))
                return false;
            largest = cave.size > largest.size ? cave : largest;
        }
    }
    /* Turn the flood fill's marks back into floor. */
    for (char *cell = canvas->text; cell < cell_at(canvas, 0, canvas->height - 1); cell++)
        *cell = *cell == WALL ? WALL : FLOOR;
    assert(largest.size >= 2);
    canvas->start = largest.first;
    canvas->goal = largest.last;
    return true;
}

/* The first is the default. */
static const struct algorithm algorithms[] = {
    {.choice = {"backtracker", .summary = "long, winding corridors (the default)", .alias = "dfs"},
     .carve = carve_backtracker},
    {.choice = {"kruskal", .summary = "many short dead ends"}, .carve = carve_kruskal},
    {.choice = {"prim", .summary = "passages that spread from one point"}, .carve = carve_prim},
    {.choice = {"wilson", .summary = "any perfect maze, each as likely as another"}, .carve = carve_wilson},
    {.choice = {"division", .summary = "long straight walls"}, .carve = carve_division},
    {.choice = {"eller", .summary = "a row at a time, so of any height"},
     .carve = carve_eller,
     .streams = true},
    {.choice = {"rooms", .summary = "open rooms with passages between"}, .carve = carve_rooms},
    {.choice = {"caves", .summary = "round caverns"}, .carve = carve_caves},
    {.choice = {"random", .summary = "scattered walls; there may be no path"}, .carve = carve_random},
};

const struct algorithm *algorithm_at(size_t index) {
    return index < COUNT_OF(algorithms) ? &algorithms[index] : NULL;
}

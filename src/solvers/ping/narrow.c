/* The narrow form of ping, for mazes of winding corridors. It turns the maze into rooms (rooms.h), shuts
 * the dead ends, and moves the ends along their corridors. What is left is crossed by the tile form, by
 * the node form, or by the breadth-first waves in this file. */
#include "solvers/ping/ping.h"
#include "solvers/ping/rooms.h"

/* ---- Following corridors ----
 *
 * While an end has only one way to go, every path goes that way, so the end can simply be moved. With the
 * dead ends shut, this finds the whole path through a maze that has no loops. */

/* Steps on and records the way. Returns false if the walker has a choice, or nowhere to go. */
static inline bool take_step(struct corridor_walker *walker, const struct passages *passages,
                             uint8_t **ways) {
    const struct corridor_step *step = walker_step(walker, passages);
    if (step)
        *(*ways)++ = step->way;
    return step;
}

/* Moves both `ends` along for as long as they have no choice. The start's steps are appended to `head`,
 * and the goal's to `tail`. */
static bool corridors_follow(const struct rooms *rooms, node_id ends[2], struct path *head,
                             struct path *tail) {
    enum { STRETCH = 1024 }; /* the steps for which room is reserved at a time */
    /* Storing a way cannot change a local copy, so the compiler can keep the copy in registers. */
    const struct passages own = rooms->passages;
    struct corridor_walker from_start = {ends[0], ALL_EXITS};
    struct corridor_walker from_goal = {ends[1], ALL_EXITS};
    for (bool is_moving = true; is_moving;) {
        if (!LIST_RESERVE(head->pool, &head->ways, head->ways.count + STRETCH) ||
            !LIST_RESERVE(tail->pool, &tail->ways, tail->ways.count + STRETCH))
            return false;
        uint8_t *forth = head->ways.items + head->ways.count;
        uint8_t *back = tail->ways.items + tail->ways.count;
        /* Each step waits for the memory of the one before, so two walks side by side take no
         * longer than one. */
        for (size_t i = 0; i < STRETCH && is_moving; i++) {
            is_moving = from_start.at != from_goal.at && take_step(&from_start, &own, &forth);
            if (from_start.at != from_goal.at && take_step(&from_goal, &own, &back))
                is_moving = true;
            walker_look_ahead(i % 2 ? from_start : from_goal, &own);
        }
        head->ways.count = (size_t)(forth - head->ways.items);
        tail->ways.count = (size_t)(back - tail->ways.items);
    }
    ends[0] = from_start.at;
    ends[1] = from_goal.at;
    return true;
}

/* ---- Breadth-first waves over rooms ----
 *
 * Where a flood would gain only a room or two per word, a plain queue is quicker. */

struct room_waves {
    node_list fronts[2], next;
};

/* A room's mark is 0 until a wave reaches it. Its low bits are then the way by which the wave arrived,
 * unless the room is a seed. FROM_PASSAGE says that the wave's end is in a passage beside that seed. The
 * top two bits say which wave it was. */
enum { WAY_BITS = 3, IS_SEED = 4, FROM_PASSAGE = 8, OF_START = 16 };

static inline unsigned mark_of(enum side side) {
    return (unsigned)OF_START << side;
}

/* The value of `detours` until the waves touch. A real contact has at most 2. */
enum { NO_CONTACT = 3 };

/* The best place so far where the waves touch: a room of each, or one room that is a seed of both. */
struct room_contact {
    node_id rooms[2];
    way_id way;       /* from the start's room to the goal's */
    unsigned detours; /* how many of its two ends are in passages, each of which adds a step */
};

/* Makes a wave's first front from its seeds, and notes any seed that the other wave has too. */
static bool mark_seeds(const seed_list *seeds, enum side side, uint8_t *marks, struct pool *pool,
                       node_list *front, struct room_contact *contact) {
    front->count = 0;
    /* The seeds that are ends themselves go first. The rooms that they reach then come first in every
     * layer, so a room is claimed for the nearer end. */
    for (unsigned detour = 0; detour <= 1; detour++) {
        for (const struct room_seed *seed = seeds->items; seed < seeds->items + seeds->count; seed++) {
            const unsigned mark = marks[seed->room];
            if (seed->is_beside_end != detour || mark & mark_of(side))
                continue;
            const unsigned detours = detour + (mark & FROM_PASSAGE ? 1 : 0);
            if (mark && detours < contact->detours)
                *contact = (struct room_contact){{seed->room, seed->room}, NORTH, detours};
            if (mark)
                continue;
            marks[seed->room] = (uint8_t)(mark_of(side) | IS_SEED | detour * FROM_PASSAGE);
            if (!LIST_PUSH(pool, front, seed->room))
                return false;
        }
    }
    return true;
}

static void note_contact(struct room_contact *contact, const uint8_t *marks, enum side side, node_id room,
                         node_id next, way_id way) {
    const unsigned detours = (marks[room] & FROM_PASSAGE ? 1U : 0U) + (marks[next] & FROM_PASSAGE ? 1U : 0U);
    if (detours >= contact->detours)
        return;
    contact->rooms[side] = room;
    contact->rooms[other_side(side)] = next;
    contact->way = side == START_SIDE ? way : opposite(way);
    contact->detours = detours;
}

/* Expands a front into `next`, which has room for all that the front can reach. Returns how many
 * rooms it reached. */
static inline size_t advance(const struct rooms *rooms, uint8_t *restrict marks, enum side side,
                             const node_list *front, node_id *restrict next, struct room_contact *contact) {
    static const uint8_t onward[] = {ALL_EXITS ^ SOUTH_EXIT, ALL_EXITS ^ WEST_EXIT, ALL_EXITS ^ NORTH_EXIT,
                                     ALL_EXITS ^ EAST_EXIT, ALL_EXITS};
    enum { LOOK_AHEAD = 6 };
    size_t found = 0;
    for (const node_id *room = front->items, *end = room + front->count; room < end; room++) {
        if (end - room > LOOK_AHEAD) {
            const node_id soon = room[LOOK_AHEAD];
            PREFETCH(marks + soon - rooms->grid.stride);
            PREFETCH(marks + soon + rooms->grid.stride);
            PREFETCH(rooms->grid.east + soon / 8);
            PREFETCH(rooms->grid.south + (soon - rooms->grid.stride) / 8);
        }
        const unsigned mark = marks[*room];
        for (unsigned exits = exits_of(&rooms->passages, *room) & onward[mark & (WAY_BITS | IS_SEED)]; exits;
             exits &= exits - 1) {
            const struct corridor_step *step = &rooms->passages.steps[exits & (0 - exits)];
            const way_id way = step->way;
            const node_id to = *room + step->offset;
            if (!marks[to]) {
                marks[to] = (uint8_t)((mark & ~(unsigned)(WAY_BITS | IS_SEED)) | way);
                next[found++] = to;
            } else if (RARELY(marks[to] & mark_of(other_side(side)))) {
                note_contact(contact, marks, side, *room, to, way);
            }
        }
    }
    return found;
}

/* Appends the steps between a room and its seed, and sets *room to that seed. */
static bool retrace(const struct rooms *rooms, const uint8_t *marks, enum side side, node_id *room,
                    struct path *path) {
    const size_t first = path_steps(path);
    const node_id offsets[] = {
        [NORTH] = 0 - rooms->grid.stride, [EAST] = 1, [SOUTH] = rooms->grid.stride, [WEST] = UINT32_MAX};
    node_id at = *room;
    while (!(marks[at] & IS_SEED)) {
        assert(marks[at] & mark_of(side));
        const way_id way = marks[at] & WAY_BITS;
        if (!path_push(path, side == START_SIDE ? way : opposite(way)))
            return false;
        at -= offsets[way];
    }
    if (side == START_SIDE)
        path_reverse_from(path, first);
    *room = at;
    return true;
}

/* Advances the waves until they touch. The first layer that touches the other wave holds a shortest path,
 * because any later layer is a room further on, which is at least as long as both detours. */
static enum ping_verdict meet(struct room_waves *waves, const struct rooms *rooms, uint8_t *marks,
                              struct room_contact *contact, struct result *result) {
    /* Storing a mark cannot change a local copy, so the compiler can keep the copy in registers. */
    const struct rooms own = *rooms;
    node_list *fronts[2] = {&waves->fronts[START_SIDE], &waves->fronts[GOAL_SIDE]};
    node_list *next = &waves->next;
    for (enum side side = START_SIDE; contact->detours == NO_CONTACT;) {
        /* The smaller front advances. Equal fronts take turns, so that one can work while the other waits
         * for memory. */
        if (fronts[other_side(side)]->count <= fronts[side]->count)
            side = other_side(side);
        node_list *const front = fronts[side];
        if (front->count == 0)
            return APART;
        if (!LIST_RESERVE(result->path.pool, next, 4 * front->count))
            return OUT_OF_MEMORY;
        next->count = advance(&own, marks, side, front, next->items, contact);
        result->expanded += front->count;
        result->work += WORK_PER_ROOM_SEARCHED * front->count;
        fronts[side] = next;
        next = front;
    }
    return JOINED;
}

static enum ping_verdict cross_with_marks(struct room_waves *waves, const struct rooms *rooms,
                                          const seed_list seeds[2], uint8_t *marks, node_id joined[2],
                                          struct result *result) {
    struct path *path = &result->path;
    struct room_contact contact = {.detours = NO_CONTACT};
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++)
        if (!mark_seeds(&seeds[side], side, marks, path->pool, &waves->fronts[side], &contact))
            return OUT_OF_MEMORY;
    const enum ping_verdict verdict = meet(waves, rooms, marks, &contact, result);
    if (verdict != JOINED)
        return verdict;
    memcpy(joined, contact.rooms, sizeof contact.rooms);
    return joined_if(joined[START_SIDE] == joined[GOAL_SIDE] ||
                     (retrace(rooms, marks, START_SIDE, &joined[START_SIDE], path) &&
                      path_push(path, contact.way) &&
                      retrace(rooms, marks, GOAL_SIDE, &joined[GOAL_SIDE], path)));
}

/* Appends the steps of a shortest path between the seeds of the two sides, and sets `joined` to the two
 * rooms that it joins. */
static enum ping_verdict cross_breadth_first(struct room_waves *waves, const struct rooms *rooms,
                                             const seed_list seeds[2], node_id joined[2],
                                             struct result *result) {
    uint8_t *marks = pool_zeroed(result->path.pool, rooms->grid.nodes, 1);
    const enum ping_verdict verdict =
        marks ? cross_with_marks(waves, rooms, seeds, marks, joined, result) : OUT_OF_MEMORY;
    pool_release(result->path.pool, marks);
    return verdict;
}

/* ---- Making the maze smaller, and choosing how to cross it ---- */

struct narrow_search {
    struct rooms rooms;
    seed_list seeds[2];
    node_list spared, tips;
    struct path tail; /* the corridor that ends at the goal, from the goal back */
    struct room_waves waves;
    struct space pruned; /* the problem's space without its dead ends */
    uint8_t *pruned_bits;
};

/* Whether the grid has a squeeze: two open cells that touch only at a corner, between two walls. */
static bool has_squeeze(const struct grid *grid) {
    const size_t row_bytes = grid->stride / 8;
    for (size_t byte = grid->origin / 8; byte + row_bytes < grid->nodes / 8; byte += 8) {
        const uint8_t *at = grid->bits + byte;
        if ((load_word(at) ^ word_from_east(at)) & (load_word(at) ^ load_word(at + row_bytes)) &
            (word_from_east(at) ^ word_from_east(at + row_bytes)))
            return true;
    }
    return false;
}

/* Whether shutting dead ends keeps the cheapest path. Unless corners may be cut, no diagonal enters a dead
 * end. If they may, a path can cut into a dead end and out again, bypassing the cell at its entrance,
 * which is never shorter but may be cheaper. A diagonal through a squeeze can join a dead end to anything. */
static bool can_shut_dead_ends(const struct space *space) {
    if (!space->diagonals || space->movement.corners == MAZE_CUT_NEVER)
        return true;
    return space_promises(space, HAS_ONE_PRICE) &&
           (space->movement.corners == MAZE_CUT_ONE || !space_promises(space, IS_FLAT) ||
            !has_squeeze(&space->grid));
}

/* Whether every move that is left is a straight one at the same price. */
static bool is_uniform(const struct space *space, const struct rooms *rooms) {
    if (!space_promises(space, HAS_ONE_PRICE))
        return false;
    return !space->diagonals || (space->movement.corners == MAZE_CUT_NEVER && !has_open_square(rooms));
}

/* Builds the rooms, lists the seeds of both sides, and shuts the dead ends. */
static bool make_rooms(struct narrow_search *narrow, const struct problem *problem,
                       const struct solver_run *run, struct result *result) {
    struct rooms *rooms = &narrow->rooms;
    if (!rooms_build(rooms, run->pool, &problem->space->grid, may_take(run, CUT_LATTICE)))
        return false;
    result->short_cuts |= rooms->pitch == 2 ? CUT_LATTICE : 0;
    result->work += (uint64_t)WORK_PER_ROOM_BUILT * rooms->grid.nodes;
    narrow->spared.count = 0;
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++) {
        seed_list *seeds = &narrow->seeds[side];
        if (!rooms_list_seeds(rooms, problem_ends(problem, side), run->pool, seeds))
            return false;
        for (size_t i = 0; i < seeds->count; i++)
            if (!LIST_PUSH(run->pool, &narrow->spared, seeds->items[i].room))
                return false;
    }
    if (!may_take(run, CUT_DEAD_ENDS))
        return true;
    result->short_cuts |= CUT_DEAD_ENDS;
    const struct node_set spared = node_set_make(&narrow->spared);
    if (space_promises(problem->space, IS_UNIFORM) && has_open_square(rooms) &&
        !corners_shut(rooms, spared, run->pool))
        return false;
    return dead_ends_shut(rooms, spared, &narrow->tips, run);
}

/* Makes `pruned` a copy of the problem's space with only the cells, or passages, that the
 * rooms still have. */
static bool prune_space(struct narrow_search *narrow, const struct problem *problem, struct pool *pool) {
    struct grid *grid = &narrow->pruned.grid;
    narrow->pruned = *problem->space;
    if (!space_promises(problem->space, IS_FLAT)) {
        grid->east = narrow->rooms.grid.east;
        grid->south = narrow->rooms.grid.south;
        return true;
    }
    grid_release_bitmap(pool, narrow->pruned_bits);
    narrow->pruned_bits = grid_new_bitmap(grid, pool);
    grid->bits = narrow->pruned_bits;
    if (!grid->bits)
        return false;
    rooms_to_cells(&narrow->rooms, problem, grid->bits);
    rooms_release(&narrow->rooms, pool);
    return true;
}

static enum ping_verdict solve_by_nodes(struct narrow_search *narrow, const struct problem *problem,
                                        const struct solver_run *run, struct result *result) {
    const bool has_corridors = space_promises(problem->space, IS_FLAT) && may_take(run, CUT_CORRIDORS) &&
                               !has_open_square(&narrow->rooms);
    if (!prune_space(narrow, problem, run->pool))
        return OUT_OF_MEMORY;
    const struct problem pruned = {&narrow->pruned, problem->starts, problem->goals};
    return has_corridors ? corridors_solve(&pruned, run, result)
                         : nodes_solve(&pruned, run, HEURISTIC_ZERO, 0, result);
}

/* Moves the one seed of each side along its corridor. */
static bool follow_corridors(struct narrow_search *narrow, struct result *result) {
    struct room_seed *const start = narrow->seeds[START_SIDE].items;
    struct room_seed *const goal = narrow->seeds[GOAL_SIDE].items;
    node_id ends[2] = {start->room, goal->room};
    if (!corridors_follow(&narrow->rooms, ends, &result->path, &narrow->tail))
        return false;
    start->room = ends[START_SIDE];
    goal->room = ends[GOAL_SIDE];
    const size_t steps = path_steps(&result->path) + path_steps(&narrow->tail);
    result->expanded += steps;
    result->short_cuts |= steps ? CUT_CORRIDORS : 0;
    return true;
}

/* Tiles flood faster where walls are cells than where they are thin, so the rooms are kept only if they
 * are a lattice, and otherwise turned back into cells. */
static enum ping_verdict cross_by_tiles(struct narrow_search *narrow, const struct problem *problem,
                                        const struct solver_run *run, struct result *result) {
    const node_id ends[2] = {narrow->seeds[START_SIDE].items[0].room, narrow->seeds[GOAL_SIDE].items[0].room};
    const bool keeps_rooms = narrow->rooms.pitch == 2;
    if (!keeps_rooms && !prune_space(narrow, problem, run->pool))
        return OUT_OF_MEMORY;
    return tiles_solve(run, keeps_rooms ? &narrow->rooms.grid : &narrow->pruned.grid, ends, TO_THE_END,
                       result);
}

/* Crosses rooms whose moves all cost the same. Tiles need a single pair of seeds, and the breadth-first
 * waves take any number. */
static enum ping_verdict solve_by_rooms(struct narrow_search *narrow, const struct problem *problem,
                                        const struct solver_run *run, bool may_use_tiles,
                                        struct result *result) {
    const seed_list *seeds = narrow->seeds;
    if (!seeds[START_SIDE].count || !seeds[GOAL_SIDE].count)
        return APART;
    const bool is_one_pair = seeds[START_SIDE].count == 1 && seeds[GOAL_SIDE].count == 1;
    const node_id first_seeds[2] = {seeds[START_SIDE].items[0].room, seeds[GOAL_SIDE].items[0].room};
    narrow->tail.pool = run->pool;
    narrow->tail.ways.count = 0;
    if (is_one_pair && may_take(run, CUT_CORRIDORS) && !follow_corridors(narrow, result))
        return OUT_OF_MEMORY;
    node_id joined[2] = {NO_NODE, NO_NODE};
    const enum ping_verdict verdict =
        is_one_pair && may_use_tiles
            ? cross_by_tiles(narrow, problem, run, result)
            : cross_breadth_first(&narrow->waves, &narrow->rooms, seeds, joined, result);
    if (verdict != JOINED)
        return verdict;
    return joined_if(
        path_append_backward(&result->path, &narrow->tail) &&
        rooms_to_path(&narrow->rooms, problem, is_one_pair ? first_seeds : joined, &result->path));
}

enum ping_verdict narrow_solve(const struct problem *problem, const struct solver_run *run,
                               enum ping_verdict reason, struct result *result) {
    assert(space_promises(problem->space, IS_PLANAR) && path_steps(&result->path) == 0);
    if (!may_take(run, NARROW_CUTS) || !can_shut_dead_ends(problem->space))
        return nodes_solve(problem, run, HEURISTIC_ZERO, 0, result);
    struct ping *ping = run->scratch;
    if (!ping->narrow)
        ping->narrow = pool_zeroed(run->pool, 1, sizeof *ping->narrow);
    struct narrow_search *narrow = ping->narrow;
    if (!narrow || !make_rooms(narrow, problem, run, result))
        return OUT_OF_MEMORY;
    if (is_uniform(problem->space, &narrow->rooms))
        return solve_by_rooms(narrow, problem, run, reason != IN_CORRIDOR, result);
    return solve_by_nodes(narrow, problem, run, result);
}

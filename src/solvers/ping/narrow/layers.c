#include "solvers/ping/narrow/layers.h"

#include "solvers/work.h"

/* A room's mark is 0 until a wave reaches it. The low bits are the way by which it did, unless it is a seed.
 */
enum { WAY_BITS = 3, IS_SEED = 4, FROM_PASSAGE = 8, OF_START = 16 };

static inline unsigned mark_of(enum side side) {
    return (unsigned)OF_START << side;
}

/* The best place so far where the waves touch: a room of each, or one room that is a seed of both. */
struct contact {
    node_id rooms[2];
    way_id way;       /* from the start's room to the goal's */
    unsigned detours; /* how many of the two ends are in passages, each a step longer; 3 for no contact */
};

static bool sow(const seed_list *seeds, enum side side, uint8_t *marks, struct pool *pool, node_list *front,
                struct contact *contact) {
    front->count = 0;
    /* The nearer seeds go first, and then so do the rooms that they reach, in every layer. */
    for (unsigned detour = 0; detour <= 1; detour++) {
        for (const struct seed *seed = seeds->items; seed < seeds->items + seeds->count; seed++) {
            const unsigned mark = marks[seed->room];
            if (seed->is_beside_end != detour || mark & mark_of(side))
                continue;
            const unsigned detours = detour + (mark & FROM_PASSAGE ? 1 : 0);
            if (mark && detours < contact->detours)
                *contact = (struct contact){{seed->room, seed->room}, NORTH, detours};
            if (mark)
                continue;
            marks[seed->room] = (uint8_t)(mark_of(side) | IS_SEED | detour * FROM_PASSAGE);
            if (!LIST_PUSH(pool, front, seed->room))
                return false;
        }
    }
    return true;
}

static void note_contact(struct contact *contact, const uint8_t *marks, enum side side, node_id room,
                         node_id next, way_id way) {
    const unsigned detours = (marks[room] & FROM_PASSAGE ? 1U : 0U) + (marks[next] & FROM_PASSAGE ? 1U : 0U);
    if (detours >= contact->detours)
        return;
    contact->rooms[side] = room;
    contact->rooms[other_side(side)] = next;
    contact->way = side == START_SIDE ? way : opposite(way);
    contact->detours = detours;
}

/* `next` has room for all that the front can reach. Returns how many it did. */
static inline size_t advance(const struct rooms *rooms, uint8_t *restrict marks, enum side side,
                             const node_list *front, node_id *restrict next, struct contact *contact) {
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

/* Appends the steps between a room and its seed, and moves *room there. */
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

/* The first layer to touch the other wave holds a shortest path: any later one is a room further, which is at
 * least as long as both detours. */
static enum verdict meet(struct layers *layers, const struct rooms *rooms, uint8_t *marks,
                         struct contact *contact, struct result *result) {
    const struct rooms own = *rooms; /* a copy, which the compiler knows that no store of a mark can change */
    node_list *fronts[2] = {&layers->fronts[START_SIDE], &layers->fronts[GOAL_SIDE]};
    node_list *next = &layers->next;
    for (enum side side = START_SIDE; contact->detours > 2;) {
        /* The smaller front goes on. Among equals they take turns, as each step waits on the one before. */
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

static enum verdict solve_with(struct layers *layers, const struct rooms *rooms, const seed_list seeds[2],
                               uint8_t *marks, node_id joined[2], struct result *result) {
    struct path *path = &result->path;
    struct contact contact = {.detours = 3};
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++)
        if (!sow(&seeds[side], side, marks, path->pool, &layers->fronts[side], &contact))
            return OUT_OF_MEMORY;
    const enum verdict verdict = meet(layers, rooms, marks, &contact, result);
    if (verdict != JOINED)
        return verdict;
    memcpy(joined, contact.rooms, sizeof contact.rooms);
    return joined_if(joined[START_SIDE] == joined[GOAL_SIDE] ||
                     (retrace(rooms, marks, START_SIDE, &joined[START_SIDE], path) &&
                      path_push(path, contact.way) &&
                      retrace(rooms, marks, GOAL_SIDE, &joined[GOAL_SIDE], path)));
}

enum verdict layers_solve(struct layers *layers, const struct rooms *rooms, const seed_list seeds[2],
                          node_id joined[2], struct result *result) {
    uint8_t *marks = pool_zeroed(result->path.pool, rooms->grid.nodes, 1);
    const enum verdict verdict =
        marks ? solve_with(layers, rooms, seeds, marks, joined, result) : OUT_OF_MEMORY;
    pool_release(result->path.pool, marks);
    return verdict;
}

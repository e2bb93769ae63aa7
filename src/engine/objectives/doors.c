/* Doors as walls that can be opened, and the gates: the moves that shut doors forbid. */
#include "engine/objectives/objectives.h"

/* A door cell that a radius or a margin has made a wall stays a wall. */
void doors_set(const struct doors *doors, node_id cell, bool is_open) {
    const struct grid *drawn = &doors->open->grid;
    grid_set_open(&doors->space.grid, drawn, cell, is_open && grid_is_open(drawn, cell));
}

void doors_unlock(struct doors *doors, key_set keys) {
    const node_list *cells = &doors->puzzle->doors;
    for (size_t i = 0; i < cells->count; i++)
        doors_set(doors, cells->items[i], lock_on(doors->puzzle, cells->items[i]) & keys);
}

bool doors_set_up(struct doors *doors, struct pool *pool, const struct puzzle *puzzle,
                  const struct space *open) {
    assert(puzzle->doors.count && !open->inner);
    *doors = (struct doors){puzzle, open, *open};
    struct grid *grid = &doors->space.grid;
    if (!grid_copy_bitmap(grid, pool, &grid->bits) || !grid_copy_bitmap(grid, pool, &grid->east) ||
        !grid_copy_bitmap(grid, pool, &grid->south))
        return false;
    doors_unlock(doors, 0);
    return true;
}

/* Finding the gates. */

static way_id move_count(const struct space *space) {
    return space->grid.layer ? MOVE_COUNT : FIRST_CLIMB;
}

/* Whether the move `part` ends inside the box that has the move `whole` as its diagonal. */
static bool is_within(struct move part, struct move whole) {
    return (part.dx || part.dy || part.dz) && (!part.dx || part.dx == whole.dx) &&
           (!part.dy || part.dy == whole.dy) && (!part.dz || part.dz == whole.dz);
}

/* The doors that a move enters or brushes past. The largest box of a move is a cube of 8 cells, one of which
 * the move leaves. */
struct near_doors {
    node_id cells[7];
    unsigned count;
};

static struct near_doors doors_near(const struct doors *doors, node_id from, way_id way) {
    struct near_doors near = {{0}, 0};
    for (way_id part = 0; part < move_count(doors->open); part++) {
        if (!is_within(MOVES[part], MOVES[way]))
            continue;
        const node_id cell = space_step(doors->open, from, part);
        if (cell != from && lock_on(doors->puzzle, cell))
            near.cells[near.count++] = cell;
    }
    return near;
}

/* Whether a move can be made with the keys of some of its near doors, which `opened` selects by a bit each.
 * Sets *keys to those keys. */
static bool is_possible(struct doors *doors, node_id from, way_id way, const struct near_doors *near,
                        unsigned opened, key_set *keys) {
    *keys = 0;
    for (unsigned i = 0; i < near->count; i++)
        *keys |= opened >> i & 1 ? lock_on(doors->puzzle, near->cells[i]) : 0;
    for (unsigned i = 0; i < near->count; i++)
        doors_set(doors, near->cells[i], lock_on(doors->puzzle, near->cells[i]) & *keys);
    const uint32_t ways = arcs_of(&doors->space, SHAPE_ANY, from, FORWARD).ways.mask;
    for (unsigned i = 0; i < near->count; i++)
        doors_set(doors, near->cells[i], false);
    return ways >> way & 1;
}

/* Adds a gate for each set of keys that allows a move, unless a subset already has one. Trying every set on
 * the real space avoids repeating its rules for corners here. */
static bool add_gates_of_move(struct doors *doors, struct pool *pool, gate_list *gates, node_id from,
                              way_id way) {
    const struct near_doors near = doors_near(doors, from, way);
    const size_t first = gates->count;
    for (unsigned opened = 1; opened < 1U << near.count; opened++) {
        struct gate gate = {from, way, 0};
        bool is_new = is_possible(doors, from, way, &near, opened, &gate.keys);
        for (size_t i = first; i < gates->count; i++)
            is_new &= (gates->items[i].keys & ~gate.keys) != 0;
        if (is_new && !LIST_PUSH(pool, gates, gate))
            return false;
    }
    assert(gates->count > first);
    return true;
}

/* The cell itself counts as open, since a route that stands in a door already holds its key. */
static bool add_gates_of_cell(struct doors *doors, struct pool *pool, gate_list *gates, node_id from) {
    doors_set(doors, from, true);
    bool succeeded = true;
    for (uint32_t barred = arcs_of(doors->open, SHAPE_ANY, from, FORWARD).ways.mask &
                           ~arcs_of(&doors->space, SHAPE_ANY, from, FORWARD).ways.mask;
         barred && succeeded; barred &= barred - 1)
        succeeded = add_gates_of_move(doors, pool, gates, from, lowest_bit(barred));
    doors_set(doors, from, !lock_on(doors->puzzle, from));
    return succeeded;
}

bool doors_find_gates(struct doors *doors, struct pool *pool, key_set common, gate_list *gates) {
    const struct space *open = doors->open;
    const node_list *cells = &doors->puzzle->doors;
    node_list beside = {0};
    for (size_t i = 0; i < cells->count; i++) {
        if (lock_on(doors->puzzle, cells->items[i]) & common)
            continue;
        for (way_id way = 0; way < move_count(open); way++) {
            const node_id cell = way == PORTAL_WAY ? NO_NODE : space_step(open, cells->items[i], way);
            if (grid_is_open(&open->grid, cell) && !LIST_PUSH(pool, &beside, cell))
                return false;
        }
    }
    const struct node_set froms = node_set_make(&beside);
    for (size_t i = 0; i < froms.count; i++)
        if (!add_gates_of_cell(doors, pool, gates, froms.items[i]))
            return false;
    pool_release(pool, beside.items);
    size_t kept = 0;
    for (size_t i = 0; i < gates->count; i++)
        if (gates->items[i].keys & ~common)
            gates->items[kept++] = gates->items[i];
    gates->count = kept;
    return true;
}

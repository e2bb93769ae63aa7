#include "solvers/ping/narrow/narrow.h"

#include "solvers/ping/narrow/corridors.h"
#include "solvers/ping/narrow/dead_ends.h"

/* Waves are quicker on cells than between thin walls, so rooms that are no fewer go back to being cells. */
static bool prune_cells(struct narrow *narrow, struct pool *pool, const node_id ends[2]) {
    grid_release_bitmap(pool, narrow->pruned.bits);
    narrow->pruned = *narrow->rooms.cells;
    narrow->pruned.bits = grid_new_bitmap(&narrow->pruned, pool);
    if (!narrow->pruned.bits)
        return false;
    rooms_to_cells(&narrow->rooms, ends, narrow->pruned.bits);
    rooms_release(&narrow->rooms, pool);
    return true;
}

static bool follow_corridors(struct narrow *narrow, const struct run *run, node_id ends[2],
                             struct result *result) {
    narrow->tail.pool = run->pool;
    narrow->tail.ways.count = 0;
    if (!may_take(run, CUT_CORRIDORS))
        return true;
    if (!corridors_follow(&narrow->rooms, ends, &result->path, &narrow->tail))
        return false;
    const size_t steps = path_steps(&result->path) + path_steps(&narrow->tail);
    result->expanded += steps;
    result->short_cuts |= steps ? CUT_CORRIDORS : 0;
    return true;
}

enum verdict narrow_solve(struct narrow *narrow, struct words *words, const struct run *run,
                          const struct grid *grid, const node_id ends[2], struct result *result) {
    assert(path_steps(&result->path) == 0);
    struct rooms *rooms = &narrow->rooms;
    if (!rooms_build(rooms, run->pool, grid, ends, may_take(run, CUT_LATTICE)))
        return OUT_OF_MEMORY;
    const bool is_lattice = rooms->pitch == 2;
    result->short_cuts |= is_lattice ? CUT_LATTICE : 0;
    node_id end_rooms[2] = {room_of(rooms, ends[START_SIDE]), room_of(rooms, ends[GOAL_SIDE])};
    if (may_take(run, CUT_DEAD_ENDS)) {
        result->short_cuts |= CUT_DEAD_ENDS;
        if (!dead_ends_shut(rooms, end_rooms, &narrow->tips, run))
            return OUT_OF_MEMORY;
    }
    if (!is_room_certain(rooms, ends[START_SIDE]) || !is_room_certain(rooms, ends[GOAL_SIDE])) {
        if (!prune_cells(narrow, run->pool, ends))
            return OUT_OF_MEMORY;
        return words_solve(words, run, &narrow->pruned, ends, TO_THE_END, result);
    }

    const bool keeps_rooms = is_lattice || grid->east;
    if (!follow_corridors(narrow, run, end_rooms, result) ||
        (!keeps_rooms && !prune_cells(narrow, run->pool, ends)))
        return OUT_OF_MEMORY;
    const enum verdict verdict =
        words_solve(words, run, keeps_rooms ? &rooms->grid : &narrow->pruned, end_rooms, TO_THE_END, result);
    if (verdict != JOINED)
        return verdict;
    if (!path_append_backward(&result->path, &narrow->tail) ||
        (is_lattice && !rooms_stretch_path(rooms, ends, &result->path)))
        return OUT_OF_MEMORY;
    return JOINED;
}

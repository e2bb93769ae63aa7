/* Perfect mazes made by joining sets of rooms: Kruskal's all at once, and Eller's a row at a time. */
#include "generate/canvas.h"

static uint32_t root_of(uint32_t *parents, uint32_t room) {
    while (parents[room] != room)
        room = parents[room] = parents[parents[room]];
    return room;
}

static bool join(uint32_t *parents, uint32_t a, uint32_t b) {
    a = root_of(parents, a);
    b = root_of(parents, b);
    parents[MAX(a, b)] = MIN(a, b);
    return a != b;
}

bool carve_kruskal(struct canvas *canvas) {
    const uint32_t columns = (uint32_t)canvas->columns;
    const uint32_t rooms = columns * (uint32_t)canvas->rows;
    uint32_t *parents = pool_alloc(&canvas->pool, rooms, sizeof *parents);
    uint32_t *walls =
        pool_alloc(&canvas->pool, rooms, 2 * sizeof *walls); /* twice the room, plus 1 for south */
    if (!parents || !walls)
        return false;
    for (uint32_t wall = 0; wall < 2 * rooms; wall++) {
        parents[wall / 2] = wall / 2;
        walls[wall] = wall;
    }
    for (uint32_t left = 2 * rooms; left; left--) {
        const uint32_t chosen = random_below(canvas, left);
        const uint32_t room = walls[chosen] / 2;
        const way_id way = walls[chosen] % 2 ? SOUTH : EAST;
        walls[chosen] = walls[left - 1];
        const maze_point at = {(int32_t)(room % columns * 2 + 1), (int32_t)(room / columns * 2 + 1), 0};
        const maze_point next = step_from(at, way, 2);
        *cell_of(canvas, at) = FLOOR;
        if (is_inside(canvas, next.x, next.y) && join(parents, room, room + (way == EAST ? 1 : columns)))
            *cell_of(canvas, step_from(at, way, 1)) = FLOOR;
    }
    return true;
}

/* Opens at least one door down from each set, and leaves the sets of the next row in `below`. */
static void descend(struct canvas *canvas, int32_t y, uint32_t *sets, uint32_t *below, uint32_t *work) {
    const uint32_t columns = (uint32_t)canvas->columns;
    uint32_t *const undecided = work;
    uint32_t *const first_door = work + columns;
    for (uint32_t x = 0; x < columns; x++) {
        undecided[x] = 0;
        first_door[x] = columns;
        undecided[root_of(sets, x)]++;
    }
    for (uint32_t x = 0; x < columns; x++) {
        const uint32_t set = root_of(sets, x);
        const bool is_last_chance = --undecided[set] == 0 && first_door[set] == columns;
        below[x] = x;
        if (is_last_chance || random_below(canvas, 3) == 0) {
            below[x] = first_door[set] = MIN(first_door[set], x);
            *cell_at(canvas, 2 * (int32_t)x + 1, y + 1) = FLOOR;
        }
    }
}

bool carve_eller(struct canvas *canvas) {
    const uint32_t columns = (uint32_t)canvas->columns;
    uint32_t *sets = pool_alloc(&canvas->pool, columns, 4 * sizeof *sets);
    if (!sets)
        return false;
    for (uint32_t x = 0; x < columns; x++)
        sets[x] = x;
    for (int32_t row = 0; row < canvas->rows; row++) {
        const int32_t y = 2 * row + 1;
        const bool is_last = row == canvas->rows - 1;
        for (uint32_t x = 0; x < columns; x++) {
            *cell_at(canvas, 2 * (int32_t)x + 1, y) = FLOOR;
            if (x && (is_last || random_below(canvas, 2)) && join(sets, x - 1, x))
                *cell_at(canvas, 2 * (int32_t)x, y) = FLOOR;
        }
        if (is_last)
            break;
        descend(canvas, y, sets, sets + columns, sets + 2 * (size_t)columns);
        memcpy(sets, sets + columns, columns * sizeof *sets);
        if (!canvas_flush(canvas, y + 2))
            return false;
    }
    return true;
}

/* Converts between the cells of a maze and its rooms, which rooms.h describes. */
#include "solvers/ping/rooms.h"

/* ---- Finding a lattice ---- */

/* Whether every cell that would be a post, given this first room, is a wall. */
static bool has_posts(const struct grid *grid, maze_point first_room) {
    for (int32_t y = 1 - first_room.y; y < grid->height; y += 2) {
        const uint8_t *row = grid->bits + grid_node_xy(grid, 0, y) / 8;
        uint8_t open = 0;
        for (size_t i = 0; i < grid->stride / 8; i++)
            open |= row[i];
        if (open & EVEN_BITS << (1 - first_room.x))
            return false;
    }
    return true;
}

bool find_lattice(const struct grid *grid, maze_point *first_room) {
    for (int32_t phase = 0; phase < 4; phase++) {
        const maze_point first = {phase % 2, phase / 2, 0};
        if (first.x < grid->width && first.y < grid->height && has_posts(grid, first)) {
            *first_room = first;
            return true;
        }
    }
    return false;
}

/* ---- From cells to rooms ---- */

static bool is_room(const struct rooms *rooms, maze_point at) {
    return rooms->pitch == 1 || (at.x % 2 == rooms->first.x && at.y % 2 == rooms->first.y);
}

static node_id cell_of(const struct rooms *rooms, node_id room) {
    const maze_point at = grid_point(&rooms->grid, room);
    return grid_node_xy(rooms->cells, rooms->first.x + at.x * rooms->pitch,
                        rooms->first.y + at.y * rooms->pitch);
}

static node_id neighbour_of(const struct grid *cells, node_id cell, way_id way) {
    return cell + (node_id)(MOVES[way].dy * (int32_t)cells->stride + MOVES[way].dx);
}

/* Lists the cells of the rooms that are seeds for an end, and returns how many. There are at most two,
 * because a passage has posts on its other two sides. */
static size_t find_seed_cells(const struct rooms *rooms, node_id end, node_id cells[2]) {
    size_t count = 0;
    if (is_room(rooms, grid_point(rooms->cells, end))) {
        cells[count++] = end;
        return count;
    }
    for (way_id way = NORTH; way <= WEST; way++) {
        if (grid_is_open(rooms->cells, neighbour_of(rooms->cells, end, way))) {
            assert(count < 2);
            cells[count++] = neighbour_of(rooms->cells, end, way);
        }
    }
    return count;
}

bool rooms_list_seeds(const struct rooms *rooms, struct node_set ends, struct pool *pool, seed_list *seeds) {
    seeds->count = 0;
    for (size_t i = 0; i < ends.count; i++) {
        node_id cells[2];
        const size_t count = find_seed_cells(rooms, ends.items[i], cells);
        for (size_t j = 0; j < count; j++) {
            const maze_point at = grid_point(rooms->cells, cells[j]);
            const struct room_seed seed = {
                grid_node_xy(&rooms->grid, at.x / rooms->pitch, at.y / rooms->pitch),
                cells[j] != ends.items[i]};
            if (!LIST_PUSH(pool, seeds, seed))
                return false;
        }
    }
    return true;
}

/* Finds the passages of one row of rooms. There is a passage where every cell from one room to the next is
 * open. The stores may run on into the next row, so rows must be built from the top down. */
static void build_row(const struct rooms *rooms, const struct kernels *kernels, int32_t y) {
    const struct grid *grid = rooms->cells;
    const size_t row_bytes = grid->stride / 8;
    const uint8_t *cells = grid->bits + grid_node_xy(grid, 0, rooms->first.y + y * rooms->pitch) / 8;
    uint8_t *const east = rooms->grid.east + grid_node_xy(&rooms->grid, 0, y) / 8;
    uint8_t *const south = rooms->grid.south + grid_node_xy(&rooms->grid, 0, y) / 8;
    const size_t count = (size_t)rooms->grid.width;
    if (rooms->pitch == 2)
        kernels->join_rooms(cells, row_bytes, (unsigned)rooms->first.x, (count + 31) / 32, east, south);
    for (size_t byte = 0; rooms->pitch == 1 && 8 * byte < count; byte += 8) {
        store_word(east + byte, load_word(cells + byte) & word_from_east(cells + byte));
        store_word(south + byte, load_word(cells + byte) & load_word(cells + byte + row_bytes));
    }
    store_word(east + count / 8, east[count / 8] & low_bits(count % 8));
    store_word(south + count / 8, south[count / 8] & low_bits(count % 8));
}

void rooms_release(struct rooms *rooms, struct pool *pool) {
    grid_release_bitmap(pool, rooms->grid.east);
    grid_release_bitmap(pool, rooms->grid.south);
    rooms->grid.east = rooms->grid.south = NULL;
}

bool rooms_build(struct rooms *rooms, struct pool *pool, const struct grid *cells, bool may_use_lattice) {
    struct grid *grid = &rooms->grid;
    rooms_release(rooms, pool);
    rooms->cells = cells;
    rooms->first = (maze_point){0, 0, 0};
    rooms->pitch = may_use_lattice && !cells->east && find_lattice(cells, &rooms->first) ? 2 : 1;
    const int32_t pitch = rooms->pitch;
    if (!grid_lay_out(grid, (uint64_t)((cells->width - rooms->first.x + pitch - 1) / pitch),
                      (uint64_t)((cells->height - rooms->first.y + pitch - 1) / pitch), pool->error) ||
        !grid_add_thin_walls(grid, pool))
        return false;
    rooms->passages = passages_make(grid->east, grid->south, grid->stride);

    if (cells->east) {
        memcpy(grid->east, cells->east, grid->nodes / 8);
        memcpy(grid->south, cells->south, grid->nodes / 8);
        return true;
    }
    const struct kernels *kernels = machine_kernels();
    for (int32_t y = 0; y < grid->height; y++)
        build_row(rooms, kernels, y);
    return true;
}

bool has_open_square(const struct rooms *rooms) {
    const struct grid *grid = &rooms->grid;
    const size_t row_bytes = grid->stride / 8;
    for (size_t byte = grid->origin / 8; rooms->pitch == 1 && byte + row_bytes < grid->nodes / 8; byte += 8)
        if (load_word(grid->east + byte) & load_word(grid->east + byte + row_bytes) &
            load_word(grid->south + byte) & word_from_east(grid->south + byte))
            return true;
    return false;
}

/* ---- From rooms back to cells ---- */

/* Sets up to 64 bits, starting at any cell. */
static void add_cells(uint8_t *bits, node_id first, uint64_t cells) {
    store_word(bits + first / 8, load_word(bits + first / 8) | cells << first % 8);
    bits[first / 8 + 8] |= (uint8_t)(cells >> 1 >> (63 - first % 8));
}

void rooms_to_cells(const struct rooms *rooms, const struct problem *problem, uint8_t *bits) {
    const struct grid *grid = &rooms->grid;
    const int32_t pitch = rooms->pitch;
    for (int32_t y = 0; y < grid->height; y++) {
        for (int32_t x = 0; x < grid->width; x += 64 / pitch) {
            const size_t byte = grid_node_xy(grid, x, y) / 8;
            const uint64_t inside = low_bits((size_t)MIN(grid->width - x, 64 / pitch));
            const uint64_t east = load_word(grid->east + byte) & inside;
            const uint64_t south = load_word(grid->south + byte) & inside;
            const uint64_t west = word_from_west(grid->east + byte);
            const uint64_t north = load_word(grid->south + byte - grid->stride / 8);
            const uint64_t kept = (east | south | west | north) & inside;
            const node_id first =
                grid_node_xy(rooms->cells, rooms->first.x + x * pitch, rooms->first.y + y * pitch);
            add_cells(bits, first, pitch == 1 ? kept : zip_bits(kept | east << 32));
            if (pitch == 2)
                add_cells(bits, first + rooms->cells->stride, zip_bits(south));
        }
    }
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++) {
        const struct node_set ends = problem_ends(problem, side);
        for (size_t i = 0; i < ends.count; i++) {
            node_id cells[2];
            set_bit(bits, ends.items[i]);
            for (size_t j = find_seed_cells(rooms, ends.items[i], cells); j--;)
                set_bit(bits, cells[j]);
        }
    }
}

/* The way from a seed's cell to the end in a passage beside it, or MOVE_COUNT if the cell is an end. */
static way_id way_to_end(const struct rooms *rooms, node_id cell, struct node_set ends) {
    if (node_set_has(ends, cell))
        return MOVE_COUNT;
    way_id way = NORTH;
    while (!node_set_has(ends, neighbour_of(rooms->cells, cell, way))) {
        way++;
        assert(way <= WEST);
    }
    return way;
}

bool rooms_to_path(const struct rooms *rooms, const struct problem *problem, const node_id joined[2],
                   struct path *path) {
    path->start = cell_of(rooms, joined[START_SIDE]);
    if (rooms->pitch == 1)
        return true;
    const way_id to_start = way_to_end(rooms, path->start, problem->starts);
    const way_id to_goal = way_to_end(rooms, cell_of(rooms, joined[GOAL_SIDE]), problem->goals);
    const size_t count = path_steps(path);
    const size_t lead = to_start != MOVE_COUNT;
    if (!LIST_RESERVE(path->pool, &path->ways, 2 * count + 2))
        return false;
    uint8_t *const ways = path->ways.items;
    /* Each step between rooms becomes two. Going backward overwrites no step before it has been read. */
    for (size_t i = count; i--;)
        ways[lead + 2 * i] = ways[lead + 2 * i + 1] = ways[i];
    path->ways.count = lead + 2 * count;
    if (lead) {
        ways[0] = (uint8_t)opposite(to_start);
        path->start = neighbour_of(rooms->cells, path->start, to_start);
    }
    return to_goal == MOVE_COUNT || path_push(path, to_goal);
}

/* Short cut: turning a narrow maze into rooms and doors, and a path through those back into cells. */
#include "solvers/ping/ping.h"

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

static bool is_room(maze_point at, maze_point first_room) {
    return at.x % 2 == first_room.x && at.y % 2 == first_room.y;
}

/* The end itself or, if it is in a door, an open room beside it. */
static maze_point room_for(const struct ping *ping, enum side side) {
    const struct space *space = &ping->search->space;
    const node_id end = ping->ends[side];
    const uint32_t ways = flat_ways(space, end).mask;
    const bool stays = !ways || is_room(grid_point(&space->grid, end), ping->doors.first);
    return grid_point(&space->grid, stays ? end : end + space->offsets[lowest_bit(ways)]);
}

static void choose_rooms(struct ping *ping, maze_point ends[2]) {
    const struct space *space = &ping->search->space;
    struct doors *doors = &ping->doors;
    for (int32_t phase = 0; phase < 4 && ping->short_cuts & CUT_LATTICE && !space->grid.east; phase++) {
        doors->first = (maze_point){phase % 2, phase / 2, 0};
        doors->pitch = 2;
        for (enum side side = START_SIDE; side <= GOAL_SIDE; side++)
            ends[side] = room_for(ping, side);
        if (is_room(ends[0], doors->first) && is_room(ends[1], doors->first) &&
            has_posts(&space->grid, doors->first))
            return;
    }
    doors->first = (maze_point){0, 0, 0};
    doors->pitch = 1;
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++)
        ends[side] = grid_point(&space->grid, ping->ends[side]);
}

bool doors_would_pay(struct ping *ping) {
    /* It reads the whole grid, so wait until the waves have done a fair part of that work, and have shown by
     * coming back to the same tiles again and again that the ground is narrow. */
    enum { VISITS_PER_STRIP = 12, NARROW_CELLS_PER_VISIT = 3 };
    if (ping->visits < ping->patience || ping->was_tangled)
        return false;
    ping->patience = 2 * ping->visits;
    const bool eager = ping->short_cuts & CUT_EAGERLY;
    if (!eager && ping->visits < VISITS_PER_STRIP * (uint64_t)ping->window.loaded.count)
        return false;
    maze_point ends[2];
    choose_rooms(ping, ends);
    struct doors *doors = &ping->doors;
    const int32_t pitch = doors->pitch;
    /* It is no larger than the maze's own grid, so this cannot fail. */
    grid_lay_out(&doors->rooms, (uint64_t)(ping->grid.width - doors->first.x + pitch - 1) / (uint64_t)pitch,
                 (uint64_t)(ping->grid.height - doors->first.y + pitch - 1) / (uint64_t)pitch,
                 ping->pool->error);
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++)
        doors->ends[side] = grid_node_xy(&doors->rooms, ends[side].x / pitch, ends[side].y / pitch);
    return eager || pitch == 2 || ping->grid.east ||
           ping->search->expanded + window_count_reached(&ping->window) <
               NARROW_CELLS_PER_VISIT * ping->visits;
}

/* A door is open if every cell from its room to the next is. Stores may run on into the next row. */
SPECIALISED void build_row(const struct doors *doors, const struct grid *grid, int32_t y, unsigned pitch) {
    const size_t row_bytes = grid->stride / 8;
    const unsigned shift = (unsigned)doors->first.x;
    const uint8_t *cells = grid->bits + grid_node_xy(grid, 0, doors->first.y + y * (int32_t)pitch) / 8;
    uint8_t *const east = doors->east + grid_node_xy(&doors->rooms, 0, y) / 8;
    uint8_t *const south = doors->south + grid_node_xy(&doors->rooms, 0, y) / 8;
    const size_t count = (size_t)doors->rooms.width;
    for (size_t room = 0; room < count; room += 64 / pitch, cells += 8) {
        const uint64_t row = load_word(cells);
        const uint64_t ahead = load_word(cells + 8);
        const uint64_t across = row & (row >> 1 | ahead << 63) & (row >> pitch | ahead << (64 - pitch));
        const uint64_t down = row & load_word(cells + row_bytes) & load_word(cells + pitch * row_bytes);
        const uint64_t both = unzip_bits((across >> shift & EVEN_BITS) | (down >> shift & EVEN_BITS) << 1);
        const uint64_t inside = low_bits(count - room);
        store_word(east + room / 8, (pitch == 1 ? across : (uint32_t)both) & inside);
        store_word(south + room / 8, (pitch == 1 ? down : both >> 32) & inside);
    }
}

bool doors_build(struct ping *ping) {
    struct doors *doors = &ping->doors;
    const struct grid *rooms = &doors->rooms;
    grid_release_bitmap(ping->pool, doors->east);
    grid_release_bitmap(ping->pool, doors->south);
    doors->east = grid_new_bitmap(rooms, ping->pool);
    doors->south = grid_new_bitmap(rooms, ping->pool);
    if (!doors->east || !doors->south)
        return false;
    if (ping->grid.east) {
        memcpy(doors->east, ping->grid.east, rooms->nodes / 8);
        memcpy(doors->south, ping->grid.south, rooms->nodes / 8);
    }
    for (int32_t y = 0; y < rooms->height && !ping->grid.east; y++) {
        if (doors->pitch == 1)
            build_row(doors, &ping->grid, y, 1);
        else
            build_row(doors, &ping->grid, y, 2);
    }
    for (way_id way = NORTH; way <= WEST; way++)
        doors->steps[1U << way] = (node_id)MOVES[way].dy * rooms->stride + (node_id)MOVES[way].dx;

    return true;
}

bool doors_settle_ends(const struct ping *ping) {
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++) {
        const maze_point end = grid_point(&ping->grid, ping->ends[side]);
        const unsigned its_door = 1U << way_to_neighbour(room_for(ping, side), end);
        const unsigned ways = doors_of(&ping->doors, ping->doors.ends[side]);
        if (!is_room(end, ping->doors.first) && ways & its_door && ways != its_door)
            return false;
    }
    return true;
}

static void add_cells(uint8_t *bits, node_id first, uint64_t cells) {
    store_word(bits + first / 8, load_word(bits + first / 8) | cells << first % 8);
    bits[first / 8 + 8] |= (uint8_t)(cells >> 1 >> (63 - first % 8));
}

bool doors_to_cells(struct ping *ping) {
    struct doors *doors = &ping->doors;
    const struct grid *grid = &ping->grid;
    grid_release_bitmap(ping->pool, ping->pruned);
    uint8_t *const bits = ping->grid.bits = ping->pruned = grid_new_bitmap(grid, ping->pool);
    if (!bits)
        return false;
    const int32_t pitch = doors->pitch;
    for (int32_t y = 0; y < doors->rooms.height; y++) {
        for (int32_t x = 0; x < doors->rooms.width; x += 64 / pitch) {
            const size_t byte = grid_node_xy(&doors->rooms, x, y) / 8;
            const uint64_t inside = low_bits((size_t)MIN(doors->rooms.width - x, 64 / pitch));
            const uint64_t east = load_word(doors->east + byte) & inside;
            const uint64_t south = load_word(doors->south + byte) & inside;
            const uint64_t rooms = (east | south | word_from_west(doors->east + byte) |
                                    load_word(doors->south + byte - doors->rooms.stride / 8)) &
                                   inside;
            const node_id first = grid_node_xy(grid, doors->first.x + x * pitch, doors->first.y + y * pitch);
            add_cells(bits, first, pitch == 1 ? rooms : zip_bits(rooms | east << 32));
            if (pitch == 2)
                add_cells(bits, first + grid->stride, zip_bits(south));
        }
    }
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++) {
        set_bit(bits, ping->ends[side]);
        if (pitch == 2)
            set_bit(bits, grid_node(grid, room_for(ping, side)));
    }
    grid_release_bitmap(ping->pool, doors->east);
    grid_release_bitmap(ping->pool, doors->south);
    doors->east = doors->south = NULL;
    return true;
}

bool doors_stretch_path(struct ping *ping) {
    const struct grid *grid = &ping->search->space.grid;
    struct path *path = &ping->search->path;
    const size_t count = path_steps(path);
    if (!LIST_RESERVE(ping->pool, &path->ways, 2 * count + 2))
        return false;
    uint8_t *const ways = path->ways.items;
    size_t first = 1;
    size_t end = 2 * count + 1;
    for (size_t i = count; i--;)
        ways[2 * i + 1] = ways[2 * i + 2] = ways[i];

    /* An end in a door is one step more, or one fewer if the path goes through that door. */
    const maze_point start = grid_point(grid, ping->ends[START_SIDE]);
    const maze_point goal = grid_point(grid, ping->ends[GOAL_SIDE]);
    ways[0] = (uint8_t)way_to_neighbour(start, room_for(ping, START_SIDE));
    ways[end] = (uint8_t)way_to_neighbour(room_for(ping, GOAL_SIDE), goal);
    if (!is_room(start, ping->doors.first))
        first = count && ways[1] == opposite(ways[0]) ? 2 : 0;
    if (!is_room(goal, ping->doors.first))
        end = count && ways[end - 1] == opposite(ways[end]) ? end - 1 : end + 1;
    path->ways.count = end - first;
    memmove(ways, ways + first, end - first);
    return true;
}

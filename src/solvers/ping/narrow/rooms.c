#include "solvers/ping/narrow/rooms.h"

#include "solvers/ping/lattice.h"
#include "solvers/ping/steps.h"

static bool is_room(const struct rooms *rooms, maze_point at) {
    return rooms->pitch == 1 || (at.x % 2 == rooms->first.x && at.y % 2 == rooms->first.y);
}

/* The cell itself if it is a room, or has no open neighbour; otherwise its first open neighbour. */
static maze_point cell_of_room(const struct rooms *rooms, node_id cell) {
    const maze_point at = grid_point(rooms->cells, cell);
    for (way_id way = NORTH; way <= WEST && !is_room(rooms, at); way++) {
        const maze_point next = {at.x + MOVES[way].dx, at.y + MOVES[way].dy, 0};
        if (grid_is_open(rooms->cells, grid_node(rooms->cells, next)))
            return next;
    }
    return at;
}

node_id room_of(const struct rooms *rooms, node_id cell) {
    const maze_point at = cell_of_room(rooms, cell);
    return grid_node_xy(&rooms->grid, at.x / rooms->pitch, at.y / rooms->pitch);
}

static void choose_pitch(struct rooms *rooms, const node_id ends[2], bool may_use_lattice) {
    rooms->pitch = 2;
    for (int32_t phase = 0; phase < LATTICE_PHASES && may_use_lattice && !rooms->cells->east; phase++) {
        rooms->first = first_room_of(phase);
        if (is_room(rooms, cell_of_room(rooms, ends[0])) && is_room(rooms, cell_of_room(rooms, ends[1])) &&
            has_posts(rooms->cells, rooms->first))
            return;
    }
    rooms->first = (maze_point){0, 0, 0};
    rooms->pitch = 1;
}

/* There is a passage if every cell from a room to the next is open. Stores may run on into the next row. */
SPECIALISED void build_row(const struct rooms *rooms, int32_t y, unsigned pitch) {
    const struct grid *grid = rooms->cells;
    const size_t row_bytes = grid->stride / 8;
    const unsigned shift = (unsigned)rooms->first.x;
    const uint8_t *cells = grid->bits + grid_node_xy(grid, 0, rooms->first.y + y * (int32_t)pitch) / 8;
    uint8_t *const east = rooms->grid.east + grid_node_xy(&rooms->grid, 0, y) / 8;
    uint8_t *const south = rooms->grid.south + grid_node_xy(&rooms->grid, 0, y) / 8;
    const size_t count = (size_t)rooms->grid.width;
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

void rooms_release(struct rooms *rooms, struct pool *pool) {
    grid_release_bitmap(pool, rooms->grid.east);
    grid_release_bitmap(pool, rooms->grid.south);
    rooms->grid.east = rooms->grid.south = NULL;
}

bool rooms_build(struct rooms *rooms, struct pool *pool, const struct grid *cells, const node_id ends[2],
                 bool may_use_lattice) {
    struct grid *grid = &rooms->grid;
    rooms_release(rooms, pool);
    rooms->cells = cells;
    choose_pitch(rooms, ends, may_use_lattice);
    const int32_t pitch = rooms->pitch;
    if (!grid_lay_out(grid, (uint64_t)((cells->width - rooms->first.x + pitch - 1) / pitch),
                      (uint64_t)((cells->height - rooms->first.y + pitch - 1) / pitch), pool->error) ||
        !grid_add_thin_walls(grid, pool))
        return false;
    for (way_id way = NORTH; way <= WEST; way++)
        rooms->steps[1U << way] = (node_id)MOVES[way].dy * grid->stride + (node_id)MOVES[way].dx;

    if (cells->east) {
        memcpy(grid->east, cells->east, grid->nodes / 8);
        memcpy(grid->south, cells->south, grid->nodes / 8);
        return true;
    }
    for (int32_t y = 0; y < grid->height; y++) {
        if (pitch == 1)
            build_row(rooms, y, 1);
        else
            build_row(rooms, y, 2);
    }
    return true;
}

bool is_room_certain(const struct rooms *rooms, node_id cell) {
    const maze_point at = grid_point(rooms->cells, cell);
    const unsigned toward_cell = 1U << way_to_neighbour(cell_of_room(rooms, cell), at);
    const unsigned ways = passages_of(rooms, room_of(rooms, cell));
    return is_room(rooms, at) || !(ways & toward_cell) || ways == toward_cell;
}

static void add_cells(uint8_t *bits, node_id first, uint64_t cells) {
    store_word(bits + first / 8, load_word(bits + first / 8) | cells << first % 8);
    bits[first / 8 + 8] |= (uint8_t)(cells >> 1 >> (63 - first % 8));
}

void rooms_to_cells(const struct rooms *rooms, const node_id ends[2], uint8_t *bits) {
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
    for (size_t i = 0; i < 2; i++) {
        set_bit(bits, ends[i]);
        set_bit(bits, grid_node(rooms->cells, cell_of_room(rooms, ends[i])));
    }
}

bool rooms_stretch_path(const struct rooms *rooms, const node_id ends[2], struct path *path) {
    assert(rooms->pitch == 2);
    const size_t count = path_steps(path);
    if (!LIST_RESERVE(path->pool, &path->ways, 2 * count + 2))
        return false;
    uint8_t *const ways = path->ways.items;
    size_t first = 1;
    size_t end = 2 * count + 1;
    for (size_t i = count; i--;)
        ways[2 * i + 1] = ways[2 * i + 2] = ways[i];

    /* An end in a passage is one step more, or one fewer if the path goes through that passage. */
    const maze_point start = grid_point(rooms->cells, ends[0]);
    const maze_point goal = grid_point(rooms->cells, ends[1]);
    ways[0] = (uint8_t)way_to_neighbour(start, cell_of_room(rooms, ends[0]));
    ways[end] = (uint8_t)way_to_neighbour(cell_of_room(rooms, ends[1]), goal);
    if (!is_room(rooms, start))
        first = count && ways[1] == opposite(ways[0]) ? 2 : 0;
    if (!is_room(rooms, goal))
        end = count && ways[end - 1] == opposite(ways[end]) ? end - 1 : end + 1;
    path->ways.count = end - first;
    memmove(ways, ways + first, end - first);
    return true;
}

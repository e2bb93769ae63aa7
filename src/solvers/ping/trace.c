/* Reads a path back out of a wave.
 *
 * Every cell of the first round, but the origin, has a neighbour behind it in that round, so stepping to any
 * such neighbour leads home.
 *
 * The stripes short cut extends this to later rounds, in a small window, with one bit a cell: whether the
 * round was odd. A neighbour behind a cell was reached in the same round or the next, and one ahead of it in
 * the same round or the one before. So the bit is enough to tell which neighbour a cell can have come from.
 */
#include "solvers/ping/ping.h"

enum { MOST_STRIPED_TILES = 4096, EAGER_STRIPED_TILES = 32 };

bool stripes_begin(struct ping *ping) {
    const size_t tiles = ping->window.tiles.count;
    ping->striped = ping->short_cuts & CUT_STRIPES &&
                    tiles <= (ping->short_cuts & CUT_EAGERLY ? EAGER_STRIPED_TILES : MOST_STRIPED_TILES);
    if (!ping->striped)
        return true;
    if (!LIST_RESERVE(ping->pool, &ping->stripes, tiles))
        return false;
    memset(ping->stripes.items, 0, tiles * sizeof *ping->stripes.items);
    return true;
}

static inline bool is_odd(const struct ping *ping, struct patch cell) {
    return ping->striped && ping->stripes.items[cell.tile] & cell.cells;
}

static inline bool leads_back(const struct ping *ping, enum side side, maze_point at, maze_point next,
                              bool odd) {
    return wave_adjoins(ping, side, at, next) && is_odd(ping, window_patch(&ping->window, next)) == odd;
}

bool trace_wave(struct ping *ping, const struct wave *wave, maze_point at) {
    struct path *path = &ping->search->path;
    const size_t first = path_steps(path);
    bool odd = is_odd(ping, window_patch(&ping->window, at));
    while (steps_apart(at, wave->origin)) {
        maze_point next = {at.x - wave->dx, at.y, 0};
        if (!leads_back(ping, wave->side, at, next, odd))
            next = (maze_point){at.x, at.y - wave->dy, 0};
        if (!leads_back(ping, wave->side, at, next, odd)) {
            odd = !odd;
            next = (maze_point){at.x + wave->dx, at.y, 0};
            if (!leads_back(ping, wave->side, at, next, odd))
                next = (maze_point){at.x, at.y + wave->dy, 0};
        }
        if (!path_push(path,
                       wave->side == START_SIDE ? way_to_neighbour(next, at) : way_to_neighbour(at, next)))
            return false;
        at = next;
    }
    if (wave->side == START_SIDE)
        path_reverse_from(path, first);
    return true;
}

#include "solvers/ping/words/trace.h"

#include "solvers/ping/short_cuts.h"

enum { MOST_STRIPED_TILES = 4096, EAGER_STRIPED_TILES = 32 };

bool stripes_begin(struct waves *waves, const struct run *run) {
    const size_t tiles = waves->window.tiles.count;
    waves->is_striped = may_take(run, CUT_STRIPES) &&
                        tiles <= (run->tuning.is_eager ? EAGER_STRIPED_TILES : MOST_STRIPED_TILES);
    if (!waves->is_striped)
        return true;
    if (!LIST_RESERVE(run->pool, &waves->stripes, tiles))
        return false;
    memset(waves->stripes.items, 0, tiles * sizeof *waves->stripes.items);
    return true;
}

static inline bool is_odd(const struct waves *waves, struct patch cell) {
    return waves->is_striped && waves->stripes.items[cell.tile] & cell.cells;
}

static inline bool leads_back(const struct waves *waves, enum side side, maze_point at, maze_point next,
                              bool odd) {
    return wave_adjoins(waves, side, at, next) && is_odd(waves, window_patch(&waves->window, next)) == odd;
}

bool trace_wave(const struct waves *waves, const struct wave *wave, maze_point at, struct path *path) {
    const size_t first = path_steps(path);
    bool odd = is_odd(waves, window_patch(&waves->window, at));
    while (steps_apart(at, wave->origin)) {
        maze_point next = {at.x - wave->dx, at.y, 0};
        if (!leads_back(waves, wave->side, at, next, odd))
            next = (maze_point){at.x, at.y - wave->dy, 0};
        if (!leads_back(waves, wave->side, at, next, odd)) {
            odd = !odd;
            next = (maze_point){at.x + wave->dx, at.y, 0};
            if (!leads_back(waves, wave->side, at, next, odd))
                next = (maze_point){at.x, at.y + wave->dy, 0};
        }
        assert(leads_back(waves, wave->side, at, next, odd));
        if (!path_push(path,
                       wave->side == START_SIDE ? way_to_neighbour(next, at) : way_to_neighbour(at, next)))
            return false;
        at = next;
    }
    if (wave->side == START_SIDE)
        path_reverse_from(path, first);
    return true;
}

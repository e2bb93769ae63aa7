#include "solvers/ping/words/trace.h"

static inline bool leads_back(const struct waves *waves, enum side side, maze_point at, maze_point next,
                              uint32_t round) {
    return wave_holds(waves, side, next, round % 2) && are_joined(waves->window.grid, at, next);
}

bool trace_wave(const struct waves *waves, enum side side, maze_point at, uint32_t round, struct path *path) {
    const struct wave *wave = &waves->sides[side];
    const size_t steps = wave_distance(wave, at, round);
    if (!LIST_RESERVE(path->pool, &path->ways, path_steps(path) + steps + 1))
        return false;
    uint8_t *restrict const ways = path->ways.items + path_steps(path);
    for (size_t step = 0; step < steps; step++) {
        maze_point next = {at.x - wave->dx, at.y, 0};
        if (!leads_back(waves, side, at, next, round))
            next = (maze_point){at.x, at.y - wave->dy, 0};
        if (!leads_back(waves, side, at, next, round)) {
            round--;
            next = (maze_point){at.x + wave->dx, at.y, 0};
            if (!leads_back(waves, side, at, next, round))
                next = (maze_point){at.x, at.y + wave->dy, 0};
        }
        assert(leads_back(waves, side, at, next, round));
        if (side == START_SIDE)
            ways[steps - 1 - step] = (uint8_t)way_to_neighbour(next, at);
        else
            ways[step] = (uint8_t)way_to_neighbour(at, next);
        at = next;
    }
    assert(round == 0 && steps_apart(at, wave->origin) == 0);
    path->ways.count += steps;
    return true;
}

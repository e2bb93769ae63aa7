#include "solvers/ping/narrow/corridors.h"

/* False if the walker has a choice, or nowhere to go. */
static inline bool take_step(struct corridor_walker *walker, const struct passages *passages,
                             uint8_t **ways) {
    const struct corridor_step *step = walker_step(walker, passages);
    if (step)
        *(*ways)++ = step->way;
    return step;
}

bool corridors_follow(const struct rooms *rooms, node_id ends[2], struct path *head, struct path *tail) {
    enum { STRETCH = 1024 };
    const struct passages own =
        rooms->passages; /* a copy, which the compiler knows that no store of a way can change */
    struct corridor_walker from_start = {ends[0], ALL_EXITS};
    struct corridor_walker from_goal = {ends[1], ALL_EXITS};
    for (bool is_moving = true; is_moving;) {
        if (!LIST_RESERVE(head->pool, &head->ways, head->ways.count + STRETCH) ||
            !LIST_RESERVE(tail->pool, &tail->ways, tail->ways.count + STRETCH))
            return false;
        uint8_t *forth = head->ways.items + head->ways.count;
        uint8_t *back = tail->ways.items + tail->ways.count;
        /* Each step waits on the last, so two walks side by side take no longer than one. */
        for (size_t i = 0; i < STRETCH && is_moving; i++) {
            is_moving = from_start.at != from_goal.at && take_step(&from_start, &own, &forth);
            if (from_start.at != from_goal.at && take_step(&from_goal, &own, &back))
                is_moving = true;
            walker_look_ahead(i % 2 ? from_start : from_goal, &own);
        }
        head->ways.count = (size_t)(forth - head->ways.items);
        tail->ways.count = (size_t)(back - tail->ways.items);
    }
    ends[0] = from_start.at;
    ends[1] = from_goal.at;
    return true;
}

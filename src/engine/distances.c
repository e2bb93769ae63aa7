#include "engine/measure/measure.h"

#include "engine/layers.h"
#include "engine/replay.h"

struct measuring {
    const struct distances *distances;
    const struct rules *rules;
    uint64_t explored; /* no path so far has more steps */
};

/* With turn costs a cell is explored once for each heading, and the first is the cheapest. */
static void note_cost(void *context, maze_event event, maze_point at, double value) {
    struct measuring *measuring = context;
    const struct distances *distances = measuring->distances;
    const node_id node = grid_node(distances->grid, at);
    if (event != MAZE_EVENT_EXPLORED || is_over_limit(measuring->rules, value, measuring->explored++) ||
        bit_at(distances->is_reached, node))
        return;
    set_bit(distances->is_reached, node);
    distances->costs[rank_of(&distances->open, node)] = value;
}

static bool count_steps(struct distances *distances, struct pool *pool, const struct problem *problem) {
    struct layers layers;
    distances->step_cost = problem->space->cheapest;
    distances->steps = pool_alloc(pool, distances->open.count, sizeof *distances->steps);
    if (!distances->steps || !layers_begin(&layers, pool, problem, false))
        return false;
    distances->is_reached = layers.is_done;
    while (layers.cells.count) {
        for (size_t i = 0; i < layers.cells.count; i++)
            distances->steps[rank_of(&distances->open, layers.cells.items[i].node)] = layers.steps;
        if (!layers_advance(&layers))
            return false;
    }
    return true;
}

bool distances_measure(struct distances *distances, struct pool *pool, const maze_search *search,
                       const maze *m) {
    *distances = (struct distances){.grid = &m->grid};
    struct problem problem;
    if (!flood_problem(search, m, pool, &problem) || !ranks_create(&distances->open, pool, m->grid.nodes))
        return false;
    for (size_t i = 0; i < distances->open.word_count; i++)
        distances->open.words[i] = load_word(m->grid.bits + 8 * i);
    ranks_count(&distances->open);
    const struct rules *rules = search ? &search->options.rules : &(const struct rules){0};
    if (space_has_layers(problem.space) && rules->turn_cost == 0 && !rules->has_max_cost)
        return count_steps(distances, pool, &problem);

    distances->costs = pool_alloc(pool, distances->open.count, sizeof *distances->costs);
    distances->is_reached = grid_new_bitmap(&m->grid, pool);
    struct measuring measuring = {distances, rules, 0};
    const struct observer observer = {note_cost, &measuring, .skips_frontier = true};
    struct result result;
    return distances->costs && distances->is_reached && explore(search, m, &problem, observer, pool, &result);
}

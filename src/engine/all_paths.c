#include "engine/all_paths.h"

#include "engine/errands/planner.h"

/* A plain problem is an itinerary with no errands, so the planner serves for both. */
static bool mark_cells(maze_search *search, struct result *result, struct pool *scratch, uint8_t *cells) {
    struct atlas *atlas = pool_zeroed(scratch, 1, sizeof *atlas);
    /* The path may not be the cheapest, but none that is dearer can be. */
    const struct terms terms = {search->options.rules.turn_cost, search->options.rules.facing,
                                with_slack(result->cost), .wants_ties = true};
    return atlas && atlas_make(atlas, scratch, &search->maze->puzzle, &result->problem, terms) &&
           plan_every_route(atlas) && atlas_mark_roads(atlas, cells);
}

bool find_all_paths(maze_search *search, struct result *result) {
    struct pool scratch = {.error = &search->error};
    const size_t words = search->space.nodes / 64 + 1;
    uint8_t *cells = pool_zeroed(&scratch, words, sizeof(uint64_t));
    bool succeeded = cells && mark_cells(search, result, &scratch, cells);
    for (size_t i = 0; i < words && succeeded; i++)
        for (uint64_t word = load_word(cells + 8 * i); word && succeeded; word &= word - 1)
            succeeded = LIST_PUSH(&search->pool, &result->cheapest, (node_id)(64 * i + lowest_bit(word)));
    pool_release_all(&scratch);
    return succeeded;
}

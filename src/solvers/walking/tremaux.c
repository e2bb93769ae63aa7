/* Trémaux's method: mark each passage as you walk it. If a new passage leads to a place that has marks, turn
 * back. Otherwise take a passage with no mark, or else the one with one. None is taken a third time. */
#include "solvers/table.h"
#include "solvers/walking/walker.h"

/* The byte of a cell has a bit for each side whose passage has one mark or more, and above those a bit for
 * each that has two. */
enum { SECOND_MARKS = 4 };

struct tremaux {
    struct walker walker;
    LIST(uint8_t) marks;
};

static void add_mark(uint8_t *marks, way_id side) {
    assert(!(*marks >> SECOND_MARKS >> side & 1));
    *marks |= (uint8_t)(1U << (*marks >> side & 1 ? SECOND_MARKS + side : side));
}

static bool take_passage(struct walker *walker, uint8_t *marks, way_id way) {
    add_mark(&marks[walker->at], way);
    add_mark(&marks[walker->at + walker->problem->space->offsets[way]], opposite(way));
    return walker_step(walker, way);
}

static bool walk(struct walker *walker) {
    struct tremaux *tremaux = walker->run->scratch;
    const struct space *space = walker->problem->space;
    if (!LIST_RESERVE(walker->run->pool, &tremaux->marks, space->nodes))
        return false;
    uint8_t *marks = memset(tremaux->marks.items, 0, space->nodes);
    walker->shows_erasure = false; /* it is its second marks that show what it has given up */
    while (!walker_has_arrived(walker)) {
        const uint32_t unmarked = walker_look(walker) & ~(uint32_t)marks[walker->at];
        const uint32_t marked_once = walker_look(walker) & ~((uint32_t)marks[walker->at] >> SECOND_MARKS);
        if (!marked_once)
            return true;
        if (!unmarked)
            walker_report(walker, MAZE_EVENT_ABANDONED, walker->at);
        const way_id way = lowest_bit(unmarked ? unmarked : marked_once);
        const bool must_turn_back = unmarked && marks[walker->at + space->offsets[way]];
        if (!take_passage(walker, marks, way) ||
            (must_turn_back && !take_passage(walker, marks, opposite(way))))
            return false;
    }
    return true;
}

static bool solve(const struct problem *problem, const struct solver_run *run, struct result *result) {
    return walker_solve(problem, run, result, walk, MAZE_NO_PATH);
}

const struct solver tremaux_solver = {
    .choice = {"tremaux", .summary = "walks, and marks each passage that it takes", .alias = "trémaux",
               .traits = TRAIT(TEACHING)},
    .exactness = NEVER_EXACT,
    .scratch_size = sizeof(struct tremaux),
    .solve = solve,
    .work_per_expansion = WORK_PER_TREMAUX_STEP,
    .objection = walker_objection,
};

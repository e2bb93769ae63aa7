/* Chooses the ends that are neither marked nor given. Each candidate has clues, and the first rule whose
 * clues single out just as many candidates as there are missing ends wins. The choice is then put in order,
 * and checked for what would make it doubtful. */
#include "read/ends/pipeline.h"

/* The rules, from the most trusted to the least. docs/solving-pictures.md lists them for users. */
static const struct end_rule {
    unsigned clues;  /* a candidate counts if it has any of these */
    bool needs_pair; /* exactly two candidates must count, including any that a given end has taken */
} RULES[] = {
    {CLUE_MARK, true},
    {CLUE_MARK | CLUE_POINTER, true},
    {CLUE_OPENING, false},
    {CLUE_OPENING | CLUE_MARK, false},
    {CLUE_OPENING | CLUE_MARK | CLUE_CENTRE, false},
    {CLUE_OPENING | CLUE_MARK | CLUE_SHAPE, false},
    {CLUE_CORNER, true},
};

struct candidate *candidates_add(struct candidates *candidates, struct candidate candidate) {
    assert(candidates->count < MOST_CANDIDATES);
    candidates->items[candidates->count] = candidate;
    return &candidates->items[candidates->count++];
}

void candidates_begin(struct candidates *candidates, const struct outline *outline, int32_t reach) {
    candidates->count = 0;
    if (outline->is_by_discs && !outline->is_walled) /* what the discs found are gaps between obstacles */
        return;
    for (size_t i = 0; i < MIN(outline->opening_count, OUTLINE_OPENINGS); i++) {
        const maze_point at = outline->openings[i].middle;
        candidates_add(candidates, (struct candidate){at, CLUE_OPENING, .box = box_grown(box_at(at), reach)});
    }
}

size_t candidates_count(const struct candidates *candidates, unsigned clues) {
    size_t count = 0;
    for (size_t i = 0; i < candidates->count; i++)
        count += (candidates->items[i].clues & clues) != 0;
    return count;
}

bool are_customary(const struct candidate *a, const struct candidate *b) {
    const bool are_signal_spots = a->is_spot && b->is_spot && a->color != NO_SIGNAL && b->color != NO_SIGNAL;
    return are_signal_spots && (a->color == RED_SIGNAL) != (b->color == RED_SIGNAL);
}

/* Of two ends, the one that comes earlier in this list is the start. Green means the start and red the goal.
 * Without those colours, the route leads inward from an opening. Two of a kind keep the order of the
 * candidates. */
enum end_order { GREEN_END, OPENING_END, OPENING_WITH_RED_POINTER, INNER_END, RED_MARK };

static enum end_order order_of(const struct candidate *candidate) {
    if (candidate->color == GREEN_SIGNAL)
        return GREEN_END;
    if (candidate->color != RED_SIGNAL)
        return candidate->clues & CLUE_OPENING ? OPENING_END : INNER_END;
    return candidate->clues & CLUE_MARK ? RED_MARK : OPENING_WITH_RED_POINTER;
}

static enum choice_doubt doubt_about(const struct candidates *candidates, const struct chosen_ends *chosen) {
    const struct candidate *first = chosen->items[0];
    const struct candidate *last = chosen->items[chosen->count - 1];
    bool has_spare_opening = false;
    for (const struct candidate *candidate = candidates->items; candidate != LIST_END(candidates);
         candidate++) {
        const bool is_chosen = candidate == first || candidate == last;
        const bool is_spare = !is_chosen && !candidate->is_taken;
        if (is_chosen && candidate->is_astray)
            return DOUBT_ASTRAY;
        if (is_chosen && candidate->clues == CLUE_SHAPE && !candidate->is_dot)
            return DOUBT_SHAPES;
        if (is_spare && candidate->clues & CLUE_MARK)
            return DOUBT_OTHER_MARKS;
        has_spare_opening |= is_spare && candidate->clues & CLUE_OPENING;
    }
    /* In a maze that has a way in and a way out, marks may well be prizes, obstacles or decoration. Only the
     * customary pair is trusted over the two openings. */
    const bool passes_over_way_out = has_spare_opening && candidates_count(candidates, CLUE_OPENING) == 2;
    return passes_over_way_out && chosen->count == 2 && !are_customary(first, last) ? DOUBT_OTHER_OPENINGS
                                                                                    : NO_DOUBT;
}

struct chosen_ends candidates_choose(const struct candidates *candidates, size_t missing) {
    assert(missing == 1 || missing == 2);
    for (const struct end_rule *rule = RULES; rule < RULES + COUNT_OF(RULES); rule++) {
        struct chosen_ends chosen = {0};
        for (const struct candidate *candidate = candidates->items; candidate != LIST_END(candidates);
             candidate++)
            if (candidate->clues & rule->clues && !candidate->is_taken && chosen.count++ < missing)
                chosen.items[chosen.count - 1] = candidate;
        if (chosen.count != missing || (rule->needs_pair && candidates_count(candidates, rule->clues) != 2))
            continue;
        if (missing == 2 && order_of(chosen.items[1]) < order_of(chosen.items[0]))
            chosen = (struct chosen_ends){2, {chosen.items[1], chosen.items[0]}, NO_DOUBT};
        chosen.doubt = doubt_about(candidates, &chosen);
        return chosen;
    }
    return (struct chosen_ends){0};
}

/* Chooses the ends that are neither marked nor given. Each clue has a weight, and so has each pair of
 * candidates. The heaviest pair are the ends, if they outweigh every other pair by at least 1. */
#include "read/ends/pipeline.h"

#include <math.h>

/* docs/how-pictures-are-read.md lists these for users. A coloured mark is a little heavier than an opening,
 * so that in a maze with two openings a single mark leaves the choice in doubt. */
static const struct {
    double weight;
    unsigned clue;
} CLUES[] = {{2.25, CLUE_MARK}, {2, CLUE_OPENING}, {2, CLUE_FIGURE}, {0.75, CLUE_POINTER}, {1, CLUE_DOT},
             {1, CLUE_PORCH},   {1, CLUE_CENTRE},  {1, CLUE_CORNER}, {0.25, CLUE_SCRAP}};

double candidate_weight(const struct candidate *candidate) {
    double weight = 0;
    for (size_t i = 0; i < COUNT_OF(CLUES); i++)
        weight += candidate->clues & CLUES[i].clue ? CLUES[i].weight : 0;
    return weight;
}

void candidates_add(struct candidates *candidates, struct candidate candidate) {
    if (candidates->count < MOST_CANDIDATES) {
        candidates->items[candidates->count++] = candidate;
        return;
    }
    struct candidate *lightest = &candidate;
    for (struct candidate *other = candidates->items; other != LIST_END(candidates); other++)
        lightest = candidate_weight(other) < candidate_weight(lightest) && !(other->clues & CLUE_OPENING)
                       ? other
                       : lightest;
    *lightest = candidate;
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
    return a->color != NO_SIGNAL && b->color != NO_SIGNAL &&
           (a->color == RED_SIGNAL) != (b->color == RED_SIGNAL);
}

/* If just two candidates have one of these clues, that is itself a sign that they are the ends. */
static bool are_only_two(const struct candidates *candidates, const struct candidate *a,
                         const struct candidate *b, unsigned clues) {
    return a->clues & clues && b->clues & clues && candidates_count(candidates, clues) == 2;
}

/* What two candidates weigh as a pair, beyond their own weights. */
static double weight_together(const struct candidates *candidates, const struct candidate *a,
                              const struct candidate *b) {
    const bool are_signals = a->color != NO_SIGNAL && b->color != NO_SIGNAL && a->color != b->color;
    const bool are_green_and_red = are_signals && a->color != BLUE_SIGNAL && b->color != BLUE_SIGNAL;
    const bool are_both_shown = are_only_two(candidates, a, b, CLUE_MARK) ||
                                are_only_two(candidates, a, b, CLUE_FIGURE) ||
                                are_only_two(candidates, a, b, CLUE_MARK | CLUE_FIGURE);
    return are_signals + are_green_and_red + are_both_shown + are_only_two(candidates, a, b, CLUE_OPENING) +
           are_only_two(candidates, a, b, CLUE_POINTER);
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

/* The heaviest choice so far, and the weight of the next. */
struct contest {
    struct chosen_ends best;
    double most, second;
};

static void enter(struct contest *contest, struct chosen_ends choice, double weight) {
    contest->second = fmax(contest->second, fmin(weight, contest->most));
    contest->best = weight > contest->most ? choice : contest->best;
    contest->most = fmax(contest->most, weight);
}

struct chosen_ends candidates_choose(const struct candidates *candidates, size_t missing) {
    assert(missing == 1 || missing == 2);
    struct contest contest = {0};
    for (const struct candidate *a = candidates->items; a != LIST_END(candidates); a++) {
        if (a->is_taken)
            continue;
        double with_given = 0;
        for (const struct candidate *b = candidates->items; b != LIST_END(candidates); b++) {
            const double together = weight_together(candidates, a, b);
            with_given = fmax(with_given, b->is_taken ? together : 0);
            if (missing == 2 && b > a && !b->is_taken)
                enter(&contest,
                      order_of(b) < order_of(a) ? (struct chosen_ends){2, .items = {b, a}}
                                                : (struct chosen_ends){2, .items = {a, b}},
                      candidate_weight(a) + candidate_weight(b) + together);
        }
        if (missing == 1)
            enter(&contest, (struct chosen_ends){1, .items = {a}}, candidate_weight(a) + with_given);
        else /* The other end may be one that was not seen at all. */
            contest.second = fmax(contest.second, candidate_weight(a));
    }
    contest.best.is_clear = contest.most >= contest.second + 1;
    return contest.best;
}

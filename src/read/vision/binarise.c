/* Tells wall from floor, by trying several ways and keeping the one that makes the best maze.
 *
 * The ways differ in polarity and in how they allow for the light. Within a way, the threshold is chosen by
 * the score of the walls alone. Each way that may win is then read to the end, and its score also counts its
 * outline and its ends. Scores are logarithms, so a handicap of 0.7 is made up by a maze that is twice as
 * large. */
#include "read/vision/analysis.h"

#include <math.h>

enum { NARROWEST_DRAWN_PASSAGE = 3 }; /* pixels; where the passages are narrower, a pixel is a cell */

int32_t reach_into_wall(const struct binarisation *binary) {
    enum {
        FEW_PIXELS = 3,          /* by which a click may miss */
        REACHES_IN_A_PASSAGE = 4 /* so that a point is not carried far into a passage that was not meant */
    };
    const int32_t passage = binary->walls.passage;
    return binary->outline.is_walled && passage >= NARROWEST_DRAWN_PASSAGE
               ? MAX(FEW_PIXELS, passage / REACHES_IN_A_PASSAGE)
               : 0;
}

static struct mask wall_pixels(const struct source_image *source, const struct binarisation *binary) {
    if (binary->share != PLAIN_RULE)
        return ink_beyond(source->pool, &binary->ink, binary->share);
    return (binary->walls_are_light ? mask_copy : mask_complement)(source->pool, source->light);
}

bool binarise_plainly(struct binarisation *binary, const struct source_image *source) {
    binary->share = PLAIN_RULE;
    binary->seam_radius = 0;
    binary->pixels = wall_pixels(source, binary);
    return binary->pixels.bits != NULL;
}

/* The walls of one way. */

/* How a way allows for the light. Each but the first measures ink, and takes anything that is broader than
 * some part of the picture for a shadow or a table. */
enum lighting { EVEN_LIGHT, BROAD_SHADOWS, NARROW_SHADOWS, LIGHTINGS };

static bool measure_ink(struct binarisation *binary, const struct source_image *source,
                        enum lighting lighting) {
    /* The walls of a maze of two cells by two are a fifth of its side. Most walls are under a 24th. */
    static const int32_t PARTS[] = {[BROAD_SHADOWS] = 5, [NARROW_SHADOWS] = 24};
    enum { LEAST_SIDE = 240 }; /* pixels; a smaller picture may be just a few cells with thick walls */
    const struct grid *grid = source->light.grid;
    return ink_measure(&binary->ink, source->pool, source->image, grid, binary->walls_are_light,
                       MAX(MAX(grid->width, grid->height), LEAST_SIDE) / PARTS[lighting]);
}

static bool close_seams(struct pool *pool, struct binarisation *binary) {
    const struct mask roomy = room_for_disc(pool, binary->pixels, binary->seam_radius);
    mask_release(pool, binary->pixels);
    binary->pixels = roomy;
    if (roomy.bits)
        mask_invert(roomy);
    return roomy.bits != NULL;
}

/* Studies the walls of a trial, which replaces the best so far if it scores more. The ink is not released,
 * since the trials of a way share it. */
static bool try_walls(const struct source_image *source, struct binarisation *best, struct binarisation trial,
                      double handicap) {
    struct pool *pool = source->pool;
    trial.pixels = wall_pixels(source, &trial);
    if (!trial.pixels.bits || (trial.seam_radius && !close_seams(pool, &trial)))
        return false;
    const struct mask unmarked = mask_copy(pool, trial.pixels);
    if (!unmarked.bits)
        return false;
    mask_remove(unmarked, source->paint.blobs);
    if (!walls_study(&trial.walls, pool, unmarked))
        return false;
    mask_release(pool, unmarked);
    trial.score = trial.walls.score - handicap;
    const bool is_better = !best->pixels.bits || trial.score > best->score;
    struct binarisation *loser = is_better ? best : &trial;
    mask_release(pool, loser->pixels);
    walls_release(&loser->walls, pool);
    if (is_better)
        *best = trial;
    return true;
}

/* The radius of a disc that is too wide for the seams between tiles. Either the passages that were found are
 * real, or they are far narrower than the walls, and are the seams themselves. */
static int32_t seam_radius_of(const struct walls *walls) {
    return walls->thickness > (double)MOST_ELONGATED * walls->passage
               ? walls->passage
               : walls->passage / CRACK_RADII_IN_A_PASSAGE;
}

/* What is unusual must make a clearly better maze to be believed. */
static double handicap_of(const struct source_image *source, bool walls_are_light, enum lighting lighting) {
    static const double UNUSUAL = 0.3;
    static const double TIE = 0.02; /* the plain rule keeps the walls just as they were drawn */
    const bool has_pale_walls = lighting != EVEN_LIGHT && source->paint.is_crisp;
    return UNUSUAL * (2 * walls_are_light + has_pale_walls) + (lighting == EVEN_LIGHT ? 0 : TIE);
}

static bool choose_walls(struct binarisation *best, const struct source_image *source, bool walls_are_light,
                         enum lighting lighting) {
    static const double SEAMS_HANDICAP = 0.5; /* closing them must leave under a quarter of the flaws */
    const double handicap = handicap_of(source, walls_are_light, lighting);
    struct binarisation trial = *best = (struct binarisation){.walls_are_light = walls_are_light};
    if (lighting == EVEN_LIGHT ? !try_walls(source, best, trial, handicap)
                               : !measure_ink(&trial, source, lighting))
        return false;
    /* An earlier trial wins a tie. So the darkest share, which is the likeliest to leak, comes last. */
    for (size_t i = 1; i <= INK_SHARE_COUNT && lighting != EVEN_LIGHT; i++) {
        trial.share = INK_SHARES[i % INK_SHARE_COUNT];
        if (!try_walls(source, best, trial, handicap))
            return false;
    }
    trial = *best;
    trial.seam_radius = source->has_fixed_threshold ? 0 : seam_radius_of(&best->walls);
    return trial.seam_radius == 0 || try_walls(source, best, trial, handicap + SEAMS_HANDICAP);
}

/* Whole readings. */

/* A reading gains this if its ends are clear, or were typed on its floor. It loses half as much if its floor
 * is in parts. */
static const double ENDS_BONUS = 0.8;

/* It gains twice as much if it would have found both typed ends by itself. */
static double most_bonus(const struct analysis *analysis) {
    return are_both_ends_typed(analysis) ? 2 * ENDS_BONUS : ENDS_BONUS;
}

static bool finish_reading(const struct analysis *analysis, struct binarisation *binary) {
    const struct source_image *source = &analysis->source;
    const struct outline *outline = &binary->outline;
    if (!outline_find(&binary->outline, source->pool, &binary->walls) ||
        !marks_find(&binary->marks, source->pool, source->image, &source->paint, binary->pixels,
                    &binary->walls, outline, has_end_on_ink(analysis, binary)) ||
        !candidates_list(analysis, binary))
        return false;
    if (!outline->is_walled) {
        binary->score = -(double)INFINITY;
        return true;
    }
    /* The floor that the outline leaves out was no part of the maze. If it takes in more than the passages,
     * that may be a room or a margin, and counts half as much. */
    const double excess = log((double)mask_count(outline->floor) / binary->walls.floor_area);
    const double loss = fmin(excess, -excess / 2);
    binary->log_cells = walls_likeness(&binary->walls, outline->floor_box) + excess -
                        handicap_of(source, binary->walls_are_light, EVEN_LIGHT);
    if (!outline->is_whole)
        binary->bonus = -ENDS_BONUS / 2;
    else if (shows_ends(analysis, binary))
        binary->bonus = has_unexplained_end(analysis, binary) ? ENDS_BONUS : most_bonus(analysis);
    binary->score += loss + binary->bonus;
    return true;
}

static void release_reading(struct pool *pool, struct binarisation *binary) {
    pool_release(pool, binary->ink.levels);
    mask_release(pool, binary->pixels);
    walls_release(&binary->walls, pool);
    outline_release(&binary->outline, pool);
    components_release(&binary->floor, pool);
    pool_release(pool, binary->marks.items);
}

/* Whether `a` has an opening in a place where `b` has the maze's outer wall. */
static bool has_opening_in_wall(const struct binarisation *a, const struct binarisation *b) {
    const int32_t cell = cell_pitch(&a->walls);
    /* If `b` takes in a frame or a table too, its outer wall is elsewhere, and a wall must lie on the opening
     * itself. */
    const bool has_same_outline = box_holds(box_grown(a->outline.box, cell / 4), b->outline.box);
    for (size_t i = 0; i < a->outline.opening_count; i++) {
        const struct outline_opening opening = a->outline.openings[i];
        if (b->outline.opening_count) {
            const struct outline_opening other =
                b->outline.openings[nearest_opening(&b->outline, opening.middle)];
            if (other.is_wide == opening.is_wide &&
                box_holds(box_grown(box_at(opening.middle), cell), box_at(other.middle)))
                continue;
        }
        maze_point nearest;
        if ((has_same_outline ||
             nearest_chosen_pixel(&b->walls.components, opening.middle, 1 + cell / 4, &nearest)) &&
            nearest_chosen_pixel(&b->floor, opening.middle, cell, &nearest))
            return true;
    }
    return false;
}

/* Whether `a` has an opening in a place that `b` takes for no part of the maze. */
static bool has_opening_astray(const struct binarisation *a, const struct binarisation *b) {
    for (size_t i = 0; i < a->outline.opening_count; i++) {
        maze_point nearest;
        if (!nearest_chosen_pixel(&b->floor, a->outline.openings[i].middle, 2 * cell_pitch(&a->walls),
                                  &nearest))
            return true;
    }
    return false;
}

/* Whether `a` has an end that is far from both of those of `b`. */
static bool has_other_end(const struct binarisation *a, const struct binarisation *b) {
    const struct chosen_ends ours = candidates_choose(&a->candidates, 2);
    const struct chosen_ends theirs = candidates_choose(&b->candidates, 2);
    for (size_t i = 0; i < ours.count && theirs.count; i++)
        if (are_apart(&b->walls, ours.items[i]->at, theirs.items[0]->at) &&
            are_apart(&b->walls, ours.items[i]->at, theirs.items[1]->at))
            return true;
    return false;
}

static double walls_score(const struct binarisation *binary) {
    return binary->score - binary->bonus;
}

static bool is_close(const struct binarisation *loser, const struct binarisation *winner) {
    return loser->score + ENDS_BONUS / 2 > winner->score;
}

/* Two readings are too close to call if each has clear ends, and those differ. And since a reading may win by
 * its ends only because its walls leak, walls that are as good must agree with it about the openings. */
static bool casts_doubt(const struct binarisation *loser, const struct binarisation *winner) {
    static const double CHANCE = 0.05; /* where the soundings happen to fall moves a score this much */
    if (!loser->outline.is_whole || !winner->outline.is_whole)
        return false;
    if (loser->bonus > 0 && winner->bonus > 0 && is_close(loser, winner) && has_other_end(loser, winner))
        return true;
    return loser->walls_are_light == winner->walls_are_light &&
           walls_score(loser) + CHANCE > walls_score(winner) &&
           (has_opening_astray(winner, loser) || has_opening_in_wall(winner, loser) ||
            has_opening_in_wall(loser, winner));
}

/* Keeps the better of this way and the best so far. The walls of a close loser are kept too, as they may show
 * a leak. */
static bool try_way(struct analysis *analysis, bool walls_are_light, enum lighting lighting) {
    struct binarisation *best = &analysis->binary;
    struct binarisation rival;
    if (!choose_walls(&rival, &analysis->source, walls_are_light, lighting))
        return false;
    const bool is_first = !best->pixels.bits;
    const bool may_win = is_first || (rival.score + most_bonus(analysis) > best->score &&
                                      rival.walls.passage >= NARROWEST_DRAWN_PASSAGE);
    if (may_win && !finish_reading(analysis, &rival))
        return false;
    const bool wins = is_first || (may_win && rival.score > best->score);
    struct binarisation loser = wins ? *best : rival;
    *best = wins ? rival : *best;
    best->outline.is_unsure |= casts_doubt(&loser, best);
    const bool has_close_walls = walls_score(&loser) + ENDS_BONUS / 4 > walls_score(best);
    if (!is_first && loser.walls_are_light == best->walls_are_light &&
        (is_close(&loser, best) || has_close_walls)) {
        mask_release(analysis->source.pool, analysis->rival_walls);
        analysis->rival_walls = loser.pixels;
        loser.pixels.bits = NULL;
    } else if (wins) {
        mask_release(analysis->source.pool, analysis->rival_walls);
        analysis->rival_walls.bits = NULL;
    }
    release_reading(analysis->source.pool, &loser);
    return true;
}

/* Whether each pixel is a cell of the maze. Such a picture has no noise to clean, and so many runs of pixels
 * that analysing it would be slow. */
static bool is_pixel_a_cell(const struct source_image *source) {
    enum {
        PIXELS_A_RUN = 10,   /* such a maze has a run for every 4 pixels; a drawing has far fewer */
        LEAST_RUNS = 1 << 12 /* a picture with fewer runs is quick to analyse anyway */
    };
    const struct grid *grid = source->light.grid;
    const uint64_t runs = source->paint.is_crisp ? mask_count_runs(source->light) : 0;
    return runs >= LEAST_RUNS && runs * PIXELS_A_RUN > (uint64_t)grid->width * (uint64_t)grid->height;
}

static bool is_too_thin(const struct grid *grid) {
    enum { NARROWEST_MAZE = 5 }; /* pixels: a wall between two passages, within an outer wall */
    return MIN(grid->width, grid->height) < NARROWEST_MAZE;
}

bool binarisation_choose(struct analysis *analysis) {
    const struct source_image *source = &analysis->source;
    struct binarisation *binary = &analysis->binary;
    const bool is_inverted = analysis->reading->options->is_inverted;
    binary->walls_are_light = is_inverted;
    if (is_pixel_a_cell(source) || is_too_thin(source->light.grid))
        return binarise_plainly(binary, source) && finish_reading(analysis, binary);
    const bool has_one_rule = source->has_fixed_threshold || source->image->is_white;
    const bool has_one_polarity = is_inverted || source->has_fixed_threshold ||
                                  (source->paint.is_crisp && are_requests_light(analysis));
    const enum lighting lightings = has_one_rule ? BROAD_SHADOWS : LIGHTINGS;
    for (enum lighting lighting = EVEN_LIGHT; lighting < lightings; lighting++)
        if (!try_way(analysis, is_inverted, lighting))
            return false;
    for (enum lighting lighting = EVEN_LIGHT; !has_one_polarity && lighting < lightings; lighting++)
        if (!try_way(analysis, true, lighting))
            return false;
    /* The search for leaks needs ink, even if the plain rule has won. */
    return has_one_rule || binary->ink.levels || measure_ink(binary, source, BROAD_SHADOWS);
}

#include "read/vision/view.h"

/* In percent. */
enum {
    NARROWEST_PASSAGE_PER_WALL = 75, /* beside thicker walls, the floor is blotted */
    LEAST_FRONTAGE = 70,             /* of the most that any trial shows */
    RIVAL_FRONTAGE = 90,             /* of the best trial's */
    RIVAL_PIECES = 125,              /* likewise */
    SHADOWED_INK = 110               /* of the palest share's */
};

/* What one threshold makes of the picture. */
struct trial {
    double share;
    uint64_t ink;
    bool is_noisy;     /* it is speckled or blotted, so its frontage means little */
    uint64_t frontage; /* how much wall the largest piece of floor runs along */
    uint64_t pieces;   /* of wall and of floor, less specks */
};

static struct mask wall_pixels(const struct subject *subject, const struct view *view, double share) {
    if (share != PLAIN_RULE)
        return ink_beyond(subject->pool, &view->ink, share);
    return (view->walls_are_light ? mask_copy : mask_complement)(subject->pool, subject->light);
}

static uint64_t count_pieces(const struct pieces *pieces, int32_t least_extent, uint32_t least_area) {
    uint64_t count = 0;
    for (const struct piece *piece = pieces->items; piece != LIST_END(pieces); piece++)
        count += box_extent(piece->box) >= least_extent && piece->area >= least_area;
    return count;
}

static bool try_share(const struct subject *subject, const struct view *view, struct trial *trial) {
    enum { FRONTAGE_PER_SPECK = 40 };
    struct pool *pool = subject->pool;
    const struct mask pixels = wall_pixels(subject, view, trial->share);
    struct walls walls;
    struct pieces floor = {0};
    if (!pixels.bits)
        return false;
    mask_remove(pixels, subject->marks.pixels);
    if (!walls_study(&walls, pool, pixels))
        return false;
    trial->ink = mask_count(pixels);
    mask_invert(pixels);
    if (walls.passage && !pieces_find(&floor, pool, pixels, BY_SIDES))
        return false;
    if (walls.passage) {
        const uint32_t side = (uint32_t)walls.passage / 2;
        trial->frontage = MIN(longest_piece(&floor)->perimeter, walls.perimeter);
        trial->is_noisy = (walls.pieces.count + floor.count) * FRONTAGE_PER_SPECK > trial->frontage ||
                          walls.passage < walls.thickness * NARROWEST_PASSAGE_PER_WALL / 100;
        trial->pieces = count_pieces(&walls.pieces, walls.passage, 0) + count_pieces(&floor, 0, side * side);
    }
    pieces_release(&floor, pool);
    pieces_release(&walls.pieces, pool);
    mask_release(pool, pixels);
    return true;
}

static bool find_walls_and_outline(const struct subject *subject, struct view *view) {
    view->pixels = wall_pixels(subject, view, view->share);
    if (!view->pixels.bits)
        return false;
    const struct mask unmarked = mask_copy(subject->pool, view->pixels);
    if (!unmarked.bits)
        return false;
    mask_remove(unmarked, subject->marks.pixels);
    if (!walls_study(&view->walls, subject->pool, unmarked))
        return false;
    mask_release(subject->pool, unmarked);
    return outline_find(&view->outline, subject->pool, &view->walls);
}

/* Its ink is left, since views share that. */
static void release_view(struct pool *pool, struct view *view) {
    mask_release(pool, view->pixels);
    pieces_release(&view->walls.pieces, pool);
    outline_release(&view->outline, pool);
}

/* A maze is all of a piece: a leak parts the walls, and a blot parts the floor. So the best threshold is the
 * one that leaves fewest pieces, among those that show most of the maze. */
static const struct trial *most_whole(const struct trial *trials, size_t count) {
    uint64_t most_frontage = 0;
    for (size_t i = 0; i < count; i++)
        most_frontage = MAX(most_frontage, trials[i].is_noisy ? 1 : trials[i].frontage);
    const struct trial *best = NULL;
    for (const struct trial *trial = trials; trial < trials + count; trial++)
        if (100 * trial->frontage >= LEAST_FRONTAGE * most_frontage &&
            (!best || trial->pieces < best->pieces))
            best = trial;
    return best ? best : trials;
}

/* A rival has about as few pieces as the best, and has lost no walls. One with just as many pieces as another
 * would show the same. */
static bool is_rival(const struct trial *trials, size_t index, const struct trial *best) {
    enum { FEW_PIECES = 3 };
    const struct trial *trial = &trials[index];
    for (size_t i = 0; i < index; i++)
        if (trials[i].pieces == trial->pieces)
            return false;
    return trial->pieces != best->pieces && trial->pieces <= FEW_PIECES + best->pieces * RIVAL_PIECES / 100 &&
           ((trial->ink > best->ink && trial->share != PLAIN_RULE) ||
            trial->frontage >= best->frontage * RIVAL_FRONTAGE / 100);
}

/* A smudge that bars a gap leaves fewer pieces of wall, so a rival wins if only it shows two gaps. But the
 * smudge may be a faint wall, so a gap that comes and goes is in doubt. */
static bool weigh_rival(const struct subject *subject, struct view *view, double share) {
    struct view rival = {view->walls_are_light, view->ink, .share = share};
    if (!find_walls_and_outline(subject, &rival))
        return false;
    const bool is_better = has_two_clear_gaps(&rival.outline) && !has_two_clear_gaps(&view->outline);
    view->outline.is_unsure |=
        share == PLAIN_RULE && rival.outline.is_whole &&
        (rival.outline.is_unsure || rival.outline.gap_count == view->outline.gap_count + 1);
    rival.outline.is_unsure |= view->outline.is_whole && view->outline.gap_count == 1 &&
                               mask_count(rival.pixels) < mask_count(view->pixels);
    release_view(subject->pool, is_better ? view : &rival);
    if (is_better)
        *view = rival;
    return true;
}

static bool choose_share(const struct subject *subject, struct view *view) {
    enum { SHADOW_PIECES = 3 };
    static const double shares[] = INK_SHARES;
    struct trial trials[1 + COUNT_OF(shares)] = {0};
    if (!ink_measure(&view->ink, subject->pool, subject->image, subject->light.grid, view->walls_are_light))
        return false;
    /* Of two that are as good, the first wins. So the darkest, which is the likeliest to leak, is put last.
     */
    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        trials[i].share = i ? shares[i % COUNT_OF(shares)] : PLAIN_RULE;
        if (!try_share(subject, view, &trials[i]))
            return false;
    }
    /* If the plain rule has more ink than any, it has taken shadows for wall, and they join pieces up. */
    if (trials[0].ink > trials[COUNT_OF(shares) - 1].ink * SHADOWED_INK / 100)
        trials[0].pieces += SHADOW_PIECES;
    const struct trial *best = most_whole(trials, COUNT_OF(trials));
    view->share = best->share;
    if (!find_walls_and_outline(subject, view))
        return false;
    for (size_t i = 0; i < COUNT_OF(trials) && (i == 0 || !has_two_clear_gaps(&view->outline)); i++)
        if (is_rival(trials, i, best) && !weigh_rival(subject, view, trials[i].share))
            return false;
    return true;
}

bool is_pixel_a_cell(const struct subject *subject) {
    enum { PIXELS_A_RUN = 10, LEAST_RUNS = 1 << 12 };
    const struct grid *grid = subject->light.grid;
    const uint64_t runs = subject->marks.is_crisp ? mask_count_runs(subject->light) : 0;
    return runs >= LEAST_RUNS && runs * PIXELS_A_RUN > (uint64_t)grid->width * (uint64_t)grid->height;
}

static uint64_t total_ink_perimeter(const struct view *view) {
    uint64_t perimeter = 0;
    for (size_t i = 0; i < view->walls.pieces.count; i++)
        perimeter += view->walls.pieces.items[i].perimeter;
    return perimeter;
}

/* In a crisp picture, pale colours are floor unless most of the walls would then be missing, or they are
 * lines that complete the maze. The pale view is another only if it has fewer pieces. */
static bool are_pale_colours_wall(const struct view *plain, const struct view *pale) {
    const double most_walls_missing = 1.5;
    if (!plain->outline.is_walled)
        return pale->outline.is_walled &&
               (double)pale->walls.perimeter > most_walls_missing * (double)plain->walls.perimeter;
    const double added_area = (double)mask_count(pale->pixels) - (double)mask_count(plain->pixels);
    const double added_length = ((double)total_ink_perimeter(pale) - (double)total_ink_perimeter(plain)) / 2;
    const bool are_lines = added_area > 0 && added_area < added_length * pale->walls.passage / 2;
    return pale->share != PLAIN_RULE && are_lines && pale->outline.is_whole && pale->outline.is_intricate &&
           pale->outline.gap_count == plain->outline.gap_count;
}

bool view_take(struct view *view, const struct subject *subject, bool walls_are_light) {
    *view = (struct view){.walls_are_light = walls_are_light};
    const bool has_one_rule = subject->is_settled || subject->image->is_white;
    if (!has_one_rule && !subject->marks.is_crisp)
        return choose_share(subject, view);
    if (!find_walls_and_outline(subject, view))
        return false;
    if (has_one_rule || (view->outline.is_walled && (walls_are_light || !subject->has_pale_ink)))
        return true;
    struct view pale = {.walls_are_light = walls_are_light};
    if (!choose_share(subject, &pale))
        return false;
    view->ink = pale.ink;
    if (are_pale_colours_wall(view, &pale))
        *view = pale;
    return true;
}

bool view_make_plain(struct view *view, const struct subject *subject) {
    view->share = PLAIN_RULE;
    view->pixels = wall_pixels(subject, view, PLAIN_RULE);
    return view->pixels.bits != NULL;
}

int32_t reach_into_wall(const struct view *view) {
    enum { NARROWEST_PASSAGE = 3, FEW_PIXELS = 3 };
    const int32_t passage = view->walls.passage;
    return view->outline.is_walled && passage >= NARROWEST_PASSAGE ? MAX(FEW_PIXELS, passage / 4) : 0;
}

/* Tells wall from floor. For one polarity, several thresholds of ink are tried, and the one that leaves the
 * maze most whole wins. Dark walls are tried first, and light walls only if those make a poor maze. */
#include "read/vision/analysis.h"

enum { NARROWEST_DRAWN_PASSAGE = 3 }; /* pixels; where the passages are narrower, a pixel is a cell */

static struct mask wall_pixels(const struct source_image *source, const struct binarisation *binary,
                               double share) {
    if (share != PLAIN_RULE)
        return ink_beyond(source->pool, &binary->ink, share);
    return (binary->walls_are_light ? mask_copy : mask_complement)(source->pool, source->light);
}

static bool find_walls_and_outline(const struct source_image *source, struct binarisation *binary) {
    binary->pixels = wall_pixels(source, binary, binary->share);
    if (!binary->pixels.bits)
        return false;
    const struct mask unmarked = mask_copy(source->pool, binary->pixels);
    if (!unmarked.bits)
        return false;
    mask_remove(unmarked, source->marks.pixels);
    if (!walls_study(&binary->walls, source->pool, unmarked))
        return false;
    mask_release(source->pool, unmarked);
    return outline_find(&binary->outline, source->pool, &binary->walls);
}

/* The ink is not released, since the binarisations of one polarity share it. */
static void release_binarisation(struct pool *pool, struct binarisation *binary) {
    mask_release(pool, binary->pixels);
    components_release(&binary->walls.components, pool);
    outline_release(&binary->outline, pool);
}

bool binarise_plainly(struct binarisation *binary, const struct source_image *source) {
    binary->share = PLAIN_RULE;
    binary->pixels = wall_pixels(source, binary, PLAIN_RULE);
    return binary->pixels.bits != NULL;
}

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

/* Choosing a threshold. */

/* What one threshold makes of the picture. */
struct trial {
    double share;
    uint64_t ink;          /* in pixels */
    uint64_t lined_length; /* the length of wall that borders the largest component of floor */
    bool is_noisy;         /* it is speckled or blotted, so lined_length means little */
    uint64_t components;   /* how many there are of wall and of floor, not counting specks */
};

static uint64_t count_components(const struct mask_components *components, int32_t least_extent,
                                 uint32_t least_area) {
    uint64_t count = 0;
    for (const struct mask_component *component = components->items; component != LIST_END(components);
         component++)
        count += box_extent(component->box) >= least_extent && component->area >= least_area;
    return count;
}

static bool try_share(const struct source_image *source, const struct binarisation *binary,
                      struct trial *trial) {
    enum {
        LEAST_LENGTH_PER_COMPONENT = 40, /* pixels; with shorter components, most are specks */
        /* A pocket of floor is a speck if its area is less than a square of half a passage. */
        POCKETS_ACROSS_A_PASSAGE = 2
    };
    /* A passage narrower than this, in wall thicknesses, shows that the threshold has swollen the walls. */
    static const double NARROWEST_PASSAGE = 0.75;
    struct pool *pool = source->pool;
    const struct mask pixels = wall_pixels(source, binary, trial->share);
    struct walls walls;
    struct mask_components floor = {0};
    if (!pixels.bits)
        return false;
    mask_remove(pixels, source->marks.pixels);
    if (!walls_study(&walls, pool, pixels))
        return false;
    trial->ink = mask_count(pixels);
    mask_invert(pixels);
    if (walls.passage && !components_find(&floor, pool, pixels, BY_SIDES))
        return false;
    if (walls.passage) {
        const uint32_t side = (uint32_t)walls.passage / POCKETS_ACROSS_A_PASSAGE;
        trial->lined_length = MIN(longest_component(&floor)->perimeter, walls.perimeter);
        trial->is_noisy =
            (walls.components.count + floor.count) * LEAST_LENGTH_PER_COMPONENT > trial->lined_length ||
            walls.passage < NARROWEST_PASSAGE * walls.thickness;
        trial->components =
            count_components(&walls.components, walls.passage, 0) + count_components(&floor, 0, side * side);
    }
    components_release(&floor, pool);
    components_release(&walls.components, pool);
    mask_release(pool, pixels);
    return true;
}

/* A leak splits a wall in two, and a blot splits the floor. So the best threshold is the one that leaves the
 * fewest connected components, among those that show most of the maze. The earlier trial wins a tie. */
static const struct trial *most_whole(const struct trial *trials, size_t count) {
    /* A trial with less than this percentage of the greatest lined_length has lost walls or floor. */
    enum { LEAST_LINED_PERCENT = 70 };
    uint64_t longest_lined = 0;
    for (size_t i = 0; i < count; i++)
        longest_lined = MAX(longest_lined, trials[i].is_noisy ? 1 : trials[i].lined_length);
    const struct trial *best = NULL;
    for (const struct trial *trial = trials; trial < trials + count; trial++)
        if (100 * trial->lined_length >= LEAST_LINED_PERCENT * longest_lined &&
            (!best || trial->components < best->components))
            best = trial;
    return best ? best : trials;
}

/* Whether a trial is a rival, whose outline is worth tracing too. A rival has nearly as few components as the
 * best trial, and has lost no walls. */
static bool is_rival(const struct trial *trials, size_t index, const struct trial *best) {
    enum {
        /* A rival may have this percentage of the best trial's components, plus FEW_COMPONENTS. */
        RIVAL_COMPONENTS_PERCENT = 125,
        FEW_COMPONENTS = 3,      /* as many as clearing two openings and a speck adds */
        RIVAL_LINED_PERCENT = 90 /* of the best trial's lined_length; thinner walls lose a little */
    };
    const struct trial *trial = &trials[index];
    /* A trial with just as many components as another would show the same outline. */
    for (size_t i = 0; i < index; i++)
        if (trials[i].components == trial->components)
            return false;
    const bool is_nearly_as_whole =
        trial->components <= FEW_COMPONENTS + best->components * RIVAL_COMPONENTS_PERCENT / 100;
    const bool is_paler = trial->ink > best->ink && trial->share != PLAIN_RULE;
    const bool keeps_walls =
        is_paler || trial->lined_length >= best->lined_length * RIVAL_LINED_PERCENT / 100;
    return trial->components != best->components && is_nearly_as_whole && keeps_walls;
}

/* A smudge across an opening joins two walls, which makes the threshold that keeps the smudge look best. So a
 * rival replaces the best binarisation if only the rival shows two clear openings. But the smudge may really
 * be a faint wall, so an outline is marked unsure if an opening shows at one threshold and not at the
 * other. */
static bool weigh_rival(const struct source_image *source, struct binarisation *binary, double share) {
    struct binarisation rival = {binary->walls_are_light, binary->ink, .share = share};
    if (!find_walls_and_outline(source, &rival))
        return false;
    const bool is_better =
        has_two_clear_openings(&rival.outline) && !has_two_clear_openings(&binary->outline);
    binary->outline.is_unsure |=
        share == PLAIN_RULE && rival.outline.is_whole &&
        (rival.outline.is_unsure || rival.outline.opening_count == binary->outline.opening_count + 1);
    rival.outline.is_unsure |= binary->outline.is_whole && binary->outline.opening_count == 1 &&
                               mask_count(rival.pixels) < mask_count(binary->pixels);
    release_binarisation(source->pool, is_better ? binary : &rival);
    if (is_better)
        *binary = rival;
    return true;
}

static bool choose_share(const struct source_image *source, struct binarisation *binary) {
    enum {
        SHADOWED_INK_PERCENT = 110, /* of the palest share's ink, which normally is the most */
        SHADOW_COMPONENTS = 3       /* a penalty: about as many components as a shadow merges */
    };
    struct trial trials[1 + INK_SHARE_COUNT] = {0};
    if (!ink_measure(&binary->ink, source->pool, source->image, source->light.grid, binary->walls_are_light))
        return false;
    /* An earlier trial wins a tie. So the plain rule comes first, and the darkest share, which is the
     * likeliest to leak, comes last. */
    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        trials[i].share = i ? INK_SHARES[i % INK_SHARE_COUNT] : PLAIN_RULE;
        if (!try_share(source, binary, &trials[i]))
            return false;
    }
    /* If the plain rule finds more ink than even the palest share, it has taken shadows for wall. Shadows
     * merge components, so its low count is penalised. */
    if (trials[0].ink > trials[INK_SHARE_COUNT - 1].ink * SHADOWED_INK_PERCENT / 100)
        trials[0].components += SHADOW_COMPONENTS;
    const struct trial *best = most_whole(trials, COUNT_OF(trials));
    binary->share = best->share;
    if (!find_walls_and_outline(source, binary))
        return false;
    /* The search ends at two clear openings. But the plain rule, which is trial 0, is considered even then,
     * since it can show those openings to be unsure. */
    for (size_t i = 0; i < COUNT_OF(trials) && (i == 0 || !has_two_clear_openings(&binary->outline)); i++)
        if (is_rival(trials, i, best) && !weigh_rival(source, binary, trials[i].share))
            return false;
    return true;
}

/* The pale colours of a crisp picture. */

static uint64_t total_ink_perimeter(const struct binarisation *binary) {
    uint64_t perimeter = 0;
    for (size_t i = 0; i < binary->walls.components.count; i++)
        perimeter += binary->walls.components.items[i].perimeter;
    return perimeter;
}

/* Pale colours are floor unless most of the walls would then be missing, or they are lines that complete the
 * maze. */
static bool are_pale_colors_wall(const struct binarisation *plain, const struct binarisation *pale) {
    /* Pale walls make the walls this many times as long, which a pale decoration does not. */
    static const double MANY_MORE_WALLS = 1.5;
    static const double LINES_IN_A_PASSAGE = 2; /* a broader band of colour is a kind of floor */
    if (!plain->outline.is_walled)
        return pale->outline.is_walled &&
               (double)pale->walls.perimeter > MANY_MORE_WALLS * (double)plain->walls.perimeter;
    const double added_area = (double)mask_count(pale->pixels) - (double)mask_count(plain->pixels);
    const double added_length = ((double)total_ink_perimeter(pale) - (double)total_ink_perimeter(plain)) / 2;
    const bool are_lines =
        added_area > 0 && added_area < added_length * pale->walls.passage / LINES_IN_A_PASSAGE;
    return are_lines && pale->outline.is_whole && pale->outline.is_intricate &&
           pale->outline.opening_count == plain->outline.opening_count;
}

/* Finds the best binarisation of one polarity. */
static bool binarise(struct binarisation *binary, const struct source_image *source, bool walls_are_light) {
    *binary = (struct binarisation){.walls_are_light = walls_are_light};
    const bool has_one_rule = source->has_fixed_threshold || source->image->is_white;
    if (!has_one_rule && !source->marks.is_crisp)
        return choose_share(source, binary);
    if (!find_walls_and_outline(source, binary))
        return false;
    if (has_one_rule || (binary->outline.is_walled && (walls_are_light || !source->has_pale_ink)))
        return true;
    struct binarisation pale = {.walls_are_light = walls_are_light};
    if (!choose_share(source, &pale))
        return false;
    binary->ink = pale.ink;
    if (are_pale_colors_wall(binary, &pale))
        *binary = pale;
    return true;
}

/* Choosing a polarity. */

/* How well a binarisation makes a maze of the picture, from worst to best. */
enum fitness { NO_MAZE, WALLED, HAS_ENDS, HAS_TWO_OPENINGS };

static bool is_on_floor(const struct analysis *analysis, const struct binarisation *binary, maze_point at) {
    const struct mark *mark = mark_at(&analysis->source.marks, at);
    maze_point nearest;
    return mark ? mask_has(binary->outline.floor, mark->middle)
                : nearest_in_mask(binary->outline.floor, at, reach_into_wall(binary), &nearest);
}

static enum fitness fitness_of(const struct analysis *analysis, const struct binarisation *binary) {
    const struct outline *outline = &binary->outline;
    const struct marks *marks = &analysis->source.marks;
    if (!outline->is_walled)
        return NO_MAZE;
    if (!outline->is_whole || (binary->walls_are_light && outline->opening_count > 2))
        return WALLED;
    if (outline->opening_count == 2)
        return HAS_TWO_OPENINGS;
    /* An intricate maze with one way in has its other end at the centre. */
    size_t ends = outline->opening_count == 1 && outline->is_intricate ? 2 : 0;
    for (size_t i = 0; i < marks->count; i++)
        ends += is_on_floor(analysis, binary, marks->items[i].middle);
    for (size_t i = 0; i < analysis->requests.count; i++)
        ends += analysis->requests.items[i].is_point &&
                is_on_floor(analysis, binary, analysis->requests.items[i].at);
    return ends >= 2 ? HAS_ENDS : WALLED;
}

/* With the polarity reversed, the walls of a maze look like passages, and in a small maze they may make a
 * good maze by chance. So light walls are believed only if two of these three hold: they are thin, they cover
 * less than half of the picture, and they make an intricate maze with two openings. */
static bool is_believable(const struct analysis *analysis, const struct binarisation *light) {
    static const double THIN_WALLS_IN_A_PASSAGE = 1.2; /* clearly more than the 1 of a maze of blocks */
    const struct grid *grid = analysis->source.light.grid;
    const struct outline *outline = &light->outline;
    const bool are_thin = light->walls.passage > THIN_WALLS_IN_A_PASSAGE * light->walls.thickness;
    const bool are_lesser = 2 * mask_count(light->pixels) < (uint64_t)grid->width * (uint64_t)grid->height;
    const bool are_intricate =
        outline->is_intricate && outline->opening_count == 2 && !outline->has_thin_bars;
    return light->walls.passage >= NARROWEST_DRAWN_PASSAGE && are_thin + are_lesser + are_intricate >= 2;
}

static bool has_thin_lines(const struct binarisation *binary) {
    /* Lines this much thinner than the spaces between them must be the walls, and not the passages. */
    static const double LINES_IN_A_PASSAGE = 2;
    return binary->outline.is_intricate &&
           binary->walls.passage > LINES_IN_A_PASSAGE * binary->walls.thickness;
}

/* Whether the dark walls make so good a maze that light walls need not be tried. */
static bool is_surely_dark(const struct analysis *analysis) {
    const struct binarisation *binary = &analysis->binary;
    return fitness_of(analysis, binary) >= (has_thin_lines(binary) ? HAS_ENDS : HAS_TWO_OPENINGS) ||
           (analysis->source.marks.is_crisp && are_requests_light(analysis));
}

/* Whether each pixel is a cell of the maze. Such a picture has no noise to clean, and so many runs of pixels
 * that analysing it would be slow. */
static bool is_pixel_a_cell(const struct source_image *source) {
    enum {
        PIXELS_A_RUN = 10,   /* such a maze has a run for every 4 pixels; a drawing has far fewer */
        LEAST_RUNS = 1 << 12 /* a picture with fewer runs is quick to analyse anyway */
    };
    const struct grid *grid = source->light.grid;
    const uint64_t runs = source->marks.is_crisp ? mask_count_runs(source->light) : 0;
    return runs >= LEAST_RUNS && runs * PIXELS_A_RUN > (uint64_t)grid->width * (uint64_t)grid->height;
}

static bool is_too_thin(const struct grid *grid) {
    enum { NARROWEST_MAZE = 5 }; /* pixels: a wall between two passages, within an outer wall */
    return MIN(grid->width, grid->height) < NARROWEST_MAZE;
}

bool binarisation_choose(struct analysis *analysis) {
    const struct source_image *source = &analysis->source;
    const bool is_inverted = analysis->reading->options->is_inverted;
    analysis->binary.walls_are_light = is_inverted;
    if (is_pixel_a_cell(source) || is_too_thin(source->light.grid))
        return binarise_plainly(&analysis->binary, source);
    if (!binarise(&analysis->binary, source, is_inverted))
        return false;
    if (is_inverted || source->has_fixed_threshold || is_surely_dark(analysis))
        return true;
    struct binarisation light;
    if (!binarise(&light, source, true))
        return false;
    /* A tie goes to the light walls only if they are thin lines. */
    const enum fitness fitness = fitness_of(analysis, &light);
    const enum fitness to_beat = fitness_of(analysis, &analysis->binary);
    const bool is_fitter = fitness > to_beat || (fitness == to_beat && has_thin_lines(&light));
    if (fitness > WALLED && is_fitter && is_believable(analysis, &light))
        analysis->binary = light;
    return true;
}

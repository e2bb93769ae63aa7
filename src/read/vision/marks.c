#include "read/vision/marks.h"

#include "read/vision/ink.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 1 << 15, MOST_PATCHES = 256, MOST_RUNS = 1 << 19 };

struct color {
    float levels[CHANNELS];
};

/* Wall, floor and every blend of the two lie on one line among the colours. */
struct blends {
    struct color dark, light, direction; /* the direction has length 1 */
};

/* Pieces of odd colour that are near enough to be one mark. */
struct patch {
    struct mark mark;
    size_t pieces;
};

static const char *const HUE_NAMES[HUES] = {"red",    "orange", "yellow", "green", "cyan", "blue",
                                            "purple", "pink",   "white",  "grey",  "black"};

const char *hue_name(enum hue hue) {
    return HUE_NAMES[hue];
}

enum hue hue_named(const char *name) {
    enum hue hue = strcmp(name, "gray") == 0 ? HUE_GREY : strcmp(name, "magenta") == 0 ? HUE_PINK : HUE_RED;
    if (hue != HUE_RED)
        return hue;
    while (hue < HUES && strcmp(name, HUE_NAMES[hue]) != 0)
        hue++;
    return hue;
}

static float brightness_of(struct color color) {
    return MAX(MAX(color.levels[RED], color.levels[GREEN]), color.levels[BLUE]);
}

static float chroma_in(struct color color) {
    return brightness_of(color) - MIN(MIN(color.levels[RED], color.levels[GREEN]), color.levels[BLUE]);
}

static bool is_neutral(struct color color) {
    return chroma_in(color) < MAX(brightness_of(color) / 5, 20);
}

/* Round the colour wheel, from red by way of green. */
static double degrees_of(struct color color) {
    const double across = (double)(2 * color.levels[RED] - color.levels[GREEN] - color.levels[BLUE]);
    const double up = sqrt(3) * (double)(color.levels[GREEN] - color.levels[BLUE]);
    return fmod(360 + atan2(up, across) * 45 / atan(1), 360);
}

static enum hue hue_of(struct color color) {
    static const double last_degrees[] = {
        [HUE_RED] = 18,   [HUE_ORANGE] = 43, [HUE_YELLOW] = 70,  [HUE_GREEN] = 165,
        [HUE_CYAN] = 192, [HUE_BLUE] = 258,  [HUE_PURPLE] = 295, [HUE_PINK] = 338};
    if (is_neutral(color))
        return brightness_of(color) > 170 ? HUE_WHITE : brightness_of(color) > 85 ? HUE_GREY : HUE_BLACK;
    for (enum hue hue = HUE_RED; hue <= HUE_PINK; hue++)
        if (degrees_of(color) <= last_degrees[hue])
            return hue;
    return HUE_RED;
}

static bool share_a_hue(struct color a, struct color b) {
    enum { NEAR_DEGREES = 30 };
    return !is_neutral(b) && fabs(remainder(degrees_of(a) - degrees_of(b), 360)) < NEAR_DEGREES;
}

/* The luma of Rec. 601, in 16 bits so that many can be worked out at once. */
static inline uint8_t lightness_of(uint8_t red, uint8_t green, uint8_t blue) {
    return (uint8_t)((uint16_t)(77 * red + 150 * green + 29 * blue) >> 8);
}

static unsigned lightness_at(const struct image *image, size_t index) {
    return lightness_of(image->planes[RED][index], image->planes[GREEN][index], image->planes[BLUE][index]);
}

static float median_level(const uint32_t counts[256]) {
    uint32_t count = 0;
    for (unsigned level = 0; level < 256; level++)
        count += counts[level];
    unsigned level = 0;
    for (uint32_t below = counts[0]; 2 * below < count; below += counts[level])
        level++;
    return (float)level;
}

/* Medians are taken, since the marks may have nearly as many pixels as thin walls do. */
static struct blends find_blends(const struct image *image, size_t pixels) {
    const size_t samples = MIN(pixels, SAMPLES);
    uint32_t lightnesses[256] = {0};
    for (size_t i = 0; i < samples; i++)
        lightnesses[lightness_at(image, sample_index(i, pixels))]++;
    const unsigned lightest_dark = split_levels(lightnesses).highest_low;
    uint32_t counts[2][CHANNELS][256] = {0};
    for (size_t i = 0; i < samples; i++) {
        const size_t index = sample_index(i, pixels);
        for (size_t channel = 0; channel < CHANNELS; channel++)
            counts[lightness_at(image, index) > lightest_dark][channel][image->planes[channel][index]]++;
    }
    struct blends blends;
    float square = 0;
    for (size_t channel = 0; channel < CHANNELS; channel++) {
        blends.dark.levels[channel] = median_level(counts[0][channel]);
        blends.light.levels[channel] = median_level(counts[1][channel]);
        blends.direction.levels[channel] = blends.light.levels[channel] - blends.dark.levels[channel];
        square += blends.direction.levels[channel] * blends.direction.levels[channel];
    }
    for (size_t channel = 0; channel < CHANNELS; channel++)
        blends.direction.levels[channel] /= sqrtf(MAX(square, 1));
    return blends;
}

/* A colour is odd if its distance from the blends is more than this share of its own brightness. */
static struct mask find_odd_pixels(struct pool *pool, const struct image *image, const struct grid *grid,
                                   struct blends blends, float share) {
    const float dimmest = 110; /* a darker colour counts as this bright, or noise would be odd */
    const size_t width = (size_t)grid->width;
    uint8_t *restrict flags = pool_zeroed(pool, grid->stride, 1);
    const struct mask odd = flags ? mask_new(pool, grid) : (struct mask){0};
    for (int32_t y = 0; odd.bits && y < grid->height; y++) {
        const uint8_t *reds = image->planes[RED] + (size_t)y * width;
        const uint8_t *greens = image->planes[GREEN] + (size_t)y * width;
        const uint8_t *blues = image->planes[BLUE] + (size_t)y * width;
        for (size_t x = 0; x < width; x++) {
            const float red = (float)reds[x] - blends.dark.levels[RED];
            const float green = (float)greens[x] - blends.dark.levels[GREEN];
            const float blue = (float)blues[x] - blends.dark.levels[BLUE];
            const float along = red * blends.direction.levels[RED] + green * blends.direction.levels[GREEN] +
                                blue * blends.direction.levels[BLUE];
            const uint8_t brightness = MAX(MAX(reds[x], greens[x]), MAX(blues[x], (uint8_t)dimmest));
            const float least = share * (float)brightness;
            flags[x] = red * red + green * green + blue * blue - along * along > least * least;
        }
        mask_set_row(odd, y, flags);
    }
    pool_release(pool, flags);
    return odd;
}

/* Sets the mark's hue and middle from the odd pixels in its box, and returns their mean colour. */
static struct color describe(struct mark *mark, const struct image *image, struct mask odd) {
    const maze_point middle = box_middle(mark->box);
    double sums[CHANNELS] = {0};
    double count = 0;
    for (maze_point at = {0, mark->box.top, 0}; at.y < mark->box.bottom; at.y++) {
        for (at.x = mark->box.left; at.x < mark->box.right; at.x++) {
            if (!mask_has(odd, at))
                continue;
            if (count == 0 || square_distance(at, middle) < square_distance(mark->middle, middle))
                mark->middle = at;
            count++;
            for (size_t channel = 0; channel < CHANNELS; channel++)
                sums[channel] +=
                    image->planes[channel][(size_t)at.y * (size_t)odd.grid->width + (size_t)at.x];
        }
    }
    assert(count > 0);
    const struct color mean = {
        {(float)(sums[RED] / count), (float)(sums[GREEN] / count), (float)(sums[BLUE] / count)}};
    mark->hue = hue_of(mean);
    return mean;
}

/* The letters of a word are nearer to each other than they are high. */
static bool are_one_mark(const struct mark *a, const struct mark *b) {
    const int32_t reach =
        MAX(box_extent(a->box) / 8, MAX(a->box.bottom - a->box.top, b->box.bottom - b->box.top) / 2);
    return boxes_overlap(box_grown(a->box, a->hue == b->hue ? 1 + reach : 0), b->box);
}

/* The new patch takes in each that it is near, and may then be near another. Returns the new count. */
static size_t add_patch(struct patch *patches, size_t count, struct patch patch) {
    for (size_t i = count; i > 0; i--) {
        const struct patch other = patches[i - 1];
        if (!are_one_mark(&patch.mark, &other.mark))
            continue;
        const struct patch larger = other.mark.area > patch.mark.area ? other : patch;
        const struct box box = box_union(patch.mark.box, other.mark.box);
        const uint32_t area = patch.mark.area + other.mark.area;
        patch = (struct patch){larger.mark, patch.pieces + other.pieces};
        patch.mark.box = box;
        patch.mark.area = area;
        count--;
        memmove(&patches[i - 1], &patches[i], (count - (i - 1)) * sizeof *patches);
        i = count + 1;
    }
    patches[count] = patch;
    return count + 1;
}

static bool is_small(const struct grid *grid, struct box box) {
    return box_extent(box) <= 1 + MAX(grid->width, grid->height) / 5;
}

static bool is_dot(const struct piece *piece) {
    enum { LEAST_SIDE = 5 };
    return is_blob(piece) && box_breadth(piece->box) >= LEAST_SIDE;
}

/* A highlight, a shadow or the fringe of a wall is greyish, or is some shade of the wall's colour or the
 * floor's. So in a picture that is not crisp, a mark in such a colour must be a dot. */
static bool is_shade(struct color color, const struct blends *blends) {
    enum { CLEAR_CHROMA = 56 };
    return chroma_in(color) < CLEAR_CHROMA || share_a_hue(color, blends->dark) ||
           share_a_hue(color, blends->light);
}

static bool make_mark(struct mark *mark, const struct piece *piece, const struct image *image,
                      struct mask odd, const struct blends *blends, bool is_crisp) {
    enum { LEAST_BLURRED_AREA = 6 };
    if (!is_small(odd.grid, piece->box))
        return false;
    *mark = (struct mark){.box = piece->box, .area = piece->area, .is_dot = is_dot(piece)};
    mark->is_shade = is_shade(describe(mark, image, odd), blends) && !is_crisp;
    return mark->is_shade ? mark->is_dot : is_crisp || piece->area >= LEAST_BLURRED_AREA;
}

/* Returns false if there are too many. */
static bool list_marks(struct marks *marks, const struct pieces *pieces, const struct image *image,
                       struct mask odd, const struct blends *blends) {
    enum { SPECKS_IN_A_MARK = 20, LETTERS = 3 };
    struct patch patches[MOST_PATCHES];
    size_t count = 0;
    for (size_t i = 0, taken = 0; i < pieces->count; i++) {
        struct piece *piece = &pieces->items[i];
        struct patch patch = {.pieces = 1};
        piece->is_chosen = make_mark(&patch.mark, piece, image, odd, blends, marks->is_crisp);
        if (piece->is_chosen && taken++ == MOST_PATCHES)
            return false;
        if (piece->is_chosen)
            count = add_patch(patches, count, patch);
    }
    uint32_t largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = MAX(largest, is_small(odd.grid, patches[i].mark.box) ? patches[i].mark.area : 0);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (patches[i].mark.is_dot || patches[i].mark.area > largest / SPECKS_IN_A_MARK)
            patches[kept++] = patches[i];
    count = kept;
    if (count > MOST_MARKS)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!is_small(odd.grid, patches[i].mark.box))
            continue;
        patches[i].mark.is_word = patches[i].pieces >= LETTERS;
        patches[i].mark.is_dot &= !patches[i].mark.is_word;
        describe(&patches[i].mark, image, odd);
        marks->items[marks->count++] = patches[i].mark;
    }
    for (size_t i = 0; i < pieces->count; i++)
        pieces->items[i].is_chosen &= mark_at(marks, box_middle(pieces->items[i].box)) != NULL;
    return true;
}

/* Flags the dark pixels of a row that have not the colour of that pixel, and returns whether there are any.
 */
static bool flag_other_darks(const struct image *image, size_t first, size_t width, size_t pixel,
                             uint8_t *restrict flags) {
    enum { ROUNDING = 2 }; /* as when colours are converted */
    const uint8_t *reds = image->planes[RED] + first;
    const uint8_t *greens = image->planes[GREEN] + first;
    const uint8_t *blues = image->planes[BLUE] + first;
    const int red = image->planes[RED][pixel];
    const int green = image->planes[GREEN][pixel];
    const int blue = image->planes[BLUE][pixel];
    uint8_t any = 0;
    for (size_t x = 0; x < width; x++) {
        const int difference = MAX(MAX(abs(reds[x] - red), abs(greens[x] - green)), abs(blues[x] - blue));
        flags[x] = (uint8_t)((lightness_of(reds[x], greens[x], blues[x]) < 128) & (difference > ROUNDING));
        any |= flags[x];
    }
    return any;
}

static bool find_crispness(struct marks *marks, struct pool *pool, const struct image *image,
                           struct mask odd) {
    const size_t width = (size_t)odd.grid->width;
    uint8_t *flags = pool_alloc(pool, width, 1);
    size_t dark = SIZE_MAX; /* the first pixel that is dark and is not odd */
    for (maze_point at = {0}; flags && at.y < odd.grid->height; at.y++) {
        const size_t first = (size_t)at.y * width;
        for (at.x = 0; dark == SIZE_MAX && at.x < odd.grid->width; at.x++)
            if (lightness_at(image, first + (size_t)at.x) < 128 && !mask_has(odd, at))
                dark = first + (size_t)at.x;
        if (dark == SIZE_MAX || !flag_other_darks(image, first, width, dark, flags))
            continue;
        for (at.x = 0; at.x < odd.grid->width; at.x++)
            if (flags[at.x] && !mask_has(odd, at))
                return true;
    }
    marks->is_crisp = dark != SIZE_MAX;
    return flags != NULL;
}

bool marks_find(struct marks *marks, struct pool *pool, const struct image *image, const struct grid *grid) {
    /* If the walls themselves have fringes or highlights, only a stronger colour is a mark. */
    static const float shares[] = {0.24F, 0.42F, 0.6F};
    *marks = (struct marks){.pixels = mask_new(pool, grid)};
    if (!marks->pixels.bits)
        return false;
    marks->is_crisp = image->is_white;
    if (is_grey(image))
        return image->is_white || find_crispness(marks, pool, image, marks->pixels);
    const struct blends blends = find_blends(image, (size_t)grid->width * (size_t)grid->height);
    bool is_done = false;
    for (size_t i = 0; i < COUNT_OF(shares) && !is_done; i++) {
        const struct mask odd = find_odd_pixels(pool, image, grid, blends, shares[i]);
        struct pieces pieces = {0};
        if (!odd.bits || (i == 0 && !find_crispness(marks, pool, image, odd)))
            return false;
        if (mask_count_runs(odd) <= MOST_RUNS) {
            if (!pieces_find(&pieces, pool, odd, BY_CORNERS))
                return false;
            is_done = list_marks(marks, &pieces, image, odd, &blends);
        }
        if (is_done) {
            mask_release(pool, marks->pixels);
            marks->pixels = chosen_pixels(pool, &pieces);
        }
        pieces_release(&pieces, pool);
        mask_release(pool, odd);
    }
    return marks->pixels.bits != NULL;
}

const struct mark *mark_at(const struct marks *marks, maze_point at) {
    for (size_t i = 0; i < marks->count; i++)
        if (box_holds(marks->items[i].box, box_at(at)))
            return &marks->items[i];
    return NULL;
}

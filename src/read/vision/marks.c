/* Finds a picture's marks, such as dots and words. A pixel is "odd" if its colour is no blend of the walls'
 * and the floor's. Small components of odd pixels are gathered into patches, and each patch that is neither a
 * speck nor a blemish is a mark. On the way, this finds out whether the picture is crisp. */
#include "read/vision/pixels.h"

#include <stdlib.h>

/* With more than these, the odd pixels are a texture. They bound the time, which is quadratic in patches. */
enum { MOST_PATCHES = 256, MOST_ODD_RUNS = 1 << 19 };

/* How far from every blend a colour must be to be odd, as a fraction of its own brightness. The first value
 * is just above the ringing of a JPEG. The later ones are tried if it finds too many marks, as when the walls
 * have coloured fringes or highlights. */
static const float ODD_SHARES[] = {0.24F, 0.42F, 0.6F};

/* Odd pixels. */

static struct mask find_odd_pixels(struct pool *pool, const struct image *image, const struct grid *grid,
                                   struct blends blends, float share) {
    /* A darker colour counts as this bright, so that noise in dark pixels does not make them odd. */
    enum { DIMMEST = 110 };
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
            const uint8_t brightness = MAX(MAX(reds[x], greens[x]), MAX(blues[x], (uint8_t)DIMMEST));
            const float least = share * (float)brightness;
            flags[x] = red * red + green * green + blue * blue - along * along > least * least;
        }
        mask_set_row(odd, y, flags);
    }
    pool_release(pool, flags);
    return odd;
}

/* Crispness. */

/* Flags the dark pixels of a row whose colour differs from that of `pixel`, and returns whether there are
 * any. */
static bool flag_other_darks(const struct image *image, size_t first, size_t width, size_t pixel,
                             uint8_t *restrict flags) {
    enum { ROUNDING = 2 }; /* converting a colour from one space to another changes it by this much */
    const uint8_t *reds = image->planes[RED] + first;
    const uint8_t *greens = image->planes[GREEN] + first;
    const uint8_t *blues = image->planes[BLUE] + first;
    const int red = image->planes[RED][pixel];
    const int green = image->planes[GREEN][pixel];
    const int blue = image->planes[BLUE][pixel];
    uint8_t any = 0;
    for (size_t x = 0; x < width; x++) {
        const int difference = MAX(MAX(abs(reds[x] - red), abs(greens[x] - green)), abs(blues[x] - blue));
        flags[x] =
            (uint8_t)((lightness_of(reds[x], greens[x], blues[x]) < MID_GREY) & (difference > ROUNDING));
        any |= flags[x];
    }
    return any;
}

/* A picture is crisp if it has dark pixels and, but for the odd ones, they all have one colour. */
static bool find_dark_uniformity(bool *is_uniform, struct pool *pool, const struct image *image,
                                 struct mask odd) {
    const size_t width = (size_t)odd.grid->width;
    uint8_t *flags = pool_alloc(pool, width, 1);
    size_t dark = SIZE_MAX; /* the first pixel that is dark and is not odd */
    for (maze_point at = {0}; flags && at.y < odd.grid->height; at.y++) {
        const size_t first = (size_t)at.y * width;
        for (at.x = 0; dark == SIZE_MAX && at.x < odd.grid->width; at.x++)
            if (lightness_at(image, first + (size_t)at.x) < MID_GREY && !mask_has(odd, at))
                dark = first + (size_t)at.x;
        if (dark == SIZE_MAX || !flag_other_darks(image, first, width, dark, flags))
            continue;
        for (at.x = 0; at.x < odd.grid->width; at.x++)
            if (flags[at.x] && !mask_has(odd, at))
                return true;
    }
    *is_uniform = dark != SIZE_MAX;
    return flags != NULL;
}

/* Patches. */

/* Components of odd colour that are near enough to be one mark. */
struct patch {
    struct mark mark;
    size_t components;
};

bool is_blob(const struct mask_component *component) {
    static const double MOST_ELONGATION = 1.5; /* a longer shape is a stroke or an arrow */
    enum { LEAST_FILL_PERCENT = 60 };          /* of its box, of which a disc fills 79 and a triangle 50 */
    const int64_t extent = box_extent(component->box);
    const int64_t breadth = box_breadth(component->box);
    return MOST_ELONGATION * (double)breadth >= (double)extent &&
           100 * (int64_t)component->area > LEAST_FILL_PERCENT * extent * breadth;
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

static bool are_one_mark(const struct mark *a, const struct mark *b) {
    enum {
        HEIGHT_PER_SPACE = 2, /* the letters of a word are less than half their height apart */
        LENGTH_PER_BREAK = 8  /* and a flat stroke may have a break of this part of its length */
    };
    const int32_t height = MAX(a->box.bottom - a->box.top, b->box.bottom - b->box.top);
    const int32_t reach = MAX(box_extent(a->box) / LENGTH_PER_BREAK, height / HEIGHT_PER_SPACE);
    return boxes_overlap(box_grown(a->box, a->hue == b->hue ? 1 + reach : 0), b->box);
}

/* Adds a patch, merging into it every patch that is near. Each merge enlarges the patch, which may bring it
 * near one that was already checked, so the scan then starts again. Returns the new count. */
static size_t add_patch(struct patch *patches, size_t count, struct patch patch) {
    for (size_t i = count; i > 0; i--) {
        const struct patch other = patches[i - 1];
        if (!are_one_mark(&patch.mark, &other.mark))
            continue;
        const struct patch larger = other.mark.area > patch.mark.area ? other : patch;
        const struct box box = box_union(patch.mark.box, other.mark.box);
        const uint32_t area = patch.mark.area + other.mark.area;
        patch = (struct patch){larger.mark, patch.components + other.components};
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
    enum { MARKS_ACROSS_PICTURE = 5 }; /* anything larger is a drawing, a wall or an earlier answer */
    return box_extent(box) <= 1 + MAX(grid->width, grid->height) / MARKS_ACROSS_PICTURE;
}

/* A highlight, a shadow or the fringe of a wall is greyish, or is some shade of the walls' colour or the
 * floor's. */
static bool is_shade(struct color color, const struct blends *blends) {
    static const float CLEAR_CHROMA = 56; /* coloured ink has more, even in a photo */
    return chroma_in(color) < CLEAR_CHROMA || share_a_hue(color, blends->dark) ||
           share_a_hue(color, blends->light);
}

/* Returns false if the component is no part of a mark. Unless the picture is crisp, a component in a colour
 * that may be a shade has to be a dot. */
static bool make_mark(struct mark *mark, const struct mask_component *component, const struct image *image,
                      struct mask odd, const struct blends *blends, bool is_crisp) {
    enum {
        LEAST_BLURRED_AREA = 6, /* in pixels; noise makes smaller components */
        LEAST_DOT = 5           /* pixels across, below which every shape looks solid */
    };
    if (!is_small(odd.grid, component->box))
        return false;
    *mark = (struct mark){.box = component->box, .area = component->area, .is_solid = is_blob(component)};
    mark->is_dot = mark->is_solid && box_breadth(component->box) >= LEAST_DOT;
    mark->is_shade = is_shade(describe(mark, image, odd), blends) && !is_crisp;
    return mark->is_shade ? mark->is_dot : is_crisp || component->area >= LEAST_BLURRED_AREA;
}

/* Keeps the dots, and the other patches that are not tiny beside the largest. Returns the new count. */
static size_t drop_specks(struct patch *patches, size_t count, const struct grid *grid) {
    enum { SPECKS_IN_A_MARK = 20 }; /* by area; the marks of two ends are nearer in size than this */
    uint32_t largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = MAX(largest, is_small(grid, patches[i].mark.box) ? patches[i].mark.area : 0);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (patches[i].mark.is_dot || patches[i].mark.area > largest / SPECKS_IN_A_MARK)
            patches[kept++] = patches[i];
    return kept;
}

/* Lists the marks, and sets is_chosen on just the components that belong to one. Returns false if there are
 * too many marks. */
static bool list_marks(struct marks *marks, const struct mask_components *components,
                       const struct image *image, struct mask odd, const struct blends *blends) {
    /* The fewest components that make a word. Two may be just a dot that a wall cuts in half. */
    enum { LETTERS = 3 };
    struct patch patches[MOST_PATCHES];
    size_t count = 0;
    for (size_t i = 0, taken = 0; i < components->count; i++) {
        struct mask_component *component = &components->items[i];
        struct patch patch = {.components = 1};
        component->is_chosen = make_mark(&patch.mark, component, image, odd, blends, marks->is_crisp);
        if (component->is_chosen && taken++ == MOST_PATCHES)
            return false;
        if (component->is_chosen)
            count = add_patch(patches, count, patch);
    }
    count = drop_specks(patches, count, odd.grid);
    if (count > MOST_MARKS)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!is_small(odd.grid, patches[i].mark.box))
            continue;
        patches[i].mark.is_word = patches[i].components >= LETTERS;
        patches[i].mark.is_solid &= !patches[i].mark.is_word;
        patches[i].mark.is_dot &= !patches[i].mark.is_word;
        describe(&patches[i].mark, image, odd);
        marks->items[marks->count++] = patches[i].mark;
    }
    for (size_t i = 0; i < components->count; i++)
        components->items[i].is_chosen &= mark_at(marks, box_middle(components->items[i].box)) != NULL;
    return true;
}

bool marks_find(struct marks *marks, struct pool *pool, const struct image *image, const struct grid *grid) {
    *marks = (struct marks){.pixels = mask_new(pool, grid)};
    if (!marks->pixels.bits)
        return false;
    marks->is_crisp = image->is_white || is_occupancy_grid(image, grid);
    if (is_grey(image))
        return marks->is_crisp || find_dark_uniformity(&marks->is_crisp, pool, image, marks->pixels);
    const struct blends blends = find_blends(image, (size_t)grid->width * (size_t)grid->height);
    bool is_done = false;
    for (size_t i = 0; i < COUNT_OF(ODD_SHARES) && !is_done; i++) {
        const struct mask odd = find_odd_pixels(pool, image, grid, blends, ODD_SHARES[i]);
        struct mask_components components = {0};
        if (!odd.bits || (i == 0 && !find_dark_uniformity(&marks->is_crisp, pool, image, odd)))
            return false;
        if (mask_count_runs(odd) <= MOST_ODD_RUNS) {
            if (!components_find(&components, pool, odd, BY_CORNERS))
                return false;
            is_done = list_marks(marks, &components, image, odd, &blends);
        }
        if (is_done) {
            mask_release(pool, marks->pixels);
            marks->pixels = chosen_pixels(pool, &components);
        }
        components_release(&components, pool);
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

/* Finds a picture's paint. A pixel is "odd" if its colour is no blend of the walls' and the floor's, and
 * paint is a small patch of odd pixels. On the way, this finds out whether the picture is crisp. */
#include "read/vision/pixels.h"

#include <math.h>
#include <stdlib.h>

/* Odd pixels. */

static struct mask find_odd_pixels(struct pool *pool, const struct image *image, const struct grid *grid,
                                   struct blends blends) {
    /* How far from every blend a colour must be, as a fraction of its own brightness. This is just above the
     * ringing of a JPEG. */
    static const float LEAST_ODDNESS = 0.24F;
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
            const float least = LEAST_ODDNESS * (float)brightness;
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

bool is_blob(const struct mask_component *component) {
    static const double MOST_ELONGATION = 1.5; /* a longer shape is a stroke or an arrow */
    enum { LEAST_FILL_PERCENT = 60 };          /* of its box, of which a disc fills 79 and a triangle 50 */
    const int64_t extent = box_extent(component->box);
    const int64_t breadth = box_breadth(component->box);
    return MOST_ELONGATION * (double)breadth >= (double)extent &&
           100 * (int64_t)component->area > LEAST_FILL_PERCENT * extent * breadth;
}

struct color color_in_box(const struct image *image, struct mask mask, struct box box, maze_point *middle) {
    double sums[CHANNELS] = {0};
    double count = 0;
    for (maze_point at = {0, box.top, 0}; at.y < box.bottom; at.y++) {
        for (at.x = box.left; at.x < box.right; at.x++) {
            if (!mask_has(mask, at))
                continue;
            if (count == 0 ||
                square_distance(at, box_middle(box)) < square_distance(*middle, box_middle(box)))
                *middle = at;
            count++;
            for (size_t channel = 0; channel < CHANNELS; channel++)
                sums[channel] +=
                    image->is_white
                        ? 255 * bit_at(image->is_white, grid_node(mask.grid, at))
                        : image->planes[channel][(size_t)at.y * (size_t)mask.grid->width + (size_t)at.x];
        }
    }
    assert(count > 0);
    return (struct color){
        {(float)(sums[RED] / count), (float)(sums[GREEN] / count), (float)(sums[BLUE] / count)}};
}

bool is_shade(const struct paint *paint, struct color color) {
    static const float CLEAR_CHROMA = 56; /* coloured ink has more, even in a photo */
    return !paint->is_crisp && (chroma_in(color) < CLEAR_CHROMA || share_a_hue(color, paint->blends.dark) ||
                                share_a_hue(color, paint->blends.light));
}

/* Such a patch is a background, a wall or an earlier answer. */
static bool is_too_large(const struct grid *grid, const struct mask_component *patch) {
    enum { PATCHES_ACROSS_PICTURE = 4 };
    return box_extent(patch->box) > 1 + MAX(grid->width, grid->height) / PATCHES_ACROSS_PICTURE;
}

static bool is_paint(const struct paint *paint, const struct mask_component *patch) {
    enum { LEAST_BLURRED_AREA = 6 }; /* in pixels; noise makes smaller patches */
    return !is_too_large(paint->patches.grid, patch) &&
           (paint->is_crisp || patch->area >= LEAST_BLURRED_AREA);
}

/* Leaves in the mask only the pixels whose colour is far from the mean of them all. */
static void remove_main_color(struct mask mask, const struct mask_components *patches,
                              const struct image *image) {
    enum { LEAST_DIFFERENCE = 100 }; /* levels, summed over the channels; shading and blur make less */
    const struct color mean = color_in_box(image, mask, total_of(patches).box, &(maze_point){0});
    for (int32_t y = 0; y < mask.grid->height; y++) {
        for (const struct run *run = patches->runs + patches->rows[y];
             run < patches->runs + patches->rows[y + 1]; run++) {
            for (int32_t x = run->first; x < run->end && patches->items[run->component].is_chosen; x++) {
                const size_t i = (size_t)y * (size_t)mask.grid->width + (size_t)x;
                float difference = 0;
                for (size_t channel = 0; channel < CHANNELS; channel++)
                    difference += fabsf((float)image->planes[channel][i] - mean.levels[channel]);
                if (difference < LEAST_DIFFERENCE)
                    clear_bit(mask.bits, grid_node_xy(mask.grid, x, y));
            }
        }
    }
}

/* A coloured line, such as a ruled grid or an earlier answer, may join a dot to a patch that is too large to
 * be paint. Of such patches, this keeps only the blobs that have another colour. */
static bool cut_loose(struct paint *paint, struct pool *pool, const struct image *image, struct mask odd) {
    struct mask_components *patches = &paint->patches;
    for (struct mask_component *patch = patches->items; patch != LIST_END(patches); patch++)
        patch->is_chosen = is_too_large(patches->grid, patch);
    if (!longest_component(patches))
        return true;
    const struct mask large = chosen_pixels(pool, patches);
    if (!large.bits)
        return false;
    mask_remove(odd, large);
    remove_main_color(large, patches, image);
    components_release(patches, pool);
    if (mask_count_runs(large) > MOST_RUNS)
        mask_remove(large, large);
    mask_invert(large);
    const struct mask solid = room_for_disc(pool, large, NARROWEST_WITH_SHAPES / 3);
    if (!solid.bits || !components_find(patches, pool, solid, BY_SIDES))
        return false;
    for (struct mask_component *patch = patches->items; patch != LIST_END(patches); patch++)
        patch->is_chosen = is_blob(patch) && box_breadth(patch->box) >= NARROWEST_WITH_SHAPES;
    const struct mask blobs = chosen_pixels(pool, patches);
    if (!blobs.bits)
        return false;
    mask_add(odd, blobs);
    components_release(patches, pool);
    mask_release(pool, large);
    mask_release(pool, solid);
    mask_release(pool, blobs);
    return components_find(patches, pool, odd, BY_CORNERS);
}

bool paint_find(struct paint *paint, struct pool *pool, const struct image *image, const struct grid *grid) {
    *paint = (struct paint){.is_crisp = image->is_white || is_occupancy_grid(image, grid)};
    if (!is_grey(image))
        paint->blends = find_blends(image, (size_t)grid->width * (size_t)grid->height);
    const struct mask odd =
        is_grey(image) ? mask_new(pool, grid) : find_odd_pixels(pool, image, grid, paint->blends);
    if (!odd.bits || (!paint->is_crisp && !find_dark_uniformity(&paint->is_crisp, pool, image, odd)))
        return false;
    if (mask_count_runs(odd) > MOST_RUNS) /* it is a texture */
        mask_remove(odd, odd);
    struct mask_components *patches = &paint->patches;
    if (!components_find(patches, pool, odd, BY_CORNERS) || !cut_loose(paint, pool, image, odd))
        return false;
    /* A small blob in a doubtful colour may be a blemish on a wall, which must then stay whole. */
    for (struct mask_component *patch = patches->items; patch != LIST_END(patches); patch++)
        patch->is_chosen = is_paint(paint, patch) && is_blob(patch) &&
                           (box_breadth(patch->box) >= NARROWEST_WITH_SHAPES ||
                            !is_shade(paint, color_in_box(image, odd, patch->box, &(maze_point){0})));
    paint->blobs = chosen_pixels(pool, patches);
    for (struct mask_component *patch = patches->items; patch != LIST_END(patches); patch++) {
        patch->is_chosen = is_paint(paint, patch);
        paint->count += patch->is_chosen;
    }
    paint->pixels = chosen_pixels(pool, patches);
    mask_release(pool, odd);
    return paint->blobs.bits && paint->pixels.bits;
}

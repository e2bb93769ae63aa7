/* The two dialects of pictures, which are first decoded at one cell for each pixel. In `image` the light
 * pixels are open, and read/vision works out what kind of maze the picture shows. In `shades` each grey is a
 * cost. */
#include "base/limits.h"
#include "model/bitmap.h"
#include "read/cells/cells.h"
#include "read/dialect.h"
#include "read/ends.h"
#include "read/picture.h"
#include "read/vision.h"

#include <math.h>

static bool is_image(const struct reading *reading) {
    return has_picture_signature(&reading->source);
}

/* The picture is taken to lie on a white background. So a pixel's darkness is how far its luma is from white,
 * times its alpha. */
enum { WHITE = 1000 * 255 };

static inline int32_t darkness_of(struct pixel pixel) {
    return (WHITE - luma_thousandths(pixel)) * pixel.alpha;
}

struct image_decoding {
    double threshold;
    uint64_t most_shaded; /* how many pixels a file of this size may have, if it has shades */
    bool has_failed;      /* memory has run out, or that limit is passed */
    bool has_transparency;
};

/* A picture with shades takes many times the memory of one without, so a small file may not hold a vast one.
 * One that is too large to be kept at all takes only a bit a pixel. */
static bool check_shades(const struct picture *picture, const struct pixel_run *run) {
    const struct image_decoding *decoding = picture->context;
    const struct grid *grid = &picture->reading->maze->grid;
    const uint64_t pixels = (uint64_t)grid->width * (uint64_t)grid->height;
    if (pixels <= decoding->most_shaded || pixels > MOST_KEPT_PIXELS)
        return true;
    for (uint32_t i = 0; i < run->count; i++)
        if (!is_black_or_white(run->pixels[i]))
            return FAIL(picture->reading->error, MAZE_OVER_LIMIT,
                        "%dx%d pixels with shades are over the limit for so small a file; scale the picture "
                        "down, or make it black and white",
                        (int)grid->width, (int)grid->height);
    return true;
}

static void classify_by_lightness(const struct picture *picture, const struct pixel_run *run, bool *open) {
    const struct reading *reading = picture->reading;
    struct image_decoding *decoding = picture->context;
    const int32_t most_darkness = (int32_t)((1 - decoding->threshold) * (double)WHITE * 255);
    decoding->has_failed =
        decoding->has_failed || (run->step && !(check_shades(picture, run) && keep_run(reading->maze, run)));
    uint8_t least_alpha = UINT8_MAX;
    for (uint32_t i = 0, count = run->count; i < count; i++) {
        open[i] = darkness_of(run->pixels[i]) <= most_darkness;
        least_alpha = MIN(least_alpha, run->pixels[i].alpha);
    }
    decoding->has_transparency |= least_alpha == 0;
}

static void keep_black_and_white(const struct picture *picture, const struct indexed_row *row) {
    keep_bits(picture->reading->maze, row);
}

/* With no YAML file, only its greys show that a picture is a robot's map. If the user gives a threshold, that
 * alone decides which pixels are open, unless the user also says what unknown space is. */
static enum robot_greys robot_greys_of(const struct picture *picture) {
    const maze_reader *options = picture->reading->options;
    const struct unknown_space *space = &picture->unknown;
    const bool is_threshold_alone = options->has_threshold && !options->has_unknown;
    if (is_threshold_alone || options->is_inverted || !unknown_stands_out(space))
        return NO_ROBOT_GREYS;
    if (space->free > space->others || options->has_unknown)
        return ROBOT_GREYS;
    const struct sheet *sheet = &picture->reading->maze->sheet;
    const bool has_white = sheet->symbols.items[sheet->floor].count > space->unknown;
    return has_white && space->others == 0 ? UNKNOWN_GREY_ON_WHITE : NO_ROBOT_GREYS;
}

/* Decodes the picture into the grid, and keeps its pixels in the maze's image. */
static bool decode(struct picture *picture, struct image_decoding *decoding, struct reading *reading,
                   double threshold) {
    /* This looks just far enough ahead to know whether the file is too small for any picture that is kept. */
    if (!source_want(&reading->source,
                     (MOST_KEPT_PIXELS - MOST_FREE_SHADED_PIXELS) / MOST_SHADED_PIXELS_A_BYTE))
        return false;
    *decoding = (struct image_decoding){threshold, .most_shaded = MOST_FREE_SHADED_PIXELS +
                                                                  (uint64_t)MOST_SHADED_PIXELS_A_BYTE *
                                                                      source_size(&reading->source)};
    *picture = (struct picture){.reading = reading,
                                .source = &reading->source,
                                .path = reading->path,
                                .classify = classify_by_lightness,
                                .see_bits = keep_black_and_white,
                                .context = decoding};
    return picture_decode(picture) && !decoding->has_failed;
}

static bool read_image(struct reading *reading) {
    struct picture picture;
    struct image_decoding decoding;
    if (!decode(&picture, &decoding, reading, reading->options->threshold))
        return false;
    const enum robot_greys greys = robot_greys_of(&picture);
    const double radius = reading->options->radius;
    if (greys == ROBOT_GREYS && radius > 0 && radius < 1)
        return FAIL(
            reading->error, MAZE_BAD_OPTION,
            "--radius=%g is less than a cell of this robot's map, so it looks like metres; give it in "
            "cells, or name the map's YAML file and add --world",
            radius);
    if (greys == ROBOT_GREYS && !unknown_settle(&picture.unknown, reading))
        return false;
    grid_release_bitmap(&reading->scratch, picture.unknown.bits);
    return picture_turn(reading, picture.orientation) && keep_finish(reading->maze) &&
           picture_understand(reading, greys, decoding.has_transparency);
}

const struct dialect image_dialect = {
    .choice = {"image", .summary = PICTURE_FORMATS},
    .stage = STAGE_BYTES,
    .options = OPTION_THRESHOLD | OPTION_INVERT | OPTION_UNKNOWN,
    .recognise = is_image,
    .evidence = "by its signature",
    .read = read_image,
};

/* Shades as costs. */

/* Opens the pixels that are lighter than the wall's level, and makes each level an index of its price. */
static bool price_shades(struct reading *reading) {
    enum { WHITE_LEVEL = 255 };
    maze *m = reading->maze;
    struct grid *grid = &m->grid;
    const maze_reader *options = reading->options;
    const double least_open = options->has_threshold ? MAX(options->threshold * WHITE_LEVEL, 1) : 1;
    grid->terrain = pool_zeroed(&m->pool, grid->nodes, 1);
    grid->prices = pool_alloc(&m->pool, MOST_PRICES, sizeof *grid->prices);
    uint8_t *is_open = pool_zeroed(&reading->scratch, grid->stride, 1);
    if (!grid->terrain || !grid->prices || !is_open)
        return false;
    const uint8_t least_level =
        (uint8_t)ceil(least_open - 1e-9); /* a level that was divided by 255 comes back whole */
    uint8_t darkest = WHITE_LEVEL;
    uint8_t lightest = least_level;
    const size_t width = (size_t)grid->width;
    for (int32_t y = 0; y < grid->height; y++) {
        const uint8_t *levels = m->image.planes[RED] + (size_t)y * width;
        memcpy(grid->terrain + grid_row(grid, y), levels, width);
        for (size_t x = 0; x < width; x++) {
            is_open[x] = levels[x] >= least_level;
            darkest = is_open[x] ? MIN(darkest, levels[x]) : darkest;
            lightest = MAX(lightest, levels[x]);
        }
        mask_set_row((struct mask){grid, grid->bits}, y, is_open);
    }
    darkest = MIN(darkest, lightest); /* which matters only if all is wall */
    /* The prices of walls must be within the bounds too, since vector code looks them up. */
    for (int level = 0; level < MOST_PRICES; level++) {
        const int within = MIN(MAX(level, darkest), lightest);
        grid->prices[level] = options->is_inverted ? within : WHITE_LEVEL + 1 - within;
    }
    grid->price_count = MOST_PRICES;
    grid->cheapest = MIN(grid->prices[darkest], grid->prices[lightest]);
    grid->dearest = MAX(grid->prices[darkest], grid->prices[lightest]);
    m->differs_from_sheet = true;
    return true;
}

static bool read_shades(struct reading *reading) {
    maze *m = reading->maze;
    struct picture picture;
    struct image_decoding decoding;
    if (!decode(&picture, &decoding, reading, 0.5) || !picture_turn(reading, picture.orientation))
        return false;
    if ((uint64_t)m->grid.width * (uint64_t)m->grid.height > MOST_KEPT_PIXELS)
        return FAIL(reading->error, MAZE_OVER_LIMIT, "a picture of over %d pixels cannot be read as costs",
                    (int)MOST_KEPT_PIXELS);
    if (!is_grey(&m->image))
        return FAIL_AT(reading->error, NOWHERE,
                       "this picture has colours, and only greys can be costs; with ImageMagick, convert it "
                       "by -colorspace Gray");
    if ((!has_image(&m->image) && !keep_as_greys(m)) || !price_shades(reading))
        return false;
    cells_count_plain(m);
    /* The route is drawn on the costs. A line on the picture itself would be moved to the middle of its
     * passages. */
    pool_release(&m->pool, m->image.planes[RED]);
    m->image = (struct image){0};
    return explain(reading, "costs: %s, and %s wall",
                   reading->options->is_inverted ? "each pixel's level"
                                                 : "from 1 for white, up by 1 for each darker level",
                   reading->options->has_threshold ? "what is darker than the threshold is" : "black is") &&
           ends_find(reading);
}

const struct dialect shades_dialect = {
    .choice = {"shades", .summary = "a grey picture, in which darker pixels cost more"},
    .stage = STAGE_BYTES,
    .options = OPTION_THRESHOLD | OPTION_INVERT,
    .read = read_shades,
};

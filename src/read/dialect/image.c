/* The image dialect: a picture, whose light pixels are open. It is first decoded at one cell for each pixel,
 * and read/vision then works out what kind of maze it shows. */
#include "base/limits.h"
#include "read/dialect.h"
#include "read/picture.h"
#include "read/vision.h"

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
    const int32_t most_darkness = (int32_t)((1 - reading->options->threshold) * (double)WHITE * 255);
    struct image_decoding *decoding = picture->context;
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

static bool read_image(struct reading *reading) {
    /* This looks just far enough ahead to know whether the file is too small for any picture that is kept. */
    if (!source_want(&reading->source,
                     (MOST_KEPT_PIXELS - MOST_FREE_SHADED_PIXELS) / MOST_SHADED_PIXELS_A_BYTE))
        return false;
    struct image_decoding decoding = {.most_shaded =
                                          MOST_FREE_SHADED_PIXELS + (uint64_t)MOST_SHADED_PIXELS_A_BYTE *
                                                                        source_size(&reading->source)};
    struct picture picture = {.reading = reading,
                              .source = &reading->source,
                              .path = reading->path,
                              .classify = classify_by_lightness,
                              .see_bits = keep_black_and_white,
                              .context = &decoding};
    if (!picture_decode(&picture) || decoding.has_failed)
        return false;
    const enum robot_greys greys = robot_greys_of(&picture);
    const double radius = reading->options->radius;
    if (greys == ROBOT_GREYS && radius > 0 && radius < 1)
        return FAIL(
            reading->error, MAZE_BAD_OPTION,
            "--radius=%g is less than a cell of this robot's map, so it looks like metres; give it in "
            "cells, or name the map's YAML file and add --world",
            radius);
    if (greys == ROBOT_GREYS)
        unknown_settle(&picture.unknown, reading);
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

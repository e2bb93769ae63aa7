/* The image dialect: a picture in which each pixel is a cell, and the dark ones are walls. */
#include "read/dialect.h"
#include "read/ends.h"
#include "read/notes.h"
#include "read/picture/decoders.h"

static bool is_image(const struct reading *reading) {
    return has_picture_signature(&reading->source);
}

/* Lightness is the luma of Rec. 601, with the picture laid over white. So a pixel's darkness is its distance
 * from white times its alpha. */
static void classify_by_lightness(const struct picture *picture, const struct pixel_run *run, bool *open) {
    enum { WHITE = 1000 * 255 };
    const int32_t most_darkness = (int32_t)((1 - picture->reading->options->threshold) * WHITE * 255);
    for (uint32_t i = 0, count = run->count; i < count; i++) {
        const struct pixel pixel = run->pixels[i];
        open[i] =
            (WHITE - (299 * pixel.red + 587 * pixel.green + 114 * pixel.blue)) * pixel.alpha <= most_darkness;
    }
}

static bool read_image(struct reading *reading) {
    struct picture picture = {
        .reading = reading, .source = &reading->source, .classify = classify_by_lightness};
    reading->has_margin = true;
    if (!picture_decode(&picture))
        return false;
    const struct sheet *sheet = &reading->maze->sheet;
    if (sheet->symbols.items[sheet->wall].count == 0 &&
        !warn(reading, NOWHERE,
              "no pixel is dark enough to be wall; a higher --threshold takes lighter ones"))
        return false;
    return explain(reading, "wall: pixels darker than %g of white; --threshold sets that",
                   reading->options->threshold) &&
           ends_find(reading);
}

const struct dialect image_dialect = {
    .choice = {"image", .summary = PICTURE_FORMATS},
    .stage = STAGE_BYTES,
    .options = OPTION_THRESHOLD,
    .recognise = is_image,
    .evidence = "by its signature",
    .read = read_image,
};

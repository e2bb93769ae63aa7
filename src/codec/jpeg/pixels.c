#include "codec/jpeg/jpeg.h"

enum { WHOLE = 256 };
enum color_space { GREY, YCBCR, RGB, CMYK, YCCK };

/* Along one axis, the two samples that a pixel lies between, as offsets into those of the component. */
struct tap {
    size_t near, far;
    uint32_t far_share; /* of WHOLE */
};

/* A component's taps for each column and each row of the picture. */
struct taps {
    struct tap *columns, *rows;
    bool is_coarse;
};

/* One side of a component. */
struct axis {
    uint32_t pixels, samples;
    uint32_t factor, most_factor; /* it has so many samples for so many pixels */
    size_t step;
};

/* A sample stands at the middle of the pixels that it covers. */
static struct tap *make_taps(struct pool *pool, struct axis axis) {
    struct tap *taps = pool_alloc(pool, axis.pixels, sizeof *taps);
    for (uint32_t i = 0; taps && i < axis.pixels; i++) {
        const uint32_t middle = (2 * i + 1) * axis.factor * (WHOLE / 2) / axis.most_factor;
        const uint32_t place = MAX(middle, WHOLE / 2) - WHOLE / 2;
        taps[i] = (struct tap){place / WHOLE * axis.step,
                               MIN(place / WHOLE + 1, axis.samples - 1) * axis.step, place % WHOLE};
    }
    return taps;
}

static bool set_up_taps(const struct jpeg *jpeg, const struct component *component, struct taps *taps) {
    const struct axis x = {jpeg->width, component->width, component->across, jpeg->most_across, 1};
    const struct axis y = {jpeg->height, component->height, component->down, jpeg->most_down,
                           (size_t)BLOCK * component->columns};
    *taps = (struct taps){make_taps(jpeg->sink->pool, x), make_taps(jpeg->sink->pool, y),
                          x.factor < x.most_factor || y.factor < y.most_factor};
    return taps->columns && taps->rows;
}

static inline uint32_t blend(uint32_t near, uint32_t far, uint32_t far_share) {
    return near * (WHOLE - far_share) + far * far_share;
}

static void sample_run(const uint8_t *samples, const struct taps *taps, const struct pixel_run *run,
                       uint8_t *levels) {
    const struct tap row = taps->rows[run->y];
    const struct tap *columns = taps->columns + run->x;
    const uint8_t *near = samples + row.near;
    const uint8_t *far = samples + row.far;
    for (uint32_t i = 0, count = taps->is_coarse ? 0 : run->count; i < count; i++)
        levels[i] = near[columns[i].near];
    for (uint32_t i = 0, count = taps->is_coarse ? run->count : 0; i < count; i++) {
        const struct tap column = columns[i];
        const uint32_t level =
            blend(blend(near[column.near], near[column.far], column.far_share),
                  blend(far[column.near], far[column.far], column.far_share), row.far_share);
        levels[i] = (uint8_t)((level + WHOLE * WHOLE / 2) / (WHOLE * WHOLE));
    }
}

/* The standard leaves this to the JFIF and Adobe segments and, failing those, to the components' names. */
static enum color_space color_space_of(const struct jpeg *jpeg) {
    if (jpeg->count != 3)
        return jpeg->count == 1 ? GREY : jpeg->adobe_transforms ? YCCK : CMYK;
    const bool is_rgb = jpeg->is_adobe ? !jpeg->adobe_transforms : jpeg->components[0].id == 'R';
    return is_rgb && !jpeg->is_jfif ? RGB : YCBCR;
}

static inline uint8_t level_of(float level) {
    const int32_t rounded = (int32_t)(level + 256.5F) - 256;
    return (uint8_t)MAX(MIN(rounded, 255), 0);
}

/* Turns the first three components from YCbCr, as JFIF defines it, into red, green and blue. */
static void undo_ycbcr(uint8_t levels[][RUN_PIXELS], size_t count) {
    for (size_t i = 0; i < count; i++) {
        const float luma = levels[0][i];
        const float blue = (float)(levels[1][i] - 128);
        const float red = (float)(levels[2][i] - 128);
        levels[0][i] = level_of(luma + 1.402F * red);
        levels[1][i] = level_of(luma - 0.344136F * blue - 0.714136F * red);
        levels[2][i] = level_of(luma + 1.772F * blue);
    }
}

/* Adobe stores each ink as the light that it leaves, but transforms three of them as the ink itself. */
static void mix_in_black(uint8_t levels[][RUN_PIXELS], size_t count, bool are_inks) {
    for (size_t channel = 0; channel < 3; channel++)
        for (size_t i = 0; i < count; i++)
            levels[channel][i] =
                (uint8_t)(((are_inks ? 255 - levels[channel][i] : levels[channel][i]) * levels[3][i] + 127) /
                          255);
}

static void color_run(enum color_space space, uint8_t levels[][RUN_PIXELS], struct pixel_run *run) {
    if (space == YCBCR || space == YCCK)
        undo_ycbcr(levels, run->count);
    if (space == CMYK || space == YCCK)
        mix_in_black(levels, run->count, space == YCCK);
    const uint8_t *green = levels[space == GREY ? 0 : 1];
    const uint8_t *blue = levels[space == GREY ? 0 : 2];
    for (size_t i = 0, count = run->count; i < count; i++)
        run->pixels[i] = (struct pixel){levels[0][i], green[i], blue[i], 255};
}

bool jpeg_put_pixels(const struct jpeg *jpeg) {
    struct taps taps[MOST_COMPONENTS];
    for (size_t i = 0; i < jpeg->count; i++)
        if (!set_up_taps(jpeg, &jpeg->components[i], &taps[i]))
            return false;
    const enum color_space space = color_space_of(jpeg);
    uint8_t levels[MOST_COMPONENTS][RUN_PIXELS] = {{0}};
    for (struct pixel_run run = {.step = 1}; run.y < jpeg->height; run.y++) {
        for (run.x = 0; run.x < jpeg->width; run.x += run.count) {
            run.count = MIN(jpeg->width - run.x, RUN_PIXELS);
            for (size_t i = 0; i < jpeg->count; i++)
                sample_run(jpeg->components[i].samples, &taps[i], &run, levels[i]);
            color_run(space, levels, &run);
            jpeg->sink->put(jpeg->sink->context, &run);
        }
    }
    return true;
}

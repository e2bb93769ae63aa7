/* Turns coefficients into pixels, in three steps: the inverse DCT gives the samples of each component,
 * upsampling gives each pixel a level in every component, and those levels are converted to red,
 * green and blue. */
#include "codec/jpeg/jpeg.h"

/* The inverse DCT. It adds up one wave for each coefficient that is not 0, and most are 0. */

/* The row times 8 plus the column of each coefficient, in the order in which they are stored. */
static const uint8_t ZIGZAG[COEFFICIENTS] = {0,  1,  8,  16, 9,  2,  3,  10, 17, 24, 32, 25, 18, 11, 4,  5,
                                             12, 19, 26, 33, 40, 48, 41, 34, 27, 20, 13, 6,  7,  14, 21, 28,
                                             35, 42, 49, 56, 57, 50, 43, 36, 29, 22, 15, 23, 30, 37, 44, 51,
                                             58, 59, 52, 45, 38, 31, 39, 46, 53, 60, 61, 54, 47, 55, 62, 63};

/* Cn is half the cosine of n sixteenths of pi. */
#define C1 0.490392640F
#define C2 0.461939766F
#define C3 0.415734806F
#define C4 0.353553391F
#define C5 0.277785117F
#define C6 0.191341716F
#define C7 0.097545161F

/* For each frequency, the height of its wave at each of the 8 samples. */
static const float WAVES[BLOCK][BLOCK] = {
    {C4, C4, C4, C4, C4, C4, C4, C4},     {C1, C3, C5, C7, -C7, -C5, -C3, -C1},
    {C2, C6, -C6, -C2, -C2, -C6, C6, C2}, {C3, -C7, -C1, -C5, C5, C1, C7, -C3},
    {C4, -C4, -C4, C4, C4, -C4, -C4, C4}, {C5, -C1, C7, C3, -C3, -C7, C1, -C5},
    {C6, -C2, C2, -C6, -C6, C2, -C2, C6}, {C7, -C5, C3, -C1, C1, -C3, C5, -C7},
};

static inline void add_multiple(float sum[BLOCK], const float terms[BLOCK], float factor) {
    for (size_t i = 0; i < BLOCK; i++)
        sum[i] += terms[i] * factor;
}

void jpeg_transform(const struct jpeg_component *component, const int16_t coefficients[COEFFICIENTS],
                    size_t column, size_t row) {
    float across[BLOCK][BLOCK] = {{0}}; /* for each vertical frequency, a row of samples */
    size_t frequencies = 0;
    /* The coefficients that are not 0 are gathered into a mask, because a branch on each would
     * often be mispredicted. */
    uint8_t is_used[COEFFICIENTS];
    uint64_t used = 0;
    for (size_t i = 0; i < COEFFICIENTS; i++)
        is_used[i] = coefficients[i] != 0;
    for (size_t i = 0; i < COEFFICIENTS; i += 8)
        used |= (uint64_t)gather_flags(load_word(is_used + i)) << i;
    for (; used; used &= used - 1) {
        const size_t i = lowest_bit(used);
        const size_t down = ZIGZAG[i] / BLOCK;
        add_multiple(across[down], WAVES[ZIGZAG[i] % BLOCK],
                     (float)(coefficients[i] * component->quantizers[i]));
        frequencies = MAX(frequencies, down + 1);
    }
    const size_t stride = (size_t)BLOCK * component->columns;
    uint8_t *samples = component->samples + BLOCK * (row * stride + column);
    float sums[COEFFICIENTS] = {0};
    for (size_t down = 0; down < frequencies; down++)
        for (size_t y = 0; y < BLOCK; y++)
            add_multiple(sums + BLOCK * y, across[down], WAVES[down][y]);
    /* The encoder subtracted 128 from each sample. The extra half rounds to the nearest level. */
    uint8_t levels[COEFFICIENTS];
    for (size_t i = 0; i < COEFFICIENTS; i++) {
        const float level = sums[i] + 128.5F;
        const float at_most_white = level < 255.0F ? level : 255.0F;
        levels[i] = (uint8_t)(int32_t)(at_most_white > 0.0F ? at_most_white : 0.0F);
    }
    for (size_t y = 0; y < BLOCK; y++)
        memcpy(samples + y * stride, levels + BLOCK * y, BLOCK);
}

/* Upsampling, by bilinear interpolation. */

enum { WHOLE = 256 }; /* positions between two samples are in 256ths */

/* Along one axis, the two samples that a pixel lies between, as offsets into those of the component. */
struct tap {
    size_t near, far;
    uint32_t far_share; /* the weight of the far sample, out of WHOLE */
};

/* A component's taps for each column and each row of the picture. */
struct taps {
    struct tap *columns, *rows;
    bool is_subsampled; /* it has fewer samples than the picture has pixels */
};

/* The width or the height of a component. */
struct sampled_axis {
    uint32_t pixels, samples;
    uint32_t factor, most_factor; /* there are `factor` samples for every `most_factor` pixels */
    size_t step;                  /* the offset from one sample to the next */
};

/* A sample stands at the middle of the pixels that it covers. */
static struct tap *make_taps(struct pool *pool, struct sampled_axis axis) {
    struct tap *taps = pool_alloc(pool, axis.pixels, sizeof *taps);
    for (uint32_t i = 0; taps && i < axis.pixels; i++) {
        const uint32_t middle = (2 * i + 1) * axis.factor * (WHOLE / 2) / axis.most_factor;
        const uint32_t place = MAX(middle, WHOLE / 2) - WHOLE / 2;
        taps[i] = (struct tap){place / WHOLE * axis.step,
                               MIN(place / WHOLE + 1, axis.samples - 1) * axis.step, place % WHOLE};
    }
    return taps;
}

static bool set_up_taps(const struct jpeg *jpeg, const struct jpeg_component *component, struct taps *taps) {
    const struct sampled_axis x = {jpeg->width, component->width, component->across, jpeg->most_across, 1};
    const struct sampled_axis y = {jpeg->height, component->height, component->down, jpeg->most_down,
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
    for (uint32_t i = 0, count = taps->is_subsampled ? 0 : run->count; i < count; i++)
        levels[i] = near[columns[i].near];
    for (uint32_t i = 0, count = taps->is_subsampled ? run->count : 0; i < count; i++) {
        const struct tap column = columns[i];
        const uint32_t level =
            blend(blend(near[column.near], near[column.far], column.far_share),
                  blend(far[column.near], far[column.far], column.far_share), row.far_share);
        levels[i] = (uint8_t)((level + WHOLE * WHOLE / 2) / (WHOLE * WHOLE));
    }
}

/* Colour conversion. */

enum color_space { GREY, YCBCR, RGB, CMYK, YCCK };

/* The standard does not say what the components mean. The JFIF and Adobe segments do, and failing those, the
 * components' identifiers are a hint. */
static enum color_space color_space_of(const struct jpeg *jpeg) {
    if (jpeg->component_count != 3)
        return jpeg->component_count == 1 ? GREY : jpeg->adobe_transforms ? YCCK : CMYK;
    const bool is_rgb = jpeg->is_adobe ? !jpeg->adobe_transforms : jpeg->components[0].id == 'R';
    return is_rgb && !jpeg->is_jfif ? RGB : YCBCR;
}

/* Rounds and clamps a level. Adding 256 first makes it positive, so that the conversion rounds down. */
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

/* Darkens the first three channels by the fourth. Adobe stores each ink of CMYK inverted, as the light that
 * it lets through. But undoing YCCK gives the first three as amounts of ink, which must be inverted here. */
static void mix_in_black(uint8_t levels[][RUN_PIXELS], size_t count, bool are_inks) {
    for (size_t channel = 0; channel < 3; channel++) {
        for (size_t i = 0; i < count; i++) {
            const int light = are_inks ? 255 - levels[channel][i] : levels[channel][i];
            levels[channel][i] = (uint8_t)((light * levels[3][i] + 127) / 255);
        }
    }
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
    for (size_t i = 0; i < jpeg->component_count; i++)
        if (!set_up_taps(jpeg, &jpeg->components[i], &taps[i]))
            return false;
    const enum color_space space = color_space_of(jpeg);
    uint8_t levels[MOST_COMPONENTS][RUN_PIXELS] = {{0}};
    for (struct pixel_run run = {.step = 1}; run.y < jpeg->height; run.y++) {
        for (run.x = 0; run.x < jpeg->width; run.x += run.count) {
            run.count = MIN(jpeg->width - run.x, RUN_PIXELS);
            for (size_t i = 0; i < jpeg->component_count; i++)
                sample_run(jpeg->components[i].samples, &taps[i], &run, levels[i]);
            color_run(space, levels, &run);
            jpeg->sink->put(jpeg->sink->context, &run);
        }
    }
    return true;
}

#include "read/picture.h"

#include "read/cells/cells.h"

#include <inttypes.h>

static bool begin(void *context, uint32_t width, uint32_t height) {
    const struct picture *picture = context;
    struct reading *reading = picture->reading;
    if (width == 0 || height == 0)
        return FAIL_AT(reading->error, NOWHERE, "the picture has no pixels");
    if (MAX(width, height) > MOST_PICTURE_SIDE)
        return FAIL(reading->error, MAZE_OVER_LIMIT, "a side of the picture is over the limit of %d pixels",
                    MOST_PICTURE_SIDE);
    if ((uint64_t)width * height > picture->most_pixels)
        return FAIL(reading->error, MAZE_OVER_LIMIT,
                    "the file is too short for its stated size of %" PRIu32 "x%" PRIu32
                    " pixels, so it is damaged or nearly blank",
                    width, height);
    reading->maze->is_picture = true;
    return cells_begin_plain(reading, width, height, "#", ".");
}

static void store_run(const struct grid *grid, const struct pixel_run *run, const bool *open) {
    uint8_t *row = grid->bits + grid_node_xy(grid, 0, (int32_t)run->y) / 8;
    uint32_t i = 0;
    for (; run->step == 1 && i + 8 <= run->count; i += 8)
        row[(run->x + i) / 8] = gather_flags(load_word((const uint8_t *)open + i));
    for (; i < run->count; i++)
        if (open[i])
            set_bit(row, run->x + i * run->step);
}

static void put(void *context, const struct pixel_run *run) {
    struct picture *picture = context;
    const struct grid *grid = &picture->reading->maze->grid;
    assert(run->count > 0 && run->count <= RUN_PIXELS && (run->step > 1 || run->x % 8 == 0));
    assert(run->y < (uint32_t)grid->height && run->x + (run->count - 1) * run->step < (uint32_t)grid->width);
    bool open[RUN_PIXELS];
    picture->classify(picture, run, open);
    store_run(grid, run, open);
    unknown_note_run(&picture->unknown, picture->reading, run);
}

/* A rule may keep any other pixel or note where it is, so it must see each of those. */
static bool is_black_or_white(struct pixel pixel) {
    return pixel.alpha == 0 || (pixel.alpha == 255 && chroma_of(pixel) == 0 && pixel.red % 255 == 0);
}

/* All ones if the rule takes the row's colour of that index for open, and otherwise 0. */
static uint64_t mask_if_open(const struct picture *picture, const struct indexed_row *row, size_t index) {
    struct pixel_run run;
    run.x = 0;
    run.y = row->y;
    run.step = 0;
    run.count = 1;
    run.pixels[0] = row->palette[index];
    bool open[RUN_PIXELS];
    picture->classify(picture, &run, open);
    return open[0] ? UINT64_MAX : 0;
}

/* Files fill a byte from the high bit, and the grid from the low. */
static inline uint64_t reverse_each_byte(uint64_t word) {
    word = (word & 0x0f0f0f0f0f0f0f0fU) << 4 | (word >> 4 & 0x0f0f0f0f0f0f0f0fU);
    word = (word & 0x3333333333333333U) << 2 | (word >> 2 & 0x3333333333333333U);
    return (word & 0x5555555555555555U) << 1 | (word >> 1 & 0x5555555555555555U);
}

/* Moves bit n of a word to bit n * step. The step is a power of two, and every bit must fit. */
static inline uint64_t spread_bits(uint64_t word, uint32_t step) {
    for (; step > 1; step /= 2)
        word = zip_bits(word);
    return word;
}

static bool put_bits(void *context, const struct indexed_row *row) {
    const struct picture *picture = context;
    if (!is_black_or_white(row->palette[0]) || !is_black_or_white(row->palette[1]))
        return false;
    const struct grid *grid = &picture->reading->maze->grid;
    assert(count_bits(row->step) == 1 && row->step <= 8 && row->x < row->step && row->count > 0);
    assert(row->y < (uint32_t)grid->height && row->x + (row->count - 1) * row->step < (uint32_t)grid->width);
    if (picture->see_bits)
        picture->see_bits(picture, row);
    const uint64_t if_clear = mask_if_open(picture, row, 0);
    const uint64_t if_set = mask_if_open(picture, row, 1);
    const size_t a_word = 64 / row->step; /* the pixels that fall in one word of the grid */
    const uint8_t *from = row->bytes;
    uint8_t *to = grid->bits + grid_node_xy(grid, 0, (int32_t)row->y) / 8;
    size_t left = row->count;
    /* This is the loop below for whole words with no interlacing, which vectorises. */
    for (; a_word == 64 && left >= 64; left -= 64, from += 8, to += 8) {
        const uint64_t bits = reverse_each_byte(load_word(from));
        store_word(to, (bits & if_set) | (~bits & if_clear));
    }
    for (; left; left -= MIN(left, a_word), from += a_word / 8, to += 8) {
        uint8_t last[8] = {0};
        const uint64_t bits =
            reverse_each_byte(load_word(left >= 64 ? from : memcpy(last, from, (left + 7) / 8)));
        const uint64_t open = ((bits & if_set) | (~bits & if_clear)) & low_bits(MIN(left, a_word));
        store_word(to, load_word(to) | spread_bits(open, row->step) << row->x);
    }
    return true;
}

struct pixel_sink picture_sink(struct picture *picture) {
    return (struct pixel_sink){.pool = &picture->reading->scratch,
                               .begin = begin,
                               .put = put,
                               .put_bits = put_bits,
                               .context = picture,
                               .orientation = &picture->orientation};
}

/* Undoes PNG's filters. A filter predicts each byte from the same byte of the pixels to the left, above, or
 * both, and stores only the difference. So undoing one means adding the prediction back. */
#include "codec/png.h"

#include "base/machine.h"

static void add_above(uint8_t *restrict row, const uint8_t *restrict differences,
                      const uint8_t *restrict above, size_t size) {
    for (size_t i = 0; i < size; i++)
        row[i] = (uint8_t)(differences[i] + above[i]);
}

/* The other filters need each pixel before they can begin the next. So they keep the previous pixel in a
 * register, and work on all of its bytes at once. That computes some bytes beyond the pixel too, which the
 * next pixel overwrites. */

#define HIGH_BITS 0x8080808080808080U

static inline uint64_t add_each_byte(uint64_t a, uint64_t b) {
    return ((a & ~HIGH_BITS) + (b & ~HIGH_BITS)) ^ ((a ^ b) & HIGH_BITS);
}

static inline uint64_t mean_of_each_byte(uint64_t a, uint64_t b) {
    return (a & b) + ((a ^ b) >> 1 & ~HIGH_BITS);
}

/* The Sub filter is a running sum. This loads as many whole pixels as fit in 64 bits, and sums them by adding
 * shifted copies, with the shift doubling each time. */
SPECIALISED void add_left(struct filtered_row at, size_t pixel_bytes) {
    const size_t step = 8 / pixel_bytes * pixel_bytes;
    uint64_t copies = 0; /* multiplying a pixel by this repeats it */
    for (size_t byte = 0; byte < step; byte += pixel_bytes)
        copies |= (uint64_t)1 << 8 * byte;
    uint64_t left = 0;
    for (size_t i = 0; i < at.size; i += step) {
        uint64_t sums = load_word(at.differences + i);
        for (size_t reach = pixel_bytes; reach < step; reach *= 2)
            sums = add_each_byte(sums, sums << 8 * reach);
        sums = add_each_byte(sums, left * copies);
        store_word(at.row + i, sums);
        left = sums >> 8 * (step - pixel_bytes) & low_bits(8 * pixel_bytes);
    }
}

static void add_mean(struct filtered_row at) {
    uint64_t left = 0;
    for (size_t i = 0; i < at.size; i += at.pixel_bytes) {
        left = add_each_byte(load_word(at.differences + i), mean_of_each_byte(left, load_word(at.above + i)));
        store_word(at.row + i, left);
    }
}

/* Paeth's predictor is whichever of the three is nearest to left + above - corner. Think of the range between
 * `left` and `above`. The result is its high end if the corner lies in or below its lowest third, its low end
 * if the corner lies in or above its highest third, and otherwise the corner. In this form no value needs
 * more than 8 bits, so a vector holds twice as many. */
static inline uint8_t paeth(uint8_t left, uint8_t above, uint8_t corner) {
    const uint8_t low = MIN(left, above);
    const uint8_t high = MAX(left, above);
    const uint8_t raised = MAX(corner, low);
    const uint8_t middle = MIN(raised, high);
    const uint8_t from_low = (uint8_t)(middle - low);
    const uint8_t from_high = (uint8_t)(high - middle);
    const uint8_t low_or_corner = from_high <= (uint8_t)(from_low >> 1) ? low : middle;
    return from_low <= (uint8_t)(from_high >> 1) ? high : low_or_corner;
}

static void add_paeth_between(struct filtered_row at, size_t first, size_t end) {
    uint8_t last[FILTER_MARGIN];
    memcpy(last, at.row + first - at.pixel_bytes, sizeof last);
    for (size_t i = first; i < end; i += at.pixel_bytes) {
        const uint8_t *differences = at.differences + i;
        const uint8_t *above = at.above + i;
        const uint8_t *corner = above - at.pixel_bytes;
        for (size_t byte = 0; byte < sizeof last; byte++)
            last[byte] = (uint8_t)(differences[byte] + paeth(last[byte], above[byte], corner[byte]));
        memcpy(at.row + i, last, sizeof last);
    }
}

/* Once a pixel equals the one above it, so does each later pixel for as long as the differences are zero.
 * Most of a drawing is like that, and can simply be copied from the row above. */
static void add_paeth(struct filtered_row at) {
    enum { STRETCH = 96 }; /* in bytes; a multiple of every size of pixel */
    static const uint8_t zeros[STRETCH] = {0};
    for (size_t i = 0; i < at.size; i += STRETCH) {
        const size_t size = MIN(at.size - i, STRETCH);
        if (memcmp(at.differences + i, zeros, size) == 0 &&
            memcmp(at.row + i - at.pixel_bytes, at.above + i - at.pixel_bytes, at.pixel_bytes) == 0)
            memcpy(at.row + i, at.above + i, size);
        else
            add_paeth_between(at, i, i + size);
    }
}

void png_unfilter(enum png_filter filter, const struct filtered_row *row) {
    assert(filter <= FILTER_PAETH && row->pixel_bytes >= 1 && row->pixel_bytes <= 8);
    if (filter == FILTER_NONE)
        memcpy(row->row, row->differences, row->size);
    else if (filter == FILTER_UP)
        add_above(row->row, row->differences, row->above, row->size);
    else if (filter == FILTER_AVERAGE)
        add_mean(*row);
    else if (filter == FILTER_PAETH)
        add_paeth(*row);
    else if (row->pixel_bytes == 1)
        add_left(*row, 1);
    else if (row->pixel_bytes == 3)
        add_left(*row, 3);
    else if (row->pixel_bytes == 4)
        add_left(*row, 4);
    else
        add_left(*row, row->pixel_bytes);
}

/* The frames of Motion JPEG, as webcams write them, leave out their Huffman tables. They are coded with the
 * typical ones of T.81, Annex K.3: the first of each pair for luminance, and the second for chrominance. */
#include "codec/jpeg/jpeg.h"

static const uint8_t word_counts[2][2][LONGEST_WORD] = {
    [DC] = {{0, 1, 5, 1, 1, 1, 1, 1, 1}, {0, 3, 1, 1, 1, 1, 1, 1, 1, 1, 1}},
    [AC] = {{0, 2, 1, 3, 3, 2, 4, 3, 5, 5, 4, 4, 0, 0, 1, 125},
            {0, 2, 1, 2, 4, 4, 3, 4, 7, 5, 4, 4, 0, 1, 2, 119}}};

/* The symbols of the AC words that are shorter than the longest. All the others follow in ascending order. */
static const uint8_t common_symbols[2][43] = {
    {0x01, 0x02, 0x03, 0x00, 0x04, 0x11, 0x05, 0x12, 0x21, 0x31, 0x41, 0x06, 0x13,
     0x51, 0x61, 0x07, 0x22, 0x71, 0x14, 0x32, 0x81, 0x91, 0xa1, 0x08, 0x23, 0x42,
     0xb1, 0xc1, 0x15, 0x52, 0xd1, 0xf0, 0x24, 0x33, 0x62, 0x72, 0x82},
    {0x00, 0x01, 0x02, 0x03, 0x11, 0x04, 0x05, 0x21, 0x31, 0x06, 0x12, 0x41, 0x51, 0x07, 0x61,
     0x71, 0x13, 0x22, 0x32, 0x81, 0x08, 0x14, 0x42, 0x91, 0xa1, 0xb1, 0xc1, 0x09, 0x23, 0x33,
     0x52, 0xf0, 0x15, 0x62, 0x72, 0xd1, 0x0a, 0x16, 0x24, 0x34, 0xe1, 0x25, 0xf1}};

void jpeg_assume_usual_codes(struct jpeg *jpeg) {
    enum { AC_SYMBOLS = 162, MOST_AC_BITS = 10 };
    static const uint8_t dc_symbols[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    for (size_t slot = 0; slot < COUNT_OF(common_symbols); slot++) {
        uint8_t symbols[AC_SYMBOLS];
        size_t count = (size_t)AC_SYMBOLS - word_counts[AC][slot][LONGEST_WORD - 1];
        memcpy(symbols, common_symbols[slot], count);
        /* A symbol is a run of zeros times 16, plus the number of bits in the coefficient after them. */
        for (int symbol = 0; symbol <= UINT8_MAX; symbol++)
            if (symbol % 16 >= 1 && symbol % 16 <= MOST_AC_BITS && !memchr(symbols, symbol, count))
                symbols[count++] = (uint8_t)symbol;
        assert(count == AC_SYMBOLS);
        jpeg_build_code(&jpeg->codes[DC][slot], word_counts[DC][slot], dc_symbols);
        jpeg_build_code(&jpeg->codes[AC][slot], word_counts[AC][slot], symbols);
    }
}

/* Parses decimal numbers, and rounds them correctly. A number is gathered as an integer times a power of
 * ten. Nearly all that programs write are then converted by one division, and the rest go to strtod. */
#include "base/text.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WORD_DIGITS = 19, /* a word holds any number of this many digits */
    EXACT_TENS = 22,  /* the greatest power of ten that a double holds exactly */
    FRACTION_BITS = DBL_MANT_DIG - 1
};

/* From the text to an integer and a power of ten */

/* The value of eight digits, each in a byte, with the first lowest. Neighbours are joined into pairs, the
 * pairs into fours, and those into one. */
static inline uint64_t join_digits(uint64_t digits) {
    digits = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ffU;
    digits = (digits * 100 + (digits >> 16)) & 0x0000ffff0000ffffU;
    return (digits * 10000 + (digits >> 32)) & 0xffffffffU;
}

/* Appends the digits at `at` to *value, which may wrap round, and returns their end. */
static inline const char *append_digits(const char *at, const char *end, uint64_t *value) {
    for (; at < end && is_digit((uint8_t)*at); at++)
        *value = *value * 10 + (uint64_t)(*at - '0');
    return at;
}

/* The same, but quicker if there are many. */
static inline const char *append_many_digits(const char *at, const char *end, uint64_t *value) {
    for (; end - at >= 8; at += 8) {
        const uint64_t digits = load_word((const uint8_t *)at) ^ '0' * EACH_BYTE;
        /* Adding 0x76 sets the top bit of a byte that is over 9. */
        if ((digits | (digits + 0x76 * EACH_BYTE)) & 0x80 * EACH_BYTE)
            break;
        *value = *value * 100000000 + join_digits(digits);
    }
    return append_digits(at, end, value);
}

static inline bool is_sign(const char *at, const char *end) {
    return at < end && (*at == '-' || *at == '+');
}

/* Adds an exponent such as e-3 to *scale, and returns its end. An e with no digits is left alone. */
static inline const char *add_exponent(const char *at, const char *end, int64_t *scale) {
    const int64_t far_beyond_double = INT64_C(1) << 40;
    if (at == end || (*at | 0x20) != 'e')
        return at;
    const char *const first = at + 1 + is_sign(at + 1, end);
    const char *next = first;
    int64_t exponent = 0;
    for (; next < end && is_digit((uint8_t)*next); next++)
        exponent = MIN(exponent, far_beyond_double) * 10 + (*next - '0');
    if (next == first)
        return at;
    *scale += at[1] == '-' ? -exponent : exponent;
    return next;
}

/* From those to a double */

/* clang-format off */
static const uint64_t POWERS_OF_FIVE[] = {
    1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125,
    6103515625, 30517578125, 152587890625, 762939453125, 3814697265625, 19073486328125, 95367431640625,
    476837158203125, 2384185791015625, 11920928955078125, 59604644775390625, 298023223876953125,
    1490116119384765625};
/* clang-format on */

static inline uint64_t shifted_left(uint64_t word, int count) {
    return count <= 0 ? word : count < 64 ? word << count : 0;
}

/* Stores the double that is nearest to value / 10^tens, or returns false if that is not certain.
 *
 * Only the division by 5^tens rounds. In doubles it gives a mantissa that is wrong by at most 3. The
 * remainder is therefore small, and comes out exactly in integers even though its terms wrap round. It
 * corrects the mantissa, and then proves it by being less than half of the divisor. */
static bool divide_exactly(uint64_t value, size_t tens, double *number) {
    const uint64_t least_mantissa = UINT64_C(1) << FRACTION_BITS;
    const double estimate = (double)value / (double)(int64_t)POWERS_OF_FIVE[tens];
    uint64_t bits = bits_of_double(estimate);
    const uint64_t mantissa = least_mantissa | bits % least_mantissa;
    const int shift = DBL_MAX_EXP - 1 + FRACTION_BITS - (int)(bits >> FRACTION_BITS);
    const int64_t divisor = (int64_t)shifted_left(POWERS_OF_FIVE[tens], -shift);
    const int64_t remainder = (int64_t)(shifted_left(value, shift) - mantissa * (uint64_t)divisor);
    /* The offset of 4 makes the quotient positive, so that the cast rounds it down. */
    const int64_t correction = (int64_t)((double)remainder / (double)divisor + 4.5) - 4;
    const uint64_t corrected = mantissa + (uint64_t)correction;
    bits += (uint64_t)correction - ((uint64_t)tens << FRACTION_BITS);
    *number = double_of_bits(bits);
    const int64_t error = 2 * (remainder - correction * divisor);
    /* The spacing of doubles changes at a power of two, so the proof does not hold there. */
    return error == 0
               ? corrected >= least_mantissa && corrected <= 2 * least_mantissa
               : llabs(error) < divisor && corrected > least_mantissa && corrected < 2 * least_mantissa;
}

/* Stores the double that is nearest to value * 10^scale, or returns false if only strtod can find it. */
static inline bool scale_quickly(uint64_t value, int64_t scale, double *number) {
    static const double tens[EXACT_TENS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    /* With exact operands there is just one rounding, unless the machine works in a wider type. */
    const bool rounds_once = FLT_EVAL_METHOD == 0 || scale == 0;
    if (rounds_once && value >> DBL_MANT_DIG == 0 && scale >= -EXACT_TENS && scale <= EXACT_TENS) {
        const double exact = (double)(int64_t)value;
        *number = scale < 0 ? exact / tens[-scale] : exact * tens[scale];
        return true;
    }
    *number = 0;
    return value == 0 || (scale <= 0 && -scale < (int64_t)COUNT_OF(POWERS_OF_FIVE) &&
                          divide_exactly(value, (size_t)-scale, number));
}

/* Converts any digits, times 10^scale. A point among them is passed over. */
static double convert_any_digits(struct slice text, int64_t scale) {
    /* No number that is halfway between two doubles has more digits than this. So of any further digits,
     * it matters only whether they are all 0. */
    enum { MOST_DIGITS = 768 };
    char digits[MOST_DIGITS + sizeof "1e-9223372036854775808"];
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++) {
        const char digit = text.text[i];
        if (!is_digit((uint8_t)digit) || (digit == '0' && count == 0))
            continue;
        if (count < MOST_DIGITS || (count == MOST_DIGITS && digit != '0'))
            digits[count++] = digit;
        else
            scale++;
    }
    /* The first digits settle the matter if rounding them down and up gives the same double. */
    const size_t leading = MIN(count, WORD_DIGITS);
    const int64_t leading_scale = scale + (int64_t)(count - leading);
    uint64_t value = 0;
    double low = 0;
    double high = 0;
    append_many_digits(digits, digits + leading, &value);
    if (scale_quickly(value, leading_scale, &low) &&
        scale_quickly(value + (leading < count), leading_scale, &high) && low == high)
        return low;
    /* strtod expects the locale's decimal point, so it is given the form 123e-2. */
    snprintf(digits + count, sizeof digits - count, "e%" PRId64, scale);
    return strtod(digits, NULL);
}

size_t scan_number(struct slice text, char point, double *number) {
    const char *const end = text.text + text.size;
    const char *const first = text.text + is_sign(text.text, end);
    uint64_t value = 0;
    const char *at = append_digits(first, end, &value);
    size_t count = (size_t)(at - first);
    int64_t scale = 0;
    if (at < end && *at == point) {
        const char *const fraction = at + 1;
        at = append_many_digits(fraction, end, &value);
        count += (size_t)(at - fraction);
        scale = fraction - at;
    }
    if (count == 0)
        return 0;
    const struct slice digits = {first, (size_t)(at - first)};
    at = add_exponent(at, end, &scale);
    if (RARELY(count > WORD_DIGITS || !scale_quickly(value, scale, number)))
        *number = convert_any_digits(digits, scale);
    if (*text.text == '-')
        *number = -*number;
    return (size_t)(at - text.text);
}

bool take_number(struct slice *slice, double *number) {
    const size_t size = slice->size ? scan_number(*slice, '.', number) : 0;
    if (size)
        *slice = (struct slice){slice->text + size, slice->size - size};
    return size > 0;
}

bool parse_finite(struct slice slice, double *number) {
    return take_number(&slice, number) && slice.size == 0 && isfinite(*number);
}

#include "read/field_run.h"
#include "base/kernels/kernels.h"

enum { FEW = 8, BLOCK = 512 };

static bool has_tail(struct slice text, const void *tail, size_t size) {
    return text.size == 1 + size && (size == 0 || memcmp(text.text + 1, tail, size) == 0);
}

/* These may begin fields that are in quotes, but could end a field elsewhere. */
void field_run_learn(struct field_run *run, struct slice text, uint8_t symbol) {
    if (has_tail(text, run->gap, run->tail) && !run->symbols[(uint8_t)text.text[0]] &&
        !is_among(text.text[0], ",;\"'[]{}"))
        run->symbols[(uint8_t)text.text[0]] = (uint8_t)(symbol + 1);
}

/* Two neighbours with the same tail set the pattern. The columns between them are not the bytes if only one
 * is in quotes, if they are not ASCII, or if a doubled quote was undone, which takes a field out of its line.
 */
static void follow_pattern(struct field_run *run, struct slice text, size_t step) {
    const struct slice last = run->last;
    run->last = text;
    if (!last.size || step < last.size || step > 1 + LONGEST_GAP || last.text + step != text.text ||
        !has_tail(text, last.text + 1, last.size - 1))
        return;
    if (!has_tail(text, run->gap, run->tail))
        memset(run->symbols, 0, sizeof run->symbols);
    run->pitch = step;
    run->tail = text.size - 1;
    memcpy(run->gap, last.text + 1, step - 1);
}

/* Copies the first bytes of `count` fields, and returns whether each has the gap after it. */
SPECIALISED bool gather_with(const uint8_t *restrict text, size_t count, size_t pitch,
                             const uint8_t *restrict gap, uint8_t *restrict bytes) {
    uint8_t difference = 0;
    for (size_t i = 0; i < count; i++) {
        bytes[i] = text[i * pitch];
        for (size_t j = 1; j < pitch; j++)
            difference |= text[i * pitch + j] ^ gap[j - 1];
    }
    return !difference;
}

static bool gather(const struct field_run *run, const uint8_t *text, size_t count, uint8_t *bytes) {
    switch (run->pitch) {
    case 2:
        return gather_with(text, count, 2, run->gap, bytes);
    case 3:
        return gather_with(text, count, 3, run->gap, bytes);
    case 4:
        return gather_with(text, count, 4, run->gap, bytes);
    default:
        break;
    }
    uint64_t difference = 0;
    for (size_t j = 1; j < run->pitch; j += 8)
        for (size_t i = 0; i < count; i++)
            difference |= (load_word(text + i * run->pitch + j) ^ load_word(run->gap + j - 1)) &
                          low_bits(8 * (run->pitch - j));
    for (size_t i = 0; i < count; i++)
        bytes[i] = text[i * run->pitch];
    return !difference;
}

/* The first field has been taken already, so only its gap matters. */
static size_t measure(const struct field_run *run, const uint8_t *first, size_t most, uint8_t *symbols) {
    size_t count = 0;
    uint8_t byte = 0;
    if (!gather_with(first, 1, run->pitch, run->gap, &byte))
        return 0;
    /* A block is tried only once a few have gone well, and after one that fails the rest go singly. */
    for (bool may_gather = true; count < most;) {
        const uint8_t *text = first + (count + 1) * run->pitch;
        if (may_gather && count >= FEW) {
            const size_t size = MIN(most - count, BLOCK);
            const size_t known =
                gather(run, text, size, symbols + count)
                    ? machine_kernels()->translate(symbols + count, size, run->symbols, symbols + count)
                    : 0;
            may_gather = known == size;
            count += known;
        } else if (gather_with(text, 1, run->pitch, run->gap, &byte) && run->symbols[byte]) {
            symbols[count++] = (uint8_t)(run->symbols[byte] - 1);
        } else {
            break;
        }
    }
    return count;
}

size_t field_run_take(struct field_run *run, struct tokens *tokens, struct field field, size_t step,
                      uint8_t *symbols) {
    const uint8_t *first = (const uint8_t *)field.text.text;
    follow_pattern(run, field.text, step);
    if (!run->pitch || !has_tail(field.text, run->gap, run->tail) || !run->symbols[first[0]] ||
        !tokens->in_record)
        return 0;
    /* With no gap at all, the fields must be the characters of a string. */
    if ((run->pitch == 1) != (tokens->quote != '\0'))
        return 0;
    const size_t size = (size_t)(tokens->rest.text + tokens->rest.size - field.text.text);
    const size_t count = size < 2 * run->pitch ? 0 : measure(run, first, size / run->pitch - 1, symbols);
    tokens->rest =
        (struct slice){tokens->rest.text + count * run->pitch, tokens->rest.size - count * run->pitch};
    tokens->place.column += count * run->pitch;
    tokens->taken += count;
    run->last.text += count * run->pitch;
    return count;
}

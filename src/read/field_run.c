#include "read/field_run.h"

enum { FEW = 8, BLOCK = 512 };

/* These may be fields when they are in quotes, but could end a field elsewhere. */
void field_run_learn(struct field_run *run, struct line text, uint8_t symbol) {
    if (text.size == 1 && !is_among(text.text[0], ",;\"'[]{}"))
        run->symbols[(uint8_t)text.text[0]] = (uint8_t)(symbol + 1);
}

/* Copies the bytes of `count` fields, and returns whether each has the gap after it. */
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
    default:
        return gather_with(text, count, run->pitch, run->gap, bytes);
    }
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
    /* A field whose doubled quote was undone is not in the line. */
    const bool is_one_byte = field.text.size == 1 && run->symbols[first[0]];
    /* The two distances differ if only one of the fields is in quotes. */
    if (is_one_byte && run->last && step && step <= 1 + LONGEST_GAP && run->last + step == first) {
        run->pitch = step;
        memcpy(run->gap, run->last + 1, step - 1);
    }
    run->last = is_one_byte ? first : NULL;
    if (!is_one_byte || !run->pitch || !tokens->in_record)
        return 0;
    /* With no gap at all, the fields must be the characters of a string. */
    if ((run->pitch == 1) != (tokens->quote != '\0'))
        return 0;
    const size_t size = (size_t)(tokens->rest.text + tokens->rest.size - field.text.text);
    const size_t count = size < 2 * run->pitch ? 0 : measure(run, first, size / run->pitch - 1, symbols);
    tokens->rest =
        (struct line){tokens->rest.text + count * run->pitch, tokens->rest.size - count * run->pitch};
    tokens->place.column += count * run->pitch;
    tokens->taken += count;
    run->last += count * run->pitch;
    return count;
}

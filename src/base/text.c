#include "base/text.h"

size_t utf8_decode(const char *text, size_t size, uint32_t *code) {
    /* The least code that needs each length. Anything less is an overlong form, which is not allowed. */
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    assert(size > 0);
    const uint8_t lead = (uint8_t)text[0];
    *code = lead;
    if (lead < 0x80)
        return 1;
    const size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc0 || lead > 0xf4 || length > size)
        return 0;
    uint32_t value = lead & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)text[i] & 0xc0) != 0x80)
            return 0;
        value = value << 6 | ((uint8_t)text[i] & 0x3f);
    }
    if (value < least[length] || value > 0x10ffff || (value >= 0xd800 && value < 0xe000))
        return 0;
    *code = value;
    return length;
}

struct slice without_indent(struct slice slice) {
    while (slice.size && is_blank((uint8_t)slice.text[0]))
        take_character(&slice);
    return slice;
}

struct slice trimmed(struct slice slice) {
    while (slice.size && is_blank((uint8_t)slice.text[slice.size - 1]))
        slice.size--;
    return without_indent(slice);
}

bool take_word(struct slice *slice, const char *word) {
    size_t size = 0;
    for (; word[size]; size++)
        if (size == slice->size || (is_letter((uint8_t)slice->text[size]) ? slice->text[size] | 0x20
                                                                          : slice->text[size]) != word[size])
            return false;
    *slice = (struct slice){slice->text + size, slice->size - size};
    return true;
}

bool starts_with_word(struct slice slice, const char *word) {
    return take_word(&slice, word);
}

bool slice_is(struct slice slice, const char *word) {
    return take_word(&slice, word) && slice.size == 0;
}

const char *first_beyond_ascii(struct slice slice) {
    const uint8_t *bytes = (const uint8_t *)slice.text;
    size_t at = 0;
    while (at + 8 <= slice.size && !(load_word(bytes + at) & 0x8080808080808080U))
        at += 8;
    while (at < slice.size && bytes[at] < 0x80)
        at++;
    return at < slice.size ? slice.text + at : NULL;
}

size_t count_characters(struct slice slice) {
    size_t count = 0;
    for (size_t i = 0; i < slice.size; i++)
        count += ((uint8_t)slice.text[i] & 0xc0) != 0x80;
    return count;
}

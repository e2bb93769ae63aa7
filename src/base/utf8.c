#include "base/utf8.h"

#include "base/machine.h"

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

#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Decodes the character at `text`, of which `size` > 0 bytes may be read. Returns its length in bytes. If
 * it is not well-formed (RFC 3629), returns 0 and stores its first byte as the code. */
size_t utf8_decode(const char *text, size_t size, uint32_t *code);

/* Whether a character is a C0 or C1 control or DEL, which a terminal would obey and not show. */
static inline bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0);
}

#endif

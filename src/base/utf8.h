#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Decodes the character at `text`, of which `size` > 0 bytes may be read. Returns its length in bytes, or 0
 * if it is not well-formed (RFC 3629). */
size_t utf8_decode(const char *text, size_t size, uint32_t *code);

/* C0 and C1 controls, which a terminal would obey. */
static inline bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0);
}

#endif

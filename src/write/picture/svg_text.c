#include "write/picture/svg_text.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>

/* Escapes the user's text. XML has no way to write bad UTF-8, a control character, U+FFFE or U+FFFF, so each
 * becomes the replacement character. */
static void put_text(struct out *out, const char *text) {
    for (size_t left = strlen(text); left;) {
        uint32_t code = 0;
        const size_t size = utf8_decode(text, left, &code);
        if (size == 0 || is_control(code) || code == 0xfffe || code == 0xffff)
            out_text(out, "&#xfffd;");
        else if (code == '<')
            out_text(out, "&lt;");
        else if (code == '>')
            out_text(out, "&gt;");
        else if (code == '&')
            out_text(out, "&amp;");
        else
            out_bytes(out, text, size);
        text += MAX(size, 1);
        left -= MAX(size, 1);
    }
}

void svg_begin(maze_writer *writer, int32_t width, int32_t height) {
    struct out *out = &writer->out;
    out_format(out,
               "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%" PRId32 "\" height=\"%" PRId32
               "\" viewBox=\"0 0 %" PRId32 " %" PRId32 "\">\n<title>",
               width, height, width, height);
    put_text(out, writer_name(writer));
    out_text(out, "</title>\n");
}

void svg_put_color(struct out *out, const char *attribute, struct rgb color) {
    out_format(out, " %s=\"#%02x%02x%02x\"", attribute, color.red, color.green, color.blue);
}

void svg_put_number(struct out *out, const char *before, double number) {
    out_text(out, before);
    out_trimmed_number(out, round(number * 1000) / 1000);
}

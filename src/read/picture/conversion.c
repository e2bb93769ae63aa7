#include "read/picture.h"

#include <stdio.h>
#include <string.h>

/* Debian's ImageMagick has no magick, and on Windows convert is a tool for disks. */
#ifdef _WIN32
#define IMAGEMAGICK "magick"
#define QUOTE "\""
#else
#define IMAGEMAGICK "convert"
#define QUOTE "'"
#endif

struct word {
    char text[100];
};

/* The path as one word of a command, or a placeholder if it is too long for a message to hold twice. */
static struct word shell_word(const char *path) {
    static const char escaped_quote[] = "'\"'\"'"; /* with no backslash, which a message would double */
    struct word word = {QUOTE "./"};
    size_t size = path && path[0] == '-' ? strlen(word.text) : strlen(QUOTE);
    for (; path && *path && size + sizeof escaped_quote < sizeof word.text; path++) {
        const size_t count = *path == QUOTE[0] ? strlen(escaped_quote) : 1;
        memcpy(word.text + size, count > 1 ? escaped_quote : path, count);
        size += count;
    }
    if (!path || *path)
        return (struct word){"FILE"};
    memcpy(word.text + size, QUOTE, sizeof QUOTE);
    return word;
}

struct advice advise_conversion(enum converter converter, const char *path) {
    static const struct {
        const char *package, *before, *between, *after;
    } commands[] = {[FROM_RASTER] = {"ImageMagick", IMAGEMAGICK, "-delete 1--1 -auto-orient", ".png"},
                    [FROM_PDF] = {"Poppler", "pdftoppm -png", "-singlefile", ""},
                    [FROM_SVG] = {"librsvg", "rsvg-convert -b white -w 2000", "-o", ".png"},
                    [ONTO_BLACK] = {"ImageMagick", IMAGEMAGICK, "-background black -flatten", ".png"}};
    const struct word file = shell_word(path);
    struct advice advice;
    snprintf(advice.text, sizeof advice.text, "convert it with %s: %s %s %s %s%s",
             commands[converter].package, commands[converter].before, file.text, commands[converter].between,
             file.text, commands[converter].after);
    return advice;
}

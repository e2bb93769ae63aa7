#include "read/picture/decoders.h"

#include "read/cells.h"

extern const struct decoder png_decoder, netpbm_decoder;

static const struct decoder *const decoders[] = {&png_decoder, &netpbm_decoder};

enum { DECODER_COUNT = sizeof decoders / sizeof(const struct decoder *) };

/* Formats that are recognised only so that the user can be told how to convert them. */
static const struct foreign_format {
    const char *name;
    const char *signature; /* a ? matches any byte */
    size_t size;
    const char *converter; /* NULL for ImageMagick */
} foreign_formats[] = {
    {"JPEG", "\xff\xd8\xff", 3, NULL},  {"GIF", "GIF87a", 6, NULL},
    {"GIF", "GIF89a", 6, NULL},         {"PDF", "%PDF-", 5, "pdftoppm -png -singlefile FILE maze"},
    {"TIFF", "II*\0", 4, NULL},         {"TIFF", "MM\0*", 4, NULL},
    {"WebP", "RIFF????WEBP", 12, NULL}, {"BMP", "BM????\0\0\0\0", 10, NULL},
};

static const struct decoder *find_decoder(const struct source *source) {
    for (size_t i = 0; i < DECODER_COUNT; i++)
        if (decoders[i]->recognise(source))
            return decoders[i];
    return NULL;
}

static bool has_signature(const struct source *source, const struct foreign_format *format) {
    if (source_size(source) < format->size)
        return false;
    for (size_t i = 0; i < format->size; i++)
        if (format->signature[i] != '?' && format->signature[i] != source_bytes(source)[i])
            return false;
    return true;
}

static const struct foreign_format *find_foreign_format(const struct source *source) {
    for (size_t i = 0; i < COUNT_OF(foreign_formats); i++)
        if (has_signature(source, &foreign_formats[i]))
            return &foreign_formats[i];
    return NULL;
}

bool has_picture_signature(const struct source *source) {
    return find_decoder(source) || find_foreign_format(source);
}

static bool refuse_format(const struct picture *picture) {
    maze_message *error = picture->reading->error;
    const struct foreign_format *format = find_foreign_format(picture->source);
    if (!format)
        return FAIL_AT(error, NOWHERE, "this is not a PNG, PBM, PGM or PPM picture");
    return FAIL_AT(error, NOWHERE, "this is a %s file; convert it to PNG first, for example with: %s",
                   format->name, format->converter ? format->converter : "magick FILE maze.png");
}

bool picture_decode(struct picture *picture) {
    if (!source_want(picture->source, HEAD_BYTES))
        return false;
    const struct decoder *decoder = find_decoder(picture->source);
    if (!decoder)
        return refuse_format(picture);
    if (!decoder->decode(picture))
        return false;
    cells_count_plain(picture->reading->maze);
    return true;
}

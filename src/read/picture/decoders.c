#include "read/picture.h"

#include "codec/decoder.h"
#include "read/cells/cells.h"

static bool has_signature(const struct source *source, const char *signature, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (i == source_size(source) || (signature[i] != '?' && signature[i] != source_bytes(source)[i]))
            return false;
    return true;
}

/* A ? matches any byte. */
#define SIGNATURE(text) text, sizeof(text) - 1

static const struct decoder *const decoders[] = {&png_decoder, &netpbm_decoder, &jpeg_decoder, &gif_decoder,
                                                 &bmp_decoder};

enum { DECODER_COUNT = sizeof decoders / sizeof(const struct decoder *) };

/* Formats that are recognised only so that the user can be told how to convert them. */
static const struct foreign_format {
    const char *name;
    const char *signature;
    size_t size;
    enum converter converter;
} foreign_formats[] = {
    {"a PDF", SIGNATURE("%PDF-"), FROM_PDF},
    {"a TIFF", SIGNATURE("II*\0"), FROM_RASTER},
    {"a TIFF", SIGNATURE("MM\0*"), FROM_RASTER},
    {"a WebP", SIGNATURE("RIFF????WEBP"), FROM_RASTER},
    {"an AVIF", SIGNATURE("\0\0\0?ftypavi"), FROM_RASTER},
    {"a HEIC", SIGNATURE("\0\0\0?ftyphe"), FROM_RASTER},
    {"a HEIC", SIGNATURE("\0\0\0?ftypm?f1"), FROM_RASTER},
    {"a PAM", SIGNATURE("P7\nWIDTH"), FROM_RASTER},
    {"a PAM", SIGNATURE("P7\n# "), FROM_RASTER},
};

static const struct foreign_format svg_format = {"an SVG", .converter = FROM_SVG};

/* Its root element may come after a declaration and comments, which begin with a < too. */
static bool is_svg(const struct source *source) {
    const char *text = source_bytes(source);
    const size_t size = MIN(source_size(source), HEAD_BYTES);
    size_t first = source_begins(source, "\xef\xbb\xbf") ? 3 : 0;
    while (first < size && (uint8_t)text[first] <= ' ')
        first++;
    for (size_t i = first; i + 5 <= size && text[first] == '<'; i++)
        if (memcmp(text + i, "<svg", 4) == 0 && ((uint8_t)text[i + 4] <= ' ' || text[i + 4] == '>'))
            return true;
    return false;
}

static const struct decoder *find_decoder(const struct source *source) {
    for (size_t i = 0; i < DECODER_COUNT; i++)
        if (decoders[i]->recognise(source))
            return decoders[i];
    return NULL;
}

static const struct foreign_format *find_foreign_format(const struct source *source) {
    for (size_t i = 0; i < COUNT_OF(foreign_formats); i++)
        if (has_signature(source, foreign_formats[i].signature, foreign_formats[i].size))
            return &foreign_formats[i];
    return is_svg(source) ? &svg_format : NULL;
}

bool has_picture_signature(const struct source *source) {
    return find_decoder(source) || find_foreign_format(source);
}

static bool refuse_format(const struct picture *picture) {
    maze_message *error = picture->reading->error;
    const struct foreign_format *format = find_foreign_format(picture->source);
    if (!format)
        return FAIL_AT(error, NOWHERE, "this is not " PICTURE_FORMATS);
    return FAIL_AT(error, NOWHERE, "this is %s file; %s", format->name,
                   advise_conversion(format->converter, picture->path).text);
}

static bool take_whole_file(struct picture *picture) {
    enum { MOST_BYTES_A_PIXEL = 4 };
    struct source *source = picture->source;
    const uint64_t pixels = MIN(picture->reading->options->max_cells, MOST_PICTURE_FILE_BYTES);
    const uint64_t most_bytes =
        MIN(pixels * MOST_BYTES_A_PIXEL + MOST_PICTURE_EXTRA_BYTES, MOST_PICTURE_FILE_BYTES);
    while (!source->ended) {
        if (source_size(source) > most_bytes)
            return FAIL(picture->reading->error, MAZE_OVER_LIMIT,
                        "the picture's file is over the limit of %d MiB", (int)(most_bytes >> 20));
        if (!source_want(source, source_size(source) + 1))
            return false;
    }
    /* A BMP's runs may skip any number of rows, and a GIF's frame may be a speck on a vast screen. */
    picture->most_pixels = MOST_FREE_PIXELS + (uint64_t)MOST_PIXELS_A_BYTE * source_size(source);
    return true;
}

bool picture_decode(struct picture *picture) {
    if (!source_want(picture->source, HEAD_BYTES))
        return false;
    const struct decoder *decoder = find_decoder(picture->source);
    if (!decoder)
        return refuse_format(picture);
    picture->most_pixels = UINT64_MAX;
    const struct advice conversion = advise_conversion(FROM_RASTER, picture->path);
    struct pixel_sink sink = picture_sink(picture);
    sink.conversion = conversion.text;
    if ((decoder->needs_whole_file && !take_whole_file(picture)) ||
        !decoder->decode(picture->source, &sink) || picture->unknown.has_failed)
        return false;
    cells_count_plain(picture->reading->maze);
    return true;
}

/* Decodes the first frame of a GIF, after the GIF89a specification. A file is a header, optional extensions,
 * and frames whose indexes are compressed with LZW. Any part of the screen that the frame does not
 * cover is transparent. */
#include "codec/compress.h"
#include "codec/decoder.h"

enum { NO_CODE = LZW_CODES, NO_COLOR = -1 };
enum { HAS_PALETTE = 0x80, IS_INTERLACED = 0x40, PALETTE_SIZE_BITS = 0x07 }; /* in a descriptor's flags */

struct gif_decoding {
    const struct pixel_sink *sink;
    struct bytes file;
    uint32_t screen_width, screen_height;
    uint32_t left, top, width, height; /* of the frame */
    bool is_interlaced;
    int transparent; /* an index, or NO_COLOR */
    struct pixel palette[256];
    unsigned palette_size;

    struct bytes block; /* what is left of the current sub-block */
    uint32_t bits;      /* taken from that sub-block, but not yet part of a code */
    unsigned bit_count;

    /* The LZW dictionary. The string of a code is the string of its prefix code, followed by its suffix. */
    uint16_t prefixes[LZW_CODES];
    uint8_t suffixes[LZW_CODES];

    struct pixel *row; /* as wide as the screen */
    uint32_t x, y, pass, rows_done;
};

static bool damaged(const struct gif_decoding *gif, const char *cause) {
    return report_damage(gif->sink, "GIF", cause);
}

static const uint8_t *take(struct gif_decoding *gif, size_t size) {
    const uint8_t *bytes = bytes_take(&gif->file, size);
    if (!bytes)
        damaged(gif, "the file is cut short");
    return bytes;
}

/* Data comes in sub-blocks, each of which begins with its size. An empty one ends the series. */
static bool take_block(struct gif_decoding *gif) {
    const uint8_t *size = take(gif, 1);
    gif->block = size ? (struct bytes){take(gif, *size), *size} : (struct bytes){NULL, 0};
    return gif->block.at != NULL;
}

/* The flags of the screen and of a frame say in the same way whether a palette follows. */
static bool take_palette(struct gif_decoding *gif, uint8_t flags) {
    if (!(flags & HAS_PALETTE))
        return true;
    gif->palette_size = 2U << (flags & PALETTE_SIZE_BITS);
    const uint8_t *colors = take(gif, (size_t)3 * gif->palette_size);
    for (size_t i = 0; colors && i < gif->palette_size; i++)
        gif->palette[i] = (struct pixel){colors[3 * i], colors[3 * i + 1], colors[3 * i + 2], 255};
    return colors != NULL;
}

/* Skips an extension, but notes the transparent index if it names one. */
static bool take_extension(struct gif_decoding *gif) {
    enum { GRAPHIC_CONTROL = 0xf9 };
    const uint8_t *label = take(gif, 1);
    if (!label || !take_block(gif))
        return false;
    if (*label == GRAPHIC_CONTROL && gif->block.size >= 4)
        gif->transparent = gif->block.at[0] & 1 ? gif->block.at[3] : NO_COLOR;
    while (gif->block.size)
        if (!take_block(gif))
            return false;
    return true;
}

/* Reads as far as the first frame's data. */
static bool take_headers(struct gif_decoding *gif) {
    enum { SCREEN_BYTES = 13, FRAME_BYTES = 9, EXTENSION = '!', FRAME = ',' };
    const uint8_t *screen = take(gif, SCREEN_BYTES);
    if (!screen || !take_palette(gif, screen[10]))
        return false;
    const uint8_t *kind = take(gif, 1);
    while (kind && *kind == EXTENSION)
        kind = take_extension(gif) ? take(gif, 1) : NULL;
    if (kind && *kind != FRAME)
        return damaged(gif, "it has no frame");
    const uint8_t *frame = kind ? take(gif, FRAME_BYTES) : NULL;
    if (!frame || !take_palette(gif, frame[8]))
        return false;
    gif->left = load_little_endian(frame, 2);
    gif->top = load_little_endian(frame + 2, 2);
    gif->width = load_little_endian(frame + 4, 2);
    gif->height = load_little_endian(frame + 6, 2);
    gif->is_interlaced = frame[8] & IS_INTERLACED;
    /* Some programs state a screen that is too small for the frame, and viewers enlarge it. */
    gif->screen_width = MAX(load_little_endian(screen + 6, 2), gif->left + gif->width);
    gif->screen_height = MAX(load_little_endian(screen + 8, 2), gif->top + gif->height);
    if (gif->transparent != NO_COLOR)
        gif->palette[gif->transparent].alpha = 0;
    return (gif->width && gif->height) || damaged(gif, "its frame has no pixels");
}

static bool take_code(struct gif_decoding *gif, unsigned width, unsigned *code) {
    for (; gif->bit_count < width; gif->bit_count += 8) {
        if (!gif->block.size && !take_block(gif))
            return false;
        const uint8_t *byte = bytes_take(&gif->block, 1);
        if (!byte)
            return damaged(gif, "its data is cut short");
        gif->bits |= (uint32_t)*byte << gif->bit_count;
    }
    *code = gif->bits & ((1U << width) - 1);
    gif->bits >>= width;
    gif->bit_count -= width;
    return true;
}

/* Puts the row and moves to the next. An interlaced frame has every 8th row first, and then three passes
 * whose rows each fall half way between those that came before. */
static void finish_row(struct gif_decoding *gif) {
    sink_put_row(gif->sink, gif->top + gif->y, gif->row, gif->screen_width);
    gif->x = 0;
    gif->rows_done++;
    gif->y += !gif->is_interlaced ? 1 : gif->pass ? 16U >> gif->pass : 8;
    while (gif->is_interlaced && gif->y >= gif->height && gif->pass < 3) {
        gif->pass++;
        gif->y = 8U >> gif->pass;
    }
}

/* Puts the pixels of a code's string, and returns its first index. A code below `clear` is itself
 * an index. */
static uint8_t put_string(struct gif_decoding *gif, unsigned code, unsigned clear) {
    uint8_t reversed[LZW_CODES];
    size_t count = 0;
    for (; code > clear; code = gif->prefixes[code])
        reversed[count++] = gif->suffixes[code];
    reversed[count++] = (uint8_t)code;
    while (count && gif->rows_done < gif->height) {
        gif->row[gif->left + gif->x++] = gif->palette[reversed[--count]];
        if (gif->x == gif->width)
            finish_row(gif);
    }
    return (uint8_t)code;
}

/* Decompresses the frame. Each code, except the first after a clear code, adds a string to the dictionary:
 * the previous string, followed by the first index of this one. */
static bool take_pixels(struct gif_decoding *gif, unsigned index_bits) {
    const unsigned clear = 1U << index_bits;
    unsigned width = index_bits + 1;
    unsigned next = clear + 2;
    unsigned previous = NO_CODE;
    uint8_t first = 0; /* the first index of the previous string */
    while (gif->rows_done < gif->height) {
        unsigned code = 0;
        if (!take_code(gif, width, &code))
            return false;
        if (code == clear) {
            width = index_bits + 1;
            next = clear + 2;
            previous = NO_CODE;
            continue;
        }
        const bool adds = previous != NO_CODE && next < LZW_CODES;
        if (code == clear + 1) /* the end code */
            return damaged(gif, "its data is cut short");
        if (code >= next + adds)
            return damaged(gif, "its data does not decompress");
        if (code < clear && code >= gif->palette_size && (int)code != gif->transparent)
            return damaged(gif, "a pixel is not in its palette");
        /* The code may be the very one that is being added. Its string then begins as the previous string
         * did, so that suffix is assumed until the real one is known. */
        if (adds) {
            gif->prefixes[next] = (uint16_t)previous;
            gif->suffixes[next] = first;
        }
        first = put_string(gif, code, clear);
        if (adds)
            gif->suffixes[next++] = first;
        width += next == 1U << width && width < LZW_CODE_BITS;
        previous = code;
    }
    return true;
}

static bool decode_gif(struct source *source, const struct pixel_sink *sink) {
    struct gif_decoding *gif = pool_zeroed(sink->pool, 1, sizeof *gif);
    if (!gif)
        return false;
    gif->sink = sink;
    gif->file = whole_file(source);
    gif->transparent = NO_COLOR;
    const uint8_t *index_bits = take_headers(gif) ? take(gif, 1) : NULL;
    if (!index_bits)
        return false;
    if (*index_bits < 2 || *index_bits > 8)
        return damaged(gif, "its data does not decompress");
    gif->row = pool_zeroed(sink->pool, gif->screen_width, sizeof *gif->row);
    if (!gif->row || !sink->begin(sink->context, gif->screen_width, gif->screen_height) ||
        !take_pixels(gif, *index_bits))
        return false;
    memset(gif->row, 0, gif->screen_width * sizeof *gif->row);
    for (uint32_t y = 0; y < gif->screen_height; y++)
        if (y < gif->top || y >= gif->top + gif->height)
            sink_put_row(sink, y, gif->row, gif->screen_width);
    return true;
}

static bool is_gif(const struct source *source) {
    return source_begins(source, "GIF87a") || source_begins(source, "GIF89a");
}

const struct decoder gif_decoder = {.recognise = is_gif, .decode = decode_gif, .needs_whole_file = true};

/* Reads a picture file into the maze's grid. The file's signature selects a decoder, or else advice on
 * converting it. The decoder passes pixels to a sink here, which asks the dialect's rule about them, stores
 * the answers as bits, and notes any unknown space. Afterwards the result may be turned. */
#include "read/picture.h"

#include "read/cells/cells.h"

#include <inttypes.h>
#include <stdio.h>

/* Advice on converting a file. */

/* Debian's ImageMagick has no `magick` command, and on Windows `convert` is a tool for disks. */
#ifdef _WIN32
#define IMAGEMAGICK "magick"
#define QUOTE "\""
#else
#define IMAGEMAGICK "convert"
#define QUOTE "'"
#endif

struct shell_word {
    char text[100];
};

/* Quotes the first `length` bytes of a path, and then a suffix, as one word of a command. A path that begins
 * with - gets ./ before it, so that it is not taken for an option. One that is too long for a message to hold
 * twice gives way to the placeholder, and so does NULL. */
static struct shell_word shell_word(const char *path, size_t length, const char *suffix,
                                    struct shell_word placeholder) {
    static const char escaped_quote[] = "'\"'\"'"; /* avoids a backslash, which a message would double */
    if (!path)
        return placeholder;
    struct shell_word word = {QUOTE "./"};
    size_t size = path[0] == '-' ? strlen(word.text) : strlen(QUOTE);
    for (size_t i = 0; i < length; i++) {
        if (size + sizeof escaped_quote + strlen(suffix) >= sizeof word.text)
            return placeholder;
        const size_t count = path[i] == QUOTE[0] ? strlen(escaped_quote) : 1;
        memcpy(word.text + size, count > 1 ? escaped_quote : path + i, count);
        size += count;
    }
    snprintf(word.text + size, sizeof word.text - size, "%s" QUOTE, suffix);
    return word;
}

static size_t length_without_extension(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && dot != path && !strpbrk(dot - 1, "/\\") ? (size_t)(dot - path) : strlen(path);
}

struct conversion_advice advise_conversion(enum converter converter, const char *path, bool is_of_map) {
    /* Each command writes a PNG to its standard output. */
    static const struct {
        const char *package, *before, *after;
    } commands[] = {[FROM_RASTER] = {"ImageMagick", IMAGEMAGICK, " -delete 1--1 -auto-orient png:-"},
                    [FROM_PDF] = {"Poppler", "pdftoppm -png -singlefile", ""},
                    [FROM_SVG] = {"librsvg", "rsvg-convert -b white -w 2000", ""},
                    [ONTO_BLACK] = {"ImageMagick", IMAGEMAGICK, " -background black -flatten png:-"}};
    const size_t length = path ? strlen(path) : 0;
    const struct shell_word file = shell_word(path, length, "", (struct shell_word){"FILE"});
    const struct shell_word result = is_of_map
                                         ? shell_word(path, length, ".png", (struct shell_word){"FILE.png"})
                                         : shell_word(path, path ? length_without_extension(path) : 0,
                                                      ".solved.png", (struct shell_word){"solved.png"});
    const char *solver = converter == ONTO_BLACK ? "| mazesolve --invert -o" : "| mazesolve -o";
    struct conversion_advice advice;
    snprintf(advice.text, sizeof advice.text, "convert it with %s: %s %s%s %s %s",
             commands[converter].package, commands[converter].before, file.text, commands[converter].after,
             is_of_map ? ">" : solver, result.text);
    return advice;
}

static struct conversion_advice advice_for(const struct picture *picture, enum converter converter) {
    return advise_conversion(converter, picture->path, picture->source != &picture->reading->source);
}

/* Recognising the format. */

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

/* An SVG's root element may come after a declaration and comments, but those begin with a < too. */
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
                   advice_for(picture, format->converter).text);
}

/* A robot's unknown space. */

/* Pixels are compared as 32-bit numbers, so that the compiler can use vectors. */
static inline uint32_t word_of(const struct pixel *pixel) {
    uint32_t word = 0;
    memcpy(&word, pixel, sizeof word);
    return word;
}

static inline bool is_level(uint32_t word, uint8_t level) {
    return word == word_of(&(struct pixel){level, level, level, 255});
}

static void unknown_note_run(struct unknown_space *space, struct reading *reading,
                             const struct pixel_run *run) {
    /* A pixel counts as light if it is opaque, and its green is at least half way to full. */
    const uint32_t light_bits = word_of(&(struct pixel){.green = 128, .alpha = 255});
    const struct grid *grid = &reading->maze->grid;
    uint32_t unknown = 0;
    uint32_t free_pixels = 0;
    uint32_t light = 0;
    for (size_t i = 0, count = run->count; i < count; i++) {
        const uint32_t pixel = word_of(&run->pixels[i]);
        unknown += is_level(pixel, UNKNOWN_GREY);
        free_pixels += is_level(pixel, FREE_GREY);
        light += ((pixel & light_bits) == light_bits) & !is_level(pixel, 255);
    }
    space->unknown += unknown;
    space->free += free_pixels;
    space->others += light - unknown - free_pixels;
    if (!unknown || space->has_failed)
        return;
    if (!space->bits)
        space->bits = grid_new_bitmap(grid, &reading->scratch);
    space->has_failed = !space->bits;
    const node_id first = grid_node_xy(grid, (int32_t)run->x, (int32_t)run->y);
    for (uint32_t i = 0; space->bits && i < run->count; i++)
        if (is_level(word_of(&run->pixels[i]), UNKNOWN_GREY))
            set_bit(space->bits, first + i * run->step);
}

/* Stores a flag for each pixel of a run in a bitmap of the grid's shape. */
static void store_run(const struct grid *grid, uint8_t *bits, const struct pixel_run *run,
                      const bool *flags) {
    uint8_t *row = bits + grid_node_xy(grid, 0, (int32_t)run->y) / 8;
    uint32_t i = 0;
    for (; run->step == 1 && i + 8 <= run->count; i += 8)
        row[(run->x + i) / 8] = gather_flags(load_word((const uint8_t *)flags + i));
    for (; i < run->count; i++)
        if (flags[i])
            set_bit(row, run->x + i * run->step);
}

static bool make_unknown_bitmap(maze *m) {
    if (!m->unknown)
        m->unknown = grid_new_bitmap(&m->grid, &m->pool);
    return m->unknown != NULL;
}

bool unknown_add(maze *m, const struct pixel_run *run, const bool *is_unknown) {
    if (!make_unknown_bitmap(m))
        return false;
    store_run(&m->grid, m->unknown, run, is_unknown);
    return true;
}

bool unknown_settle(const struct unknown_space *space, struct reading *reading) {
    const bool is_open = reading->options->unknown_is_open;
    maze *m = reading->maze;
    assert(space->bits);
    if (!make_unknown_bitmap(m))
        return false;
    uint8_t *bits = m->grid.bits;
    for (size_t i = 0, size = m->grid.nodes / 8; i < size; i++) {
        bits[i] = (uint8_t)(is_open ? bits[i] | space->bits[i] : bits[i] & ~space->bits[i]);
        m->unknown[i] |= space->bits[i];
    }
    cells_count_plain(m);
    return true;
}

/* The sink that stores pixels in the grid. */

static bool begin_grid(void *context, uint32_t width, uint32_t height) {
    const struct picture *picture = context;
    struct reading *reading = picture->reading;
    if (width == 0 || height == 0)
        return FAIL_AT(reading->error, NOWHERE, "the picture has no pixels");
    if (MAX(width, height) > MOST_PICTURE_SIDE)
        return FAIL(reading->error, MAZE_OVER_LIMIT, "a side of the picture is over the limit of %d pixels",
                    MOST_PICTURE_SIDE);
    if ((uint64_t)width * height > picture->most_pixels)
        return FAIL(reading->error, MAZE_OVER_LIMIT,
                    "the file is too short for its stated size of %" PRIu32 "x%" PRIu32
                    " pixels, so it is damaged or nearly blank",
                    width, height);
    reading->maze->is_picture = true;
    return cells_begin_plain(reading, width, height, "#", ".");
}

static void put_run(void *context, const struct pixel_run *run) {
    struct picture *picture = context;
    const struct grid *grid = &picture->reading->maze->grid;
    assert(run->count > 0 && run->count <= RUN_PIXELS && (run->step > 1 || run->x % 8 == 0));
    assert(run->y < (uint32_t)grid->height && run->x + (run->count - 1) * run->step < (uint32_t)grid->width);
    bool open[RUN_PIXELS];
    picture->classify(picture, run, open);
    store_run(grid, grid->bits, run, open);
    unknown_note_run(&picture->unknown, picture->reading, run);
}

/* Returns all ones if the rule takes that colour of the row's palette for open, and otherwise 0. */
static uint64_t mask_if_open(const struct picture *picture, const struct indexed_row *row, size_t index) {
    struct pixel_run run;
    run.x = 0;
    run.y = row->y;
    run.step = 0;
    run.count = 1;
    run.pixels[0] = row->palette[index];
    bool open[RUN_PIXELS];
    picture->classify(picture, &run, open);
    return open[0] ? UINT64_MAX : 0;
}

/* Files fill a byte from the high bit, and the grid from the low. */
static inline uint64_t reverse_each_byte(uint64_t word) {
    word = (word & 0x0f0f0f0f0f0f0f0fU) << 4 | (word >> 4 & 0x0f0f0f0f0f0f0f0fU);
    word = (word & 0x3333333333333333U) << 2 | (word >> 2 & 0x3333333333333333U);
    return (word & 0x5555555555555555U) << 1 | (word >> 1 & 0x5555555555555555U);
}

/* Moves bit n of a word to bit n * step. The step is a power of two, and every bit must fit. */
static inline uint64_t spread_bits(uint64_t word, uint32_t step) {
    for (; step > 1; step /= 2)
        word = zip_bits(word);
    return word;
}

/* Stores a black and white row 64 cells at a time. Only these colours may bypass the dialect's rule. It may
 * need to keep any other pixel, or note where it is, so it must see each one. */
static bool put_bits(void *context, const struct indexed_row *row) {
    const struct picture *picture = context;
    if (!is_black_or_white(row->palette[0]) || !is_black_or_white(row->palette[1]))
        return false;
    const struct grid *grid = &picture->reading->maze->grid;
    assert(count_bits(row->step) == 1 && row->step <= 8 && row->x < row->step && row->count > 0);
    assert(row->y < (uint32_t)grid->height && row->x + (row->count - 1) * row->step < (uint32_t)grid->width);
    if (picture->see_bits)
        picture->see_bits(picture, row);
    const uint64_t if_clear = mask_if_open(picture, row, 0);
    const uint64_t if_set = mask_if_open(picture, row, 1);
    const size_t per_word = 64 / row->step; /* the pixels that fall in one word of the grid */
    const uint8_t *from = row->bytes;
    uint8_t *to = grid->bits + grid_node_xy(grid, 0, (int32_t)row->y) / 8;
    size_t left = row->count;
    /* This first loop is a special case of the second, for whole words with no interlacing. It is simple
     * enough for the compiler to use vectors. */
    for (; per_word == 64 && left >= 64; left -= 64, from += 8, to += 8) {
        const uint64_t bits = reverse_each_byte(load_word(from));
        store_word(to, (bits & if_set) | (~bits & if_clear));
    }
    for (; left; left -= MIN(left, per_word), from += per_word / 8, to += 8) {
        uint8_t last[8] = {0};
        const uint64_t bits =
            reverse_each_byte(load_word(left >= 64 ? from : memcpy(last, from, (left + 7) / 8)));
        const uint64_t open = ((bits & if_set) | (~bits & if_clear)) & low_bits(MIN(left, per_word));
        store_word(to, load_word(to) | spread_bits(open, row->step) << row->x);
    }
    return true;
}

/* Decoding. */

/* Reads the source to its end, for a decoder that needs all of it at once. */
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
    /* A BMP's runs may skip any number of rows, and a GIF's frame may be a speck on a vast screen. So without
     * this limit, a tiny file could claim a huge grid. */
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
    const struct conversion_advice conversion = advice_for(picture, FROM_RASTER);
    const struct pixel_sink sink = {.pool = &picture->reading->scratch,
                                    .begin = begin_grid,
                                    .put = put_run,
                                    .put_bits = put_bits,
                                    .context = picture,
                                    .orientation = &picture->orientation,
                                    .conversion = conversion.text};
    if (decoder->needs_whole_file && !take_whole_file(picture))
        return false;
    if (!decoder->decode(picture->source, &sink) || picture->unknown.has_failed)
        return false;
    cells_count_plain(picture->reading->maze);
    return true;
}

/* Turning the decoded picture. */

/* The pixel that is shown at x,y is stored at first + x * across + y * down. */
struct turn {
    int64_t first, across, down;
};

static struct turn turn_of(const struct grid *stored, struct orientation orientation, int64_t stride) {
    const int64_t along_x = orientation.reverses_x ? -1 : 1;
    const int64_t along_y = orientation.reverses_y ? -stride : stride;
    return (struct turn){(orientation.reverses_x ? stored->width - 1 : 0) +
                             (orientation.reverses_y ? (stored->height - 1) * stride : 0),
                         orientation.is_sideways ? along_y : along_x,
                         orientation.is_sideways ? along_x : along_y};
}

/* The picture is turned in strips of this many columns, so that the stored rows which a strip of a sideways
 * picture reads from stay in the cache. */
enum { STRIP = 64 };

static void turn_bits(const struct grid *shown, const struct grid *stored, struct turn turn) {
    for (int32_t left = 0; left < shown->width; left += STRIP) {
        for (int32_t y = 0; y < shown->height; y++) {
            int64_t from = stored->origin + turn.first + left * turn.across + y * turn.down;
            uint64_t word = 0;
            for (int32_t i = 0; i < MIN(STRIP, shown->width - left); i++, from += turn.across)
                word |= (uint64_t)bit_at(stored->bits, (node_id)from) << i;
            uint8_t *to = shown->bits + grid_node_xy(shown, left, y) / 8;
            store_word(to, load_word(to) | word);
        }
    }
}

static void turn_plane(const struct grid *shown, uint8_t *to, const uint8_t *from, struct turn turn) {
    const int64_t width = shown->width;
    const int64_t height = shown->height;
    for (int64_t left = 0; left < width; left += STRIP)
        for (int64_t y = 0; y < height; y++)
            for (int64_t x = left; x < MIN(left + STRIP, width); x++)
                to[y * width + x] = from[turn.first + x * turn.across + y * turn.down];
}

bool picture_turn(struct reading *reading, struct orientation orientation) {
    maze *m = reading->maze;
    struct grid *grid = &m->grid;
    const struct grid stored = *grid;
    assert(!m->image.is_white);
    if (!orientation.is_sideways && !orientation.reverses_x && !orientation.reverses_y)
        return true;
    if (orientation.is_sideways &&
        !grid_lay_out(grid, (uint64_t)stored.height, (uint64_t)stored.width, reading->error))
        return false;
    m->sheet.width = grid->width;
    m->sheet.height = grid->height;
    uint8_t **const bitmaps[] = {&grid->bits, &m->unknown};
    for (size_t i = 0; i < COUNT_OF(bitmaps) && *bitmaps[i]; i++) {
        struct grid from = stored;
        struct grid to = *grid;
        from.bits = *bitmaps[i];
        to.bits = grid_new_bitmap(grid, &m->pool);
        if (!to.bits)
            return false;
        turn_bits(&to, &from, turn_of(&stored, orientation, stored.stride));
        grid_release_bitmap(&m->pool, from.bits);
        *bitmaps[i] = to.bits;
    }

    uint8_t **planes = m->image.planes;
    const size_t count = !has_image(&m->image) ? 0 : is_grey(&m->image) ? 1 : CHANNELS;
    for (size_t channel = 0; channel < count; channel++) {
        uint8_t *plane = pool_alloc(&m->pool, (size_t)grid->width, (size_t)grid->height);
        if (!plane)
            return false;
        turn_plane(grid, plane, planes[channel], turn_of(&stored, orientation, stored.width));
        pool_release(&m->pool, planes[channel]);
        planes[channel] = plane;
    }
    if (count == 1)
        planes[GREEN] = planes[BLUE] = planes[RED];
    return true;
}

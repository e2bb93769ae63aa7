#include "read/picture.h"

/* A format that is known, but not read. */
static const char *foreign_format(const struct source *source) {
    static const struct {
        const char *name, *signature;
        size_t size;
    } formats[] = {{"JPEG", "\xff\xd8\xff", 3},  {"GIF", "GIF87a", 6},         {"GIF", "GIF89a", 6},
                   {"PDF", "%PDF-", 5},          {"TIFF", "II*\0", 4},         {"TIFF", "MM\0*", 4},
                   {"WebP", "RIFF????WEBP", 12}, {"BMP", "BM????\0\0\0\0", 10}};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        size_t same = 0;
        while (
            same < MIN(formats[i].size, source_size(source)) &&
            (formats[i].signature[same] == '?' || formats[i].signature[same] == source_bytes(source)[same]))
            same++;
        if (same == formats[i].size)
            return formats[i].name;
    }
    return NULL;
}

bool is_image(const struct reading *reading) {
    return is_png(&reading->source) || is_netpbm(&reading->source) || foreign_format(&reading->source);
}

bool picture_decode(struct picture *picture) {
    maze_message *error = picture->reading->error;
    if (!source_want(picture->source, HEAD_BYTES))
        return false;
    if (is_png(picture->source) || is_netpbm(picture->source)) {
        const bool decoded = is_png(picture->source) ? decode_png(picture) : decode_netpbm(picture);
        if (decoded)
            cells_count_plain(picture->reading->maze);
        return decoded;
    }
    const char *name = foreign_format(picture->source);
    if (!name)
        return FAIL_AT(error, NOWHERE, "this is not a PNG, PBM, PGM or PPM picture");
    return FAIL_AT(error, NOWHERE, "this is a %s file; convert it to PNG first, for example with: %s", name,
                   strcmp(name, "PDF") == 0 ? "pdftoppm -png -singlefile FILE maze" : "magick FILE maze.png");
}

bool picture_begin(struct picture *picture, uint64_t width, uint64_t height) {
    struct reading *reading = picture->reading;
    if (width == 0 || height == 0)
        return FAIL_AT(reading->error, NOWHERE, "the picture has no pixels");
    if (MAX(width, height) > MOST_PICTURE_SIDE)
        return FAIL(reading->error, MAZE_OVER_LIMIT, "a side of the picture is over the limit of %d pixels",
                    MOST_PICTURE_SIDE);
    reading->maze->is_picture = true;
    return cells_begin_plain(reading, width, height, "#", ".");
}

void picture_put(const struct picture *picture, const struct pixel_run *run) {
    const struct grid *grid = &picture->reading->maze->grid;
    bool open[RUN_PIXELS];
    picture->judge(picture, run, open);
    uint8_t *row = grid->bits + grid_node_xy(grid, 0, (int32_t)run->y) / 8;
    uint32_t i = 0;
    /* One multiplication gathers the low bits of eight bytes. */
    for (; run->step == 1 && i + 8 <= run->count; i += 8)
        row[(run->x + i) / 8] = (uint8_t)(load_word((const uint8_t *)open + i) * 0x0102040810204080U >> 56);
    for (; i < run->count; i++)
        if (open[i])
            set_bit(row, run->x + i * run->step);
}

/* Lightness is Rec. 601 luma, over white. */
static void judge_by_lightness(const struct picture *picture, const struct pixel_run *run, bool *open) {
    enum { WHITE = 1000 * 255 };
    const int32_t most_darkness = (int32_t)((1 - picture->reading->options->threshold) * WHITE * 255);
    for (uint32_t i = 0, count = run->count; i < count; i++) {
        const struct pixel pixel = run->pixels[i];
        open[i] =
            (WHITE - (299 * pixel.red + 587 * pixel.green + 114 * pixel.blue)) * pixel.alpha <= most_darkness;
    }
}

bool read_image(struct reading *reading) {
    struct picture picture = {.reading = reading, .source = &reading->source, .judge = judge_by_lightness};
    reading->has_margin = true;
    if (!picture_decode(&picture))
        return false;
    const struct sheet *sheet = &reading->maze->sheet;
    return (sheet->symbols.items[sheet->wall].count ||
            warn(reading, NOWHERE,
                 "no pixel is dark enough to be wall; a higher --threshold takes lighter ones")) &&
           explain(reading, "wall: pixels darker than %g of white; --threshold sets that",
                   reading->options->threshold) &&
           ends_find(reading);
}

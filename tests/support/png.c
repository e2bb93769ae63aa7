#include "support/png.h"

#include "codec/compress.h"
#include "codec/png.h"

static void add_word(struct text *text, uint32_t value) {
    uint8_t bytes[4];
    store_big_endian(bytes, value);
    text_sink(text, bytes, sizeof bytes);
}

void png_add_chunk(struct text *file, const char *type, const void *data, size_t size) {
    struct crc_table table;
    crc_table_fill(&table);
    add_word(file, (uint32_t)size);
    text_sink(file, type, 4);
    text_sink(file, data, size);
    add_word(file, crc_extend(&table, CRC_OF_NOTHING, (const uint8_t *)file->bytes + file->size - size - 4,
                              size + 4));
}

void png_add_header(struct text *file, uint32_t width, uint32_t height, struct png_style style) {
    uint8_t header[13] = {[8] = (uint8_t)style.depth, [9] = (uint8_t)style.color, [12] = style.interlaced};
    store_big_endian(header, width);
    store_big_endian(header + 4, height);
    text_add(file, PNG_SIGNATURE);
    png_add_chunk(file, "IHDR", header, sizeof header);
}

static int prediction(int filter, int left, int above, int corner) {
    const int guess = left + above - corner;
    int nearest = abs(guess - above) < abs(guess - left) ? above : left;
    nearest = abs(guess - corner) < abs(guess - nearest) ? corner : nearest;
    return (const int[]){0, left, above, (left + above) / 2, nearest}[filter];
}

static void add_pass(struct text *raw, const struct model *model, struct png_style style, const int pass[4]) {
    const int channels = (const int[]){1, 0, 3, 1, 2, 0, 4}[style.color];
    const int pixel_bits = channels * style.depth;
    const int back = (pixel_bits + 7) / 8;
    uint8_t *above = allocate((size_t)model->width + 1, 8);
    for (int y = pass[1]; y < model->height + style.extra_rows && pass[0] < model->width; y += pass[3]) {
        uint8_t *row = allocate((size_t)model->width + 1, 8);
        int bits = 0;
        for (int x = pass[0]; x < model->width; x += pass[2]) {
            for (int i = 0; i < pixel_bits; i++, bits++) {
                const bool is_alpha = channels % 2 == 0 && i / style.depth == channels - 1;
                const bool is_set = is_alpha || (model_cost(model, (maze_point){x, y, 0}) &&
                                                 (style.color != PNG_INDEXED || i == pixel_bits - 1));
                row[back + bits / 8] |= (uint8_t)(is_set << (7 - bits % 8));
            }
        }
        const int filter = random_below(5);
        text_sink(raw, &(uint8_t){(uint8_t)filter}, 1);
        for (int i = 0; i < (bits + 7) / 8; i++)
            text_sink(
                raw,
                &(uint8_t){(uint8_t)(row[back + i] - prediction(filter, row[i], above[back + i], above[i]))},
                1);
        free(above);
        above = row;
    }
    free(above);
}

struct text png_of(const struct model *model, struct png_style style) {
    static const int passes[][4] = {{0, 0, 1, 1}, {0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8},
                                    {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    struct text raw = {0};
    for (int pass = style.interlaced; pass < (style.interlaced ? 8 : 1); pass++)
        add_pass(&raw, model, style, passes[pass]);
    struct text stream = {0};
    text_add(&stream, "\x78\x01");
    for (size_t done = 0, size = 0; done < raw.size; done += size) {
        size = MIN(raw.size - done, 50000);
        const uint8_t head[] = {done + size == raw.size, (uint8_t)size, (uint8_t)(size >> 8), (uint8_t)~size,
                                (uint8_t)(~size >> 8)};
        text_sink(&stream, head, sizeof head);
        text_sink(&stream, raw.bytes + done, size);
    }
    add_word(&stream, adler_extend(ADLER_OF_NOTHING, (const uint8_t *)raw.bytes, raw.size));

    struct text file = {0};
    png_add_header(&file, (uint32_t)model->width, (uint32_t)model->height, style);
    if (style.color == PNG_INDEXED)
        png_add_chunk(&file, "PLTE", "\0\0\0\xff\xff\xff", 6);
    for (size_t done = 0, size = 0; done < stream.size; done += size) {
        size = (size_t)random_below(300);
        size = MIN(size, stream.size - done);
        png_add_chunk(&file, "IDAT", stream.bytes + done, size);
    }
    png_add_chunk(&file, "IEND", "", 0);
    free(raw.bytes);
    free(stream.bytes);
    return file;
}

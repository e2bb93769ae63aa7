/* Writes an animated GIF. Each frame holds only the rectangle that has changed since the frame before, and is
 * transparent wherever a pixel has not changed, which compresses well. */
#include "codec/compress.h"
#include "codec/encoder.h"

struct gif_encoder {
    struct image_file *file;
    uint8_t *shown;   /* what a viewer shows after the frames so far */
    uint8_t *changes; /* the pixels of the frame that is being written */
    struct lzw lzw;
};

static void put_byte(struct image_file *file, uint8_t byte) {
    image_file_put(file, &byte, 1);
}

static void put_uint16(struct image_file *file, int32_t value) {
    image_file_put(file, (const uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8)}, 2);
}

/* GIF carries compressed data in blocks of up to 255 bytes, each after its length. */
static bool put_blocks(void *file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size; done += UINT8_MAX) {
        const uint8_t length = (uint8_t)MIN(size - done, UINT8_MAX);
        put_byte(file, length);
        image_file_put(file, (const uint8_t *)bytes + done, length);
    }
    return true;
}

struct gif_encoder *gif_begin(struct image_file *file, const uint8_t palette[3 * MOST_PALETTE_COLORS]) {
    static const char loop_for_ever[] = "\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0";
    struct gif_encoder *gif = pool_zeroed(file->pool, 1, sizeof *gif);
    if (!gif)
        return NULL;
    gif->file = file;
    gif->shown = pool_alloc(file->pool, (size_t)file->width, (size_t)file->height);
    gif->changes = pool_alloc(file->pool, (size_t)file->width, (size_t)file->height);
    if (!gif->shown || !gif->changes)
        return NULL;
    /* No pixel has this colour, so the first frame is written whole. */
    memset(gif->shown, GIF_TRANSPARENT, (size_t)file->width * (size_t)file->height);
    gif->lzw.packer.sink = put_blocks;
    gif->lzw.packer.context = file;

    image_file_put(file, "GIF89a", 6);
    put_uint16(file, file->width);
    put_uint16(file, file->height);
    image_file_put(file, "\xf7\0", 3); /* a palette of 256 colours follows */
    image_file_put(file, palette, (size_t)3 * MOST_PALETTE_COLORS);
    image_file_put(file, loop_for_ever, sizeof loop_for_ever);
    return gif;
}

/* The first and last columns and rows of a rectangle. */
struct changed_area {
    int32_t left, top, right, bottom;
};

/* Finds the smallest rectangle that holds every change. A frame cannot be empty, so if nothing has changed
 * the rectangle is the top left pixel. */
static struct changed_area find_changes(const struct gif_encoder *gif, const uint8_t *pixels) {
    const size_t width = (size_t)gif->file->width;
    struct changed_area area = {INT32_MAX, INT32_MAX, 0, 0};
    for (int32_t y = 0; y < gif->file->height; y++) {
        const uint8_t *now = pixels + (size_t)y * width;
        const uint8_t *before = gif->shown + (size_t)y * width;
        if (memcmp(now, before, width) == 0)
            continue;
        /* The rows differ somewhere, so both scans stop within them. */
        int32_t left = 0;
        int32_t right = gif->file->width - 1;
        while (now[left] == before[left]) {
            left++;
            assert(left <= right);
        }
        while (now[right] == before[right]) {
            right--;
            assert(right >= left);
        }
        area = (struct changed_area){MIN(area.left, left), MIN(area.top, y), MAX(area.right, right), y};
    }
    area.left = MIN(area.left, area.right);
    area.top = MIN(area.top, area.bottom);
    return area;
}

static void take_changes(const uint8_t *restrict now, uint8_t *restrict shown, size_t count,
                         uint8_t *restrict changes) {
    for (size_t i = 0; i < count; i++) {
        changes[i] = now[i] == shown[i] ? GIF_TRANSPARENT : now[i];
        shown[i] = now[i];
    }
}

void gif_add_frame(struct gif_encoder *gif, const uint8_t *pixels, int32_t centiseconds) {
    struct image_file *file = gif->file;
    const struct changed_area area = find_changes(gif, pixels);
    const size_t width = (size_t)(area.right - area.left) + 1;
    size_t count = 0;
    for (int32_t y = area.top; y <= area.bottom; y++, count += width) {
        const size_t first = (size_t)y * (size_t)file->width + (size_t)area.left;
        take_changes(pixels + first, gif->shown + first, width, gif->changes + count);
    }
    /* This graphic control block says that the frame stays on show, and has a transparent colour. */
    image_file_put(file, "\x21\xf9\x04\x05", 4);
    put_uint16(file, centiseconds);
    put_byte(file, GIF_TRANSPARENT);
    put_byte(file, 0);   /* the block ends */
    put_byte(file, ','); /* an image follows */
    put_uint16(file, area.left);
    put_uint16(file, area.top);
    put_uint16(file, area.right - area.left + 1);
    put_uint16(file, area.bottom - area.top + 1);
    put_byte(file, 0); /* the image has no palette of its own */
    put_byte(file, LZW_PIXEL_BITS);
    lzw_all(&gif->lzw, gif->changes, count);
    put_byte(file, 0); /* an empty block ends the image */
}

void gif_end(struct gif_encoder *gif) {
    put_byte(gif->file, ';');
}

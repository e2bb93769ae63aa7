/* The gif format. A frame is the rectangle that changed, and is transparent where it did not. */
#include "codec/compress.h"
#include "write/picture/build.h"
#include "write/picture/paint.h"

#include <math.h>

enum { UNCHANGED = 255 }; /* the transparent colour */
_Static_assert((int)COLOR_COUNT <= (int)UNCHANGED, "no colour of the palette may be the transparent one");

struct gif_writer {
    struct scene scene;
    struct out *out;
    uint8_t *canvas;  /* the frame to be written */
    uint8_t *shown;   /* what a viewer shows after the frames so far */
    uint8_t *changes; /* the rectangle in which those two differ */
    struct lzw lzw;
};

static void put_uint16(struct out *out, int32_t value) {
    out_bytes(out, (const uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8)}, 2);
}

/* GIF carries compressed data in blocks of up to 255 bytes, each after its length. */
static bool put_blocks(void *context, const void *bytes, size_t size) {
    for (size_t done = 0; done < size; done += 255) {
        const uint8_t part = (uint8_t)MIN(size - done, 255);
        out_bytes(context, &part, 1);
        out_bytes(context, (const uint8_t *)bytes + done, part);
    }
    return true;
}

/* The first and the last pixel of a rectangle. */
struct box {
    maze_point low, high;
};

/* The smallest rectangle that holds every change. A frame cannot be empty, so with no change this is the
 * top left pixel. */
static struct box changed_box(const struct gif_writer *gif) {
    const size_t width = (size_t)gif->scene.width;
    struct box box = {{INT32_MAX, INT32_MAX, 0}, {0, 0, 0}};
    for (int32_t y = 0; y < gif->scene.height; y++) {
        const uint8_t *now = gif->canvas + (size_t)y * width;
        const uint8_t *before = gif->shown + (size_t)y * width;
        if (memcmp(now, before, width) == 0)
            continue;
        /* The rows differ somewhere, so both scans stop within them. */
        int32_t left = 0;
        int32_t right = gif->scene.width - 1;
        while (now[left] == before[left]) {
            left++;
            assert(left <= right);
        }
        while (now[right] == before[right]) {
            right--;
            assert(right >= left);
        }
        box = (struct box){{MIN(box.low.x, left), MIN(box.low.y, y), 0}, {MAX(box.high.x, right), y, 0}};
    }
    box.low = (maze_point){MIN(box.low.x, box.high.x), MIN(box.low.y, box.high.y), 0};
    return box;
}

static void take_changes(const uint8_t *restrict now, uint8_t *restrict shown, size_t count,
                         uint8_t *restrict changes) {
    for (size_t i = 0; i < count; i++) {
        changes[i] = now[i] == shown[i] ? UNCHANGED : now[i];
        shown[i] = now[i];
    }
}

static void put_frame(struct gif_writer *gif, int32_t centiseconds) {
    const struct box box = changed_box(gif);
    size_t count = 0;
    const size_t width = (size_t)(box.high.x - box.low.x) + 1;
    for (int32_t y = box.low.y; y <= box.high.y; y++, count += width) {
        const size_t first = (size_t)y * (size_t)gif->scene.width + (size_t)box.low.x;
        take_changes(gif->canvas + first, gif->shown + first, width, gif->changes + count);
    }
    struct out *out = gif->out;
    out_text(out, "\x21\xf9\x04\x05"); /* graphic control: the frame stays, and has a transparent colour */
    put_uint16(out, centiseconds);
    out_bytes(out, (const uint8_t[]){UNCHANGED, 0}, 2);
    out_char(out, ','); /* an image follows */
    put_uint16(out, box.low.x);
    put_uint16(out, box.low.y);
    put_uint16(out, box.high.x - box.low.x + 1);
    put_uint16(out, box.high.y - box.low.y + 1);
    out_bytes(out, (const uint8_t[]){0, LZW_PIXEL_BITS},
              2); /* the 0 says that it has no palette of its own */
    lzw_all(&gif->lzw, gif->changes, count);
    out_char(out, '\0'); /* an empty block ends the image */
}

static bool write_gif(maze_writer *writer, const struct report *report) {
    enum {
        FEWEST_CENTISECONDS = 2, /* browsers slow down a frame that is any shorter */
        HOLD_CENTISECONDS = 300  /* for the last frame */
    };
    static const char loop_for_ever[] = "\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0";
    struct gif_writer *gif = pool_zeroed(&writer->scratch, 1, sizeof *gif);
    if (!gif || !scene_build(&gif->scene, writer, report, ANIMATED_IMAGE))
        return false;
    const struct scene *scene = &gif->scene;
    gif->canvas = new_canvas(scene);
    gif->shown = new_canvas(scene);
    gif->changes = new_canvas(scene);
    if (!gif->canvas || !gif->shown || !gif->changes)
        return false;
    struct out *out = &writer->out;
    gif->out = out;
    /* No pixel has this colour, so the first frame is written whole. */
    memset(gif->shown, UNCHANGED, (size_t)scene->width * (size_t)scene->height);
    gif->lzw.packer.sink = put_blocks;
    gif->lzw.packer.context = out;

    uint8_t palette[3 * 256] = {0};
    fill_palette(palette);
    out_text(out, "GIF89a");
    put_uint16(out, scene->width);
    put_uint16(out, scene->height);
    out_bytes(out, "\xf7\0", 3); /* a table of 256 colours follows */
    out_bytes(out, palette, sizeof palette);
    out_bytes(out, loop_for_ever, sizeof loop_for_ever);
    const int32_t centiseconds = (int32_t)fmax(round(100 / writer->fps), FEWEST_CENTISECONDS);
    for (unsigned frame = 0; frame <= scene->last_frame && !out->failed; frame++) {
        paint_frame(scene, frame, gif->canvas);
        put_frame(gif, frame == scene->last_frame ? MAX(HOLD_CENTISECONDS, centiseconds) : centiseconds);
    }
    out_char(out, ';');
    return true;
}

const struct format gif_format = {
    .choice = {"gif", .summary = "an animation of the search",
               .traits = PICTURE_TRAITS | TRAIT(BINARY) | TRAIT(ANIMATED), .extensions = {".gif"}},
    .write = write_gif,
    .needs_grid = true,
    .write_comparison = write_gif,
};

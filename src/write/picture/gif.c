/* The gif format. A frame is the rectangle that changed, and is transparent where it did not. */
#include "codec/lzw.h"
#include "write/picture/scene.h"

enum { UNCHANGED = 255, HOLD_CENTISECONDS = 300 };

struct film {
    struct scene scene;
    struct out *out;
    uint8_t *canvas, *shown, *changes;
    struct lzw lzw;
};

static void put_short(struct out *out, int32_t value) {
    out_bytes(out, (const uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8)}, 2);
}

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

/* With no change at all, it is the first pixel. */
static struct box changed_box(const struct film *film) {
    const size_t width = (size_t)film->scene.width;
    struct box box = {{INT32_MAX, INT32_MAX, 0}, {0, 0, 0}};
    for (int32_t y = 0; y < film->scene.height; y++) {
        const uint8_t *now = film->canvas + (size_t)y * width;
        const uint8_t *before = film->shown + (size_t)y * width;
        if (memcmp(now, before, width) == 0)
            continue;
        int32_t left = 0;
        int32_t right = film->scene.width - 1;
        while (now[left] == before[left])
            left++;
        while (now[right] == before[right])
            right--;
        box = (struct box){{MIN(box.low.x, left), MIN(box.low.y, y), 0}, {MAX(box.high.x, right), y, 0}};
    }
    box.low = (maze_point){MIN(box.low.x, box.high.x), MIN(box.low.y, box.high.y), 0};
    return box;
}

static void put_frame(struct film *film, int32_t centiseconds) {
    const struct box box = changed_box(film);
    size_t count = 0;
    for (int32_t y = box.low.y; y <= box.high.y; y++) {
        for (int32_t x = box.low.x; x <= box.high.x; x++) {
            const size_t i = (size_t)y * (size_t)film->scene.width + (size_t)x;
            film->changes[count++] = film->canvas[i] == film->shown[i] ? UNCHANGED : film->canvas[i];
            film->shown[i] = film->canvas[i];
        }
    }
    struct out *out = film->out;
    out_text(out, "\x21\xf9\x04\x05"); /* graphic control: the frame stays, and has a transparent colour */
    put_short(out, centiseconds);
    out_bytes(out, (const uint8_t[]){UNCHANGED, 0, ','}, 3);
    put_short(out, box.low.x);
    put_short(out, box.low.y);
    put_short(out, box.high.x - box.low.x + 1);
    put_short(out, box.high.y - box.low.y + 1);
    out_bytes(out, (const uint8_t[]){0, LZW_PIXEL_BITS}, 2);
    lzw_all(&film->lzw, film->changes, count);
    out_char(out, '\0');
}

static bool write_gif(maze_writer *writer, const struct report *report) {
    /* Browsers slow down a frame that is any shorter. */
    enum { FEWEST_CENTISECONDS = 2 };
    static const char loop_for_ever[] = "\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0";
    struct film *film = pool_zeroed(&writer->scratch, 1, sizeof *film);
    if (!film || !scene_build(&film->scene, writer, report, FILM) ||
        !(film->canvas = new_canvas(&film->scene)) || !(film->shown = new_canvas(&film->scene)) ||
        !(film->changes = new_canvas(&film->scene)))
        return false;
    const struct scene *scene = &film->scene;
    struct out *out = film->out = &writer->out;
    memset(film->shown, UNCHANGED, (size_t)scene->width * (size_t)scene->height);
    film->lzw.packer.sink = put_blocks;
    film->lzw.packer.context = out;

    uint8_t palette[3 * 256] = {0};
    fill_palette(palette);
    out_text(out, "GIF89a");
    put_short(out, scene->width);
    put_short(out, scene->height);
    out_bytes(out, "\xf7\0", 3); /* a table of 256 colours follows */
    out_bytes(out, palette, sizeof palette);
    out_bytes(out, loop_for_ever, sizeof loop_for_ever);
    const int32_t centiseconds = (int32_t)fmax(round(100 / writer->fps), FEWEST_CENTISECONDS);
    for (unsigned frame = 0; frame <= scene->last_frame && !out->failed; frame++) {
        paint_frame(scene, frame, film->canvas);
        put_frame(film, frame == scene->last_frame ? MAX(HOLD_CENTISECONDS, centiseconds) : centiseconds);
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

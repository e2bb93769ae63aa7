/* The formats that draw a report in a file: png, svg and gif. Each builds a scene and has its frames drawn,
 * except that png and svg first try an overlay on the user's own picture. */
#include "write/draw/overlay.h"

/* ---- PNG and SVG ---- */

static bool write_scene_as_png(maze_writer *writer, const struct report *report, bool is_like_overlay) {
    struct scene scene;
    if (!scene_build(&scene, writer, report, STILL_IMAGE))
        return false;
    scene.is_like_overlay = is_like_overlay;
    uint8_t *canvas = new_canvas(&scene);
    if (!canvas || !scene_paint(&scene, scene.last_frame, canvas))
        return false;
    /* A plain maze uses only the first few colours, so it needs a shorter palette and only four
     * bits a pixel. */
    uint8_t highest = 0;
    for (size_t i = 0, count = (size_t)scene.width * (size_t)scene.height; i < count; i++)
        highest = MAX(highest, canvas[i]);
    uint8_t palette[3 * COLOR_COUNT];
    fill_palette(palette);
    struct image_file file = image_file_of(&scene);
    return png_write_indexed(&file, canvas, palette, (size_t)highest + 1);
}

static bool write_png(maze_writer *writer, const struct report *report) {
    struct overlay overlay;
    if (!overlay_plan(&overlay, writer, report))
        return false;
    return overlay.is_wanted ? overlay_write_png(&overlay)
                             : write_scene_as_png(writer, report, overlay.is_left_to_scene);
}

const struct format png_format = {
    .choice = {"png", .summary = "a picture", .traits = PICTURE_TRAITS | TRAIT(BINARY) | TRAIT(UNSOLVED),
               .extensions = {".png"}},
    .write = write_png,
    .needs_grid = true,
    .write_comparison = write_png,
};

static bool write_svg(maze_writer *writer, const struct report *report) {
    struct overlay overlay;
    if (!overlay_plan(&overlay, writer, report))
        return false;
    if (overlay.is_wanted)
        return overlay_write_svg(&overlay);
    struct scene scene;
    if (!scene_build(&scene, writer, report, VECTOR_IMAGE))
        return false;
    scene.is_like_overlay = overlay.is_left_to_scene;
    return scene_write_svg(&scene);
}

const struct format svg_format = {
    .choice = {"svg", .summary = "a picture that can be enlarged", .traits = PICTURE_TRAITS | TRAIT(UNSOLVED),
               .extensions = {".svg"}},
    .write = write_svg,
    .needs_grid = true,
    .write_comparison = write_svg,
};

/* ---- GIF ---- */

_Static_assert((int)COLOR_COUNT <= (int)GIF_TRANSPARENT,
               "no colour of the palette may be the transparent one");

static bool write_gif(maze_writer *writer, const struct report *report) {
    enum {
        FEWEST_CENTISECONDS = 2, /* browsers slow down a frame that is any shorter */
        HOLD_CENTISECONDS = 300  /* how long the last frame stays */
    };
    struct scene scene;
    if (!scene_build(&scene, writer, report, ANIMATED_IMAGE))
        return false;
    uint8_t palette[3 * MOST_PALETTE_COLORS] = {0};
    fill_palette(palette);
    struct image_file file = image_file_of(&scene);
    uint8_t *canvas = new_canvas(&scene);
    struct gif_encoder *gif = canvas ? gif_begin(&file, palette) : NULL;
    if (!gif)
        return false;
    const int32_t centiseconds = (int32_t)fmax(round(100 / writer->fps), FEWEST_CENTISECONDS);
    for (unsigned frame = 0; frame <= scene.last_frame && !file.failed; frame++) {
        if (!scene_paint(&scene, frame, canvas))
            return false;
        gif_add_frame(gif, canvas,
                      frame == scene.last_frame ? MAX(HOLD_CENTISECONDS, centiseconds) : centiseconds);
    }
    gif_end(gif);
    return true;
}

const struct format gif_format = {
    .choice = {"gif", .summary = "an animation of the search",
               .traits = PICTURE_TRAITS | TRAIT(BINARY) | TRAIT(ANIMATED), .extensions = {".gif"}},
    .write = write_gif,
    .needs_grid = true,
    .write_comparison = write_gif,
};

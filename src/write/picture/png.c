/* The png format: the user's own picture with the route over it, or else the last frame of the scene. */
#include "write/overlay/overlay.h"
#include "write/picture/build.h"
#include "write/picture/paint.h"

static bool write_scene(maze_writer *writer, const struct report *report) {
    struct scene scene;
    if (!scene_build(&scene, writer, report, STILL_IMAGE))
        return false;
    uint8_t *canvas = new_canvas(&scene);
    if (!canvas)
        return false;
    paint_frame(&scene, scene.last_frame, canvas);
    /* A plain maze uses only the first few colours, and so needs a shorter palette and half the bits. */
    uint8_t highest = 0;
    for (size_t i = 0, count = (size_t)scene.width * (size_t)scene.height; i < count; i++)
        highest = MAX(highest, canvas[i]);
    uint8_t palette[3 * COLOR_COUNT];
    fill_palette(palette);
    const struct png_file file = {&writer->scratch, &writer->out, scene.width, scene.height};
    return png_write_indexed(&file, canvas, palette, (size_t)highest + 1);
}

static bool write_png(maze_writer *writer, const struct report *report) {
    struct overlay overlay;
    if (!overlay_plan(&overlay, writer, report))
        return false;
    return overlay.is_wanted ? overlay_write_png(&overlay) : write_scene(writer, report);
}

const struct format png_format = {
    .choice = {"png", .summary = "a picture", .traits = PICTURE_TRAITS | TRAIT(BINARY),
               .extensions = {".png"}},
    .write = write_png,
    .needs_grid = true,
    .write_comparison = write_png,
};

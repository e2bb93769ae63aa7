#include "write/overlay/svg.h"

#include "write/picture/svg_text.h"

#include <inttypes.h>

struct base64 {
    struct out *out;
    uint32_t group; /* up to three bytes, of which the first is the highest */
    unsigned count; /* of those */
};

static void put_group(struct base64 *base64) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    enum { PADDING = 64 };
    for (unsigned i = 0; i < 4; i++)
        out_char(base64->out, digits[i <= base64->count ? base64->group >> (18 - 6 * i) & 63 : PADDING]);
    base64->group = base64->count = 0;
}

static bool put_in_base64(void *context, const void *bytes, size_t size) {
    struct base64 *base64 = context;
    for (size_t i = 0; i < size; i++) {
        base64->group |= (uint32_t)((const uint8_t *)bytes)[i] << (16 - 8 * base64->count);
        if (++base64->count == 3)
            put_group(base64);
    }
    return !base64->out->failed;
}

static void paint_row(const void *context, int32_t y, uint8_t *rgb) {
    const maze *m = context;
    image_row(&m->image, &m->grid, y, rgb);
}

static bool put_picture(const struct overlay *overlay) {
    const struct grid *grid = &overlay->maze->grid;
    struct pool *pool = &overlay->writer->scratch;
    struct base64 base64 = {&overlay->writer->out, 0, 0};
    struct out *png = pool_zeroed(pool, 1, sizeof *png);
    if (!png)
        return false;
    png->sink = put_in_base64;
    png->context = &base64;
    out_format(base64.out,
               "<image width=\"%" PRId32 "\" height=\"%" PRId32 "\"%s "
               "xmlns:xlink=\"http://www.w3.org/1999/xlink\" xlink:href=\"data:image/png;base64,",
               grid->width, grid->height,
               overlay->is_exact ? " image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\""
                                 : "");
    if (!png_write_painted(&(struct png_file){pool, png, grid->width, grid->height}, paint_row,
                           overlay->maze))
        return false;
    out_flush(png);
    if (base64.count)
        put_group(&base64);
    out_text(base64.out, "\"/>\n");
    return true;
}

static void put_line(const struct overlay *overlay) {
    /* XML parsers refuse a very long attribute. */
    enum { CORNERS_PER_ELEMENT = 2000 };
    struct out *out = &overlay->writer->out;
    out_text(out, "<g fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\"");
    svg_put_color(out, "stroke", overlay->inks.line);
    svg_put_number(out, " stroke-width=\"", overlay->line_width);
    out_text(out, "\">");
    for (size_t first = 0; first + 1 < overlay->line.count; first += CORNERS_PER_ELEMENT) {
        for (size_t i = first; i <= first + CORNERS_PER_ELEMENT && i < overlay->line.count; i++) {
            svg_put_number(out, i == first ? "<path d=\"M" : " ", round(10 * overlay->line.items[i].x) / 10);
            svg_put_number(out, ",", round(10 * overlay->line.items[i].y) / 10);
        }
        out_text(out, "\"/>\n");
    }
    out_text(out, "</g>\n");
}

static void put_dot(const struct overlay *overlay, node_id node, struct rgb color) {
    struct out *out = &overlay->writer->out;
    const struct spot at = spot_of_node(&overlay->maze->grid, node);
    out_text(out, "<circle");
    svg_put_color(out, "fill", color);
    svg_put_number(out, " cx=\"", at.x);
    svg_put_number(out, "\" cy=\"", at.y);
    svg_put_number(out, "\" r=\"", overlay->dot_width / 2);
    out_text(out, "\"/>\n");
}

bool overlay_write_svg(const struct overlay *overlay) {
    const struct grid *grid = &overlay->maze->grid;
    struct out *out = &overlay->writer->out;
    svg_begin(overlay->writer, grid->width * overlay->scale, grid->height * overlay->scale);
    out_format(out, "<g transform=\"scale(%" PRId32 ")\">\n", overlay->scale);
    if (!put_picture(overlay))
        return false;
    put_line(overlay);
    const struct node_set starts = overlay->result->problem.starts;
    for (size_t i = 0; i < starts.count; i++)
        put_dot(overlay, starts.items[i], overlay->inks.start);
    for (size_t i = 0; i < overlay->maze->puzzle.vias.count; i++)
        put_dot(overlay, overlay->maze->puzzle.vias.items[i], overlay->inks.line);
    const struct node_set goals = overlay->result->problem.goals;
    for (size_t i = 0; i < goals.count; i++)
        put_dot(overlay, goals.items[i], overlay->inks.goal);
    out_text(out, "</g>\n</svg>\n");
    return true;
}

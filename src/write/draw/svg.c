/* The SVG back end, which writes a display list as SVG elements, and the helpers that write the parts common
 * to every SVG. */
#include "base/text.h"
#include "write/draw/shapes.h"

#include <inttypes.h>

/* Escapes the user's text. XML has no way to write bad UTF-8, a control character, U+FFFE or U+FFFF, so each
 * becomes the replacement character. */
static void put_escaped(struct out *out, const char *text) {
    for (size_t left = strlen(text); left;) {
        uint32_t code = 0;
        const size_t size = utf8_decode(text, left, &code);
        if (size == 0 || is_control(code) || code == 0xfffe || code == 0xffff)
            out_text(out, "&#xfffd;");
        else if (code == '<')
            out_text(out, "&lt;");
        else if (code == '>')
            out_text(out, "&gt;");
        else if (code == '&')
            out_text(out, "&amp;");
        else
            out_bytes(out, text, size);
        text += MAX(size, 1);
        left -= MAX(size, 1);
    }
}

void svg_begin(maze_writer *writer, int32_t width, int32_t height) {
    struct out *out = &writer->out;
    out_format(out,
               "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%" PRId32 "\" height=\"%" PRId32
               "\" viewBox=\"0 0 %" PRId32 " %" PRId32 "\">\n<title>",
               width, height, width, height);
    put_escaped(out, writer_name(writer));
    out_text(out, "</title>\n");
}

void svg_put_color(struct out *out, const char *attribute, struct rgb color) {
    out_format(out, " %s=\"#%02x%02x%02x\"", attribute, color.red, color.green, color.blue);
}

void svg_put_number(struct out *out, const char *before, double number) {
    out_text(out, before);
    out_trimmed_number(out, round(number * 1000) / 1000);
}

void svg_begin_strokes(struct out *out, const char *style, double width, struct rgb color) {
    out_format(out, "<g fill=\"none\" %s", style);
    svg_put_color(out, "stroke", color);
    svg_put_number(out, " stroke-width=\"", width);
    out_text(out, "\"><path d=\"");
}

bool svg_split_path(struct out *out, size_t *parts) {
    enum { PARTS_PER_ELEMENT = 2000 };
    const bool is_full = ++*parts % PARTS_PER_ELEMENT == 0;
    if (is_full)
        out_text(out, "\"/>\n<path d=\"");
    return is_full;
}

/* A tenth of a pixel is as fine as the eye can see, and keeps a long line short in bytes. */
static void put_vertex(struct out *out, char before, struct vector at) {
    out_char(out, before);
    out_trimmed_number(out, round(10 * at.x) / 10);
    out_char(out, ',');
    out_trimmed_number(out, round(10 * at.y) / 10);
}

static void put_polyline(struct out *out, const struct drawn_shape *shape, struct rgb color) {
    const struct vector *vertices = shape->polyline.vertices;
    const size_t count = shape->polyline.count;
    size_t parts = 0;
    svg_begin_strokes(out, "stroke-linecap=\"round\" stroke-linejoin=\"round\"", shape->size, color);
    for (size_t i = 0; i < count; i++) {
        if (is_pen_up(vertices[i]))
            continue;
        const bool is_joined = i > 0 && !is_pen_up(vertices[i - 1]);
        const bool goes_on = i + 1 < count && !is_pen_up(vertices[i + 1]);
        put_vertex(out, is_joined ? ' ' : 'M', vertices[i]);
        /* A lone vertex is drawn only if it has a segment, even one of no length. */
        if (!is_joined && !goes_on)
            out_text(out, "h0");
        if (i + 1 < count && svg_split_path(out, &parts) && goes_on)
            put_vertex(out, 'M', vertices[i]);
    }
    out_text(out, "\"/></g>\n");
}

static void put_dot(struct out *out, const struct drawn_shape *shape, struct rgb color) {
    out_text(out, "<circle");
    svg_put_color(out, "fill", color);
    svg_put_number(out, " cx=\"", shape->at.x);
    svg_put_number(out, "\" cy=\"", shape->at.y);
    svg_put_number(out, "\" r=\"", shape->size / 2);
    out_text(out, "\"/>\n");
}

static void put_outline(struct out *out, unsigned outline) {
    if (outline == SQUARE) {
        out_text(out, "<rect x=\"-50\" y=\"-50\" width=\"100\" height=\"100\"/>");
    } else if (outline == DISC || outline == RING) {
        out_format(out, "<circle r=\"%d\"/>", DISC_RADIUS);
        if (outline == RING)
            out_format(out, "<circle r=\"%d\" fill=\"#fff\"/>", RING_HOLE_RADIUS);
    } else {
        maze_point corners[4];
        const size_t count = badge_corners(outline, corners);
        for (size_t i = 0; i < count; i++)
            out_format(out, "%s%" PRId32 ",%" PRId32, i ? " " : "<polygon points=\"", corners[i].x,
                       corners[i].y);
        out_text(out, "\"/>");
    }
}

/* A badge is a group that is scaled so that the numbers within it are in BADGE_UNITS. */
static void put_badge(struct out *out, const struct drawn_shape *shape, const struct rgb *palette) {
    const struct badge *badge = &shape->badge;
    svg_put_number(out, "<g transform=\"translate(", shape->at.x);
    svg_put_number(out, " ", shape->at.y);
    svg_put_number(out, ") scale(", shape->size / (double)BADGE_UNITS);
    out_text(out, ")\"");
    svg_put_color(out, "fill", palette[shape->color]);
    out_text(out, " font-family=\"sans-serif\" font-weight=\"bold\" text-anchor=\"middle\">");
    put_outline(out, badge->outline);
    if (badge->text[0]) {
        /* A door's letter is a capital, as it is in the maze's text. */
        const int first = badge->outline == SQUARE ? badge->text[0] - 'a' + 'A' : badge->text[0];
        out_format(out, "<text y=\"20\" font-size=\"%d\" fill=\"#fff\">%c%s</text>", badge->text[1] ? 48 : 60,
                   first, badge->text + 1);
    }
    if (badge->number) {
        out_text(out, "<circle cx=\"34\" cy=\"-34\" r=\"22\"");
        svg_put_color(out, "fill", palette[STOP_COLOR]);
        out_format(out, "/><text x=\"34\" y=\"-24\" font-size=\"28\" fill=\"#fff\">%" PRIu32 "</text>",
                   badge->number);
    }
    out_text(out, "</g>\n");
}

/* The viewer's own font is used, at a size that takes about as much room as the bitmap font. */
static void put_text(struct out *out, const struct drawn_shape *shape, struct rgb color) {
    static const double DOTS_PER_EM = 8;
    static const double PIXELS_BELOW_BASELINE = 3;
    out_text(out, "<text font-family=\"sans-serif\"");
    svg_put_color(out, "fill", color);
    svg_put_number(out, " x=\"", shape->at.x);
    svg_put_number(out, "\" y=\"", shape->at.y + (double)LETTER_HEIGHT * shape->size - PIXELS_BELOW_BASELINE);
    svg_put_number(out, "\" font-size=\"", DOTS_PER_EM * shape->size);
    out_format(out, "\"%s>%s</text>\n", shape->text.is_bold ? " font-weight=\"bold\"" : "",
               shape->text.letters);
}

void svg_draw(struct out *out, const struct display_list *list, const struct rgb *palette) {
    for (const struct drawn_shape *shape = list->shapes.items; shape != LIST_END(&list->shapes); shape++) {
        switch (shape->kind) {
        case DRAWN_POLYLINE:
            put_polyline(out, shape, palette[shape->color]);
            break;
        case DRAWN_DOT:
            put_dot(out, shape, palette[shape->color]);
            break;
        case DRAWN_BADGE:
            put_badge(out, shape, palette);
            break;
        case DRAWN_TEXT:
            put_text(out, shape, palette[shape->color]);
            break;
        }
    }
}

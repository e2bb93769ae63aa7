#include "write/picture/svg_badges.h"

#include "write/picture/badges.h"
#include "write/picture/svg_text.h"

#include <inttypes.h>

/* In hundredths of a bin, from its middle. */
static void put_shape(struct out *out, unsigned shape) {
    if (shape == SQUARE) {
        out_text(out, "<rect x=\"-50\" y=\"-50\" width=\"100\" height=\"100\"/>");
    } else if (shape == DISC || shape == RING) {
        out_text(out,
                 shape == DISC ? "<circle r=\"48\"/>" : "<circle r=\"48\"/><circle r=\"24\" fill=\"#fff\"/>");
    } else {
        maze_point corners[4];
        const size_t count = badge_corners(shape, corners);
        for (size_t i = 0; i < count; i++)
            out_format(out, "%s%" PRId32 ",%" PRId32, i ? " " : "<polygon points=\"", corners[i].x,
                       corners[i].y);
        out_text(out, "\"/>");
    }
}

void svg_put_badge(struct out *out, const struct badge *badge) {
    out_format(out, "<g transform=\"translate(%" PRId32 ".5 %" PRId32 ".5) scale(.01)\"", badge->bin.x,
               badge->bin.y);
    svg_put_color(out, "fill", rgb_of(badge->color));
    out_text(out, " font-family=\"sans-serif\" font-weight=\"bold\" text-anchor=\"middle\">");
    put_shape(out, badge->shape);
    const int first = badge->shape == SQUARE ? badge->text[0] - 'a' + 'A' : badge->text[0];
    if (first)
        out_format(out, "<text y=\"20\" font-size=\"%d\" fill=\"#fff\">%c%s</text>", badge->text[1] ? 48 : 60,
                   first, badge->text + 1);
    if (badge->number) {
        out_text(out, "<circle cx=\"34\" cy=\"-34\" r=\"22\"");
        svg_put_color(out, "fill", rgb_of(STOP_COLOR));
        out_format(out, "/><text x=\"34\" y=\"-24\" font-size=\"28\" fill=\"#fff\">%" PRIu32 "</text>",
                   badge->number);
    }
    out_text(out, "</g>\n");
}

#include "write/overlay/film.h"

/* A pixel holds one ink. A new one replaces another only where it covers most of the pixel, and then wholly,
 * so that the picture does not show through between the two. */
static inline uint8_t inked(uint8_t pixel, unsigned ink, unsigned cover) {
    if (pixel == 0 || pixel / COVERS == ink)
        return (uint8_t)MAX(pixel, ink * COVERS + cover);
    return 2 * cover > FULL_COVER ? (uint8_t)(ink * COVERS + FULL_COVER) : pixel;
}

void film_stroke(const struct film *film, struct spot from, struct spot to, double width, unsigned ink) {
    assert(ink < MOST_INKS && width > 0);
    /* A pixel whose middle is this far from the line is just missed. */
    const double reach = film->has_hard_edges ? width / 2 : (width + 1) / 2;
    const int32_t left = (int32_t)MAX(MIN(from.x, to.x) - reach + 0.5, 0);
    const int32_t right = (int32_t)MIN(MAX(from.x, to.x) + reach + 0.5, film->width);
    const int32_t bottom = (int32_t)MIN(MAX(from.y, to.y) + reach + 0.5, film->height);
    const struct spot way = spot_minus(to, from);
    const double per_square = spot_dot(way, way) > 0 ? 1 / spot_dot(way, way) : 0;
    for (int32_t y = (int32_t)MAX(MIN(from.y, to.y) - reach + 0.5, 0); y < bottom; y++) {
        uint8_t *row = film_row(film, y);
        for (int32_t x = left; x < right; x++) {
            if (row[x] == ink * COVERS + FULL_COVER)
                continue;
            const struct spot middle = {x + 0.5, y + 0.5};
            const double along = spot_dot(spot_minus(middle, from), way) * per_square;
            const struct spot off = spot_minus(middle, spot_moved(from, way, MIN(MAX(along, 0), 1)));
            if (spot_dot(off, off) >= reach * reach)
                continue;
            const double share = film->has_hard_edges ? 1 : reach - sqrt(spot_dot(off, off));
            const unsigned cover = (unsigned)(MIN(share, 1) * COVERS - 1e-9);
            if (cover)
                row[x] = inked(row[x], ink, cover);
        }
    }
}

static inline uint8_t blend(uint8_t under, uint8_t over, unsigned cover) {
    return (uint8_t)((under * (FULL_COVER - cover) + over * cover + FULL_COVER / 2) / FULL_COVER);
}

void film_lay_over(const struct film *film, int32_t y, uint8_t *rgb) {
    const uint8_t *row = film_row(film, y);
    for (int32_t x = film_next_inked(film, row, 0); x < film->width; x = film_next_inked(film, row, x + 1)) {
        const struct rgb ink = film->inks[row[x] / COVERS];
        const unsigned cover = row[x] % COVERS;
        uint8_t *pixel = rgb + 3 * (size_t)x;
        pixel[0] = blend(pixel[0], ink.red, cover);
        pixel[1] = blend(pixel[1], ink.green, cover);
        pixel[2] = blend(pixel[2], ink.blue, cover);
    }
}

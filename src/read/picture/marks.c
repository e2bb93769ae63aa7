#include "read/picture/marks.h"

#include "read/hull.h"

#include <stdlib.h>

enum { LEAST_CHROMA = 96 };

/* Its channels differ by more than the tint of paper or the fringes of JPEG do. */
static inline bool is_vivid(struct pixel pixel) {
    return chroma_of(pixel) >= LEAST_CHROMA && pixel.alpha >= 128;
}

/* The letters of a word are about this near to each other, as a share of the picture. */
static bool are_near(const struct grid *grid, const struct patch *a, const struct patch *b) {
    const int32_t reach = 1 + MAX(grid->width, grid->height) / 100;
    return a->low.x - reach <= b->high.x && b->low.x - reach <= a->high.x && a->low.y - reach <= b->high.y &&
           b->low.y - reach <= a->high.y;
}

static bool is_small(const struct grid *grid, const struct patch *patch) {
    return MAX(patch->high.x - patch->low.x, patch->high.y - patch->low.y) <=
           MAX(grid->width, grid->height) / 6;
}

/* The new patch takes in each that it is near, and may then be near another. */
static void add_patch(struct colors *colors, const struct grid *grid, struct patch patch) {
    for (size_t i = colors->count; i > 0; i--) {
        const struct patch other = colors->patches[i - 1];
        if (!are_near(grid, &patch, &other))
            continue;
        patch = (struct patch){{MIN(patch.low.x, other.low.x), MIN(patch.low.y, other.low.y), 0},
                               {MAX(patch.high.x, other.high.x), MAX(patch.high.y, other.high.y), 0},
                               patch.pixels + other.pixels,
                               patch.greenness + other.greenness,
                               patch.blueness + other.blueness,
                               NO_NODE};
        colors->count--;
        colors->patches[i - 1] = colors->patches[colors->count];
        i = colors->count + 1;
    }
    colors->is_colorful = colors->count == MOST_PATCHES || !is_small(grid, &patch);
    if (!colors->is_colorful)
        colors->patches[colors->count++] = patch;
}

void colors_note(struct colors *colors, struct reading *reading, const struct pixel_run *run) {
    const struct grid *grid = &reading->maze->grid;
    for (uint32_t i = 0; i < run->count && !colors->is_colorful && !colors->failed; i++) {
        const struct pixel pixel = run->pixels[i];
        if (!is_vivid(pixel))
            continue;
        if (!colors->is_vivid)
            colors->is_vivid = grid_new_bitmap(grid, &reading->scratch);
        colors->failed = !colors->is_vivid;
        if (colors->failed)
            return;
        const maze_point at = {(int32_t)(run->x + i * run->step), (int32_t)run->y, 0};
        set_bit(colors->is_vivid, grid_node(grid, at));
        add_patch(colors, grid,
                  (struct patch){at, at, 1, pixel.green - pixel.red, pixel.blue - pixel.red, NO_NODE});
    }
}

/* The vivid pixel that is nearest to the middle of the patch. */
static node_id middle_of(const struct colors *colors, const struct grid *grid, const struct patch *patch) {
    node_id middle = NO_NODE;
    int32_t least = INT32_MAX;
    for (int32_t y = patch->low.y; y <= patch->high.y; y++) {
        for (int32_t x = patch->low.x; x <= patch->high.x; x++) {
            const int32_t distance =
                abs(2 * x - patch->low.x - patch->high.x) + abs(2 * y - patch->low.y - patch->high.y);
            if (distance < least && bit_at(colors->is_vivid, grid_node_xy(grid, x, y))) {
                least = distance;
                middle = grid_node_xy(grid, x, y);
            }
        }
    }
    return middle;
}

static int compare_patches(const void *a, const void *b) {
    const struct patch *x = a;
    const struct patch *y = b;
    /* Of two in much the same colour, the one that is read first comes first. */
    const int64_t greener = x->greenness / (int64_t)x->pixels / 64 - y->greenness / (int64_t)y->pixels / 64;
    if (greener)
        return greener > 0 ? -1 : 1;
    return x->low.y != y->low.y ? x->low.y - y->low.y : x->low.x - y->low.x;
}

bool marks_find(struct reading *reading, struct colors *colors) {
    const struct grid *grid = &reading->maze->grid;
    if (colors->failed || colors->is_colorful || colors->count == 0)
        return !colors->failed;
    struct hull hull;
    if (!hull_find(&hull, &reading->scratch, grid, true))
        return false;
    qsort(colors->patches, colors->count, sizeof *colors->patches, compare_patches);
    size_t kept = 0;
    for (size_t i = 0; i < colors->count; i++) {
        colors->patches[i].middle = middle_of(colors, grid, &colors->patches[i]);
        if (!bit_at(hull.outside, colors->patches[i].middle))
            colors->patches[kept++] = colors->patches[i];
    }
    colors->count = kept;
    reading->colors = kept ? colors : NULL;
    return true;
}

const struct patch *mark_at(const struct reading *reading, maze_point at) {
    for (size_t i = 0; reading->colors && i < reading->colors->count; i++) {
        const struct patch *mark = &reading->colors->patches[i];
        if (at.x >= mark->low.x && at.x <= mark->high.x && at.y >= mark->low.y && at.y <= mark->high.y)
            return mark;
    }
    return NULL;
}

bool marks_are_alike(const struct patch *a, const struct patch *b) {
    return llabs(a->greenness / (int64_t)a->pixels - b->greenness / (int64_t)b->pixels) < LEAST_CHROMA / 2 &&
           llabs(a->blueness / (int64_t)a->pixels - b->blueness / (int64_t)b->pixels) < LEAST_CHROMA / 2;
}

node_id mark_open(struct reading *reading, const struct patch *mark) {
    struct grid *grid = &reading->maze->grid;
    struct sheet *sheet = &reading->maze->sheet;
    const uint8_t *margin = reading->maze->margin;
    for (int32_t y = mark->low.y; y <= mark->high.y; y++) {
        for (node_id node = grid_node_xy(grid, mark->low.x, y); node <= grid_node_xy(grid, mark->high.x, y);
             node++) {
            if (!bit_at(reading->colors->is_vivid, node) || grid_is_open(grid, node) ||
                (margin && bit_at(margin, node)))
                continue;
            set_bit(grid->bits, node);
            sheet->symbols.items[sheet->wall].count--;
            sheet->symbols.items[sheet->floor].count++;
        }
    }
    return mark->middle;
}

#include "read/vision/marks.h"

#include "read/vision/blends.h"
#include "read/vision/origin.h"

enum { MOST_PATCHES = 256, MOST_RUNS = 1 << 19 };

/* Pieces of odd colour that are near enough to be one mark. */
struct patch {
    struct mark mark;
    size_t pieces;
};

/* Sets the mark's hue and middle from the odd pixels in its box, and returns their mean colour. */
static struct color describe(struct mark *mark, const struct image *image, struct mask odd) {
    const maze_point middle = box_middle(mark->box);
    double sums[CHANNELS] = {0};
    double count = 0;
    for (maze_point at = {0, mark->box.top, 0}; at.y < mark->box.bottom; at.y++) {
        for (at.x = mark->box.left; at.x < mark->box.right; at.x++) {
            if (!mask_has(odd, at))
                continue;
            if (count == 0 || square_distance(at, middle) < square_distance(mark->middle, middle))
                mark->middle = at;
            count++;
            for (size_t channel = 0; channel < CHANNELS; channel++)
                sums[channel] +=
                    image->planes[channel][(size_t)at.y * (size_t)odd.grid->width + (size_t)at.x];
        }
    }
    assert(count > 0);
    const struct color mean = {
        {(float)(sums[RED] / count), (float)(sums[GREEN] / count), (float)(sums[BLUE] / count)}};
    mark->hue = hue_of(mean);
    return mean;
}

/* The letters of a word are nearer to each other than they are high. */
static bool are_one_mark(const struct mark *a, const struct mark *b) {
    const int32_t reach =
        MAX(box_extent(a->box) / 8, MAX(a->box.bottom - a->box.top, b->box.bottom - b->box.top) / 2);
    return boxes_overlap(box_grown(a->box, a->hue == b->hue ? 1 + reach : 0), b->box);
}

/* The new patch takes in each that it is near, and may then be near another. Returns the new count. */
static size_t add_patch(struct patch *patches, size_t count, struct patch patch) {
    for (size_t i = count; i > 0; i--) {
        const struct patch other = patches[i - 1];
        if (!are_one_mark(&patch.mark, &other.mark))
            continue;
        const struct patch larger = other.mark.area > patch.mark.area ? other : patch;
        const struct box box = box_union(patch.mark.box, other.mark.box);
        const uint32_t area = patch.mark.area + other.mark.area;
        patch = (struct patch){larger.mark, patch.pieces + other.pieces};
        patch.mark.box = box;
        patch.mark.area = area;
        count--;
        memmove(&patches[i - 1], &patches[i], (count - (i - 1)) * sizeof *patches);
        i = count + 1;
    }
    patches[count] = patch;
    return count + 1;
}

static bool is_small(const struct grid *grid, struct box box) {
    return box_extent(box) <= 1 + MAX(grid->width, grid->height) / 5;
}

/* A highlight, a shadow or the fringe of a wall is greyish, or is some shade of the wall's colour or the
 * floor's. So in a picture that is not crisp, a mark in such a colour must be a dot. */
static bool is_shade(struct color color, const struct blends *blends) {
    enum { CLEAR_CHROMA = 56 };
    return chroma_in(color) < CLEAR_CHROMA || share_a_hue(color, blends->dark) ||
           share_a_hue(color, blends->light);
}

static bool make_mark(struct mark *mark, const struct piece *piece, const struct image *image,
                      struct mask odd, const struct blends *blends, bool is_crisp) {
    enum { LEAST_BLURRED_AREA = 6, LEAST_DOT = 5 };
    if (!is_small(odd.grid, piece->box))
        return false;
    *mark = (struct mark){.box = piece->box, .area = piece->area, .is_solid = is_blob(piece)};
    mark->is_dot = mark->is_solid && box_breadth(piece->box) >= LEAST_DOT;
    mark->is_shade = is_shade(describe(mark, image, odd), blends) && !is_crisp;
    return mark->is_shade ? mark->is_dot : is_crisp || piece->area >= LEAST_BLURRED_AREA;
}

/* Returns false if there are too many. */
static bool list_marks(struct marks *marks, const struct pieces *pieces, const struct image *image,
                       struct mask odd, const struct blends *blends) {
    enum { SPECKS_IN_A_MARK = 20, LETTERS = 3 };
    struct patch patches[MOST_PATCHES];
    size_t count = 0;
    for (size_t i = 0, taken = 0; i < pieces->count; i++) {
        struct piece *piece = &pieces->items[i];
        struct patch patch = {.pieces = 1};
        piece->is_chosen = make_mark(&patch.mark, piece, image, odd, blends, marks->is_crisp);
        if (piece->is_chosen && taken++ == MOST_PATCHES)
            return false;
        if (piece->is_chosen)
            count = add_patch(patches, count, patch);
    }
    uint32_t largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = MAX(largest, is_small(odd.grid, patches[i].mark.box) ? patches[i].mark.area : 0);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (patches[i].mark.is_dot || patches[i].mark.area > largest / SPECKS_IN_A_MARK)
            patches[kept++] = patches[i];
    count = kept;
    if (count > MOST_MARKS)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!is_small(odd.grid, patches[i].mark.box))
            continue;
        patches[i].mark.is_word = patches[i].pieces >= LETTERS;
        patches[i].mark.is_solid &= !patches[i].mark.is_word;
        patches[i].mark.is_dot &= !patches[i].mark.is_word;
        describe(&patches[i].mark, image, odd);
        marks->items[marks->count++] = patches[i].mark;
    }
    for (size_t i = 0; i < pieces->count; i++)
        pieces->items[i].is_chosen &= mark_at(marks, box_middle(pieces->items[i].box)) != NULL;
    return true;
}

bool marks_find(struct marks *marks, struct pool *pool, const struct image *image, const struct grid *grid) {
    /* If the walls themselves have fringes or highlights, only a stronger colour is a mark. */
    static const float shares[] = {0.24F, 0.42F, 0.6F};
    *marks = (struct marks){.pixels = mask_new(pool, grid)};
    if (!marks->pixels.bits)
        return false;
    marks->is_crisp = image->is_white || is_occupancy_grid(image, grid);
    if (is_grey(image))
        return marks->is_crisp || find_dark_uniformity(&marks->is_crisp, pool, image, marks->pixels);
    const struct blends blends = find_blends(image, (size_t)grid->width * (size_t)grid->height);
    bool is_done = false;
    for (size_t i = 0; i < COUNT_OF(shares) && !is_done; i++) {
        const struct mask odd = find_odd_pixels(pool, image, grid, blends, shares[i]);
        struct pieces pieces = {0};
        if (!odd.bits || (i == 0 && !find_dark_uniformity(&marks->is_crisp, pool, image, odd)))
            return false;
        if (mask_count_runs(odd) <= MOST_RUNS) {
            if (!pieces_find(&pieces, pool, odd, BY_CORNERS))
                return false;
            is_done = list_marks(marks, &pieces, image, odd, &blends);
        }
        if (is_done) {
            mask_release(pool, marks->pixels);
            marks->pixels = chosen_pixels(pool, &pieces);
        }
        pieces_release(&pieces, pool);
        mask_release(pool, odd);
    }
    return marks->pixels.bits != NULL;
}

const struct mark *mark_at(const struct marks *marks, maze_point at) {
    for (size_t i = 0; i < marks->count; i++)
        if (box_holds(marks->items[i].box, box_at(at)))
            return &marks->items[i];
    return NULL;
}

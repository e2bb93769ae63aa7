/* Finds the marks of a picture whose maze is known. Dots, words, arrows and figures are all compact things
 * that are no part of the network of walls. Each is gathered from pieces: patches of paint, small components
 * of ink, and lumps on the walls. */
#include "read/vision/pixels.h"

#include <stdlib.h>

struct mark_finder {
    struct pool *pool;
    const struct image *image;
    const struct paint *paint;
    struct mask ink;
    const struct walls *walls;
    const struct outline *outline;
    mark_list *marks;
};

/* Gathering pieces. */

static bool is_in_figure(const struct mark *figure, const struct mark *piece) {
    return figure->kind == FIGURE && figure->is_inner && box_holds(figure->box, box_at(piece->middle));
}

/* How far apart two pieces of one mark may be. The letters of a word have one colour, and are less than half
 * their height apart. Two patches of other colours must nearly touch, and a green one may be a start that
 * lies beside its goal. */
static int32_t space_within_mark(const struct mark *a, const struct mark *b) {
    const int32_t extent = MIN(box_extent(a->box), box_extent(b->box));
    if ((a->kind == PAINTED) != (b->kind == PAINTED))
        return 0;
    if (a->kind != PAINTED || a->hue == b->hue)
        return 1 + extent / 2;
    const bool may_be_halves =
        a->hue != HUE_GREEN && b->hue != HUE_GREEN && is_comparable(a, b) && is_comparable(b, a);
    return may_be_halves && extent >= NARROWEST_WITH_SHAPES ? 1 + extent / 4 : 0;
}

static bool are_one_mark(const struct mark *a, const struct mark *b) {
    const int32_t space = space_within_mark(a, b);
    return is_in_figure(a, b) || is_in_figure(b, a) ||
           (a->is_inner == b->is_inner && boxes_overlap(box_grown(a->box, space), b->box));
}

/* The more telling piece gives the mark its kind and its hue, or the larger if both are figures or paint. A
 * scrap adds nothing to a better piece, since it may be a bit of wall that happens to be near. */
static struct mark merged(struct mark a, struct mark b) {
    const bool is_by_size = a.kind == b.kind || MIN(a.kind, b.kind) >= FIGURE;
    const bool is_first = is_by_size ? a.area > b.area : a.kind > b.kind;
    struct mark mark = is_first ? a : b;
    const struct mark other = is_first ? b : a;
    if (other.kind == SCRAP && mark.kind != SCRAP)
        return mark;
    mark.box = box_union(a.box, b.box);
    mark.is_inner |= other.is_inner;
    mark.is_solid &= other.kind != mark.kind || !is_comparable(&other, &mark);
    mark.middle = mark.is_solid ? mark.middle : box_middle(mark.box);
    mark.area += other.area;
    return mark;
}

/* A piece is noise if it is tiny beside the passages. One in a clear colour may be smaller than the rest, and
 * in a crisp picture with no other paint, the two ends may be as small as a pixel. */
static bool is_speck(const struct mark_finder *finder, const struct mark *piece) {
    enum { PAINTED_IN_A_PASSAGE = 8, OTHERS_IN_A_PASSAGE = 4 };
    if (piece->kind == PAINTED && finder->paint->is_crisp && finder->paint->count <= 2)
        return false;
    const int32_t parts = piece->kind == PAINTED ? PAINTED_IN_A_PASSAGE : OTHERS_IN_A_PASSAGE;
    return finder->outline->is_walled && parts * box_extent(piece->box) < finder->walls->passage;
}

/* Each merge enlarges the mark, which may bring it near one that was already checked, so the scan then starts
 * again. */
static bool add_piece(const struct mark_finder *finder, struct mark piece) {
    enum { MOST_MARKS = 512 }; /* which bounds the time */
    mark_list *marks = finder->marks;
    if (marks->count == MOST_MARKS || is_speck(finder, &piece))
        return true;
    for (size_t i = marks->count; i > 0; i--) {
        if (!are_one_mark(&piece, &marks->items[i - 1]))
            continue;
        piece = merged(piece, marks->items[i - 1]);
        marks->items[i - 1] = marks->items[--marks->count];
        i = marks->count + 1;
    }
    return LIST_PUSH(finder->pool, marks, piece);
}

/* Whether the maze's floor lies at a point, or in all four directions from it. */
static bool is_enclosed(const struct outline *outline, maze_point from) {
    for (way_id way = NORTH; way <= WEST; way++) {
        for (maze_point at = from;; at = (maze_point){at.x + MOVES[way].dx, at.y + MOVES[way].dy, 0}) {
            if (!box_holds(outline->floor_box, box_at(at)) || mask_has(outline->outside, at))
                return false;
            if (mask_has(outline->floor, at))
                break;
        }
    }
    return true;
}

static struct mark piece_of(const struct mark_finder *finder, const struct mask_component *component) {
    const maze_point middle = box_middle(component->box);
    return (struct mark){component->box, middle, component->area, .is_solid = is_blob(component),
                         .is_inner = !finder->outline->is_walled || is_enclosed(finder->outline, middle)};
}

/* How broad a pen would draw it. */
static double stroke_of(const struct mask_component *component) {
    return is_blob(component) ? box_breadth(component->box) : 2.0 * component->area / component->perimeter;
}

/* Paint. */

/* Paint that is no broader than a wall is a fringe, or a coloured part of the walls, if it lies on one or is
 * a plain bar. A blob that fills half a passage is a dot wherever it lies. */
static bool is_part_of_wall(const struct mark_finder *finder, const struct mask_component *patch,
                            maze_point middle) {
    const struct walls *walls = finder->walls;
    const int32_t breadth = box_breadth(patch->box);
    if (walls->passage == 0 || stroke_of(patch) > walls->thickness + 1 ||
        (is_blob(patch) && (finder->paint->is_crisp || 2 * breadth > walls->passage)))
        return false;
    maze_point wall;
    return (breadth <= walls->thickness && box_extent(patch->box) > MOST_ELONGATED * breadth) ||
           nearest_chosen_pixel(&walls->components, middle, is_blob(patch) ? 1 + breadth / 2 : 1, &wall);
}

static bool add_paint(const struct mark_finder *finder) {
    const struct paint *paint = finder->paint;
    for (const struct mask_component *patch = paint->patches.items; patch != LIST_END(&paint->patches);
         patch++) {
        if (!patch->is_chosen)
            continue;
        struct mark piece = piece_of(finder, patch);
        const struct color color = color_in_box(finder->image, paint->pixels, patch->box, &piece.middle);
        piece.hue = hue_of(color);
        piece.kind = is_shade(paint, color) ? INK_DOT : PAINTED;
        if ((piece.kind == PAINTED || piece.is_solid) && !is_part_of_wall(finder, patch, piece.middle) &&
            !add_piece(finder, piece))
            return false;
    }
    return true;
}

/* Ink. */

static enum mark_kind kind_of_ink(const struct walls *walls, const struct mask_component *component) {
    enum { WALLS_ACROSS_A_DOT = 2 }; /* a post where walls would meet is thinner */
    if (walls->passage < NARROWEST_WITH_SHAPES)
        return SCRAP;
    if (is_figure(walls, component))
        return FIGURE;
    if (stroke_of(component) <= (double)WALLS_ACROSS_A_DOT * walls->thickness)
        return SCRAP;
    return box_breadth(component->box) > walls->passage ? FIGURE : INK_DOT;
}

static bool add_ink(const struct mark_finder *finder) {
    const struct mask_components *ink = &finder->walls->components;
    for (const struct mask_component *component = ink->items; component != LIST_END(ink); component++) {
        if (component->is_chosen || (finder->walls->passage < NARROWEST_WITH_SHAPES &&
                                     !mask_has(finder->outline->outside, box_middle(component->box))))
            continue;
        struct mark piece = piece_of(finder, component);
        piece.kind = kind_of_ink(finder->walls, component);
        piece.hue = hue_of(color_in_box(finder->image, finder->ink, piece.box, &(maze_point){0}));
        if (!add_piece(finder, piece))
            return false;
    }
    return true;
}

/* Lumps. A figure that touches a wall is one component with it, but is far thicker. */

static bool overlaps_a_mark(const mark_list *marks, struct box box) {
    for (size_t i = 0; i < marks->count; i++)
        if (marks->items[i].kind != SCRAP && boxes_overlap(marks->items[i].box, box))
            return true;
    return false;
}

/* A FIGURE is wider than a passage, and is partly paint. An INK_DOT is a lump of ink on thin walls, and may
 * also stand in the outer wall. */
static bool add_lumps(const struct mark_finder *finder, enum mark_kind kind) {
    enum { MOST_LUMP_PER_PAINT = 6 }; /* a blot with a coloured fringe has less */
    struct pool *pool = finder->pool;
    const struct outline *outline = finder->outline;
    const struct walls *walls = finder->walls;
    const struct mask around = mask_new(pool, outline->floor.grid);
    if (!around.bits)
        return false;
    mask_add_box(around, box_grown(outline->floor_box, kind == FIGURE ? 0 : 2 * cell_pitch(walls)));
    mask_invert(around);
    mask_add(around, outline->floor);
    mask_add(around, outline->outside);
    const struct mask thick =
        room_for_disc(pool, around, (int32_t)walls->thickness + walls->passage / (kind == FIGURE ? 2 : 6));
    struct mask_components lumps;
    if (!thick.bits || !components_find(&lumps, pool, thick, BY_SIDES))
        return false;
    mask_keep(thick, kind == FIGURE ? finder->paint->pixels : finder->ink);
    for (const struct mask_component *lump = lumps.items; lump != LIST_END(&lumps); lump++) {
        const maze_point middle = box_middle(lump->box);
        const uint64_t filled = mask_count_in_box(thick, lump->box);
        const bool is_of_kind = kind == FIGURE
                                    ? MOST_LUMP_PER_PAINT * filled > lump->area
                                    : 2 * filled > lump->area && !overlaps_a_mark(finder->marks, lump->box);
        if (is_of_kind && box_extent(lump->box) < MOST_ELONGATED * box_breadth(lump->box) &&
            boxes_overlap(lump->box, box_grown(walls->box, cell_pitch(walls))) &&
            !add_piece(finder, (struct mark){lump->box, middle, lump->area, kind, HUE_GREY,
                                             .is_inner = box_holds(outline->floor_box, box_at(middle))}))
            return false;
    }
    mask_release(pool, around);
    mask_release(pool, thick);
    components_release(&lumps, pool);
    return true;
}

/* A lump with no colour may be a blot or a filled cell, so it counts only for want of anything better. */
static bool needs_plain_lumps(const struct mark_finder *finder, bool has_end_on_ink) {
    size_t places = finder->outline->opening_count;
    for (size_t i = 0; i < finder->marks->count; i++)
        places += finder->marks->items[i].kind != SCRAP;
    return (places < 2 || has_end_on_ink) &&
           MOST_ELONGATED * finder->walls->thickness < finder->walls->passage;
}

/* The list. */

static int compare_marks(const void *a, const void *b) {
    return compare_places(((const struct mark *)a)->middle, ((const struct mark *)b)->middle);
}

bool marks_find(mark_list *marks, struct pool *pool, const struct image *image, const struct paint *paint,
                struct mask ink, const struct walls *walls, const struct outline *outline,
                bool has_end_on_ink) {
    const struct mark_finder finder = {pool, image, paint, ink, walls, outline, marks};
    *marks = (mark_list){0};
    const bool may_have_lumps = outline->is_walled && walls->passage >= NARROWEST_WITH_SHAPES;
    if (!add_paint(&finder) || (outline->is_walled && !add_ink(&finder)) ||
        (may_have_lumps && paint->count && !add_lumps(&finder, FIGURE)) ||
        (may_have_lumps && needs_plain_lumps(&finder, has_end_on_ink) && !add_lumps(&finder, INK_DOT)))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < marks->count; i++)
        if (!outline->is_walled ||
            MARKS_ACROSS_THE_MAZE * box_breadth(marks->items[i].box) < box_extent(outline->box))
            marks->items[kept++] = marks->items[i];
    marks->count = kept;
    if (kept)
        qsort(marks->items, kept, sizeof *marks->items, compare_marks);
    return true;
}

const struct mark *mark_at(const mark_list *marks, maze_point at) {
    for (size_t i = 0; i < marks->count; i++)
        if (box_holds(marks->items[i].box, box_at(at)))
            return &marks->items[i];
    return NULL;
}

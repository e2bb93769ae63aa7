#include "read/vision/outline.h"

#include "read/vision/morphology.h"

#include <math.h>

struct attempt {
    struct pool *pool;
    const struct walls *walls;
    struct mask large;    /* the walls that count */
    struct pieces pieces; /* of those */
};

/* The pixels of the mask that are beside the outside, or at the picture's edge. */
static struct mask find_contact(struct pool *pool, struct mask mask, struct mask inside) {
    const struct mask contact = mask_new(pool, mask.grid);
    const size_t row = mask.grid->stride / 8;
    for (size_t i = row; contact.bits && i + row < mask.grid->nodes / 8; i += 8) {
        const uint8_t *at = inside.bits + i;
        store_word(contact.bits + i, load_word(mask.bits + i) & ~(word_from_west(at) & word_from_east(at) &
                                                                  load_word(at - row) & load_word(at + row)));
    }
    return contact;
}

struct mouth_pixel {
    maze_point at;
    double clearance;
};

typedef LIST(struct mouth_pixel) mouth;

static bool list_mouth(const struct attempt *attempt, const struct pieces *contacts, size_t index,
                       mouth *pixels) {
    const int32_t reach = 2 * attempt->walls->passage;
    const struct box box = contacts->items[index].box;
    pixels->count = 0;
    for (int32_t y = box.top; y < box.bottom; y++) {
        for (const struct run *run = contacts->runs + contacts->rows[y];
             run < contacts->runs + contacts->rows[y + 1]; run++) {
            for (maze_point at = {run->first, y, 0}; run->piece == index && at.x < run->end; at.x++) {
                maze_point wall;
                const double clearance = nearest_chosen_pixel(&attempt->pieces, at, reach, &wall)
                                             ? sqrt((double)square_distance(at, wall))
                                             : reach;
                if (!LIST_PUSH(attempt->pool, pixels, ((struct mouth_pixel){at, clearance})))
                    return false;
            }
        }
    }
    return true;
}

/* A mouth may trail off along an uneven wall, so only its open part counts. Returns false for a crack. */
static bool measure_gap(const struct attempt *attempt, const mouth *pixels, struct gap *gap) {
    double widest = 0;
    for (size_t i = 0; i < pixels->count; i++)
        widest = fmax(widest, pixels->items[i].clearance);
    double x = 0;
    double y = 0;
    double count = 0;
    for (const struct mouth_pixel *pixel = pixels->items; pixel < pixels->items + pixels->count; pixel++) {
        const bool is_open = 2 * pixel->clearance >= widest;
        x += is_open * pixel->at.x;
        y += is_open * pixel->at.y;
        count += is_open;
    }
    double least = (double)INFINITY;
    for (const struct mouth_pixel *pixel = pixels->items; pixel < pixels->items + pixels->count; pixel++) {
        const double distance = fabs(pixel->at.x * count - x) + fabs(pixel->at.y * count - y);
        if (2 * pixel->clearance >= widest && distance < least) {
            least = distance;
            gap->middle = pixel->at;
        }
    }
    gap->is_wide = count > 1.5 * attempt->walls->passage + 2;
    return 6 * widest >= attempt->walls->passage;
}

/* Sets the gaps and their mouths, and clears is_walled if there are too many. */
static bool find_gaps(const struct attempt *attempt, struct outline *outline) {
    struct pieces contacts;
    mouth pixels = {0};
    if (!pieces_find(&contacts, attempt->pool, outline->mouths, BY_CORNERS))
        return false;
    for (size_t i = 0; i < contacts.count && outline->is_walled; i++) {
        struct gap gap = {0};
        if (!list_mouth(attempt, &contacts, i, &pixels))
            return false;
        contacts.items[i].is_chosen = measure_gap(attempt, &pixels, &gap);
        if (!contacts.items[i].is_chosen)
            continue;
        outline->is_walled = outline->gap_count < MOST_GAPS;
        if (outline->is_walled)
            outline->gaps[outline->gap_count++] = gap;
    }
    mask_release(attempt->pool, outline->mouths);
    outline->mouths = chosen_pixels(attempt->pool, &contacts);
    pieces_release(&contacts, attempt->pool);
    pool_release(attempt->pool, pixels.items);
    return outline->mouths.bits != NULL;
}

/* The sum of the chosen pieces. */
static struct piece total_of(const struct pieces *pieces) {
    struct piece total = {.box = {INT32_MAX, INT32_MAX, 0, 0}};
    for (const struct piece *piece = pieces->items; piece < pieces->items + pieces->count; piece++)
        if (piece->is_chosen)
            total = (struct piece){box_union(total.box, piece->box), total.area + piece->area,
                                   total.perimeter + piece->perimeter, true};
    return total;
}

/* The floor of the maze proper is the longest piece of the room within the outline, and any that is
 * comparable. The rest are pockets in the outer wall, or holes in a drawing. */
static bool find_floor(const struct attempt *attempt, struct mask inside, struct pieces *floor) {
    const struct mask room = mask_copy(attempt->pool, inside);
    if (!room.bits)
        return false;
    mask_remove(room, attempt->large);
    if (!pieces_find(floor, attempt->pool, room, BY_SIDES))
        return false;
    const struct piece *longest = longest_piece(floor);
    for (size_t i = 0; i < floor->count; i++)
        floor->items[i].is_chosen = floor->items[i].perimeter >= longest->perimeter / 6;
    mask_release(attempt->pool, room);
    return true;
}

static bool is_whole(const struct outline *outline, const struct pieces *floor) {
    const struct piece *longest = longest_piece(floor);
    for (size_t i = 0; i < outline->gap_count; i++)
        if (piece_at(floor, outline->gaps[i].middle) != longest)
            return false;
    return longest->perimeter > total_of(floor).perimeter / 3;
}

static bool try_disc(const struct attempt *attempt, int32_t radius, struct outline *outline) {
    struct pool *pool = attempt->pool;
    struct mask inside = reach_of_disc(pool, attempt->large, radius);
    struct pieces rooms;
    struct pieces shapes;
    *outline = (struct outline){0};
    if (!inside.bits)
        return false;
    mask_invert(inside);
    if (!find_floor(attempt, inside, &rooms))
        return false;
    const struct piece floor = total_of(&rooms);
    outline->floor = chosen_pixels(pool, &rooms);
    if (!outline->floor.bits || !pieces_find(&shapes, pool, inside, BY_CORNERS))
        return false;
    /* A shape that stands apart, and has none of that floor, is some other drawing. */
    choose_touching(&shapes, outline->floor);
    const struct piece shape = total_of(&shapes);
    outline->box = shape.box;
    outline->is_intricate = floor.perimeter > 3.2 * shape.perimeter;
    outline->outside = chosen_pixels(pool, &shapes);
    outline->mouths = find_contact(pool, outline->floor, inside);
    if (!outline->outside.bits || !outline->mouths.bits)
        return false;
    mask_invert(outline->outside);
    pieces_release(&shapes, pool);
    mask_release(pool, inside);
    /* A maze has room inside, walls that part it, and few ways out. */
    outline->is_walled = floor.area > shape.area / 6 && floor.perimeter > 1.4 * shape.perimeter &&
                         mask_count(outline->mouths) < shape.perimeter / 5;
    const bool ok = !outline->is_walled || find_gaps(attempt, outline);
    outline->is_whole = outline->is_walled && is_whole(outline, &rooms);
    /* Obstacles in open ground can enclose some floor too, but they leave it more ways out, and part it less.
     */
    if (outline->gap_count > 2 || !outline->is_whole)
        outline->is_walled &= floor.perimeter > 2.5 * shape.perimeter;
    pieces_release(&rooms, pool);
    return ok;
}

enum merit { OPEN_GROUND, IN_PARTS, MANY_WIDE, CLOSED_OR_MANY, ONE_WIDE, TWO_WIDE, ONE_NARROW, TWO_NARROW };

static enum merit merit_of(const struct outline *outline) {
    bool has_wide_gap = false;
    for (size_t i = 0; i < outline->gap_count; i++)
        has_wide_gap |= outline->gaps[i].is_wide;
    if (!outline->is_walled)
        return OPEN_GROUND;
    if (!outline->is_whole)
        return IN_PARTS;
    if (outline->gap_count == 1)
        return has_wide_gap ? ONE_WIDE : ONE_NARROW;
    if (outline->gap_count == 2)
        return has_wide_gap ? TWO_WIDE : TWO_NARROW;
    return has_wide_gap ? MANY_WIDE : CLOSED_OR_MANY;
}

bool has_two_clear_gaps(const struct outline *outline) {
    return merit_of(outline) == TWO_NARROW;
}

void outline_release(const struct outline *outline, struct pool *pool) {
    mask_release(pool, outline->outside);
    mask_release(pool, outline->floor);
    mask_release(pool, outline->mouths);
}

size_t nearest_gap(const struct outline *outline, maze_point at) {
    assert(outline->gap_count > 0);
    size_t nearest = 0;
    for (size_t i = 1; i < outline->gap_count; i++)
        if (square_distance(at, outline->gaps[i].middle) < square_distance(at, outline->gaps[nearest].middle))
            nearest = i;
    return nearest;
}

/* How far the gaps have moved, if they are still the same gaps; otherwise 0. */
static double movement(const struct outline *outline, const struct outline *best) {
    int64_t furthest = 0;
    for (size_t i = 0;
         merit_of(outline) == merit_of(best) && merit_of(best) >= ONE_NARROW && i < outline->gap_count; i++) {
        const maze_point at = outline->gaps[i].middle;
        furthest = MAX(furthest, square_distance(at, best->gaps[nearest_gap(best, at)].middle));
    }
    return sqrt((double)furthest);
}

/* Lengths are in passages. A large disc cannot slip into a gap, but a smaller one follows the bays of the
 * outline to their gaps. It may then roll on into the maze, so each is trusted to move a gap only so far. */
static const struct disc {
    double radius, furthest_move;
    bool only_moves_gaps; /* it would part many a wide gap in two */
} discs[] = {{4, 0, false}, {2, 6, false}, {1, 1.5, false}, {0.65, 1, true}};

static bool is_better(const struct outline *outline, const struct outline *best, const struct disc *disc,
                      int32_t passage) {
    const double moved = movement(outline, best);
    return !best->outside.bits || (merit_of(outline) > merit_of(best) && !disc->only_moves_gaps) ||
           (moved > 1 + passage / 3.0 && moved <= disc->furthest_move * passage);
}

/* This takes over `large`. */
static bool try_discs(struct attempt attempt, struct mask large, struct outline *best) {
    const int32_t passage = attempt.walls->passage;
    attempt.large = large;
    *best = (struct outline){0};
    if (!large.bits || !pieces_find(&attempt.pieces, attempt.pool, large, BY_CORNERS))
        return false;
    const int32_t extent = attempt.pieces.count ? box_extent(total_of(&attempt.pieces).box) : 0;
    bool is_closed = false; /* so that a smaller disc would find no gap either */
    for (const struct disc *disc = discs; disc < discs + COUNT_OF(discs) && extent && !is_closed; disc++) {
        struct outline outline;
        if ((disc->radius > 1 && disc->radius * passage > extent) ||
            (disc->only_moves_gaps && merit_of(best) < ONE_NARROW))
            continue;
        if (!try_disc(&attempt, (int32_t)(disc->radius * passage) + 1, &outline))
            return false;
        const bool is_kept = is_better(&outline, best, disc, passage);
        is_closed = outline.is_walled && outline.gap_count == 0;
        best->is_unsure |= merit_of(best) < ONE_NARROW && merit_of(&outline) == CLOSED_OR_MANY &&
                           outline.gap_count > best->gap_count;
        outline_release(is_kept ? best : &outline, attempt.pool);
        if (is_kept)
            *best = outline;
    }
    pieces_release(&attempt.pieces, attempt.pool);
    mask_release(attempt.pool, large);
    return true;
}

static bool try_without_surroundings(const struct attempt *attempt, struct outline *outline) {
    struct pool *pool = attempt->pool;
    const struct pieces *pieces = &attempt->walls->pieces;
    const struct mask large = chosen_pixels(pool, pieces);
    struct outline inner = {0};
    if (!large.bits || (walls_drop_surroundings(attempt->walls) &&
                        !try_discs(*attempt, chosen_pixels(pool, pieces), &inner)))
        return false;
    inner.has_surroundings =
        merit_of(&inner) >=
        (merit_of(outline) > IN_PARTS ? MAX(merit_of(outline), ONE_NARROW) : CLOSED_OR_MANY);
    outline_release(inner.has_surroundings ? outline : &inner, pool);
    if (inner.has_surroundings)
        *outline = inner;
    else
        choose_touching(pieces, large);
    mask_release(pool, large);
    return true;
}

/* The walls that have room for a disc of this radius within them. */
static struct mask thick_walls(struct pool *pool, const struct pieces *pieces, int32_t radius) {
    const struct grid *grid = pieces->grid;
    const struct mask large = chosen_pixels(pool, pieces);
    const struct mask rest = mask_new(pool, grid);
    if (!large.bits || !rest.bits)
        return (struct mask){0};
    /* The picture's rim counts as no wall, or else the disc would find room beyond it. */
    mask_add_box(rest, (struct box){1, 1, grid->width - 1, grid->height - 1});
    mask_keep(rest, large);
    mask_invert(rest);
    const struct mask thick = room_for_disc(pool, rest, radius);
    const struct mask with_corners = thick.bits ? mask_grown(pool, thick, 1) : thick;
    if (with_corners.bits)
        mask_keep(with_corners, large);
    mask_release(pool, large);
    mask_release(pool, rest);
    mask_release(pool, thick);
    return with_corners;
}

static bool try_without_thin_lines(const struct attempt *attempt, struct outline *outline) {
    const int32_t radius = (int32_t)(attempt->walls->thickness / 5);
    struct outline bare = {0};
    if (radius && 3 * attempt->walls->thickness > attempt->walls->passage &&
        !try_discs(*attempt, thick_walls(attempt->pool, &attempt->walls->pieces, radius), &bare))
        return false;
    bare.has_thin_bars = has_two_clear_gaps(&bare);
    outline_release(bare.has_thin_bars ? outline : &bare, attempt->pool);
    if (bare.has_thin_bars)
        *outline = bare;
    return true;
}

bool outline_find(struct outline *outline, struct pool *pool, const struct walls *walls) {
    const struct attempt attempt = {.pool = pool, .walls = walls};
    *outline = (struct outline){0};
    if (walls->passage == 0)
        return true;
    if (!try_discs(attempt, chosen_pixels(pool, &walls->pieces), outline) ||
        (merit_of(outline) != ONE_NARROW && !try_without_surroundings(&attempt, outline)))
        return false;
    return !outline->is_walled || outline->gap_count >= 2 || try_without_thin_lines(&attempt, outline);
}

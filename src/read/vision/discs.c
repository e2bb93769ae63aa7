/* Produces the outline of a pictured maze of any shape. The outside is where a disc can roll that is too wide
 * for the passages, and an opening is where the maze's floor meets the outside.
 *
 * The first half of this file traces the outline with one disc. The second searches for the best outline:
 * with discs of several sizes, without what lies around the maze, and without thin lines. */
#include "read/vision/pixels.h"

#include <math.h>

/* The walls that an outline is traced round. */
struct tracer {
    struct pool *pool;
    int32_t passage;
    struct mask large;
    struct mask_components components; /* of `large` */
};

void outline_release(const struct outline *outline, struct pool *pool) {
    mask_release(pool, outline->outside);
    mask_release(pool, outline->floor);
    mask_release(pool, outline->opening_pixels);
}

bool has_wide_opening(const struct outline *outline) {
    for (size_t i = 0; i < outline->opening_count; i++)
        if (outline->openings[i].is_wide)
            return true;
    return false;
}

/* Openings. */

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

struct contact_pixel {
    maze_point at;
    double clearance; /* its distance from the nearest wall */
};

typedef LIST(struct contact_pixel) contact_pixels;

/* Lists the pixels of one stretch of contact between the floor and the outside. */
static bool list_contact(const struct tracer *tracer, const struct mask_components *contacts, size_t index,
                         contact_pixels *pixels) {
    enum { MOST_CLEARANCE = 2 }; /* in passages; an opening with this much is wide in any case */
    const int32_t reach = MOST_CLEARANCE * tracer->passage;
    const struct box box = contacts->items[index].box;
    pixels->count = 0;
    for (int32_t y = box.top; y < box.bottom; y++) {
        for (const struct run *run = contacts->runs + contacts->rows[y];
             run < contacts->runs + contacts->rows[y + 1]; run++) {
            for (maze_point at = {run->first, y, 0}; run->component == index && at.x < run->end; at.x++) {
                maze_point wall;
                const double clearance = nearest_chosen_pixel(&tracer->components, at, reach, &wall)
                                             ? sqrt((double)square_distance(at, wall))
                                             : reach;
                if (!LIST_PUSH(tracer->pool, pixels, ((struct contact_pixel){at, clearance})))
                    return false;
            }
        }
    }
    return true;
}

/* Finds the middle of an opening, and whether it is wide. The contact between floor and outside may run on
 * along an uneven wall, so only its open part is measured: the pixels that have at least half of the greatest
 * clearance. Returns false if the contact is just a crack. */
static bool measure_opening(const struct tracer *tracer, const contact_pixels *pixels,
                            struct outline_opening *opening) {
    /* In passages. The open part is half of an opening, so an opening of over three passages is wide. */
    static const double WIDEST_OPEN_PART = 1.5;
    static const double END_PIXELS = 2; /* rounding may add one at each end of the open part */
    /* Clearance is half of the width, so a crack is under a third of a passage wide. */
    static const double CRACKS_IN_A_PASSAGE = 6;
    double widest = 0;
    for (size_t i = 0; i < pixels->count; i++)
        widest = fmax(widest, pixels->items[i].clearance);
    double x = 0;
    double y = 0;
    double count = 0;
    for (const struct contact_pixel *pixel = pixels->items; pixel != LIST_END(pixels); pixel++) {
        const bool is_open = 2 * pixel->clearance >= widest;
        x += is_open * pixel->at.x;
        y += is_open * pixel->at.y;
        count += is_open;
    }
    double least = (double)INFINITY;
    for (const struct contact_pixel *pixel = pixels->items; pixel != LIST_END(pixels); pixel++) {
        const double distance = fabs(pixel->at.x * count - x) + fabs(pixel->at.y * count - y);
        if (2 * pixel->clearance >= widest && distance < least) {
            least = distance;
            opening->middle = pixel->at;
        }
    }
    opening->is_wide = count > WIDEST_OPEN_PART * tracer->passage + END_PIXELS;
    return CRACKS_IN_A_PASSAGE * widest >= tracer->passage;
}

/* Sets the openings, and takes the cracks out of their pixels. Clears is_walled if there are too many. */
static bool find_openings(const struct tracer *tracer, struct outline *outline) {
    struct mask_components contacts;
    contact_pixels pixels = {0};
    if (!components_find(&contacts, tracer->pool, outline->opening_pixels, BY_CORNERS))
        return false;
    for (size_t i = 0; i < contacts.count && outline->is_walled; i++) {
        struct outline_opening opening = {0};
        if (!list_contact(tracer, &contacts, i, &pixels))
            return false;
        contacts.items[i].is_chosen = measure_opening(tracer, &pixels, &opening);
        if (!contacts.items[i].is_chosen)
            continue;
        outline->is_walled = outline->opening_count < OUTLINE_OPENINGS;
        if (outline->is_walled)
            outline->openings[outline->opening_count++] = opening;
    }
    mask_release(tracer->pool, outline->opening_pixels);
    outline->opening_pixels = chosen_pixels(tracer->pool, &contacts);
    components_release(&contacts, tracer->pool);
    pool_release(tracer->pool, pixels.items);
    return outline->opening_pixels.bits != NULL;
}

/* One disc. */

/* Chooses the floor of the maze proper. Of the open components within the outline, that is the one with the
 * longest perimeter and any that are comparable. The others are pockets in the outer wall, or holes in a
 * drawing. */
static bool find_floor(const struct tracer *tracer, struct mask inside, struct mask_components *floor) {
    enum { MOST_TIMES_SHORTER = 6 }; /* by perimeter; a blot may cut off so small a part of the maze */
    const struct mask room = mask_copy(tracer->pool, inside);
    if (!room.bits)
        return false;
    mask_remove(room, tracer->large);
    if (!components_find(floor, tracer->pool, room, BY_SIDES))
        return false;
    const struct mask_component *longest = longest_component(floor);
    for (size_t i = 0; i < floor->count; i++)
        floor->items[i].is_chosen = floor->items[i].perimeter >= longest->perimeter / MOST_TIMES_SHORTER;
    mask_release(tracer->pool, room);
    return true;
}

static bool is_whole(const struct outline *outline, const struct mask_components *floor, int32_t passage) {
    enum {
        MOST_PARTS = 3,        /* the main part must be more than a third of the floor, by perimeter */
        LINES_IN_A_PASSAGE = 4 /* a floor that is narrower on average is a light line round the maze */
    };
    const struct mask_component *longest = longest_component(floor);
    if (LINES_IN_A_PASSAGE * 2.0 * longest->area / longest->perimeter < passage)
        return false;
    for (size_t i = 0; i < outline->opening_count; i++)
        if (component_at(floor, outline->openings[i].middle) != longest)
            return false;
    return longest->perimeter > total_of(floor).perimeter / MOST_PARTS;
}

/* The ratio of the floor's perimeter to the outline's is 1 for an empty room, and grows with inner walls. */
static const double LEAST_MAZE_RATIO = 1.4; /* a maze of three cells by three reaches this */
/* Obstacles that happen to enclose some floor stay below this. */
static const double LEAST_LEAKY_MAZE_RATIO = 2.5;
static const double INTRICATE_RATIO = 3.2; /* six cells by six reach this, and floor plans do not */

static bool outline_trace(const struct tracer *tracer, int32_t radius, struct outline *outline) {
    enum {
        MOST_AREA_PER_FLOOR = 6,      /* with less floor, it is a solid drawing with a few holes */
        LEAST_OUTLINE_PER_OPENING = 5 /* an outer wall is open along less than a fifth of its length */
    };
    struct pool *pool = tracer->pool;
    struct mask inside = reach_of_disc(pool, tracer->large, radius);
    struct mask_components rooms;
    struct mask_components shapes;
    *outline = (struct outline){.is_by_discs = true};
    if (!inside.bits)
        return false;
    mask_invert(inside);
    if (!find_floor(tracer, inside, &rooms))
        return false;
    const struct mask_component floor = total_of(&rooms);
    outline->floor = chosen_pixels(pool, &rooms);
    if (!outline->floor.bits || !components_find(&shapes, pool, inside, BY_CORNERS))
        return false;
    /* A shape that stands apart, and has none of that floor, is some other drawing. */
    choose_touching(&shapes, outline->floor);
    const struct mask_component shape = total_of(&shapes);
    outline->box = shape.box;
    outline->floor_box = rooms.count ? longest_component(&rooms)->box : floor.box;
    outline->is_intricate = floor.perimeter > INTRICATE_RATIO * shape.perimeter;
    outline->outside = chosen_pixels(pool, &shapes);
    outline->opening_pixels = find_contact(pool, outline->floor, inside);
    if (!outline->outside.bits || !outline->opening_pixels.bits)
        return false;
    mask_invert(outline->outside);
    components_release(&shapes, pool);
    mask_release(pool, inside);
    /* A maze has room inside, inner walls, and few ways out. */
    outline->is_walled = floor.area > shape.area / MOST_AREA_PER_FLOOR &&
                         floor.perimeter > LEAST_MAZE_RATIO * shape.perimeter &&
                         mask_count(outline->opening_pixels) < shape.perimeter / LEAST_OUTLINE_PER_OPENING;
    const bool succeeded = !outline->is_walled || find_openings(tracer, outline);
    outline->is_whole = outline->is_walled && is_whole(outline, &rooms, tracer->passage);
    /* Obstacles in open ground can enclose some floor too, but they leave it more ways out, and have fewer
     * inner walls. */
    if (outline->opening_count > 2 || !outline->is_whole)
        outline->is_walled &= floor.perimeter > LEAST_LEAKY_MAZE_RATIO * shape.perimeter;
    components_release(&rooms, pool);
    return succeeded;
}

/* The search. */

/* How much an outline is like that of a maze, from the least to the most. The later names give the number of
 * openings, and say whether any is wide. */
enum merit { OPEN_GROUND, IN_PARTS, MANY_WIDE, CLOSED_OR_MANY, ONE_WIDE, TWO_WIDE, ONE_NARROW, TWO_NARROW };

static enum merit merit_of(const struct outline *outline) {
    if (!outline->is_walled)
        return OPEN_GROUND;
    if (!outline->is_whole)
        return IN_PARTS;
    if (outline->opening_count == 1)
        return has_wide_opening(outline) ? ONE_WIDE : ONE_NARROW;
    if (outline->opening_count == 2)
        return has_wide_opening(outline) ? TWO_WIDE : TWO_NARROW;
    return has_wide_opening(outline) ? MANY_WIDE : CLOSED_OR_MANY;
}

/* How far the openings have moved from those of the best outline. It is 0 unless both outlines have the same
 * number of narrow openings. */
static double movement(const struct outline *outline, const struct outline *best) {
    if (merit_of(outline) != merit_of(best) || merit_of(best) < ONE_NARROW)
        return 0;
    int64_t furthest = 0;
    for (size_t i = 0; i < outline->opening_count; i++) {
        const maze_point at = outline->openings[i].middle;
        furthest = MAX(furthest, square_distance(at, best->openings[nearest_opening(best, at)].middle));
    }
    return sqrt((double)furthest);
}

/* The discs to try, with lengths in passages. A large disc cannot slip through an opening, but it cannot
 * enter a bay (a concave part of the outline) either, and so misplaces an opening that lies in one. A smaller
 * disc follows the bay. One that fits through a narrow opening may roll on into the maze, so it may move an
 * opening by only `furthest_move`. The radii roughly halve, down to a disc that is just too wide for a
 * passage. */
static const struct disc {
    double radius, furthest_move;
    /* This disc may not change the number of openings, because it would often split a wide one in two. */
    bool only_moves_openings;
} DISCS[] = {{4, 0, false}, {2, (double)INFINITY, false}, {1, 1.5, false}, {0.65, 1, true}};

static bool is_better(const struct outline *outline, const struct outline *best, const struct disc *disc,
                      int32_t passage) {
    /* A smaller disc dips about a third of a passage further into the same opening, which is not a move. */
    static const double SAGS_IN_A_PASSAGE = 3;
    const bool is_first = !best->outside.bits;
    const bool has_more_merit = merit_of(outline) > merit_of(best) && !disc->only_moves_openings;
    const double moved = movement(outline, best);
    const bool follows_bay =
        moved > 1 + passage / SAGS_IN_A_PASSAGE && moved <= disc->furthest_move * passage;
    return is_first || has_more_merit || follows_bay;
}

/* Finds the best outline of the walls in `large`, and releases that mask. To save time, it skips a disc that
 * dwarfs the maze or has no opening to move, and stops at an outline that is closed. */
static bool try_discs(struct pool *pool, int32_t passage, struct mask large, struct outline *best) {
    struct tracer tracer = {pool, passage, .large = large};
    *best = (struct outline){0};
    if (!large.bits || !components_find(&tracer.components, pool, large, BY_CORNERS))
        return false;
    const int32_t extent = tracer.components.count ? box_extent(total_of(&tracer.components).box) : 0;
    bool is_closed = false;
    for (const struct disc *disc = DISCS; disc < DISCS + COUNT_OF(DISCS) && extent && !is_closed; disc++) {
        struct outline outline;
        const bool dwarfs_maze = disc->radius > 1 && disc->radius * passage > extent;
        if (dwarfs_maze || (disc->only_moves_openings && merit_of(best) < ONE_NARROW))
            continue;
        if (!outline_trace(&tracer, (int32_t)(disc->radius * passage) + 1, &outline))
            return false;
        const bool is_kept = is_better(&outline, best, disc, passage);
        is_closed = outline.is_walled && outline.opening_count == 0;
        /* What the larger disc took for wide openings may each be a bay with several in it. */
        best->is_unsure |= merit_of(best) < ONE_NARROW && merit_of(&outline) == CLOSED_OR_MANY &&
                           outline.opening_count > best->opening_count;
        outline_release(is_kept ? best : &outline, pool);
        if (is_kept)
            *best = outline;
    }
    components_release(&tracer.components, pool);
    mask_release(pool, large);
    return true;
}

/* A frame hides the openings, and a banner makes false ones, so the outline is traced again without such
 * things. If the first outline was whole, the new one must be at least as good and have one or two narrow
 * openings. Otherwise any whole outline wins, unless it has many openings and one is wide. */
static bool try_without_surroundings(struct pool *pool, const struct walls *walls, struct outline *outline) {
    const struct mask_components *components = &walls->components;
    const struct mask large = chosen_pixels(pool, components);
    struct outline inner = {0};
    if (!large.bits || (walls_drop_surroundings(walls) &&
                        !try_discs(pool, walls->passage, chosen_pixels(pool, components), &inner)))
        return false;
    const enum merit needed =
        merit_of(outline) > IN_PARTS ? MAX(merit_of(outline), ONE_NARROW) : CLOSED_OR_MANY;
    inner.has_surroundings = merit_of(&inner) >= needed;
    /* If the openings were clear and now lie elsewhere, what was left out may be a part of the maze. */
    inner.is_unsure |= movement(&inner, outline) > cell_pitch(walls);
    outline_release(inner.has_surroundings ? outline : &inner, pool);
    if (inner.has_surroundings)
        *outline = inner;
    else
        choose_touching(components, large);
    mask_release(pool, large);
    return true;
}

/* The walls that have room for a disc of this radius within them. */
static struct mask thick_walls(struct pool *pool, const struct mask_components *components, int32_t radius) {
    const struct grid *grid = components->grid;
    const struct mask large = chosen_pixels(pool, components);
    const struct mask rest = mask_new(pool, grid);
    if (!large.bits || !rest.bits)
        return (struct mask){0};
    /* The outermost pixels of the picture are counted as floor. Otherwise a thin wall at the edge would seem
     * to go on beyond the picture, and pass for a thick one. */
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

/* The edge of a window, or a ruled line, may lie across the openings of a maze with thick walls. */
static bool try_without_thin_lines(struct pool *pool, const struct walls *walls, struct outline *outline) {
    static const double RADII_IN_A_WALL = 5;          /* so a thin line is under two fifths as thick */
    static const double THICK_WALLS_IN_A_PASSAGE = 3; /* among thinner walls, a thin line may be one */
    const int32_t radius = (int32_t)(walls->thickness / RADII_IN_A_WALL);
    struct outline bare = {0};
    if (radius && THICK_WALLS_IN_A_PASSAGE * walls->thickness > walls->passage &&
        !try_discs(pool, walls->passage, thick_walls(pool, &walls->components, radius), &bare))
        return false;
    bare.has_thin_bars = merit_of(&bare) == TWO_NARROW;
    outline_release(bare.has_thin_bars ? outline : &bare, pool);
    if (bare.has_thin_bars)
        *outline = bare;
    return true;
}

bool outline_find(struct outline *outline, struct pool *pool, const struct walls *walls) {
    *outline = (struct outline){0};
    if (walls->passage == 0)
        return true;
    if (!try_discs(pool, walls->passage, chosen_pixels(pool, &walls->components), outline))
        return false;
    /* What has one clear opening may look like a frame, but is likelier to be the outer ring of the maze. */
    if (merit_of(outline) != ONE_NARROW && !try_without_surroundings(pool, walls, outline))
        return false;
    /* Among narrow passages, a thin line cannot be told from a wall that a speck has nicked. */
    return !outline->is_walled || outline->opening_count >= 2 || walls->passage < NARROWEST_WITH_SHAPES ||
           try_without_thin_lines(pool, walls, outline);
}

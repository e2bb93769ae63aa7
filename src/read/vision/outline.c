#include "read/vision/outline.h"

#include "read/vision/morphology.h"

#include <math.h>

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

/* The perimeter of the floor, in perimeters of the outline. It grows with the walls that part the floor. */
static const double least_parting = 1.4;
static const double least_parting_if_leaky = 2.5;
static const double intricate_parting = 3.2;

struct mouth_pixel {
    maze_point at;
    double clearance;
};

typedef LIST(struct mouth_pixel) mouth;

static bool list_mouth(const struct tracer *tracer, const struct pieces *contacts, size_t index,
                       mouth *pixels) {
    const int32_t reach = 2 * tracer->passage;
    const struct box box = contacts->items[index].box;
    pixels->count = 0;
    for (int32_t y = box.top; y < box.bottom; y++) {
        for (const struct run *run = contacts->runs + contacts->rows[y];
             run < contacts->runs + contacts->rows[y + 1]; run++) {
            for (maze_point at = {run->first, y, 0}; run->piece == index && at.x < run->end; at.x++) {
                maze_point wall;
                const double clearance = nearest_chosen_pixel(&tracer->pieces, at, reach, &wall)
                                             ? sqrt((double)square_distance(at, wall))
                                             : reach;
                if (!LIST_PUSH(tracer->pool, pixels, ((struct mouth_pixel){at, clearance})))
                    return false;
            }
        }
    }
    return true;
}

/* A mouth may trail off along an uneven wall, so only its open part counts. Returns false for a crack. */
static bool measure_gap(const struct tracer *tracer, const mouth *pixels, struct gap *gap) {
    /* In passages. The open part of a mouth is half of it, so that is wide if the whole is over three. */
    const double widest_open_part = 1.5;
    enum { CRACKS_IN_A_PASSAGE = 6 };
    double widest = 0;
    for (size_t i = 0; i < pixels->count; i++)
        widest = fmax(widest, pixels->items[i].clearance);
    double x = 0;
    double y = 0;
    double count = 0;
    for (const struct mouth_pixel *pixel = pixels->items; pixel != LIST_END(pixels); pixel++) {
        const bool is_open = 2 * pixel->clearance >= widest;
        x += is_open * pixel->at.x;
        y += is_open * pixel->at.y;
        count += is_open;
    }
    double least = (double)INFINITY;
    for (const struct mouth_pixel *pixel = pixels->items; pixel != LIST_END(pixels); pixel++) {
        const double distance = fabs(pixel->at.x * count - x) + fabs(pixel->at.y * count - y);
        if (2 * pixel->clearance >= widest && distance < least) {
            least = distance;
            gap->middle = pixel->at;
        }
    }
    gap->is_wide = count > widest_open_part * tracer->passage + 2;
    return CRACKS_IN_A_PASSAGE * widest >= tracer->passage;
}

/* Sets the gaps and their mouths, and clears is_walled if there are too many. */
static bool find_gaps(const struct tracer *tracer, struct outline *outline) {
    struct pieces contacts;
    mouth pixels = {0};
    if (!pieces_find(&contacts, tracer->pool, outline->mouths, BY_CORNERS))
        return false;
    for (size_t i = 0; i < contacts.count && outline->is_walled; i++) {
        struct gap gap = {0};
        if (!list_mouth(tracer, &contacts, i, &pixels))
            return false;
        contacts.items[i].is_chosen = measure_gap(tracer, &pixels, &gap);
        if (!contacts.items[i].is_chosen)
            continue;
        outline->is_walled = outline->gap_count < MOST_GAPS;
        if (outline->is_walled)
            outline->gaps[outline->gap_count++] = gap;
    }
    mask_release(tracer->pool, outline->mouths);
    outline->mouths = chosen_pixels(tracer->pool, &contacts);
    pieces_release(&contacts, tracer->pool);
    pool_release(tracer->pool, pixels.items);
    return outline->mouths.bits != NULL;
}

/* The floor of the maze proper is the longest piece of the room within the outline, and any that is
 * comparable. The rest are pockets in the outer wall, or holes in a drawing. */
static bool find_floor(const struct tracer *tracer, struct mask inside, struct pieces *floor) {
    enum { MOST_TIMES_SHORTER = 6 };
    const struct mask room = mask_copy(tracer->pool, inside);
    if (!room.bits)
        return false;
    mask_remove(room, tracer->large);
    if (!pieces_find(floor, tracer->pool, room, BY_SIDES))
        return false;
    const struct piece *longest = longest_piece(floor);
    for (size_t i = 0; i < floor->count; i++)
        floor->items[i].is_chosen = floor->items[i].perimeter >= longest->perimeter / MOST_TIMES_SHORTER;
    mask_release(tracer->pool, room);
    return true;
}

static bool is_whole(const struct outline *outline, const struct pieces *floor) {
    enum { MOST_PARTS = 3 };
    const struct piece *longest = longest_piece(floor);
    for (size_t i = 0; i < outline->gap_count; i++)
        if (piece_at(floor, outline->gaps[i].middle) != longest)
            return false;
    return longest->perimeter > total_of(floor).perimeter / MOST_PARTS;
}

bool outline_trace(const struct tracer *tracer, int32_t radius, struct outline *outline) {
    enum { MOST_AREA_PER_FLOOR = 6, LEAST_OUTLINE_PER_MOUTH = 5 };
    struct pool *pool = tracer->pool;
    struct mask inside = reach_of_disc(pool, tracer->large, radius);
    struct pieces rooms;
    struct pieces shapes;
    *outline = (struct outline){0};
    if (!inside.bits)
        return false;
    mask_invert(inside);
    if (!find_floor(tracer, inside, &rooms))
        return false;
    const struct piece floor = total_of(&rooms);
    outline->floor = chosen_pixels(pool, &rooms);
    if (!outline->floor.bits || !pieces_find(&shapes, pool, inside, BY_CORNERS))
        return false;
    /* A shape that stands apart, and has none of that floor, is some other drawing. */
    choose_touching(&shapes, outline->floor);
    const struct piece shape = total_of(&shapes);
    outline->box = shape.box;
    outline->is_intricate = floor.perimeter > intricate_parting * shape.perimeter;
    outline->outside = chosen_pixels(pool, &shapes);
    outline->mouths = find_contact(pool, outline->floor, inside);
    if (!outline->outside.bits || !outline->mouths.bits)
        return false;
    mask_invert(outline->outside);
    pieces_release(&shapes, pool);
    mask_release(pool, inside);
    /* A maze has room inside, walls that part it, and few ways out. */
    outline->is_walled = floor.area > shape.area / MOST_AREA_PER_FLOOR &&
                         floor.perimeter > least_parting * shape.perimeter &&
                         mask_count(outline->mouths) < shape.perimeter / LEAST_OUTLINE_PER_MOUTH;
    const bool succeeded = !outline->is_walled || find_gaps(tracer, outline);
    outline->is_whole = outline->is_walled && is_whole(outline, &rooms);
    /* Obstacles in open ground can enclose some floor too, but they leave it more ways out, and part it less.
     */
    if (outline->gap_count > 2 || !outline->is_whole)
        outline->is_walled &= floor.perimeter > least_parting_if_leaky * shape.perimeter;
    pieces_release(&rooms, pool);
    return succeeded;
}

void outline_release(const struct outline *outline, struct pool *pool) {
    mask_release(pool, outline->outside);
    mask_release(pool, outline->floor);
    mask_release(pool, outline->mouths);
}

bool has_wide_gap(const struct outline *outline) {
    for (size_t i = 0; i < outline->gap_count; i++)
        if (outline->gaps[i].is_wide)
            return true;
    return false;
}

size_t nearest_gap(const struct outline *outline, maze_point at) {
    assert(outline->gap_count > 0);
    size_t nearest = 0;
    for (size_t i = 1; i < outline->gap_count; i++)
        if (square_distance(at, outline->gaps[i].middle) < square_distance(at, outline->gaps[nearest].middle))
            nearest = i;
    return nearest;
}

struct mask around_gaps(struct pool *pool, const struct outline *outline, const struct grid *grid,
                        int32_t reach) {
    const struct mask around = mask_new(pool, grid);
    for (size_t i = 0; around.bits && outline->is_walled && i < outline->gap_count; i++)
        mask_add_box(around, box_grown(box_at(outline->gaps[i].middle), reach));
    return around;
}

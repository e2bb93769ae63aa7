/* Measures how wide the floor is at points that are spread over a picture. With the roles of floor and wall
 * exchanged, the same soundings show how much of the ink is thin. */
#include "base/algorithms.h"
#include "read/vision/pixels.h"

#include <math.h>
#include <stdlib.h>

/* The R2 sequence of Roberts, whose points are evenly spread and fall into no rows that walls could hide. */
static maze_point place_of_sounding(const struct grid *grid, uint32_t index) {
    return (maze_point){(int32_t)((uint64_t)(index * 0xc13fa9a9U) * (uint32_t)grid->width >> 32),
                        (int32_t)((uint64_t)(index * 0x91e10da5U) * (uint32_t)grid->height >> 32), 0};
}

/* How many steps lead to a wall. It is `most` if there are as many, or the picture ends first. */
static int32_t steps_to_wall(struct mask walls, maze_point at, int32_t dx, int32_t dy, int32_t most) {
    const struct grid *grid = walls.grid;
    const int32_t across = dx == 0 ? most : dx > 0 ? grid->width - at.x : at.x + 1;
    const int32_t down = dy == 0 ? most : dy > 0 ? grid->height - at.y : at.y + 1;
    const node_id step = (node_id)dy * grid->stride + (node_id)dx;
    node_id node = grid_node(grid, at);
    for (int32_t steps = 0; steps < MIN(MIN(across, down), most); steps++, node += step)
        if (bit_at(walls.bits, node))
            return steps;
    return most;
}

/* Lowers a sounding's width to that of the shortest of four lines from wall to wall through its point. */
static void sound(struct sounding *sounding, struct mask walls) {
    static const way_id ways[] = {EAST, SOUTH, SOUTH_EAST, NORTH_EAST};
    const maze_point at = sounding->at;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const struct move move = MOVES[ways[i]];
        const double length = ways[i] <= WEST ? 1 : sqrt(2);
        const int32_t most = (int32_t)(sounding->width / length) + 2;
        const int32_t ahead = steps_to_wall(walls, at, move.dx, move.dy, most);
        const int32_t behind = steps_to_wall(walls, at, -move.dx, -move.dy, most - ahead);
        const double width = (ahead + behind - 1) * length;
        if (width >= sounding->width)
            continue;
        sounding->width = width;
        sounding->sides[0] = (maze_point){at.x + ahead * move.dx, at.y + ahead * move.dy, 0};
        sounding->sides[1] = (maze_point){at.x - behind * move.dx, at.y - behind * move.dy, 0};
    }
}

/* Ties are broken by place, so that the order is the same with every C library. */
static int compare_soundings(const void *first, const void *second) {
    const struct sounding *a = first;
    const struct sounding *b = second;
    if (a->component != b->component)
        return a->component < b->component ? -1 : 1;
    return a->width != b->width ? (a->width < b->width ? -1 : 1) : compare_places(a->at, b->at);
}

struct soundings soundings_take(struct sounding *room, struct mask walls, const struct mask_components *floor,
                                struct box box) {
    const struct grid *grid = walls.grid;
    const double widest = MIN(grid->width, grid->height) / 2.0;
    struct sounding *end = room;
    for (uint32_t i = 0; i < SOUNDINGS; i++) {
        const maze_point at = place_of_sounding(grid, i);
        const struct mask_component *component = box_holds(box, box_at(at)) ? component_at(floor, at) : NULL;
        if (!component || !component->is_chosen)
            continue;
        *end = (struct sounding){at, (uint32_t)(component - floor->items), .width = widest};
        sound(end, walls);
        end += end->width < widest;
    }
    qsort(room, (size_t)(end - room), sizeof *room, compare_soundings);
    return (struct soundings){room, end, (double)grid->width * grid->height / (double)SOUNDINGS};
}

double soundings_median(struct soundings soundings) {
    return soundings.end > soundings.first ? soundings.first[(soundings.end - soundings.first) / 2].width : 1;
}

/* How far the soundings spread across, or else down. A few lie in the corners of any frame, so this is no
 * more than the side of an evenly filled box with their variance. */
static double spread_of(struct soundings range, bool is_across) {
    const double count = (double)(range.end - range.first);
    int32_t least = INT32_MAX;
    int32_t most = 0;
    double sum = 0;
    double squares = 0;
    for (const struct sounding *sounding = range.first; sounding < range.end; sounding++) {
        const int32_t place = is_across ? sounding->at.x : sounding->at.y;
        least = MIN(least, place);
        most = MAX(most, place);
        sum += place;
        squares += (double)place * place;
    }
    return 1 + fmin(most - least, sqrt(12 * fmax(0, squares - sum * sum / count) / count));
}

/* How well a range of soundings would do for the passages of a maze. By area alone a wide margin could win,
 * and by length every sliver, so the weight is the geometric mean of the two. A margin round a small maze
 * also has few cells, while seams and slits fill little of their box. */
static double weight_as_passages(struct soundings range) {
    static const double ENOUGH_CELLS = 48; /* more than any margin has */
    const double area = soundings_area(range);
    const double width = soundings_median(range);
    const double fill = area / (area + (spread_of(range, true) + width) * (spread_of(range, false) + width));
    /* A sounding is evidence of one cell at most, however narrow that is. */
    const double cells = area / fmax(width * width, range.pixels_each);
    return area / sqrt(width) * fmin(1, cells / ENOUGH_CELLS) * fill * fill;
}

/* The range of one component that begins with this sounding, and whose widths are under `most`. */
static struct soundings range_from(struct soundings all, const struct sounding *first, double most) {
    const struct sounding *end = first;
    while (end < all.end && end->component == first->component && end->width < most)
        end++;
    return (struct soundings){first, end, all.pixels_each};
}

struct soundings soundings_of_passages(struct soundings all) {
    enum { STEPS_IN_A_RANGE = 16 }; /* ranges that differ by less weigh much the same */
    struct soundings best = {all.first, all.first, all.pixels_each};
    double most = 0;
    for (const struct sounding *first = all.first; first < all.end;) {
        const struct soundings range = range_from(all, first, 2 * first->width);
        const double weight = weight_as_passages(range);
        best = weight > most ? range : best;
        most = fmax(most, weight);
        first += 1 + (range.end - first) / STEPS_IN_A_RANGE;
    }
    return best;
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const int32_t *)a > *(const int32_t *)b) - (*(const int32_t *)a < *(const int32_t *)b);
}

static int32_t sign_of(int32_t number) {
    return (number > 0) - (number < 0);
}

/* The thickness of the wall at one side of a sounding. Its line crosses the passage squarely, so it is
 * carried on through the wall, for no more than `most` steps. */
static double thickness_beside(const struct sounding *sounding, size_t side, struct mask floor,
                               int32_t most) {
    const maze_point from = sounding->sides[side];
    const int32_t dx = sign_of(from.x - sounding->at.x);
    const int32_t dy = sign_of(from.y - sounding->at.y);
    return steps_to_wall(floor, from, dx, dy, most) * (dx && dy ? sqrt(2) : 1);
}

double soundings_thickness(struct soundings soundings, struct mask floor) {
    enum { MOST_PASSAGES = 8 }; /* which bounds the time */
    double lengths[SOUNDINGS];
    const size_t count = (size_t)(soundings.end - soundings.first);
    assert(count > 0);
    for (size_t i = 0; i < count; i++)
        lengths[i] = thickness_beside(&soundings.first[i], i % 2, floor,
                                      MOST_PASSAGES * (int32_t)soundings.first[i].width);
    qsort(lengths, count, sizeof *lengths, compare_doubles);
    return lengths[count / 2];
}

double soundings_pitch(struct soundings soundings, struct mask floor, double thickness) {
    assert(soundings.first < soundings.end);
    double sum = 0;
    for (const struct sounding *sounding = soundings.first; sounding < soundings.end; sounding++) {
        const double most = fmin(thickness + 2, sounding->width);
        sum += sounding->width + fmin(thickness_beside(sounding, (size_t)(sounding - soundings.first) % 2,
                                                       floor, (int32_t)most + 1),
                                      most);
    }
    return sum / (double)(soundings.end - soundings.first);
}

static bool is_beside_mass(const struct sounding *sounding, maze_point side, struct mask floor,
                           int32_t breadth) {
    struct sounding within = {{side.x + sign_of(side.x - sounding->at.x) * breadth / 2,
                               side.y + sign_of(side.y - sounding->at.y) * breadth / 2, 0},
                              .width = breadth};
    if (!grid_contains(floor.grid, within.at) || mask_has(floor, within.at))
        return false;
    sound(&within, floor);
    return within.width >= breadth;
}

struct soundings soundings_between_walls(struct sounding *room, struct soundings all, struct mask floor,
                                         int32_t breadth) {
    struct sounding *end = room;
    for (const struct sounding *sounding = all.first; sounding < all.end; sounding++)
        if (!is_beside_mass(sounding, sounding->sides[0], floor, breadth) &&
            !is_beside_mass(sounding, sounding->sides[1], floor, breadth))
            *end++ = *sounding;
    return (struct soundings){room, end, all.pixels_each};
}

struct box soundings_box(struct soundings soundings) {
    /* One point in so many, on each side, may lie between other things by chance. */
    enum { POINTS_PER_STRAY = 40 };
    int32_t xs[SOUNDINGS];
    int32_t ys[SOUNDINGS];
    const size_t count = (size_t)(soundings.end - soundings.first);
    assert(count > 0);
    for (size_t i = 0; i < count; i++) {
        xs[i] = soundings.first[i].at.x;
        ys[i] = soundings.first[i].at.y;
    }
    qsort(xs, count, sizeof *xs, compare_numbers);
    qsort(ys, count, sizeof *ys, compare_numbers);
    const size_t strays = count / POINTS_PER_STRAY;
    const struct box box = {xs[strays], ys[strays], xs[count - 1 - strays] + 1, ys[count - 1 - strays] + 1};
    return box_grown(box, MAX((int32_t)soundings_median(soundings) / 2, box_extent(box) / POINTS_PER_STRAY));
}

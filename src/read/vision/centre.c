#include "read/vision/centre.h"

#include "model/bitmap.h"

#include <math.h>

enum { TILES = 96 }; /* along the picture's longer side */

/* A pixel of the floor, and its squared distance from a wall. */
struct spot {
    maze_point at;
    int64_t clearance;
};

struct survey {
    struct mask floor;
    maze_point middle;
    int32_t tile_side;
    struct spot best[TILES * TILES]; /* in each tile */
};

static bool is_roomier(struct spot a, struct spot b, maze_point middle) {
    return a.clearance != b.clearance ? a.clearance > b.clearance
                                      : square_distance(a.at, middle) < square_distance(b.at, middle);
}

static bool survey_row(void *context, int32_t y, const int64_t *squares) {
    struct survey *survey = context;
    const int32_t width = survey->floor.grid->width;
    struct spot *best = &survey->best[y / survey->tile_side * TILES];
    for (int32_t first = 0; first < width; first += survey->tile_side, best++) {
        for (int32_t x = first; x < MIN(first + survey->tile_side, width); x++) {
            const struct spot spot = {{x, y, 0}, squares[x]};
            if (spot.clearance >= best->clearance && mask_has(survey->floor, spot.at) &&
                is_roomier(spot, *best, survey->middle))
                *best = spot;
        }
    }
    return true;
}

/* The roomiest spot that is within that distance of a point, or else beyond it. */
static struct spot roomiest(const struct survey *survey, maze_point at, double distance, bool is_within) {
    struct spot best = {at, 0};
    for (const struct spot *spot = survey->best; spot < survey->best + COUNT_OF(survey->best); spot++)
        if (((double)square_distance(spot->at, at) <= distance * distance) == is_within &&
            is_roomier(*spot, best, survey->middle))
            best = *spot;
    return best;
}

static maze_point centroid_of(const struct pieces *pieces) {
    double x = 0;
    double y = 0;
    double area = 0;
    for (int32_t row = 0; row < pieces->grid->height; row++) {
        for (const struct run *run = pieces->runs + pieces->rows[row];
             run < pieces->runs + pieces->rows[row + 1]; run++) {
            const double length = run->end - run->first;
            x += length * (run->first + run->end - 1) / 2;
            y += length * row;
            area += length;
        }
    }
    assert(area > 0);
    return (maze_point){(int32_t)lround(x / area), (int32_t)lround(y / area), 0};
}

bool centre_find(struct centre *centre, struct pool *pool, struct mask floor, struct mask open) {
    const double larger = 1.12; /* by more than two crossings of passages differ */
    const int32_t side = MAX(floor.grid->width, floor.grid->height);
    struct survey *survey = pool_zeroed(pool, 1, sizeof *survey);
    struct pieces pieces;
    if (!survey || !pieces_find(&pieces, pool, floor, BY_SIDES))
        return false;
    const int32_t extent = box_extent(longest_piece(&pieces)->box);
    survey->floor = floor;
    survey->middle = centroid_of(&pieces);
    survey->tile_side = (side + TILES - 1) / TILES;
    nearest_chosen_pixel(&pieces, survey->middle, 2 * side, &centre->at);
    pieces_release(&pieces, pool);
    if (!distance_transform(floor.grid, open.bits, pool, survey_row, survey))
        return false;
    const struct spot room = roomiest(survey, survey->middle, extent / 7.0, true);
    centre->radius = fmin(sqrt((double)room.clearance), extent);
    const struct spot rival = roomiest(survey, room.at, sqrt(2) * centre->radius, false);
    centre->is_room = centre->radius > larger * sqrt((double)rival.clearance) + 0.5;
    centre->at = centre->is_room ? room.at : centre->at;
    return true;
}

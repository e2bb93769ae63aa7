/* Finds the centre of a maze, which is often its goal. A distance transform gives each pixel of the floor its
 * clearance, and a coarse grid of tiles keeps the roomiest pixel of each. The centre is a room if some pixel
 * near the floor's centroid is clearly roomier than any elsewhere. */
#include "read/vision/pixels.h"

#include <math.h>

enum { TILES = 96 }; /* along the picture's longer side, so that a tile is smaller than any room */

/* A pixel of the floor, and its squared distance from the nearest wall. */
struct clearing {
    maze_point at;
    int64_t clearance;
};

struct room_survey {
    struct mask floor;
    maze_point middle;
    int32_t tile_side;
    struct clearing best[TILES * TILES]; /* in each tile */
};

/* Of two with the same clearance, the one that is nearer to the middle wins. */
static bool is_roomier(struct clearing a, struct clearing b, maze_point middle) {
    return a.clearance != b.clearance ? a.clearance > b.clearance
                                      : square_distance(a.at, middle) < square_distance(b.at, middle);
}

static bool survey_row(void *context, int32_t y, const int64_t *squares) {
    struct room_survey *survey = context;
    const int32_t width = survey->floor.grid->width;
    struct clearing *best = &survey->best[y / survey->tile_side * TILES];
    for (int32_t first = 0; first < width; first += survey->tile_side, best++) {
        for (int32_t x = first; x < MIN(first + survey->tile_side, width); x++) {
            const struct clearing clearing = {{x, y, 0}, squares[x]};
            if (clearing.clearance >= best->clearance && mask_has(survey->floor, clearing.at) &&
                is_roomier(clearing, *best, survey->middle))
                *best = clearing;
        }
    }
    return true;
}

/* The clearing with the most clearance among those within `distance` of a point or, if `is_within` is false,
 * among those beyond it. */
static struct clearing roomiest(const struct room_survey *survey, maze_point at, double distance,
                                bool is_within) {
    struct clearing best = {at, 0};
    for (const struct clearing *clearing = survey->best; clearing < survey->best + COUNT_OF(survey->best);
         clearing++)
        if (((double)square_distance(clearing->at, at) <= distance * distance) == is_within &&
            is_roomier(*clearing, best, survey->middle))
            best = *clearing;
    return best;
}

static maze_point centroid_of(const struct mask_components *components) {
    double x = 0;
    double y = 0;
    double area = 0;
    for (int32_t row = 0; row < components->grid->height; row++) {
        for (const struct run *run = components->runs + components->rows[row];
             run < components->runs + components->rows[row + 1]; run++) {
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
    /* A room must be this many times as wide as any other. Two junctions of passages differ by less. */
    static const double CLEARLY_LARGER = 1.12;
    static const double ROUNDING = 0.5;          /* of a pixel */
    static const double OFFSETS_IN_THE_MAZE = 7; /* the room may be a seventh of the maze off centre */
    const int32_t side = MAX(floor.grid->width, floor.grid->height);
    struct room_survey *survey = pool_zeroed(pool, 1, sizeof *survey);
    struct mask_components components;
    if (!survey || !components_find(&components, pool, floor, BY_SIDES))
        return false;
    const int32_t extent = box_extent(longest_component(&components)->box);
    survey->floor = floor;
    survey->middle = centroid_of(&components);
    survey->tile_side = (side + TILES - 1) / TILES;
    nearest_chosen_pixel(&components, survey->middle, 2 * side, &centre->at);
    components_release(&components, pool);
    if (!distance_transform(floor.grid, open.bits, pool, survey_row, survey))
        return false;
    const struct clearing room = roomiest(survey, survey->middle, extent / OFFSETS_IN_THE_MAZE, true);
    centre->radius = fmin(sqrt((double)room.clearance), extent);
    /* The rival must lie beyond the corners of the room, in case that is square. */
    const struct clearing rival = roomiest(survey, room.at, sqrt(2) * centre->radius, false);
    centre->is_room = centre->radius > CLEARLY_LARGER * sqrt((double)rival.clearance) + ROUNDING;
    centre->at = centre->is_room ? room.at : centre->at;
    return true;
}

#include "read/vision/centre.h"

#include "model/distance.h"

#include <math.h>

struct survey {
    struct mask floor;
    maze_point middle;
    int64_t near;      /* the squared distance from the middle within which a room is central */
    maze_point best;   /* the central pixel that is furthest from a wall */
    int64_t clearance; /* its squared distance from one */
    int64_t rival;     /* the same for the best of the rest */
};

/* The second survey knows the room, and measures what lies beyond it. */
static bool survey_row(void *context, int32_t y, const int64_t *squares) {
    struct survey *survey = context;
    for (maze_point at = {0, y, 0}; at.x < survey->floor.grid->width; at.x++) {
        const int64_t square = squares[at.x];
        if (square < MIN(survey->clearance, survey->rival) || !mask_has(survey->floor, at))
            continue;
        const int64_t distance = square_distance(at, survey->middle);
        if (distance > survey->near) {
            survey->rival = MAX(survey->rival, square);
        } else if (square > survey->clearance || (square == survey->clearance &&
                                                  distance < square_distance(survey->best, survey->middle))) {
            survey->best = at;
            survey->clearance = square;
        }
    }
    return true;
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
    struct pieces pieces;
    if (!pieces_find(&pieces, pool, floor, BY_SIDES))
        return false;
    const int32_t extent = box_extent(longest_piece(&pieces)->box);
    struct survey room = {
        .floor = floor, .middle = centroid_of(&pieces), .near = (int64_t)(extent / 7) * (extent / 7)};
    nearest_chosen_pixel(&pieces, room.middle, MAX(floor.grid->width, floor.grid->height) * 2, &centre->at);
    pieces_release(&pieces, pool);
    if (!measure_distances(floor.grid, open.bits, pool, survey_row, &room))
        return false;
    centre->radius = sqrt((double)MIN(room.clearance, (int64_t)extent * extent));
    struct survey rest = {
        .floor = floor, .middle = room.best, .near = (int64_t)(2 * centre->radius * centre->radius)};
    if (room.clearance > 0 && !measure_distances(floor.grid, open.bits, pool, survey_row, &rest))
        return false;
    centre->is_room = centre->radius > larger * sqrt((double)rest.rival) + 0.5;
    centre->at = centre->is_room ? room.best : centre->at;
    return true;
}

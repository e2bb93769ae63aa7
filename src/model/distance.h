/* The exact distance from each cell to the nearest wall, in linear time. */
#ifndef MODEL_DISTANCE_H
#define MODEL_DISTANCE_H

#include "model/grid.h"

#define NO_WALL INT64_MAX

/* Is given each row's squared distances in turn. They are NO_WALL if the grid has none. Returning false stops
 * the measuring, which then fails. */
typedef bool distance_sink(void *context, int32_t y, const int64_t *squares);

/* From centre to centre, in cells. A clear bit of `open`, which has the grid's shape, is a wall. What lies
 * off the grid is not. */
bool measure_distances(const struct grid *grid, const uint8_t *open, struct pool *scratch,
                       distance_sink *sink, void *context);
/* The same from a cell's centre to the nearest point of a wall's square. The unit is half a cell, so that the
 * squares are whole numbers. */
bool measure_room(const struct grid *grid, const uint8_t *open, struct pool *scratch, distance_sink *sink,
                  void *context);

#endif

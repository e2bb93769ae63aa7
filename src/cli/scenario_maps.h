/* Where the maps of a scenario are. Scenarios often state the paths that the maps had on their author's
 * machine, so several places are tried. */
#ifndef CLI_SCENARIO_MAPS_H
#define CLI_SCENARIO_MAPS_H

#include "cli/report.h"

struct map_places {
    char *paths[4]; /* the likeliest first */
};

/* `scenario` is the scenario's own path, and `map` is as one of its rows states it. */
struct map_places map_places_new(const char *scenario, const char *map);
void map_places_free(struct map_places *places);
/* The first of those places that holds a file, for the caller to free. Reports why if it returns NULL. */
char *find_map(const char *scenario, const char *map);

/* The index past the run of rows that begins at `first` and shares its map. */
size_t end_of_map(const maze_scenario *scenario, size_t first);

#endif

#include "cli/scenario_maps.h"

#include "cli/paths.h"

#include <stdlib.h>
#include <string.h>

struct map_places map_places_new(const char *scenario, const char *map) {
    const int directory_size = (int)(base_name(scenario) - scenario);
    const int stem_size = (int)(extension_of(scenario) - scenario);
    const char *backslash = strrchr(base_name(map), '\\');
    const char *own_name = backslash ? backslash + 1 : base_name(map);
    return (struct map_places){{new_text("%.*s%s", directory_size, scenario, own_name),
                                new_text("%.*s", stem_size, scenario),
                                new_text("%.*s%s", directory_size, scenario, map), new_text("%s", map)}};
}

void map_places_free(struct map_places *places) {
    for (size_t i = 0; i < LENGTH(places->paths); i++)
        free(places->paths[i]);
}

char *find_map(const char *scenario, const char *map) {
    struct map_places places = map_places_new(scenario, map);
    char *found = NULL;
    for (size_t i = 0; i < LENGTH(places.paths) && !found; i++) {
        const char *path = places.paths[i];
        if (strcmp(path, scenario) != 0 && !is_standard_stream(path) &&
            platform_file_info(path).kind == FILE_REGULAR)
            found = new_text("%s", path);
    }
    map_places_free(&places);
    if (!found)
        report_error(scenario, "its map, %s, is not beside it; name the map after --scen=FILE",
                     base_name(map));
    return found;
}

size_t end_of_map(const maze_scenario *scenario, size_t first) {
    const char *map = maze_scenario_at(scenario, first)->map;
    size_t end = first + 1;
    while (maze_scenario_at(scenario, end) && maze_scenario_at(scenario, end)->map == map)
        end++;
    return end;
}

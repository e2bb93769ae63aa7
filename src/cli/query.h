/* Queries, as a --queries file or a Moving AI scenario gives them. */
#ifndef CLI_QUERY_H
#define CLI_QUERY_H

#include "cli/line_reader.h"

struct query {
    size_t line;
    char *text; /* the start and the goal, each ended by a 0 byte; NULL in a scenario, which has the rest */
    size_t map; /* an index into the list's maps */
    maze_point size, start, goal; /* a scenario of voxels states no size, which is then 0 */
    double cost, unit;            /* the published cost, and what its last digit is worth */
};

struct queries {
    struct query *items;
    size_t count;
    char **maps;
    size_t map_count;
};

/* The next query of a --queries file, whose text is the caller's to free. False at the end. */
bool query_take(struct line_reader *reader, struct query *query);
/* Both complain if they return false. */
bool queries_read(struct line_reader *reader, struct queries *queries);
bool scenario_read(struct line_reader *reader, struct queries *queries);
void queries_free(struct queries *queries);

/* Where a scenario's map is, for the caller to free. Complains and returns NULL if it is nowhere. */
char *scenario_find_map(const char *scenario, const char *stated);
/* Whether a result agrees with the published cost, to the precision given. */
bool scenario_agrees(const struct query *query, const maze_search *search);

#endif

/* Which aid would answer the queries to come with the least effort, counting that of building it. Effort is
 * counted and not timed, so the same input always gets the same aid. Its unit is very roughly a nanosecond.
 */
#ifndef GUIDE_FORECAST_H
#define GUIDE_FORECAST_H

#include "model/space.h"

enum aid { NO_AID, JUMP_AID, LANDMARKED_JUMP_AID, POTENTIAL_AID, HIERARCHY_AID, AID_COUNT };

enum { EFFORT_OF_A_FLOODED_NODE = 45, COUNTLESS_QUERIES = 1000000 };

struct forecast {
    const struct space *space;
    double nodes;   /* that are open */
    double unaided; /* the effort of a query */
    /* The subgoals, and the links that each has on average. Until they are known they are 0, the most hopeful
     * guess. */
    double corners, links;
};

struct forecast forecast_for(const struct space *space);
bool aid_suits(enum aid aid, const struct space *space);
/* `built` costs nothing more, and gives way only to an aid that comes later in the list. */
enum aid best_aid(const struct forecast *forecast, enum aid built, double queries);

#endif

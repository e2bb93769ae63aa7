/* The quick field: distances on ping's blocks. It is several times as quick as the field in field.h, but it
 * finds its costs in no order, needs a grid that is flat beneath its rules, and gives up in winding
 * corridors and among vast costs. So a client tries it first, and turns to the other field unless `is_ready`
 * is then set. */
#ifndef ENGINE_MEASURE_QUICK_FIELD_H
#define ENGINE_MEASURE_QUICK_FIELD_H

#include "engine/rules.h"
#include "solvers/ping/ping.h"

/* It starts as all zeros, and reuses its memory if it is begun again with the same pool. */
struct quick_field {
    bool is_ready;               /* it has done all that was asked of it since it began */
    struct block_search *blocks; /* for blocks_read_band */
    struct solver_run run;
};

/* These return false only when memory runs out. */

/* Floods as blocks_flood does. The space must last as long as the field is in use. */
bool quick_field_flood(struct quick_field *field, struct pool *pool, struct tuning tuning,
                       const struct problem *problem, double limit);
/* Floods on as blocks_flood_to does. The field must be ready. */
bool quick_field_flood_to(struct quick_field *field, node_id cell, double limit, double *costs);

/* The blocks round their costs, and so cannot tell a tie from a near one. But they can rule out most of a
 * maze before an exact field looks for ties. This gives the problem a copy of its space, made in `scratch`,
 * that has the same cheapest paths and is wall wherever none comes near. It leaves the problem as it is if
 * that would not pay. `most` is a cost that the cheapest path is known not to exceed. */
bool quick_field_confine(struct quick_field *field, struct pool *pool, struct tuning tuning,
                         struct problem *problem, const struct rules *rules, double most,
                         struct pool *scratch);

#endif

/* The constants are fitted to the benchmark of many queries, and need only be right to within a factor of
 * two. */
#include "engine/guide/forecast.h"

#include "base/kernels/kernels.h"
#include "engine/guide/jumps/graph.h"

struct forecast forecast_for(const struct space *space) {
    const uint64_t nodes =
        space->graph ? space->nodes : machine_kernels()->count(space->grid.bits, space->nodes / 64);
    return (struct forecast){space, .nodes = (double)nodes};
}

bool aid_suits(enum aid aid, const struct space *space) {
    enum { MOST_NODES_WITH_POTENTIALS = 1 << 22 }; /* which take 256 MB */
    if (aid == JUMP_AID || aid == LANDMARKED_JUMP_AID)
        return space_has_canonical_paths(space);
    if (aid == HIERARCHY_AID)
        return space_promises(space, IS_PLANAR | HAS_ONE_PRICE);
    return aid == NO_AID || space->nodes <= MOST_NODES_WITH_POTENTIALS;
}

struct efforts {
    double build, query;
};

/* Jumps save a share of what jump point search takes. Among many corners that is not what runs, and they
 * lose. */
static struct efforts efforts_of_jumps(const struct forecast *forecast, bool has_landmarks) {
    enum { CELLS_A_CORNER = 16 };
    if (CELLS_A_CORNER * forecast->corners > forecast->nodes || forecast->corners > MOST_CORNERS)
        return (struct efforts){(double)INFINITY, (double)INFINITY};
    const double survey = forecast->space->nodes / 8.0;
    return has_landmarks ? (struct efforts){survey + 1800 * forecast->corners, 1000 + forecast->unaided / 4.5}
                         : (struct efforts){survey + 400 * forecast->corners, forecast->unaided / 2.2};
}

/* Subgoals with more than four links stay in the core, a share of which each query crosses. */
static struct efforts efforts_of_hierarchy(const struct forecast *forecast) {
    const double links = MAX(forecast->links, 1);
    return (struct efforts){forecast->space->nodes + 300 * links * forecast->corners,
                            2000 * links + 1.2 * MAX(links - 4, 0) * forecast->corners};
}

/* Each landmark takes two floods, and a query then takes a few in a hundred of the nodes. */
static struct efforts efforts_of_potentials(const struct forecast *forecast) {
    return (struct efforts){(2 * LANDMARKS + 1) * EFFORT_OF_A_FLOODED_NODE * forecast->nodes +
                                100.0 * forecast->space->nodes,
                            4 * forecast->nodes};
}

static struct efforts efforts_of(const struct forecast *forecast, enum aid aid) {
    switch (aid) {
    case JUMP_AID:
    case LANDMARKED_JUMP_AID:
        return efforts_of_jumps(forecast, aid == LANDMARKED_JUMP_AID);
    case POTENTIAL_AID:
        return efforts_of_potentials(forecast);
    case HIERARCHY_AID:
        return efforts_of_hierarchy(forecast);
    default:
        return (struct efforts){0, forecast->unaided};
    }
}

enum aid best_aid(const struct forecast *forecast, enum aid built, double queries) {
    enum aid best = built;
    double least = efforts_of(forecast, built).query * queries;
    for (enum aid aid = built + 1; aid < AID_COUNT; aid++) {
        const struct efforts efforts = efforts_of(forecast, aid);
        if (aid_suits(aid, forecast->space) && efforts.build + efforts.query * queries < least) {
            least = efforts.build + efforts.query * queries;
            best = aid;
        }
    }
    return best;
}

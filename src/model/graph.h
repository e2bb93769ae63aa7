/* A maze that is a list of edges. Nodes are numbered from 1, in the order in which they are first named. */
#ifndef MODEL_GRAPH_H
#define MODEL_GRAPH_H

#include "base/text.h"
#include "model/grid.h"

/* Starts a comment in a list of edges that says "directed", "start NAME" or "goal NAME". */
#define EDGES_NOTE "# mazesolve: "

struct edge {
    node_id from, to;
    double cost;
};

typedef LIST(struct edge) edge_list;

struct name_slot {
    uint32_t hash;
    node_id node;
    size_t name;
};

struct graph {
    node_id count;
    size_t edge_count; /* as given: an edge that runs both ways is two arcs */
    bool is_directed;

    /* Compressed rows. A node's arcs run from its entry in `first` to the next node's: in `arcs` for those
     * that leave it, and in `arriving`, which indexes `arcs`, for those that enter. */
    struct edge *arcs;
    uint32_t *arriving;
    uint32_t *first[2];
    double cheapest, dearest;

    LIST(char) text;
    LIST(size_t) names;           /* where each node's name is in `text` */
    LIST(struct name_slot) slots; /* by hash */

    maze_point *positions;    /* NULL unless coordinates were given; in units that make them whole */
    double cost_per_distance; /* no arc costs less than this times its length */
};

/* NO_NODE if there is none. */
node_id graph_find(const struct graph *graph, struct slice name);
/* Finds the nodes of up to NAME_BATCH names, adding any that are new. Each look-up waits on memory, and many
 * at once wait together. */
enum { NAME_BATCH = 32 };
bool graph_add(struct graph *graph, struct pool *pool, const struct slice *names, size_t count,
               node_id *nodes);
/* Builds the rows. Unless the graph is directed, each edge gives an arc each way. */
bool graph_connect(struct graph *graph, struct pool *pool, const edge_list *edges);

static inline const char *graph_name(const struct graph *graph, node_id node) {
    return graph->text.items + graph->names.items[node - 1];
}

#endif

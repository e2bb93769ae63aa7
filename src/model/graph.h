/* A maze that is a list of edges. Nodes are numbered from 1, in the order in which they are first named. */
#ifndef MODEL_GRAPH_H
#define MODEL_GRAPH_H

#include "base/text.h"
#include "model/grid.h"

/* In a file of edges, this starts a comment that says "directed", "start NAME" or "goal NAME". */
#define EDGES_NOTE "# mazesolve: "

struct edge {
    node_id from, to;
    double cost;
};

typedef LIST(struct edge) edge_list;

/* A slot of the hash table of names. `name` is an offset into the graph's `text`. */
struct name_slot {
    uint32_t hash;
    node_id node;
    size_t name;
};

struct graph {
    node_id count;
    size_t edge_count; /* as given: an edge that runs both ways is two arcs */
    bool is_directed;

    /* The arcs, as compressed sparse rows. The arcs that leave node n are those of `arcs` from
     * first[FORWARD][n] up to first[FORWARD][n + 1]. first[BACKWARD] gives a range of `arriving` in the same
     * way, which holds the indexes of the arcs that enter n. */
    struct edge *arcs;
    uint32_t *arriving;
    uint32_t *first[2];
    double cheapest, dearest;

    LIST(char) text;
    LIST(size_t) names;           /* where each node's name is in `text` */
    LIST(struct name_slot) slots; /* a hash table, whose size is a power of two */

    maze_point *positions;    /* NULL unless coordinates were given; scaled to whole numbers */
    double cost_per_distance; /* no arc costs less than this times its length */
};

/* Returns the node of that name, or NO_NODE. */
node_id graph_find(const struct graph *graph, struct slice name);
/* Finds the nodes of up to NAME_BATCH names, adding any that are new. Names come in batches so that the cache
 * misses of their look-ups overlap. */
enum { NAME_BATCH = 32 };
bool graph_add(struct graph *graph, struct pool *pool, const struct slice *names, size_t count,
               node_id *nodes);
/* Builds the rows. Unless the graph is directed, each edge gives an arc each way. */
bool graph_connect(struct graph *graph, struct pool *pool, const edge_list *edges);

static inline const char *graph_name(const struct graph *graph, node_id node) {
    return graph->text.items + graph->names.items[node - 1];
}

#endif

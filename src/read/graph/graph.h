/* What the dialects of graphs share. Each begins a graph, adds its nodes and edges, and finishes it. A
 * list of edges must first choose which of its columns are the ends and the weight. */
#ifndef READ_GRAPH_GRAPH_H
#define READ_GRAPH_GRAPH_H

#include "read/table/table.h"

/* Building (builder.c) */

/* Gives the maze an empty graph. */
bool graph_begin(struct reading *reading);

/* Fails if the graph would have too many edges. */
bool graph_add_edge(struct reading *reading, edge_list *edges, struct edge edge);

/* Fails unless an edge may have that cost. An infinity passes, and means that there is no edge. */
bool check_edge_cost(const struct reading *reading, struct place place, double cost);

/* Fails if a name is too long for a node. */
bool check_name(const struct reading *reading, struct table_field name);

/* Stores the cost that an option gives to a missing weight, and returns whether an option does. The cost
 * is infinite if --walls names such weights. */
bool given_cost_of_missing(const maze_reader *options, double *cost);

/* Connects the edges, reads any coordinates, and finds the ends. */
bool graph_finish(struct reading *reading, edge_list *edges);

/* The columns of a list of edges (columns.c) */

enum { MOST_COLUMNS = 256, NO_COLUMN = MOST_COLUMNS };

struct edge_column {
    struct slice name; /* empty if the table has no header */
    struct column_meaning meaning;
    /* The values of a column that is not used are counted, in case they are the weights. */
    size_t numbers, words;
    size_t directions; /* how many say directed or undirected */
    bool varies;       /* some number is not 1 */
};

/* The fields of a row come first. Each key in networkx's dictionaries then counts as one more column. */
struct edge_columns {
    struct edge_column items[MOST_COLUMNS];
    size_t count, fields;
    size_t source, target, weight; /* the weight may be NO_COLUMN */
};

/* Fails if the names leave in doubt which columns are the ends, or which is the weight. */
bool columns_choose(struct reading *reading, const struct labelled_table *table,
                    struct edge_columns *columns);

/* Once the values have been counted, fails if a column that was not used could be the weight. */
bool columns_check_unused(const struct reading *reading, const struct edge_columns *columns);

/* Takes the next key and value off a dictionary such as {'weight': 3}. */
bool take_attribute(struct slice *dictionary, struct slice *key, struct slice *value);

/* Finds the column of a key, and adds one if the key is new. */
bool column_of_key(const struct reading *reading, struct edge_columns *columns, struct slice key,
                   size_t *column);

#endif

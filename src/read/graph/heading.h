/* What the first line of a list of edges is, and which of its columns hold what. */
#ifndef READ_GRAPH_HEADING_H
#define READ_GRAPH_HEADING_H

#include "read/tokens.h"

enum { MOST_COLUMNS = 64 };

struct columns {
    size_t from, to, cost;
    size_t count; /* the most that a row may have */
};

/* The last three can be told from an edge only by the other lines. */
enum line_kind {
    AN_EDGE,
    A_HEADER,
    MAYBE_A_HEADER, /* two words and a third that is no cost: a header, unless the two are names of nodes */
    MAYBE_COUNTS,   /* two numbers: those of the nodes and the edges, if the second is right */
    MAYBE_NUMBERING /* 0,1 or 0,1,2, which a data frame writes over columns that have no names */
};

/* Takes the fields of the record that has been begun. A header sets the columns. */
enum line_kind heading_classify(struct tokens *tokens, struct columns *columns);
/* Whether a line begins with a name for the column of sources, and then one for that of targets, and is
 * no title of the line below. */
bool heading_names_ends(struct line line, struct line below);
/* The value of the cost in a dictionary such as {'weight': 3}, or an empty field if it has none. */
struct field cost_in_attributes(struct field attributes);

#endif

/* What the dialects of graphs share. */
#ifndef DIALECT_GRAPHS_H
#define DIALECT_GRAPHS_H

#include "read/reading.h"

/* The words of a line, up to any # comment. They are parted as those of the line before were, if that can be;
 * otherwise by tabs, semicolons, commas or spaces, in that order. A word may be in quotes, which it doubles.
 */
struct words {
    struct line line, rest;
    char separator;
    size_t number; /* of the line */
    const char *last;
    struct pool *pool; /* set once, before the first line */
    bool failed;       /* memory ran out, and some word is wrong */
};

void words_begin(struct words *words, struct line line, size_t number);

bool words_take(struct words *words, struct line *word);
/* Of the last word taken. */
struct place words_place(const struct words *words);
/* Where commas do not part words, one may be a decimal point. */
bool word_is_number(struct line word, double *number);

/* graphs.c */

bool graph_begin(struct reading *reading);
bool graph_add_edge(struct reading *reading, edge_list *edges, struct edge edge);
bool check_edge_cost(const struct reading *reading, const struct words *words, double cost);
/* From the edges to a finished maze. */
bool graph_finish(struct reading *reading, const edge_list *edges);

/* coordinates.c */
bool read_coordinates(struct reading *reading);

#endif

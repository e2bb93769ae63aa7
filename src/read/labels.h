/* The labels of a table: a header above its columns, and an index before its rows. Grids, matrices and lists
 * of edges are all tables, and their labels are found here, by the same evidence. Where the evidence leaves a
 * line in doubt, it is taken for data and the doubt is reported, unless --header or --index settles it. */
#ifndef READ_LABELS_H
#define READ_LABELS_H

#include "read/tokens.h"

enum table_kind { GRID_TABLE, ADJACENCY_TABLE, INCIDENCE_TABLE, EDGE_TABLE };

struct table {
    struct tokens rows;   /* before the first record of data */
    struct tokens header; /* before the name of the first column of data, if `has_header` */
    bool has_header;
    size_t named_columns; /* how many names the header has for the data */
    size_t index_columns; /* how many fields of each row come before its data */
    size_t width;         /* the most fields of data in the first few rows */
    size_t height;        /* the rows of data, which are counted only for an adjacency matrix */
    bool has_attributes;  /* some field in those rows is a dictionary, as networkx writes them */
    bool names_points;    /* the header names two coordinates, such as x and y */
};

/* `tokens` is before the first record, which may be a header. */
bool table_find_labels(struct reading *reading, struct tokens tokens, enum table_kind kind,
                       struct table *table);

/* Whether the first record of a grid is its header. */
bool table_has_header(const struct reading *reading, struct tokens tokens);

/* Whether the rest of the record that has been begun is a header that names a source and a target. */
bool names_both_ends(struct tokens tokens);

#endif

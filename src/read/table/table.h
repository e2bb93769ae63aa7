/* The one model of a table. Grids, matrices and lists of edges are all tables, and each may have labels: a
 * header above its columns, and an index before its rows. A dialect finds the records, table_find_labels
 * tells the labels from the data, and the data then goes to fields_to_sheet or to a reader of graphs. */
#ifndef READ_TABLE_TABLE_H
#define READ_TABLE_TABLE_H

#include "read/table/tokens.h"

/* Labels (labels.c) */

enum table_kind { GRID_TABLE, ADJACENCY_TABLE, INCIDENCE_TABLE, EDGE_TABLE };

/* A series of labels may end in ones of a later form, as numbered rows end in Total. */
enum label_form { NUMBERED_LABEL, LETTER_LABEL, WORD_LABEL, NO_LABEL };

/* What the labels of a grid's rows, or of its columns, have shown so far. All zeros is an empty series. */
struct label_series {
    enum label_form form; /* of the first */
    size_t count;
    size_t odd_count;     /* those of another form */
    size_t summary_count; /* those with a word such as Total */
    size_t last_column;   /* the spreadsheet column that the last one names, or 0 */
    bool is_mixed;        /* the odd ones are not just some of a later form at the end */
    struct place first_odd, first_summary, last;
};

struct labelled_table {
    struct tokens rows;   /* just before the first record of data */
    struct tokens header; /* just before the name of the first column of data, if `has_header` */
    bool has_header;
    size_t index_columns; /* how many fields of each row come before its data */
    size_t width;         /* the most fields of data in the first few rows */
    size_t height;        /* the rows of data, which are counted only for an adjacency matrix */
    bool has_attributes;  /* some field in the first few rows is a dictionary, as networkx writes them */
    bool names_points;    /* the header names two coordinates, such as x and y */

    struct label_series names; /* those that the header has for the data */
    /* The first field of each row, whether or not it is an index. fields_to_sheet sets this. */
    struct label_series first_fields;
};

/* Finds the labels of the table whose first record comes next in `tokens`. A line that could be either
 * labels or data is taken for data and raises a doubt, unless --header or --index settles the matter. */
bool table_find_labels(struct reading *reading, struct tokens tokens, enum table_kind kind,
                       struct labelled_table *table);
/* Whether the first record of a grid is its header. */
bool table_has_header(const struct reading *reading, struct tokens tokens);

static inline bool is_dictionary(struct slice text) {
    return text.size && text.text[0] == '{';
}

/* Totals and means (summaries.c) */

void label_series_add(struct label_series *series, const maze_reader *options, struct table_field label);
/* Raises a doubt if some label shows a summary. `line` is "row" or "column". Unless the series `are_labels`
 * they are cells, which may have any form. */
void doubt_summary_labels(struct reading *reading, const struct label_series *series, const char *line,
                          bool are_labels);
/* Raises a doubt if the last row or column of the finished grid holds the sums or means of the others. */
void doubt_summary_figures(struct reading *reading, const struct labelled_table *table);

/* The names of columns (column_names.c) */

/* What a column holds, as far as its name shows. The order matters, because ranges of roles
 * are searched for. */
enum column_role {
    UNKNOWN_COLUMN,
    NUMBERED_COLUMN, /* 2, V3 or col3: the name says only where the column stands */
    INDEX_COLUMN,    /* id, index, Unnamed: 0 */
    ID_COLUMN,       /* road_id: an identifier of something, which may be a node */
    SOURCE_COLUMN,
    TARGET_COLUMN,
    WEIGHT_COLUMN,     /* weight, cost */
    LENGTH_COLUMN,     /* distance, km, duration: the weight, unless another column could be */
    MEASURE_COLUMN,    /* time, price: perhaps a weight, but perhaps a date or a remark */
    REVERSE_COLUMN,    /* reverse_cost: the weight of the way back */
    ONE_WAY_COLUMN,    /* true if the edge is directed */
    TWO_WAY_COLUMN,    /* true if the edge is undirected */
    DIRECTION_COLUMN,  /* a word such as forward or both */
    COORDINATE_COLUMN, /* x, row, latitude */
};

/* How surely a name means a source or a target. Among several, the surest wins. */
enum name_certainty {
    PART_OF_NAME, /* from_city, but also from_x */
    COMMON_NAME,  /* start, u */
    PLAIN_NAME    /* source, from */
};

struct column_meaning {
    enum column_role role;
    enum name_certainty certainty;
};

/* Case, punctuation and words such as "node" do not matter, so from_node, FromNodeId and From
 * are one name. */
struct column_meaning column_meaning(struct slice name);
/* Whether the rest of the current record is a header that names a source and a target. */
bool names_both_ends(struct tokens tokens);

/* The cells of a grid (fields.c) */

/* What the dialect knows about how the table is written. */
struct table_style {
    const char *drawn_separator; /* what the sheet will be drawn with between its cells; not copied */
    size_t indent;               /* the blanks before the first field of every row */
    size_t empty_line_above;     /* the number of a line of empty fields just before the records, or 0 */
};

/* Makes the reading's cells from all the table's rows, and takes their histogram. */
bool fields_to_sheet(struct reading *reading, struct labelled_table *table, struct table_style style);
/* Raises a doubt if the sheet looks like a list of points. `remedy` is the option that says it is a grid. */
void doubt_if_points(struct reading *reading, bool names_points, const char *remedy);

#endif

/* What the name in a table's header says about its column. Case, punctuation and words such as "node" do not
 * matter, so from_node, FromNodeId and From are one name. */
#ifndef READ_COLUMN_NAMES_H
#define READ_COLUMN_NAMES_H

#include "base/text.h"

enum column_role {
    UNKNOWN_COLUMN,
    NUMBERED_COLUMN, /* 2, V3 or col3: the name says only where the column stands */
    INDEX_COLUMN,    /* id, index, Unnamed: 0 */
    ID_COLUMN,       /* road_id: it identifies something, which may be a node */
    SOURCE_COLUMN,
    TARGET_COLUMN,
    WEIGHT_COLUMN,     /* weight, cost */
    LENGTH_COLUMN,     /* distance, km, duration: the weight, unless another column could be */
    MEASURE_COLUMN,    /* time, price: perhaps a weight, but perhaps a date or a remark */
    REVERSE_COLUMN,    /* reverse_cost: the weight of the way back */
    ONE_WAY_COLUMN,    /* true if the edge is directed */
    TWO_WAY_COLUMN,    /* true if it is not */
    DIRECTION_COLUMN,  /* a word that says which */
    COORDINATE_COLUMN, /* x, row, latitude */
};

/* How surely a name means a source or a target. Among several, the surest wins. */
enum certainty {
    PART_OF_NAME, /* from_city, but also from_x */
    COMMON_NAME,  /* start, u */
    PLAIN_NAME    /* source, from */
};

struct column_meaning {
    enum column_role role;
    enum certainty certainty;
};

struct column_meaning column_meaning(struct slice name);

#endif

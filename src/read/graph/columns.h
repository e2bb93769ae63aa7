/* Which column of a list of edges holds what. The keys of networkx's dictionaries count as columns too. */
#ifndef READ_GRAPH_COLUMNS_H
#define READ_GRAPH_COLUMNS_H

#include "read/column_names.h"
#include "read/labels.h"

enum { MOST_COLUMNS = 256, NO_COLUMN = MOST_COLUMNS };

struct column {
    struct slice name; /* empty if the table has no header */
    struct column_meaning meaning;
    size_t numbers, words; /* how many of its values are each, for a column that is not used */
    size_t directions;     /* how many say directed or undirected */
    bool varies;           /* some number in it is not 1 */
};

struct columns {
    struct column items[MOST_COLUMNS];
    size_t count;
    size_t fields;                 /* how many of them are fields of a row. The rest are keys */
    size_t source, target, weight; /* the weight may be NO_COLUMN */
};

/* Fails if the names leave in doubt which columns are the ends, or which is the weight. */
bool columns_choose(struct reading *reading, const struct table *table, struct columns *columns);
/* Once the values have been counted, fails if a column that was not used could be the weight. */
bool columns_check_unused(const struct reading *reading, const struct columns *columns);

static inline bool is_dictionary(struct slice text) {
    return text.size && text.text[0] == '{';
}

/* Takes the next key and value off a dictionary such as {'weight': 3}. */
bool take_attribute(struct slice *dictionary, struct slice *key, struct slice *value);
/* Finds the column of a key, and adds one if the key is new. */
bool column_of_key(const struct reading *reading, struct columns *columns, struct slice key, size_t *column);

#endif

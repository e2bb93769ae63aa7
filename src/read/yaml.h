/* Reads as much of YAML as a file of settings needs: the top-level keys of its first document, whose values
 * are scalars or lists of scalars. Anything nested deeper is skipped. Both of YAML's styles are read: block
 * style, which nests by indentation, and flow style, which nests by brackets as JSON does. */
#ifndef READ_YAML_H
#define READ_YAML_H

#include "base/text.h"

struct yaml {
    struct slice text; /* its lines end in LF */
    struct slice rest; /* what yaml_next has not yet passed */
    bool is_flow;      /* the keys are between braces */
    size_t indent;     /* the column of the keys, in block style */
};

/* The key and the value point into the text, and still have their quotes and escapes. */
struct yaml_entry {
    struct slice key, value;
};

struct yaml yaml_begin(struct slice text);
/* Takes the next top-level entry. Returns false if there is none. */
bool yaml_next(struct yaml *yaml, struct yaml_entry *entry);
/* The line that an entry begins on, from 1. */
size_t yaml_line_of(const struct yaml *yaml, const struct yaml_entry *entry);

/* Stores the text that a key, a value or an item stands for, with a 0 byte after it. Returns false if the
 * node is not a scalar, or does not fit. */
bool yaml_scalar(const struct yaml *yaml, struct slice node, char *text, size_t capacity);
/* Stores the items of a list. Returns false unless the node is a list of exactly `count` items. */
bool yaml_list(const struct yaml *yaml, struct slice node, struct slice *items, size_t count);

#endif

/* As much of YAML as a file of settings needs: the top-level keys of its first document, in block or flow
 * style, whose values are scalars or lists of scalars. Whatever is nested deeper is passed over. */
#ifndef READ_YAML_H
#define READ_YAML_H

#include "base/text.h"

struct yaml {
    struct slice text; /* its lines end in LF */
    struct slice rest; /* what yaml_next has not yet passed */
    bool is_flow;      /* the keys are between braces */
    size_t indent;     /* of the keys, if they are not */
};

/* Both are as they are written, and point into the text. */
struct yaml_entry {
    struct slice key, value;
};

struct yaml yaml_begin(struct slice text);
/* Takes the next top-level entry. Returns false if there is none. */
bool yaml_next(struct yaml *yaml, struct yaml_entry *entry);
/* The line that an entry begins on, from 1. */
size_t yaml_line_of(const struct yaml *yaml, const struct yaml_entry *entry);

/* Stores the text that a key, a value or an item stands for, with a 0 byte after it. Returns false if it is
 * not a scalar, or does not fit. */
bool yaml_scalar(const struct yaml *yaml, struct slice node, char *text, size_t capacity);
/* Stores the items of a value. Returns false unless it is a list of just that many. */
bool yaml_list(const struct yaml *yaml, struct slice node, struct slice *items, size_t count);

#endif

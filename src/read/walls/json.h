/* Parses JSON, and the literals of Python and JavaScript that look like it, into a tree. Of keys and strings
 * the tree keeps only what they could mean in a maze. */
#ifndef READ_WALLS_JSON_H
#define READ_WALLS_JSON_H

#include "read/walls/names.h"

enum json_kind {
    JSON_OBJECT,
    JSON_ARRAY,
    JSON_NUMBER, /* a whole number, or true or false */
    JSON_NULL,
    JSON_SIDES, /* a string such as "north" or "NE", whose value has a bit for each way */
    JSON_END,   /* a string such as "start", whose value is the traits of that name */
    JSON_OTHER
};

/* The values are stored in the order of the text, so a container's members follow it. */
struct json {
    uint32_t size; /* how many values this is, with all that it holds */
    uint32_t line, column;
    int32_t value;        /* for a container, how many members it has */
    int32_t key_point[2]; /* if `has_key_point`, the key is a pair of numbers such as "3,4" */
    struct name key;
    uint8_t kind;
    bool has_key_point;
};

#define EACH_MEMBER(member, container)                                                                       \
    for (const struct json *(member) = (container) + 1; (member) < (container) + (container)->size;          \
         (member) += (member)->size)

static inline struct place json_place(const struct json *value) {
    return (struct place){value->line, value->column};
}

/* Stores an array of the values at the top level of the text, which may follow `name =`. If the text is
 * faulty, this fails only if it has named some sides by then, and otherwise stores NULL. */
bool json_parse(struct reading *reading, const struct json **root);

#endif

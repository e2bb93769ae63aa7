/* The table dialect. table.c and list.c each split text into fields; fields.c makes a sheet of them. */
#ifndef DIALECT_TABLE_H
#define DIALECT_TABLE_H

#include "read/reading.h"

struct table_row {
    size_t line, first, count; /* of its fields */
};

struct fields {
    struct reading *reading;
    LIST(struct table_row) rows;
    LIST(uint8_t) symbols;
    LIST(uint32_t) columns;
    LIST(double) numbers; /* empty until there are too many different costs for each to be a symbol */
    int number_symbol;
    uint8_t recent[512]; /* symbols by hash */
    bool is_csv, decimal_commas, blanks_are_floor;
    bool has_written_blanks; /* such as " ", which are cells even at the edge */
};

bool fields_begin(struct fields *fields, struct reading *reading);
bool fields_begin_row(struct fields *fields, size_t line);
bool fields_add(struct fields *fields, struct line text, struct place place);
/* From the fields to a finished maze, which is drawn with `separator` between its cells. */
bool fields_finish(struct fields *fields, const char *separator);

#endif

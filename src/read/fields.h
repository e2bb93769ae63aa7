/* For the dialects that split their text into fields: collects the fields row by row, and makes a sheet of
 * them. A field may be a number or a word, so a symbol may be longer than a character. */
#ifndef READ_FIELDS_H
#define READ_FIELDS_H

#include "read/reading.h"

struct table_row {
    size_t line;
    size_t first, count; /* its fields, in the lists below */
};

struct fields {
    struct reading *reading;
    LIST(struct table_row) rows;
    LIST(uint8_t) symbols;  /* of each field */
    LIST(uint32_t) columns; /* of each field in its line, for messages */
    /* Once the symbols run short, all further costs share `number_symbol`, which is 0 until then. Only the
     * fields that hold that symbol have an entry in `numbers`. */
    LIST(double) numbers;
    int number_symbol;
    uint8_t cache[512];      /* the symbol that was last seen with each hash */
    bool has_written_blanks; /* a field such as " " was seen, so blank fields are cells even at the edge */

    /* The dialect may set these after fields_begin. */
    bool is_csv;           /* empty rows are dropped */
    bool decimal_commas;   /* 2,5 is a number */
    bool blanks_are_floor; /* rows may be short */
};

bool fields_begin(struct fields *fields, struct reading *reading);
bool fields_begin_row(struct fields *fields, size_t line);
/* Adds a field to the row that was begun last. */
bool fields_add(struct fields *fields, struct line text, struct place place);
/* Fills the sheet, which will be drawn with `separator` between its cells. The separator is not copied. */
bool fields_to_sheet(struct fields *fields, const char *separator);

#endif

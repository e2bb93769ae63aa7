/* Makes a sheet of the fields of a table or list. A field may be a number or a word, so a symbol may be
 * longer than a character. */
#ifndef READ_FIELDS_H
#define READ_FIELDS_H

#include "read/labels.h"

/* What the dialect knows of the text. */
struct table_style {
    const char *drawn_separator; /* what the sheet will be drawn with between its cells; not copied */
    size_t indent;               /* the blanks before the first field of every row */
    size_t empty_line_above;     /* the line of a row of empty fields just before the records, or 0 */
};

/* Takes all the table's rows, and then a census of the cells. */
bool fields_to_sheet(struct reading *reading, struct table *table, struct table_style style);

#endif

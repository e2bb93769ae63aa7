/* Splits text into records, and records into fields, for tables, lists, edges, matrices and coordinates. A
 * record is a line, or a row of a list in brackets, which may run across lines.
 *
 * A field may be in double quotes, and a quote inside those is written twice. A list also has single
 * quotes. A function that returns false at the end of something does so on failure too; tokens_finish
 * tells which. */
#ifndef READ_TABLE_TOKENS_H
#define READ_TABLE_TOKENS_H

#include "read/text/text.h"

#include <math.h>

/* A separator is a tab, a semicolon, a comma, or one of these. */
enum {
    NO_SEPARATOR = 0,
    EVERY_SECOND = 1, /* every second character is a space, and the fields between may be spaces too */
    BLANKS = ' ',     /* any run of spaces and tabs */
    BRACKETS = '['    /* the records are in brackets or quotes, with commas or blanks between the fields */
};

struct table_field {
    struct slice text; /* without its quotes; valid for as long as its line is */
    struct place place;
};

/* A position in the text, with the rules for splitting it. To look ahead, take fields from a copy. If the
 * copy moves on to other lines, the original's line may be overwritten, so call tokens_resume before using
 * it again. */
struct tokens {
    const struct reading *reading;
    struct pool *pool;  /* for fields whose doubled quotes must be undone; may be NULL for looking ahead */
    struct slice rest;  /* of the line */
    struct place place; /* of `rest` */
    size_t end;         /* the number of the last line */
    bool in_record, failed;
    bool was_quoted;          /* the latest field was in double quotes */
    size_t taken, last_taken; /* how many fields this record has given so far, and the one before it gave */

    /* The syntax */
    char separator;
    bool is_graph;              /* lines have comments, and each may have its own separator */
    bool tab_begins_with_empty; /* in a graph, a tab at the start of a line follows an empty field */
    bool is_matlab; /* the rows are in one pair of brackets, and end at a semicolon or with their line */
    bool is_bare;   /* each row has brackets, but there is no pair round them all */
    char quote;     /* the closing quote, if this record is a string with a field for each character */

    /* Text that could be read in two ways, noted so that it can be reported */
    bool has_decimal_comma;        /* some number has a comma that can only be its decimal point */
    struct place doubtful_comma;   /* the first number such as 1,200 */
    struct place doubtful_point;   /* the first such as 1.200, which is in doubt beside decimal commas */
    struct place doubtful_comment; /* a comment that could be the end of a name, as in "A,Gate #B" */
};

/* Beginning */

/* The lines from index `first` up to `end`. */
struct tokens tokens_of_lines(const struct reading *reading, size_t first, size_t end, char separator);
/* One line, whose record has been begun. */
struct tokens tokens_of_line(const struct reading *reading, size_t index, char separator);
/* The lines of a graph's file from index `first` on, without comments and empty rows. A line is split at
 * the same separator as the line before, if it has that one. Otherwise the order of choice is tab,
 * semicolon, comma and space. */
struct tokens tokens_of_graph(const struct reading *reading, size_t first);
/* What follows the # of a comment, as a record that has been begun. It has no fields if the line
 * is no comment. */
struct tokens tokens_of_comment(const struct reading *reading, size_t line);
/* The text from the start of a line on, for moving through with tokens_skip and tokens_seek. Records can
 * be taken once the position is just inside a list's outer bracket. */
struct tokens tokens_of_list(const struct reading *reading, size_t first);

/* Where a text has rows in brackets: [[0,1],[1,0]], {{0,1},{1,0}}, ["S#", ".E"], [0,1] on each line, or
 * MATLAB's [0 1;1 0]. */
struct brackets {
    size_t lists;       /* how many nested lists there are; at most 1 unless `in_object` */
    bool in_object;     /* the text is a JSON object */
    struct tokens rows; /* of the first list */
};

struct brackets brackets_find(const struct reading *reading);

/* Taking records and fields */

bool tokens_next_record(struct tokens *tokens);
/* A blank line has no fields. Any other has one more field than it has separators, and fields
 * may be empty. */
bool tokens_next_field(struct tokens *tokens, struct table_field *field);
/* Takes up to `most` fields of a record, and returns how many there are without any empty ones at the end. */
size_t tokens_take_fields(struct tokens *tokens, struct table_field *fields, size_t most);

static inline void tokens_skip_fields(struct tokens *tokens, size_t count) {
    for (struct table_field field; count > 0; count--)
        tokens_next_field(tokens, &field);
}

/* Fetches the current line again, after other lines have been looked at. */
void tokens_resume(struct tokens *tokens);
/* Fails if taking a record or a field did, or if the numbers leave the meaning of a comma in doubt. */
bool tokens_finish(const struct tokens *tokens);

/* Numbers */

/* Whether the mark, a point or a comma, stands where one between thousands would. */
static inline bool could_mark_thousands(struct slice text, char mark, double number) {
    return text.size > 4 && text.text[text.size - 4] == mark && fabs(number) >= 1 && fabs(number) < 1000 &&
           span_of(slice_after(text, text.size - 3), "0123456789") == 3;
}

/* Notes the first number whose point could mark thousands. */
static inline void tokens_note_point(struct tokens *tokens, struct table_field field, double number) {
    if (!tokens->doubtful_point.line && could_mark_thousands(field.text, '.', number))
        tokens->doubtful_point = field.place;
}

/* Parses a finite number or an infinity, and notes what any comma or point in it shows. */
bool tokens_number(struct tokens *tokens, struct table_field field, double *number);

/* A star after a number is a path that was drawn over it. */
static inline struct table_field without_path_star(struct table_field field) {
    field.text.size -= field.text.size && field.text.text[field.text.size - 1] == '*';
    return field;
}

/* Writes the plain digits of a whole number, so that 1, 1.0 and 1e0 become one spelling. It leaves `text`
 * alone if the number has a fraction, or is too large for a double to hold exactly. */
void spell_whole_number(double number, char *text, size_t capacity);

/* Moving through a list's text */

/* These move over the bytes of a set, or up to one of them, across lines. They return the byte that they
 * stop at, or 0 at the end of the text. */
char tokens_skip(struct tokens *tokens, const char *set);
char tokens_seek(struct tokens *tokens, const char *set);

/* Moves on by some bytes within the line. */
static inline void tokens_advance(struct tokens *tokens, size_t size) {
    assert(size <= tokens->rest.size);
    for (size_t i = 0; i < size; i++)
        tokens->place.column += ((uint8_t)tokens->rest.text[i] & 0xc0) != 0x80; /* it begins a character */
    tokens->rest = slice_after(tokens->rest, size);
}

#endif

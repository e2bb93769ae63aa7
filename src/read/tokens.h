/* Splits text into records, and records into fields, for tables, lists, edges, matrices and coordinates. A
 * record is a line, or a row of a list in brackets, which may run across lines.
 *
 * A field may be in double quotes, and a quote inside those is written twice. A list also has single quotes.
 * A function that returns false at the end of something does so on failure too; tokens_finish tells which. */
#ifndef READ_TOKENS_H
#define READ_TOKENS_H

#include "read/reading.h"

/* A separator is a tab, a semicolon, a comma, or one of these. */
enum {
    NO_SEPARATOR = 0,
    EVERY_SECOND = 1, /* every second character is a space, and the fields between may be spaces too */
    BLANKS = ' ',     /* any run of spaces and tabs */
    BRACKETS = '['    /* the records are in brackets or quotes, with commas or blanks between the fields */
};

struct field {
    struct slice text; /* without its quotes; it lasts as long as its line */
    struct place place;
};

/* A copy can look ahead. If it goes to other lines, the original needs tokens_resume before its next field.
 */
struct tokens {
    const struct reading *reading;
    struct pool *pool;  /* for fields whose doubled quotes must be undone; NULL will do for a survey */
    struct slice rest;  /* of the line */
    struct place place; /* of `rest` */
    size_t end;         /* the number of the last line */
    char separator;
    bool is_graph;              /* lines have comments, and each may have its own separator */
    bool tab_begins_with_empty; /* in a graph, a tab at the start of a line is no indent */
    bool is_matlab; /* the rows are in one pair of brackets, and end at a semicolon or with their line */
    bool is_bare;   /* no bracket is round all the rows */
    char quote;     /* that ends this record, if it is a string with a field for each character */
    bool in_record, failed;
    bool was_quoted;          /* the latest field was in double quotes */
    size_t taken, last_taken; /* how many fields this record has given, and the one before gave */

    bool has_decimal_comma;       /* some number has a comma that can only be its decimal point */
    struct place doubtful_comma;  /* the first number such as 1,200 */
    struct place doubtful_point;  /* the first such as 1.200, which is in doubt beside decimal commas */
    struct place doubtful_remark; /* a comment that could be the end of a name, as in "A,Gate #B" */
};

/* The lines from index `first` up to `end`. */
struct tokens tokens_of_lines(const struct reading *reading, size_t first, size_t end, char separator);
/* The lines of a graph's file from index `first` on, but for comments and empty rows. A line is split at the
 * same separator as the one before, if it holds one, or else at the first that it holds of tab, semicolon,
 * comma and space. */
struct tokens tokens_of_graph(const struct reading *reading, size_t first);
/* The record, already begun, that follows the # of a comment. It has no fields if the line is no comment. */
struct tokens tokens_of_comment(const struct reading *reading, size_t line);
/* The text from the start of a line on. Its records can be taken from just inside a list's outer bracket. */
struct tokens tokens_of_list(const struct reading *reading, size_t first);

bool tokens_next_record(struct tokens *tokens);
/* A blank line has no fields. Any other has one more than it has separators, and they may be empty. */
bool tokens_next_field(struct tokens *tokens, struct field *field);
/* Takes up to `most` fields of a line, and returns how many there are without any empty ones at the end. */
size_t tokens_take_fields(struct tokens *tokens, struct field *fields, size_t most);
void tokens_resume(struct tokens *tokens);
/* Fails if taking a record or a field did, or if the numbers leave the meaning of a comma in doubt. */
bool tokens_finish(const struct tokens *tokens);

/* Parses a finite number or an infinity, and notes what any comma in it shows. */
bool tokens_number(struct tokens *tokens, struct field field, double *number);
bool is_infinity(struct slice text);
/* Whether a field is nan, NA, None or another word for a missing value. */
bool is_missing(struct slice text);

/* A star after a number is a path that was drawn over it. */
static inline struct slice without_path_star(struct slice text) {
    return (struct slice){text.text, text.size - (text.size && text.text[text.size - 1] == '*')};
}

static inline bool is_truth(struct slice text) {
    return slice_is(text, "true") || slice_is(text, "false");
}

/* These move through a list's text, over the bytes of a set or up to one of them. They return the byte that
 * they stop at, or 0 at the end of the text. */
char tokens_skip(struct tokens *tokens, const char *set);
char tokens_seek(struct tokens *tokens, const char *set);

static inline void tokens_advance(struct tokens *tokens, size_t size) {
    assert(size <= tokens->rest.size);
    for (size_t i = 0; i < size; i++)
        tokens->place.column += ((uint8_t)tokens->rest.text[i] & 0xc0) != 0x80;
    tokens->rest = (struct slice){tokens->rest.text + size, tokens->rest.size - size};
}

static inline bool is_among(char c, const char *set) {
    while (*set && *set != c)
        set++;
    return *set != '\0';
}

#endif

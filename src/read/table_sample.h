/* The top left corner of a table, and what the entries of its rows and columns have in common. */
#ifndef READ_TABLE_SAMPLE_H
#define READ_TABLE_SAMPLE_H

#include "read/tokens.h"

enum { SAMPLE_SIDE = 12 };

enum entry_kind {
    EMPTY_ENTRY,
    MISSING_ENTRY,  /* nan, NA and the like */
    NUMBER_ENTRY,   /* a finite one */
    CONSTANT_ENTRY, /* an infinity, true or false */
    DICTIONARY_ENTRY,
    TEXT_ENTRY
};

struct entry {
    char text[32]; /* cut short if need be */
    enum entry_kind kind;
    double number;
    bool is_quoted, is_decimal; /* a decimal is spelled with more than digits, as 1.0 is */
};

struct sample {
    struct tokens tokens; /* before the first record */
    struct entry entries[SAMPLE_SIDE][SAMPLE_SIDE];
    size_t rows;
    size_t top_width, width; /* the fields of the first record, and the most of the others */
    char separator;          /* of the first record */
    bool is_top_indented;
    struct place top, left; /* of the first record, and of the second */
};

void sample_take(struct tokens tokens, struct sample *sample);

static inline struct slice entry_text(const struct entry *entry) {
    return (struct slice){entry->text, strlen(entry->text)};
}

/* Whether the first record is one field short, as a header is when a table is printed or R writes it. */
static inline bool lacks_corner(const struct sample *sample) {
    return sample->width == sample->top_width + 1;
}

/* What some entries have in common. */
struct traits {
    size_t count, numbers, texts, missing, quoted, decimals, dictionaries;
    size_t words; /* texts of more than one letter */
    double first;
    bool counts_up;    /* they are numbers, each one more than the last */
    bool is_monotonic; /* they are numbers that only rise, or only fall */
    bool is_series;    /* they are names such as V1, V2, or letters in order */
    bool is_distinct;
};

/* Those of a row from some column on, and of a column from some row down. */
struct traits row_traits(const struct sample *sample, size_t y, size_t left);
struct traits column_traits(const struct sample *sample, size_t x, size_t top);
/* Those of all that is neither in the first row nor in the first column. */
struct traits body_traits(const struct sample *sample);

/* What only the whole table shows, about the records after the first. */
struct record_count {
    size_t records;
    double least, most, sum; /* of their first fields. The sum is NAN if one is no number */
    size_t backward;         /* how many, but for the last, have a second field no greater than their first */
};

struct record_count count_records(const struct sample *sample);

#endif

/* Splits the lines of a graph's file into words.
 *
 * A line is split at the same separator as the line before, if it holds one. Otherwise its separator is the
 * first that it holds of tab, semicolon, comma and space. A # at the start or after a blank begins a comment.
 * A word may be in double quotes, and a quote inside those is written twice. */
#ifndef READ_GRAPH_WORDS_H
#define READ_GRAPH_WORDS_H

#include "base/line.h"
#include "base/pool.h"

/* Set the pool, and leave the rest zero, before the first line. */
struct words {
    struct pool *pool;
    struct line line, rest;
    char separator;
    size_t number;    /* of the line, from 1 */
    const char *last; /* where the last word taken begins */
    bool failed;      /* memory ran out, so some word was wrong */
};

void words_begin(struct words *words, struct line line, size_t number);
/* Takes the next word, which may be empty. Returns false at the end of the line. */
bool words_take(struct words *words, struct line *word);
/* The place of the last word taken. */
struct place words_place(const struct words *words);

/* Parses a word that is one number. A comma that is still inside a word may be its decimal point. */
bool parse_word_number(struct line word, double *number);

#endif

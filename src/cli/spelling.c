#include "cli/spelling.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_NAME = 32 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Counts the letters to add, drop, change or swap, to turn one word into the other. */
static size_t edit_distance(const char *a, const char *b) {
    const size_t a_size = strlen(a);
    const size_t b_size = strlen(b);
    if (a_size > LONGEST_NAME || b_size > LONGEST_NAME)
        return LONGEST_NAME;
    size_t table[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_size; i++) {
        for (size_t j = 0; j <= b_size; j++) {
            size_t best = i + j;
            if (i && j) {
                best = table[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
                best = smaller(best, smaller(table[i - 1][j], table[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = smaller(best, table[i - 2][j - 2] + 1);
            table[i][j] = best;
        }
    }
    return table[a_size][b_size];
}

struct suggestion suggestion_for(const char *typed) {
    /* Two slips would turn a short word into almost any other. */
    const size_t most_slips = strlen(typed) < 4 ? 1 : 2;
    return (struct suggestion){typed, NULL, most_slips + 1};
}

void suggestion_consider(struct suggestion *suggestion, const char *name) {
    const size_t shorter = smaller(strlen(name), strlen(suggestion->typed));
    const bool is_abbreviation = shorter >= 3 && strncmp(name, suggestion->typed, shorter) == 0;
    const size_t distance = is_abbreviation ? 1 : edit_distance(suggestion->typed, name);
    if (distance < suggestion->distance) {
        suggestion->distance = distance;
        suggestion->name = name;
    }
}

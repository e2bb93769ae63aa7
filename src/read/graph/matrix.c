#include "read/graph/matrix.h"

#include "read/graph/builder.h"
#include "read/notes.h"
#include "read/text.h"

#include <math.h>
#include <stdio.h>

/* Brackets round a row, or round them all, mean nothing. */
static struct line without_brackets(struct line line) {
    while (line.size && strchr("[{ \t", line.text[0]))
        take_character(&line);
    while (line.size && strchr("]}, \t", line.text[line.size - 1]))
        line.size--;
    return line;
}

/* Whether a row is written like 0110, with nothing between its entries. */
static bool is_packed_bits(struct line row) {
    size_t bits = 0;
    while (bits < row.size && (row.text[bits] == '0' || row.text[bits] == '1'))
        bits++;
    return bits == row.size;
}

static bool take_entries(struct reading *reading, struct words *words, bool is_signed,
                         struct matrix *matrix) {
    const bool is_packed = is_packed_bits(words->rest);
    for (size_t i = 0; is_packed && i < words->rest.size; i++)
        if (!LIST_PUSH(&reading->scratch, &matrix->entries, words->rest.text[i] - '0'))
            return false;
    for (struct line word; !is_packed && words_take(words, &word);) {
        double number = 0;
        if (!parse_word_number(word, &number))
            return FAIL_AT(reading->error, words_place(words),
                           "the entry '%.*s' is not a number of at most 1e+100", (int)MIN(word.size, 60),
                           word.text);
        if (!check_edge_cost(reading, words, is_signed ? fabs(number) : number) ||
            !LIST_PUSH(&reading->scratch, &matrix->entries, number))
            return false;
    }
    return true;
}

bool matrix_read(struct reading *reading, bool is_signed, struct matrix *matrix) {
    struct words words = {.pool = &reading->scratch};
    *matrix = (struct matrix){0};
    maze *m = reading->maze;
    if (!graph_begin(reading))
        return false;
    for (size_t i = 0; i < line_count(reading); i++) {
        words_begin(&words, without_brackets(text_line(reading, i)), i + 1);
        words.line = text_line(reading, i); /* so that the columns in messages count the brackets */
        if (!words.rest.size)
            continue;
        if (!take_entries(reading, &words, is_signed, matrix) ||
            !check_cell_count(reading, matrix->entries.count, 1))
            return false;
        const size_t count = matrix->entries.count - matrix->rows * matrix->columns;
        matrix->rows++;
        if (matrix->rows == 1) {
            matrix->columns = count;
            matrix->first_line = i + 1;
        }
        if (count != matrix->columns)
            return FAIL_AT(reading->error, ((struct place){i + 1, 1}),
                           "this row has %zu entries, but the first has %zu", count, matrix->columns);
        char name[24];
        snprintf(name, sizeof name, "%zu", matrix->rows);
        if (!graph_add(m->graph, &m->pool, &(struct line){name, strlen(name)}, 1, &(node_id){NO_NODE}))
            return false;
    }
    return true;
}

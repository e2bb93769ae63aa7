/* Several solvers' results on one maze, as a table or as JSON. */
#include "write/writer.h"

#include <inttypes.h>
#include <stdio.h>

enum { COLUMNS = 7, LONGEST_CELL = 120 };

struct row {
    char cells[COLUMNS][LONGEST_CELL];
};

static void ignore_event(void *context, maze_event event, maze_point at, double value) {
    (void)context;
    (void)event;
    (void)at;
    (void)value;
}

/* Short cuts skip cells without counting them, so solvers are compared by their plain form. */
static bool count_plainly(maze_writer *writer, const maze_search *search, uint64_t *expanded) {
    const maze_search *plain = replay(writer, search, NULL, ignore_event, NULL);
    *expanded = plain ? plain->expanded : 0;
    forget_replays(writer);
    return plain != NULL;
}

/* With a point whatever the locale. */
static void print_decimal(char *cell, double number, int decimals, const char *unit) {
    const double scaled = round(number * pow(10, decimals));
    snprintf(cell, LONGEST_CELL, "%.0f.%0*.0f%s", floor(scaled / pow(10, decimals)), decimals,
             fmod(scaled, pow(10, decimals)), unit);
}

static void fill_row(struct row *row, const maze_search *search, uint64_t expanded, double seconds) {
    *row = (struct row){{"", "none", "-", "-", "", "", "-"}};
    snprintf(row->cells[0], LONGEST_CELL, "%s", search->solver_name);
    if (has_path(search)) {
        snprintf(row->cells[1], LONGEST_CELL, "%.0f", search->cost);
        if (search->cost != floor(search->cost))
            print_decimal(row->cells[1], search->cost, 6, "");
        snprintf(row->cells[2], LONGEST_CELL, "%zu", maze_search_steps(search));
        snprintf(row->cells[3], LONGEST_CELL, "%s", search->optimal ? "yes" : "no");
    }
    snprintf(row->cells[4], LONGEST_CELL, "%" PRIu64, expanded);
    print_decimal(row->cells[5], (double)search->pool.peak / 1024, 1, " KiB");
    if (seconds >= 0)
        print_decimal(row->cells[6], seconds * 1000, 3, " ms");
}

bool write_comparison_table(maze_writer *writer, const struct results *results) {
    struct row *rows = pool_alloc(&writer->scratch, results->count + 1, sizeof *rows);
    if (!rows)
        return false;
    rows[0] = (struct row){{"algo", "cost", "steps", "optimal", "expanded", "memory", "time"}};
    for (size_t i = 0; i < results->count; i++) {
        uint64_t expanded = 0;
        if (!count_plainly(writer, results->searches[i], &expanded))
            return false;
        fill_row(&rows[i + 1], results->searches[i], expanded, results->seconds ? results->seconds[i] : -1);
    }
    int widths[COLUMNS] = {0};
    for (size_t i = 0; i <= results->count; i++)
        for (size_t column = 0; column < COLUMNS; column++)
            widths[column] = MAX(widths[column], (int)strlen(rows[i].cells[column]));
    write_heading(writer);
    for (size_t i = 0; i <= results->count; i++) {
        for (size_t column = 0; column < COLUMNS; column++)
            out_format(&writer->out, "%*s", column ? widths[column] + 2 : -widths[column],
                       rows[i].cells[column]);
        out_char(&writer->out, '\n');
    }
    return true;
}

bool write_comparison_json(maze_writer *writer, const struct results *results) {
    for (size_t i = 0; i < results->count; i++) {
        struct effort effort = {.seconds = results->seconds ? results->seconds[i] : -1,
                                .peak_bytes = results->searches[i]->pool.peak};
        if (!count_plainly(writer, results->searches[i], &effort.expanded))
            return false;
        out_json_result(writer, results->searches[i], effort);
    }
    return true;
}

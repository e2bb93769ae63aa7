#include "write/comparison.h"

#include "engine/inspect.h"
#include "engine/record.h"
#include "write/json_object.h"
#include "write/phrases.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { COLUMNS = 7, LONGEST_CELL = 120 };

struct row {
    char cells[COLUMNS][LONGEST_CELL];
};

/* Short cuts skip cells without counting them, so solvers are compared by their plain form. */
static bool measure_expense(maze_writer *writer, const struct report *report, size_t index,
                            struct expense *expense) {
    struct record plain;
    if (!record_search(&plain, &writer->scratch, report->searches[index], NULL))
        return false;
    *expense = (struct expense){plain.result.expanded, report->seconds ? report->seconds[index] : -1,
                                search_result(report->searches[index], report->maze)->peak_bytes};
    return true;
}

/* With a point whatever the locale. */
static void print_decimal(char *cell, double number, int decimals, const char *unit) {
    const double scaled = round(number * pow(10, decimals));
    snprintf(cell, LONGEST_CELL, "%.0f.%0*.0f%s", floor(scaled / pow(10, decimals)), decimals,
             fmod(scaled, pow(10, decimals)), unit);
}

static void fill_row(struct row *row, const struct result *result, struct expense expense) {
    *row = (struct row){{"", "none", "-", "-", "", "", "-"}};
    snprintf(row->cells[0], LONGEST_CELL, "%s", result->solver_name);
    if (result_has_path(result)) {
        snprintf(row->cells[1], LONGEST_CELL, "%.0f", result->cost);
        if (result->cost != floor(result->cost))
            print_decimal(row->cells[1], result->cost, 6, "");
        snprintf(row->cells[2], LONGEST_CELL, "%zu", result_steps(result));
        snprintf(row->cells[3], LONGEST_CELL, "%s", result->is_optimal ? "yes" : "no");
    }
    snprintf(row->cells[4], LONGEST_CELL, "%" PRIu64, expense.expanded);
    print_decimal(row->cells[5], (double)expense.peak_bytes / 1024, 1, " KiB");
    if (expense.seconds >= 0)
        print_decimal(row->cells[6], expense.seconds * 1000, 3, " ms");
}

bool write_comparison_table(maze_writer *writer, const struct report *report) {
    struct row *rows = pool_alloc(&writer->scratch, report->count + 1, sizeof *rows);
    if (!rows)
        return false;
    rows[0] = (struct row){{"algo", "cost", "steps", "optimal", "expanded", "memory", "time"}};
    for (size_t i = 0; i < report->count; i++) {
        struct expense expense;
        if (!measure_expense(writer, report, i, &expense))
            return false;
        fill_row(&rows[i + 1], search_result(report->searches[i], report->maze), expense);
    }
    int widths[COLUMNS] = {0};
    for (size_t i = 0; i <= report->count; i++)
        for (size_t column = 0; column < COLUMNS; column++)
            widths[column] = MAX(widths[column], (int)strlen(rows[i].cells[column]));
    write_heading(writer);
    for (size_t i = 0; i <= report->count; i++) {
        for (size_t column = 0; column < COLUMNS; column++)
            out_format(&writer->out, "%*s", column ? widths[column] + 2 : -widths[column],
                       rows[i].cells[column]);
        out_char(&writer->out, '\n');
    }
    return true;
}

bool write_comparison_json(maze_writer *writer, const struct report *report) {
    for (size_t i = 0; i < report->count; i++) {
        struct expense expense;
        if (!measure_expense(writer, report, i, &expense))
            return false;
        out_json_result(writer, report->maze, search_result(report->searches[i], report->maze), expense);
    }
    return true;
}

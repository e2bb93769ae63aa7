/* Two reports that take the place of a path: the table of --compare, and the facts of --analyze. json.c
 * writes the same figures as JSON. */
#include "engine/inspect.h"
#include "engine/measure/measure.h"
#include "engine/record.h"
#include "write/text/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* ---- A comparison ---- */

enum { ALGO, COST, STEPS, OPTIMAL, EXPANDED, MEMORY, TIME, COLUMNS };
enum { LONGEST_CELL = 120 };

struct comparison_row {
    char cells[COLUMNS][LONGEST_CELL];
};

/* Short cuts skip cells without counting them, so the cells are counted in a second run that takes no short
 * cuts. The time and the memory are those of the first run. */
bool measure_search(maze_writer *writer, const struct report *report, size_t index, struct metrics *metrics) {
    struct record plain;
    if (!record_search(&plain, &writer->scratch, report->searches[index], NULL))
        return false;
    *metrics =
        (struct metrics){.expanded = plain.result.expanded,
                         .seconds = report->seconds ? report->seconds[index] : -1,
                         .peak_bytes = search_result(report->searches[index], report->maze)->peak_bytes};
    return true;
}

/* Prints the whole part and the fraction apart, so that there is a decimal point whatever the locale. */
static void print_decimal(char *cell, double number, int decimals, const char *unit) {
    const double scaled = round(number * pow(10, decimals));
    snprintf(cell, LONGEST_CELL, "%.0f.%0*.0f%s", floor(scaled / pow(10, decimals)), decimals,
             fmod(scaled, pow(10, decimals)), unit);
}

static void fill_row(struct comparison_row *row, const struct result *result, struct metrics metrics) {
    *row = (struct comparison_row){{[STEPS] = "-", [OPTIMAL] = "-", [TIME] = "-"}};
    snprintf(row->cells[ALGO], LONGEST_CELL, "%s", result->solver_name);
    snprintf(row->cells[COST], LONGEST_CELL, "%s", lack_of_path(result));
    if (result_has_path(result)) {
        snprintf(row->cells[COST], LONGEST_CELL, "%.0f", result->cost);
        if (result->cost != floor(result->cost))
            print_decimal(row->cells[COST], result->cost, 6, "");
        snprintf(row->cells[STEPS], LONGEST_CELL, "%zu", result_steps(result));
        snprintf(row->cells[OPTIMAL], LONGEST_CELL, "%s", result->is_optimal ? "yes" : "no");
    }
    snprintf(row->cells[EXPANDED], LONGEST_CELL, "%" PRIu64, metrics.expanded);
    print_decimal(row->cells[MEMORY], (double)metrics.peak_bytes / 1024, 1, " KiB");
    if (metrics.seconds >= 0)
        print_decimal(row->cells[TIME], metrics.seconds * 1000, 3, " ms");
}

bool write_comparison_table(maze_writer *writer, const struct report *report) {
    struct comparison_row *rows = pool_alloc(&writer->scratch, report->count + 1, sizeof *rows);
    if (!rows)
        return false;
    rows[0] = (struct comparison_row){{"algo", "cost", "steps", "optimal", "expanded", "memory", "time"}};
    for (size_t i = 0; i < report->count; i++) {
        struct metrics metrics;
        if (!measure_search(writer, report, i, &metrics))
            return false;
        fill_row(&rows[i + 1], search_result(report->searches[i], report->maze), metrics);
    }
    int widths[COLUMNS] = {0};
    for (size_t i = 0; i <= report->count; i++)
        for (size_t column = 0; column < COLUMNS; column++)
            widths[column] = MAX(widths[column], (int)strlen(rows[i].cells[column]));
    write_heading(writer);
    for (size_t i = 0; i <= report->count; i++) {
        /* The name is aligned to the left, and the figures to the right. */
        out_format(&writer->out, "%-*s", widths[ALGO], rows[i].cells[ALGO]);
        for (size_t column = ALGO + 1; column < COLUMNS; column++)
            out_format(&writer->out, "  %*s", widths[column], rows[i].cells[column]);
        out_char(&writer->out, '\n');
    }
    return true;
}

/* ---- An analysis ---- */

bool gather_facts(struct facts *facts, maze_writer *writer, const struct report *report) {
    maze_analysis analysis;
    if (!analyse(&analysis, &writer->scratch, report->searches[0], report->maze))
        return false;
    *facts = (struct facts){.counts = {{"open", analysis.open, true},
                                       {"reachable", analysis.reachable, analysis.reachable > 0},
                                       {"regions", analysis.regions, true},
                                       {"dead_ends", analysis.dead_ends, true},
                                       {"junctions", analysis.junctions, true},
                                       {"loops", analysis.loops, true},
                                       {"shortest_paths", analysis.shortest_paths, report->result != NULL}},
                            .is_saturated = analysis.shortest_paths == UINT64_MAX,
                            .is_perfect = analysis.is_perfect};
    return true;
}

bool write_analysis_text(maze_writer *writer, const struct report *report) {
    struct facts facts;
    if (!gather_facts(&facts, writer, report))
        return false;
    struct out *out = &writer->out;
    for (size_t i = 0; i < COUNT_OF(facts.counts); i++) {
        const struct fact fact = facts.counts[i];
        begin_line(writer);
        out_format(out, "%s: ", fact.name);
        if (fact.is_known)
            out_unsigned(out, fact.count);
        else
            out_char(out, '-');
        out_text(out, fact.count == UINT64_MAX ? " or more (saturated)\n" : "\n");
    }
    begin_line(writer);
    out_format(out, "perfect: %s\n", facts.is_perfect ? "yes" : "no");
    return true;
}

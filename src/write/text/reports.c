/* Two reports that take the place of a path: the figures of --compare, and the facts of --analyze. This file
 * gathers them, and writes them for people to read. table.c and json.c write them for programs. */
#include "engine/inspect.h"
#include "engine/measure/measure.h"
#include "engine/record.h"
#include "write/text/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* ---- A comparison ---- */

enum { ALGO, COST, STEPS, OPTIMAL, EXPANDED, EXPLORED, MEMORY, TIME, COLUMNS };
enum { LONGEST_CELL = 120 };

struct comparison_row {
    char cells[COLUMNS][LONGEST_CELL];
};

/* Short cuts skip cells without counting them, so the cells are counted in a second run that takes no short
 * cuts. The time and the memory are those of the first run. Ping's short cuts make it another algorithm,
 * which keeps its own count, and whose cells cannot be listed. */
bool measure_search(maze_writer *writer, const struct report *report, size_t index, struct metrics *metrics) {
    const maze_search *search = report->searches[index];
    const struct result *result = search_result(search, report->maze);
    const bool is_ping_with_short_cuts = search_is_ping_with_short_cuts(search);
    *metrics = (struct metrics){.label = label_search(report, index, is_ping_with_short_cuts),
                                .expanded = result->expanded,
                                .seconds = report->seconds ? report->seconds[index] : -1,
                                .peak_bytes = result->peak_bytes};
    if (is_ping_with_short_cuts)
        return true;
    struct record plain;
    if (!record_comparison(&plain, &writer->scratch, search, NULL))
        return false;
    metrics->expanded = plain.result.expanded;
    metrics->explored = plain.explored;
    metrics->has_explored = true;
    return true;
}

/* Prints the whole part and the fraction apart, so that there is a decimal point whatever the locale. */
static void print_decimal(char *cell, double number, int decimals, const char *unit) {
    const double scaled = round(number * pow(10, decimals));
    snprintf(cell, LONGEST_CELL, "%.0f.%0*.0f%s", floor(scaled / pow(10, decimals)), decimals,
             fmod(scaled, pow(10, decimals)), unit);
}

static void fill_row(struct comparison_row *row, const struct result *result, struct metrics metrics) {
    *row = (struct comparison_row){{[STEPS] = "-", [OPTIMAL] = "-", [EXPLORED] = "-", [TIME] = "-"}};
    snprintf(row->cells[ALGO], LONGEST_CELL, "%s", metrics.label.text);
    snprintf(row->cells[COST], LONGEST_CELL, "%s", lack_of_path(result));
    if (result_has_path(result)) {
        snprintf(row->cells[COST], LONGEST_CELL, "%.0f", result->cost);
        if (result->cost != floor(result->cost))
            print_decimal(row->cells[COST], result->cost, 6, "");
        snprintf(row->cells[STEPS], LONGEST_CELL, "%zu", result_steps(result));
        snprintf(row->cells[OPTIMAL], LONGEST_CELL, "%s", result->is_optimal ? "yes" : "no");
    }
    snprintf(row->cells[EXPANDED], LONGEST_CELL, "%" PRIu64, metrics.expanded);
    if (metrics.has_explored)
        snprintf(row->cells[EXPLORED], LONGEST_CELL, "%" PRIu64, metrics.explored);
    print_decimal(row->cells[MEMORY], (double)metrics.peak_bytes / 1024, 1, " KiB");
    if (metrics.seconds >= 0)
        print_decimal(row->cells[TIME], metrics.seconds * 1000, 3, " ms");
}

bool write_comparison_table(maze_writer *writer, const struct report *report) {
    struct comparison_row *rows = pool_alloc(&writer->scratch, report->count + 1, sizeof *rows);
    if (!rows)
        return false;
    rows[0] = (struct comparison_row){
        {"algo", "cost", "steps", "optimal", "expanded", "explored", "memory", "time"}};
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

const char *const FACT_NAMES[FACT_COUNT] = {"open",      "reachable", "regions",       "dead_ends",
                                            "junctions", "loops",     "shortest_paths"};

bool gather_facts(struct facts *facts, maze_writer *writer, const struct report *report) {
    maze_analysis analysis;
    if (!analyse(&analysis, &writer->scratch, report->searches[0], report->maze))
        return false;
    *facts = (struct facts){.status = report->result ? outcome_name(report->result) : "no_ends",
                            .counts = {{analysis.open, true},
                                       {analysis.reachable, analysis.reachable > 0},
                                       {analysis.regions, true},
                                       {analysis.dead_ends, true},
                                       {analysis.junctions, true},
                                       {analysis.loops, true},
                                       {analysis.shortest_paths, report->result != NULL}},
                            .is_saturated = analysis.shortest_paths == UINT64_MAX,
                            .is_perfect = analysis.is_perfect};
    return true;
}

bool write_analysis_text(maze_writer *writer, const struct report *report) {
    struct facts facts;
    if (!gather_facts(&facts, writer, report))
        return false;
    struct out *out = &writer->out;
    for (size_t i = 0; i < FACT_COUNT; i++) {
        const struct fact fact = facts.counts[i];
        begin_line(writer);
        out_format(out, "%s: ", FACT_NAMES[i]);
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

/* The json format: one object a line. */
#include "write/analysis.h"
#include "write/comparison.h"
#include "write/json_object.h"

static bool write_json(maze_writer *writer, const struct report *report) {
    const struct metrics metrics = {.expanded = report->result->expanded, .seconds = writer->seconds};
    return write_json_result(writer, report->maze, report->result, metrics);
}

static void write_json_failure(maze_writer *writer, const maze_message *failure) {
    struct out *out = &writer->out;
    begin_json_object(writer, "error");
    out_char(out, ',');
    out_json_message(out, failure);
    out_text(out, "}\n");
}

const struct format json_format = {
    .choice = {"json", .summary = "one object a line",
               .traits = PATH_TRAITS | TRAIT(ALL_PATHS) | TRAIT(WAYPOINTS) | TRAIT(COMPARISON) |
                         TRAIT(ANALYSIS) | TRAIT(QUERIES),
               .extensions = {".json", ".jsonl"}},
    .write = write_json,
    .write_comparison = write_comparison_json,
    .write_analysis = write_analysis_json,
    .write_failure = write_json_failure,
};

#include "write/analysis.h"

#include "engine/analysis.h"
#include "write/json_object.h"
#include "write/phrases.h"

static void put_fact(maze_writer *writer, bool is_json, const char *name) {
    if (!is_json)
        begin_line(writer, writer->labelled);
    out_format(&writer->out, is_json ? ",\"%s\":" : "%s: ", name);
}

static bool write_analysis(maze_writer *writer, const struct report *report, bool is_json) {
    struct analysis analysis;
    if (!analyse(&analysis, &writer->scratch, report->searches[0], report->maze))
        return false;
    struct out *out = &writer->out;
    const bool is_perfect = analysis.regions == 1 && analysis.loops == 0;
    const bool is_saturated = analysis.shortest_paths == UINT64_MAX;
    const struct {
        const char *name;
        uint64_t count;
        bool is_known;
    } facts[] = {{"open", analysis.open, true},
                 {"reachable", analysis.reachable, analysis.has_start},
                 {"regions", analysis.regions, true},
                 {"dead_ends", analysis.dead_ends, true},
                 {"junctions", analysis.junctions, true},
                 {"loops", analysis.loops, true},
                 {"shortest_paths", analysis.shortest_paths, report->result != NULL}};
    if (is_json)
        begin_json_object(writer, report->result ? outcome_name(report->result) : "no_ends");
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        put_fact(writer, is_json, facts[i].name);
        if (facts[i].is_known)
            out_unsigned(out, facts[i].count);
        else
            out_text(out, is_json ? "null" : "-");
        if (!is_json)
            out_text(out, facts[i].count == UINT64_MAX ? " or more (saturated)\n" : "\n");
    }
    if (is_json)
        out_format(out, ",\"saturated\":%s", is_saturated ? "true" : "false");
    put_fact(writer, is_json, "perfect");
    out_text(out, is_json ? (is_perfect ? "true}\n" : "false}\n") : is_perfect ? "yes\n" : "no\n");
    return true;
}

bool write_analysis_text(maze_writer *writer, const struct report *report) {
    return write_analysis(writer, report, false);
}

bool write_analysis_json(maze_writer *writer, const struct report *report) {
    return write_analysis(writer, report, true);
}

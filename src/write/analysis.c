#include "write/analysis.h"

#include "engine/measure/measure.h"
#include "write/json_object.h"
#include "write/phrases.h"

struct fact {
    const char *name;
    uint64_t count; /* UINT64_MAX stands for that many or more */
    bool is_known;  /* false if it needs an end that the maze lacks */
};

/* What both forms of the analysis say, in order. */
struct facts {
    struct fact counts[7];
    bool is_saturated, is_perfect;
};

static bool gather_facts(struct facts *facts, maze_writer *writer, const struct report *report) {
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

bool write_analysis_json(maze_writer *writer, const struct report *report) {
    struct facts facts;
    if (!gather_facts(&facts, writer, report))
        return false;
    struct out *out = &writer->out;
    begin_json_object(writer, report->result ? outcome_name(report->result) : "no_ends");
    for (size_t i = 0; i < COUNT_OF(facts.counts); i++) {
        const struct fact fact = facts.counts[i];
        out_format(out, ",\"%s\":", fact.name);
        if (fact.is_known)
            out_unsigned(out, fact.count);
        else
            out_text(out, "null");
    }
    out_format(out, ",\"saturated\":%s,\"perfect\":%s", facts.is_saturated ? "true" : "false",
               facts.is_perfect ? "true" : "false");
    write_json_warnings(writer, report->maze);
    out_text(out, "}\n");
    return true;
}

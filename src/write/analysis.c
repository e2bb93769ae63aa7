/* Facts about a maze, for --analyze. Two cells are neighbours if the rules allow a move between them. */
#include "model/regions.h"
#include "write/writer.h"

struct tally {
    double cost;
    uint64_t paths; /* the cheapest from the start; UINT64_MAX means at least that many */
};

struct analysis {
    struct space space;
    struct tally *tallies;
    uint64_t open, reachable, regions, dead_ends, junctions, loops, shortest_paths;
    bool has_start, has_ends;
};

static void add_paths(uint64_t *paths, uint64_t more) {
    *paths = more > UINT64_MAX - *paths ? UINT64_MAX : *paths + more;
}

/* Sums of decimal costs that ought to be equal may differ in their last bits. */
static bool is_no_dearer(double cost, double least) {
    return cost <= least * (1 + 1e-13);
}

static void count_paths(void *context, maze_event event, maze_point at, double value) {
    struct analysis *analysis = context;
    if (event != MAZE_EVENT_EXPLORED)
        return;
    const node_id node = grid_node(&analysis->space.grid, at);
    struct tally tally = {value, analysis->reachable++ == 0};
    struct arcs arcs = arcs_of(&analysis->space, SHAPE_ANY, node, BACKWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);)
        if (is_no_dearer(analysis->tallies[arc.to].cost + arc.cost, value))
            add_paths(&tally.paths, analysis->tallies[arc.to].paths);
    analysis->tallies[node] = tally;
}

static void count_paths_to_goals(struct analysis *analysis, const node_list *goals) {
    double least = (double)INFINITY;
    for (size_t i = 0; i < goals->count; i++)
        if (analysis->tallies[goals->items[i]].paths)
            least = fmin(least, analysis->tallies[goals->items[i]].cost);
    for (size_t i = 0; i < goals->count; i++)
        if (is_no_dearer(analysis->tallies[goals->items[i]].cost, least))
            add_paths(&analysis->shortest_paths, analysis->tallies[goals->items[i]].paths);
}

static void count_cells(struct analysis *analysis) {
    uint64_t moves = 0;
    for (node_id node = 0; node < analysis->space.nodes; node++) {
        if (!grid_is_open(&analysis->space.grid, node))
            continue;
        const unsigned neighbours = count_bits(arcs_of(&analysis->space, SHAPE_ANY, node, FORWARD).ways.mask);
        analysis->open++;
        analysis->dead_ends += neighbours == 1;
        analysis->junctions += neighbours > 2;
        moves += neighbours;
    }
    analysis->loops = moves / 2 + analysis->regions - analysis->open;
}

static bool analyse(struct analysis *analysis, maze_writer *writer, const maze *m,
                    const maze_search *search) {
    const struct rules rules = search ? search->rules : (struct rules){0};
    struct regions regions = {0};
    *analysis = (struct analysis){.has_start = m->start != NO_NODE,
                                  .has_ends = search && maze_writer_needs_path(writer, m)};
    if (m->graph || rules.turn_cost > 0)
        return FAIL(&writer->error, MAZE_BAD_OPTION, "--analyze %s",
                    m->graph ? "needs a grid" : "cannot go with --turn-cost");
    if (!space_set_up(&analysis->space, m, rules, &writer->error) ||
        !regions_find(&regions, &writer->scratch, &analysis->space))
        return false;
    analysis->regions = regions.count;
    count_cells(analysis);
    if (analysis->has_start &&
        !((analysis->tallies = pool_zeroed(&writer->scratch, m->grid.nodes, sizeof *analysis->tallies)) &&
          flood(writer, m, search, count_paths, analysis)))
        return false;
    if (analysis->tallies && analysis->has_ends)
        count_paths_to_goals(analysis, &m->goals);
    return true;
}

static void put_fact(maze_writer *writer, bool is_json, const char *name) {
    if (!is_json)
        begin_line(writer, writer->labelled);
    out_format(&writer->out, is_json ? ",\"%s\":" : "%s: ", name);
}

static bool write_analysis(maze_writer *writer, const maze *m, const maze_search *search, bool is_json) {
    struct analysis analysis;
    if (!analyse(&analysis, writer, m, search))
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
                 {"shortest_paths", analysis.shortest_paths, analysis.has_ends}};
    if (is_json)
        begin_json_object(writer, analysis.has_ends ? outcome_name(search) : "no_ends");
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

bool write_analysis_text(maze_writer *writer, const maze *m, const maze_search *search) {
    return write_analysis(writer, m, search, false);
}

bool write_analysis_json(maze_writer *writer, const maze *m, const maze_search *search) {
    return write_analysis(writer, m, search, true);
}
